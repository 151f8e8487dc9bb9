//! The pipeline as `cargo test` trials, one for each project.

use std::process::ExitCode;

use clap::Parser;
use timetrial::harness::{self, Case, Job, TestArgs, Verdict, nextest, trial_name};
use timetrial::project::Project;
use timetrial::{exit, interrupt, note};

use crate::options::{Gates, RunOptions};
use crate::pipeline::Pipeline;
use crate::plan::Plan;
use crate::results::Entry;
use crate::{report, secrets};

#[derive(Parser)]
#[command(
    about = "Which of a plugin's skills reach the agent, and does what it builds run? One trial for each project.",
    long_about = None,
    after_help = "Examples:
  cargo test -p e2e -- --quick
  cargo test -p e2e -- trivia --plugin ../my-plugin
  cargo test -p e2e -- --replay latest
  E2E_QUICK=1 cargo nextest run -p e2e"
)]
struct Cli {
    #[command(flatten)]
    options: RunOptions,
    #[command(flatten)]
    test: TestArgs,
}

/// The `main` of a test target with `harness = false`: lists or runs a trial for each project.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     timetrial_e2e::test_main()
/// }
/// ```
pub fn test_main() -> ExitCode {
    let Cli { options, test } = timetrial::cli::parse();
    if let Err(problem) = options.check() {
        return exit::with_error(problem, exit::USAGE);
    }
    match Project::of_test().and_then(|project| Plan::new(options, project)) {
        Ok(plan) => harness::run(test, Trials { plan, pipeline: None }),
        Err(error) => exit::with_error(error, exit::USAGE),
    }
}

struct Trials {
    plan: Plan,
    pipeline: Option<Pipeline>,
}

impl Job for Trials {
    fn cases(&self) -> Vec<Case> {
        self.plan.slugs().iter().map(|slug| Case { name: trial_name(&[slug]), unavailable: None }).collect()
    }

    fn begin(&mut self, selected: &[String]) -> Result<(), String> {
        self.plan.retain(|slug| selected.contains(&trial_name(&[slug])));
        self.pipeline =
            Some(Pipeline::start(self.plan.clone(), nextest::Part::current()).map_err(|error| error.to_string())?);
        Ok(())
    }

    fn run(&self, name: &str) -> Verdict {
        let Some(pipeline) = &self.pipeline else { return Verdict::Failed("the run did not begin".to_owned()) };
        match faults(pipeline, name, self.plan.options.gates).unwrap_or_else(|error| vec![error.to_string()]) {
            faults if faults.is_empty() => Verdict::Passed,
            faults => {
                let page = pipeline.results().path("report.html");
                Verdict::Failed(format!("{}\nreport: {}", secrets::redact(&faults.join("\n")), page.display()))
            }
        }
    }

    fn finish(&self) -> Result<(), String> {
        let Some(pipeline) = &self.pipeline else { return Ok(()) };
        let report = pipeline.finish(None).map_err(|error| error.to_string())?;
        note!("{}", report::summary(&report, pipeline.results()));
        Ok(())
    }

    fn threads(&self, requested: Option<usize>) -> usize {
        self.plan.options.jobs.or(requested).unwrap_or_else(|| self.plan.options.jobs())
    }
}

/// Puts one project through the stages, and gives what keeps it from passing.
fn faults(pipeline: &Pipeline, name: &str, gates: Gates) -> timetrial::Result<Vec<String>> {
    interrupt::check()?;
    let entries: Vec<Entry> =
        pipeline.entries.iter().filter(|entry| trial_name(&[entry.project()]) == name).cloned().collect();
    let mut faults: Vec<String> = pipeline.measure(&entries, 1, true)?.iter().map(ToString::to_string).collect();
    interrupt::check()?;
    faults.extend(report::faults(pipeline.results(), &entries, gates)?);
    Ok(faults)
}
