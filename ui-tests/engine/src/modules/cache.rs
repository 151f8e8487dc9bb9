//! Compiled modules on disk, found by a hash of all that went into them. Deleting it loses nothing but time.

use std::cell::Cell;
use std::fs;
use std::path::{Path, PathBuf};

use timetrial::files;
use timetrial::project::Project;

/// Goes up when the same input compiles to something else.
const REVISION: &str = "2";

/// Ends each entry, to show a file that was cut short or damaged.
fn checksum(contents: &[u8]) -> [u8; 4] {
    crc32fast::hash(contents).to_le_bytes()
}

#[derive(Debug)]
pub struct Cache {
    dir: PathBuf,
    hits: Cell<u32>,
    misses: Cell<u32>,
}

impl Cache {
    pub fn at(dir: PathBuf) -> Self {
        Self { dir, hits: Cell::new(0), misses: Cell::new(0) }
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    pub fn dir_of(project: &Project) -> PathBuf {
        project.state_dir().join("ui/cache")
    }

    pub fn key(inputs: &[&str]) -> String {
        // SAFETY: QuickJS returns a constant C string.
        let engine = unsafe { std::ffi::CStr::from_ptr(rquickjs::qjs::JS_GetVersion()) }.to_string_lossy();
        let versions = format!("{REVISION} {} {engine}", env!("CARGO_PKG_VERSION"));
        files::digest_entries(inputs.iter().map(|input| (versions.as_str(), input.as_bytes())))
    }

    /// An entry, unless it is absent or damaged.
    pub fn get(&self, key: &str) -> Option<Vec<u8>> {
        let intact = |mut entry: Vec<u8>| {
            let (contents, stored) = entry.split_last_chunk()?;
            let length = (*stored == checksum(contents)).then_some(contents.len())?;
            entry.truncate(length);
            Some(entry)
        };
        fs::read(self.dir.join(key)).ok().and_then(intact).inspect(|_| self.hits.update(|count| count + 1))
    }

    /// A cache that cannot be written only makes the next run slower.
    pub fn put(&self, key: &str, contents: &[u8]) {
        self.misses.update(|count| count + 1);
        let _ = files::write(&self.dir.join(key), [contents, &checksum(contents)].concat());
    }

    /// How many entries were found, and how many had to be made.
    #[cfg(feature = "automation")]
    pub fn usage(&self) -> (u32, u32) {
        (self.hits.get(), self.misses.get())
    }
}
