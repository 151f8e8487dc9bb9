//! warden's command line, which leases devices and caches builds wherever it is installed.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use timetrial::process::{Cmd, capture};
use timetrial::{Result, files};

/// The `warden` on `PATH`.
#[derive(Debug, Clone)]
pub struct Warden(PathBuf);

/// What `warden version` tells.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Build {
    pub version: String,
    /// The checkout that it runs from, or was compiled in.
    pub source_dir: Option<PathBuf>,
}

impl Warden {
    pub fn find() -> Option<Self> {
        which::which("warden").ok().map(Self)
    }

    pub fn program(&self) -> &Path {
        &self.0
    }

    pub fn cmd<const N: usize>(&self, args: [&str; N]) -> Cmd {
        as_owner(Cmd::new(&self.0)).args(args)
    }

    pub fn build(&self) -> Result<Build> {
        let version = self.cmd(["version", "--json"]);
        parse_answer(&version, &capture(&version)?.ok()?)
    }
}

/// Makes a command of warden's speak for this run. warden lets only a lease's owner drive its device, and would
/// otherwise take each command's parent process for a different owner.
pub fn as_owner(cmd: Cmd) -> Cmd {
    cmd.env("WARDEN_SESSION_ID", format!("timetrial-{}", std::process::id()))
}

/// Reads the JSON that a command printed.
pub fn parse_answer<T: DeserializeOwned>(cmd: &Cmd, printed: &str) -> Result<T> {
    files::parse_json(printed).map_err(|problem| cmd.failure(format!("printed unexpected JSON: {problem}")))
}
