//! The pinned app: one build in `.bench/app/<platform>/`, with a manifest that says what it is.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use timetrial::files::{self, Digest, Lock};
use timetrial::note;
use timetrial::project::Project;
use timetrial::terminal::Progress;

use super::{App, Build, Source, mobile, web};
use crate::error::{Error, Result};
use crate::platform::Platform;
use crate::suites::GENERATED;

const MANIFEST: &str = "manifest.json";

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Pin {
    #[serde(skip)]
    pub dir: PathBuf,
    schema_version: u32,
    pub platform: Platform,
    pub bundle_id: String,
    /// The name of the app beside the manifest.
    pub artifact: String,
    /// The fingerprint.
    pub hash: String,
    /// [`Source::hash`] at the time of the build.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source_hash: Option<String>,
    pub sha256: String,
    pub bytes: u64,
    pub source: String,
    pub built_at: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub commit: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Freshness {
    Fresh,
    Stale,
    /// Another program pinned it.
    Unknown,
}

impl Build<'_> {
    fn dir(&self) -> PathBuf {
        let dir = Pin::dir(self.project, self.platform);
        if self.faults { dir.with_file_name(format!("{}-faults", self.platform)) } else { dir }
    }

    /// Where the build's commands write their output.
    pub fn log(&self) -> PathBuf {
        self.dir().with_added_extension("log")
    }
}

impl Pin {
    pub fn dir(project: &Project, platform: Platform) -> PathBuf {
        project.state_dir().join("app").join(platform.id())
    }

    /// `None` if the folder has no manifest.
    pub fn read(dir: &Path) -> Result<Option<Self>> {
        let path = dir.join(MANIFEST);
        if !path.is_file() {
            return Ok(None);
        }
        let pin: Self = files::read_json(&path)?;
        if pin.schema_version != 1 {
            let problem = format!("it has schemaVersion {}, and this program reads only 1", pin.schema_version);
            return Err(timetrial::Error::content(&path, problem).into());
        }
        Ok(Some(Self { dir: dir.to_owned(), ..pin }))
    }

    /// The pin, which is built first if there is none or if `rebuild` says so.
    pub fn ensure(build: &Build<'_>, rebuild: impl FnOnce(&Self) -> Result<bool>) -> Result<Self> {
        let _lock = Lock::acquire(&build.dir().with_added_extension("lock"))?;
        match Self::read(&build.dir()).map_err(|error| rebuild_advice(&error, build.platform))? {
            Some(pin) if !rebuild(&pin)? => pin.for_platform(build.platform),
            _ => Self::build(build),
        }
    }

    /// Builds the app, whatever is pinned. A failed build leaves the old pin as it is.
    pub fn replace(build: &Build<'_>) -> Result<Self> {
        let _lock = Lock::acquire(&build.dir().with_added_extension("lock"))?;
        Self::build(build)
    }

    fn build(build: &Build<'_>) -> Result<Self> {
        note!("building the {} app from {}", build.platform, build.source.dir.display());
        let _progress = Progress::start("building the app");
        files::remove(&build.log())?;
        let source_hash = build.source.hash()?;
        files::replace_dir(&build.dir(), |staging| {
            let is_web = build.platform == Platform::Web;
            let built = if is_web { web::build(build, staging)? } else { mobile::build(build, staging)? };
            let artifact = staging.join(&built.artifact);
            let Digest { sha256, bytes } = files::digest(&artifact, &GENERATED)?;
            let bundle_id = match &build.source.bundle_id {
                Some(id) if is_web => id.clone(),
                None if is_web => web::name(&artifact)?,
                _ => mobile::bundle_id(&artifact, build.platform)?,
            };
            let pin = Self {
                dir: build.dir(),
                schema_version: 1,
                platform: build.platform,
                bundle_id,
                artifact: built.artifact,
                hash: built.fingerprint.unwrap_or_else(|| source_hash.clone()),
                source_hash: Some(source_hash),
                sha256,
                bytes,
                source: built.origin,
                built_at: crate::results::now(),
                commit: build.source.commit(),
            };
            files::write_json(&staging.join(MANIFEST), &pin)?;
            Ok(pin)
        })
    }

    pub fn for_platform(self, platform: Platform) -> Result<Self> {
        if self.platform == platform {
            return Ok(self);
        }
        Err(Error::Failed(format!("{} holds the app for {}, not for {platform}", self.dir.display(), self.platform)))
    }

    pub fn freshness(&self, source: &Source) -> Result<Freshness> {
        Ok(match &self.source_hash {
            None => Freshness::Unknown,
            Some(pinned) if *pinned == source.hash()? => Freshness::Fresh,
            Some(_) => Freshness::Stale,
        })
    }

    /// The app, if it still has the pinned sha256.
    pub fn verified(&self) -> Result<App> {
        let app = App {
            path: self.dir.join(&self.artifact),
            bundle_id: self.bundle_id.clone(),
            hash: self.hash.clone(),
            digest: Some(Digest { sha256: self.sha256.clone(), bytes: self.bytes }),
            is_static: self.platform == Platform::Web,
            ..App::default()
        };
        app.verify().map(|()| app).map_err(|error| rebuild_advice(&error, self.platform))
    }
}

fn rebuild_advice(error: &Error, platform: Platform) -> Error {
    Error::Failed(format!("{error}. `timetrial-bench app build --platform {platform} --force` pins it anew"))
}
