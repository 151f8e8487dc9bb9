//! A run for other programs: JUnit for CI, and every raw sample as CSV.

use maud::html;
use timetrial::text::{one_line, plain, spreadsheet};

use crate::error::{Error, Result};
use crate::figures::{Entry, Figures};
use crate::results::{Results, Status};

/// What a test case says beside its name.
enum Outcome {
    Passed,
    Failure(String),
    Error(String),
    Skipped(String),
}

fn outcome(entry: &Entry<'_>, test: &str) -> Outcome {
    let result = entry.result;
    let failure = result.finished().iter().find_map(|rep| {
        let failed = rep.failures().find(|one| one.id == test)?;
        Some(format!(
            "{} in rep {}: {}",
            failed.status.name(),
            rep.index,
            failed.error.as_deref().unwrap_or("no message")
        ))
    });
    match (result.problem(), failure) {
        (Some(problem), _) if result.status == Status::Unsupported => Outcome::Skipped(problem),
        (Some(problem), _) => Outcome::Error(problem),
        (None, Some(failure)) => Outcome::Failure(failure),
        (None, None) if entry.samples.by_test.get(test).is_some_and(|test| test.all.is_empty()) => {
            Outcome::Skipped("its suite skipped it".to_owned())
        }
        (None, None) => Outcome::Passed,
    }
}

/// A case for each test, and one named `command` for a failure that no test accounts for.
fn cases<'a>(results: &'a Results, entry: &Entry<'a>) -> Vec<(&'a str, Outcome)> {
    let ids: Vec<&str> = match results.method.as_ref().and_then(|method| method.selection.get(entry.id())) {
        Some(selected) if !selected.is_empty() => selected.iter().map(String::as_str).collect(),
        None if !results.discovered() => Vec::from_iter(results.test_ids()),
        _ => entry.samples.by_test.keys().copied().collect(),
    };
    let mut cases: Vec<(&str, Outcome)> = ids.into_iter().map(|id| (id, outcome(entry, id))).collect();
    if let Some(why) = entry.result.finished().iter().find_map(|rep| rep.command_failure.clone()) {
        cases.push(("command", Outcome::Error(why)));
    } else if cases.is_empty() {
        cases.push(("command", outcome(entry, "")));
    }
    cases
}

/// XML has no way to write these, nor the control characters that [`plain`] drops.
fn legal(text: &str) -> String {
    plain(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// A suite for each framework and a case for each test, whose time is its warm median.
pub fn junit(results: &Results) -> String {
    let figures = Figures::of(results);
    let suites = figures.entries.iter().map(|entry| {
        let cases = cases(results, entry);
        let total = |is: fn(&Outcome) -> bool| cases.iter().filter(|(_, outcome)| is(outcome)).count();
        let time = |id: &str| Some(format!("{:.3}", entry.stats.as_ref()?.per_test.get(id)?.duration.0?.median / 1e3));
        let name = legal(entry.id());
        html! {
            testsuite name=(name) tests=(cases.len()) failures=(total(|one| matches!(one, Outcome::Failure(_))))
                errors=(total(|one| matches!(one, Outcome::Error(_)))) skipped=(total(|one| matches!(one, Outcome::Skipped(_)))) {
                "\n"
                @for (id, outcome) in &cases {
                    testcase classname=(name) name=(legal(id)) time=[time(id)] {
                        @match outcome {
                            Outcome::Passed => {}
                            Outcome::Failure(why) => failure message=(one_line(&legal(why))) { (legal(why)) },
                            Outcome::Error(why) => error message=(one_line(&legal(why))) { (legal(why)) },
                            Outcome::Skipped(why) => skipped message=(one_line(&legal(why))) {},
                        }
                    }
                    "\n"
                }
            }
            "\n"
        }
    });
    let document = html! { testsuites name=(legal(&results.id)) { "\n" @for suite in suites { (suite) } } };
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}\n", document.into_string())
}

const COLUMNS: [&str; 11] = [
    "framework",
    "round",
    "rep",
    "cold",
    "rep_wall_ms",
    "rep_cpu_seconds",
    "rep_rss_peak_bytes",
    "test",
    "status",
    "duration_ms",
    "error",
];

/// A line for each test of each repetition. What was not measured is empty.
pub fn csv(results: &Results) -> Result<String> {
    fn cell(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    let failed = |error: &dyn std::fmt::Display| Error::Failed(format!("cannot write CSV: {error}"));
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(COLUMNS).map_err(|error| failed(&error))?;
    for result in &results.frameworks {
        for (rep, test) in result.finished().iter().flat_map(|rep| rep.tests.iter().map(move |test| (rep, test))) {
            let used = rep.resources.as_ref();
            let record = [
                spreadsheet(&result.framework),
                rep.round.unwrap_or(1).to_string(),
                rep.index.to_string(),
                rep.cold.to_string(),
                rep.wall_ms.to_string(),
                cell(used.and_then(|used| used.cpu_seconds)),
                cell(used.and_then(|used| used.rss_peak_bytes)),
                spreadsheet(&test.id),
                test.status.name().to_owned(),
                cell(test.duration_ms),
                cell(test.error.as_deref().map(spreadsheet)),
            ];
            writer.write_record(record).map_err(|error| failed(&error))?;
        }
    }
    Ok(String::from_utf8_lossy(&writer.into_inner().map_err(|error| failed(&error))?).into_owned())
}
