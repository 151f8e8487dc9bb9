//! How one app is loaded: from where, by what, and in which mode.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use timetrial::project::Project;
use timetrial::{files, interrupt};
use url::Url;

use super::Cache;
use super::vite::{self, Vite};
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::sandbox::{ORIGIN, Sandbox};

/// `NODE_ENV`, which also picks the builds of packages.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
pub enum Mode {
    #[default]
    Production,
    Development,
}

impl Mode {
    pub fn name(self) -> &'static str {
        if self == Self::Production { "production" } else { "development" }
    }
}

/// What compiles an app's own files.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Compiler {
    /// The app's own Vite if it has a config that runs, else the built-in loader
    #[default]
    Auto,
    /// The app's own Vite, or fail
    Vite,
    /// The built-in loader, which reads no Vite config and runs none of the app's code in Node
    Builtin,
}

/// The options that say how an app's files become modules.
#[derive(Debug, Clone, Default, clap::Args, Serialize, Deserialize)]
pub struct Loading {
    /// What compiles the app's own files
    #[arg(long, env = "UI_LOADER", value_enum, default_value_t)]
    loader: Compiler,
    /// Vite's mode, which picks .env.NAME [default: that of --mode]
    #[arg(long, env = "UI_VITE_MODE", value_name = "NAME", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    vite_mode: Option<String>,
}

impl Loading {
    /// With an app's own choice of loader, unless the options have made one.
    #[cfg(feature = "automation")]
    pub fn or(&self, loader: Compiler) -> Self {
        Self { loader: if self.loader == Compiler::Auto { loader } else { self.loader }, ..self.clone() }
    }
}

/// What the app's runtime and the Solid compiler's share.
pub struct Setting {
    pub sandbox: Rc<Sandbox>,
    pub project: Project,
    pub cache: Cache,
    pub mode: Mode,
    pub monitor: Rc<dyn Monitor>,
    pub vite: Option<Vite>,
}

impl Setting {
    /// For the app in a canonical folder, with the project's module cache and the built-in loader.
    pub fn new(app: &Path, project: Project, mode: Mode, monitor: Rc<dyn Monitor>) -> Self {
        let (sandbox, cache) = (Rc::new(Sandbox::new(app)), Cache::at(Cache::dir_of(&project)));
        Self { sandbox, cache, project, mode, monitor, vite: None }
    }

    /// Looks at how the app is built. If Vite has to start, it compiles the files in `also` with the page's.
    pub fn with_loader(self, loading: &Loading, also: &[PathBuf]) -> Result<Self> {
        // A mode that was asked for must not be passed over.
        let asks_vite = loading.loader == Compiler::Auto && loading.vite_mode.is_some();
        let compiler = if asks_vite { Compiler::Vite } else { loading.loader };
        let mode = loading.vite_mode.as_deref().unwrap_or(self.mode.name());
        let app = self.sandbox.app();
        let opened = match (compiler, vite::config_of(app)) {
            (Compiler::Vite, None) => return Err(Error::Compile(format!("{} has no Vite config", app.display()))),
            (Compiler::Builtin, _) | (_, None) => None,
            (_, Some(config)) => Some((Vite::open(&self, &config, mode, also), config)),
        };
        let vite = match opened {
            // A config further up counts only if this folder is its `root`.
            Some((Ok(vite), config)) => {
                Some(vite).filter(|vite| config.parent() == Some(app) || vite.config().root == app)
            }
            Some((Err(error), _)) if compiler == Compiler::Vite || interrupt::requested() => return Err(error),
            Some((Err(error), config)) => {
                let config = super::stack::shown(&config);
                self.monitor.warn(&format!(
                    "{config} is not applied, so its plugins, aliases and .env files have no effect. \
                     --loader vite makes this an error, and --loader builtin accepts it. The cause: {error}"
                ));
                None
            }
            None => None,
        };
        let sandbox = match vite.as_ref().map(Vite::config) {
            Some(config) => Sandbox::serving(&config.root, config.base.clone(), config.public_dir.clone()),
            None => Sandbox::serving(app, built_base(&self.sandbox), Some(app.join("public"))),
        };
        Ok(Self { sandbox: Rc::new(sandbox), vite, ..self })
    }

    /// `import.meta.env`.
    pub(super) fn env(&self) -> Value {
        let production = self.mode == Mode::Production;
        match &self.vite {
            Some(vite) => vite.config().env.clone(),
            None => json!({
                "MODE": self.mode.name(),
                "BASE_URL": self.sandbox.base(),
                "PROD": production,
                "DEV": !production,
                "SSR": false,
            }),
        }
    }
}

/// The `base` that an app was built with: what has to be taken off its scripts' paths for them to name its files.
fn built_base(sandbox: &Sandbox) -> String {
    let html = files::read_text(&sandbox.app().join("index.html")).unwrap_or_default();
    let exists = |path: &str| Url::parse(&format!("{ORIGIN}{path}")).is_ok_and(|url| sandbox.file_at(&url).is_some());
    let tags = html.split("<script").skip(1).filter_map(|rest| rest.split('>').next());
    let paths: Vec<&str> = tags
        .filter(|tag| tag.contains("module"))
        .filter_map(|tag| tag.split_once("src=")?.1.trim_start_matches(['"', '\'']).split(['"', '\'', ' ']).next())
        .filter(|path| path.starts_with('/') && !path.starts_with("//"))
        .collect();
    let base = paths.first().filter(|_| !paths.iter().any(|path| exists(path))).and_then(|path| {
        path.match_indices('/').find(|(slash, _)| exists(&path[*slash..])).map(|(slash, _)| &path[..=slash])
    });
    base.unwrap_or("/").to_owned()
}
