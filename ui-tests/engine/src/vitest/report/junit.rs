//! `junit.xml`, with the class names and names that Vitest's reporter gives.

use std::path::Path;

use maud::{Markup, html};
use timetrial::text;

use super::terminal;
use crate::vitest::results::{Failure, FileResult, Results, Status, Stream};

/// Without the characters that XML cannot hold.
fn clean(text: &str) -> String {
    text::plain(text).replace(['\u{fffe}', '\u{ffff}'], "")
}

fn seconds(ms: Option<f64>) -> Option<String> {
    ms.map(|ms| format!("{:.6}", ms / 1e3))
}

fn failures(root: &Path, errors: &[Failure]) -> Markup {
    html! {
        @for error in errors {
            failure message=(clean(&error.message)) type=(clean(&error.name)) { (clean(&terminal::failure(root, error))) }
        }
    }
}

fn output(file: &FileResult, test: &str, stream: Stream) -> Option<String> {
    let logs = file.logs.iter().filter(|log| log.stream == stream && log.test.as_deref() == Some(test));
    Some(clean(&logs.map(|log| log.text.as_str()).collect::<Vec<_>>().join("\n"))).filter(|text| !text.is_empty())
}

struct Counts {
    tests: usize,
    failures: usize,
    errors: usize,
}

/// Unhandled errors are one more case, so that a CI server which reads only this file sees them.
fn counts(file: &FileResult, results: &Results) -> Counts {
    let errors = usize::from(!file.unhandled.is_empty() && !results.ignore_unhandled);
    Counts {
        tests: file.tests.len() + file.suites.len() + errors,
        failures: file.count(Status::Failed) + file.suites.len(),
        errors,
    }
}

fn suite(file: &FileResult, results: &Results) -> Markup {
    let (root, counts) = (&results.root, counts(file, results));
    let class = clean(&file.name(root));
    let skipped = file.count(Status::Skipped) + file.count(Status::Todo);
    html! {
        testsuite name=(class) tests=(counts.tests) failures=(counts.failures) errors=(counts.errors) skipped=(skipped)
            time=[seconds(file.duration_ms)] {
            "\n"
            @for test in &file.tests {
                testcase classname=(class) name=(clean(&test.name())) time=[seconds(test.duration_ms)] {
                    @if let Some(text) = output(file, &test.id, Stream::Stdout) { system-out { (text) } }
                    @if let Some(text) = output(file, &test.id, Stream::Stderr) { system-err { (text) } }
                    @if !matches!(test.status, Status::Passed | Status::Failed) { skipped {} }
                    @if test.status == Status::Failed && test.errors.is_empty() { failure {} }
                    (failures(root, &test.errors))
                }
                "\n"
            }
            @for suite in &file.suites {
                testcase classname=(class) name=(suite.names.last().map_or(class.clone(), |name| clean(name))) {
                    (failures(root, &suite.errors))
                }
                "\n"
            }
            @if counts.errors > 0 {
                testcase classname=(class) name="Unhandled errors" {
                    @for it in &file.unhandled {
                        error message=(clean(&it.message)) type=(clean(&it.name)) { (clean(&terminal::failure(root, it))) }
                    }
                }
                "\n"
            }
        }
        "\n"
    }
}

pub fn document(results: &Results) -> String {
    let total = |part: fn(Counts) -> usize| results.files.iter().map(|file| part(counts(file, results))).sum::<usize>();
    let problems = results.problems.len();
    let suites = html! {
        testsuites name="vitest tests" tests=(total(|it| it.tests) + problems) failures=(total(|it| it.failures))
            errors=(total(|it| it.errors) + problems) time=[seconds(Some(results.duration_ms))] {
            "\n"
            @for file in &results.files { (suite(file, results)) }
            @if problems > 0 {
                testsuite name="timetrial-ui" tests=(problems) failures="0" errors=(problems) skipped="0" {
                    @for problem in &results.problems {
                        testcase classname="timetrial-ui" name="The run" { error message=(clean(problem)) {} }
                    }
                }
                "\n"
            }
        }
    };
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\" ?>\n{}\n", suites.into_string())
}
