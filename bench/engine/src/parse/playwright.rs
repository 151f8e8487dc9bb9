//! Playwright's JSON report.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;
use timetrial::files::parse_json;

use super::json::{Failure, Text};
use super::{Parsed, Report, Reported, artifact, group_of};
use crate::results::{Identity, Step, TestStatus};

#[derive(Deserialize)]
struct Document {
    #[serde(default)]
    config: Config,
    /// One for each file.
    suites: Vec<Suite>,
    errors: Vec<Failure>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Config {
    /// Where the files' names start.
    root_dir: PathBuf,
}

#[derive(Deserialize)]
struct Suite {
    title: String,
    #[serde(default)]
    specs: Vec<Spec>,
    #[serde(default)]
    suites: Vec<Suite>,
}

#[derive(Deserialize)]
struct Spec {
    title: String,
    /// One for each project and repeat.
    tests: Vec<Test>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Test {
    project_name: Option<String>,
    /// The verdict over all attempts, which knows whether a failure was expected.
    status: String,
    results: Vec<Attempt>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Attempt {
    status: String,
    start_time: Option<String>,
    duration: Option<f64>,
    error: Option<Failure>,
    steps: Vec<TestStep>,
    attachments: Vec<Attachment>,
}

#[derive(Deserialize)]
struct TestStep {
    title: Text,
    duration: f64,
    error: Option<IgnoredAny>,
    #[serde(default)]
    steps: Vec<TestStep>,
}

#[derive(Deserialize)]
struct Attachment {
    path: Option<PathBuf>,
}

pub fn parse(content: &str) -> Parsed<Report> {
    let document: Document = parse_json(content)?;
    let mut report = Report { run_errors: document.errors.into_iter().map(Into::into).collect(), ..Report::default() };
    for file in document.suites {
        let path = document.config.root_dir.join(&file.title);
        add_tests(file, &path, None, &mut report.tests);
    }
    Ok(report)
}

fn add_tests(suite: Suite, file: &Path, group: Option<&str>, tests: &mut Vec<Reported>) {
    for spec in suite.specs {
        for test in spec.tests {
            let identity = Identity {
                title: spec.title.clone(),
                group: group.map(str::to_owned),
                file: Some(file.display().to_string()),
                project: test.project_name.clone().filter(|name| !name.is_empty()),
                repeat: None,
            };
            // As Playwright's JUnit reporter names it.
            let name = group.map_or_else(|| spec.title.clone(), |group| format!("{group} › {}", spec.title));
            tests.push(Reported { identity, ..convert(name, test) });
        }
    }
    for inner in suite.suites {
        let group = group_of(group.into_iter().chain([inner.title.as_str()]));
        add_tests(inner, file, group.as_deref(), tests);
    }
}

fn convert(name: String, mut test: Test) -> Reported {
    let retried = test.results.len() > 1;
    let last = test.results.pop().unwrap_or_default();
    let status = match (test.status.as_str(), last.status.as_str()) {
        (_, "interrupted") => TestStatus::Failed,
        ("skipped", _) | (_, "") => TestStatus::Skipped,
        ("expected" | "flaky", _) => TestStatus::Passed,
        (_, "timedOut") => TestStatus::TimedOut,
        _ => TestStatus::Failed,
    };
    let error = match (status, last.status.as_str()) {
        (TestStatus::Passed, _) => None,
        (TestStatus::Failed, "passed") => Some("it was expected to fail, but passed".to_owned()),
        _ => last.error.map(Into::into),
    };
    let mut steps = Vec::new();
    add_steps(last.steps, &mut steps);
    let artifacts = last.attachments.into_iter().filter_map(|attachment| artifact(&attachment.path?)).collect();
    let started = last.start_time.and_then(|time| time.parse::<jiff::Timestamp>().ok());
    let started_ms = started.map(|time| time.as_millisecond() as f64);
    Reported { duration_ms: last.duration, started_ms, steps, error, retried, artifacts, ..Reported::new(name, status) }
}

/// Only the innermost steps, so that no time counts twice.
fn add_steps(nested: Vec<TestStep>, steps: &mut Vec<Step>) {
    for step in nested {
        if step.steps.is_empty() {
            let status = if step.error.is_some() { TestStatus::Failed } else { TestStatus::Passed };
            steps.push(Step { kind: "step".to_owned(), label: step.title.0, ms: step.duration, status });
        } else {
            add_steps(step.steps, steps);
        }
    }
}
