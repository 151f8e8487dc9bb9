//! The host's JavaScript side, carried in the program.

#[derive(rust_embed::Embed)]
#[folder = "js"]
struct Files;

/// A file below `js/`.
pub fn host_file(path: &str) -> Option<String> {
    Files::get(path).map(|file| String::from_utf8_lossy(&file.data).into_owned())
}
