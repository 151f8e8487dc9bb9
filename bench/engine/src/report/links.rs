//! Links from a page to the files around it.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// The folder that a page lies in.
pub struct Links(Option<PathBuf>);

impl Links {
    pub fn from(dir: &Path) -> Self {
        Self(Path::new(".").join(dir).canonicalize().ok())
    }

    /// A relative address, if the file exists.
    pub fn to(&self, file: &Path) -> Option<String> {
        let relative = pathdiff::diff_paths(file.canonicalize().ok()?, self.0.as_ref()?)?;
        Some(percent_encode(relative.as_os_str().as_encoded_bytes(), ESCAPED).to_string())
    }
}
