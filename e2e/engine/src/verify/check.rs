//! A project's own proof of the result: a command that must exit with 0.

use std::time::Instant;

use timetrial::process::Scope;
use timetrial::{Error, Result, files, text};

use super::Verifier;
use crate::results::{CHECK, Check, Entry, Results};
use crate::secrets;

const LOG: &str = "check.log";

impl Verifier {
    /// Stores the entry's `check.json`, if it has a check. Gives the problem, if that fails.
    pub(super) fn check(&self, results: &Results, entry: &Entry) -> Result<Option<String>> {
        let Some((program, args)) = entry.task.check.split_first() else { return Ok(None) };
        let (started, kept, scratch) = (Instant::now(), results.of(entry), secrets::private_dir()?);
        [CHECK, LOG].iter().try_for_each(|name| files::remove(&kept.path(name)))?;
        let program =
            if program.contains('/') { entry.cwd.join(program).display().to_string() } else { program.clone() };
        let log = scratch.path().join(LOG);
        let cmd = self.command(&program, &entry.cwd).args(args).env("CI", "true").log(&log).timeout(self.timeout);
        let ending = match Scope::new().run(&cmd) {
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            Err(Error::Command { problem, .. }) => Some(problem),
            Err(error) => Some(format!("did not run: {error}")),
            Ok(exit) => (!exit.success()).then(|| exit.status.to_string()),
        };
        if log.is_file() {
            secrets::copy_redacted(&log, &kept.path(LOG))?;
        }
        let command = entry.task.check.iter().map(|word| text::shell_word(word)).collect::<Vec<_>>().join(" ");
        let output = text::truncate(&files::tail(&kept.path(LOG), 8), 1_000);
        let problem = ending.map(|ending| format!("the check `{command}` {ending}\n{output}").trim_end().to_owned());
        let duration_ms = started.elapsed().as_millis() as u64;
        kept.write(CHECK, &Check { command, passed: problem.is_none(), problem: problem.clone(), duration_ms })?;
        Ok(problem.map(|problem| format!("{problem}\nlog: {}", kept.path(LOG).display())))
    }
}
