//! Where a run writes.

use std::path::{Path, PathBuf};

use timetrial::harness::nextest::Part;
use timetrial::{files, note};

use super::Run;
use crate::error::Result;
use crate::report;
use crate::results::FILE_NAME;

pub const PARTS_DIR: &str = "parts";
pub const PART_FILE: &str = "part.json";

/// What a run writes beside the reports.
const RAW: [&str; 7] = [FILE_NAME, "logs", "artifacts", PARTS_DIR, "workers", "sim-final.png", "running-apps.txt"];

#[derive(Debug, Clone)]
pub struct Folder {
    /// Where this process puts `logs/` and `artifacts/`.
    pub dir: PathBuf,
    /// Where it saves its results.
    pub file: PathBuf,
    /// Where the reports go: `dir`, or under nextest the folder of all the parts.
    pub report_dir: PathBuf,
}

impl Folder {
    /// The folder of a whole run.
    pub fn whole(run: &Run) -> Result<Self> {
        let dir = match (&run.resumed, &run.options.out) {
            (Some(resumed), _) => resumed.dir.clone(),
            (None, Some(out)) => set_aside(run.project.resolve(out))?,
            (None, None) => {
                unused(&run.project.state_dir(), &format!("{}-{}", stamp(), run.options.subject.platform()))
            }
        };
        files::create_dir(&dir)?;
        Ok(Self { file: dir.join(FILE_NAME), report_dir: dir.clone(), dir })
    }

    /// The folder of one trial of a nextest run.
    pub fn part(run: &Run, part: &Part, trial: &str) -> Result<Self> {
        let short_id: String = part.run_id.chars().take(8).collect();
        let own_name =
            || run.project.state_dir().join(format!("nextest-{short_id}-{}", run.options.subject.platform()));
        let mut report_dir = run.options.out.as_ref().map_or_else(own_name, |out| run.project.resolve(out));
        let parts = Path::new(PARTS_DIR).join(&part.run_id);
        if !report_dir.join(&parts).is_dir() {
            report_dir = set_aside(report_dir)?;
        }
        let readable: String =
            trial.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).take(80).collect();
        let dir = unused(&report_dir.join(parts), &format!("{readable}{}", part.attempt));
        files::create_dir(&dir)?;
        Ok(Self { file: dir.join(PART_FILE), dir, report_dir })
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

/// Moves an earlier run out of the way, so that none of its files can pass for a new one and none is lost.
fn set_aside(dir: PathBuf) -> Result<PathBuf> {
    if dir.join(FILE_NAME).exists() {
        let earlier = unused(&dir.join("earlier"), &stamp());
        files::create_dir(&earlier)?;
        for name in RAW.iter().chain(&report::FILE_NAMES).filter(|name| dir.join(name).exists()) {
            std::fs::rename(dir.join(name), earlier.join(name))
                .map_err(timetrial::Error::io("move", &dir.join(name)))?;
        }
        note!("moved the earlier run to {}", earlier.display());
    }
    Ok(dir)
}
