//! A history on disk: where a run lies says what it counts for.

use std::path::{Path, PathBuf};

use super::Role;
use crate::{Error, Result};

/// What lies in a history's `accepted/`, in its `rejected/` and in the folder itself, in that order and then by name.
/// So of a run that is there twice, the first copy says what it counts for.
pub fn entries(history: &Path) -> Result<Vec<(Role, PathBuf)>> {
    let special = [(Role::Accepted, history.join("accepted")), (Role::Rejected, history.join("rejected"))];
    let mut entries = Vec::new();
    for (role, dir) in special.iter().filter(|(_, dir)| dir.is_dir()).chain([&(Role::Usual, history.to_owned())]) {
        let listed = dir.read_dir().and_then(|all| all.map(|entry| Ok(entry?.path())).collect::<std::io::Result<_>>());
        let mut paths: Vec<PathBuf> = listed.map_err(Error::io("list", dir))?;
        // Hidden files, such as the `._*` of macOS, are nobody's runs.
        paths.retain(|path| !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")));
        paths.retain(|path| special.iter().all(|(_, special)| path != special));
        paths.sort();
        entries.extend(paths.into_iter().map(|path| (*role, path)));
    }
    Ok(entries)
}
