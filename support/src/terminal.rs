//! Output that survives a closed pipe or terminal, where `println!` would panic and skip the teardown.

use std::io::{self, Write};

/// Writes a line of progress to stderr, like `eprintln!`.
#[macro_export]
macro_rules! note {
    ($($arguments:tt)*) => { $crate::terminal::note(&format!($($arguments)*)) };
}

/// Writes a line to stderr, without any escape codes that outside text may have brought.
pub fn note(line: &str) {
    let _ = io::stderr().write_all((crate::text::plain(line) + "\n").as_bytes());
}

/// Writes a command's result to stdout as it is.
pub fn print(text: &str) {
    let mut out = io::stdout().lock();
    let _ = out.write_all(text.as_bytes()).and_then(|()| out.flush());
}
