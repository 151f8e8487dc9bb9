//! Checks what a run needs, and says how to get what is missing.

mod names;

use std::path::Path;

use clap::Args;
use timetrial::cli::Switch;
use timetrial::project::Project;
use timetrial::terminal;
use timetrial::text::{Table, count, plain};

use crate::app::{App, Freshness, Pin, Search, Source};
use crate::device;
use crate::error::{Error, Result};
use crate::framework::Framework;
use crate::manifest::Manifest;
use crate::options::Subject;
use crate::platform::Platform;
use crate::results::BrowserUse;
use crate::run::{Contender, plan};
use crate::suites::Suites;

#[derive(Debug, Args)]
pub struct Doctor {
    /// First install the frameworks' pinned packages, as `run` does
    #[arg(long, env = "BENCH_INSTALL", value_parser = Switch::Lenient)]
    install: bool,
    #[command(flatten)]
    subject: Subject,
}

/// What a check found, with its words.
enum Finding {
    Ok(String),
    /// Not there yet, but `run` sees to it.
    Pending(String),
    NotApplicable(String),
    Missing(String),
}

impl From<Result<Finding>> for Finding {
    fn from(checked: Result<Self>) -> Self {
        checked.unwrap_or_else(|error| Self::Missing(error.to_string()))
    }
}

impl Doctor {
    pub fn run(&self, project: &Project) -> Result<()> {
        let (subject, platform) = (&self.subject, self.subject.platform());
        let suites = Suites::locate(project, subject.suites.as_deref())?;
        let (manifest, suites_dir) = (&suites.manifest, suites.dir(project)?);
        let chosen = plan::frameworks(manifest, subject)?;

        let device = if platform == Platform::Web
            && plan::browser_need(manifest, chosen.iter().copied()) == BrowserUse::Own
            && !chosen.is_empty()
        {
            Finding::NotApplicable("every framework launches its own browser".to_owned())
        } else {
            device::check(platform).map(|()| Finding::Ok(format!("the tools for {platform} are installed"))).into()
        };
        let mut findings = vec![("device".to_owned(), device), ("app".to_owned(), self.app(project, &suites).into())];
        for id in if subject.frameworks.is_empty() { manifest.named_frameworks() } else { chosen } {
            match Framework::find(manifest, id, platform) {
                Err(reason) if subject.frameworks.is_empty() => {
                    findings.push((id.to_owned(), Finding::NotApplicable(reason)))
                }
                Err(reason) => findings.push((id.to_owned(), Finding::Missing(reason))),
                Ok(framework) => {
                    let profile = framework.profile();
                    findings
                        .push((id.to_owned(), self.framework(project, manifest, &suites_dir, id, profile.npm).into()));
                    let tests = suites_dir.join(id).join(profile.tests_dir);
                    if !manifest.frameworks.contains_key(id) && !manifest.discovers() && tests.is_dir() {
                        findings.push((format!("{id} suite"), names::check(manifest, id, &tests).into()));
                    }
                }
            }
        }
        report(&findings)
    }

    fn app(&self, project: &Project, suites: &Suites) -> Result<Finding> {
        let platform = self.subject.platform();
        let spec = &suites.manifest.app;
        match (&spec.url, &spec.static_files, &spec.build) {
            _ if platform != Platform::Web => {}
            (Some(url), ..) => return Ok(Finding::Pending(format!("`run` waits for a server at {url}"))),
            (_, Some(_), Some(build)) => return Ok(Finding::Pending(format!("`run` builds it with `{build}`"))),
            (_, Some(_), None) => {
                let search = Search { project, subject: &self.subject, suites, named: None, fresh: false };
                return Ok(Finding::Ok(App::find(&search)?.path.display().to_string()));
            }
            _ if App::is_optional(suites, platform) => {
                return Ok(Finding::NotApplicable("the manifest names none, so the suites start their own".to_owned()));
            }
            _ => {}
        }
        let (source, command) =
            (Source::of(project, suites)?, format!("timetrial-bench app build --platform {platform}"));
        let Some(pin) = Pin::read(&Pin::dir(project, platform))? else {
            return Ok(Finding::Pending(format!("none is pinned; `run` builds one, and so does `{command}`")));
        };
        let path = pin.verified()?.path.display().to_string();
        Ok(Finding::Ok(if pin.freshness(&source)? == Freshness::Stale {
            format!("{path}, older than its source; `{command}` pins it anew")
        } else {
            path
        }))
    }

    fn framework(
        &self,
        project: &Project,
        manifest: &Manifest,
        suites_dir: &Path,
        id: &str,
        npm: bool,
    ) -> Result<Finding> {
        let source = manifest.folder(suites_dir, id);
        if npm
            && !self.install
            && source.join("package.json").is_file()
            && project.tools().installed(id, &source)?.is_none()
        {
            self.subject.node(project, false)?;
            let command = format!("timetrial-bench doctor --platform {} --install", self.subject.platform());
            return Ok(Finding::Pending(format!("`run` installs its packages, and so does `{command}`")));
        }
        match Contender::enter(project, &self.subject, manifest, suites_dir, id, self.install)
            .and_then(|contender| contender.doctor())
        {
            Err(Error::Unsupported(reason)) if self.subject.frameworks.is_empty() => Ok(Finding::NotApplicable(reason)),
            checked => checked.map(Finding::Ok),
        }
    }
}

fn report(findings: &[(String, Finding)]) -> Result<()> {
    let (mut table, mut fixes) = (Table::new(["Check", "Status", "Notes"]), Vec::new());
    for (name, finding) in findings {
        table.row(match finding {
            Finding::Ok(words) => [name, "ok", words],
            Finding::Pending(words) => [name, "pending", words],
            Finding::NotApplicable(words) => [name, "n/a", words],
            Finding::Missing(words) => {
                fixes.push(format!("\n{name}: {}\n", plain(words)));
                [name, "missing", "see below"]
            }
        });
    }
    terminal::print(&(table.terminal() + &fixes.concat()));
    if fixes.is_empty() { Ok(()) } else { Err(Error::Failed(format!("{} failed", count(fixes.len(), "check")))) }
}
