//! `app build`, `app status` and `app clean`.

use clap::Subcommand;
use timetrial::cli::Switch;
use timetrial::project::Project;
use timetrial::text::{Table, or_absent};
use timetrial::{files, terminal};

use crate::app::{Build, Freshness, Pin, Source};
use crate::error::{Error, Result};
use crate::options::Subject;
use crate::suites::Suites;

#[derive(Debug, Subcommand)]
pub enum AppCommand {
    /// Build the app and pin it, unless the pin is fresh
    Build {
        /// Build it whatever is pinned
        #[arg(long, env = "BENCH_FORCE_BUILD", value_parser = Switch::Lenient)]
        force: bool,
        /// Also look the build up on EAS
        #[arg(long, env = "BENCH_EAS", value_parser = Switch::Lenient)]
        eas: bool,
        #[command(flatten)]
        subject: Subject,
    },
    /// Show the pin; exit 1 if it is missing, stale or changed
    Status(Subject),
    /// Delete the pin
    Clean(Subject),
}

impl AppCommand {
    pub fn run(&self, project: &Project) -> Result<()> {
        let source = |subject: &Subject| Source::of(project, &Suites::locate(project, subject.suites.as_deref())?);
        match self {
            Self::Build { force, eas, subject } => {
                let source = source(subject)?;
                let build =
                    Build { project, subject, source: &source, platform: subject.platform(), eas: *eas, faults: false };
                let outdated = |pin: &Pin| Ok(pin.freshness(&source)? == Freshness::Stale);
                status(&if *force { Pin::replace(&build)? } else { Pin::ensure(&build, outdated)? }, &source)
            }
            Self::Status(subject) => match Pin::read(&Pin::dir(project, subject.platform()))? {
                Some(pin) => status(&pin, &source(subject)?),
                None => {
                    terminal::print("state  missing\n");
                    Err(Error::missing(
                        "no app is pinned",
                        format!("Run `timetrial-bench app build --platform {}`", subject.platform()),
                    ))
                }
            },
            Self::Clean(subject) => {
                let dir = Pin::dir(project, subject.platform());
                Ok([dir.with_file_name(format!("{}-faults", subject.platform())), dir]
                    .iter()
                    .try_for_each(|dir| files::remove(dir))?)
            }
        }
    }
}

fn status(pin: &Pin, source: &Source) -> Result<()> {
    let (freshness, verified) = (pin.freshness(source)?, pin.verified());
    let state = match freshness {
        _ if verified.is_err() => "changed",
        Freshness::Fresh => "fresh",
        Freshness::Stale => "stale",
        Freshness::Unknown => "unknown",
    };
    let mut table = Table::new(["state", state]);
    for (name, value) in [
        ("platform", pin.platform.to_string()),
        ("path", pin.dir.join(&pin.artifact).display().to_string()),
        ("hash", pin.hash.clone()),
        ("source", pin.source.clone()),
        ("built", pin.built_at.clone()),
        ("commit", or_absent(pin.commit.clone(), |commit| commit)),
        ("sha256", pin.sha256.clone()),
        ("bytes", pin.bytes.to_string()),
    ] {
        table.row([name, &value]);
    }
    terminal::print(&table.terminal());
    verified?;
    if freshness == Freshness::Stale {
        return Err(Error::missing(
            "the source has changed since the pin",
            format!("Run `timetrial-bench app build --platform {}`", pin.platform),
        ));
    }
    Ok(())
}
