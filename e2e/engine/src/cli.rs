//! The program's command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand};
use timetrial::cli::{Switch, Time};

use crate::options::{self, BaseOption, Gates, RunOptions};

const EXAMPLES: &str = "\
Examples:
  timetrial-e2e check --plugin ./my-plugin           what the model is shown of your plugin
  timetrial-e2e run --quick                          three sample projects, scripted and free
  timetrial-e2e run --plugin ./my-plugin --projects projects.json
  timetrial-e2e import ~/.claude/projects --plugin ./my-plugin
  timetrial-e2e run --replay latest                  check an edit of the plugin in seconds
  timetrial-e2e run --live --runs 3 --max-budget-usd 2 --plugin ./my-plugin
  timetrial-e2e compare previous latest              what improved and what regressed
  timetrial-e2e inspect SESSION.jsonl                skills, tool calls and tokens of any session

Exit codes: 0 done, whatever the verdict; 1 a stage or a gate failed; 2 wrong usage, or input that cannot be read; 130 interrupted.";

/// Finds out which of a Claude Code plugin's skills reach the agent, whether what it builds runs, and what to change
#[derive(Debug, Parser)]
#[command(name = "timetrial-e2e", version, after_help = EXAMPLES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Show what the model is given of a plugin, and whether its hooks and skills load. Free, and needs no projects
    Check(CheckOptions),
    /// Make a run of your own Claude Code sessions, to see which skills they used and needed, and to replay them
    Import {
        /// A session's file, or a folder of them such as ~/.claude/projects
        #[arg(required = true, value_name = "SESSIONS")]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        base: BaseOption,
        /// The plugin to look for in them; repeat it to add rivals
        #[arg(long, env = "E2E_PLUGIN", value_name = "DIR", required = true)]
        plugin: Vec<PathBuf>,
    },
    /// Run all four stages: runner, verify, analyze, report
    #[command(after_help = EXAMPLES)]
    Run {
        #[command(flatten)]
        run: Selection,
        /// Start a run this often, as in `1h`, until interrupted, and compare each with the one before
        #[arg(long, env = "E2E_EVERY", value_name = "TIME", value_parser = Time::WITH_UNIT)]
        every: Option<Duration>,
    },
    /// Stage 1: start a new run, with a Claude Code session for each project
    Runner(Selection),
    /// Stage 2: install each app of the latest run, ask its dev server for a page, and run its check
    Verify(VerifyOptions),
    /// Stage 3: score each transcript of the latest run
    Analyze(PluginOptions),
    /// Stage 4: write report.md, report.json and report.html for the latest run
    Report {
        #[command(flatten)]
        options: PluginOptions,
        #[command(flatten)]
        gates: Gates,
    },
    /// Print the skills, tool calls and tokens of a session as JSON, subagents included
    Inspect {
        /// A session's file, as in ~/.claude/projects/<folder>/<session id>.jsonl
        transcript: PathBuf,
        /// Count only this plugin's skills, and look for them in what hooks gave the agent
        #[arg(long, value_name = "DIR")]
        plugin: Vec<PathBuf>,
    },
    /// Show what improved and what regressed between two runs
    Compare {
        /// `latest`, `previous`, a run's name or id (or its start), or a path
        #[arg(default_value = "previous")]
        before: String,
        /// Likewise
        #[arg(default_value = "latest")]
        after: String,
        #[command(flatten)]
        base: BaseOption,
        /// Exit with 1 if anything regressed
        #[arg(long, env = "E2E_FAIL_ON_REGRESSION", value_parser = Switch::Strict)]
        fail_on_regression: bool,
    },
    /// List the runs that are kept
    List(BaseOption),
    /// Remove the runs that this program made, and nothing else
    Clean {
        #[command(flatten)]
        base: BaseOption,
        /// Keep this many of the newest
        #[arg(long, env = "E2E_KEEP", value_name = "N", default_value_t = 0)]
        keep: usize,
    },
    /// Copy the sample projects and the example plugin into a new folder, to edit them
    Init {
        /// A folder that is empty or does not exist
        dir: PathBuf,
    },
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: timetrial::cli::Shell,
    },
}

#[derive(Debug, Args)]
pub(crate) struct Selection {
    /// Run only the projects whose slug contains one of these
    #[arg(value_name = "FILTER")]
    pub filters: Vec<String>,
    #[command(flatten)]
    pub options: RunOptions,
}

#[derive(Debug, Args)]
pub(crate) struct VerifyOptions {
    #[command(flatten)]
    pub base: BaseOption,
    /// Verify only this project; may be repeated
    #[arg(long, env = "E2E_SLUG")]
    pub slug: Vec<String>,
    /// The port to offer in PORT, with one server at a time [default: a free one]
    #[arg(long, env = "E2E_PORT")]
    pub port: Option<u16>,
    /// How long each dev server has to answer, as `2m`
    #[arg(long, alias = "verify-timeout", env = "E2E_VERIFY_TIMEOUT", value_name = "TIME", default_value = "2m", value_parser = Time::BARE_MILLIS)]
    pub timeout: Duration,
    /// How many apps run at once [default: one per core up to 4]
    #[arg(long, short, env = "E2E_JOBS", value_name = "N", value_parser = options::count(64))]
    pub jobs: Option<usize>,
}

#[derive(Debug, Args)]
pub(crate) struct PluginOptions {
    #[command(flatten)]
    pub base: BaseOption,
    /// The plugin that the sessions had, for a run made by another runner. Our own runs have stored theirs
    #[arg(long, env = "E2E_PLUGIN", value_name = "DIR")]
    pub plugin: Vec<PathBuf>,
}

#[derive(Debug, Args)]
pub(crate) struct CheckOptions {
    /// A plugin, a skill's folder, MARKETPLACE#NAME, or a repository with .claude/. Repeat it to load rivals
    #[arg(long, env = "E2E_PLUGIN", value_name = "DIR", required = true)]
    pub plugin: Vec<PathBuf>,
    /// The model, which decides how much room the listing of skills has. It is never called
    #[arg(long, env = "E2E_MODEL")]
    pub model: Option<String>,
    /// The prompt that the hooks see
    #[arg(long, env = "E2E_PROMPT", default_value = "Hello.", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    pub prompt: String,
    /// Print JSON
    #[arg(long, env = "E2E_JSON", value_parser = Switch::Strict)]
    pub json: bool,
    /// Keep the session as a run in this folder [default: keep nothing]
    #[arg(long, value_name = "DIR")]
    pub base: Option<PathBuf>,
    /// The session's deadline
    #[arg(long, env = "E2E_TIMEOUT", value_name = "TIME", default_value = "15m", value_parser = Time::BARE_MILLIS)]
    pub timeout: Duration,
    /// A Claude Code program to use in place of the pinned one
    #[arg(long, env = "E2E_CLAUDE", value_name = "PATH")]
    pub claude: Option<PathBuf>,
}
