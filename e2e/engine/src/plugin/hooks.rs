//! Which hooks a plugin registers, and which of its injection scripts it leaves out.

use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use timetrial::{Result, files};

use super::rules::TOOLS;

#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Hooks {
    /// Those of Read, Edit, Write and Bash that have a hook before or after them.
    pub tools: Vec<String>,
    /// Scripts in `hooks/` that write an injection marker, but that no registered command names.
    pub unregistered_scripts: Vec<String>,
}

impl Hooks {
    /// `declared` is the `hooks` key of plugin.json: a path, the hooks themselves, or a list of either.
    pub fn read(dir: &Path, declared: &Value) -> Result<Self> {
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
        let events = configs.iter().map(|config| config.get("hooks").unwrap_or(config));
        let groups = events.flat_map(|events| [&events["PreToolUse"], &events["PostToolUse"]]);
        let matchers: Vec<&str> =
            groups.filter_map(Value::as_array).flatten().map(|group| group["matcher"].as_str().unwrap_or("")).collect();
        let hooked = TOOLS.into_iter().filter(|tool| matchers.iter().any(|matcher| covers(matcher, tool)));
        let tools = hooked.map(str::to_owned).collect();
        Ok(Self { tools, unregistered_scripts: unregistered_scripts(dir, &Value::Array(configs).to_string()) })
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

fn unregistered_scripts(dir: &Path, registered: &str) -> Vec<String> {
    let entries = fs::read_dir(dir.join("hooks")).into_iter().flatten().flatten();
    let mut scripts: Vec<String> = entries
        .filter(|entry| fs::read_to_string(entry.path()).is_ok_and(|text| text.contains("<!-- skillInjection")))
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
        .filter(|name| !name.contains(".test.") && !registered.contains(name))
        .map(|name| format!("hooks/{name}"))
        .collect();
    scripts.sort();
    scripts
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
