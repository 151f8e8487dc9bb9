//! Stage 1: one Claude Code session per project, in a fresh folder, with the plugin loaded.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use timetrial::process::{Cmd, Scope};
use timetrial::{Error, Result, files, interrupt};

use crate::analyze::Analyzer;
use crate::claude::cli::{Claude, Launch};
use crate::claude::model::Model;
use crate::claude::plugin::Plugins;
use crate::claude::prompts::{self, Feed};
use crate::claude::replay;
use crate::claude::script::Script;
use crate::claude::stream::{Ending, Stream};
use crate::claude::transcript::{self, Detail};
use crate::copy::copy_contents;
use crate::plan::{Calls, Plan};
use crate::projects::MAX_PROMPT_BYTES;
use crate::results::{Entry, Mode, Outcome, RUN_META, Results, RunMeta, Scorecard};
use crate::secrets;

const POLL: Duration = Duration::from_millis(25);
/// What a folder to start from is copied without. All of it can be made again.
const NOT_COPIED: [&str; 3] = ["node_modules", ".next", ".bench"];
const NO_JUDGE: &str = "the plugin has hooks that ask a model. This run had none, so they let everything pass";

/// What the sessions of one run share.
struct Shared {
    plugins: Plugins,
    claude: Claude,
    /// For what hooks compile, which would otherwise be most of their time.
    cache: tempfile::TempDir,
}

/// What the sessions share, or how each fails for want of it.
pub(crate) struct Runner(std::result::Result<Shared, (Outcome, String)>);

impl Runner {
    pub fn prepare(plan: &Plan, plugins: Result<Plugins>) -> Self {
        let shared = |plugins| {
            let claude = Claude::get(plan.options.claude.as_deref(), &plan.project)?;
            Ok(Shared { plugins, claude, cache: secrets::private_dir()? })
        };
        Self(match plugins {
            Ok(plugins) => shared(plugins).map_err(|error: Error| (outcome_of(&error), error.to_string())),
            Err(error) => Err((Outcome::NoPlugin, format!("the plugin did not load: {error}"))),
        })
    }

    /// Runs one session and stores its record. Gives the problem, if it did not complete.
    pub fn run(&self, plan: &Plan, results: &Results, entry: &Entry) -> Result<Option<String>> {
        let started = Instant::now();
        // nextest may run a trial again.
        for dir in [entry.cwd.as_path(), results.of(entry).dir()] {
            files::remove(dir)?;
            files::create_dir(dir)?;
        }
        let meta = match &self.0 {
            Ok(shared) => shared.session(plan, results, entry),
            Err((outcome, problem)) => Ok(RunMeta::failed(*outcome, problem)),
        };
        let mut meta = meta.unwrap_or_else(|error| RunMeta::failed(outcome_of(&error), error));
        (meta.slug, meta.duration_ms) = (entry.slug.clone(), started.elapsed().as_millis() as u64);
        results.of(entry).write(RUN_META, &meta)?;
        Ok(meta.problem)
    }
}

impl Shared {
    fn session(&self, plan: &Plan, results: &Results, entry: &Entry) -> Result<RunMeta> {
        // Raw output may hold a key, so it stays in a private folder, and only redacted copies are kept.
        let private = secrets::private_dir()?;
        let scratch = private.path();
        copy_start(plan, entry)?;
        let script = script_for(plan, entry)?;
        let skipped = script.iter().flat_map(|script| script.warnings.clone()).collect::<Vec<_>>();
        let model = script.map(Model::start).transpose()?;
        let installed = self.plugins.sources.iter().map(|source| source.install(&entry.cwd, scratch));
        let prompt = entry.prompt.as_deref().unwrap_or_default();
        let is_one_argument = model.as_ref().is_none_or(|model| model.later_turns() == 0)
            && prompt.len() <= MAX_PROMPT_BYTES
            && !prompt.contains('\0');
        let launch = Launch {
            entry,
            plugin_dirs: installed.filter_map(Result::transpose).collect::<Result<_>>()?,
            has_project_skills: self.plugins.loaded_as.len() < self.plugins.sources.len(),
            scratch,
            cache: self.cache.path(),
            model_url: model.as_ref().map(Model::url),
            prompt_pipe: (!is_one_argument).then(|| prompts::make_pipe(scratch)).transpose()?,
            shell: plan.shell(),
        };
        let (stdout, stderr) = (scratch.join("stream.jsonl"), scratch.join("stderr.log"));
        let cmd = self.claude.command(&launch, &plan.options)?.log(&stderr).stdout(&stdout);
        let mut stream = Stream::new(&stdout, &self.plugins.loaded_as);
        let is_cut_short = plan.options.mode() == Mode::Live && entry.task.is_trigger_case();
        let trigger = is_cut_short.then(|| Trigger::new(&self.plugins, &launch));
        let ending = supervise(&cmd, &launch, &mut stream, model.as_ref(), trigger, plan.options.timeout)?;
        stream.update();

        let kept = results.of(entry);
        secrets::copy_redacted(&stdout, &kept.path("stream.jsonl"))?;
        secrets::copy_redacted(&stderr, &kept.path("stderr.log"))?;
        kept.write_text("trace.log", &stream.trace)?;
        kept.write_text("claude-output.txt", stream.final_text())?;
        let found = launch.transcript();
        found.iter().try_for_each(|found| transcript::keep(found, &results.kept_transcript(entry)))?;

        let mut meta = stream.judge(ending, launch.shell, found.is_some(), &files::tail(&kept.path("stderr.log"), 5));
        meta.warnings.extend(skipped);
        meta.warnings.extend((model.is_some() && self.plugins.plugin.hooks.asks_a_model).then(|| NO_JUDGE.to_owned()));
        if let Some(shortfall) = model.filter(|_| meta.problem.is_none()).and_then(|model| model.shortfall()) {
            let reason = if stream.was_stopped_by_a_hook() { ", since a hook stopped it" } else { "" };
            (meta.outcome, meta.problem) = (Outcome::Failed, Some(shortfall + reason));
        }
        Ok(meta)
    }
}

fn outcome_of(error: &Error) -> Outcome {
    if matches!(error, Error::Interrupted) { Outcome::Interrupted } else { Outcome::NoSession }
}

fn copy_start(plan: &Plan, entry: &Entry) -> Result<()> {
    // A replay puts each file in place from the transcript, so it can do without a folder that has gone.
    let is_needed = |start: &&PathBuf| plan.options.mode() != Mode::Replay || start.is_dir();
    let Some(start) = entry.task.start.as_ref().filter(is_needed) else { return Ok(()) };
    std::fs::read_dir(start).map_err(Error::io("open the `start` folder", start))?;
    // The `.git` file of a worktree or submodule would let the agent commit to the original.
    let is_left_out = |path: &Path| {
        path != start
            && (NOT_COPIED.iter().any(|name| path.ends_with(name)) || (path.ends_with(".git") && path.is_file()))
    };
    copy_contents(start, &entry.cwd, is_left_out)
}

/// `None` in a live run.
fn script_for(plan: &Plan, entry: &Entry) -> Result<Option<Script>> {
    let missing = |what: &str, fix: &str| Error::Missing {
        what: format!("the project `{}` {what}", entry.project()),
        fix: fix.to_owned(),
    };
    match plan.calls(entry) {
        Calls::Chosen => Ok(None),
        Calls::Steps(steps) => Script::from_steps(steps, &plan.sources()?, &entry.cwd).map(Some),
        Calls::Unscripted => {
            Err(missing("has no `script`", "Give it one, or let a model choose the calls with --live"))
        }
        Calls::Unrecorded => {
            Err(missing("is not in the run that is replayed", "Make a run that has it, without --replay"))
        }
        Calls::Recorded(results, recorded) => {
            replay::script(&transcript::find(results, recorded)?, &recorded.cwd, &entry.cwd).map(Some)
        }
    }
}

/// Watches the transcript of a trigger case.
struct Trigger<'a> {
    analyzer: Analyzer<'a>,
    launch: &'a Launch<'a>,
    transcript: Option<PathBuf>,
    size: u64,
}

impl<'a> Trigger<'a> {
    fn new(plugins: &'a Plugins, launch: &'a Launch<'a>) -> Self {
        Self { analyzer: Analyzer::new(Some(&plugins.plugin), Mode::Live), launch, transcript: None, size: 0 }
    }

    fn is_decided(&mut self) -> bool {
        self.transcript = self.transcript.take().or_else(|| self.launch.transcript());
        let Some(transcript) = &self.transcript else { return false };
        let size = files::size(transcript);
        if std::mem::replace(&mut self.size, size) == size {
            return false;
        }
        let session = self.analyzer.read(transcript, Detail::Counts);
        session.is_ok_and(|session| decides(self.launch.entry, &self.analyzer.score(self.launch.entry, session)))
    }
}

/// A forbidden skill decides at once. The expected ones do only if none is forbidden, since one might still come.
fn decides(entry: &Entry, card: &Scorecard) -> bool {
    let other_calls = card.total_tool_calls - card.tool_calls.get("Skill").unwrap_or(&0);
    !card.added.forbidden_found.is_empty()
        || (card.missing_skills.is_empty() && entry.forbidden_skills.is_empty())
        || entry.task.max_calls.is_some_and(|most| other_calls > most)
}

/// Runs the CLI, gives it each prompt in turn, and stops all that it leaves behind. A session whose plugin did not load
/// is cut short, since the rest of it would cost money and show nothing.
fn supervise(
    cmd: &Cmd,
    launch: &Launch,
    stream: &mut Stream,
    model: Option<&Model>,
    mut trigger: Option<Trigger>,
    timeout: Duration,
) -> Result<Ending> {
    let (scope, started) = (Scope::new(), Instant::now());
    let child = scope.spawn(cmd)?;
    let mut feed = launch.prompt_pipe.clone().map(Feed::open);
    feed.iter().for_each(|feed| feed.send(launch.entry.prompt.as_deref().unwrap_or_default()));
    let mut answered = 0;
    while child.try_wait().is_none() && started.elapsed() < timeout && interrupt::sleep(POLL).is_ok() {
        stream.update();
        if stream.plugin_problem().is_some() {
            return Ok(Ending::CutShort);
        }
        if stream.has_started() && trigger.as_mut().is_some_and(Trigger::is_decided) {
            scope.stop();
            return Ok(Ending::Decided);
        }
        if stream.turns > answered {
            match feed.as_ref().zip(model.and_then(|model| model.begin_turn(answered))) {
                Some((feed, prompt)) => feed.send(prompt),
                None => feed = None,
            }
            answered += 1;
        }
    }
    match child.wait() {
        Err(Error::Interrupted) => Ok(Ending::CutShort),
        exit => Ok(Ending::Exited(exit?.status)),
    }
}
