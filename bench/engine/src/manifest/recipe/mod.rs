//! Recipes: for each test runner, as data, how to know its command and how to make it write a report.

mod recognise;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use timetrial::files;
use timetrial::text::suggest;

pub use recognise::{Package, Place};

use super::{CommandLine, Declared, ReportSpec, unique};

/// The folder of recipes, beside a manifest and in the bundled suites.
const DIR: &str = "recipes";
const FILE_NAME: &str = "recipe.json";

/// `recipes/<id>/recipe.json`.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Recipe {
    #[serde(skip)]
    pub id: String,
    /// The files of its folder, with their paths in it.
    #[serde(skip)]
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// The runner's name, for people.
    pub name: String,
    /// Other ids that it answers to.
    #[serde(default)]
    pub aliases: Vec<String>,
    /// The runner's program.
    pub program: String,
    /// Words that must follow the program.
    #[serde(default)]
    pub with: Vec<String>,
    /// Options with which the recipe does not apply.
    #[serde(default)]
    pub without: Vec<String>,
    /// Arguments that make it write `report`. `{recipe}` is a folder with the recipe's files.
    #[serde(default)]
    pub args: Vec<String>,
    /// Variables that do so. `{inherited}` is the value that one had.
    #[serde(default, deserialize_with = "unique::map")]
    pub env: IndexMap<String, String>,
    pub report: ReportSpec,
    /// Arguments added when only some tests are selected.
    #[serde(default)]
    pub filter: Vec<String>,
    /// Arguments added for `--retries`.
    #[serde(default)]
    pub retries: Vec<String>,
    /// The npm package whose version is the runner's.
    pub package: Option<String>,
    /// Prints the version of a runner that is no package.
    pub version: Option<CommandLine>,
    /// What its reports cannot tell.
    #[serde(default)]
    pub caveats: Vec<String>,
    /// How `import` finds a suite of this runner.
    #[serde(default)]
    pub detect: Detect,
    /// The framework's entry in the manifest that `init` writes, with the files in `starter/`.
    pub starter: Option<serde_json::Value>,
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Detect {
    /// Names of its configuration file, without the extension. One of them shows a suite.
    pub configs: Vec<String>,
    /// The command for such a suite, where no script runs it. `{config}` is the file.
    pub run: Option<String>,
    /// For a runner of any kind of test: a script shows a suite only if the project depends on one of these.
    pub packages: Vec<String>,
}

/// A recipe, and where its arguments go in a framework's command.
#[derive(Debug, Clone)]
pub struct Applied {
    pub recipe: Recipe,
    pub place: Place,
}

#[derive(Debug, Clone)]
pub struct Recipes(Vec<Recipe>);

impl Recipes {
    pub fn bundled() -> Result<Self, String> {
        let below = |(name, contents): &(&str, &[u8])| {
            Some((Path::new(name).strip_prefix(DIR).ok()?.to_owned(), contents.to_vec()))
        };
        Self::parse(Path::new(DIR), timetrial_suites::BENCH.iter().filter_map(below))
    }

    /// Those in `recipes/` of this folder, then the bundled ones of other ids.
    pub fn load(suites_dir: &Path) -> Result<Self, String> {
        let (dir, mut found) = (suites_dir.join(DIR), Vec::new());
        let folders = dir.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        for folder in folders.filter(|folder| folder.join(FILE_NAME).is_file()) {
            for name in files::list(&folder, &["node_modules"]).map_err(|error| error.to_string())? {
                let path = folder.join(name);
                let contents = if path.ends_with(FILE_NAME) {
                    files::read_text(&path).map(String::into_bytes)
                } else {
                    files::read(&path)
                };
                let below = path.strip_prefix(&dir).unwrap_or(&path).to_owned();
                found.push((below, contents.map_err(|error| error.to_string())?));
            }
        }
        found.sort();
        let Self(mut recipes) = Self::parse(&dir, found)?;
        let mut bundled = Self::bundled()?.0;
        bundled.retain(|recipe| recipes.iter().all(|own| own.id != recipe.id));
        recipes.append(&mut bundled);
        Ok(Self(recipes))
    }

    /// `found` has the files below `dir`.
    fn parse(dir: &Path, found: impl IntoIterator<Item = (PathBuf, Vec<u8>)>) -> Result<Self, String> {
        let mut folders: IndexMap<String, Vec<(PathBuf, Vec<u8>)>> = IndexMap::new();
        for (path, contents) in found {
            let mut parts = path.iter();
            let id = parts.next().unwrap_or_default().to_string_lossy().into_owned();
            folders.entry(id).or_default().push((parts.collect(), contents));
        }
        let mut recipes = Vec::new();
        for (id, files) in folders {
            let Some((_, json)) = files.iter().find(|(name, _)| name == Path::new(FILE_NAME)) else { continue };
            let recipe: Recipe = files::parse_json(&String::from_utf8_lossy(json)).map_err(|problem| {
                format!("{}: {}", dir.join(&id).join(FILE_NAME).display(), super::check::with_suggestion(problem))
            })?;
            recipes.push(Recipe { id, files, ..recipe });
        }
        Ok(Self(recipes))
    }

    pub fn all(&self) -> &[Recipe] {
        &self.0
    }

    /// The recipe of this id or alias.
    pub fn named(&self, name: &str) -> Result<&Recipe, String> {
        let names = || self.0.iter().flat_map(|recipe| recipe.names().map(move |name| (name, recipe)));
        names()
            .find(|(known, _)| *known == name)
            .map(|(_, recipe)| recipe)
            .ok_or_else(|| format!("there is no recipe `{name}`; {}", suggest(name, names().map(|(known, _)| known))))
    }

    /// The one runner that a command line starts in `dir`, also through the scripts of a `package.json`.
    pub fn recognise(&self, line: &str, dir: &Path) -> Option<Applied> {
        recognise::find(&self.0, line, dir).map(|(recipe, place)| Applied { recipe: recipe.clone(), place })
    }

    /// The recipe that a framework in `dir` names, or else needs and is recognised by.
    pub fn for_framework(&self, declared: &Declared, dir: &Path) -> Result<Option<Applied>, String> {
        let line = declared.run.to_string();
        let Some(name) = &declared.recipe else {
            return Ok(declared.report.is_none().then(|| self.recognise(&line, dir)).flatten());
        };
        let recipe = self.named(name)?;
        let place = recognise::find(std::slice::from_ref(recipe), &line, dir).map(|(_, place)| place);
        Ok(Some(Applied { recipe: recipe.clone(), place: place.unwrap_or_default() }))
    }
}

impl Recipe {
    fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.id).chain(&self.aliases).map(String::as_str)
    }
}
