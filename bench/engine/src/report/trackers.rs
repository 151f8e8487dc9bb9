//! A run for the programs that track benchmarks: Bencher and github-action-benchmark.

use serde_json::{Value, json};
use timetrial::stats::Dist;

use crate::figures::{Figures, Times, rep};
use crate::results::Status;

#[derive(Clone, Copy)]
enum Measure {
    Time,
    Cpu,
    Memory,
}

struct Metric {
    name: String,
    measure: Measure,
    dist: Dist,
}

/// Each suite and each test that has samples. A failure has none, so it never looks like a gain.
fn metrics(figures: &Figures<'_>) -> Vec<Metric> {
    let mut metrics = Vec::new();
    let own = figures.entries.iter().filter(|entry| !figures.is_at_other_commit(entry));
    for entry in own.filter(|entry| entry.result.status == Status::Ok) {
        let mut add = |name: String, measure: Measure, times: &Times| {
            metrics.extend(Dist::of(&times.values()).map(|dist| Metric { name, measure, dist }));
        };
        let (id, samples) = (entry.id(), &entry.samples);
        add(id.to_owned(), Measure::Time, &samples.suite);
        add(id.to_owned(), Measure::Cpu, &samples.over_warm(rep::total_cpu_ms));
        add(id.to_owned(), Measure::Memory, &samples.over_warm(rep::rss_peak));
        samples.by_test.iter().for_each(|(name, test)| add(format!("{id}::{name}"), Measure::Time, &test.times));
    }
    metrics
}

/// Bencher Metric Format. Bencher's own `latency` is in nanoseconds.
pub fn bencher(figures: &Figures<'_>) -> String {
    let mut benchmarks = json!({});
    for Metric { name, measure, dist } in metrics(figures) {
        let (slug, scale) = match measure {
            Measure::Time => ("latency", 1e6),
            Measure::Cpu => ("total-cpu-ms", 1.0),
            Measure::Memory => ("peak-rss-bytes", 1.0),
        };
        benchmarks[name][slug] =
            json!({ "value": dist.median * scale, "lower_value": dist.min * scale, "upper_value": dist.max * scale });
    }
    format!("{benchmarks:#}\n")
}

/// The input of github-action-benchmark's tool `customSmallerIsBetter`.
pub fn github_action_benchmark(figures: &Figures<'_>) -> String {
    let entry = |Metric { name, measure, dist }: Metric| {
        let (name, unit) = match measure {
            Measure::Time => (name, "ms"),
            Measure::Cpu => (name + " (total CPU)", "ms"),
            Measure::Memory => (name + " (peak RSS)", "bytes"),
        };
        let (range, extra) = (format!("± {}", dist.stddev), format!("median of {}", dist.n));
        json!({ "name": name, "unit": unit, "value": dist.median, "range": range, "extra": extra })
    };
    format!("{:#}\n", Value::from_iter(metrics(figures).into_iter().map(entry)))
}
