//! Runs a script again whenever a file of it or of its app changes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use timetrial::{Result, interrupt, note};
use walkdir::{DirEntry, WalkDir};

const POLL: Duration = Duration::from_millis(200);

/// Each file's length and time of change.
type Stamps = BTreeMap<PathBuf, (u64, SystemTime)>;

fn is_source(entry: &DirEntry) -> bool {
    let name = entry.file_name().as_encoded_bytes();
    let is_cache = || entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists();
    entry.depth() == 0
        || name.starts_with(b".env")
        || !(name.starts_with(b".") || name == b"node_modules" || is_cache())
}

fn stamps(folders: &[&Path]) -> Stamps {
    let stamp = |entry: DirEntry| {
        let metadata = entry.path().metadata().ok().filter(|metadata| metadata.is_file())?;
        Some((entry.into_path(), (metadata.len(), metadata.modified().ok()?)))
    };
    folders
        .iter()
        .flat_map(|dir| WalkDir::new(dir).into_iter().filter_entry(is_source))
        .flatten()
        .filter_map(stamp)
        .collect()
}

fn first_change<'a>(before: &'a Stamps, now: &'a Stamps) -> Option<&'a PathBuf> {
    now.keys().chain(before.keys()).find(|file| before.get(*file) != now.get(*file))
}

/// Calls `run` now and after every change, until the process is asked to stop. What a run itself writes, into `out`
/// or as a snapshot, starts no other.
pub fn watch(app: &Path, script: &Path, out: &Path, mut run: impl FnMut()) -> Result<()> {
    let whole = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let (app, script) = (whole(app), whole(script));
    let scripts = script.parent().unwrap_or(&app);
    // Modules may come from anywhere in the package around either.
    let mut folders = Vec::from(
        [&app, scripts].map(|dir| dir.ancestors().find(|up| up.join("package.json").is_file()).unwrap_or(dir)),
    );
    folders.dedup();
    loop {
        let mut known = stamps(&folders);
        run();
        let written = [whole(out), scripts.join("snapshots")];
        let is_written = |file: &PathBuf| written.iter().any(|dir| file.starts_with(dir));
        known.retain(|file, _| !is_written(file));
        known.extend(stamps(&folders).into_iter().filter(|(file, _)| is_written(file)));
        note!("watching for changes; Ctrl-C stops");
        // An editor saves in several steps, so a change counts once the files have stood still for one poll.
        let mut last = known.clone();
        loop {
            interrupt::sleep(POLL)?;
            let now = stamps(&folders);
            if let Some(file) = first_change(&known, &now).filter(|_| now == last) {
                note!("\n{} changed", file.display());
                break;
            }
            last = now;
        }
    }
}
