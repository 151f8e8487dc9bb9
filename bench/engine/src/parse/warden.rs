//! warden's `results.jsonl`, and the `trace.jsonl` in each test's folder of artifacts.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::json::{self, Failure, Text};
use super::{Parsed, Report, Reported, artifact, base_name, is_duration};
use crate::results::{Step, TestStatus};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Outcome {
    file: String,
    title: Vec<String>,
    status: String,
    duration_ms: Option<f64>,
    /// Milliseconds since the epoch, like a trace's `ts`.
    started_at: Option<f64>,
    error: Option<Failure>,
    artifacts: Option<Artifacts>,
}

#[derive(Deserialize)]
struct Artifacts {
    dir: PathBuf,
    #[serde(default)]
    files: Vec<PathBuf>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct TraceEvent {
    r#type: String,
    ts: Option<f64>,
    ms: Option<f64>,
    kind: String,
    label: Text,
    status: String,
}

pub fn parse(content: &str, folder: &Path) -> Parsed<Report> {
    let last = content.trim_end().lines().next_back().unwrap_or_default();
    if serde_json::from_str::<IgnoredAny>(last).is_err_and(|error| error.is_eof()) {
        return Err("it is cut off in its last line".to_owned());
    }
    let mut report = Report::default();
    for outcome in json::lines(content) {
        match outcome {
            Ok(outcome) => report.tests.push(convert(outcome, folder, &mut report.warnings)),
            Err(problem) => report.warnings.push(format!("skipped {problem}")),
        }
    }
    Ok(report)
}

fn convert(outcome: Outcome, folder: &Path, warnings: &mut Vec<String>) -> Reported {
    let status = match outcome.status.as_str() {
        "passed" => TestStatus::Passed,
        "timed-out" => TestStatus::TimedOut,
        "skipped" => TestStatus::Skipped,
        _ => TestStatus::Failed,
    };
    let mut test = Reported::new(format!("{} › {}", base_name(&outcome.file), outcome.title.join(" › ")), status);
    test.duration_ms = outcome.duration_ms;
    test.error = outcome.error.map(Into::into);
    let Some(artifacts) = outcome.artifacts else { return test };
    test.artifacts = artifacts.files.iter().filter_map(|file| artifact(&artifacts.dir.join(file))).collect();

    let trace = folder.join(artifacts.dir).join("trace.jsonl");
    let events: Vec<TraceEvent> = if trace.is_file() { json::step_records(&trace, warnings) } else { Vec::new() };
    let covered: Vec<_> = events.iter().filter_map(TraceEvent::interval).collect();
    let window = outcome.started_at.zip(outcome.duration_ms.filter(|ms| is_duration(*ms)));
    test.untraced_ms = window.filter(|_| !covered.is_empty()).map(|(start, ms)| uncovered(start, ms, covered));
    test.steps = events.into_iter().filter_map(TraceEvent::into_step).collect();
    test
}

impl TraceEvent {
    /// A step is stamped at its end and a span at its start.
    fn interval(&self) -> Option<(f64, f64)> {
        let (ts, ms) = self.ts.zip(self.ms)?;
        match self.r#type.as_str() {
            "step-end" => Some((ts - ms, ts)),
            "span" => Some((ts, ts + ms)),
            _ => None,
        }
    }

    fn into_step(self) -> Option<Step> {
        let status = match self.status.as_str() {
            "passed" => TestStatus::Passed,
            "skipped" => TestStatus::Skipped,
            _ => TestStatus::Failed,
        };
        let ms = self.ms.filter(|_| self.r#type == "step-end")?;
        Some(Step { kind: self.kind, label: self.label.0, ms, status })
    }
}

/// How much of the `ms` from `start` lies in none of the intervals, which may overlap and stick out.
pub(super) fn uncovered(start: f64, ms: f64, mut intervals: Vec<(f64, f64)>) -> f64 {
    intervals.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut reached, mut covered) = (0.0_f64, 0.0);
    for (from, to) in intervals {
        let (from, to) = ((from - start).max(reached), (to - start).min(ms));
        if to > from {
            covered += to - from;
            reached = to;
        }
    }
    (ms - covered).max(0.0)
}
