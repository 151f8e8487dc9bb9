//! A suite's files, on disk or inside the program.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use timetrial::project::Project;
use timetrial::{Error, Result, files};

/// Where the bundled suite lies among the embedded files.
const BUNDLED: &str = "ui";

#[derive(Debug)]
pub(super) enum Source {
    Bundled,
    Folder(PathBuf),
}

fn embedded() -> impl Iterator<Item = (&'static Path, &'static [u8])> {
    timetrial_suites::UI.iter().filter_map(|(name, bytes)| Some((Path::new(*name).strip_prefix(BUNDLED).ok()?, *bytes)))
}

impl Source {
    /// A path as messages give it.
    pub fn shown(&self, path: &Path) -> PathBuf {
        match self {
            Self::Bundled => Path::new(BUNDLED).join(path),
            Self::Folder(dir) => dir.join(path).components().collect(),
        }
    }

    pub fn has(&self, path: &Path) -> bool {
        match self {
            Self::Bundled => embedded().any(|(name, _)| name.starts_with(path)),
            Self::Folder(dir) => dir.join(path).exists(),
        }
    }

    /// What lies directly in a folder, in order. Hidden entries are left out.
    pub fn entries(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let names: BTreeSet<_> = match self {
            Self::Bundled => {
                embedded().filter_map(|(name, _)| Some(name.strip_prefix(folder).ok()?.iter().next()?.into())).collect()
            }
            Self::Folder(dir) => fs::read_dir(dir.join(folder))
                .and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect())
                .map_err(Error::io("list", &self.shown(folder)))?,
        };
        Ok(names
            .iter()
            .filter(|name| !name.as_encoded_bytes().starts_with(b"."))
            .map(|name| folder.join(name))
            .collect())
    }

    pub fn text(&self, path: &Path) -> Result<String> {
        match self {
            Self::Bundled => {
                Ok(embedded().filter(|(name, _)| *name == path).map(|file| String::from_utf8_lossy(file.1)).collect())
            }
            Self::Folder(dir) => files::read_text(&dir.join(path)),
        }
    }

    /// The suite as a folder, which the bundled one is unpacked into first.
    pub fn on_disk(&self, project: &Project) -> Result<PathBuf> {
        match self {
            Self::Bundled => Ok(project.unpack(timetrial_suites::UI)?.join(BUNDLED)),
            Self::Folder(dir) => Ok(dir.clone()),
        }
    }
}
