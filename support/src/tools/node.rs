//! A Node that is new enough for every tool that we run.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::{INSTALL_TIMEOUT, Tools};
use crate::files::{self, Lock};
use crate::process::{Cmd, Scope, capture};
use crate::terminal::Progress;
use crate::{Error, Result, note};

/// tester.army has the narrowest range; Expo's lies around it.
const WANTED: &str = "Node 22.22.3 or a later 22, or 24.8 or later";

/// Switches off the telemetry and update checks of the tools that we run.
const QUIET: [(&str, &str); 8] = [
    ("DO_NOT_TRACK", "1"),
    ("AGENT_DEVICE_NO_UPDATE_NOTIFIER", "1"),
    ("ARGENT_TELEMETRY", "0"),
    ("E2E_TELEMETRY_DISABLED", "1"),
    ("EXPO_NO_TELEMETRY", "1"),
    ("NEXT_TELEMETRY_DISABLED", "1"),
    ("NO_UPDATE_NOTIFIER", "1"),
    ("npm_config_update_notifier", "false"),
];

/// A usable Node installation.
#[derive(Debug, Clone)]
pub struct Node {
    /// The folder with `node` and `npm`.
    pub bin_dir: PathBuf,
    /// As in `24.8.0`.
    pub version: String,
}

impl Node {
    /// The Node at `path`, which is the program or its folder.
    pub fn at(path: &Path) -> Result<Self> {
        let program = if path.is_dir() { path.join("node") } else { path.to_owned() };
        let printed = capture(&Cmd::new(&program).arg("--version"))?.ok()?;
        let version = printed.trim().trim_start_matches('v').to_owned();
        if !is_new_enough(&version) {
            let what = format!("{} is Node {version}", program.display());
            return Err(Error::Missing { what, fix: format!("Use {WANTED}") });
        }
        Ok(Self { bin_dir: program.parent().unwrap_or(path).to_owned(), version })
    }

    /// A command that finds this Node first on `PATH`, with telemetry and update checks off.
    pub fn cmd(&self, program: impl AsRef<OsStr>) -> Cmd {
        Cmd::new(program).path_first(&self.bin_dir).envs(QUIET)
    }
}

fn is_new_enough(version: &str) -> bool {
    let numbers: Vec<u32> = version.split(['.', '-']).map_while(|part| part.parse().ok()).collect();
    (numbers.starts_with(&[22]) && numbers[..] >= [22, 22, 3][..]) || numbers[..] >= [24, 8, 0][..]
}

impl Tools {
    /// The project's own Node, else the one on `PATH` if it is new enough. Installs nothing.
    pub fn find_node(&self) -> Result<Node> {
        let mut candidates = std::iter::once(self.dir.join("node/bin/node")).chain(which::which("node"));
        candidates.find_map(|program| Node::at(&program).ok()).ok_or_else(|| Error::Missing {
            what: format!("{WANTED} is needed"),
            fix: format!("Install one from nodejs.org and put it on PATH, or run `{}`", self.node_installer()),
        })
    }

    /// [`Tools::find_node`], which gets one from conda-forge first if there is none and micromamba is installed.
    pub fn node(&self) -> Result<Node> {
        if let Ok(node) = self.find_node() {
            return Ok(node);
        }
        if which::which("micromamba").is_ok() {
            let _lock = Lock::acquire(&self.dir.join("node.lock"))?;
            if self.find_node().is_err() {
                note!("installing Node 24 into {}", self.dir.join("node").display());
                let _progress = Progress::start("installing Node");
                let cmd = self.node_installer().log(self.dir.join("node.log")).timeout(INSTALL_TIMEOUT);
                files::remove(&self.dir.join("node"))?;
                Scope::new().run_ok(&cmd).inspect_err(|_| drop(files::remove(&self.dir.join("node"))))?;
            }
        }
        self.find_node()
    }

    fn node_installer(&self) -> Cmd {
        Cmd::new("micromamba")
            .args(["create", "-y", "-c", "conda-forge", "-p"])
            .arg(self.dir.join("node"))
            .arg("nodejs=24")
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_supported_range_is_new_enough() {
        let versions = ["20.20.2", "22.22.2", "22.22.3", "22.23.0", "23.11.0", "24.7.9", "24.8.0", "26.0.0-rc.1", "x"];
        let accepted: Vec<_> = versions.into_iter().filter(|version| super::is_new_enough(version)).collect();
        assert_eq!(accepted, ["22.22.3", "22.23.0", "24.8.0", "26.0.0-rc.1"]);
    }
}
