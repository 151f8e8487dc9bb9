//! Follows each `Skill` call and slash command to the text that it put in front of the agent.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::record::{Block, Record, text_of};
use super::{Moment, prompt};
use crate::plugin::LoadedText;
use crate::results::{Way, excerpt};

const BASE_DIRECTORY: &str = "Base directory for this skill: ";

/// A skill or command that was loaded.
pub(crate) struct Load {
    /// As it was called, with or without a prefix.
    pub name: String,
    pub way: Way,
    pub text: LoadedText,
    pub chars: usize,
    pub moment: Moment,
}

/// The error of a `Skill` call.
pub(crate) struct Refusal {
    pub message: String,
    /// The name that the CLI offers for an unknown one.
    pub nearest: Option<String>,
}

impl Refusal {
    fn of(result: &Block) -> Self {
        let message = excerpt(&super::error_text(&text_of(result.content)));
        let nearest = message.split_once("Did you mean ").and_then(|(_, rest)| rest.split_once('?'));
        Self { nearest: nearest.map(|(name, _)| name.to_owned()), message }
    }
}

#[derive(Default)]
pub(crate) struct Loads {
    pub done: Vec<Load>,
    /// The first error for each name whose call failed.
    pub failed: BTreeMap<String, Refusal>,
    /// Names by the id of the call, until its result.
    called: HashMap<String, String>,
    /// Places in `done` by the id of the call, or of the subagent that a skill runs in, until the text.
    awaiting_text: HashMap<String, usize>,
    /// The slash command in the last message, which is a skill only if a text follows.
    command: Option<String>,
    /// Prompts that start with a slash and were not expanded in place, as with a skill that runs in a subagent.
    unexpanded: Vec<String>,
}

impl Loads {
    pub(super) fn add_call(&mut self, id: &str, name: &str) {
        self.called.insert(id.to_owned(), name.trim().trim_start_matches('/').to_owned());
    }

    /// Gives the skill's name, if this is the result of a `Skill` call.
    pub(super) fn add_result(
        &mut self,
        record: &Record,
        result: &Block,
        moment: impl Fn() -> Moment,
    ) -> Option<String> {
        #[derive(Deserialize)]
        struct Forked {
            #[serde(rename = "agentId")]
            agent: String,
        }
        let name = self.called.remove(&*result.id)?;
        if result.failed() {
            self.failed.entry(name.clone()).or_insert_with(|| Refusal::of(result));
            return Some(name);
        }
        let forked = record.tool_use_result.and_then(|raw| serde_json::from_str::<Forked>(raw.get()).ok());
        self.awaiting_text.insert(forked.map_or_else(|| result.id.to_owned(), |forked| forked.agent), self.done.len());
        let text = LoadedText::Unknown;
        self.done.push(Load { name: name.clone(), way: Way::SkillCall, text, chars: 0, moment: moment() });
        Some(name)
    }

    /// A message in the user's role that is not a tool's result.
    pub(super) fn add_message(&mut self, record: &Record, message: &str, moment: Moment) {
        let command = std::mem::replace(&mut self.command, prompt::command(message).map(|command| command.name));
        if self.command.is_some() {
            return;
        }
        let base_dir = message.strip_prefix(BASE_DIRECTORY).and_then(|rest| rest.lines().next()).map(PathBuf::from);
        if !record.is_meta() && base_dir.is_none() {
            let typed = message.strip_prefix('/').and_then(|rest| rest.split_whitespace().next());
            return self.unexpanded.extend(typed.map(str::to_owned));
        }
        let text = base_dir.clone().map_or(LoadedText::Other, LoadedText::Skill);
        let chars = message.chars().count();
        let source = record.source_tool_use_id.as_deref().or(moment.agent.as_deref());
        if let Some(place) = source.and_then(|id| self.awaiting_text.remove(id)) {
            if message.starts_with("Skill /") && message.contains("already loaded") {
                self.done[place].text = self.earlier_text(place);
            } else {
                (self.done[place].text, self.done[place].chars) = (text, chars);
            }
        } else if let Some(name) = command.filter(|_| !message.starts_with("<local-command")) {
            // A subagent's skills are loaded as commands, though nobody typed them.
            let way = if moment.agent.is_some() { Way::SkillCall } else { Way::SlashCommand };
            self.done.push(Load { name, way, text, chars, moment });
        } else if let Some(dir) = base_dir {
            self.add_unannounced(&dir, chars, moment);
        }
    }

    fn earlier_text(&self, place: usize) -> LoadedText {
        let earlier = self.done[..place].iter().rfind(|load| load.name == self.done[place].name);
        earlier.map_or(LoadedText::Unknown, |load| load.text.clone())
    }

    /// A skill's text that no record ties to a call: older versions of the CLI leave the tie out.
    fn add_unannounced(&mut self, dir: &Path, chars: usize, moment: Moment) {
        let text = LoadedText::Skill(dir.to_owned());
        let waiting =
            self.done.last_mut().filter(|load| load.text == LoadedText::Unknown && load.moment.agent == moment.agent);
        if let Some(load) = waiting {
            (load.text, load.chars) = (text, chars);
            return;
        }
        let folder = dir.file_name().unwrap_or_default().to_string_lossy();
        let is_this = |name: &&String| name.rsplit(':').next() == Some(&folder);
        let typed = self.unexpanded.iter().find(is_this).cloned();
        let way = if self.unexpanded.is_empty() { Way::SkillCall } else { Way::SlashCommand };
        self.done.push(Load { name: typed.unwrap_or_else(|| folder.into_owned()), way, text, chars, moment });
    }
}
