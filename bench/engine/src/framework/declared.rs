//! A framework that the manifest declares as commands.

use std::path::PathBuf;
use std::time::Duration;

use timetrial::files;
use timetrial::process::{Cmd, capture};

use super::placeholders::fill;
use super::{Adapter, Context, Native, Profile, RepPlan, Setup};
use crate::error::{Error, Result};
use crate::manifest::Declared;
use crate::parse::{self, Report};

impl Adapter for Declared {
    fn profile(&self) -> Profile {
        Profile {
            retries: self.run.iter().chain(self.env.values()).any(|text| text.contains("{retries}")),
            timeout: self.timeout_seconds.map(Duration::from_secs_f64),
            residue: self.residue.clone(),
            caveats: self.caveats.clone(),
            ..Profile::default()
        }
    }

    fn doctor(&self, setup: &Setup) -> Result<String> {
        let path = setup.node.iter().map(|node| node.bin_dir.clone());
        let path =
            std::env::join_paths(path.chain(std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())));
        let path = self.env.get("PATH").map(Into::into).or(path.ok());
        // `prepare` may be what installs the program of `run`, so only the first command is looked for.
        for command in [self.version.as_ref(), self.prepare.as_ref().or(Some(&self.run))].into_iter().flatten() {
            if which::which_in(&command[0], path.as_ref(), &setup.source).is_err() {
                let fix = format!("Install it, or correct frameworks.{} in the manifest", setup.id);
                return Err(Error::missing(format!("the program `{}` was not found", command[0]), fix));
            }
        }
        let Some([program, args @ ..]) = self.version.as_deref() else { return Ok("unknown".to_owned()) };
        let printed = capture(&setup.cmd(resolve(program, &setup.source)).args(args).cwd(&setup.source))?.ok()?;
        Ok(printed.trim().lines().next().unwrap_or("unknown").to_owned())
    }

    fn prepare(&self, context: &Context<'_>) -> Result<()> {
        self.prepare.as_ref().map_or(Ok(()), |words| context.run_ok(&self.command(words, context, None)))
    }

    fn run(&self, context: &Context<'_>, rep: &RepPlan<'_>) -> Result<Native> {
        let filter = if rep.whole_suite { &[] } else { self.filter.as_slice() };
        let cmd = self.command(&[&self.run, filter].concat(), context, Some(rep));
        let format = self.report.format;
        Ok(if self.report.path == "-" {
            let report = rep.dir.join("stdout");
            Native { cmd: cmd.stdout(&report), report, format }
        } else {
            Native { cmd, report: context.suite.join(fill(&self.report.path, context, Some(rep))), format }
        })
    }

    fn collect(&self, _context: &Context<'_>, rep: &RepPlan<'_>, native: &Native) -> Result<Report> {
        if let Some(name) = native.report.file_name().filter(|name| !rep.dir.join(name).exists())
            && !native.report.starts_with(rep.dir)
        {
            files::copy_tree(&native.report, &rep.dir.join(name), &[])?;
        }
        Ok(parse::read(&native.report, Some(native.format))?)
    }

    fn teardown(&self, context: &Context<'_>) -> Result<()> {
        self.teardown.as_ref().map_or(Ok(()), |words| context.run_ok(&self.command(words, context, None)))
    }
}

impl Declared {
    /// `{tests}` as a whole argument becomes one argument for each test.
    fn command(&self, words: &[String], context: &Context<'_>, rep: Option<&RepPlan<'_>>) -> Cmd {
        let args = words[1..].iter().flat_map(|word| match rep {
            Some(rep) if word == "{tests}" => rep.tests.to_vec(),
            _ => vec![fill(word, context, rep)],
        });
        let env = self.env.iter().map(|(name, value)| (name, fill(value, context, rep)));
        context.cmd(resolve(&fill(&words[0], context, rep), context.suite)).args(args).envs(env)
    }
}

/// A program with a slash in it is relative to the framework's folder; any other is looked for on `PATH`.
fn resolve(program: &str, dir: &std::path::Path) -> PathBuf {
    if program.contains('/') { dir.join(program) } else { program.into() }
}
