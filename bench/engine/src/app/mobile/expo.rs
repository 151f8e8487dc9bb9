//! A release build on this machine, with Expo and Xcode or Gradle.

use std::path::{Path, PathBuf};

use timetrial::files;
use timetrial::process::Scope;

use super::{Artifact, Site};
use crate::error::{Error, Result};
use crate::platform::Platform;
use crate::tools::xcode;

pub(super) fn build(site: &Site<'_>) -> Result<Artifact> {
    let path = if site.platform == Platform::Ios { ios(site)? } else { android(site)? };
    Ok(Artifact { path, fingerprint: None, origin: "build".to_owned() })
}

fn expo(site: &Site<'_>) -> timetrial::process::Cmd {
    site.cmd("npm").args(["exec", "--no", "--", "expo"]).env("CI", "1")
}

fn ios(site: &Site<'_>) -> Result<PathBuf> {
    xcode::check()?;
    let output = site.scratch.join("ios");
    let run = expo(site).args(["run:ios", "--configuration", "Release", "--device", "generic", "--no-bundler"]);
    Scope::new().run_ok(&run.arg("--output").arg(&output))?;
    the_only(&output, "app")
}

fn android(site: &Site<'_>) -> Result<PathBuf> {
    let project = site.dir.join("android");
    // A folder that is there already may be kept by hand, and prebuild would write over it.
    if !project.is_dir() {
        Scope::new().run_ok(&expo(site).args(["prebuild", "--platform", "android", "--no-install"]))?;
    }
    let output = project.join("app/build/outputs/apk/release");
    files::remove(&output)?;
    Scope::new()
        .run_ok(&site.cmd(project.join("gradlew")).args([":app:assembleRelease", "--no-daemon"]).cwd(&project))?;
    the_only(&output, "apk")
}

fn the_only(dir: &Path, extension: &str) -> Result<PathBuf> {
    let entries = dir.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    match &entries.filter(|path| path.extension() == Some(extension.as_ref())).collect::<Vec<_>>()[..] {
        [one] => Ok(one.clone()),
        found => Err(Error::Failed(format!(
            "the build left {} .{extension} files in {}, not one. Build it yourself, and name it with --app",
            found.len(),
            dir.display()
        ))),
    }
}
