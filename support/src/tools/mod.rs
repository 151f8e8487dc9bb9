//! Finds Chromium and Node, and installs pinned npm packages inside the project. Nothing is installed globally.

mod browsers;
mod node;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use serde::de::IgnoredAny;

pub use browsers::{browsers, chromium};
pub use node::Node;

use crate::files::{self, Lock};
use crate::process::Scope;
use crate::terminal::Progress;
use crate::{Result, note};

/// The files that say what to install.
const PACKAGE_FILES: [&str; 3] = ["package.json", "package-lock.json", ".npmrc"];
const INSTALL_TIMEOUT: Duration = Duration::from_secs(1200);

/// The folder of installed tools.
#[derive(Debug, Clone)]
pub struct Tools {
    dir: PathBuf,
}

impl Tools {
    /// Tools in this absolute folder.
    pub fn at(dir: impl Into<PathBuf>) -> Self {
        Self { dir: dir.into() }
    }

    /// The folder.
    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// Where the packages of `source/package.json` are, if they are installed: a folder that holds `node_modules`.
    pub fn installed(&self, name: &str, source: &Path) -> Result<Option<PathBuf>> {
        let dir = self.package_dir(name, source)?;
        Ok(is_complete(&dir).then_some(dir))
    }

    /// Installs the packages of `source/package.json`, as its lock file and `.npmrc` say, unless that is done.
    /// No install script runs. Gives the folder that holds `node_modules`; `source` is left as it is.
    pub fn install(&self, node: &Node, name: &str, source: &Path) -> Result<PathBuf> {
        let dir = self.package_dir(name, source)?;
        let _lock = Lock::acquire(&dir.with_added_extension("lock"))?;
        if !is_complete(&dir) {
            note!("installing {name} into {}", dir.display());
            let _progress = Progress::start(format!("installing {name}"));
            files::replace_dir(&dir, |staging| {
                for file in PACKAGE_FILES.iter().filter(|file| source.join(file).is_file()) {
                    files::copy_tree(&source.join(file), &staging.join(file), &[])?;
                }
                let verb = if staging.join("package-lock.json").is_file() { "ci" } else { "install" };
                let log = dir.with_added_extension("log");
                files::remove(&log)?;
                let npm = node.cmd("npm").args([verb, "--ignore-scripts", "--include=dev", "--no-audit", "--no-fund"]);
                Scope::new().run_ok(&npm.cwd(staging).log(log).timeout(INSTALL_TIMEOUT))
            })?;
        }
        Ok(dir)
    }

    fn package_dir(&self, name: &str, source: &Path) -> Result<PathBuf> {
        let mut contents = files::read(&source.join(PACKAGE_FILES[0]))?;
        contents.extend(PACKAGE_FILES[1..].iter().flat_map(|file| files::read(&source.join(file))).flatten());
        Ok(self.dir.join(format!("{name}-{}", &files::sha256(contents)[..12])))
    }
}

/// Whether the installed packages are still there. Clean-up tools and CI caches drop `node_modules`, or parts of it.
fn is_complete(dir: &Path) -> bool {
    #[derive(Default, Deserialize)]
    #[serde(default, rename_all = "camelCase")]
    struct Names {
        dependencies: BTreeMap<String, IgnoredAny>,
        dev_dependencies: BTreeMap<String, IgnoredAny>,
        optional_dependencies: BTreeMap<String, IgnoredAny>,
        packages: BTreeMap<String, IgnoredAny>,
    }
    let read = |file: &str| files::read_json::<Names>(&dir.join(file)).unwrap_or_default();
    let (wanted, installed) = (read("package.json"), read("node_modules/.package-lock.json"));
    let direct = wanted.dependencies.keys().chain(wanted.dev_dependencies.keys());
    let direct = direct.filter(|name| !wanted.optional_dependencies.contains_key(*name));
    let indirect = installed.packages.keys().filter(|path| path.starts_with("node_modules/"));
    let mut paths = direct.map(|name| dir.join("node_modules").join(name)).chain(indirect.map(|path| dir.join(path)));
    dir.is_dir() && paths.all(|path| path.symlink_metadata().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_installation_that_lost_a_package_no_longer_counts() {
        for lost in ["node_modules", "node_modules/@a/direct", "node_modules/indirect"] {
            let top = tempfile::tempdir().unwrap();
            let (tools, package) = (Tools::at(top.path().join("tools")), r#"{"devDependencies": {"@a/direct": "1"}}"#);
            files::write(&top.path().join("package.json"), package).unwrap();
            let dir = tools.package_dir("app", top.path()).unwrap();
            for (name, contents) in [
                ("package.json", package),
                ("node_modules/.package-lock.json", r#"{"packages": {"node_modules/indirect": {}}}"#),
                ("node_modules/@a/direct/index.js", ""),
                ("node_modules/indirect/index.js", ""),
            ] {
                files::write(&dir.join(name), contents).unwrap();
            }
            assert_eq!(tools.installed("app", top.path()).unwrap(), Some(dir.clone()));
            files::remove(&dir.join(lost)).unwrap();
            assert_eq!(tools.installed("app", top.path()).unwrap(), None, "{lost}");
        }
    }
}
