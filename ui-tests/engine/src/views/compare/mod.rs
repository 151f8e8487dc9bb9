//! `compare A B`: the CPU time of each step in two sets of runs, or in a run and its history. A is
//! the baseline and B the candidate.

mod change;
mod history;
mod runs;
pub mod summary;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use timetrial::cli::Switch;
use timetrial::cli::percent;
use timetrial::stats::Verdict;
use timetrial::stats::gate::Outcome;
use timetrial::text::{self, Table, millis, one_line, or_absent};
use timetrial::{exit, note, terminal};

use self::change::{Change, changes};
use self::runs::{Runs, is_cold};
use super::{adapter_words, viewport_words};
use crate::report::Report;

#[derive(Debug, Args)]
pub struct Compare {
    /// The earlier runs: a report.json, or a folder with any number of them, or a history
    a: PathBuf,
    /// The later runs
    b: PathBuf,
    /// Exit 1 if the whole 95% interval says that a step got more than PCT percent slower, and by 1 ms or more
    #[arg(long, env = "UI_MAX_REGRESSION", value_name = "PCT", value_parser = percent)]
    max_regression: Option<f64>,
    /// Compare even if the viewport, the actions, the features or the adapter differ, or a run failed
    #[arg(long, env = "UI_FORCE_COMPARE", value_parser = Switch::Lenient)]
    force: bool,
    /// A is a folder of earlier runs or summaries, even if it is empty or missing
    #[arg(long, env = "UI_HISTORY", value_parser = Switch::Strict)]
    history: bool,
    /// Against a history, print JSON in place of Markdown
    #[arg(long, env = "UI_COMPARE_JSON", value_parser = Switch::Strict)]
    json: bool,
}

/// One script's name, and its runs in A and in B.
type Pair<'a> = (&'a str, &'a [Report], &'a [Report]);

impl Compare {
    pub fn run(&self) -> ExitCode {
        match self.has_history() {
            Ok(true) => self.against_history(),
            Ok(false) if self.json => exit::with_error("--json needs a history as A; see --history", exit::USAGE),
            Ok(false) => self.against_runs(),
            Err(error) => exit::with_error(error, exit::USAGE),
        }
    }

    /// Two folders of the same shape are two sets of runs, however deep they are.
    fn has_history(&self) -> timetrial::Result<bool> {
        let b_is_one = || Ok::<_, timetrial::Error>(self.b.is_dir() && history::looks_like_one(&self.b)?);
        Ok(self.history || (history::looks_like_one(&self.a)? && !b_is_one()?))
    }

    fn against_history(&self) -> ExitCode {
        let comparison = match history::compare(&self.a, &self.b, self.max_regression, self.force) {
            Ok(comparison) => comparison,
            Err(error) => return exit::with_error(error, exit::USAGE),
        };
        terminal::print(&if self.json { comparison.json() } else { comparison.markdown() });
        comparison.log().iter().for_each(|line| note!("{line}"));
        let code = if comparison.outcome() == Outcome::Regression { exit::FAILED } else { exit::USAGE };
        comparison.failure().map_or(ExitCode::SUCCESS, |why| exit::with_error(why, code))
    }

    fn against_runs(&self) -> ExitCode {
        match self.regressions() {
            Ok(steps) if steps.is_empty() => ExitCode::SUCCESS,
            Ok(steps) => exit::with_error(format!("B is past the limit in\n{}", steps.join("\n")), exit::FAILED),
            Err(problem) => exit::with_error(problem, exit::USAGE),
        }
    }

    /// Prints the comparison, and gives the steps that are past the limit.
    fn regressions(&self) -> Result<Vec<String>, String> {
        let read = |path: &PathBuf| runs::read(path).map_err(|error| error.to_string());
        let (a, b) = (read(&self.a)?, read(&self.b)?);
        let (pairs, mut problems) = pair(&a, &b);
        problems.extend(pairs.iter().flat_map(obstacles));
        let problems = text::plain(&problems.iter().map(|problem| format!("{problem}\n")).collect::<String>());
        if pairs.is_empty() {
            return Err(format!("A and B have no script in common\n{}", problems.trim_end()));
        }
        if !problems.is_empty() && !self.force {
            return Err(format!(
                "these runs do not compare; --force compares them all the same\n{}",
                problems.trim_end()
            ));
        }
        terminal::print(&problems);
        let (mut past, mut unknown) = (Vec::new(), None);
        for pair @ (name, a, b) in pairs {
            let (steps, whole) = changes(a, b);
            terminal::print(&describe(pair, &steps, whole.as_ref()));
            let Some(limit) = self.max_regression else { continue };
            if whole.as_ref().is_none_or(|whole| whole.ratio.interval.is_none()) {
                unknown = Some(format!("--max-regression needs two runs of {name} on each side; use --runs"));
            }
            let over = steps.iter().chain(&whole).filter(|change| change.matters() && change.ratio.exceeds(limit));
            past.extend(over.map(|change| format!("{name}: {}", words(change))));
        }
        unknown.filter(|_| past.is_empty()).map_or(Ok(past), Err)
    }
}

/// Matches scripts by name, and says which are on one side only. Two lone scripts match whatever their folders are.
fn pair<'a>(a: &'a Runs, b: &'a Runs) -> (Vec<Pair<'a>>, Vec<String>) {
    if let ([before], [(name, after)]) = (&Vec::from_iter(a.values())[..], &Vec::from_iter(b)[..]) {
        return (vec![(name.as_str(), before.as_slice(), after.as_slice())], Vec::new());
    }
    let lone = |side: &str, own: &Runs, other: &Runs| -> Vec<String> {
        own.keys().filter(|name| !other.contains_key(*name)).map(|name| format!("{name} is only in {side}.")).collect()
    };
    let pairs = a.iter().filter_map(|(name, before)| Some((name.as_str(), before.as_slice(), b.get(name)?.as_slice())));
    (pairs.collect(), [lone("A", a, b), lone("B", b, a)].concat())
}

/// The differences that make the times of two runs mean different things.
fn obstacles(&(name, a, b): &Pair) -> Vec<String> {
    let difference = |what: &str, fact: &dyn Fn(&Report) -> String| {
        let [a, b] = [a, b].map(|runs| Vec::from_iter(BTreeSet::from_iter(runs.iter().map(fact))));
        (a != b || a.len() > 1).then(|| format!("{name}: {what}: {} in A, {} in B.", a.join(" and "), b.join(" and ")))
    };
    let most_steps = a.iter().chain(b).map(|report| report.steps.len()).max().unwrap_or_default();
    let action = |index: usize| {
        let step =
            |report: &Report| report.steps.get(index).map_or("none".to_owned(), |step| format!("`{}`", step.name));
        difference(&format!("step {} differs", index + 1), &step)
    };
    let failed = |side: &str, runs: &[Report]| {
        runs.iter().any(|report| !report.ok).then(|| format!("{name}: a run failed in {side}."))
    };
    let all = [
        failed("A", a),
        failed("B", b),
        difference("the viewport differs", &|report| or_absent(report.viewport.as_ref(), viewport_words)),
        (0..most_steps).find_map(action),
        difference("the features differ", &|report| format!("[{}]", report.features.join(", "))),
        difference("the adapter differs", &|report| or_absent(report.adapter.as_ref(), adapter_words)),
    ];
    all.into_iter().flatten().collect()
}

fn words(change: &Change) -> String {
    let Change { step, ms: [a, b], ratio, phase } = change;
    format!("{}: {} to {}, {ratio}, mostly {phase}", one_line(step), millis(*a), millis(*b))
}

fn describe((name, a, b): Pair, steps: &[Change], whole: Option<&Change>) -> String {
    let mut table = Table::new(["Step", "A", "B", "B / A (95%)", "Verdict"]);
    for change @ Change { step, ms, ratio, .. } in steps.iter().chain(whole) {
        let small = !change.matters() && ratio.verdict != Verdict::Equivalent;
        let verdict = if small { "within 1 ms".to_owned() } else { ratio.verdict.to_string() };
        table.row([text::truncate(step, 60), millis(ms[0]), millis(ms[1]), ratio.to_string(), verdict]);
    }
    let mut by_size: Vec<&Change> = steps.iter().collect();
    by_size.sort_by(|a, b| b.added_ms().abs().total_cmp(&a.added_ms().abs()));
    let mut findings = Vec::new();
    for (verdict, word) in [(Verdict::Slower, "Slower"), (Verdict::Faster, "Faster")] {
        findings.extend(by_size.iter().filter(|step| step.is(verdict)).map(|step| format!("{word}: {}", words(step))));
    }
    if let Some(largest) = by_size.first().filter(|step| step.is(Verdict::Unsure)) {
        let runs = largest.ratio.samples_needed.map_or("More".to_owned(), |needed| format!("About {needed}"));
        findings.push(format!("Largest change, unsure: {}. {runs} runs on each side would tell.", words(largest)));
    }
    if findings.is_empty() {
        findings.push("No step is surely slower or faster by 1 ms or more.".to_owned());
    }
    if a.iter().any(is_cold) != b.iter().any(is_cold) {
        findings.push("One side compiled its modules and the other did not, which shows in the mount.".to_owned());
    }
    let head =
        format!("{}: median CPU time of {} in A and {} in B", one_line(name), text::count(a.len(), "run"), b.len());
    format!("{head}\n\n{}\n{}\n\n", table.terminal(), findings.join("\n"))
}
