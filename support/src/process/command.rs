//! A description of a command, which is plain data until a scope or [`super::capture`] runs it.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fmt};

use crate::Error;

/// A program with its arguments. No shell is involved, stdin is empty, and output goes to files or nowhere.
#[derive(Debug, Clone)]
#[must_use]
pub struct Cmd {
    pub(super) program: OsString,
    pub(super) args: Vec<OsString>,
    pub(super) cwd: Option<PathBuf>,
    pub(super) env: BTreeMap<OsString, OsString>,
    pub(super) timeout: Option<Duration>,
    pub(super) stdout: Option<PathBuf>,
    pub(super) stderr: Option<PathBuf>,
    pub(super) interruptible: bool,
}

impl Cmd {
    /// A command with our environment, less what cargo and nextest added to it.
    pub fn new(program: impl AsRef<OsStr>) -> Self {
        Self {
            program: program.as_ref().to_owned(),
            args: Vec::new(),
            cwd: None,
            env: inherited(),
            timeout: None,
            stdout: None,
            stderr: None,
            interruptible: true,
        }
    }

    /// Adds an argument.
    pub fn arg(self, arg: impl AsRef<OsStr>) -> Self {
        self.args([arg])
    }

    /// Adds arguments.
    pub fn args(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.args.extend(args.into_iter().map(|arg| arg.as_ref().to_owned()));
        self
    }

    /// Sets the working directory.
    pub fn cwd(mut self, dir: impl Into<PathBuf>) -> Self {
        self.cwd = Some(dir.into());
        self
    }

    /// Sets a variable.
    pub fn env(self, name: impl AsRef<OsStr>, value: impl AsRef<OsStr>) -> Self {
        self.envs([(name, value)])
    }

    /// Sets variables.
    pub fn envs(mut self, pairs: impl IntoIterator<Item = (impl AsRef<OsStr>, impl AsRef<OsStr>)>) -> Self {
        self.env.extend(pairs.into_iter().map(|(name, value)| (name.as_ref().to_owned(), value.as_ref().to_owned())));
        self
    }

    /// Keeps only the variables whose names pass, of those inherited or set so far.
    pub fn retain_env(mut self, keep: impl Fn(&str) -> bool) -> Self {
        self.env.retain(|name, _| keep(&name.to_string_lossy()));
        self
    }

    /// Puts a folder first on the command's `PATH`.
    pub fn path_first(self, dir: &Path) -> Self {
        let mut path = dir.as_os_str().to_owned();
        if let Some(rest) = self.env.get(OsStr::new("PATH")) {
            path.extend([OsStr::new(":"), rest]);
        }
        self.env("PATH", path)
    }

    /// Stops the command, and all that it started, after this long.
    pub fn timeout(mut self, limit: Duration) -> Self {
        self.timeout = Some(limit);
        self
    }

    /// Appends stdout and stderr to a file.
    pub fn log(mut self, path: impl Into<PathBuf>) -> Self {
        self.stderr = Some(path.into());
        self.stdout.clone_from(&self.stderr);
        self
    }

    /// Appends stdout to a file of its own. Call it after [`Cmd::log`].
    pub fn stdout(mut self, path: impl Into<PathBuf>) -> Self {
        self.stdout = Some(path.into());
        self
    }

    /// Marks a teardown command, which runs even after a request to stop. Give it a timeout.
    pub fn cleanup(mut self) -> Self {
        self.interruptible = false;
        self
    }

    /// The error for a command that ended badly, with the end of its log.
    pub fn failure(&self, what_happened: impl fmt::Display) -> Error {
        let mut problem = what_happened.to_string();
        if let Some(log) = &self.stderr {
            let tail = crate::files::tail(log, 12);
            problem += &format!("{}{tail}\nlog: {}", if tail.is_empty() { "" } else { ":\n" }, log.display());
        }
        Error::Command { command: self.to_string(), problem }
    }

    pub(super) fn not_started(&self, cause: std::io::Error) -> Error {
        let problem = match &self.cwd {
            Some(dir) if !dir.is_dir() => format!("did not start: the folder {} does not exist", dir.display()),
            _ if cause.kind() == std::io::ErrorKind::NotFound => "did not start: the program was not found".to_owned(),
            _ => format!("did not start: {cause}"),
        };
        Error::Command { command: self.to_string(), problem }
    }
}

/// As it would be typed in a shell.
impl fmt::Display for Cmd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = std::iter::once(&self.program).chain(&self.args);
        let words: Vec<String> = words.map(|word| crate::text::shell_word(&word.to_string_lossy())).collect();
        f.write_str(&words.join(" "))
    }
}

fn inherited() -> BTreeMap<OsString, OsString> {
    let from_cargo = |name: &str| {
        (name.starts_with("CARGO") && name != "CARGO_HOME") || name.starts_with("NEXTEST") || name == "RUSTUP_TOOLCHAIN"
    };
    let mut variables: BTreeMap<_, _> =
        env::vars_os().filter(|(name, _)| !from_cargo(&name.to_string_lossy())).collect();
    if let Some(libraries) = variables.remove(OsStr::new("LD_LIBRARY_PATH")) {
        let is_cargos =
            |dir: &PathBuf| dir.ancestors().any(|up| up.join(".cargo-lock").exists() || up.ends_with("toolchains"));
        let own = env::join_paths(env::split_paths(&libraries).filter(|dir| !is_cargos(dir))).unwrap_or_default();
        variables.extend((!own.is_empty()).then(|| ("LD_LIBRARY_PATH".into(), own)));
    }
    variables
}
