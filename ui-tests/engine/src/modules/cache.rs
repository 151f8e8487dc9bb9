//! Compiled modules on disk, found by a hash of all that went into them. Deleting it loses nothing but time.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use timetrial::files;
use timetrial::project::Project;
use xxhash_rust::xxh3::Xxh3Default;

/// Goes up when the same input compiles to something else.
const REVISION: &str = "2";

/// Ends each entry, to show a file that was cut short or damaged.
fn checksum(contents: &[u8]) -> [u8; 4] {
    crc32fast::hash(contents).to_le_bytes()
}

#[derive(Debug, Default)]
struct Batch {
    known: HashMap<String, Vec<u8>>,
    asked: BTreeSet<String>,
    served: usize,
}

#[derive(Debug)]
pub struct Cache {
    dir: PathBuf,
    batch: RefCell<Option<Batch>>,
    hits: Cell<u32>,
    misses: Cell<u32>,
}

impl Cache {
    pub fn at(dir: PathBuf) -> Self {
        Self { dir, batch: RefCell::default(), hits: Cell::new(0), misses: Cell::new(0) }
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
        // Every start hashes all of an app's code, so the hash has to be a quick one.
        let mut hasher = Xxh3Default::new();
        for input in [REVISION, env!("CARGO_PKG_VERSION"), &engine].iter().chain(inputs) {
            hasher.update(&input.len().to_le_bytes());
            hasher.update(input.as_bytes());
        }
        format!("{:032x}", hasher.digest128())
    }

    fn read(&self, key: &str) -> Option<Vec<u8>> {
        let mut entry = fs::read(self.dir.join(key)).ok()?;
        let (contents, stored) = entry.split_last_chunk()?;
        let length = (*stored == checksum(contents)).then_some(contents.len())?;
        entry.truncate(length);
        Some(entry)
    }

    /// A cache that cannot be written only makes the next run slower.
    fn write(&self, key: &str, contents: &[u8]) {
        let _ = files::write(&self.dir.join(key), [contents, &checksum(contents)].concat());
    }

    /// An entry, unless it is absent or damaged.
    pub fn get(&self, key: &str) -> Option<Vec<u8>> {
        let batched = self.batch.borrow_mut().as_mut().and_then(|batch| {
            batch.asked.insert(key.to_owned());
            batch.known.remove(key).inspect(|_| batch.served += 1)
        });
        batched.or_else(|| self.read(key)).inspect(|_| self.hits.update(|count| count + 1))
    }

    pub fn put(&self, key: &str, contents: &[u8]) {
        self.misses.update(|count| count + 1);
        self.write(key, contents);
    }

    /// Runs work that asks for the same many small entries each time. They are also kept together, and read at once.
    pub fn batched<T>(&self, name: &str, work: impl FnOnce() -> T) -> T {
        let key = Self::key(&["batch", name]);
        let stored = self.read(&key).unwrap_or_default();
        let known: Vec<(String, &[u8])> = postcard::from_bytes(&stored).unwrap_or_default();
        let known = known.into_iter().map(|(key, contents)| (key, contents.to_vec())).collect();
        drop(stored);
        self.batch.replace(Some(Batch { known, ..Batch::default() }));
        let result = work();
        if let Some(batch) = self.batch.take().filter(|batch| batch.served < batch.asked.len()) {
            let entries = Vec::from_iter(batch.asked.iter().filter_map(|key| Some((key, self.read(key)?))));
            self.write(&key, &postcard::to_allocvec(&entries).unwrap_or_default());
        }
        result
    }

    /// How many entries were found, and how many had to be made.
    #[cfg(feature = "automation")]
    pub fn usage(&self) -> (u32, u32) {
        (self.hits.get(), self.misses.get())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_batch_stands_in_for_its_entries_and_follows_what_is_asked_for() {
        let dir = tempfile::tempdir().unwrap();
        let cache = Cache::at(dir.path().to_owned());
        let ask = |keys: [&str; 2]| cache.batched("start", || keys.map(|key| cache.get(key)));
        let long = Vec::from_iter((0..=255).cycle().take(1000));
        for (key, contents) in [("a", &long[..]), ("b", b""), ("c", b"three")] {
            cache.put(key, contents);
        }
        assert_eq!(ask(["a", "b"]), [Some(long.clone()), Some(Vec::new())]);
        assert_eq!(ask(["a", "c"]), [Some(long.clone()), Some(b"three".to_vec())]);
        for key in ["a", "b", "c"] {
            files::remove(&dir.path().join(key)).unwrap();
        }
        assert_eq!(ask(["a", "c"]), [Some(long.clone()), Some(b"three".to_vec())]);
        assert_eq!(ask(["a", "b"]), [Some(long), None]);
    }
}
