//! Stage 4: the verdict, the cause of each miss and what to change, as `report.json`, `report.md` and `report.html`.

mod advice;
mod candidates;
mod cause;
mod facts;
mod gate;
mod grid;
mod html;
mod markdown;
mod rates;
mod shown;
mod status;
mod suggest;
mod tables;
mod terminal;
mod unexpected;
mod yaml;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use timetrial::{Error, Result};

use crate::results::{FORMAT_VERSION, Mode, REPORT, Results};
use crate::stage::{self, Failure};
use advice::{Advice, Adviser};
use cause::{Cause, Diagnoser, Miss};
use facts::{Facts, SessionFacts};
pub(crate) use gate::{below_gates, faults};
use rates::{Rate, Totals, Usage};
use status::Status;
use suggest::Suggestion;
pub(crate) use terminal::{shown_summary, summary};
pub(crate) use unexpected::Unexpected;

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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plugin: Option<String>,
    /// The share of the expected skills that came.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recall: Option<f64>,
    /// The share of the delivered skills that were expected.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub precision: Option<f64>,
    #[serde(default)]
    pub totals: Totals,
    #[serde(default)]
    pub unexpected: Vec<Unexpected>,
    #[serde(default)]
    pub skill_usage: Vec<Usage>,
    #[serde(default)]
    pub shown: shown::Context,
    /// What the sessions warn of, each once.
    #[serde(default)]
    pub warnings: Vec<String>,
    #[serde(skip)]
    advice: Vec<Advice>,
    #[serde(skip)]
    yaml: Vec<yaml::Block>,
    /// What a suggested command needs to find the same runs.
    #[serde(skip)]
    base: String,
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
    /// Why the run, a hook, the server or the check failed, and each forbidden skill that came.
    pub problems: Vec<String>,
    /// Whether the project's check passed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub check: Option<bool>,
    /// How many of the plugin's hooks failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failed_hooks: Option<usize>,
    #[serde(skip)]
    kind: Option<Status>,
}

#[derive(Debug, Deserialize, Serialize)]
pub(crate) struct Gap {
    pub slug: String,
    pub expected: Vec<String>,
    pub actual: Vec<String>,
    pub missing: Vec<String>,
    pub causes: Vec<Miss>,
}

/// Makes the report without storing it.
pub(crate) fn build(results: &Results) -> Result<Report> {
    Facts::read(results).map(|facts| Report::new(&facts, ""))
}

/// Makes the report and stores its three forms. `base` is what a suggested command needs to find the same runs.
pub(crate) fn write(results: &Results, base: &str) -> Result<Report> {
    let facts = Facts::read(results)?;
    let report = Report::new(&facts, base);
    results.write(REPORT, &report)?;
    results.write_text("report.md", &markdown::render(&report, &facts))?;
    results.write_text("report.html", &html::render(&report, &facts))?;
    Ok(report)
}

/// [`write`], between the stage's events.
pub(crate) fn stage(results: &Results, base: &str) -> Result<Report> {
    let mut written = Err(Error::Interrupted);
    stage::recorded("report", results, &[], || {
        written = write(results, base);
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
    fn new(facts: &Facts, base: &str) -> Self {
        let Facts { manifest, sessions, .. } = facts;
        let diagnoser = Diagnoser::new(facts);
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
        let unexpected: Vec<_> = sessions.iter().flat_map(|session| unexpected::of(&diagnoser, session)).collect();
        let (suggestions, totals) = (&suggested_patterns, Totals::of(sessions));
        let advice =
            Adviser { facts, diagnoser: &diagnoser, gaps: &gaps, suggestions, unexpected: &unexpected, base }.advise();
        let yaml = yaml::blocks(suggestions, facts.plugin.as_ref());
        let warnings: BTreeSet<&String> = sessions.iter().flat_map(SessionFacts::warnings).collect();
        Self {
            version: FORMAT_VERSION,
            run_id: manifest.run_id.clone(),
            timestamp: manifest.timestamp.clone(),
            mode: manifest.mode,
            mode_note: manifest.mode.meaning().to_owned(),
            verdict: verdict(sessions, &projects),
            mean_score: (!scores.is_empty()).then(|| scores.iter().sum::<f64>() / scores.len() as f64),
            injection_rates: rates::by_project(facts),
            recommendations: advice.iter().map(|advice| advice.text.clone()).collect(),
            suggested_yaml: yaml::plain(&yaml),
            plugin: facts.plugin.as_ref().map(|plugin| plugin.name.clone()),
            recall: totals.recall(),
            // An import expects whatever came.
            precision: totals.precision().filter(|_| manifest.mode != Mode::Imported),
            skill_usage: rates::by_skill(facts),
            shown: shown::Context::of(facts, &diagnoser),
            warnings: warnings.into_iter().cloned().collect(),
            base: base.to_owned(),
            totals,
            unexpected,
            advice,
            yaml,
            suggested_patterns,
            projects,
            gaps,
        }
    }

    fn title(&self) -> String {
        let plugin = self.plugin.as_ref().map(|name| format!(" in {name}")).unwrap_or_default();
        format!("Skill injection{plugin}: {}", self.verdict.name())
    }

    fn statuses(&self) -> BTreeSet<Status> {
        self.projects.iter().filter_map(|row| row.kind).collect()
    }

    /// The places of at most `most` rows, in order. Where some must be left out, those that pass go first.
    fn telling_rows(&self, most: usize) -> Vec<usize> {
        let mut places: Vec<usize> = (0..self.projects.len()).collect();
        places.sort_by_key(|place| self.projects[*place].kind == Some(Status::Pass));
        places.truncate(most);
        places.sort_unstable();
        places
    }

    fn paste_hint(&self) -> String {
        format!(
            "Each block goes under `metadata:` in the file that it names, in place of any list with the same key. \
             Check the result with `timetrial-e2e run --replay latest{}`.",
            self.base
        )
    }
}

/// A session that has no score, or that did not run to its end, earns nothing towards `partial`.
fn verdict(sessions: &[SessionFacts], rows: &[Row]) -> Verdict {
    let earned: f64 =
        sessions.iter().filter(|session| session.run_problem().is_none()).filter_map(SessionFacts::score).sum();
    if rows.iter().all(|row| row.kind == Some(Status::Pass)) {
        Verdict::Pass
    } else if earned / sessions.len() as f64 >= 0.5 - 1e-9 {
        Verdict::Partial
    } else {
        Verdict::Fail
    }
}

fn row(session: &SessionFacts, mode: Mode) -> Row {
    let status = Status::of(session, mode);
    let failures = [session.run_problem(), session.server_problem(), session.check_problem()];
    let failures = failures.into_iter().flatten().map(str::to_owned);
    let hooks = session.hook_failures().iter().map(ToString::to_string);
    let forbidden = session.forbidden_found().iter().map(|skill| format!("`{skill}` is forbidden, and came"));
    Row {
        slug: session.entry.slug.clone(),
        project: session.entry.project().to_owned(),
        prompt_hash: session.entry.prompt_hash.clone(),
        status: status.name().to_owned(),
        completed: (!matches!(status, Status::NotScored | Status::Interrupted))
            .then(|| session.run_problem().is_none()),
        match_score: session.score(),
        dev_server: session.serves(),
        problems: failures.chain(hooks).chain(forbidden).collect(),
        check: session.check.as_ref().map(|check| check.passed),
        failed_hooks: session.card.as_ref().map(|card| card.added.hook_failures.len()),
        kind: Some(status),
    }
}

fn gap(diagnoser: &Diagnoser, session: &SessionFacts) -> Option<Gap> {
    let card = session.card.as_ref().filter(|card| !card.missing_skills.is_empty())?;
    Some(Gap {
        slug: session.entry.slug.clone(),
        expected: card.expected_skills.clone(),
        actual: card.actual_skills.clone(),
        missing: card.missing_skills.clone(),
        causes: card.missing_skills.iter().map(|skill| diagnoser.diagnose(session, card, skill)).collect(),
    })
}
