//! A framework that the manifest declares as commands, with what its recipe adds to them.

use std::path::{Path, PathBuf};
use std::time::Duration;

use timetrial::files;
use timetrial::process::{Cmd, capture};

use super::report_files::ReportFiles;
use super::{Context, Evidence, Invocation, Placement, Profile, RepPlan, Setup};
use crate::error::{Error, Result};
use crate::manifest::placeholders::{Values, fill};
use crate::manifest::recipe::Recipe;
use crate::manifest::{CommandLine, Declared};
use crate::npm;

const UNKNOWN: &str = "unknown";

impl Declared {
    fn recipe(&self) -> Option<&Recipe> {
        self.applied.as_ref().map(|applied| &applied.recipe)
    }

    pub(super) fn profile(&self) -> Profile {
        let recipe = self.recipe();
        Profile {
            placement: match (self.npm, self.isolated) {
                (false, false) => Placement::InPlace,
                (false, true) => Placement::InPlaceIsolated,
                (true, false) => Placement::Copy,
                (true, true) => Placement::Isolated,
            },
            npm: self.npm,
            declared: true,
            shares_folder: self.cwd.is_some(),
            browser: self.browser,
            program: recipe.and_then(|recipe| recipe.package.clone()),
            retries: self.takes_retries() || recipe.is_some_and(|recipe| !recipe.retries.is_empty()),
            timeout: self.timeout_seconds.map(Duration::from_secs_f64),
            residue: self.residue.clone(),
            caveats: self.caveats.iter().chain(recipe.iter().flat_map(|recipe| &recipe.caveats)).cloned().collect(),
            ..Profile::default()
        }
    }

    fn takes_retries(&self) -> bool {
        self.env.values().flatten().chain([&self.run.to_string()]).any(|text| text.contains("{retries}"))
    }

    pub(super) fn doctor(&self, setup: &Setup) -> Result<String> {
        // `prepare` may be what installs the program of `run`, so only the first command is looked for.
        for command in [self.version.as_ref(), self.prepare.as_ref().or(Some(&self.run))].into_iter().flatten() {
            self.find_program(command, setup)?;
        }
        let (None, Some(recipe)) = (&self.version, self.recipe()) else {
            return self.version.as_ref().map_or(Ok(UNKNOWN.to_owned()), |command| self.print_version(command, setup));
        };
        let version = match &recipe.version {
            Some(command) => Some(self.print_version(command, setup)?),
            None => recipe.package.as_ref().and_then(|package| setup.package_version(package).ok()),
        };
        // The runner's version must not pass for that of a framework which only uses it, as Selenium uses Mocha.
        Ok(match version {
            Some(version) if setup.id == recipe.id => version,
            Some(version) => format!("{} {version}", recipe.name),
            None => UNKNOWN.to_owned(),
        })
    }

    fn print_version(&self, command: &CommandLine, setup: &Setup) -> Result<String> {
        let words = command.filled(&|_| None);
        let cmd = setup.cmd(resolve(&words[0], &setup.source)).args(&words[1..]).cwd(&setup.source);
        let cmd = cmd.envs(setup.modules.iter().map(|modules| ("NODE_PATH", modules)));
        let printed = capture(&npm::with_programs(cmd, &self.program_dirs(command, setup)))?.ok()?;
        Ok(printed.trim().lines().next().unwrap_or(UNKNOWN).to_owned())
    }

    fn find_program(&self, command: &CommandLine, setup: &Setup) -> Result<()> {
        // A copy's `node_modules` is not there yet.
        let CommandLine::Words(words) = command else { return Ok(()) };
        if self.npm && words[0].contains("node_modules/") {
            return Ok(());
        }
        let inherited = self.env.get("PATH").cloned().flatten().map(Into::into).or(std::env::var_os("PATH"));
        let own =
            self.program_dirs(command, setup).into_iter().chain(setup.node.iter().map(|node| node.bin_dir.clone()));
        let path = std::env::join_paths(own.chain(std::env::split_paths(&inherited.unwrap_or_default()))).ok();
        which::which_in(&words[0], path, &setup.source).map(drop).map_err(|_| {
            let fix = format!("Install it, or correct frameworks.{} in the manifest", setup.id);
            Error::missing(format!("the program `{}` was not found", words[0]), fix)
        })
    }

    /// The folders of its packages' programs, which a plain list of arguments does not get on its `PATH`.
    fn program_dirs(&self, command: &CommandLine, setup: &Setup) -> Vec<PathBuf> {
        match &setup.modules {
            Some(modules) => vec![modules.join(".bin")],
            None if self.applied.is_some() || matches!(command, CommandLine::Shell(_)) => {
                npm::program_dirs(&setup.source)
            }
            None => Vec::new(),
        }
    }

    /// Runs `prepare` or `teardown`.
    pub(super) fn run_phase(&self, command: Option<&CommandLine>, context: &Context<'_>) -> Result<()> {
        command.map_or(Ok(()), |command| context.run_ok(&self.cmd(command, context, &|name| context.value(name, None))))
    }

    pub(super) fn invocation(&self, context: &Context<'_>, rep: &RepPlan<'_>) -> Result<Invocation> {
        let recipe_dir = context.scratch.join("recipe");
        let values = |name: &str| match name {
            "recipe" if self.applied.is_some() => Some(vec![recipe_dir.display().to_string()]),
            _ => context.value(name, Some(rep)),
        };
        let mut cmd = self.cmd(&self.run_line(context, rep), context, &values);
        if let Some(recipe) = self.recipe() {
            if !recipe_dir.exists() {
                recipe.files.iter().try_for_each(|(name, contents)| files::write(&recipe_dir.join(name), contents))?;
            }
            cmd = cmd.envs(recipe.env.iter().map(|(name, value)| (name, self.recipe_variable(name, value, &values))));
        }
        let Some(report) = self.report() else { return Ok(Invocation { cmd, evidence: Evidence::ExitCode }) };
        let files = if report.path == "-" {
            cmd = cmd.stdout(rep.dir.join("stdout"));
            ReportFiles::one(rep.dir.join("stdout"))
        } else {
            ReportFiles::matching(context.suite, &report.path, &values)?
        };
        Ok(Invocation { cmd, evidence: Evidence::Reports { files, format: report.format } })
    }

    /// `run`, with the arguments of the recipe and the filter.
    fn run_line(&self, context: &Context<'_>, rep: &RepPlan<'_>) -> CommandLine {
        let Some(applied) = &self.applied else {
            return self.run.with(if rep.whole_suite { &[] } else { &self.filter }, None);
        };
        let mut args = applied.recipe.args.clone();
        if context.retries > 0 && !self.takes_retries() {
            args.extend_from_slice(&applied.recipe.retries);
        }
        if !rep.whole_suite {
            args.extend_from_slice(if self.filter.is_empty() { &applied.recipe.filter } else { &self.filter });
        }
        let separators = vec!["--".to_owned(); if args.is_empty() { 0 } else { applied.place.separators }];
        self.run.with(&[separators, args].concat(), applied.place.at)
    }

    fn recipe_variable(&self, variable: &str, value: &str, values: Values<'_>) -> String {
        let inherited = match self.env.get(variable) {
            Some(own) => own.as_ref().map(|own| fill(own, values)),
            None => std::env::var(variable).ok(),
        };
        fill(value, &|name| match name {
            "inherited" => Some(Vec::from_iter(inherited.clone())),
            _ => values(name),
        })
    }

    fn cmd(&self, command: &CommandLine, context: &Context<'_>, values: Values<'_>) -> Cmd {
        let words = command.filled(values);
        let (program, args) = words.split_first().map_or(("", [].as_slice()), |(first, rest)| (first.as_str(), rest));
        let cmd = context
            .cmd(resolve(program, context.suite))
            .args(args)
            .retain_env(|name| !self.env.contains_key(name))
            .envs(self.env.iter().filter_map(|(name, value)| Some((name, fill(value.as_ref()?, values)))));
        npm::with_programs(cmd, &self.program_dirs(command, context.setup))
    }
}

/// A program with a slash in it is relative to the framework's folder; any other is looked for on `PATH`.
fn resolve(program: &str, dir: &Path) -> PathBuf {
    if program.contains('/') { dir.join(program) } else { program.into() }
}
