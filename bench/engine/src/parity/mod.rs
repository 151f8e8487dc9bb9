//! Proves that the suites assert the same things: each must pass on the sound app, and fail on every seeded fault.

mod checks;
mod switch;

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use timetrial::files::Lock;
use timetrial::harness::{matches, trial_name};
use timetrial::note;
use timetrial::project::Project;
use timetrial::text::count;

use self::checks::{Check, Outcome, publish};
use self::switch::Switch;
use crate::app::{App, Build, Freshness, Hosting, Pin, Search, Source};
use crate::device::{self, Device, Handover};
use crate::error::{Error, Result};
use crate::manifest::Fault;
use crate::options::{Subject, TIME_LIMIT};
use crate::platform::Platform;
use crate::results::{Rep, TestStatus};
use crate::run::turn::{Track, Turn};
use crate::run::{Contender, Folder, plan};
use crate::suites::Suites;

#[derive(Debug, Args)]
pub struct Parity {
    /// Only the faults whose id, or whose test's, holds one of these
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// A folder of static files that has the faults [default: a separate build of the app]
    #[arg(long, env = "BENCH_FAULTS_APP", value_name = "DIR")]
    app: Option<PathBuf>,
    /// Where parity.json, parity.md and the logs go [default: .bench/<time>-parity]
    #[arg(long, env = "BENCH_OUT", value_name = "DIR")]
    out: Option<PathBuf>,
    /// The limit for one run of a framework, as in 90s or 5m
    #[arg(long, env = "BENCH_TIMEOUT", value_name = "TIME", value_parser = TIME_LIMIT)]
    timeout: Option<Duration>,
    #[command(flatten)]
    subject: Subject,
}

type Faults<'a> = [(&'a String, &'a Fault)];

impl Parity {
    pub fn run(&self, project: &Project) -> Result<()> {
        if self.subject.platform() != Platform::Web {
            return Err(Error::usage("faults can be switched on only on web"));
        }
        let suites = Suites::locate(project, self.subject.suites.as_deref())?;
        let manifest = &suites.manifest;
        let selected =
            |id: &str| self.filters.is_empty() || self.filters.iter().any(|filter| matches(&trial_name(&[id]), filter));
        let faults: Vec<_> =
            manifest.faults.iter().filter(|(id, fault)| selected(id) || selected(&fault.test)).collect();
        if faults.is_empty() {
            let problem =
                if manifest.faults.is_empty() { "the manifest has no `faults`" } else { "no fault matches the filter" };
            return Err(Error::Failed(problem.to_owned()));
        }
        let frameworks = plan::filtered(manifest, &self.subject, &[])?;
        if manifest.app.url.is_some() && self.app.is_none() {
            return Err(Error::usage(
                "faults are switched on in static files, and the app is a server; name them with --app",
            ));
        }
        let need = plan::browser_need(manifest, frameworks.keys().map(String::as_str));
        let _alone = Lock::timing()?;
        let dir =
            self.out.as_ref().map_or_else(|| Folder::fresh(&project.state_dir(), "parity"), |out| project.resolve(out));
        let output = Folder::output(&dir)?;
        output.claim(["parity.json", "parity.md", "logs", "artifacts"])?;
        let switch = Switch::over(&self.faulty_app(project, &suites)?)?;
        let app = App::at(switch.site.path(), Platform::Web)?;
        let mut device = device::open(project, &self.subject, &app, need, &dir.join("logs/device.log"))?;
        let hosting = Hosting::start(&app, dir.join("logs/app"))?;

        let track = Track { manifest, app: &app, hosting: &hosting, dir: &dir, retries: 0, timeout: self.timeout };
        let mut checks = Vec::new();
        let checked = frameworks.keys().try_for_each(|id| {
            let entered = Contender::enter(project, &self.subject, manifest, &suites.dir(project)?, id, true);
            let done = checks.len();
            match entered
                .and_then(|contender| examine(track, &contender, device.as_mut(), &switch, &faults, &mut checks))
            {
                Err(error) if !error.is_interrupt() => {
                    let open = faults[checks.len() - done..].iter();
                    checks.extend(
                        open.map(|fault| Check::new(id, *fault, Outcome::Inconclusive, Some(error.to_string()))),
                    );
                    Ok(())
                }
                other => other,
            }
        });
        publish(&dir, &checks, &faults)?;
        checked?;
        match checks.iter().filter(|check| check.outcome != Outcome::Noticed).count() {
            0 => Ok(()),
            open => Err(Error::Failed(format!(
                "{open} of {} did not show a fault being noticed",
                count(checks.len(), "check")
            ))),
        }
    }

    fn faulty_app(&self, project: &Project, suites: &Suites) -> Result<PathBuf> {
        if let Some(named) = &self.app {
            return Ok(App::at(&project.resolve(named), Platform::Web)?.path);
        }
        if suites.manifest.app.static_files.is_some() {
            let search = Search { project, subject: &self.subject, suites, named: None, fresh: false };
            return Ok(App::build(&search, &project.state_dir().join("app/build.log"))?.path);
        }
        let source = Source::of(project, suites)?;
        let build = Build {
            project,
            subject: &self.subject,
            source: &source,
            platform: Platform::Web,
            eas: false,
            faults: true,
        };
        Ok(Pin::ensure(&build, |pin| Ok(pin.freshness(&source)? != Freshness::Fresh))?.verified()?.path)
    }
}

/// Runs the faults' tests on the sound app, and then each on its fault.
fn examine(
    track: Track<'_>,
    contender: &Contender,
    device: &mut dyn Device,
    switch: &Switch,
    faults: &Faults<'_>,
    checks: &mut Vec<Check>,
) -> Result<()> {
    contender.doctor()?;
    device.before_framework(&Handover { browser: contender.profile.browser, ..Handover::default() })?;
    let mut turn = Turn::begin(track, contender, device)?;
    let mut work = || {
        turn.prepare()?;
        let tests = track.manifest.tests.keys().filter(|id| faults.iter().any(|(_, fault)| fault.test == **id));
        switch.set(None)?;
        let control = turn.rep("control", &tests.cloned().collect::<Vec<_>>())?;
        for &(id, fault) in faults {
            switch.set(Some(id))?;
            let (outcome, detail) = match status_in(&control, &fault.test) {
                (TestStatus::Passed, _) => {
                    match status_in(&turn.rep(&format!("fault-{id}"), std::slice::from_ref(&fault.test))?, &fault.test)
                    {
                        (TestStatus::Passed, _) => (Outcome::Missed, None),
                        (TestStatus::Failed | TestStatus::TimedOut, error) => (Outcome::Noticed, error),
                        (status, _) => (Outcome::Inconclusive, Some(format!("the test was {}", status.name()))),
                    }
                }
                (_, error) => (
                    Outcome::Inconclusive,
                    Some(format!("the test does not pass without the fault: {}", error.unwrap_or_default())),
                ),
            };
            note!("{}: {id} {}", contender.id(), outcome.name());
            checks.push(Check::new(contender.id(), (id, fault), outcome, detail));
        }
        Ok(())
    };
    let worked: Result<()> = work();
    turn.end(device);
    worked
}

fn status_in(rep: &Rep, test: &str) -> (TestStatus, Option<String>) {
    rep.tests
        .iter()
        .find(|one| one.id == test)
        .map_or((TestStatus::Missing, None), |one| (one.status, one.error.clone()))
}
