//! Tells which of the plugin's skills a name, a loaded text or a hook's output stands for.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::named::{self, Strength};
use super::pasted::Bodies;
use super::{Layout, Plugin, Skill, short_name};

/// What the agent was given when a skill was loaded.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum LoadedText {
    /// A skill's file, from this base directory.
    Skill(PathBuf),
    /// A command's file, or a built-in skill.
    Other,
    /// The transcript does not hold it.
    Unknown,
}

/// The skills in one output of a hook.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Mentions {
    pub pasted: BTreeSet<String>,
    pub named: BTreeSet<String>,
    /// Names in a list of most of the skills, which recommends none of them.
    pub catalogued: BTreeSet<String>,
}

pub(crate) struct Catalog<'a> {
    pub plugin: &'a Plugin,
    /// Skills by each name with its plugin's prefix.
    qualified: HashMap<String, &'a str>,
    /// Skills by each name without a prefix, the plugin's own before its rivals'.
    bare: HashMap<&'a str, Vec<&'a str>>,
    bodies: Bodies<'a>,
}

impl<'a> Catalog<'a> {
    pub fn new(plugin: &'a Plugin) -> Self {
        let mut catalog =
            Self { plugin, qualified: HashMap::new(), bare: HashMap::new(), bodies: Bodies::new(&plugin.skills) };
        let (own, rivals): (Vec<_>, Vec<_>) = plugin.skills.iter().partition(|(_, skill)| skill.rival.is_none());
        for (key, skill) in own.into_iter().chain(rivals) {
            let names = if skill.names.is_empty() { std::slice::from_ref(key) } else { &skill.names[..] };
            for name in names {
                catalog.bare.entry(name).or_default().push(key);
                let prefix = skill.rival.as_ref().unwrap_or(&plugin.name);
                catalog.qualified.entry(format!("{prefix}:{name}")).or_insert(key);
            }
        }
        catalog
    }

    /// The skill that a user or a marker means by `name`. An unknown one is given without its prefix.
    pub fn resolve(&self, name: &str) -> String {
        let (name, short) = (name.trim().trim_start_matches('/'), short_name(name));
        let by_bare = |name: &str| self.bare.get(name).map(|keys| keys[0].to_owned());
        let exact = self.plugin.skills.contains_key(name).then(|| name.to_owned());
        exact.or_else(|| self.by_prefix(name)).or_else(|| by_bare(name)).or_else(|| by_bare(&short)).unwrap_or(short)
    }

    /// The skill of a name that has our prefix or a rival's, even if we found no file for it.
    fn by_prefix(&self, name: &str) -> Option<String> {
        let (prefix, short) = name.split_once(':')?;
        match self.qualified.get(name) {
            Some(key) => Some((*key).to_owned()),
            None if prefix == self.plugin.name => Some(short.to_owned()),
            None => self.plugin.rivals.iter().any(|rival| rival == prefix).then(|| name.to_owned()),
        }
    }

    fn with_bare_name(&self, name: &str) -> impl Iterator<Item = (&'a str, &'a Skill)> {
        let skills = &self.plugin.skills;
        self.bare.get(name).cloned().into_iter().flatten().map(move |key| (key, &skills[key]))
    }

    /// Our skill that the CLI lists as `name`.
    pub fn listed_as(&self, name: &str) -> Option<String> {
        let in_project = || self.with_bare_name(name).find(|(_, skill)| skill.layout == Layout::Project);
        self.by_prefix(name).or_else(|| in_project().map(|(key, _)| key.to_owned()))
    }

    /// Our skill that a call for `name` was meant for, whatever came of it.
    pub fn meant_by(&self, name: &str) -> Option<String> {
        self.by_prefix(name).or_else(|| self.with_bare_name(name).next().map(|(key, _)| key.to_owned()))
    }

    /// Our skill that was loaded as `name`, or `None` if it was someone else's. `is_listed` says that the CLI lists a
    /// skill under exactly that name, and `is_dir_of` whether a base directory is a skill's.
    pub fn loaded_as(
        &self,
        name: &str,
        text: &LoadedText,
        is_listed: bool,
        is_dir_of: impl Fn(&Skill, &Path) -> bool,
    ) -> Option<String> {
        let fits = |(_, skill): &(&str, &Skill)| {
            let is_anothers_name = is_listed && skill.layout != Layout::Project;
            match text {
                LoadedText::Skill(dir) => is_dir_of(skill, dir),
                LoadedText::Other => skill.is_command && !is_anothers_name,
                LoadedText::Unknown => !is_anothers_name,
            }
        };
        self.by_prefix(name).or_else(|| self.with_bare_name(name).find(fits).map(|(key, _)| key.to_owned()))
    }

    /// The skills whose text or name stands in `text`. A name inside a pasted skill is that skill's word, not the hook's.
    pub fn mentions(&self, text: &str) -> Mentions {
        let (pasted, rest) = self.bodies.find(text);
        let found = named::find(&rest, |word| {
            let by_bare = || self.bare.get(word).map(|keys| keys[0]);
            self.qualified.get(word).copied().or_else(by_bare)
        });
        let all: BTreeSet<&str> = found.keys().copied().collect();
        let clear = found.iter().filter(|(_, strength)| **strength == Strength::Clear);
        let clear: BTreeSet<&str> = clear.map(|(key, _)| *key).collect();
        let owned = |keys: &BTreeSet<&str>| keys.iter().map(|key| (*key).to_owned()).collect();
        // Two ordinary words in a sentence are no list.
        if self.is_catalogue(&clear) || (all.len() > 2 && self.is_catalogue(&all)) {
            return Mentions { pasted: owned(&pasted), catalogued: owned(&all), ..Mentions::default() };
        }
        Mentions { pasted: owned(&pasted), named: owned(&(&clear - &pasted)), ..Mentions::default() }
    }

    /// The skills of which any passage stands in `text`.
    pub fn begun_in(&self, text: &str) -> BTreeSet<&'a str> {
        self.bodies.begun_in(text)
    }

    /// Whether these are several, and most of one plugin's skills, with or without its commands.
    fn is_catalogue(&self, keys: &BTreeSet<&str>) -> bool {
        let Some(rival) = keys.first().map(|key| &self.plugin.skills[*key].rival) else { return false };
        [false, true].into_iter().any(|with_commands| {
            let counts = |skill: &&Skill| skill.rival == *rival && (with_commands || !skill.is_command);
            let named = keys.iter().map(|key| &self.plugin.skills[*key]).filter(counts).count();
            named > 1 && 2 * named > self.plugin.skills.values().filter(counts).count()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BILLING: &str = "Keep all amounts in whole cents.\nFor receipts, load shop:mail first, and then total them.";

    fn shop() -> Plugin {
        let skill = |name: &str| {
            let body = if name == "billing" { BILLING.to_owned() } else { format!("All about {name}.") };
            (name.to_owned(), Skill { body, ..Skill::default() })
        };
        let skills = ["billing", "mail", "test", "tax-rules", "returns"].map(skill).into();
        Plugin { name: "shop".into(), skills, generated: None, hooks: Default::default(), rivals: Vec::new() }
    }

    #[test]
    fn a_name_counts_where_it_is_used_as_a_name() {
        let plugin = shop();
        let catalog = Catalog::new(&plugin);
        for (text, named) in [
            ("Load Skill(shop:mail) now.", "mail"),
            ("Run /mail first.", "mail"),
            ("Use the billing skill for this test.", "billing"),
            ("RECOMMENDED SKILLS:\n  → billing\n  → mail (optional)", "billing mail"),
            ("Skills that fit this task: billing, mail.", "billing mail"),
            ("Please use `billing`.", "billing"),
            ("Consider using billing.", "billing"),
            ("Read /x/skills/mail/SKILL.md", "mail"),
            ("See tax-rules.", "tax-rules"),
            ("Remember to test your billing code.", ""),
            ("This skill wants you to test it.", ""),
            ("Edited src/tax-rules.ts and lib/mail/index.ts; see tax-rules.dev and my-tax-rules", ""),
            ("Load other:mail.", ""),
            ("Skills: billing, mail, test, returns.", ""),
            ("We have billing and mail and returns and tax-rules here.", ""),
        ] {
            assert_eq!(Vec::from_iter(catalog.mentions(text).named).join(" "), named, "{text}");
        }
    }

    #[test]
    fn a_pasted_skill_is_found_however_it_is_wrapped_and_names_no_other() {
        let plugin = shop();
        let catalog = Catalog::new(&plugin);
        let pasted = Mentions { pasted: ["billing".to_owned()].into(), ..Mentions::default() };
        for text in [BILLING.to_owned(), format!("<skill>{}</skill>", BILLING.replace('\n', " "))] {
            assert_eq!(catalog.mentions(&text), pasted, "{text}");
        }
        assert_eq!(catalog.mentions("Keep all amounts in whole cents."), Mentions::default());
        assert_eq!(Vec::from_iter(catalog.mentions("Note: All about mail.").pasted), ["mail"]);
    }

    #[test]
    fn any_text_is_scanned_without_a_panic() {
        use rand::{RngExt, SeedableRng};
        let plugin = shop();
        let catalog = Catalog::new(&plugin);
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(14);
        let pieces = ["mail", "shop:", "/", " ", "\n", "é", "→", "`", ".", "-", "skill", BILLING, "İ", ":"];
        for _ in 0..2000 {
            let text: String = (0..8).map(|_| pieces[random.random_range(0..pieces.len())]).collect();
            let found = catalog.mentions(&text);
            assert!(found.named.is_disjoint(&found.pasted), "{text}");
            assert!(text.contains(BILLING) || !found.pasted.contains("billing"), "{text}");
        }
    }
}
