//! What a plugin holds: its skills, their patterns and its hooks. A run stores this, so that a report made later
//! still describes the plugin as it ran.

pub(crate) mod glob;
mod hooks;
mod rules;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use timetrial::{Error, Result, files};

pub(crate) use rules::{Patterns, Rules, Touch, imported_modules};

pub(crate) const GENERATED_MANIFEST: &str = "generated/skill-manifest.json";

#[derive(Debug, Deserialize, Serialize)]
pub(crate) struct Plugin {
    pub name: String,
    pub skills: BTreeMap<String, Skill>,
    /// The patterns in the generated manifest, which hooks prefer to the front matter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generated: Option<BTreeMap<String, Patterns>>,
    pub hooks: hooks::Hooks,
}

#[derive(Debug, Default, Deserialize, Serialize)]
pub(crate) struct Skill {
    /// Where its patterns are edited, from the plugin's folder.
    pub file: String,
    pub description: String,
    pub patterns: Patterns,
    /// Why its front matter could not be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unreadable: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct PluginJson {
    name: Option<String>,
    hooks: Value,
    #[serde(deserialize_with = "rules::one_or_many")]
    skills: Vec<String>,
}

#[derive(Deserialize)]
struct Generated {
    skills: BTreeMap<String, Patterns>,
}

impl Plugin {
    pub fn read(dir: &Path) -> Result<Self> {
        fs::read_dir(dir).map_err(Error::io("open the plugin folder", dir))?;
        let manifest = dir.join(".claude-plugin/plugin.json");
        let declared: PluginJson = if manifest.is_file() { files::read_json(&manifest)? } else { Default::default() };
        let roots = declared.skills.iter().map(String::as_str).chain(["skills"]);
        let folders = roots.flat_map(|root| skill_folders(dir.join(root)));
        let skills: BTreeMap<_, _> = folders.map(|folder| (folder_name(&folder), Skill::read(dir, &folder))).collect();
        if skills.is_empty() && !manifest.is_file() {
            return Err(Error::content(dir, "it has neither .claude-plugin/plugin.json nor skills/*/SKILL.md"));
        }
        // Hooks fall back on the front matter when the manifest is missing or broken.
        let generated = files::read_json::<Generated>(&dir.join(GENERATED_MANIFEST)).ok();
        Ok(Self {
            name: declared.name.unwrap_or_else(|| folder_name(dir)),
            skills,
            generated: generated.map(|manifest| manifest.skills),
            hooks: hooks::Hooks::read(dir, &declared.hooks)?,
        })
    }

    pub fn hooks_tool(&self, tool: &str) -> bool {
        self.hooks.tools.iter().any(|hooked| hooked == tool)
    }
}

impl Skill {
    fn read(plugin: &Path, folder: &Path) -> Self {
        // A SKILL.md with an overlay beside it is generated from that overlay.
        let overlay = folder.join("overlay.yaml");
        let path = if overlay.is_file() { overlay } else { folder.join("SKILL.md") };
        let file = path.strip_prefix(plugin).unwrap_or(&path).display().to_string();
        match read_front_matter(&path) {
            Ok(front) => Self {
                file,
                description: front.description.unwrap_or_default(),
                patterns: front.metadata.unwrap_or_default(),
                unreadable: None,
            },
            Err(problem) => Self { file, unreadable: Some(problem), ..Self::default() },
        }
    }
}

#[derive(Default, Deserialize)]
struct FrontMatter {
    description: Option<String>,
    metadata: Option<Patterns>,
}

fn read_front_matter(path: &Path) -> std::result::Result<FrontMatter, String> {
    let text = files::read_text(path).map_err(|error| error.to_string())?;
    if text.contains('\r') && !text.contains('\n') {
        return Err("its lines end in CR alone; save it with LF or CRLF".to_owned());
    }
    let is_fence = |line: &str| line.trim_end() == "---";
    let mut lines = text.lines();
    let yaml = if path.ends_with("overlay.yaml") {
        text.clone()
    } else if lines.next().is_some_and(is_fence) {
        // The opening line is kept, empty, so that an error gives the file's own line number.
        lines.take_while(|line| !is_fence(line)).flat_map(|line| ["\n", line]).collect()
    } else {
        String::new()
    };
    serde_norway::from_str::<Option<_>>(&yaml).map(Option::unwrap_or_default).map_err(|error| error.to_string())
}

/// `root` is one skill's folder, or a folder of them.
fn skill_folders(root: PathBuf) -> impl Iterator<Item = PathBuf> {
    let inside = fs::read_dir(&root).into_iter().flatten().flatten().map(|entry| entry.path());
    inside.chain([root]).filter(|folder| folder.join("SKILL.md").is_file())
}

fn folder_name(folder: &Path) -> String {
    folder.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// A skill's name without the prefix of `plugin`, or without any prefix if the plugin is unknown.
pub(crate) fn short_name(skill: &str, plugin: Option<&str>) -> String {
    let skill = skill.trim().trim_start_matches('/');
    match skill.split_once(':') {
        Some((prefix, name)) if plugin.is_none_or(|plugin| plugin == prefix) => name.to_owned(),
        _ => skill.to_owned(),
    }
}
