//! `report.html`: one run on one page, with its pictures inside it.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use maud::{Markup, PreEscaped, html};
use timetrial::page::{self, Line, Unit};
use timetrial::text::{self, Table, millis, or_absent, plain, prose};

use super::{Cost, PHASES, TRACE, adapter_words, payer, position, step_costs, viewport_words};
use crate::report::{FILE_NAME, FrameDiagnostic, Report, Sample};

/// Pictures past this total are linked and not embedded.
const MOST_PICTURE_BYTES: usize = 24 << 20;
/// A longer script shows its costliest steps.
const MOST_STEPS: usize = 300;
const LONGEST_FLAG: usize = 24;
const SLOWEST_FRAMES: usize = 10;

/// Makes `data:` URLs of pictures, until a page has as many as it should.
pub struct Embedder<Read> {
    read: Read,
    room: usize,
}

impl<Read: Fn(&str) -> Option<Vec<u8>>> Embedder<Read> {
    pub fn new(read: Read) -> Self {
        Self { read, room: MOST_PICTURE_BYTES }
    }

    /// Base64 has nothing to escape, and looking through it would take longer than the rest of a page.
    pub fn source(&mut self, name: &str) -> Option<Markup> {
        let png = (self.read)(name)?;
        self.room = self.room.checked_sub(png.len())?;
        Some(PreEscaped(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png))))
    }
}

pub(super) fn render(report: &Report, picture: impl Fn(&str) -> Option<Vec<u8>>) -> String {
    let mut embedder = Embedder::new(picture);
    let cause = report.picture_of_failure();
    let others: Vec<&str> = report.artifacts.iter().map(String::as_str).filter(|name| Some(*name) != cause).collect();
    let body = html! {
        style { (PreEscaped(include_str!("page.css"))) }
        @if report.ok {
            p.notice.good { strong { "Passed" } " with " (text::count(report.steps.len(), "step")) "." }
        } @else {
            (failure(report, cause.and_then(|name| Some((name, embedder.source(name)?)))))
        }
        @for warning in &report.warnings { p.notice.failure { (prose(warning)) } }
        (headline(report))
        @if !others.is_empty() { (pictures(report, &others, &mut embedder)) }
        @if !report.frame_diagnostics.is_empty() { (steps(report)) (frames(report)) (slowest(report)) }
        (process(report))
        (about(report))
    };
    page::document(&report.script, &report.app, body)
}

/// A failure's message. It quotes code, so its backticks stay, but no flag is broken across lines.
pub(super) fn message(text: &str) -> Markup {
    html! { pre.failure { @for word in plain(text).split_inclusive([' ', '\n']) {
        @if word.starts_with("--") && word.len() <= LONGEST_FLAG { span.unbroken { (word) } } @else { (word) }
    } } }
}

/// `picture` is a file's name and its `data:` URL.
fn failure(report: &Report, picture: Option<(&str, Markup)>) -> Markup {
    let place = match (report.failed_step(), report.steps.len().checked_sub(1)) {
        (Some(index), _) => format!("at step {}", report.step_label(Some(index))),
        (None, None) => "before the first step".to_owned(),
        (None, last) => format!("after step {}", report.step_label(last)),
    };
    html! { section.failed {
        div {
            h2 { "Failed " (plain(&place)) }
            (message(report.error.as_deref().unwrap_or_default()))
        }
        @if let Some((name, source)) = picture { a href={ "./" (name) } { img src=(source) alt=(plain(name)); } }
    } }
}

fn headline(report: &Report) -> Markup {
    let frames = &report.frame_summary;
    let over = format!("{} of {}", frames.over_budget, frames.count);
    let played = or_absent(report.virtual_ms, |ms| format!("for {} of the app's time", millis(ms)));
    html! {
        div.grid {
            (page::tile("Wall time", &or_absent(report.duration_ms, millis), &played))
            (page::tile("Frame time, p95", &or_absent(frames.p95_ms, millis), &format!("slowest {}", or_absent(frames.max_ms, millis))))
            (page::tile("Frames over budget", &over, &format!("the budget is {} ms", frames.budget_ms)))
            (page::tile("Peak memory", &or_absent(report.process_metrics.peak_rss_bytes, |bytes| text::bytes(bytes as f64)), "resident"))
        }
    }
}

fn pictures(report: &Report, names: &[&str], embedder: &mut Embedder<impl Fn(&str) -> Option<Vec<u8>>>) -> Markup {
    let step_of = |name: &str| {
        let index = report.steps.iter().rposition(|step| step.artifact.as_deref() == Some(name))?;
        Some(format!("step {}, at {} of the app's time", index + 1, millis(report.steps[index].virtual_ms)))
    };
    let body = html! {
        div.pictures { @for name in names { figure {
            figcaption {
                a href={ "./" (name) } { (plain(name)) }
                @if let Some(place) = step_of(name) { span.muted { " · " (place) } }
            }
            @if let Some(source) = embedder.source(name) { img src=(source) alt=(plain(name)); }
        } } }
    };
    page::section("Pictures", "", body)
}

struct Bar {
    label: String,
    cost: Cost,
    words: Markup,
}

/// Bars that are split by phase, with a dashed line at `limit`.
fn bars(bars: &[Bar], limit: Option<f64>) -> Markup {
    let widest = bars.iter().map(|bar| bar.cost.iter().sum()).chain(limit).fold(f64::MIN_POSITIVE, f64::max);
    let share = |ms: f64| format!("{:.2}%", 100.0 * ms / widest);
    let phases = || PHASES.iter().map(|(_, name)| *name).enumerate();
    html! {
        (page::legend(phases().filter(|(index, _)| bars.iter().any(|bar| bar.cost[*index] > 0.0))))
        figure.costs { @for bar in bars { div.row {
            span.label { (plain(&bar.label)) }
            div.track.parts {
                @for ((index, name), ms) in phases().zip(bar.cost).filter(|(_, ms)| *ms > 0.0) {
                    i class={ "s" (index) } style={ "width:" (share(ms)) } title={ (name) ": " (millis(ms)) } {}
                }
                @if let Some(limit) = limit { i.budget style={ "left:" (share(limit)) } {} }
            }
            span.value { (bar.words) }
        } } }
    }
}

fn steps(report: &Report) -> Markup {
    let total = |cost: &Cost| cost.iter().sum::<f64>();
    let step = |number: usize| report.steps.get(number.checked_sub(1)?);
    let failed = |number: usize| step(number).is_some_and(|step| !step.ok);
    let mut shown: Vec<(usize, Cost)> = step_costs(report).into_iter().enumerate().collect();
    shown.sort_by(|a, b| failed(b.0).cmp(&failed(a.0)).then(total(&b.1).total_cmp(&total(&a.1))));
    shown.truncate(MOST_STEPS);
    shown.sort_by_key(|(number, _)| *number);
    let bar = |(number, cost): (usize, Cost)| Bar {
        label: report.step_label(number.checked_sub(1)),
        cost,
        words: html! {
            (or_absent(Some(total(&cost)).filter(|ms| *ms > 0.0), millis))
            @if let Some(step) = step(number) { " · " (millis(step.duration_ms)) " wall " }
            @if failed(number) { span.badge.bad title=[step(number).and_then(|step| step.error.as_deref()).map(plain)] { "failed" } }
        },
    };
    let mut hint = "The CPU time of each step's frames, by phase, and its wall time.".to_owned();
    if report.steps.len() >= MOST_STEPS {
        hint += &format!(" These are the {MOST_STEPS} costliest; {FILE_NAME} has all {}.", report.steps.len());
    }
    page::section("Steps", &hint, bars(&shown.into_iter().map(bar).collect::<Vec<_>>(), None))
}

fn frames(report: &Report) -> Markup {
    let line = |label: &str, series, value: fn(&FrameDiagnostic) -> Option<f64>| {
        let points =
            report.frame_diagnostics.iter().filter_map(|frame| Some((frame.frame_index as f64, value(frame)?)));
        Some(Line { label: label.to_owned(), series, points: points.collect() }).filter(|line| !line.points.is_empty())
    };
    let lines = [line("CPU", 0, |frame| Some(frame.total_cpu_ms)), line("GPU", 6, |frame| frame.gpu_ms)];
    let lines: Vec<Line> = lines.into_iter().flatten().collect();
    let budget = Some(report.frame_summary.budget_ms);
    let chart = page::lines("Time by frame, with the budget dashed", &lines, Unit::Count, Unit::Millis, budget);
    page::section("Frames", &report.frame_metric, chart)
}

/// The costliest frames. One that a later step had drawn is two entries, each with its own step.
fn slowest_bars(report: &Report) -> Vec<Bar> {
    let mut parts = BTreeMap::<_, Cost>::new();
    for frame in &report.frame_diagnostics {
        for (phase, ms) in frame.phases() {
            parts.entry((frame.frame_index, payer(frame, phase))).or_default()[position(phase)] = ms;
        }
    }
    let total = |cost: &Cost| cost.iter().sum::<f64>();
    let mut parts: Vec<_> = parts.into_iter().collect();
    parts.sort_by(|a, b| total(&b.1).total_cmp(&total(&a.1)));
    let bar = |((frame, step), cost): ((usize, Option<usize>), Cost)| {
        let largest = PHASES.iter().zip(cost).max_by(|a, b| a.1.total_cmp(&b.1)).map_or("", |((_, name), _)| name);
        let label = format!("Frame {frame} · {}", report.step_label(step));
        Bar { label, cost, words: html! { (millis(total(&cost))) " · " (largest) } }
    };
    parts.into_iter().take(SLOWEST_FRAMES).map(bar).collect()
}

fn slowest(report: &Report) -> Markup {
    let mut spans = Table::new(["Span", "Count", "Total", "p95", "Longest"]);
    for (name, phase) in &report.metrics.phases {
        let [total, p95, max] = [phase.total_ms, phase.p95_ms, phase.max_ms].map(millis);
        spans.row([name.clone(), phase.count.to_string(), total, p95, max]);
    }
    let body = html! {
        (bars(&slowest_bars(report), Some(report.frame_summary.budget_ms)))
        details { summary { "All spans" } (spans.html()) }
    };
    page::section(
        "Slowest frames",
        "Each with the step that caused it and its largest phase. Drawing counts for the step that asked for it. The dashed line is the budget.",
        body,
    )
}

fn process(report: &Report) -> Markup {
    let metrics = &report.process_metrics;
    let chart = |title: &str, label: &str, series, unit, value: fn(&Sample) -> Option<f64>| {
        let points = metrics.samples.iter().filter_map(|sample| Some((sample.timestamp_ms, value(sample)?))).collect();
        page::lines(title, &[Line { label: label.to_owned(), series, points }], Unit::Millis, unit, None)
    };
    let body = html! {
        @if let Some(reason) = &metrics.unavailable { p.notice { (plain(reason)) } }
        @if !metrics.samples.is_empty() { div.grid {
            (chart("CPU", "of one core, since the sample before", 1, Unit::Percent, |sample| sample.cpu_percent))
            (chart("Memory", "resident", 2, Unit::Bytes, |sample| Some(sample.rss_bytes as f64)))
        } }
    };
    page::section("Process", &format!("{} over the wall time.", text::count(metrics.samples.len(), "sample")), body)
}

fn about(report: &Report) -> Markup {
    let modules = or_absent(report.module_cache, |cache| format!("{} cached, {} compiled", cache.hits, cache.misses));
    let facts = [
        ("Viewport", or_absent(report.viewport.as_ref(), viewport_words)),
        ("Adapter", or_absent(report.adapter.as_ref(), adapter_words)),
        ("Features", report.features.join(", ")),
        ("Modules", modules),
    ];
    let body = html! {
        (page::facts(facts))
        ul.muted { @for limitation in &report.limitations { li { (prose(limitation)) } } }
        p.muted { "Beside this page: " a href=(FILE_NAME) { (FILE_NAME) } ", and " a href=(TRACE) { (TRACE) } " for Perfetto." }
    };
    page::section("About this run", "", body)
}
