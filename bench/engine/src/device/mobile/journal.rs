//! Runs the device's own commands, and keeps a log of them.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use timetrial::process::{Captured, Cmd, capture};
use timetrial::{Result, files, text};

#[derive(Debug, Clone)]
pub(super) struct Journal(PathBuf);

impl Journal {
    pub fn at(path: &Path) -> Result<Self> {
        path.parent().map_or(Ok(()), files::create_dir).map(|()| Self(path.to_owned()))
    }

    /// Runs a command, whatever its exit code.
    pub fn run(&self, cmd: &Cmd) -> Result<Captured> {
        let ran = capture(cmd);
        match &ran {
            Ok(ran) => self.note(&format!("{cmd}: {} {}", ran.status, text::last_lines(&ran.stderr, 5))),
            Err(error) => self.note(&format!("{cmd}: {error}")),
        }
        ran
    }

    /// The output of a command that must succeed.
    pub fn output(&self, cmd: &Cmd) -> Result<String> {
        self.run(cmd)?.ok()
    }

    /// A full disk must not keep the device from being restored, so a line that cannot be written is dropped.
    pub fn note(&self, line: &str) {
        let line = format!("{} {}\n", crate::results::now(), text::one_line(line));
        let _ =
            File::options().create(true).append(true).open(&self.0).and_then(|mut log| log.write_all(line.as_bytes()));
    }
}
