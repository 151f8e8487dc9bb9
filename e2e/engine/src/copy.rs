//! Copies of a user's folders for an agent to work in.

use std::fs;
use std::path::Path;

use timetrial::{Error, Result, files};
use walkdir::WalkDir;

/// Copies a file or a folder, with what its links point at in place of the links, so that no write to the copy reaches
/// the original. Links that dangle or loop are left out, and so is a folder that holds `to`.
pub(crate) fn copy_contents(from: &Path, to: &Path, mut is_left_out: impl FnMut(&Path) -> bool) -> Result<()> {
    let holds_target = |entry: &walkdir::DirEntry| {
        let is_folder = entry.depth() > 0 && entry.file_type().is_dir();
        is_folder && entry.path().canonicalize().is_ok_and(|real| to.starts_with(real))
    };
    let walk = WalkDir::new(from).follow_links(true).into_iter();
    for entry in walk.filter_entry(|entry| !is_left_out(entry.path()) && !holds_target(entry)) {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) if error.depth() > 0 && error.path().is_some_and(Path::is_symlink) => continue,
            Err(error) => return Err(Error::io("copy", from)(error.into())),
        };
        let inside = entry.path().strip_prefix(from).unwrap_or(entry.path());
        let target = if entry.depth() == 0 { to.to_owned() } else { to.join(inside) };
        if entry.file_type().is_dir() {
            files::create_dir(&target)?;
        } else if entry.file_type().is_file() {
            files::create_dir(target.parent().unwrap_or(to))?;
            files::remove(&target)?;
            fs::copy(entry.path(), &target).map_err(Error::io("copy", entry.path()))?;
        }
    }
    Ok(())
}
