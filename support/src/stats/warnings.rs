//! Signs that a sample should not be taken at face value. Nothing is ever dropped for them.

use super::ratio::t95;
use super::{mean, median, squared_deviations};

/// With fewer values, any one of them looks odd.
const FEWEST: usize = 4;

/// The positions of the values whose modified z-score is above 3.5 (Iglewicz and Hoaglin, 1993) and which are
/// also more than 10% from the median, so that a very tight sample raises no alarm.
pub fn outliers(values: &[f64]) -> Vec<usize> {
    let Some(middle) = median(values).filter(|_| values.len() >= FEWEST) else { return Vec::new() };
    let distances: Vec<f64> = values.iter().map(|value| (value - middle).abs()).collect();
    // 0.6745 makes the median distance comparable to a normal sample's standard deviation.
    let limit = (3.5 * median(&distances).unwrap_or_default() / 0.6745).max(0.1 * middle);
    (0..values.len()).filter(|&index| distances[index] > limit).collect()
}

/// The change from the first value to the last along a fitted line, as a share, if the slope of the logarithms
/// is significant at 5% and the change is more than 5%.
pub fn drift(values: &[f64]) -> Option<f64> {
    if values.len() < FEWEST {
        return None;
    }
    let logs: Vec<f64> = values.iter().map(|value| value.ln()).collect();
    let positions: Vec<f64> = (0..logs.len()).map(|position| position as f64).collect();
    let (centre, level, n) = (mean(&positions)?, mean(&logs)?, logs.len() as f64);
    let spread = squared_deviations(&positions, centre);
    let slope = positions.iter().zip(&logs).map(|(x, y)| (x - centre) * (y - level)).sum::<f64>() / spread;
    let unexplained = (squared_deviations(&logs, level) - slope * slope * spread).max(0.0);
    let error = (unexplained / (n - 2.0) / spread).sqrt();
    let change = (slope * (n - 1.0)).exp() - 1.0;
    (slope.abs() > t95(n - 2.0)? * error && change.abs() > 0.05).then_some(change)
}
