//! The conventions of vercel-plugin, which the example plugin follows too: patterns in a skill's front matter, a cap on
//! the skills for each call, a generated manifest, and a marker with which a hook says what it injected.

pub(crate) mod glob;
pub(crate) mod marker;
mod rules;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::Path;

use serde::Deserialize;
use timetrial::files;

pub(crate) use rules::{Patterns, Rules, imported_modules, one_or_many};

/// Skills per tool call.
pub(crate) const CAP: usize = 3;
pub(crate) const GENERATED_MANIFEST: &str = "generated/skill-manifest.json";
pub(crate) const REBUILD_HINT: &str = "vercel-plugin: `bun run build`";
/// A SKILL.md with this file beside it is generated from it.
pub(crate) const OVERLAY: &str = "overlay.yaml";

/// Switch its trace on and its telemetry off, and keep its audit log out of the user's home.
pub(crate) fn variables(scratch: &Path) -> [(&'static str, OsString); 3] {
    [
        ("VERCEL_PLUGIN_LOG_LEVEL", "trace".into()),
        ("VERCEL_PLUGIN_TELEMETRY", "off".into()),
        ("VERCEL_PLUGIN_AUDIT_LOG_FILE", scratch.join("audit.jsonl").into()),
    ]
}

/// `None` if the manifest is missing or broken, since hooks then read the front matter.
pub(crate) fn generated_patterns(plugin: &Path) -> Option<BTreeMap<String, Patterns>> {
    #[derive(Deserialize)]
    struct Generated {
        skills: BTreeMap<String, Patterns>,
    }
    files::read_json::<Generated>(&plugin.join(GENERATED_MANIFEST)).ok().map(|manifest| manifest.skills)
}

/// The scripts in `hooks/` that write a marker, and that the text of the registered hooks does not name.
pub(crate) fn unregistered_scripts(plugin: &Path, registered: &str) -> Vec<String> {
    let entries = fs::read_dir(plugin.join("hooks")).into_iter().flatten().flatten();
    let mut scripts: Vec<String> = entries
        .filter(|entry| fs::read_to_string(entry.path()).is_ok_and(|text| text.contains(marker::OPENING)))
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
        .filter(|name| !name.contains(".test.") && !registered.contains(name))
        .map(|name| format!("hooks/{name}"))
        .collect();
    scripts.sort();
    scripts
}
