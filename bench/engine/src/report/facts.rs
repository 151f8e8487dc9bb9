//! The conditions of a run, and the rules of fairness as they really held in it.

use timetrial::text::{bytes, count};

use crate::results::{FrameworkResult, Host, Method, Rep, Results};

pub fn title(results: &Results) -> String {
    format!("e2e framework benchmark — {} {}", results.device.platform.title(), results.date())
}

pub fn conditions(results: &Results) -> Vec<(&'static str, String)> {
    let (app, options) = (&results.app, &results.options);
    let rounds = results.method.as_ref().map_or(1, |method| method.rounds.len());
    let in_rounds = if rounds > 1 { format!(" in each of {rounds} rounds") } else { String::new() };
    let mut facts = vec![("Run", format!("{}, started {}", results.id, results.started_at))];
    let workers = || results.frameworks.iter().filter_map(|result| Some((&result.framework, result.worker.as_ref()?)));
    if workers().next().is_none() {
        facts.extend([("Host", machine(&results.host)), ("Device", results.device.kind())]);
    }
    facts.extend(
        workers().map(|(id, worker)| ("Worker", format!("{id}: {}; {}", machine(&worker.host), worker.device.kind()))),
    );
    let tools =
        results.host.toolchain.iter().filter_map(|(name, version)| Some(format!("{name} {}", version.as_str()?)));
    facts.extend([
        (
            "Toolchain",
            tools.chain(results.method.iter().map(|method| method.harness.clone())).collect::<Vec<_>>().join(", "),
        ),
        ("App", format!("{}, {}, sha256 {}", app.bundle_id, bytes(app.bytes as f64), app.sha256)),
        ("Repetitions", format!("{}{in_rounds}; the first is cold", options.runs)),
    ]);
    facts.retain(|(_, value)| !value.is_empty());
    facts
}

fn machine(host: &Host) -> String {
    let facts = [
        Some(host.class()),
        host.mem_bytes.map(|memory| bytes(memory as f64)),
        host.os.clone(),
        host.load_avg_at_start.map(|load| format!("load {load:.2} at the start")),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

pub fn fairness(results: &Results) -> Vec<String> {
    let Some(method) = &results.method else {
        return vec![retries(results), "These results do not record how the run was carried out.".to_owned()];
    };
    let mut rules = vec![
        "Every framework got the same app: its sha256 was checked before and after each turn.".to_owned(),
        order(results, method),
        retries(results),
        language_models(results),
        daemons(results),
        "A fresh launch for each test is up to the suites. The bundled ones begin every test with one.".to_owned(),
    ];
    rules.extend(method.device_rules.iter().cloned());
    rules.extend(Some(&method.cpu).filter(|how| !how.is_empty()).map(|how| format!("CPU time: {how}")));
    rules
}

fn order(results: &Results, method: &Method) -> String {
    let rounds: Vec<String> = method.rounds.iter().map(|round| round.join(", ")).collect();
    match method.seed {
        _ if results.frameworks.iter().any(|result| result.worker.is_some()) => {
            "The frameworks ran in separate runs, which were merged.".to_owned()
        }
        _ if method.separate_tests => "The tests ran one at a time, in nextest's order.".to_owned(),
        Some(seed) => format!("The order was shuffled in each round, with seed {seed}: {}.", rounds.join("; ")),
        None => format!("The frameworks took one turn each, in a fixed order: {}.", rounds.concat()),
    }
}

fn reps(results: &Results) -> impl Iterator<Item = &Rep> {
    results.frameworks.iter().flat_map(FrameworkResult::finished)
}

fn retries(results: &Results) -> String {
    let retried = reps(results).flat_map(|rep| &rep.tests).filter(|test| test.retried).count();
    match (results.options.retries, retried) {
        (0, 0) => "Retries were off.".to_owned(),
        (0, _) => format!("Retries were off, but the reports show {} that ran more than once.", count(retried, "test")),
        (allowed, _) => {
            format!("Retries were set to {allowed}, and the reports show {} that took one.", count(retried, "test"))
        }
    }
}

fn language_models(results: &Results) -> String {
    let counts_none = |result: &&FrameworkResult| result.finished().iter().any(|rep| rep.model_tokens == Some(0));
    let witnesses: Vec<&str> =
        results.frameworks.iter().filter(counts_none).map(|result| result.framework.as_str()).collect();
    let rule = "The usual variables for model keys were kept from every framework";
    if witnesses.is_empty() {
        format!("{rule}.")
    } else {
        format!("{rule}; {} counted 0 model tokens.", witnesses.join(" and "))
    }
}

fn daemons(results: &Results) -> String {
    let survivors =
        results.frameworks.iter().filter_map(|result| result.residue.as_ref()).flat_map(|residue| &residue.survivors);
    match survivors.map(String::as_str).collect::<Vec<_>>() {
        none if none.is_empty() => "Each framework's processes were gone before the next one started.".to_owned(),
        some => format!("These processes outlived their framework's turn: {}.", some.join("; ")),
    }
}

/// The frameworks that are unsupported or failed, and the first error of each test that did not pass.
pub fn problems(results: &Results) -> Vec<String> {
    let mut problems = Vec::new();
    for result in &results.frameworks {
        problems.extend(result.problem().map(|problem| format!("{} {problem}", result.framework)));
        let mut failures = indexmap::IndexMap::new();
        for (rep, test) in result.finished().iter().flat_map(|rep| rep.tests.iter().map(move |test| (rep, test))) {
            if !test.passed() {
                failures.entry(&test.id).or_insert((rep.index, test));
            }
        }
        problems.extend(failures.values().map(|(index, test)| {
            let error = test.error.as_ref().map(|error| format!(": {error}")).unwrap_or_default();
            format!("{}: {} {} in rep {index}{error}", result.framework, test.id, test.status.name())
        }));
    }
    problems
}

pub fn caveats(results: &Results) -> Vec<String> {
    let of = |result: &FrameworkResult| {
        let notes = result.footprint.iter().flat_map(|footprint| &footprint.notes);
        result.caveats.iter().chain(notes).map(|caveat| format!("{}: {caveat}", result.framework)).collect::<Vec<_>>()
    };
    results.frameworks.iter().flat_map(of).collect()
}
