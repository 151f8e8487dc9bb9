//! The `report.json` of tester.army's `e2e run`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use timetrial::files::parse_json;

use super::json::{Failure, Text};
use super::{Parsed, Report, Reported, artifact};
use crate::results::{Step, TestStatus};

const SCHEMA: &str = "report-1";
/// The folder beside the report that the paths of artifacts start from.
const ARTIFACTS: &str = "results";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Version {
    schema_version: String,
}

#[derive(Deserialize)]
struct Document {
    run: Run,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Run {
    results: Vec<Outcome>,
    #[serde(default)]
    serial_groups: Vec<SerialGroup>,
    #[serde(default)]
    errors: Vec<Failure>,
    usage: Option<Usage>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Usage {
    model_tokens: Option<u64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Outcome {
    kind: Option<String>,
    title_path: Vec<String>,
    selected: Option<bool>,
    status: String,
    #[serde(default)]
    attempts: Vec<Attempt>,
    skip: Option<Skip>,
    test_id: Option<String>,
    serial_group_id: Option<String>,
}

#[derive(Deserialize)]
struct Skip {
    reason: Text,
}

#[derive(Deserialize)]
struct SerialGroup {
    id: String,
    attempts: Vec<Attempt>,
}

/// An attempt of a test or of a serial group, or a member's part of the latter.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Attempt {
    duration_ms: Option<f64>,
    error: Option<Failure>,
    steps: Vec<Call>,
    artifacts: Vec<Artifact>,
    members: Vec<Attempt>,
    test_id: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Call {
    api: String,
    #[serde(default)]
    label: Text,
    status: String,
    duration_ms: f64,
}

#[derive(Deserialize)]
struct Artifact {
    path: Option<PathBuf>,
}

pub fn parse(content: &str) -> Parsed<Report> {
    let version = parse_json::<Version>(content)?.schema_version;
    if version != SCHEMA {
        return Err(format!("its schemaVersion is {version:?}, and only {SCHEMA:?} is known"));
    }
    let run = parse_json::<Document>(content)?.run;
    let mut report = Report {
        model_tokens: run.usage.and_then(|usage| usage.model_tokens),
        run_errors: run.errors.into_iter().map(Into::into).collect(),
        ..Report::default()
    };
    let mut serial = serial_attempts(run.serial_groups);
    // Tests that a filter left out stay in the file, as skipped.
    for mut outcome in run.results.into_iter().filter(|outcome| outcome.selected != Some(false)) {
        if let Some(member) = outcome.serial_group_id.take().zip(outcome.test_id.take()) {
            outcome.attempts = serial.remove(&member).unwrap_or_default();
        }
        let is_test = outcome.kind.as_deref().is_none_or(|kind| kind == "test");
        let test = Reported::from(outcome);
        if is_test {
            report.tests.push(test);
        } else if matches!(test.status, TestStatus::Failed | TestStatus::TimedOut) {
            report.run_errors.push(format!("setup {:?} failed: {}", test.name, test.error.unwrap_or_default()));
        }
    }
    Ok(report)
}

/// The attempts of the members of serial groups, which their own results lack, by group and test id.
fn serial_attempts(groups: Vec<SerialGroup>) -> HashMap<(String, String), Vec<Attempt>> {
    let mut attempts = HashMap::<_, Vec<_>>::new();
    for group in groups {
        for member in group.attempts.into_iter().flat_map(|attempt| attempt.members) {
            attempts.entry((group.id.clone(), member.test_id.clone())).or_default().push(member);
        }
    }
    attempts
}

impl From<Outcome> for Reported {
    fn from(mut outcome: Outcome) -> Self {
        let status = match outcome.status.as_str() {
            "passed" | "flaky" => TestStatus::Passed,
            "timed-out" => TestStatus::TimedOut,
            "skipped" => TestStatus::Skipped,
            _ => TestStatus::Failed,
        };
        let retried = outcome.attempts.len() > 1;
        let last = outcome.attempts.pop().unwrap_or_default();
        let error = last.error.map(String::from).or(outcome.skip.map(|skip| skip.reason.0));
        Self {
            duration_ms: last.duration_ms,
            steps: last.steps.into_iter().map(Into::into).collect(),
            error: error.filter(|_| status != TestStatus::Passed),
            retried,
            artifacts: last
                .artifacts
                .into_iter()
                .filter_map(|it| artifact(&Path::new(ARTIFACTS).join(it.path?)))
                .collect(),
            ..Self::new(outcome.title_path.join(" "), status)
        }
    }
}

impl From<Call> for Step {
    fn from(call: Call) -> Self {
        let status = match call.status.as_str() {
            "passed" => TestStatus::Passed,
            "cancelled" | "skipped" => TestStatus::Skipped,
            _ => TestStatus::Failed,
        };
        let label = if call.label.0.is_empty() { call.api.clone() } else { call.label.0 };
        Self { kind: call.api, label, ms: call.duration_ms, status }
    }
}
