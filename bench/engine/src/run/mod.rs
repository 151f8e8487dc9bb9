//! A benchmark run, from the options to the reports. The program and the test package both come through here.

mod checkout;
mod contender;
mod evidence;
mod folder;
mod join;
mod measure;
mod overlap;
mod parts;
pub mod plan;
mod programs;
mod race;
mod residue;
mod resume;
mod side;
mod stage;
mod start;
mod sure;
pub mod turn;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use timetrial::files::{self, Lock};
use timetrial::project::Project;
use timetrial::stats::gate::Comparison;
use timetrial::terminal::Progress;
use timetrial::{host, interrupt, note, stats};

pub use contender::Contender;
pub use folder::Folder;
pub use resume::Resumption;

use self::plan::Selection;
use self::race::Race;
use self::side::Side;
use self::sure::StoppingRule;
use crate::device::{self, Device};
use crate::error::{Error, Result};
use crate::figures::Figures;
use crate::framework::Framework;
use crate::options::RunOptions;
use crate::platform::Platform;
use crate::report;
use crate::results::{self, BrowserUse, FrameworkResult, Phase, Results};
use crate::save::save;
use crate::suites::Suites;

/// What a run with `--against` writes beside its reports.
const COMPARISON_FILES: [&str; 2] = ["comparison.md", "comparison.json"];

/// How long to wait for a busy host. A simulator that has just booted keeps its host busy for minutes.
const PATIENCE: Duration = Duration::from_secs(10);
const HOSTED_PATIENCE: Duration = Duration::from_secs(600);

/// A framework that can run.
struct Entrant<'a> {
    contender: Contender,
    version: String,
    side: &'a Side,
}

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
    /// The working tree against the commit of `--against`.
    pub comparison: Option<Comparison>,
}

impl Run {
    /// Runs the selection, saves the results and writes the reports. Fails only if the run itself could not go on.
    pub fn execute(&self, place: impl FnOnce(&Self) -> Result<Folder>) -> Result<Outcome> {
        let subject = &self.options.subject;
        self.options.check()?;
        if self.browser_need() == BrowserUse::Shared {
            device::check(subject.platform())?;
        }
        if let Some(limit) = self.options.max_minutes {
            interrupt::expire_after(limit);
        }
        let _alone = Lock::timing()?;
        let sides = Side::all(self)?;
        let (entrants, sidelined) = self.enter(&sides)?;
        let folder = place(self)?;
        if self.options.against.is_some() {
            folder.claim(&COMPARISON_FILES)?;
        }
        let mut device = self.open_device(&sides, &entrants, &folder)?;

        let mut results = self.start(&folder, &sides, device.as_ref(), &entrants)?;
        for result in sidelined {
            let id = result.framework.clone();
            *result_of(&mut results, &id) = result;
        }
        let raced = self.race(&folder, device.as_mut(), &entrants, &mut results);
        device.close(&folder.dir);
        results.method.get_or_insert_default().device_rules = device.rules();
        results.ended_at = Some(results::now());
        let comparison = self.publish(&folder, &mut results)?;
        match raced {
            Err(error) if !error.is_interrupt() => Err(error),
            _ => Ok(Outcome { results, dir: folder.dir, report_dir: folder.report_dir, comparison }),
        }
    }

    /// [`BrowserUse::Own`] if the selected frameworks need no device of ours.
    pub fn browser_need(&self) -> BrowserUse {
        match self.options.subject.platform() {
            Platform::Web => plan::browser_need(&self.suites.manifest, self.selection.keys().map(String::as_str)),
            Platform::Ios | Platform::Android => BrowserUse::Shared,
        }
    }

    /// Installs and checks the frameworks: those that can run, and the results of the rest.
    fn enter<'a>(&self, sides: &'a [Side]) -> Result<(Vec<Entrant<'a>>, Vec<FrameworkResult>)> {
        let subject = &self.options.subject;
        let is_open = |(_, id): &(&Side, &String)| {
            self.resumed.as_ref().is_none_or(|resumed| resumed.results.unfinished().contains(&id.as_str()))
        };
        let (mut entrants, mut sidelined) = (Vec::new(), Vec::new());
        for (side, id) in sides.iter().flat_map(|side| side.selection.keys().map(move |id| (side, id))).filter(is_open)
        {
            let label = side.label(id);
            let entered = Contender::enter(&self.project, subject, &side.suites.manifest, &side.suites_dir, id, true);
            let checked = entered.and_then(|contender| {
                let version = if self.options.skip_doctor { "unknown".to_owned() } else { contender.doctor()? };
                Ok(Entrant { contender: Contender { label: label.clone(), ..contender }, version, side })
            });
            let mut result = FrameworkResult::pending(&label);
            match checked {
                Ok(entrant) => entrants.push(entrant),
                Err(error) if error.is_interrupt() || self.resumed.is_some() => return Err(error),
                Err(Error::Unsupported(reason)) => result.give_up(reason),
                Err(error) if error.is_missing() && subject.frameworks.is_empty() => result.give_up(error.to_string()),
                Err(error) => result.fail(Phase::Doctor, error.to_string()),
            }
            if let Some(problem) = result.problem().filter(|_| !result.unfinished) {
                note!("{label} {problem}");
                sidelined.push(result);
            }
        }
        Ok((entrants, sidelined))
    }

    fn open_device(&self, sides: &[Side], entrants: &[Entrant<'_>], folder: &Folder) -> Result<Box<dyn Device>> {
        let mut need = self.browser_need();
        for entrant in entrants.iter().filter(|entrant| entrant.contender.terms().browser == Some(BrowserUse::Shared)) {
            entrant.side.app.check_local()?;
            need = BrowserUse::Shared;
        }
        if need == BrowserUse::Own && self.options.idle_control.is_some() {
            return Err(Error::usage(
                "--idle-control records the harness's browser, and every framework launches its own",
            ));
        }
        device::open(&self.project, &self.options.subject, &sides[0].app, need, &folder.dir.join("logs/device.log"))
    }

    fn race(
        &self,
        folder: &Folder,
        device: &mut dyn Device,
        entrants: &[Entrant<'_>],
        results: &mut Results,
    ) -> Result<()> {
        save(results, &folder.file)?;
        let busy = self.settle()?;
        results.host.cpu_pct_at_start = [results.host.cpu_pct_at_start, busy].into_iter().flatten().reduce(f64::max);
        let (manifest, options) = (&self.suites.manifest, &self.options);
        let known = manifest.known_frameworks().into_iter();
        let known = known.filter_map(|id| Framework::find(manifest, id, results.device.platform).ok());
        let all_drivers: Vec<String> = known.flat_map(|framework| framework.profile().residue.driver_apps).collect();
        let method = results.method.clone().unwrap_or_default();
        let stopping = options.until_sure.filter(|_| method.looks.is_some()).map(|time_limit| StoppingRule {
            limits: options.limits.clone(),
            least_rounds: options.rounds(),
            time_limit,
            started: Instant::now(),
        });
        let mut race = Race {
            folder,
            device,
            results,
            method: &method,
            all_drivers: &all_drivers,
            timeout: options.timeout,
            stopping,
            hosting: None,
        };
        if let Some((duration, first)) = options.idle_control.zip(entrants.first()) {
            race.idle_control(first.side, duration)?;
        }
        race.run(entrants)
    }

    /// Saves the results and writes the reports.
    fn publish(&self, folder: &Folder, results: &mut Results) -> Result<Option<Comparison>> {
        save(results, &folder.file)?;
        if folder.is_part() {
            parts::publish(folder)?
        } else {
            report::write_all(&folder.dir, results)?
        }
        if results.against.is_none() {
            return Ok(None);
        }
        let comparison = sure::compare_commits(&Figures::of(results), &self.options.limits);
        for (name, contents) in COMPARISON_FILES.into_iter().zip([comparison.markdown(), comparison.json()]) {
            files::write(&folder.dir.join(name), contents)?;
        }
        Ok(Some(comparison))
    }

    /// Waits for a busy host, and gives the share of its cores that is in use after that.
    fn settle(&self) -> Result<Option<f64>> {
        let is_busy = |used: &Option<f64>| used.is_some_and(|used| used > host::BUSY_PERCENT);
        let mut used = host::settle(Duration::ZERO)?;
        if is_busy(&used) && !self.options.force {
            let patience = if self.options.worker_class.is_some() { HOSTED_PATIENCE } else { PATIENCE };
            note!("waiting up to {} s for the host to settle (--force skips this)", patience.as_secs());
            let _progress = (patience > PATIENCE).then(|| Progress::start("waiting for the host to settle"));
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
