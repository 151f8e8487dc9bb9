//! The suites in use: a folder of the user's, or those that the program carries.

use std::path::{Path, PathBuf};

use timetrial::files;
use timetrial::project::Project;

use crate::error::{Error, Result};
use crate::manifest::{FILE_NAME, Manifest};

/// Folders that tools make, which are no part of a suite or of an app's source.
pub const GENERATED: [&str; 7] = ["node_modules", ".bench", ".git", ".e2e", ".expo", "test-results", ".DS_Store"];

#[derive(Debug, Clone)]
pub struct Suites {
    pub manifest: Manifest,
    /// `None` for the bundled ones.
    dir: Option<PathBuf>,
}

impl Suites {
    /// Reads the manifest, and writes nothing.
    pub fn locate(project: &Project, named: Option<&Path>) -> Result<Self> {
        let own = project.resolve("suites");
        let Some(dir) = named.map(|dir| project.resolve(dir)).or(own.join(FILE_NAME).is_file().then_some(own)) else {
            return Self::bundled();
        };
        let path = dir.join(FILE_NAME);
        let manifest = Manifest::parse(&files::read_text(&path).map_err(Error::usage)?)
            .map_err(|problem| Error::usage(timetrial::Error::content(&path, problem)))?;
        Ok(Self { manifest, dir: Some(dir) })
    }

    pub fn bundled() -> Result<Self> {
        let manifest = Manifest::parse(&String::from_utf8_lossy(bundled_file(FILE_NAME))).map_err(Error::Failed)?;
        Ok(Self { manifest, dir: None })
    }

    /// Their folder, into which the bundled ones are unpacked first.
    pub fn dir(&self, project: &Project) -> Result<PathBuf> {
        self.dir.clone().map_or_else(|| Ok(project.unpack(timetrial_suites::BENCH)?), Ok)
    }
}

/// A bundled file, by its path below `suites/`.
pub fn bundled_file(path: &str) -> &'static [u8] {
    timetrial_suites::BENCH.iter().find(|(name, _)| *name == path).map_or(&[], |(_, contents)| contents)
}
