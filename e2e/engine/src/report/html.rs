//! `report.html`: one file with the verdict, what to change, the evidence, and a scorecard for each session.

use maud::{Markup, PreEscaped, html};
use timetrial::page::{self, Unit};
use timetrial::text::{self, Table, or_absent, plain, prose};

use super::advice::Block;
use super::facts::{Facts, SessionFacts};
use super::grid::Grid;
use super::status::Status;
use super::tables::{self, MAX_SCORECARDS};
use super::{Report, Row, Verdict};
use crate::results::{Mode, Way};

/// The chart's colours, and what they mean.
const INJECTED: (usize, &str) = (0, "brought by a hook");
const LOADED: (usize, &str) = (2, "loaded by a Skill call or a command");
const DROPPED: (usize, &str) = (1, "matched, but dropped");
const MAX_TIMELINE_ROWS: usize = 200;

pub(super) fn render(report: &Report, facts: &Facts) -> String {
    let tone = match report.verdict {
        Verdict::Pass => "good",
        Verdict::Partial => "warn",
        Verdict::Fail => "bad",
    };
    let places = report.telling_rows(MAX_SCORECARDS);
    let legend = report.statuses().into_iter().map(|status| (status.name(), status.meaning().to_owned()));
    let grid = Grid::new(facts);
    let body = html! {
        style { (PreEscaped(include_str!("page.css"))) }
        p class={ "notice " (tone) } { strong { "Mode: " (report.mode.name()) ". " } (report.mode_note) }
        div.grid { (tiles(report, facts)) }
        @if !report.advice.is_empty() { (page::section("What to change", "", advice(report, &places))) }
        @if report.mode == Mode::Imported || grid.is_none() { (table("skills", "Skills", "", &tables::usage(report))) }
        @if let Some(grid) = grid { (page::section("Skills by project", &Grid::legend(), grid.html())) }
        div #projects { (page::section("Projects", "", html! { (tables::overview(report, facts).html()) (page::facts(legend)) })) }
        (table("missing", "Missing skills", "", &tables::misses(report)))
        (table("unexpected", "Unexpected skills", "", &tables::unexpected(report)))
        @if !report.suggested_patterns.is_empty() { (suggestions(report)) }
        (table("rates", "Rates", tables::RATES_HINT, &tables::rates(report)))
        (shown(report))
        @for &place in &places { (scorecard(place, &report.projects[place], &facts.sessions[place])) }
        @if places.len() < report.projects.len() { p.muted { (tables::MORE_SCORECARDS) } }
        (page::section("Run", "", page::facts(tables::run_facts(facts))))
    };
    page::document(&report.title(), &report.timestamp, body)
}

fn table(id: &str, title: &str, hint: &str, table: &Table) -> Markup {
    html! { @if !table.is_empty() { div id=(id) { (page::section(title, hint, table.html())) } } }
}

/// `places` are those of the sessions that have a scorecard on the page.
fn advice(report: &Report, places: &[usize]) -> Markup {
    let link = |block: &Block| match block {
        Block::Session(slug) => match places.iter().find(|place| report.projects[**place].slug == *slug) {
            Some(place) => (format!("session-{place}"), "Scorecard"),
            None => ("projects".to_owned(), "Projects"),
        },
        Block::Yaml(skill) => {
            (format!("yaml-{}", report.yaml.iter().position(|block| block.skill == *skill).unwrap_or(0)), "YAML")
        }
        Block::Missing => ("missing".to_owned(), "Evidence"),
        Block::Unexpected => ("unexpected".to_owned(), "Evidence"),
        Block::Shown => ("shown".to_owned(), "Listing"),
    };
    html! { ul.advice { @for advice in &report.advice {
        @let (id, label) = link(&advice.block);
        li { (prose(&advice.text)) " " a href={ "#" (id) } { (label) } }
    } } }
}

fn suggestions(report: &Report) -> Markup {
    let body = html! {
        (tables::suggestions(report).html())
        p { (prose(&report.paste_hint())) }
        @for (place, block) in report.yaml.iter().enumerate() {
            pre.yaml id={ "yaml-" (place) } { @for line in &block.lines {
                @if line.is_new { ins { (plain(&line.text)) } } @else { (plain(&line.text)) } "\n"
            } }
        }
    };
    let hint = "Drawn from what the sessions touched, and checked against every session of this run.";
    page::section("Suggested patterns", hint, body)
}

fn shown(report: &Report) -> Markup {
    let context = &report.shown;
    let body = html! {
        @if !context.findings.is_empty() { ul.advice { @for finding in &context.findings { li { (prose(finding)) } } } }
        @if !context.hooks.is_empty() { h3 { "Added by hooks, over all sessions" } (context.hook_table().html()) }
        @if !context.skills.is_empty() { details { summary { "Each skill" } (context.skill_table().html()) } }
    };
    let hint = if context.skills.is_empty() { String::new() } else { context.headline() };
    let is_empty = context.skills.is_empty() && context.hooks.is_empty() && context.findings.is_empty();
    html! { @if !is_empty { div #shown { (page::section("What the model was shown", &hint, body)) } } }
}

fn tiles(report: &Report, facts: &Facts) -> Markup {
    let share =
        |part: usize, whole: usize| or_absent((whole > 0).then_some(whole), |whole| format!("{part} of {whole}"));
    let (totals, sessions) = (report.totals, report.projects.len());
    let passed = facts.sessions.iter().filter(|session| Status::of(session, report.mode) == Status::Pass).count();
    let first_problem = report.projects.iter().find_map(|row| Some(format!("{}: {}", row.slug, row.problems.first()?)));
    let reason = text::truncate(&text::one_line(&first_problem.unwrap_or_default().replace('`', "")), 140);
    let servers: Vec<bool> = report.projects.iter().filter_map(|row| row.dev_server).collect();
    let checks: Vec<bool> = report.projects.iter().filter_map(|row| row.check).collect();
    let passing = |results: &[bool]| share(results.iter().filter(|passed| **passed).count(), results.len());
    let costs: Vec<f64> = facts.cards().filter_map(|card| card.added.cost_usd).collect();
    let count = |is_such: fn(usize, usize) -> bool| {
        report.skill_usage.iter().filter(|usage| is_such(usage.delivered, usage.missed)).count().to_string()
    };
    html! {
        @if report.mode == Mode::Imported {
            (page::tile("Skills used", &count(|used, _| used > 0), &format!("in {}", text::count(sessions, "session"))))
            (page::tile("Skills never used", &count(|used, _| used == 0), ""))
            (page::tile("Skills needed and missed", &count(|_, missed| missed > 0), "in at least one session"))
        } @else {
            (page::tile("Sessions that pass", &share(passed, sessions), &reason))
            (page::tile("Recall", &or_absent(totals.recall(), text::percent), &format!("{} of {} expected skills came", totals.matched, totals.expected)))
            (page::tile("Precision", &or_absent(totals.precision(), text::percent), &format!("{} of {} delivered skills were expected", totals.matched, totals.delivered)))
        }
        @if !servers.is_empty() { (page::tile("Apps that serve", &passing(&servers), "200 with HTML")) }
        @if !checks.is_empty() { (page::tile("Checks that pass", &passing(&checks), "")) }
        @if !costs.is_empty() {
            (page::tile("Cost", &tables::dollars(costs.iter().sum()), &format!("of {}, as the CLI reckons it", text::count(costs.len(), "session"))))
        }
    }
}

fn scorecard(place: usize, row: &Row, session: &SessionFacts) -> Markup {
    let tone = match row.kind {
        Some(Status::Pass) => "good",
        Some(Status::Partial | Status::SkillOk | Status::NotScored) if row.problems.is_empty() => "warn",
        _ => "bad",
    };
    let rows = timeline(session);
    let kinds = [INJECTED, LOADED, DROPPED].into_iter().filter(|kind| rows.iter().any(|row| row.series == kind.0));
    let logs = session.logs();
    html! {
        section id={ "session-" (place) } {
            h2 { (plain(&row.slug)) " " span class={ "badge " (tone) } { (row.status) } }
            @if let Some(prompt) = &session.entry.prompt { p.muted { (plain(&text::truncate(prompt, 400))) } }
            dl.facts {
                @for (name, value) in tables::scorecard(row, session) { dt { (name) } dd { (prose(&value)) } }
                @if !logs.is_empty() {
                    dt { "Logs" }
                    dd { @for log in logs { a href={ "./" (row.slug) "/" (log) } { (log) } " " } }
                }
            }
            @if !rows.is_empty() {
                h3 { "Timeline" }
                p.muted { "Each dot is the time since the session began." }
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
    for delivery in &card.added.deliveries {
        let (kind, text) = match (&delivery.trigger, delivery.way) {
            (Some(trigger), _) => (INJECTED, session.describe(trigger, delivery.target.as_deref())),
            (None, Way::SlashCommand) => (LOADED, "slash command".to_owned()),
            (None, _) => (LOADED, "Skill call".to_owned()),
        };
        rows.push(dot(&delivery.skill, kind, delivery.at_ms, &delivery.agent, &text));
    }
    for hook in &card.trace_injections {
        for (limit, skills) in [("cap", &hook.dropped_by_cap), ("budget", &hook.dropped_by_budget)] {
            let text = || format!("over the {limit}: {}", session.describe(&hook.tool_name, hook.target.as_deref()));
            rows.extend(skills.iter().map(|skill| dot(skill, DROPPED, hook.at_ms, &hook.agent, &text())));
        }
    }
    rows.sort_by_key(|row| row.samples.first().map(|ms| *ms as u64));
    rows
}
