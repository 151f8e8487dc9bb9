//! Finds the text of skills in a hook's output by runs of words (shingles; Broder 1997), so that it is found whether the
//! hook wraps it, indents it, joins its lines or fills in its variables.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use super::Skill;

/// Words in a run: enough that two texts seldom share one by chance.
const RUN: usize = 6;
/// A shorter text could stand anywhere.
const MIN_BODY_BYTES: usize = 8;

pub(super) struct Bodies<'a> {
    skills: &'a BTreeMap<String, Skill>,
    /// The skill of each run that only one skill has. What several share proves none of them.
    owners: HashMap<u64, &'a str>,
    sizes: HashMap<&'a str, usize>,
    /// The lengths of the runs: `RUN`, and those of shorter bodies.
    lengths: BTreeSet<usize>,
    /// The runs of the skills that have none of their own, such as two copies of one text.
    twins: Vec<(&'a str, HashSet<u64>)>,
}

struct Word {
    hash: u64,
    place: Range<usize>,
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn words(text: &str) -> Vec<Word> {
    let word = |word: &str| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        Word { hash: hash(word), place: start..start + word.len() }
    };
    text.split(|sign: char| !sign.is_alphanumeric()).filter(|word| !word.is_empty()).map(word).collect()
}

fn run_hash(run: &[Word]) -> u64 {
    run.iter().fold(run.len() as u64, |sum, word| sum.rotate_left(11).wrapping_mul(31) ^ word.hash)
}

/// The distinct runs of a text, and their length.
fn runs(text: &str) -> (HashSet<u64>, usize) {
    let words = words(text);
    let length = words.len().clamp(1, RUN);
    (words.windows(length).map(run_hash).collect(), length)
}

impl<'a> Bodies<'a> {
    pub fn new(skills: &'a BTreeMap<String, Skill>) -> Self {
        let with_text = skills.iter().filter(|(_, skill)| skill.body.trim().len() >= MIN_BODY_BYTES);
        let (mut lengths, mut all) = (BTreeSet::new(), Vec::new());
        let mut counts: HashMap<u64, usize> = HashMap::new();
        for (name, skill) in with_text {
            let (runs, length) = runs(&skill.body);
            // A body that only repeats the name, as a lone heading does, cannot be told from the name.
            if runs.is_empty() || runs == self::runs(name).0 {
                continue;
            }
            runs.iter().for_each(|run| *counts.entry(*run).or_default() += 1);
            lengths.insert(length);
            all.push((name.as_str(), runs));
        }
        let mut bodies = Self { skills, owners: HashMap::new(), sizes: HashMap::new(), lengths, twins: Vec::new() };
        for (name, runs) in all {
            let own: Vec<u64> = runs.iter().copied().filter(|run| counts[run] == 1).collect();
            if own.is_empty() {
                bodies.twins.push((name, runs));
            } else {
                bodies.sizes.insert(name, own.len());
                bodies.owners.extend(own.into_iter().map(|run| (run, name)));
            }
        }
        bodies
    }

    fn runs_in(&self, words: &[Word]) -> HashSet<u64> {
        self.lengths.iter().flat_map(|length| words.windows(*length).map(run_hash)).collect()
    }

    pub fn begun_in(&self, text: &str) -> BTreeSet<&'a str> {
        self.runs_in(&words(text)).iter().filter_map(|run| self.owners.get(run).copied()).collect()
    }

    /// The skills of which at least half stands in `text`, and the text without them.
    pub fn find(&self, text: &str) -> (BTreeSet<&'a str>, String) {
        let words = words(text);
        let present = self.runs_in(&words);
        let mut hits: HashMap<&str, usize> = HashMap::new();
        present.iter().filter_map(|run| self.owners.get(run)).for_each(|name| *hits.entry(name).or_default() += 1);
        let mut pasted: BTreeSet<&'a str> =
            hits.into_iter().filter(|(name, hits)| 2 * hits >= self.sizes[name]).map(|(name, _)| name).collect();
        let is_named = |name: &str| text.contains(&super::short_name(name));
        let twins = self.twins.iter().filter(|(name, runs)| runs.is_subset(&present) && is_named(name));
        pasted.extend(twins.map(|(name, _)| *name));
        let rest = self.without(&pasted, text, &words);
        (pasted, rest)
    }

    fn without(&self, pasted: &BTreeSet<&str>, text: &str, words: &[Word]) -> String {
        let mut is_covered = vec![false; words.len()];
        for part in pasted.iter().flat_map(|name| [&self.skills[*name].body, &self.skills[*name].description]) {
            let (runs, length) = runs(part);
            for (start, _) in words.windows(length).enumerate().filter(|(_, run)| runs.contains(&run_hash(run))) {
                is_covered[start..start + length].fill(true);
            }
        }
        let (mut rest, mut from) = (String::new(), 0);
        for (word, _) in words.iter().zip(is_covered).filter(|(_, is_covered)| *is_covered) {
            rest += &text[from..word.place.start];
            from = word.place.end;
        }
        rest + &text[from..]
    }
}
