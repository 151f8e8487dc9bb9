//! What makes a run or a trial fail, beyond a stage that failed.

use timetrial::{Result, text};

use super::facts::Facts;
use super::{Cause, Report};
use crate::options::Gates;
use crate::results::{Entry, Results};

/// A line for each gate that the report does not meet.
pub(crate) fn below_gates(report: &Report, gates: Gates) -> Vec<String> {
    let earned = report.projects.iter().filter(|row| row.problems.is_empty()).filter_map(|row| row.match_score);
    let score = earned.sum::<f64>().max(0.0) / report.projects.len() as f64;
    let measures = [
        ("the score", Some(score), "--fail-under", gates.fail_under),
        ("precision", report.totals.precision(), "--min-precision", gates.min_precision),
    ];
    let below = |(name, value, flag, least): (&str, Option<f64>, &str, Option<f64>)| {
        let (value, least) = value.zip(least).filter(|(value, least)| *value < least - 1e-9)?;
        Some(format!("{name} is {}, below {flag} {}", text::percent(value), text::percent(least)))
    };
    measures.into_iter().filter_map(below).collect()
}

/// What keeps a trial of these sessions from passing. With `--fail-under`, skills do so only below that score.
pub(crate) fn faults(results: &Results, entries: &[Entry], gates: Gates) -> Result<Vec<String>> {
    let facts = Facts::read_some(results, entries)?;
    let report = Report::new(&facts, "");
    let mut faults = below_gates(&report, gates);
    if gates.fail_under.is_none() || !faults.is_empty() {
        for gap in &report.gaps {
            for miss in gap.causes.iter().filter(|miss| miss.cause != Cause::RunFailed) {
                faults.push(format!("{} misses `{}` ({}): {}", gap.slug, miss.skill, miss.cause.label(), miss.detail));
            }
        }
        for found in report.unexpected.iter().filter(|found| found.forbidden) {
            faults.push(format!("{} got `{}`, which is forbidden, with {}", found.slug, found.skill, found.origin()));
        }
    }
    for session in &facts.sessions {
        faults.extend(session.hook_failures().iter().map(|failure| format!("in {}, {failure}", session.entry.slug)));
    }
    Ok(faults)
}
