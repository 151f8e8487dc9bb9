//! What a run leaves on disk. Every stage reads and writes through here, and every report is made from it alone.

mod base;
mod evidence;
mod foreign;
mod manifest;
mod records;

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use timetrial::{Error, Result, files, text};

use crate::secrets;
pub(crate) use base::{Base, RunDir};
pub(crate) use evidence::{Added, Delivery, FailedCall, ForeignSkill, HookFailure, Listed, Shown, Touch, Way};
pub(crate) use foreign::Files;
pub(crate) use manifest::{ANY_OTHER, Entry, Manifest, Mode, Task, check_slug};
pub(crate) use records::{Additions, Check, Injection, Outcome, RunMeta, Scorecard, SkillLoad, Tokens, Verification};

/// The version of every file that we store. Added fields do not change it.
pub(crate) const FORMAT_VERSION: u32 = 1;

pub(crate) const MANIFEST: &str = "run-manifest.json";
pub(crate) const PLUGIN: &str = "plugin.json";
pub(crate) const REPORT: &str = "report.json";
pub(crate) const RUN_META: &str = "run-meta.json";
pub(crate) const VERIFY: &str = "verify.json";
pub(crate) const CHECK: &str = "check.json";
pub(crate) const SCORECARD: &str = "scorecard.json";
pub(crate) const TOUCHED: &str = "touched.json";
pub(crate) const NO_SESSION: &str = "no-session.json";

/// All that we write into a run's `results/`, and into a session's folder there.
const RUN_FILES: [&str; 6] = [MANIFEST, "events.jsonl", PLUGIN, REPORT, "report.md", "report.html"];
const SESSION_FILES: &str = "run-meta.json transcript.jsonl transcript stream.jsonl trace.log stderr.log \
    claude-output.txt verify.json install.log dev-server.log check.json check.log scorecard.json touched.json \
    no-session.json";

/// A run's `results/` folder, or one project's folder inside it.
#[derive(Clone, Debug)]
pub(crate) struct Results(PathBuf);

impl Results {
    /// Opens the results at `dir`. A link is followed now, as another run may move it.
    pub fn open(dir: &Path) -> Result<Self> {
        match dir.canonicalize() {
            Ok(dir) if dir.join(MANIFEST).is_file() => Ok(Self(dir)),
            _ => Err(Error::Missing {
                what: format!("there is no run at {}", dir.join(MANIFEST).display()),
                fix: "Make one with `timetrial-e2e run`, or give the right --base".to_owned(),
            }),
        }
    }

    pub fn of(&self, entry: &Entry) -> Self {
        Self(self.0.join(&entry.slug))
    }

    pub fn dir(&self) -> &Path {
        &self.0
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    pub fn manifest(&self) -> Result<Manifest> {
        let path = self.path(MANIFEST);
        let manifest: Manifest = files::read_json(&path)?;
        manifest.check().map_err(|problem| Error::content(&path, problem))?;
        manifest.spare_own_words();
        Ok(manifest)
    }

    /// `None` if the stage that writes this file has not run.
    pub fn read<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let path = self.path(name);
        path.exists().then(|| files::read_json(&path)).transpose()
    }

    pub fn write(&self, name: &str, value: &impl Serialize) -> Result<()> {
        let json = serde_json::to_string_pretty(value).map_err(|error| Error::content(&self.path(name), error))?;
        self.write_text(name, &(json + "\n"))
    }

    pub fn write_text(&self, name: &str, text: &str) -> Result<()> {
        files::write(&self.path(name), secrets::redact(text).as_bytes())
    }

    /// Appends to `events.jsonl`. A line is one write, so that those of several processes do not mix.
    pub fn emit(&self, stage: &str, event: &str, data: Value) -> Result<()> {
        let path = self.path("events.jsonl");
        let line = json!({ "stage": stage, "event": event, "timestamp": now(), "data": data }).to_string() + "\n";
        let file = File::options().create(true).append(true).open(&path);
        file.and_then(|mut file| file.write_all(secrets::redact(&line).as_bytes())).map_err(Error::io("write", &path))
    }

    /// Removes our files, and the folders that this empties.
    fn remove(&self) -> Result<()> {
        let sessions = std::fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path());
        for dir in sessions.filter(|dir| dir.is_dir() && !dir.is_symlink()) {
            let is_a_sessions = [RUN_META, "transcript.jsonl", "stream.jsonl", NO_SESSION, VERIFY];
            if is_a_sessions.iter().any(|name| dir.join(name).exists()) {
                SESSION_FILES.split_whitespace().try_for_each(|name| files::remove(&dir.join(name)))?;
            }
            remove_if_empty(&dir);
        }
        RUN_FILES.iter().try_for_each(|name| files::remove(&self.path(name)))?;
        remove_if_empty(&self.0);
        Ok(())
    }

    /// Where the runner keeps its copy of a session.
    pub fn kept_transcript(&self, entry: &Entry) -> PathBuf {
        self.of(entry).path("transcript.jsonl")
    }
}

fn remove_if_empty(dir: &Path) {
    // This fails, as it should, if someone keeps files of their own there.
    let _ = std::fs::remove_dir(dir);
}

/// The time in ISO 8601, to the millisecond.
pub(crate) fn now() -> String {
    format!("{:.3}", jiff::Timestamp::now())
}

/// A message as one short line.
pub(crate) fn excerpt(message: &str) -> String {
    text::truncate(&text::one_line(&secrets::redact(message)), 199)
}
