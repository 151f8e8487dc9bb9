//! The one error type of this crate.

use std::io;
use std::path::{Path, PathBuf};

/// A result with this crate's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Why something failed. The message is complete: it holds the cause and, where there is one, the fix.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file system refused.
    #[error("cannot {action} {}: {cause}", path.display())]
    Io {
        /// What was tried, as a verb.
        action: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// The system's answer.
        cause: io::Error,
    },
    /// A file does not hold what it should.
    #[error("{}: {problem}", path.display())]
    Content {
        /// The file.
        path: PathBuf,
        /// What is wrong, and where in the file.
        problem: String,
    },
    /// A command did not start, or did not end well.
    #[error("`{command}` {problem}")]
    Command {
        /// The command line.
        command: String,
        /// What happened, with the end of its output.
        problem: String,
    },
    /// A tool is not installed.
    #[error("{what}. {fix}")]
    Missing {
        /// What is missing.
        what: String,
        /// How to get it.
        fix: String,
    },
    /// Files that we did not write are where our output would go.
    #[error("{} holds {}, which Timetrial did not write and will not touch. Choose another folder, or move {}",
        dir.display(), some_of(files), if files.len() == 1 { "it" } else { "them" })]
    NotOurs {
        /// The folder for the output.
        dir: PathBuf,
        /// The files, relative to it.
        files: Vec<PathBuf>,
    },
    /// Browsers are installed, and none of them started.
    #[error("no browser started:\n{problem}")]
    NoBrowser {
        /// What happened to each.
        problem: String,
    },
    /// A signal asked us to stop.
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    /// For `map_err`: `fs::read(path).map_err(Error::io("read", path))`.
    pub fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { action, path: path.to_owned(), cause }
    }

    /// A problem with what a file holds.
    pub fn content(path: &Path, problem: impl ToString) -> Self {
        Self::Content { path: path.to_owned(), problem: problem.to_string() }
    }
}

fn some_of(files: &[PathBuf]) -> String {
    const SHOWN: usize = 8;
    let names: Vec<_> = files.iter().take(SHOWN).map(|file| file.to_string_lossy()).collect();
    match files.len().saturating_sub(SHOWN) {
        0 => names.join(", "),
        rest => format!("{} and {rest} more", names.join(", ")),
    }
}
