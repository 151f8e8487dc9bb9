//! A test's title, group and file, which JUnit's writers each put somewhere else.

use std::path::Path;

use crate::parse::group_of;
use crate::results::Identity;

const SCRIPTS: [&str; 9] = ["js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts", "feature"];

/// The attributes of a `testsuite`.
pub struct Suite {
    pub name: Option<String>,
    pub file: Option<String>,
    pub hostname: Option<String>,
}

/// The attributes of a `testcase`.
pub struct Case<'a> {
    pub name: &'a str,
    pub class: Option<&'a str>,
    pub file: Option<&'a str>,
}

impl Case<'_> {
    /// `suites` are those around it, from the outside in.
    pub fn identity(&self, suites: &[&Suite]) -> Identity {
        let suite_names = || suites.iter().filter_map(|suite| suite.name.as_deref());
        let named_file = self.class.into_iter().chain(suite_names()).find(|name| is_file(name));
        let file = self.file.or_else(|| suites.iter().rev().find_map(|suite| suite.file.as_deref())).or(named_file);
        let (group, title) = self.split(&Vec::from_iter(suite_names().filter(|name| !is_file(name))));
        Identity {
            title: title.to_owned(),
            group,
            file: file.map(str::to_owned),
            project: suites.iter().rev().find_map(|suite| suite.hostname.clone()),
            repeat: None,
        }
    }

    fn split(&self, suite_names: &[&str]) -> (Option<String>, &str) {
        let name = self.name.trim();
        let around = || group_of(suite_names.iter().copied());
        match self.class.map(str::trim) {
            // Playwright and Vitest: the class is the file, and the name starts with the groups.
            Some(class) if is_file(class) => {
                let separator = if name.contains(" › ") { " › " } else { " > " };
                name.rsplit_once(separator)
                    .map_or((None, name), |(groups, title)| (group_of(groups.split(separator)), title))
            }
            // node:test gives every case the class `test`.
            None | Some("" | "test") => (around(), name),
            // jest-junit: both are the groups and the title, and the suite is the outermost group.
            Some(class) if class == name => {
                let title = suite_names.last().and_then(|suite| name.strip_prefix(suite)?.strip_prefix(' '));
                (around(), title.unwrap_or(name))
            }
            Some(class) => match name.strip_suffix(class).and_then(|groups| groups.strip_suffix(' ')) {
                // mocha-junit-reporter: the class is the title, and the name ends with the suite and the title.
                Some(groups) if suite_names.last().is_some_and(|suite| groups.ends_with(suite)) => {
                    (group_of([groups]), class)
                }
                _ => (group_of([class]), name),
            },
        }
    }
}

fn is_file(name: &str) -> bool {
    Path::new(name).extension().is_some_and(|extension| SCRIPTS.iter().any(|script| extension == *script))
}
