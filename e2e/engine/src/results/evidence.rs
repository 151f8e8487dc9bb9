//! The parts of a scorecard that say how each skill came, or what stood in its way.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Injection;

/// One call of a tool that reads or changes a file, or runs a command.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Touch {
    pub tool: String,
    /// The file's path, or the command.
    pub target: String,
    /// Modules imported by the text that was written or replaced.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub imports: BTreeSet<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
}

impl Touch {
    pub const TOOLS: [&str; 4] = ["Read", "Edit", "Write", "Bash"];

    pub fn is_tool(name: &str) -> bool {
        Self::TOOLS.contains(&name)
    }

    pub fn is_command(&self) -> bool {
        self.tool == "Bash"
    }
}

/// How a skill reached the agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Way {
    SkillCall,
    SlashCommand,
    /// A hook gave the agent the skill's text.
    Pasted,
    /// A hook said with a marker that it injected the skill.
    Marker,
    /// A hook gave the agent the skill's name.
    Named,
}

impl Way {
    pub const ALL: [Self; 5] = [Self::SkillCall, Self::SlashCommand, Self::Pasted, Self::Marker, Self::Named];

    pub fn label(self) -> &'static str {
        match self {
            Self::SkillCall => "Loaded by a Skill call",
            Self::SlashCommand => "Started as a slash command",
            Self::Pasted => "Pasted by a hook",
            Self::Marker => "Injected by a hook",
            Self::Named => "Named by a hook",
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::SkillCall => "loaded",
            Self::SlashCommand => "command",
            Self::Pasted => "pasted",
            Self::Marker => "injected",
            Self::Named => "named",
        }
    }
}

/// The first time that a skill reached an agent in one way.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Delivery {
    pub skill: String,
    pub way: Way,
    /// The tool whose call a hook answered, or else the hook's event.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trigger: Option<String>,
    /// That call's file or command.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_ms: Option<u64>,
}

impl Delivery {
    /// The first injection of each skill.
    pub fn of_markers(injections: &[Injection]) -> Vec<Self> {
        let mut seen = BTreeSet::new();
        let all = injections.iter().flat_map(|hook| hook.injected_skills.iter().map(move |skill| (hook, skill)));
        let delivery = |(hook, skill): (&Injection, &String)| Self {
            skill: skill.clone(),
            way: Way::Marker,
            trigger: Some(hook.tool_name.clone()),
            target: hook.target.clone(),
            agent: hook.agent.clone(),
            at_ms: hook.at_ms,
        };
        all.filter(|(_, skill)| seen.insert(*skill)).map(delivery).collect()
    }
}

/// What the model saw of a skill's description.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Shown {
    Listed,
    Cut,
    /// The listing had room for its name alone.
    Hidden,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Listed {
    pub description: Shown,
    pub chars: usize,
}

/// What one hook or skill added to the context.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
pub(crate) struct Added {
    pub times: u64,
    pub chars: u64,
}

impl Added {
    pub fn add(&mut self, chars: usize) {
        self.times += 1;
        self.chars += chars as u64;
    }
}

/// A hook that crashed, timed out or printed what the CLI refuses.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct HookFailure {
    /// As in `PreToolUse:Write`.
    pub hook: String,
    pub command: String,
    /// The plugin that the hook belongs to, where the CLI says so.
    #[serde(skip)]
    pub plugin: Option<String>,
    /// Of its first failure.
    pub message: String,
    pub times: u64,
    /// Whether it runs at a time when it could bring a skill, unlike a hook at the session's end.
    #[serde(rename = "couldDeliver")]
    pub could_deliver: bool,
}

impl std::fmt::Display for HookFailure {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "the {} hook {}", self.hook, self.message)
    }
}

/// A skill that was loaded and is not the plugin's: a built-in one, the user's own, or another plugin's.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ForeignSkill {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base_dir: Option<PathBuf>,
}

/// A tool call that gave an error.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct FailedCall {
    pub tool: String,
    /// The file, command or skill.
    pub target: String,
    pub message: String,
}
