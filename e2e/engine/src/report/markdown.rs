//! `report.md`.

use timetrial::text::{self, Table, markdown, markdown_prose};

use super::facts::Facts;
use super::grid::Grid;
use super::tables::{self, MAX_SCORECARDS};
use super::{Report, yaml};
use crate::results::Mode;

pub(super) fn render(report: &Report, facts: &Facts) -> String {
    let (title, mode) = (markdown(&report.title()), report.mode.name());
    let mut parts = vec![format!("# {title}\n\n**Mode: {mode}.** {}\n", report.mode_note)];
    parts.extend(Some(pairs(tables::figures(report))).filter(|figures| !figures.is_empty()));
    let mut add = |title: &str, body: String| parts.extend((!body.is_empty()).then(|| format!("## {title}\n\n{body}")));
    let legend = report.statuses().into_iter().map(|status| (status.name(), status.meaning().to_owned()));
    add("Projects", format!("{}\n{}", tables::overview(report, facts).markdown(), pairs(legend.collect())));
    add("Recommendations", bullets(&report.recommendations));
    let grid = Grid::new(facts);
    if report.mode == Mode::Imported || grid.is_none() {
        add("Skills", table(&tables::usage(report)));
    }
    if let Some(grid) = grid {
        let tables: String = grid.tables().iter().map(|table| table.markdown() + "\n").collect();
        add("Skills by project", format!("{tables}{}\n", Grid::legend()));
    }
    add("Missing skills", table(&tables::misses(report)));
    add("Unexpected skills", table(&tables::unexpected(report)));
    add("Suggested patterns", suggestions(report));
    add("Injection rates", table(&tables::rates(report)));
    add("What the model was shown", shown(report));
    let places = report.telling_rows(MAX_SCORECARDS);
    let card = |&place: &usize| {
        let row = &report.projects[place];
        format!("### {}\n\n{}", markdown(&row.slug), pairs(tables::scorecard(row, &facts.sessions[place])))
    };
    let more = (places.len() < report.projects.len()).then(|| format!("{}\n", tables::MORE_SCORECARDS));
    add("Scorecards", places.iter().map(card).chain(more).collect::<Vec<_>>().join("\n"));
    add("Run", pairs(tables::run_facts(facts)));
    parts.join("\n")
}

fn table(table: &Table) -> String {
    if table.is_empty() { String::new() } else { table.markdown() }
}

fn bullets(lines: &[String]) -> String {
    lines.iter().map(|line| format!("- {}\n", markdown_prose(line))).collect()
}

fn shown(report: &Report) -> String {
    let context = &report.shown;
    let headline = if context.skills.is_empty() { String::new() } else { context.headline() + "\n" };
    let parts = [headline, bullets(&context.findings), table(&context.skill_table()), table(&context.hook_table())];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

fn pairs(pairs: Vec<(&str, String)>) -> String {
    pairs.iter().map(|(name, value)| format!("- {name}: {}\n", markdown_prose(value))).collect()
}

fn suggestions(report: &Report) -> String {
    if report.suggested_patterns.is_empty() {
        return String::new();
    }
    let yaml = text::plain(&yaml::marked(&report.yaml));
    let fence = "`".repeat(yaml.split(|sign| sign != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
    format!(
        "{}\n{}\n\n{fence}yaml\n{yaml}{fence}\n",
        tables::suggestions(report).markdown(),
        markdown_prose(&report.paste_hint())
    )
}
