//! `summary.json`: a run's figures, small enough to publish. Versions 1 and 2 are read, and 2 is written.

mod from_figures;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use timetrial::stats::Ratio;

use crate::error::{Error, Result};
use crate::figures::TimeSplit;
use crate::platform::Platform;
use crate::results::{Host, Phase, Revision, Status};

pub const FILE_NAME: &str = "summary.json";
pub const VERSION: u64 = 2;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    summary_version: u64,
    pub run_id: String,
    pub date: String,
    pub started_at: String,
    pub revision: Option<Revision>,
    pub platform: Platform,
    pub host: Host,
    pub device: Device,
    pub app: App,
    pub options: Options,
    /// Each test had a process of its own, as under nextest.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub separate_tests: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answer: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    pub frameworks: Vec<Framework>,
    pub tests: Vec<Test>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Device {
    pub name: Option<String>,
    pub runtime: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct App {
    pub bundle_id: String,
    hash: String,
    pub sha256: String,
    bytes: u64,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Options {
    pub runs: u32,
    pub retries: u32,
    caffeinated: bool,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Framework {
    pub framework: String,
    /// `--against` ran it at the other commit, so it is no part of this commit's history.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    at_other_commit: bool,
    pub status: Status,
    pub version: Option<String>,
    pub reason: Option<String>,
    phase: Option<Phase>,
    pub error: Option<String>,
    #[serde(flatten)]
    pub figures: FrameworkFigures,
}

/// Those of a framework that is `ok`.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FrameworkFigures {
    pub suite: Option<Spread>,
    pub ratio: Option<f64>,
    pub fastest: Option<bool>,
    pub failing: Option<bool>,
    pub comparison: Option<Ratio>,
    pub samples_ms: Option<Vec<f64>>,
    /// With several rounds, one suite time for each.
    pub rounds_ms: Option<Vec<f64>>,
    /// The 95% interval of the mean suite time.
    pub interval_ms: Option<[f64; 2]>,
    pub cold_rep1_ms: Option<f64>,
    pub cold_start_ms: Option<f64>,
    prepare_ms: Option<f64>,
    teardown_ms: Option<f64>,
    pub overhead_ms: Option<f64>,
    pub parallelism: Option<f64>,
    pub time_split_ms: Option<TimeSplit>,
    pub pass_rate: Option<f64>,
    pub skipped_tests: Option<usize>,
    flake_rate: Option<f64>,
    pub step_latency: Option<Spread>,
    pub cpu_seconds_per_rep: Option<f64>,
    pub total_cpu_seconds_per_rep: Option<f64>,
    pub rss_peak_bytes: Option<f64>,
    /// The independent samples of the three above: one for each repetition, or for each of several rounds.
    pub cpu_samples: Option<Vec<f64>>,
    pub total_cpu_samples: Option<Vec<f64>>,
    pub rss_samples: Option<Vec<f64>>,
    pub resources: Option<Value>,
    pub residue: Option<Value>,
    pub footprint: Option<Value>,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Spread {
    pub n: usize,
    pub median: Option<f64>,
    pub p95: Option<f64>,
    min: Option<f64>,
    max: Option<f64>,
    cv_pct: Option<f64>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Test {
    pub id: String,
    pub title: String,
    pub cells: IndexMap<String, Cell>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Cell {
    pub median_ms: Option<f64>,
    pub n: Option<usize>,
    /// The independent ones.
    pub samples_ms: Option<Vec<f64>>,
    pub ratio: Option<f64>,
    /// Absent if its own suite skipped it.
    pub pass_rate: Option<f64>,
    fastest: bool,
    pub failing: bool,
}

/// As in `nightly-7, 2026-03-01, commit 1613e6d4845e on main`.
pub fn run_name(id: &str, date: &str, revision: Option<&Revision>) -> String {
    format!("{id}, {date}{}", revision.map(|revision| format!(", commit {}", commit(revision))).unwrap_or_default())
}

/// As in `1613e6d4845e on main, with uncommitted changes`.
pub fn commit(revision: &Revision) -> String {
    let branch = revision.branch.as_ref().map(|branch| format!(" on {branch}")).unwrap_or_default();
    format!("{:.12}{branch}{}", revision.commit, if revision.dirty { ", with uncommitted changes" } else { "" })
}

impl FrameworkFigures {
    /// The suite's median. Other programs write an empty sample as zeros.
    pub fn median_ms(&self) -> Option<f64> {
        self.suite.filter(|suite| suite.n > 0)?.median
    }
}

impl Cell {
    /// The test's median. Other programs write an empty sample as zero, and no `n`.
    pub fn time_ms(&self) -> Option<f64> {
        self.median_ms.filter(|median| *median > 0.0 || self.n.is_some())
    }

    pub fn is_skipped(&self) -> bool {
        self.pass_rate.is_none()
    }
}

impl Summary {
    pub fn framework(&self, id: &str) -> Option<&Framework> {
        self.frameworks.iter().find(|one| one.framework == id)
    }

    /// The frameworks that ran at the run's own commit.
    pub fn own_frameworks(&self) -> impl Iterator<Item = &Framework> {
        self.frameworks.iter().filter(|one| !one.at_other_commit)
    }

    pub fn name(&self) -> String {
        run_name(&self.run_id, &self.date, self.revision.as_ref())
    }

    /// Indented with tabs. What is absent is left out, and a whole number has no decimal point.
    pub fn to_json(&self) -> Result<String> {
        fn tidy(value: &mut Value) {
            match value {
                Value::Object(fields) => {
                    fields.retain(|_, field| !field.is_null());
                    fields.values_mut().for_each(tidy);
                }
                Value::Array(items) => items.iter_mut().for_each(tidy),
                _ => value
                    .as_f64()
                    .filter(|number| number.fract() == 0.0 && number.abs() < 1e15)
                    .into_iter()
                    .for_each(|number| *value = json!(number as i64)),
            }
        }
        let (mut value, mut bytes) = (json!(self), Vec::new());
        tidy(&mut value);
        let mut writer =
            serde_json::Serializer::with_formatter(&mut bytes, serde_json::ser::PrettyFormatter::with_indent(b"\t"));
        value.serialize(&mut writer).map_err(|error| Error::Failed(format!("cannot write the summary: {error}")))?;
        Ok(format!("{}\n", String::from_utf8_lossy(&bytes)))
    }
}
