//! Why a skill did not reach the agent.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use timetrial::text;

use super::facts::{Facts, SessionFacts};
use crate::plugin::{Layout, Plugin, Skill, short_name};
use crate::results::{Manifest, Mode, Scorecard, Shown, Touch};
use crate::vercel::{GENERATED_MANIFEST, Rules};

/// In the order of the advice: what an edit of the plugin cures comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Cause {
    RunFailed,
    HookFailed,
    HookNotRegistered,
    HookOutputLost,
    StaleManifest,
    NoPatternMatched,
    NotModelInvocable,
    Shadowed,
    SkillCallFailed,
    DescriptionDropped,
    DroppedByCap,
    DroppedByBudget,
    HookSilent,
    OfferedNotChosen,
    NotInPlugin,
    PluginNotLoaded,
    Undiagnosed,
}

impl Cause {
    pub fn label(self) -> &'static str {
        match self {
            Self::RunFailed => "run failed",
            Self::HookFailed => "hook failed",
            Self::HookNotRegistered => "hook not registered",
            Self::HookOutputLost => "hook output lost",
            Self::StaleManifest => "generated manifest is stale",
            Self::NoPatternMatched => "no pattern matched",
            Self::NotModelInvocable => "not model-invocable",
            Self::Shadowed => "shadowed",
            Self::SkillCallFailed => "Skill call failed",
            Self::DescriptionDropped => "description dropped",
            Self::DroppedByCap => "dropped by cap",
            Self::DroppedByBudget => "dropped by budget",
            Self::HookSilent => "hook stayed silent",
            Self::OfferedNotChosen => "offered, not chosen",
            Self::NotInPlugin => "not in the plugin",
            Self::PluginNotLoaded => "plugin not loaded",
            Self::Undiagnosed => "undiagnosed",
        }
    }
}

#[derive(Debug, Deserialize, Serialize)]
pub(crate) struct Miss {
    pub skill: String,
    pub cause: Cause,
    /// The evidence.
    pub detail: String,
}

type Finding = (Cause, String);

/// A plugin with its patterns compiled.
pub(super) struct Diagnoser<'a> {
    pub plugin: Option<&'a Plugin>,
    pub rules: BTreeMap<&'a str, Rules>,
    manifest: &'a Manifest,
    /// The patterns of the generated manifest.
    built: Option<BTreeMap<&'a str, Rules>>,
}

impl<'a> Diagnoser<'a> {
    pub fn new(facts: &'a Facts) -> Self {
        let plugin = facts.plugin.as_ref();
        let skills = plugin.iter().flat_map(|plugin| &plugin.skills);
        let is_missed = |name: &String| facts.sessions.iter().any(|session| session.missing().contains(name));
        let built = plugin.and_then(|plugin| plugin.generated.as_ref()).map(|generated| {
            let missed = generated.iter().filter(|(name, _)| is_missed(name));
            missed.map(|(name, patterns)| (name.as_str(), Rules::new(patterns))).collect()
        });
        let rules = skills.map(|(name, skill)| (name.as_str(), Rules::new(&skill.patterns))).collect();
        Self { plugin, rules, manifest: &facts.manifest, built }
    }

    pub fn diagnose(&self, session: &SessionFacts, card: &Scorecard, name: &str) -> Miss {
        let skill = self.plugin.and_then(|plugin| plugin.skills.get(name));
        let (cause, detail) = (self.absence(card, name).map(|detail| (Cause::NotInPlugin, detail)))
            .or_else(|| session.run_problem().map(|problem| (Cause::RunFailed, problem.to_owned())))
            .or_else(|| dropped(session, card, name))
            .or_else(|| shadowed(card, name, skill))
            .or_else(|| failed_call(card, name, skill))
            .or_else(|| by_hooks(card, name))
            .or_else(|| self.not_loaded(card))
            .unwrap_or_else(|| match (self.plugin, skill) {
                (None, _) => (Cause::Undiagnosed, "the run does not say which plugin it had".to_owned()),
                (Some(plugin), Some(skill)) if relies_on_patterns(plugin, session, skill) => {
                    self.by_patterns(plugin, session, card, name, skill)
                }
                (Some(_), _) => self.by_listing(card, name, skill),
            });
        Miss { skill: name.to_owned(), cause, detail }
    }

    /// Says so if neither the plugin's files nor the CLI's listing have a skill of this name.
    pub fn absence(&self, card: &Scorecard, name: &str) -> Option<String> {
        let is_listed = card.added.listing.as_ref().is_some_and(|listing| listing.contains_key(name));
        self.plugin.filter(|plugin| !plugin.skills.contains_key(name) && !is_listed)?;
        let source = self.manifest.expected_by.as_deref().unwrap_or("run-manifest.json");
        let hint = self.nearest(name).map(|skill| format!("; did you mean `{skill}`?")).unwrap_or_default();
        Some(format!("the plugin has no skill `{name}`, a name from {source}{hint}"))
    }

    /// The plugin's skill that `name` may be a misspelling of.
    pub fn nearest(&self, name: &str) -> Option<&'a str> {
        text::nearest(name, self.plugin?.skills.keys().map(String::as_str))
    }

    fn not_loaded(&self, card: &Scorecard) -> Option<Finding> {
        let is_offered = |skill: &Skill| unlisted_because(skill).is_none();
        let lacks_all = card.added.listing.as_ref()?.is_empty() && self.plugin?.skills.values().any(is_offered);
        let detail = "the session's listing has none of the plugin's skills, so it ran without the plugin";
        (lacks_all && !self.manifest.mode.is_ours()).then(|| (Cause::PluginNotLoaded, detail.to_owned()))
    }

    /// The cause for a skill that comes when a model chooses it by its description.
    fn by_listing(&self, card: &Scorecard, name: &str, skill: Option<&Skill>) -> Finding {
        let listed = card.added.listing.as_ref().map(|listing| listing.get(name));
        let offer = match (listed, skill.and_then(unlisted_because)) {
            (None | Some(None), Some(reason)) => return (Cause::NotModelInvocable, reason),
            (Some(None), None) => return (Cause::NotModelInvocable, "the CLI left it out of its listing".to_owned()),
            (None, None) => "its file lets a model load it",
            (Some(Some(listed)), _) => match listed.description {
                Shown::Hidden => {
                    let detail = "the listing had room for its name alone, so the model never saw its description";
                    return (Cause::DescriptionDropped, detail.to_owned());
                }
                Shown::Cut => "it was listed with its description cut short",
                Shown::Listed => "it was listed with its description",
            },
        };
        let choice = match self.manifest.mode {
            Mode::Scripted => "the script does not call it",
            Mode::Replay => "the recording does not call it",
            _ => "the model did not call it",
        };
        let added = &card.added;
        let remarks = [
            (added.asked_for_skills.contains(name), "; a prompt names it"),
            (added.catalogued_skills.contains(name), "; a hook named it, but only in a list of most of the skills"),
            (added.name_clashes.contains(name), "; another skill has the same name without the prefix"),
        ];
        let remarks: String = remarks.into_iter().filter_map(|(holds, remark)| holds.then_some(remark)).collect();
        (Cause::OfferedNotChosen, format!("{offer}, no hook brought it, and {choice}{remarks}"))
    }

    fn by_patterns(
        &self,
        plugin: &Plugin,
        session: &SessionFacts,
        card: &Scorecard,
        name: &str,
        skill: &Skill,
    ) -> Finding {
        let rules = &self.rules[name];
        let describe = |touch: &Touch| session.describe(&touch.tool, Some(&touch.target));
        let matching = || session.touches.iter().filter(|touch| rules.fire_on(touch));
        let hooked = || matching().filter(|touch| plugin.hooks_tool(&touch.tool));
        let is_stale = || {
            let fires = |built: &Rules| hooked().any(|touch| built.fire_on(touch));
            self.built.as_ref().is_some_and(|built| !built.get(name).is_some_and(fires))
        };
        match (hooked().next(), matching().next(), &skill.unreadable) {
            (Some(touch), ..) if is_stale() => (
                Cause::StaleManifest,
                format!("{} matches {}, but {GENERATED_MANIFEST} does not", skill.file, describe(touch)),
            ),
            // Some other hook covers the tool, while the script that injects is left out.
            (Some(touch), ..) if card.trace_injections.is_empty() && !plugin.hooks.unregistered_scripts.is_empty() => (
                Cause::HookNotRegistered,
                format!("its patterns match {}, but no injection script is registered", describe(touch)),
            ),
            (Some(touch), ..) => {
                (Cause::HookSilent, format!("its patterns match {}, but the hook injected nothing", describe(touch)))
            }
            (None, Some(touch), _) => (
                Cause::HookNotRegistered,
                format!("its patterns match {}, but no hook runs for {}", describe(touch), touch.tool),
            ),
            (None, None, _) if plugin.hooks.tools.is_empty() => (
                Cause::HookNotRegistered,
                "no hook runs for any tool, and none of its patterns would match either".to_owned(),
            ),
            (None, None, Some(problem)) => (Cause::Undiagnosed, format!("{} cannot be read: {problem}", skill.file)),
            (None, None, None) => {
                let invalid: String =
                    rules.invalid.iter().map(|invalid| format!("; invalid pattern {invalid}")).collect();
                let calls = text::count(session.touches.len(), "call");
                (Cause::NoPatternMatched, format!("nothing in {} fits the session's {calls}{invalid}", skill.file))
            }
        }
    }
}

/// Whether patterns are how this skill is meant to come. One that has none yet may be, if a hook would test them.
fn relies_on_patterns(plugin: &Plugin, session: &SessionFacts, skill: &Skill) -> bool {
    let could_have_some =
        plugin.uses_patterns() && !plugin.hooks.tools.is_empty() && !skill.user_only && !skill.is_command;
    let is_about_the_prompt = session.entry.task.is_trigger_case() && session.touches.is_empty();
    skill.rival.is_none() && !is_about_the_prompt && (!skill.patterns.is_empty() || could_have_some)
}

/// Why the CLI would not offer this skill to a model, going by its file.
pub(super) fn unlisted_because(skill: &Skill) -> Option<String> {
    let reason = if skill.user_only {
        "has `disable-model-invocation`, so only a user can start it".to_owned()
    } else if skill.layout == Layout::Project {
        skill
            .conditional
            .then(|| "has `paths`, so it is listed only once a file that fits them is touched".to_owned())?
    } else if let Some(problem) = skill.unreadable.as_ref().filter(|_| skill.description.is_empty()) {
        format!("cannot be read, so the CLI has no description to list: {problem}")
    } else {
        skill.description.is_empty().then(|| "has no `description`, so the CLI does not list it".to_owned())?
    };
    Some(format!("{} {reason}", skill.file))
}

fn dropped(session: &SessionFacts, card: &Scorecard, name: &str) -> Option<Finding> {
    card.trace_injections.iter().find_map(|injection| {
        let lists =
            [(Cause::DroppedByCap, &injection.dropped_by_cap), (Cause::DroppedByBudget, &injection.dropped_by_budget)];
        let (cause, _) = lists.into_iter().find(|(_, skills)| skills.iter().any(|skill| skill == name))?;
        let call = session.describe(&injection.tool_name, injection.target.as_deref());
        Some((cause, format!("it matched {call}, but lost its place to {}", injection.injected_skills.join(", "))))
    })
}

fn shadowed(card: &Scorecard, name: &str, skill: Option<&Skill>) -> Option<Finding> {
    let is_namesake = |other: &str| {
        let other = short_name(other);
        other == short_name(name) || skill.is_some_and(|skill| skill.names.contains(&other))
    };
    let foreign = card.added.foreign_skills.iter().find(|foreign| is_namesake(&foreign.name)).map(|foreign| {
        let which = match &foreign.base_dir {
            Some(dir) => format!("the skill in {}", dir.display()),
            None if foreign.name.contains(':') => "another plugin's".to_owned(),
            None => "a built-in skill or a personal command".to_owned(),
        };
        format!("`{}` was loaded in its place, which is {which}", foreign.name)
    });
    let rival = || {
        let mut loaded = card.added.skill_tool_loaded.iter().chain(&card.added.slash_commands);
        Some(format!("its rival `{}` was loaded in its place", loaded.find(|other| is_namesake(other))?))
    };
    Some((Cause::Shadowed, foreign.or_else(rival)?))
}

fn failed_call(card: &Scorecard, name: &str, skill: Option<&Skill>) -> Option<Finding> {
    let error = card.added.skill_errors.get(name)?;
    Some(match skill.filter(|skill| skill.user_only).and_then(unlisted_because) {
        Some(reason) => (Cause::NotModelInvocable, format!("its Skill call was refused: {reason}")),
        None if error.contains("disable-model-invocation") => (Cause::NotModelInvocable, error.clone()),
        None => (Cause::SkillCallFailed, format!("its Skill call failed: {error}")),
    })
}

fn by_hooks(card: &Scorecard, name: &str) -> Option<Finding> {
    let added = &card.added;
    if added.named_skills.contains(name) {
        return Some((Cause::OfferedNotChosen, "a hook named it, and the model did not call it".to_owned()));
    }
    let lost = added.lost_skills.get(name).map(|why| (Cause::HookOutputLost, why.clone()));
    let failure = || added.hook_failures.iter().find(|failure| failure.could_deliver);
    lost.or_else(|| Some((Cause::HookFailed, failure()?.to_string())))
}
