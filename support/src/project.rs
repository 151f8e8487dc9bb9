//! The one root that relative paths and `.bench/` are resolved from.

use std::env;
use std::path::{Path, PathBuf};

use crate::tools::Tools;
use crate::{Error, Result, files};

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
        self.root.join(".bench")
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
