//! How much a framework asks a team to write and to install.

use timetrial::files;

use super::{Profile, Setup};
use crate::error::Result;
use crate::results::Footprint;
use crate::suites::GENERATED;

const SOURCE: [&str; 16] =
    ["ts", "tsx", "mts", "js", "jsx", "mjs", "cjs", "yaml", "yml", "ad", "py", "rb", "sh", "feature", "java", "kt"];

pub fn footprint(setup: &Setup, profile: &Profile) -> Result<Footprint> {
    let dir = setup.source.join(profile.tests_dir);
    let mut footprint = Footprint::default();
    for name in files::list(&dir, &GENERATED)? {
        if SOURCE.iter().any(|extension| name.extension() == Some(extension.as_ref())) {
            let bytes = files::read(&dir.join(name))?;
            footprint.test_source_bytes += bytes.len() as u64;
            footprint.test_source_loc +=
                String::from_utf8_lossy(&bytes).lines().filter(|line| is_code(line)).count() as u64;
        }
    }
    let modules = setup.modules.clone().unwrap_or_else(|| setup.source.join("node_modules"));
    footprint.deps_bytes = modules.is_dir().then(|| files::size(&modules));
    Ok(footprint)
}

fn is_code(line: &str) -> bool {
    let line = line.trim();
    !line.is_empty() && !["//", "#", "/*", "*"].iter().any(|comment| line.starts_with(comment))
}
