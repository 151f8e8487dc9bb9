//! Adds to agent-device's JUnit what only its artifacts hold: the steps and the number of attempts.
//!
//! They are in `artifacts/<run>/<script's path, with __ for />/attempt-<n>/`, beside the report.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use timetrial::files;

use super::{Report, json};
use crate::results::{Step, TestStatus};

const TIMINGS: &str = "replay-timing.ndjson";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Event {
    r#type: String,
    command: String,
    ok: bool,
    duration_ms: Option<f64>,
    /// In the script, from 1.
    line: usize,
}

pub fn complete(mut report: Report, folder: &Path) -> Report {
    let run = entries(&folder.join("artifacts")).into_iter().max();
    let scripts = run.map(|(_, run)| entries(&run)).unwrap_or_default();
    for test in &mut report.tests {
        let wanted = folder_name(&test.name);
        let script = scripts.iter().find(|(name, _)| name.rsplit("__").next() == Some(&wanted));
        if let Some((number, attempt)) = script.and_then(|(_, script)| last_attempt(script)) {
            test.retried = number > 1;
            test.steps = steps(&attempt, &mut report.warnings);
        }
        if let Some(stem) = test.name.strip_suffix(".ad") {
            test.name = stem.to_owned();
        }
    }
    report
}

/// The folders in a folder, with their names. A run that failed early leaves none.
fn entries(folder: &Path) -> Vec<(String, PathBuf)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let named = entries.map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path()));
    named.filter(|(_, path)| path.is_dir()).collect()
}

/// How agent-device spells a script's file name in the name of its folder.
fn folder_name(script: &str) -> String {
    let lower = script.to_lowercase();
    let kept = lower.split(|c: char| !c.is_ascii_alphanumeric() && !"._-".contains(c));
    kept.filter(|piece| !piece.is_empty()).collect::<Vec<_>>().join("-")
}

fn last_attempt(script: &Path) -> Option<(u32, PathBuf)> {
    let numbered = |(name, path): (String, PathBuf)| Some((name.strip_prefix("attempt-")?.parse().ok()?, path));
    entries(script).into_iter().filter_map(numbered).max()
}

/// Arguments are redacted in the timings, so a step is labelled with its line in the copy of the script.
fn steps(attempt: &Path, warnings: &mut Vec<String>) -> Vec<Step> {
    let script = files::read_text(&attempt.join("replay.ad")).unwrap_or_default();
    let lines: Vec<&str> = script.lines().map(str::trim).collect();
    let step = |event: Event| {
        let ms = event.duration_ms.filter(|_| event.r#type == "replay_action_stop")?;
        let line = event.line.checked_sub(1).and_then(|index| lines.get(index)).filter(|line| !line.is_empty());
        let label = line.map_or_else(|| event.command.clone(), |line| (*line).to_owned());
        let status = if event.ok { TestStatus::Passed } else { TestStatus::Failed };
        Some(Step { kind: event.command, label, ms, status })
    };
    json::step_records(&attempt.join(TIMINGS), warnings).into_iter().filter_map(step).collect()
}
