//! The report formats, and telling them apart by content.

use std::collections::BTreeMap;
use std::fmt;

use clap::ValueEnum;
use schemars::JsonSchema;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::error::Category;

use super::Parsed;

/// A kind of report that a framework writes.
#[derive(Clone, Copy, Debug, Deserialize, Eq, JsonSchema, PartialEq, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// JUnit XML, from any tool
    Junit,
    /// What `argent flow run` prints with --json or --json-stream
    Argent,
    /// The report.json of `e2e run`
    TesterArmy,
    /// warden's results.jsonl, with the traces that it names
    Warden,
    /// Playwright's JSON report
    Playwright,
    /// The JSON report of Jest or Vitest
    Jest,
    /// agent-device's JUnit, with step timings from the `artifacts` folder beside it
    AgentDevice,
}

/// The keys by which each format's first JSON object is known.
const MARKS: [(Format, &[&str]); 7] = [
    (Format::TesterArmy, &["schemaVersion", "run"]),
    (Format::Playwright, &["suites", "stats"]),
    (Format::Jest, &["testResults"]),
    (Format::Argent, &["flows"]),
    (Format::Argent, &["flow", "steps"]),
    (Format::Argent, &["event", "data"]),
    (Format::Warden, &["file", "title", "status"]),
];

const UNKNOWN: &str = "neither JUnit XML nor the JSON report of Argent, Jest, Playwright, tester.army or warden";

impl Format {
    pub(super) fn sniff(content: &str) -> Parsed<Self> {
        if content.trim_start().starts_with('<') {
            return Ok(Self::Junit);
        }
        let mut json = serde_json::Deserializer::from_str(content);
        let keys = BTreeMap::<String, IgnoredAny>::deserialize(&mut json).map_err(|error| match error.classify() {
            Category::Eof => format!("the report is cut off: {error}"),
            Category::Syntax => format!("neither JUnit XML nor valid JSON: {error}"),
            Category::Data | Category::Io => UNKNOWN.to_owned(),
        })?;
        let known = MARKS.iter().find(|(_, marks)| marks.iter().all(|mark| keys.contains_key(*mark)));
        known.map(|(format, _)| *format).ok_or_else(|| UNKNOWN.to_owned())
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}
