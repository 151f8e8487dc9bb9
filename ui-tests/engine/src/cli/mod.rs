//! The `timetrial-ui` command line.

#[cfg(feature = "automation")]
mod script;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use timetrial::cli::{Shell, print_completions};

use crate::launch::OpenArgs;

const EXAMPLES: &str = "\
Examples:
  timetrial-ui test my-app tests/counter.test.ts --out results
  timetrial-ui screenshot my-app --out page.png --width 1280 --height 800
  timetrial-ui run                              the bundled galleries and libraries
  timetrial-ui run --suite my-app --runs 10     every script in my-app/tests, timed
  timetrial-ui vitest my-app --out results      the Vitest tests that the app has
  timetrial-ui compare before after             two folders of results
  timetrial-ui types > my-app/tests/timetrial.d.ts";

/// Runs React and Solid apps with real CSS, real pixels and a virtual clock, with no browser or display.
#[derive(Debug, Parser)]
#[command(name = "timetrial-ui", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Run one script against an app
    #[cfg(feature = "automation")]
    Test(script::TestArgs),
    /// Save a picture of an app
    #[cfg(feature = "automation")]
    Screenshot(script::ScreenshotArgs),
    /// Run every script of a suite, as `cargo test -p ui-tests` does
    #[cfg(feature = "automation")]
    Run(crate::trials::SuiteArgs),
    /// Run a project's Vitest tests, unchanged
    #[cfg(feature = "automation")]
    Vitest(crate::vitest::VitestArgs),
    /// Compare the frames and steps of two runs, or of a run and its history
    #[cfg(feature = "automation")]
    Compare(crate::views::compare::Compare),
    /// Write a run's CPU times as one small file, to keep in a history
    #[cfg(feature = "automation")]
    Summary(crate::views::compare::summary::SummaryCommand),
    /// Print the type declarations of `@timetrial/test`
    #[cfg(feature = "automation")]
    Types,
    /// Show an app in a window, on the real clock
    Open(OpenArgs),
    /// Print a shell's completion script
    Completions { shell: Shell },
}

#[cfg(feature = "window")]
use crate::window::open;

#[cfg(not(feature = "window"))]
fn open(_: &OpenArgs) -> ExitCode {
    timetrial::exit::with_error(
        "this build has no window. Build timetrial-ui with `--features window`",
        timetrial::exit::FAILED,
    )
}

/// The `timetrial-ui` program.
pub fn main() -> ExitCode {
    #[cfg(feature = "automation")]
    if let Some(code) = crate::automation::serve_parent().or_else(crate::vitest::serve_parent) {
        return code;
    }
    timetrial::exit::after_output(run(timetrial::cli::parse::<Cli>().command))
}

fn run(command: Command) -> ExitCode {
    match command {
        #[cfg(feature = "automation")]
        Command::Test(args) => script::test(&args),
        #[cfg(feature = "automation")]
        Command::Screenshot(args) => script::screenshot(&args),
        #[cfg(feature = "automation")]
        Command::Run(args) => match crate::trials::run(timetrial::project::Project::current(), args) {
            code if code == timetrial::exit::TRIALS_FAILED.into() => timetrial::exit::FAILED.into(),
            code => code,
        },
        #[cfg(feature = "automation")]
        Command::Vitest(args) => crate::vitest::main(&args),
        #[cfg(feature = "automation")]
        Command::Compare(args) => args.run(),
        #[cfg(feature = "automation")]
        Command::Summary(args) => args.run(),
        #[cfg(feature = "automation")]
        Command::Types => script::print_types(),
        Command::Open(args) => open(&args),
        Command::Completions { shell } => {
            print_completions::<Cli>(shell, "timetrial-ui");
            ExitCode::SUCCESS
        }
    }
}
