//! The figures of one run, each with its values in the runs before it.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use timetrial::page::Unit;
use timetrial::stats::gate::{Family, Figure, History, Role, Rule, Trend};
use timetrial::stats::median;
use timetrial::text::listed;

use super::Record;
use crate::report::summary::{Cell, FrameworkFigures, Summary};

pub const SUITE_TIME: Rule = Rule {
    column: "Framework",
    unit: Unit::Millis,
    measure: "as long",
    family: Family::Wholes,
    limit: None,
    least: 0.0,
};
/// Reports give a test's time in whole milliseconds at best, so a smaller rise than `least` means nothing.
pub const TEST_TIME: Rule = Rule { column: "Test", family: Family::Parts, least: 5.0, ..SUITE_TIME };

/// The titles of a comparison's tables.
pub mod table {
    pub const SUITES: &str = "Suite median (warm)";
    pub const TOTAL_CPU: &str = "Total CPU-seconds per rep (warm)";
    pub const CPU: &str = "Host CPU-seconds per rep (warm)";
    pub const MEMORY: &str = "Host peak RSS per rep (warm)";

    pub fn tests(framework: &str) -> String {
        format!("Per-test: {framework}")
    }
}

pub struct Course {
    pub history: History,
    pub suites: Vec<Figure>,
    pub total_cpu: Vec<Figure>,
    pub cpu: Vec<Figure>,
    pub memory: Vec<Figure>,
    pub tests: Vec<Figure>,
    /// Which tests came and went.
    pub remarks: Vec<String>,
    /// The frameworks whose suites cannot be compared, since their tests changed and have no times or none in common.
    pub entangled: Vec<String>,
}

/// One figure in one run.
#[derive(Clone, Default)]
struct Value {
    median: Option<f64>,
    samples: Vec<f64>,
}

/// One framework in one run.
struct Turn<'a> {
    in_baseline: bool,
    figures: Option<&'a FrameworkFigures>,
    /// The tests that it ran.
    cells: IndexMap<&'a str, &'a Cell>,
}

impl Course {
    pub fn of(earlier: &[&Record], now: &Record) -> Self {
        let mut course = Self {
            history: History { earlier: earlier.iter().map(|run| run.run()).collect(), now: now.run() },
            suites: Vec::new(),
            total_cpu: Vec::new(),
            cpu: Vec::new(),
            memory: Vec::new(),
            tests: Vec::new(),
            remarks: Vec::new(),
            entangled: Vec::new(),
        };
        for id in now.summary.own_frameworks().map(|one| one.framework.as_str()) {
            let turns =
                Vec::from_iter(earlier.iter().map(|run| Turn::of(&run.summary, id, run.role != Role::Rejected)));
            let latest = Turn::of(&now.summary, id, false);
            course.add_suite(id, &turns, &latest);
            course.add_tests(id, &turns, &latest);
        }
        course
    }

    fn add_suite(&mut self, id: &str, turns: &[Turn<'_>], latest: &Turn<'_>) {
        let baseline = || turns.iter().filter(|turn| turn.in_baseline && turn.median_ms().is_some());
        let mut usual: IndexMap<&str, Vec<f64>> = IndexMap::new();
        for (test, cell) in baseline().flat_map(|turn| &turn.cells) {
            usual.entry(test).or_default().extend(cell.time_ms());
        }
        // Only a suite that has a time says which tests it is made of.
        let compared = baseline().next_back().filter(|_| latest.median_ms().is_some());
        let common = usual.iter().filter(|(test, _)| latest.cells.contains_key(*test));
        let common: HashMap<&str, Option<f64>> = common.map(|(test, times)| (*test, median(times))).collect();
        let share = |turn: &Turn<'_>| if compared.is_some() { turn.share_on(&common) } else { Some(1.0) };
        if let Some(newest) = compared {
            let added = Vec::from_iter(latest.cells.keys().copied().filter(|test| !usual.contains_key(test)));
            let removed = Vec::from_iter(newest.cells.keys().copied().filter(|test| !latest.cells.contains_key(test)));
            for (tests, which) in [(added, "new tests"), (removed, "tests that B no longer runs")] {
                let remark = format!("{id} is compared without the {which}: {}.", listed(&tests));
                self.remarks.extend((!tests.is_empty()).then_some(remark));
            }
            if share(latest).is_none() || baseline().all(|turn| share(turn).is_none()) {
                self.entangled.push(id.to_owned());
                return;
            }
        }

        let figure = |title: &str, scaled: bool, read: fn(&FrameworkFigures) -> Value| {
            let value = |turn: &Turn<'_>| Some(read(turn.figures?).times(if scaled { share(turn)? } else { 1.0 }));
            figure(title.to_owned(), id, id.to_owned(), turns, latest, value)
        };
        let measured = |figure: &Figure| figure.earlier.iter().chain([&figure.now]).any(|samples| !samples.is_empty());
        self.suites.push(figure(table::SUITES, true, |one| {
            Value::of(one.median_ms(), one.rounds_ms.as_ref().or(one.samples_ms.as_ref()))
        }));
        let total = figure(table::TOTAL_CPU, true, |one| {
            Value::of(one.total_cpu_seconds_per_rep, one.total_cpu_samples.as_ref()).times(1e3)
        });
        let cpu =
            figure(table::CPU, true, |one| Value::of(one.cpu_seconds_per_rep, one.cpu_samples.as_ref()).times(1e3));
        let memory = figure(table::MEMORY, false, |one| Value::of(one.rss_peak_bytes, one.rss_samples.as_ref()));
        self.total_cpu.extend(Some(total).filter(measured));
        self.cpu.extend(Some(cpu).filter(measured));
        self.memory.extend(Some(memory).filter(measured));
    }

    fn add_tests(&mut self, id: &str, turns: &[Turn<'_>], latest: &Turn<'_>) {
        // A framework that failed has no tests, and must not pass for that reason.
        let newest = turns.iter().rfind(|turn| turn.in_baseline && !turn.cells.is_empty());
        let tests = newest.filter(|_| latest.cells.is_empty()).unwrap_or(latest).cells.keys();
        self.tests.extend(tests.map(|test| {
            let value =
                |turn: &Turn<'_>| turn.cells.get(test).map(|cell| Value::of(cell.time_ms(), cell.samples_ms.as_ref()));
            figure(table::tests(id), test, format!("{test} in {id}"), turns, latest, value)
        }));
    }

    /// The moves of each suite, and of those tests whose suite did not move as a whole.
    pub fn trends(&self) -> Vec<Trend> {
        let mut trends = self.history.trends(&SUITE_TIME, &self.suites);
        let moved: HashSet<String> = trends.iter().map(|trend| table::tests(&trend.subject)).collect();
        let others = Vec::from_iter(self.tests.iter().filter(|test| !moved.contains(&test.table)).cloned());
        trends.extend(self.history.trends(&TEST_TIME, &others));
        trends
    }
}

/// An earlier run counts by its median. Only where there is just one are its samples needed, for a spread.
fn figure<'a>(
    table: String,
    name: &str,
    subject: String,
    turns: &[Turn<'a>],
    latest: &Turn<'a>,
    value: impl Fn(&Turn<'a>) -> Option<Value>,
) -> Figure {
    let values: Vec<Value> = turns.iter().map(|turn| value(turn).unwrap_or_default()).collect();
    let alone =
        turns.iter().zip(&values).filter(|(turn, value)| turn.in_baseline && value.median.is_some()).count() == 1;
    let earlier = values.into_iter().map(|value| if alone { value.samples } else { Vec::from_iter(value.median) });
    let now = value(latest).unwrap_or_default().samples;
    Figure { table, name: name.to_owned(), subject, earlier: earlier.collect(), now }
}

impl Value {
    fn of(median: Option<f64>, samples: Option<&Vec<f64>>) -> Self {
        let samples = samples.filter(|samples| median.is_some() && !samples.is_empty());
        Self { median, samples: samples.cloned().unwrap_or_else(|| Vec::from_iter(median)) }
    }

    fn times(self, factor: f64) -> Self {
        let samples = self.samples.iter().map(|sample| sample * factor).collect();
        Self { median: self.median.map(|median| median * factor), samples }
    }
}

impl<'a> Turn<'a> {
    fn of(run: &'a Summary, framework: &str, in_baseline: bool) -> Self {
        let cells = run.tests.iter().filter_map(|test| Some((test.id.as_str(), test.cells.get(framework)?)));
        Self {
            in_baseline,
            figures: run.framework(framework).map(|one| &one.figures),
            cells: cells.filter(|(_, cell)| !cell.is_skipped()).collect(),
        }
    }

    fn median_ms(&self) -> Option<f64> {
        self.figures?.median_ms()
    }

    /// What the suite would have taken with just the `common` tests, over what it took. Other tests are taken out by
    /// their own times. One that it did not have yet is put in at its usual time, at the pace of the rest.
    fn share_on(&self, common: &HashMap<&str, Option<f64>>) -> Option<f64> {
        let (shared, others): (Vec<_>, Vec<_>) = self.cells.iter().partition(|(test, _)| common.contains_key(*test));
        let absent = Vec::from_iter(common.iter().filter(|(test, _)| !self.cells.contains_key(*test)));
        if others.is_empty() && absent.is_empty() {
            return Some(1.0);
        }
        let taken_out: f64 = others.iter().map(|(_, cell)| cell.time_ms()).sum::<Option<f64>>()?;
        let mut put_in: f64 = absent.iter().map(|(_, usual)| **usual).sum::<Option<f64>>()?;
        if put_in > 0.0 {
            let timed = shared.iter().filter_map(|(test, cell)| cell.time_ms().zip(common[*test]));
            let (own, usual): (Vec<f64>, Vec<f64>) = timed.unzip();
            // A run that lacks most of the suite says too little about it.
            let usual = Some(usual.iter().sum::<f64>()).filter(|usual| *usual >= put_in)?;
            put_in *= own.iter().sum::<f64>() / usual;
        }
        let at_once = self.figures?.parallelism.unwrap_or(1.0);
        Some(1.0 + (put_in - taken_out) / at_once / self.median_ms()?)
            .filter(|share| *share > 0.0 && !shared.is_empty())
    }
}
