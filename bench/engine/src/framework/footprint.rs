//! How much a framework asks a team to write and to install.

use std::collections::BTreeSet;
use std::path::PathBuf;

use timetrial::files;

use super::{Profile, Setup, sources};
use crate::npm;
use crate::results::Footprint;

/// `reported` are the test files that its reports name. `None` if nothing tells its tests from the rest of a project.
pub fn footprint(setup: &Setup, profile: &Profile, reported: &BTreeSet<String>) -> Option<Footprint> {
    let mut footprint = Footprint::default();
    let paths: Vec<PathBuf> = if profile.shares_folder {
        let note = "Only the files that its report names count as tests, and its dependencies are the whole project's.";
        footprint.notes.push(note.to_owned());
        reported.iter().map(|name| setup.source.join(name)).collect()
    } else {
        sources::list(&setup.source.join(profile.tests_dir))
    };
    for bytes in paths.iter().filter(|path| sources::is_code(path)).filter_map(|path| files::read(path).ok()) {
        footprint.test_source_bytes += bytes.len() as u64;
        footprint.test_source_loc +=
            String::from_utf8_lossy(&bytes).lines().filter(|line| is_code(line)).count() as u64;
    }
    if profile.shares_folder && footprint.test_source_bytes == 0 {
        return None;
    }
    let modules = setup.modules.clone().unwrap_or_else(|| setup.source.join("node_modules"));
    footprint.deps_bytes = modules.is_dir().then(|| files::size(&modules));
    footprint.binary_bytes =
        profile.program.as_ref().and_then(|name| Some(npm::size_with_dependencies(&setup.package_dir(name)?)));
    Some(footprint)
}

fn is_code(line: &str) -> bool {
    let line = line.trim();
    !line.is_empty() && !["//", "#", "/*", "*"].iter().any(|comment| line.starts_with(comment))
}
