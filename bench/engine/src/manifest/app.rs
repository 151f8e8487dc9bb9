//! The manifest's `app`.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Deserialize;

use super::CommandLine;

/// The app under test. Paths are relative to the manifest.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase", default)]
pub struct AppSpec {
    /// An Expo project to build and pin. The default is the example app.
    pub project: Option<PathBuf>,
    /// A folder of static files to serve on `web`, in place of a build.
    #[serde(rename = "static")]
    pub static_files: Option<PathBuf>,
    /// The iOS bundle id and the Android package.
    pub bundle_id: Option<String>,
    /// The scheme of its deep links.
    pub scheme: Option<String>,
    /// Where the app answers on `web`, if it is a server.
    pub url: Option<String>,
    /// Starts the server. Without it, one must be running at `url`.
    pub command: Option<CommandLine>,
    /// Runs once, before the app is hashed and served.
    pub build: Option<CommandLine>,
    /// Runs before each repetition, and is not timed.
    pub reset: Option<CommandLine>,
    /// The folder in which `command`, `build` and `reset` run. The default is the manifest's.
    pub cwd: Option<PathBuf>,
    /// How long the server may take to answer. The default is 60.
    pub ready_seconds: Option<f64>,
    /// A file or folder that the server serves, which is hashed and must not change during the run.
    pub hash: Option<PathBuf>,
}
