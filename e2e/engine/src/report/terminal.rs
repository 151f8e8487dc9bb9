//! What a command prints at its end.

use std::collections::HashMap;

use timetrial::text::{self, Table, or_absent};

use super::status::Status;
use super::{Report, tables, yaml};
use crate::results::{Mode, Results};

const MAX_LINES: usize = 40;

pub(crate) fn summary(report: &Report, results: &Results) -> String {
    let (verdict, mode, page) = (report.verdict.name(), report.mode.name(), results.path("report.html"));
    let is_import = report.mode == Mode::Imported;
    let mut parts = if is_import {
        vec![tables::usage(report).terminal()]
    } else {
        let legend = report.statuses().into_iter().filter(|status| *status != Status::Pass);
        let legend = legend.map(|status| format!("{}: {}\n", status.name(), status.meaning()));
        vec![sessions(report), legend.collect(), shown(&tables::rates(report))]
    };
    parts.push(bullets(&report.recommendations));
    parts.push(bullets(&report.warnings));
    if !report.yaml.is_empty() {
        parts.push(format!("{}\n\n{}", report.paste_hint(), yaml::marked(&report.yaml)));
    }
    let figures = if is_import {
        format!("check an edit of the plugin with `timetrial-e2e run --replay latest{}`\n", report.base)
    } else {
        tables::figures(report).iter().map(|(name, value)| format!("{}: {value}\n", name.to_lowercase())).collect()
    };
    parts.push(format!("{figures}verdict: {verdict} ({mode})\nreport: {}\n", page.display()));
    crate::secrets::redact(&format!("\n{}", joined(parts))).into_owned()
}

/// What `check` prints.
pub(crate) fn shown_summary(report: &Report) -> String {
    let context = &report.shown;
    let hooks =
        if context.hooks.is_empty() { "No hook added anything.\n".to_owned() } else { context.hook_table().terminal() };
    joined(vec![
        format!("{}\n{}\n", report.plugin.as_deref().unwrap_or_default(), context.headline()),
        shown(&context.skill_table()),
        hooks,
        bullets(&context.findings),
        bullets(&report.warnings),
    ])
}

fn joined(mut parts: Vec<String>) -> String {
    parts.retain(|part| !part.is_empty());
    text::plain(&parts.join("\n"))
}

fn shown(table: &Table) -> String {
    if table.is_empty() { String::new() } else { table.terminal() }
}

fn bullets(lines: &[String]) -> String {
    let bullets = lines.iter().take(MAX_LINES).map(|line| format!("- {}\n", text::one_line(line)));
    bullets.chain(more(lines.len())).collect()
}

fn more(count: usize) -> Option<String> {
    (count > MAX_LINES).then(|| format!("and {} more in the report\n", count - MAX_LINES))
}

fn sessions(report: &Report) -> String {
    let mut table = Table::new(["Project", "Status", "Score", "Result", "Unexpected", "Missing"]);
    let gaps: HashMap<_, _> = report.gaps.iter().map(|gap| (&gap.slug, gap)).collect();
    for row in report.telling_rows(MAX_LINES).into_iter().map(|place| &report.projects[place]) {
        let missing = gaps.get(&row.slug).map(|gap| gap.missing.join(", ")).unwrap_or_default();
        let unexpected = report.unexpected.iter().filter(|found| found.slug == row.slug).count();
        let unexpected = or_absent(row.match_score.and(Some(unexpected)), |count| count.to_string());
        table.row([
            &row.slug,
            &row.status,
            &or_absent(row.match_score, text::percent),
            &tables::result(row),
            &unexpected,
            &missing,
        ]);
    }
    table.terminal() + &more(report.projects.len()).unwrap_or_default()
}
