//! Under nextest each trial is a process of its own, and the parts must make one report.

use std::env;

/// This process's place in a nextest run.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Part {
    /// The same in every process of the run. Safe as a file name.
    pub run_id: String,
    /// Tells apart the retries and stress runs of one trial. Safe as a file name.
    pub attempt: String,
}

impl Part {
    /// `None` outside nextest. It is set while nextest lists, too, when nothing may be written.
    pub fn current() -> Option<Self> {
        let read = |name| Some(env::var(name).ok()?.replace(|c: char| !c.is_ascii_alphanumeric(), "-"));
        let counters = ["NEXTEST_STRESS_CURRENT", "NEXTEST_ATTEMPT"].map(|name| read(name).unwrap_or_default());
        Some(Self { run_id: read("NEXTEST_RUN_ID").filter(|id| !id.is_empty())?, attempt: counters.join("-") })
    }
}
