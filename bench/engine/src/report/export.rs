//! A run for other programs: JUnit for CI, and every raw sample as CSV.

use maud::html;
use timetrial::text::{one_line, plain, spreadsheet};

use crate::error::{Error, Result};
use crate::figures::Figures;
use crate::results::{FrameworkResult, Results, Status};

/// What a test case says beside its name.
enum Outcome {
    Passed,
    Failure(String),
    Error(String),
    Skipped(String),
}

fn outcome(result: &FrameworkResult, test: &str) -> Outcome {
    let failure = result.finished().iter().find_map(|rep| {
        let failed = rep.tests.iter().find(|one| one.id == test && !one.passed())?;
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
        (None, None) => Outcome::Passed,
    }
}

/// XML has no way to write these, nor the control characters that [`plain`] drops.
fn legal(text: &str) -> String {
    plain(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// A suite for each framework and a case for each test, whose time is its warm median.
pub fn junit(results: &Results) -> String {
    let figures = Figures::of(results);
    let suites = figures.entries.iter().map(|entry| {
        let selected = results.method.as_ref().and_then(|method| method.selection.get(entry.id()));
        let ids: Vec<&str> = selected.map_or_else(|| Vec::from_iter(results.test_ids()), |ids| ids.iter().map(String::as_str).collect());
        let cases: Vec<(&str, Outcome)> = ids.into_iter().map(|id| (id, outcome(entry.result, id))).collect();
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
