//! `report.html`: the answer first, then the charts that bear it out.

use maud::{Markup, html};
use timetrial::page::{self, Row, Stack, Unit};
use timetrial::text::{Table, count, millis, or_absent, plain, prose};

use super::notes::{self, Problem};
use super::{answer, cells, charts, facts, hint, tables};
use crate::figures::{Entry, Figures, warnings};
use crate::results::{Sample, Status};

/// The address of a problem's log, if it is there.
type LogOf<'a> = &'a dyn Fn(&Problem<'_>) -> Option<String>;

pub fn page(figures: &Figures<'_>, log_of: LogOf<'_>) -> String {
    let results = figures.results;
    let problems = notes::all_problems(figures);
    let terms = tables::terms(figures);
    let body = html! {
        section {
            p.lead { (prose(&answer::ranking(figures))) }
            p { (prose(&answer::explanation(figures))) }
            div.grid { @for (_, entry) in figures.in_order() { (tile(figures, entry, log_of)) } }
            @for warning in warnings(figures) { p.notice { (prose(&warning)) } }
        }
        (page::section("Summary", hint::SUMMARY, tables::overview(figures).html()))
        @if !problems.is_empty() {
            (page::section("Unsupported / failed", "", html! {
                @for problem in &problems { pre.notice.bad { (prose(&problem.line())) (log_link(log_of(problem))) } }
            }))
        }
        (part("Suite time", hint::SUITE_CHART, [chart(&charts::suite(figures), Unit::Millis)]))
        (part("Common tests", hint::COMMON, [shown(&tables::common_tests(figures))]))
        (part("Where the time goes", hint::TIME_SPLIT, [
            stacked(&charts::time_split(figures)),
            folded(&tables::time_split(figures)),
        ]))
        (part("Per-test medians", hint::PER_TEST_CHART, [
            chart(&charts::per_test(figures), Unit::Millis),
            folded(&tables::per_test(figures)),
        ]))
        (part("Step latency", hint::STEPS_CHART, [
            chart(&charts::steps(figures), Unit::Millis),
            folded(&tables::steps(figures)),
        ]))
        (part("Cold start", hint::PHASES, [
            chart(&charts::cold_start(figures), Unit::Millis),
            folded(&tables::phases(figures)),
        ]))
        (part("CPU and memory", hint::RESOURCES, [
            stacked(&charts::total_cpu(figures)),
            timelines(figures),
            folded(&tables::resources(figures)),
        ]))
        (part("Where the CPU goes", hint::PROGRAMS, [chart(&charts::programs(figures), Unit::Millis)]))
        (part("Idle control", hint::IDLE, [shown(&tables::idle_control(results))]))
        (part("Residue", hint::RESIDUE, [chart(&charts::residue(figures), Unit::Bytes), shown(&tables::residue(figures))]))
        (part("Footprint", hint::FOOTPRINT, [
            chart(&charts::lines_of_code(figures), Unit::Count),
            chart(&charts::installed_size(figures), Unit::Bytes),
            folded(&tables::footprint(figures)),
        ]))
        (page::section("How this was measured", "", html! {
            @if !terms.is_empty() { h3 { "Terms" } p.muted { (hint::TERMS) } (terms.html()) }
            h3 { "Fairness, as it held in this run" }
            ul { @for rule in facts::fairness(results) { li { (prose(&rule)) } } }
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

fn tile<'a>(figures: &Figures<'a>, entry: &Entry<'a>, log_of: LogOf<'_>) -> Markup {
    let ratio = cells::contested(figures, entry).filter(|standing| !standing.fastest);
    let standing =
        ratio.map(|standing| cells::ratio(&standing) + " ").unwrap_or_default() + &answer::standing(figures, entry);
    let (problems, caveats) = (notes::problems(entry), notes::caveats(figures, entry));
    let version = entry.result.version.as_deref().filter(|version| *version != "unknown");
    html! {
        div.card.tile.bad[entry.failing() && entry.result.status != Status::Unsupported] {
            span { b { (plain(entry.id())) } @if let Some(version) = version { " " span.muted { (plain(version)) } } }
            strong { (or_absent(entry.median_ms(), millis)) }
            @if entry.stats.is_some() {
                span.muted { (prose(&standing)) @if let Some(gap) = answer::gap(figures, entry) { "; " (gap) } }
            }
            @if let Some(first) = problems.first() {
                span.reason {
                    (prose(&first.gist())) (log_link(log_of(first)))
                    @if problems.len() > 1 { " And " (problems.len() - 1) " more below." }
                }
            }
            @if !caveats.is_empty() { ul.muted { @for caveat in &caveats { li { (prose(caveat)) } } } }
        }
    }
}

fn log_link(href: Option<String>) -> Markup {
    html! { @if let Some(href) = href { " (" a href=(href) { "log" } ")" } }
}

/// A section, unless all of its pieces are empty.
pub fn part<const N: usize>(title: &str, hint: &str, pieces: [Markup; N]) -> Markup {
    let body = html! { @for piece in pieces { (piece) } };
    if body.0.is_empty() { body } else { page::section(title, hint, body) }
}

pub fn chart(rows: &[Row], unit: Unit) -> Markup {
    html! { @if !rows.is_empty() { (page::rows(rows, unit)) } }
}

pub fn stacked(stacks: &[Stack]) -> Markup {
    html! { @if !stacks.is_empty() { (page::stacks(stacks, Unit::Millis)) } }
}

fn shown(table: &Table) -> Markup {
    html! { @if !table.is_empty() { (table.html()) } }
}

fn folded(table: &Table) -> Markup {
    html! { @if !table.is_empty() { details { summary { "As a table" } (table.html()) } } }
}

fn timelines(figures: &Figures<'_>) -> Markup {
    type Read = fn(&Sample) -> Option<f64>;
    let readings: [(&str, Unit, Read); 4] = [
        ("Framework CPU over the median repetition", Unit::Percent, |sample| Some(sample.host_cpu_pct)),
        ("Framework memory", Unit::Bytes, |sample| Some(sample.host_rss_bytes as f64)),
        ("Device CPU", Unit::Percent, |sample| sample.sim_cpu_pct),
        ("Device memory", Unit::Bytes, |sample| Some(sample.sim_rss_bytes? as f64)),
    ];
    let drawn = html! {
        @for (title, unit, read) in readings {
            @let lines = charts::timeline(figures, read);
            @if !lines.is_empty() { (page::lines(title, &lines, Unit::Millis, unit, None)) }
        }
    };
    html! { @if !drawn.0.is_empty() { div.grid { (drawn) } } }
}
