//! Locks between processes, which the system releases however the holder ends.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};

use crate::{Error, Result, interrupt, note};

/// An exclusive lock, held until it is dropped.
#[derive(Debug)]
#[must_use]
pub struct Lock(Option<File>);

impl Lock {
    /// Takes the lock if nobody holds it.
    pub fn try_acquire(path: &Path) -> Result<Option<Self>> {
        super::create_parent(path)?;
        // Opening for reading first lets us lock a file that another user made.
        let file = File::open(path).or_else(|_| File::create(path)).map_err(Error::io("lock", path))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Self(Some(file)))),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(cause)) => Err(Error::io("lock", path)(cause)),
        }
    }

    /// Waits for the lock. After a request to stop it waits only briefly, enough to save results.
    pub fn acquire(path: &Path) -> Result<Self> {
        Self::wait(path, || format!("waiting for another process to release {}", path.display()))
    }

    /// [`Lock::acquire`], which says `why` if it takes long.
    pub(super) fn wait(path: &Path, why: impl Fn() -> String) -> Result<Self> {
        let started = Instant::now();
        let mut told = false;
        loop {
            if let Some(lock) = Self::try_acquire(path)? {
                return Ok(lock);
            }
            if started.elapsed() > Duration::from_secs(2) {
                interrupt::check()?;
                if !std::mem::replace(&mut told, true) {
                    note!("{}", why());
                }
            }
            std::thread::sleep(Duration::from_millis(if told { 250 } else { 20 }));
        }
    }

    /// Stands for a lock that the process which started us holds.
    pub(super) fn covered() -> Self {
        Self(None)
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing is not enough while a child forked by another thread still shares the descriptor.
        let _ = self.0.as_ref().map(File::unlock);
    }
}
