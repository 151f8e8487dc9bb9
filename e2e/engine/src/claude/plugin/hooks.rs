//! Which hooks a plugin registers, and which of its injection scripts it leaves out.

use std::path::Path;

use serde_json::{Value, json};
use timetrial::{Result, files};

use crate::plugin::Hooks;
use crate::results::Touch;
use crate::vercel;

/// `declared` is the `hooks` key of plugin.json: a path, the hooks themselves, or a list of either.
pub(super) fn of_plugin(dir: &Path, declared: &Value) -> Result<Hooks> {
    let standard = dir.join("hooks/hooks.json");
    let mut configs: Vec<Value> = Vec::new();
    if standard.is_file() {
        configs.push(files::read_json(&standard)?);
    }
    for entry in declared.as_array().map_or(std::slice::from_ref(declared), Vec::as_slice) {
        configs.push(match entry.as_str() {
            Some(path) => files::read_json(&dir.join(path))?,
            None => entry.clone(),
        });
    }
    Ok(describe(dir, &configs))
}

pub(super) fn of_project(dir: &Path) -> Result<Hooks> {
    Ok(describe(dir, &[of_settings(dir)?]))
}

/// The `hooks` of the settings in a `.claude` folder.
pub(super) fn of_settings(dir: &Path) -> Result<Value> {
    let file = dir.join("settings.json");
    let settings: Value = if file.is_file() { files::read_json(&file)? } else { Value::Null };
    Ok(settings.get("hooks").cloned().unwrap_or_else(|| json!({})))
}

fn describe(dir: &Path, configs: &[Value]) -> Hooks {
    let events = || configs.iter().filter_map(|config| config.get("hooks").unwrap_or(config).as_object()).flatten();
    let for_tools = events().filter(|(event, _)| ["PreToolUse", "PostToolUse"].contains(&event.as_str()));
    let groups = for_tools.filter_map(|(_, groups)| groups.as_array()).flatten();
    let matchers: Vec<&str> = groups.map(|group| group["matcher"].as_str().unwrap_or("")).collect();
    let hooked = Touch::TOOLS.into_iter().filter(|tool| matchers.iter().any(|matcher| covers(matcher, tool)));
    let groups = events().filter_map(|(_, groups)| groups.as_array()).flatten();
    let hooks: Vec<&Value> = groups.filter_map(|group| group["hooks"].as_array()).flatten().collect();
    let keys = ["command", "statusMessage", "url", "prompt"];
    let names = hooks.iter().flat_map(|hook| keys.map(|key| hook[key].as_str())).flatten();
    Hooks {
        tools: hooked.map(str::to_owned).collect(),
        unregistered_scripts: vercel::unregistered_scripts(dir, &json!(configs).to_string()),
        commands: names.map(str::to_owned).collect(),
        events: events().map(|(event, _)| event.clone()).collect(),
        asks_a_model: hooks.iter().any(|hook| hook["type"] == "prompt" || hook["type"] == "agent"),
    }
}

/// A matcher is empty or `*` for every tool, a list of exact names, or else a JavaScript regex.
fn covers(matcher: &str, tool: &str) -> bool {
    if matcher.is_empty() || matcher == "*" {
        true
    } else if matcher.chars().all(|sign| sign.is_ascii_alphanumeric() || "_-|, ".contains(sign)) {
        matcher.split(['|', ',']).any(|name| name.trim() == tool)
    } else {
        regress::Regex::new(matcher).is_ok_and(|regex| regex.find(tool).is_some())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn matchers_are_read_as_the_cli_reads_them() {
        let covering = ["", "*", "Read|Edit", "Write, Edit", "^(?!Bash)", "Ed.*"];
        assert!(covering.iter().all(|matcher| super::covers(matcher, "Edit")));
        assert!(!["MultiEdit", "Ed", "edit", "^Bash$", "("].iter().any(|matcher| super::covers(matcher, "Edit")));
    }
}
