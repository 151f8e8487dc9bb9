//! The host's JavaScript side, carried in the program.

#[derive(rust_embed::Embed)]
#[folder = "js"]
struct Files;

/// Stands for the text of a file below `js/`. It is worked out when the program is built.
pub(super) fn host_file_hash(path: &str) -> Option<String> {
    Files::get(path).map(|file| hex::encode(file.metadata.sha256_hash()))
}

/// A file below `js/`.
pub fn host_file(path: &str) -> Option<String> {
    Files::get(path).map(|file| String::from_utf8_lossy(&file.data).into_owned())
}
