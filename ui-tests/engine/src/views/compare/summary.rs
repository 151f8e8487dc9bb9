//! A run's CPU times, small enough to keep one for every night.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use serde::{Deserialize, Serialize};
use timetrial::stats::round;
use timetrial::text::or_absent;
use timetrial::{Error, Result, exit, files, note};

use super::change::{keys, samples};
use super::runs::{self, Runs};
use crate::report::Report;
use crate::views::{adapter_words, viewport_words};

const VERSION: u32 = 1;

#[derive(Debug, Args)]
pub struct SummaryCommand {
    /// A report.json, or a folder with any number of them
    run: PathBuf,
    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The commit that was measured, by which `compare` then names a change of level
    #[arg(long, env = "UI_COMMIT", value_name = "SHA")]
    commit: Option<String>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Summary {
    ui_summary_version: u32,
    pub started_unix_ms: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub commit: Option<String>,
    /// By `app/script`.
    pub scripts: BTreeMap<String, Script>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Script {
    pub ok: bool,
    /// The viewport, the features and the adapter, in words. Times compare only where these are equal.
    pub setting: String,
    /// The mount first.
    pub steps: Vec<Step>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Step {
    pub name: String,
    /// How many of that name came before it.
    pub repeat: usize,
    /// One for each run.
    pub cpu_ms: Vec<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Versioned {
    ui_summary_version: Option<u32>,
}

impl SummaryCommand {
    pub fn run(&self) -> ExitCode {
        let summary = match runs::read(&self.run) {
            Ok(runs) => Summary { commit: self.commit.clone(), ..Summary::of(&runs) },
            Err(error) => return exit::with_error(error, exit::USAGE),
        };
        if let Err(error) = files::write_json(&self.out, &summary) {
            return exit::with_error(error, exit::FAILED);
        }
        note!("wrote {}", self.out.display());
        ExitCode::SUCCESS
    }
}

impl Summary {
    pub fn of(runs: &Runs) -> Self {
        Self {
            ui_summary_version: VERSION,
            started_unix_ms: runs.values().flatten().map(|report| report.started_unix_ms).min().unwrap_or_default(),
            commit: None,
            scripts: runs.iter().map(|(name, reports)| (name.clone(), Script::of(reports))).collect(),
        }
    }

    /// `None` if the path is not a summary.
    pub fn read(path: &Path) -> Result<Option<Self>> {
        if !path.is_file() || !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
            return Ok(None);
        }
        // A folder of reports may hold any other JSON, which need not even parse.
        if !files::read_text(path).is_ok_and(|text| text.contains("\"uiSummaryVersion\"")) {
            return Ok(None);
        }
        match files::read_json::<Versioned>(path)?.ui_summary_version {
            None => Ok(None),
            Some(VERSION) => files::read_json(path).map(Some),
            Some(other) => {
                Err(Error::content(path, format!("has uiSummaryVersion {other}, and this program reads {VERSION}")))
            }
        }
    }

    pub fn date(&self) -> String {
        let moment = i64::try_from(self.started_unix_ms).ok().and_then(|ms| jiff::Timestamp::from_millisecond(ms).ok());
        or_absent(moment, |moment| moment.strftime("%Y-%m-%d").to_string())
    }
}

impl Script {
    fn of(reports: &[Report]) -> Self {
        let setting = |report: &Report| {
            let viewport = or_absent(report.viewport.as_ref(), viewport_words);
            let adapter = report.adapter.as_ref().map_or("nothing drawn".to_owned(), adapter_words);
            format!("{viewport}, [{}], {adapter}", report.features.join(", "))
        };
        let settings = Vec::from_iter(std::collections::BTreeSet::from_iter(reports.iter().map(setting)));
        let costs = samples(reports);
        let step = |key @ (name, repeat): (&str, usize)| {
            let cpu_ms = costs.get(&key).into_iter().flatten().map(|cost| round(cost.iter().sum(), 3)).collect();
            Step { name: name.to_owned(), repeat, cpu_ms }
        };
        Self {
            ok: reports.iter().all(|report| report.ok),
            setting: settings.join(" and "),
            steps: reports.iter().take(1).flat_map(keys).map(step).collect(),
        }
    }
}
