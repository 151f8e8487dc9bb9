//! Stage 3: scores each session's transcript against the skills that its project expects.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use serde_json::{Value, json};
use timetrial::{Result, files};

use crate::claude::plugin::is_base_dir;
use crate::claude::transcript::{self, Detail, MAX_ENTRIES, Session};
use crate::plugin::{Catalog, LoadedText, Plugin, short_name};
use crate::results::{Additions, Delivery, Entry, ForeignSkill, HookFailure, Mode, Results, Scorecard, SkillLoad};
use crate::results::{NO_SESSION, SCORECARD, TOUCHED, Way};

/// The fields of a scorecard that `inspect` leaves out: they need expectations, or grow with the session.
const NOT_INSPECTED: &str = "slug expectedSkills matchedSkills missingSkills unexpectedSkills matchScore \
    traceInjections forbiddenFound skillLoads failedCalls";

pub(crate) struct Analyzer<'a> {
    catalog: Option<Catalog<'a>>,
    mode: Mode,
}

impl<'a> Analyzer<'a> {
    /// Without the plugin, every skill that was loaded counts, and no hook's output is searched.
    pub fn new(plugin: Option<&'a Plugin>, mode: Mode) -> Self {
        Self { catalog: plugin.map(Catalog::new), mode }
    }

    /// Stores the entry's scorecard. Without a session there is none, and the problem is stored and given instead.
    pub fn analyze(&self, results: &Results, entry: &Entry) -> Result<Option<String>> {
        let kept = results.of(entry);
        [SCORECARD, TOUCHED, NO_SESSION].iter().try_for_each(|name| files::remove(&kept.path(name)))?;
        match transcript::find(results, entry).and_then(|transcript| self.read(&transcript, Detail::Touches)) {
            Ok(session) => {
                kept.write(TOUCHED, &session.touches)?;
                kept.write(SCORECARD, &self.score(entry, session)).map(|()| None)
            }
            Err(error) => kept.write(NO_SESSION, &error.to_string()).map(|()| Some(error.to_string())),
        }
    }

    pub fn read(&self, transcript: &Path, detail: Detail) -> Result<Session> {
        Session::read(transcript, self.catalog.as_ref(), detail)
    }

    /// The skills that a user or a marker means by these names, each once, in the order given.
    pub fn resolve<'b>(&self, names: impl IntoIterator<Item = &'b String>) -> Vec<String> {
        let resolve =
            |name: &String| self.catalog.as_ref().map_or_else(|| short_name(name), |known| known.resolve(name));
        let mut seen = HashSet::new();
        names.into_iter().map(resolve).filter(|skill| seen.insert(skill.clone())).collect()
    }

    pub fn score(&self, entry: &Entry, mut session: Session) -> Scorecard {
        let mut added = Additions::default();
        self.add_listing(&session, &mut added);
        self.add_loads(entry, &session, &mut added);
        self.add_hooks(&mut session, &mut added);
        // A script cannot follow a hook's advice, so there the advice itself counts.
        let counts = |delivery: &&Delivery| delivery.way != Way::Named || !self.mode.has_real_usage();
        let delivered = added.deliveries.iter().filter(counts).map(|delivery| &delivery.skill);
        let actual: BTreeSet<String> = delivered.chain(&added.injected_skills).cloned().collect();
        added.warnings.append(&mut session.warnings);
        let mut card = Scorecard {
            slug: entry.slug.clone(),
            session_id: session.id.or_else(|| entry.session_id.clone()),
            actual_skills: actual.into_iter().collect(),
            tokens: session.tokens,
            total_tool_calls: session.tool_calls.values().sum(),
            tool_calls: session.tool_calls,
            errors: session.errors,
            trace_injections: session.hooks.injections,
            added: Additions {
                asked_for_skills: session.asked_for,
                failed_calls: session.failed_calls,
                tool_errors: session.tool_errors,
                permission_denials: session.denials,
                api_requests: session.api_requests,
                cost_usd: session.cost_usd.filter(|_| self.mode.has_real_usage()),
                ..added
            },
            ..Scorecard::default()
        };
        card.judge(self.resolve(&entry.expected_skills), &self.resolve(&entry.forbidden_skills));
        card
    }

    fn add_listing(&self, session: &Session, added: &mut Additions) {
        let (Some(catalog), Some(listing)) = (&self.catalog, &session.listing) else { return };
        let ours = added.listing.insert(Default::default());
        for (name, listed) in listing {
            match catalog.listed_as(name) {
                Some(skill) => _ = ours.insert(skill, *listed),
                None => added.name_clashes.extend(catalog.meant_by(name)),
            }
        }
    }

    fn add_loads(&self, entry: &Entry, session: &Session, added: &mut Additions) {
        let cwd = session.cwd.as_deref().unwrap_or(&entry.cwd);
        let owner = |name: &str, text: &LoadedText| {
            let Some(catalog) = &self.catalog else { return Some(short_name(name)) };
            let is_listed = session.listing.as_ref().is_some_and(|listing| listing.contains_key(name));
            let (plugin, installed) = (&catalog.plugin.name, !self.mode.is_ours());
            catalog.loaded_as(name, text, is_listed, |skill, dir| is_base_dir(skill, dir, cwd, plugin, installed))
        };
        for load in &session.loads.done {
            let Some(skill) = owner(&load.name, &load.text) else {
                let base_dir = if let LoadedText::Skill(dir) = &load.text { Some(dir.clone()) } else { None };
                added.foreign_skills.insert(ForeignSkill { name: load.name.clone(), base_dir });
                continue;
            };
            let (agent, at_ms) = (load.moment.agent.clone(), load.moment.at_ms);
            if load.chars > 0 {
                added.skill_context.entry(skill.clone()).or_default().add(load.chars);
            }
            if load.way == Way::SkillCall && added.skill_loads.len() < MAX_ENTRIES {
                added.skill_loads.push(SkillLoad { skill: skill.clone(), agent: agent.clone(), at_ms });
            }
            let set = if load.way == Way::SkillCall { &mut added.skill_tool_loaded } else { &mut added.slash_commands };
            if set.insert(skill.clone()) {
                added.deliveries.push(Delivery { skill, way: load.way, trigger: None, target: None, agent, at_ms });
            }
        }
        for (name, refusal) in &session.loads.failed {
            let meant = self.catalog.as_ref().map_or_else(|| Some(short_name(name)), |catalog| catalog.meant_by(name));
            added.skill_tool_failed.insert(meant.clone().unwrap_or_else(|| name.clone()));
            let nearest = self.catalog.as_ref().zip(refusal.nearest.as_ref());
            let nearest = nearest.and_then(|(catalog, name)| catalog.listed_as(name));
            added.skill_errors.extend(nearest.or(meant).map(|skill| (skill, refusal.message.clone())));
        }
    }

    fn add_hooks(&self, session: &mut Session, added: &mut Additions) {
        let hooks = &mut session.hooks;
        for injection in &mut hooks.injections {
            for skills in
                [&mut injection.injected_skills, &mut injection.dropped_by_cap, &mut injection.dropped_by_budget]
            {
                *skills = self.resolve(&*skills);
            }
        }
        added.injected_skills.extend(self.resolve(&hooks.injected));
        added.deliveries.extend(Delivery::of_markers(&hooks.injections));
        for delivery in hooks.deliveries.drain(..) {
            let set = if delivery.way == Way::Pasted { &mut added.pasted_skills } else { &mut added.named_skills };
            set.insert(delivery.skill.clone());
            added.deliveries.push(delivery);
        }
        added.deliveries.sort_by_key(|delivery| delivery.at_ms);
        let (ours, others): (Vec<_>, Vec<_>) = hooks.failures.drain(..).partition(|failure| self.is_ours(failure));
        added.hook_failures = ours;
        added.warnings.extend(others.iter().map(|failure| format!("not the plugin's: {failure}")));
        added.warnings.extend(std::mem::take(&mut hooks.warnings));
        added.catalogued_skills = std::mem::take(&mut hooks.catalogued);
        added.lost_skills = std::mem::take(&mut hooks.lost);
        let by_hooks = [&added.pasted_skills, &added.named_skills, &added.injected_skills];
        added.lost_skills.retain(|skill, _| !by_hooks.iter().any(|came| came.contains(skill)));
        added.hook_context = std::mem::take(&mut hooks.added);
        added.hook_time_ms = hooks.time_ms;
    }

    /// With a real account, or with rivals, a session has other hooks than the plugin's.
    fn is_ours(&self, failure: &HookFailure) -> bool {
        let Some(Catalog { plugin, .. }) = &self.catalog else { return true };
        let is_alone = !self.mode.has_real_usage() && plugin.rivals.is_empty();
        let runs =
            |command: &String| failure.command == *command || failure.command.starts_with(&format!("{command} "));
        let shares_event = || plugin.hooks.events.iter().any(|event| failure.hook.split(':').next() == Some(event));
        match &failure.plugin {
            _ if is_alone => true,
            Some(name) => *name == plugin.name,
            None if failure.command.is_empty() => shares_event(),
            None => plugin.hooks.commands.iter().any(runs),
        }
    }
}

/// What `inspect` prints.
pub(crate) fn inspect(transcript: &Path, plugin: Option<&Plugin>) -> Result<Value> {
    let analyzer = Analyzer::new(plugin, Mode::External);
    let mut card = analyzer.score(&Entry::default(), analyzer.read(transcript, Detail::Counts)?);
    let dropped: BTreeSet<String> =
        card.trace_injections.drain(..).flat_map(|injection| injection.dropped_by_cap).collect();
    let mut summary = json!(card);
    if let Some(fields) = summary.as_object_mut() {
        fields.retain(|name, _| !NOT_INSPECTED.split_whitespace().any(|out| out == name));
    }
    summary["droppedByCap"] = json!(dropped);
    Ok(summary)
}
