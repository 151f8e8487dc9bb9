//! A run's figures as the rows and lines of charts.

use timetrial::page::{Line, Row, Segment, Stack};
use timetrial::stats::mean_interval;
use timetrial::text::{bytes, millis};

use super::cells::{self, seconds};
use crate::figures::{Entry, Figures, Part, Stats, TimeSplit};
use crate::results::Sample;

/// The programs of a framework that get a row of their own.
const MOST_PROGRAMS: usize = 6;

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
                text: cells::test(figures, id, test),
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
            text: format!("{}, n={}", cells::cold_start(cost), entry.samples.cold.len()),
            ..Row::default()
        })
    })
}

pub fn time_split(figures: &Figures<'_>) -> Vec<Stack> {
    let stack = |(_, entry, stats): (usize, &Entry<'_>, &Stats)| {
        Some(time_stack(entry.id(), stats.time_split_ms.as_ref()?, stats.parallelism))
    };
    figures.measured().filter_map(stack).collect()
}

pub fn time_stack(framework: &str, split: &TimeSplit, parallelism: Option<f64>) -> Stack {
    let segment = |(part, ms): (&Part, &f64)| {
        let series = match part {
            Part::Launch => Some(0),
            Part::Type => Some(1),
            Part::Tap => Some(2),
            Part::Assert => Some(3),
            Part::Wait => Some(4),
            Part::Other => Some(5),
            Part::Find => Some(6),
            Part::Overhead => Some(7),
            Part::Untraced => None,
        };
        Segment { name: part.name(), series, value: *ms }
    };
    let largest = split.0.iter().max_by(|a, b| a.1.total_cmp(b.1));
    let detail = match parallelism {
        Some(at_once) => format!(" of tests, {at_once:.1} at once"),
        None => largest.map(|(part, ms)| format!("; {} {}", part.name(), millis(*ms))).unwrap_or_default(),
    };
    let segments = split.0.iter().map(segment).collect();
    Stack { label: framework.to_owned(), segments, text: millis(split.total()) + &detail }
}

pub fn total_cpu(figures: &Figures<'_>) -> Vec<Stack> {
    let stack = |(_, entry, stats): (usize, &Entry<'_>, &Stats)| {
        let (framework, browser) = (stats.cpu_seconds_per_rep?, stats.own_browser_cpu_seconds_per_rep);
        let accounts = [
            ("framework", Some((framework - browser.unwrap_or_default()).max(0.0))),
            ("its own browser", browser),
            ("device", stats.device_cpu_seconds_per_rep),
            ("server", stats.server_cpu_seconds_per_rep),
        ];
        let segments = accounts
            .into_iter()
            .enumerate()
            .filter_map(|(series, (name, used))| Some(Segment { name, series: Some(series), value: 1e3 * used? }));
        let total = seconds(stats.total_cpu_seconds_per_rep.unwrap_or(framework));
        let text = format!("{total}, n={}", entry.samples.warm.len());
        Some(Stack { label: entry.id().to_owned(), segments: segments.collect(), text })
    };
    figures.measured().filter_map(stack).collect()
}

/// Each framework's costliest programs, then the rest.
pub fn programs(figures: &Figures<'_>) -> Vec<Row> {
    let mut rows = Vec::new();
    for (series, entry, stats) in figures.measured() {
        let Some(split) = &stats.cpu_split else { continue };
        let whole = split.programs.values().sum::<f64>() + split.unsampled;
        let named = split.programs.iter().take(MOST_PROGRAMS).map(|(name, used)| (name.as_str(), *used));
        let rest =
            [("other programs", split.programs.values().skip(MOST_PROGRAMS).sum()), ("not sampled", split.unsampled)];
        rows.extend(named.chain(rest).filter(|(_, used)| *used >= 0.005).map(|(name, used)| Row {
            group: entry.id().to_owned(),
            label: name.to_owned(),
            series,
            ..bar(used * 1e3, format!("{}, {:.0}%", seconds(used), 100.0 * used / whole))
        }));
    }
    rows
}

/// One reading over each framework's median warm repetition.
pub fn timeline(figures: &Figures<'_>, read: fn(&Sample) -> Option<f64>) -> Vec<Line> {
    let line = |(series, entry, _): (usize, &Entry<'_>, &Stats)| {
        let samples = &entry.samples.middle().first()?.resources.as_ref()?.timeline;
        let points: Vec<(f64, f64)> = samples.iter().filter_map(|sample| Some((sample.t, read(sample)?))).collect();
        (!points.is_empty()).then(|| Line { label: entry.id().to_owned(), series, points })
    };
    figures.measured().filter_map(line).collect()
}

pub fn residue(figures: &Figures<'_>) -> Vec<Row> {
    by_framework(figures, |entry, _| {
        let left = entry.result.residue.as_ref().filter(|left| left.paths_grown().is_some())?;
        let grown = left.paths.iter().fold(0.0, |sum, path| sum + path.delta_bytes.max(0) as f64);
        Some(Row { group: "Left on disk".to_owned(), ..bar(grown, bytes(grown)) })
    })
}

pub fn lines_of_code(figures: &Figures<'_>) -> Vec<Row> {
    by_framework(figures, |entry, _| {
        let lines = Some(entry.result.footprint.as_ref()?.test_source_loc).filter(|lines| *lines > 0)?;
        Some(Row { group: "Lines of test code".to_owned(), ..bar(lines as f64, lines.to_string()) })
    })
}

pub fn installed_size(figures: &Figures<'_>) -> Vec<Row> {
    by_framework(figures, |entry, _| {
        let size = cells::installed_bytes(entry.result.footprint.as_ref()?)?;
        Some(Row { group: "Installed size".to_owned(), ..bar(size, bytes(size)) })
    })
}
