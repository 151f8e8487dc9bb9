//! warden's command line, which leases devices and caches builds wherever it is installed.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use timetrial::process::{Cmd, capture};
use timetrial::{Result, files};

use super::system::BRIEF;
use crate::platform::Platform;
use crate::results::DeviceInfo;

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
        capture_json(&self.cmd(["version", "--json"]))
    }

    /// Stops the resident helper of a simulator that we lease. Android has none.
    pub(super) fn close_helper(&self, device: &DeviceInfo) -> Option<Cmd> {
        let close = self.cmd(["ui", "close", "--udid", &device.udid, "--json"]);
        (device.platform == Platform::Ios).then(|| close.timeout(BRIEF))
    }
}

/// Makes a command of warden's speak for this run. warden lets only a lease's owner drive its device, and would
/// otherwise take each command's parent process for a different owner.
pub fn as_owner(cmd: Cmd) -> Cmd {
    cmd.env("WARDEN_SESSION_ID", format!("timetrial-{}", std::process::id()))
}

/// Runs a command that must succeed and print JSON.
pub fn capture_json<T: DeserializeOwned>(cmd: &Cmd) -> Result<T> {
    files::parse_json(&capture(cmd)?.ok()?)
        .map_err(|problem| cmd.failure(format!("printed unexpected JSON: {problem}")))
}
