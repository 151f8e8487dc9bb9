//! Which repetitions count as timing samples.
//!
//! A failure may end early or sit out a timeout, so only what passed is a sample: a test's duration if that test
//! passed, and a suite's time if every test did.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use timetrial::stats::mean;

use crate::results::{FrameworkResult, Rep, TestResult};

#[derive(Debug)]
pub struct Samples<'a> {
    /// The warm repetitions in which everything passed. With `--runs 1` the cold ones stand in.
    pub warm: Vec<&'a Rep>,
    /// The cold repetitions in which everything passed.
    pub cold: Vec<&'a Rep>,
    /// The wall times of `warm`.
    pub suite: Times,
    /// The CPU times of the framework in `warm`, in milliseconds.
    pub cpu: Times,
    pub by_test: IndexMap<&'a str, TestSamples<'a>>,
    /// The most tests that ran beside the selected ones.
    pub unselected: usize,
}

#[derive(Debug, Default)]
pub struct TestSamples<'a> {
    /// Every outcome, cold ones included.
    pub all: Vec<&'a TestResult>,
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
                samples.all.push(test);
                if counts(rep) && test.passed() {
                    samples.timed.push(test);
                    samples.times.0.extend(test.duration_ms.map(|ms| (rep.round, ms)));
                }
            }
        }
        let clean = result.finished().iter().filter(|rep| rep.passed() && rep.tests.len() == by_test.len());
        let warm: Vec<&Rep> = clean.clone().filter(|rep| counts(rep)).collect();
        Self {
            suite: Times(warm.iter().map(|rep| (rep.round, rep.wall_ms)).collect()),
            cpu: Times(
                warm.iter().filter_map(|rep| Some((rep.round, 1e3 * rep.resources.as_ref()?.cpu_seconds?))).collect(),
            ),
            warm,
            cold: clean.filter(|rep| rep.cold).collect(),
            unselected: result.finished().iter().filter_map(|rep| rep.unselected_tests).max().unwrap_or(0),
            by_test,
        }
    }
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
