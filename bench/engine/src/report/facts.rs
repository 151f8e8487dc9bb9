//! The conditions of a run, and the rules of fairness as they really held in it.

use timetrial::text::{bytes, count, enumerated};

use super::summary::commit;
use crate::platform::Platform;
use crate::results::{AppInfo, FrameworkResult, Host, Method, Rep, Results};

pub fn title(results: &Results) -> String {
    format!("e2e framework benchmark — {} {}", results.device.platform.title(), results.date())
}

pub fn conditions(results: &Results) -> Vec<(&'static str, String)> {
    let options = &results.options;
    let rounds = results.method.as_ref().map_or(1, |method| method.rounds.len());
    let in_rounds = if rounds > 1 { format!(" in each of {rounds} rounds") } else { String::new() };
    let mut facts = vec![("Run", format!("{}, started {}", results.id, results.started_at))];
    facts.extend(results.revision.as_ref().map(|revision| ("Commit", commit(revision))));
    let device = if results.device.platform == Platform::Web { "Browser" } else { "Device" };
    let workers = || results.frameworks.iter().filter_map(|result| Some((&result.framework, result.worker.as_ref()?)));
    if workers().next().is_none() {
        facts.extend([("Host", machine(&results.host)), (device, results.device.kind())]);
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
        ("App", app(&results.app)),
        ("Repetitions", format!("{}{in_rounds}; the first is cold", options.runs)),
    ]);
    if let Some(against) = &results.against {
        facts.push(("Against", format!("{}, commit {:.12}: {}", against.reference, against.commit, app(&against.app))));
    }
    facts.extend(commands(results).into_iter().map(|command| ("Command", command)));
    facts.retain(|(_, value)| !value.is_empty());
    facts
}

fn app(app: &AppInfo) -> String {
    let server = app.server.as_ref();
    let facts = [
        Some(app.bundle_id.clone()).filter(|id| !id.is_empty() && server.is_none_or(|server| server.url != *id)),
        server.map(|server| format!("at {}", server.url)),
        server.and_then(|server| server.command.as_ref()).map(|command| format!("served by `{command}`")),
        (!app.sha256.is_empty()).then(|| format!("{}, sha256 {}", bytes(app.bytes as f64), app.sha256)),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// What a `race` ran, which no manifest on disk tells.
fn commands(results: &Results) -> Vec<String> {
    let frameworks = results.method.as_ref().and_then(|method| method.race.as_ref()?.get("frameworks")?.as_object());
    let line =
        |(id, framework): (&String, &serde_json::Value)| Some(format!("{id}: `{}`", framework.get("run")?.as_str()?));
    frameworks.into_iter().flatten().filter_map(line).collect()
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
    let mut rules = vec![pinning(results)];
    rules.extend(server(&results.app));
    rules.extend([order(results, method), retries(results), language_models(results), daemons(results)]);
    if !results.discovered() {
        rules.push(
            "A fresh launch for each test is up to the suites. The bundled ones begin every test with one.".into(),
        );
    }
    rules.extend(method.looks.filter(|looks| *looks > 1).map(|looks| {
        format!("The run could stop at any of {looks} looks at its samples, and the intervals are widened for that.")
    }));
    rules.extend(method.device_rules.iter().cloned());
    rules.extend(Some(&method.cpu).filter(|how| !how.is_empty()).map(|how| format!("CPU time: {how}")));
    rules
}

/// Claims the app to be the same only as far as it was hashed.
fn pinning(results: &Results) -> String {
    let who = if results.against.is_some() { "At each commit, every framework" } else { "Every framework" };
    match (&results.app.server, results.app.sha256.is_empty()) {
        (_, true) => "The app was not pinned: nothing was hashed, so nothing shows that it stayed the same.".to_owned(),
        (None, false) => format!("{who} got the same app: its sha256 was checked before and after each turn."),
        (Some(_), false) => format!(
            "{who} got the same files in {}: their sha256 was checked before and after each turn. The server's \
             other code and its data were not pinned.",
            results.app.app_path
        ),
    }
}

fn server(app: &AppInfo) -> Vec<String> {
    let Some(server) = &app.server else { return Vec::new() };
    let account = match server.command {
        Some(_) => "The harness started the server, whose CPU and memory are an account of their own.",
        None => "The harness did not start the server, so it has no account of its own.",
    };
    let reset = match &server.reset {
        Some(command) => format!("`{command}` reset the app before each repetition, untimed."),
        None => "Nothing reset the server's data between repetitions.".to_owned(),
    };
    vec![account.to_owned(), reset]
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
        format!("{rule}; {} counted 0 model tokens.", enumerated(&witnesses))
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
