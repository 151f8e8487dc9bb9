//! The lock that keeps two timed runs on one machine apart, whichever checkout, user or `TMPDIR` they have.

use std::fs::{File, Permissions};
use std::os::unix::fs::{FileExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::{env, process};

use super::Lock;
use crate::{Result, host, text};

/// Names another file, for runs that need not wait for the rest, such as tests of a harness.
const VARIABLE: &str = "TIMETRIAL_TIMING_LOCK";
const FILE_NAME: &str = "timetrial-timing.lock";
/// What the file starts with, before the holder's pid.
const PREFIX: &str = "timetrial process ";

impl Lock {
    /// Waits until no other timed run is in progress, and says which one it waits for.
    pub fn timing() -> Result<Self> {
        Self::timing_at(&path())
    }

    fn timing_at(path: &Path) -> Result<Self> {
        share(path);
        let lock = match Self::try_acquire(path)? {
            Some(lock) => lock,
            // A run that a timed run started is part of what that one measures, and would wait for ever.
            None if holder_pid(path).is_some_and(host::is_ancestor) => return Ok(Self::covered()),
            None => Self::wait(path, || {
                let holder = holder(path).map_or_else(String::new, |holder| format!(": process {holder}"));
                format!("waiting for another timed run{holder} (it holds {})", path.display())
            })?,
        };
        sign(path);
        Ok(lock)
    }
}

fn path() -> PathBuf {
    let named = env::var_os(VARIABLE).filter(|path| !path.is_empty());
    named.map(PathBuf::from).unwrap_or_else(|| {
        let shared = Path::new("/tmp").join(FILE_NAME);
        share(&shared);
        // A sandbox may have no /tmp that we can write to.
        if File::open(&shared).is_ok() { shared } else { env::temp_dir().join(FILE_NAME) }
    })
}

/// Creates the file so that every user can lock and sign it, whatever our umask is.
fn share(path: &Path) {
    if let Ok(file) = File::create_new(path) {
        let _ = file.set_permissions(Permissions::from_mode(0o666));
    }
}

/// Writes who we are into the file, unless it holds something else. Any user can read it, so arguments are left out.
fn sign(path: &Path) {
    let Ok(file) = File::options().write(true).custom_flags(libc::O_NOFOLLOW).open(path) else { return };
    if holder(path).is_none() && !file.metadata().is_ok_and(|metadata| metadata.len() == 0) {
        return;
    }
    let program = env::current_exe().unwrap_or_default();
    let line = format!(
        "{PREFIX}{}, {} in {}, since {}\n",
        process::id(),
        program.file_name().unwrap_or_default().display(),
        env::current_dir().unwrap_or_default().display(),
        jiff::Timestamp::now().strftime("%F %T UTC")
    );
    let _ = file.write_all_at(line.as_bytes(), 0).and_then(|()| file.set_len(line.len() as u64));
}

fn holder(path: &Path) -> Option<String> {
    let signature = super::read_text(path).ok()?;
    Some(text::truncate(&text::one_line(signature.strip_prefix(PREFIX)?), 300))
}

fn holder_pid(path: &Path) -> Option<u32> {
    holder(path)?.split_once(',')?.0.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_names_its_holder_and_one_with_other_contents_keeps_them() {
        let dir = tempfile::tempdir().unwrap();
        let (ours, theirs) = (dir.path().join("lock"), dir.path().join("notes.txt"));
        let _held = Lock::timing_at(&ours).unwrap();
        assert_eq!(holder_pid(&ours), Some(process::id()));
        assert!(Lock::try_acquire(&ours).unwrap().is_none());

        crate::files::write(&theirs, "notes").unwrap();
        let _held = Lock::timing_at(&theirs).unwrap();
        assert_eq!(crate::files::read_text(&theirs).unwrap(), "notes");
    }
}
