//! The manifest's `frameworks`.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::recipe::Applied;
use super::{CommandLine, unique};
use crate::parse::Format;
use crate::platform::Platform;
use crate::results::BrowserUse;

/// A framework as commands, which run in its folder.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Declared {
    #[serde(default = "web")]
    pub platforms: Vec<Platform>,
    /// Its folder, relative to the manifest. The default is its id.
    pub cwd: Option<PathBuf>,
    /// The runner that `run` starts. Without this and `report`, it is recognised from the command.
    pub recipe: Option<String>,
    /// Prints the version on its first line.
    pub version: Option<CommandLine>,
    pub prepare: Option<CommandLine>,
    /// One repetition; only this command is timed.
    pub run: CommandLine,
    /// Arguments added to `run` when only some tests are selected.
    #[serde(default)]
    pub filter: Vec<String>,
    pub teardown: Option<CommandLine>,
    /// What `run` writes. Without this and a recipe, it is one test that its exit code judges.
    pub report: Option<ReportSpec>,
    /// Whether it attaches to the harness's browser on `web`, or launches its own.
    #[serde(default)]
    pub browser: BrowserUse,
    /// Install its `package.json` as its lock file pins it, and run in a copy of its folder.
    #[serde(default)]
    pub npm: bool,
    /// Give each turn a new `HOME` and `TMPDIR`.
    #[serde(default)]
    pub isolated: bool,
    /// Variables for all of its commands. `null` removes one.
    #[serde(default, deserialize_with = "unique::map")]
    pub env: IndexMap<String, Option<String>>,
    /// The limit for one repetition.
    pub timeout_seconds: Option<f64>,
    #[serde(default)]
    pub residue: ResidueSpec,
    /// What it cannot do, for the report.
    #[serde(default)]
    pub caveats: Vec<String>,
    /// The recipe, once it has been looked up or recognised.
    #[serde(skip)]
    pub applied: Option<Applied>,
}

fn web() -> Vec<Platform> {
    vec![Platform::Web]
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReportSpec {
    /// By default the content decides.
    pub format: Option<Format>,
    /// The file that `run` writes, a glob for several, or `-` for its standard output.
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

impl Declared {
    /// Where the framework `id` of the manifest in `suites_dir` has its files.
    pub fn folder(&self, suites_dir: &Path, id: &str) -> PathBuf {
        let dir = suites_dir.join(self.cwd.as_deref().unwrap_or(Path::new(id)));
        self.cwd.as_ref().and_then(|_| dir.canonicalize().ok()).unwrap_or(dir)
    }

    /// Its own report, else its recipe's.
    pub fn report(&self) -> Option<&ReportSpec> {
        self.report.as_ref().or(self.applied.as_ref().map(|applied| &applied.recipe.report))
    }
}
