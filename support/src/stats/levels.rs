//! What is usual for a figure: its level over a series of runs, and the spread between those runs.

use super::ratio::t95;
use super::trend::{self, FALSE_ALARMS, LEAST_VARIANCE, chance_of};
use super::{mean, squared_deviations};

/// An outlier is at least this far from its level, as a logarithm: about 25%.
const LEAST_OUTLIER: f64 = 0.22;
/// At most one run in this many is left out, and none of fewer.
const RUNS_PER_OUTLIER: usize = 5;

/// The runs that share a level, each as its position and the logarithm of its value.
type Stretch = Vec<(usize, f64)>;

/// A series cut into stretches of one level each. The spread is pooled over all of them, so a new level does not
/// have to learn it again.
#[derive(Debug)]
pub(super) struct Levels {
    stretches: Vec<Stretch>,
    /// The runs that would have widened the spread until nothing could fail.
    pub outliers: Vec<usize>,
}

fn logs(stretch: &[(usize, f64)]) -> Vec<f64> {
    stretch.iter().map(|(_, log)| *log).collect()
}

fn level(stretch: &[(usize, f64)]) -> f64 {
    mean(&logs(stretch)).unwrap_or_default()
}

/// The measured values from each of the `starts` to the next. The last stretch may be empty.
pub(super) fn cut(values: &[Option<f64>], starts: &[usize]) -> Vec<Stretch> {
    let mut stretches = vec![Stretch::new(); starts.len() + 1];
    for (position, value) in values.iter().enumerate() {
        let log = value.map(f64::ln).filter(|log| log.is_finite());
        stretches[starts.partition_point(|start| *start <= position)].extend(log.map(|log| (position, log)));
    }
    stretches
}

impl Levels {
    /// A level begins at each of the `starts`, which are in order, and wherever the values surely step.
    pub fn of(values: &[Option<f64>], starts: &[usize]) -> Self {
        let mut levels = Self { stretches: Vec::new(), outliers: Vec::new() };
        for mut stretch in cut(values, starts) {
            let steps = trend::steps(&logs(&stretch), FALSE_ALARMS);
            let decisive = steps.iter().rev().filter(|step| step.decisive);
            let later: Vec<Stretch> = decisive.map(|step| stretch.split_off(step.at)).collect();
            levels.stretches.extend([stretch].into_iter().chain(later.into_iter().rev()));
        }
        for _ in 0..levels.runs() / RUNS_PER_OUTLIER {
            let Some(outlier) = levels.outlier() else { break };
            levels.stretches.iter_mut().for_each(|stretch| stretch.retain(|(position, _)| *position != outlier));
            levels.outliers.push(outlier);
        }
        levels
    }

    fn runs(&self) -> usize {
        self.stretches.iter().map(Vec::len).sum()
    }

    /// The run farthest from its level, if Grubbs's test rejects it.
    fn outlier(&self) -> Option<usize> {
        let candidates = self.stretches.iter().filter(|stretch| stretch.len() > 2).flat_map(|stretch| {
            let (level, runs) = (level(stretch), stretch.len() as f64);
            // What the sum of squares loses without the run.
            stretch.iter().map(move |(position, log)| (*position, (log - level).powi(2) * runs / (runs - 1.0)))
        });
        let (position, square) = candidates.max_by(|a, b| a.1.total_cmp(&b.1))?;
        let freedom = self.freedom() - 1.0;
        let others = ((self.squares() - square) / freedom).max(LEAST_VARIANCE);
        let chance = 2.0 * self.runs() as f64 * chance_of((square / others).sqrt(), freedom)?;
        (chance < FALSE_ALARMS / 2.0 && square.sqrt() > LEAST_OUTLIER).then_some(position)
    }

    fn squares(&self) -> f64 {
        self.stretches.iter().map(|stretch| squared_deviations(&logs(stretch), level(stretch))).sum()
    }

    /// The degrees of freedom of [`Self::variance`].
    pub fn freedom(&self) -> f64 {
        self.stretches.iter().map(|stretch| stretch.len().saturating_sub(1)).sum::<usize>() as f64
    }

    /// Of the logarithms around their levels. It needs two runs at one level.
    pub fn variance(&self) -> Option<f64> {
        (self.freedom() > 0.0).then(|| (self.squares() / self.freedom()).max(LEAST_VARIANCE))
    }

    /// The positions of the runs at the newest level.
    pub fn newest_runs(&self) -> Vec<usize> {
        self.stretches.last().into_iter().flatten().map(|(position, _)| *position).collect()
    }

    /// The newest level, as a logarithm.
    pub fn newest(&self) -> Option<f64> {
        mean(&logs(self.stretches.last()?))
    }

    fn residuals(&self) -> impl Iterator<Item = (usize, f64)> {
        self.stretches.iter().flat_map(|stretch| {
            let level = level(stretch);
            stretch.iter().map(move |(position, log)| (*position, log - level))
        })
    }

    /// How much two figures rise and fall together, from 0 to 1, less what chance gives so few runs.
    pub fn correlation(&self, other: &Self) -> f64 {
        let theirs: std::collections::HashMap<usize, f64> = other.residuals().collect();
        let pairs: Vec<(f64, f64)> =
            self.residuals().filter_map(|(position, ours)| Some((ours, *theirs.get(&position)?))).collect();
        let sum = |term: fn(&(f64, f64)) -> f64| pairs.iter().map(term).sum::<f64>();
        let raw = sum(|(x, y)| x * y) / (sum(|(x, _)| x * x) * sum(|(_, y)| y * y)).sqrt();
        let runs = pairs.len() as f64;
        if runs > 2.0 && raw > 0.0 {
            (1.0 - (1.0 - raw * raw) * (runs - 1.0) / (runs - 2.0)).clamp(0.0, 1.0).sqrt()
        } else {
            0.0
        }
    }
}

/// For each run of a series, the range that holds 95% of runs at its level. A new level begins at each of the
/// `starts`, and wherever the values surely step. With fewer than four runs there is no range.
pub fn usual_ranges(values: &[Option<f64>], starts: &[usize]) -> Vec<Option<[f64; 2]>> {
    let levels = Levels::of(values, starts);
    let mut ranges = vec![None; values.len()];
    let known = levels.variance().zip(t95(levels.freedom())).filter(|_| levels.freedom() >= 3.0);
    let Some((variance, t)) = known else { return ranges };
    for stretch in &levels.stretches {
        let Some((first, last)) = stretch.first().zip(stretch.last()) else { continue };
        let range = [-t, t].map(|t| (level(stretch) + t * variance.sqrt()).exp());
        ranges[first.0..=last.0].fill(Some(range));
    }
    ranges
}
