//! The one rule for a folder that the user names for our output: record what we wrote, touch only that, and refuse
//! by name otherwise.
//!
//! A name is *claimed* before it is written, which covers all that appears at or below it, also what other programs
//! write there for us. When the work is over, the claim is narrowed to the files that are there, so that what the
//! user adds later is theirs. If we are killed first, the claim stands. A file of ours that someone has changed
//! since is copied aside before it is touched: refusing would stop those who run a formatter over their reports.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use crate::runtime::lock;
use crate::{Error, Result, note};

const VERSION: u32 = 1;

/// Where changed files are kept.
const EDITS: &str = "timetrial-edited";
/// Larger files are videos and traces, which nobody edits and which would be slow to hash.
const MAX_HASHED_BYTES: u64 = 1 << 20;

/// File managers leave these in every folder that they show. They stand in nobody's way.
const LITTER: [&str; 3] = [".DS_Store", "Thumbs.db", ".directory"];

/// A folder for output, which may also hold the user's own files. Names are relative to it, and may have slashes.
///
/// Keep it until the writing is over: dropping it narrows its claims.
#[derive(Debug)]
pub struct Output {
    dir: PathBuf,
    claims: Mutex<BTreeSet<String>>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
struct Record {
    version: u32,
    /// The files that we wrote.
    #[serde(default)]
    files: BTreeSet<String>,
    /// What the smaller ones held when the writing was over.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    sha256: BTreeMap<String, String>,
    /// The files and folders that are being written.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    claimed: BTreeSet<String>,
}

impl Record {
    fn covers(&self, file: &Path) -> bool {
        self.files.contains(&*file.to_string_lossy())
            || file
                .ancestors()
                .any(|name| !name.as_os_str().is_empty() && self.claimed.contains(&*name.to_string_lossy()))
    }
}

impl Output {
    /// The file that lists what we wrote.
    pub const RECORD: &str = ".timetrial-files.json";

    /// The folder, which need not exist. Nothing is read or written yet.
    pub fn at(dir: impl Into<PathBuf>) -> Self {
        Self { dir: dir.into(), claims: Mutex::default() }
    }

    /// [`Output::at`] for a folder that may have lost its record, or be older than records. If it has none,
    /// `recognise` is asked for the files and folders that its contents prove to be ours.
    pub fn open(dir: impl Into<PathBuf>, recognise: impl FnOnce(&Path) -> Vec<String>) -> Result<Self> {
        let output = Self::at(dir);
        if output.dir.is_dir() && !output.dir.join(Self::RECORD).exists() {
            let names = recognise(&output.dir);
            let files: Vec<PathBuf> = names.iter().flat_map(|name| output.files_at(Path::new(name))).collect();
            if !files.is_empty() {
                output.update(|record| {
                    record.files.extend(files.iter().map(|file| text(file)));
                    Ok(())
                })?;
            }
        }
        Ok(output)
    }

    /// The folder.
    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// Reserves files and folders, after which they may be written or deleted in any way. Fails, and reserves none,
    /// if a file that we did not write is at or below one of them.
    pub fn claim(&self, names: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<()> {
        let names = names.into_iter().map(|name| self.checked(name.as_ref())).collect::<Result<Vec<_>>>()?;
        super::create_dir(&self.dir)?;
        self.update(|record| {
            let mut foreign = BTreeSet::new();
            for name in &names {
                foreign.extend(self.obstacle_above(name));
                foreign.extend(self.files_at(name).into_iter().filter(|file| !record.covers(file) && !is_litter(file)));
            }
            if !foreign.is_empty() {
                return Err(Error::NotOurs { dir: self.dir.clone(), files: foreign.into_iter().collect() });
            }
            self.keep_edits(record, names.iter().flat_map(|name| self.files_at(name)))?;
            record.claimed.extend(names.iter().map(|name| text(name)));
            Ok(())
        })?;
        lock(&self.claims).extend(names.iter().map(|name| text(name)));
        Ok(())
    }

    /// Claims a file and writes it, as [`super::write`] does.
    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<()> {
        self.claim([&name])?;
        let path = self.dir.join(name);
        // Writing through a link would lead out of the folder.
        if path.is_symlink() {
            super::remove(&path)?;
        }
        super::write(&path, contents)
    }

    /// The files that we wrote and that are still there.
    pub fn files(&self) -> Result<Vec<PathBuf>> {
        Ok(self.present(&self.read()?))
    }

    /// Deletes what we wrote, and the folders that this empties. The claims made through `self` stand.
    pub fn clear(&self) -> Result<()> {
        self.take_all(|file| super::remove(&self.dir.join(file)))
    }

    /// Moves what we wrote into another folder, with a record of its own. The claims made through `self` stand.
    pub fn move_to(&self, other: &Path) -> Result<()> {
        let target = Self::at(other);
        target.claim(self.files()?)?;
        self.take_all(|file| {
            let (from, to) = (self.dir.join(file), other.join(file));
            super::create_parent(&to)?;
            fs::rename(&from, to).map_err(Error::io("move", &from))
        })
    }

    fn take_all(&self, take: impl Fn(&Path) -> Result<()>) -> Result<()> {
        if !self.dir.join(Self::RECORD).exists() {
            return Ok(());
        }
        self.update(|record| {
            let files = self.present(record);
            self.keep_edits(record, files.iter().cloned())?;
            for file in files {
                take(&file)?;
                for folder in file.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty()) {
                    // This fails, as it should, while anything is left in it.
                    if fs::remove_dir(self.dir.join(folder)).is_err() {
                        break;
                    }
                }
            }
            record.files.clear();
            record.sha256.clear();
            record.claimed.clone_from(&lock(&self.claims));
            Ok(())
        })
    }

    /// Copies aside those of the files that differ from what we wrote, and forgets what all of them held.
    fn keep_edits(&self, record: &mut Record, files: impl Iterator<Item = PathBuf>) -> Result<()> {
        for file in files {
            let path = self.dir.join(&file);
            let is_changed = record.sha256.remove(&text(&file)).is_some_and(|then| hash(&path) != Some(then));
            if is_changed && path.symlink_metadata().is_ok_and(|metadata| metadata.is_file()) {
                // The number also keeps it from being read as a result.
                let numbered =
                    (1..).map(|number| self.dir.join(EDITS).join(&file).with_added_extension(number.to_string()));
                let copy = numbered.take(10_000).find(|copy| copy.symlink_metadata().is_err());
                let copy =
                    copy.ok_or_else(|| Error::content(&self.dir.join(EDITS), "has too many copies; empty it"))?;
                super::copy_tree(&path, &copy, &[])?;
                note!(
                    "warning: {} has changed since Timetrial wrote it; kept it as {}",
                    path.display(),
                    copy.display()
                );
            }
        }
        Ok(())
    }

    /// Found by listing the folder and not by following the record, so that no entry can lead out of it.
    fn present(&self, record: &Record) -> Vec<PathBuf> {
        let names = record.files.iter().chain(&record.claimed);
        let tops: BTreeSet<&str> = names.filter_map(|name| name.split('/').next()).collect();
        let files = tops.into_iter().flat_map(|top| self.files_at(Path::new(top)));
        files.filter(|file| record.covers(file)).collect()
    }

    /// All but folders at or below a name. Links are not followed.
    fn files_at(&self, name: &Path) -> Vec<PathBuf> {
        if self.checked(name).is_err() || self.obstacle_above(name).is_some() {
            return Vec::new();
        }
        let entries = WalkDir::new(self.dir.join(name)).follow_root_links(false).into_iter().flatten();
        let files = entries.filter(|entry| entry.path_is_symlink() || !entry.file_type().is_dir());
        files.filter_map(|entry| entry.path().strip_prefix(&self.dir).map(Path::to_owned).ok()).collect()
    }

    /// A file or a link where the name needs a folder.
    fn obstacle_above(&self, name: &Path) -> Option<PathBuf> {
        let mut folders = name.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty());
        folders.find(|folder| self.dir.join(folder).symlink_metadata().is_ok_and(|it| !it.is_dir())).map(Path::to_owned)
    }

    fn checked(&self, name: &Path) -> Result<PathBuf> {
        let is_inside = name.components().all(|part| matches!(part, Component::Normal(_)));
        if !is_inside || name.as_os_str().is_empty() || name == Path::new(Self::RECORD) {
            return Err(Error::content(&self.dir, format!("`{}` is no name for a file in it", name.display())));
        }
        Ok(name.components().collect())
    }

    fn read(&self) -> Result<Record> {
        let path = self.dir.join(Self::RECORD);
        if !path.exists() {
            return Ok(Record { version: VERSION, ..Record::default() });
        }
        match super::read_json::<Record>(&path)? {
            record if record.version <= VERSION => Ok(record),
            Record { version, .. } => Err(Error::content(&path, format!("version {version} needs a later Timetrial"))),
        }
    }

    fn update(&self, change: impl FnOnce(&mut Record) -> Result<()>) -> Result<()> {
        // Locking the folder itself leaves no lock file. Some network file systems refuse it, and go without.
        let folder = File::open(&self.dir).map_err(Error::io("open", &self.dir))?;
        let _ = folder.lock();
        let updated = self.read().and_then(|before| {
            let (mut record, path) = (before.clone(), self.dir.join(Self::RECORD));
            change(&mut record)?;
            if record == before {
                Ok(())
            } else if record.files.is_empty() && record.claimed.is_empty() {
                super::remove(&path)
            } else {
                super::write_json(&path, &record)
            }
        });
        let _ = folder.unlock();
        updated
    }

    fn narrow(&self, claims: &BTreeSet<String>) -> Result<()> {
        self.update(|record| {
            record.files.retain(|file| !Path::new(file).ancestors().any(|name| claims.contains(&text(name))));
            record.sha256.retain(|file, _| record.files.contains(file));
            for name in claims {
                record.claimed.remove(name);
                for file in self.files_at(Path::new(name)) {
                    record.sha256.extend(hash(&self.dir.join(&file)).map(|hash| (text(&file), hash)));
                    record.files.insert(text(&file));
                }
            }
            Ok(())
        })
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        let claims = std::mem::take(&mut *lock(&self.claims));
        if !claims.is_empty()
            && self.dir.is_dir()
            && let Err(error) = self.narrow(&claims)
        {
            note!("warning: {error}");
        }
    }
}

fn text(name: &Path) -> String {
    name.to_string_lossy().into_owned()
}

fn hash(path: &Path) -> Option<String> {
    let metadata = path.symlink_metadata().ok()?;
    (metadata.is_file() && metadata.len() <= MAX_HASHED_BYTES).then(|| fs::read(path).ok().map(super::sha256))?
}

fn is_litter(file: &Path) -> bool {
    LITTER.iter().any(|name| file.ends_with(name))
}

#[cfg(test)]
mod tests;
