//! Keeps a Mac from sleeping, or dimming its display, while it is timed.

use std::sync::Arc;

use timetrial::process::{Child, Cmd, Scope};

/// Lasts until it is dropped.
#[derive(Debug)]
pub(super) struct Awake {
    caffeinate: Option<Arc<Child>>,
    _scope: Scope,
}

impl Awake {
    pub fn start() -> Self {
        let scope = Scope::new();
        // With `-w` it ends with us, even if we are killed outright.
        let caffeinate = Cmd::new("caffeinate").args(["-dims", "-w", &std::process::id().to_string()]);
        Self { caffeinate: scope.spawn(&caffeinate).ok(), _scope: scope }
    }

    pub fn holds(&self) -> bool {
        self.caffeinate.as_ref().is_some_and(|child| child.try_wait().is_none())
    }

    /// For the report. Other systems have no `caffeinate`, and nothing is said of them.
    pub fn rule(&self) -> Option<String> {
        let rule = match self.holds() {
            true => "`caffeinate -dims` kept the host awake to the end.",
            false if cfg!(target_os = "macos") => "`caffeinate` did not run to the end, so the host may have slept.",
            false => return None,
        };
        Some(rule.to_owned())
    }
}
