//! Two single runs.

use std::collections::BTreeSet;

use timetrial::stats::gate::{Comparison, Finding};

use super::baseline::Baseline;
use super::pairs::{self, Pair};
use super::{Limits, cost, difference, doubts, name};
use crate::figures::{Entry, Figures};
use crate::results::{FrameworkResult, Results};

pub fn compare(a: &Figures<'_>, b: &Figures<'_>, limits: &Limits, force: bool) -> Comparison {
    let mut comparison = Comparison::new(name(a.results), name(b.results));
    if comparison.refuse(obstacles(a.results, b.results), force) {
        return comparison;
    }
    comparison.remarks.extend([remarks(a.results, b.results), doubts("In A", a), doubts("In B", b)].concat());
    let pair = if discovered(a.results, b.results) { Pair::on_common_tests } else { Pair::whole };
    let pairs = Vec::from_iter(a.entries.iter().filter_map(|earlier| Some(pair(earlier, b.entry(earlier.id())?))));
    pairs::judge(&pairs, b, limits, &mut comparison);

    let only = |one: &Figures<'_>, other: &Figures<'_>| {
        Vec::from_iter(one.entries.iter().map(Entry::id).filter(|id| other.entry(id).is_none()).map(str::to_owned))
    };
    if limits.need_samples() {
        comparison.findings.extend(only(a, b).iter().map(|id| Finding::Skipped(format!("{id} is not in B"))));
    }
    if let Some(limit) = limits.max_cpu_regression {
        comparison.findings.extend(cost::findings(&Baseline::of(a).frameworks, &Baseline::of(b).frameworks, limit));
    }
    comparison.lists.extend([("Only in A", only(a, b)), ("Only in B", only(b, a))]);
    comparison
}

/// Nobody selected the tests of such runs, so the runs may have others.
fn discovered(a: &Results, b: &Results) -> bool {
    a.discovered() && b.discovered()
}

fn common<'a>(a: &'a Results, b: &'a Results) -> impl Iterator<Item = (&'a FrameworkResult, &'a FrameworkResult)> {
    a.frameworks.iter().filter_map(|earlier| Some((earlier, b.framework(&earlier.framework)?)))
}

/// The differences that make the times of two runs mean different things.
fn obstacles(a: &Results, b: &Results) -> Vec<String> {
    let listed = |ids: indexmap::IndexSet<&str>| Vec::from_iter(BTreeSet::from_iter(ids)).join(", ");
    let selection = |then: String, now: String| difference("selection", then, now).filter(|_| !discovered(a, b));
    let runner = |results: &Results| crate::history::way_of_running(results.separate_tests());
    let place = |results: &Results, result: &FrameworkResult| match &result.worker {
        Some(worker) => (worker.host.class(), worker.device.kind()),
        None => (results.host.class(), results.device.kind()),
    };
    let mut obstacles = indexmap::IndexSet::new();
    obstacles.extend([
        difference("platform", a.device.platform, b.device.platform),
        difference("device", a.device.kind(), b.device.kind()),
        difference("machine class", a.host.class(), b.host.class()),
        selection(listed(a.test_ids()), listed(b.test_ids())),
        difference("way of running", runner(a), runner(b)),
    ]);
    for (earlier, later) in
        common(a, b).filter(|(earlier, later)| !earlier.finished().is_empty() && !later.finished().is_empty())
    {
        let (then, now) = (place(a, earlier), place(b, later));
        obstacles.extend([
            difference("machine class", then.0, now.0),
            difference("device", then.1, now.1),
            selection(listed(earlier.test_ids()), listed(later.test_ids())),
        ]);
    }
    obstacles.into_iter().flatten().collect()
}

/// The differences that may be what the user wants to measure.
fn remarks(a: &Results, b: &Results) -> Vec<String> {
    let mut remarks = vec![
        difference("app", &a.app.sha256, &b.app.sha256),
        difference("number of retries", a.options.retries, b.options.retries),
    ];
    if let Some((then, now)) =
        a.method.as_ref().zip(b.method.as_ref()).filter(|_| a.options.frameworks == b.options.frameworks)
    {
        remarks.push(difference("suites' sha256", &then.suites_sha256, &now.suites_sha256));
    }
    for (earlier, later) in common(a, b) {
        let versions = earlier.version.as_ref().zip(later.version.as_ref());
        remarks
            .push(versions.and_then(|(then, now)| difference(&format!("version of {}", earlier.framework), then, now)));
    }
    remarks.into_iter().flatten().collect()
}
