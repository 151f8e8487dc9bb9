//! The mistakes in a manifest that its shape does not show.

use std::collections::HashMap;

use timetrial::harness::trial_name;
use timetrial::text::suggest;

use super::{Declared, Manifest};
use crate::framework::placeholders;
use crate::options::within_a_week;

type Checked = Result<(), String>;

/// Adds the nearest valid name to serde's "unknown field `x`, expected one of `a`, `b`".
pub fn with_suggestion(problem: String) -> String {
    let unknown = problem.find("unknown field `").or_else(|| problem.find("unknown variant `"));
    let mut names = unknown.into_iter().flat_map(|start| problem[start..].split('`').skip(1).step_by(2));
    match names.next().map(|wrong| suggest(wrong, names)) {
        Some(advice) if advice.starts_with("did you mean") => format!("{problem}; {advice}"),
        _ => problem,
    }
}

pub fn check(manifest: &Manifest) -> Checked {
    if manifest.tests.is_empty() {
        return Err("tests: there must be at least one".to_owned());
    }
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
    for (field, command) in commands.into_iter().filter_map(|(field, command)| Some((field, command?))) {
        if command.first().is_none_or(String::is_empty) {
            return Err(format!("{field}: it must start with a program"));
        }
        check_placeholders(field, command)?;
    }
    check_placeholders("filter", &declared.filter)?;
    check_placeholders("env", declared.env.values())?;
    check_placeholders("report.path", [&declared.report.path])?;
    if let Some(seconds) = declared.timeout_seconds {
        within_a_week(seconds).map_err(|problem| format!("timeoutSeconds: {problem}"))?;
    }
    regex::RegexSet::new(&declared.residue.processes).map(drop).map_err(|error| format!("residue.processes: {error}"))
}

fn check_placeholders<'a>(field: &str, texts: impl IntoIterator<Item = &'a String>) -> Checked {
    texts.into_iter().try_for_each(|text| placeholders::check(text)).map_err(|problem| format!("{field}: {problem}"))
}
