//! Stage 4: the verdict, the cause of each miss and what to change, as `report.json`, `report.md` and `report.html`.

mod advice;
mod candidates;
mod cause;
mod facts;
mod html;
mod markdown;
mod suggest;
mod tables;

use serde::{Deserialize, Serialize};
use timetrial::{Error, Result};

use crate::results::{Entry, FORMAT_VERSION, Mode, PLUGIN, REPORT, Results};
use crate::stage::{self, Failure};
use cause::{Cause, Diagnoser, Miss};
use facts::{Facts, SessionFacts};
use suggest::Suggestion;
pub(crate) use tables::summary;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    Pass,
    Partial,
    Fail,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Partial => "partial",
            Self::Fail => "fail",
        }
    }
}

/// `report.json`.
#[derive(Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Report {
    pub version: u32,
    pub run_id: String,
    /// When the run started, so that the same results always give the same report.
    pub timestamp: String,
    pub mode: Mode,
    pub mode_note: String,
    pub verdict: Verdict,
    /// Over the sessions that have a score.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_score: Option<f64>,
    pub projects: Vec<Row>,
    pub gaps: Vec<Gap>,
    pub injection_rates: Vec<Rate>,
    pub recommendations: Vec<String>,
    pub suggested_patterns: Vec<Suggestion>,
    pub suggested_yaml: String,
}

/// One session.
#[derive(Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Row {
    pub slug: String,
    pub project: String,
    pub prompt_hash: String,
    pub status: String,
    /// Whether the session ran to its end. Absent if it never started, or was interrupted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub completed: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub match_score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dev_server: Option<bool>,
    /// Why the run or the server failed, and each forbidden skill that came.
    pub problems: Vec<String>,
}

#[derive(Debug, Deserialize, Serialize)]
pub(crate) struct Gap {
    pub slug: String,
    pub expected: Vec<String>,
    pub actual: Vec<String>,
    pub missing: Vec<String>,
    pub causes: Vec<Miss>,
}

/// How often an expected or forbidden skill came, over a project's sessions that ran to their end.
#[derive(Debug, Deserialize, Serialize)]
pub(crate) struct Rate {
    pub project: String,
    pub skill: String,
    pub forbidden: bool,
    pub hits: usize,
    pub runs: usize,
    pub rate: f64,
}

/// Makes the report without storing it.
pub(crate) fn build(results: &Results) -> Result<Report> {
    Facts::read(results).map(|facts| Report::new(&facts))
}

/// The missing skills of these sessions with their causes, and the forbidden ones that came.
pub(crate) fn skill_faults(results: &Results, entries: &[Entry]) -> Result<Vec<String>> {
    let sessions = entries.iter().map(|entry| SessionFacts::read(results, entry)).collect::<Result<Vec<_>>>()?;
    let plugin = results.read(PLUGIN)?;
    let diagnoser = Diagnoser::new(plugin.as_ref(), &sessions);
    let mut faults = Vec::new();
    for session in &sessions {
        let slug = &session.entry.slug;
        let misses = session.missing().iter().map(|skill| diagnoser.diagnose(session, skill));
        let misses = misses.filter(|miss| miss.cause != Cause::RunFailed);
        faults.extend(
            misses.map(|miss| format!("{slug} misses `{}` ({}): {}", miss.skill, miss.cause.label(), miss.detail)),
        );
        faults
            .extend(session.forbidden_found().iter().map(|skill| format!("{slug} got `{skill}`, which is forbidden")));
    }
    Ok(faults)
}

/// Makes the report and stores its three forms.
pub(crate) fn write(results: &Results) -> Result<Report> {
    let facts = Facts::read(results)?;
    let report = Report::new(&facts);
    results.write(REPORT, &report)?;
    results.write_text("report.md", &markdown::render(&report, &facts))?;
    results.write_text("report.html", &html::render(&report, &facts))?;
    Ok(report)
}

/// [`write`], between the stage's events.
pub(crate) fn stage(results: &Results) -> Result<Report> {
    let mut written = Err(Error::Interrupted);
    stage::recorded("report", results, &[], || {
        written = write(results);
        written
            .as_ref()
            .err()
            .map(|error| Failure { stage: "report", slug: None, problem: error.to_string() })
            .into_iter()
            .collect()
    })?;
    written
}

impl Report {
    fn new(facts: &Facts) -> Self {
        let Facts { manifest, sessions, .. } = facts;
        let diagnoser = Diagnoser::new(facts.plugin.as_ref(), sessions);
        let placed: Vec<(usize, Gap)> = sessions
            .iter()
            .enumerate()
            .filter_map(|(place, session)| Some((place, gap(&diagnoser, session)?)))
            .collect();
        // Only a pattern gap is cured by a pattern. Without the plugin, any miss may be one.
        let wants_pattern = |miss: &Miss| {
            miss.cause == Cause::NoPatternMatched || (miss.cause == Cause::Undiagnosed && facts.plugin.is_none())
        };
        let misses = placed.iter().flat_map(|(place, gap)| gap.causes.iter().map(move |miss| (*place, miss)));
        let misses: Vec<_> =
            misses.filter(|(_, miss)| wants_pattern(miss)).map(|(place, miss)| (place, miss.skill.as_str())).collect();
        let suggested_patterns = suggest::suggest(&diagnoser, sessions, &misses);
        let gaps: Vec<Gap> = placed.into_iter().map(|(_, gap)| gap).collect();
        let projects: Vec<Row> = sessions.iter().map(|session| row(session, manifest.mode)).collect();
        let scores: Vec<f64> = sessions.iter().filter_map(SessionFacts::score).collect();
        Self {
            version: FORMAT_VERSION,
            run_id: manifest.run_id.clone(),
            timestamp: manifest.timestamp.clone(),
            mode: manifest.mode,
            mode_note: manifest.mode.meaning().to_owned(),
            verdict: verdict(sessions, &projects),
            mean_score: (!scores.is_empty()).then(|| scores.iter().sum::<f64>() / scores.len() as f64),
            injection_rates: sessions.chunk_by(|a, b| a.entry.project() == b.entry.project()).flat_map(rates).collect(),
            recommendations: advice::recommendations(facts, &gaps, &suggested_patterns),
            suggested_yaml: suggest::yaml(&suggested_patterns, facts.plugin.as_ref()),
            suggested_patterns,
            projects,
            gaps,
        }
    }
}

/// A session that has no score, or that did not run to its end, earns nothing towards `partial`.
fn verdict(sessions: &[SessionFacts], rows: &[Row]) -> Verdict {
    let earned: f64 =
        sessions.iter().filter(|session| session.run_problem().is_none()).filter_map(SessionFacts::score).sum();
    if rows.iter().all(|row| row.status == "PASS") {
        Verdict::Pass
    } else if earned / sessions.len() as f64 >= 0.5 - 1e-9 {
        Verdict::Partial
    } else {
        Verdict::Fail
    }
}

fn row(session: &SessionFacts, mode: Mode) -> Row {
    let failures = session.run_problem().into_iter().chain(session.server_problem()).map(str::to_owned);
    let forbidden = session.forbidden_found().iter().map(|skill| format!("`{skill}` is forbidden, and came"));
    Row {
        slug: session.entry.slug.clone(),
        project: session.entry.project().to_owned(),
        prompt_hash: session.entry.prompt_hash.clone(),
        status: session.status(mode).to_owned(),
        completed: (!["NOT-SCORED", "INTERRUPTED"].contains(&session.status(mode)))
            .then(|| session.run_problem().is_none()),
        match_score: session.score(),
        dev_server: session.serves(),
        problems: failures.chain(forbidden).collect(),
    }
}

fn gap(diagnoser: &Diagnoser, session: &SessionFacts) -> Option<Gap> {
    let card = session.card.as_ref().filter(|card| !card.missing_skills.is_empty())?;
    Some(Gap {
        slug: session.entry.slug.clone(),
        expected: card.expected_skills.clone(),
        actual: card.actual_skills.clone(),
        missing: card.missing_skills.clone(),
        causes: card.missing_skills.iter().map(|skill| diagnoser.diagnose(session, skill)).collect(),
    })
}

fn rates(repeats: &[SessionFacts]) -> Vec<Rate> {
    let cards: Vec<_> = repeats
        .iter()
        .filter(|session| session.run_problem().is_none())
        .filter_map(|session| session.card.as_ref())
        .collect();
    let (entry, Some(first)) = (&repeats[0].entry, cards.first()) else { return Vec::new() };
    let expected = first.expected_skills.iter().map(|skill| (skill, false));
    let rate = |(skill, forbidden): (&String, bool)| {
        let (hits, runs) = (cards.iter().filter(|card| card.actual_skills.contains(skill)).count(), cards.len());
        Rate {
            project: entry.project().to_owned(),
            skill: skill.clone(),
            forbidden,
            hits,
            runs,
            rate: hits as f64 / runs as f64,
        }
    };
    expected.chain(entry.forbidden_skills.iter().map(|skill| (skill, true))).map(rate).collect()
}
