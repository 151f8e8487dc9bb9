//! The mistakes in a manifest that its shape does not show.

use std::collections::HashMap;

use timetrial::harness::trial_name;
use timetrial::text::{nearest, suggest};

use super::{AppSpec, CommandLine, Declared, Manifest, placeholders, time_limit};

type Checked = Result<(), String>;

/// Adds the nearest valid name to serde's "unknown field `x`, expected one of `a`, `b`".
pub fn with_suggestion(problem: String) -> String {
    let unknown = problem.find("unknown field `").or_else(|| problem.find("unknown variant `"));
    let mut names = unknown.into_iter().flat_map(|start| problem[start..].split('`').skip(1).step_by(2));
    match names.next().and_then(|wrong| nearest(wrong, names)) {
        Some(meant) => format!("{problem}; did you mean `{meant}`?"),
        None => problem,
    }
}

pub fn check(manifest: &Manifest) -> Checked {
    if manifest.discovers() && manifest.frameworks.is_empty() {
        return Err("missing field `tests` or `frameworks`: there is nothing to run".to_owned());
    }
    check_app(&manifest.app).map_err(|problem| format!("app.{problem}"))?;
    let known = manifest.known_frameworks();
    distinct("tests", manifest.tests.keys().map(|id| (id.as_str(), trial_name(&[id]))), "make the same trial name")?;
    distinct("frameworks", known.iter().map(|id| (*id, trial_name(&[id]))), "make the same trial name")?;
    for (id, test) in &manifest.tests {
        if id.is_empty() || id.contains(char::is_control) {
            return Err(format!("tests: {id:?} is no id: it must be one line of text"));
        }
        if let Some(wrong) = test.native.keys().find(|framework| !known.contains(&framework.as_str())) {
            let advice = suggest(wrong, known.iter().copied());
            return Err(format!("tests.{id}.native: `{wrong}` is neither built in nor under `frameworks`; {advice}"));
        }
    }
    for framework in known {
        let names = manifest.tests.keys().map(|id| (id.as_str(), manifest.native_name(framework, id).to_owned()));
        distinct("tests", names, &format!("have the same native name for `{framework}`"))?;
    }
    for (id, declared) in &manifest.frameworks {
        file_name("frameworks", id)?;
        check_declared(declared).map_err(|problem| format!("frameworks.{id}.{problem}"))?;
    }
    for (id, fault) in &manifest.faults {
        file_name("faults", id)?;
        if !manifest.tests.contains_key(&fault.test) {
            let advice = suggest(&fault.test, manifest.tests.keys().map(String::as_str));
            return Err(format!("faults.{id}.test: there is no test `{}`; {advice}", fault.test));
        }
    }
    Ok(())
}

fn distinct<'a>(place: &str, keyed: impl Iterator<Item = (&'a str, String)>, clash: &str) -> Checked {
    let mut seen = HashMap::new();
    for (id, key) in keyed {
        if let Some(earlier) = seen.insert(key, id) {
            return Err(format!("{place}: `{earlier}` and `{id}` {clash}"));
        }
    }
    Ok(())
}

fn file_name(place: &str, id: &str) -> Checked {
    if id.starts_with(char::is_alphanumeric) && id.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c)) {
        return Ok(());
    }
    Err(format!(
        "{place}: `{id}` names a folder, so it takes letters and digits, and after the first also `-`, `_` and `.`"
    ))
}

fn check_declared(declared: &Declared) -> Checked {
    if declared.platforms.is_empty() {
        return Err("platforms: there must be at least one".to_owned());
    }
    let commands = [
        ("version", declared.version.as_ref()),
        ("prepare", declared.prepare.as_ref()),
        ("run", Some(&declared.run)),
        ("teardown", declared.teardown.as_ref()),
    ];
    check_commands(commands)?;
    check_placeholders("filter", &declared.filter)?;
    check_placeholders("env", declared.env.values().flatten())?;
    check_placeholders("report.path", declared.report.iter().map(|report| &report.path))?;
    if let Some(seconds) = declared.timeout_seconds {
        time_limit(seconds).map_err(|problem| format!("timeoutSeconds: {problem}"))?;
    }
    regex::RegexSet::new(&declared.residue.processes).map(drop).map_err(|error| format!("residue.processes: {error}"))
}

fn check_app(app: &AppSpec) -> Checked {
    check_commands([("command", app.command.as_ref()), ("build", app.build.as_ref()), ("reset", app.reset.as_ref())])?;
    if let Some(seconds) = app.ready_seconds {
        time_limit(seconds).map_err(|problem| format!("readySeconds: {problem}"))?;
    }
    match &app.url {
        Some(_) if app.static_files.is_some() => {
            Err("static: the app is either these files or the server at `url`; `hash` pins a server's files".to_owned())
        }
        Some(url) if !["http://", "https://"].iter().any(|scheme| url.starts_with(scheme)) => {
            Err(format!("url: `{url}` must start with http:// or https://"))
        }
        None if app.command.is_some() => {
            Err("command: it needs `url`, the address at which the server answers".to_owned())
        }
        None if app.hash.is_some() => Err("hash: it is for the files of a server, and there is no `url`".to_owned()),
        _ => Ok(()),
    }
}

fn check_commands<'a>(commands: impl IntoIterator<Item = (&'a str, Option<&'a CommandLine>)>) -> Checked {
    for (field, command) in commands {
        command.map_or(Ok(()), CommandLine::check).map_err(|problem| format!("{field}: {problem}"))?;
    }
    Ok(())
}

fn check_placeholders<'a>(field: &str, texts: impl IntoIterator<Item = &'a String>) -> Checked {
    texts.into_iter().try_for_each(|text| placeholders::check(text)).map_err(|problem| format!("{field}: {problem}"))
}
