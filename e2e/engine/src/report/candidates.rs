//! Patterns that could be drawn from a session's files and commands, each weighed by the words that it shares with
//! the skill. A word that many skills use counts for less, as in inverse document frequency.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::facts::SessionFacts;
use crate::plugin::{Plugin, Skill};
use crate::results::Touch;

const NAME_WEIGHT: f64 = 3.0;
const STOP_WORDS: &str = "a an and any app are as at be by for from in index is it its js json jsx lib main md mjs must \
    node of on or package per run src that the this to ts tsx use when with work";
/// Names that files have in any kind of app, so that sharing one with a description says little.
const GENERIC_WORDS: &str = "action api client common component config constant context core data handler helper hook \
    layout model page provider route server service shared state store style test type util view";
/// Short forms in paths of words that descriptions write out.
const ABBREVIATIONS: [(&str, &str); 2] = [("db", "database"), ("sql", "database")];

#[derive(Clone, Debug)]
pub(super) struct Candidate {
    /// A glob, or for a command a JavaScript regex.
    pub pattern: String,
    pub is_command: bool,
    /// Text that stands in whatever the pattern matches.
    pub literal: String,
    /// The words that tie it to the skill.
    pub shared: BTreeSet<String>,
    pub weight: f64,
}

impl Candidate {
    /// Whether nothing particular ties it to the skill.
    pub fn is_guess(&self, skill: &str) -> bool {
        let is_generic = |word: &String| GENERIC_WORDS.split_whitespace().any(|generic| generic == word);
        self.shared.iter().all(|word| is_generic(word) && !words(skill).contains(word))
    }
}

/// The words that describe one skill, with their weights.
pub(super) struct Vocabulary(BTreeMap<String, f64>);

impl Vocabulary {
    pub fn new(name: &str, plugin: Option<&Plugin>) -> Self {
        let described = |name: &str, skill: &Skill| {
            words(&[name, &skill.description, &skill.patterns.import_patterns.join(" ")].join(" "))
        };
        let all: BTreeMap<&str, _> = plugin
            .iter()
            .flat_map(|plugin| &plugin.skills)
            .map(|(name, skill)| (name.as_str(), described(name, skill)))
            .collect();
        let rarity = |word: &String| 1.0 / all.values().filter(|words| words.contains(word)).count().max(1) as f64;
        let mut weights: BTreeMap<_, _> =
            all.get(name).into_iter().flatten().map(|word| (word.clone(), rarity(word))).collect();
        let namesakes = |word: &String| all.keys().filter(|other| words(other).contains(word)).count().max(1) as f64;
        weights.extend(words(name).into_iter().map(|word| (word.clone(), NAME_WEIGHT / namesakes(&word))));
        Self(weights)
    }

    fn candidate(&self, pattern: String, is_command: bool, text: &str) -> Candidate {
        let weigh = |word: &str| {
            let long_form = ABBREVIATIONS.iter().find(|(short, _)| *short == word).map_or(word, |(_, long)| long);
            let related = self.0.iter().filter(|(known, _)| are_related(known, word) || are_related(known, long_form));
            related.map(|(_, weight)| *weight).reduce(f64::max)
        };
        let shared: Vec<(String, f64)> =
            words(text).into_iter().filter_map(|word| Some((word.clone(), weigh(&word)?))).collect();
        let weight = shared.iter().map(|(_, weight)| weight).sum();
        let pieces = if is_command { text } else { &pattern }.split(['/', '*', '?']);
        let literal = pieces.max_by_key(|piece| piece.len()).unwrap_or_default().to_owned();
        let shared = shared.into_iter().map(|(word, _)| word).collect();
        Candidate { pattern, is_command, literal, weight, shared }
    }

    /// Each distinct candidate of a session, in the order of its calls.
    pub fn candidates(&self, session: &SessionFacts, is_hooked: impl Fn(&Touch) -> bool) -> Vec<Candidate> {
        let of = |touch: &Touch| {
            if touch.is_command() { self.of_command(touch) } else { self.of_file(touch, &session.entry.cwd) }
        };
        let mut seen = BTreeSet::new();
        let all = session.touches.iter().filter(|touch| is_hooked(touch)).flat_map(of);
        all.filter(|candidate| !candidate.pattern.contains(char::is_control) && seen.insert(candidate.pattern.clone()))
            .collect()
    }

    /// Each folder above the file, and the file itself.
    fn of_file(&self, touch: &Touch, cwd: &Path) -> Vec<Candidate> {
        let path = cwd.join(&touch.target);
        let Some(inside) = path.strip_prefix(cwd).ok().and_then(Path::to_str) else { return Vec::new() };
        if inside.is_empty()
            || ["node_modules/", ".outside/", "lock.", ".lock"].iter().any(|part| inside.contains(part))
        {
            return Vec::new();
        }
        // A glob matches any tail of a path, so it needs no `src/`. It has no escapes, but `?` fits any sign.
        let inside = inside.trim_start_matches("src/").replace(['*', '{', '}', '\\'], "?");
        let name = |path: &str| path.rsplit('/').next().unwrap_or_default().to_owned();
        let folders = inside.match_indices('/').map(|(end, _)| &inside[..end]);
        let packages =
            touch.imports.iter().filter(|module| !module.starts_with(['.', '~']) && !module.starts_with("@/"));
        let by_name = self.candidate(inside.clone(), false, &name(&inside));
        // What a file imports says less about its path than its name does.
        let by_imports = self.candidate(inside.clone(), false, &packages.cloned().collect::<Vec<_>>().join(" "));
        let file = if by_name.shared.is_empty() {
            Candidate { weight: by_imports.weight / 4.0, ..by_imports }
        } else {
            by_name
        };
        folders.map(|folder| self.candidate(format!("{folder}/**"), false, &name(folder))).chain([file]).collect()
    }

    /// For each simple command of the first line: its program with each argument in turn.
    fn of_command(&self, touch: &Touch) -> Vec<Candidate> {
        let is_word = |sign: char| sign.is_ascii_alphanumeric() || sign == '_';
        let mut candidates = Vec::new();
        for simple in touch.target.lines().next().unwrap_or_default().split([';', '&', '|']) {
            let trimmed = simple.split_whitespace().map(|word| word.trim_matches(|sign| !is_word(sign)));
            let mut plain = trimmed.filter(|word| !word.is_empty() && !word.contains('=') && word.len() <= 60);
            let Some(program) = plain.next() else { continue };
            let start = format!(r"\b{}\b", regex::escape(program));
            candidates.push(self.candidate(start.clone(), true, program));
            candidates
                .extend(plain.map(|word| self.candidate(format!(r"{start}.*\b{}\b", regex::escape(word)), true, word)));
        }
        candidates
    }
}

/// Lower-case words without a plural `s`, split at signs and in camelCase.
fn words(text: &str) -> BTreeSet<String> {
    let mut spaced = String::new();
    for sign in text.chars() {
        if sign.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(sign);
    }
    let lower = spaced.to_lowercase();
    let is_telling = |word: &&str| word.len() > 1 && !STOP_WORDS.split_whitespace().any(|stop| stop == *word);
    let singular = |word: &str| {
        word.strip_suffix('s').filter(|stem| stem.len() > 2 && !stem.ends_with('j')).unwrap_or(word).to_owned()
    };
    lower.split(|sign: char| !sign.is_alphabetic()).filter(is_telling).map(singular).collect()
}

/// The same word, or one that starts with the other's stem, as `authentication` and `auth`, or `storage` and `store`.
fn are_related(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|word| word.strip_suffix('e').filter(|stem| stem.len() >= 4).unwrap_or(word));
    a == b || (a.len().min(b.len()) >= 4 && (a.starts_with(b) || b.starts_with(a)))
}
