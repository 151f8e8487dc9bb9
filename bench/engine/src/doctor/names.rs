//! Holds a built-in framework's suite against the manifest, without running it.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;
use timetrial::files;
use timetrial::text::{count, suggest};

use super::Finding;
use crate::error::Result;
use crate::manifest::Manifest;
use crate::suites::GENERATED;

/// A call of `test` or `it` at the start of a line, with its title if that is a plain string.
static TEST: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m)^\s*(?:test|it)\(\s*(?:'([^'\\]*)'\s*,|"([^"\\]*)"\s*,|`([^`\\$]*)`\s*,)?"#)
        .expect("a valid pattern")
});

pub fn check(manifest: &Manifest, framework: &str, dir: &Path) -> Result<Finding> {
    let Some(found) = names_in(dir)? else {
        return Ok(Finding::Pending("some titles are computed, so only a run can check them".to_owned()));
    };
    // A native name may start with the test's file or its groups.
    let is = |native: &str, name: &str| {
        native
            .strip_suffix(name)
            .is_some_and(|before| before.is_empty() || before.ends_with(" › ") || before.ends_with(" > "))
    };
    let wanted: Vec<(&String, &str)> =
        manifest.tests.keys().map(|id| (id, manifest.native_name(framework, id))).collect();
    let lacking = wanted.iter().filter(|(_, native)| !found.iter().any(|name| is(native, name))).map(|(id, native)| {
        format!(
            "{} has no test `{native}` for {id}; {}",
            dir.display(),
            suggest(native, found.iter().map(String::as_str))
        )
    });
    let surplus = found.iter().filter(|name| !wanted.iter().any(|(_, native)| is(native, name)));
    let problems: Vec<String> = lacking
        .chain(surplus.map(|name| format!("the manifest has no test named `{name}`, which is a parity breach")))
        .collect();
    Ok(if problems.is_empty() {
        Finding::Ok(format!("{}, as in the manifest", count(wanted.len(), "test")))
    } else {
        Finding::Missing(problems.join("\n"))
    })
}

/// The names of the flows at the top of the folder, and the titles in its scripts. `None` if a title is computed.
fn names_in(dir: &Path) -> Result<Option<Vec<String>>> {
    let mut names = Vec::new();
    for file in files::list(dir, &GENERATED)? {
        match file.extension().and_then(|extension| extension.to_str()) {
            Some("yaml" | "ad") if file.components().count() == 1 => {
                names.push(Some(file.with_extension("").display().to_string()))
            }
            Some("ts" | "tsx" | "mts" | "js" | "mjs") => {
                let title = |call: regex::Captures<'_>| Some(call.iter().skip(1).flatten().next()?.as_str().to_owned());
                names.extend(TEST.captures_iter(&files::read_text(&dir.join(file))?).map(title));
            }
            _ => {}
        }
    }
    Ok(names.into_iter().collect())
}
