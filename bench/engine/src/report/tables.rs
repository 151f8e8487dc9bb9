//! The tables that the terminal, the Markdown and the page share.

use std::collections::BTreeSet;

use timetrial::stats::Dist;
use timetrial::text::{Table, bytes, millis, or_absent, percent};

use super::cells::{self, seconds, times};
use super::{answer, charts};
use crate::figures::{Entry, Figures, Part, Stats};
use crate::platform::Platform;
use crate::results::{BrowserUse, Results, Series};

/// A column of a table that has a row for each framework.
#[derive(Clone, Copy)]
struct Column {
    title: &'static str,
    cell: fn(&Figures<'_>, &Entry<'_>) -> Option<String>,
    /// It is left out where no framework has a cell.
    optional: bool,
}

const fn column(title: &'static str, cell: fn(&Figures<'_>, &Entry<'_>) -> Option<String>) -> Column {
    Column { title, cell, optional: false }
}

const fn optional(title: &'static str, cell: fn(&Figures<'_>, &Entry<'_>) -> Option<String>) -> Column {
    Column { title, cell, optional: true }
}

fn stats<'a>(entry: &'a Entry<'_>) -> Option<&'a Stats> {
    entry.stats.as_ref()
}

const STATUS: Column = column("Status", |_, entry| Some(entry.result.status.name().to_owned()));
const VERSION: Column = column("Version", |_, entry| entry.result.version.clone());
const MEDIAN: Column = column("Suite median (warm)", |_, entry| entry.median_ms().map(millis));
const N: Column = column("n", |_, entry| stats(entry).map(|_| entry.samples.warm.len().to_string()));
const P95: Column = column("p95", |_, entry| Some(millis(stats(entry)?.warm_suite_wall.0?.p95)));
const RATIO: Column = optional("Ratio", |figures, entry| Some(times(cells::contested(figures, entry)?.ratio)));
const INTERVAL: Column =
    optional("95% interval", |figures, entry| cells::interval(&cells::contested(figures, entry)?.comparison?));
const PASS: Column = column("Pass rate", |_, entry| Some(percent(stats(entry)?.pass_rate)));
const SKIPPED: Column = optional("Skipped", |_, entry| Some(stats(entry)?.skipped_tests?.to_string()));
const FLAKE: Column = column("Flake", |_, entry| Some(percent(stats(entry)?.flake_rate)));
const COLD_START: Column = column("Cold-start cost", |_, entry| stats(entry)?.cold_start_ms.map(cells::cold_start));
const OVERHEAD: Column = column("Overhead", |_, entry| stats(entry)?.overhead_ms.map(millis));
const PARALLELISM: Column = optional("Parallelism", |_, entry| Some(format!("{:.1}", stats(entry)?.parallelism?)));
const CPU: Column = column("Total CPU-s / rep", |_, entry| stats(entry)?.total_cpu_seconds_per_rep.map(seconds));
const OWN_BROWSER: Column =
    optional("In its browser", |_, entry| stats(entry)?.own_browser_cpu_seconds_per_rep.map(seconds));
const RESIDUE: Column = column("Residue", |_, entry| entry.result.residue.as_ref().map(cells::residue));
const FOOTPRINT: Column = column("Footprint", |_, entry| cells::footprint(entry.result.footprint.as_ref()?));
const VERDICT: Column = column("Verdict", |figures, entry| Some(answer::standing(figures, entry)));

/// A framework with no cell has no row.
fn by_framework(figures: &Figures<'_>, columns: &[Column]) -> Table {
    let filled = |column: &&Column| figures.entries.iter().any(|entry| (column.cell)(figures, entry).is_some());
    let columns: Vec<&Column> = columns.iter().filter(|column| !column.optional || filled(column)).collect();
    let mut table = Table::new(std::iter::once("Framework").chain(columns.iter().map(|column| column.title)));
    for (_, entry) in figures.in_order() {
        let cells: Vec<Option<String>> = columns.iter().map(|column| (column.cell)(figures, entry)).collect();
        if cells.iter().any(Option::is_some) {
            let cells = cells.into_iter().map(|cell| or_absent(cell, |cell| cell));
            table.row(std::iter::once(entry.id().to_owned()).chain(cells));
        }
    }
    table
}

pub fn brief(figures: &Figures<'_>) -> Table {
    let (median, pass) = (Column { title: "Median", ..MEDIAN }, Column { title: "Pass", ..PASS });
    by_framework(figures, &[STATUS, median, N, RATIO, INTERVAL, pass, SKIPPED, PARALLELISM, CPU, OWN_BROWSER, VERDICT])
}

pub fn summary(figures: &Figures<'_>) -> Table {
    let times = [STATUS, VERSION, MEDIAN, N, P95, RATIO, INTERVAL, PASS, SKIPPED, FLAKE];
    let costs = [COLD_START, OVERHEAD, PARALLELISM, CPU, RESIDUE, FOOTPRINT, VERDICT];
    by_framework(figures, &[times.as_slice(), &costs].concat())
}

/// The summary without what the page's tiles say.
pub fn overview(figures: &Figures<'_>) -> Table {
    let median = column("Median", |_, entry| entry.median_ms().map(millis).or_else(|| Some("no time".to_owned())));
    by_framework(
        figures,
        &[median, P95, RATIO, PASS, FLAKE, COLD_START, OVERHEAD, PARALLELISM, CPU, RESIDUE, FOOTPRINT],
    )
}

pub fn common_tests(figures: &Figures<'_>) -> Table {
    let columns = [
        column("Time in the common tests", |_, entry| Some(millis(entry.on_common?.median_ms))),
        column("Ratio", |_, entry| Some(cells::ratio(&entry.on_common.filter(|_| !entry.failing())?.standing))),
        column("Verdict", |figures, entry| match entry.on_common?.standing.comparison {
            _ if entry.failing() => Some("failing: not ranked".to_owned()),
            Some(ratio) => Some(cells::verdict(&ratio, figures.results)),
            None => Some("lowest median".to_owned()),
        }),
    ];
    by_framework(figures, &columns)
}

pub fn phases(figures: &Figures<'_>) -> Table {
    let columns = [
        column("Cold rep 1", |_, entry| stats(entry)?.cold_suite_wall_ms.map(millis)),
        COLD_START,
        column("Prepare", |_, entry| stats(entry)?.prepare_ms.map(millis)),
        column("Teardown", |_, entry| stats(entry)?.teardown_ms.map(millis)),
        OVERHEAD,
        PARALLELISM,
        column("Cold n", |_, entry| stats(entry).map(|_| entry.samples.cold.len().to_string())),
    ];
    by_framework(figures, &columns)
}

pub fn time_split(figures: &Figures<'_>) -> Table {
    let splits =
        || figures.measured().filter_map(|(_, entry, stats)| Some((entry.id(), stats.time_split_ms.as_ref()?)));
    let parts: BTreeSet<Part> = splits().flat_map(|(_, split)| split.0.keys().copied()).collect();
    let mut table = Table::new(std::iter::once("Time in").chain(splits().map(|(id, _)| id)));
    for part in parts {
        let cells = splits().map(|(_, split)| or_absent(split.0.get(&part), |ms| millis(*ms)));
        table.row(std::iter::once(part.name().to_owned()).chain(cells));
    }
    table
}

pub fn programs(figures: &Figures<'_>) -> Table {
    let mut table = Table::new(["Framework", "Process", "CPU-s / rep, share"]);
    charts::programs(figures).into_iter().for_each(|row| table.row([row.group, row.label, row.text]));
    table
}

pub fn per_test(figures: &Figures<'_>) -> Table {
    let measured: Vec<_> = figures.measured().collect();
    let mut table = Table::new(std::iter::once("Test").chain(measured.iter().map(|(_, entry, _)| entry.id())));
    for id in figures.results.test_ids() {
        let cell = |stats: &Stats| or_absent(stats.per_test.get(id), |test| cells::test(figures, id, test));
        let cells = measured.iter().map(|(_, _, stats)| cell(stats));
        table.row(std::iter::once(figures.results.title(id).to_owned()).chain(cells));
    }
    table
}

/// The tests of one framework.
pub fn tests_of(results: &Results, stats: &Stats) -> Table {
    let mut table = Table::new(["Test", "Median", "Min", "Max", "n", "Result"]);
    for (id, test) in &stats.per_test {
        let time = |read: fn(Dist) -> f64| or_absent(test.duration.0.map(read), millis);
        table.row([
            results.title(id).to_owned(),
            time(|dist| dist.median),
            time(|dist| dist.min),
            time(|dist| dist.max),
            or_absent(test.duration.0, |dist| dist.n.to_string()),
            cells::outcome(test),
        ]);
    }
    table
}

pub fn steps(figures: &Figures<'_>) -> Table {
    let mut table = Table::new(["Framework", "Steps (n)", "Median", "p95", "Max"]);
    for (_, entry, stats) in figures.measured() {
        if let Some(Dist { n, median, p95, max, .. }) = stats.step_latency {
            table.row([entry.id().to_owned(), n.to_string(), millis(median), millis(p95), millis(max)]);
        }
    }
    table
}

const SERIES_TITLES: [&str; 6] = ["CPU-s (whole)", "CPU avg", "CPU peak", "RSS avg", "RSS peak", "Samples (n)"];

fn series_cells(series: &Series) -> [String; 6] {
    let share = |used: f64| format!("{used:.0}%");
    [
        or_absent(series.cpu_seconds, seconds),
        or_absent(series.cpu_avg_pct, share),
        or_absent(series.cpu_peak_pct, share),
        or_absent(series.rss_avg_bytes, bytes),
        or_absent(series.rss_peak_bytes, |peak| bytes(peak as f64)),
        series.samples.to_string(),
    ]
}

pub fn resources(figures: &Figures<'_>) -> Table {
    let mut table = Table::new(["Framework", "Scope", "CPU-s / rep"].into_iter().chain(SERIES_TITLES));
    for (_, entry, stats) in figures.measured() {
        let Some(used) = &entry.result.resources else { continue };
        let scopes = [
            ("framework", stats.cpu_seconds_per_rep, Some(&used.host)),
            ("of it, its browser", stats.own_browser_cpu_seconds_per_rep, used.own_browser.as_ref()),
            ("device", stats.device_cpu_seconds_per_rep, Some(&used.sim).filter(|sim| **sim != Series::default())),
            ("server", stats.server_cpu_seconds_per_rep, used.server.as_ref()),
        ];
        for (scope, per_rep, series) in scopes {
            let Some(series) = series else { continue };
            let first = [entry.id().to_owned(), scope.to_owned(), or_absent(per_rep, seconds)];
            table.row(first.into_iter().chain(series_cells(series)));
        }
    }
    table
}

pub fn idle_control(results: &Results) -> Table {
    let mut table = Table::new(std::iter::once("Device").chain(SERIES_TITLES));
    let workers = results.frameworks.iter().filter_map(|result| Some((&result.framework, result.worker.as_ref()?)));
    let workers = workers.map(|(id, worker)| (format!("of {id}'s worker"), worker.idle_control.as_ref()));
    for (name, series) in std::iter::once((results.device.kind(), results.idle_control.as_ref())).chain(workers) {
        series.into_iter().for_each(|series| table.row(std::iter::once(name.clone()).chain(series_cells(series))));
    }
    table
}

fn found(items: &[String], checked: bool) -> String {
    match items {
        [] if checked => "none".to_owned(),
        [] => "not checked".to_owned(),
        items => items.join("; "),
    }
}

pub fn residue(figures: &Figures<'_>) -> Table {
    let columns = [
        column("Processes", |_, entry| Some(found(&entry.result.residue.as_ref()?.processes, true))),
        optional("Driver apps", |figures, entry| {
            let left = entry.result.residue.as_ref().filter(|_| figures.results.device.platform != Platform::Web)?;
            Some(found(&left.driver_apps, left.driver_apps_left().is_some()))
        }),
        column("Folders that grew", |_, entry| {
            let left = entry.result.residue.as_ref()?;
            let grown = left.paths.iter().map(|path| format!("{} by {}", path.path, bytes(path.delta_bytes as f64)));
            let looked = left.checked_paths.as_ref().filter(|paths| left.paths.is_empty() && !paths.is_empty());
            let place = looked.map(|paths| format!(" of {}", paths.join(", "))).unwrap_or_default();
            Some(found(&Vec::from_iter(grown), left.paths_grown().is_some()) + &place)
        }),
        optional("Similar processes, of unknown origin", |_, entry| {
            Some(entry.result.residue.as_ref()?.lookalikes.join("; ")).filter(|all| !all.is_empty())
        }),
    ];
    by_framework(figures, &columns)
}

pub fn footprint(figures: &Figures<'_>) -> Table {
    fn size(count: u64) -> String {
        bytes(count as f64)
    }
    fn counted(number: u64) -> Option<u64> {
        (number > 0).then_some(number)
    }
    let columns = [
        column("Lines of test code", |_, entry| {
            Some(counted(entry.result.footprint.as_ref()?.test_source_loc)?.to_string())
        }),
        column("Test source", |_, entry| counted(entry.result.footprint.as_ref()?.test_source_bytes).map(size)),
        column("Packages", |_, entry| entry.result.footprint.as_ref()?.deps_bytes.map(size)),
        optional("Program", |_, entry| entry.result.footprint.as_ref()?.binary_bytes.map(size)),
        optional("Notes", |_, entry| {
            Some(entry.result.footprint.as_ref()?.notes.join("; ")).filter(|all| !all.is_empty())
        }),
    ];
    by_framework(figures, &columns)
}

pub fn terms(figures: &Figures<'_>) -> Table {
    let columns = [
        column("Packages", |_, entry| {
            Some(if entry.result.terms?.pinned_packages { "pinned by the harness" } else { "as installed" }.to_owned())
        }),
        column("HOME and TMPDIR", |_, entry| {
            Some(if entry.result.terms?.isolated { "new for each turn" } else { "the user's" }.to_owned())
        }),
        optional("Browser", |_, entry| {
            let used = match (entry.result.terms?.browser?, entry.result.launched_a_browser()) {
                (BrowserUse::Shared, false) => "the shared one",
                (BrowserUse::Shared, true) => "its own, though it was given the shared one",
                (BrowserUse::Own, true) => "its own",
                (BrowserUse::Own, false) => "its own, if any: none was seen",
            };
            Some(used.to_owned())
        }),
    ];
    by_framework(figures, &columns)
}
