//! Dynamic trials that cargo, nextest and IDEs treat as they do libtest's.

mod args;
pub mod nextest;

use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::sync::Arc;

use libtest_mimic::{Arguments, Completion, Conclusion, Trial};

pub use args::{TestArgs, matches, trial_name};

use crate::{exit, interrupt, note, terminal, text};

/// A trial, as it is listed.
#[derive(Debug, Clone)]
pub struct Case {
    /// Its name; see [`trial_name`].
    pub name: String,
    /// Why it cannot run here, if that is known without doing any work. Such a trial is listed as ignored, which
    /// nextest counts as skipped.
    pub unavailable: Option<String>,
}

/// How a trial ended.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verdict {
    /// It ran and passed.
    Passed,
    /// It failed, with the cause and where to look.
    Failed(String),
    /// It was selected only by default and cannot run, with the cause and the fix.
    Ignored(String),
}

/// One of the jobs, seen as a set of trials.
pub trait Job: Send + Sync + 'static {
    /// Every trial. This must be instant, and install, claim and write nothing.
    fn cases(&self) -> Vec<Case>;

    /// Work that the selected trials share. If it fails, each of them fails with that message.
    fn begin(&mut self, _selected: &[String]) -> Result<(), String> {
        Ok(())
    }

    /// Runs one trial.
    fn run(&self, name: &str) -> Verdict;

    /// Reports and tears down. Called on every way out once [`Job::begin`] has succeeded.
    fn finish(&self) -> Result<(), String> {
        Ok(())
    }

    /// How many trials run at once, given `--test-threads`.
    fn threads(&self, _requested: Option<usize>) -> usize {
        1
    }
}

/// Lists or runs the job's trials as `args` say.
pub fn run(args: TestArgs, mut job: impl Job) -> ExitCode {
    if let Err(problem) = args.check() {
        return exit::with_error(problem, exit::USAGE);
    }
    let cases = job.cases();
    let mut libtest = args.for_libtest(&cases);
    libtest.test_threads = Some(job.threads(args.threads()).max(1));
    let selected: Vec<&Case> = cases.iter().filter(|case| args.runs(case)).collect();
    let runnable: Vec<String> =
        selected.iter().filter(|case| args.starts(case)).map(|case| case.name.clone()).collect();
    explain_ignored(selected.iter().filter(|case| !args.starts(case)));

    let begun = (!runnable.is_empty()).then(|| {
        interrupt::install();
        interrupt::follow_parent();
        job.begin(&runnable)
    });
    let job = Arc::new(job);
    let refusal = begun.clone().and_then(Result::err);
    let conclusion = conclude(&libtest, cases.iter().map(|case| trial(case, &job, refusal.clone())).collect());
    let finished = if begun == Some(Ok(())) { job.finish() } else { Ok(()) };

    match (conclusion, finished) {
        (_, Err(problem)) => exit::with_error(problem, exit::TRIALS_FAILED),
        _ if interrupt::signalled() => ExitCode::from(exit::INTERRUPTED),
        (Err(Cut::Panic), _) => exit::with_error("the trials' output could not be written", exit::TRIALS_FAILED),
        _ if selected.is_empty() => ExitCode::SUCCESS,
        (Err(Cut::ClosedPipe), _) => exit::with_error("stdout was closed before the trials ended", exit::TRIALS_FAILED),
        _ if terminal::failed() => ExitCode::from(exit::TRIALS_FAILED),
        (Ok(conclusion), _) if conclusion.num_passed + conclusion.num_failed == 0 => {
            exit::with_error("nothing ran: every selected trial had to be ignored", exit::TRIALS_FAILED)
        }
        (Ok(conclusion), _) => conclusion.exit_code(),
    }
}

/// libtest-mimic has no place for the reason of a trial that is ignored from the start.
fn explain_ignored<'a>(cases: impl Iterator<Item = &'a &'a Case>) {
    let reasons: std::collections::BTreeSet<&String> = cases.filter_map(|case| case.unavailable.as_ref()).collect();
    for reason in reasons {
        note!("ignored: {reason}");
    }
}

fn trial(case: &Case, job: &Arc<impl Job>, refusal: Option<String>) -> Trial {
    let (name, job) = (case.name.clone(), Arc::clone(job));
    let run = move || match refusal.map_or_else(|| job.run(&name), Verdict::Failed) {
        Verdict::Passed => Ok(Completion::Completed),
        // nextest would show this as a pass, and nothing passes without having run.
        Verdict::Ignored(reason) if nextest::Part::current().is_some() => Err(text::plain(&reason).into()),
        Verdict::Ignored(reason) => Ok(Completion::ignored_with(text::one_line(&reason))),
        Verdict::Failed(message) => Err(text::plain(&message).into()),
    };
    Trial::ignorable_test(&case.name, run).with_ignored_flag(case.unavailable.is_some())
}

/// Why libtest-mimic did not get to the end. It answers any failed write with a panic.
enum Cut {
    ClosedPipe,
    Panic,
}

fn conclude(libtest: &Arguments, trials: Vec<Trial>) -> Result<Conclusion, Cut> {
    let is_closed_pipe = |message: &str| message.contains("BrokenPipe");
    let default_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !info.payload_as_str().is_some_and(is_closed_pipe) {
            default_hook(info);
        }
    }));
    panic::catch_unwind(AssertUnwindSafe(|| libtest_mimic::run(libtest, trials))).map_err(|payload| {
        let message = payload.downcast_ref::<String>();
        if message.is_some_and(|message| is_closed_pipe(message)) { Cut::ClosedPipe } else { Cut::Panic }
    })
}
