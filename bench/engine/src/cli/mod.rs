//! The `timetrial-bench` command line.

mod app;
mod reports;
mod run;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand, ValueEnum};
use timetrial::project::Project;
use timetrial::{exit, interrupt, terminal};

use crate::compare::Compare;
use crate::doctor::Doctor;
use crate::error::Result;
use crate::import::Import;
use crate::init::Init;
use crate::manifest::Manifest;
use crate::manifest::recipe::Recipe;
use crate::merge::Merge;
use crate::parity::Parity;
use crate::results::Results;

const EXAMPLES: &str = "\
Examples:
  timetrial-bench race playwright=\"npx playwright test\"  time your own suite, with no manifest
  timetrial-bench run                                   the bundled suite in every web framework
  timetrial-bench run deep_link --runs 5 --rounds 3     one test, with the frameworks interleaved
  timetrial-bench run --platform ios --frameworks argent,warden
  timetrial-bench compare before/ after/ --max-regression 10
  timetrial-bench init my-bench                         a suite of your own";

const RACE_EXAMPLES: &str = r#"Commands run through the shell. {rep} in them and in --report is a new folder for each repetition, and
{port} in them, --serve and --url is one free port.

Examples:
  timetrial-bench race playwright="npx playwright test" wdio="npx wdio run wdio.conf.js"
  timetrial-bench race e2e="npm run e2e" --serve "PORT={port} npm start" --url "http://localhost:{port}" --reset "npm run seed"
  timetrial-bench race mine="./run.sh {rep}" --report "{rep}/*.xml"
  timetrial-bench race --against origin/main --max-regression 10"#;

/// Times one end-to-end suite in several frameworks, on one pinned app and device, with no LLM
#[derive(Debug, Parser)]
#[command(name = "timetrial-bench", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Time your project's suites as they are, with no manifest
    #[command(after_help = RACE_EXAMPLES, mut_arg("suites", |arg| arg.hide(true)))]
    Race(Box<run::RaceCommand>),
    /// Write the manifest for what `race` would do, and a package that runs it under `cargo test`
    #[command(override_usage = "timetrial-bench import [DIR] [NAME=COMMAND]... [OPTIONS]")]
    Import(Import),
    /// Run the benchmark of a manifest
    #[command(after_help = EXAMPLES)]
    Run(Box<run::RunCommand>),
    /// List the frameworks and the tests
    List(run::List),
    /// Check the tools, the app and the suites, and say how to get what is missing
    Doctor(Doctor),
    /// Build, check or delete the pinned app
    #[command(subcommand)]
    App(app::AppCommand),
    /// Check that every suite notices every seeded fault
    Parity(Parity),
    /// Make a run's reports again from its results
    Report(reports::Report),
    /// Write a run's summary, to publish it
    Summary(reports::SummaryCommand),
    /// Write a run as JUnit, as raw CSV, as a baseline file, or for Bencher or github-action-benchmark
    Export(reports::Export),
    /// Show how a run differs from another or from its history, and gate on a regression
    Compare(Compare),
    /// Join runs of different frameworks into one
    Merge(Merge),
    /// Make one page from a folder of summaries
    Site(reports::Site),
    /// Print the tests in a framework's own report, as JSON
    Inspect(reports::Inspect),
    /// Write a test package with a small suite of your own
    Init(Init),
    /// Print a JSON Schema
    Schema { of: Described },
    /// Print completions for a shell
    Completions { shell: timetrial::cli::Shell },
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Described {
    /// manifest.json
    Manifest,
    /// recipe.json
    Recipe,
    /// bench-results.json
    Results,
}

/// Runs the `timetrial-bench` program with this process's arguments.
pub fn main() -> ExitCode {
    let Some(command) = timetrial::cli::parse::<Cli>().command else {
        terminal::print(&Cli::command().render_help().to_string());
        return exit::after_output(ExitCode::SUCCESS);
    };
    if matches!(command, Command::Run(_) | Command::Race(_) | Command::Doctor(_) | Command::App(_) | Command::Parity(_))
    {
        interrupt::install();
    }
    match dispatch(command) {
        Ok(()) if interrupt::signalled() => ExitCode::from(exit::INTERRUPTED),
        Ok(()) => exit::after_output(ExitCode::SUCCESS),
        Err(error) => exit::with_error(&error, error.exit_code()),
    }
}

fn dispatch(command: Command) -> Result<()> {
    match command {
        Command::Run(run) => run.run(Project::current()?),
        Command::Race(race) => race.run(Project::current()?),
        Command::Import(import) => import.run(&Project::current()?),
        Command::List(list) => list.run(&Project::current()?),
        Command::Doctor(doctor) => doctor.run(&Project::current()?),
        Command::App(app) => app.run(&Project::current()?),
        Command::Parity(parity) => parity.run(&Project::current()?),
        Command::Report(report) => report.run(),
        Command::Summary(summary) => summary.run(),
        Command::Export(export) => export.run(),
        Command::Compare(compare) => compare.run(),
        Command::Merge(merge) => merge.run(),
        Command::Site(site) => site.run(),
        Command::Inspect(inspect) => inspect.run(),
        Command::Init(init) => init.run(),
        Command::Schema { of } => {
            let schema = match of {
                Described::Manifest => schemars::schema_for!(Manifest),
                Described::Recipe => schemars::schema_for!(Recipe),
                Described::Results => schemars::schema_for!(Results),
            };
            terminal::print(&format!("{:#}\n", schema.as_value()));
            Ok(())
        }
        Command::Completions { shell } => {
            timetrial::cli::print_completions::<Cli>(shell, "timetrial-bench");
            Ok(())
        }
    }
}
