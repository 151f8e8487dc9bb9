//! Where a project's own npm packages are, as Node and `npm run` look for them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::Value;
use timetrial::files;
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

/// The size of the package in this folder, with every installed package that it depends on.
pub fn size_with_dependencies(package: &Path) -> u64 {
    let (mut found, mut open) = (BTreeSet::new(), vec![package.to_owned()]);
    // Node follows a link before it looks for dependencies, and pnpm relies on that.
    while let Some(linked) = open.pop() {
        let Some(dir) = linked.canonicalize().ok().filter(|dir| found.insert(dir.clone())) else { continue };
        let manifest: Value = files::read_json(&dir.join("package.json")).unwrap_or_default();
        let lists =
            ["dependencies", "optionalDependencies"].into_iter().filter_map(|key| manifest.get(key)?.as_object());
        open.extend(lists.flat_map(|list| list.keys()).filter_map(|name| package_dir(&dir, name)));
    }
    let outermost = found.iter().filter(|dir| !dir.ancestors().skip(1).any(|above| found.contains(above)));
    outermost.map(|dir| files::size(dir)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_package_counts_each_of_its_dependencies_once_and_no_other_package() {
        let project = tempfile::tempdir().unwrap();
        let needed = [
            ("tool", r#"{"dependencies": {"core": "1", "nested": "1"}, "optionalDependencies": {"absent": "1"}}"#),
            ("tool/node_modules/nested", r#"{"dependencies": {"core": "1"}}"#),
            ("core", r#"{"dependencies": {"tool": "1"}}"#),
        ];
        for (name, manifest) in needed.into_iter().chain([("unrelated", "{}")]) {
            files::write(&project.path().join(format!("node_modules/{name}/package.json")), manifest).unwrap();
        }
        let expected: usize = needed.iter().map(|(_, manifest)| manifest.len()).sum();
        assert_eq!(size_with_dependencies(&project.path().join("node_modules/tool")), expected as u64);
    }
}
