//! Everything that Vite's output may depend on, as one hash.
//!
//! A plugin can read any file, as Tailwind does to find class names, and in native code where no read can be seen. So
//! the whole package counts, and beyond it what Node was seen to read.

use std::collections::{BTreeMap, BTreeSet};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use timetrial::files::{self, Output};
use walkdir::{DirEntry, WalkDir};

use crate::modules::SCRIPT_ENDINGS;
use crate::modules::packages::{is_in_package, package_around};

/// What npm, pnpm and Yarn write into `node_modules` at each install.
const INSTALL_RECORDS: [&str; 4] = [".package-lock.json", ".pnpm/lock.yaml", ".yarn-integrity", ".yarn-state.yml"];
/// Files that change by themselves and that no build reads.
const LITTER: [&str; 6] = [".log", ".tsbuildinfo", ".eslintcache", ".DS_Store", ".swp", Output::RECORD];
/// A larger file is known by its size and its times of change.
const HASHED_BYTES: u64 = 4 << 20;

/// What `vite/inputs.ts` has seen Node read.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Inputs {
    pub files: BTreeSet<PathBuf>,
    pub variables: BTreeSet<String>,
    /// Every variable counts whose name starts with one of these.
    pub prefixes: BTreeSet<String>,
}

/// The files of a package, and those around it that configure it.
#[derive(Debug, Default, PartialEq)]
pub struct Tree {
    package: PathBuf,
    hashes: Hashes,
    /// Test scripts are no part of the app, so that a change to one compiles only that one again.
    pub scripts: Hashes,
}

pub type Hashes = BTreeMap<PathBuf, String>;

/// Whether a file is a script of this host's, and no test of another runner.
pub fn is_test_script(file: &Path) -> bool {
    SCRIPT_ENDINGS.iter().any(|ending| file.as_os_str().as_encoded_bytes().ends_with(ending.as_bytes()))
        && files::read_text(file).is_ok_and(|text| text.contains("@timetrial/test"))
}

fn hash(file: &Path) -> String {
    match file.metadata() {
        Ok(it) if it.len() > HASHED_BYTES => {
            format!("{:?}", [it.len() as i64, it.mtime(), it.mtime_nsec(), it.ctime(), it.ctime_nsec()])
        }
        Ok(it) if it.is_file() => files::read(file).map(files::sha256).unwrap_or_default(),
        _ => String::new(),
    }
}

/// Whether a folder holds a script's stored pictures, which `--update` writes while other scripts start.
fn holds_snapshots(dir: &Path) -> bool {
    let (Some(snapshots), Some(name)) = (dir.parent().filter(|up| up.ends_with("snapshots")), dir.file_name()) else {
        return false;
    };
    SCRIPT_ENDINGS.iter().any(|ending| snapshots.with_file_name(format!("{}{ending}", name.display())).is_file())
}

/// Whether a folder that is not hidden holds only what tools have made.
fn is_output(dir: &Path) -> bool {
    dir.join("CACHEDIR.TAG").exists() || holds_snapshots(dir)
}

fn counts(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    if !entry.file_type().is_dir() {
        // Vite 5 has the bundled config beside the real one while it loads.
        let is_temporary = name.contains(".timestamp-") || name.starts_with(".tmp");
        return !is_temporary && !LITTER.iter().any(|ending| name.ends_with(ending));
    }
    entry.depth() == 0 || !(name.starts_with('.') || name == "node_modules" || is_output(entry.path()))
}

/// The files below a folder, less the reports and pictures that runs have written there.
fn files_below(dir: &Path, depth: usize) -> Vec<PathBuf> {
    let entries = WalkDir::new(dir).max_depth(depth).follow_links(true).into_iter().filter_entry(counts).flatten();
    let (found, folders): (Vec<_>, Vec<_>) = entries.partition(|entry| entry.file_type().is_file());
    // A run that is writing now records a file before it makes it, so the records are read last.
    let mut written = BTreeSet::new();
    for folder in folders.iter().map(DirEntry::path).filter(|folder| folder.join(Output::RECORD).exists()) {
        written.extend(Output::at(folder).files().unwrap_or_default().into_iter().map(|file| folder.join(file)));
    }
    let mut found: Vec<PathBuf> = found.into_iter().map(DirEntry::into_path).collect();
    found.retain(|file| !written.contains(file));
    found
}

impl Tree {
    pub fn read(package: &Path) -> Self {
        let mut found = files_below(package, usize::MAX);
        for dir in package.ancestors() {
            if dir != package && dir.join("package.json").is_file() {
                found.extend(files_below(dir, 1));
            }
            let records = INSTALL_RECORDS.iter().map(|name| dir.join("node_modules").join(name));
            found.extend(records.filter(|record| record.is_file()));
        }
        let hashed = found.into_iter().map(|file| (file.clone(), hash(&file)));
        let (scripts, hashes) = hashed.partition(|(file, _)| is_test_script(file));
        Self { package: package.to_owned(), hashes, scripts }
    }

    /// Whether the tree has a file, or has left it out on purpose.
    fn covers(&self, file: &Path) -> bool {
        let in_sight =
            |dir: &Path| !is_in_package(dir) && !dir.iter().any(|part| part.as_encoded_bytes().starts_with(b"."));
        file.parent().and_then(|dir| dir.strip_prefix(&self.package).ok()).is_some_and(in_sight)
            && !file.ancestors().take_while(|dir| *dir != self.package).any(is_output)
    }
}

impl Inputs {
    /// Adds what another run has read, less what the tree has anyway.
    pub fn merge(&mut self, other: Self, tree: &Tree) {
        self.files.extend(other.files.into_iter().filter(|file| !tree.covers(file)));
        self.variables.extend(other.variables);
        self.prefixes.extend(other.prefixes);
    }

    /// A hash of the tree and of these inputs, as they are now.
    pub fn stamp(&self, tree: &Tree) -> String {
        let mut hashes = tree.hashes.clone();
        hashes.extend(self.files.iter().map(|file| (file.clone(), hash(file))));
        // Another package of a workspace counts whole, since a plugin may have scanned it.
        let others = self.files.iter().filter(|file| !is_in_package(file)).filter_map(|file| package_around(file));
        for package in others.filter(|other| !tree.package.starts_with(other)).collect::<BTreeSet<_>>() {
            hashes.extend(files_below(package, usize::MAX).into_iter().map(|file| (file.clone(), hash(&file))));
        }
        let mut entries: BTreeMap<String, String> =
            hashes.into_iter().map(|(file, hash)| (file.display().to_string(), hash)).collect();
        for (name, value) in std::env::vars_os() {
            let name = name.to_string_lossy();
            if self.variables.contains(&*name) || self.prefixes.iter().any(|prefix| name.starts_with(prefix)) {
                entries.insert(format!("${name}"), value.to_string_lossy().into_owned());
            }
        }
        files::digest_entries(entries.iter().map(|(name, value)| (name.as_str(), value.as_bytes())))
    }
}
