//! `index.html`: the failures, each with its diff, its source, the DOM and a picture, and then every file.

use std::path::Path;

use maud::{Markup, html};
use timetrial::text::{self, Table, plain};
use timetrial::{files, page};

use super::terminal::{self, title};
use crate::views::Embedder;
use crate::vitest::results::{Failure, FileResult, Results, Runner, Status, TestResult};

fn diff(diff: &str) -> Markup {
    let colour = |line: &str| match line.chars().next() {
        Some('-') => Some("color: var(--good)"),
        Some('+') => Some("color: var(--bad)"),
        _ => None,
    };
    html! { pre { @for line in plain(diff).lines() { span style=[colour(line)] { (line) "\n" } } } }
}

fn errors(root: &Path, errors: &[Failure]) -> Markup {
    html! {
        @for error in errors {
            @let message = plain(&format!("{}: {}", error.name, error.message));
            @let (first, rest) = message.split_once('\n').unwrap_or((&message, ""));
            p.notice.bad { (first) }
            @if !rest.trim().is_empty() { details { summary { "The rest of the message" } pre { (rest.trim_matches('\n')) } } }
            @if let Some(text) = &error.diff { (diff(text)) }
            @if !error.frames.is_empty() { pre { (terminal::place(root, error)) } }
        }
    }
}

fn page_then(test: &TestResult, pictures: &mut Embedder<impl Fn(&str) -> Option<Vec<u8>>>) -> Markup {
    let source = test.picture.as_ref().and_then(|name| pictures.source(name.to_str()?));
    html! {
        @if let Some(source) = source {
            figure {
                img src=(source) alt="The page when the test failed";
                figcaption.muted { "The page when the test failed" }
            }
        } @else if let Some(name) = &test.picture {
            p.muted { "Picture: " (name.display()) }
        }
        @if let Some(dom) = &test.dom { details { summary { "The DOM when the test failed" } pre { (plain(dom)) } } }
    }
}

fn failures(results: &Results, out: &Path) -> Vec<Markup> {
    let (root, mut cards) = (&results.root, Vec::new());
    let mut pictures = Embedder::new(|name| files::read(&out.join(name)).ok());
    let card = |name: String, body: Markup| html! { div.card { h3 { (plain(&name)) } (body) } };
    for file in &results.files {
        cards
            .extend(file.suites.iter().map(|suite| card(title(root, file, &suite.names), errors(root, &suite.errors))));
        for test in file.tests.iter().filter(|test| test.status == Status::Failed) {
            let body = html! { (errors(root, &test.errors)) (page_then(test, &mut pictures)) };
            cards.push(card(title(root, file, &test.names), body));
        }
        if !file.unhandled.is_empty() {
            cards.push(card(format!("{}: unhandled errors", title(root, file, &[])), errors(root, &file.unhandled)));
        }
    }
    cards
}

fn file(root: &Path, file: &FileResult) -> Markup {
    let mut table = Table::new(["Test", "Result", "Time"]);
    for test in &file.tests {
        table.row([test.name(), test.status.word().to_owned(), text::or_absent(test.duration_ms, text::millis)]);
    }
    let (class, verdict) = match file.status() {
        _ if file.needs_node.is_some() && file.runner == Runner::Host => ("warn", "needs Node"),
        Status::Passed => ("good", "passed"),
        Status::Failed => ("bad", "failed"),
        _ => ("warn", "skipped"),
    };
    html! {
        details {
            summary {
                span class={ "badge " (class) } { (verdict) } " " (plain(&title(root, file, &[]))) " "
                span.muted {
                    (terminal::tally(|status| file.count(status)))
                    @if file.runner == Runner::Vitest { ", run in Vitest" }
                }
            }
            @if !table.is_empty() { (table.html()) }
            @for log in &file.logs { pre { (plain(&log.text)) } }
        }
    }
}

pub fn document(results: &Results, out: &Path) -> String {
    let cards = failures(results, out);
    let mut differences = Table::new(["Test", "Here", "In Vitest"]);
    for difference in results.verification.iter().flat_map(|verification| &verification.differences) {
        differences.row([&difference.name, &difference.host, &difference.vitest]);
    }
    let body = html! {
        @if results.passed() { p.notice.good { "The run passed." } } @else { p.notice.bad { "The run failed." } }
        @for problem in &results.problems { pre { (plain(problem)) } }
        (page::facts(terminal::figures(results)))
        @if !results.ignored_options.is_empty() {
            p.muted { "Ignored options: " (plain(&results.ignored_options.join(", "))) }
        }
        @if !differences.is_empty() { (page::section("Different verdicts", "", differences.html())) }
        @if !cards.is_empty() { (page::section("Failures", "", html! { @for card in cards { (card) } })) }
        (page::section("Files", "Times are real time.", html! { @for it in &results.files { (file(&results.root, it)) } }))
    };
    let subtitle = format!("{}, with Vitest {}", results.root.display(), results.vitest_version);
    page::document("Vitest tests in the host", &subtitle, body)
}
