//! Finds a project's end-to-end suites, by their runners' configuration files and the scripts of `package.json`.

use std::path::{Path, PathBuf};

use timetrial::note;
use timetrial::text::shell_word;
use walkdir::WalkDir;

use crate::error::{Error, Result};
use crate::manifest::recipe::{Package, Recipe, Recipes};
use crate::suites::GENERATED;

/// Deep enough for `apps/web/`.
const DEPTH: usize = 2;
const CONFIG_EXTENSIONS: [&str; 7] = ["ts", "js", "mts", "mjs", "cts", "cjs", "json"];
const MANAGERS: [(&str, &str); 3] = [("pnpm-lock.yaml", "pnpm"), ("yarn.lock", "yarn"), ("bun.lock", "bun")];

#[derive(Debug, Clone)]
pub struct Suite {
    pub name: String,
    /// Relative to the project.
    pub folder: PathBuf,
    pub command: String,
    pub recipe: Option<String>,
}

/// The suites in `dir`, or if it has none, in the folders below it. To find none is an error.
pub fn suites(recipes: &Recipes, dir: &Path) -> Result<Vec<Suite>> {
    let is_searched = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || (entry.file_type().is_dir() && !name.starts_with('.') && !GENERATED.contains(&&*name))
    };
    let mut suites: Vec<Suite> = Vec::new();
    for entry in WalkDir::new(dir).max_depth(DEPTH).sort_by_file_name().into_iter().filter_entry(is_searched).flatten()
    {
        let (folder, has_package) = (entry.path(), entry.path().join("package.json").is_file());
        let package = if has_package { Package::in_folder(folder).map_err(Error::usage)? } else { Package::default() };
        let found =
            recipes.all().iter().filter_map(|recipe| Some((recipe, command(recipes, recipe, folder, &package)?)));
        let found = Vec::from_iter(found);
        let own_name = (entry.depth() > 0 && found.len() == 1).then(|| entry.file_name().to_string_lossy());
        for (recipe, command) in found {
            let name = unused_name(own_name.as_deref().unwrap_or(&recipe.id), &suites);
            note!("found {name}, in {}: {command}", recipe.name);
            let folder = folder.strip_prefix(dir).unwrap_or(folder).to_owned();
            suites.push(Suite { name, folder, command, recipe: Some(recipe.id.clone()) });
        }
        if entry.depth() == 0 && !suites.is_empty() {
            break;
        }
    }
    if suites.is_empty() {
        let example = "playwright=\"npx playwright test\"";
        return Err(Error::Usage(format!(
            "found no end-to-end suite in {}; name its command, as in {example}",
            dir.display()
        )));
    }
    Ok(suites)
}

/// The project's own script for the runner, and of several the one that does least. Else the runner's usual command.
fn command(recipes: &Recipes, recipe: &Recipe, dir: &Path, package: &Package) -> Option<String> {
    let names =
        recipe.detect.configs.iter().flat_map(|stem| CONFIG_EXTENSIONS.map(|extension| format!("{stem}.{extension}")));
    let config = names.into_iter().find(|name| dir.join(name).is_file());
    if config.is_none() && !recipe.detect.packages.iter().any(|name| package.depends_on(name)) {
        return None;
    }
    let scripts = package.scripts.iter().filter_map(|(name, script)| {
        let command = format!("{} run {}", manager(dir), shell_word(name));
        let (script, runner) = (script.as_str()?, recipes.recognise(&command, dir)?.recipe.id);
        let only_delegates = !script.contains(&recipe.program);
        (runner == recipe.id).then_some((!name.contains("e2e"), only_delegates, script.len(), command))
    });
    let usual = || Some(recipe.detect.run.as_ref()?.replace("{config}", config.as_ref()?));
    scripts.min().map(|(.., command)| command).or_else(usual)
}

/// The one that the lock file is from, if it is installed.
fn manager(dir: &Path) -> &'static str {
    let locked = dir.ancestors().find_map(|dir| MANAGERS.iter().find(|(lock, _)| dir.join(lock).is_file()));
    locked.map(|(_, manager)| *manager).filter(|manager| which::which(manager).is_ok()).unwrap_or("npm")
}

pub fn fits_name(c: char) -> bool {
    c.is_alphanumeric() || "-_.".contains(c)
}

/// A framework's id like `wanted` that none of the suites has.
pub fn unused_name(wanted: &str, suites: &[Suite]) -> String {
    let fitting = wanted.replace(|c| !fits_name(c), "-");
    let stem = Some(fitting.trim_start_matches(|c: char| !c.is_alphanumeric())).filter(|stem| !stem.is_empty());
    let stem = stem.unwrap_or("command");
    let mut names = std::iter::once(stem.to_owned()).chain((2..).map(|number| format!("{stem}-{number}")));
    names.find(|name| suites.iter().all(|suite| suite.name != *name)).unwrap_or_default()
}
