//! The exit codes that all three programs use.

use std::fmt::Display;
use std::process::ExitCode;

use crate::{interrupt, note, terminal};

/// The work failed, or something that the user named is missing.
pub const FAILED: u8 = 1;
/// Wrong usage, or runs that cannot be read or compared.
pub const USAGE: u8 = 2;
/// Trials failed under `cargo test`.
pub const TRIALS_FAILED: u8 = 101;
/// A signal, or cargo's disappearance, stopped the work.
pub const INTERRUPTED: u8 = 130;

/// Prints the error and gives `code`, or [`INTERRUPTED`] after a signal.
pub fn with_error(error: impl Display, code: u8) -> ExitCode {
    note!("error: {error}");
    ExitCode::from(if interrupt::signalled() { INTERRUPTED } else { code })
}

/// The code that a program ends with: `code`, but [`FAILED`] in place of success if stdout could not be written.
pub fn after_output(code: ExitCode) -> ExitCode {
    if code == ExitCode::SUCCESS && terminal::failed() { ExitCode::from(FAILED) } else { code }
}
