//! The report's tables, which the terminal, Markdown and HTML forms share.

use std::collections::HashMap;

use timetrial::text::{self, ABSENT, Table, or_absent};

use super::Report;
use super::facts::{Facts, SessionFacts};
use super::suggest::Firing;
use crate::results::Results;

pub(super) const PASTE_HINT: &str = "Each block goes under `metadata:` in the file that it names, in place of any list \
    with the same key. Check the result with `timetrial-e2e run --replay latest`.";

/// What a run prints at its end.
pub(crate) fn summary(report: &Report, results: &Results) -> String {
    let mut table = Table::new(["Project", "Status", "Score", "Server", "Missing"]);
    let gaps: HashMap<_, _> = report.gaps.iter().map(|gap| (&gap.slug, gap)).collect();
    for row in &report.projects {
        let missing = gaps.get(&row.slug).map(|gap| gap.missing.join(", "));
        let score = or_absent(row.match_score, text::percent);
        table.row([&row.slug, &row.status, &score, server(row.dev_server), &missing.unwrap_or_default()]);
    }
    let advice: String = report.recommendations.iter().map(|line| format!("- {}\n", text::one_line(line))).collect();
    let yaml = if report.suggested_yaml.is_empty() {
        String::new()
    } else {
        format!("{PASTE_HINT}\n\n{}", report.suggested_yaml)
    };
    let (verdict, mode, page) = (report.verdict.name(), report.mode.name(), results.path("report.html"));
    let ending = format!("verdict: {verdict} ({mode})\nreport: {}\n", page.display());
    let parts: Vec<String> =
        [table.terminal(), advice, yaml, ending].into_iter().filter(|part| !part.is_empty()).collect();
    crate::secrets::redact(&text::plain(&format!("\n{}", parts.join("\n")))).into_owned()
}

fn server(serves: Option<bool>) -> &'static str {
    serves.map_or(ABSENT, |serves| if serves { "served" } else { "failed" })
}

pub(super) fn list<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    let names: Vec<&str> = names.into_iter().map(String::as_str).collect();
    if names.is_empty() { "none".to_owned() } else { names.join(", ") }
}

pub(super) fn overview(report: &Report, facts: &Facts) -> Table {
    let usage = if report.mode.has_real_usage() { &["Tokens in", "Tokens out", "Cost"][..] } else { &[] };
    let mut table = Table::new(
        ["Project", "Status", "Skills", "Server", "Tool calls", "Errors", "Hook time"].iter().chain(usage).copied(),
    );
    for (row, session) in report.projects.iter().zip(&facts.sessions) {
        let matched = session
            .card
            .as_ref()
            .map(|card| format!("{} of {}", card.matched_skills.len(), card.expected_skills.len()));
        let known =
            [row.slug.clone(), row.status.clone(), or_absent(matched, |text| text), server(row.dev_server).to_owned()];
        let measured = session.card.iter().flat_map(|card| {
            let read = [card.tokens.cache_read, card.tokens.cache_creation]
                .into_iter()
                .fold(card.tokens.input, u64::saturating_add);
            [
                card.total_tool_calls.to_string(),
                card.added.tool_errors.to_string(),
                or_absent(card.added.hook_time_ms, text::millis),
                read.to_string(),
                card.tokens.output.to_string(),
                or_absent(card.added.cost_usd, dollars),
            ]
        });
        table.row(known.into_iter().chain(measured));
    }
    table
}

pub(super) fn dollars(usd: f64) -> String {
    format!("{usd:.2} USD")
}

pub(super) fn misses(report: &Report) -> Table {
    let mut table = Table::new(["Project", "Skill", "Cause", "Evidence"]);
    for gap in &report.gaps {
        gap.causes.iter().for_each(|miss| table.row([&gap.slug, &miss.skill, miss.cause.label(), &miss.detail]));
    }
    table
}

pub(super) fn suggestions(report: &Report) -> Table {
    let places = |firings: &[Firing]| {
        let note = |firing: &Firing| if firing.expected { "" } else { " (not expected there)" };
        list(
            &firings
                .iter()
                .map(|firing| format!("{} in {}{}", firing.target, firing.slug, note(firing)))
                .collect::<Vec<_>>(),
        )
    };
    let mut table = Table::new(["Skill", "Pattern", "Basis", "Closes the gap on", "Also fires on"]);
    for new in &report.suggested_patterns {
        let basis = if new.shared_words.is_empty() {
            "a guess".to_owned()
        } else {
            format!("“{}”", new.shared_words.join(", "))
        };
        table.row([&new.skill, &new.glob, &basis, &places(&new.fires_on), &places(&new.also_fires_on)]);
    }
    table
}

/// Empty unless projects ran more than once.
pub(super) fn rates(report: &Report) -> Table {
    let mut table = Table::new(["Project", "Skill", "Wanted", "Came in", "Rate"]);
    for rate in report.injection_rates.iter().filter(|_| report.projects.iter().any(|row| row.slug != row.project)) {
        let wanted = if rate.forbidden { "never" } else { "always" };
        table.row([
            &rate.project,
            &rate.skill,
            wanted,
            &format!("{} of {}", rate.hits, rate.runs),
            &text::percent(rate.rate),
        ]);
    }
    table
}

pub(super) fn run_facts(facts: &Facts) -> Vec<(&'static str, String)> {
    let manifest = &facts.manifest;
    let metas = || facts.sessions.iter().filter_map(|session| session.meta.as_ref());
    let plugin =
        facts.plugin.as_ref().map(|plugin| format!("{} ({})", plugin.name, text::count(plugin.skills.len(), "skill")));
    let pairs = [
        ("Run", Some(manifest.run_id.clone())),
        ("Started", Some(manifest.timestamp.clone())),
        ("Mode", Some(manifest.mode.name().to_owned())),
        ("Replay of", manifest.replay_of.clone()),
        ("Plugin", plugin),
        ("Plugin folder", manifest.plugin_dir.as_ref().map(|dir| dir.display().to_string())),
        ("Claude Code", metas().find_map(|meta| meta.cli_version.clone())),
        ("Model", metas().find_map(|meta| meta.model.clone()).filter(|_| manifest.mode.has_real_usage())),
    ];
    pairs.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

/// A session's scorecard as pairs of a name and a value.
pub(super) fn scorecard(session: &SessionFacts) -> Vec<(&'static str, String)> {
    let mut pairs: Vec<_> = session.run_problem().map(|problem| ("Run", problem.to_owned())).into_iter().collect();
    pairs.push(("Expected", list(&session.entry.expected_skills)));
    if let Some(card) = &session.card {
        pairs.push(("Injected by a hook", list(&card.added.injected_skills)));
        pairs.push(("Loaded by a Skill call", list(&card.added.skill_tool_loaded)));
        let failed: Vec<String> = card.added.skill_tool_failed.iter().cloned().collect();
        let calls: Vec<String> = card.tool_calls.iter().map(|(tool, count)| format!("{tool} {count}")).collect();
        let lists = [
            ("Missing", &card.missing_skills),
            ("Forbidden, and came", &card.added.forbidden_found),
            ("Unexpected", &card.unexpected_skills),
            ("Failed to load", &failed),
            ("Tool calls", &calls),
        ];
        pairs.extend(lists.into_iter().filter(|(_, names)| !names.is_empty()).map(|(name, names)| (name, list(names))));
        pairs.extend(card.errors.iter().map(|error| ("Error", error.clone())));
    }
    if let Some(verify) = &session.verify {
        let served = || format!("`{}` served a page on port {}", verify.start_command, verify.port);
        pairs.push(("Server", session.server_problem().map_or_else(served, str::to_owned)));
        pairs.extend(
            verify.build_errors.iter().skip(verify.problem.iter().len()).map(|error| ("In its log", error.clone())),
        );
    }
    pairs.extend(session.warnings().map(|warning| ("Warning", warning.clone())));
    pairs
}
