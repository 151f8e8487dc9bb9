//! A limit, and what it says of each figure.

use super::{Finding, Row};
use crate::page::Unit;
use crate::stats::Verdict;
use crate::text::count;

/// How many figures are judged together, which decides how the chance of a false alarm is shared out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    /// A few, such as suites. Each gets a finding.
    Wholes,
    /// Any number, such as tests. Those within the limit get one finding together, and their tables are folded.
    Parts,
}

/// How to judge one kind of figure.
#[derive(Debug, Clone, Copy)]
pub struct Rule {
    /// What each row is, as in `Framework`.
    pub column: &'static str,
    /// The unit of the values.
    pub unit: Unit,
    /// What follows a ratio in a sentence, as in `as long`.
    pub measure: &'static str,
    /// How many figures there are.
    pub family: Family,
    /// In percent. Without one the figures are only shown.
    pub limit: Option<f64>,
    /// A smaller rise, in the values' unit, never fails.
    pub least: f64,
}

impl Rule {
    /// Samples with those that a clock rounded to zero made just positive, so that they have a logarithm.
    pub fn positive(&self, samples: &[f64]) -> Vec<f64> {
        samples.iter().map(|value| value.max(self.least / 10.0)).collect()
    }

    /// Whether more samples could still put this figure past the limit.
    pub(super) fn leaves_open(&self, row: &Row) -> bool {
        let Some(((limit, a), ratio)) = self.limit.zip(row.a).zip(row.ratio) else { return false };
        let within = |[_, high]: [f64; 2]| high <= 1.0 + limit / 100.0 || a.value * (high - 1.0) < self.least;
        ratio.verdict != Verdict::Equivalent && !ratio.interval.is_some_and(within)
    }

    pub(super) fn findings(&self, rows: &[Row]) -> Vec<Finding> {
        let Some(limit) = self.limit else { return Vec::new() };
        let mut findings: Vec<Finding> = rows.iter().map(|row| self.finding(row, limit)).collect();
        let noun = self.column.to_lowercase();
        if findings.iter().all(|finding| matches!(finding, Finding::Skipped(_))) {
            findings.push(Finding::Unknown(format!("no {noun} was measured in both")));
        }
        if self.family == Family::Parts {
            let within = findings.extract_if(.., |finding| matches!(finding, Finding::Within(_))).count();
            let summary = format!("{}, not surely past +{limit}%", count(within, &noun));
            findings.extend((within > 0).then_some(Finding::Within(summary)));
        }
        findings
    }

    fn finding(&self, row: &Row, limit: f64) -> Finding {
        let (subject, measure) = (&row.subject, self.measure);
        let Some(a) = row.a else { return Finding::Skipped(format!("{subject} was not measured in A")) };
        match row.b.zip(row.ratio.filter(|ratio| ratio.interval.is_some())) {
            Some((b, ratio)) if ratio.exceeds(limit) && b.value - a.value >= self.least => {
                Finding::Regression(format!("{subject} takes {ratio} {measure}, past the limit of +{limit}%"))
            }
            Some((_, ratio)) => {
                Finding::Within(format!("{subject} takes {ratio} {measure}, not surely past +{limit}%"))
            }
            None if row.b.is_none() => Finding::Unknown(format!("{subject} has no sample that passed in B")),
            None => Finding::Unknown(format!(
                "{subject} has too few independent samples that passed: an interval needs 2 on each side"
            )),
        }
    }
}
