//! A suite's `index.html` and `junit.xml`.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, PreEscaped, html};
use timetrial::page;
use timetrial::text::{self, millis, or_absent, plain, prose};

use super::PAGE;
use super::page::{Embedder, message};
use crate::report::LOG;
use crate::report::suite::{Run, SuiteReport, Trial};

pub const INDEX: &str = "index.html";
pub const JUNIT: &str = "junit.xml";

fn link(run: &Run, file: &str) -> String {
    let mut url = url::Url::parse("file:///").expect("it is a URL");
    url.path_segments_mut().expect("it has a path").clear().extend(run.folder.split('/')).push(file);
    format!(".{}", url.path())
}

fn title(name: &str, trial: &Trial) -> Markup {
    html! { @if let Some(run) = &trial.run { a href=(link(run, PAGE)) { (plain(name)) } } @else { (plain(name)) } }
}

fn failure(name: &str, trial: &Trial, pictures: &mut Embedder<impl Fn(&str) -> Option<Vec<u8>>>) -> Markup {
    let picture =
        trial.run.as_ref().and_then(|run| pictures.source(&format!("{}/{}", run.folder, run.picture.as_ref()?)));
    html! { section.failed {
        div {
            h2 { (title(name, trial)) " " span.badge.bad { "failed" } }
            @if let Some(step) = trial.run.as_ref().and_then(|run| run.failed_step.as_deref()) { p { "At step " (plain(step)) } }
            (message(trial.error.as_deref().unwrap_or_default()))
            @if let Some(run) = &trial.run { p.muted { a href=(link(run, PAGE)) { "Report" } " · " a href=(link(run, LOG)) { "Log" } } }
        }
        @if let Some(source) = picture { img src=(source) alt="The picture of the failure"; }
    } }
}

fn passed(name: &str, trial: &Trial) -> Markup {
    html! { li {
        span { (title(name, trial)) }
        span.muted {
            (millis(trial.wall_ms))
            @if let Some(run) = &trial.run {
                " · " (text::count(run.steps, "step"))
                " · frames " (or_absent(run.p95_frame_ms, millis))
                " · " (or_absent(run.peak_rss_bytes, |bytes| text::bytes(bytes as f64)))
            }
        }
    } }
}

/// `read` gives a file of the suite's output folder.
pub fn index(report: &SuiteReport, read: impl Fn(&str) -> Option<Vec<u8>>) -> String {
    let (bad, good): (Vec<_>, Vec<_>) = report.trials.iter().partition(|(_, trial)| trial.error.is_some());
    let (all, mut pictures) = (text::count(report.trials.len(), "script"), Embedder::new(read));
    let warnings: BTreeSet<_> =
        report.trials.values().flat_map(|trial| &trial.run).flat_map(|run| &run.warnings).collect();
    let hint = "Each with its wall time, its steps, the 95th percentile of its frame times, and its peak memory.";
    let body = html! {
        style { (PreEscaped(include_str!("page.css"))) }
        @if bad.is_empty() {
            p.notice.good { strong { "Passed" } ": " (all) "." }
        } @else {
            p.notice.bad { strong { "Failed" } ": " (bad.len()) " of " (all) "." }
        }
        @for warning in warnings { p.notice.failure { (prose(warning)) } }
        @for (name, trial) in &bad { (failure(name, trial, &mut pictures)) }
        @if !good.is_empty() {
            (page::section("Passed", hint, html! { ul.scripts { @for (name, trial) in &good { (passed(name, trial)) } } }))
        }
    };
    page::document("UI tests", "The scripts of the last run, failures first", body)
}

/// Without the characters that XML cannot hold, even escaped.
fn xml_text(text: &str) -> String {
    plain(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// One `testsuite` for each app.
pub fn junit(report: &SuiteReport) -> String {
    let mut apps = BTreeMap::<&str, Vec<(&str, &Trial)>>::new();
    for (name, trial) in &report.trials {
        let (app, script) = name.split_once("::").unwrap_or(("", name));
        apps.entry(app).or_default().push((script, trial));
    }
    let seconds = |ms: f64| format!("{:.3}", ms / 1e3);
    let case = |app: &str, script: &str, trial: &Trial| {
        html! { testcase classname=(xml_text(app)) name=(xml_text(script)) time=(seconds(trial.wall_ms)) {
            @if let Some(error) = trial.error.as_deref().map(xml_text) {
                failure message=(error.lines().next().unwrap_or_default()) { (error) }
            }
        } "\n" }
    };
    let failures = report.trials.values().filter(|trial| trial.error.is_some()).count();
    let document = html! {
        testsuites name="timetrial-ui" tests=(report.trials.len()) failures=(failures) { "\n"
            @for (app, trials) in &apps {
                @let failures = trials.iter().filter(|(_, trial)| trial.error.is_some()).count();
                @let time = seconds(trials.iter().map(|(_, trial)| trial.wall_ms).sum());
                testsuite name=(xml_text(app)) tests=(trials.len()) failures=(failures) time=(time) { "\n"
                    @for (script, trial) in trials { (case(app, script, trial)) }
                } "\n"
            }
        }
    };
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}\n", document.into_string())
}
