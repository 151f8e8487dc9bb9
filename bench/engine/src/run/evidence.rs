//! Reads how a repetition went. The report decides, not the exit code, but only one that this very command wrote.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use timetrial::process::{Exit, Status};
use timetrial::{files, text};

use super::measure::millis;
use crate::error::{Error, Result};
use crate::framework::report_files::{Listing, ReportFiles, below};
use crate::framework::{Context, Evidence, Framework, Invocation, RepPlan};
use crate::parse::{self, Report, Reported};
use crate::results::TestStatus;

/// The one test of a command that writes no report.
const COMMAND: &str = "command";
/// Some file systems keep times to only two seconds.
const CLOCK_SLACK: Duration = Duration::from_secs(2);
/// How many other files an error names, and how many are looked at for that.
const FILES_NAMED: usize = 8;
const FILES_SEARCHED: usize = 20_000;

/// A repetition's command, with the state of its report's files before it ran.
pub struct Watched<'a> {
    framework: &'a Framework,
    pub invocation: Invocation,
    before: Listing,
    started: SystemTime,
}

impl<'a> Watched<'a> {
    /// `ours` are the reports that the last repetition wrote. They are in its folder too, so they can go, and must
    /// for a runner that appends. No other file of the user's is deleted.
    pub fn new(framework: &'a Framework, invocation: Invocation, ours: &Listing) -> Result<Self> {
        let mut watched = Self { framework, invocation, before: Listing::new(), started: SystemTime::now() };
        let is_native = matches!(watched.invocation.evidence, Evidence::Native(_));
        if let Some(files) = watched.files() {
            for (path, stamp) in files.list() {
                if is_native || (!files.is_glob() && ours.get(&path) == Some(&stamp)) {
                    files::remove(&path)?;
                } else {
                    watched.before.insert(path, stamp);
                }
            }
        }
        Ok(watched)
    }

    fn files(&self) -> Option<ReportFiles> {
        match &self.invocation.evidence {
            Evidence::Native(native) => Some(ReportFiles::one(native.report.clone())),
            Evidence::Reports { files, .. } => Some(files.clone()),
            Evidence::ExitCode => None,
        }
    }

    /// The reports that are new or were written again.
    pub fn written(&self) -> Listing {
        let mut now = self.files().map(|files| files.list()).unwrap_or_default();
        now.retain(|path, stamp| self.before.get(path) != Some(stamp));
        now
    }

    pub fn read(&self, context: &Context<'_>, plan: &RepPlan<'_>, exit: Exit) -> Result<Report> {
        let cmd = &self.invocation.cmd;
        let failure = |problem: String| Error::from(cmd.failure(format!("{} and {problem}", exit.status)));
        if !matches!(exit.status, Status::Code(_)) {
            return Err(cmd.failure(exit.status).into());
        }
        let Some(files) = self.files() else { return Ok(by_exit_code(exit, &context.log)) };
        let written = Vec::from_iter(self.written().into_keys());
        let untouched = self.before.keys().next().filter(|_| written.is_empty());
        if let Some(stale) = written.iter().find(|path| !self.is_new(path)).or(untouched) {
            return Err(failure(format!("left a stale report: {} is older than this run", stale.display())));
        }
        if written.is_empty() {
            return Err(failure(format!("wrote no report at {files}{}", self.files_there(&files, context, plan))));
        }
        let report = match &self.invocation.evidence {
            Evidence::Native(native) => self.framework.collect(context, plan, native),
            Evidence::Reports { format, .. } => {
                keep(&written, &files.base, plan.dir).and_then(|()| Ok(parse::read_all(&written, *format)?))
            }
            Evidence::ExitCode => Ok(by_exit_code(exit, &context.log)),
        };
        match report {
            Ok(Report { model_tokens: Some(tokens @ 1..), .. }) => {
                Err(Error::Failed(format!("it used a language model ({tokens} tokens), and none is allowed")))
            }
            Err(Error::Support(cause)) => Err(failure(format!("left no usable report: {cause}"))),
            other => other,
        }
    }

    fn is_new(&self, path: &Path) -> bool {
        path.metadata().and_then(|file| file.modified()).is_ok_and(|written| written + CLOCK_SLACK >= self.started)
    }

    /// What the command did write that could be a report, to follow an error.
    fn files_there(&self, files: &ReportFiles, context: &Context<'_>, plan: &RepPlan<'_>) -> String {
        let could_be_report = |path: &PathBuf| {
            path.extension().is_some_and(|extension| ["xml", "json", "jsonl"].iter().any(|known| extension == *known))
        };
        let run_dir = context.artifacts.ancestors().nth(2).unwrap_or(context.artifacts);
        let elsewhere =
            [files.base.as_path(), context.suite].into_iter().flat_map(|dir| below(dir, 4).take(FILES_SEARCHED));
        let elsewhere = elsewhere.filter(|path| {
            let is_from_this_command = path
                .metadata()
                .and_then(|file| file.modified())
                .is_ok_and(|at| at + Duration::from_millis(20) >= self.started);
            could_be_report(path)
                && is_from_this_command
                && (!path.starts_with(run_dir) || context.suite.starts_with(run_dir))
        });
        let found: indexmap::IndexSet<PathBuf> = below(plan.dir, 4).chain(elsewhere).collect();
        let shown = |path: &PathBuf| match (path.strip_prefix(plan.dir), path.strip_prefix(context.suite)) {
            (Ok(name), _) => format!("{{rep}}/{}", name.display()),
            (_, name) => name.unwrap_or(path).display().to_string(),
        };
        let names = Vec::from_iter(found.iter().take(FILES_NAMED).map(shown)).join(", ");
        match found.len() {
            0 => String::new(),
            1..=FILES_NAMED => format!(" (it wrote {names})"),
            count => format!(" (it wrote {names} and {} more)", count - FILES_NAMED),
        }
    }
}

/// Copies the reports that lie elsewhere into the repetition's folder.
fn keep(reports: &[PathBuf], base: &Path, rep_dir: &Path) -> Result<()> {
    for report in reports.iter().filter(|report| !report.starts_with(rep_dir)) {
        let copy = rep_dir.join(report.strip_prefix(base).unwrap_or(Path::new("report")));
        if !copy.exists() {
            files::copy_tree(report, &copy, &[])?;
        }
    }
    Ok(())
}

fn by_exit_code(exit: Exit, log: &Path) -> Report {
    let status = if exit.success() { TestStatus::Passed } else { TestStatus::Failed };
    let error = (!exit.success()).then(|| match files::tail(log, 12) {
        tail if tail.is_empty() => format!("it {}", exit.status),
        tail => text::truncate(&format!("it {}: {tail}", exit.status), 4000),
    });
    Report::of(Reported { duration_ms: Some(millis(exit.wall)), error, ..Reported::new(COMMAND, status) })
}
