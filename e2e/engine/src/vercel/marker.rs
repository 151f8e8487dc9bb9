//! Reads the `<!-- skillInjection: {…} -->` markers with which a hook says what it injected.

use std::collections::HashSet;

use serde::Deserialize;

use crate::mend::mend;
use crate::results::Injection;

pub(crate) const WORD: &str = "skillInjection";
pub(super) const OPENING: &str = "<!-- skillInjection:";

#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct Marker {
    pub tool_name: Option<String>,
    pub tool_target: Option<String>,
    matched_skills: Vec<String>,
    pub injected_skills: Vec<String>,
    dropped_by_cap: Option<Vec<String>>,
    dropped_by_budget: Vec<String>,
}

/// The markers in what a hook gave the model. `trace` gives what the hook wrote to stderr.
pub(crate) fn find(context: &str, trace: impl Fn() -> String) -> Vec<Marker> {
    let bodies = context.split(OPENING).skip(1).filter_map(|rest| rest.split_once("-->"));
    let mut markers: Vec<Marker> = bodies.filter_map(|(json, _)| parse(json)).collect();
    for marker in markers.iter_mut().filter(|marker| marker.dropped_by_cap.is_none()) {
        marker.dropped_by_cap = traced_cap_drops(&trace());
    }
    markers
}

impl Marker {
    /// `known` are the skills that this agent has been given, with this marker's.
    pub fn into_injection(self, trigger: &str, known: &HashSet<String>) -> Injection {
        // Without a trace: a match that was neither injected, now or before, nor over budget, fell to the cap.
        let fell = |skill: &&String| !known.contains(*skill) && !self.dropped_by_budget.contains(skill);
        let inferred = || self.matched_skills.iter().filter(fell).cloned().collect();
        Injection {
            tool_name: self.tool_name.unwrap_or_else(|| trigger.to_owned()),
            dropped_by_cap: self.dropped_by_cap.unwrap_or_else(inferred),
            matched_skills: self.matched_skills,
            injected_skills: self.injected_skills,
            dropped_by_budget: self.dropped_by_budget,
            target: self.tool_target,
            ..Injection::default()
        }
    }
}

fn parse(json: &str) -> Option<Marker> {
    serde_json::from_str(mend(&mut json.as_bytes().to_vec())).ok()
}

/// The marker leaves out what the cap dropped; the `complete` event of the hook's trace has it.
fn traced_cap_drops(stderr: &str) -> Option<Vec<String>> {
    let line = stderr.lines().rev().find(|line| line.contains(r#""event":"complete""#))?;
    Some(parse(line)?.dropped_by_cap.unwrap_or_default())
}
