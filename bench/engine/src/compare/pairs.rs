//! Frameworks that were each measured twice: in two runs, or at two commits in one.

use indexmap::IndexSet;
use timetrial::stats::Ratio;
use timetrial::stats::gate::{Comparison, Finding, Row, Rule, Side};
use timetrial::text::{listed, percent};

use super::Limits;
use crate::figures::{Entry, Figures, Times, rep};
use crate::history::table;
use crate::report;
use crate::results::Rep;

/// One framework in A and in B.
pub struct Pair<'a> {
    earlier: &'a Entry<'a>,
    later: &'a Entry<'a>,
    /// The tests that its suites are compared on, if the two ran others too.
    common: Option<IndexSet<&'a str>>,
}

impl<'a> Pair<'a> {
    /// Compares the whole suites, whatever their tests.
    pub fn whole(earlier: &'a Entry<'a>, later: &'a Entry<'a>) -> Self {
        Self { earlier, later, common: None }
    }

    /// Compares the suites less the tests that only one of them ran.
    pub fn on_common_tests(earlier: &'a Entry<'a>, later: &'a Entry<'a>) -> Self {
        let (then, now) = (earlier.samples.ran(), later.samples.ran());
        let differ = then != now && !then.is_empty() && !now.is_empty();
        Self { earlier, later, common: differ.then(|| &then & &now) }
    }

    /// The share of a repetition that went to the common tests and the runner.
    fn kept_share(&self, one: &Rep) -> Option<f64> {
        let Some(common) = &self.common else { return Some(1.0) };
        let others = rep::time_in(one, |id| !common.contains(id))? / rep::parallelism(one).unwrap_or(1.0);
        Some(1.0 - others / one.wall_ms).filter(|share| *share > 0.0 && !common.is_empty())
    }

    fn sides(&self, read: fn(&Rep) -> Option<f64>) -> [Times; 2] {
        [self.earlier, self.later].map(|entry| entry.samples.over_warm(|one| Some(read(one)? * self.kept_share(one)?)))
    }

    /// Whether the tests that differ cannot be taken out of the suites' times.
    fn is_entangled(&self) -> bool {
        [self.earlier, self.later]
            .iter()
            .flat_map(|entry| &entry.samples.warm)
            .any(|one| self.kept_share(one).is_none())
    }

    fn remarks(&self, b: &Figures<'_>) -> Vec<String> {
        let Some(common) = &self.common else { return Vec::new() };
        let only = |side: &str, entry: &Entry<'_>| {
            let ran = entry.samples.ran();
            let own: Vec<&str> = ran.difference(common).map(|id| b.results.title(id)).collect();
            let id = self.later.id();
            (!own.is_empty()).then(|| format!("{id} is compared without what only {side} ran: {}.", listed(&own)))
        };
        only("A", self.earlier).into_iter().chain(only("B", self.later)).collect()
    }

    fn status_changes(&self) -> Vec<String> {
        let (id, then, now) = (self.later.id(), self.earlier.result.status, self.later.result.status);
        let mut changes = Vec::from_iter((then != now).then(|| format!("{id}: {} → {}", then.name(), now.name())));
        let Some((then, now)) = self.earlier.stats.as_ref().zip(self.later.stats.as_ref()) else { return changes };
        let words = |rate: Option<f64>| rate.map_or("skipped".to_owned(), percent);
        for (test, then) in &then.per_test {
            if let Some(now) = now.per_test.get(test).filter(|now| now.pass_rate != then.pass_rate) {
                let passed = if now.pass_rate.is_some() { " passed" } else { "" };
                changes.push(format!("{id}, {test}: {} → {}{passed}", words(then.pass_rate), words(now.pass_rate)));
            }
        }
        changes
    }
}

/// Adds the tables of these pairs, and what the limits with an interval say of them.
pub fn judge(pairs: &[Pair<'_>], b: &Figures<'_>, limits: &Limits, comparison: &mut Comparison) {
    let row = |rule: &Rule, comparisons: usize, [then, now]: [&Times; 2]| {
        let [earlier, later] = [then, now].map(|times| rule.positive(&times.independent()));
        let ratio = Ratio::among(&later, &earlier, comparisons * b.looks());
        let verdict = ratio.map(|ratio| report::verdict(&ratio, b.results));
        Row { a: Side::of(&then.values()), b: Side::of(&now.values()), ratio, verdict, ..Row::default() }
    };
    comparison.remarks.extend(pairs.iter().flat_map(|pair| pair.remarks(b)));

    let (entangled, sound): (Vec<_>, Vec<_>) = pairs.iter().partition(|pair| pair.is_entangled());
    if limits.max_regression.or(limits.max_total_cpu_regression).is_some() {
        comparison.findings.extend(entangled.iter().map(|pair| {
            Finding::Unknown(format!("{} ran other tests in A and B, whose time cannot be taken out", pair.later.id()))
        }));
    }
    type Read = fn(&Rep) -> Option<f64>;
    let wholes: [(&str, Rule, Read); 3] = [
        (table::SUITES, limits.suites(), |one| Some(one.wall_ms)),
        (table::TOTAL_CPU, limits.total_cpu(), rep::total_cpu_ms),
        // This limit is on the medians, so the table only shows the interval.
        (table::CPU, Rule { limit: None, ..limits.cpu() }, rep::cpu_ms),
    ];
    for (title, rule, read) in wholes {
        let rows = sound.iter().map(|pair| {
            let id = pair.later.id().to_owned();
            Row { table: title.to_owned(), name: id.clone(), subject: id, ..row(&rule, 1, pair.sides(read).each_ref()) }
        });
        comparison.add(&rule, rows.filter(|row| title == table::SUITES || row.a.or(row.b).is_some()).collect());
    }

    let tests = pairs.iter().flat_map(|pair| {
        pair.earlier.samples.by_test.iter().filter_map(move |(id, then)| {
            let now = pair.later.samples.by_test.get(id)?;
            (!then.all.is_empty() && !now.all.is_empty()).then_some((pair.later.id(), *id, [&then.times, &now.times]))
        })
    });
    let (tests, rule) = (tests.collect::<Vec<_>>(), limits.tests());
    let comparisons = if rule.limit.is_some() { tests.len() } else { 1 };
    let rows = tests.into_iter().map(|(framework, id, sides)| Row {
        table: table::tests(framework),
        name: id.to_owned(),
        subject: format!("{id} in {framework}"),
        ..row(&rule, comparisons, sides)
    });
    comparison.add(&rule, rows.collect());
    comparison.lists.push(("Status changes", pairs.iter().flat_map(Pair::status_changes).collect()));
}
