//! Finds Chromium and Node, and installs pinned npm packages inside the project. Nothing is installed globally.

mod node;

use std::env;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use node::Node;

use crate::files::{self, Lock};
use crate::process::Scope;
use crate::{Error, Result, note};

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
        Ok(dir.is_dir().then_some(dir))
    }

    /// Installs the packages of `source/package.json`, as its lock file and `.npmrc` say, unless that is done.
    /// No install script runs. Gives the folder that holds `node_modules`; `source` is left as it is.
    pub fn install(&self, node: &Node, name: &str, source: &Path) -> Result<PathBuf> {
        let dir = self.package_dir(name, source)?;
        let _lock = Lock::acquire(&dir.with_added_extension("lock"))?;
        if !dir.is_dir() {
            note!("installing {name} into {}", dir.display());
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

/// Chromium or Chrome: `TIMETRIAL_CHROMIUM`, else the first on `PATH` or in `/Applications`.
pub fn chromium() -> Result<PathBuf> {
    const USUAL: [&str; 6] = [
        "chromium",
        "chromium-browser",
        "google-chrome",
        "google-chrome-stable",
        "/Applications/Chromium.app/Contents/MacOS/Chromium",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    ];
    if let Some(named) = env::var_os("TIMETRIAL_CHROMIUM").filter(|named| !named.is_empty()) {
        return which::which(&named).map_err(|_| Error::Missing {
            what: format!("TIMETRIAL_CHROMIUM names {}, which is no program", named.display()),
            fix: "Correct it or unset it".to_owned(),
        });
    }
    let install =
        if cfg!(target_os = "macos") { "brew install --cask google-chrome" } else { "sudo apt-get install chromium" };
    USUAL.iter().find_map(|name| which::which(name).ok()).ok_or_else(|| Error::Missing {
        what: "Chromium is not installed".to_owned(),
        fix: format!("Run `{install}`, or set TIMETRIAL_CHROMIUM to its path"),
    })
}
