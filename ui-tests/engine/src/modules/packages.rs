//! The packages of a project that has no `node_modules`. They are installed among the tools, and never into the app.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde_json::Value;
use timetrial::files;
use timetrial::project::Project;

use super::Setting;
use crate::error::{Error, Result};
use crate::monitor::{UNTIMED, span};

const LISTS: [&str; 2] = ["dependencies", "devDependencies"];

/// Installs the packages of `source/package.json`, unless that is done. Gives a file from which they resolve.
fn install(project: &Project, name: &str, source: &Path) -> timetrial::Result<PathBuf> {
    let tools = project.tools();
    let dir = match tools.installed(name, source)? {
        Some(dir) => dir,
        None => tools.install(&tools.node()?, name, source)?,
    };
    Ok(dir.join("package.json"))
}

/// Installs a project's packages among the tools, and gives the folder that holds `node_modules`.
pub fn install_packages(project: &Project, package: &Path) -> timetrial::Result<PathBuf> {
    let source = match portable_manifest(package) {
        Some(manifest) => {
            let read = |name: &'static str| Some((name, files::read(&package.join(name)).ok()?));
            // A lock file has the relative paths of archives too, and would be refused.
            let lock = read("package-lock.json").filter(|_| !manifest.contains("\"file:"));
            let contents: Vec<_> =
                [Some(("package.json", manifest.into_bytes())), lock, read(".npmrc")].into_iter().flatten().collect();
            project.unpack(&contents.iter().map(|(name, bytes)| (*name, &bytes[..])).collect::<Vec<_>>())?
        }
        None => package.to_owned(),
    };
    Ok(install(project, "ui", &source)?.with_file_name(""))
}

/// A `package.json` that can be installed in another folder, if the project's own cannot. It names local archives by
/// their whole path, and leaves out local folders, which are imported from where they are.
fn portable_manifest(package: &Path) -> Option<String> {
    let original = manifest(package);
    let mut changed = original.clone();
    for list in LISTS {
        let Some(dependencies) = changed.get_mut(list).and_then(Value::as_object_mut) else { continue };
        dependencies.retain(|_, version| match local_path(package, version) {
            Some(path) if path.is_dir() => false,
            Some(archive) => {
                *version = format!("file:{}", archive.display()).into();
                true
            }
            None => true,
        });
    }
    (changed != original).then(|| changed.to_string())
}

pub(super) fn manifest(package: &Path) -> Value {
    files::read_json(&package.join("package.json")).unwrap_or_default()
}

fn local_path(package: &Path, version: &Value) -> Option<PathBuf> {
    let version = version.as_str()?;
    let relative = version.starts_with("./") || version.starts_with("../");
    let path = version.strip_prefix("file:").or(version.strip_prefix("link:")).or(relative.then_some(version))?;
    package.join(path).canonicalize().ok()
}

/// The version that a project asks for.
fn declared(package: &Path, specifier: &str) -> Option<Value> {
    let manifest = manifest(package);
    LISTS.iter().find_map(|list| manifest[list].get(package_name(specifier)).cloned())
}

/// The folder of a package that the importer's project has as a `file:` or `link:` dependency.
pub(super) fn local_package(importer: &Path, specifier: &str) -> Option<PathBuf> {
    let package = package_around(importer)?;
    local_path(package, &declared(package, specifier)?).filter(|path| path.is_dir())
}

pub(super) fn package_around(path: &Path) -> Option<&Path> {
    path.ancestors().find(|dir| dir.join("package.json").is_file())
}

pub(super) fn package_name(specifier: &str) -> &str {
    let end = specifier.match_indices('/').nth(usize::from(specifier.starts_with('@')));
    end.map_or(specifier, |(end, _)| &specifier[..end])
}

pub(super) fn is_in_package(path: &Path) -> bool {
    path.iter().any(|part| part == "node_modules")
}

/// The installs of one host. Each gave a file from which its packages resolve, or the reason why it failed.
#[derive(Default)]
pub(super) struct Installed(RefCell<HashMap<PathBuf, std::result::Result<PathBuf, String>>>);

impl Installed {
    /// Tries once for each key, since npm takes over a minute to give up. A failure is also a warning: the app may
    /// catch the error, and go on as it would not in a browser.
    fn once(
        &self,
        setting: &Setting,
        key: &Path,
        work: impl FnOnce() -> timetrial::Result<PathBuf>,
    ) -> Result<PathBuf> {
        let mut outcomes = self.0.borrow_mut();
        let outcome = outcomes.entry(key.to_owned()).or_insert_with(|| {
            span(&*setting.monitor, UNTIMED, work).map_err(|why| why.to_string()).inspect_err(|why| {
                let name = key.display();
                setting
                    .monitor
                    .warn(&format!("the packages of {name} are not installed, so what needs them throws: {why}"));
            })
        });
        outcome.clone().map_err(Error::Install)
    }

    /// For packages that the host pins. `files` are their `package.json` and its lock.
    pub fn pinned(&self, setting: &Setting, name: &str, files: &[(&str, &[u8])]) -> Result<PathBuf> {
        self.once(setting, Path::new(name), || install(&setting.project, name, &setting.project.unpack(files)?))
    }

    /// `None` unless the importer's project asks for the package and has installed nothing itself.
    pub fn home_of(&self, setting: &Setting, importer: &Path, specifier: &str) -> Option<Result<PathBuf>> {
        let project = package_around(importer)?;
        if let Some(Ok(home)) = self.0.borrow().get(project) {
            return Some(Ok(home.clone()));
        }
        let is_remote = |version: Value| local_path(project, &version).is_none_or(|path| !path.is_dir());
        let is_installed = is_in_package(project) || project.join("node_modules").exists();
        if is_installed || !declared(project, specifier).is_some_and(is_remote) {
            return None;
        }
        Some(self.once(setting, project, || Ok(install_packages(&setting.project, project)?.join("package.json"))))
    }
}
