//! `run-manifest.json`: which sessions a run holds. Only the contract's fields are required, so that a manifest
//! written by hand or by another runner opens too.

use std::collections::HashSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::FORMAT_VERSION;
use crate::secrets;

/// Among the forbidden skills, it stands for every skill that is not expected.
pub(crate) const ANY_OTHER: &str = "*";

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Mode {
    Scripted,
    Live,
    Replay,
    /// A user's own sessions.
    Imported,
    /// The manifest does not say.
    #[default]
    External,
}

impl Mode {
    pub fn name(self) -> &'static str {
        match self {
            Self::Scripted => "scripted",
            Self::Live => "live",
            Self::Replay => "replay",
            Self::Imported => "imported",
            Self::External => "external",
        }
    }

    /// Whether tokens and cost come from a model, and not from our stand-in.
    pub fn has_real_usage(self) -> bool {
        matches!(self, Self::Live | Self::Imported | Self::External)
    }

    /// Whether the sessions were started by us, with exactly the plugin that the run names.
    pub fn is_ours(self) -> bool {
        matches!(self, Self::Scripted | Self::Live | Self::Replay)
    }

    /// What a run in this mode proves, and what it does not.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Scripted => {
                "The real CLI and the plugin's real hooks ran, against a loopback model that played a script of tool \
                 calls. This proves hooks and patterns, not a model's choices. Nothing was spent."
            }
            Self::Live => "The model behind your own account or endpoint chose every call. Its choices vary by run.",
            Self::Replay => {
                "An earlier run's tool calls were played against the plugin as it is now. No recorded shell command \
                 ran, and no app was verified. A replay cannot show a failed run, a dead server, hooks that fire after \
                 a shell command, or what a model would now choose: Skill calls are repeated as they were recorded."
            }
            Self::Imported => {
                "These are your own sessions, as they happened. A skill is expected where it was used, or where the \
                 session shows that it was needed."
            }
            Self::External => "Another runner made these sessions; the manifest does not say with which model.",
        }
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Manifest {
    #[serde(default)]
    pub version: u32,
    pub run_id: String,
    pub timestamp: String,
    pub base_dir: PathBuf,
    #[serde(default)]
    pub mode: Mode,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plugin_dir: Option<PathBuf>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rival_dirs: Vec<PathBuf>,
    /// Where the expected skills were written down.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_by: Option<String>,
    /// The id of the run that was replayed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replay_of: Option<String>,
    pub projects: Vec<Entry>,
}

/// One session of one project.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Entry {
    pub slug: String,
    pub cwd: PathBuf,
    pub prompt_hash: String,
    pub expected_skills: Vec<String>,
    #[serde(default)]
    pub forbidden_skills: Vec<String>,
    /// The project's own slug, where this is one of its repeats.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeat_of: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prompt: Option<String>,
    /// The model that was asked for, which decides how much room the listing of skills has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    #[serde(flatten)]
    pub task: Task,
}

/// What a session starts from, when it ends, and what proves its result.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct Task {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<PathBuf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verify: Option<bool>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub check: Vec<String>,
    /// Of a trigger case: how many other tool calls the agent may make before it has passed a skill over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_calls: Option<u64>,
}

impl Task {
    pub fn must_serve(&self) -> bool {
        self.verify != Some(false)
    }

    /// Whether the verify stage has anything to do.
    pub fn has_proof(&self) -> bool {
        self.must_serve() || !self.check.is_empty()
    }

    pub fn is_trigger_case(&self) -> bool {
        self.max_calls.is_some()
    }
}

impl Entry {
    pub fn project(&self) -> &str {
        self.repeat_of.as_deref().unwrap_or(&self.slug)
    }

    pub fn skills(&self) -> impl Iterator<Item = &String> {
        self.expected_skills.iter().chain(&self.forbidden_skills)
    }
}

impl Manifest {
    /// Keeps redaction from the paths and names that later stages must find again.
    pub fn spare_own_words(&self) {
        let starts = self.projects.iter().flat_map(|entry| entry.task.start.iter().chain([&entry.cwd]));
        let paths = starts.chain([&self.base_dir]).chain(&self.plugin_dir).chain(&self.rival_dirs);
        secrets::spare(paths.map(|path| path.to_string_lossy()));
        secrets::spare(self.projects.iter().flat_map(|entry| entry.skills().chain([&entry.slug])));
        secrets::spare(&self.expected_by);
    }

    pub(super) fn check(&self) -> Result<(), String> {
        if self.version > FORMAT_VERSION {
            return Err(format!("version {} is newer than this program reads; upgrade it", self.version));
        }
        if self.projects.is_empty() {
            return Err("it lists no project".to_owned());
        }
        let mut seen = HashSet::new();
        for entry in &self.projects {
            check_slug(&entry.slug)?;
            if !seen.insert(&entry.slug) {
                return Err(format!("the slug `{}` stands twice", entry.slug));
            }
        }
        Ok(())
    }
}

/// A slug names a folder, so it must not lead anywhere else.
pub(crate) fn check_slug(slug: &str) -> Result<(), String> {
    let plain = slug.chars().all(|sign| sign.is_alphanumeric() || "-_. ".contains(sign));
    if plain && slug.starts_with(char::is_alphanumeric) && slug.len() <= 100 {
        return Ok(());
    }
    Err(format!("the slug `{slug}` must start with a letter or digit, and hold at most 100 of those, `-`, `_` or `.`"))
}
