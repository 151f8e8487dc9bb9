//! Where a suite's time and its CPU time go.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use timetrial::stats::round;

use super::Samples;
use super::rep::{overhead, parallelism};
use crate::results::{Account, Rep, StepKind, TestResult};

/// A share of a suite's time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    Launch,
    Find,
    Tap,
    Type,
    Wait,
    Assert,
    Other,
    /// Inside a test, and in none of its steps.
    Untraced,
    /// Outside every test.
    Overhead,
}

impl Part {
    pub fn name(self) -> &'static str {
        match self {
            Self::Launch => "launching",
            Self::Find => "finding",
            Self::Tap => "tapping",
            Self::Type => "typing",
            Self::Wait => "waiting",
            Self::Assert => "asserting",
            Self::Other => "other steps",
            Self::Untraced => "untraced time",
            Self::Overhead => "the runner's overhead",
        }
    }
}

impl From<StepKind> for Part {
    fn from(kind: StepKind) -> Self {
        match kind {
            StepKind::Launch | StepKind::Open => Self::Launch,
            StepKind::Find => Self::Find,
            StepKind::Tap => Self::Tap,
            StepKind::Type => Self::Type,
            StepKind::Wait => Self::Wait,
            StepKind::Assert => Self::Assert,
            StepKind::Other => Self::Other,
        }
    }
}

/// The milliseconds of the median warm repetition. They add up to the suite's median, unless tests overlapped.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct TimeSplit(pub BTreeMap<Part, f64>);

/// The largest difference between two splits.
#[derive(Debug, Clone, Copy)]
pub struct Gap {
    /// `None` for the tests as a whole, where a side's steps cover too little of them to compare.
    pub part: Option<Part>,
    pub slower_ms: f64,
    pub faster_ms: f64,
    /// Of the whole difference. Above 1 if the slower one wins some back elsewhere.
    pub share: f64,
}

impl TimeSplit {
    pub fn of(samples: &Samples<'_>) -> Option<Self> {
        let (middle, mut split) = (samples.middle(), Self::default());
        middle.iter().for_each(|rep| split.add_rep(rep));
        split.0.values_mut().for_each(|ms| *ms = round(*ms / middle.len() as f64, 1));
        split.0.retain(|_, ms| *ms > 0.0);
        (!split.0.is_empty()).then_some(split)
    }

    fn add(&mut self, part: Part, ms: f64) {
        *self.0.entry(part).or_default() += ms;
    }

    fn add_rep(&mut self, rep: &Rep) {
        let in_tests: f64 = rep.tests.iter().filter(|test| test.passed()).map(|test| self.add_test(test)).sum();
        if parallelism(rep).is_none() {
            let rest = if overhead(rep).is_some() { Part::Overhead } else { Part::Untraced };
            self.add(rest, (rep.wall_ms - in_tests).max(0.0));
        }
    }

    /// Gives the test's time. Steps that overlap, or lie inside others, share the time that they cover.
    fn add_test(&mut self, test: &TestResult) -> f64 {
        let stepped: f64 = test.steps.iter().map(|step| step.ms.max(0.0)).sum();
        let whole = test.duration_ms.unwrap_or(stepped);
        let traced = stepped.min(whole - test.untraced_ms.unwrap_or_default()).max(0.0);
        for step in test.steps.iter().filter(|step| step.ms > 0.0) {
            self.add(step.class().into(), step.ms * traced / stepped);
        }
        self.add(Part::Untraced, whole - traced);
        whole
    }

    pub fn get(&self, part: Part) -> f64 {
        self.0.get(&part).copied().unwrap_or_default()
    }

    pub fn total(&self) -> f64 {
        self.0.values().sum()
    }

    fn in_tests(&self) -> f64 {
        self.total() - self.get(Part::Overhead)
    }

    /// Whether steps of a known kind cover most of its tests' time.
    fn is_traced(&self) -> bool {
        self.get(Part::Untraced) + self.get(Part::Other) < self.in_tests() / 2.0
    }

    /// Where this one loses most against a faster one.
    pub fn gap_to(&self, faster: &Self) -> Option<Gap> {
        let whole = Some(self.total() - faster.total()).filter(|whole| *whole > 0.0)?;
        let gap =
            |part, slower_ms, faster_ms| Gap { part, slower_ms, faster_ms, share: (slower_ms - faster_ms) / whole };
        let of_part = |part: &Part| gap(Some(*part), self.get(*part), faster.get(*part));
        let gaps = if self.is_traced() && faster.is_traced() {
            self.0.keys().map(of_part).collect()
        } else if [self, faster].iter().all(|split| split.0.contains_key(&Part::Overhead)) {
            vec![gap(None, self.in_tests(), faster.in_tests()), of_part(&Part::Overhead)]
        } else {
            Vec::new()
        };
        gaps.into_iter().max_by(|a, b| a.share.total_cmp(&b.share))
    }
}

/// The framework's own CPU-seconds by program, as means over the warm repetitions, the largest first.
#[derive(Debug, Clone)]
pub struct CpuSplit {
    pub programs: IndexMap<String, f64>,
    /// Of processes that came and went between two samples, and of the last moments of the others.
    pub unsampled: f64,
}

impl CpuSplit {
    pub fn of(samples: &Samples<'_>) -> Option<Self> {
        let measured = samples.warm.iter().filter_map(|rep| rep.resources.as_ref());
        let reps: Vec<_> = measured.filter(|used| !used.processes.is_empty()).collect();
        let mut programs: IndexMap<String, f64> = IndexMap::new();
        for process in reps.iter().flat_map(|used| &used.processes).filter(|one| one.scope != Some(Account::Sim)) {
            *programs.entry(process.name.clone()).or_default() += process.cpu_seconds / reps.len() as f64;
        }
        programs.sort_by(|_, a, _, b| b.total_cmp(a));
        let whole = reps.iter().filter_map(|used| used.cpu_seconds).sum::<f64>() / reps.len() as f64;
        let unsampled = (whole - programs.values().sum::<f64>()).max(0.0);
        (!programs.is_empty()).then_some(Self { programs, unsampled })
    }
}
