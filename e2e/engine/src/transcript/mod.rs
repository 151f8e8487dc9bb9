//! Claude Code's session transcripts: finding them, streaming them, and tallying what they hold.

mod lines;
mod locate;
mod marker;
pub(crate) mod record;
mod session;

pub(crate) use lines::{for_each_record, mend};
pub(crate) use locate::{config_dir, find_by_cwd, find_by_id, subagent_files};
pub(crate) use session::{Detail, Session};
