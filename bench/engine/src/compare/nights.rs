//! A run against the runs before it, by the spread between them.

use std::path::Path;

use timetrial::stats::gate::{Comparison, Finding, Refusal, Role};
use timetrial::text::count;

use super::{Limits, difference};
use crate::history::{Course, Record, Setting};
use crate::platform::Platform;
use crate::report::summary::Summary;

pub fn compare(place: &Path, records: &[Record], b: &Record, limits: &Limits, force: bool) -> Comparison {
    let (now, mut remarks) = (&b.summary, Vec::new());
    let mut earlier = before(records, b, &mut remarks);
    let mut refused = Comparison::new(place.display().to_string(), now.name());
    let Some(newest) = newest_of_baseline(&earlier) else {
        refused.refusal =
            Some(Refusal::NoBaseline(format!("{} holds no earlier run to compare with", place.display())));
        return refused;
    };
    let setting = Setting::of(now);
    let alike: Vec<&Record> = earlier.iter().copied().filter(|run| Setting::of(&run.summary) == setting).collect();
    if newest_of_baseline(&alike).is_none() {
        if refused.refuse(obstacles(&Setting::of(&newest.summary), &setting), force) {
            return refused;
        }
        remarks.append(&mut refused.remarks);
    } else if alike.len() < earlier.len() {
        let others = count(earlier.len() - alike.len(), "run");
        remarks.push(format!(
            "Left out: {others} on another platform, device or kind of machine, or under another runner."
        ));
        earlier = alike;
    }

    let course = Course::of(&earlier, b);
    let mut comparison = course.history.comparison(now.name());
    let newest = newest_of_baseline(&earlier).unwrap_or(newest);
    remarks.extend(changes(&newest.summary, now));
    remarks.extend(course.remarks.iter().cloned());
    remarks.extend(now.warnings.iter().map(|warning| format!("In B: {warning}")));
    comparison.remarks.append(&mut remarks);

    for (rule, figures) in [
        (limits.suites(), &course.suites),
        (limits.total_cpu(), &course.total_cpu),
        (limits.cpu(), &course.cpu),
        (limits.memory(), &course.memory),
        (limits.tests(), &course.tests),
    ] {
        course.history.judge(&rule, figures, &mut comparison);
    }
    if limits.max_regression.or(limits.max_cpu_regression).or(limits.max_total_cpu_regression).is_some() {
        let unknown = |id: &String| format!("{id} ran other tests than before, whose time cannot be taken out");
        comparison.findings.extend(course.entangled.iter().map(unknown).map(Finding::Unknown));
    }
    let gone = newest.summary.own_frameworks().filter(|one| now.framework(&one.framework).is_none());
    comparison.findings.extend(gone.map(|one| Finding::Skipped(format!("{} is not in B", one.framework))));
    comparison.trends = course.trends();
    comparison
}

/// B may lie in the folder itself, and so may later runs.
fn before<'a>(records: &'a [Record], b: &Record, remarks: &mut Vec<String>) -> Vec<&'a Record> {
    let is_b = |run: &Record| run.is_at(&b.path) || (records.len() > 1 && run.is_same_run(b));
    let others = records.iter().filter(|run| !is_b(run));
    let (later, earlier): (Vec<_>, Vec<_>) = others.partition(|run| run.summary.started_at > b.summary.started_at);
    if earlier.is_empty() {
        remarks.extend((!later.is_empty()).then(|| "Every run in A is later than B.".to_owned()));
        return later;
    }
    remarks.extend((!later.is_empty()).then(|| format!("Left out: {} later than B.", count(later.len(), "run"))));
    earlier
}

fn newest_of_baseline<'a>(runs: &[&'a Record]) -> Option<&'a Record> {
    runs.iter().copied().rfind(|run| run.role != Role::Rejected)
}

fn obstacles(a: &Setting, b: &Setting) -> Vec<String> {
    let differences = [
        difference("platform", a.platform, b.platform),
        difference("device", &a.device, &b.device),
        difference("machine class", &a.machine, &b.machine),
        difference("way of running", a.runner, b.runner),
    ];
    differences.into_iter().flatten().collect()
}

/// What changed since the newest run of the baseline, and may be the cause of a regression.
fn changes(a: &Summary, b: &Summary) -> Vec<String> {
    let known =
        |what: &str, then: &Option<String>, now: &Option<String>| difference(what, then.as_ref()?, now.as_ref()?);
    let version = if b.platform == Platform::Web { "browser's version" } else { "system's version" };
    let mut changes = vec![
        known(version, &a.device.runtime, &b.device.runtime),
        difference("app", &a.app.sha256, &b.app.sha256),
        difference("number of retries", a.options.retries, b.options.retries),
    ];
    for (then, now) in a.frameworks.iter().filter_map(|then| Some((then, b.framework(&then.framework)?))) {
        changes.push(known(&format!("version of {}", now.framework), &then.version, &now.version));
    }
    changes.into_iter().flatten().collect()
}
