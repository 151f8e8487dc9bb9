//! `report.html`: the answer first, then the charts that bear it out.

use maud::{Markup, html};
use timetrial::page::{self, Row, Unit};
use timetrial::text::{Table, count, millis, or_absent, plain};

use super::tables::{self, hint};
use super::{answer, charts, facts};
use crate::figures::{Entry, Figures, warnings};
use crate::results::Sample;

const SUITE_HINT: &str = "The bar is the warm median, dots are warm repetitions and rings cold ones. The whisker is \
    the 95% interval of the mean.";

pub fn page(figures: &Figures<'_>) -> String {
    let results = figures.results;
    let problems = facts::problems(results);
    let body = html! {
        section {
            p.lead { (plain(&answer::sentence(figures))) }
            div.grid { @for entry in by_time(figures) { (tile(figures, entry)) } }
            @for warning in warnings(figures) { p.notice { (plain(&warning)) } }
        }
        (page::section("Suite time", SUITE_HINT, html! {
            (chart(&charts::suite(figures), Unit::Millis))
            (tables::summary(figures).html())
            p.muted { (hint::SUMMARY) }
        }))
        @if !problems.is_empty() {
            (page::section("Unsupported / failed", "", html! { @for problem in &problems { pre.notice.bad { (plain(problem)) } } }))
        }
        (charted("Per-test medians", hint::PER_TEST, &charts::per_test(figures), Unit::Millis, &tables::per_test(figures)))
        (charted("Step latency", hint::STEPS, &charts::steps(figures), Unit::Millis, &tables::steps(figures)))
        (charted("Cold start", hint::PHASES, &charts::cold_start(figures), Unit::Millis, &tables::phases(figures)))
        (resources(figures))
        (tabled("Idle control", hint::IDLE, html! {}, &tables::idle_control(results)))
        (tabled("Residue", hint::RESIDUE, chart(&charts::residue(figures), Unit::Bytes), &tables::residue(results)))
        (tabled("Footprint", hint::FOOTPRINT, footprint(figures), &tables::footprint(results)))
        (page::section("How this was measured", "", html! {
            (bullets("Fairness, as it held in this run", &facts::fairness(results)))
            (bullets("Caveats", &facts::caveats(results)))
            (page::facts(facts::conditions(results)))
        }))
    };
    let scope =
        format!("{} in {}", count(results.test_ids().len(), "test"), count(results.frameworks.len(), "framework"));
    page::document(
        &facts::title(results),
        &format!("{scope} · {} · {}", results.device.kind(), results.host.class()),
        body,
    )
}

/// Those that passed everything first, each group from the lowest median.
fn by_time<'a>(figures: &'a Figures<'_>) -> Vec<&'a Entry<'a>> {
    let mut entries: Vec<&Entry<'_>> = figures.entries.iter().collect();
    let time = |entry: &Entry<'_>| {
        entry.stats.as_ref().and_then(|stats| stats.warm_suite_wall.0).map_or(f64::MAX, |dist| dist.median)
    };
    entries.sort_by(|a, b| a.failing().cmp(&b.failing()).then(time(a).total_cmp(&time(b))));
    entries
}

fn tile(figures: &Figures<'_>, entry: &Entry<'_>) -> Markup {
    let stats = entry.stats.as_ref();
    let median = or_absent(stats.and_then(|stats| stats.warm_suite_wall.0), |dist| millis(dist.median));
    let ratio = stats.and_then(|stats| stats.standing).filter(|_| !entry.failing()).and_then(|standing| {
        let interval = answer::interval(&standing.comparison?).map(|interval| format!(" ({interval})"));
        Some(format!("{}{} ", tables::times(standing.ratio), interval.unwrap_or_default()))
    });
    page::tile(entry.id(), &median, &(ratio.unwrap_or_default() + &answer::standing(figures, entry)))
}

fn chart(rows: &[Row], unit: Unit) -> Markup {
    html! { @if !rows.is_empty() { (page::rows(rows, unit)) } }
}

fn folded(table: &Table) -> Markup {
    html! { details { summary { "As a table" } (table.html()) } }
}

fn charted(title: &str, hint: &str, rows: &[Row], unit: Unit, table: &Table) -> Markup {
    html! { @if !rows.is_empty() { (page::section(title, hint, html! { (page::rows(rows, unit)) (folded(table)) })) } }
}

fn tabled(title: &str, hint: &str, charts: Markup, table: &Table) -> Markup {
    html! { @if !table.is_empty() { (page::section(title, hint, html! { (charts) (table.html()) })) } }
}

fn bullets(title: &str, items: &[String]) -> Markup {
    html! { @if !items.is_empty() { h3 { (title) } ul { @for item in items { li { (plain(item)) } } } } }
}

fn resources(figures: &Figures<'_>) -> Markup {
    type Read = fn(&Sample) -> Option<f64>;
    let readings: [(&str, Unit, Read); 4] = [
        ("Framework CPU over the median repetition", Unit::Percent, |sample| Some(sample.host_cpu_pct)),
        ("Framework memory", Unit::Bytes, |sample| Some(sample.host_rss_bytes as f64)),
        ("Device CPU", Unit::Percent, |sample| sample.sim_cpu_pct),
        ("Device memory", Unit::Bytes, |sample| Some(sample.sim_rss_bytes? as f64)),
    ];
    let charts = html! {
        (chart(&charts::cpu_per_rep(figures), Unit::Millis))
        div.grid {
            @for (title, unit, read) in readings {
                @let lines = charts::timeline(figures, read);
                @if !lines.is_empty() { (page::lines(title, &lines, Unit::Millis, unit, None)) }
            }
        }
    };
    tabled("CPU and memory", hint::RESOURCES, charts, &tables::resources(figures))
}

fn footprint(figures: &Figures<'_>) -> Markup {
    html! { div.grid { (chart(&charts::lines_of_code(figures), Unit::Count)) (chart(&charts::installed_size(figures), Unit::Bytes)) } }
}
