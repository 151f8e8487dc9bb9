//! How often skills came: by project over its repeats, by skill over all sessions, and as recall and precision.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::facts::{Facts, SessionFacts};
use crate::results::{ANY_OTHER, Scorecard};

/// The normal quantile of a 95% interval.
const Z: f64 = 1.959_963_984_540_054;

/// How often an expected or forbidden skill came, over a project's sessions that ran to their end.
#[derive(Debug, Deserialize, Serialize)]
pub(crate) struct Rate {
    pub project: String,
    pub skill: String,
    pub forbidden: bool,
    pub hits: usize,
    pub runs: usize,
    pub rate: f64,
    /// At 95%. Absent unless a model made the choices, since a script gives the same result every time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub interval: Option<[f64; 2]>,
}

/// In how many sessions a skill was delivered, and in how many more it was expected.
#[derive(Debug, Default, Deserialize, Serialize)]
pub(crate) struct Usage {
    pub skill: String,
    pub delivered: usize,
    pub missed: usize,
}

/// Skills, counted once for each session.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
pub(crate) struct Totals {
    pub expected: usize,
    pub delivered: usize,
    pub matched: usize,
}

impl Totals {
    pub(super) fn of(sessions: &[SessionFacts]) -> Self {
        let sum =
            |list: fn(&Scorecard) -> usize| sessions.iter().filter_map(|session| session.card.as_ref()).map(list).sum();
        Self {
            expected: sum(|card| card.expected_skills.len()),
            delivered: sum(|card| card.actual_skills.len()),
            matched: sum(|card| card.matched_skills.len()),
        }
    }

    pub fn recall(self) -> Option<f64> {
        (self.expected > 0).then(|| self.matched as f64 / self.expected as f64)
    }

    pub fn precision(self) -> Option<f64> {
        (self.delivered > 0).then(|| self.matched as f64 / self.delivered as f64)
    }
}

pub(super) fn by_project(facts: &Facts) -> Vec<Rate> {
    facts.by_project().flat_map(|repeats| rates(repeats, facts.manifest.mode.has_real_usage())).collect()
}

fn rates(repeats: &[SessionFacts], is_a_sample: bool) -> Vec<Rate> {
    let finished = repeats.iter().filter(|session| session.run_problem().is_none());
    let cards: Vec<_> = finished.filter_map(|session| session.card.as_ref()).collect();
    let (entry, Some(first)) = (&repeats[0].entry, cards.first()) else { return Vec::new() };
    let rate = |skill: &String, forbidden: bool| {
        let came = |card: &&&Scorecard| match forbidden {
            true => card.added.forbidden_found.iter().any(|found| found == skill || skill == ANY_OTHER),
            false => card.actual_skills.contains(skill),
        };
        let (hits, runs) = (cards.iter().filter(came).count(), cards.len());
        let (project, skill) = (entry.project().to_owned(), skill.clone());
        let interval = is_a_sample.then(|| wilson(hits, runs));
        Rate { project, skill, forbidden, hits, runs, rate: hits as f64 / runs as f64, interval }
    };
    let expected = first.expected_skills.iter().map(|skill| rate(skill, false));
    expected.chain(entry.forbidden_skills.iter().map(|skill| rate(skill, true))).collect()
}

/// Wilson's score interval (1927), which keeps its coverage with few runs and at 0% or 100%.
fn wilson(hits: usize, runs: usize) -> [f64; 2] {
    let (hits, runs) = (hits as f64, runs as f64);
    let centre = hits + Z * Z / 2.0;
    let margin = Z * (hits * (runs - hits) / runs + Z * Z / 4.0).sqrt();
    [centre - margin, centre + margin].map(|end| timetrial::stats::round(end / (runs + Z * Z), 4).clamp(0.0, 1.0))
}

/// Every skill of the plugin, and any other that came or was expected. The most used are first.
pub(super) fn by_skill(facts: &Facts) -> Vec<Usage> {
    let known = facts.plugin.iter().flat_map(|plugin| plugin.skills.keys());
    let mut usage: BTreeMap<&String, Usage> = known.map(|skill| (skill, Usage::default())).collect();
    for card in facts.cards() {
        card.actual_skills.iter().for_each(|skill| usage.entry(skill).or_default().delivered += 1);
        card.missing_skills.iter().for_each(|skill| usage.entry(skill).or_default().missed += 1);
    }
    let mut usage: Vec<Usage> =
        usage.into_iter().map(|(skill, counts)| Usage { skill: skill.clone(), ..counts }).collect();
    usage.sort_by_key(|counts| std::cmp::Reverse((counts.delivered, counts.missed)));
    usage
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::wilson;

    #[test]
    fn the_interval_agrees_with_published_values() {
        // Newcombe 1998, table II.
        assert_eq!(
            [wilson(81, 263), wilson(0, 20), wilson(1, 29)],
            [[0.2553, 0.3662], [0.0, 0.1611], [0.0061, 0.1718]]
        );
    }

    #[test]
    fn the_interval_holds_the_true_rate_about_95_times_in_100() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(14);
        let covers = |_: &usize| {
            let (truth, runs) = (random.random_range(0.0..1.0), random.random_range(1..30));
            let [low, high] = wilson((0..runs).filter(|_| random.random_bool(truth)).count(), runs);
            (low..=high).contains(&truth)
        };
        assert!((3740..3880).contains(&(0..4000).filter(covers).count()));
    }
}
