//! What the user typed, as against the other messages that a transcript gives the user's role.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use super::record::{self, Record};
use crate::mend::mend;

/// How messages start that the CLI writes in the user's name.
const NOT_TYPED: [&str; 5] =
    ["<local-command", "<bash-", "<task-notification", "<system-reminder", "[Request interrupted"];

pub(super) struct Command {
    pub name: String,
    arguments: String,
}

/// The slash command that a message stands for.
pub(super) fn command(message: &str) -> Option<Command> {
    let tagged =
        |tag: &str| Some(message.split_once(&format!("<{tag}>"))?.1.split_once(&format!("</{tag}>"))?.0.trim());
    let name = message.starts_with("<command-").then(|| tagged("command-name"))??.trim_start_matches('/').to_owned();
    Some(Command { name, arguments: tagged("command-args").unwrap_or_default().to_owned() })
}

/// Picks the prompts from the records of a main agent, in order.
#[derive(Default)]
pub(crate) struct Prompts {
    /// A slash command, which is a prompt only if the CLI expands it. `/clear` and its like are not.
    command: Option<Command>,
    after_caveat: bool,
}

impl Prompts {
    pub fn next(&mut self, record: &Record) -> Option<String> {
        if let Some(queued) = record.attachment.as_ref().filter(|attachment| &*attachment.kind == "queued_command") {
            return Some(record::text_of(queued.prompt)).filter(|text| is_typed(text) && !text.starts_with('/'));
        }
        let message = record.user_text()?;
        let earlier = std::mem::replace(&mut self.command, command(&message));
        let is_local = std::mem::replace(&mut self.after_caveat, message.starts_with("<local-command-caveat"));
        if self.command.is_some() || !is_typed(&message) || record.is_compact_summary == Some(true) {
            return None;
        }
        if record.is_meta() {
            return earlier.map(|command| format!("/{} {}", command.name, command.arguments).trim_end().to_owned());
        }
        // Of the commands that the CLI ran by itself, only a plugin's can be a skill.
        let is_plugins = message.split_whitespace().next().is_some_and(|word| word.contains(':'));
        (!is_local || !message.starts_with('/') || is_plugins).then_some(message)
    }
}

fn is_typed(message: &str) -> bool {
    !message.trim().is_empty() && !NOT_TYPED.iter().any(|start| message.starts_with(start))
}

/// How a session began.
pub(crate) struct Opening {
    pub prompt: String,
    pub cwd: Option<PathBuf>,
}

impl Opening {
    /// Reads only as far as the first prompt. `None` if there is none.
    pub fn read(transcript: &Path) -> Option<Self> {
        let (mut prompts, mut cwd) = (Prompts::default(), None);
        BufReader::new(File::open(transcript).ok()?).split(b'\n').map_while(Result::ok).find_map(|mut line| {
            let record = record::parse(mend(&mut line).trim_start_matches('\u{feff}')).ok()??;
            cwd = cwd.take().or_else(|| record.cwd.as_deref().map(PathBuf::from));
            Some(Self { prompt: prompts.next(&record)?, cwd: cwd.clone() })
        })
    }
}
