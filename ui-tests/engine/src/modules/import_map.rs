//! [Import maps](https://html.spec.whatwg.org/multipage/webappapis.html#import-maps).

use std::collections::BTreeMap;

use serde::Deserialize;
use url::Url;

use crate::error::{Error, Result};

/// From a specifier, or a prefix that ends in a slash, to a URL.
type Entries = BTreeMap<String, String>;

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Written {
    imports: Entries,
    scopes: BTreeMap<String, Entries>,
}

/// The entries for each prefix of an importer's URL. Those for every importer have the empty one.
#[derive(Debug, Default)]
pub(super) struct ImportMap(BTreeMap<String, Entries>);

/// The URL of a specifier that is not bare.
fn as_url(specifier: &str, base: &str) -> Option<String> {
    let relative = ["/", "./", "../"].iter().any(|start| specifier.starts_with(start));
    let url = if relative { Url::parse(base).ok()?.join(specifier) } else { Url::parse(specifier) };
    url.ok().map(String::from)
}

impl ImportMap {
    /// An earlier entry for the same specifier stays.
    pub fn add(&mut self, json: &str, base: &str) -> Result<()> {
        let Written { imports, scopes } = timetrial::files::parse_json(json)
            .map_err(|why| Error::Compile(format!("cannot read the page's import map: {why}")))?;
        let scopes = scopes
            .into_iter()
            .filter_map(|(scope, entries)| Some((Url::parse(base).ok()?.join(&scope).ok()?.into(), entries)));
        for (scope, entries) in scopes.chain([(String::new(), imports)]) {
            let known = self.0.entry(scope).or_default();
            for (specifier, address) in entries {
                if let Some(url) = as_url(&address, base) {
                    known.entry(as_url(&specifier, base).unwrap_or(specifier)).or_insert(url);
                }
            }
        }
        Ok(())
    }

    /// The URL that a specifier is mapped to, for the module at `importer`.
    pub fn find(&self, specifier: &str, importer: impl FnOnce() -> String) -> Option<String> {
        if self.0.is_empty() {
            return None;
        }
        let importer = importer();
        let specifier = as_url(specifier, &importer).unwrap_or_else(|| specifier.to_owned());
        let rest_after = |key: &str, text: &'_ str| {
            text.strip_prefix(key)
                .filter(|rest| rest.is_empty() || key.is_empty() || key.ends_with('/'))
                .map(str::to_owned)
        };
        // In descending order a longer prefix comes before a shorter one.
        let scopes = self.0.iter().rev().filter(|(scope, _)| rest_after(scope, &importer).is_some());
        let mut entries = scopes.flat_map(|(_, entries)| entries.iter().rev());
        entries.find_map(|(key, url)| Some(format!("{url}{}", rest_after(key, &specifier)?)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_scope_and_prefix_win() {
        let mut map = ImportMap::default();
        let json = r#"{ "imports": { "a": "./a.js", "a/": "/lib/", "a/b/": "/b/", "/old.js": "/new.js" },
            "scopes": { "/legacy/": { "a": "/a1.js" } } }"#;
        map.add(json, "http://localhost/app/").unwrap();
        map.add(r#"{ "imports": { "a": "/late.js" } }"#, "http://localhost/").unwrap();
        for (importer, specifier, expected) in [
            ("/m.js", "a", Some("/app/a.js")),
            ("/m.js", "a/x.js", Some("/lib/x.js")),
            ("/m.js", "a/b/x.js", Some("/b/x.js")),
            ("/m.js", "./old.js", Some("/new.js")),
            ("/m.js", "ab", None),
            ("/legacy/m.js", "a", Some("/a1.js")),
            ("/legacy/m.js", "a/x.js", Some("/lib/x.js")),
        ] {
            let found = map.find(specifier, || format!("http://localhost{importer}"));
            assert_eq!(found, expected.map(|path| format!("http://localhost{path}")), "{specifier}");
        }
        assert!(map.add("{ imports }", "http://localhost/").unwrap_err().to_string().contains("import map"));
    }
}
