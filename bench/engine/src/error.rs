//! The engine's failures, told apart by what the user should do about them.

use timetrial::exit;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Support(#[from] timetrial::Error),
    /// The command line or the manifest is wrong, or runs cannot be read or compared.
    #[error("{0}")]
    Usage(String),
    /// The work itself failed.
    #[error("{0}")]
    Failed(String),
    /// The app failed, through no framework's fault, and the run cannot go on.
    #[error("{0}")]
    Broken(String),
    /// The device ended during a turn.
    #[error("{0}")]
    DeviceDied(String),
    /// A framework cannot drive this app on this device.
    #[error("{0}")]
    Unsupported(String),
}

impl Error {
    pub fn usage(problem: impl ToString) -> Self {
        Self::Usage(problem.to_string())
    }

    /// A tool that is not installed, with the way to get it.
    pub fn missing(what: impl Into<String>, fix: impl Into<String>) -> Self {
        timetrial::Error::Missing { what: what.into(), fix: fix.into() }.into()
    }

    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Support(timetrial::Error::Missing { .. }))
    }

    pub fn is_interrupt(&self) -> bool {
        matches!(self, Self::Support(timetrial::Error::Interrupted))
    }

    pub fn exit_code(&self) -> u8 {
        if matches!(self, Self::Usage(_)) { exit::USAGE } else { exit::FAILED }
    }
}
