//! Where a run writes, and which of the files that are there already are an earlier run's.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use timetrial::files::{self, Output};
use timetrial::harness::nextest::Part;
use timetrial::note;

use super::Run;
use crate::error::Result;
use crate::platform::Platform;
use crate::report;
use crate::results::{FILE_NAME, Results};

pub const PARTS_DIR: &str = "parts";
pub const PART_FILE: &str = "part.json";

/// The folders of a run's raw output.
const RAW: [&str; 2] = ["logs", "artifacts"];
/// A mobile device's final state.
const FINAL_STATE: [&str; 2] = ["sim-final.png", "running-apps.txt"];

#[derive(Debug, Clone)]
pub struct Folder {
    /// Where this process puts `logs/` and `artifacts/`.
    pub dir: PathBuf,
    /// Where it saves its results.
    pub file: PathBuf,
    /// Where the reports go: `dir`, or under nextest the folder of all the parts.
    pub report_dir: PathBuf,
    /// Holds the claims in `report_dir` until the run is over.
    claims: Arc<Output>,
}

impl Folder {
    /// The folder of a whole run.
    pub fn whole(run: &Run) -> Result<Self> {
        let platform = run.options.subject.platform();
        let dir = match (&run.resumed, &run.options.out) {
            (Some(resumed), _) => resumed.dir.clone(),
            (None, Some(out)) => run.project.resolve(out),
            (None, None) => Self::fresh(&run.project.state_dir(), platform.id()),
        };
        let output = Self::output(&dir)?;
        output.claim(results_and_reports().chain(RAW).chain(final_state(platform)))?;
        if run.resumed.is_none() {
            set_aside(&output)?;
        }
        Ok(Self { file: dir.join(FILE_NAME), report_dir: dir.clone(), dir, claims: output.into() })
    }

    /// The folder of one trial of a nextest run.
    pub fn part(run: &Run, part: &Part, trial: &str) -> Result<Self> {
        let short_id: String = part.run_id.chars().take(8).collect();
        let own_name =
            || run.project.state_dir().join(format!("nextest-{short_id}-{}", run.options.subject.platform()));
        let report_dir = run.options.out.as_ref().map_or_else(own_name, |out| run.project.resolve(out));
        let parts = report_dir.join(PARTS_DIR).join(&part.run_id);
        let readable: String =
            trial.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).take(80).collect();
        let dir = unused(&parts, &format!("{readable}{}", part.attempt));
        let output = Self::output(&report_dir)?;
        output.claim(results_and_reports().map(Path::new).chain(dir.strip_prefix(&report_dir)))?;
        if !parts.is_dir() {
            set_aside(&output)?;
        }
        files::create_dir(&dir)?;
        Ok(Self { file: dir.join(PART_FILE), dir, report_dir, claims: output.into() })
    }

    /// Any folder that a command writes into. Claim each name in it before writing.
    pub fn output(dir: &Path) -> Result<Output> {
        Ok(Output::open(dir, recognise)?)
    }

    /// Reserves further files in `report_dir`, for as long as this or a clone lives. Call it before the work, so
    /// that a file of the user's which is in the way costs no run. All below `logs/` and `artifacts/` is reserved.
    pub fn claim(&self, names: &[&str]) -> Result<()> {
        Ok(self.claims.claim(names)?)
    }

    pub fn is_part(&self) -> bool {
        self.dir != self.report_dir
    }

    /// A folder below `parent` that no run has used yet.
    pub fn fresh(parent: &Path, kind: &str) -> PathBuf {
        unused(parent, &format!("{}-{kind}", stamp()))
    }
}

fn stamp() -> String {
    jiff::Timestamp::now().strftime("%Y-%m-%dT%H-%M-%S").to_string()
}

fn unused(parent: &Path, name: &str) -> PathBuf {
    let (mut dir, mut number) = (parent.join(name), 1);
    while dir.exists() {
        number += 1;
        dir = parent.join(format!("{name}-{number}"));
    }
    dir
}

fn results_and_reports<'a>() -> impl Iterator<Item = &'a str> {
    report::FILE_NAMES.into_iter().chain([FILE_NAME])
}

fn final_state<'a>(platform: Platform) -> impl Iterator<Item = &'a str> {
    FINAL_STATE.into_iter().filter(move |_| platform != Platform::Web)
}

/// Moves an earlier run out of the way, so that none of its files can pass for a new one and none is lost.
fn set_aside(output: &Output) -> Result<()> {
    if !output.files()?.is_empty() {
        let earlier = unused(&output.dir().join("earlier"), &stamp());
        output.move_to(&earlier)?;
        note!("moved the earlier run to {}", earlier.display());
    }
    Ok(())
}

/// What is ours in a folder that has no record, going by what its files say.
fn recognise(dir: &Path) -> Vec<String> {
    let mut names = recognise_reports(dir);
    if let Ok(results) = Results::read(&dir.join(FILE_NAME)) {
        names.push(FILE_NAME.to_owned());
        names.extend(raw_output(dir, results.options.frameworks.iter().map(String::as_str)));
        names.extend(final_state(results.device.platform).map(str::to_owned));
        // The folders of a merged run's workers, and of a nextest run's parts.
        let reps = results.frameworks.iter().flat_map(|framework| framework.finished());
        let nested = reps.map(|rep| rep.raw_artifact_dir.split('/').take(2).collect::<Vec<_>>().join("/"));
        names.extend(nested.filter(|name| name.starts_with("workers/") || name.starts_with("parts/")));
    }
    if let Ok(parity) = files::read_json::<serde_json::Value>(&dir.join("parity.json"))
        && let (true, Some(checks)) = (parity["parityVersion"].is_u64(), parity["checks"].as_array())
    {
        names.extend(["parity.json", "parity.md"].map(str::to_owned));
        names.extend(raw_output(dir, checks.iter().filter_map(|check| check["framework"].as_str())));
    }
    names.sort();
    names.dedup();
    names
}

/// The reports are written together, and `summary.json` is the one that says whose they are.
fn recognise_reports(dir: &Path) -> Vec<String> {
    let summary = files::read_json::<serde_json::Value>(&dir.join("summary.json"));
    let has_ended = || Results::read(&dir.join(FILE_NAME)).is_ok_and(|results| results.ended_at.is_some());
    let has_all = report::FILE_NAMES.iter().all(|name| dir.join(name).is_file());
    let names: &[&str] = match summary {
        Ok(summary) if summary["summaryVersion"].is_u64() && has_all => &report::FILE_NAMES,
        // warden's e2e-bench writes fewer.
        Ok(summary) if summary["summaryVersion"].is_u64() && has_ended() => {
            &["summary.json", "report.md", "report.html"]
        }
        Ok(summary) if summary["summaryVersion"].is_u64() => &["summary.json"],
        _ if has_ended() => &["report.md", "report.html"],
        _ => &[],
    };
    names.iter().map(|name| (*name).to_owned()).collect()
}

/// The logs and artifacts of these frameworks, and the device's log.
fn raw_output<'a>(dir: &Path, frameworks: impl Iterator<Item = &'a str>) -> Vec<String> {
    let entries = dir.join("logs").read_dir().into_iter().flatten().flatten();
    let logs: Vec<String> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    let mut names = vec!["logs/device.log".to_owned()];
    for id in frameworks {
        let is_its = |log: &&String| log.starts_with(&format!("{id}.")) && log.ends_with(".log");
        names.extend(logs.iter().filter(is_its).map(|log| format!("logs/{log}")));
        names.push(format!("artifacts/{id}"));
    }
    names
}
