//! How a figure moved over many runs: in steps, or by a slow creep. Every value here is a logarithm.

use statrs::distribution::{ContinuousCDF, StudentsT};

use super::{mean, squared_deviations};

/// How often a steady figure may be said to have moved. It is low because a history is looked at after every run.
pub(super) const FALSE_ALARMS: f64 = 0.01;
/// A smaller move, about 5%, is not worth a word.
const LEAST_MOVE: f64 = 0.049;
/// No spread is taken to be below 0.1%, so that equal values divide nothing by zero.
pub(super) const LEAST_VARIANCE: f64 = 1e-6;
/// A level has at least this many runs. A single run apart is an outlier.
const SHORTEST_LEVEL: usize = 2;
const FEWEST_RUNS: usize = 5;
/// Twice the log-likelihood ratio at which a step rules a creep out: odds of 20 to 1.
const DECISIVE: f64 = 6.0;
/// A creep is looked for over this many of the newest runs, so that a long calm before it does not hide it.
const CREEP_WINDOWS: [usize; 3] = [20, 40, 60];

#[derive(Debug, Clone, Copy)]
pub(super) struct Step {
    /// The position of the first value at the new level.
    pub at: usize,
    pub size: f64,
    /// Whether a creep explains the values much worse.
    pub decisive: bool,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Creep {
    /// It covers this many of the newest values.
    pub runs: usize,
    pub slope: f64,
    chance: f64,
}

/// A least-squares line through values at equal distances.
struct Line {
    slope: f64,
    /// The squared deviations of the positions.
    breadth: f64,
    unexplained: f64,
}

impl Line {
    fn through(logs: &[f64]) -> Option<Self> {
        let positions: Vec<f64> = (0..logs.len()).map(|position| position as f64).collect();
        let (centre, level) = (mean(&positions)?, mean(logs)?);
        let breadth = squared_deviations(&positions, centre);
        let slope = positions.iter().zip(logs).map(|(x, y)| (x - centre) * (y - level)).sum::<f64>() / breadth;
        let unexplained = (squared_deviations(logs, level) - slope * slope * breadth).max(0.0);
        Some(Self { slope, breadth, unexplained })
    }
}

/// The chance that Student's t exceeds `t`.
pub(super) fn chance_of(t: f64, degrees_of_freedom: f64) -> Option<f64> {
    Some(StudentsT::new(0.0, 1.0, degrees_of_freedom).ok()?.sf(t))
}

/// The changes of level, in order, by binary segmentation: the best split is kept if its t test holds after a
/// correction for the number of splits tried, and each side is then split in turn.
pub(super) fn steps(logs: &[f64], false_alarms: f64) -> Vec<Step> {
    let Some(step) = best_step(logs, false_alarms) else { return Vec::new() };
    let (before, after) = logs.split_at(step.at);
    let later = steps(after, false_alarms).into_iter().map(|later| Step { at: step.at + later.at, ..later });
    let mut all: Vec<Step> = steps(before, false_alarms).into_iter().chain([step]).chain(later).collect();
    // A step's size is between its own neighbours, and not between the two halves.
    let bounds: Vec<usize> = [0].into_iter().chain(all.iter().map(|step| step.at)).chain([logs.len()]).collect();
    for (step, around) in all.iter_mut().zip(bounds.windows(3)) {
        let levels = mean(&logs[around[0]..around[1]]).zip(mean(&logs[around[1]..around[2]]));
        step.size = levels.map_or(step.size, |(old, new)| new - old);
    }
    all
}

fn best_step(logs: &[f64], false_alarms: f64) -> Option<Step> {
    if logs.len() < FEWEST_RUNS {
        return None;
    }
    let around_mean = |values: &[f64]| squared_deviations(values, mean(values).unwrap_or_default());
    let splits = SHORTEST_LEVEL..=logs.len() - SHORTEST_LEVEL;
    let tried = splits.clone().count() as f64;
    let fits = splits.map(|at| (at, around_mean(&logs[..at]) + around_mean(&logs[at..])));
    let (at, unexplained) = fits.min_by(|a, b| a.1.total_cmp(&b.1))?;

    let (before, after) = logs.split_at(at);
    let size = mean(after)? - mean(before)?;
    let freedom = logs.len() as f64 - 2.0;
    let variance = (unexplained / freedom).max(LEAST_VARIANCE);
    let error = (variance / before.len() as f64 + variance / after.len() as f64).sqrt();
    let significant = 2.0 * tried * chance_of(size.abs() / error, freedom)? < false_alarms;
    let advantage = logs.len() as f64 * (Line::through(logs)?.unexplained / freedom / variance).ln();
    (significant && size.abs() > LEAST_MOVE && advantage > 0.0).then_some(Step {
        at,
        size,
        decisive: advantage > DECISIVE,
    })
}

/// A steady rise up to the newest value. If a step explains those values much better, only what follows it counts.
pub(super) fn creep(logs: &[f64], false_alarms: f64) -> Option<Creep> {
    let rise = rise(logs, false_alarms)?;
    let rising = &logs[logs.len() - rise.runs..];
    match steps(rising, false_alarms).iter().rfind(|step| step.decisive) {
        Some(step) => creep(&rising[step.at..], false_alarms),
        None => Some(rise),
    }
}

/// By the t test of a line's slope.
fn rise(logs: &[f64], false_alarms: f64) -> Option<Creep> {
    let mut windows = CREEP_WINDOWS.map(|runs| runs.min(logs.len())).to_vec();
    windows.dedup();
    let over = |runs: &usize| {
        let line = Line::through(&logs[logs.len() - runs..]).filter(|_| *runs >= FEWEST_RUNS)?;
        let freedom = *runs as f64 - 2.0;
        let error = ((line.unexplained / freedom).max(LEAST_VARIANCE) / line.breadth).sqrt();
        let chance = windows.len() as f64 * chance_of(line.slope / error, freedom)?;
        let creep = Creep { runs: *runs, slope: line.slope, chance };
        (chance < false_alarms && creep.size() > LEAST_MOVE).then_some(creep)
    };
    windows.iter().filter_map(over).min_by(|a, b| a.chance.total_cmp(&b.chance))
}

impl Creep {
    /// From its first run to its last.
    pub fn size(self) -> f64 {
        self.slope * (self.runs - 1) as f64
    }
}
