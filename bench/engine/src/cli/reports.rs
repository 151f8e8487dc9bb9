//! The commands that only read results and reports, and write something from them.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use timetrial::files::{self, Output};
use timetrial::{note, terminal};

use crate::compare::baseline::Baseline;
use crate::error::{Error, Result};
use crate::figures::Figures;
use crate::parse::{self, Format};
use crate::report::links::Links;
use crate::report::summary::{self, Summary};
use crate::report::{self, export, trackers};
use crate::results::Results;
use crate::run::Folder;
use crate::{history, site};

fn write(path: &Path, contents: &str) -> Result<()> {
    files::write(path, contents)?;
    note!("wrote {}", path.display());
    Ok(())
}

/// Writes a file that the user did not name, and so only over one of ours.
fn write_own(output: &Output, name: &str, contents: &str) -> Result<()> {
    output.claim([name])?;
    write(&output.dir().join(name), contents)
}

#[derive(Debug, Args)]
pub struct Report {
    /// The run's folder, or its results file
    run: PathBuf,
    /// The folder for the reports [default: the run's]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Report {
    pub fn run(&self) -> Result<()> {
        let (results, dir) = (Results::read(&self.run)?, self.out.clone().unwrap_or_else(|| Results::dir(&self.run)));
        let output = Folder::output(&dir)?;
        output.claim(report::FILE_NAMES)?;
        report::write_to(&dir, &results, &Results::dir(&self.run))?;
        terminal::print(&(report::terminal(&results, &dir) + "\n"));
        Ok(())
    }
}

#[derive(Debug, Args)]
pub struct SummaryCommand {
    /// The run's folder, or its results file
    run: PathBuf,
    /// The file to write [default: summary.json in the run's folder]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl SummaryCommand {
    pub fn run(&self) -> Result<()> {
        let json = Summary::of(&Figures::of(&Results::read(&self.run)?)).to_json()?;
        match &self.out {
            Some(out) => write(out, &json),
            None => write_own(&Folder::output(&Results::dir(&self.run))?, summary::FILE_NAME, &json),
        }
    }
}

#[derive(Debug, Args)]
pub struct Export {
    format: Exported,
    /// The run's folder, or its results file
    run: PathBuf,
    /// The file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Exported {
    /// A case for each test in each framework
    Junit,
    /// A line for each test of each repetition
    Csv,
    /// The figures that `compare --max-cpu-regression` needs
    Baseline,
    /// Bencher Metric Format, for `bencher run --adapter json`
    Bencher,
    /// For github-action-benchmark's tool `customSmallerIsBetter`
    GithubActionBenchmark,
}

impl Export {
    pub fn run(&self) -> Result<()> {
        let results = Results::read(&self.run)?;
        let contents = match self.format {
            Exported::Junit => export::junit(&results),
            Exported::Csv => export::csv(&results)?,
            Exported::Baseline => format!("{:#}\n", serde_json::json!(Baseline::of(&Figures::of(&results)))),
            Exported::Bencher => trackers::bencher(&Figures::of(&results)),
            Exported::GithubActionBenchmark => trackers::github_action_benchmark(&Figures::of(&results)),
        };
        if let Some(out) = &self.out {
            return write(out, &contents);
        }
        terminal::print(&contents);
        Ok(())
    }
}

#[derive(Debug, Args)]
pub struct Site {
    /// A folder of summaries, or of run folders
    dir: PathBuf,
    /// The page to write [default: index.html in that folder]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Site {
    pub fn run(&self) -> Result<()> {
        let records = history::read(&self.dir)?;
        if records.is_empty() {
            return Err(Error::Usage(format!(
                "{} holds no summary; `timetrial-bench summary RUN --out FILE` writes one",
                self.dir.display()
            )));
        }
        let Some(out) = &self.out else {
            let page = site::page(&records, &Links::from(&self.dir));
            return write_own(&Output::open(&self.dir, site::recognise)?, site::FILE_NAME, &page);
        };
        let dir = out.parent().unwrap_or(Path::new(""));
        files::create_dir(dir)?;
        write(out, &site::page(&records, &Links::from(dir)))
    }
}

#[derive(Debug, Args)]
pub struct Inspect {
    report: PathBuf,
    /// Its format [default: what its content shows]
    #[arg(long)]
    format: Option<Format>,
    /// Also print steps, errors and artifacts
    #[arg(long)]
    details: bool,
}

impl Inspect {
    pub fn run(&self) -> Result<()> {
        let report = parse::read(&self.report, self.format)?;
        report.warnings.iter().for_each(|warning| note!("warning: {warning}"));
        terminal::print(&format!("{:#}\n", report.to_json(self.details)));
        Ok(())
    }
}
