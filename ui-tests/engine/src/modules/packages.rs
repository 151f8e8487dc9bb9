//! The packages of a project that has no `node_modules`. They are installed among the tools, and never into the app.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use timetrial::files;
use timetrial::project::Project;

use super::Setting;
use crate::monitor::{UNTIMED, span};

/// Installs the packages of `source/package.json`, unless that is done. Gives a file from which they resolve.
pub(super) fn install(project: &Project, name: &str, source: &Path) -> timetrial::Result<PathBuf> {
    let tools = project.tools();
    let dir = match tools.installed(name, source)? {
        Some(dir) => dir,
        None => tools.install(&tools.node()?, name, source)?,
    };
    Ok(dir.join("package.json"))
}

fn declares(project: &Path, specifier: &str) -> bool {
    let name = specifier.split('/').take(if specifier.starts_with('@') { 2 } else { 1 }).collect::<Vec<_>>().join("/");
    let manifest: serde_json::Value = files::read_json(&project.join("package.json")).unwrap_or_default();
    ["dependencies", "devDependencies"].iter().any(|list| manifest[list].get(&name).is_some())
}

/// For each project, a file from which its packages resolve.
#[derive(Default)]
pub(super) struct Installed(RefCell<HashMap<PathBuf, PathBuf>>);

impl Installed {
    /// `None` unless the importer's project asks for the package and has installed nothing itself.
    pub fn home_of(&self, setting: &Setting, importer: &Path, specifier: &str) -> Option<timetrial::Result<PathBuf>> {
        let project = importer.ancestors().find(|dir| dir.join("package.json").is_file())?;
        if let Some(home) = self.0.borrow().get(project) {
            return Some(Ok(home.clone()));
        }
        let is_package = project.iter().any(|part| part == "node_modules");
        if is_package || project.join("node_modules").exists() || !declares(project, specifier) {
            return None;
        }
        let home = span(&*setting.monitor, UNTIMED, || install(&setting.project, "ui", project));
        Some(home.inspect(|home| drop(self.0.borrow_mut().insert(project.to_owned(), home.clone()))))
    }
}
