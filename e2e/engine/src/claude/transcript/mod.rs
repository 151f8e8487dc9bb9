//! Claude Code's session transcripts: finding them, streaming them, and tallying what they hold.

mod hook_output;
mod hooks;
mod lines;
mod listing;
mod loads;
mod locate;
mod prompt;
pub(super) mod record;
mod session;

pub(super) use hook_output::misplaced_context;
pub(super) use lines::for_each_record;
pub(super) use locate::subagent_files;
pub(crate) use locate::{config_dir, find, find_all, find_by_id, keep};
pub(crate) use prompt::{Opening, Prompts};
pub(crate) use session::{Detail, Session};

/// What the hook says that denies each shell command of a replay. These denials do not count as errors.
pub(super) const REPLAY_DENIAL: &str = "timetrial: a replay runs no shell command";
/// Entries kept for the timeline and for diagnosis. Counts and sets of skills have no limit.
pub(crate) const MAX_ENTRIES: usize = 10_000;
const MAX_TARGET_CHARS: usize = 2_000;

/// When something happened, and to which subagent.
pub(crate) struct Moment {
    pub agent: Option<String>,
    /// Since the session's first record.
    pub at_ms: Option<u64>,
}

fn error_text(result: &str) -> String {
    result.replace("<tool_use_error>", "").replace("</tool_use_error>", "")
}
