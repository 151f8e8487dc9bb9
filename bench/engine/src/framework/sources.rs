//! Which of the files in a framework's folder people wrote, as far as their names tell.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::suites::GENERATED;

const CODE: [&str; 16] =
    ["ts", "tsx", "mts", "js", "jsx", "mjs", "cjs", "yaml", "yml", "ad", "py", "rb", "sh", "feature", "java", "kt"];
const PACKAGE_FILES: [&str; 3] = ["package.json", "package-lock.json", "yarn.lock"];
/// Where builds and runners usually write.
const OUTPUT: [&str; 7] = ["target", "dist", "build", "coverage", "playwright-report", "tests_output", "artifacts"];
/// A `race` can start in any folder, even a home folder. No more entries than this are looked at.
const MAX_ENTRIES: usize = 20_000;

pub fn is_code(path: &Path) -> bool {
    CODE.iter().any(|extension| path.extension() == Some(extension.as_ref()))
}

/// The code and package files below `dir`, in a fixed order. Reports and logs that a framework writes are none.
pub fn list(dir: &Path) -> Vec<PathBuf> {
    let is_skipped = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_output = name.starts_with('.') || GENERATED.iter().chain(&OUTPUT).any(|output| *output == name);
        entry.depth() > 0 && entry.file_type().is_dir() && is_output
    };
    let entries = WalkDir::new(dir).sort_by_file_name().into_iter().filter_entry(|entry| !is_skipped(entry));
    let paths = entries.take(MAX_ENTRIES).flatten().map(DirEntry::into_path);
    paths
        .filter(|path| (is_code(path) || PACKAGE_FILES.iter().any(|name| path.ends_with(name))) && path.is_file())
        .collect()
}
