//! The app under test: building it, pinning it, and proving that it stays the same.

mod mobile;
mod pin;
mod server;
mod source;
mod web;

use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};

use timetrial::project::Project;
use timetrial::{files, note};

pub use pin::{Freshness, Pin};
pub use server::Hosting;
pub use source::Source;

use crate::error::{Error, Result};
use crate::manifest::{AppSpec, placeholders};
use crate::options::Subject;
use crate::platform::Platform;
use crate::results::{AppInfo, ServerInfo};
use crate::suites::{GENERATED, Suites};

/// The app under test.
#[derive(Debug, Clone, Default)]
pub struct App {
    /// What was hashed: a folder of static files, an `.app`, an `.apk` or a server's files. Empty if nothing was.
    pub path: PathBuf,
    pub bundle_id: String,
    /// The scheme of its deep links.
    pub scheme: Option<String>,
    /// The value of `{port}`.
    pub port: Option<u16>,
    hash: String,
    digest: Option<files::Digest>,
    /// The harness serves `path`.
    is_static: bool,
    spec: AppSpec,
    /// Where the commands of `spec` run.
    dir: PathBuf,
}

/// How to come by the app of a manifest.
#[derive(Debug, Clone, Copy)]
pub struct Search<'a> {
    pub project: &'a Project,
    pub subject: &'a Subject,
    pub suites: &'a Suites,
    /// What `--app` names.
    pub named: Option<&'a Path>,
    /// Pin the app anew if its source has changed, and do not only warn.
    pub fresh: bool,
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
    /// Runs the manifest's `app.build`, if it has one, and then finds the app. `log` is the build's.
    pub fn build(search: &Search<'_>, log: &Path) -> Result<Self> {
        let manifest = &search.suites.manifest;
        // Elsewhere `{port}` stays the command's own text.
        let port = (manifest.discovers() || manifest.app.url.is_some()).then(free_port).transpose()?;
        if let Some(command) = &manifest.app.build {
            note!("building the app: {command}");
            files::remove(log)?;
            server::build(command, &commands_dir(search)?, port, log)?;
        }
        Ok(Self { port, ..Self::find(search)? })
    }

    /// The app that was named, else the manifest's server or static files, else the pinned app, which is built if there
    /// is none. A suite whose tests are discovered needs no app on `web`, since it may start its own.
    pub fn find(search: &Search<'_>) -> Result<Self> {
        let Search { project, subject, suites, .. } = *search;
        let (platform, spec) = (subject.platform(), &suites.manifest.app);
        let (on_web, named) = (platform == Platform::Web, search.named.map(|path| project.resolve(path)));
        let beside_manifest = |path: &PathBuf| suites.dir(project).map(|dir| dir.join(path));
        let mut app = match (named, &spec.static_files) {
            (named, _) if on_web && spec.url.is_some() => {
                Self::of_server(named.or(spec.hash.as_ref().map(beside_manifest).transpose()?))?
            }
            (Some(path), _) => Self::at(&path, platform)?,
            (None, Some(dir)) if on_web => Self::at(&beside_manifest(dir)?, platform)?,
            (None, _) if Self::is_optional(suites, platform) => Self::default(),
            (None, _) => Self::pinned(search, &Source::of(project, suites)?)?,
        };
        app.is_static = on_web && spec.url.is_none() && app.digest.is_some();
        (app.spec, app.dir) = (spec.clone(), commands_dir(search)?);
        if app.bundle_id.is_empty() {
            app.bundle_id = app.dir.file_name().unwrap_or_default().to_string_lossy().into_owned();
        }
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

    /// Whether the suites run with no app of the harness's, unless they name one.
    pub fn is_optional(suites: &Suites, platform: Platform) -> bool {
        platform == Platform::Web && suites.manifest.discovers() && suites.manifest.app.project.is_none()
    }

    fn of_server(hashed: Option<PathBuf>) -> Result<Self> {
        match hashed {
            Some(path) if !path.exists() => {
                Err(Error::Failed(format!("there is nothing to hash at {}", path.display())))
            }
            Some(path) => Self::hashed(&path, String::new()),
            None => Ok(Self::default()),
        }
    }

    fn pinned(search: &Search<'_>, source: &Source) -> Result<Self> {
        let Search { project, subject, .. } = *search;
        let build = Build { project, subject, source, platform: subject.platform(), eas: false, faults: false };
        let pin = Pin::ensure(&build, |pin| Ok(search.fresh && pin.freshness(source)? != Freshness::Fresh))?;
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
        Ok(Self { is_static: platform == Platform::Web, ..Self::hashed(path, bundle_id)? })
    }

    fn hashed(path: &Path, bundle_id: String) -> Result<Self> {
        let digest = files::digest(path, &GENERATED)?;
        let hash = format!("import:{}", &digest.sha256[..12]);
        Ok(Self { path: path.to_owned(), bundle_id, hash, digest: Some(digest), ..Self::default() })
    }

    /// The address of its own server, with no slash at the end.
    fn url(&self) -> Option<String> {
        let port = |name: &str| self.port.filter(|_| name == "port").map(|port| vec![port.to_string()]);
        Some(placeholders::fill(self.spec.url.as_ref()?, &port).trim_end_matches('/').to_owned())
    }

    /// Fails if the harness's browser could not open it.
    pub fn check_local(&self) -> Result<()> {
        match self.url() {
            Some(url) if !server::Address::parse(&url)?.is_local() => Err(Error::Usage(format!(
                "the harness's browser opens only localhost and 127.0.0.1, not {url}; let the framework launch its own, \
                 with \"browser\": \"own\""
            ))),
            _ => Ok(()),
        }
    }

    /// Fails if its files are no longer those that were hashed.
    pub fn verify(&self) -> Result<()> {
        let Some(then) = &self.digest else { return Ok(()) };
        let now = files::digest(&self.path, &GENERATED)?;
        if now == *then {
            return Ok(());
        }
        let path = self.path.display();
        Err(Error::Failed(format!("the app at {path} has changed: its sha256 is {}, not {}", now.sha256, then.sha256)))
    }

    pub fn info(&self) -> AppInfo {
        let server = |url: &String| ServerInfo {
            url: url.clone(),
            command: self.spec.command.as_ref().map(ToString::to_string),
            reset: self.spec.reset.as_ref().map(ToString::to_string),
        };
        AppInfo {
            bundle_id: self.bundle_id.clone(),
            app_path: self.path.display().to_string(),
            hash: self.hash.clone(),
            sha256: self.digest.as_ref().map(|digest| digest.sha256.clone()).unwrap_or_default(),
            bytes: self.digest.as_ref().map_or(0, |digest| digest.bytes),
            server: self.spec.url.as_ref().map(server),
        }
    }
}

fn commands_dir(search: &Search<'_>) -> Result<PathBuf> {
    let dir = search.suites.dir(search.project)?.join(search.suites.manifest.app.cwd.clone().unwrap_or_default());
    dir.canonicalize().map_err(|cause| Error::Usage(format!("app.cwd: cannot open {}: {cause}", dir.display())))
}

fn free_port() -> Result<u16> {
    let address = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).and_then(|listener| listener.local_addr());
    Ok(address.map_err(timetrial::Error::io("listen on", Path::new("127.0.0.1")))?.port())
}
