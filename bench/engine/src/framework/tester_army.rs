//! tester.army's `e2e run`, which is the same on every platform.

use std::path::Path;

use timetrial::files;
use timetrial::process::Cmd;

use super::{Context, Native, RepPlan};
use crate::error::Result;
use crate::parse::{self, Format, Report};

/// It writes only inside its project.
const OUTPUT: &str = "out";
const REPORT: &str = "report.json";

/// `e2e` is the program, with whatever its engine needs.
pub fn run(e2e: Cmd, context: &Context<'_>, rep: &RepPlan<'_>, tests_dir: &str) -> Result<Native> {
    let project = context.suite.join(tests_dir);
    files::remove(&project.join(OUTPUT))?;
    let filter = (!rep.whole_suite).then(|| ["--grep".to_owned(), format!("^{}$", rep.tests_regex())]);
    let cmd = e2e
        .args(["run", "--retries", &context.retries.to_string(), "--workers", "1", "--no-cache", "--trace", "off"])
        .args(["--reporter", "list", "--output", OUTPUT])
        .args(filter.into_iter().flatten())
        .cwd(&project);
    Ok(Native { cmd, report: project.join(OUTPUT).join(REPORT), format: Format::TesterArmy })
}

/// Moves its output into the repetition's folder, and reads it there.
pub fn collect(rep: &RepPlan<'_>, native: &Native) -> Result<Report> {
    let output = native.report.parent().unwrap_or(Path::new(OUTPUT));
    files::copy_tree(output, rep.dir, &[])?;
    files::remove(output)?;
    Ok(parse::read(&rep.dir.join(REPORT), Some(native.format))?)
}
