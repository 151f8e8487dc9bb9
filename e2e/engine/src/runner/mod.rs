//! Stage 1: one Claude Code session per project, in a fresh folder, with the plugin loaded.

mod claude;
mod model;
mod replay;
mod script;
mod stream;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use timetrial::process::{Cmd, Scope, Status};
use timetrial::{Error, Result, files, interrupt};

use crate::plan::{Calls, Plan};
use crate::plugin::Plugin;
use crate::results::{Entry, Mode, Outcome, PLUGIN, RUN_META, Results, RunMeta};
use crate::{secrets, transcript};
use claude::{Claude, Launch};
use model::Model;
pub(crate) use replay::{REPLAY_DENIAL, recorded_prompt};
use script::Script;
use stream::Stream;

/// What the sessions of one run share.
pub(crate) struct Runner {
    plugin_dir: PathBuf,
    /// The plugin's name and the CLI, or how every session fails for want of them.
    ready: std::result::Result<(String, Claude), (Outcome, String)>,
}

impl Runner {
    /// Reads the plugin, stores what it holds, and gets the CLI.
    pub fn prepare(plan: &Plan, plugin_dir: PathBuf, results: &Results) -> Self {
        let plugin = Plugin::read(&plugin_dir).and_then(|plugin| results.write(PLUGIN, &plugin).map(|()| plugin));
        let plugin = plugin.map_err(|error| (Outcome::NoPlugin, format!("the plugin did not load: {error}")));
        let ready = plugin.and_then(|plugin| {
            let claude = Claude::get(plan.options.claude.as_deref(), &plan.project);
            Ok((plugin.name, claude.map_err(|error| (outcome_of(&error), error.to_string()))?))
        });
        Self { plugin_dir, ready }
    }

    /// Runs one session and stores its record. Gives the problem, if it did not complete.
    pub fn run(&self, plan: &Plan, results: &Results, entry: &Entry) -> Result<Option<String>> {
        let started = Instant::now();
        // nextest may run a trial again.
        for dir in [entry.cwd.as_path(), results.of(entry).dir()] {
            files::remove(dir)?;
            files::create_dir(dir)?;
        }
        let meta = match &self.ready {
            Ok((plugin, claude)) => self.session(plan, results, entry, plugin, claude),
            Err((outcome, problem)) => Ok(RunMeta::failed(*outcome, problem)),
        };
        let mut meta = meta.unwrap_or_else(|error| RunMeta::failed(outcome_of(&error), error));
        (meta.slug, meta.duration_ms) = (entry.slug.clone(), started.elapsed().as_millis() as u64);
        results.of(entry).write(RUN_META, &meta)?;
        Ok(meta.problem)
    }

    fn session(&self, plan: &Plan, results: &Results, entry: &Entry, plugin: &str, claude: &Claude) -> Result<RunMeta> {
        // Raw output may hold a key, so it stays in a private folder, and only redacted copies are kept.
        let scratch = secrets::private_dir()?;
        let model = script_for(plan, entry)?.map(Model::start).transpose()?;
        let launch = Launch {
            entry,
            plugin_dir: &self.plugin_dir,
            scratch: scratch.path(),
            model_url: model.as_ref().map(Model::url),
        };
        let (stdout, stderr) = (scratch.path().join("stream.jsonl"), scratch.path().join("stderr.log"));
        let cmd = claude.command(&launch, &plan.options)?.log(&stderr).stdout(&stdout);
        let status = supervise(&cmd, &stdout, plugin, plan.options.timeout)?;

        let (stream, kept) = (Stream::read(&stdout), results.of(entry));
        secrets::copy_redacted(&stdout, &kept.path("stream.jsonl"))?;
        secrets::copy_redacted(&stderr, &kept.path("stderr.log"))?;
        kept.write_text("trace.log", &stream.trace)?;
        kept.write_text("claude-output.txt", stream.final_text())?;
        let found = launch
            .config_dir()
            .zip(entry.session_id.as_ref())
            .and_then(|(config, id)| transcript::find_by_id(&config, id));
        found.iter().try_for_each(|found| keep_session(found, &results.kept_transcript(entry)))?;

        let mut meta = stream.judge(status, plugin, found.is_some(), &files::tail(&kept.path("stderr.log"), 5));
        if plan.options.mode() == Mode::Replay {
            meta.warnings.retain(|warning| !warning.starts_with("denied: Bash"));
        }
        if let Some(shortfall) = model.filter(|_| meta.problem.is_none()).and_then(|model| model.shortfall()) {
            (meta.outcome, meta.problem) = (Outcome::Failed, Some(shortfall));
        }
        Ok(meta)
    }
}

fn outcome_of(error: &Error) -> Outcome {
    if matches!(error, Error::Interrupted) { Outcome::Interrupted } else { Outcome::NoSession }
}

/// `None` in a live run.
fn script_for(plan: &Plan, entry: &Entry) -> Result<Option<Script>> {
    match plan.calls(entry) {
        Calls::Chosen => Ok(None),
        Calls::Steps(Some(steps)) => Script::from_steps(steps, &plan.sources()?, &entry.cwd).map(Some),
        Calls::Steps(None) => Err(Error::Missing {
            what: format!("the project `{}` has no `script`", entry.project()),
            fix: "Give it one, or let a model choose the calls with --live".to_owned(),
        }),
        Calls::Recorded(results, recorded) => {
            replay::script(&results.transcript(recorded)?, &recorded.cwd, &entry.cwd).map(Some)
        }
    }
}

/// Runs the CLI and stops all that it leaves behind. `None` if we cut it short: on an interrupt, or because the plugin
/// did not load, without which the rest of the session would cost money and show nothing.
fn supervise(cmd: &Cmd, stdout: &Path, plugin: &str, timeout: Duration) -> Result<Option<Status>> {
    let (scope, started) = (Scope::new(), Instant::now());
    let child = scope.spawn(cmd)?;
    while child.try_wait().is_none()
        && started.elapsed() < timeout
        && interrupt::sleep(Duration::from_millis(200)).is_ok()
    {
        let stream = Stream::read(stdout);
        if stream.plugin_problem(plugin).is_some() {
            return Ok(None);
        } else if stream.has_started() {
            break;
        }
    }
    match child.wait() {
        Err(Error::Interrupted) => Ok(None),
        exit => Ok(Some(exit?.status)),
    }
}

/// Copies a transcript with its subagents and its long hook outputs.
fn keep_session(from: &Path, to: &Path) -> Result<()> {
    secrets::copy_redacted(from, to)?;
    let (from, to) = (from.with_extension(""), to.with_extension(""));
    let names = if from.is_dir() { files::list(&from, &[])? } else { Vec::new() };
    let is_used =
        |name: &&PathBuf| name.starts_with("subagents") || name.to_string_lossy().starts_with("tool-results/hook-");
    names.iter().filter(is_used).try_for_each(|name| secrets::copy_redacted(&from.join(name), &to.join(name)))
}
