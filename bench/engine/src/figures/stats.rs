//! One framework's figures, under the names that the results file gives them.

use std::collections::HashMap;

use indexmap::IndexMap;
use serde::{Serialize, Serializer};
use timetrial::stats::{Dist, mean, median, round};

use super::samples::{Samples, TestSamples};
use super::split::{CpuSplit, TimeSplit};
use super::{Standing, rep};
use crate::results::{FrameworkResult, Rep, TestStatus};

/// A sample's figures. An empty one is written as `{"n": 0}`.
#[derive(Debug, Clone, Copy)]
pub struct Spread(pub Option<Dist>);

impl Serialize for Spread {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Some(dist) => dist.serialize(serializer),
            None => serializer.collect_map([("n", 0)]),
        }
    }
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Stats {
    pub warm_suite_wall: Spread,
    /// With several cold repetitions, their median.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cold_suite_wall_ms: Option<f64>,
    pub per_test: IndexMap<String, TestStats>,
    /// The part of a warm repetition that belongs to no test.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overhead_ms: Option<f64>,
    /// How many tests ran at once, if any overlapped. There is no overhead then.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parallelism: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_split_ms: Option<TimeSplit>,
    /// Prepare, plus what the cold repetition took more than a warm one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cold_start_ms: Option<f64>,
    /// The same difference for the manifest's first test alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_test_overhead_ms: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prepare_ms: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub teardown_ms: Option<f64>,
    /// Of the steps that ran, among them a condition that took time to skip its block.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step_latency: Option<Dist>,
    /// Of the tests that their own suite did not skip.
    pub pass_rate: f64,
    /// How many tests their own suite skipped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skipped_tests: Option<usize>,
    /// The mean of the tests' own flake rates.
    pub flake_rate: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ratio_to_fastest_suite: Option<f64>,
    #[serde(flatten)]
    pub standing: Option<Standing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cpu_seconds_per_rep: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub device_cpu_seconds_per_rep: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub server_cpu_seconds_per_rep: Option<f64>,
    /// The part of `cpu_seconds_per_rep` that went to browsers which the framework launched.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub own_browser_cpu_seconds_per_rep: Option<f64>,
    /// The framework, the device and the server together.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total_cpu_seconds_per_rep: Option<f64>,
    #[serde(skip)]
    pub cpu_split: Option<CpuSplit>,
    /// The median of the warm repetitions' peaks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rss_peak_bytes: Option<f64>,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TestStats {
    #[serde(flatten)]
    pub duration: Spread,
    /// Absent if its own suite always skipped it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pass_rate: Option<f64>,
    /// The share of its runs that ended otherwise than most did, or passed only when retried.
    pub flake_rate: f64,
    #[serde(skip)]
    pub failing: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ratio_to_fastest: Option<f64>,
    #[serde(flatten)]
    pub standing: Option<Standing>,
}

impl Stats {
    pub fn of(result: &FrameworkResult, samples: &Samples<'_>) -> Option<Self> {
        samples.by_test.first()?;
        let tests = || samples.by_test.values();
        let outcomes: Vec<f64> =
            tests().flat_map(|test| &test.all).map(|test| u8::from(test.passed()).into()).collect();
        let over_warm = |read: fn(&Rep) -> Option<f64>| median(&samples.over_warm(read).values());
        let cpu = |read: fn(&Rep) -> Option<f64>| over_warm(read).map(|seconds| round(seconds, 3));
        let flake_rates: Vec<f64> = tests().filter(|test| !test.all.is_empty()).map(flake_rate).collect();
        let parallelism = over_warm(rep::parallelism).map(|at_once| round(at_once, 2));
        let per_test: IndexMap<_, _> =
            samples.by_test.iter().map(|(id, test)| ((*id).to_owned(), TestStats::of(test))).collect();
        let steps = tests().flat_map(|test| &test.timed).flat_map(|test| &test.steps);
        let steps: Vec<f64> =
            steps.filter(|step| step.status != TestStatus::Skipped || step.ms > 0.0).map(|step| step.ms).collect();

        let warm = Dist::of(&samples.suite.values());
        let cold = median(&samples.cold.iter().map(|rep| rep.wall_ms).collect::<Vec<_>>());
        let has_warm = samples.warm.iter().any(|rep| !rep.cold);
        let prepare_ms = result.phases.map(|phases| phases.prepare_ms);
        let cold_start = || Some(cold? - median(&samples.suite.values())? + prepare_ms?);
        let first_test = || {
            let first = samples.cold.first()?.tests.first()?;
            Some(first.duration_ms? - per_test.get(&first.id)?.duration.0?.median)
        };
        let tenth = |ms: f64| round(ms, 1);
        Some(Self {
            pass_rate: round(mean(&outcomes).unwrap_or_default(), 3),
            skipped_tests: Some(samples.skipped().len()).filter(|skipped| *skipped > 0),
            flake_rate: round(mean(&flake_rates).unwrap_or_default(), 3),
            warm_suite_wall: Spread(warm),
            cold_suite_wall_ms: cold.map(tenth),
            overhead_ms: over_warm(rep::overhead).filter(|_| parallelism.is_none()).map(tenth),
            parallelism,
            time_split_ms: TimeSplit::of(samples),
            cold_start_ms: cold_start().filter(|_| has_warm).map(tenth),
            first_test_overhead_ms: first_test().filter(|_| has_warm).map(tenth),
            prepare_ms,
            teardown_ms: result.phases.map(|phases| phases.teardown_ms),
            step_latency: Dist::of(&steps),
            ratio_to_fastest_suite: None,
            standing: None,
            cpu_seconds_per_rep: cpu(|rep| rep.resources.as_ref()?.cpu_seconds),
            device_cpu_seconds_per_rep: cpu(|rep| rep.resources.as_ref()?.used.sim.cpu_seconds),
            server_cpu_seconds_per_rep: cpu(|rep| rep.resources.as_ref()?.used.server.as_ref()?.cpu_seconds),
            own_browser_cpu_seconds_per_rep: cpu(|rep| rep.resources.as_ref()?.used.own_browser.as_ref()?.cpu_seconds),
            total_cpu_seconds_per_rep: cpu(|rep| rep.resources.as_ref()?.used.total_cpu_seconds()),
            cpu_split: CpuSplit::of(samples),
            rss_peak_bytes: over_warm(rep::rss_peak).map(f64::round),
            per_test,
        })
    }
}

impl TestStats {
    fn of(samples: &TestSamples<'_>) -> Self {
        let passed = samples.all.iter().filter(|test| test.passed()).count();
        Self {
            duration: Spread(Dist::of(&samples.times.values())),
            pass_rate: (!samples.all.is_empty()).then(|| round(passed as f64 / samples.all.len() as f64, 3)),
            flake_rate: round(flake_rate(samples), 3),
            failing: passed < samples.all.len(),
            ratio_to_fastest: None,
            standing: None,
        }
    }
}

/// A test that fails every time is broken, not flaky, whether it times out or not.
fn flake_rate(samples: &TestSamples<'_>) -> f64 {
    let mut steady: HashMap<bool, usize> = HashMap::new();
    for test in samples.all.iter().filter(|test| !(test.passed() && test.retried)) {
        *steady.entry(test.passed()).or_default() += 1;
    }
    let unsteady = samples.all.len() - steady.into_values().max().unwrap_or(0);
    unsteady as f64 / samples.all.len().max(1) as f64
}
