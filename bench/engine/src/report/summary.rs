//! `summary.json`: a run's figures, small enough to publish. Versions 1 and 2 are read, and 2 is written.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use timetrial::stats::{Dist, Ratio, mean_interval, round};
use timetrial::text::truncate;

use super::answer;
use crate::error::{Error, Result};
use crate::figures::{Entry, Figures, Stats, warnings};
use crate::platform::Platform;
use crate::results::{Host, Phase, Series, Status};

pub const FILE_NAME: &str = "summary.json";
pub const VERSION: u64 = 2;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    summary_version: u64,
    pub run_id: String,
    pub date: String,
    pub started_at: String,
    pub platform: Platform,
    pub host: Host,
    pub device: Device,
    pub app: App,
    pub options: Options,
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
    /// The 95% interval of the mean suite time.
    pub interval_ms: Option<[f64; 2]>,
    pub cold_rep1_ms: Option<f64>,
    pub cold_start_ms: Option<f64>,
    prepare_ms: Option<f64>,
    teardown_ms: Option<f64>,
    overhead_ms: Option<f64>,
    pub pass_rate: Option<f64>,
    flake_rate: Option<f64>,
    step_latency: Option<Spread>,
    pub cpu_seconds_per_rep: Option<f64>,
    resources: Option<Value>,
    residue: Option<Value>,
    footprint: Option<Value>,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Spread {
    pub n: usize,
    pub median: Option<f64>,
    p95: Option<f64>,
    min: Option<f64>,
    max: Option<f64>,
    cv_pct: Option<f64>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Test {
    id: String,
    pub title: String,
    pub cells: IndexMap<String, Cell>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Cell {
    pub median_ms: Option<f64>,
    pub n: Option<usize>,
    pub ratio: Option<f64>,
    pub pass_rate: f64,
    fastest: bool,
    pub failing: bool,
}

fn whole(value: f64) -> f64 {
    round(value, 0)
}

impl Summary {
    pub fn of(figures: &Figures<'_>) -> Self {
        let results = figures.results;
        let short = |hash: &str| hash.chars().take(12).collect();
        let test = |id: &str| {
            let complete = figures.measured().filter(|(_, entry, _)| entry.result.status == Status::Ok);
            let cells = complete.filter_map(|(_, entry, stats)| Some((entry.id().to_owned(), Cell::of(stats, id)?)));
            Test { id: id.to_owned(), title: results.title(id).to_owned(), cells: cells.collect() }
        };
        Self {
            summary_version: VERSION,
            run_id: results.id.clone(),
            date: results.date(),
            started_at: results.started_at.clone(),
            platform: results.device.platform,
            host: Host {
                load_avg_at_start: results.host.load_avg_at_start.map(|load| round(load, 2)),
                ..results.host.clone()
            },
            device: Device { name: results.device.name.clone(), runtime: results.device.runtime.clone() },
            app: App {
                bundle_id: results.app.bundle_id.clone(),
                hash: short(&results.app.hash),
                sha256: short(&results.app.sha256),
                bytes: results.app.bytes,
            },
            options: Options {
                runs: results.options.runs,
                retries: results.options.retries,
                caffeinated: results.options.caffeinated,
            },
            answer: Some(answer::sentence(figures)),
            warnings: warnings(figures),
            frameworks: figures.entries.iter().map(Framework::of).collect(),
            tests: results.test_ids().into_iter().map(test).collect(),
        }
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

impl Framework {
    fn of(entry: &Entry<'_>) -> Self {
        let result = entry.result;
        let stats = entry.stats.as_ref().filter(|_| result.status == Status::Ok);
        Self {
            framework: result.framework.clone(),
            status: result.status,
            version: result.version.clone(),
            reason: result.reason.clone(),
            phase: result.phase,
            error: result.error.as_deref().map(|error| truncate(error, 300)),
            figures: stats.map(|stats| FrameworkFigures::of(entry, stats)).unwrap_or_default(),
        }
    }
}

impl FrameworkFigures {
    fn of(entry: &Entry<'_>, stats: &Stats) -> Self {
        let result = entry.result;
        let series = |series: &Series| {
            json!({
                "cpuAvgPct": series.cpu_avg_pct.map(|used| round(used, 1)),
                "cpuPeakPct": series.cpu_peak_pct.map(|used| round(used, 1)),
                "rssAvgBytes": series.rss_avg_bytes.map(whole),
                "rssPeakBytes": series.rss_peak_bytes,
                "cpuSeconds": series.cpu_seconds.map(|seconds| round(seconds, 2)),
            })
        };
        Self {
            suite: Some(stats.warm_suite_wall.0.map(Spread::of).unwrap_or_default()),
            ratio: stats.ratio_to_fastest_suite,
            fastest: Some(stats.standing.is_some_and(|standing| standing.fastest)),
            failing: Some(entry.failing()),
            comparison: stats.standing.and_then(|standing| standing.comparison),
            samples_ms: Some(entry.samples.suite.values()),
            interval_ms: mean_interval(&entry.samples.suite.independent()).map(|interval| interval.map(whole)),
            cold_rep1_ms: stats.cold_suite_wall_ms.map(whole),
            cold_start_ms: stats.cold_start_ms.map(whole),
            prepare_ms: stats.prepare_ms.map(whole),
            teardown_ms: stats.teardown_ms.map(whole),
            overhead_ms: stats.overhead_ms.map(whole),
            pass_rate: Some(stats.pass_rate),
            flake_rate: Some(stats.flake_rate),
            step_latency: stats.step_latency.map(Spread::of),
            cpu_seconds_per_rep: stats.cpu_seconds_per_rep.map(|seconds| round(seconds, 2)),
            resources: result.resources.as_ref().map(|used| json!({ "host": series(&used.host), "sim": series(&used.sim) })),
            residue: result.residue.as_ref().map(|left| {
                json!({ "processes": left.processes.len(), "driverApps": left.driver_apps.len(), "paths": left.paths.len() })
            }),
            footprint: result.footprint.as_ref().map(|footprint| {
                json!({
                    "loc": footprint.test_source_loc,
                    "sourceBytes": footprint.test_source_bytes,
                    "depsBytes": footprint.deps_bytes,
                    "binaryBytes": footprint.binary_bytes,
                })
            }),
        }
    }
}

impl Spread {
    fn of(dist: Dist) -> Self {
        let [median, p95, min, max] = [dist.median, dist.p95, dist.min, dist.max].map(|ms| Some(whole(ms)));
        Self { n: dist.n, median, p95, min, max, cv_pct: Some(dist.cv_pct) }
    }
}

impl Cell {
    fn of(stats: &Stats, id: &str) -> Option<Self> {
        let test = stats.per_test.get(id)?;
        Some(Self {
            median_ms: test.duration.0.map(|dist| whole(dist.median)),
            n: Some(test.duration.0.map_or(0, |dist| dist.n)),
            ratio: test.ratio_to_fastest,
            pass_rate: test.pass_rate,
            fastest: test.standing.is_some_and(|standing| standing.fastest),
            failing: test.failing,
        })
    }
}
