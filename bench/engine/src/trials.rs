//! The benchmark as `cargo test` trials: one for each canonical test in each framework, or where the tests are
//! discovered, one for each framework.
//!
//! A repetition is one native run of all the selected tests, so the whole run happens before the first trial,
//! and each trial then reads its own outcome.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use timetrial::harness::nextest::Part;
use timetrial::harness::{self, Case, Job, TestArgs, Verdict};
use timetrial::project::Project;
use timetrial::{exit, note};

use crate::error::Result;
use crate::options::RunOptions;
use crate::results::{BrowserUse, FrameworkResult, Rep, Status};
use crate::run::plan::{self, Trial};
use crate::run::turn::log_path;
use crate::run::{Folder, Outcome, Resumption, Run};
use crate::suites::Suites;
use crate::{device, report};

const EXAMPLES: &str = "\
Examples:
  cargo test -p bench
  cargo test -p bench -- deep_link --runs 2
  cargo test -p bench -- --platform ios --frameworks argent,warden
  BENCH_RUNS=5 cargo nextest run -p bench deep_link";

#[derive(Debug, Parser)]
struct Cli {
    #[command(flatten)]
    options: RunOptions,
    #[command(flatten)]
    harness: TestArgs,
}

/// Runs the benchmark as a test target with `harness = false`. It takes libtest's arguments and the options of
/// `timetrial-bench run`. Relative paths and `.bench/` are found from the workspace's root, and `suites/` in the
/// package or else there.
pub fn test_main() -> ExitCode {
    use clap::{CommandFactory, FromArgMatches};
    let about = "Times the suite in each framework. A trial is one canonical test in one framework.";
    let matches = Cli::command().about(about).long_about(None).after_help(EXAMPLES).get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    match Benchmark::new(cli.options) {
        Ok(benchmark) => harness::run(cli.harness, benchmark),
        Err(error) => exit::with_error(&error, error.exit_code()),
    }
}

struct Benchmark {
    run: Run,
    trials: Vec<Trial>,
    by_name: HashMap<String, usize>,
    outcome: Option<Outcome>,
}

impl Benchmark {
    fn new(mut options: RunOptions) -> Result<Self> {
        let project = Project::of_test()?;
        let resumed = Resumption::open(&project, &mut options)?;
        let beside = Project::current()?.resolve("suites");
        let beside = beside.join(crate::manifest::FILE_NAME).is_file().then_some(beside);
        let named = options.subject.suites.as_ref().or(beside.as_ref()).map(PathBuf::as_path);
        let suites = resumed.as_ref().and_then(Resumption::race).unwrap_or_else(|| Suites::locate(&project, named))?;
        let mut trials = plan::trials(&suites.manifest, &options.subject)?;
        if trials.is_empty() {
            plan::filtered(&suites.manifest, &options.subject, &[])?;
        }
        let selection = resumed.as_ref().map(Resumption::selection).unwrap_or_default();
        trials.retain(|trial| {
            resumed.is_none()
                || selection.get(&trial.framework).is_some_and(|ids| trial.test.iter().all(|test| ids.contains(test)))
        });
        let by_name = trials.iter().enumerate().map(|(position, trial)| (trial.name.clone(), position)).collect();
        Ok(Self { run: Run { project, options, suites, selection, resumed }, trials, by_name, outcome: None })
    }

    /// `test` is `None` for a trial that is the whole suite.
    fn verdict(&self, outcome: &Outcome, result: &FrameworkResult, test: Option<&str>) -> Verdict {
        let id = &result.framework;
        let failure = result.finished().iter().find_map(|rep| {
            let place = format!("in rep {} of {}", rep.index, result.finished().len());
            Some(format!(
                "{}\nlog: {}\nfiles: {}",
                problems(rep, test, &place)?,
                log_path(&outcome.dir, id, &format!("rep-{}", rep.index)).display(),
                outcome.dir.join(&rep.raw_artifact_dir).display()
            ))
        });
        let by_default = self.run.options.subject.frameworks.is_empty();
        match (result.problem(), failure) {
            (Some(problem), _) if result.status == Status::Unsupported && by_default => {
                Verdict::Ignored(format!("{id} {problem}"))
            }
            (Some(problem), _) => {
                Verdict::Failed(format!("{id} {problem}\nlogs: {}", outcome.dir.join("logs").display()))
            }
            (None, Some(failure)) => Verdict::Failed(failure),
            (None, None) => Verdict::Passed,
        }
    }
}

/// What keeps a repetition from passing a trial.
fn problems(rep: &Rep, test: Option<&str>, place: &str) -> Option<String> {
    let failures = rep.failures().filter(|one| test.is_none_or(|test| one.id == test)).map(|failed| {
        let name = if test.is_none() { format!("{}: ", failed.id) } else { String::new() };
        let error = failed.error.as_deref().unwrap_or("the framework gave no message");
        format!("{name}{} {place}: {error}", failed.status.name())
    });
    let command = rep.command_failure.iter().map(|how| format!("its command {how} {place}, though no test failed"));
    let lines = Vec::from_iter(failures.chain(command));
    match (lines.is_empty(), test) {
        (false, _) => Some(lines.join("\n")),
        (true, None) if !rep.passed() => Some(format!("every test was skipped {place}")),
        (true, _) => None,
    }
}

impl Job for Benchmark {
    fn cases(&self) -> Vec<Case> {
        let subject = &self.run.options.subject;
        let by_default = subject.platform.is_none() && subject.udid.is_none() && subject.frameworks.is_empty();
        let unavailable = device::check(subject.platform()).err().filter(|_| by_default).map(|error| error.to_string());
        let case = |trial: &Trial| {
            let attaches =
                plan::browser_need(&self.run.suites.manifest, [trial.framework.as_str()]) == BrowserUse::Shared;
            Case { name: trial.name.clone(), unavailable: unavailable.clone().filter(|_| attaches) }
        };
        self.trials.iter().map(case).collect()
    }

    fn begin(&mut self, selected: &[String]) -> std::result::Result<(), String> {
        if self.run.resumed.is_none() {
            let names: HashSet<&String> = selected.iter().collect();
            self.run.selection = plan::selection(self.trials.iter().filter(|trial| names.contains(&trial.name)));
        }
        let options = &self.run.options;
        if Part::current().is_some() && (options.against.is_some() || options.until_sure.is_some()) {
            return Err("--against and --until-sure need the whole run in one process: use `cargo test`".to_owned());
        }
        let place = |run: &Run| match Part::current() {
            Some(part) if run.resumed.is_none() => Folder::part(run, &part, &selected.concat()),
            _ => Folder::whole(run),
        };
        self.outcome = Some(self.run.execute(place).map_err(|error| error.to_string())?);
        Ok(())
    }

    fn run(&self, name: &str) -> Verdict {
        let verdict = || {
            let (outcome, trial) = (self.outcome.as_ref()?, &self.trials[*self.by_name.get(name)?]);
            Some(self.verdict(outcome, outcome.results.framework(&trial.framework)?, trial.test.as_deref()))
        };
        verdict().unwrap_or_else(|| Verdict::Failed("interrupted before this framework's turn".to_owned()))
    }

    fn finish(&self) -> std::result::Result<(), String> {
        if let Some(outcome) = &self.outcome {
            note!("{}", report::terminal(&outcome.results, &outcome.report_dir));
            if let Some(comparison) = &outcome.comparison {
                note!("{}", comparison.markdown());
                return comparison.failure().map_or(Ok(()), Err);
            }
        }
        Ok(())
    }
}
