//! The comparison page: a folder of summaries, with a choice of platform and date.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use maud::{Markup, html};
use serde_json::Value;
use timetrial::page::{self, Row, Unit};
use timetrial::text::{Table, count, millis, or_absent, percent, plain};
use timetrial::{files, note};

use super::answer;
use super::summary::{self, Cell, Framework, FrameworkFigures, Summary};
use super::tables::{seconds, times};
use crate::error::{Error, Result};
use crate::platform::Platform;

const SUITE_HINT: &str = "The bar is the warm median and the ring the cold repetition. Where the summary has them, dots \
    are warm repetitions and the whisker is the 95% interval of the mean.";

/// Every `*.json` in the folder that is a summary, and the `summary.json` of every run folder in it.
pub fn read(dir: &Path) -> Result<Vec<Summary>> {
    let entries = dir.read_dir().map_err(timetrial::Error::io("list", dir)).map_err(Error::usage)?;
    let file = |path: PathBuf| if path.is_dir() { path.join(summary::FILE_NAME) } else { path };
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| file(entry.path())).collect();
    paths.retain(|path| {
        path.is_file() && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
    });
    paths.sort();
    let mut summaries = Vec::new();
    for path in paths {
        match files::read_json::<Value>(&path).map_err(Error::usage)?.get("summaryVersion") {
            None => note!("skipping {}: it has no summaryVersion", path.display()),
            Some(version) if (1..=summary::VERSION).any(|known| *version == known) => {
                summaries.push(files::read_json(&path).map_err(Error::usage)?);
            }
            Some(version) => {
                return Err(Error::Usage(format!(
                    "{}: it has summaryVersion {version}, and this program reads 1 and 2",
                    path.display()
                )));
            }
        }
    }
    if summaries.is_empty() {
        return Err(Error::Usage(format!(
            "{} holds no summary; `timetrial-bench summary RUN --out FILE` writes one",
            dir.display()
        )));
    }
    Ok(summaries)
}

pub fn page(summaries: &[Summary]) -> String {
    let mut by_platform: BTreeMap<Platform, Vec<&Summary>> = BTreeMap::new();
    for summary in summaries {
        by_platform.entry(summary.platform).or_default().push(summary);
    }
    // A framework keeps its colour from run to run.
    let colours: IndexSet<&str> =
        summaries.iter().flat_map(|run| &run.frameworks).map(|one| one.framework.as_str()).collect();
    let platforms = by_platform.into_iter().map(|(platform, mut runs)| {
        runs.sort_by(|a, b| b.started_at.cmp(&a.started_at));
        let panels = runs.iter().map(|run| (label(run, &runs), panel(run, &colours)));
        (platform.title().to_owned(), page::tabs(platform.id(), panels))
    });
    let subtitle = format!(
        "{}. Times compare within a run, not from one machine or app to another.",
        count(summaries.len(), "run")
    );
    page::document("e2e framework benchmarks", &subtitle, page::tabs("platform", platforms))
}

/// The date, with the time if it has several runs.
fn label(run: &Summary, all: &[&Summary]) -> String {
    let shares_its_date = all.iter().filter(|other| other.date == run.date).count() > 1;
    if shares_its_date {
        run.started_at.chars().take(19).collect::<String>().replace('T', " ")
    } else {
        run.date.clone()
    }
}

fn panel(run: &Summary, colours: &IndexSet<&str>) -> Markup {
    let colour = |id: &str| colours.get_index_of(id).unwrap_or_default();
    let suite: Vec<Row> = run.frameworks.iter().filter_map(|one| suite_row(one, colour(&one.framework))).collect();
    let tests = run
        .tests
        .iter()
        .flat_map(|test| test.cells.iter().map(|(id, cell)| test_row(&test.title, id, colour(id), cell)));
    let tests: Vec<Row> = tests.collect();
    let device: Vec<&str> = run.device.name.iter().chain(&run.device.runtime).map(String::as_str).collect();
    html! {
        section {
            p.lead { (plain(&run.answer.clone().unwrap_or_else(|| lowest_median(run)))) }
            @for warning in &run.warnings { p.notice { (plain(warning)) } }
            (page::facts([
                ("Run", run.run_id.clone()),
                ("Host", run.host.class()),
                ("Device", device.join(", ")),
                ("App", format!("{}, sha256 {}", run.app.bundle_id, run.app.sha256)),
                ("Repetitions", format!("{}, with retries set to {}", run.options.runs, run.options.retries)),
            ]))
        }
        (page::section("Suite time", SUITE_HINT, html! {
            @if !suite.is_empty() { (page::rows(&suite, Unit::Millis)) }
            (table(run).html())
            @for one in &run.frameworks {
                @if let Some(why) = one.reason.as_ref().or(one.error.as_ref()) {
                    p.notice.bad { (plain(&format!("{}, {}: {why}", one.framework, one.status.name()))) }
                }
            }
        }))
        @if !tests.is_empty() { (page::section("Per-test medians", "", page::rows(&tests, Unit::Millis))) }
    }
}

/// The answer of a summary that has none of its own. It has no intervals either, so it can claim little.
fn lowest_median(run: &Summary) -> String {
    let flawless = run.frameworks.iter().filter(|one| one.figures.failing == Some(false));
    let timed = flawless.filter_map(|one| Some((one, timing(&one.figures)?)));
    match timed.min_by(|a, b| a.1.0.total_cmp(&b.1.0)) {
        Some((best, (median, n))) => {
            format!(
                "{} has the lowest median: {} (n={n}). This summary has no intervals.",
                best.framework,
                millis(median)
            )
        }
        None => "No framework passed every test, so there is no ranking.".to_owned(),
    }
}

/// The suite's median and its n. Other programs write an empty sample as zeros.
fn timing(figures: &FrameworkFigures) -> Option<(f64, usize)> {
    figures.suite.filter(|suite| suite.n > 0).and_then(|suite| Some((suite.median?, suite.n)))
}

fn suite_row(one: &Framework, series: usize) -> Option<Row> {
    let (figures, (median, n)) = (&one.figures, timing(&one.figures)?);
    Some(Row {
        label: one.framework.clone(),
        series,
        value: Some(median),
        interval: figures.interval_ms,
        samples: figures.samples_ms.clone().unwrap_or_default(),
        rings: Vec::from_iter(figures.cold_rep1_ms),
        text: format!("{}, n={n}{}", millis(median), if figures.failing == Some(true) { ", ✗ failing" } else { "" }),
        ..Row::default()
    })
}

fn test_row(title: &str, framework: &str, series: usize, cell: &Cell) -> Row {
    let median = cell.median_ms.filter(|median| *median > 0.0 || cell.n.is_some());
    let parts = [
        Some(or_absent(median, millis)),
        cell.n.map(|n| format!("n={n}")),
        cell.ratio.map(times),
        cell.pass_rate.filter(|_| cell.failing).map(|rate| format!("✗ {} passed", percent(rate))),
    ];
    let text = parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    Row { group: title.to_owned(), label: framework.to_owned(), series, value: median, text, ..Row::default() }
}

fn table(run: &Summary) -> Table {
    let titles = [
        "Framework",
        "Version",
        "Median",
        "n",
        "Ratio",
        "95% interval",
        "Pass rate",
        "Cold-start cost",
        "CPU-s / rep",
        "Verdict",
    ];
    let mut table = Table::new(titles);
    for one in &run.frameworks {
        let figures = &one.figures;
        let verdict = match (figures.failing, figures.fastest) {
            (None, _) => Some(one.status.name().to_owned()),
            (Some(true), _) => Some("failing: not ranked".to_owned()),
            (_, Some(true)) => Some("lowest median".to_owned()),
            _ => figures.comparison.map(|ratio| ratio.verdict.to_string()),
        };
        let cells = [
            Some(one.framework.clone()),
            one.version.clone(),
            timing(figures).map(|(median, _)| millis(median)),
            figures.suite.map(|suite| suite.n.to_string()),
            figures.ratio.map(times),
            figures.comparison.as_ref().and_then(answer::interval),
            figures.pass_rate.map(percent),
            figures.cold_start_ms.map(millis),
            figures.cpu_seconds_per_rep.map(seconds),
            verdict,
        ];
        table.row(cells.map(|cell| or_absent(cell, |cell| cell)));
    }
    table
}
