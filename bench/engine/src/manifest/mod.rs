//! `manifest.json`: the canonical tests, the app, and the frameworks that a user declares.

mod check;
mod unique;

use std::path::PathBuf;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::parse::Format;
use crate::platform::Platform;

pub const FILE_NAME: &str = "manifest.json";

/// What a suites folder holds.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    #[serde(default, rename = "$schema")]
    _schema: Option<String>,
    #[serde(default, rename = "$comment")]
    _comment: Option<String>,
    #[serde(default)]
    pub app: AppSpec,
    /// The canonical tests, by id.
    #[serde(deserialize_with = "unique::map")]
    pub tests: IndexMap<String, Test>,
    /// Frameworks beside the built-in ones, by id.
    #[serde(default, deserialize_with = "unique::map")]
    pub frameworks: IndexMap<String, Declared>,
    /// What `parity` can break in the app, by id.
    #[serde(default, deserialize_with = "unique::map")]
    pub faults: IndexMap<String, Fault>,
}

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
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Test {
    pub title: String,
    /// What the test does, for people.
    #[serde(default, rename = "steps")]
    _steps: Vec<String>,
    /// The name that each framework's report gives the test. The default is the test's id.
    #[serde(default, deserialize_with = "unique::map")]
    pub native: IndexMap<String, String>,
}

/// A framework as commands. Each is a list of arguments, run in the framework's folder with no shell.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Declared {
    pub platforms: Vec<Platform>,
    /// Prints the version on its first line.
    pub version: Option<Vec<String>>,
    pub prepare: Option<Vec<String>>,
    /// One repetition; only this command is timed.
    pub run: Vec<String>,
    /// Arguments added to `run` when only some tests are selected.
    #[serde(default)]
    pub filter: Vec<String>,
    pub teardown: Option<Vec<String>>,
    pub report: ReportSpec,
    /// Variables for all of its commands.
    #[serde(default, deserialize_with = "unique::map")]
    pub env: IndexMap<String, String>,
    /// The limit for one repetition.
    pub timeout_seconds: Option<f64>,
    #[serde(default)]
    pub residue: ResidueSpec,
    /// What it cannot do, for the report.
    #[serde(default)]
    pub caveats: Vec<String>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReportSpec {
    pub format: Format,
    /// The file that `run` writes, or `-` for its standard output.
    pub path: String,
}

/// What to look for after teardown, beside the processes that the framework is known to have started.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase", default)]
pub struct ResidueSpec {
    /// Regular expressions for command lines. A new process that matches is reported, never killed.
    pub processes: Vec<String>,
    /// The ids of apps that it installs on the device; one that ends in `*` is a prefix.
    pub driver_apps: Vec<String>,
    /// Folders whose growth is reported: absolute, below `~/`, or relative to the framework's folder.
    pub paths: Vec<String>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Fault {
    /// The id of the test that must notice it.
    pub test: String,
    pub description: String,
}

impl Manifest {
    /// An error gives the place of the mistake, and the nearest valid name.
    pub fn parse(json: &str) -> Result<Self, String> {
        let manifest: Self = timetrial::files::parse_json(json).map_err(check::with_suggestion)?;
        check::check(&manifest).map(|()| manifest)
    }

    /// The frameworks that it declares or gives names for, in the order of their turns.
    pub fn named_frameworks(&self) -> Vec<&str> {
        let named = |id: &&str| {
            self.frameworks.contains_key(*id) || self.tests.values().any(|test| test.native.contains_key(*id))
        };
        self.known_frameworks().into_iter().filter(named).collect()
    }

    /// The built-in frameworks, then the declared ones.
    pub fn known_frameworks(&self) -> Vec<&str> {
        let built_in = crate::framework::BUILT_IN.into_iter().filter(|id| !self.frameworks.contains_key(*id));
        built_in.chain(self.frameworks.keys().map(String::as_str)).collect()
    }

    /// The name under which a framework reports a test.
    pub fn native_name<'a>(&'a self, framework: &str, test: &'a str) -> &'a str {
        self.tests.get(test).and_then(|test| test.native.get(framework)).map_or(test, String::as_str)
    }
}

#[cfg(test)]
mod tests;
