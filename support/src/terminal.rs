//! Output that survives a closed pipe or terminal, where `println!` would panic and skip the teardown.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::process::Sampler;

static FAILED: AtomicBool = AtomicBool::new(false);

/// Writes a line of progress to stderr, like `eprintln!`.
#[macro_export]
macro_rules! note {
    ($($arguments:tt)*) => { $crate::terminal::note(&format!($($arguments)*)) };
}

/// Writes a line to stderr, without any escape codes that outside text may have brought.
pub fn note(line: &str) {
    let _ = io::stderr().write_all((crate::text::plain(line) + "\n").as_bytes());
}

/// Writes a command's result to stdout as it is. If that fails, the error is printed and the work goes on, so that
/// teardown still runs; [`crate::exit::after_output`] then gives the exit code.
pub fn print(text: &str) {
    let mut out = io::stdout().lock();
    check(out.write_all(text.as_bytes()).and_then(|()| out.flush()));
}

/// A closed pipe is no failure: its reader, such as `head`, has all that it wants.
pub(crate) fn check(written: io::Result<()>) {
    if let Err(cause) = written
        && cause.kind() != io::ErrorKind::BrokenPipe
        && !FAILED.swap(true, Ordering::SeqCst)
    {
        note(&format!("error: cannot write to standard output: {cause}"));
    }
}

pub(crate) fn failed() -> bool {
    FAILED.load(Ordering::SeqCst)
}

/// Says on stderr that slow work is still going on, until it is dropped.
#[derive(Debug)]
#[must_use]
pub struct Progress {
    _ticks: Sampler<()>,
}

impl Progress {
    /// Prints a line such as `still installing playwright (30 s)` after 10 seconds, and then every 20.
    pub fn start(doing: impl Into<String>) -> Self {
        let (doing, started) = (doing.into(), Instant::now());
        let tick = move || note(&format!("still {doing} ({} s)", started.elapsed().as_secs()));
        Self { _ticks: Sampler::start(Duration::from_secs(20), tick) }
    }
}
