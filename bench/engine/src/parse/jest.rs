//! The JSON report of Jest, which Vitest and our WebdriverIO reporter write too.

use serde::Deserialize;
use timetrial::files::parse_json;

use super::json::Text;
use super::{Parsed, Report, Reported, group_of};
use crate::results::{Identity, TestStatus};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Document {
    test_results: Vec<File>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct File {
    name: Option<String>,
    project: Option<String>,
    status: Option<String>,
    message: Option<Text>,
    start_time: Option<f64>,
    assertion_results: Vec<Assertion>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Assertion {
    #[serde(default)]
    ancestor_titles: Vec<Text>,
    title: Text,
    status: String,
    duration: Option<f64>,
    failure_messages: Option<Vec<Text>>,
    invocations: Option<u32>,
}

pub fn parse(content: &str) -> Parsed<Report> {
    let mut report = Report::default();
    for file in parse_json::<Document>(content)?.test_results {
        let first = report.tests.len();
        // Only a file's start is known. Its tests follow one another, so none began before this.
        let mut clock = file.start_time.filter(|time| *time > 0.0);
        for assertion in file.assertion_results {
            let mut test = convert(assertion);
            test.identity = Identity { file: file.name.clone(), project: file.project.clone(), ..test.identity };
            test.started_ms = clock;
            clock = clock.map(|time| time + test.duration_ms.unwrap_or_default());
            report.tests.push(test);
        }
        let explained = report.tests[first..].iter().any(|test| test.status == TestStatus::Failed);
        if file.status.as_deref() == Some("failed") && !explained {
            let (name, message) = (file.name.unwrap_or_default(), file.message.unwrap_or_default());
            report.run_errors.push(format!("{name} failed: {}", message.0));
        }
    }
    Ok(report)
}

fn convert(assertion: Assertion) -> Reported {
    let status = match assertion.status.as_str() {
        "passed" => TestStatus::Passed,
        "pending" | "skipped" | "todo" | "disabled" => TestStatus::Skipped,
        _ => TestStatus::Failed,
    };
    let (group, title) = (group_of(assertion.ancestor_titles.iter().map(|text| text.0.as_str())), assertion.title.0);
    let name = group.as_ref().map_or_else(|| title.clone(), |group| format!("{group} › {title}"));
    let failure = assertion.failure_messages.unwrap_or_default().pop();
    Reported {
        identity: Identity { title, group, ..Identity::default() },
        duration_ms: assertion.duration,
        // Vitest keeps the failures of earlier attempts, and does not count the attempts.
        retried: assertion.invocations > Some(1) || (status == TestStatus::Passed && failure.is_some()),
        error: failure.filter(|_| status == TestStatus::Failed).map(|text| text.0),
        ..Reported::new(name, status)
    }
}
