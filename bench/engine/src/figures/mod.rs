//! The figures of a run, computed from its raw repetitions alone.

mod samples;
mod stats;
mod warnings;

pub use samples::{Samples, Times};
pub use stats::{Stats, TestStats};
pub use warnings::warnings;

use timetrial::stats::{Ratio, round};

use crate::results::{FrameworkResult, Results, Status};

#[derive(Debug)]
pub struct Figures<'a> {
    pub results: &'a Results,
    /// One for each framework of the results, in their order.
    pub entries: Vec<Entry<'a>>,
}

#[derive(Debug)]
pub struct Entry<'a> {
    pub result: &'a FrameworkResult,
    pub samples: Samples<'a>,
    /// `None` if it finished no repetition.
    pub stats: Option<Stats>,
}

impl<'a> Figures<'a> {
    pub fn of(results: &'a Results) -> Self {
        let entry = |result: &'a FrameworkResult| {
            let samples = Samples::of(result, results.options.runs);
            Entry { stats: Stats::of(result, &samples), result, samples }
        };
        let mut figures = Self { results, entries: results.frameworks.iter().map(entry).collect() };
        figures.rank_suites();
        for id in results.test_ids() {
            figures.rank_test(id);
        }
        figures
    }

    pub fn entry(&self, id: &str) -> Option<&Entry<'a>> {
        self.entries.iter().find(|entry| entry.id() == id)
    }

    /// Those that have figures, each with its position, which picks its colour.
    pub fn measured(&self) -> impl Iterator<Item = (usize, &Entry<'a>, &Stats)> {
        self.entries.iter().enumerate().filter_map(|(position, entry)| Some((position, entry, entry.stats.as_ref()?)))
    }

    /// Suite times compare only between frameworks that ran the whole selection, and as much beside it.
    fn rank_suites(&mut self) {
        let selected = self.results.test_ids().len();
        let whole = |entry: &&Entry<'_>| entry.samples.by_test.len() == selected;
        let least_extra = self.entries.iter().filter(whole).map(|entry| entry.samples.unselected).min();
        let runner = |entry: &Entry<'_>| {
            let stats =
                entry.stats.as_ref().filter(|_| whole(&entry) && Some(entry.samples.unselected) == least_extra)?;
            Some(Runner {
                median: stats.warm_suite_wall.0?.median,
                independent: entry.samples.suite.independent(),
                flawless: !entry.failing(),
            })
        };
        let standings = rank(&self.entries.iter().map(runner).collect::<Vec<_>>());
        for (stats, standing) in
            self.entries.iter_mut().zip(standings).filter_map(|(entry, standing)| entry.stats.as_mut().zip(standing))
        {
            (stats.ratio_to_fastest_suite, stats.standing) = (Some(standing.ratio), Some(standing));
        }
    }

    fn rank_test(&mut self, id: &str) {
        let runner = |entry: &Entry<'_>| {
            let test = entry.stats.as_ref()?.per_test.get(id)?;
            Some(Runner {
                median: test.duration.0?.median,
                independent: entry.samples.by_test.get(id)?.times.independent(),
                flawless: entry.result.status == Status::Ok && !test.failing,
            })
        };
        let standings = rank(&self.entries.iter().map(runner).collect::<Vec<_>>());
        for (entry, standing) in self.entries.iter_mut().zip(standings) {
            if let Some((test, standing)) =
                entry.stats.as_mut().and_then(|stats| stats.per_test.get_mut(id)).zip(standing)
            {
                (test.ratio_to_fastest, test.standing) = (Some(standing.ratio), Some(standing));
            }
        }
    }
}

impl Entry<'_> {
    pub fn id(&self) -> &str {
        &self.result.framework
    }

    /// Whether it failed as a whole, or in any test of any repetition.
    pub fn failing(&self) -> bool {
        self.result.status != Status::Ok || !self.result.finished().iter().all(crate::results::Rep::passed)
    }
}

/// Where a framework stands against the fastest one that passed everything.
#[derive(Debug, Clone, Copy, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    /// Of the medians.
    #[serde(skip)]
    pub ratio: f64,
    pub fastest: bool,
    /// Absent for the fastest itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comparison: Option<Ratio>,
}

struct Runner {
    median: f64,
    independent: Vec<f64>,
    flawless: bool,
}

fn rank(runners: &[Option<Runner>]) -> Vec<Option<Standing>> {
    let eligible = runners.iter().flatten().filter(|runner| runner.flawless && runner.median > 0.0);
    let best = eligible.min_by(|a, b| a.median.total_cmp(&b.median));
    let standing = |runner: &Option<Runner>| {
        let (runner, best) = (runner.as_ref()?, best?);
        let fastest = std::ptr::eq(runner, best);
        let comparison = if fastest { None } else { Ratio::of(&runner.independent, &best.independent) };
        Some(Standing { ratio: round(runner.median / best.median, 2), fastest, comparison })
    };
    runners.iter().map(standing).collect()
}

#[cfg(test)]
mod tests;
