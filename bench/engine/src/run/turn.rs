//! One framework's turn on the device: prepare, repetitions and teardown, each measured.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use timetrial::process::{Exit, Scope, Status};
use timetrial::{files, interrupt};

use super::Contender;
use super::join::join;
use super::measure::{measure, millis};
use super::residue::Before;
use super::stage::Stage;
use crate::app::App;
use crate::device::{Address, Device, Meter};
use crate::error::{Error, Result};
use crate::framework::{Context, Native, RepPlan};
use crate::manifest::Manifest;
use crate::parse::Report;
use crate::results::{self, Phases, Rep, RepResources, Residue, Resources, TestStatus};

const REP_TIMEOUT: Duration = Duration::from_secs(20 * 60);
const TEARDOWN_TIMEOUT: Duration = Duration::from_secs(60);
/// After a request to stop, everything has to be over within ten seconds.
const HURRIED_TEARDOWN_TIMEOUT: Duration = Duration::from_secs(3);

/// What every turn of a run has in common.
#[derive(Debug, Clone, Copy)]
pub struct Track<'a> {
    pub manifest: &'a Manifest,
    pub app: &'a App,
    pub dir: &'a Path,
    pub retries: u32,
    /// The limit for one repetition, if the user set one.
    pub timeout: Option<Duration>,
}

pub struct Turn<'a> {
    track: Track<'a>,
    contender: &'a Contender,
    address: Address,
    meter: Meter,
    artifacts: PathBuf,
    origin: Instant,
    before: Before,
    phases: Phases,
    used: Resources,
    // Declared before the stage, so that the processes are gone before their folders are.
    scope: Scope,
    stage: Stage,
}

/// What a turn took and left.
#[derive(Debug)]
pub struct Aftermath {
    pub phases: Phases,
    pub used: Resources,
    pub residue: Residue,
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
            address: device.address(),
            meter: device.meter(),
            artifacts: track.dir.join("artifacts").join(contender.id()),
            origin: Instant::now(),
            before: Before::note(&contender.profile.residue, &stage),
            phases: Phases::default(),
            used: Resources::default(),
            scope: Scope::new(),
            stage,
        };
        files::create_dir(&turn.artifacts)?;
        turn.stage.fill_flows(&turn.context("prepare"))?;
        Ok(turn)
    }

    fn context(&self, phase: &str) -> Context<'_> {
        let limit = self.track.timeout.or(self.contender.profile.timeout).unwrap_or(REP_TIMEOUT);
        let tearing_down = phase == "teardown";
        Context {
            setup: &self.contender.setup,
            app: self.track.app,
            address: &self.address,
            suite: &self.stage.suite,
            scratch: &self.stage.scratch,
            isolation: &self.stage.isolation,
            artifacts: &self.artifacts,
            retries: self.track.retries,
            spawner: &self.scope,
            log: log_path(self.track.dir, self.contender.id(), phase),
            timeout: match (tearing_down, interrupt::requested()) {
                (false, _) => limit,
                (true, false) => TEARDOWN_TIMEOUT.min(limit),
                (true, true) => HURRIED_TEARDOWN_TIMEOUT,
            },
            tearing_down,
        }
    }

    fn measured<T>(&mut self, work: impl FnOnce(&Self) -> T) -> (T, RepResources) {
        let (outcome, resources) = measure(&self.scope, &self.meter, self.origin, || work(self));
        self.used = self.used.followed_by(&resources.used);
        (outcome, resources)
    }

    pub fn prepare(&mut self) -> Result<()> {
        let (outcome, resources) = self.measured(|turn| turn.contender.adapter.prepare(&turn.context("prepare")));
        self.phases.prepare_ms = resources.window.end_ms - resources.window.start_ms;
        outcome
    }

    /// One native run of these tests. `name` is that of its folder and its log. Its place in the run is left blank.
    pub fn rep(&mut self, name: &str, tests: &[String]) -> Result<Rep> {
        let (manifest, id, dir) = (self.track.manifest, self.contender.id(), self.artifacts.join(name));
        let names: Vec<String> = tests.iter().map(|test| manifest.native_name(id, test).to_owned()).collect();
        let plan = RepPlan { dir: &dir, tests: &names, whole_suite: tests.len() == manifest.tests.len() };
        files::remove(&dir)?;
        files::remove(&self.context(name).log)?;
        files::create_dir(&dir)?;
        let native = self.contender.adapter.run(&self.context(name), &plan)?;
        if native.report.is_file() {
            files::remove(&native.report)?;
        }

        let (started_at, started) = (results::now(), SystemTime::now());
        let (exit, resources) = self.measured(|turn| turn.scope.run(&native.cmd));
        let exit = exit?;

        let report = self.report(name, &plan, &native, exit, started)?;
        let mut joined = join(manifest, id, tests, &report.tests).map_err(Error::Failed)?;
        for artifact in joined.tests.iter_mut().flat_map(|test| &mut test.artifacts) {
            if let Ok(below) = Path::new(&artifact.path).strip_prefix(&dir) {
                artifact.path = below.display().to_string();
            }
        }
        let mut warnings = report.warnings;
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
            discovered: false,
            command_failure,
            parallelism: None,
            unselected_tests: Some(joined.unselected).filter(|count| *count > 0),
            model_tokens: report.model_tokens,
            warnings,
            raw_artifact_dir: format!("artifacts/{id}/{name}"),
            resources: Some(resources),
        })
    }

    /// The report decides, not the exit code, but only one that this very command wrote to its end.
    fn report(
        &self,
        name: &str,
        plan: &RepPlan<'_>,
        native: &Native,
        exit: Exit,
        started: SystemTime,
    ) -> Result<Report> {
        let failure = |problem: String| Error::from(native.cmd.failure(format!("{} and {problem}", exit.status)));
        if !matches!(exit.status, Status::Code(_)) {
            return Err(native.cmd.failure(exit.status).into());
        }
        let Ok(written) = native.report.metadata().and_then(|metadata| metadata.modified()) else {
            return Err(failure(format!("wrote no report at {}", native.report.display())));
        };
        // Some file systems keep times to only two seconds.
        if written + Duration::from_secs(2) < started {
            return Err(failure(format!("left a stale report: {} is older than this run", native.report.display())));
        }
        let report =
            self.contender.adapter.collect(&self.context(name), plan, native).map_err(|error| match error {
                Error::Support(cause) => failure(format!("left no usable report: {cause}")),
                other => other,
            })?;
        match report.model_tokens {
            Some(tokens @ 1..) => {
                Err(Error::Failed(format!("it used a language model ({tokens} tokens), and none is allowed")))
            }
            _ => Ok(report),
        }
    }

    /// Tears the framework down. After this none of its processes runs.
    pub fn end(mut self, device: &dyn Device) -> Aftermath {
        let (teardown, resources) = self.measured(|turn| turn.contender.adapter.teardown(&turn.context("teardown")));
        let phases = Phases { teardown_ms: resources.window.end_ms - resources.window.start_ms, ..self.phases };
        let mut residue = self.before.sweep(&self.scope);
        let installed = device.installed(&self.contender.profile.residue.driver_apps);
        let teardown = teardown.and(installed.map(|apps| residue.driver_apps = apps));
        Aftermath { phases, used: self.used, residue, teardown }
    }
}
