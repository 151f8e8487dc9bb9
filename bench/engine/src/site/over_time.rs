//! Each suite's and each test's time over the dates.

use indexmap::{IndexMap, IndexSet};
use maud::{Markup, html};
use timetrial::page::{self, Date, Unit};
use timetrial::stats::gate::Role;
use timetrial::stats::usual_ranges;
use timetrial::text::{count, prose};

use super::{Colours, Shown};
use crate::history::{Course, Record, Setting};
use crate::report::summary::{Cell, Summary};

/// More columns than this could not be told apart.
const MOST_RUNS: usize = 120;
/// The charts of more tests are folded, and have no link for each run, which would make the page very large.
const FEW_TESTS: usize = 12;

const HINT: &str = "Each dot is a run's warm median; choose one to open that run. From four runs on, the band is the \
    range that 95% of runs at that level lie in. It leaves out the runs that did not pass the gate.";

/// One test in one run, by framework.
type Cells = IndexMap<String, Cell>;

/// A section for each kind of machine and device that has several runs, the one with the newest run first.
pub fn sections(runs: &[Shown<'_>], colours: &Colours<'_>) -> Markup {
    let mut by_setting: IndexMap<Setting, Vec<&Shown<'_>>> = IndexMap::new();
    runs.iter().rev().for_each(|run| by_setting.entry(Setting::of(&run.record.summary)).or_default().push(run));
    html! {
        @for (setting, newest_first) in by_setting.iter().filter(|(_, runs)| runs.len() > 1) {
            @let runs = Vec::from_iter(newest_first.iter().copied().take(MOST_RUNS).rev());
            @let title = format!("Over time: {} on {}, {}", count(runs.len(), "run"), setting.machine, setting.device);
            (page::section(&title, HINT, charts(&runs, colours)))
        }
    }
}

fn charts(runs: &[&Shown<'_>], colours: &Colours<'_>) -> Markup {
    let records: Vec<&Record> = runs.iter().map(|run| run.record).collect();
    let trends = records.split_last().map(|(now, earlier)| Course::of(earlier, now).trends()).unwrap_or_default();
    let date = |run: &&Shown<'_>| Date {
        label: run.label(),
        detail: format!("{} {}", run.label(), run.detail()),
        href: format!("#{}", run.id()),
    };
    let dates: Vec<Date> = runs.iter().map(date).collect();
    let own = records.iter().flat_map(|run| run.summary.own_frameworks());
    let frameworks: IndexSet<&str> = own.map(|one| one.framework.as_str()).collect();
    let line = |framework: &str, values: Vec<Option<f64>>| {
        let usual = values.iter().zip(&records).map(|(value, run)| value.filter(|_| run.role != Role::Rejected));
        let accepted = Vec::from_iter((0..records.len()).filter(|position| records[*position].role == Role::Accepted));
        let mut ranges = usual_ranges(&Vec::from_iter(usual), &accepted);
        // A rejected run is shown against the range that it was judged by.
        for position in (1..ranges.len()).filter(|position| records[*position].role == Role::Rejected) {
            ranges[position] = ranges[position - 1];
        }
        let (label, series) = (framework.to_owned(), colours.of(framework));
        values.iter().any(Option::is_some).then_some(page::Course { label, series, values, ranges })
    };
    let suite = |framework: &&str| {
        let median = |run: &Summary| run.framework(framework)?.figures.median_ms();
        line(framework, records.iter().map(|run| median(&run.summary)).collect())
    };
    // The newest run gives the order and the titles.
    let mut tests: IndexMap<&str, (&str, Vec<Option<&Cells>>)> = IndexMap::new();
    for (position, run) in records.iter().enumerate().rev() {
        for test in &run.summary.tests {
            let (_, cells) = tests.entry(&test.id).or_insert_with(|| (&test.title, vec![None; records.len()]));
            cells[position] = Some(&test.cells);
        }
    }
    html! {
        @for trend in &trends { p.notice { (prose(&trend.text)) } }
        div.grid {
            @for course in frameworks.iter().filter_map(suite) {
                (page::dates(&course.label, &dates, std::slice::from_ref(&course), Unit::Millis, true))
            }
        }
        details open[tests.len() <= FEW_TESTS] {
            summary { "Each test" }
            div.grid {
                @for (title, cells) in tests.values() {
                    @let times = |id: &str| cells.iter().map(|run| (*run)?.get(id)?.time_ms()).collect();
                    @let lines = Vec::from_iter(frameworks.iter().filter_map(|id| line(id, times(id))));
                    @if !lines.is_empty() { (page::dates(title, &dates, &lines, Unit::Millis, tests.len() <= FEW_TESTS)) }
                }
            }
        }
    }
}
