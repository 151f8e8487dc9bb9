//! `report.html`: one file with the verdict, the scorecards and a timeline of each session's injections.

use maud::{Markup, html};
use timetrial::page::{self, Unit};
use timetrial::text::{self, Table, or_absent, plain};

use super::facts::{Facts, SessionFacts};
use super::{Report, Row, Verdict, tables};

/// The chart's colours, and what they mean.
const INJECTED: (usize, &str) = (0, "injected by a hook");
const LOADED: (usize, &str) = (2, "loaded by a Skill call");
const DROPPED: (usize, &str) = (1, "matched, but dropped");
const MAX_TIMELINE_ROWS: usize = 200;

pub(super) fn render(report: &Report, facts: &Facts) -> String {
    let section = |title: &str, hint: &str, table: Table| html! { @if !table.is_empty() { (page::section(title, hint, table.html())) } };
    let tone = match report.verdict {
        Verdict::Pass => "good",
        Verdict::Partial => "warn",
        Verdict::Fail => "bad",
    };
    let body = html! {
        p class={ "notice " (tone) } { strong { "Mode: " (report.mode.name()) ". " } (report.mode_note) }
        div.grid { (tiles(report, facts)) }
        @if !report.recommendations.is_empty() {
            (page::section("What to change", "", html! { ul { @for line in &report.recommendations { li { (with_code(line)) } } } }))
        }
        (section("Projects", "", tables::overview(report, facts)))
        (section("Missing skills", "", tables::misses(report)))
        @if !report.suggested_patterns.is_empty() {
            (page::section(
                "Suggested patterns",
                "Drawn from what the sessions touched, and checked against every session of this run.",
                html! { (tables::suggestions(report).html()) p { (with_code(tables::PASTE_HINT)) } pre { (plain(&report.suggested_yaml)) } },
            ))
        }
        (section("Injection rates", "Over the sessions that ran to their end.", tables::rates(report)))
        @for (row, session) in report.projects.iter().zip(&facts.sessions) { (scorecard(row, session)) }
        (page::section("Run", "", page::facts(tables::run_facts(facts))))
    };
    page::document(&format!("Skill injection: {}", report.verdict.name()), &report.timestamp, body)
}

fn with_code(line: &str) -> Markup {
    html! { @for (place, piece) in plain(line).split('`').enumerate() { @if place % 2 == 1 { code { (piece) } } @else { (piece) } } }
}

fn tiles(report: &Report, facts: &Facts) -> Markup {
    let share =
        |part: usize, whole: usize| or_absent((whole > 0).then_some(whole), |whole| format!("{part} of {whole}"));
    let cards = || facts.sessions.iter().filter_map(|session| session.card.as_ref());
    let passed = report.projects.iter().filter(|row| row.status == "PASS").count();
    let (matched, expected) =
        cards().fold((0, 0), |sum, card| (sum.0 + card.matched_skills.len(), sum.1 + card.expected_skills.len()));
    let servers: Vec<bool> = facts.sessions.iter().filter_map(SessionFacts::serves).collect();
    let costs: Vec<f64> = cards().filter_map(|card| card.added.cost_usd).collect();
    html! {
        (page::tile("Sessions that pass", &share(passed, report.projects.len()), ""))
        (page::tile("Expected skills that came", &share(matched, expected), &format!("mean score {}", or_absent(report.mean_score, text::percent))))
        (page::tile("Apps that serve", &share(servers.iter().filter(|up| **up).count(), servers.len()), if servers.is_empty() { "none was started" } else { "200 with HTML" }))
        @if !costs.is_empty() {
            (page::tile("Cost", &tables::dollars(costs.iter().sum()), &format!("of {}, as the CLI reckons it", text::count(costs.len(), "session"))))
        }
    }
}

fn scorecard(row: &Row, session: &SessionFacts) -> Markup {
    let tone = match row.status.as_str() {
        "PASS" => "good",
        "PARTIAL" | "SKILL-OK" | "NOT-SCORED" => "warn",
        _ => "bad",
    };
    let rows = timeline(session);
    let kinds = [INJECTED, LOADED, DROPPED].into_iter().filter(|kind| rows.iter().any(|row| row.series == kind.0));
    html! {
        section {
            h2 { (plain(&row.slug)) " " span class={ "badge " (tone) } { (row.status) } }
            @if let Some(prompt) = &session.entry.prompt { p.muted { (plain(&text::truncate(prompt, 400))) } }
            dl.facts { @for (name, value) in tables::scorecard(session) { dt { (name) } dd { (with_code(&value)) } } }
            @if !rows.is_empty() {
                h3 { "Timeline" }
                (page::legend(kinds))
                (page::rows(&rows[..rows.len().min(MAX_TIMELINE_ROWS)], Unit::Millis))
                @if rows.len() > MAX_TIMELINE_ROWS { p.muted { "scorecard.json has the later ones." } }
            }
        }
    }
}

/// A dot for each skill, at the time since the session began, with the call that brought it.
fn timeline(session: &SessionFacts) -> Vec<page::Row> {
    let Some(card) = &session.card else { return Vec::new() };
    let dot = |skill: &String, (series, _): (usize, &str), at_ms: Option<u64>, agent: &Option<String>, text: &str| {
        page::Row {
            label: skill.clone(),
            series,
            samples: at_ms.map(|ms| ms as f64).into_iter().collect(),
            text: format!("{}{}", text::truncate(text, 60), if agent.is_some() { " (subagent)" } else { "" }),
            ..page::Row::default()
        }
    };
    let mut rows = Vec::new();
    for hook in &card.trace_injections {
        let call = session.describe(&hook.tool_name, hook.target.as_deref());
        rows.extend(hook.injected_skills.iter().map(|skill| dot(skill, INJECTED, hook.at_ms, &hook.agent, &call)));
        for (limit, skills) in [("cap", &hook.dropped_by_cap), ("budget", &hook.dropped_by_budget)] {
            rows.extend(
                skills
                    .iter()
                    .map(|skill| dot(skill, DROPPED, hook.at_ms, &hook.agent, &format!("over the {limit}: {call}"))),
            );
        }
    }
    rows.extend(
        card.added.skill_loads.iter().map(|load| dot(&load.skill, LOADED, load.at_ms, &load.agent, "Skill call")),
    );
    rows.sort_by_key(|row| row.samples.first().map(|ms| *ms as u64));
    rows
}
