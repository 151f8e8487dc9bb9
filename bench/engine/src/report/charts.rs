//! A run's figures as the rows and lines of charts.

use timetrial::page::{Line, Row};
use timetrial::stats::mean_interval;
use timetrial::text::{bytes, millis};

use super::tables::{seconds, test_cell};
use crate::figures::{Entry, Figures, Stats};
use crate::results::Sample;

/// A row for each framework that `fill` has one for, with its name and its colour.
fn by_framework(figures: &Figures<'_>, fill: impl Fn(&Entry<'_>, &Stats) -> Option<Row>) -> Vec<Row> {
    let row = |(series, entry, stats): (usize, &Entry<'_>, &Stats)| {
        Some(Row { label: entry.id().to_owned(), series, ..fill(entry, stats)? })
    };
    figures.measured().filter_map(row).collect()
}

fn bar(value: f64, text: String) -> Row {
    Row { value: Some(value), text, ..Row::default() }
}

pub fn suite(figures: &Figures<'_>) -> Vec<Row> {
    by_framework(figures, |entry, stats| {
        let dist = stats.warm_suite_wall.0?;
        Some(Row {
            interval: mean_interval(&entry.samples.suite.independent()),
            samples: entry.samples.suite.values(),
            rings: entry.samples.cold.iter().map(|rep| rep.wall_ms).collect(),
            ..bar(
                dist.median,
                format!("{}, n={}{}", millis(dist.median), dist.n, if entry.failing() { ", ✗ failing" } else { "" }),
            )
        })
    })
}

pub fn per_test(figures: &Figures<'_>) -> Vec<Row> {
    let rows_of = |id: &str| {
        by_framework(figures, |entry, stats| {
            let test = stats.per_test.get(id)?;
            Some(Row {
                group: figures.results.title(id).to_owned(),
                value: test.duration.0.map(|dist| dist.median),
                samples: entry.samples.by_test.get(id)?.times.values(),
                text: test_cell(test),
                ..Row::default()
            })
        })
    };
    figures.results.test_ids().into_iter().flat_map(rows_of).collect()
}

pub fn steps(figures: &Figures<'_>) -> Vec<Row> {
    by_framework(figures, |_, stats| {
        let dist = stats.step_latency?;
        Some(Row {
            rings: vec![dist.p95],
            ..bar(dist.median, format!("{}, p95 {}, n={}", millis(dist.median), millis(dist.p95), dist.n))
        })
    })
}

/// A cost below zero has no bar; its text gives it.
pub fn cold_start(figures: &Figures<'_>) -> Vec<Row> {
    by_framework(figures, |entry, stats| {
        let cost = stats.cold_start_ms?;
        Some(Row {
            value: (cost > 0.0).then_some(cost),
            text: format!("{}, n={}", millis(cost), entry.samples.cold.len()),
            ..Row::default()
        })
    })
}

pub fn cpu_per_rep(figures: &Figures<'_>) -> Vec<Row> {
    type Read = fn(&Stats) -> Option<f64>;
    let scopes: [(&str, Read); 2] = [
        ("The framework's CPU time per repetition", |stats| stats.cpu_seconds_per_rep),
        ("The device's CPU time per repetition", |stats| stats.device_cpu_seconds_per_rep),
    ];
    let rows_of = |(group, read): (&str, Read)| {
        by_framework(figures, |entry, stats| {
            let used = read(stats)?;
            Some(Row {
                group: group.to_owned(),
                ..bar(used * 1e3, format!("{}, n={}", seconds(used), entry.samples.warm.len()))
            })
        })
    };
    scopes.into_iter().flat_map(rows_of).collect()
}

/// One reading over each framework's median warm repetition.
pub fn timeline(figures: &Figures<'_>, read: fn(&Sample) -> Option<f64>) -> Vec<Line> {
    let line = |(series, entry, _): (usize, &Entry<'_>, &Stats)| {
        let mut reps = entry.samples.warm.clone();
        reps.sort_by(|a, b| a.wall_ms.total_cmp(&b.wall_ms));
        let samples = &reps.get(reps.len().checked_sub(1)? / 2)?.resources.as_ref()?.timeline;
        let points: Vec<(f64, f64)> = samples.iter().filter_map(|sample| Some((sample.t, read(sample)?))).collect();
        (!points.is_empty()).then(|| Line { label: entry.id().to_owned(), series, points })
    };
    figures.measured().filter_map(line).collect()
}

pub fn residue(figures: &Figures<'_>) -> Vec<Row> {
    by_framework(figures, |entry, _| {
        let grown: f64 =
            entry.result.residue.as_ref()?.paths.iter().fold(0.0, |sum, path| sum + path.delta_bytes.max(0) as f64);
        Some(Row { group: "Left on disk".to_owned(), ..bar(grown, bytes(grown)) })
    })
}

pub fn lines_of_code(figures: &Figures<'_>) -> Vec<Row> {
    by_framework(figures, |entry, _| {
        let lines = entry.result.footprint.as_ref()?.test_source_loc;
        Some(Row { group: "Lines of test code".to_owned(), ..bar(lines as f64, lines.to_string()) })
    })
}

pub fn installed_size(figures: &Figures<'_>) -> Vec<Row> {
    by_framework(figures, |entry, _| {
        let footprint = entry.result.footprint.as_ref()?;
        let size = [footprint.deps_bytes, footprint.binary_bytes]
            .into_iter()
            .flatten()
            .map(|size| size as f64)
            .reduce(|a, b| a + b)?;
        Some(Row { group: "Installed size".to_owned(), ..bar(size, bytes(size)) })
    })
}
