//! One run: its folder and manifest, and the four stages in order. The program puts every project through each stage
//! in turn; a trial puts its own project through them.

use std::time::Instant;

use serde_json::json;
use timetrial::harness::nextest;
use timetrial::{Result, files, interrupt, note};
use uuid::Uuid;

use crate::analyze::Analyzer;
use crate::claude::plugin::Plugins;
use crate::plan::Plan;
use crate::report::{self, Report};
use crate::results::{self, Entry, FORMAT_VERSION, MANIFEST, Manifest, Mode, PLUGIN, Results, RunDir};
use crate::runner::Runner;
use crate::stage::{self, Failure};
use crate::verify::Verifier;

/// What a dev server's install and first build leave in an app, which a run would otherwise keep for ever.
const REBUILDABLE: [&str; 2] = ["node_modules", ".next"];

pub(crate) struct Pipeline {
    pub entries: Vec<Entry>,
    plan: Plan,
    dir: RunDir,
    runner: Runner,
    started: Instant,
}

impl Pipeline {
    /// Opens a run for the plan's sessions. Under nextest it joins the run of the other trials.
    pub fn start(mut plan: Plan, part: Option<nextest::Part>) -> Result<Self> {
        let started = Instant::now();
        let run_id = part.map_or_else(|| Uuid::new_v4().to_string(), |part| part.run_id);
        let plugin_dirs = plan.plugin_dirs()?;
        let mut plugins = Plugins::read(&plugin_dirs);
        if let Ok(plugins) = &mut plugins {
            plugins.plugin.prefer_names(plan.sessions.iter().flat_map(Entry::skills));
        }
        let plugin = plugins.as_ref().ok().map(|plugins| &plugins.plugin);
        let names = Analyzer::new(plugin, plan.options.mode());
        let dir = plan.base.enter(&run_id)?;
        if let Some(aside) = &dir.moved_aside {
            plan.follow_recording(&dir.base.join("results"), aside);
        }
        let placed = |entry: &Entry| Entry {
            cwd: dir.project_dir(&entry.slug),
            session_id: Some(Uuid::new_v4().to_string()),
            expected_skills: names.resolve(&entry.expected_skills),
            forbidden_skills: names.resolve(&entry.forbidden_skills),
            ..entry.clone()
        };
        let entries: Vec<Entry> = plan.sessions.iter().map(placed).collect();
        let manifest = Manifest {
            version: FORMAT_VERSION,
            run_id,
            timestamp: results::now(),
            base_dir: dir.base.clone(),
            mode: plan.options.mode(),
            plugin_dir: plugin_dirs.first().cloned(),
            rival_dirs: plugin_dirs[1..].to_vec(),
            expected_by: plan.expected_by(),
            replay_of: plan.replay_of(),
            projects: entries.clone(),
        };
        manifest.spare_own_words();
        register(&dir, manifest)?;
        if let Some(plugin) = plugin {
            plugin.spare_own_words();
            dir.results.write(PLUGIN, plugin)?;
        }
        let options = &plan.options;
        let data = json!({ "baseDir": dir.base, "quick": options.quick, "timeout": options.timeout.as_millis() as u64, "mode": options.mode() });
        dir.results.emit("pipeline", "start", data)?;
        if !plan.is_survey {
            note!("{} run in {}", options.mode().name(), dir.results.dir().display());
        }
        let runner = Runner::prepare(&plan, plugins);
        Ok(Self { entries, plan, dir, runner, started })
    }

    pub fn results(&self) -> &Results {
        &self.dir.results
    }

    pub fn run_sessions(&self, entries: &[Entry], jobs: usize) -> Result<Vec<Failure>> {
        stage::for_each("runner", self.results(), entries, jobs, |entry| {
            self.runner.run(&self.plan, self.results(), entry)
        })
    }

    /// The stages before the report. Unless `keep_going`, the first that fails is the last.
    pub fn measure(&self, entries: &[Entry], jobs: usize, keep_going: bool) -> Result<Vec<Failure>> {
        let goes_on = |failures: &[Failure]| !interrupt::requested() && (keep_going || failures.is_empty());
        let mut failures = self.run_sessions(entries, jobs)?;
        if goes_on(&failures) && self.plan.options.mode() != Mode::Replay {
            failures.extend(self.verify(entries, jobs)?);
        }
        let plugin = self.results().read(PLUGIN)?;
        let analyzer = Analyzer::new(plugin.as_ref(), self.plan.options.mode());
        let analyze = |entry: &Entry| analyzer.analyze(self.results(), entry);
        let recorded = self.recorded(entries);
        if goes_on(&failures) {
            failures.extend(stage::for_each("analyze", self.results(), &recorded, 1, analyze)?);
        } else {
            // The report tells what is known, and the transcripts are there to be read.
            recorded.iter().try_for_each(|entry| analyze(entry).map(drop))?;
        }
        Ok(failures)
    }

    /// The entries whose session ran at all. The others have failed already, and left nothing to look at.
    fn recorded(&self, entries: &[Entry]) -> Vec<Entry> {
        entries.iter().filter(|entry| self.results().kept_transcript(entry).is_file()).cloned().collect()
    }

    fn verify(&self, entries: &[Entry], jobs: usize) -> Result<Vec<Failure>> {
        let verifier = Verifier::new(&self.plan.project, self.plan.options.verify_timeout, None);
        let mut entries = self.recorded(entries);
        entries.retain(|entry| entry.task.has_proof());
        stage::for_each("verify", self.results(), &entries, jobs, |entry| {
            let problem = verifier.verify(self.results(), entry)?;
            if problem.is_none() && entry.task.must_serve() {
                REBUILDABLE.iter().try_for_each(|name| files::remove(&entry.cwd.join(name)))?;
            }
            Ok(problem)
        })
    }

    /// Writes the report, and the run's last event: `abort` if `aborted_by` a failure or by an interrupt.
    pub fn finish(&self, aborted_by: Option<&Failure>) -> Result<Report> {
        let _lock = self.dir.lock()?;
        let base = self.plan.options.base.as_argument();
        if aborted_by.is_none() && !interrupt::requested() {
            let report = report::stage(self.results(), &base)?;
            let total = self.started.elapsed().as_millis() as u64;
            self.results().emit(
                "pipeline",
                "complete",
                json!({ "totalDurationMs": total, "verdict": report.verdict }),
            )?;
            return Ok(report);
        }
        let report = report::write(self.results(), &base);
        let (stage, slug) = aborted_by.map_or(("pipeline", None), |failure| (failure.stage, failure.slug.as_ref()));
        let data = json!({ "failedStage": stage, "exitCode": stage::failure_code(), "slug": slug });
        self.results().emit("pipeline", "abort", data).and(report)
    }
}

/// Writes the manifest, or adds our sessions to the one that another process of this run has written.
fn register(dir: &RunDir, mut manifest: Manifest) -> Result<()> {
    let _lock = dir.lock()?;
    if let Some(mut shared) = dir.results.read::<Manifest>(MANIFEST)? {
        shared.projects.retain(|theirs| manifest.projects.iter().all(|ours| ours.slug != theirs.slug));
        shared.projects.append(&mut manifest.projects);
        shared.projects.sort_by(|a, b| a.project().cmp(b.project()));
        manifest = shared;
    }
    dir.results.write(MANIFEST, &manifest)
}
