//! What a run found, which is also `results.json`, and the events from which a file's result is put together.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::service::TestFile;

pub const VERSION: u32 = 1;
/// A file's console output beyond this is dropped.
const MAX_LOG_BYTES: usize = 4 << 20;

/// Lines and columns count from 1.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame {
    pub function: String,
    pub file: PathBuf,
    pub line: usize,
    pub column: usize,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    pub name: String,
    pub message: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diff: Option<String>,
    /// Only those in the project's own files.
    pub frames: Vec<Frame>,
}

impl Failure {
    pub fn saying(message: impl Into<String>) -> Self {
        Self { name: "Error".to_owned(), message: message.into(), diff: None, frames: Vec::new() }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Status {
    Pending,
    Running,
    Passed,
    Failed,
    Skipped,
    Todo,
}

impl Status {
    pub fn word(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Todo => "todo",
            Self::Pending | Self::Running | Self::Skipped => "skipped",
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TestResult {
    pub id: String,
    /// Its suites, then itself.
    pub names: Vec<String>,
    pub status: Status,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub duration_ms: Option<f64>,
    pub errors: Vec<Failure>,
    /// The page's body when it failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dom: Option<String>,
    /// The same as a PNG, from the output folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub picture: Option<PathBuf>,
}

impl TestResult {
    pub fn name(&self) -> String {
        self.names.join(" > ")
    }
}

/// A file that did not load, or a suite whose hook failed. The file itself has no names.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SuiteFailure {
    pub names: Vec<String>,
    pub errors: Vec<Failure>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Stream {
    Stdout,
    Stderr,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Log {
    pub stream: Stream,
    /// The id of the test that was running.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub test: Option<String>,
    pub text: String,
}

/// The counts of Vitest's snapshot client.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Snapshots {
    pub added: u32,
    pub updated: u32,
    pub unmatched: u32,
    /// Stored, and asked for by no test.
    pub unchecked: u32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Runner {
    #[default]
    Host,
    Vitest,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct FileResult {
    pub path: PathBuf,
    pub project: String,
    pub runner: Runner,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duration_ms: Option<f64>,
    pub tests: Vec<TestResult>,
    pub suites: Vec<SuiteFailure>,
    pub unhandled: Vec<Failure>,
    /// What it used that only real Node has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub needs_node: Option<String>,
    pub logs: Vec<Log>,
    pub snapshots: Snapshots,
    /// The project's files that it loaded, if it ran to its end.
    #[serde(skip)]
    pub sources: Option<Vec<PathBuf>>,
}

impl FileResult {
    pub fn is(&self, file: &TestFile) -> bool {
        self.path == file.path && self.project == file.project
    }

    pub fn count(&self, status: Status) -> usize {
        self.tests.iter().filter(|test| test.status.word() == status.word()).count()
    }

    /// Unhandled errors fail the run, and no file.
    pub fn status(&self) -> Status {
        if !self.suites.is_empty() || self.count(Status::Failed) > 0 {
            Status::Failed
        } else if self.count(Status::Passed) == 0 && !self.tests.is_empty() {
            Status::Skipped
        } else {
            Status::Passed
        }
    }

    /// Its path as Vitest shows it.
    pub fn name(&self, root: &Path) -> String {
        relative(root, &self.path)
    }
}

pub fn relative(root: &Path, path: &Path) -> String {
    let (ups, base) = root.ancestors().enumerate().find(|(_, base)| path.starts_with(base)).unwrap_or((0, root));
    format!("{}{}", "../".repeat(ups), path.strip_prefix(base).unwrap_or(path).display())
}

/// One verdict that `--verify` found to differ.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Difference {
    pub name: String,
    pub host: String,
    pub vitest: String,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Verification {
    /// How many tests either runner found.
    pub tests: usize,
    /// How many of those have the same verdict in both.
    pub agreeing: usize,
    /// Those that do not, and files that fail or have unhandled errors in only one.
    pub differences: Vec<Difference>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Results {
    pub version: u32,
    pub vitest_version: String,
    pub root: PathBuf,
    pub duration_ms: f64,
    pub ignored_options: Vec<String>,
    pub files: Vec<FileResult>,
    /// Why the run fails whatever its tests did: it found none, it was interrupted, a teardown threw.
    pub problems: Vec<String>,
    /// Vitest's `dangerouslyIgnoreUnhandledErrors`.
    pub ignore_unhandled: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub verification: Option<Verification>,
    /// Istanbul's table.
    #[serde(skip)]
    pub coverage: Option<String>,
    #[serde(skip)]
    pub config_files: Vec<PathBuf>,
}

impl Results {
    pub fn count(&self, status: Status) -> usize {
        self.files.iter().map(|file| file.count(status)).sum()
    }

    pub fn unhandled(&self) -> usize {
        self.files.iter().map(|file| file.unhandled.len()).sum()
    }

    pub fn passed(&self) -> bool {
        self.problems.is_empty()
            && self.files.iter().all(|file| file.status() != Status::Failed)
            && (self.ignore_unhandled || self.unhandled() == 0)
            && self.verification.as_ref().is_none_or(|verification| verification.differences.is_empty())
    }
}

/// A package's file as a test file found it. Only `js/vitest/worker.ts` looks inside.
pub type Use = serde_json::Value;

/// What a worker tells its parent.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Event {
    Test(TestResult),
    Log(Log),
    Unhandled(Failure),
    NeedsNode(String),
    Snapshots(Snapshots),
    Done {
        suites: Vec<SuiteFailure>,
        sources: Vec<PathBuf>,
        uses: Vec<Use>,
    },
    /// The file cannot go on.
    Aborted(String),
    /// The file's process has ended, in this way. The worker is ready for another.
    Exited(String),
}

/// A file's result while its events come in.
#[derive(Debug, Default)]
pub struct Progress {
    result: FileResult,
    tests: IndexMap<String, TestResult>,
    log_bytes: usize,
    aborted: Option<String>,
    pub uses: Vec<Use>,
}

impl Progress {
    pub fn of(file: &TestFile) -> Self {
        let result = FileResult { path: file.path.clone(), project: file.project.clone(), ..FileResult::default() };
        Self { result, ..Self::default() }
    }

    pub fn add(&mut self, event: Event) {
        match event {
            Event::Test(test) => drop(self.tests.insert(test.id.clone(), test)),
            Event::Log(log) => self.log(log),
            Event::Unhandled(failure) => self.result.unhandled.push(failure),
            Event::NeedsNode(what) => self.result.needs_node = Some(what),
            Event::Snapshots(snapshots) => self.result.snapshots = snapshots,
            Event::Done { suites, sources, uses } => {
                (self.result.suites, self.result.sources, self.uses) = (suites, Some(sources), uses);
            }
            Event::Aborted(reason) => drop(self.aborted.get_or_insert(reason)),
            Event::Exited(_) if self.result.sources.is_some() => {}
            Event::Exited(how) => drop(self.aborted.get_or_insert(format!("the file's process {how}"))),
        }
    }

    fn log(&mut self, log: Log) {
        if self.log_bytes > MAX_LOG_BYTES {
            return;
        }
        self.log_bytes += log.text.len() + 1;
        let cut = || format!("The rest of this file's output is left out: it is over {} MB.", MAX_LOG_BYTES >> 20);
        let log = if self.log_bytes > MAX_LOG_BYTES { Log { text: cut(), ..log } } else { log };
        match self.result.logs.last_mut() {
            Some(last) if last.stream == log.stream && last.test == log.test => last.text += &format!("\n{}", log.text),
            _ => self.result.logs.push(log),
        }
    }

    /// A file that did not reach its end fails. Of one that needs Node, no verdict is kept.
    pub fn finish(self, duration_ms: f64) -> FileResult {
        let Self { mut result, tests, mut aborted, .. } = self;
        (result.tests, result.duration_ms) = (tests.into_values().collect(), Some(duration_ms));
        if let Some(what) = &result.needs_node {
            let message = format!("{what} needs real Node. --fallback runs this file in the project's own Vitest");
            result.suites = vec![SuiteFailure { names: Vec::new(), errors: vec![Failure::saying(message)] }];
            (aborted, result.unhandled, result.logs) = (None, Vec::new(), Vec::new());
            result.tests.iter_mut().for_each(|test| (test.status, test.errors) = (Status::Skipped, Vec::new()));
        }
        let was_running = result.tests.iter().any(|test| test.status == Status::Running);
        let stuck = || result.suites.first()?.errors.first().map(|error| error.message.clone());
        let reason = aborted.clone().or_else(stuck).unwrap_or_else(|| "the test did not end".to_owned());
        for test in &mut result.tests {
            match test.status {
                Status::Running => (test.status, test.errors) = (Status::Failed, vec![Failure::saying(&reason)]),
                Status::Pending => test.status = Status::Skipped,
                _ => {}
            }
        }
        if aborted.is_some() && !was_running {
            result.suites.push(SuiteFailure { names: Vec::new(), errors: vec![Failure::saying(reason)] });
        }
        result
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn a_file_that_never_says_it_is_done_fails_whatever_came_before() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(17);
        let statuses = [Status::Pending, Status::Running, Status::Passed, Status::Skipped, Status::Todo];
        for _ in 0..300 {
            let mut progress = Progress::default();
            for _ in 0..random.random_range(0..8) {
                let (id, status) = (random.random_range(0..4).to_string(), *statuses.choose(&mut random).unwrap());
                let (names, errors) = (vec![id.clone()], Vec::new());
                progress.add(Event::Test(TestResult {
                    id,
                    names,
                    status,
                    duration_ms: None,
                    errors,
                    dom: None,
                    picture: None,
                }));
            }
            if random.random_bool(0.3) {
                progress.add(Event::NeedsNode("node:net.connect".to_owned()));
            }
            progress.add(Event::Exited("exited with code 0".to_owned()));
            let result = progress.finish(1.0);
            assert_eq!(result.status(), Status::Failed);
            assert!(result.needs_node.is_none() || result.count(Status::Passed) == 0);
            assert!(result.tests.iter().all(|test| !matches!(test.status, Status::Pending | Status::Running)));
        }
    }
}
