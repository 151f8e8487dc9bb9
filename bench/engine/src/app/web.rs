//! The app on `web`: a folder of static files, which Expo exports.

use std::path::Path;
use std::time::Duration;

use timetrial::process::Scope;

use super::{Build, Built};
use crate::error::{Error, Result};

const ARTIFACT: &str = "site";

pub fn build(build: &Build<'_>, into: &Path) -> Result<Built> {
    let node = build.subject.node(build.project, true)?;
    let workspace = build.source.workspace(build.project, &node)?;
    // Metro keeps its cache in TMPDIR; a new one keeps the build with faults apart from the pinned one.
    let scratch = tempfile::tempdir().map_err(timetrial::Error::io("create a folder in", &std::env::temp_dir()))?;
    // Expo exports only to a folder inside the project.
    let exported = workspace.dir.join(".bench/export");
    let export = node
        .cmd("npm")
        .args(["exec", "--no", "--", "expo", "export", "--platform", "web", "--output-dir"])
        .arg(&exported)
        .envs([("CI", "1"), ("EXPO_OFFLINE", "1"), ("EXPO_PUBLIC_E2E", "1")])
        .env("TIMETRIAL_FAULTS", if build.faults { "1" } else { "0" })
        .envs([("TMPDIR", scratch.path()), ("__UNSAFE_EXPO_HOME_DIRECTORY", scratch.path())])
        .cwd(&workspace.dir)
        .log(build.log())
        .timeout(Duration::from_secs(1200));
    Scope::new().run_ok(&export)?;
    timetrial::files::copy_tree(&exported, &into.join(ARTIFACT), &[])?;
    timetrial::files::remove(&exported)?;
    name(&into.join(ARTIFACT))?;
    Ok(Built { artifact: ARTIFACT.to_owned(), fingerprint: None, origin: "build".to_owned() })
}

/// What stands for a bundle id: the folder's name.
pub fn name(dir: &Path) -> Result<String> {
    if !dir.join("index.html").is_file() {
        return Err(Error::Failed(format!("{} is no web app: it must be a folder with an index.html", dir.display())));
    }
    Ok(dir.file_name().unwrap_or(dir.as_os_str()).to_string_lossy().into_owned())
}
