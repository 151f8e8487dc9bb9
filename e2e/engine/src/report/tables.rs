//! The report's tables, which the terminal, Markdown and HTML forms share.

use timetrial::text::{self, ABSENT, Table, or_absent};

use super::facts::{Facts, SessionFacts};
use super::status::Status;
use super::suggest::Firing;
use super::{Report, Row};
use crate::results::{Mode, Way};

pub(super) const MAX_SCORECARDS: usize = 100;
pub(super) const MORE_SCORECARDS: &str = "Each of the other sessions has a scorecard.json in its folder.";
pub(super) const RATES_HINT: &str = "Over the sessions that ran to their end. Where a model chose the calls, the true rate lies in the interval with 95% confidence.";

/// Recall and precision, in words.
pub(super) fn figures(report: &Report) -> Vec<(&'static str, String)> {
    let (matched, totals) = (report.totals.matched, report.totals);
    let recall = |share| format!("{} ({matched} of {} expected skills came)", text::percent(share), totals.expected);
    let precision =
        |share| format!("{} ({matched} of {} delivered skills were expected)", text::percent(share), totals.delivered);
    let figures = [("Recall", report.recall.map(recall)), ("Precision", report.precision.map(precision))];
    figures.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

/// What came of the server and the check.
pub(super) fn result(row: &Row) -> String {
    let server = row.dev_server.map(|serves| if serves { "served" } else { "server failed" });
    let check = row.check.map(|passed| if passed { "check passed" } else { "check failed" });
    let parts: Vec<&str> = server.into_iter().chain(check).collect();
    if parts.is_empty() { ABSENT.to_owned() } else { parts.join(", ") }
}

pub(super) fn list<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    let names: Vec<&str> = names.into_iter().map(String::as_str).collect();
    if names.is_empty() { "none".to_owned() } else { names.join(", ") }
}

pub(super) fn overview(report: &Report, facts: &Facts) -> Table {
    let usage = if report.mode.has_real_usage() { &["Tokens in", "Tokens out", "Cost"][..] } else { &[] };
    let mut table = Table::new(
        ["Project", "Status", "Skills", "Result", "Tool calls", "Errors", "Hook time"].iter().chain(usage).copied(),
    );
    for (row, session) in report.projects.iter().zip(&facts.sessions) {
        let matched = session
            .card
            .as_ref()
            .map(|card| format!("{} of {}", card.matched_skills.len(), card.expected_skills.len()));
        let known = [row.slug.clone(), row.status.clone(), or_absent(matched, |text| text), result(row)];
        let measured = session.card.iter().flat_map(|card| {
            let read = [card.tokens.cache_read, card.tokens.cache_creation]
                .into_iter()
                .fold(card.tokens.input, u64::saturating_add);
            [
                card.total_tool_calls.to_string(),
                card.added
                    .hook_failures
                    .iter()
                    .fold(card.added.tool_errors, |sum, hook| sum.saturating_add(hook.times))
                    .to_string(),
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
        gap.causes.iter().for_each(|miss| {
            table.row([gap.slug.as_str(), &miss.skill, miss.cause.label(), &miss.detail.replace('`', "")])
        });
    }
    table
}

pub(super) fn unexpected(report: &Report) -> Table {
    let mut table = Table::new(["Project", "Skill", "How", "With", "Pattern"]);
    for found in &report.unexpected {
        let skill = format!("{}{}", found.skill, if found.forbidden { " (forbidden)" } else { "" });
        let [call, pattern] = [&found.call, &found.pattern].map(|text| text.as_deref().unwrap_or(ABSENT));
        table.row([found.slug.as_str(), &skill, found.way.map_or(ABSENT, Way::word), call, pattern]);
    }
    table
}

/// Each skill over all sessions.
pub(super) fn usage(report: &Report) -> Table {
    let missed = if report.mode == Mode::Imported { "Needed and missed in" } else { "Missed in" };
    let mut table = Table::new(["Skill", "Used in", missed, "Note"]);
    for usage in &report.skill_usage {
        let note = match (usage.delivered, usage.missed) {
            (0, 0) => "never used",
            (0, _) => "never used, but needed",
            _ => "",
        };
        let [used, missed] = [usage.delivered, usage.missed].map(|count| text::count(count, "session"));
        table.row([usage.skill.as_str(), &used, &missed, note]);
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
        let basis = if new.guess { "a guess".to_owned() } else { format!("“{}”", new.shared_words.join(", ")) };
        table.row([&new.skill, &new.glob, &basis, &places(&new.fires_on), &places(&new.also_fires_on)]);
    }
    table
}

/// Empty unless projects ran more than once.
pub(super) fn rates(report: &Report) -> Table {
    let mut table = Table::new(["Project", "Skill", "Wanted", "Came in", "Rate", "95% interval"]);
    for rate in report.injection_rates.iter().filter(|_| report.projects.iter().any(|row| row.slug != row.project)) {
        let wanted = if rate.forbidden { "never" } else { "always" };
        table.row([
            &rate.project,
            &rate.skill,
            wanted,
            &format!("{} of {}", rate.hits, rate.runs),
            &text::percent(rate.rate),
            &or_absent(rate.interval, |ends| ends.map(text::percent).join(" to ")),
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
        ("Rivals", facts.plugin.as_ref().filter(|plugin| !plugin.rivals.is_empty()).map(|plugin| list(&plugin.rivals))),
        ("Claude Code", metas().find_map(|meta| meta.cli_version.clone())),
        (
            "Model",
            metas()
                .find_map(|meta| meta.model.clone())
                .filter(|_| manifest.mode.has_real_usage() || manifest.projects[0].model.is_some()),
        ),
    ];
    pairs.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

/// A session's scorecard as pairs of a name and a value.
pub(super) fn scorecard(row: &Row, session: &SessionFacts) -> Vec<(&'static str, String)> {
    let explained = row.kind.filter(|status| *status != Status::Pass);
    let mut pairs: Vec<_> = explained.map(|status| ("Status", status.meaning().to_owned())).into_iter().collect();
    pairs.extend(session.run_problem().map(|problem| ("Run", problem.to_owned())));
    let stopped = session.meta.as_ref().is_some_and(|meta| meta.stopped_when_decided);
    pairs.extend(stopped.then(|| ("Run", "stopped as soon as the case was decided".to_owned())));
    pairs.extend(session.hook_failures().iter().map(|failure| ("Hook", format!("{failure} (`{}`)", failure.command))));
    pairs.push(("Expected", list(&session.entry.expected_skills)));
    if let Some(card) = &session.card {
        let added = &card.added;
        let ways = [
            &added.skill_tool_loaded,
            &added.slash_commands,
            &added.pasted_skills,
            &added.injected_skills,
            &added.named_skills,
        ];
        let ways = Way::ALL.into_iter().zip(ways).filter(|(_, skills)| !skills.is_empty());
        pairs.extend(ways.map(|(way, skills)| (way.label(), list(skills))));
        let foreign: Vec<String> = added.foreign_skills.iter().map(|skill| skill.name.clone()).collect();
        let failed: Vec<String> = card.added.skill_tool_failed.iter().cloned().collect();
        let calls: Vec<String> = card.tool_calls.iter().map(|(tool, count)| format!("{tool} {count}")).collect();
        let lists = [
            ("Missing", &card.missing_skills),
            ("Forbidden, and came", &card.added.forbidden_found),
            ("Unexpected", &card.unexpected_skills),
            ("Failed to load", &failed),
            ("Not the plugin's", &foreign),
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
    if let Some(check) = &session.check {
        pairs.push(("Check", check.problem.clone().unwrap_or_else(|| format!("`{}` passed", check.command))));
    }
    pairs.extend(session.warnings().map(|warning| ("Warning", warning.clone())));
    pairs
}
