//! A baseline A against a candidate B: two runs, a run and its history, or two commits in one run.

pub mod baseline;
mod cost;
mod limits;
mod nights;
mod pairs;
mod runs;

use std::path::PathBuf;

use clap::Args;
use timetrial::cli::Switch;
use timetrial::stats::gate::{Comparison, Outcome, Refusal};
use timetrial::{note, terminal};

use self::baseline::{Baseline, Cost};
use self::pairs::Pair;
use crate::error::{Error, Result};
use crate::figures::{Figures, warnings};
use crate::history::{self, Record};
use crate::options::Limits;
use crate::report::summary::run_name;
use crate::results::Results;

#[derive(Debug, Args)]
pub struct Compare {
    /// The earlier run (its folder or its results), a folder of earlier runs or summaries, or a baseline file
    a: PathBuf,
    /// The later run
    b: PathBuf,
    #[command(flatten)]
    limits: Limits,
    /// Compare even if the platform, the device, the kind of machine or the selected tests differ
    #[arg(long, env = "BENCH_FORCE_COMPARE", value_parser = Switch::Lenient)]
    force: bool,
    /// Print JSON in place of Markdown
    #[arg(long, env = "BENCH_COMPARE_JSON", value_parser = Switch::Strict)]
    json: bool,
}

impl Compare {
    pub fn run(&self) -> Result<()> {
        conclude(&self.comparison()?, self.json)
    }

    fn comparison(&self) -> Result<Comparison> {
        if !self.a.exists() {
            let mut comparison = Comparison::new(self.a.display().to_string(), Record::read(&self.b)?.summary.name());
            comparison.refusal =
                Some(Refusal::NoBaseline(format!("cannot read {}: it does not exist", self.a.display())));
            return Ok(comparison);
        }
        if history::is_history(&self.a)? || history::is_summary(&self.b)? {
            let (records, b) = (history::read(&self.a)?, Record::read(&self.b)?);
            return Ok(nights::compare(&self.a, &records, &b, &self.limits, self.force));
        }
        let b = Results::read(&self.b)?;
        match Baseline::read(&self.a)? {
            Some(baseline) => self.against_baseline(&baseline, &Figures::of(&b)),
            None => {
                Ok(runs::compare(&Figures::of(&Results::read(&self.a)?), &Figures::of(&b), &self.limits, self.force))
            }
        }
    }

    fn against_baseline(&self, a: &Baseline, b: &Figures<'_>) -> Result<Comparison> {
        let Some(limit) = self.limits.max_cpu_regression.filter(|_| !self.limits.need_samples()) else {
            return Err(Error::usage("a baseline file holds no samples, so it serves --max-cpu-regression alone"));
        };
        let mut comparison = Comparison::new(self.a.display().to_string(), name(b.results));
        let obstacles = Vec::from_iter(difference("platform", a.platform, b.results.device.platform));
        if !comparison.refuse(obstacles, self.force) {
            comparison.findings = cost::findings(&a.frameworks, &Baseline::of(b).frameworks, limit);
        }
        Ok(comparison)
    }
}

/// Compares frameworks of one run, each pair as the id of the baseline and that of the candidate.
pub fn within(figures: &Figures<'_>, ids: &[(&str, &str)], limits: &Limits) -> Comparison {
    let results = figures.results;
    let base = results.against.as_ref().map_or_else(
        || "the same run".to_owned(),
        |against| format!("{}, commit {:.12}, in the same run", against.reference, against.commit),
    );
    let mut comparison = Comparison::new(base, name(results));
    comparison.remarks = doubts("In the run", figures);
    let (mut pairs, mut costs) = (Vec::new(), [Vec::new(), Vec::new()]);
    for (base, new) in ids {
        let Some((earlier, later)) = figures.entry(base).zip(figures.entry(new)) else {
            comparison.cannot_judge(format!("{new} did not run at both commits"), limits.any());
            continue;
        };
        // A baseline that fails would otherwise let any slowdown pass, as long as another framework is judged.
        if earlier.samples.warm.is_empty() {
            comparison.cannot_judge(format!("{base} has no sample that passed"), limits.any());
        }
        // Such as a checkout that had to use the working tree's packages.
        let doubts = earlier.result.caveats.iter().filter(|caveat| !later.result.caveats.contains(caveat));
        comparison.remarks.extend(doubts.map(|caveat| format!("{base}: {caveat}")));
        pairs.push(Pair::on_common_tests(earlier, later));
        costs[0].push(Cost::of(new, earlier));
        costs[1].push(Cost::of(new, later));
    }
    pairs::judge(&pairs, figures, limits, &mut comparison);
    if let Some(limit) = limits.max_cpu_regression {
        comparison.findings.extend(cost::findings(&costs[0], &costs[1], limit));
    }
    comparison
}

/// Prints a comparison, and fails unless it passed or had no limit.
pub fn conclude(comparison: &Comparison, json: bool) -> Result<()> {
    terminal::print(&if json { comparison.json() } else { comparison.markdown() });
    comparison.log().iter().for_each(|line| note!("{line}"));
    match (comparison.outcome(), comparison.failure()) {
        (_, None) => Ok(()),
        (Outcome::Regression, Some(why)) => Err(Error::Failed(why)),
        (_, Some(why)) => Err(Error::Usage(why)),
    }
}

fn name(results: &Results) -> String {
    run_name(&results.id, &results.date(), results.revision.as_ref())
}

fn doubts(place: &str, figures: &Figures<'_>) -> Vec<String> {
    warnings(figures).iter().map(|warning| format!("{place}: {warning}")).collect()
}

fn difference<T: PartialEq + std::fmt::Display>(what: &str, a: T, b: T) -> Option<String> {
    (a != b).then(|| format!("The {what} differs: {a} in A, {b} in B."))
}
