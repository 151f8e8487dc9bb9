//! The results of a run before its first repetition: the host, the device, the app and the plan.

use std::path::Path;

use timetrial::host::{self, Machine};
use timetrial::{files, stats};

use super::{Entrant, Folder, Run, plan};
use crate::app::App;
use crate::device::Device;
use crate::error::Result;
use crate::results::{self, Host, Method, Results, SCHEMA_VERSION, Settings};
use crate::suites::GENERATED;

impl Run {
    /// New results, or those of the resumed run if everything is still as it was.
    pub(super) fn start(
        &self,
        folder: &Folder,
        app: &App,
        device: &dyn Device,
        contenders: &[Entrant],
    ) -> Result<Results> {
        let options = &self.options;
        let frameworks: Vec<String> = self.selection.keys().cloned().collect();
        let selected: std::collections::HashSet<&String> = self.selection.values().flatten().collect();
        let tests = self.suites.manifest.tests.iter().filter(|(id, _)| selected.contains(id));
        let results = Results {
            schema_version: SCHEMA_VERSION,
            id: folder.report_dir.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            started_at: results::now(),
            ended_at: None,
            revision: None,
            against: None,
            host: self.host(device, contenders),
            device: device.info(),
            app: app.info(),
            titles: tests.map(|(id, test)| (id.clone(), test.title.clone())).collect(),
            method: Some(self.method(folder, &frameworks)?),
            options: Settings {
                runs: options.runs,
                retries: options.retries,
                reboot_between: options.reboot_between,
                keep_drivers: options.keep_drivers,
                frameworks,
                caffeinated: device.caffeinated(),
            },
            idle_control: None,
            frameworks: Vec::new(),
        };
        self.resumed.as_ref().map_or_else(|| Ok(results.clone()), |resumed| resumed.continued_as(&results))
    }

    fn host(&self, device: &dyn Device, contenders: &[Entrant]) -> Host {
        let machine = Machine::detect();
        let node = contenders.iter().find_map(|(contender, _)| contender.setup.node.as_ref());
        let own = [("macos", machine.macos), ("node", node.map(|node| node.version.clone()))];
        let own = own.into_iter().filter_map(|(name, version)| Some((name.to_owned(), version?)));
        Host {
            model: machine.model,
            cpu: machine.cpu,
            cores: machine.cores,
            mem_bytes: machine.memory_bytes,
            os: machine.os,
            worker_class: self.options.worker_class.clone(),
            load_avg_at_start: host::load_average().map(|load| stats::round(load, 2)),
            cpu_pct_at_start: None,
            toolchain: own.chain(device.toolchain()).map(|(name, version)| (name, version.into())).collect(),
        }
    }

    fn method(&self, folder: &Folder, frameworks: &[String]) -> Result<Method> {
        let suites_dir = self.suites.dir(&self.project)?;
        let seed = self.options.seed.unwrap_or_else(|| jiff::Timestamp::now().subsec_nanosecond().unsigned_abs());
        let profile = if cfg!(debug_assertions) { "debug" } else { "release" };
        Ok(Method {
            harness: format!("timetrial-bench {} ({profile} build)", env!("CARGO_PKG_VERSION")),
            cpu: timetrial::process::CPU_METHOD.to_owned(),
            suites_sha256: self.suites_hash(&suites_dir, frameworks)?,
            suites_dir: suites_dir.display().to_string(),
            selection: self.selection.clone(),
            rounds: plan::rounds(frameworks, self.options.rounds, seed),
            seed: (self.options.rounds > 1).then_some(seed),
            separate_tests: folder.is_part(),
            device_rules: Vec::new(),
            looks: None,
            race: None,
        })
    }

    /// A declared framework's folder is left out, since it may write there.
    fn suites_hash(&self, suites_dir: &Path, frameworks: &[String]) -> Result<String> {
        let built_in = frameworks.iter().filter(|id| !self.suites.manifest.frameworks.contains_key(*id));
        let paths = built_in.map(String::as_str).chain([crate::manifest::FILE_NAME]).map(|name| suites_dir.join(name));
        let mut hashes = String::new();
        for path in paths.filter(|path| path.exists()) {
            hashes += &files::digest(&path, &GENERATED)?.sha256;
        }
        Ok(files::sha256(hashes))
    }
}
