//! The skills that came where they were not expected, and what brought each.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::cause::Diagnoser;
use super::facts::SessionFacts;
use crate::results::{Delivery, Touch, Way};

#[derive(Debug, Deserialize, Serialize)]
pub(crate) struct Unexpected {
    pub slug: String,
    pub project: String,
    pub skill: String,
    pub forbidden: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub way: Option<Way>,
    /// The call or the event at which a hook brought it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call: Option<String>,
    /// The skill's pattern that fits that call.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<String>,
}

impl Unexpected {
    /// As in "Write auth.ts, by `auth.{ts,js}`".
    pub fn origin(&self) -> String {
        match (&self.call, &self.pattern, self.way) {
            (Some(call), Some(pattern), _) => format!("{call}, by `{pattern}`"),
            (Some(call), None, _) => call.clone(),
            (None, _, Some(Way::SlashCommand)) => "a slash command".to_owned(),
            (None, _, Some(Way::SkillCall)) => "a Skill call".to_owned(),
            (None, ..) => "a hook".to_owned(),
        }
    }
}

pub(super) fn of(diagnoser: &Diagnoser, session: &SessionFacts) -> Vec<Unexpected> {
    let Some(card) = &session.card else { return Vec::new() };
    let skills: BTreeSet<&String> = card.unexpected_skills.iter().chain(&card.added.forbidden_found).collect();
    let explain = |skill: &String| {
        let first = card.added.deliveries.iter().find(|delivery| delivery.skill == *skill);
        Unexpected {
            slug: session.entry.slug.clone(),
            project: session.entry.project().to_owned(),
            skill: skill.clone(),
            forbidden: card.added.forbidden_found.contains(skill),
            way: first.map(|delivery| delivery.way),
            call: first.and_then(|first| Some(session.describe(first.trigger.as_ref()?, first.target.as_deref()))),
            pattern: first.and_then(|first| pattern(diagnoser, session, first)),
        }
    };
    skills.into_iter().map(explain).collect()
}

fn pattern(diagnoser: &Diagnoser, session: &SessionFacts, delivery: &Delivery) -> Option<String> {
    let (rules, target) = (diagnoser.rules.get(delivery.skill.as_str())?, delivery.target.as_ref()?);
    // A marker may give only the start of a long command.
    let is_the_call = |touch: &&Touch| {
        delivery.trigger.as_ref() == Some(&touch.tool) && touch.target.starts_with(target.trim_end_matches(['…', '.']))
    };
    session.touches.iter().filter(is_the_call).find_map(|touch| rules.firing_on(touch)).map(str::to_owned)
}
