//! Which repetitions count as timing samples.
//!
//! A failure may end early or sit out a timeout, so only what passed is a sample: a test's duration if that test
//! passed, and a suite's time if every test did. A test that a discovered suite skips is left aside.

use std::collections::BTreeMap;

use indexmap::{IndexMap, IndexSet};
use timetrial::stats::mean;

use super::rep::size;
use crate::results::{FrameworkResult, Rep, TestResult, TestStatus};

#[derive(Debug)]
pub struct Samples<'a> {
    /// The warm repetitions in which everything passed. With `--runs 1` the cold ones stand in.
    pub warm: Vec<&'a Rep>,
    /// The cold repetitions in which everything passed.
    pub cold: Vec<&'a Rep>,
    /// The wall times of `warm`.
    pub suite: Times,
    pub by_test: IndexMap<&'a str, TestSamples<'a>>,
    /// The most tests that ran beside the selected ones.
    pub unselected: usize,
    /// The repetitions that passed, but ran more or fewer tests than the others, and so are no samples.
    pub uneven: usize,
}

#[derive(Debug, Default)]
pub struct TestSamples<'a> {
    /// Every outcome, cold ones included, but for `skipped`.
    pub all: Vec<&'a TestResult>,
    /// How often its own suite skipped it.
    pub skipped: usize,
    /// The warm ones that passed.
    pub timed: Vec<&'a TestResult>,
    pub times: Times,
}

/// Values in the order of their measuring, each with its round.
#[derive(Debug, Default)]
pub struct Times(Vec<(Option<u32>, f64)>);

impl<'a> Samples<'a> {
    pub fn of(result: &'a FrameworkResult, runs: u32) -> Self {
        let counts = |rep: &Rep| !rep.cold || runs == 1;
        let mut by_test: IndexMap<&str, TestSamples<'_>> = IndexMap::new();
        for rep in result.finished() {
            for test in &rep.tests {
                let samples = by_test.entry(&test.id).or_default();
                if rep.discovered && test.status == TestStatus::Skipped {
                    samples.skipped += 1;
                    continue;
                }
                samples.all.push(test);
                if counts(rep) && test.passed() {
                    samples.timed.push(test);
                    samples.times.0.extend(test.duration_ms.map(|ms| (rep.round, ms)));
                }
            }
        }
        let passed: Vec<&Rep> = result.finished().iter().filter(|rep| rep.passed()).collect();
        let usual = usual_size(passed.iter().copied().filter(|rep| counts(rep)));
        let whole = |rep: &&Rep| match usual {
            _ if !rep.discovered => rep.tests.len() == by_test.len(),
            usual => usual.is_none_or(|usual| size(rep) == usual),
        };
        let clean = passed.iter().copied().filter(whole);
        let warm: Vec<&Rep> = clean.clone().filter(|rep| counts(rep)).collect();
        Self {
            suite: Times(warm.iter().map(|rep| (rep.round, rep.wall_ms)).collect()),
            warm,
            uneven: passed.len() - clean.clone().count(),
            cold: clean.filter(|rep| rep.cold).collect(),
            unselected: result.finished().iter().filter_map(|rep| rep.unselected_tests).max().unwrap_or(0),
            by_test,
        }
    }

    /// One reading of each warm repetition that has it.
    pub fn over_warm(&self, read: impl Fn(&Rep) -> Option<f64>) -> Times {
        Times(self.warm.iter().filter_map(|rep| Some((rep.round, read(rep)?))).collect())
    }

    /// The warm repetition whose time is the median, or the two around it.
    pub fn middle(&self) -> Vec<&'a Rep> {
        let mut reps = self.warm.clone();
        reps.sort_by(|a, b| a.wall_ms.total_cmp(&b.wall_ms));
        let outer = reps.len().saturating_sub(1) / 2;
        reps[outer..reps.len() - outer].to_vec()
    }

    /// The tests that its suite did not always skip.
    pub fn ran(&self) -> IndexSet<&'a str> {
        self.by_test.iter().filter(|(_, test)| !test.all.is_empty()).map(|(id, _)| *id).collect()
    }

    /// The tests that its suite skipped at least once.
    pub fn skipped(&self) -> Vec<&'a str> {
        self.by_test.iter().filter(|(_, test)| test.skipped > 0).map(|(id, _)| *id).collect()
    }
}

/// How many tests most of these repetitions ran.
fn usual_size<'a>(reps: impl Iterator<Item = &'a Rep>) -> Option<usize> {
    let mut sizes: BTreeMap<usize, usize> = BTreeMap::new();
    reps.for_each(|rep| *sizes.entry(size(rep)).or_default() += 1);
    sizes.into_iter().max_by_key(|(_, reps)| *reps).map(|(size, _)| size)
}

impl Times {
    pub fn values(&self) -> Vec<f64> {
        self.0.iter().map(|(_, value)| *value).collect()
    }

    /// The values that an interval may treat as independent. The repetitions of one turn share a daemon and a
    /// moment, so with several rounds each round gives one value, their geometric mean.
    pub fn independent(&self) -> Vec<f64> {
        let mut rounds: BTreeMap<u32, Vec<f64>> = BTreeMap::new();
        for (round, value) in &self.0 {
            let Some(round) = round else { return self.values() };
            rounds.entry(*round).or_default().push(value.ln());
        }
        rounds.values().filter_map(|logs| mean(logs)).map(f64::exp).collect()
    }
}
