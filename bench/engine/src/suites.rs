//! The suites in use: a folder of the user's, the commands of a `race`, or those that the program carries.

use std::path::{Path, PathBuf};

use timetrial::files;
use timetrial::project::Project;

use crate::error::{Error, Result};
use crate::manifest::recipe::Recipes;
use crate::manifest::{FILE_NAME, Manifest};

/// Folders that tools make, which are no part of a suite or of an app's source.
pub const GENERATED: [&str; 7] = ["node_modules", ".bench", ".git", ".e2e", ".expo", "test-results", ".DS_Store"];
/// Where a project keeps its manifest and its own recipes.
pub const DIR: &str = "suites";

#[derive(Debug, Clone)]
pub struct Suites {
    pub manifest: Manifest,
    /// The manifest as it was written.
    pub json: String,
    origin: Origin,
}

#[derive(Debug, Clone)]
enum Origin {
    Bundled,
    /// The folder with the manifest.
    File(PathBuf),
    /// The folder in which the commands run.
    Race(PathBuf),
}

impl Suites {
    /// Reads the manifest, and writes nothing.
    pub fn locate(project: &Project, named: Option<&Path>) -> Result<Self> {
        let own = project.resolve(DIR);
        match named.map(|dir| project.resolve(dir)).or(own.join(FILE_NAME).is_file().then_some(own)) {
            Some(dir) => Self::new(files::read_text(&dir.join(FILE_NAME)).map_err(Error::usage)?, Origin::File(dir)),
            None => Self::bundled(),
        }
    }

    pub fn bundled() -> Result<Self> {
        Self::new(String::from_utf8_lossy(bundled_file(FILE_NAME)).into_owned(), Origin::Bundled)
    }

    /// A manifest that has no file, whose paths start in `dir`.
    pub fn of_race(manifest: &serde_json::Value, dir: &Path) -> Result<Self> {
        Self::new(manifest.to_string(), Origin::Race(dir.to_owned()))
    }

    fn new(json: String, origin: Origin) -> Result<Self> {
        let located = |problem: String| match &origin {
            Origin::File(dir) => Error::usage(timetrial::Error::content(&dir.join(FILE_NAME), problem)),
            Origin::Bundled | Origin::Race(_) => Error::Usage(problem),
        };
        let mut manifest = Manifest::parse(&json).map_err(located)?;
        match &origin {
            Origin::File(dir) => manifest.apply(&Recipes::load(dir).map_err(Error::Usage)?, dir),
            Origin::Race(dir) => manifest.apply(&Recipes::load(&dir.join(DIR)).map_err(Error::Usage)?, dir),
            Origin::Bundled => Ok(()),
        }
        .map_err(located)?;
        Ok(Self { manifest, json, origin })
    }

    /// The same suites in another checkout, to which `locate` leads. Its own manifest counts, if it has one.
    /// `None` if they lie outside the checkout.
    pub fn elsewhere(&self, locate: impl FnOnce(&Path) -> Option<PathBuf>) -> Result<Option<Self>> {
        let (Origin::File(dir) | Origin::Race(dir)) = &self.origin else { return Ok(None) };
        let Some(dir) = locate(dir) else { return Ok(None) };
        files::create_dir(&dir)?;
        let moved = match &self.origin {
            Origin::File(_) if dir.join(FILE_NAME).is_file() => Self::locate(&Project::at(&dir), Some(&dir)),
            Origin::File(_) => Self::new(self.json.clone(), Origin::File(dir)),
            _ => Self::new(self.json.clone(), Origin::Race(dir)),
        };
        moved.map(Some)
    }

    pub fn is_race(&self) -> bool {
        matches!(self.origin, Origin::Race(_))
    }

    /// Their folder, into which the bundled ones are unpacked first.
    pub fn dir(&self, project: &Project) -> Result<PathBuf> {
        match &self.origin {
            Origin::File(dir) | Origin::Race(dir) => Ok(dir.clone()),
            Origin::Bundled => Ok(project.unpack(timetrial_suites::BENCH)?),
        }
    }
}

/// A bundled file, by its path below `suites/`.
pub fn bundled_file(path: &str) -> &'static [u8] {
    timetrial_suites::BENCH.iter().find(|(name, _)| *name == path).map_or(&[], |(_, contents)| contents)
}
