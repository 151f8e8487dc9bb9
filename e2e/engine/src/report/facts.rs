//! Everything that a run has stored, read back for the report.

use std::path::Path;

use timetrial::Result;

use crate::plugin::{Plugin, Touch};
use crate::results::{self, Entry, Manifest, Mode, Outcome, Results, RunMeta, Scorecard, Verification};

pub(super) struct Facts {
    pub manifest: Manifest,
    pub plugin: Option<Plugin>,
    pub sessions: Vec<SessionFacts>,
}

/// What is known of one session. A part is absent if its stage did not get that far.
pub(super) struct SessionFacts {
    pub entry: Entry,
    pub meta: Option<RunMeta>,
    pub verify: Option<Verification>,
    pub card: Option<Scorecard>,
    pub touches: Vec<Touch>,
    no_session: Option<String>,
}

impl Facts {
    pub fn read(results: &Results) -> Result<Self> {
        let manifest = results.manifest()?;
        let sessions =
            manifest.projects.iter().map(|entry| SessionFacts::read(results, entry)).collect::<Result<_>>()?;
        Ok(Self { plugin: results.read(results::PLUGIN)?, sessions, manifest })
    }
}

impl SessionFacts {
    pub fn read(results: &Results, entry: &Entry) -> Result<Self> {
        let kept = results.of(entry);
        Ok(Self {
            entry: entry.clone(),
            meta: kept.read(results::RUN_META)?.map(RunMeta::in_our_terms),
            verify: kept.read(results::VERIFY)?,
            card: kept.read(results::SCORECARD)?,
            touches: kept.read(results::TOUCHED)?.unwrap_or_default(),
            no_session: kept.read(results::NO_SESSION)?,
        })
    }

    /// Why the session did not complete, or cannot be found.
    pub fn run_problem(&self) -> Option<&str> {
        self.meta.as_ref().and_then(|meta| meta.problem.as_deref()).or(self.no_session.as_deref())
    }

    pub fn serves(&self) -> Option<bool> {
        self.verify.as_ref().map(|verify| verify.dev_server)
    }

    pub fn server_problem(&self) -> Option<&str> {
        let verify = self.verify.as_ref().filter(|verify| !verify.dev_server)?;
        Some(verify.problem.as_ref().or(verify.build_errors.first()).map_or("it served no page", String::as_str))
    }

    pub fn score(&self) -> Option<f64> {
        self.card.as_ref().map(|card| card.match_score)
    }

    pub fn missing(&self) -> &[String] {
        self.card.as_ref().map_or(&[], |card| &card.missing_skills)
    }

    pub fn forbidden_found(&self) -> &[String] {
        self.card.as_ref().map_or(&[], |card| &card.added.forbidden_found)
    }

    pub fn warnings(&self) -> impl Iterator<Item = &String> {
        let runner = self.meta.iter().flat_map(|meta| &meta.warnings);
        let verify = self.verify.iter().flat_map(|verify| &verify.warnings);
        runner.chain(verify).chain(self.card.iter().flat_map(|card| &card.added.warnings))
    }

    /// The first label that applies. A replay starts no server, so there the skills alone decide.
    pub fn status(&self, mode: Mode) -> &'static str {
        let label = match self.meta.as_ref().map_or(Outcome::Completed, |meta| meta.outcome) {
            Outcome::Completed => self.no_session.as_ref().map(|_| "NO-SESSION"),
            Outcome::NoPlugin => Some("NO-PLUGIN"),
            Outcome::NoSession => Some("NO-SESSION"),
            Outcome::Denied => Some("DENIED"),
            Outcome::ApiError => Some("API-ERROR"),
            Outcome::OverBudget => Some("OVER-BUDGET"),
            Outcome::Timeout => Some("TIMEOUT"),
            Outcome::Interrupted => Some("INTERRUPTED"),
            Outcome::Failed => Some("RUN-FAIL"),
        };
        let serves = self.serves() == Some(true);
        let is_up = serves || (mode == Mode::Replay && self.verify.is_none());
        label.unwrap_or(match self.score() {
            None => "NOT-SCORED",
            Some(1.0..) if is_up && self.forbidden_found().is_empty() => "PASS",
            Some(0.5..) if is_up => "PARTIAL",
            Some(0.5..) => "SKILL-OK",
            Some(_) if serves => "DEV-OK",
            Some(_) => "FAIL",
        })
    }

    /// A file's path from the project's folder, or a command's first line.
    pub fn short_target(&self, target: &str) -> String {
        let relative = Path::new(target).strip_prefix(&self.entry.cwd).ok().and_then(Path::to_str);
        timetrial::text::truncate(relative.unwrap_or(target).lines().next().unwrap_or_default(), 120)
    }

    /// A call in a few words, as in `Write lib/db.ts`.
    pub fn describe(&self, tool: &str, target: Option<&str>) -> String {
        target.map_or_else(|| tool.to_owned(), |target| format!("{tool} {}", self.short_target(target)))
    }
}
