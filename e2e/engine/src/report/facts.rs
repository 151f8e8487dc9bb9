//! Everything that a run has stored, read back for the report.

use std::path::Path;

use timetrial::Result;

use crate::plugin::Plugin;
use crate::results::{self, Check, Delivery, Entry, HookFailure, Manifest, Results, RunMeta, Scorecard, Touch};
use crate::results::{Verification, Way};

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
    pub check: Option<Check>,
    pub card: Option<Scorecard>,
    pub touches: Vec<Touch>,
    pub no_session: Option<String>,
    kept: Results,
}

impl Facts {
    pub fn read(results: &Results) -> Result<Self> {
        let manifest = results.manifest()?;
        Self::with_sessions(results, &manifest.projects, manifest.clone())
    }

    /// With only these sessions, since others may still be running.
    pub fn read_some(results: &Results, entries: &[Entry]) -> Result<Self> {
        Self::with_sessions(results, entries, results.manifest()?)
    }

    fn with_sessions(results: &Results, entries: &[Entry], manifest: Manifest) -> Result<Self> {
        let sessions = entries.iter().map(|entry| SessionFacts::read(results, entry)).collect::<Result<_>>()?;
        let plugin: Option<Plugin> = results.read(results::PLUGIN)?;
        plugin.iter().for_each(Plugin::spare_own_words);
        Ok(Self { plugin, sessions, manifest })
    }

    pub fn cards(&self) -> impl Iterator<Item = &Scorecard> {
        self.sessions.iter().filter_map(|session| session.card.as_ref())
    }

    /// Each project's sessions.
    pub fn by_project(&self) -> impl Iterator<Item = &[SessionFacts]> {
        self.sessions.chunk_by(|a, b| a.entry.project() == b.entry.project())
    }
}

/// Earlier scorecards have no list of deliveries, and the two ways that they knew stand in other fields.
fn with_deliveries(mut card: Scorecard) -> Scorecard {
    if card.added.deliveries.is_empty() {
        let loads = card.added.skill_loads.iter().map(|load| Delivery {
            skill: load.skill.clone(),
            way: Way::SkillCall,
            trigger: None,
            target: None,
            agent: load.agent.clone(),
            at_ms: load.at_ms,
        });
        card.added.deliveries = Delivery::of_markers(&card.trace_injections).into_iter().chain(loads).collect();
    }
    card
}

impl SessionFacts {
    fn read(results: &Results, entry: &Entry) -> Result<Self> {
        let kept = results.of(entry);
        Ok(Self {
            entry: entry.clone(),
            meta: kept.read(results::RUN_META)?.map(RunMeta::in_our_terms),
            verify: kept.read(results::VERIFY)?,
            check: kept.read(results::CHECK)?,
            card: kept.read(results::SCORECARD)?.map(with_deliveries),
            touches: kept.read(results::TOUCHED)?.unwrap_or_default(),
            no_session: kept.read(results::NO_SESSION)?,
            kept,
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

    pub fn check_problem(&self) -> Option<&str> {
        self.check.as_ref()?.problem.as_deref()
    }

    pub fn hook_failures(&self) -> &[HookFailure] {
        self.card.as_ref().map_or(&[], |card| &card.added.hook_failures)
    }

    /// The logs that tell more about what failed.
    pub fn logs(&self) -> Vec<&'static str> {
        let logs = [
            ("stderr.log", self.run_problem().is_some()),
            ("stream.jsonl", self.run_problem().is_some()),
            ("trace.log", !self.hook_failures().is_empty()),
            ("install.log", self.server_problem().is_some()),
            ("dev-server.log", self.server_problem().is_some()),
            ("check.log", self.check_problem().is_some()),
        ];
        let has_text = |name: &str| timetrial::files::size(&self.kept.path(name)) > 0;
        logs.into_iter().filter(|(name, failed)| *failed && has_text(name)).map(|(name, _)| name).collect()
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
