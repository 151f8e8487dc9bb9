//! What `argent flow run` prints: a folder's report, one flow's report, or one flow's stream of events.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use timetrial::files::parse_json;

use super::json::Text;
use super::{Parsed, Report, Reported, base_name};
use crate::results::{Step, TestStatus};

#[derive(Deserialize)]
struct Batch {
    flows: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    path: String,
    status: Option<String>,
    report: Option<Flow>,
    error: Option<Text>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Flow {
    flow: String,
    ok: bool,
    duration_ms: Option<f64>,
    steps: Vec<FlowStep>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct FlowStep {
    kind: String,
    status: String,
    target: Option<Text>,
    tool: Option<Text>,
    reason: Option<Text>,
    duration_ms: Option<f64>,
}

#[derive(Deserialize)]
struct StreamEvent<T> {
    event: String,
    data: T,
}

pub fn parse(content: &str) -> Parsed<Report> {
    let mut first = serde_json::Deserializer::from_str(content);
    let keys = BTreeMap::<String, IgnoredAny>::deserialize(&mut first).map_err(|error| error.to_string())?;
    let tests = if keys.contains_key("event") {
        vec![stream_result(content)?.into()]
    } else if keys.contains_key("flow") {
        vec![parse_json::<Flow>(content)?.into()]
    } else {
        parse_json::<Batch>(content)?.flows.into_iter().map(Into::into).collect()
    };
    Ok(Report { tests, ..Report::default() })
}

/// The last event repeats all that the earlier ones said.
fn stream_result(content: &str) -> Parsed<Flow> {
    let last = content.trim_end().lines().next_back().unwrap_or_default();
    match parse_json::<StreamEvent<IgnoredAny>>(last) {
        Ok(last) if last.event == "result" => {}
        _ => return Err("it is cut off: the stream does not end with a result".to_owned()),
    }
    parse_json::<StreamEvent<Flow>>(last).map(|result| result.data)
}

impl From<Entry> for Reported {
    fn from(entry: Entry) -> Self {
        if let Some(flow) = entry.report {
            return flow.into();
        }
        let file = base_name(&entry.path);
        let (status, otherwise) = match entry.status.as_deref() {
            Some("skip") => (TestStatus::Skipped, "not run: an earlier flow stopped the batch"),
            _ => (TestStatus::Failed, "the flow gave no report"),
        };
        let error = Some(entry.error.map_or(otherwise.to_owned(), |error| error.0));
        Self { error, ..Self::new(file.strip_suffix(".yaml").unwrap_or(file), status) }
    }
}

impl From<Flow> for Reported {
    fn from(flow: Flow) -> Self {
        let mut test = Self::new(flow.flow, if flow.ok { TestStatus::Passed } else { TestStatus::Failed });
        test.duration_ms = flow.duration_ms;
        for step in flow.steps {
            let subject = step.target.or(step.tool).map(|subject| subject.0);
            let status = match step.status.as_str() {
                "pass" => TestStatus::Passed,
                "skip" => TestStatus::Skipped,
                _ => TestStatus::Failed,
            };
            if status == TestStatus::Failed && !flow.ok && test.error.is_none() {
                let what = subject.as_ref().map_or(step.kind.clone(), |subject| format!("{} {subject}", step.kind));
                test.error = Some(format!("{what}: {}", step.reason.map_or(step.status, |reason| reason.0)));
            }
            let label = subject.unwrap_or_else(|| step.kind.clone());
            test.steps.push(Step { kind: step.kind, label, ms: step.duration_ms.unwrap_or(0.0), status });
        }
        test
    }
}
