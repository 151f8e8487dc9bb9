//! What `race` and `import` are told on the command line, and the manifest that it amounts to.

use std::path::Path;
use std::time::Duration;

use clap::Args;
use indexmap::IndexMap;
use serde_json::{Value, json};
use timetrial::cli::Time;
use timetrial::note;
use timetrial::text::suggest;

use super::detect::{self, Suite};
use crate::error::{Error, Result};
use crate::manifest::recipe::Recipes;
use crate::platform::Platform;
use crate::{shell, suites};

#[derive(Debug, Args)]
#[command(next_help_heading = "Your project")]
pub struct Commands {
    /// A suite's name and the shell command that runs it [default: the suites that are found in the project]
    #[arg(value_name = "NAME=COMMAND", help_heading = "Arguments")]
    pub commands: Vec<String>,
    /// The command that starts the app's server
    #[arg(long, env = "BENCH_SERVE", value_name = "COMMAND", requires = "url")]
    serve: Option<String>,
    /// Where the app answers; the commands get it as BENCH_APP_URL
    #[arg(long, env = "BENCH_URL")]
    url: Option<String>,
    /// A command to run once, before the app is served
    #[arg(long, env = "BENCH_BUILD", value_name = "COMMAND")]
    build: Option<String>,
    /// A command to run before each repetition, untimed
    #[arg(long, env = "BENCH_RESET", value_name = "COMMAND")]
    reset: Option<String>,
    /// How long the server may take to answer [default: 60s]
    #[arg(long, env = "BENCH_READY_TIMEOUT", value_name = "TIME", value_parser = Time::WITH_UNIT, requires = "url")]
    ready_timeout: Option<Duration>,
    /// The reports of the commands that start no known runner; NAME=GLOB is for one command
    #[arg(long, env = "BENCH_REPORT", value_name = "[NAME=]GLOB")]
    report: Vec<String>,
}

impl Commands {
    /// The manifest for the project in `dir`. `to_project` is the path from the manifest's folder to that.
    pub fn manifest(&self, dir: &Path, to_project: &Path, platform: Platform) -> Result<Value> {
        let recipes = Recipes::load(&dir.join(suites::DIR)).map_err(Error::Usage)?;
        let suites = if self.commands.is_empty() { detect::suites(&recipes, dir)? } else { self.named(&recipes, dir)? };
        let reports = self.reports(&suites)?;
        let mut frameworks = serde_json::Map::new();
        for suite in &suites {
            let cwd: std::path::PathBuf = to_project.join(&suite.folder).components().collect();
            let mut framework = json!({ "cwd": cwd, "run": suite.command });
            let name = suite.name.as_str();
            match (reports.get(name), &suite.recipe) {
                (Some(path), _) => framework["report"] = json!({ "path": path }),
                (None, Some(recipe)) => framework["recipe"] = json!(recipe),
                (None, None) => note!(
                    "{name}: `{}` is timed as one test, since it does not start exactly one known runner; --report \
                     names its report",
                    suite.command
                ),
            }
            match platform {
                Platform::Web => framework["browser"] = json!("own"),
                Platform::Ios | Platform::Android => framework["platforms"] = json!([platform]),
            }
            frameworks.insert(suite.name.clone(), framework);
        }
        Ok(json!({ "app": self.app(to_project), "frameworks": frameworks }))
    }

    fn app(&self, to_project: &Path) -> Value {
        let texts = [("url", &self.url), ("command", &self.serve), ("build", &self.build), ("reset", &self.reset)];
        let mut app = json!({ "cwd": to_project });
        for (key, text) in texts.into_iter().filter_map(|(key, text)| Some((key, text.as_ref()?))) {
            app[key] = json!(text);
        }
        if let Some(limit) = self.ready_timeout {
            app["readySeconds"] = json!(limit.as_secs_f64());
        }
        app
    }

    fn named(&self, recipes: &Recipes, dir: &Path) -> Result<Vec<Suite>> {
        let mut suites: Vec<Suite> = Vec::new();
        for argument in &self.commands {
            let (given, command) = split_name(argument);
            if command.trim().is_empty() {
                return Err(Error::Usage(format!("`{argument}` has no command; write NAME=\"COMMAND\"")));
            }
            let recipe = recipes.recognise(command, dir).map(|applied| applied.recipe.id);
            let name = match given {
                Some(name) if suites.iter().any(|suite| suite.name == name) => {
                    return Err(Error::Usage(format!("two commands are named `{name}`")));
                }
                Some(name) => name.to_owned(),
                None => detect::unused_name(&recipe.clone().unwrap_or_else(|| program_of(command)), &suites),
            };
            suites.push(Suite { name, folder: "".into(), command: command.to_owned(), recipe });
        }
        Ok(suites)
    }

    /// The globs by suite. One without a name is for the suites that have no recipe, or else for all.
    fn reports<'a>(&'a self, suites: &'a [Suite]) -> Result<IndexMap<&'a str, &'a str>> {
        let names = || suites.iter().map(|suite| suite.name.as_str());
        let (mut reports, mut unnamed) = (IndexMap::new(), None);
        for argument in &self.report {
            let earlier = match split_name(argument) {
                (Some(name), glob) if names().any(|known| known == name) => reports.insert(name, glob),
                (Some(name), _) => {
                    return Err(Error::Usage(format!(
                        "--report: no command is named `{name}`; {}",
                        suggest(name, names())
                    )));
                }
                (None, glob) => unnamed.replace(glob),
            };
            if let Some(earlier) = earlier {
                return Err(Error::Usage(format!("--report: `{earlier}` and `{argument}` are for the same command")));
            }
        }
        let all_known = suites.iter().all(|suite| suite.recipe.is_some());
        for suite in suites.iter().filter(|suite| all_known || suite.recipe.is_none()) {
            reports.extend(
                unnamed.filter(|_| !reports.contains_key(suite.name.as_str())).map(|glob| (suite.name.as_str(), glob)),
            );
        }
        Ok(reports)
    }
}

/// The name before the first `=`, if what stands there could be one.
fn split_name(argument: &str) -> (Option<&str>, &str) {
    match argument.split_once('=') {
        Some((name, rest)) if !name.is_empty() && name.chars().all(detect::fits_name) => (Some(name), rest),
        _ => (None, argument),
    }
}

fn program_of(command: &str) -> String {
    let first = shell::commands(command).into_iter().flat_map(|simple| simple.words).next().unwrap_or_default();
    first.rsplit('/').next().unwrap_or_default().to_owned()
}
