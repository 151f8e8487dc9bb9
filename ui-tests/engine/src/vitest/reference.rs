//! The project's own Vitest as a second runner, and the comparison of its verdicts with the host's.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde::Deserialize;
use timetrial::files;
use timetrial::process::Scope;

use super::args::Settings;
use super::report::terminal::title;
use super::results::{Difference, Failure, FileResult, Runner, Status, SuiteFailure, Verification};
use super::service::{self, TestFile};
use crate::error::{Error, Result};

/// What `vitest/service/reference.ts` writes.
#[derive(Deserialize)]
struct Written {
    files: Vec<FileResult>,
    unhandled: Vec<Unhandled>,
}

#[derive(Deserialize)]
struct Unhandled {
    path: Option<PathBuf>,
    failure: Failure,
}

/// Gives one result for each file, in their order.
pub fn run(settings: &Settings, wanted: &[TestFile], scratch: &Path) -> Result<Vec<FileResult>> {
    let [request, written, log] = ["request.json", "written.json", "reference.log"].map(|name| scratch.join(name));
    let paths: Vec<&PathBuf> = wanted.iter().map(|file| &file.path).collect();
    files::write_json(&request, &serde_json::json!({ "options": service::options(settings), "files": paths }))?;
    Scope::new().run(&service::node_script(settings, "reference.ts")?.arg(&request).arg(&written).log(&log))?;
    if !written.is_file() {
        return Err(Error::Thrown(format!("the project's Vitest did not finish\n{}", files::tail(&log, 20))));
    }
    let Written { files: found, unhandled } = files::read_json(&written)?;
    if found.is_empty() {
        return Err(Error::Thrown(format!("the project's Vitest ran no file\n{}", files::tail(&log, 20))));
    }
    let result_of = |file: &TestFile| {
        let mut result = found.iter().find(|result| result.is(file)).cloned().unwrap_or_default();
        let is_unfinished = result.tests.iter().any(|test| test.status == Status::Pending) && result.suites.is_empty();
        if !result.is(file) || (is_unfinished && result.count(Status::Failed) == 0) {
            let errors = vec![Failure::saying(format!("Vitest did not finish this file\n{}", files::tail(&log, 20)))];
            result.suites.push(SuiteFailure { names: Vec::new(), errors });
        }
        FileResult { path: file.path.clone(), project: file.project.clone(), runner: Runner::Vitest, ..result }
    };
    let mut results: Vec<FileResult> = wanted.iter().map(result_of).collect();
    for Unhandled { path, failure } in unhandled {
        // Vitest takes a path as a filter, so it may have run more files than were wanted.
        let index = path.map_or(Some(0), |path| results.iter().position(|file| file.path == path));
        index.into_iter().for_each(|index| results[index].unhandled.push(failure.clone()));
    }
    Ok(results)
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Subject {
    /// A name, and how many tests of that name came before.
    Test(String, usize),
    /// A file or a suite as a whole.
    Group(String),
}

fn verdicts(root: &Path, files: &[FileResult]) -> IndexMap<Subject, &'static str> {
    let (mut verdicts, mut seen) = (IndexMap::new(), HashMap::<String, usize>::new());
    for file in files {
        let has_no_verdicts = file.runner == Runner::Host && file.needs_node.is_some();
        for test in &file.tests {
            let name = title(root, file, &test.names);
            let count = seen.entry(name.clone()).and_modify(|count| *count += 1).or_default();
            verdicts
                .insert(Subject::Test(name, *count), if has_no_verdicts { "needs Node" } else { test.status.word() });
        }
        for suite in &file.suites {
            let verdict = if has_no_verdicts { "needs Node" } else { "failed" };
            verdicts.insert(Subject::Group(title(root, file, &suite.names)), verdict);
        }
        if !file.unhandled.is_empty() {
            verdicts.insert(Subject::Group(format!("{} (unhandled errors)", title(root, file, &[]))), "failed");
        }
    }
    verdicts
}

pub fn compare(root: &Path, ours: &[FileResult], theirs: &[FileResult]) -> Verification {
    let (ours, theirs) = (verdicts(root, ours), verdicts(root, theirs));
    let mut verification = Verification::default();
    for subject in theirs.keys().chain(ours.keys().filter(|subject| !theirs.contains_key(*subject))) {
        let (name, is_test) = match subject {
            Subject::Test(name, _) => (name, true),
            Subject::Group(name) => (name, false),
        };
        let absent = if is_test { "not found" } else { "no error" };
        let [host, vitest] = [&ours, &theirs].map(|verdicts| verdicts.get(subject).copied().unwrap_or(absent));
        verification.tests += usize::from(is_test);
        verification.agreeing += usize::from(is_test && host == vitest);
        if host != vitest {
            verification.differences.push(Difference { name: name.clone(), host: host.into(), vitest: vitest.into() });
        }
    }
    verification
}
