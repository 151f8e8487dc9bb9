//! Reasons to doubt a run's figures, each with what to try.

use indexmap::IndexSet;
use timetrial::host::BUSY_PERCENT;
use timetrial::stats::{drift, outliers};
use timetrial::text::{count, enumerated, millis};

use super::{Entry, Figures, Stats};
use crate::results::{BrowserUse, FrameworkResult, Host, Rep, Results};

/// Other work shows reliably only over a repetition at least this long.
const LONG_ENOUGH_MS: f64 = 1000.0;

pub fn warnings(figures: &Figures<'_>) -> Vec<String> {
    let mut warnings = of_run(figures.results);
    let selected = if figures.results.discovered() { 0 } else { figures.results.test_ids().len() };
    for (_, entry, stats) in figures.measured() {
        let own = [of_samples(entry, stats), of_selection(entry, selected), of_reps(entry)].concat();
        warnings.extend(own.into_iter().map(|warning| format!("{}: {warning}", entry.id())));
    }
    warnings
}

fn of_run(results: &Results) -> Vec<String> {
    let mut warnings = Vec::new();
    let unfinished = results.unfinished();
    if !unfinished.is_empty() {
        warnings.push(format!(
            "The run stopped before {} had finished. `run --resume` goes on with it.",
            unfinished.join(", ")
        ));
    }
    let workers = results.frameworks.iter().filter_map(|framework| Some(&framework.worker.as_ref()?.host));
    let hosts: Vec<&Host> = std::iter::once(&results.host).chain(workers).collect();
    warnings.extend(busy(results, &hosts));
    warnings.extend(browsers(results));
    let classes: IndexSet<String> = hosts.iter().map(|host| host.class()).collect();
    if classes.len() > 1 {
        let classes = Vec::from_iter(classes).join("; ");
        warnings.push(format!("The frameworks ran on different kinds of machine ({classes}). Run them on one kind."));
    }
    let devices: IndexSet<String> =
        results.frameworks.iter().filter_map(|framework| Some(framework.worker.as_ref()?.device.kind())).collect();
    if devices.len() > 1 {
        let devices = Vec::from_iter(devices).join("; ");
        warnings.push(format!("The frameworks ran on different kinds of device ({devices}). Run them on one kind."));
    }
    if results.separate_tests() {
        warnings.push(
            "Under nextest each test had a process and a cold start of its own, so suite times are sums of single \
             tests. Take suite times from `cargo test` or `timetrial-bench run`."
                .to_owned(),
        );
    }
    if results.options.runs == 1 {
        warnings.push("With --runs 1 every figure is from a cold repetition. Use --runs 3 or more.".to_owned());
    }
    warnings
}

/// One warning for the whole run, however often the host was busy.
fn busy(results: &Results, hosts: &[&Host]) -> Option<String> {
    let other_work = |rep: &Rep| rep.resources.as_ref()?.other_cpu_pct.filter(|_| rep.wall_ms >= LONG_ENOUGH_MS);
    let (mut shares, mut hit, mut reps) = (Vec::new(), IndexSet::new(), 0);
    for result in &results.frameworks {
        reps += result.finished().len();
        for share in result.finished().iter().filter_map(other_work).filter(|share| *share > BUSY_PERCENT) {
            shares.push(share);
            hit.insert(result.framework.as_str());
        }
    }
    let at_start = hosts.iter().find_map(|host| busy_at_start(host)).map(|how| format!("at the start: {how}"));
    let in_reps = shares.iter().copied().reduce(f64::max).map(|most| {
        let (reps, hit) = (count(reps, "rep"), Vec::from_iter(hit).join(", "));
        format!("in {} of {reps} ({hit}): other work took up to {most:.0}% of its cores", shares.len())
    });
    let when = Vec::from_iter(at_start.into_iter().chain(in_reps)).join("; and ");
    (!when.is_empty()).then(|| format!("The host was busy {when}. Close other programs, or use a quieter machine."))
}

fn browsers(results: &Results) -> Vec<String> {
    let given = |result: &FrameworkResult| result.terms.and_then(|terms| terms.browser);
    let names = |which: &dyn Fn(&FrameworkResult) -> bool| {
        let ran = results.frameworks.iter().filter(|result| !result.finished().is_empty() && which(result));
        enumerated(&Vec::from_iter(ran.map(|result| result.framework.as_str())))
    };
    let undeclared = names(&|result| given(result) == Some(BrowserUse::Shared) && result.launched_a_browser());
    let attached = names(&|result| given(result) == Some(BrowserUse::Shared) && !result.launched_a_browser());
    let own = names(&|result| given(result) == Some(BrowserUse::Own) || result.launched_a_browser());
    let mut warnings = Vec::new();
    if !own.is_empty() && !attached.is_empty() {
        warnings.push(format!(
            "This is a mixed race: {attached} used the shared browser, which was already running, and {own} did not. \
             A browser's launch is in the time and the total CPU of one side only, which matters most in a short \
             suite. Give all the same terms."
        ));
    }
    if !undeclared.is_empty() {
        warnings.push(format!(
            "{undeclared} launched a browser beside the shared one. If that is meant, say `\"browser\": \"own\"` in \
             the manifest."
        ));
    }
    warnings
}

fn busy_at_start(host: &Host) -> Option<String> {
    match (host.cpu_pct_at_start, host.load_avg_at_start) {
        (Some(used), _) => (used > BUSY_PERCENT).then(|| format!("{used:.0}% of its cores were in use")),
        (None, Some(load)) => {
            (load > host.cores as f64).then(|| format!("its load was {load:.2} on {} cores", host.cores))
        }
        (None, None) => None,
    }
}

fn of_samples(entry: &Entry<'_>, stats: &Stats) -> Vec<String> {
    let (mut warnings, times) = (Vec::new(), entry.samples.suite.values());
    for position in outliers(&times) {
        let rep = entry.samples.warm[position];
        warnings.push(format!(
            "rep {} is an outlier at {}. It is kept; look at its log, or use more --runs.",
            rep.index,
            millis(rep.wall_ms)
        ));
    }
    if let Some(change) = drift(&times) {
        warnings.push(format!(
            "its times drift by {:+.0}% from the first warm rep to the last. Try --rounds, or --reboot-between.",
            change * 100.0
        ));
    }
    if let Some((cold, warm)) =
        stats.cold_suite_wall_ms.zip(stats.warm_suite_wall.0).filter(|(cold, warm)| warm.min > 1.1 * cold)
    {
        warnings.push(format!(
            "every warm rep was slower than the cold one ({} against {}), so its cold-start cost shows drift and \
             not a cost. Try --rounds.",
            millis(warm.median),
            millis(cold)
        ));
    }
    warnings
}

fn of_selection(entry: &Entry<'_>, selected: usize) -> Vec<String> {
    let mut warnings = Vec::new();
    if entry.samples.by_test.len() < selected {
        warnings.push(format!(
            "it ran {} of the {selected} selected tests, so its suite time is not ranked. Filter by test alone.",
            entry.samples.by_test.len()
        ));
    }
    if entry.samples.uneven > 0 && selected == 0 {
        warnings.push(format!(
            "{} ran more or fewer tests than the others, and gave no suite time. Make it run the same tests each time.",
            count(entry.samples.uneven, "rep")
        ));
    }
    if entry.samples.unselected > 0 {
        warnings.push(format!(
            "its suite time includes {} that were not selected. Give it a `filter` in the manifest.",
            count(entry.samples.unselected, "test")
        ));
    }
    warnings
}

fn of_reps(entry: &Entry<'_>) -> Vec<String> {
    let reps = entry.result.finished();
    let mut warnings: IndexSet<String> = reps.iter().flat_map(|rep| &rep.warnings).cloned().collect();
    type Cause = (&'static str, fn(&Rep) -> bool);
    let causes: [Cause; 3] = [
        ("had a test that did not pass", |rep| rep.failures().next().is_some()),
        ("had a command that failed although no test did", |rep| rep.command_failure.is_some()),
        ("skipped every test", |rep| rep.discovered && super::rep::size(rep) == 0),
    ];
    for (cause, holds) in causes {
        let spoilt = reps.iter().filter(|rep| holds(rep)).count();
        if spoilt > 0 {
            warnings.insert(format!("{spoilt} of {} {cause}, and gave no suite time.", count(reps.len(), "rep")));
        }
    }
    warnings.into_iter().collect()
}
