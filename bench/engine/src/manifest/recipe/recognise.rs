//! Finds the runner in a command line, behind launchers such as `npx` and the scripts of a `package.json`.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::IgnoredAny;
use timetrial::files;

use super::Recipe;
use crate::shell;

/// Programs that start one which is among their arguments, and pass the rest on.
const LAUNCHERS: [&str; 19] = [
    "npx",
    "pnpx",
    "bunx",
    "npm",
    "pnpm",
    "yarn",
    "bun",
    "corepack",
    "node",
    "tsx",
    "env",
    "cross-env",
    "dotenv",
    "xvfb-run",
    "exec",
    "time",
    "timeout",
    "nice",
    "nyc",
];
const MANAGERS: [&str; 4] = ["npm", "pnpm", "yarn", "bun"];
/// A package manager's options that name the package's folder.
const FOLDER_OPTIONS: [&str; 4] = ["--prefix", "--dir", "--cwd", "-C"];
/// How deep scripts may call each other.
const MAX_SCRIPTS: usize = 8;

/// Where arguments for the runner go. The default is the end of the command.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Place {
    /// The offset in the line.
    pub at: Option<usize>,
    /// How many `--` must come first, for each npm on the way to pass them on.
    pub separators: usize,
}

/// What is read of a `package.json`.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Package {
    pub scripts: IndexMap<String, serde_json::Value>,
    dependencies: IndexMap<String, IgnoredAny>,
    dev_dependencies: IndexMap<String, IgnoredAny>,
}

impl Package {
    pub fn in_folder(dir: &Path) -> timetrial::Result<Self> {
        files::read_json(&dir.join("package.json"))
    }

    pub fn depends_on(&self, name: &str) -> bool {
        self.dependencies.contains_key(name) || self.dev_dependencies.contains_key(name)
    }
}

struct Found<'a> {
    recipe: &'a Recipe,
    place: Place,
    /// Whether arguments at `place` reach it. A script passes them only to its last command.
    reachable: bool,
}

/// `None` also for a line with two runners, since the second would overwrite the report of the first.
pub fn find<'a>(recipes: &'a [Recipe], line: &str, dir: &Path) -> Option<(&'a Recipe, Place)> {
    let [found] = <[Found<'a>; 1]>::try_from(runners(recipes, line, dir, MAX_SCRIPTS)).ok()?;
    (found.reachable || found.recipe.args.is_empty()).then_some((found.recipe, found.place))
}

fn runners<'a>(recipes: &'a [Recipe], line: &str, dir: &Path, depth: usize) -> Vec<Found<'a>> {
    let (mut dir, mut all) = (dir.to_owned(), Vec::new());
    for simple in shell::commands(line) {
        let words = Vec::from_iter(simple.words.iter().map(String::as_str).skip_while(|word| is_assignment(word)));
        if let ["cd", to] = words[..] {
            dir = dir.join(to);
        }
        let kept_by_npm = words.iter().any(|word| program(word) == "npm") && !words.contains(&"--");
        let separators = usize::from(kept_by_npm);
        if let Some((script, dir)) = script(&words, &dir).filter(|_| depth > 0) {
            let end = shell::commands(&script).last().map(|last| last.end);
            all.extend(runners(recipes, &script, &dir, depth - 1).into_iter().map(|inner| Found {
                reachable: inner.reachable && inner.place.at == end && !inner.recipe.is_excluded(&words),
                place: Place { at: Some(simple.end), separators: separators + inner.place.separators },
                ..inner
            }));
        } else if let Some(recipe) = recipes.iter().find(|recipe| recipe.is_run_by(&words)) {
            let place = Place { at: Some(simple.end), separators };
            all.push(Found { recipe, place, reachable: true });
        }
    }
    all
}

/// The script that a package manager among these words runs, and its folder.
fn script(words: &[&str], dir: &Path) -> Option<(String, PathBuf)> {
    let manager = candidates(words).find(|at| MANAGERS.contains(&program(words[*at])))?;
    let (mut args, mut dir) = (words[manager + 1..].iter().copied(), dir.to_owned());
    let name = loop {
        let word = args.next()?;
        match word.split_once('=') {
            Some((option, value)) if FOLDER_OPTIONS.contains(&option) => dir = dir.join(value),
            _ if FOLDER_OPTIONS.contains(&word) => dir = dir.join(args.next()?),
            _ if word.starts_with('-') || word == "run" || word == "run-script" => {}
            _ => break word,
        }
    };
    let dir = dir.ancestors().find(|dir| dir.join("package.json").is_file())?;
    Some((Package::in_folder(dir).ok()?.scripts.get(name)?.as_str()?.to_owned(), dir.to_owned()))
}

/// The positions at which a program may stand: the first, or any after a launcher.
fn candidates(words: &[&str]) -> std::ops::Range<usize> {
    let launched = words.first().is_some_and(|first| LAUNCHERS.contains(&program(first)));
    0..if launched { words.len() } else { words.len().min(1) }
}

impl Recipe {
    fn is_run_by(&self, words: &[&str]) -> bool {
        candidates(words).filter(|at| program(words[*at]) == self.program).any(|at| {
            let args = &words[at + 1..];
            self.with.iter().all(|word| args.contains(&word.as_str())) && !self.is_excluded(args)
        })
    }

    fn is_excluded(&self, args: &[&str]) -> bool {
        args.iter().any(|arg| self.without.iter().any(|option| arg.split('=').next() == Some(option)))
    }
}

/// A program's name without its folder, or the version that `npx` takes.
fn program(word: &str) -> &str {
    let name = word.rsplit('/').next().unwrap_or(word);
    name.split('@').next().unwrap_or(name)
}

fn is_assignment(word: &str) -> bool {
    word.split_once('=').is_some_and(|(name, _)| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'))
}
