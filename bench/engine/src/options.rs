//! The options that the program and the test package share. Each has an environment twin.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::FalseyValueParser;
use clap::{Args, value_parser};
use timetrial::project::Project;
use timetrial::tools::Node;

use crate::device;
use crate::error::Result;
use crate::platform::Platform;

/// Which suites, frameworks and platform a command is about.
#[derive(Debug, Clone, Args)]
#[command(next_help_heading = "Subject")]
pub struct Subject {
    /// Where the app runs [default: web, or the platform of --udid]
    #[arg(long, env = "BENCH_PLATFORM")]
    pub platform: Option<Platform>,
    /// The frameworks to run [default: those that the manifest names for the platform]
    #[arg(long, env = "BENCH_FRAMEWORKS", value_name = "A,B", value_delimiter = ',')]
    pub frameworks: Vec<String>,
    /// The folder with manifest.json [default: suites/ if it has one, else the bundled suite]
    #[arg(long, env = "BENCH_SUITES", value_name = "DIR")]
    pub suites: Option<PathBuf>,
    /// Use this simulator or adb serial, and take no lease
    #[arg(long, env = "BENCH_UDID")]
    pub udid: Option<String>,
    /// The Node to use: the program or its folder
    #[arg(long, env = "BENCH_NODE_BIN", value_name = "PATH")]
    pub node_bin: Option<PathBuf>,
    /// warden's packages/e2e folder
    #[arg(long, env = "BENCH_WARDEN_E2E", value_name = "DIR")]
    pub warden_e2e: Option<PathBuf>,
}

impl Subject {
    pub fn platform(&self) -> Platform {
        self.platform.or_else(|| self.udid.as_deref().map(device::mobile::platform_of)).unwrap_or(Platform::Web)
    }

    /// The Node that was named, else one that is there; with `install`, one is got if need be.
    pub fn node(&self, project: &Project, install: bool) -> Result<Node> {
        Ok(match &self.node_bin {
            Some(path) => Node::at(&project.resolve(path))?,
            None if install => project.tools().node()?,
            None => project.tools().find_node()?,
        })
    }
}

#[derive(Debug, Clone, Args)]
#[command(next_help_heading = "Run")]
pub struct RunOptions {
    /// Repetitions of each framework in each round; the first is cold
    #[arg(long, env = "BENCH_RUNS", value_name = "N", default_value_t = 3, value_parser = value_parser!(u32).range(1..=1000))]
    pub runs: u32,
    /// Give each framework this many turns, in a shuffled order
    #[arg(long, env = "BENCH_ROUNDS", value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=100))]
    pub rounds: u32,
    /// The seed of the shuffle [default: a new one, which the results record]
    #[arg(long, env = "BENCH_SEED", value_name = "N")]
    pub seed: Option<u32>,
    /// Whole-test retries, for the frameworks that have them
    #[arg(long, env = "BENCH_RETRIES", value_name = "N", default_value_t = 0)]
    pub retries: u32,
    /// A pinned folder, a folder of static files, an .app or an .apk [default: the pinned app]
    #[arg(long, env = "BENCH_APP", value_name = "PATH")]
    pub app: Option<PathBuf>,
    /// The run's folder [default: .bench/<time>-<platform>]
    #[arg(long, env = "BENCH_OUT", value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Finish an interrupted run with its own settings: the one in DIR, else in --out, else the latest
    #[arg(long, env = "BENCH_RESUME", value_name = "DIR")]
    #[expect(clippy::option_option, reason = "clap's way to make a value optional")]
    pub resume: Option<Option<PathBuf>>,
    /// The limit for one repetition, as in 90s or 5m [default: the manifest's, else 20m]
    #[arg(long, env = "BENCH_TIMEOUT", value_name = "TIME", value_parser = time_limit)]
    pub timeout: Option<Duration>,
    /// Stop the run after this long, and keep what is finished
    #[arg(long, env = "BENCH_MAX_MINUTES", value_name = "N", value_parser = minutes)]
    pub max_minutes: Option<Duration>,
    /// First record the idle app for this long
    #[arg(long, env = "BENCH_IDLE_CONTROL", value_name = "TIME", value_parser = time_limit)]
    #[arg(num_args = 0..=1, default_missing_value = "60s")]
    pub idle_control: Option<Duration>,
    /// The kind of hosted machine, such as macos-large; runs of different classes are not compared
    #[arg(long, env = "BENCH_WORKER_CLASS", value_name = "NAME")]
    pub worker_class: Option<String>,
    /// Do not wait for a busy host to settle
    #[arg(long, env = "BENCH_FORCE", value_parser = FalseyValueParser::new())]
    pub force: bool,
    /// Do not check the frameworks first; their versions are then unknown
    #[arg(long, env = "BENCH_SKIP_DOCTOR", value_parser = FalseyValueParser::new())]
    pub skip_doctor: bool,
    /// Leave a framework's driver apps installed before its turn
    #[arg(long, env = "BENCH_KEEP_DRIVERS", value_parser = FalseyValueParser::new())]
    pub keep_drivers: bool,
    /// Restart the device before every framework
    #[arg(long, env = "BENCH_REBOOT_BETWEEN", value_parser = FalseyValueParser::new())]
    pub reboot_between: bool,
    #[command(flatten)]
    pub subject: Subject,
}

/// A time with its unit, or a number of seconds.
pub fn time_limit(text: &str) -> std::result::Result<Duration, String> {
    let seconds = match text.parse::<f64>() {
        Ok(seconds) => seconds,
        Err(_) => humantime::parse_duration(text).map_err(|error| error.to_string())?.as_secs_f64(),
    };
    within_a_week(seconds)
}

fn minutes(text: &str) -> std::result::Result<Duration, String> {
    within_a_week(60.0 * text.parse::<f64>().map_err(|_| "it must be a number of minutes")?)
}

pub fn within_a_week(seconds: f64) -> std::result::Result<Duration, String> {
    let valid = seconds > 0.0 && seconds <= 7.0 * 86_400.0;
    valid.then(|| Duration::from_secs_f64(seconds)).ok_or_else(|| "it must be above zero and at most a week".to_owned())
}
