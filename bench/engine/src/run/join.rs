//! Joins a framework's report to the manifest: names must match exactly, and no failure may get lost.

use std::collections::HashMap;

use indexmap::IndexSet;
use timetrial::text;

use crate::manifest::Manifest;
use crate::parse::Reported;
use crate::results::{TestResult, TestStatus};

/// Longer errors are in the framework's own report.
const ERROR_LIMIT: usize = 4000;

#[derive(Debug)]
pub struct Joined {
    /// One for each selected test, in the manifest's order.
    pub tests: Vec<TestResult>,
    /// How many of the manifest's other tests ran.
    pub unselected: usize,
}

pub fn join(
    manifest: &Manifest,
    framework: &str,
    selected: &[String],
    reported: &[Reported],
) -> Result<Joined, String> {
    let mut by_name: HashMap<&str, Vec<&Reported>> =
        manifest.tests.keys().map(|id| (manifest.native_name(framework, id), Vec::new())).collect();
    let mut unmapped = IndexSet::new();
    for test in reported {
        match by_name.get_mut(test.name.as_str()) {
            Some(namesakes) => namesakes.push(test),
            None => drop(unmapped.insert(test.name.as_str())),
        }
    }
    if !unmapped.is_empty() {
        return Err(format!("parity breach: unmapped tests: {}", Vec::from_iter(unmapped).join(", ")));
    }
    let result = |id: &String| {
        let name = manifest.native_name(framework, id);
        result(id, name, &by_name.remove(name).unwrap_or_default())
    };
    let tests = selected.iter().map(result).collect();
    let ran = |namesakes: &&Vec<&Reported>| namesakes.iter().any(|test| test.status != TestStatus::Skipped);
    Ok(Joined { tests, unselected: by_name.values().filter(ran).count() })
}

fn result(id: &str, name: &str, namesakes: &[&Reported]) -> TestResult {
    let blank = |status, error: String| TestResult {
        id: id.to_owned(),
        native_name: name.to_owned(),
        identity: None,
        status,
        duration_ms: None,
        retried: false,
        steps: Vec::new(),
        untraced_ms: None,
        error: Some(text::truncate(&error, ERROR_LIMIT)).filter(|error| !error.is_empty()),
        artifacts: Vec::new(),
    };
    match namesakes {
        [] => blank(TestStatus::Missing, format!("the framework's report has no test named `{name}`")),
        [test] => TestResult {
            duration_ms: test.duration_ms,
            retried: test.retried,
            steps: test.steps.clone(),
            untraced_ms: test.untraced_ms,
            artifacts: test.artifacts.clone(),
            ..blank(test.status, test.error.clone().unwrap_or_default())
        },
        // Nobody can tell which of them is the canonical test.
        _ => {
            let outcome = |test: &&Reported| {
                let status = test.status.name();
                test.error.as_ref().map_or_else(|| status.to_owned(), |error| format!("{status} ({error})"))
            };
            let outcomes = namesakes.iter().map(outcome).collect::<Vec<_>>().join(", ");
            blank(TestStatus::Failed, format!("name clash: {} tests are named `{name}`: {outcomes}", namesakes.len()))
        }
    }
}
