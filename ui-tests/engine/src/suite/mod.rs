//! A folder of apps with their scripts: which trials it has, and getting an app ready to run.

mod prepare;
mod results;
mod source;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

use serde::Deserialize;
use timetrial::harness::trial_name;
use timetrial::project::Project;
use timetrial::{Error, Result, files};

pub use results::write_results;
use source::Source;

use crate::automation::script_stem;
use crate::modules::{Compiler, vite};

/// An app's optional settings.
const SETTINGS: &str = "timetrial.json";

#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    version: u32,
    /// The folder of the scripts.
    scripts: PathBuf,
    /// Commands that generate or build the app.
    prepare: Vec<Vec<String>>,
    /// The folder that has `index.html` once they have run.
    root: PathBuf,
    loader: Compiler,
}

impl Default for Settings {
    fn default() -> Self {
        Self { version: 1, scripts: "tests".into(), prepare: Vec::new(), root: ".".into(), loader: Compiler::Auto }
    }
}

/// One script with one app. Paths are relative to the suite.
#[derive(Debug, Clone)]
pub struct Script {
    /// As in `react_gallery::animation_lab`.
    pub trial: String,
    pub loader: Compiler,
    file: PathBuf,
    app: PathBuf,
    root: PathBuf,
    commands: Vec<Vec<String>>,
}

/// The absolute paths that the host needs.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Prepared {
    /// The folder with `index.html`.
    pub app: PathBuf,
    /// The script to load.
    pub script: PathBuf,
    /// Where its author keeps it, which is where its snapshots are.
    pub original_script: PathBuf,
}

/// The apps in a folder's subfolders, or the one app that the folder is.
#[derive(Debug)]
pub struct Suite {
    source: Source,
    /// The hash of its files. It is taken once, since every script asks for it.
    sha256: OnceLock<String>,
    /// Sorted by trial.
    pub scripts: Vec<Script>,
}

impl Suite {
    #[cfg(test)]
    pub fn open(project: &Project, dir: Option<&Path>) -> Result<Self> {
        Self::read(project, dir)?.with_scripts()
    }

    /// Reads the suite in `dir`, or the bundled one, which may have no script. Writes nothing.
    pub fn read(project: &Project, dir: Option<&Path>) -> Result<Self> {
        let source = dir.map_or(Source::Bundled, |dir| Source::Folder(project.resolve(dir)));
        let top = source.entries(Path::new(""))?;
        let is_app = |app: &Path| ["index.html", SETTINGS].iter().any(|file| source.has(&app.join(file)));
        let apps = if is_app(Path::new("")) { vec![PathBuf::new()] } else { top };
        let mut scripts = Vec::new();
        for app in apps.iter().filter(|app| is_app(app)) {
            scripts.extend(scripts_of(&source, app)?);
        }
        // A Vite config may name another folder as its root, and then index.html is there.
        if scripts.is_empty() && matches!(&source, Source::Folder(dir) if vite::config_of(dir).is_some()) {
            scripts = scripts_of(&source, Path::new(""))?;
        }
        scripts.sort_by(|a, b| a.trial.cmp(&b.trial));
        let mut taken = HashMap::new();
        for Script { trial, file, .. } in &scripts {
            if let Some(other) = taken.insert(trial, file) {
                let problem = format!("its trial `{trial}` is also that of {}; rename one", other.display());
                return Err(Error::content(&source.shown(file), problem));
            }
        }
        Ok(Self { source, sha256: OnceLock::new(), scripts })
    }

    /// Refuses a suite that has no script.
    pub fn with_scripts(self) -> Result<Self> {
        if self.scripts.is_empty() {
            let problem = "has no script. An app is a folder with index.html, and its scripts are tests/*.ui.ts or tests/*.test.ts";
            return Err(Error::content(&self.source.shown(Path::new("")), problem));
        }
        Ok(self)
    }
}

fn scripts_of(source: &Source, app: &Path) -> Result<Vec<Script>> {
    let path = app.join(SETTINGS);
    let wrong = |problem: String| Error::content(&source.shown(&path), problem);
    let stated = source.has(&path);
    let settings: Settings =
        if stated { files::parse_json(&source.text(&path)?).map_err(wrong)? } else { Settings::default() };
    if settings.version != 1 {
        return Err(wrong(format!("version {} is unknown; this program reads version 1", settings.version)));
    }
    if settings.prepare.iter().any(Vec::is_empty) {
        return Err(wrong("prepare: a command is empty".to_owned()));
    }
    let inside = |key: &str, path: &Path| {
        normalized(&app.join(path)).ok_or_else(|| wrong(format!("{key}: {} is outside the suite", path.display())))
    };
    let (folder, root) = (inside("scripts", &settings.scripts)?, inside("root", &settings.root)?);
    if !stated && !source.has(&folder) {
        return Ok(Vec::new());
    }
    let name = source.shown(app).file_name().unwrap_or_default().to_string_lossy().into_owned();
    // In `react-gallery`, `gallery-counter.test.ts` is just `counter`.
    let repeated = format!("{}-", name.rsplit('-').next().unwrap_or_default());
    let script = |file: PathBuf| {
        let stem = script_stem(&file).filter(|_| !source.text(&file).is_ok_and(|text| is_another_runners(&text)))?;
        let trial = trial_name(&[&name, stem.strip_prefix(&repeated).unwrap_or(&stem)]);
        Some(Script {
            trial,
            loader: settings.loader,
            file,
            app: app.to_owned(),
            root: root.clone(),
            commands: settings.prepare.clone(),
        })
    };
    Ok(source.entries(&folder)?.into_iter().filter_map(script).collect())
}

/// Whether a `*.test.ts` is a test of Vitest, Jest or Playwright, which often share `tests/` with the scripts.
fn is_another_runners(text: &str) -> bool {
    let imports = |name: &str| ['"', '\''].iter().any(|quote| text.contains(&format!("from {quote}{name}{quote}")));
    // With Vitest's `globals`, or Playwright's `test` from a file of fixtures, no import tells.
    let declares_test = |line: &str| {
        line.split_once(['(', '.']).is_some_and(|(callee, _)| ["describe", "test", "it"].contains(&callee))
    };
    let is_foreign = ["vitest", "@jest/globals", "@playwright/test"].into_iter().any(imports);
    !text.contains("export default") && (is_foreign || text.lines().any(declares_test))
}

/// A relative path without `.` and `..`, unless it leaves the folder that it starts in.
fn normalized(path: &Path) -> Option<PathBuf> {
    path.components().try_fold(PathBuf::new(), |mut path, component| match component {
        Component::Normal(name) => Some(path.join(name)),
        Component::CurDir => Some(path),
        Component::ParentDir => path.pop().then_some(path),
        Component::RootDir | Component::Prefix(_) => None,
    })
}
