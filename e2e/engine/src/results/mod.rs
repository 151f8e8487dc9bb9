//! What a run leaves on disk. Every stage reads and writes through here, and every report is made from it alone.

mod base;
mod manifest;
mod records;

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use timetrial::{Error, Result, files, text};

use crate::{secrets, transcript};
pub(crate) use base::{Base, RunDir};
pub(crate) use manifest::{Entry, Manifest, Mode, check_slug};
pub(crate) use records::{Additions, Injection, Outcome, RunMeta, Scorecard, SkillLoad, Tokens, Verification};

/// The version of every file that we store. Added fields do not change it.
pub(crate) const FORMAT_VERSION: u32 = 1;

pub(crate) const MANIFEST: &str = "run-manifest.json";
pub(crate) const PLUGIN: &str = "plugin.json";
pub(crate) const REPORT: &str = "report.json";
pub(crate) const RUN_META: &str = "run-meta.json";
pub(crate) const VERIFY: &str = "verify.json";
pub(crate) const SCORECARD: &str = "scorecard.json";
pub(crate) const TOUCHED: &str = "touched.json";
pub(crate) const NO_SESSION: &str = "no-session.json";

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

    /// Where the runner keeps its copy of a session.
    pub fn kept_transcript(&self, entry: &Entry) -> PathBuf {
        self.of(entry).path("transcript.jsonl")
    }

    /// The kept copy, or else the session in Claude Code's own folder, by its id or by where it ran.
    pub fn transcript(&self, entry: &Entry) -> Result<PathBuf> {
        let kept = self.kept_transcript(entry);
        if kept.is_file() {
            return Ok(kept);
        }
        let config = transcript::config_dir().unwrap_or_default();
        let found = match &entry.session_id {
            Some(id) => transcript::find_by_id(&config, id),
            None => transcript::find_by_cwd(&config, &entry.cwd),
        };
        found.ok_or_else(|| Error::Missing {
            what: format!("no session: {} has no transcript of a run in {}", config.display(), entry.cwd.display()),
            fix: "If Claude Code kept it elsewhere, set CLAUDE_CONFIG_DIR".to_owned(),
        })
    }
}

/// The time in ISO 8601, to the millisecond.
pub(crate) fn now() -> String {
    format!("{:.3}", jiff::Timestamp::now())
}

/// A message as one short line.
pub(crate) fn excerpt(message: &str) -> String {
    text::truncate(&text::one_line(&secrets::redact(message)), 199)
}
