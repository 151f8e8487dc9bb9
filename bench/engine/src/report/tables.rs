//! The tables that the terminal, the Markdown and the page share.

use timetrial::stats::Dist;
use timetrial::text::{Table, bytes, millis, or_absent, percent};

use super::answer;
use crate::figures::{Entry, Figures, Stats, TestStats};
use crate::results::{Results, Series};

pub fn seconds(value: f64) -> String {
    format!("{value:.2} s")
}

pub fn times(ratio: f64) -> String {
    format!("{ratio:.2}×")
}

/// A column's title, and its cell for a framework that has figures.
type Column<'a> = (&'static str, &'a dyn Fn(&Stats) -> Option<String>);

const MEDIAN: Column<'_> = ("Suite median (warm)", &|stats| Some(millis(stats.warm_suite_wall.0?.median)));
const N: Column<'_> = ("n", &|stats| Some(stats.warm_suite_wall.0.map_or(0, |dist| dist.n).to_string()));
const P95: Column<'_> = ("p95", &|stats| Some(millis(stats.warm_suite_wall.0?.p95)));
const RATIO: Column<'_> = ("Ratio", &|stats| stats.ratio_to_fastest_suite.map(times));
const INTERVAL: Column<'_> = ("95% interval", &|stats| answer::interval(&stats.standing?.comparison?));
const PASS: Column<'_> = ("Pass rate", &|stats| Some(percent(stats.pass_rate)));
const FLAKE: Column<'_> = ("Flake", &|stats| Some(percent(stats.flake_rate)));
const CPU: Column<'_> = ("CPU-s / rep", &|stats| stats.cpu_seconds_per_rep.map(seconds));

/// A column that every framework has a cell in.
type Plain<'a> = (&'static str, &'a dyn Fn(&Entry<'_>) -> String);

const STATUS: Plain<'_> = ("Status", &|entry| entry.result.status.name().to_owned());
const VERSION: Plain<'_> = ("Version", &|entry| or_absent(entry.result.version.clone(), |version| version));

fn by_framework(figures: &Figures<'_>, first: &[Plain<'_>], columns: &[Column<'_>], last: &[Plain<'_>]) -> Table {
    let titles =
        first.iter().map(|one| one.0).chain(columns.iter().map(|one| one.0)).chain(last.iter().map(|one| one.0));
    let mut table = Table::new(std::iter::once("Framework").chain(titles));
    for entry in &figures.entries {
        let plain = |column: &Plain<'_>| column.1(entry);
        let measured = columns.iter().map(|column| or_absent(entry.stats.as_ref().and_then(column.1), |cell| cell));
        table.row(
            std::iter::once(entry.id().to_owned())
                .chain(first.iter().map(plain))
                .chain(measured)
                .chain(last.iter().map(plain)),
        );
    }
    table
}

pub fn brief(figures: &Figures<'_>) -> Table {
    let verdict: Plain<'_> = ("Verdict", &|entry| answer::standing(figures, entry));
    by_framework(figures, &[STATUS], &[("Median", MEDIAN.1), N, RATIO, INTERVAL, ("Pass", PASS.1), CPU], &[verdict])
}

pub fn summary(figures: &Figures<'_>) -> Table {
    let verdict: Plain<'_> = ("Verdict", &|entry| answer::standing(figures, entry));
    by_framework(figures, &[STATUS, VERSION], &[MEDIAN, N, P95, RATIO, INTERVAL, PASS, FLAKE], &[verdict])
}

pub fn phases(figures: &Figures<'_>) -> Table {
    let columns: [Column<'_>; 5] = [
        ("Cold rep 1", &|stats| stats.cold_suite_wall_ms.map(millis)),
        ("Cold-start cost", &|stats| stats.cold_start_ms.map(millis)),
        ("Prepare", &|stats| stats.prepare_ms.map(millis)),
        ("Teardown", &|stats| stats.teardown_ms.map(millis)),
        ("Overhead", &|stats| stats.overhead_ms.map(millis)),
    ];
    by_framework(figures, &[], &columns, &[("Cold n", &|entry| entry.samples.cold.len().to_string())])
}

pub fn per_test(figures: &Figures<'_>) -> Table {
    let mut table = Table::new(std::iter::once("Test").chain(figures.measured().map(|(_, entry, _)| entry.id())));
    for id in figures.results.test_ids() {
        let cells = figures.measured().map(|(_, _, stats)| or_absent(stats.per_test.get(id), test_cell));
        table.row(std::iter::once(figures.results.title(id).to_owned()).chain(cells));
    }
    table
}

/// As in `3.87 s, n=4, 1.23× (1.10–1.37) slower`.
pub fn test_cell(test: &TestStats) -> String {
    let mut parts: Vec<String> =
        test.duration.0.iter().map(|dist| format!("{}, n={}", millis(dist.median), dist.n)).collect();
    parts.extend(test.standing.map(|standing| match standing.comparison {
        _ if standing.fastest => "lowest".to_owned(),
        Some(ratio) if !test.failing => {
            let interval = answer::interval(&ratio).map(|interval| format!(" ({interval})")).unwrap_or_default();
            format!("{}{interval} {}", times(standing.ratio), ratio.verdict)
        }
        _ => times(standing.ratio),
    }));
    match test.pass_rate {
        None => parts.push("skipped".to_owned()),
        Some(rate) if test.failing => parts.push(format!("✗ {} passed", percent(rate))),
        Some(rate) if parts.is_empty() => parts.push(format!("{} passed", percent(rate))),
        Some(_) => {}
    }
    parts.join(", ")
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
            ("framework", stats.cpu_seconds_per_rep, &used.host),
            ("device", stats.device_cpu_seconds_per_rep, &used.sim),
        ];
        for (scope, per_rep, series) in scopes {
            table.row(
                [entry.id().to_owned(), scope.to_owned(), or_absent(per_rep, seconds)]
                    .into_iter()
                    .chain(series_cells(series)),
            );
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

pub fn residue(results: &Results) -> Table {
    let mut table = Table::new(["Framework", "Processes", "Driver apps", "Folders that grew"]);
    let list = |items: &[String]| if items.is_empty() { "none".to_owned() } else { items.join("; ") };
    for result in &results.frameworks {
        let Some(residue) = &result.residue else { continue };
        let paths: Vec<String> =
            residue.paths.iter().map(|path| format!("{} by {}", path.path, bytes(path.delta_bytes as f64))).collect();
        table.row([result.framework.clone(), list(&residue.processes), list(&residue.driver_apps), list(&paths)]);
    }
    table
}

pub fn footprint(results: &Results) -> Table {
    let mut table = Table::new(["Framework", "Lines of test code", "Test source", "Packages", "Program"]);
    let size = |count: u64| bytes(count as f64);
    for result in &results.frameworks {
        let Some(footprint) = &result.footprint else { continue };
        table.row([
            result.framework.clone(),
            footprint.test_source_loc.to_string(),
            size(footprint.test_source_bytes),
            or_absent(footprint.deps_bytes, size),
            or_absent(footprint.binary_bytes, size),
        ]);
    }
    table
}

/// How to read each table, for the Markdown and the page alike.
pub mod hint {
    pub const SUMMARY: &str = "Only warm repetitions in which every test passed are samples. The ratio is of medians, \
        against the lowest; its interval is Welch's on log times. With fewer than 20 samples, p95 is the maximum.";
    pub const PER_TEST: &str =
        "The median of each framework's own figure for the test, over the warm runs that passed.";
    pub const STEPS: &str = "Frameworks divide a test into steps differently, so these show where each one's time goes, \
        and rank nothing.";
    pub const PHASES: &str = "The cold-start cost is prepare, plus what the cold repetition took more than a warm one. \
        Overhead is the part of a warm repetition that belongs to no test.";
    pub const RESOURCES: &str = "The framework and the device are counted apart, and the harness in neither. 100% is one \
        core. RSS is summed over processes, so shared pages count more than once.";
    pub const IDLE: &str = "The device with the app open and no framework: the floor under the device's figures.";
    pub const RESIDUE: &str = "What was left after each framework's own teardown.";
    pub const FOOTPRINT: &str = "What a team writes and installs. Blank lines and comments are not counted.";
}
