//! Feeds the CLI several prompts through a named pipe. Each must wait until the one before is answered, since the CLI
//! folds prompts that arrive early into the running turn, where no prompt hook sees them.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};

use serde_json::json;
use timetrial::Result;
use timetrial::process::{Cmd, Scope};

pub(crate) fn make_pipe(scratch: &Path) -> Result<PathBuf> {
    let pipe = scratch.join("prompts");
    Scope::new().run_ok(&Cmd::new("mkfifo").arg(&pipe)).map(|_| pipe)
}

/// Dropping it ends the CLI's input.
pub(crate) struct Feed(Sender<String>);

impl Feed {
    /// The writing has a thread of its own, as opening and writing both wait for the CLI.
    pub fn open(pipe: PathBuf) -> Self {
        let (sender, prompts) = mpsc::channel::<String>();
        std::thread::spawn(move || {
            let mut pipe = File::options().write(true).open(pipe)?;
            prompts.iter().try_for_each(|line| pipe.write_all(line.as_bytes()))
        });
        Self(sender)
    }

    /// If the CLI has gone, the session's result says why.
    pub fn send(&self, prompt: &str) {
        let message = json!({ "type": "user", "message": { "role": "user", "content": prompt } });
        let _ = self.0.send(format!("{message}\n"));
    }
}
