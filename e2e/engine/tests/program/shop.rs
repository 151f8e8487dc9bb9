//! A small plugin with no marker and no patterns, and projects that build no app.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, each, text};

pub const PLUGIN: &str = "suite/plugin";
pub const BILLING: &str = "Keep every amount in whole cents, and round only once, when the total is known.";

impl Sandbox {
    /// The plugin `shop`, with the skills `billing`, `mail`, `returns` and `tax-rules`.
    pub fn with_shop() -> Self {
        let sandbox = Self::new();
        sandbox.write(&format!("{PLUGIN}/.claude-plugin/plugin.json"), r#"{"name": "shop"}"#);
        for name in ["mail", "returns", "tax-rules"] {
            sandbox.skill(&format!("{PLUGIN}/skills/{name}"), &format!("description: About {name}."), "");
        }
        sandbox.skill(&format!("{PLUGIN}/skills/billing"), "description: Use for: invoices", BILLING);
        sandbox
    }

    pub fn skill(&self, folder: &str, front_matter: &str, body: &str) {
        self.write(&format!("{folder}/SKILL.md"), format!("---\n{front_matter}\n---\n\n{body}\n"));
    }

    /// Gives the plugin a shell command at each of these events.
    pub fn hooks(&self, commands: &[(&str, &str)]) {
        self.write(&format!("{PLUGIN}/hooks/hooks.json"), hooks(commands).to_string());
    }

    /// The report of a run that must exit with 0.
    #[track_caller]
    pub fn report(&self, args: &str) -> Value {
        self.run(&format!("run {args}")).exits(0);
        self.result("report.json")
    }

    #[track_caller]
    pub fn card(&self, slug: &str) -> Value {
        self.result(&format!("{slug}/scorecard.json"))
    }
}

pub fn hooks(commands: &[(&str, &str)]) -> Value {
    let group = |(event, command): &(&str, &str)| {
        ((*event).to_owned(), json!([{ "hooks": [{ "type": "command", "command": command }] }]))
    };
    json!({ "hooks": commands.iter().map(group).collect::<serde_json::Map<_, _>>() })
}

/// A command that gives the agent `words` at a tool event.
pub fn say(event: &str, words: &str) -> String {
    format!("echo '{}'", json!({ "hookSpecificOutput": { "hookEventName": event, "additionalContext": words } }))
}

pub fn case(slug: &str, expected: &[&str], script: &[Value]) -> Value {
    json!({ "slug": slug, "prompt": "Do it.", "expectedSkills": expected, "script": script, "verify": false })
}

pub fn with(mut project: Value, field: &str, value: Value) -> Value {
    project[field] = value;
    project
}

pub fn call(skill: &str) -> Value {
    json!({ "skill": skill })
}

/// Each miss of the run as `skill: cause`.
pub fn causes(report: &Value) -> Vec<String> {
    let misses = report["gaps"].as_array().unwrap().iter().flat_map(|gap| gap["causes"].as_array().unwrap());
    misses.map(|miss| format!("{}: {}", text(&miss["skill"]), text(&miss["cause"]))).collect()
}

pub fn statuses(report: &Value) -> Value {
    each(&report["projects"], "status")
}
