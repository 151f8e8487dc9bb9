//! The options of a run, which the program and the test package share.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::RangedU64ValueParser;
use timetrial::cli::{Switch, Time};

use crate::results::Mode;

const ALLOWED_TOOLS: &str = "Read,Write,Edit,Bash,Skill,Agent";

#[derive(Clone, Debug, Default, Args)]
pub(crate) struct BaseOption {
    /// The folder that keeps every run [default: ~/.local/state/timetrial-e2e]
    #[arg(long, env = "E2E_BASE", value_name = "DIR")]
    pub base: Option<PathBuf>,
}

impl BaseOption {
    /// What a command that we suggest needs, to work on the same runs: nothing, or ` --base DIR`.
    pub fn as_argument(&self) -> String {
        let word = |dir: &PathBuf| format!(" --base {}", timetrial::text::shell_word(&dir.to_string_lossy()));
        self.base.as_ref().map(word).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, Default, Args)]
pub(crate) struct Gates {
    /// Fail if the mean score is below this, as `80%` or `0.8`. A session with a forbidden skill or a failure scores 0
    #[arg(long, env = "E2E_FAIL_UNDER", value_name = "SHARE", value_parser = share)]
    pub fail_under: Option<f64>,
    /// Fail if less than this share of the delivered skills was expected
    #[arg(long, env = "E2E_MIN_PRECISION", value_name = "SHARE", value_parser = share)]
    pub min_precision: Option<f64>,
}

#[derive(Clone, Debug, Default, Args)]
pub(crate) struct RunOptions {
    /// Run only the first three projects
    #[arg(long, env = "E2E_QUICK", value_parser = Switch::Strict)]
    pub quick: bool,
    #[command(flatten)]
    pub base: BaseOption,
    /// A plugin, a skill's folder, MARKETPLACE#NAME, or a repository with .claude/. Repeat it to load rivals beside
    /// the first [default: the example plugin; in a replay, the recorded run's]
    #[arg(long, env = "E2E_PLUGIN", value_name = "DIR")]
    pub plugin: Vec<PathBuf>,
    /// A projects file [default: the nine sample projects]
    #[arg(long, env = "E2E_PROJECTS", value_name = "FILE")]
    pub projects: Option<PathBuf>,
    /// Use your own account and model. This costs money, and the agent runs shell commands as you
    #[arg(long, env = "E2E_LIVE", value_parser = Switch::Strict)]
    pub live: bool,
    /// Play an earlier run's tool calls against the plugin as it is now: `latest`, a run's name or id, or a path
    #[arg(long, env = "E2E_REPLAY", value_name = "RUN")]
    pub replay: Option<String>,
    /// The model. In a free run it decides only how much room the listing of skills has
    #[arg(long, env = "E2E_MODEL")]
    pub model: Option<String>,
    /// Stop each live session once it has cost this much
    #[arg(long, env = "E2E_MAX_BUDGET_USD", value_name = "USD", value_parser = dollars)]
    pub max_budget_usd: Option<f64>,
    /// The deadline of each session, as `15m`
    #[arg(long, env = "E2E_TIMEOUT", value_name = "TIME", default_value = "15m", value_parser = Time::BARE_MILLIS)]
    pub timeout: Duration,
    /// How long each dev server has to answer, once its packages are installed, and each check to end
    #[arg(long, env = "E2E_VERIFY_TIMEOUT", value_name = "TIME", default_value = "2m", value_parser = Time::BARE_MILLIS)]
    pub verify_timeout: Duration,
    /// How many projects run at once [default: one per core up to 4; 1 in a live run]
    #[arg(long, short, env = "E2E_JOBS", value_name = "N", value_parser = count(64))]
    pub jobs: Option<usize>,
    /// Sessions per project; with several, the report gives an injection rate per skill
    #[arg(long, env = "E2E_RUNS", value_name = "N", default_value_t = 1, value_parser = count(1000))]
    pub runs: usize,
    /// Go on with the later stages after one has failed, as trials always do
    #[arg(long, env = "E2E_KEEP_GOING", value_parser = Switch::Strict)]
    pub keep_going: bool,
    /// The tools that the agent may use without asking
    #[arg(long, env = "E2E_ALLOWED_TOOLS", value_name = "LIST", default_value = ALLOWED_TOOLS)]
    pub allowed_tools: String,
    /// A Claude Code program to use in place of the pinned one
    #[arg(long, env = "E2E_CLAUDE", value_name = "PATH")]
    pub claude: Option<PathBuf>,
    #[command(flatten)]
    pub gates: Gates,
}

impl RunOptions {
    pub fn scripted(base: BaseOption, plugin: Vec<PathBuf>, timeout: Duration) -> Self {
        Self { base, plugin, timeout, runs: 1, allowed_tools: ALLOWED_TOOLS.to_owned(), ..Self::default() }
    }

    pub fn mode(&self) -> Mode {
        match (self.live, &self.replay) {
            (_, Some(_)) => Mode::Replay,
            (true, None) => Mode::Live,
            (false, None) => Mode::Scripted,
        }
    }

    pub fn jobs(&self) -> usize {
        self.jobs.unwrap_or_else(|| if self.live { 1 } else { default_jobs() })
    }

    /// Checked here and not by clap, for which `E2E_LIVE=0` would count as given.
    pub fn check(&self) -> Result<(), &'static str> {
        if self.live && self.replay.is_some() {
            Err("--live and --replay exclude each other")
        } else if !self.live && self.max_budget_usd.is_some() {
            Err("--max-budget-usd needs --live")
        } else if self.replay.is_some() && self.runs > 1 {
            Err("--runs does not apply to a replay, which plays each recorded session once")
        } else {
            Ok(())
        }
    }
}

pub(crate) fn default_jobs() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get().min(4))
}

pub(crate) fn count(most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most)
}

/// A number up to 1 is a share. A larger one, or one with `%`, is a percentage.
fn share(text: &str) -> Result<f64, &'static str> {
    let number = timetrial::cli::percent(text.trim()).ok();
    let share = number.map(|number| if number > 1.0 || text.contains('%') { number / 100.0 } else { number });
    share.filter(|share| *share <= 1.0).ok_or("it must be at most 100%, as in `80%` or `0.8`")
}

fn dollars(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|usd: &f64| usd.is_finite() && *usd > 0.0).ok_or("it must be a number above 0, as in 2.50")
}
