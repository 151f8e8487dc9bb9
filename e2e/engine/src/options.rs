//! The options of a run, which the program and the test package share.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::{BoolishValueParser, RangedU64ValueParser};

use crate::results::Mode;

/// Longer than this is a slip of the keyboard, and would overflow a deadline.
const MAX_DURATION: Duration = Duration::from_secs(30 * 24 * 60 * 60);

#[derive(Clone, Debug, Args)]
pub(crate) struct BaseOption {
    /// The folder that keeps every run [default: ~/.local/state/timetrial-e2e]
    #[arg(long, env = "E2E_BASE", value_name = "DIR")]
    pub base: Option<PathBuf>,
}

#[derive(Clone, Debug, Args)]
pub(crate) struct RunOptions {
    /// Run only the first three projects
    #[arg(long, env = "E2E_QUICK", value_parser = BoolishValueParser::new())]
    pub quick: bool,
    #[command(flatten)]
    pub base: BaseOption,
    /// The plugin's folder [default: the example plugin; in a replay, the recorded run's]
    #[arg(long, env = "E2E_PLUGIN", value_name = "DIR")]
    pub plugin: Option<PathBuf>,
    /// A projects file [default: the nine sample projects]
    #[arg(long, env = "E2E_PROJECTS", value_name = "FILE")]
    pub projects: Option<PathBuf>,
    /// Use your own account and model. This costs money, and the agent runs shell commands as you
    #[arg(long, env = "E2E_LIVE", value_parser = BoolishValueParser::new())]
    pub live: bool,
    /// Play an earlier run's tool calls against the plugin as it is now: `latest`, a run's name or id, or a path
    #[arg(long, env = "E2E_REPLAY", value_name = "RUN")]
    pub replay: Option<String>,
    /// The model of a live run
    #[arg(long, env = "E2E_MODEL")]
    pub model: Option<String>,
    /// Stop each live session once it has cost this much
    #[arg(long, env = "E2E_MAX_BUDGET_USD", value_name = "USD", value_parser = dollars)]
    pub max_budget_usd: Option<f64>,
    /// The deadline of each session, as `15m` or in milliseconds
    #[arg(long, env = "E2E_TIMEOUT", value_name = "TIME", default_value = "15m", value_parser = duration)]
    pub timeout: Duration,
    /// How long each dev server has to answer, once its packages are installed
    #[arg(long, env = "E2E_VERIFY_TIMEOUT", value_name = "TIME", default_value = "2m", value_parser = duration)]
    pub verify_timeout: Duration,
    /// How many projects run at once [default: one per core up to 4; 1 in a live run]
    #[arg(long, short, env = "E2E_JOBS", value_name = "N", value_parser = count(64))]
    pub jobs: Option<usize>,
    /// Sessions per project; with several, the report gives an injection rate per skill
    #[arg(long, env = "E2E_RUNS", value_name = "N", default_value_t = 1, value_parser = count(1000))]
    pub runs: usize,
    /// Go on with the later stages after one has failed, as trials always do
    #[arg(long, env = "E2E_KEEP_GOING", value_parser = BoolishValueParser::new())]
    pub keep_going: bool,
    /// The tools that the agent may use without asking
    #[arg(long, env = "E2E_ALLOWED_TOOLS", value_name = "LIST", default_value = "Read,Write,Edit,Bash,Skill,Agent")]
    pub allowed_tools: String,
    /// A Claude Code program to use in place of the pinned one
    #[arg(long, env = "E2E_CLAUDE", value_name = "PATH")]
    pub claude: Option<PathBuf>,
}

impl RunOptions {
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
        } else if !self.live && (self.model.is_some() || self.max_budget_usd.is_some()) {
            Err("--model and --max-budget-usd need --live")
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

/// A bare number is milliseconds, as in vercel-plugin's scripts.
pub(crate) fn duration(text: &str) -> Result<Duration, String> {
    text.parse().map_or_else(|_| with_unit(text), |millis: u64| with_unit(&format!("{millis}ms")))
}

pub(crate) fn with_unit(text: &str) -> Result<Duration, String> {
    let parsed =
        humantime::parse_duration(text).map_err(|error| format!("{error}; write it as `90s`, `15m` or `1h`"))?;
    if parsed.is_zero() || parsed > MAX_DURATION {
        Err("it must be above 0 and at most 30 days".into())
    } else {
        Ok(parsed)
    }
}

fn dollars(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|usd: &f64| usd.is_finite() && *usd > 0.0).ok_or("it must be a number above 0, as in 2.50")
}
