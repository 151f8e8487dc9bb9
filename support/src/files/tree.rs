//! Whole folders: listing, hashing, measuring, copying and replacing them.

use std::fs;
use std::io::ErrorKind;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use sha2::{Digest as _, Sha256};
use walkdir::WalkDir;

use crate::{Error, Result};

/// The identity of a file or folder.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Digest {
    /// Lower-case hexadecimal.
    pub sha256: String,
    /// The length of the contents.
    pub bytes: u64,
}

/// Everything below `dir` but folders, as sorted relative paths. Entries named in `skip` are left out at any depth.
pub fn list(dir: &Path, skip: &[&str]) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in WalkDir::new(dir).min_depth(1).into_iter().filter_entry(|entry| !skipped(entry, skip)) {
        let entry = entry.map_err(|error| Error::io("list", dir)(error.into()))?;
        if !entry.file_type().is_dir() {
            paths.extend(entry.path().strip_prefix(dir).map(Path::to_owned));
        }
    }
    paths.sort_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    Ok(paths)
}

fn skipped(entry: &walkdir::DirEntry, skip: &[&str]) -> bool {
    skip.iter().any(|name| entry.file_name() == *name)
}

/// The SHA-256 of some bytes, in hexadecimal.
pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// Hashes a file as it is, and a folder as [`digest_entries`] does, with a link's target for its contents.
pub fn digest(path: &Path, skip: &[&str]) -> Result<Digest> {
    if !path.is_dir() {
        let contents = fs::read(path).map_err(Error::io("read", path))?;
        return Ok(Digest { sha256: sha256(&contents), bytes: contents.len() as u64 });
    }
    let (mut hasher, mut bytes) = (Sha256::new(), 0);
    for name in list(path, skip)? {
        let file = path.join(&name);
        let link = fs::read_link(&file).map(|target| target.into_os_string().into_vec());
        let contents = link.or_else(|_| fs::read(&file)).map_err(Error::io("read", &file))?;
        feed(&mut hasher, name.as_os_str().as_bytes(), &contents);
        bytes += contents.len() as u64;
    }
    Ok(Digest { sha256: hex::encode(hasher.finalize()), bytes })
}

/// Hashes named contents in order, each as its name, a NUL, its length in decimal, a NUL and its bytes.
pub fn digest_entries<'a>(entries: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> String {
    let mut hasher = Sha256::new();
    for (name, contents) in entries {
        feed(&mut hasher, name.as_bytes(), contents);
    }
    hex::encode(hasher.finalize())
}

fn feed(hasher: &mut Sha256, name: &[u8], contents: &[u8]) {
    hasher.update(name);
    hasher.update(format!("\0{}\0", contents.len()));
    hasher.update(contents);
}

/// The bytes in the files at or below `path`; 0 if there is nothing.
pub fn size(path: &Path) -> u64 {
    let files = WalkDir::new(path).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    files.filter_map(|entry| entry.metadata().ok()).map(|metadata| metadata.len()).sum()
}

/// Copies a file or a folder, keeping modes and links. Entries named in `skip` are left out at any depth.
pub fn copy_tree(from: &Path, to: &Path, skip: &[&str]) -> Result<()> {
    super::create_parent(to)?;
    for entry in WalkDir::new(from).into_iter().filter_entry(|entry| entry.depth() == 0 || !skipped(entry, skip)) {
        let entry = entry.map_err(|error| Error::io("copy", from)(error.into()))?;
        let source = entry.path();
        let target: PathBuf = to.join(source.strip_prefix(from).unwrap_or(source)).components().collect();
        let copied = if entry.depth() > 0 && entry.path_is_symlink() {
            fs::read_link(source).and_then(|link| std::os::unix::fs::symlink(link, &target))
        } else if source.is_dir() {
            fs::create_dir_all(&target)
        } else {
            fs::copy(source, &target).map(drop)
        };
        copied.map_err(Error::io("copy", source))?;
    }
    Ok(())
}

/// Deletes a file, link or folder, if it is there.
pub fn remove(path: &Path) -> Result<()> {
    let removed = fs::symlink_metadata(path)
        .and_then(|metadata| if metadata.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) });
    match removed {
        Err(cause) if cause.kind() != ErrorKind::NotFound => Err(Error::io("delete", path)(cause)),
        _ => Ok(()),
    }
}

/// Has `fill` make the new contents in `<dir>.tmp`, and puts them in place only if it succeeds.
pub fn replace_dir<T, E: From<Error>>(
    dir: &Path,
    fill: impl FnOnce(&Path) -> std::result::Result<T, E>,
) -> std::result::Result<T, E> {
    let staging = dir.with_added_extension("tmp");
    remove(&staging)?;
    super::create_dir(&staging)?;
    let value = fill(&staging).inspect_err(|_| drop(remove(&staging)))?;
    remove(dir)?;
    fs::rename(&staging, dir).map_err(Error::io("replace", dir))?;
    Ok(value)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::write;

    #[test]
    fn a_copy_has_the_digest_of_the_documented_byte_stream() {
        let dir = tempfile::tempdir().unwrap();
        let (from, to) = (dir.path().join("from"), dir.path().join("to"));
        for (name, contents) in [("a/b", "one"), ("a.txt", "three"), ("node_modules/x", "skipped")] {
            write(&from.join(name), contents).unwrap();
        }
        copy_tree(&from, &to, &["node_modules"]).unwrap();
        let expected = Digest { sha256: sha256("a.txt\x005\0threea/b\x003\0one"), bytes: 8 };
        assert_eq!(digest(&to, &[]).unwrap(), expected);
        assert_eq!(digest(&from, &["node_modules"]).unwrap(), expected);
    }

    #[test]
    fn a_failed_replacement_keeps_the_old_folder() {
        let dir = tempfile::tempdir().unwrap();
        let pin = dir.path().join("pin");
        write(&pin.join("old"), "").unwrap();
        let failed = replace_dir(&pin, |staging| write(&staging.join("new"), "").and(Err::<(), _>(Error::Interrupted)));
        assert!(failed.is_err());
        assert_eq!(list(dir.path(), &[]).unwrap(), [PathBuf::from("pin/old")]);
    }
}
