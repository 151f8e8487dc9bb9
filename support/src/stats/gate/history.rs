//! A run against the runs before it.

use super::{Comparison, Family, Move, Row, Rule, Side, Trend};
use crate::stats::between::{self, LEAST_FREEDOM, Series};
use crate::stats::levels::{Levels, cut};
use crate::stats::trend::{self, FALSE_ALARMS};
use crate::stats::{Ratio, Verdict, median};
use crate::text::count;

/// The baseline is made of at most this many of the newest runs.
const BASELINE_RUNS: usize = 30;
/// Trends are looked for in at most this many.
const TREND_RUNS: usize = 60;

/// What an earlier run counts for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It is part of the baseline.
    Usual,
    /// It starts a new level, because someone accepted its times.
    Accepted,
    /// It did not pass the gate. It shows in trends, and is no part of the baseline.
    Rejected,
}

/// When a run was, and of what.
#[derive(Debug, Clone)]
pub struct Run {
    /// As it is shown.
    pub date: String,
    /// The commit that it measured.
    pub commit: Option<String>,
    /// What it counts for.
    pub role: Role,
}

/// The runs of a comparison.
#[derive(Debug, Clone)]
pub struct History {
    /// The oldest first.
    pub earlier: Vec<Run>,
    /// The one that is judged.
    pub now: Run,
}

/// One figure's independent samples in every run. A run that did not measure it has none.
#[derive(Debug, Clone)]
pub struct Figure {
    /// See [`Row::table`].
    pub table: String,
    /// See [`Row::name`].
    pub name: String,
    /// See [`Row::subject`].
    pub subject: String,
    /// One for each of [`History::earlier`].
    pub earlier: Vec<Vec<f64>>,
    /// Those of the run that is judged.
    pub now: Vec<f64>,
}

impl Run {
    fn name(&self) -> String {
        match &self.commit {
            Some(commit) => format!("commit {} ({})", commit.chars().take(12).collect::<String>(), self.date),
            None => format!("the run of {}", self.date),
        }
    }
}

impl History {
    /// The positions of the runs that the baseline is made of.
    fn baseline(&self) -> Vec<usize> {
        let kept = (0..self.earlier.len()).rev().filter(|position| self.earlier[*position].role != Role::Rejected);
        let mut newest: Vec<usize> = kept.take(BASELINE_RUNS).collect();
        newest.reverse();
        newest
    }

    fn accepted(&self) -> Vec<usize> {
        (0..self.earlier.len()).filter(|position| self.earlier[*position].role == Role::Accepted).collect()
    }

    /// An empty comparison that says what the baseline is, and how far it can be trusted.
    pub fn comparison(&self, b: impl Into<String>) -> Comparison {
        let baseline = self.baseline();
        let dates = baseline.first().zip(baseline.last()).map(|(first, last)| {
            let [first, last] = [first, last].map(|position| &self.earlier[*position].date);
            if first == last { format!(", {first}") } else { format!(", {first} to {last}") }
        });
        let mut comparison = Comparison::new(count(baseline.len(), "earlier run") + &dates.unwrap_or_default(), b);
        comparison.remarks.extend(match baseline.len() {
            0 => None,
            1 => Some("With one earlier run, the intervals know only the spread within each run.".to_owned()),
            runs if runs as f64 <= LEAST_FREEDOM => Some(format!(
                "{runs} runs say little about the spread between runs, so a false alarm is more likely than 5%."
            )),
            _ => None,
        });
        if let Some(accepted) = self.accepted().pop().filter(|position| baseline.contains(position)) {
            let run = self.earlier[accepted].name();
            comparison.remarks.push(format!("The level is that since {run}, whose times were accepted."));
        }
        comparison
    }

    /// Judges figures of one kind against the spread between the earlier runs.
    pub fn judge(&self, rule: &Rule, figures: &[Figure], comparison: &mut Comparison) {
        let (baseline, accepted) = (self.baseline(), self.accepted());
        let figures: Vec<Figure> = figures.iter().map(|figure| figure.positive(rule)).collect();
        let series = figures.iter().map(|figure| {
            let mut values = vec![None; self.earlier.len()];
            for position in &baseline {
                values[*position] = median(&figure.earlier[*position]);
            }
            Series { levels: Levels::of(&values, &accepted), earlier: &figure.earlier, now: &figure.now }
        });
        let series: Vec<Series<'_>> = series.collect();
        let ratios = match rule.family {
            Family::Wholes => between::wholes(&series),
            Family::Parts => between::parts(&series),
        };
        let mut rows = Vec::new();
        for ((figure, Series { levels, .. }), ratio) in figures.iter().zip(&series).zip(ratios) {
            rows.push(Row {
                table: figure.table.clone(),
                name: figure.name.clone(),
                subject: figure.subject.clone(),
                a: levels.newest().map(|level| Side { value: level.exp(), n: levels.newest_runs().len() }),
                b: Side::of(&figure.now),
                ratio,
                verdict: ratio.as_ref().map(verdict),
            });
            for outlier in levels.outliers.iter().filter(|_| rule.family == Family::Wholes && rule.limit.is_some()) {
                let (subject, run) = (&figure.subject, self.earlier[*outlier].name());
                comparison.remarks.push(format!("For {subject}, {run} is an outlier, and no part of the baseline."));
            }
        }
        comparison.add(rule, rows);
    }

    /// The creeps and the changes of level in these figures, up to and with the run that is judged.
    pub fn trends(&self, rule: &Rule, figures: &[Figure]) -> Vec<Trend> {
        let false_alarms = match rule.family {
            Family::Wholes => FALSE_ALARMS,
            Family::Parts => FALSE_ALARMS / figures.len().max(1) as f64,
        };
        let (runs, accepted) = (Vec::from_iter(self.earlier.iter().chain([&self.now])), self.accepted());
        let of = |figure: &Figure| {
            let figure = figure.positive(rule);
            let mut values: Vec<Option<f64>> =
                figure.earlier.iter().chain([&figure.now]).map(|run| median(run)).collect();
            values[..runs.len().saturating_sub(TREND_RUNS)].fill(None);
            // What was accepted needs no further word.
            let since_accepted = cut(&values, &accepted).pop().unwrap_or_default();
            let (runs, logs) = since_accepted.into_iter().map(|(position, log)| (runs[position], log)).unzip();
            Course { subject: &figure.subject, rule, runs, logs }.trends(false_alarms)
        };
        figures.iter().flat_map(of).collect()
    }
}

impl Figure {
    fn positive(&self, rule: &Rule) -> Self {
        let earlier = self.earlier.iter().map(|samples| rule.positive(samples)).collect();
        Self { earlier, now: rule.positive(&self.now), ..self.clone() }
    }
}

fn verdict(ratio: &Ratio) -> String {
    match ratio.verdict {
        Verdict::Unsure if ratio.interval.is_some() => "within the usual spread".to_owned(),
        verdict => verdict.to_string(),
    }
}

/// One figure over the runs that measured it.
struct Course<'a> {
    subject: &'a str,
    rule: &'a Rule,
    runs: Vec<&'a Run>,
    logs: Vec<f64>,
}

impl Course<'_> {
    fn trends(&self, false_alarms: f64) -> Vec<Trend> {
        let (subject, measure) = (self.subject, self.rule.measure);
        let trend = |kind: Move, size: f64, first: &Run, text: String| Trend {
            kind,
            subject: subject.to_owned(),
            factor: size.exp(),
            commit: first.commit.clone(),
            text,
        };
        let steps = trend::steps(&self.logs, false_alarms);
        let mut trends = Vec::new();
        for step in steps.iter().filter(|step| self.matters(step.size, step.at)) {
            let (before, first) = (self.runs[step.at - 1], self.runs[step.at]);
            let text = format!(
                "The level changed at {}: {subject} takes {:.2}× {measure} as before. The last run at the old level was {}.",
                first.name(),
                step.size.exp(),
                before.name()
            );
            trends.push(trend(Move::LevelChange, step.size, first, text));
        }
        let creep = trend::creep(&self.logs, false_alarms);
        if let Some(creep) = creep.filter(|creep| self.matters(creep.size(), self.logs.len() - 1)) {
            let first = self.runs[self.runs.len() - creep.runs];
            let text = format!(
                "Slow creep of {:+.1}% a run over {} runs: {subject} takes {:.2}× {measure} as it did at {}.",
                100.0 * creep.slope.exp_m1(),
                creep.runs,
                creep.size().exp(),
                first.name()
            );
            trends.push(trend(Move::Creep, creep.size(), first, text));
        }
        trends
    }

    /// Whether a move that ends at this position is as large as the rule's least.
    fn matters(&self, size: f64, position: usize) -> bool {
        (self.logs[position].exp() * (-size).exp_m1()).abs() >= self.rule.least
    }
}
