//! The regression gate that the jobs share: a [`Comparison`] of a baseline A with a candidate B, and its verdict.
//!
//! A job says what it measured, as [`Row`]s of two runs or as [`Figure`]s over a [`History`], and under which
//! [`Rule`]. What cannot be judged is never a pass.

mod folder;
mod history;
mod markdown;
mod rule;
#[cfg(test)]
mod tests;

use std::fmt;

use serde::Serialize;
use serde_json::json;

pub use folder::entries;
pub use history::{Figure, History, Role, Run};
pub use rule::{Family, Rule};

use super::Ratio;
use crate::page::Unit;

/// The version of [`Comparison::json`].
const VERSION: u32 = 1;

/// What a comparison comes to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    /// Everything is within its limit.
    Pass,
    /// Something is surely past its limit.
    Regression,
    /// The runs do not hold what a limit needs.
    CannotJudge,
    /// The runs measured different things.
    NotComparable,
    /// There is no earlier run.
    NoBaseline,
    /// The runs were compared, and no limit was set.
    NoLimit,
}

/// Why nothing was compared.
#[derive(Debug, Clone)]
pub enum Refusal {
    /// With the place that was looked in.
    NoBaseline(String),
    /// With each difference.
    NotComparable(Vec<String>),
}

/// What a limit says of one figure.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case", tag = "kind", content = "text")]
pub enum Finding {
    /// It is not surely past the limit.
    #[serde(rename = "ok")]
    Within(String),
    /// It is surely past the limit.
    Regression(String),
    /// A side lacks the samples.
    #[serde(rename = "cannot-judge")]
    Unknown(String),
    /// Only one side has it.
    Skipped(String),
}

/// A move over many runs. It is reported, and fails nothing.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Trend {
    /// Which kind of move.
    pub kind: Move,
    /// What moved.
    pub subject: String,
    /// The new level over the old.
    pub factor: f64,
    /// That of the first run at the new level, or of the first run of the creep.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub commit: Option<String>,
    /// All of it in a sentence.
    pub text: String,
}

/// How a figure moved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Move {
    /// A little with every run.
    Creep,
    /// At once, and it stayed there.
    LevelChange,
}

/// One side of a [`Row`].
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Side {
    /// The median of a run, or the usual level of a history.
    pub value: f64,
    /// The samples of a run, or the runs of a history.
    pub n: usize,
}

/// One figure on both sides.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Row {
    /// The title of its table.
    #[serde(skip)]
    pub table: String,
    /// What it is called in that table.
    pub name: String,
    /// What it is called in a sentence.
    #[serde(skip)]
    pub subject: String,
    /// The baseline.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub a: Option<Side>,
    /// The candidate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub b: Option<Side>,
    /// B over A.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ratio: Option<Ratio>,
    /// What the ratio says, in words.
    #[serde(skip)]
    pub verdict: Option<String>,
}

#[derive(Debug, Clone, Serialize)]
struct Section {
    title: String,
    #[serde(serialize_with = "unit_name")]
    unit: Unit,
    #[serde(skip)]
    column: &'static str,
    #[serde(skip)]
    family: Family,
    rows: Vec<Row>,
}

fn unit_name<S: serde::Serializer>(unit: &Unit, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(match unit {
        Unit::Millis => "ms",
        Unit::Bytes => "bytes",
        Unit::Percent => "percent",
        Unit::Count => "count",
    })
}

/// Everything that is known about A against B.
#[derive(Debug, Clone, Default)]
pub struct Comparison {
    /// What A and B are.
    pub sides: [String; 2],
    /// Set if nothing was compared.
    pub refusal: Option<Refusal>,
    /// What the limits say.
    pub findings: Vec<Finding>,
    /// Moves over many runs.
    pub trends: Vec<Trend>,
    /// What a reader should know beside the figures.
    pub remarks: Vec<String>,
    /// Titled lists for the end of the page.
    pub lists: Vec<(&'static str, Vec<String>)>,
    sections: Vec<Section>,
    /// Some interval lies on both sides of its limit.
    open: bool,
}

impl Comparison {
    /// An empty comparison of two named sides.
    pub fn new(a: impl Into<String>, b: impl Into<String>) -> Self {
        Self { sides: [a.into(), b.into()], ..Self::default() }
    }

    /// Adds rows to the tables, and what the rule's limit says of them to the findings.
    pub fn add(&mut self, rule: &Rule, rows: Vec<Row>) {
        self.findings.extend(rule.findings(&rows));
        self.open |= rows.iter().any(|row| rule.leaves_open(row));
        for rows in rows.chunk_by(|a, b| a.table == b.table) {
            let Rule { unit, column, family, .. } = *rule;
            self.sections.push(Section { title: rows[0].table.clone(), unit, column, family, rows: rows.to_vec() });
        }
    }

    /// Refuses for these differences, and says whether it did. With `force` they are only remarked on.
    pub fn refuse(&mut self, differences: Vec<String>, force: bool) -> bool {
        if force || differences.is_empty() {
            self.remarks.extend(differences);
            return false;
        }
        self.refusal = Some(Refusal::NotComparable(differences));
        true
    }

    /// Notes something that was not measured. If anything is `gated`, it keeps the comparison from passing.
    pub fn cannot_judge(&mut self, why: String, gated: bool) {
        self.findings.push(if gated { Finding::Unknown(why) } else { Finding::Skipped(why) });
    }

    /// Whether more samples are needless: something is past its limit, or everything is surely within it.
    pub fn settled(&self) -> bool {
        self.outcome() == Outcome::Regression || (self.outcome() == Outcome::Pass && !self.open)
    }

    /// The error that a program ends with, unless it passed or had no limit.
    pub fn failure(&self) -> Option<String> {
        let reasons = self.reasons().join("\n");
        match self.outcome() {
            Outcome::Pass | Outcome::NoLimit => None,
            Outcome::Regression => Some("B is past the limit".to_owned()),
            Outcome::CannotJudge => Some("the runs do not hold what the limit needs".to_owned()),
            Outcome::NoBaseline => Some(format!("there is no baseline: {reasons}")),
            Outcome::NotComparable => {
                Some(format!("these runs do not compare; --force compares them all the same\n{reasons}"))
            }
        }
    }

    /// The verdict. A regression goes before what cannot be judged.
    pub fn outcome(&self) -> Outcome {
        let any = |is: fn(&Finding) -> bool| self.findings.iter().any(is);
        match self.refusal {
            Some(Refusal::NoBaseline(_)) => Outcome::NoBaseline,
            Some(Refusal::NotComparable(_)) => Outcome::NotComparable,
            None if any(|finding| matches!(finding, Finding::Regression(_))) => Outcome::Regression,
            None if any(|finding| matches!(finding, Finding::Unknown(_))) => Outcome::CannotJudge,
            None if any(|finding| matches!(finding, Finding::Within(_))) => Outcome::Pass,
            None => Outcome::NoLimit,
        }
    }

    /// The sentences that decide the outcome.
    pub fn reasons(&self) -> Vec<&str> {
        let outcome = self.outcome();
        let decides = |finding: &&Finding| match finding {
            Finding::Regression(_) => true,
            Finding::Unknown(_) => outcome == Outcome::CannotJudge,
            Finding::Within(_) => outcome == Outcome::Pass,
            Finding::Skipped(_) => false,
        };
        match &self.refusal {
            Some(Refusal::NoBaseline(why)) => vec![why],
            Some(Refusal::NotComparable(differences)) => differences.iter().map(String::as_str).collect(),
            None => self.findings.iter().filter(decides).map(Finding::text).collect(),
        }
    }

    /// The lines for a log: each finding and each trend.
    pub fn log(&self) -> Vec<String> {
        let trends = self.trends.iter().map(|trend| format!("trend: {}", trend.text));
        self.findings.iter().map(Finding::to_string).chain(trends).map(|line| crate::text::one_line(&line)).collect()
    }

    /// The whole comparison, for other programs.
    pub fn json(&self) -> String {
        let [a, b] = &self.sides;
        let listed =
            self.lists.iter().flat_map(|(title, items)| items.iter().map(move |item| format!("{title}: {item}")));
        let all = json!({
            "comparisonVersion": VERSION,
            "verdict": self.outcome(),
            "reasons": self.reasons(),
            "a": a,
            "b": b,
            "findings": self.findings,
            "trends": self.trends,
            "remarks": Vec::from_iter(self.remarks.iter().cloned().chain(listed)),
            "tables": self.sections,
        });
        format!("{all:#}\n")
    }
}

impl Finding {
    fn text(&self) -> &str {
        let (Self::Within(text) | Self::Regression(text) | Self::Unknown(text) | Self::Skipped(text)) = self;
        text
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self {
            Self::Within(_) => "ok",
            Self::Regression(_) => "regression",
            Self::Unknown(_) => "cannot judge",
            Self::Skipped(_) => "skipped",
        };
        write!(f, "{kind}: {}", self.text())
    }
}

impl Side {
    /// The median of some samples. `None` if there is none.
    pub fn of(samples: &[f64]) -> Option<Self> {
        Some(Self { value: super::median(samples)?, n: samples.len() })
    }
}
