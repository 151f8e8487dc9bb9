//! A benchmark run, from the options to the reports. The program and the test package both come through here.

mod contender;
mod folder;
mod join;
mod measure;
mod parts;
pub mod plan;
mod race;
mod residue;
mod resume;
mod stage;
mod start;
pub mod turn;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use timetrial::files::Lock;
use timetrial::process::Scope;
use timetrial::project::Project;
use timetrial::{host, interrupt, note, stats};

pub use contender::Contender;
pub use folder::Folder;
pub use resume::Resumption;

use self::plan::Selection;
use self::race::Race;
use self::turn::Track;
use crate::app::App;
use crate::device::{self, Device};
use crate::error::{Error, Result};
use crate::options::RunOptions;
use crate::results::{self, FrameworkResult, Phase, Results, Series};
use crate::save::save;
use crate::suites::Suites;
use crate::{framework, report};

/// How long to wait for a busy host. A simulator that has just booted keeps its host busy for minutes.
const PATIENCE: Duration = Duration::from_secs(10);
const HOSTED_PATIENCE: Duration = Duration::from_secs(600);

/// A framework that can run, with its version.
type Entrant = (Contender, String);

#[derive(Debug, Clone)]
pub struct Run {
    pub project: Project,
    pub options: RunOptions,
    pub suites: Suites,
    pub selection: Selection,
    /// The run to finish.
    pub resumed: Option<Resumption>,
}

#[derive(Debug)]
pub struct Outcome {
    /// The results of this process, which under nextest are a part of the report.
    pub results: Results,
    /// Where `logs/` and `artifacts/` are.
    pub dir: PathBuf,
    pub report_dir: PathBuf,
}

impl Run {
    /// Runs the selection, saves the results and writes the reports. Fails only if the run itself could not go on.
    pub fn execute(&self, place: impl FnOnce(&Self) -> Result<Folder>) -> Result<Outcome> {
        let subject = &self.options.subject;
        device::check(subject.platform())?;
        if let Some(limit) = self.options.max_minutes {
            interrupt::expire_after(limit);
        }
        let _alone = Lock::timing()?;
        let app = App::find(&self.project, subject, &self.suites, self.options.app.as_deref())?;
        let (contenders, sidelined) = self.enter()?;
        let folder = place(self)?;
        let mut device = device::open(&self.project, subject, &app, &folder.dir.join("logs/device.log"))?;

        let mut results = self.start(&folder, &app, device.as_ref(), &contenders)?;
        for result in sidelined {
            let id = result.framework.clone();
            *result_of(&mut results, &id) = result;
        }
        let raced = self.race(&folder, &app, device.as_mut(), &contenders, &mut results);
        device.close(&folder.dir);
        results.method.get_or_insert_default().device_rules = device.rules();
        results.ended_at = Some(results::now());
        save(&mut results, &folder.file)?;
        if folder.is_part() {
            parts::publish(&folder)?
        } else {
            report::write_all(&folder.dir, &results)?
        }
        match raced {
            Err(error) if !error.is_interrupt() => Err(error),
            _ => Ok(Outcome { results, dir: folder.dir, report_dir: folder.report_dir }),
        }
    }

    /// Installs and checks the frameworks: those that can run with their versions, and the results of the rest.
    fn enter(&self) -> Result<(Vec<Entrant>, Vec<FrameworkResult>)> {
        let (subject, suites_dir) = (&self.options.subject, self.suites.dir(&self.project)?);
        let is_open = |id: &&String| {
            self.resumed.as_ref().is_none_or(|resumed| resumed.results.unfinished().contains(&id.as_str()))
        };
        let (mut contenders, mut sidelined) = (Vec::new(), Vec::new());
        for id in self.selection.keys().filter(is_open) {
            let entered = Contender::enter(&self.project, subject, &self.suites.manifest, &suites_dir, id, true);
            let checked = entered.and_then(|contender| {
                let version = if self.options.skip_doctor { "unknown".to_owned() } else { contender.doctor()? };
                Ok((contender, version))
            });
            let mut result = FrameworkResult::pending(id);
            match checked {
                Ok(contender) => contenders.push(contender),
                Err(error) if error.is_interrupt() || self.resumed.is_some() => return Err(error),
                Err(Error::Unsupported(reason)) => result.give_up(reason),
                Err(error) if error.is_missing() && subject.frameworks.is_empty() => result.give_up(error.to_string()),
                Err(error) => result.fail(Phase::Doctor, error.to_string()),
            }
            if let Some(problem) = result.problem().filter(|_| !result.unfinished) {
                note!("{id} {problem}");
                sidelined.push(result);
            }
        }
        Ok((contenders, sidelined))
    }

    fn race(
        &self,
        folder: &Folder,
        app: &App,
        device: &mut dyn Device,
        contenders: &[Entrant],
        results: &mut Results,
    ) -> Result<()> {
        save(results, &folder.file)?;
        let busy = self.settle()?;
        results.host.cpu_pct_at_start = [results.host.cpu_pct_at_start, busy].into_iter().flatten().reduce(f64::max);
        if let Some(duration) = self.options.idle_control.filter(|_| results.idle_control.is_none()) {
            results.idle_control = Some(idle_control(device, duration)?);
        }
        let manifest = &self.suites.manifest;
        let adapters = manifest.known_frameworks().into_iter();
        let adapters = adapters.filter_map(|id| framework::adapter(manifest, id, results.device.platform).ok());
        let all_drivers: Vec<String> = adapters.flat_map(|adapter| adapter.profile().residue.driver_apps).collect();
        let (retries, timeout) = (results.options.retries, self.options.timeout);
        let method = results.method.clone().unwrap_or_default();
        let track = Track { manifest, app, dir: &folder.dir, retries, timeout };
        let file = &folder.file;
        Race { track, device, results, file, method: &method, all_drivers: &all_drivers, after_failure: false }
            .run(contenders)
    }

    /// Waits for a busy host, and gives the share of its cores that is in use after that.
    fn settle(&self) -> Result<Option<f64>> {
        let is_busy = |used: &Option<f64>| used.is_some_and(|used| used > host::BUSY_PERCENT);
        let mut used = host::settle(Duration::ZERO)?;
        if is_busy(&used) && !self.options.force {
            let patience = if self.options.worker_class.is_some() { HOSTED_PATIENCE } else { PATIENCE };
            note!("waiting up to {} s for the host to settle (--force skips this)", patience.as_secs());
            used = host::settle(patience)?;
        }
        if is_busy(&used) {
            note!("warning: the host is busy, and the report will say so");
        }
        Ok(used.map(|used| stats::round(used, 1)))
    }
}

/// A framework's entry, which is made if it has none. Entries keep the order of the options.
fn result_of<'a>(results: &'a mut Results, id: &str) -> &'a mut FrameworkResult {
    let rank = |id: &str| results.options.frameworks.iter().position(|planned| planned == id);
    let position = results.frameworks.partition_point(|result| rank(&result.framework) < rank(id));
    if results.frameworks.get(position).is_none_or(|result| result.framework != id) {
        results.frameworks.insert(position, FrameworkResult::pending(id));
    }
    &mut results.frameworks[position]
}

fn idle_control(device: &mut dyn Device, duration: Duration) -> Result<Series> {
    note!("recording the idle app for {} s", duration.as_secs_f64());
    device.launch_app()?;
    let (slept, resources) =
        measure::measure(&Scope::new(), &device.meter(), Instant::now(), || interrupt::sleep(duration));
    Ok(slept.map(|()| resources.used.sim)?)
}
