//! Installs an app's packages and runs its `prepare` commands, in a copy, so that the suite is never written to.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::time::Duration;

use timetrial::files::{self, Lock};
use timetrial::process::Scope;
use timetrial::project::Project;
use timetrial::terminal::Progress;
use timetrial::{Error, Result, note};

use super::source::Source;
use super::{Prepared, Script, Suite};
use crate::modules::install_packages;

const MODULES: &str = "node_modules";
const NOT_COPIED: [&str; 3] = [MODULES, ".bench", ".git"];
/// In a copy, what it was made from.
const STAMP: &str = ".prepared";
const COMMAND_TIMEOUT: Duration = Duration::from_secs(600);

impl Suite {
    /// Gets a script's app ready, unless that is done. One that needs no command and no install runs where it is.
    pub fn prepare(&self, project: &Project, script: &Script) -> Result<Prepared> {
        let suite = self.source.on_disk(project)?;
        let package = script.app.ancestors().find(|dir| suite.join(dir).join("package.json").is_file());
        let present = match self.source {
            Source::Bundled => None,
            Source::Folder(_) => modules_above(&suite.join(package.unwrap_or(Path::new("")))),
        };
        let home = match (package, present) {
            (Some(package), None) => self.copy(
                project,
                script,
                package,
                Some(install_packages(project, &suite.join(package))?.join(MODULES)),
            )?,
            _ if script.commands.is_empty() => suite.clone(),
            (package, present) => self.copy(project, script, package.unwrap_or(Path::new("")), present)?,
        };
        let app = home.join(&script.root).components().collect();
        Ok(Prepared { app, script: home.join(&script.file), original_script: suite.join(&script.file) })
    }

    /// The app's own copy of the suite, with `modules` linked into `package`. It is made again when the suite changes.
    fn copy(&self, project: &Project, script: &Script, package: &Path, modules: Option<PathBuf>) -> Result<PathBuf> {
        let suite = &self.source.on_disk(project)?;
        let origin = suite.join(&script.app);
        let name = origin.file_name().unwrap_or_default().display();
        let id = files::sha256(origin.as_os_str().as_encoded_bytes());
        let dir = project.state_dir().join("ui/apps").join(format!("{name}-{}", &id[..12]));
        let sha256 = self
            .sha256
            .get()
            .cloned()
            .map_or_else(|| files::digest(suite, &NOT_COPIED).map(|digest| digest.sha256), Ok)?;
        let stamp = format!("{} {modules:?}", self.sha256.get_or_init(|| sha256));
        let _lock = Lock::acquire(&dir.with_added_extension("lock"))?;
        if files::read_text(&dir.join(STAMP)).is_ok_and(|made_from| made_from == stamp) {
            return Ok(dir);
        }
        files::replace_dir(&dir, |staging| {
            files::copy_tree(suite, staging, &NOT_COPIED)?;
            let link = staging.join(package).join(MODULES);
            if let Some(modules) = &modules {
                symlink(modules, &link).map_err(Error::io("link", &link))?;
            }
            let log = dir.with_added_extension("log");
            files::remove(&log)?;
            for command in &script.commands {
                note!("preparing {name}: {}", command.join(" "));
                let _progress = Progress::start(format!("preparing {name}"));
                let cmd = project.tools().node()?.cmd(&command[0]).args(&command[1..]).path_first(&link.join(".bin"));
                Scope::new().run_ok(&cmd.cwd(staging.join(&script.app)).log(&log).timeout(COMMAND_TIMEOUT))?;
            }
            files::write(&staging.join(STAMP), &stamp)
        })?;
        Ok(dir)
    }
}

fn modules_above(dir: &Path) -> Option<PathBuf> {
    dir.ancestors().map(|dir| dir.join(MODULES)).find(|modules| modules.is_dir())
}
