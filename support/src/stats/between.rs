//! One run against many: a prediction interval on log times, from the spread between the earlier runs.
//!
//! On a shared machine whole runs differ by several times as much as the repetitions of one do, so an interval from
//! repetitions would call most nights a change.

use statrs::distribution::{ContinuousCDF, FisherSnedecor};

use super::levels::Levels;
use super::ratio::{TAIL, t_beyond, verdict};
use super::{Ratio, mean, median, squared_deviations};

/// How often any of a few suites may be called slower by chance. Their tests get the rest of 5%.
const SUITES_FALSE_ALARMS: f64 = 0.032;
/// Two spreads count as different if chance would put them so far apart this seldom, on each side.
const UNLIKE: f64 = 0.005;
/// With fewer degrees of freedom Student's t would let a doubled time pass. A short history is given this many, at
/// the price of more false alarms.
pub(super) const LEAST_FREEDOM: f64 = 4.0;

/// One figure in the earlier runs and in the run that is judged.
pub(super) struct Series<'a> {
    pub levels: Levels,
    /// Each earlier run's samples.
    pub earlier: &'a [Vec<f64>],
    pub now: &'a [f64],
}

#[derive(Clone, Copy)]
struct Spread {
    variance: f64,
    freedom: f64,
}

impl Series<'_> {
    fn spread(&self) -> Option<Spread> {
        Some(Spread { variance: self.levels.variance()?, freedom: self.levels.freedom() })
    }

    /// How uncertain the judged run's own samples leave it. No spread between runs can be smaller.
    fn own_variance(&self) -> f64 {
        let logs: Vec<f64> = self.now.iter().map(|value| value.ln()).collect();
        let pairs = (logs.len() * logs.len().saturating_sub(1)).max(1) as f64;
        squared_deviations(&logs, mean(&logs).unwrap_or_default()) / pairs
    }

    fn ratio(&self, spread: Option<Spread>, tail: f64) -> Option<Ratio> {
        let runs = self.levels.newest_runs();
        let Some(Spread { variance, freedom }) = spread else {
            return Ratio::among(self.now, &self.earlier[*runs.last()?], (TAIL / tail).round() as usize);
        };
        let change = Some(median(self.now)?.ln() - self.levels.newest()?).filter(|change| change.is_finite())?;
        let error = (variance.max(self.own_variance()) + variance / runs.len() as f64).sqrt();
        let reach = t_beyond(tail, freedom.max(LEAST_FREEDOM))? * error;
        let interval = Some([-reach, reach].map(|offset| (change + offset).exp().min(f64::MAX)));
        Some(Ratio { estimate: change.exp(), interval, verdict: verdict(interval), samples_needed: None })
    }
}

/// A figure that is too new to know its own spread takes the median of the others', if that is larger.
fn spreads(all: &[Series<'_>]) -> Vec<Option<Spread>> {
    let known = |spread: &Spread| spread.freedom >= LEAST_FREEDOM;
    let median_of = |which: &dyn Fn(&Spread) -> bool| {
        median(&Vec::from_iter(all.iter().filter_map(Series::spread).filter(which).map(|spread| spread.variance)))
    };
    let typical = median_of(&known).or_else(|| median_of(&|_| true));
    let spread = |series: &Series<'_>| match (series.spread(), typical) {
        (own, Some(typical)) if !own.as_ref().is_some_and(known) => {
            Some(Spread { variance: own.map_or(typical, |own| own.variance.max(typical)), freedom: LEAST_FREEDOM })
        }
        (own, _) => own,
    };
    all.iter().map(spread).collect()
}

/// Many figures, such as tests, with Bonferroni's correction for their number.
pub(super) fn parts(all: &[Series<'_>]) -> Vec<Option<Ratio>> {
    let judged = all.iter().filter(|series| !series.now.is_empty() && series.levels.newest().is_some()).count();
    let tail = TAIL / judged.max(1) as f64;
    all.iter().zip(spreads(all)).map(|(series, spread)| series.ratio(spread, tail)).collect()
}

/// A few figures, such as suites, where Bonferroni's correction would cost too much. Figures that rise and fall
/// together count as little more than one (Hunter's bound, to first order in the angle between them), and those that
/// vary alike pool what they know of their spread.
pub(super) fn wholes(all: &[Series<'_>]) -> Vec<Option<Ratio>> {
    let added = |(position, series): (usize, &Series<'_>)| {
        let nearest = all[..position].iter().map(|other| series.levels.correlation(&other.levels)).fold(0.0, f64::max);
        nearest.acos().min(1.0)
    };
    let tail = (SUITES_FALSE_ALARMS / all.iter().enumerate().map(added).sum::<f64>()).min(TAIL);
    let spreads = all.iter().zip(spreads(all));
    spreads.map(|(series, spread)| series.ratio(pooled(series, all).or(spread), tail)).collect()
}

/// The spread of a figure together with those that an F test cannot tell from it, with Satterthwaite's degrees of
/// freedom: a figure that moves with it adds none.
fn pooled(series: &Series<'_>, all: &[Series<'_>]) -> Option<Spread> {
    let own = series.spread().filter(|own| own.freedom >= LEAST_FREEDOM)?;
    let alike = |other: &Series<'_>| {
        let theirs = other.spread().filter(|theirs| theirs.freedom >= own.freedom)?;
        let below = FisherSnedecor::new(own.freedom, theirs.freedom).ok()?.cdf(own.variance / theirs.variance);
        let overlap = series.levels.correlation(&other.levels).powi(2);
        (UNLIKE..1.0 - UNLIKE).contains(&below).then_some((theirs.variance, overlap))
    };
    let (variances, overlaps): (Vec<f64>, Vec<f64>) = all.iter().filter_map(alike).unzip();
    Some(Spread {
        variance: mean(&variances)?,
        freedom: own.freedom * variances.len() as f64 / overlaps.iter().sum::<f64>().max(1.0),
    })
}
