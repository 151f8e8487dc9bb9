//! Runs the device's own commands, and keeps a log of them and of what they print.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use timetrial::process::{Captured, Cmd, capture};
use timetrial::{Result, files, text};

use crate::tools::warden::parse_answer;

/// How much is kept of each stream of a command.
const MAX_CHARS: usize = 64_000;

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
            Ok(ran) => {
                let output = quoted("out", &ran.stdout) + &quoted("err", &ran.stderr);
                self.append(&format!("{cmd}: {}", ran.status), &output);
            }
            Err(error) => self.note(&format!("{cmd}: {error}")),
        }
        ran
    }

    /// The output of a command that must succeed.
    pub fn output(&self, cmd: &Cmd) -> Result<String> {
        self.run(cmd)?.ok()
    }

    /// The output of a command that must succeed and print JSON.
    pub fn json<T: DeserializeOwned>(&self, cmd: &Cmd) -> Result<T> {
        parse_answer(cmd, &self.output(cmd)?)
    }

    pub fn note(&self, line: &str) {
        self.append(line, "");
    }

    /// A full disk must not keep the device from being restored, so an entry that cannot be written is dropped.
    fn append(&self, heading: &str, body: &str) {
        let entry = format!("{} {}\n{body}", crate::results::now(), text::one_line(heading));
        let log = File::options().create(true).append(true).open(&self.0);
        let _ = log.and_then(|mut log| log.write_all(entry.as_bytes()));
    }
}

fn quoted(stream: &str, output: &str) -> String {
    text::truncate(output, MAX_CHARS).lines().map(|line| format!("  {stream}| {}\n", line.trim_end())).collect()
}
