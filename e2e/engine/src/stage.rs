//! Runs one stage over some sessions, and records its events.

use std::sync::Mutex;
use std::time::Instant;

use serde_json::json;
use timetrial::terminal::Progress;
use timetrial::{Result, exit, interrupt, note, text};

use crate::results::{Entry, Results};
use crate::secrets;

/// A session for which a stage failed.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub stage: &'static str,
    /// `None` if the stage failed as a whole.
    pub slug: Option<String>,
    pub problem: String,
}

impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let slug = self.slug.as_ref().map(|slug| format!(" for {slug}")).unwrap_or_default();
        write!(f, "{} failed{slug}: {}", self.stage, secrets::redact(&self.problem))
    }
}

/// What a failed stage's `exitCode` is, and the program's.
pub(crate) fn failure_code() -> u8 {
    if interrupt::requested() { exit::INTERRUPTED } else { exit::FAILED }
}

/// Does `work` for each entry, `jobs` at a time. It gives the entry's problem, if there is one.
pub(crate) fn for_each(
    stage: &'static str,
    results: &Results,
    entries: &[Entry],
    jobs: usize,
    work: impl Fn(&Entry) -> Result<Option<String>> + Sync,
) -> Result<Vec<Failure>> {
    let slugs: Vec<&str> = entries.iter().map(|entry| entry.slug.as_str()).collect();
    recorded(stage, results, &slugs, || {
        let failures = in_parallel(entries, jobs, |entry| attempt(stage, entry, &work));
        if failures.is_empty() && interrupt::requested() {
            return vec![Failure { stage, slug: None, problem: "interrupted".to_owned() }];
        }
        failures
    })
}

/// What `work` gives for the items, in their order. It takes `jobs` at a time, and no new one after an interrupt.
pub(crate) fn in_parallel<T: Sync, R: Send>(items: &[T], jobs: usize, work: impl Fn(&T) -> Option<R> + Sync) -> Vec<R> {
    let queue = Mutex::new(items.iter().enumerate());
    let worker = || {
        let next = std::iter::from_fn(|| queue.lock().ok()?.next().filter(|_| !interrupt::requested()));
        next.filter_map(|(place, item)| Some((place, work(item)?))).collect::<Vec<_>>()
    };
    let mut given: Vec<(usize, R)> = std::thread::scope(|scope| {
        let workers: Vec<_> = (0..jobs.min(items.len())).map(|_| scope.spawn(worker)).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("a stage does not panic")).collect()
    });
    given.sort_by_key(|(place, _)| *place);
    given.into_iter().map(|(_, item)| item).collect()
}

fn attempt(stage: &'static str, entry: &Entry, work: impl Fn(&Entry) -> Result<Option<String>>) -> Option<Failure> {
    let (started, _progress) = (Instant::now(), Progress::start(format!("in {stage} for {}", entry.slug)));
    let problem = work(entry).unwrap_or_else(|error| Some(error.to_string()));
    let ending = if problem.is_some() { "failed" } else { "ok" };
    note!("{stage:<7} {} {ending} ({})", entry.slug, text::millis(started.elapsed().as_secs_f64() * 1e3));
    Some(Failure { stage, slug: Some(entry.slug.clone()), problem: problem? })
}

/// Puts a `start` event before `work`, and after it `complete`, or `error` with the first failure.
pub(crate) fn recorded(
    stage: &'static str,
    results: &Results,
    slugs: &[&str],
    work: impl FnOnce() -> Vec<Failure>,
) -> Result<Vec<Failure>> {
    let args: Vec<String> = std::env::args_os().skip(1).map(|arg| arg.to_string_lossy().into_owned()).collect();
    results.emit(
        stage,
        "start",
        json!({ "script": format!("timetrial-e2e {stage}"), "args": args, "slugs": slugs }),
    )?;
    let started = Instant::now();
    let failures = work();
    let mut data = json!({ "exitCode": 0, "durationMs": started.elapsed().as_millis() as u64, "slugs": slugs });
    if let Some(first) = failures.first() {
        (data["exitCode"], data["slug"], data["message"]) =
            (failure_code().into(), json!(first.slug), json!(first.problem));
    }
    results.emit(stage, if failures.is_empty() { "complete" } else { "error" }, data)?;
    Ok(failures)
}
