//! Finds the names of skills in a hook's output. Many names are ordinary words, such as `test`, and count only where
//! the text uses them as a name.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

/// Words that may stand between a name and the word "skill", as in "the skill to use is billing".
const LINKS: [&str; 9] = ["and", "or", "the", "is", "are", "to", "use", "named", "called"];
const VERBS: [&str; 8] = ["use", "using", "load", "invoke", "activate", "apply", "consult", "follow"];
/// How many words away "skill" may be.
const REACH: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Strength {
    /// The word stands there, perhaps in its ordinary sense.
    Weak,
    Clear,
}

/// A word with all that clings to it in a path, an address or a prefixed name.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[/@]?\w(?:[\w:/.@-]*\w)?").expect("a valid regex"));

/// The skills that `text` names. `lookup` gives the skill that has a name.
pub(super) fn find<'a>(text: &str, lookup: impl Fn(&str) -> Option<&'a str>) -> BTreeMap<&'a str, Strength> {
    let speaks_of_skills = text.to_lowercase().contains("skill");
    let mut found = BTreeMap::new();
    for line in text.lines() {
        let tokens: Vec<_> = TOKEN.find_iter(line).collect();
        let words: Vec<&str> = tokens.iter().map(|token| token.as_str()).collect();
        for (place, token) in tokens.iter().enumerate() {
            let Some(skill) = lookup(name_in(token.as_str())) else { continue };
            let setting = Setting {
                before: &line[..token.start()],
                after: &line[token.end()..],
                earlier: &words[..place],
                later: &words[place + 1..],
            };
            let is_ordinary_word = token.as_str().chars().all(char::is_alphabetic);
            let is_clear = !is_ordinary_word
                || setting.is_called_a_skill(|word| lookup(word).is_some())
                || setting.is_to_be_used()
                || (speaks_of_skills && (setting.is_quoted() || setting.is_list_item()));
            let strength = if is_clear { Strength::Clear } else { Strength::Weak };
            found.entry(skill).and_modify(|known: &mut Strength| *known = strength.max(*known)).or_insert(strength);
        }
    }
    found
}

/// The name in `/name`, `skill:name` or the path of a skill's file.
fn name_in(token: &str) -> &str {
    match token.strip_suffix("/SKILL.md") {
        Some(folder) => folder.rsplit('/').next().unwrap_or(folder),
        None => token.strip_prefix('/').or(token.strip_prefix("skill:")).unwrap_or(token),
    }
}

/// What surrounds a word in its line.
struct Setting<'a> {
    before: &'a str,
    after: &'a str,
    earlier: &'a [&'a str],
    later: &'a [&'a str],
}

impl Setting<'_> {
    /// As in "the billing skill" and "Skill(billing)".
    fn is_called_a_skill(&self, is_name: impl Fn(&str) -> bool) -> bool {
        let is_skill = |word: &&str| word.eq_ignore_ascii_case("skill") || word.eq_ignore_ascii_case("skills");
        let next = self.later.iter().take(REACH).find(|word| !is_name(word) && !["and", "or"].contains(word));
        let previous = self.earlier.iter().rev().take(REACH).find(|word| !is_name(word) && !LINKS.contains(word));
        next.is_some_and(is_skill) || previous.is_some_and(is_skill)
    }

    /// As in "use billing for this", but not "use billing addresses".
    fn is_to_be_used(&self) -> bool {
        let follows_verb = self.earlier.last().is_some_and(|word| VERBS.contains(&word.to_lowercase().as_str()));
        let goes_on = ["for", "to", "before", "now", "first", "here", "when", "if"];
        follows_verb && (self.ends_item() || self.later.first().is_some_and(|word| goes_on.contains(word)))
    }

    fn is_quoted(&self) -> bool {
        const MARKS: [char; 9] = ['`', '"', '\'', '*', '[', ']', '<', '>', '|'];
        self.before.ends_with(MARKS) && self.after.starts_with(MARKS)
    }

    fn is_list_item(&self) -> bool {
        let before = self.before.trim_end();
        let is_numbered = self.earlier.len() == 1 && self.earlier[0].parse::<u32>().is_ok();
        let opens = self.earlier.is_empty() || is_numbered || before.ends_with([':', ',', ';', '|']);
        opens && (self.ends_item() || self.later.first().is_some_and(|word| ["and", "or"].contains(word)))
    }

    fn ends_item(&self) -> bool {
        !self.after.trim_start().starts_with(char::is_alphanumeric)
    }
}
