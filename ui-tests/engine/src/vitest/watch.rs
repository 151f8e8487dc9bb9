//! `--watch`: after a change, runs the test files that loaded the changed file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use timetrial::{interrupt, note};
use walkdir::{DirEntry, WalkDir};

use super::args::Settings;
use super::results::Status;
use crate::error::Result;

const POLL: Duration = Duration::from_millis(200);

/// Each file's length and time of change.
type Stamps = BTreeMap<PathBuf, (u64, SystemTime)>;

/// What the runs so far have shown.
#[derive(Debug, Default)]
struct Graph {
    /// The files that each test file loaded.
    sources: BTreeMap<PathBuf, BTreeSet<PathBuf>>,
    /// The test files that may have failed for want of a file, or whose sources are not known.
    unsure: BTreeSet<PathBuf>,
    config_files: BTreeSet<PathBuf>,
}

fn name_of(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

impl Graph {
    fn is_setting(&self, file: &Path) -> bool {
        let name = name_of(file);
        let is_manifest = name == "package.json" || name.contains("lock") && !self.is_source(file);
        self.config_files.contains(file) || is_manifest || name.starts_with(".env") || name.starts_with("tsconfig")
    }

    fn is_source(&self, file: &Path) -> bool {
        self.sources.values().any(|sources| sources.contains(file))
    }

    fn is_affected(&self, test: &Path, changed: &[PathBuf]) -> bool {
        let Some(sources) = self.sources.get(test) else { return true };
        let is_snapshot = |file: &Path| name_of(file).strip_suffix(".snap") == Some(name_of(test));
        self.unsure.contains(test)
            || changed.iter().any(|file| sources.contains(file) || is_snapshot(file) || self.is_setting(file))
    }

    /// The project's folder, and the sources that lie outside it.
    fn stamps(&self, settings: &Settings) -> Stamps {
        let is_watched = |entry: &DirEntry| {
            let name = name_of(entry.path());
            let is_hidden = name.starts_with('.') && !name.starts_with(".env");
            entry.depth() == 0
                || !(is_hidden || name == "node_modules" || name == "target" || entry.path() == settings.out)
        };
        let inside =
            WalkDir::new(&settings.dir).into_iter().filter_entry(is_watched).flatten().map(DirEntry::into_path);
        let known: BTreeSet<&PathBuf> = self.sources.values().flatten().chain(&self.config_files).collect();
        let stamp = |path: PathBuf| {
            let metadata = path.metadata().ok().filter(|metadata| metadata.is_file())?;
            Some((path, (metadata.len(), metadata.modified().ok()?)))
        };
        inside.chain(known.into_iter().cloned()).filter_map(stamp).collect()
    }
}

/// An editor saves in several steps, so a change counts once the files have stood still for one poll.
fn next_change(graph: &Graph, settings: &Settings, known: &Stamps) -> Result<Vec<PathBuf>> {
    let mut last = known.clone();
    loop {
        interrupt::sleep(POLL)?;
        let now = graph.stamps(settings);
        let changed: BTreeSet<&PathBuf> =
            now.keys().chain(known.keys()).filter(|file| known.get(*file) != now.get(*file)).collect();
        if !changed.is_empty() && now == last {
            return Ok(changed.into_iter().cloned().collect());
        }
        last = now;
    }
}

pub fn watch(settings: &Settings) -> Result<()> {
    let (mut graph, mut changed) = (Graph::default(), Vec::new());
    loop {
        let before = graph.stamps(settings);
        match super::run_and_report(settings, &|test| graph.is_affected(test, &changed)) {
            Ok(results) => {
                graph.config_files = results.config_files.into_iter().collect();
                graph.unsure.clear();
                for file in results.files {
                    if file.sources.is_none() || (file.status() == Status::Failed && !file.suites.is_empty()) {
                        graph.unsure.insert(file.path.clone());
                    }
                    graph.sources.entry(file.path).or_default().extend(file.sources.into_iter().flatten());
                }
            }
            Err(error) => {
                note!("error: {error}");
                graph.sources.clear();
            }
        }
        interrupt::check()?;
        // A source that was saved during the run counts as a change. What the run itself wrote does not.
        let mut known = graph.stamps(settings);
        known.extend(before.into_iter().filter(|(file, _)| graph.is_source(file) || graph.is_setting(file)));
        note!("\nwatching for changes; Ctrl-C stops");
        changed = next_change(&graph, settings, &known)?;
        note!("{} changed", super::results::relative(&settings.dir, &changed[0]));
    }
}
