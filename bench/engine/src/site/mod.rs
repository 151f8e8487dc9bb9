//! One page for a folder of runs: each figure over time, any run in full, and any two side by side.
//!
//! The address says what is shown, as in `#platform=web&run=2026-03-02&beside=2026-03-01`. A run's element has the
//! first two as its id, so links to it work without the script too.

mod over_time;
mod run;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use indexmap::IndexSet;
use maud::{Markup, PreEscaped, html};
use timetrial::stats::gate::Role;
use timetrial::text::{count, millis, plain};
use timetrial::{files, page};

use crate::history::Record;
use crate::platform::Platform;
use crate::report::links::Links;
use crate::report::summary::commit;

pub const FILE_NAME: &str = "index.html";
const TITLE: &str = "e2e framework benchmarks";
/// Older ones are folded away.
const LISTED_RUNS: usize = 7;

/// A run with what the page knows it by.
struct Shown<'a> {
    record: &'a Record,
    /// Its date, with the time if that day has several runs.
    key: String,
    /// The names and addresses of the reports that lie beside it.
    reports: Vec<(&'static str, String)>,
}

/// A framework keeps its colour from run to run.
struct Colours<'a>(IndexSet<&'a str>);

impl Colours<'_> {
    fn of(&self, framework: &str) -> usize {
        self.0.get_index_of(framework).unwrap_or_default()
    }
}

/// The records are in the order of their dates.
pub fn page(records: &[Record], links: &Links) -> String {
    let mut by_platform: BTreeMap<Platform, Vec<&Record>> = BTreeMap::new();
    records.iter().for_each(|record| by_platform.entry(record.summary.platform).or_default().push(record));
    let frameworks = records.iter().flat_map(|record| &record.summary.frameworks);
    let colours = Colours(frameworks.map(|one| one.framework.as_str()).collect());
    let body = html! {
        style { (PreEscaped(include_str!("site.css"))) }
        form #choice hidden {
            label { "Platform" select name="platform" {} }
            label { "Run" select name="run" {} }
            label { "Beside" select name="beside" {} }
        }
        section #difference hidden {
            h2 { "Side by side" }
            p.muted { "Medians, with no interval. " code { "timetrial-bench compare" } " says how sure a change is. Each chart below has a scale of its own." }
            p.notice #unlike { "These two ran on different kinds of machine or device, so their times do not compare." }
            div.scroll.wide { table { thead { tr {} } tbody {} } }
        }
        @for (platform, records) in &by_platform {
            @let runs = shown(records, links);
            div.platform data-key=(platform.id()) data-label=(platform.title()) {
                div.runs { @for run in runs.iter().rev() { (run::panel(run, &colours)) } }
                div.past { (over_time::sections(&runs, &colours)) (list(*platform, &runs)) }
            }
        }
    };
    let subtitle = format!("{}. Times compare only on one kind of machine and device.", count(records.len(), "run"));
    page::document_with_script(TITLE, &subtitle, body, include_str!("site.js"))
}

/// The page in a folder that has no record of what we wrote, if it is one of ours.
pub fn recognise(dir: &Path) -> Vec<String> {
    let heading = format!("<p class=\"brand\">Timetrial</p><h1>{TITLE}</h1>");
    let is_ours = files::read_text(&dir.join(FILE_NAME)).is_ok_and(|page| page.contains(&heading));
    Vec::from_iter(is_ours.then(|| FILE_NAME.to_owned()))
}

fn shown<'a>(records: &[&'a Record], links: &Links) -> Vec<Shown<'a>> {
    let mut per_day: HashMap<&str, usize> = HashMap::new();
    records.iter().for_each(|record| *per_day.entry(&record.summary.date).or_default() += 1);
    let mut taken: HashMap<String, usize> = HashMap::new();
    let show = |record: &&'a Record| {
        let run = &record.summary;
        let when = if per_day[run.date.as_str()] > 1 { &run.started_at } else { &run.date };
        let when: String = when.chars().take(19).filter(|c| c.is_ascii_alphanumeric() || "-:".contains(*c)).collect();
        let number = *taken.entry(when.clone()).and_modify(|number| *number += 1).or_insert(1);
        let key = if number > 1 { format!("{when}.{number}") } else { when };
        let reports = [("report", "html"), ("Markdown", "md")]
            .into_iter()
            .filter_map(|(name, extension)| Some((name, links.to(&record.report_file(extension))?)));
        Shown { record, key, reports: reports.collect() }
    };
    records.iter().map(show).collect()
}

impl Shown<'_> {
    fn id(&self) -> String {
        format!("platform={}&run={}", self.record.summary.platform.id(), self.key)
    }

    fn label(&self) -> String {
        self.key.replace('T', " ")
    }

    /// Its commit, and what the gate made of it.
    fn detail(&self) -> String {
        let role = match self.record.role {
            Role::Usual => None,
            Role::Accepted => Some("accepted as a new level".to_owned()),
            Role::Rejected => Some("did not pass the gate".to_owned()),
        };
        let revision = self.record.summary.revision.as_ref().map(|revision| format!("commit {}", commit(revision)));
        Vec::from_iter(revision.into_iter().chain(role)).join("; ")
    }

    fn report_links(&self) -> Markup {
        html! { @for (name, href) in &self.reports { " " a href=(href) { (name) } } }
    }
}

fn list(platform: Platform, runs: &[Shown<'_>]) -> Markup {
    let medians = |run: &Shown<'_>| {
        let medians = run.record.summary.frameworks.iter().map(|one| {
            let time = one.figures.median_ms().map_or_else(|| "no time".to_owned(), millis);
            format!("{} {time}", one.framework)
        });
        medians.collect::<Vec<_>>().join(", ")
    };
    let items = |runs: &[Shown<'_>]| {
        html! {
            ul.all {
                @for run in runs.iter().rev() {
                    li {
                        a href={ "#" (run.id()) } { (run.label()) } " " (plain(&run.detail())) (run.report_links())
                        div.muted { (plain(&medians(run))) }
                    }
                }
            }
        }
    };
    let (older, newer) = runs.split_at(runs.len().saturating_sub(LISTED_RUNS));
    let body = html! {
        (items(newer))
        @if !older.is_empty() { details { summary { (count(older.len(), "earlier run")) } (items(older)) } }
    };
    page::section(&format!("Runs on {}", platform.title()), "", body)
}
