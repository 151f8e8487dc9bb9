//! The options that the program and the test package share. Each can also be set with an environment variable.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};
use timetrial::cli::{Switch, Time, percent};
use timetrial::project::Project;
use timetrial::tools::Node;

use crate::error::{Error, Result};
use crate::platform::Platform;

/// A limit with its unit, or a number of seconds.
pub const TIME_LIMIT: Time = Time::BARE_SECONDS.at_most(crate::manifest::LONGEST);
/// How long `--until-sure` goes on by default.
pub const UNTIL_SURE: Duration = Duration::from_secs(600);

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
        self.platform.or_else(|| self.udid.as_deref().map(Platform::of_device)).unwrap_or(Platform::Web)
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
    /// Repetitions of each framework in each round; the first is cold [default: 3, or 2 with --against or --until-sure]
    #[arg(long, env = "BENCH_RUNS", value_name = "N", value_parser = value_parser!(u32).range(1..=1000))]
    runs: Option<u32>,
    /// Give each framework this many turns, in a shuffled order [default: 1, or 5 with --against]
    #[arg(long, env = "BENCH_ROUNDS", value_name = "N", value_parser = value_parser!(u32).range(1..=100))]
    rounds: Option<u32>,
    /// Add rounds until every comparison is decided, for at most this long [default: 10m]
    #[arg(long, env = "BENCH_UNTIL_SURE", value_name = "TIME", value_parser = Time::WITH_UNIT)]
    #[arg(num_args = 0..=1, default_missing_value = "10m")]
    pub until_sure: Option<Duration>,
    /// Race the working tree against this commit, checked out in a temporary folder
    #[arg(long, env = "BENCH_AGAINST", value_name = "GIT_REF")]
    pub against: Option<String>,
    /// Exit 1 if a test fails, which is otherwise only a finding in the report
    #[arg(long, env = "BENCH_FAIL_ON_TEST_FAILURE", value_parser = Switch::Strict)]
    pub fail_on_test_failure: bool,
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
    #[arg(long, env = "BENCH_TIMEOUT", value_name = "TIME", value_parser = TIME_LIMIT)]
    pub timeout: Option<Duration>,
    /// Stop the run after this long, and keep what is finished
    #[arg(long, env = "BENCH_MAX_MINUTES", value_name = "N", value_parser = minutes)]
    pub max_minutes: Option<Duration>,
    /// First record the idle app for this long
    #[arg(long, env = "BENCH_IDLE_CONTROL", value_name = "TIME", value_parser = TIME_LIMIT)]
    #[arg(num_args = 0..=1, default_missing_value = "60s")]
    pub idle_control: Option<Duration>,
    /// The kind of hosted machine, such as macos-large; runs of different classes are not compared
    #[arg(long, env = "BENCH_WORKER_CLASS", value_name = "NAME")]
    pub worker_class: Option<String>,
    /// Do not wait for a busy host to settle
    #[arg(long, env = "BENCH_FORCE", value_parser = Switch::Lenient)]
    pub force: bool,
    /// Do not check the frameworks first; their versions are then unknown
    #[arg(long, env = "BENCH_SKIP_DOCTOR", value_parser = Switch::Lenient)]
    pub skip_doctor: bool,
    /// Leave a framework's driver apps installed before its turn
    #[arg(long, env = "BENCH_KEEP_DRIVERS", value_parser = Switch::Lenient)]
    pub keep_drivers: bool,
    /// Restart the device before every framework
    #[arg(long, env = "BENCH_REBOOT_BETWEEN", value_parser = Switch::Lenient)]
    pub reboot_between: bool,
    #[command(flatten)]
    pub subject: Subject,
    #[command(flatten, next_help_heading = "Limits for --against")]
    pub limits: Limits,
}

impl RunOptions {
    /// Rounds, not repetitions, are what a comparison counts, so where one is the aim each turn is short.
    pub fn runs(&self) -> u32 {
        self.runs.unwrap_or(if self.against.is_some() || self.until_sure.is_some() { 2 } else { 3 })
    }

    /// With `--until-sure`, the least number.
    pub fn rounds(&self) -> u32 {
        self.rounds.unwrap_or(match (self.until_sure, &self.against) {
            (Some(_), _) => 3,
            (None, Some(_)) => 5,
            (None, None) => 1,
        })
    }

    /// Refuses options that would silently do nothing.
    pub fn check(&self) -> Result<()> {
        // The variables serve `compare` too, and may be set for that.
        let is_limit = |name: &str| name.starts_with("BENCH_MAX_") && name.ends_with("REGRESSION");
        let from_environment = std::env::vars_os().any(|(name, _)| is_limit(&name.to_string_lossy()));
        if self.limits.any() && self.against.is_none() && !from_environment {
            return Err(Error::usage(
                "a limit on regressions needs --against GIT_REF; `compare` gates two stored runs",
            ));
        }
        if self.until_sure.is_some() && self.runs() < 2 {
            return Err(Error::usage("--until-sure compares warm repetitions, so it needs --runs 2 or more"));
        }
        Ok(())
    }
}

/// The limits that fail a CI job.
#[derive(Debug, Clone, Default, Args)]
pub struct Limits {
    /// Exit 1 if the whole 95% interval says that a suite got more than PCT percent slower
    #[arg(long, env = "BENCH_MAX_REGRESSION", value_name = "PCT", value_parser = percent)]
    pub max_regression: Option<f64>,
    /// Exit 1 if any one test surely got more than PCT percent slower, and by 5 ms or more
    #[arg(long, env = "BENCH_MAX_TEST_REGRESSION", value_name = "PCT", value_parser = percent)]
    pub max_test_regression: Option<f64>,
    /// Exit 1 if a framework's CPU time or peak memory per repetition rose by more than PCT percent
    #[arg(long, env = "BENCH_MAX_CPU_REGRESSION", value_name = "PCT", value_parser = percent)]
    pub max_cpu_regression: Option<f64>,
    /// Exit 1 if the CPU time of framework, device and server together surely rose by more than PCT percent
    #[arg(long, env = "BENCH_MAX_TOTAL_CPU_REGRESSION", value_name = "PCT", value_parser = percent)]
    pub max_total_cpu_regression: Option<f64>,
}

impl Limits {
    pub fn any(&self) -> bool {
        self.need_samples() || self.max_cpu_regression.is_some()
    }

    /// Whether a limit is set that needs samples, which a baseline file lacks.
    pub fn need_samples(&self) -> bool {
        self.max_regression.or(self.max_test_regression).or(self.max_total_cpu_regression).is_some()
    }
}

fn minutes(text: &str) -> std::result::Result<Duration, String> {
    crate::manifest::time_limit(60.0 * text.parse::<f64>().map_err(|_| "it must be a number of minutes")?)
}
