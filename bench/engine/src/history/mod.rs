//! A folder of earlier runs and summaries, and each figure's course over them.

mod course;

use std::path::{Path, PathBuf};

use serde::Deserialize;
use timetrial::stats::gate::{Role, Run};
use timetrial::{files, note};

pub use self::course::{Course, SUITE_TIME, TEST_TIME, table};
use crate::error::{Error, Result};
use crate::figures::Figures;
use crate::platform::Platform;
use crate::report::summary::{self, Summary};
use crate::results::{self, Results};

/// One run of a history.
#[derive(Debug)]
pub struct Record {
    /// Its results or its summary.
    pub path: PathBuf,
    pub role: Role,
    pub summary: Summary,
}

/// What must be equal for the times of two runs to mean the same. The version of a browser or a system is not part
/// of it, since a history has to outlast their updates.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Setting {
    pub platform: Platform,
    pub device: String,
    pub machine: String,
    pub runner: &'static str,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Marks {
    summary_version: Option<serde_json::Value>,
    schema_version: Option<serde_json::Value>,
    frameworks: Option<serde::de::IgnoredAny>,
}

/// The file that stands for a run. In a folder the results go first, since the summary is made from them.
fn file_of(run: &Path) -> PathBuf {
    let results = Results::file(run);
    let summary = run.join(summary::FILE_NAME);
    if !results.exists() && summary.exists() { summary } else { results }
}

/// `None` for JSON that is no object.
fn marks(file: &Path) -> Result<Option<Marks>> {
    let json = files::read_text(file).map_err(Error::usage)?;
    let parsed = json.trim_start().starts_with('[').then_some(Ok(None));
    parsed
        .unwrap_or_else(|| files::parse_json(&json).map(Some))
        .map_err(|problem| Error::usage(timetrial::Error::content(file, problem)))
}

pub fn is_summary(run: &Path) -> Result<bool> {
    Ok(marks(&file_of(run))?.is_some_and(|marks| marks.summary_version.is_some()))
}

/// Whether this is a folder of runs, or a summary, and not one run's results or a baseline file.
pub fn is_history(path: &Path) -> Result<bool> {
    if path.is_dir() { Ok(!path.join(results::FILE_NAME).exists()) } else { is_summary(path) }
}

/// The runs in a folder and in its `accepted/` and `rejected/`, the oldest first. A file is a history of one run.
pub fn read(path: &Path) -> Result<Vec<Record>> {
    if !path.is_dir() {
        return Ok(vec![Record::read(path)?]);
    }
    let mut records: Vec<Record> = Vec::new();
    for (role, entry) in timetrial::stats::gate::entries(path).map_err(Error::usage)? {
        let file = file_of(&entry);
        if !file.is_file() || !file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
            continue;
        }
        match marks(&file)? {
            Some(
                Marks { summary_version: Some(_), .. } | Marks { schema_version: Some(_), frameworks: Some(_), .. },
            ) => {
                let record = Record { role, ..Record::read(&file)? };
                // A link such as `latest`, or a summary beside its results, is the same run again.
                if !records.iter().any(|known| known.is_same_run(&record)) {
                    records.push(record);
                }
            }
            _ => note!("skipping {}: it has no summaryVersion, and holds no results", file.display()),
        }
    }
    records.sort_by(|a, b| (&a.summary.started_at, &a.path).cmp(&(&b.summary.started_at, &b.path)));
    Ok(records)
}

impl Record {
    /// A run's folder, its results or its summary.
    pub fn read(run: &Path) -> Result<Self> {
        let path = file_of(run);
        let summary = match marks(&path)?.and_then(|marks| marks.summary_version) {
            None => Summary::of(&Figures::of(&Results::read(&path)?)),
            Some(version) if (1..=summary::VERSION).any(|known| version == known) => {
                files::read_json(&path).map_err(Error::usage)?
            }
            Some(version) => {
                let problem = format!("it has summaryVersion {version}, and this program reads 1 and 2");
                return Err(Error::usage(timetrial::Error::content(&path, problem)));
            }
        };
        Ok(Self { path, role: Role::Usual, summary })
    }

    pub fn is_at(&self, path: &Path) -> bool {
        self.path.canonicalize().is_ok_and(|own| path.canonicalize().is_ok_and(|other| own == other))
    }

    pub fn is_same_run(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.summary, &other.summary);
        let medians = |run: &Summary| Vec::from_iter(run.frameworks.iter().map(|one| one.figures.median_ms()));
        ours.run_id == theirs.run_id && ours.started_at == theirs.started_at && medians(ours) == medians(theirs)
    }

    /// Where its report would be: `report.md` in a run's folder, or `NAME.md` beside `NAME.json`.
    pub fn report_file(&self, extension: &str) -> PathBuf {
        let in_folder = [results::FILE_NAME, summary::FILE_NAME].iter().any(|name| self.path.ends_with(name));
        if in_folder { self.path.with_file_name("report") } else { self.path.clone() }.with_extension(extension)
    }

    pub fn run(&self) -> Run {
        let commit = self.summary.revision.as_ref().map(|revision| revision.commit.clone());
        Run { date: self.summary.date.clone(), commit, role: self.role }
    }
}

impl Setting {
    pub fn of(run: &Summary) -> Self {
        Self {
            platform: run.platform,
            device: run.device.name.clone().unwrap_or_else(|| "an unnamed device".to_owned()),
            machine: run.host.class(),
            runner: way_of_running(run.separate_tests),
        }
    }
}

pub fn way_of_running(separate_tests: bool) -> &'static str {
    if separate_tests { "a process for each test" } else { "one process for the suite" }
}
