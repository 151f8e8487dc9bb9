//! Two runs side by side: A is the baseline and B the candidate.

pub mod baseline;
mod diff;
mod gate;

use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::Args;
use clap::builder::FalseyValueParser;
use timetrial::cli::percent;
use timetrial::{note, terminal};

use self::baseline::Baseline;
use self::gate::Finding;
use crate::error::{Error, Result};
use crate::figures::Figures;
use crate::results::{FrameworkResult, Results};

#[derive(Debug, Args)]
pub struct Compare {
    /// The earlier run: its folder or its results, or a baseline file
    a: PathBuf,
    /// The later run
    b: PathBuf,
    /// Exit 1 if the whole 95% interval says that a suite got more than PCT percent slower
    #[arg(long, env = "BENCH_MAX_REGRESSION", value_name = "PCT", value_parser = percent)]
    max_regression: Option<f64>,
    /// Exit 1 if a framework's CPU time or peak memory per repetition rose by more than PCT percent
    #[arg(long, env = "BENCH_MAX_CPU_REGRESSION", value_name = "PCT", value_parser = percent)]
    max_cpu_regression: Option<f64>,
    /// Compare even if the platform, the device, the kind of machine or the selected tests differ
    #[arg(long, env = "BENCH_FORCE_COMPARE", value_parser = FalseyValueParser::new())]
    force: bool,
}

impl Compare {
    pub fn run(&self) -> Result<()> {
        let b = Results::read(&self.b)?;
        let candidate = Figures::of(&b);
        let mut findings = Vec::new();
        let baseline = match Baseline::read(&self.a)? {
            Some(baseline) => {
                if self.max_cpu_regression.is_none() || self.max_regression.is_some() {
                    return Err(Error::usage(
                        "a baseline file holds no samples, so it serves --max-cpu-regression alone",
                    ));
                }
                self.refuse(&Vec::from_iter(difference("platform", baseline.platform, b.device.platform)))?;
                baseline
            }
            None => {
                let a = Results::read(&self.a)?;
                let (earlier, obstacles) = (Figures::of(&a), obstacles(&a, &b));
                self.refuse(&obstacles)?;
                terminal::print(&diff::page(&earlier, &candidate, &[obstacles, remarks(&a, &b)].concat()));
                findings.extend(
                    self.max_regression.map(|limit| gate::time(&earlier, &candidate, limit)).unwrap_or_default(),
                );
                Baseline::of(&earlier)
            }
        };
        findings.extend(
            self.max_cpu_regression
                .map(|limit| gate::cost(&baseline, &Baseline::of(&candidate), limit))
                .unwrap_or_default(),
        );
        findings.iter().for_each(|finding| note!("{finding}"));
        if findings.iter().any(|finding| matches!(finding, Finding::Regression(_))) {
            Err(Error::Failed("B is past the limit".to_owned()))
        } else if findings.iter().any(|finding| matches!(finding, Finding::Unknown(_))) {
            Err(Error::usage("the runs do not hold what the limit needs"))
        } else {
            Ok(())
        }
    }

    fn refuse(&self, obstacles: &[String]) -> Result<()> {
        if self.force || obstacles.is_empty() {
            return Ok(());
        }
        Err(Error::Usage(format!(
            "these runs do not compare; --force compares them all the same\n{}",
            obstacles.join("\n")
        )))
    }
}

fn difference<T: PartialEq + std::fmt::Display>(what: &str, a: T, b: T) -> Option<String> {
    (a != b).then(|| format!("The {what} differs: {a} in A, {b} in B."))
}

fn common<'a>(a: &'a Results, b: &'a Results) -> impl Iterator<Item = (&'a FrameworkResult, &'a FrameworkResult)> {
    a.frameworks.iter().filter_map(|earlier| Some((earlier, b.framework(&earlier.framework)?)))
}

/// The differences that make the times of two runs mean different things.
fn obstacles(a: &Results, b: &Results) -> Vec<String> {
    let listed = |ids: indexmap::IndexSet<&str>| Vec::from_iter(BTreeSet::from_iter(ids)).join(", ");
    let runner = |results: &Results| {
        if results.separate_tests() { "a process for each test" } else { "one process for the suite" }
    };
    let place = |results: &Results, result: &FrameworkResult| match &result.worker {
        Some(worker) => (worker.host.class(), worker.device.kind()),
        None => (results.host.class(), results.device.kind()),
    };
    let mut obstacles = indexmap::IndexSet::new();
    obstacles.extend([
        difference("platform", a.device.platform, b.device.platform),
        difference("device", a.device.kind(), b.device.kind()),
        difference("machine class", a.host.class(), b.host.class()),
        difference("selection", listed(a.test_ids()), listed(b.test_ids())),
        difference("way of running", runner(a), runner(b)),
    ]);
    for (earlier, later) in
        common(a, b).filter(|(earlier, later)| !earlier.finished().is_empty() && !later.finished().is_empty())
    {
        let (then, now) = (place(a, earlier), place(b, later));
        obstacles.extend([
            difference("machine class", then.0, now.0),
            difference("device", then.1, now.1),
            difference("selection", listed(earlier.test_ids()), listed(later.test_ids())),
        ]);
    }
    obstacles.into_iter().flatten().collect()
}

/// The differences that may be what the user wants to measure.
fn remarks(a: &Results, b: &Results) -> Vec<String> {
    let mut remarks = vec![
        difference("app", &a.app.sha256, &b.app.sha256),
        difference("number of retries", a.options.retries, b.options.retries),
    ];
    if let Some((then, now)) =
        a.method.as_ref().zip(b.method.as_ref()).filter(|_| a.options.frameworks == b.options.frameworks)
    {
        remarks.push(difference("suites' sha256", &then.suites_sha256, &now.suites_sha256));
    }
    for (earlier, later) in common(a, b) {
        let versions = earlier.version.as_ref().zip(later.version.as_ref());
        remarks
            .push(versions.and_then(|(then, now)| difference(&format!("version of {}", earlier.framework), then, now)));
    }
    remarks.into_iter().flatten().collect()
}
