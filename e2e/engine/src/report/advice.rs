//! What to do next: one recommendation for each finding, the most basic first.

use std::collections::BTreeMap;

use timetrial::text;

use super::cause::{Cause, Miss};
use super::facts::{Facts, SessionFacts};
use super::{Gap, Suggestion};
use crate::plugin::GENERATED_MANIFEST;

/// A skill that this many projects get without expecting it probably has too wide a pattern.
const STRAY_PROJECTS: usize = 3;
const MANY_TOOL_ERRORS: u64 = 4;

pub(super) fn recommendations(facts: &Facts, gaps: &[Gap], suggestions: &[Suggestion]) -> Vec<String> {
    let mut advice = Vec::new();
    let problems =
        facts.sessions.iter().filter_map(|session| Some((session.run_problem()?, session.entry.slug.as_str())));
    advice.extend(
        grouped(problems)
            .into_iter()
            .map(|(problem, slugs)| format!("Get the run to finish for {}: {problem}", some(&slugs))),
    );
    let misses = || gaps.iter().flat_map(|gap| gap.causes.iter().map(|miss| (miss, gap.slug.as_str())));
    let unhooked = grouped(
        misses()
            .filter(|(miss, _)| miss.cause == Cause::HookNotRegistered)
            .map(|(miss, slug)| (miss.skill.as_str(), slug)),
    );
    if !unhooked.is_empty() {
        advice.push(register_hooks(facts, &unhooked.into_keys().collect::<Vec<_>>()));
    }
    for ((_, skill), found) in grouped(misses().map(|(miss, slug)| ((miss.cause, miss.skill.as_str()), (miss, slug)))) {
        let slugs: Vec<&str> = found.iter().map(|(_, slug)| *slug).collect();
        let patterns: Vec<&Suggestion> = suggestions.iter().filter(|suggestion| suggestion.skill == skill).collect();
        advice.extend(for_miss(facts, found[0].0, &some(&slugs), &patterns));
    }
    advice.extend(facts.sessions.iter().flat_map(for_session));
    let extras = facts
        .sessions
        .iter()
        .filter(|session| session.entry.repeat_of.is_none())
        .filter_map(|session| session.card.as_ref());
    let extras =
        grouped(extras.flat_map(|card| card.unexpected_skills.iter().map(|skill| (skill, card.slug.as_str()))));
    for (skill, slugs) in extras.into_iter().filter(|(_, slugs)| slugs.len() >= STRAY_PROJECTS) {
        advice.push(format!("`{skill}` came unexpectedly in {}. Narrow its patterns, or expect it.", some(&slugs)));
    }
    advice
}

fn register_hooks(facts: &Facts, skills: &[&str]) -> String {
    let hooks = facts.plugin.as_ref().map(|plugin| &plugin.hooks);
    let (place, skills) =
        ("hooks/hooks.json, for PreToolUse with the matcher `Read|Edit|Write|Bash`", skills.join(", "));
    match hooks.map(|hooks| (&hooks.unregistered_scripts[..], &hooks.tools[..])) {
        Some(([], [])) => format!(
            "The plugin has no injection hook, so only a model's own Skill call can bring {skills}. Measure that with \
             `--live --runs 3` and sharpen their descriptions, or add a hook to {place}."
        ),
        Some((scripts @ [_, ..], _)) => format!(
            "Register the injection hook in {place}. The plugin ships {}, which no hook runs. Until then no pattern can \
             bring {skills}.",
            scripts.join(" and ")
        ),
        _ => format!("Register the injection hook in {place}. Until then no pattern can bring {skills}."),
    }
}

/// As in "`lib/db/**`, `data.ts` (a guess) to pathPatterns".
fn additions(patterns: &[&Suggestion]) -> String {
    let named =
        |new: &Suggestion| format!("`{}`{}", new.glob, if new.shared_words.is_empty() { " (a guess)" } else { "" });
    let by_key = grouped(patterns.iter().map(|new| (&new.key, named(new))));
    by_key.iter().map(|(key, names)| format!("{} to {key}", names.join(", "))).collect::<Vec<_>>().join(" and ")
}

fn for_miss(facts: &Facts, miss: &Miss, slugs: &str, patterns: &[&Suggestion]) -> Option<String> {
    let Miss { skill, detail, .. } = miss;
    let known = facts.plugin.as_ref().and_then(|plugin| plugin.skills.get(skill));
    let file = known.map_or_else(|| format!("skills/{skill}/SKILL.md"), |skill| skill.file.clone());
    Some(match miss.cause {
        Cause::RunFailed | Cause::HookNotRegistered => return None,
        Cause::NotInPlugin => format!("Write the skill `{skill}`, or stop expecting it in {slugs}: {detail}"),
        Cause::StaleManifest => {
            format!("Rebuild {GENERATED_MANIFEST} for `{skill}` (vercel-plugin: `bun run build`): {detail}.")
        }
        Cause::DroppedByCap => {
            format!("Raise the priority of `{skill}` in {file}, or narrow its rivals' patterns. In {slugs} {detail}.")
        }
        Cause::DroppedByBudget => {
            format!("Raise the hook's byte budget, or the priority of `{skill}` in {file}. In {slugs} {detail}.")
        }
        Cause::HookSilent => format!("Read the hook's trace.log and the errors of {slugs} for `{skill}`: {detail}."),
        Cause::NoPatternMatched if patterns.is_empty() => format!(
            "Give `{skill}` a prompt signal, or a higher priority: no pattern drawn from {slugs} brings it in without \
             pushing an expected skill out or bringing it where it is forbidden."
        ),
        Cause::NoPatternMatched => format!("Add {} in {file}, for `{skill}` in {slugs}.", additions(patterns)),
        Cause::Undiagnosed if known.is_some() => format!("Mend the front matter of `{skill}`: {detail}"),
        Cause::Undiagnosed => format!(
            "`{skill}` is missing in {slugs}. For the cause, name the plugin: `timetrial-e2e report --plugin DIR`."
        ),
    })
}

fn for_session(session: &SessionFacts) -> Vec<String> {
    let slug = &session.entry.slug;
    let mut advice: Vec<String> =
        session.server_problem().map(|problem| format!("Get {slug} to serve: {problem}")).into_iter().collect();
    let Some(card) = &session.card else { return advice };
    for skill in session.forbidden_found() {
        let injection = card.trace_injections.iter().find(|injection| injection.injected_skills.contains(skill));
        advice.push(
            match injection.map(|injection| session.describe(&injection.tool_name, injection.target.as_deref())) {
                Some(call) => {
                    format!("Narrow the patterns of `{skill}`: it is forbidden in {slug}, and came with {call}.")
                }
                None => {
                    format!("Narrow the description of `{skill}`: it is forbidden in {slug}, and the agent loaded it.")
                }
            },
        );
    }
    if card.added.tool_errors >= MANY_TOOL_ERRORS && session.run_problem().is_none() {
        let Some(first) = card.errors.first() else { return advice };
        advice.push(format!(
            "{slug} had {} tool errors, {} of them denials. The first: {first}",
            card.added.tool_errors, card.added.permission_denials
        ));
    }
    advice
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
