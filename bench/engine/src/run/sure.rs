//! `--until-sure`: when to stop adding rounds.
//!
//! Stopping at the first interval that looks decided would find a difference in any data. So the samples are looked at
//! only after fixed rounds, and every interval is widened for the number of looks (Bonferroni's correction).

use std::time::{Duration, Instant};

use timetrial::stats::Verdict;

use crate::compare;
use crate::figures::Figures;
use crate::options::Limits;
use crate::results::{FrameworkResult, Results};

/// The rounds after which the samples are looked at.
const LOOKS_AFTER: [u32; 9] = [3, 5, 8, 12, 18, 27, 40, 60, MAX_ROUNDS];
pub const MAX_ROUNDS: u32 = 100;
/// Those looks, and the report's own when the time runs out between two.
pub const LOOKS: u32 = LOOKS_AFTER.len() as u32 + 1;

#[derive(Debug, Clone)]
pub struct StoppingRule {
    pub limits: Limits,
    pub least_rounds: u32,
    pub time_limit: Duration,
    pub started: Instant,
}

impl StoppingRule {
    /// Why no round should follow this one, which took `last`.
    pub fn stops(&self, round: u32, last: Duration, results: &Results) -> Option<&'static str> {
        if round < self.least_rounds {
            None
        } else if LOOKS_AFTER.contains(&round) && self.is_sure(results) {
            Some("every comparison is decided")
        } else {
            (self.started.elapsed() + last > self.time_limit).then_some("another round would pass the time limit")
        }
    }

    fn is_sure(&self, results: &Results) -> bool {
        let mut finished = results.clone();
        finished.frameworks.iter_mut().filter(|result| result.unfinished).for_each(FrameworkResult::succeed);
        let figures = Figures::of(&finished);
        if finished.against.is_some() {
            let any_change = Limits { max_regression: Some(0.0), ..Limits::default() };
            return compare_commits(&figures, if self.limits.any() { &self.limits } else { &any_change }).settled();
        }
        let standings = figures.entries.iter().filter(|entry| !entry.failing());
        standings.filter_map(|entry| entry.stats.as_ref()?.standing).all(|standing| {
            standing.fastest || standing.comparison.is_some_and(|ratio| ratio.verdict != Verdict::Unsure)
        })
    }
}

/// Each framework of the working tree against itself at the commit of `--against`.
pub fn compare_commits(figures: &Figures<'_>, limits: &Limits) -> timetrial::stats::gate::Comparison {
    let pairs = figures.results.against.iter().flat_map(|against| &against.counterparts);
    compare::within(figures, &Vec::from_iter(pairs.map(|(new, base)| (base.as_str(), new.as_str()))), limits)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;
    use timetrial::stats::{Ratio, Verdict};

    use super::{LOOKS, LOOKS_AFTER, MAX_ROUNDS};

    /// The share of races with 10% noise that end in "slower" or "faster", if each stops at its first verdict.
    fn told_apart(true_ratio: f64, looks: u32) -> f64 {
        let mut rng = ChaCha8Rng::seed_from_u64(5);
        let mut sample = |centre: f64| {
            let normal = (0..12).map(|_| rng.random::<f64>()).sum::<f64>() - 6.0;
            centre * (0.1 * normal).exp()
        };
        let mut race = || {
            let (a, b): (Vec<f64>, Vec<f64>) = (0..MAX_ROUNDS).map(|_| (sample(true_ratio), sample(1.0))).unzip();
            let verdict = |n: usize| Ratio::among(&a[..n], &b[..n], looks as usize).unwrap().verdict;
            LOOKS_AFTER.iter().map(|n| verdict(*n as usize)).find(|verdict| *verdict != Verdict::Unsure)
        };
        let races = 300;
        (0..races).filter(|_| matches!(race(), Some(Verdict::Slower | Verdict::Faster))).count() as f64 / races as f64
    }

    #[test]
    fn stopping_early_keeps_false_verdicts_under_5_percent_and_finds_a_real_difference() {
        assert!(told_apart(1.0, LOOKS) <= 0.05);
        assert!(told_apart(1.0, 1) > 0.05, "the same looks without the correction");
        assert!(told_apart(1.1, LOOKS) >= 0.95);
    }
}
