//! Playwright's JSON report.

use std::path::PathBuf;

use serde::Deserialize;
use serde::de::IgnoredAny;
use timetrial::files::parse_json;

use super::json::{Failure, Text};
use super::{Parsed, Report, Reported, artifact};
use crate::results::{Step, TestStatus};

#[derive(Deserialize)]
struct Document {
    /// One for each file.
    suites: Vec<Suite>,
    errors: Vec<Failure>,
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
struct Test {
    /// The verdict over all attempts, which knows whether a failure was expected.
    status: String,
    results: Vec<Attempt>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Attempt {
    status: String,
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
        add_tests(file, "", &mut report.tests);
    }
    Ok(report)
}

/// Names tests as Playwright's JUnit reporter does: the titles of their groups, then their own.
fn add_tests(suite: Suite, groups: &str, tests: &mut Vec<Reported>) {
    for spec in suite.specs {
        tests.extend(spec.tests.into_iter().map(|test| convert(format!("{groups}{}", spec.title), test)));
    }
    for group in suite.suites {
        let groups = format!("{groups}{} › ", group.title);
        add_tests(group, &groups, tests);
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
    Reported { duration_ms: last.duration, steps, error, retried, artifacts, ..Reported::new(name, status) }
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
