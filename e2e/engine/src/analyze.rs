//! Stage 3: scores each session's transcript against the skills that its project expects.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Value, json};
use timetrial::{Result, files};

use crate::plugin::{Plugin, short_name};
use crate::projects::distinct_short_names;
use crate::results::{Additions, Entry, Mode, NO_SESSION, PLUGIN, Results, SCORECARD, Scorecard, TOUCHED};
use crate::transcript::{Detail, Session};

pub(crate) struct Analyzer<'a> {
    results: &'a Results,
    mode: Mode,
    plugin: Option<String>,
}

impl<'a> Analyzer<'a> {
    pub fn new(results: &'a Results, mode: Mode) -> Result<Self> {
        Ok(Self { results, mode, plugin: results.read::<Plugin>(PLUGIN)?.map(|plugin| plugin.name) })
    }

    /// Stores the entry's scorecard. Without a session there is none, and the problem is stored and given instead.
    pub fn analyze(&self, entry: &Entry) -> Result<Option<String>> {
        let kept = self.results.of(entry);
        [SCORECARD, TOUCHED, NO_SESSION].iter().try_for_each(|name| files::remove(&kept.path(name)))?;
        match self.results.transcript(entry).and_then(|transcript| Session::read(&transcript, Detail::Touches)) {
            Ok(session) => {
                kept.write(TOUCHED, &session.touches)?;
                let mut card = score(entry, session, self.plugin.as_deref());
                card.added.cost_usd = card.added.cost_usd.filter(|_| self.mode.has_real_usage());
                kept.write(SCORECARD, &card).map(|()| None)
            }
            Err(error) => kept.write(NO_SESSION, &error.to_string()).map(|()| Some(error.to_string())),
        }
    }
}

fn score(entry: &Entry, mut session: Session, plugin: Option<&str>) -> Scorecard {
    let short =
        |skills: &BTreeSet<String>| skills.iter().map(|skill| short_name(skill, plugin)).collect::<BTreeSet<_>>();
    let (injected, loaded) = (short(&session.injected), short(&session.loaded));
    let actual = &injected | &loaded;
    let expected = distinct_short_names(&entry.expected_skills);
    let (matched, missing): (Vec<_>, Vec<_>) = expected.iter().cloned().partition(|skill| actual.contains(skill));
    session.loads.iter_mut().for_each(|load| load.skill = short_name(&load.skill, plugin));
    Scorecard {
        slug: entry.slug.clone(),
        session_id: session.id.or_else(|| entry.session_id.clone()),
        match_score: if expected.is_empty() { 1.0 } else { matched.len() as f64 / expected.len() as f64 },
        matched_skills: matched,
        missing_skills: missing,
        unexpected_skills: actual.iter().filter(|skill| !expected.contains(skill)).cloned().collect(),
        tokens: session.tokens,
        total_tool_calls: session.tool_calls.values().sum(),
        tool_calls: session.tool_calls,
        errors: session.errors,
        trace_injections: session.injections,
        added: Additions {
            injected_skills: injected,
            skill_tool_loaded: loaded,
            skill_tool_failed: short(&session.failed_loads),
            forbidden_found: entry.forbidden_skills.iter().filter(|skill| actual.contains(*skill)).cloned().collect(),
            skill_loads: session.loads,
            tool_errors: session.tool_errors,
            permission_denials: session.denials,
            api_requests: session.api_requests,
            cost_usd: session.cost_usd,
            hook_time_ms: session.hook_time_ms,
            warnings: session.warnings,
        },
        expected_skills: expected,
        actual_skills: actual.into_iter().collect(),
    }
}

/// What `inspect` prints: a scorecard without the parts that need expectations, and without the timeline.
pub(crate) fn inspect(transcript: &Path) -> Result<Value> {
    let mut card = score(&Entry::default(), Session::read(transcript, Detail::Counts)?, None);
    let dropped: BTreeSet<String> =
        card.trace_injections.drain(..).flat_map(|injection| injection.dropped_by_cap).collect();
    let mut summary = json!(card);
    let left_out = "slug expectedSkills matchedSkills missingSkills unexpectedSkills matchScore traceInjections forbiddenFound skillLoads";
    if let Some(fields) = summary.as_object_mut() {
        fields.retain(|name, _| !left_out.split(' ').any(|out| out == name));
    }
    summary["droppedByCap"] = json!(dropped);
    Ok(summary)
}
