//! Chooses a pattern for each miss. Every choice is checked by playing all sessions' calls through the plugin's rules:
//! it must bring the skill in under the cap, push no expected skill out, and bring no forbidden one.

use std::collections::{BTreeSet, HashSet};

use serde::{Deserialize, Serialize};

use super::candidates::{Candidate, Vocabulary};
use super::cause::Diagnoser;
use super::facts::SessionFacts;
use crate::plugin::Plugin;
use crate::results::Touch;
use crate::vercel::{CAP, Patterns, Rules};

/// Candidates checked for one miss.
const MAX_TRIED: usize = 40;

/// The list in a skill's front matter that a pattern goes into.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Key {
    PathPatterns,
    BashPatterns,
}

impl Key {
    pub fn name(self) -> &'static str {
        match self {
            Self::PathPatterns => "pathPatterns",
            Self::BashPatterns => "bashPatterns",
        }
    }
}

#[derive(Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Suggestion {
    pub skill: String,
    /// A regex if `key` is `bashPatterns`.
    pub glob: String,
    pub tool: String,
    pub key: Key,
    /// The words that the pattern shares with the skill's name or description. A guess has none.
    pub shared_words: Vec<String>,
    /// It closes the gap, but may not mean the right thing.
    #[serde(default)]
    pub guess: bool,
    /// The first call that it fires on in each session whose gap it closes.
    pub fires_on: Vec<Firing>,
    /// The same for every other session.
    pub also_fires_on: Vec<Firing>,
}

#[derive(Debug, Deserialize, Serialize)]
pub(crate) struct Firing {
    pub slug: String,
    pub target: String,
    /// How many of the session's calls it fires on.
    pub calls: usize,
    /// Whether that project expects the skill.
    pub expected: bool,
}

/// For each session, the places of the calls that a pattern fires on.
type Hits = Vec<Vec<usize>>;

/// A pattern that has been chosen.
struct Adopted<'a> {
    skill: &'a str,
    candidate: Candidate,
    hits: Hits,
    /// The sessions whose gap it closes.
    closed: Vec<usize>,
    /// The calls that the skill's own patterns do not match already.
    fresh: Hits,
}

struct Simulation<'a> {
    diagnoser: &'a Diagnoser<'a>,
    plugin: Option<&'a Plugin>,
    sessions: &'a [SessionFacts],
    /// The skills that match each call of each session, with the patterns suggested so far.
    matches: Vec<Vec<BTreeSet<&'a str>>>,
}

/// `misses` are pairs of a session's place and a skill.
pub(super) fn suggest<'a>(
    diagnoser: &'a Diagnoser<'a>,
    sessions: &'a [SessionFacts],
    misses: &[(usize, &'a str)],
) -> Vec<Suggestion> {
    if misses.is_empty() {
        return Vec::new();
    }
    let mut simulation = Simulation::new(diagnoser, sessions);
    let mut ranked: Vec<_> =
        misses.iter().map(|&(place, skill)| (place, skill, simulation.candidates(place, skill))).collect();
    // Clear cases choose first, so that a guess does not take the place under the cap that one of them needs.
    let best = |candidates: &[Candidate]| candidates.first().map_or(0.0, |candidate| candidate.weight);
    ranked.sort_by(|a, b| best(&b.2).total_cmp(&best(&a.2)));
    let adopted =
        ranked.into_iter().filter_map(|(place, skill, candidates)| simulation.close(place, skill, candidates));
    let mut adopted: Vec<Adopted> = adopted.collect();
    for place in (0..adopted.len()).rev() {
        simulation.drop_if_redundant(&mut adopted, place);
    }
    let mut suggestions: Vec<Suggestion> = adopted.into_iter().map(|new| simulation.describe(new)).collect();
    suggestions.sort_by(|a, b| a.skill.cmp(&b.skill));
    suggestions
}

impl<'a> Simulation<'a> {
    fn new(diagnoser: &'a Diagnoser<'a>, sessions: &'a [SessionFacts]) -> Self {
        let mut simulation = Self { diagnoser, plugin: diagnoser.plugin, sessions, matches: Vec::new() };
        let skills_for = |touch: &Touch| {
            let firing =
                diagnoser.rules.iter().filter(|(_, rules)| simulation.is_hooked(touch) && rules.fire_on(touch));
            firing.map(|(name, _)| *name).collect()
        };
        simulation.matches = sessions.iter().map(|session| session.touches.iter().map(skills_for).collect()).collect();
        simulation
    }

    fn is_hooked(&self, touch: &Touch) -> bool {
        self.plugin.is_none_or(|plugin| plugin.hooks_tool(&touch.tool))
    }

    fn candidates(&self, place: usize, skill: &str) -> Vec<Candidate> {
        let mut candidates =
            Vocabulary::new(skill, self.plugin).candidates(&self.sessions[place], |touch| self.is_hooked(touch));
        candidates.sort_by(|a, b| b.weight.total_cmp(&a.weight).then(a.is_command.cmp(&b.is_command)));
        candidates.truncate(MAX_TRIED);
        candidates
    }

    /// What the tool hook would inject in a session, if `skill` also matched the calls at `hits`.
    fn injected(&self, place: usize, skill: &'a str, hits: &[usize]) -> HashSet<&'a str> {
        let session = &self.sessions[place];
        let priority = |name: &str| {
            self.plugin.and_then(|plugin| plugin.skills.get(name)).map_or(5.0, |skill| skill.patterns.priority())
        };
        let by_prompt = session
            .card
            .iter()
            .flat_map(|card| &card.trace_injections)
            .filter(|injection| !Touch::is_tool(&injection.tool_name));
        let mut seen: HashSet<(Option<&str>, &str)> =
            by_prompt.flat_map(|injection| &injection.injected_skills).map(|name| (None, name.as_str())).collect();
        for (call, (touch, matches)) in session.touches.iter().zip(&self.matches[place]).enumerate() {
            let added = (hits.binary_search(&call).is_ok() && !matches.contains(skill)).then_some(skill);
            let for_agent = matches.iter().copied().chain(added).map(|name| (touch.agent.as_deref(), name));
            let mut fresh: Vec<_> = for_agent.filter(|pair| !seen.contains(pair)).collect();
            fresh.sort_by(|a, b| priority(b.1).total_cmp(&priority(a.1)).then(a.1.cmp(b.1)));
            seen.extend(fresh.into_iter().take(CAP));
        }
        seen.into_iter().map(|(_, name)| name).collect()
    }

    fn hits(&self, candidate: &Candidate) -> Hits {
        let mut patterns = Patterns::default();
        if candidate.is_command { &mut patterns.bash_patterns } else { &mut patterns.path_patterns }
            .push(candidate.pattern.clone());
        let rules = Rules::new(&patterns);
        // Nearly every call lacks the pattern's plain text, which is far quicker to look for.
        let fires =
            |touch: &Touch| touch.target.contains(&candidate.literal) && self.is_hooked(touch) && rules.fire_on(touch);
        let places =
            |session: &SessionFacts| (0..session.touches.len()).filter(|&call| fires(&session.touches[call])).collect();
        self.sessions.iter().map(places).collect()
    }

    /// The sessions whose gap the pattern closes. `None` if it does harm in any.
    fn closes(&self, skill: &'a str, hits: &Hits) -> Option<Vec<usize>> {
        let mut closed = Vec::new();
        for (place, session) in self.sessions.iter().enumerate().filter(|(place, _)| !hits[*place].is_empty()) {
            let (before, after) = (self.injected(place, skill, &[]), self.injected(place, skill, &hits[place]));
            let lost = before.difference(&after).any(|name| has(&session.entry.expected_skills, name));
            if lost || after.difference(&before).any(|name| has(&session.entry.forbidden_skills, name)) {
                return None;
            }
            closed.extend(
                (has(session.missing(), skill) && after.contains(skill) && !before.contains(skill)).then_some(place),
            );
        }
        Some(closed)
    }

    /// Shared words first; then closing more gaps, and firing less where the skill is not expected.
    fn merit(&self, place: usize, skill: &str, candidate: &Candidate, hits: &Hits, closed: usize) -> f64 {
        let is_stray = |(session, hits): &(&SessionFacts, &Vec<usize>)| {
            !hits.is_empty() && !has(&session.entry.expected_skills, skill)
        };
        let strays = self.sessions.iter().zip(hits).filter(is_stray).count() as f64;
        let claimed = hits[place].iter().filter(|&&call| !self.matches[place][call].is_empty()).count() as f64;
        let total = self.sessions.len() as f64;
        let breadth = hits[place].len() as f64 / self.sessions[place].touches.len() as f64;
        let is_broad_guess = candidate.shared.is_empty() && (candidate.is_command || candidate.pattern.ends_with("**"));
        candidate.weight + (closed as f64 - 4.0 * strays) / total
            - 0.2 * breadth
            - 0.05 * claimed
            - f64::from(is_broad_guess)
    }

    /// Adopts the best candidate that closes this gap, unless an earlier suggestion has closed it. A guess is the last
    /// resort.
    fn close(&mut self, place: usize, skill: &'a str, candidates: Vec<Candidate>) -> Option<Adopted<'a>> {
        if self.injected(place, skill, &[]).contains(skill) {
            return None;
        }
        let best_of = |candidates: Vec<Candidate>| {
            let checked = candidates.into_iter().filter_map(|candidate| {
                let hits = self.hits(&candidate);
                let closed = self.closes(skill, &hits).filter(|closed| closed.contains(&place))?;
                Some((self.merit(place, skill, &candidate, &hits, closed.len()), candidate, hits, closed))
            });
            checked.reduce(|best, next| if next.0 > best.0 { next } else { best })
        };
        let (guesses, related) = candidates.into_iter().partition(|candidate| candidate.shared.is_empty());
        let (_, candidate, hits, closed) = best_of(related).or_else(|| best_of(guesses))?;
        for (matches, calls) in self.matches.iter_mut().zip(&hits) {
            calls.iter().for_each(|&call| _ = matches[call].insert(skill));
        }
        let is_fresh = |session: &SessionFacts, call: usize| {
            !self.diagnoser.rules.get(skill).is_some_and(|rules| rules.fire_on(&session.touches[call]))
        };
        let fresh = self.sessions.iter().zip(&hits);
        let fresh =
            fresh.map(|(session, calls)| calls.iter().copied().filter(|call| is_fresh(session, *call)).collect());
        Some(Adopted { skill, fresh: fresh.collect(), candidate, hits, closed })
    }

    /// Takes a pattern out again if the skill's other new ones close all its gaps, which a later and wider one may.
    fn drop_if_redundant(&mut self, adopted: &mut Vec<Adopted<'a>>, place: usize) {
        let this = adopted.remove(place);
        let is_sibling = |other: &Adopted| other.skill == this.skill;
        let mut only_its_own = Vec::new();
        for (session, calls) in this.fresh.iter().enumerate() {
            let is_shared =
                |call: &usize| adopted.iter().any(|other| is_sibling(other) && other.hits[session].contains(call));
            only_its_own.extend(calls.iter().filter(|call| !is_shared(call)).map(|call| (session, *call)));
        }
        only_its_own.iter().for_each(|&(session, call)| _ = self.matches[session][call].remove(this.skill));
        let is_still_closed = |session: &usize| self.injected(*session, this.skill, &[]).contains(this.skill);
        if !this.closed.iter().all(is_still_closed) {
            only_its_own.iter().for_each(|&(session, call)| _ = self.matches[session][call].insert(this.skill));
            return adopted.insert(place, this);
        }
        for other in adopted.iter_mut().filter(|other| is_sibling(other)) {
            other.closed.extend(this.closed.iter().filter(|session| !other.hits[**session].is_empty()));
            other.closed.sort_unstable();
            other.closed.dedup();
        }
    }

    fn describe(&self, Adopted { skill, candidate, hits, closed, .. }: Adopted) -> Suggestion {
        let (place, guess) = (closed[0], candidate.is_guess(skill));
        let firing = |place: usize| {
            let session = &self.sessions[place];
            let target = session.short_target(&session.touches[*hits[place].first()?].target);
            Some(Firing {
                slug: session.entry.slug.clone(),
                target,
                calls: hits[place].len(),
                expected: has(&session.entry.expected_skills, skill),
            })
        };
        Suggestion {
            skill: skill.to_owned(),
            tool: self.sessions[place].touches[hits[place][0]].tool.clone(),
            key: if candidate.is_command { Key::BashPatterns } else { Key::PathPatterns },
            glob: candidate.pattern,
            shared_words: candidate.shared.into_iter().filter(|_| !guess).collect(),
            guess,
            fires_on: closed.iter().copied().filter_map(firing).collect(),
            also_fires_on: (0..hits.len()).filter(|other| !closed.contains(other)).filter_map(firing).collect(),
        }
    }
}

fn has(skills: &[String], name: &str) -> bool {
    skills.iter().any(|skill| skill == name)
}
