//! The Vitest files of a suite's apps as trials. Listing them starts no process, so it cannot ask Vitest which files
//! its configuration includes: it goes by their names, and one more trial runs whatever else the configuration finds.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use timetrial::files;
use timetrial::harness::{Verdict, trial_name};
use timetrial::project::Project;
use walkdir::{DirEntry, WalkDir};

use super::args::Settings;
use super::results::Results;
use super::{report, run};
use crate::error::Result;

const OTHERS: &str = "other_files";
const EXTENSIONS: [&str; 8] = ["js", "jsx", "ts", "tsx", "mjs", "mts", "cjs", "cts"];

#[derive(Debug)]
enum Files {
    One(PathBuf),
    AllBut(Vec<PathBuf>),
}

#[derive(Debug)]
pub struct VitestTrial {
    /// As in `shop::vitest::src::cart_test_tsx`.
    pub name: String,
    app: PathBuf,
    files: Files,
}

fn uses_vitest(app: &Path) -> bool {
    let manifest: serde_json::Value = files::read_json(&app.join("package.json")).unwrap_or_default();
    ["dependencies", "devDependencies"].iter().any(|list| manifest[list].get("vitest").is_some())
}

/// Vitest's default `include`.
fn is_named_as_test(path: &Path) -> bool {
    let has = |path: &Path, endings: &[&str]| path.extension().is_some_and(|it| endings.iter().any(|end| it == *end));
    has(path, &EXTENSIONS) && has(&path.with_extension(""), &["test", "spec"])
}

fn is_for_another_runner(path: &Path) -> bool {
    let text = files::read_text(path).unwrap_or_default();
    text.contains("@playwright/test") || (text.contains("export default") && text.contains("defineTest"))
}

/// Whether the configuration may find files that have other names.
fn may_include_more(app: &Path) -> bool {
    let is_config = |name: &str| name.starts_with("vite.config.") || name.starts_with("vitest.");
    let configs =
        app.read_dir().into_iter().flatten().flatten().filter(|it| is_config(&it.file_name().to_string_lossy()));
    configs.filter_map(|it| files::read_text(&it.path()).ok()).any(|text| {
        ["include", "projects", "orkspace", "mergeConfig", "from '.", "from \"."].iter().any(|word| text.contains(word))
    })
}

fn trials_of(app: &Path) -> Vec<VitestTrial> {
    let app_name = app.file_name().unwrap_or_default().to_string_lossy();
    let is_own = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || ["node_modules", "dist", "target"].contains(&&*name))
    };
    let entries = WalkDir::new(app).sort_by_file_name().into_iter().filter_entry(is_own).flatten();
    let tests: Vec<PathBuf> = entries
        .map(DirEntry::into_path)
        .filter(|path| is_named_as_test(path) && !is_for_another_runner(path))
        .collect();
    let mut trials: Vec<VitestTrial> = Vec::new();
    for test in &tests {
        let inside = test.strip_prefix(app).unwrap_or(test).to_string_lossy().replace('.', "_");
        let mut name = trial_name(&[&[&*app_name, "vitest"][..], &inside.split('/').collect::<Vec<_>>()].concat());
        while trials.iter().any(|trial| trial.name == name) {
            name.push('_');
        }
        trials.push(VitestTrial { name, app: app.to_owned(), files: Files::One(test.clone()) });
    }
    if may_include_more(app) {
        let name = trial_name(&[&app_name, "vitest", OTHERS]);
        trials.push(VitestTrial { name, app: app.to_owned(), files: Files::AllBut(tests) });
    }
    trials
}

/// The trials of the suite in `dir`, which is one app or a folder of them. `wanted` is given each app's name.
pub fn list(dir: &Path, wanted: impl Fn(&str) -> bool) -> Vec<VitestTrial> {
    let Ok(dir) = dir.canonicalize() else { return Vec::new() };
    let inside = || dir.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    let mut apps: Vec<PathBuf> = if uses_vitest(&dir) { vec![dir.clone()] } else { inside() };
    apps.retain(|app| {
        uses_vitest(app) && wanted(&trial_name(&[&app.file_name().unwrap_or_default().to_string_lossy()]))
    });
    apps.sort();
    apps.iter().flat_map(|app| trials_of(app)).collect()
}

impl VitestTrial {
    fn results(&self, settings: &Settings, printed: &Mutex<String>) -> Result<Results> {
        let wanted = |path: &Path| match &self.files {
            Files::One(file) => path == file,
            Files::AllBut(files) => !files.iter().any(|file| path == file),
        };
        let print = |text: &str| drop(printed.lock().map(|mut printed| printed.push_str(text)));
        let output = report::prepare(&settings.out, false)?;
        let results = run::run(settings, &wanted, &print)?;
        report::write(&output, &results)?;
        Ok(results)
    }

    /// Its reports go into `out`.
    pub fn run(&self, project: &Project, out: PathBuf, update: bool) -> Verdict {
        let (settings, printed) = (Settings::of_trial(project, &self.app, out, update), Mutex::default());
        match self.results(&settings, &printed) {
            Err(error) => Verdict::Failed(error.to_string()),
            Ok(results) if results.files.is_empty() => Verdict::Ignored(match self.files {
                Files::One(_) => "the project's Vitest configuration does not include this file".to_owned(),
                Files::AllBut(_) => "the project's Vitest configuration includes no other file".to_owned(),
            }),
            Ok(results) if results.passed() => Verdict::Passed,
            Ok(results) => Verdict::Failed(format!(
                "{}{}    Reports  {}",
                printed.into_inner().unwrap_or_default(),
                report::terminal::summary(&results),
                settings.out.join(report::PAGE).display()
            )),
        }
    }
}
