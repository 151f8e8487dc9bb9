//! The figures of a run, computed from its raw repetitions alone.

pub mod rep;
mod samples;
mod split;
mod stats;
mod warnings;

pub use samples::{Samples, Times};
pub use split::{Gap, Part, TimeSplit};
pub use stats::{Stats, TestStats};
pub use warnings::warnings;

use indexmap::IndexSet;
use timetrial::stats::{Ratio, median, round};

use crate::results::{FrameworkResult, Results, Status};

#[derive(Debug)]
pub struct Figures<'a> {
    pub results: &'a Results,
    /// One for each framework of the results, in their order.
    pub entries: Vec<Entry<'a>>,
    /// The tests that every framework ran, if their own suites have others too.
    pub common: Option<IndexSet<&'a str>>,
}

#[derive(Debug)]
pub struct Entry<'a> {
    pub result: &'a FrameworkResult,
    pub samples: Samples<'a>,
    /// `None` if it finished no repetition.
    pub stats: Option<Stats>,
    /// The summed durations of [`Figures::common`].
    pub on_common: Option<Common>,
}

#[derive(Debug, Clone, Copy)]
pub struct Common {
    pub median_ms: f64,
    pub standing: Standing,
}

impl<'a> Figures<'a> {
    pub fn of(results: &'a Results) -> Self {
        let entry = |result: &'a FrameworkResult| {
            let samples = Samples::of(result, results.options.runs);
            Entry { stats: Stats::of(result, &samples), result, samples, on_common: None }
        };
        let mut figures = Self { results, entries: results.frameworks.iter().map(entry).collect(), common: None };
        figures.rank_suites();
        figures.rank_common_tests();
        for id in results.test_ids() {
            figures.rank_test(id);
        }
        figures
    }

    pub fn entry(&self, id: &str) -> Option<&Entry<'a>> {
        self.entries.iter().find(|entry| entry.id() == id)
    }

    /// How often the samples may have been looked at, each time with the chance to stop.
    pub fn looks(&self) -> usize {
        self.results.method.as_ref().and_then(|method| method.looks).map_or(1, |looks| looks.max(1) as usize)
    }

    /// The one order of a report: those that passed everything first, each group from the lowest median. Each comes
    /// with its position in the results, which picks its colour.
    pub fn in_order(&self) -> Vec<(usize, &Entry<'a>)> {
        let mut entries: Vec<_> = self.entries.iter().enumerate().collect();
        let time = |entry: &Entry<'_>| entry.median_ms().unwrap_or(f64::MAX);
        entries.sort_by(|(_, a), (_, b)| a.failing().cmp(&b.failing()).then(time(a).total_cmp(&time(b))));
        entries
    }

    /// Those that have figures, [in order](Self::in_order).
    pub fn measured(&self) -> impl Iterator<Item = (usize, &Entry<'a>, &Stats)> {
        self.in_order().into_iter().filter_map(|(position, entry)| Some((position, entry, entry.stats.as_ref()?)))
    }

    /// Those that passed everything and have a rank, the fastest first.
    pub fn ranked(&self) -> Vec<(&Entry<'a>, Standing)> {
        let sound = self.measured().filter(|(_, entry, _)| !entry.failing());
        sound.filter_map(|(_, entry, stats)| Some((entry, stats.standing?))).collect()
    }

    /// Whether `--against` ran this one at the other commit.
    pub fn is_at_other_commit(&self, entry: &Entry<'_>) -> bool {
        self.results.against.iter().flat_map(|against| against.counterparts.values()).any(|id| id == entry.id())
    }

    /// Suite times compare only between frameworks that ran the whole selection, and as much beside it. A
    /// discovered suite is always whole.
    fn rank_suites(&mut self) {
        let selected = self.results.test_ids().len();
        let discovered = self.results.discovered();
        let whole = |entry: &&Entry<'_>| discovered || entry.samples.by_test.len() == selected;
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
        let standings = rank(&self.entries.iter().map(runner).collect::<Vec<_>>(), self.looks());
        for (stats, standing) in
            self.entries.iter_mut().zip(standings).filter_map(|(entry, standing)| entry.stats.as_mut().zip(standing))
        {
            (stats.ratio_to_fastest_suite, stats.standing) = (Some(standing.ratio), Some(standing));
        }
    }

    fn rank_common_tests(&mut self) {
        let suites: Vec<IndexSet<&'a str>> = self.entries.iter().map(|entry| entry.samples.ran()).collect();
        let suites = || suites.iter().filter(|tests| !tests.is_empty());
        let common = suites().cloned().reduce(|common, tests| &common & &tests).unwrap_or_default();
        if !self.results.discovered() || suites().all(|tests| tests.len() == common.len()) {
            return;
        }
        let runner = |entry: &Entry<'_>| {
            let times = entry.samples.over_warm(|one| rep::time_in(one, |id| common.contains(id)));
            Some(Runner {
                median: median(&times.values())?,
                independent: times.independent(),
                flawless: !entry.failing(),
            })
        };
        let runners: Vec<_> = self.entries.iter().map(runner).collect();
        let standings = rank(&runners, self.looks());
        for ((entry, runner), standing) in self.entries.iter_mut().zip(runners).zip(standings) {
            entry.on_common =
                runner.zip(standing).map(|(runner, standing)| Common { median_ms: runner.median, standing });
        }
        self.common = Some(common);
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
        let standings = rank(&self.entries.iter().map(runner).collect::<Vec<_>>(), self.looks());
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

    pub fn median_ms(&self) -> Option<f64> {
        Some(self.stats.as_ref()?.warm_suite_wall.0?.median)
    }

    /// Where it loses most against a faster one, if both did the same tests one at a time.
    pub fn gap_to(&self, faster: &Entry<'_>) -> Option<Gap> {
        let [ours, theirs] =
            [&self.stats, &faster.stats].map(|stats| stats.as_ref().filter(|stats| stats.parallelism.is_none()));
        let (ours, theirs) = (ours?.time_split_ms.as_ref()?, theirs?.time_split_ms.as_ref()?);
        ours.gap_to(theirs).filter(|_| !self.failing() && self.samples.ran() == faster.samples.ran())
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

fn rank(runners: &[Option<Runner>], looks: usize) -> Vec<Option<Standing>> {
    let eligible = runners.iter().flatten().filter(|runner| runner.flawless && runner.median > 0.0);
    let best = eligible.min_by(|a, b| a.median.total_cmp(&b.median));
    let standing = |runner: &Option<Runner>| {
        let (runner, best) = (runner.as_ref()?, best?);
        let fastest = std::ptr::eq(runner, best);
        let comparison = if fastest { None } else { Ratio::among(&runner.independent, &best.independent, looks) };
        Some(Standing { ratio: round(runner.median / best.median, 2), fastest, comparison })
    };
    runners.iter().map(standing).collect()
}

#[cfg(test)]
mod tests;
