//! The results of a run before its first repetition: the host, the device, the app and the plan.

use timetrial::host::{self, Machine};
use timetrial::{files, stats};

use super::plan::{self, Selection};
use super::side::Side;
use super::{Entrant, Folder, Run, sure};
use crate::device::Device;
use crate::error::Result;
use crate::framework::sources;
use crate::git;
use crate::results::{self, Host, Method, Results, SCHEMA_VERSION, Settings};
use crate::suites::GENERATED;

impl Run {
    /// New results, or those of the resumed run if everything is still as it was.
    pub(super) fn start(
        &self,
        folder: &Folder,
        sides: &[Side],
        device: &dyn Device,
        entrants: &[Entrant<'_>],
    ) -> Result<Results> {
        let options = &self.options;
        let labelled =
            |side: &Side| Vec::from_iter(side.selection.iter().map(|(id, tests)| (side.label(id), tests.clone())));
        let selection: Selection = sides.iter().flat_map(labelled).collect();
        let frameworks: Vec<String> = selection.keys().cloned().collect();
        let selected: std::collections::HashSet<&String> = selection.values().flatten().collect();
        let tests = sides.iter().flat_map(|side| &side.suites.manifest.tests).filter(|(id, _)| selected.contains(id));
        let results = Results {
            schema_version: SCHEMA_VERSION,
            id: folder.report_dir.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            started_at: results::now(),
            ended_at: None,
            revision: git::revision(self.project.root()),
            against: sides.iter().find_map(Side::against),
            host: self.host(device, entrants),
            device: device.info(),
            app: sides[0].app.info(),
            titles: tests.map(|(id, test)| (id.clone(), test.title.clone())).collect(),
            method: Some(self.method(folder, &sides[0], &selection)?),
            options: Settings {
                runs: options.runs(),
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

    fn host(&self, device: &dyn Device, entrants: &[Entrant<'_>]) -> Host {
        let machine = Machine::detect();
        let node = entrants.iter().find_map(|entrant| entrant.contender.setup.node.as_ref());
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

    fn method(&self, folder: &Folder, side: &Side, selection: &Selection) -> Result<Method> {
        let rounds = if self.options.until_sure.is_some() { sure::MAX_ROUNDS } else { self.options.rounds() };
        let seed = self.options.seed.unwrap_or_else(|| jiff::Timestamp::now().subsec_nanosecond().unsigned_abs());
        let profile = if cfg!(debug_assertions) { "debug" } else { "release" };
        Ok(Method {
            harness: format!("timetrial-bench {} ({profile} build)", env!("CARGO_PKG_VERSION")),
            cpu: timetrial::process::CPU_METHOD.to_owned(),
            suites_sha256: self.suites_hash(side)?,
            suites_dir: side.suites_dir.display().to_string(),
            selection: selection.clone(),
            rounds: plan::rounds(&Vec::from_iter(selection.keys().cloned()), rounds, seed),
            seed: (rounds > 1).then_some(seed),
            separate_tests: folder.is_part(),
            device_rules: Vec::new(),
            looks: self.options.until_sure.map(|_| sure::LOOKS),
            race: side.suites.is_race().then(|| serde_json::from_str(&side.suites.json).ok()).flatten(),
        })
    }

    /// Of the manifest and the selected frameworks' files. A declared framework may write into its folder, so there
    /// only its sources count.
    fn suites_hash(&self, side: &Side) -> Result<String> {
        let (manifest, dir) = (&side.suites.manifest, &side.suites_dir);
        let (declared, built_in): (Vec<&String>, _) =
            side.selection.keys().partition(|id| manifest.frameworks.contains_key(*id));
        let mut hashes = String::new();
        for path in built_in.iter().map(|id| dir.join(id)).filter(|path| path.exists()) {
            hashes += &files::digest(&path, &GENERATED)?.sha256;
        }
        let file = Some(dir.join(crate::manifest::FILE_NAME)).filter(|file| file.is_file() && !side.suites.is_race());
        hashes += &files::sha256(file.map_or_else(|| Ok(side.suites.json.clone().into()), |file| files::read(&file))?);

        // Runs were once stored with no more than that, and can still be resumed.
        let stored = self.resumed.as_ref().and_then(|resumed| resumed.results.method.as_ref());
        if stored.is_none_or(|method| method.suites_sha256 != files::sha256(&hashes)) {
            let folders: indexmap::IndexSet<_> = declared.iter().map(|id| manifest.folder(dir, id)).collect();
            for folder in folders {
                for path in sources::list(&folder) {
                    let name = path.strip_prefix(&folder).unwrap_or(&path).to_string_lossy();
                    hashes += &files::digest_entries([(&*name, files::read(&path).unwrap_or_default().as_slice())]);
                }
            }
        }
        Ok(files::sha256(hashes))
    }
}
