//! `run`, `race` and `list`.

use std::path::Path;

use clap::{Args, ValueEnum};
use timetrial::project::Project;
use timetrial::text::Table;
use timetrial::{interrupt, terminal};

use crate::error::{Error, Result};
use crate::framework::Framework;
use crate::import::Commands;
use crate::options::{RunOptions, Subject};
use crate::platform::Platform;
use crate::results::{FrameworkResult, Rep, Status};
use crate::run::{Folder, Outcome, Resumption, Run, plan};
use crate::suites::Suites;
use crate::{compare, report};

#[derive(Debug, Args)]
pub struct RunCommand {
    /// Only the trials whose name holds one of these, as in deep_link or argent::sign_in
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    #[command(flatten)]
    options: RunOptions,
}

impl RunCommand {
    pub fn run(self, project: Project) -> Result<()> {
        let Self { filters, mut options } = self;
        let resumed = Resumption::open(&project, &mut options)?;
        let suites = resumed.as_ref().and_then(Resumption::race);
        let suites = suites.unwrap_or_else(|| Suites::locate(&project, options.subject.suites.as_deref()))?;
        let selection = match &resumed {
            Some(resumed) => resumed.selection(),
            None => plan::filtered(&suites.manifest, &options.subject, &filters)?,
        };
        execute(&Run { project, options, suites, selection, resumed })
    }
}

#[derive(Debug, Args)]
pub struct RaceCommand {
    #[command(flatten)]
    commands: Commands,
    #[command(flatten)]
    options: RunOptions,
}

impl RaceCommand {
    pub fn run(self, project: Project) -> Result<()> {
        let Self { commands, options } = self;
        if options.resume.is_some() {
            return RunCommand { filters: Vec::new(), options }.run(project);
        }
        let manifest = commands.manifest(project.root(), Path::new("."), options.subject.platform())?;
        let suites = Suites::of_race(&manifest, project.root())?;
        let selection = plan::filtered(&suites.manifest, &options.subject, &[])?;
        execute(&Run { project, options, suites, selection, resumed: None })
    }
}

fn execute(run: &Run) -> Result<()> {
    let outcome = run.execute(Folder::whole)?;
    terminal::print(&(report::terminal(&outcome.results, &outcome.report_dir) + "\n"));
    if interrupt::signalled() {
        return Ok(());
    }
    let gate = outcome.comparison.as_ref().map_or(Ok(()), |comparison| compare::conclude(comparison, false));
    judge(&outcome, run.options.fail_on_test_failure).and(gate)
}

fn judge(outcome: &Outcome, fail_on_test_failure: bool) -> Result<()> {
    let results = &outcome.results;
    // What fails at the other commit only keeps it from being compared.
    let is_ours = |one: &&FrameworkResult| {
        results.against.as_ref().is_none_or(|against| !against.counterparts.values().any(|id| *id == one.framework))
    };
    let those = |that: fn(&FrameworkResult) -> bool| {
        Vec::from_iter(
            results.frameworks.iter().filter(is_ours).filter(|one| that(one)).map(|one| one.framework.as_str()),
        )
    };
    let (failed, failing) =
        (those(|one| one.status == Status::Failed), those(|one| !one.finished().iter().all(Rep::passed)));
    let problem = if !results.unfinished().is_empty() {
        "--max-minutes stopped the run".to_owned()
    } else if !failed.is_empty() {
        format!("{} failed", failed.join(" and "))
    } else if those(|one| one.status == Status::Ok).is_empty() {
        "no framework could run".to_owned()
    } else if fail_on_test_failure && !failing.is_empty() {
        format!("tests failed in {}", failing.join(" and "))
    } else {
        return Ok(());
    };
    Err(Error::Failed(problem))
}

#[derive(Debug, Args)]
pub struct List {
    #[command(flatten)]
    subject: Subject,
}

impl List {
    pub fn run(&self, project: &Project) -> Result<()> {
        let manifest = Suites::locate(project, self.subject.suites.as_deref())?.manifest;
        let narrowed = self.subject.platform.is_some() || !self.subject.frameworks.is_empty();
        let mut frameworks = Table::new(["Framework", "Platforms"]);
        for id in if narrowed { plan::frameworks(&manifest, &self.subject)? } else { manifest.named_frameworks() } {
            let platforms =
                Platform::value_variants().iter().filter(|platform| Framework::find(&manifest, id, **platform).is_ok());
            frameworks.row([id, &platforms.map(|platform| platform.id()).collect::<Vec<_>>().join(", ")]);
        }
        let mut tests = Table::new(["Test", "Title"]);
        manifest.tests.iter().for_each(|(id, test)| tests.row([id, &test.title]));
        let tests = if manifest.discovers() {
            "The tests are those that each framework reports.\n".to_owned()
        } else {
            tests.terminal()
        };
        terminal::print(&format!("{}\n{tests}", frameworks.terminal()));
        Ok(())
    }
}
