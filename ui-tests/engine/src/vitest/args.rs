//! The options of `timetrial-ui vitest`, and the checked settings that they become.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use timetrial::Error;
use timetrial::cli::Switch;
use timetrial::project::Project;

use crate::error::Result;

const EXAMPLES: &str = "\
Examples:
  timetrial-ui vitest                           the project in this folder
  timetrial-ui vitest web dialog -t 'closes'    in web/, the files with `dialog` in their path, and of those some tests
  timetrial-ui vitest --verify                  list the tests whose verdict differs from Vitest's
  timetrial-ui vitest --fallback --shard 1/4    in CI
  timetrial-ui vitest -- --environment jsdom    with options of Vitest's own";

const DEFAULT_WALL_LIMIT_SECONDS: u64 = 60;

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct VitestArgs {
    /// The project's folder [default: .], then words of which a test file's path must contain one
    #[arg(value_name = "DIR] [FILTER")]
    words: Vec<String>,
    /// The folder for junit.xml, index.html, pictures and coverage
    #[arg(long, env = "UI_OUT", value_name = "DIR", default_value = ".bench/ui/vitest")]
    out: PathBuf,
    /// Run only the tests whose full name matches this regular expression
    #[arg(short = 't', long, alias = "testNamePattern", env = "UI_TEST_NAME_PATTERN", value_name = "PATTERN")]
    test_name_pattern: Option<String>,
    /// The configuration file, from the project's folder [default: as Vitest finds it]
    #[arg(short, long, env = "UI_CONFIG", value_name = "FILE")]
    config: Option<PathBuf>,
    /// Run only this one of the configuration's projects. It can be repeated
    #[arg(long = "project", env = "UI_PROJECT", value_name = "NAME")]
    projects: Vec<String>,
    /// Rewrite the snapshots that differ
    #[arg(short, long, env = "UI_UPDATE", value_parser = Switch::Lenient)]
    update: bool,
    /// Run the affected files again whenever a file changes
    #[arg(short, long, env = "UI_WATCH", value_parser = Switch::Strict)]
    pub watch: bool,
    /// Run one part of the files, split as Vitest splits them
    #[arg(long, env = "UI_SHARD", value_name = "INDEX/COUNT", value_parser = shard, conflicts_with = "watch")]
    shard: Option<String>,
    /// Run the files that need real Node in the project's own Vitest
    #[arg(long, env = "UI_FALLBACK", value_parser = Switch::Strict)]
    fallback: bool,
    /// Also run every file in the project's own Vitest, and fail if a verdict differs
    #[arg(long, env = "UI_VERIFY", value_parser = Switch::Strict)]
    verify: bool,
    /// Write lcov.info and Istanbul's coverage-final.json
    #[arg(long, env = "UI_COVERAGE", value_parser = Switch::Strict)]
    coverage: bool,
    /// Apply every imported style sheet, whatever the configuration's `css` says
    #[arg(long, env = "UI_CSS", value_parser = Switch::Strict)]
    css: bool,
    /// How many files run at a time [default: the number of cores]
    #[arg(long, env = "UI_WORKERS", value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    workers: Option<u16>,
    /// The real time that one test, or loading one file, may take
    #[arg(long, env = "UI_WALL_LIMIT", value_name = "SECONDS", default_value_t = DEFAULT_WALL_LIMIT_SECONDS)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=86_400))]
    wall_limit: u64,
    /// Vitest's own options, as the project's test script gives them
    #[arg(last = true, value_name = "VITEST OPTION")]
    vitest_args: Vec<String>,
}

fn shard(text: &str) -> std::result::Result<String, String> {
    let numbers = text.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
    match numbers {
        Some((index @ 1u32.., count)) if index <= count => Ok(format!("{index}/{count}")),
        _ => Err("a shard is written as 2/4, with an index from 1 to the count".to_owned()),
    }
}

/// One run. Paths are absolute.
#[derive(Debug, Clone)]
pub struct Settings {
    /// Where caches and tools are kept.
    pub project: Project,
    pub dir: PathBuf,
    pub out: PathBuf,
    pub config: Option<PathBuf>,
    pub filters: Vec<String>,
    pub projects: Vec<String>,
    pub test_name_pattern: Option<String>,
    pub shard: Option<String>,
    pub update: bool,
    pub fallback: bool,
    pub verify: bool,
    pub coverage: bool,
    pub css: bool,
    pub workers: usize,
    pub wall_limit: Duration,
    pub vitest_args: Vec<String>,
}

impl Settings {
    /// Trials run beside each other, so each has one worker. A file that needs Node runs in Vitest.
    pub fn of_trial(project: &Project, dir: &Path, out: PathBuf, update: bool) -> Self {
        Self {
            project: project.clone(),
            dir: dir.to_owned(),
            out,
            config: None,
            filters: Vec::new(),
            projects: Vec::new(),
            test_name_pattern: None,
            shard: None,
            update,
            fallback: true,
            verify: false,
            coverage: false,
            css: false,
            workers: 1,
            wall_limit: Duration::from_secs(DEFAULT_WALL_LIMIT_SECONDS),
            vitest_args: Vec::new(),
        }
    }
}

fn is_project(dir: &Path) -> bool {
    let is_mark =
        |name: &str| name == "package.json" || ["vite.config.", "vitest."].iter().any(|it| name.starts_with(it));
    dir.read_dir().into_iter().flatten().flatten().any(|entry| is_mark(&entry.file_name().to_string_lossy()))
}

impl VitestArgs {
    pub(super) fn settings(&self, project: Project) -> Result<Settings> {
        // `vitest run` is a habit. As a filter the word would quietly choose the few files with `run` in their path.
        let is_verb = self.words.first().is_some_and(|word| word == "run" && !is_project(&project.resolve(word)));
        let words = &self.words[usize::from(is_verb)..];
        let (dir, filters) = match words.split_first() {
            Some((first, rest)) if is_project(&project.resolve(first)) => (project.resolve(first), rest),
            Some((first, _)) if !project.root().ancestors().any(is_project) => {
                return Err(Error::content(Path::new(first), "is no project: it has no package.json").into());
            }
            _ => (project.root().to_owned(), words),
        };
        let dir = dir.canonicalize().map_err(Error::io("open", &dir))?;
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        Ok(Settings {
            out: project.resolve(&self.out),
            config: self.config.as_ref().map(|config| dir.join(config)),
            filters: filters.to_vec(),
            projects: self.projects.clone(),
            test_name_pattern: self.test_name_pattern.clone(),
            shard: self.shard.clone(),
            update: self.update,
            fallback: self.fallback,
            verify: self.verify,
            coverage: self.coverage,
            css: self.css,
            workers: self.workers.map_or_else(cores, usize::from),
            wall_limit: Duration::from_secs(self.wall_limit),
            vitest_args: self.vitest_args.clone(),
            project,
            dir,
        })
    }
}
