//! Runs a project's Vitest tests in the host.
//!
//! Three kinds of process take part. The [`service`] is the project's own Vitest in Node, which reads the configuration
//! and transforms files. A [`worker`] holds a host and the compiled packages, and forks once for each test file, so
//! nothing that a file does can reach another. This process hands the files out, and makes the reports.

mod args;
mod channel;
mod pool;
mod reference;
mod report;
mod results;
mod run;
mod service;
pub mod trials;
mod watch;
mod worker;

use std::process::ExitCode;

use timetrial::project::Project;
use timetrial::{exit, interrupt, terminal};

pub use args::VitestArgs;
pub use worker::serve_parent;

use crate::error::Result;
use args::Settings;
use results::Results;

/// Runs the files that `wanted` accepts, prints as it goes, and writes the reports.
fn run_and_report(settings: &Settings, wanted: run::Wanted) -> Result<Results> {
    let output = report::prepare(&settings.out, settings.coverage)?;
    let results = run::run(settings, wanted, &terminal::print)?;
    terminal::print(&report::terminal::summary(&results));
    report::write(&output, &results)?;
    terminal::print(&format!("    Reports  {}\n", settings.out.join(report::PAGE).display()));
    Ok(results)
}

/// `timetrial-ui vitest`.
pub fn main(args: &VitestArgs) -> ExitCode {
    interrupt::install();
    let settings = match Project::current().map_err(Into::into).and_then(|project| args.settings(project)) {
        Ok(settings) => settings,
        Err(error) => return exit::with_error(error, exit::USAGE),
    };
    let outcome = match args.watch {
        true => watch::watch(&settings).map(|()| true),
        false => run_and_report(&settings, &|_| true).map(|results| results.passed()),
    };
    match outcome {
        _ if interrupt::requested() => exit::INTERRUPTED.into(),
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => exit::FAILED.into(),
        Err(error) => exit::with_error(error, exit::FAILED),
    }
}
