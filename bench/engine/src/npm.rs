//! Where a project's own npm packages are, as Node and `npm run` look for them.

use std::path::{Path, PathBuf};

use timetrial::process::Cmd;

/// The `node_modules/.bin` of a folder and of those above it, nearest first.
pub fn program_dirs(dir: &Path) -> Vec<PathBuf> {
    dir.ancestors().map(|dir| dir.join("node_modules/.bin")).filter(|bin| bin.is_dir()).collect()
}

/// The command with these folders first on its `PATH`.
pub fn with_programs(cmd: Cmd, dirs: &[PathBuf]) -> Cmd {
    dirs.iter().rev().fold(cmd, |cmd, dir| cmd.path_first(dir))
}

/// The folder of a package that is installed for `dir`.
pub fn package_dir(dir: &Path, package: &str) -> Option<PathBuf> {
    dir.ancestors().map(|dir| dir.join("node_modules").join(package)).find(|dir| dir.join("package.json").is_file())
}
