//! What to do next: one recommendation for each finding, however many sessions share it. What blocks a run is first,
//! then edits of the plugin, then what needs a decision.

use std::collections::{BTreeMap, BTreeSet};

use timetrial::text;

use super::cause::{Cause, Diagnoser, Miss};
use super::facts::{Facts, SessionFacts};
use super::unexpected::Unexpected;
use super::{Gap, Suggestion};
use crate::results::{ANY_OTHER, Mode, Scorecard, Way};
use crate::vercel::{GENERATED_MANIFEST, REBUILD_HINT};

/// A skill that this many projects get without expecting it probably has too wide a pattern.
const STRAY_PROJECTS: usize = 3;
const MANY_TOOL_ERRORS: u64 = 4;

/// The part of the report that has the details.
#[derive(Debug)]
pub(super) enum Block {
    Session(String),
    /// The suggested YAML for a skill.
    Yaml(String),
    Missing,
    Unexpected,
    Shown,
}

#[derive(Debug)]
pub(super) struct Advice {
    pub text: String,
    pub block: Block,
}

pub(super) struct Adviser<'a> {
    pub facts: &'a Facts,
    pub diagnoser: &'a Diagnoser<'a>,
    pub gaps: &'a [Gap],
    pub suggestions: &'a [Suggestion],
    pub unexpected: &'a [Unexpected],
    /// What a suggested command needs to find the same runs.
    pub base: &'a str,
}

/// The misses that one piece of advice answers.
struct Misses<'a> {
    first: &'a Miss,
    skills: String,
    projects: String,
}

impl Adviser<'_> {
    pub fn advise(&self) -> Vec<Advice> {
        let mut advice = self.for_sessions(
            |session| session.run_problem().map(str::to_owned),
            |slugs, problem| format!("Get the run to finish for {slugs}: {problem}"),
        );
        advice.extend(self.for_sessions(
            |session| session.hook_failures().iter().map(ToString::to_string).collect::<Vec<_>>(),
            |slugs, failure| format!("Fix a hook. In {slugs}, {failure}"),
        ));
        advice.extend(self.for_sessions(
            |session| session.server_problem().map(str::to_owned),
            |slugs, problem| format!("Get {slugs} to serve: {problem}"),
        ));
        advice.extend(self.for_sessions(
            |session| session.check_problem().map(str::to_owned),
            |slugs, problem| format!("In {slugs}, {problem}"),
        ));
        advice.extend(
            self.for_sessions(|session| self.tool_errors(session), |slugs, errors| format!("In {slugs}, {errors}")),
        );
        let (edits, decisions) = self.for_misses();
        advice.extend(edits);
        advice.extend(self.for_forbidden());
        advice.extend(self.for_sessions(
            |session| self.misspelt(session),
            |slugs, absence| format!("Correct `forbiddenSkills` in {slugs}: {absence}"),
        ));
        advice.extend(self.for_strays());
        advice.extend(decisions);
        advice
    }

    /// Advice for each distinct thing that `find` gives, with the sessions that have it.
    fn for_sessions<Found: IntoIterator<Item = String>>(
        &self,
        find: impl Fn(&SessionFacts) -> Found,
        word: impl Fn(&str, &str) -> String,
    ) -> Vec<Advice> {
        let sessions = self.facts.sessions.iter();
        let found =
            sessions.flat_map(|session| find(session).into_iter().map(|thing| (thing, session.entry.slug.as_str())));
        let advice = |(thing, slugs): (String, Vec<&str>)| Advice {
            text: word(&some(&slugs), &thing),
            block: Block::Session(slugs[0].to_owned()),
        };
        grouped(found).into_iter().map(advice).collect()
    }

    /// A model recovers from a few errors. A script does not, and in one's own sessions they say nothing of the plugin.
    fn tool_errors(&self, session: &SessionFacts) -> Option<String> {
        let card = session.card.as_ref().filter(|_| session.run_problem().is_none())?;
        let (errors, denials) = (card.added.tool_errors, card.added.permission_denials);
        let first = match card.added.failed_calls.first() {
            Some(call) => format!("{}: {}", session.describe(&call.tool, Some(&call.target)), call.message),
            None => card.errors.first()?.clone(),
        };
        match self.facts.manifest.mode {
            Mode::Scripted if errors > 0 => {
                Some(format!("{} of the script failed. The first: {first}", text::count(errors as usize, "step")))
            }
            Mode::Live | Mode::External if errors >= MANY_TOOL_ERRORS => {
                Some(format!("there were {errors} tool errors, {denials} of them denials. The first: {first}"))
            }
            _ => None,
        }
    }

    fn misspelt(&self, session: &SessionFacts) -> Vec<String> {
        let unscored = Scorecard::default();
        let card = session.card.as_ref().unwrap_or(&unscored);
        let names = session.entry.forbidden_skills.iter().filter(|name| *name != ANY_OTHER);
        names.filter_map(|name| self.diagnoser.absence(card, name)).collect()
    }

    /// The advice that is an edit of the plugin, and the rest.
    fn for_misses(&self) -> (Vec<Advice>, Vec<Advice>) {
        let misses = self.gaps.iter().flat_map(|gap| gap.causes.iter().map(|miss| (miss, gap.slug.as_str())));
        let keyed = misses.map(|(miss, slug)| ((miss.cause, self.apart(miss)), (miss, slug)));
        let (mut edits, mut decisions) = (Vec::new(), Vec::new());
        for ((cause, _), found) in grouped(keyed) {
            let skills: BTreeSet<String> = found.iter().map(|(miss, _)| format!("`{}`", miss.skill)).collect();
            let slugs: BTreeSet<&str> = found.iter().map(|(_, slug)| *slug).collect();
            let misses = Misses {
                first: found[0].0,
                skills: Vec::from_iter(skills).join(", "),
                projects: some(&Vec::from_iter(slugs)),
            };
            if cause < Cause::OfferedNotChosen { &mut edits } else { &mut decisions }.extend(self.for_cause(&misses));
        }
        (edits, decisions)
    }

    /// The skill, if its miss needs advice of its own.
    fn apart<'m>(&self, miss: &'m Miss) -> Option<&'m str> {
        let is_shared = match miss.cause {
            Cause::HookNotRegistered | Cause::StaleManifest | Cause::DescriptionDropped => true,
            Cause::OfferedNotChosen | Cause::PluginNotLoaded => true,
            Cause::NotInPlugin => self.diagnoser.nearest(&miss.skill).is_none(),
            Cause::Undiagnosed => self.facts.plugin.is_none(),
            _ => false,
        };
        (!is_shared).then_some(&miss.skill)
    }

    fn for_cause(&self, misses: &Misses) -> Option<Advice> {
        let Misses { first: Miss { skill, detail, cause }, skills, projects } = misses;
        let known = self.facts.plugin.as_ref().and_then(|plugin| plugin.skills.get(skill));
        let file = known.map_or_else(|| format!("skills/{skill}/SKILL.md"), |skill| skill.file.clone());
        let patterns: Vec<&Suggestion> = self.suggestions.iter().filter(|new| new.skill == *skill).collect();
        let text = match cause {
            Cause::RunFailed | Cause::HookFailed => return None,
            Cause::HookNotRegistered => self.register_hooks(skills),
            Cause::HookOutputLost => format!(
                "Have the hook give {skills} as `hookSpecificOutput.additionalContext`, in under 10,000 characters. In {projects} {detail}."
            ),
            Cause::StaleManifest => format!("Rebuild {GENERATED_MANIFEST} for {skills} ({REBUILD_HINT}): {detail}."),
            Cause::NoPatternMatched if patterns.is_empty() => format!(
                "Give {skills} a prompt signal, or a higher priority: no pattern drawn from {projects} brings it in \
                 without pushing an expected skill out or bringing it where it is forbidden."
            ),
            Cause::NoPatternMatched => {
                let text = format!("Add {} in {file}, for {skills} in {projects}.", additions(&patterns));
                return Some(Advice { text, block: Block::Yaml(skill.clone()) });
            }
            Cause::NotModelInvocable => {
                format!(
                    "Let a model load {skills}, or start the prompt of {projects} with its slash command: {detail}."
                )
            }
            Cause::Shadowed => {
                format!("Rename {skills}, or have it called with the plugin's prefix. In {projects} {detail}.")
            }
            Cause::SkillCallFailed => format!("Correct the call for {skills} in {projects}: {detail}"),
            Cause::DescriptionDropped => {
                let text = format!(
                    "Shorten the descriptions, or have fewer skills: the listing gives only the name of {skills}."
                );
                return Some(Advice { text, block: Block::Shown });
            }
            Cause::DroppedByCap => {
                format!(
                    "Raise the priority of {skills} in {file}, or narrow its rivals' patterns. In {projects} {detail}."
                )
            }
            Cause::DroppedByBudget => {
                format!("Raise the hook's byte budget, or the priority of {skills} in {file}. In {projects} {detail}.")
            }
            Cause::HookSilent if self.facts.manifest.mode == Mode::Imported => format!(
                "The plugin may have changed since {projects}, where {skills} did not come: {detail}. See what it \
                 does now with `timetrial-e2e run --replay latest{}`.",
                self.base
            ),
            Cause::HookSilent => {
                format!("Read the hook's trace.log and the errors of {projects} for {skills}: {detail}.")
            }
            Cause::OfferedNotChosen if self.facts.manifest.mode.has_real_usage() => {
                format!(
                    "Say in the description of {skills} when to use it. It was on offer in {projects}, and not called."
                )
            }
            Cause::OfferedNotChosen if self.hooks_choose_skills() => format!(
                "Widen the hook's rules for {skills}: it brings other skills, but brought none of these in {projects}. \
                 Whether a model calls them unprompted takes `--live --runs 3`."
            ),
            Cause::OfferedNotChosen => format!(
                "Only a model's own Skill call would have brought {skills} in {projects}, and this run had no model. \
                 Measure that with `--live --runs 3`."
            ),
            Cause::NotInPlugin if self.diagnoser.nearest(skill).is_some() => {
                format!("Correct a name in {projects}: {detail}")
            }
            Cause::NotInPlugin => {
                let source = self.facts.manifest.expected_by.as_deref().unwrap_or("run-manifest.json");
                format!("Write what the plugin lacks, or stop expecting it in {source}: {skills}, for {projects}.")
            }
            Cause::PluginNotLoaded => format!(
                "The plugin was not loaded in {projects}. See what it would have brought with \
                 `timetrial-e2e run --replay latest{}`.",
                self.base
            ),
            Cause::Undiagnosed if known.is_some() => format!("Fix the front matter of {skills}: {detail}"),
            Cause::Undiagnosed => format!(
                "For why {projects} missed {skills}, name the plugin: `timetrial-e2e analyze --plugin DIR{}`, and then `report`.",
                self.base
            ),
        };
        Some(Advice { text, block: Block::Missing })
    }

    /// Whether a hook brought a skill in answer to a prompt or a call, as against at every start.
    fn hooks_choose_skills(&self) -> bool {
        let mut deliveries = self.facts.cards().flat_map(|card| &card.added.deliveries);
        deliveries.any(|delivery| delivery.trigger.as_ref().is_some_and(|trigger| !trigger.ends_with("Start")))
    }

    fn register_hooks(&self, skills: &str) -> String {
        let hooks = self.facts.plugin.as_ref().map(|plugin| &plugin.hooks);
        let place = "hooks/hooks.json, for PreToolUse with the matcher `Read|Edit|Write|Bash`";
        match hooks.map(|hooks| (&hooks.unregistered_scripts[..], &hooks.tools[..])) {
            Some(([], [])) => format!(
                "The plugin has no injection hook, so only a model's own Skill call can bring {skills}. Measure that \
                 with `--live --runs 3` and sharpen their descriptions, or add a hook to {place}."
            ),
            Some((scripts @ [_, ..], _)) => format!(
                "Register the injection hook in {place}. The plugin ships {}, which no hook runs. Until then no \
                 pattern can bring {skills}.",
                scripts.join(" and ")
            ),
            _ => format!("Register the injection hook in {place}. Until then no pattern can bring {skills}."),
        }
    }

    fn for_forbidden(&self) -> Vec<Advice> {
        let forbidden = self.unexpected.iter().filter(|found| found.forbidden);
        let advice = |(skill, found): (&String, Vec<&Unexpected>)| {
            let slugs: Vec<&str> = found.iter().map(|found| found.slug.as_str()).collect();
            let (what, origin) = (what_to_narrow(found[0]), found[0].origin());
            let text = format!("Narrow {what} `{skill}`: it is forbidden in {}, and came with {origin}.", some(&slugs));
            Advice { text, block: Block::Unexpected }
        };
        grouped(forbidden.map(|found| (&found.skill, found))).into_iter().map(advice).collect()
    }

    fn for_strays(&self) -> Option<Advice> {
        let allowed = self.unexpected.iter().filter(|found| !found.forbidden && found.slug == found.project);
        let mut strays: Vec<_> = grouped(allowed.map(|found| (&found.skill, found))).into_values().collect();
        strays.retain(|found| found.len() >= STRAY_PROJECTS);
        strays.sort_by_key(|found| std::cmp::Reverse(found.len()));
        let describe = |found: &Vec<&Unexpected>| {
            format!(
                "`{}` in {} (first with {})",
                found[0].skill,
                text::count(found.len(), "project"),
                found[0].origin()
            )
        };
        let all = strays.iter().map(describe).collect::<Vec<_>>().join("; ");
        let text = format!("Narrow what brings these skills where they are not expected, or expect them: {all}.");
        (!strays.is_empty()).then_some(Advice { text, block: Block::Unexpected })
    }
}

fn what_to_narrow(found: &Unexpected) -> &'static str {
    match found.way {
        Some(Way::SkillCall | Way::SlashCommand) => "the description of",
        _ if found.pattern.is_some() => "the patterns of",
        _ => "the hook that brings",
    }
}

/// As in "`lib/db/**`, `data.ts` (a guess) to pathPatterns".
fn additions(patterns: &[&Suggestion]) -> String {
    let named = |new: &Suggestion| format!("`{}`{}", new.glob, if new.guess { " (a guess)" } else { "" });
    let by_key = grouped(patterns.iter().map(|new| (new.key.name(), named(new))));
    by_key.iter().map(|(key, names)| format!("{} to {key}", names.join(", "))).collect::<Vec<_>>().join(" and ")
}

fn grouped<K: Ord, V>(pairs: impl Iterator<Item = (K, V)>) -> BTreeMap<K, Vec<V>> {
    let mut groups: BTreeMap<K, Vec<V>> = BTreeMap::new();
    pairs.for_each(|(key, value)| groups.entry(key).or_default().push(value));
    groups
}

/// A few slugs, and how many more there are.
fn some(slugs: &[&str]) -> String {
    match slugs.split_at_checked(3) {
        Some((first, rest)) if !rest.is_empty() => {
            format!("{} and {}", first.join(", "), text::count(rest.len(), "other"))
        }
        _ => slugs.join(", "),
    }
}
