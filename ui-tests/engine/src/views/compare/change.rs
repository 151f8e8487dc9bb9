//! What became of each step's cost between two sets of runs.

use std::collections::HashMap;

use timetrial::stats::{Ratio, Verdict, median};

use crate::report::Report;
use crate::views::{Cost, MOUNT, PHASES, step_costs};

/// A smaller change is never named or gated on: among many short steps some differ by chance.
pub(super) const LEAST_MS: f64 = 1.0;

#[derive(Debug)]
pub(super) struct Change {
    pub step: String,
    /// The medians of A and B.
    pub ms: [f64; 2],
    pub ratio: Ratio,
    /// The phase whose median moved most.
    pub phase: &'static str,
}

impl Change {
    fn of(step: String, a: &[Cost], b: &[Cost]) -> Option<Self> {
        let totals = |costs: &[Cost]| costs.iter().map(|cost| cost.iter().sum()).collect::<Vec<f64>>();
        let middle = |costs: &[Cost], phase: usize| median(&costs.iter().map(|cost| cost[phase]).collect::<Vec<_>>());
        let moved = |phase: usize| middle(b, phase).zip(middle(a, phase)).map_or(0.0, |(b, a)| (b - a).abs());
        let phase = PHASES[(0..PHASES.len()).max_by(|x, y| moved(*x).total_cmp(&moved(*y)))?].1;
        let (a, b) = (totals(a), totals(b));
        Some(Self { step, ms: [median(&a)?, median(&b)?], ratio: Ratio::of(&b, &a)?, phase })
    }

    pub fn added_ms(&self) -> f64 {
        self.ms[1] - self.ms[0]
    }

    pub fn matters(&self) -> bool {
        self.added_ms().abs() >= LEAST_MS
    }

    pub fn is(&self, verdict: Verdict) -> bool {
        self.matters() && self.ratio.verdict == verdict
    }
}

/// A step is known by its name and by how many of that name came before it, so that a forced comparison lines up.
type Key<'a> = (&'a str, usize);

pub(super) fn keys(report: &Report) -> Vec<Key<'_>> {
    let mut seen = HashMap::new();
    let names = [MOUNT].into_iter().chain(report.steps.iter().map(|step| step.name.as_str()));
    names.map(|name| (name, *seen.entry(name).and_modify(|count| *count += 1).or_default())).collect()
}

pub(super) fn samples(runs: &[Report]) -> HashMap<Key<'_>, Vec<Cost>> {
    let mut samples: HashMap<_, Vec<_>> = HashMap::new();
    for (key, cost) in runs.iter().flat_map(|report| keys(report).into_iter().zip(step_costs(report))) {
        samples.entry(key).or_default().push(cost);
    }
    samples
}

/// The steps that made frames on both sides, in B's order, and the script as a whole.
pub(super) fn changes(a: &[Report], b: &[Report]) -> (Vec<Change>, Option<Change>) {
    let (before, after) = (samples(a), samples(b));
    let change = |(number, key): (usize, Key)| {
        let label = if number == 0 { MOUNT.to_owned() } else { format!("{number}. {}", key.0) };
        Change::of(label, before.get(&key)?, after.get(&key)?)
    };
    let whole = |report: &Report| {
        let costs = step_costs(report);
        std::array::from_fn(|phase| costs.iter().map(|cost| cost[phase]).sum())
    };
    let [all_a, all_b] = [a, b].map(|runs| runs.iter().map(whole).collect::<Vec<Cost>>());
    let steps = b.iter().take(1).flat_map(keys).enumerate().filter_map(change).collect();
    (steps, Change::of("all steps".to_owned(), &all_a, &all_b))
}
