//! A linear axis from zero, with round ticks.

use crate::stats::round;
use crate::text;

/// What a chart's numbers are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    /// Milliseconds.
    Millis,
    /// Bytes.
    Bytes,
    /// Percent.
    Percent,
    /// A plain number.
    Count,
}

impl Unit {
    /// A value with its unit.
    pub fn format(self, value: f64) -> String {
        match self {
            Self::Millis => text::millis(value),
            Self::Bytes => text::bytes(value),
            Self::Percent => format!("{value:.0}%"),
            Self::Count => round(value, 2).to_string(),
        }
    }

    /// The size and the name of the unit that suits values up to `largest`.
    fn scale(self, largest: f64) -> (f64, &'static str) {
        match self {
            Self::Millis if largest >= 1e3 => (1e3, " s"),
            Self::Millis => (1.0, " ms"),
            Self::Bytes if largest >= 1024_f64.powi(3) => (1024_f64.powi(3), " GB"),
            Self::Bytes if largest >= 1024_f64.powi(2) => (1024_f64.powi(2), " MB"),
            Self::Bytes => (1024.0, " KB"),
            Self::Percent => (1.0, "%"),
            Self::Count => (1.0, ""),
        }
    }
}

pub(super) struct Axis {
    end: f64,
    /// Evenly spaced, from zero to the end.
    pub labels: Vec<String>,
}

impl Axis {
    pub fn covering(values: impl Iterator<Item = f64>, unit: Unit) -> Self {
        let largest = values.filter(|value| value.is_finite() && *value > 0.0).reduce(f64::max).unwrap_or(1.0);
        let (size, name) = unit.scale(largest);
        let rough = largest / size / 4.0;
        let magnitude = 10_f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 2.5, 5.0].into_iter().find(|step| step * magnitude >= rough).unwrap_or(10.0) * magnitude;
        let steps = (largest / size / step).ceil().clamp(1.0, 5.0) as u32;
        let label =
            |tick: u32| if tick == 0 { "0".to_owned() } else { format!("{}{name}", round(f64::from(tick) * step, 4)) };
        Self { end: f64::from(steps) * step * size, labels: (0..=steps).map(label).collect() }
    }

    /// How far along the axis a value lies, in percent.
    pub fn position(&self, value: f64) -> f64 {
        round((100.0 * value / self.end).clamp(0.0, 100.0), 2)
    }

    /// A style that spaces the grid lines.
    pub fn grid(&self) -> String {
        format!("--steps:{}", self.labels.len() - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_cover_the_values() {
        let labels = |largest: f64, unit| Axis::covering([largest, f64::NAN].into_iter(), unit).labels.join("|");
        assert_eq!(labels(134_318.0, Unit::Millis), "0|50 s|100 s|150 s");
        assert_eq!(labels(0.9, Unit::Millis), "0|0.25 ms|0.5 ms|0.75 ms|1 ms");
        assert_eq!(labels(3e8, Unit::Bytes), "0|100 MB|200 MB|300 MB");
        assert_eq!(labels(0.0, Unit::Count), "0|0.25|0.5|0.75|1");
    }
}
