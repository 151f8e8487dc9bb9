//! Takes a reading at a fixed interval, for memory and for charts.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// Readings being taken in the background. Dropping it ends them.
#[derive(Debug)]
pub struct Sampler<T> {
    stop: mpsc::Sender<()>,
    thread: JoinHandle<Vec<T>>,
}

impl<T: Send + 'static> Sampler<T> {
    /// Calls `read` every `interval`, the first time after half of one. Readings never overlap.
    ///
    /// It has a thread of its own, since a reading may block on a device for seconds.
    pub fn start(interval: Duration, mut read: impl FnMut() -> T + Send + 'static) -> Self {
        let (stop, stopped) = mpsc::channel();
        let thread = thread::spawn(move || {
            let (mut readings, mut due) = (Vec::new(), Instant::now() + interval / 2);
            while stopped.recv_timeout(due.saturating_duration_since(Instant::now())) == Err(RecvTimeoutError::Timeout)
            {
                readings.push(read());
                due = (due + interval).max(Instant::now());
            }
            readings
        });
        Self { stop, thread }
    }

    /// Ends the sampling and gives the readings.
    pub fn finish(self) -> Vec<T> {
        drop(self.stop);
        self.thread.join().unwrap_or_default()
    }
}
