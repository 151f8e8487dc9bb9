//! Reading, atomic writing, locking, copying and hashing files, with errors that name the path.

mod lock;
mod output;
mod timing;
mod tree;

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use lock::Lock;
pub use output::Output;
pub use tree::{Digest, copy_tree, digest, digest_entries, list, remove, replace_dir, sha256, size};

use crate::{Error, Result, project, text};

/// The largest file that is read whole.
pub const MAX_BYTES: u64 = 256 << 20;

/// Reads a whole file of at most [`MAX_BYTES`].
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let file = File::open(path).map_err(Error::io("read", path))?;
    let too_large = file.metadata().is_ok_and(|metadata| metadata.len() > MAX_BYTES)
        || file.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(Error::io("read", path))? as u64 > MAX_BYTES;
    if too_large {
        return Err(Error::content(path, format!("larger than the limit of {}", text::bytes(MAX_BYTES as f64))));
    }
    Ok(bytes)
}

/// Reads text: UTF-8, or what a byte order mark says. Anything else is an error.
pub fn read_text(path: &Path) -> Result<String> {
    match encoding_rs::UTF_8.decode(&read(path)?) {
        (text, _, false) => Ok(text.into_owned()),
        (_, encoding, true) => Err(Error::content(path, format!("not valid {}; save it as UTF-8", encoding.name()))),
    }
}

/// Reads JSON, nested at most 128 deep. An error gives the field's path, line and column.
pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    parse_json(&read_text(path)?).map_err(|problem| Error::content(path, problem))
}

/// [`read_json`] for text in hand.
pub fn parse_json<T: DeserializeOwned>(json: &str) -> std::result::Result<T, String> {
    let mut deserializer = serde_json::Deserializer::from_str(json);
    let value = serde_path_to_error::deserialize(&mut deserializer).map_err(|error| error.to_string())?;
    deserializer.end().map(|()| value).map_err(|error| error.to_string())
}

/// The last lines of a log that are not blank, without escape codes. Empty if there is no such file.
pub fn tail(path: &Path, lines: usize) -> String {
    let mut bytes = Vec::new();
    if let Ok(mut file) = File::open(path) {
        let _ = file.seek(SeekFrom::End(-16_384));
        let _ = file.read_to_end(&mut bytes);
    }
    text::last_lines(&String::from_utf8_lossy(&bytes), lines)
}

/// Creates a folder and its parents. Whatever first needs a project's `.bench/` also hides it from git.
pub fn create_dir(dir: &Path) -> Result<()> {
    let state_dir = project::unhidden_state_dir(dir);
    fs::create_dir_all(dir).map_err(Error::io("create", dir))?;
    if let Some(state_dir) = state_dir {
        project::hide_from_git(state_dir);
    }
    Ok(())
}

/// Creates the folder that `path` lies in, and gives it.
pub(crate) fn create_parent(path: &Path) -> Result<&Path> {
    let parent = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    create_dir(parent).map(|()| parent)
}

/// Writes a file so that a reader sees the old contents or the new, never a part. Creates its folder.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let parent = create_parent(path)?;
    // Renaming over a device or a pipe, as in `--out /dev/stdout`, would replace it.
    if fs::symlink_metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return fs::write(path, contents).map_err(Error::io("write", path));
    }
    let write = || {
        let mut file = tempfile::Builder::new().permissions(fs::Permissions::from_mode(0o666)).tempfile_in(parent)?;
        file.write_all(contents.as_ref())?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(Error::io("write", path))
}

/// [`write`] for indented JSON that ends in a newline.
pub fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    let json = serde_json::to_string_pretty(value).map_err(|error| Error::content(path, error))?;
    write(path, json + "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_as_json(bytes: &[u8]) -> Result<std::collections::BTreeMap<String, Vec<u8>>> {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("deep/file.json");
        write(&path, bytes).unwrap();
        read_json(&path)
    }

    #[test]
    fn a_byte_order_mark_changes_nothing() {
        let utf16: Vec<u8> = "\u{feff}{\"é\": [1]}\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(read_as_json(&utf16).unwrap()["é"], [1]);
        assert_eq!(read_as_json("\u{feff}{\"é\": [1]}".as_bytes()).unwrap()["é"], [1]);
    }

    #[test]
    fn errors_name_the_place_or_the_encoding() {
        let error = read_as_json(b"{\n\"a\": [1, \"x\"]}").unwrap_err().to_string();
        assert!(error.contains("file.json: a[1]: invalid type") && error.contains("line 2"), "{error}");
        assert!(read_as_json(b"{\"\xe9\": []}").unwrap_err().to_string().contains("save it as UTF-8"));
        assert!(read_as_json(b"{} {}").unwrap_err().to_string().contains("trailing characters"));
    }

    #[test]
    fn a_file_past_the_limit_is_refused() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(MAX_BYTES + 1).unwrap();
        assert!(read(file.path()).unwrap_err().to_string().contains("limit of 256.0 MB"));
    }
}
