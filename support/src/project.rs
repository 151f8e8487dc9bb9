//! The one root that relative paths and `.bench/` are resolved from.

use std::env;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::tools::Tools;
use crate::{Error, Result, files};

const STATE_DIR: &str = ".bench";

/// The folder that a job works in.
#[derive(Debug, Clone)]
pub struct Project {
    root: PathBuf,
}

impl Project {
    /// For a program: the current folder.
    pub fn current() -> Result<Self> {
        env::current_dir().map(Self::at).map_err(Error::io("open", Path::new(".")))
    }

    /// For a test package, which cargo starts in its own folder: the workspace, known by its `Cargo.lock`.
    pub fn of_test() -> Result<Self> {
        let package = Self::current()?;
        let workspace = package.root.ancestors().find(|dir| dir.join("Cargo.lock").is_file()).map(Self::at);
        Ok(workspace.unwrap_or(package))
    }

    /// A project in this absolute folder.
    pub fn at(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into() }
    }

    /// The root.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// A path from the user, made absolute.
    pub fn resolve(&self, path: impl AsRef<Path>) -> PathBuf {
        self.root.join(path).components().collect()
    }

    /// `.bench/`, which holds tools, pins and results. It may not exist yet.
    pub fn state_dir(&self) -> PathBuf {
        self.root.join(STATE_DIR)
    }

    /// The tools in `.bench/tools/`, or in `TIMETRIAL_TOOLS_DIR` when several projects share them.
    pub fn tools(&self) -> Tools {
        let shared = env::var_os("TIMETRIAL_TOOLS_DIR").filter(|dir| !dir.is_empty());
        Tools::at(shared.map_or_else(|| self.state_dir().join("tools"), |dir| self.resolve(dir)))
    }

    /// Writes embedded files below `.bench/suites/` once for each content, and gives their folder.
    pub fn unpack(&self, embedded: &[(&str, &[u8])]) -> Result<PathBuf> {
        let digest = files::digest_entries(embedded.iter().copied());
        let dir = self.state_dir().join("suites").join(&digest[..12]);
        let _lock = files::Lock::acquire(&dir.with_extension("lock"))?;
        if !dir.is_dir() {
            files::replace_dir(&dir, |staging| {
                embedded.iter().try_for_each(|(name, contents)| files::write(&staging.join(name), contents))
            })?;
        }
        Ok(dir)
    }
}

/// The `.bench/` at or above `dir`, if it has no `.gitignore` yet and is ours: still to be made, or with our folders.
pub(crate) fn unhidden_state_dir(dir: &Path) -> Option<&Path> {
    let state_dir = dir.ancestors().find(|up| up.ends_with(STATE_DIR) && !up.join(".gitignore").exists())?;
    let has_our_folders = || ["tools", "suites", "app", "ui"].iter().any(|name| state_dir.join(name).is_dir());
    (!state_dir.exists() || has_our_folders()).then_some(state_dir)
}

pub(crate) fn hide_from_git(state_dir: &Path) {
    // A bare `*` would also hide the sources of the apps that are built in there from Tailwind and the like.
    let rules = b"# Written by Timetrial.\n/*\n";
    let _ = File::create_new(state_dir.join(".gitignore")).and_then(|mut file| file.write_all(rules));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::process::{Cmd, capture};

    #[test]
    fn git_does_not_see_the_state_folder() {
        let dir = tempfile::tempdir().unwrap();
        let git = |args: &[&str]| {
            let git = Cmd::new("git").retain_env(|name| name == "PATH").args(args).cwd(dir.path());
            capture(&git).unwrap().ok().unwrap()
        };
        git(&["init"]);
        Project::at(dir.path()).unpack(&[("a/b.txt", b"")]).unwrap();
        assert_eq!(git(&["status", "--porcelain"]), "");
    }
}
