//! `run` and `list`.

use clap::{Args, ValueEnum};
use timetrial::project::Project;
use timetrial::text::Table;
use timetrial::{interrupt, terminal};

use crate::error::{Error, Result};
use crate::options::{RunOptions, Subject};
use crate::platform::Platform;
use crate::results::Status;
use crate::run::{Folder, Resumption, Run, plan};
use crate::suites::Suites;
use crate::{framework, report};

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
        let suites = Suites::locate(&project, options.subject.suites.as_deref())?;
        let selection = match &resumed {
            Some(resumed) => resumed.selection(),
            None => plan::filtered(&suites.manifest, &options.subject, &filters)?,
        };
        let outcome = Run { project, options, suites, selection, resumed }.execute(Folder::whole)?;
        terminal::print(&(report::terminal(&outcome.results, &outcome.report_dir) + "\n"));

        let having = |status: Status| {
            Vec::from_iter(
                outcome.results.frameworks.iter().filter(|one| one.status == status).map(|one| one.framework.as_str()),
            )
        };
        match (having(Status::Failed), having(Status::Ok)) {
            _ if interrupt::signalled() => Ok(()),
            _ if !outcome.results.unfinished().is_empty() => {
                Err(Error::Failed("--max-minutes stopped the run".to_owned()))
            }
            (failed, _) if !failed.is_empty() => Err(Error::Failed(format!("{} failed", failed.join(" and ")))),
            (_, ok) if ok.is_empty() => Err(Error::Failed("no framework could run".to_owned())),
            _ => Ok(()),
        }
    }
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
            let platforms = Platform::value_variants()
                .iter()
                .filter(|platform| framework::adapter(&manifest, id, **platform).is_ok());
            frameworks.row([id, &platforms.map(|platform| platform.id()).collect::<Vec<_>>().join(", ")]);
        }
        let mut tests = Table::new(["Test", "Title"]);
        manifest.tests.iter().for_each(|(id, test)| tests.row([id, &test.title]));
        terminal::print(&format!("{}\n{}", frameworks.terminal(), tests.terminal()));
        Ok(())
    }
}
