//! All that is particular to Claude Code: how it is started, the API that it talks to, how it finds plugins, and the
//! transcripts that it writes.

pub(crate) mod cli;
pub(crate) mod model;
pub(crate) mod plugin;
pub(crate) mod prompts;
pub(crate) mod replay;
pub(crate) mod script;
pub(crate) mod stream;
pub(crate) mod transcript;
