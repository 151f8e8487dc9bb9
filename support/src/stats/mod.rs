//! Pure statistics over raw samples. An empty sample has no figures.

mod between;
pub mod gate;
mod levels;
mod ratio;
mod trend;
mod warnings;

use serde::{Deserialize, Serialize};

pub use levels::usual_ranges;
pub use ratio::{EQUIVALENCE_MARGIN, Ratio, Verdict, mean_interval};
pub use warnings::{drift, outliers};

/// Rounds to `decimals` places with halves going up, as JavaScript does: -785.5 becomes -785.
pub fn round(value: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    (value * scale + 0.5).floor() / scale
}

/// The middle value, or the mean of the two middle values.
pub fn median(values: &[f64]) -> Option<f64> {
    let sorted = sorted(values);
    Some((sorted.get(sorted.len().checked_sub(1)? / 2)? + sorted[sorted.len() / 2]) / 2.0)
}

/// The nearest-rank percentile, for `percent` from 1 to 100.
pub fn percentile(values: &[f64], percent: usize) -> Option<f64> {
    sorted(values).get((values.len() * percent).div_ceil(100).checked_sub(1)?).copied()
}

/// The arithmetic mean.
pub fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

fn sorted(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted
}

fn squared_deviations(values: &[f64], mean: f64) -> f64 {
    values.iter().map(|value| (value - mean).powi(2)).sum()
}

/// The figures of a sample that is not empty, each to one decimal.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Dist {
    /// The number of values.
    pub n: usize,
    /// See [`median`].
    pub median: f64,
    /// By nearest rank, so the maximum below 20 values.
    pub p95: f64,
    /// The smallest value.
    pub min: f64,
    /// The largest value.
    pub max: f64,
    /// The population standard deviation. Intervals use the sample's.
    pub stddev: f64,
    /// `stddev` in percent of the mean.
    pub cv_pct: f64,
}

impl Dist {
    /// `None` for an empty sample.
    pub fn of(values: &[f64]) -> Option<Self> {
        let mean = mean(values)?;
        let stddev = (squared_deviations(values, mean) / values.len() as f64).sqrt();
        Some(Self {
            n: values.len(),
            median: round(median(values)?, 1),
            p95: round(percentile(values, 95)?, 1),
            min: round(values.iter().copied().reduce(f64::min)?, 1),
            max: round(values.iter().copied().reduce(f64::max)?, 1),
            stddev: round(stddev, 1),
            cv_pct: if mean == 0.0 { 0.0 } else { round(100.0 * stddev / mean, 1) },
        })
    }
}

#[cfg(test)]
mod tests;
