//! Why a skill did not reach the agent.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use timetrial::text;

use super::facts::SessionFacts;
use crate::plugin::{GENERATED_MANIFEST, Plugin, Rules, Skill, Touch};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Cause {
    RunFailed,
    HookNotRegistered,
    StaleManifest,
    NotInPlugin,
    DroppedByCap,
    DroppedByBudget,
    HookSilent,
    NoPatternMatched,
    Undiagnosed,
}

impl Cause {
    pub fn label(self) -> &'static str {
        match self {
            Self::RunFailed => "run failed",
            Self::HookNotRegistered => "hook not registered",
            Self::StaleManifest => "generated manifest is stale",
            Self::NotInPlugin => "not in the plugin",
            Self::DroppedByCap => "dropped by cap",
            Self::DroppedByBudget => "dropped by budget",
            Self::HookSilent => "hook stayed silent",
            Self::NoPatternMatched => "no pattern matched",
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

/// A plugin with its patterns compiled.
pub(super) struct Diagnoser<'a> {
    pub plugin: Option<&'a Plugin>,
    pub rules: BTreeMap<&'a str, Rules>,
}

impl<'a> Diagnoser<'a> {
    /// Compiling is skipped where nothing is missing.
    pub fn new(plugin: Option<&'a Plugin>, sessions: &[SessionFacts]) -> Self {
        let needed = plugin.filter(|_| sessions.iter().any(|session| !session.missing().is_empty()));
        let skills = needed.iter().flat_map(|plugin| &plugin.skills);
        Self { plugin, rules: skills.map(|(name, skill)| (name.as_str(), Rules::new(&skill.patterns))).collect() }
    }

    pub fn diagnose(&self, session: &SessionFacts, name: &str) -> Miss {
        let skill = self.plugin.map(|plugin| (plugin, plugin.skills.get(name)));
        let (cause, detail) = match (skill, session.run_problem(), dropped(session, name)) {
            (Some((plugin, None)), ..) => {
                let hint = text::suggest(name, plugin.skills.keys().map(String::as_str));
                let hint = if hint.starts_with("did you") { format!("; {hint}") } else { String::new() };
                (Cause::NotInPlugin, format!("the plugin has no skills/{name}/SKILL.md{hint}"))
            }
            (_, Some(problem), _) => (Cause::RunFailed, problem.to_owned()),
            (_, None, Some(drop)) => drop,
            (Some((plugin, Some(skill))), None, None) => self.by_patterns(plugin, session, name, skill),
            (None, None, None) => (Cause::Undiagnosed, "the run does not say which plugin it had".to_owned()),
        };
        Miss { skill: name.to_owned(), cause, detail }
    }

    fn by_patterns(&self, plugin: &Plugin, session: &SessionFacts, name: &str, skill: &Skill) -> (Cause, String) {
        let rules = &self.rules[name];
        let describe = |touch: &Touch| session.describe(&touch.tool, Some(&touch.target));
        let matching: Vec<&Touch> = session.touches.iter().filter(|touch| rules.fire_on(touch)).collect();
        let hooked: Vec<&Touch> = matching.iter().copied().filter(|touch| plugin.hooks_tool(&touch.tool)).collect();
        let is_stale = plugin.generated.as_ref().is_some_and(|generated| {
            let built = generated.get(name).map(Rules::new).unwrap_or_default();
            !hooked.iter().any(|touch| built.fire_on(touch))
        });
        let ever_injected = session.card.iter().any(|card| !card.trace_injections.is_empty());
        match (hooked.first(), matching.first(), &skill.unreadable) {
            (Some(touch), ..) if is_stale => (
                Cause::StaleManifest,
                format!("{} matches {}, but {GENERATED_MANIFEST} does not", skill.file, describe(touch)),
            ),
            // Some other hook covers the tool, while the script that injects is left out.
            (Some(touch), ..) if !ever_injected && !plugin.hooks.unregistered_scripts.is_empty() => (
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

fn dropped(session: &SessionFacts, name: &str) -> Option<(Cause, String)> {
    session.card.as_ref()?.trace_injections.iter().find_map(|injection| {
        let lists =
            [(Cause::DroppedByCap, &injection.dropped_by_cap), (Cause::DroppedByBudget, &injection.dropped_by_budget)];
        let (cause, _) = lists.into_iter().find(|(_, skills)| skills.iter().any(|skill| skill == name))?;
        let call = session.describe(&injection.tool_name, injection.target.as_deref());
        Some((cause, format!("it matched {call}, but lost its place to {}", injection.injected_skills.join(", "))))
    })
}
