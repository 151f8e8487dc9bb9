//! The app under test: building it, pinning it, and proving that it stays the same.

mod mobile;
mod pin;
mod source;
mod web;

use std::path::{Path, PathBuf};

use timetrial::project::Project;
use timetrial::{files, note};

pub use pin::{Freshness, Pin};
pub use source::Source;

use crate::error::{Error, Result};
use crate::options::Subject;
use crate::platform::Platform;
use crate::results::AppInfo;
use crate::suites::{GENERATED, Suites};

/// A verified app.
#[derive(Debug, Clone)]
pub struct App {
    /// A folder of static files, an `.app` or an `.apk`.
    pub path: PathBuf,
    pub bundle_id: String,
    /// The scheme of its deep links.
    pub scheme: Option<String>,
    hash: String,
    digest: files::Digest,
}

/// An order to build the app.
#[derive(Debug, Clone, Copy)]
pub struct Build<'a> {
    pub project: &'a Project,
    pub subject: &'a Subject,
    pub source: &'a Source,
    pub platform: Platform,
    /// Also look the build up on EAS.
    pub eas: bool,
    /// Make the separate build that has the seeded faults.
    pub faults: bool,
}

/// What a builder put into the pin's folder.
#[derive(Debug, Clone)]
pub struct Built {
    /// Its file name.
    pub artifact: String,
    /// The builder's own fingerprint; without one, the hash of the source serves.
    pub fingerprint: Option<String>,
    /// `build`, `cache` or `eas`.
    pub origin: String,
}

impl App {
    /// The app that was named, else the manifest's static files, else the pinned app, which is built if there is none.
    pub fn find(project: &Project, subject: &Subject, suites: &Suites, named: Option<&Path>) -> Result<Self> {
        let (platform, spec) = (subject.platform(), &suites.manifest.app);
        let mut app = match (named, &spec.static_files) {
            (Some(path), _) => Self::at(&project.resolve(path), platform)?,
            (None, Some(dir)) if platform == Platform::Web => Self::at(&suites.dir(project)?.join(dir), platform)?,
            (None, _) => Self::pinned(project, subject, &Source::of(project, suites)?)?,
        };
        app.scheme = spec.scheme.clone().or(app.scheme);
        match &spec.bundle_id {
            Some(wanted) if platform != Platform::Web && *wanted != app.bundle_id => Err(Error::Failed(format!(
                "{} is the app {}, but the manifest's suites are for {wanted}",
                app.path.display(),
                app.bundle_id
            ))),
            _ => Ok(app),
        }
    }

    fn pinned(project: &Project, subject: &Subject, source: &Source) -> Result<Self> {
        let build = Build { project, subject, source, platform: subject.platform(), eas: false, faults: false };
        let pin = Pin::ensure(&build, |_| Ok(false))?;
        if pin.freshness(source)? == Freshness::Stale {
            let command = format!("timetrial-bench app build --platform {}", build.platform);
            note!("warning: the app's source has changed since it was pinned; `{command}` pins it anew");
        }
        Ok(Self { scheme: source.scheme.clone(), ..pin.verified()? })
    }

    /// A pinned folder or a bare app, used where it is.
    pub fn at(path: &Path, platform: Platform) -> Result<Self> {
        if !path.exists() {
            return Err(Error::Failed(format!("there is no app at {}", path.display())));
        }
        // A web app may have a `manifest.json` of its own.
        if !path.join("index.html").is_file()
            && let Some(pin) = Pin::read(path)?
        {
            return pin.for_platform(platform)?.verified();
        }
        let bundle_id = if platform == Platform::Web { web::name(path)? } else { mobile::bundle_id(path, platform)? };
        let digest = files::digest(path, &GENERATED)?;
        Ok(Self {
            path: path.to_owned(),
            bundle_id,
            scheme: None,
            hash: format!("import:{}", &digest.sha256[..12]),
            digest,
        })
    }

    /// Fails if its files are no longer those that were hashed.
    pub fn verify(&self) -> Result<()> {
        let now = files::digest(&self.path, &GENERATED)?;
        if now == self.digest {
            return Ok(());
        }
        Err(Error::Failed(format!(
            "the app at {} has changed: its sha256 is {}, not {}",
            self.path.display(),
            now.sha256,
            self.digest.sha256
        )))
    }

    pub fn info(&self) -> AppInfo {
        AppInfo {
            bundle_id: self.bundle_id.clone(),
            app_path: self.path.display().to_string(),
            hash: self.hash.clone(),
            sha256: self.digest.sha256.clone(),
            bytes: self.digest.bytes,
            server: None,
        }
    }
}
