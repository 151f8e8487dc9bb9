//! Short commands that are run for their output and not measured.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::unix::process::CommandExt;
use std::time::{Duration, Instant};

use super::{Cmd, Status, keeper};
use crate::{Error, Result, interrupt, text};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

/// What a short command printed.
#[derive(Debug, Clone)]
pub struct Captured {
    /// The command line.
    pub command: String,
    /// Why it ended.
    pub status: Status,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
}

impl Captured {
    /// Whether it exited with 0.
    pub fn success(&self) -> bool {
        self.status == Status::Code(0)
    }

    /// Its standard output if it exited with 0, else an error with the end of what it printed.
    pub fn ok(self) -> Result<String> {
        if self.success() {
            return Ok(self.stdout);
        }
        let output = text::last_lines(&format!("{}\n{}", self.stdout, self.stderr), 8);
        let problem = if output.is_empty() { self.status.to_string() } else { format!("{}: {output}", self.status) };
        Err(Error::Command { command: self.command, problem })
    }
}

/// Runs a command for at most its timeout (60 s by default). A shared server that it starts on the side, such as
/// adb's, is not ours and lives on.
pub fn capture(cmd: &Cmd) -> Result<Captured> {
    if cmd.interruptible {
        interrupt::check()?;
    }
    let (status, stdout, stderr) = run(cmd).map_err(|cause| cmd.not_started(cause))?;
    Ok(Captured { command: cmd.to_string(), status: status.ok_or(Error::Interrupted)?, stdout, stderr })
}

fn run(cmd: &Cmd) -> io::Result<(Option<Status>, String, String)> {
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    let handle = duct::cmd(&cmd.program, &cmd.args)
        .dir(cmd.cwd.clone().unwrap_or_else(|| ".".into()))
        .full_env(&cmd.env)
        .stdin_null()
        .stdout_file(stdout.try_clone()?)
        .stderr_file(stderr.try_clone()?)
        .before_spawn(|command| {
            command.process_group(0);
            Ok(())
        })
        .unchecked()
        .start()?;
    let (started, limit) = (Instant::now(), cmd.timeout.unwrap_or(DEFAULT_TIMEOUT));
    let status = loop {
        if let Some(output) = handle.wait_timeout(Duration::from_millis(100))? {
            break Some(output.status.into());
        }
        let timed_out = started.elapsed() >= limit;
        if timed_out || (cmd.interruptible && interrupt::requested()) {
            handle.pids().into_iter().for_each(|pid| keeper::signal(-(pid as i32), libc::SIGKILL));
            handle.wait()?;
            break timed_out.then_some(Status::TimedOut(limit));
        }
    };
    Ok((status, contents(stdout)?, contents(stderr)?))
}

fn contents(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
