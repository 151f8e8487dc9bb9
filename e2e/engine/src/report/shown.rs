//! What the model was shown: each skill's entry in the listing, and how much text hooks and skills added.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use timetrial::text::{self, ABSENT, Table, or_absent};

use super::cause::{Diagnoser, unlisted_because};
use super::facts::Facts;
use crate::results::{Added, Shown, Way};

#[derive(Debug, Default, Deserialize, Serialize)]
pub(crate) struct Context {
    /// Empty if no transcript has a listing.
    pub skills: Vec<SkillShown>,
    pub hooks: Vec<HookShown>,
    /// What may keep a skill from coming.
    pub findings: Vec<String>,
    /// The hooks and `Skill` calls that failed.
    pub faults: Vec<String>,
}

#[derive(Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SkillShown {
    pub skill: String,
    /// The least that any session's listing showed of it. Absent if none listed it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<Shown>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description_chars: Option<usize>,
    /// The mean size of its text, if it was loaded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loaded_chars: Option<u64>,
}

#[derive(Debug, Deserialize, Serialize)]
pub(crate) struct HookShown {
    pub hook: String,
    /// Over all sessions.
    #[serde(flatten)]
    pub added: Added,
    /// As in `billing (pasted)`.
    pub skills: BTreeSet<String>,
}

impl Context {
    pub(super) fn of(facts: &Facts, diagnoser: &Diagnoser) -> Self {
        let skills = skills(facts);
        let failures = facts.cards().flat_map(|card| &card.added.hook_failures).map(ToString::to_string);
        let errors = facts.cards().flat_map(|card| &card.added.skill_errors);
        let errors = errors.map(|(skill, error)| format!("the Skill call for `{skill}` failed: {error}"));
        let faults: BTreeSet<String> = failures.chain(errors).collect();
        let findings = listing_findings(facts, &skills).into_iter().chain(other_findings(facts, diagnoser)).collect();
        Self { skills, hooks: hooks(facts), findings, faults: faults.into_iter().collect() }
    }

    pub(super) fn skill_table(&self) -> Table {
        let mut table = Table::new(["Skill", "Description", "Characters listed", "Characters when loaded"]);
        for shown in &self.skills {
            let state = match shown.description {
                Some(Shown::Listed) => "listed",
                Some(Shown::Cut) => "cut",
                Some(Shown::Hidden) => "hidden",
                None => "not listed",
            };
            let listed = or_absent(shown.description_chars, |chars| chars.to_string());
            table.row([&shown.skill, state, &listed, &or_absent(shown.loaded_chars, |chars| chars.to_string())]);
        }
        table
    }

    pub(super) fn hook_table(&self) -> Table {
        let mut table = Table::new(["Hook", "Outputs", "Characters", "Skills"]);
        for HookShown { hook, added, skills } in &self.hooks {
            let skills = if skills.is_empty() { ABSENT.to_owned() } else { text::listed(&Vec::from_iter(skills)) };
            table.row([hook, &added.times.to_string(), &added.chars.to_string(), &skills]);
        }
        table
    }

    pub(super) fn headline(&self) -> String {
        let count = |state: Option<Shown>| self.skills.iter().filter(|shown| shown.description == state).count();
        let [listed, cut, hidden] = [Shown::Listed, Shown::Cut, Shown::Hidden].map(|state| count(Some(state)));
        format!(
            "Skills and commands: {listed} listed in full, {cut} cut, {hidden} by name alone, {} not listed.",
            count(None)
        )
    }
}

fn skills(facts: &Facts) -> Vec<SkillShown> {
    let listings: Vec<_> = facts.cards().filter_map(|card| card.added.listing.as_ref()).collect();
    let known = facts.plugin.iter().flat_map(|plugin| plugin.skills.keys()).filter(|_| !listings.is_empty());
    let names: BTreeSet<&String> = known.chain(listings.iter().flat_map(|listing| listing.keys())).collect();
    let loaded = total(facts.cards().flat_map(|card| &card.added.skill_context));
    let shown = |skill: &String| {
        let least = listings.iter().filter_map(|listing| listing.get(skill)).max_by_key(|listed| listed.description);
        SkillShown {
            skill: skill.clone(),
            description: least.map(|listed| listed.description),
            description_chars: least.map(|listed| listed.chars),
            loaded_chars: loaded.get(skill).and_then(|added| added.chars.checked_div(added.times)),
        }
    };
    names.into_iter().map(shown).collect()
}

fn total<'a>(parts: impl Iterator<Item = (&'a String, &'a Added)>) -> BTreeMap<&'a String, Added> {
    let mut totals: BTreeMap<_, Added> = BTreeMap::new();
    for (name, added) in parts {
        let sum = totals.entry(name).or_default();
        *sum = Added { times: sum.times.saturating_add(added.times), chars: sum.chars.saturating_add(added.chars) };
    }
    totals
}

fn hooks(facts: &Facts) -> Vec<HookShown> {
    let deliveries = facts.cards().flat_map(|card| &card.added.deliveries);
    let brought: BTreeSet<(&String, &String, Way)> =
        deliveries.filter_map(|delivery| Some((delivery.trigger.as_ref()?, &delivery.skill, delivery.way))).collect();
    let shown = |(hook, added): (&String, Added)| {
        let by_this = brought.iter().filter(|(trigger, ..)| hook.split(':').any(|part| part == *trigger));
        HookShown {
            hook: hook.clone(),
            added,
            skills: by_this.map(|(_, skill, way)| format!("{skill} ({})", way.word())).collect(),
        }
    };
    total(facts.cards().flat_map(|card| &card.added.hook_context)).into_iter().map(shown).collect()
}

fn listing_findings(facts: &Facts, skills: &[SkillShown]) -> Vec<String> {
    let file_of = |name: &str| facts.plugin.as_ref()?.skills.get(name);
    let with = |state: Option<Shown>| {
        skills.iter().filter(move |shown| shown.description == state).map(|shown| shown.skill.as_str())
    };
    let (for_users, unlisted): (Vec<&str>, Vec<&str>) =
        with(None).partition(|name| file_of(name).is_some_and(|skill| skill.user_only));
    let clashes: BTreeSet<&str> = facts.cards().flat_map(|card| &card.added.name_clashes).map(String::as_str).collect();
    let groups = [
        (
            with(Some(Shown::Hidden)).collect(),
            "The listing ran out of room, and gives only the name of",
            "Shorten descriptions, or have fewer skills.",
        ),
        (with(Some(Shown::Cut)).collect(), "The listing cuts off the description of", "Put what matters first."),
        (
            Vec::from_iter(clashes),
            "Another skill has the same name as",
            "A call without the plugin's prefix loads that one.",
        ),
        (for_users, "Only a user can start", "The front matter says `disable-model-invocation`."),
    ];
    let groups = groups.into_iter().filter(|(names, ..)| !names.is_empty());
    let reason = |name: &str| match file_of(name).and_then(unlisted_because) {
        Some(reason) => format!("`{name}` is not listed: {reason}."),
        None => format!("`{name}` is not listed, though its file would allow that."),
    };
    // Someone's own sessions may be older than a skill.
    let unlisted = unlisted.into_iter().filter(|_| facts.manifest.mode.is_ours()).map(reason);
    groups.map(|(names, what, fix)| format!("{what} {}. {fix}", text::listed(&names))).chain(unlisted).collect()
}

fn other_findings(facts: &Facts, diagnoser: &Diagnoser) -> Vec<String> {
    let Some(plugin) = &facts.plugin else { return Vec::new() };
    let mut findings = BTreeSet::new();
    for (name, skill) in &plugin.skills {
        findings
            .extend(skill.unreadable.iter().map(|problem| format!("{} cannot be read in full: {problem}", skill.file)));
        let invalid = diagnoser.rules[name.as_str()].invalid.iter();
        findings.extend(invalid.map(|pattern| format!("{} has a pattern that never fires: {pattern}", skill.file)));
    }
    let lost = facts.cards().flat_map(|card| &card.added.lost_skills);
    findings.extend(lost.map(|(skill, why)| format!("`{skill}` did not reach the agent: {why}.")));
    let scripts = plugin.hooks.unregistered_scripts.iter();
    findings.extend(scripts.map(|script| format!("{script} injects skills, but no hook runs it.")));
    findings.into_iter().collect()
}
