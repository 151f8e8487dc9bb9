//! `report.md`.

use timetrial::text::{Table, markdown};

use super::tables::{self, hint};
use super::{answer, facts};
use crate::figures::{Figures, warnings};

pub fn page(figures: &Figures<'_>) -> String {
    let results = figures.results;
    let problems = facts::problems(results);
    let conditions: Vec<String> =
        facts::conditions(results).iter().map(|(name, value)| format!("{name}: {value}")).collect();
    let parts = [
        format!("# {}\n", markdown(&facts::title(results))),
        format!("**{}**\n", markdown(&answer::sentence(figures))),
        list("Warnings", &warnings(figures)),
        table("Summary", hint::SUMMARY, &tables::summary(figures)),
        table("Per-test medians", hint::PER_TEST, &tables::per_test(figures)),
        table("Per-step latency", hint::STEPS, &tables::steps(figures)),
        table("Cold start and overhead", hint::PHASES, &tables::phases(figures)),
        table("Resources", hint::RESOURCES, &tables::resources(figures)),
        table("Idle control", hint::IDLE, &tables::idle_control(results)),
        table("Residue", hint::RESIDUE, &tables::residue(results)),
        table("Footprint", hint::FOOTPRINT, &tables::footprint(results)),
        list("Unsupported / failed", &if problems.is_empty() { vec!["None.".to_owned()] } else { problems }),
        list("Caveats", &facts::caveats(results)),
        list("Fairness rules", &facts::fairness(results)),
        list("Conditions", &conditions),
    ];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

fn table(title: &str, hint: &str, table: &Table) -> String {
    if table.is_empty() { String::new() } else { format!("## {title}\n\n{hint}\n\n{}", table.markdown()) }
}

fn list(title: &str, items: &[String]) -> String {
    let bullets: String = items.iter().map(|item| format!("- {}\n", markdown(item))).collect();
    if items.is_empty() { bullets } else { format!("## {title}\n\n{bullets}") }
}
