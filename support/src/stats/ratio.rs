//! How sure a difference is: Welch's t interval on log times.
//!
//! Times are skewed and vary in proportion to their size, so the test is on their logarithms, and the result is a
//! ratio of geometric means. With two to nine samples it keeps its 5% error rate, where a bootstrap does not.

use std::fmt;

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

use super::{mean, squared_deviations};

/// Subjects whose whole interval lies within this factor of each other are equivalent.
pub const EQUIVALENCE_MARGIN: f64 = 1.05;

/// Past this, more samples are not a practical answer.
const MOST_SAMPLES: usize = 500;

/// What an interval says of the subject, against the baseline.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The whole interval is below 1.
    Faster,
    /// The whole interval is above 1.
    Slower,
    /// The whole interval is within [`EQUIVALENCE_MARGIN`]; this goes before the other two.
    Equivalent,
    /// The samples cannot tell.
    Unsure,
}

/// A subject's time divided by a baseline's.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Ratio {
    /// The ratio of the geometric means.
    pub estimate: f64,
    /// The 95% interval. It needs two samples on each side.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub interval: Option<[f64; 2]>,
    /// What the interval says.
    pub verdict: Verdict,
    /// When unsure: about how many samples on each side would settle it, if the ratio and the spread hold.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub samples_needed: Option<usize>,
}

/// The logarithms of a sample.
#[derive(Clone, Copy)]
struct Logs {
    n: usize,
    mean: f64,
    variance: f64,
}

impl Logs {
    fn of(values: &[f64]) -> Option<Self> {
        let logs: Vec<f64> = values.iter().map(|value| value.ln()).collect();
        let mean = mean(&logs).filter(|mean| mean.is_finite())?;
        Some(Self { n: logs.len(), mean, variance: squared_deviations(&logs, mean) / (logs.len() as f64 - 1.0) })
    }

    fn squared_error(self) -> f64 {
        self.variance / self.n as f64
    }
}

/// What a 95% interval leaves out at each end.
pub(super) const TAIL: f64 = 0.025;

/// The value that Student's t exceeds with the probability `tail`.
pub(super) fn t_beyond(tail: f64, degrees_of_freedom: f64) -> Option<f64> {
    Some(StudentsT::new(0.0, 1.0, degrees_of_freedom).ok()?.inverse_cdf(1.0 - tail))
}

/// The two-sided 95% quantile of Student's t.
pub(super) fn t95(degrees_of_freedom: f64) -> Option<f64> {
    t_beyond(TAIL, degrees_of_freedom)
}

fn welch(subject: Logs, baseline: Logs, tail: f64) -> Option<[f64; 2]> {
    if subject.n < 2 || baseline.n < 2 {
        return None;
    }
    let squared_error = subject.squared_error() + baseline.squared_error();
    let weight = |side: Logs| (side.squared_error() / squared_error).powi(2) / (side.n - 1) as f64;
    // The Welch-Satterthwaite degrees of freedom, which samples without any spread do not have.
    let freedom = 1.0 / (weight(subject) + weight(baseline));
    let reach = if squared_error > 0.0 { t_beyond(tail, freedom)? * squared_error.sqrt() } else { 0.0 };
    Some([-reach, reach].map(|offset| (subject.mean - baseline.mean + offset).exp().min(f64::MAX)))
}

pub(super) fn verdict(interval: Option<[f64; 2]>) -> Verdict {
    match interval {
        Some([low, high]) if low >= 1.0 / EQUIVALENCE_MARGIN && high <= EQUIVALENCE_MARGIN => Verdict::Equivalent,
        Some([low, _]) if low > 1.0 => Verdict::Slower,
        Some([_, high]) if high < 1.0 => Verdict::Faster,
        _ => Verdict::Unsure,
    }
}

impl Ratio {
    /// `None` if a side is empty or holds a value that is not positive.
    pub fn of(subject: &[f64], baseline: &[f64]) -> Option<Self> {
        Self::among(subject, baseline, 1)
    }

    /// One of several `comparisons`, with an interval so wide that all of them hold together 95% of the time
    /// (Bonferroni's correction).
    pub fn among(subject: &[f64], baseline: &[f64], comparisons: usize) -> Option<Self> {
        let (subject, baseline) = (Logs::of(subject)?, Logs::of(baseline)?);
        let tail = TAIL / comparisons.max(1) as f64;
        let interval = welch(subject, baseline, tail);
        let settles =
            |n: &usize| verdict(welch(Logs { n: *n, ..subject }, Logs { n: *n, ..baseline }, tail)) != Verdict::Unsure;
        let samples_needed = (interval.is_some() && verdict(interval) == Verdict::Unsure).then(|| {
            let sizes: Vec<usize> = (subject.n.min(baseline.n) + 1..=MOST_SAMPLES).collect();
            sizes.get(sizes.partition_point(|n| !settles(n))).copied()
        });
        let estimate = (subject.mean - baseline.mean).exp();
        Some(Self { estimate, interval, verdict: verdict(interval), samples_needed: samples_needed.flatten() })
    }

    /// Whether the whole interval says that the subject is more than `percent` slower.
    pub fn exceeds(&self, percent: f64) -> bool {
        self.interval.is_some_and(|[low, _]| low > 1.0 + percent / 100.0)
    }
}

/// The 95% interval of a sample's geometric mean. It needs two positive values.
pub fn mean_interval(values: &[f64]) -> Option<[f64; 2]> {
    let logs = Logs::of(values)?;
    let reach = t95(logs.n as f64 - 1.0)? * logs.squared_error().sqrt();
    Some([-reach, reach].map(|offset| (logs.mean + offset).exp().min(f64::MAX)))
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Faster => "faster",
            Self::Slower => "slower",
            Self::Equivalent => "equivalent",
            Self::Unsure => "unsure",
        })
    }
}

/// As in `1.52× (1.40–1.66)`.
impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.2}×", self.estimate)?;
        self.interval.map_or(Ok(()), |[low, high]| write!(f, " ({low:.2}–{high:.2})"))
    }
}
