//! A suite as trials: one for each script of each app, each in a process of its own.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use clap::{Args, CommandFactory, FromArgMatches, Parser};
use serde::Serialize;
use timetrial::files::{Lock, Output};
use timetrial::harness::{self, Case, Job, TestArgs, Verdict};
use timetrial::project::Project;
use timetrial::stats::Dist;
use timetrial::text::{self, Table};
use timetrial::{exit, note};

use crate::automation::folder::{self, COLD, TIMINGS};
use crate::automation::{self, Options, Request, Script};
use crate::report::suite::{Run, Trial};
use crate::suite::{Suite, write_results};
use crate::vitest::{self, trials::VitestTrial};

const EXAMPLES: &str = "\
Examples:
  cargo test -p ui-tests
  cargo test -p ui-tests -- react_gallery::counter --runs 10
  cargo test -p ui-tests -- --suite web --update
  cargo nextest run -p ui-tests";

#[derive(Debug, Args)]
pub struct SuiteArgs {
    /// A folder of apps, or one app [default: suites/ui if it exists, else the bundled suite]
    #[arg(long, env = "UI_SUITE", value_name = "DIR")]
    suite: Option<PathBuf>,
    /// Where each trial gets a folder for its pictures and report
    #[arg(long, env = "UI_OUT", value_name = "DIR", default_value = ".bench/ui/results")]
    out: PathBuf,
    /// Time each script, one at a time: once with an empty module cache, then N times with a warm one
    #[arg(long, env = "UI_RUNS", value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1000))]
    runs: Option<u32>,
    /// Also run the Vitest files of the apps that have scripts. Those of an app without scripts always run
    #[arg(long, env = "UI_VITEST", value_parser = timetrial::cli::Switch::Strict)]
    vitest: bool,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    harness: TestArgs,
}

#[derive(Debug, Parser)]
struct Cli {
    #[command(flatten)]
    args: SuiteArgs,
}

/// Runs the UI suite as a test target with `harness = false`. It takes libtest's arguments and the options of
/// `timetrial-ui run`. Relative paths, `suites/ui` and `.bench/` are found from the workspace's root.
pub fn test_main() -> ExitCode {
    if let Some(code) = automation::serve_parent().or_else(vitest::serve_parent) {
        return code;
    }
    let about = "Runs each app's scripts in the windowless host. A trial is one script with one app.";
    let matches = Cli::command().about(about).long_about(None).after_help(EXAMPLES).get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    run(Project::of_test(), cli.args)
}

pub fn run(project: timetrial::Result<Project>, args: SuiteArgs) -> ExitCode {
    let SuiteArgs { suite, out, runs, vitest, options, harness } = args;
    let trials = project.and_then(|project| {
        let own = Some(project.resolve("suites/ui")).filter(|own| own.is_dir());
        let dir = suite.or(own).map(|dir| project.resolve(dir));
        let (suite, out) = (Suite::read(&project, dir.as_deref())?, project.resolve(out));
        let has_scripts = |app: &str| suite.scripts.iter().any(|script| script.trial.split("::").next() == Some(app));
        let vitest = dir.map(|dir| vitest::trials::list(&dir, |app| vitest || !has_scripts(app))).unwrap_or_default();
        let suite = if vitest.is_empty() { suite.with_scripts()? } else { suite };
        Ok(Trials { project, suite, vitest, out, runs, options, timings: Mutex::default(), results: Mutex::default() })
    });
    match trials {
        Ok(trials) => harness::run(harness, trials),
        Err(error) => exit::with_error(error, exit::USAGE),
    }
}

/// `timings.json`: the wall time of whole processes, from their start to their end.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct Timings {
    version: u32,
    cold_ms: f64,
    warm_ms: Vec<f64>,
    warm_peak_rss_bytes: Option<u64>,
}

struct Trials {
    project: Project,
    suite: Suite,
    vitest: Vec<VitestTrial>,
    out: PathBuf,
    runs: Option<u32>,
    options: Options,
    timings: Mutex<BTreeMap<String, Timings>>,
    results: Mutex<BTreeMap<String, Trial>>,
}

impl Trials {
    fn run_vitest(&self, trial: &VitestTrial) -> Verdict {
        let started = Instant::now();
        let verdict = trial.run(&self.project, self.out.join(trial.name.replace("::", "/")), self.options.update);
        let error = match &verdict {
            Verdict::Ignored(_) => return verdict,
            Verdict::Failed(error) => Some(error.clone()),
            Verdict::Passed => None,
        };
        let result = Trial { wall_ms: started.elapsed().as_secs_f64() * 1e3, error, run: None };
        self.results.lock().unwrap_or_else(PoisonError::into_inner).insert(trial.name.clone(), result);
        verdict
    }

    fn request(&self, name: &str) -> Result<Request, String> {
        let script = self.suite.scripts.iter().find(|script| script.trial == name).ok_or("there is no such trial")?;
        let prepared = self.suite.prepare(&self.project, script).map_err(|error| error.to_string())?;
        let out = self.out.join(name.replace("::", "/"));
        folder::clear_trial(&out).map_err(|error| error.to_string())?;
        let options = Options { loading: self.options.loading.or(script.loader), ..self.options.clone() };
        let request = Request::new(&self.project, prepared.app, Script::File(prepared.script), out, &options);
        let app_name = name.split("::").next().unwrap_or(name).to_owned();
        Ok(Request { app_name, snapshots: automation::snapshots_of(&prepared.original_script), ..request })
    }

    /// Gives the process's wall time in ms and its peak memory, and leaves what the suite's page needs in `last`.
    fn run_once(&self, request: &Request, last: &mut Option<Run>) -> Result<(f64, Option<u64>), String> {
        let (report, wall) = automation::spawn(request).map_err(|error| error.to_string())?;
        let folder = request.out.strip_prefix(&self.out).unwrap_or(&request.out);
        *last = Some(Run::of(&report, folder.display().to_string()));
        report.error.map_or(Ok((wall.as_secs_f64() * 1e3, report.process_metrics.peak_rss_bytes)), Err)
    }

    fn time(&self, name: &str, request: &Request, runs: u32, last: &mut Option<Run>) -> Result<(), String> {
        let _quiet = Lock::timing().map_err(|error| error.to_string())?;
        let cache = tempfile::tempdir().map_err(|error| format!("cannot make an empty module cache: {error}"))?;
        let mut run = |folder: &str| {
            self.run_once(
                &Request { out: request.out.join(folder), cache: cache.path().into(), ..request.clone() },
                last,
            )
        };
        let cold_ms = run(COLD)?.0;
        let (warm_ms, peaks): (Vec<_>, Vec<_>) =
            (1..=runs).map(|index| run(&format!("warm-{index}"))).collect::<Result<_, _>>()?;
        let timings = Timings { version: 1, cold_ms, warm_ms, warm_peak_rss_bytes: peaks.into_iter().flatten().max() };
        let json = serde_json::to_string_pretty(&timings).unwrap_or_default() + "\n";
        Output::at(&request.out).write(TIMINGS, json).map_err(|error| error.to_string())?;
        self.timings.lock().unwrap_or_else(PoisonError::into_inner).insert(name.to_owned(), timings);
        Ok(())
    }
}

impl Job for Trials {
    fn cases(&self) -> Vec<Case> {
        let names = self.suite.scripts.iter().map(|script| &script.trial).chain(self.vitest.iter().map(|it| &it.name));
        names.map(|name| Case { name: name.clone(), unavailable: None }).collect()
    }

    fn run(&self, name: &str) -> Verdict {
        if let Some(trial) = self.vitest.iter().find(|trial| trial.name == name) {
            return self.run_vitest(trial);
        }
        let (started, mut run) = (Instant::now(), None);
        let outcome = self.request(name).and_then(|request| match self.runs {
            Some(runs) => self.time(name, &request, runs, &mut run),
            None => self.run_once(&request, &mut run).map(drop),
        });
        let trial = Trial { wall_ms: started.elapsed().as_secs_f64() * 1e3, error: outcome.err(), run };
        let verdict = match (&trial.error, &trial.run) {
            (None, _) => Verdict::Passed,
            (Some(error), None) => Verdict::Failed(error.clone()),
            (Some(error), Some(run)) => {
                let folder = self.out.join(&run.folder);
                Verdict::Failed(format!("{error}\n\nreport, pictures and {}: {}", automation::LOG, folder.display()))
            }
        };
        self.results.lock().unwrap_or_else(PoisonError::into_inner).insert(name.to_owned(), trial);
        verdict
    }

    fn finish(&self) -> Result<(), String> {
        let results = self.results.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let warnings: BTreeSet<_> =
            results.values().flat_map(|trial| &trial.run).flat_map(|run| &run.warnings).collect();
        warnings.into_iter().for_each(|warning| note!("warning: {warning}"));
        write_results(&self.project, &self.out, results).map_err(|error| error.to_string())?;
        let mut table = Table::new(["Script", "Cold", "Warm median", "Min", "Max", "Runs", "Peak RSS"]);
        for (name, timings) in self.timings.lock().unwrap_or_else(PoisonError::into_inner).iter() {
            let Some(warm) = Dist::of(&timings.warm_ms) else { continue };
            let times = [timings.cold_ms, warm.median, warm.min, warm.max].map(text::millis);
            let memory = text::or_absent(timings.warm_peak_rss_bytes, |bytes| text::bytes(bytes as f64));
            table.row([name.clone()].into_iter().chain(times).chain([warm.n.to_string(), memory]));
        }
        note!(
            "{}reports and pictures: {}",
            if table.is_empty() { String::new() } else { table.terminal() },
            self.out.display()
        );
        Ok(())
    }

    fn threads(&self, requested: Option<usize>) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        if self.runs.is_some() { 1 } else { requested.unwrap_or_else(cores) }
    }
}
