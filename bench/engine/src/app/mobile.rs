//! Building and recognising the app for iOS and Android.

mod cached;
mod expo;
mod identity;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use timetrial::files;
use timetrial::process::Cmd;
use timetrial::tools::Node;

use super::{Build, Built};
use crate::error::{Error, Result};
use crate::platform::Platform;

const BUILD_TIMEOUT: Duration = Duration::from_secs(90 * 60);

/// Where a build takes place.
struct Site<'a> {
    platform: Platform,
    /// The project, with its packages.
    dir: &'a Path,
    /// Whether that is our copy of it.
    is_copy: bool,
    scratch: &'a Path,
    node: &'a Node,
    log: PathBuf,
}

/// A build, where its maker left it.
struct Artifact {
    path: PathBuf,
    fingerprint: Option<String>,
    origin: String,
}

impl Site<'_> {
    fn cmd(&self, program: impl AsRef<OsStr>) -> Cmd {
        let cmd = self.node.cmd(program).cwd(self.dir).log(&self.log).timeout(BUILD_TIMEOUT);
        // The EAS CLI refuses a folder that git does not track.
        cmd.env("EXPO_PUBLIC_E2E", "1").env("TIMETRIAL_FAULTS", "0").envs(self.is_copy.then_some(("EAS_NO_VCS", "1")))
    }
}

fn extension(platform: Platform) -> &'static str {
    if platform == Platform::Ios { "app" } else { "apk" }
}

/// Puts the `.app` or `.apk` into `into`.
pub fn build(build: &Build<'_>, into: &Path) -> Result<Built> {
    if build.faults {
        return Err(Error::usage("faults can be seeded only in the web app"));
    }
    let node = build.subject.node(build.project, true)?;
    let workspace = build.source.workspace(build.project, &node)?;
    let scratch = tempfile::tempdir().map_err(timetrial::Error::io("create a folder in", &std::env::temp_dir()))?;
    let site = Site {
        platform: build.platform,
        dir: &workspace.dir,
        is_copy: workspace.dir != build.source.dir,
        scratch: scratch.path(),
        node: &node,
        log: build.log(),
    };
    let earlier = match cached::from_warden(&site, build.eas)? {
        None if build.eas => cached::from_eas(&site)?,
        found => found,
    };
    let Artifact { path, fingerprint, origin } = earlier.map_or_else(|| expo::build(&site), Ok)?;
    let artifact = format!("app.{}", extension(build.platform));
    files::copy_tree(&path, &into.join(&artifact), &[])?;
    Ok(Built { artifact, fingerprint, origin })
}

/// The bundle id or package of a bare `.app` or `.apk`; an error if it is not one for the platform.
pub fn bundle_id(path: &Path, platform: Platform) -> Result<String> {
    let (wanted, title) = (extension(platform), platform.title());
    match platform {
        _ if path.extension() != Some(wanted.as_ref()) => Err(Error::Failed(format!(
            "{} is no app for {title}: it must be an .{wanted} or a pinned folder",
            path.display()
        ))),
        Platform::Ios => Ok(identity::of_app(path)?),
        _ => Ok(identity::of_apk(path)?),
    }
}
