//! `report.md`.

use timetrial::text::{self, Table, markdown};

use super::facts::Facts;
use super::{Report, tables};

pub(super) fn render(report: &Report, facts: &Facts) -> String {
    let (verdict, mode) = (report.verdict.name(), report.mode.name());
    let mut parts = vec![format!("# Skill injection: {verdict}\n\n**Mode: {mode}.** {}\n", report.mode_note)];
    let mut add = |title: &str, body: String| parts.extend((!body.is_empty()).then(|| format!("## {title}\n\n{body}")));
    add("Projects", table(&tables::overview(report, facts)));
    add("Recommendations", report.recommendations.iter().map(|line| format!("- {}\n", with_code(line))).collect());
    add("Missing skills", table(&tables::misses(report)));
    add("Suggested patterns", suggestions(report));
    add("Injection rates", table(&tables::rates(report)));
    let cards = facts
        .sessions
        .iter()
        .map(|session| format!("### {}\n\n{}", markdown(&session.entry.slug), pairs(tables::scorecard(session))));
    add("Scorecards", cards.collect::<Vec<_>>().join("\n"));
    add("Run", pairs(tables::run_facts(facts)));
    parts.join("\n")
}

fn table(table: &Table) -> String {
    if table.is_empty() { String::new() } else { table.markdown() }
}

fn pairs(pairs: Vec<(&str, String)>) -> String {
    pairs.iter().map(|(name, value)| format!("- {name}: {}\n", with_code(value))).collect()
}

/// Escapes a line, but keeps what stands between backticks as code, inside which nothing is markup.
fn with_code(line: &str) -> String {
    let line = text::one_line(line);
    if line.contains("``") || line.matches('`').count() % 2 == 1 {
        return markdown(&line);
    }
    // Escaping trims, so each piece of prose is padded to keep its spaces.
    let prose = |piece: &str| markdown(&format!(".{piece}."))[1..].strip_suffix('.').unwrap_or_default().to_owned();
    line.split('`')
        .enumerate()
        .map(|(place, piece)| if place % 2 == 1 { format!("`{piece}`") } else { prose(piece) })
        .collect()
}

fn suggestions(report: &Report) -> String {
    if report.suggested_patterns.is_empty() {
        return String::new();
    }
    let yaml = text::plain(&report.suggested_yaml);
    let fence = "`".repeat(yaml.split(|sign| sign != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
    format!("{}\n{}\n\n{fence}yaml\n{yaml}{fence}\n", tables::suggestions(report).markdown(), tables::PASTE_HINT)
}
