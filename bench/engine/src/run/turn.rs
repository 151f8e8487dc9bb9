//! One framework's turn on the device: prepare, repetitions and teardown, each measured.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use timetrial::process::Scope;
use timetrial::terminal::Progress;
use timetrial::{files, interrupt};

use super::evidence::Watched;
use super::measure::{Accounts, measure, millis};
use super::residue::Before;
use super::stage::Stage;
use super::{Contender, join, overlap};
use crate::app::{App, Hosting};
use crate::device::{Address, Device};
use crate::error::{Error, Result};
use crate::framework::report_files::Listing;
use crate::framework::{Context, RepPlan};
use crate::manifest::Manifest;
use crate::results::{self, Phases, Rep, RepResources, Residue, Resources, TestStatus};

const REP_TIMEOUT: Duration = Duration::from_secs(20 * 60);
const TEARDOWN_TIMEOUT: Duration = Duration::from_secs(60);
/// After a request to stop, everything has to be over within ten seconds.
const HURRIED_TEARDOWN_TIMEOUT: Duration = Duration::from_secs(3);

/// What the turns on one app have in common.
#[derive(Clone, Copy)]
pub struct Track<'a> {
    pub manifest: &'a Manifest,
    pub app: &'a App,
    pub hosting: &'a Hosting<'a>,
    pub dir: &'a Path,
    pub retries: u32,
    /// The limit for one repetition, if the user set one.
    pub timeout: Option<Duration>,
}

pub struct Turn<'a> {
    track: Track<'a>,
    contender: &'a Contender,
    address: Address,
    artifacts: PathBuf,
    origin: Instant,
    before: Before,
    phases: Phases,
    used: Resources,
    /// What the last repetition wrote.
    reports: Listing,
    test_files: BTreeSet<String>,
    // Declared before the stage, so that the processes are gone before their folders are.
    accounts: Accounts,
    stage: Stage,
}

/// A part of a turn that has a log of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Stint<'a> {
    Prepare,
    /// With the name of its folder.
    Rep(&'a str),
    Teardown,
}

/// What a turn took and left.
#[derive(Debug)]
pub struct Aftermath {
    pub phases: Phases,
    pub used: Resources,
    pub residue: Residue,
    /// The files that its reports name.
    pub test_files: BTreeSet<String>,
    pub teardown: Result<()>,
}

/// The log of a framework's phase, such as `prepare` or `rep-2`.
pub fn log_path(run_dir: &Path, framework: &str, phase: &str) -> PathBuf {
    run_dir.join("logs").join(format!("{framework}.{phase}.log"))
}

impl<'a> Turn<'a> {
    pub fn begin(track: Track<'a>, contender: &'a Contender, device: &dyn Device) -> Result<Self> {
        let stage = Stage::set(contender)?;
        let turn = Self {
            track,
            contender,
            address: Address { app_url: track.hosting.url().map(str::to_owned), ..device.address() },
            artifacts: track.dir.join("artifacts").join(&contender.label),
            origin: Instant::now(),
            before: Before::note(&contender.profile.residue, &stage),
            phases: Phases::default(),
            used: Resources::default(),
            reports: Listing::new(),
            test_files: BTreeSet::new(),
            accounts: Accounts {
                framework: Scope::new(),
                device: (!contender.brings_its_device()).then(|| device.meter()),
                server: track.hosting.scope(),
            },
            stage,
        };
        files::create_dir(&turn.artifacts)?;
        turn.stage.fill_flows(&turn.context(Stint::Prepare))?;
        Ok(turn)
    }

    fn context(&self, stint: Stint<'_>) -> Context<'_> {
        let limit = self.track.timeout.or(self.contender.profile.timeout).unwrap_or(REP_TIMEOUT);
        let tearing_down = stint == Stint::Teardown;
        let log_name = match stint {
            Stint::Prepare => "prepare",
            Stint::Rep(name) => name,
            Stint::Teardown => "teardown",
        };
        Context {
            setup: &self.contender.setup,
            app: self.track.app,
            address: &self.address,
            suite: &self.stage.suite,
            scratch: &self.stage.scratch,
            isolation: &self.stage.isolation,
            artifacts: &self.artifacts,
            retries: self.track.retries,
            spawner: &self.accounts.framework,
            log: log_path(self.track.dir, &self.contender.label, log_name),
            timeout: match (tearing_down, interrupt::requested()) {
                (false, _) => limit,
                (true, false) => TEARDOWN_TIMEOUT.min(limit),
                (true, true) => HURRIED_TEARDOWN_TIMEOUT,
            },
            tearing_down,
        }
    }

    fn measured<T>(&mut self, work: impl FnOnce(&Self) -> T) -> (T, RepResources) {
        let (outcome, resources) = measure(&self.accounts, self.origin, || work(self));
        self.used = self.used.followed_by(&resources.used);
        (outcome, resources)
    }

    pub fn prepare(&mut self) -> Result<()> {
        let _progress = Progress::start(format!("preparing {}", self.contender.label));
        let (outcome, resources) =
            self.measured(|turn| turn.contender.framework.prepare(&turn.context(Stint::Prepare)));
        self.phases.prepare_ms = resources.window.end_ms - resources.window.start_ms;
        outcome
    }

    /// One native run of these tests. `name` is that of its folder and its log. Its place in the run is left blank.
    pub fn rep(&mut self, name: &str, tests: &[String]) -> Result<Rep> {
        let (manifest, id, dir) = (self.track.manifest, self.contender.id(), self.artifacts.join(name));
        let names: Vec<String> = tests.iter().map(|test| manifest.native_name(id, test).to_owned()).collect();
        let plan = RepPlan { dir: &dir, tests: &names, whole_suite: tests.len() == manifest.tests.len() };
        let (contender, stint) = (self.contender, Stint::Rep(name));
        files::remove(&dir)?;
        files::remove(&self.context(stint).log)?;
        files::create_dir(&dir)?;
        self.track.hosting.reset(&dir)?;
        let invocation = contender.framework.invocation(&self.context(stint), &plan)?;
        let watched = Watched::new(&contender.framework, invocation, &self.reports)?;

        let (started_at, progress) = (results::now(), Progress::start(format!("running {} {name}", contender.label)));
        let (exit, resources) = self.measured(|turn| turn.accounts.framework.run(&watched.invocation.cmd));
        drop(progress);
        let exit = exit?;
        // Whatever the framework made of a dead server is not its fault.
        self.track.hosting.check()?;

        let report = watched.read(&self.context(stint), &plan, exit)?;
        self.reports = watched.written();
        let folder = self.stage.suite.canonicalize().unwrap_or_else(|_| self.stage.suite.clone());
        self.test_files.extend(report.tests.iter().filter_map(|test| join::file_of(test, &folder)));
        let mut joined = if manifest.discovers() {
            join::discover(&report.tests, &folder)
        } else {
            join::join(manifest, id, tests, &report.tests).map_err(Error::Failed)?
        };
        for artifact in joined.tests.iter_mut().flat_map(|test| &mut test.artifacts) {
            if let Ok(below) = Path::new(&artifact.path).strip_prefix(&dir) {
                artifact.path = below.display().to_string();
            }
        }
        let mut warnings = report.warnings.clone();
        let shows_failure =
            report.tests.iter().any(|test| !matches!(test.status, TestStatus::Passed | TestStatus::Skipped));
        let command_failure = (!exit.success() && !shows_failure).then(|| exit.status.to_string());
        warnings
            .extend(command_failure.iter().map(|how| format!("its command {how}, though its report shows no failure")));
        Ok(Rep {
            index: 0,
            cold: false,
            round: None,
            wall_ms: millis(exit.wall),
            wall_source: "harness".to_owned(),
            started_at,
            tests: joined.tests,
            discovered: manifest.discovers(),
            command_failure,
            parallelism: overlap::parallelism(&report.tests, millis(exit.wall)),
            unselected_tests: Some(joined.unselected).filter(|count| *count > 0),
            model_tokens: report.model_tokens,
            warnings,
            raw_artifact_dir: format!("artifacts/{}/{name}", contender.label),
            resources: Some(resources),
        })
    }

    /// Tears the framework down. After this none of its processes runs.
    pub fn end(mut self, device: &dyn Device) -> Aftermath {
        let (teardown, resources) =
            self.measured(|turn| turn.contender.framework.teardown(&turn.context(Stint::Teardown)));
        let phases = Phases { teardown_ms: resources.window.end_ms - resources.window.start_ms, ..self.phases };
        let mut residue = self.before.sweep(&self.accounts.framework);
        residue.checked_driver_apps = Some(self.contender.profile.residue.driver_apps.clone());
        let installed = device.installed(&self.contender.profile.residue.driver_apps);
        let teardown = teardown.and(installed.map(|apps| residue.driver_apps = apps));
        Aftermath { phases, used: self.used, residue, test_files: self.test_files, teardown }
    }
}
