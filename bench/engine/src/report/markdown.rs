//! `report.md`.

use timetrial::text::{Table, markdown, markdown_prose};

use super::{answer, facts, hint, notes, tables};
use crate::figures::{Figures, warnings};

pub fn page(figures: &Figures<'_>) -> String {
    let results = figures.results;
    let problems: Vec<String> = notes::all_problems(figures).iter().map(notes::Problem::line).collect();
    let conditions: Vec<String> =
        facts::conditions(results).iter().map(|(name, value)| format!("{name}: {value}")).collect();
    let parts = [
        format!("# {}\n", markdown(&facts::title(results))),
        format!("**{}**\n", markdown(&answer::sentence(figures))),
        list("Warnings", &warnings(figures)),
        table("Summary", hint::SUMMARY, &tables::summary(figures)),
        list("Caveats", &notes::all_caveats(figures)),
        table("Common tests", hint::COMMON, &tables::common_tests(figures)),
        table("Where the time goes", hint::TIME_SPLIT, &tables::time_split(figures)),
        table("Per-test medians", hint::PER_TEST, &tables::per_test(figures)),
        table("Per-step latency", hint::STEPS, &tables::steps(figures)),
        table("Cold start and overhead", hint::PHASES, &tables::phases(figures)),
        table("Resources", hint::RESOURCES, &tables::resources(figures)),
        table("Where the CPU goes", hint::PROGRAMS, &tables::programs(figures)),
        table("Idle control", hint::IDLE, &tables::idle_control(results)),
        table("Residue", hint::RESIDUE, &tables::residue(figures)),
        table("Footprint", hint::FOOTPRINT, &tables::footprint(figures)),
        list("Unsupported / failed", &if problems.is_empty() { vec!["None.".to_owned()] } else { problems }),
        table("Terms", hint::TERMS, &tables::terms(figures)),
        list("Fairness rules", &facts::fairness(results)),
        list("Conditions", &conditions),
    ];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

fn table(title: &str, hint: &str, table: &Table) -> String {
    if table.is_empty() { String::new() } else { format!("## {title}\n\n{hint}\n\n{}", table.markdown()) }
}

fn list(title: &str, items: &[String]) -> String {
    let bullets: String = items.iter().map(|item| format!("- {}\n", markdown_prose(item))).collect();
    if items.is_empty() { bullets } else { format!("## {title}\n\n{bullets}") }
}
