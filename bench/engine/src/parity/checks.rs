//! What each check showed, as a table, `parity.md` and `parity.json`.

use std::path::Path;

use serde::Serialize;
use timetrial::text::{self, Table};
use timetrial::{files, terminal};

use super::Faults;
use crate::error::Result;
use crate::manifest::Fault;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Noticed,
    Missed,
    /// The test fails without the fault too, or did not run.
    Inconclusive,
}

#[derive(Debug, Serialize)]
pub struct Check {
    framework: String,
    fault: String,
    test: String,
    pub outcome: Outcome,
    /// The framework's error, or why the check says nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    detail: Option<String>,
}

pub fn publish(dir: &Path, checks: &[Check], faults: &Faults<'_>) -> Result<()> {
    let by_framework = || checks.chunk_by(|a, b| a.framework == b.framework);
    let mut table =
        Table::new(["Fault", "Test"].into_iter().chain(by_framework().map(|own| own[0].framework.as_str())));
    let mut findings = Vec::new();
    for (position, (id, fault)) in faults.iter().enumerate() {
        let row = || by_framework().map(|own| own.get(position));
        table.row(
            [id.as_str(), &fault.test]
                .into_iter()
                .chain(row().map(|check| check.map_or(text::ABSENT, |check| check.outcome.name()))),
        );
        findings.extend(row().flatten().filter_map(|check| match check.outcome {
            Outcome::Noticed => None,
            Outcome::Missed => {
                Some(format!("{} passes {} with the fault {id}: {}", check.framework, check.test, fault.description))
            }
            Outcome::Inconclusive => {
                Some(format!("{} says nothing of {id}: {}", check.framework, check.detail.as_deref()?))
            }
        }));
    }
    files::write_json(&dir.join("parity.json"), &serde_json::json!({ "parityVersion": 1, "checks": checks }))?;
    let bullets: String = findings.iter().map(|finding| format!("- {}\n", text::markdown(finding))).collect();
    files::write(&dir.join("parity.md"), format!("# Parity\n\n{}\n{bullets}", table.markdown()))?;
    let lines: String = findings.iter().map(|finding| text::truncate(&text::one_line(finding), 400) + "\n").collect();
    terminal::print(&format!("{}\n{lines}report: {}\n", table.terminal(), dir.join("parity.md").display()));
    Ok(())
}

impl Check {
    pub fn new(framework: &str, (id, fault): (&String, &Fault), outcome: Outcome, detail: Option<String>) -> Self {
        Self { framework: framework.to_owned(), fault: id.clone(), test: fault.test.clone(), outcome, detail }
    }
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Noticed => "noticed",
            Self::Missed => "MISSED",
            Self::Inconclusive => "inconclusive",
        }
    }
}
