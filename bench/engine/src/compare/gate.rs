//! The limits that fail a CI job. What cannot be judged is never a pass.

use std::fmt;

use timetrial::stats::{Ratio, round};
use timetrial::text::bytes;

use super::baseline::{Baseline, Cost};
use crate::figures::Figures;

#[derive(Debug, PartialEq, Eq)]
pub enum Finding {
    Within(String),
    Regression(String),
    Unknown(String),
    /// A framework that only one side has.
    Skipped(String),
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Within(what) => write!(f, "ok: {what}"),
            Self::Regression(what) => write!(f, "regression: {what}"),
            Self::Unknown(what) => write!(f, "cannot judge: {what}"),
            Self::Skipped(what) => write!(f, "skipped: {what}"),
        }
    }
}

fn at_least_one(mut findings: Vec<Finding>) -> Vec<Finding> {
    if findings.iter().all(|finding| matches!(finding, Finding::Skipped(_))) {
        findings.push(Finding::Unknown("no framework was measured in both".to_owned()));
    }
    findings
}

/// Suite time, by the whole of its interval.
pub fn time(a: &Figures<'_>, b: &Figures<'_>, limit: f64) -> Vec<Finding> {
    let timed = a.entries.iter().filter(|entry| !entry.samples.warm.is_empty());
    let findings = timed.map(|earlier| {
        let id = earlier.id();
        let Some(later) = b.entry(id) else { return Finding::Skipped(format!("{id} is not in B")) };
        let (then, now) = (earlier.samples.suite.independent(), later.samples.suite.independent());
        match Ratio::of(&now, &then).filter(|ratio| ratio.interval.is_some()) {
            Some(ratio) if ratio.exceeds(limit) => {
                Finding::Regression(format!("{id} takes {ratio} as long, past the limit of +{limit}%"))
            }
            Some(ratio) => Finding::Within(format!("{id} takes {ratio} as long, not surely past +{limit}%")),
            None => Finding::Unknown(format!(
                "{id} has {} warm samples that passed in A and {} in B, and an interval needs 2 on each side",
                then.len(),
                now.len()
            )),
        }
    });
    at_least_one(findings.collect())
}

/// CPU time and peak memory per repetition, by their medians.
pub fn cost(a: &Baseline, b: &Baseline, limit: f64) -> Vec<Finding> {
    type Figure = (&'static str, fn(&Cost) -> Option<f64>, fn(f64) -> String);
    let figures: [Figure; 2] = [
        ("CPU-seconds per rep", |cost| cost.cpu_seconds_per_rep, |seconds| format!("{seconds:.2} s")),
        ("peak RSS", |cost| cost.rss_peak_bytes, bytes),
    ];
    let mut findings = Vec::new();
    for earlier in &a.frameworks {
        let id = &earlier.framework;
        let Some(later) = b.frameworks.iter().find(|later| later.framework == *id) else {
            findings.push(Finding::Skipped(format!("{id} did not run in B")));
            continue;
        };
        findings.extend(figures.map(|(name, read, show)| {
            match (read(earlier).filter(|then| *then > 0.0), read(later)) {
                (Some(then), Some(now)) => {
                    let change = round(100.0 * (now - then) / then, 1);
                    let what = format!("{id} {name}: {} to {}, {change:+.1}% (limit +{limit}%)", show(then), show(now));
                    if change > limit { Finding::Regression(what) } else { Finding::Within(what) }
                }
                (None, _) => Finding::Unknown(format!("A has no {name} for {id}")),
                (_, None) => Finding::Unknown(format!("B has no {name} for {id}")),
            }
        }));
    }
    at_least_one(findings)
}
