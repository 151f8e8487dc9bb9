//! A run against the runs before it, by the spread between them.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use timetrial::page::Unit;
use timetrial::stats::gate::{self, Comparison, Family, Figure, Finding, History, Refusal, Role, Rule, Run};
use timetrial::stats::median;
use timetrial::text::listed;
use timetrial::{Result, note};

use super::change::LEAST_MS;
use super::runs;
use super::summary::{Script, Step, Summary};

const SCRIPTS: Rule = Rule {
    column: "Script",
    unit: Unit::Millis,
    measure: "as much CPU time",
    family: Family::Wholes,
    limit: None,
    least: LEAST_MS,
};
const STEPS: Rule = Rule { column: "Step", family: Family::Parts, ..SCRIPTS };

struct Night {
    role: Role,
    summary: Summary,
}

/// Whether a folder holds summaries, or several folders that each hold several runs of the same script.
pub(super) fn looks_like_one(path: &Path) -> Result<bool> {
    if !path.is_dir() {
        return Ok(Summary::read(path)?.is_some());
    }
    let mut repeated = HashSet::new();
    for (_, entry) in gate::entries(path)? {
        if Summary::read(&entry)?.is_some() {
            return Ok(true);
        }
        if entry.is_dir() {
            let scripts = runs::read_all(&entry)?.into_iter().filter(|(_, reports)| reports.len() > 1);
            if !scripts.map(|(name, _)| name).all(|name| repeated.insert(name)) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

fn read_night(path: &Path) -> Result<Summary> {
    Summary::read(path)?.map_or_else(|| Ok(Summary::of(&runs::read(path)?)), Ok)
}

/// The oldest first, without `b` if it lies among them.
fn read(path: &Path, b: &Path) -> Result<Vec<Night>> {
    let entries = match path {
        _ if path.is_dir() => gate::entries(path)?,
        _ if path.exists() => return Ok(vec![Night { role: Role::Usual, summary: read_night(path)? }]),
        _ => Vec::new(),
    };
    let mut nights: Vec<Night> = Vec::new();
    for (role, entry) in entries.into_iter().filter(|(_, entry)| entry.canonicalize().ok() != b.canonicalize().ok()) {
        let summary = if entry.is_dir() { Some(Summary::of(&runs::read_all(&entry)?)) } else { Summary::read(&entry)? };
        match summary.filter(|summary| !summary.scripts.is_empty()) {
            Some(summary) if nights.iter().any(|night| night.summary == summary) => {}
            Some(summary) => nights.push(Night { role, summary }),
            None => note!("skipping {}: it is no summary, and holds no report", entry.display()),
        }
    }
    nights.sort_by_key(|night| night.summary.started_unix_ms);
    Ok(nights)
}

pub(super) fn compare(a: &Path, b: &Path, limit: Option<f64>, force: bool) -> Result<Comparison> {
    let (now, nights) = (read_night(b)?, read(a, b)?);
    let run = |summary: &Summary, role| Run { date: summary.date(), commit: summary.commit.clone(), role };
    let earlier = nights.iter().map(|night| run(&night.summary, night.role)).collect();
    let history = History { earlier, now: run(&now, Role::Usual) };
    let mut comparison = history.comparison(format!("{}, {}", b.display(), now.date()));
    let Some(newest) = nights.iter().rfind(|night| night.role != Role::Rejected) else {
        comparison.refusal = Some(Refusal::NoBaseline(format!("{} holds no earlier run to compare with", a.display())));
        return Ok(comparison);
    };

    let (mut scripts, mut steps, mut unlike) = (Vec::new(), Vec::new(), Vec::new());
    for (name, script) in &now.scripts {
        let passed = Vec::from_iter(nights.iter().map(|night| night.summary.scripts.get(name).filter(|old| old.ok)));
        let alike = Vec::from_iter(passed.iter().map(|old| old.filter(|old| force || old.setting == script.setting)));
        match (newest_of_baseline(&nights, &passed), newest_of_baseline(&nights, &alike)) {
            _ if !script.ok => comparison.cannot_judge(format!("{name} failed in B"), limit.is_some()),
            (None, _) => comparison.findings.push(Finding::Skipped(format!("{name} is new"))),
            (Some(old), None) => {
                unlike.push(format!("{name} ran with {} in A, and {} in B", old.setting, script.setting))
            }
            (_, Some(old)) => {
                comparison.remarks.extend(changed_steps(name, old, script));
                scripts.push(whole(name, script, &alike));
                steps.extend(each_step(name, script, &alike));
            }
        }
    }
    if scripts.is_empty() && comparison.refuse(unlike.clone(), false) {
        return Ok(comparison);
    }
    unlike.into_iter().for_each(|difference| comparison.cannot_judge(difference, limit.is_some()));
    let gone = newest.summary.scripts.keys().filter(|name| !now.scripts.contains_key(*name));
    comparison.findings.extend(gone.map(|name| Finding::Skipped(format!("{name} is not in B"))));

    // A script whose steps have changed has no whole to compare, and is judged by its steps.
    scripts.retain(|script| {
        nights.iter().zip(&script.earlier).any(|(night, ms)| night.role != Role::Rejected && !ms.is_empty())
    });
    if !scripts.is_empty() {
        history.judge(&Rule { limit, ..SCRIPTS }, &scripts, &mut comparison);
    }
    history.judge(&Rule { limit, ..STEPS }, &steps, &mut comparison);
    comparison.trends = history.trends(&Rule { family: Family::Parts, ..SCRIPTS }, &scripts);
    steps.retain(|step| comparison.trends.iter().all(|trend| trend.subject != step.table));
    comparison.trends.extend(history.trends(&STEPS, &steps));
    Ok(comparison)
}

fn newest_of_baseline<'a>(nights: &[Night], scripts: &[Option<&'a Script>]) -> Option<&'a Script> {
    nights.iter().zip(scripts).rev().filter(|(night, _)| night.role != Role::Rejected).find_map(|(_, script)| *script)
}

fn by_key(script: &Script) -> HashMap<(&str, usize), &Step> {
    script.steps.iter().map(|step| ((step.name.as_str(), step.repeat), step)).collect()
}

fn changed_steps(name: &str, old: &Script, new: &Script) -> Option<String> {
    let only = |one: &'_ Script, other: &Script| {
        let others = by_key(other);
        let own = one.steps.iter().filter(|step| !others.contains_key(&(step.name.as_str(), step.repeat)));
        Vec::from_iter(own.map(|step| step.name.clone()))
    };
    let changed = [only(new, old), only(old, new)].concat();
    (!changed.is_empty())
        .then(|| format!("{name} is compared without the steps that came or went: {}.", listed(&changed)))
}

/// All steps together, against the nights on which the script had the same steps.
fn whole(name: &str, script: &Script, earlier: &[Option<&Script>]) -> Figure {
    let totals = |script: &Script| {
        let runs = script.steps.iter().map(|step| step.cpu_ms.len()).min().unwrap_or_default();
        Vec::from_iter((0..runs).map(|run| script.steps.iter().map(|step| step.cpu_ms[run]).sum::<f64>()))
    };
    let same = |old: &&Script| old.steps.iter().map(|step| &step.name).eq(script.steps.iter().map(|step| &step.name));
    Figure {
        table: "All steps together".to_owned(),
        name: name.to_owned(),
        subject: name.to_owned(),
        earlier: earlier.iter().map(|old| old.filter(same).map(totals).unwrap_or_default()).collect(),
        now: totals(script),
    }
}

/// The steps that made frames in B.
fn each_step(name: &str, script: &Script, earlier: &[Option<&Script>]) -> Vec<Figure> {
    let earlier = Vec::from_iter(earlier.iter().map(|old| old.map(by_key).unwrap_or_default()));
    let figure = |(number, step): (usize, &Step)| {
        let label = if number == 0 { step.name.clone() } else { format!("{number}. {}", step.name) };
        let then = |steps: &HashMap<(&str, usize), &Step>| {
            steps.get(&(step.name.as_str(), step.repeat)).map(|old| old.cpu_ms.clone()).unwrap_or_default()
        };
        Figure {
            table: name.to_owned(),
            subject: format!("{label} in {name}"),
            name: label,
            earlier: earlier.iter().map(then).collect(),
            now: step.cpu_ms.clone(),
        }
    };
    script
        .steps
        .iter()
        .enumerate()
        .filter(|(_, step)| median(&step.cpu_ms).is_some_and(|ms| ms > 0.0))
        .map(figure)
        .collect()
}
