//! What a plugin holds: its skills, their patterns and its hooks. A run stores this, so that a report made later
//! still describes the plugin as it ran.

mod catalog;
mod named;
mod pasted;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::vercel::Patterns;
pub(crate) use catalog::{Catalog, LoadedText, Mentions};

/// The plugin under test, with the skills of its rivals.
#[derive(Debug, Deserialize, Serialize)]
pub(crate) struct Plugin {
    pub name: String,
    /// By short name. A rival's skill whose name is taken has the rival's prefix.
    pub skills: BTreeMap<String, Skill>,
    /// The patterns in the generated manifest, which hooks prefer to the front matter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generated: Option<BTreeMap<String, Patterns>>,
    pub hooks: Hooks,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rivals: Vec<String>,
}

/// How skills are given to the agent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Layout {
    #[default]
    Plugin,
    /// One skill's folder, which people also install without a plugin around it.
    LoneSkill,
    /// A repository's own skills, which have no prefix.
    Project,
}

/// A skill or a command.
#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct Skill {
    /// Where its patterns are edited, from the plugin's folder.
    pub file: String,
    pub description: String,
    pub patterns: Patterns,
    /// Why its front matter could not be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unreadable: Option<String>,
    /// The name that it is listed under, then the one in its front matter if that differs.
    pub names: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rival: Option<String>,
    pub layout: Layout,
    /// Its base directory. A command has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dir: Option<PathBuf>,
    pub is_command: bool,
    /// Only a user can start it.
    pub user_only: bool,
    /// It is listed only once a file that fits its `paths` has been touched.
    pub conditional: bool,
    /// The text below its front matter.
    pub body: String,
}

#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct Hooks {
    /// Those of Read, Edit, Write and Bash that have a hook before or after them.
    pub tools: Vec<String>,
    /// Scripts in `hooks/` that write an injection marker, but that no registered command names.
    pub unregistered_scripts: Vec<String>,
    /// What a transcript calls each of the hooks.
    pub commands: Vec<String>,
    pub events: BTreeSet<String>,
    /// Whether a hook leaves its decision to a model.
    pub asks_a_model: bool,
}

impl Plugin {
    pub fn hooks_tool(&self, tool: &str) -> bool {
        self.hooks.tools.iter().any(|hooked| hooked == tool)
    }

    /// Whether patterns decide which skills come. In most plugins descriptions do.
    pub fn uses_patterns(&self) -> bool {
        self.skills.values().any(|skill| !skill.patterns.is_empty())
    }

    /// Keeps redaction from the names and paths by which skills are known.
    pub fn spare_own_words(&self) {
        let names = self.skills.values().flat_map(|skill| &skill.names);
        crate::secrets::spare(names.chain(&self.rivals).chain([&self.name]));
        crate::secrets::spare(self.skills.values().filter_map(|skill| skill.dir.as_ref()?.to_str()));
    }

    pub fn add_rival(&mut self, rival: Self) {
        for (name, mut skill) in rival.skills {
            skill.rival = Some(rival.name.clone());
            let is_taken = self.skills.values().any(|ours| ours.names.contains(&name));
            self.skills.insert(if is_taken { format!("{}:{name}", rival.name) } else { name }, skill);
        }
        self.rivals.push(rival.name);
    }

    /// Files a skill under the name in its front matter where that is the one in `used`, so that results spell it as
    /// the user does.
    pub fn prefer_names<'a>(&mut self, used: impl Iterator<Item = &'a String>) {
        let used: Vec<String> = used.map(|name| short_name(name)).collect();
        for name in &used {
            let aliased = self.skills.iter().find(|(key, skill)| skill.names.contains(name) && !used.contains(key));
            let Some(key) = aliased.map(|(key, _)| key.clone()).filter(|_| !self.skills.contains_key(name)) else {
                continue;
            };
            if let Some(skill) = self.skills.remove(&key) {
                self.skills.insert(name.clone(), skill);
            }
        }
    }
}

/// A skill's name without the prefix of whichever plugin.
pub(crate) fn short_name(skill: &str) -> String {
    let skill = skill.trim().trim_start_matches('/');
    skill.split_once(':').map_or(skill, |(_, name)| name).to_owned()
}
