//! `manifest.json`: the app, the frameworks that a user declares, and the canonical tests if there are any.

mod app;
mod check;
mod command;
mod declared;
pub mod placeholders;
pub mod recipe;
mod unique;

use std::path::{Path, PathBuf};
use std::time::Duration;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

pub use app::AppSpec;
pub use command::CommandLine;
pub use declared::{Declared, ReportSpec, ResidueSpec};

use self::recipe::Recipes;

pub const FILE_NAME: &str = "manifest.json";

/// The frameworks that need no declaration, in the order of their turns.
pub const BUILT_IN: [&str; 5] = ["warden", "argent", "agent-device", "tester-army", "playwright"];

/// The longest time limit.
pub const LONGEST: Duration = Duration::from_secs(7 * 86_400);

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
    /// The canonical tests, by id. Without them, the tests are those that each framework reports.
    #[serde(default, deserialize_with = "unique::filled_map")]
    pub tests: IndexMap<String, Test>,
    /// Frameworks beside the built-in ones, by id.
    #[serde(default, deserialize_with = "unique::map")]
    pub frameworks: IndexMap<String, Declared>,
    /// What `parity` can break in the app, by id.
    #[serde(default, deserialize_with = "unique::map")]
    pub faults: IndexMap<String, Fault>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Test {
    pub title: String,
    /// What the test does, for people.
    #[serde(default, rename = "steps")]
    _steps: Vec<String>,
    /// The name that each framework's report gives the test. The default is a test named or titled as its id.
    #[serde(default, deserialize_with = "unique::map")]
    pub native: IndexMap<String, String>,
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

    /// Gives each declared framework the recipe that it names or needs. `dir` is the manifest's folder.
    pub fn apply(&mut self, recipes: &Recipes, dir: &Path) -> Result<(), String> {
        for (id, declared) in &mut self.frameworks {
            let applied = recipes.for_framework(declared, &declared.folder(dir, id));
            declared.applied = applied.map_err(|problem| format!("frameworks.{id}.recipe: {problem}"))?;
            if declared.report().is_none() && !self.tests.is_empty() {
                return Err(format!(
                    "frameworks.{id}: missing field `report`, and `run` starts no runner that has a recipe"
                ));
            }
        }
        Ok(())
    }

    /// Whether the tests are those of the frameworks' reports.
    pub fn discovers(&self) -> bool {
        self.tests.is_empty()
    }

    /// Where a framework of the manifest in `dir` has its files.
    pub fn folder(&self, dir: &Path, id: &str) -> PathBuf {
        self.frameworks.get(id).map_or_else(|| dir.join(id), |declared| declared.folder(dir, id))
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
        let built_in = BUILT_IN.into_iter().filter(|id| !self.frameworks.contains_key(*id));
        built_in.chain(self.frameworks.keys().map(String::as_str)).collect()
    }

    /// The name under which a framework reports a test.
    pub fn native_name<'a>(&'a self, framework: &str, test: &'a str) -> &'a str {
        self.tests.get(test).and_then(|test| test.native.get(framework)).map_or(test, String::as_str)
    }
}

/// A time limit from a number of seconds.
pub fn time_limit(seconds: f64) -> Result<Duration, String> {
    let valid = seconds > 0.0 && seconds <= LONGEST.as_secs_f64();
    valid.then(|| Duration::from_secs_f64(seconds)).ok_or_else(|| "it must be above zero and at most a week".to_owned())
}

#[cfg(test)]
mod tests;
