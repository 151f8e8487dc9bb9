//! A skill's patterns, and whether they fire on a tool call.

use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Deserializer, Serialize};

use super::glob::{Glob, module_regex};
use crate::results::Touch;

/// The quoted names after `from`, `require(` or `import(`. A bare `import "x"` does not count.
pub(crate) fn imported_modules(source: &str) -> impl Iterator<Item = String> {
    static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?:from\s+|(?:require|import)\s*\(\s*)['"]([^'"\n]{1,214})['"]"#).expect("a valid regex")
    });
    IMPORT.captures_iter(source).map(|found| found[1].to_owned())
}

/// The keys under `metadata` in a skill's front matter, which its entry in a generated manifest repeats.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct Patterns {
    #[serde(skip_serializing_if = "Option::is_none")]
    priority: Option<f64>,
    #[serde(alias = "filePattern", deserialize_with = "one_or_many")]
    pub path_patterns: Vec<String>,
    #[serde(alias = "bashPattern", deserialize_with = "one_or_many")]
    pub bash_patterns: Vec<String>,
    #[serde(deserialize_with = "one_or_many")]
    pub import_patterns: Vec<String>,
}

impl Patterns {
    pub fn priority(&self) -> f64 {
        self.priority.unwrap_or(5.0)
    }

    pub fn is_empty(&self) -> bool {
        self.path_patterns.is_empty() && self.bash_patterns.is_empty() && self.import_patterns.is_empty()
    }
}

pub(crate) fn one_or_many<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "a string or a list of strings")]
    enum Strings {
        One(String),
        Many(Vec<String>),
    }
    Ok(match Option::deserialize(deserializer)? {
        Some(Strings::One(only)) => vec![only],
        Some(Strings::Many(all)) => all,
        None => Vec::new(),
    })
}

/// Compiled patterns. One that does not compile never fires, as in the plugin, and is listed in `invalid`.
#[derive(Default)]
pub(crate) struct Rules {
    paths: Vec<(String, Glob)>,
    commands: Vec<(String, regress::Regex)>,
    imports: Vec<(String, Regex)>,
    pub invalid: Vec<String>,
}

impl Rules {
    pub fn new(patterns: &Patterns) -> Self {
        let mut invalid = Vec::new();
        Self {
            paths: compile(&patterns.path_patterns, &mut invalid, Glob::new),
            commands: compile(&patterns.bash_patterns, &mut invalid, regress::Regex::new),
            imports: compile(&patterns.import_patterns, &mut invalid, |name| Regex::new(&module_regex(name))),
            invalid,
        }
    }

    pub fn fire_on(&self, touch: &Touch) -> bool {
        self.firing_on(touch).is_some()
    }

    /// The first pattern that fits the call.
    pub fn firing_on(&self, touch: &Touch) -> Option<&str> {
        if touch.is_command() {
            return first(&self.commands, |regex| regex.find(&touch.target).is_some());
        }
        first(&self.paths, |glob| glob.matches(&touch.target))
            .or_else(|| first(&self.imports, |regex| touch.imports.iter().any(|module| regex.is_match(module))))
    }
}

fn first<T>(patterns: &[(String, T)], fits: impl Fn(&T) -> bool) -> Option<&str> {
    patterns.iter().find(|(_, compiled)| fits(compiled)).map(|(source, _)| source.as_str())
}

fn compile<T, E: std::fmt::Display>(
    patterns: &[String],
    invalid: &mut Vec<String>,
    new: impl Fn(&str) -> Result<T, E>,
) -> Vec<(String, T)> {
    let compiled = |pattern: &String| {
        let compiled = new(pattern).map_err(|error| invalid.push(format!("`{pattern}`: {error}")));
        Some((pattern.clone(), compiled.ok()?))
    };
    patterns.iter().filter_map(compiled).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fires(yaml: &str, tool: &str, target: &str, written: &str) -> bool {
        let imports = imported_modules(written).collect();
        let touch = Touch { tool: tool.into(), target: target.into(), imports, agent: None };
        Rules::new(&serde_norway::from_str(yaml).unwrap()).fire_on(&touch)
    }

    #[test]
    fn imports_match_named_modules_and_their_subpaths() {
        let yaml = "importPatterns: [ai, '@kit/*']";
        assert!(fires(yaml, "Write", "/p/a.ts", "import { x } from 'ai/react'"));
        assert!(fires(yaml, "Edit", "/p/a.ts", "require( \"@kit/mail\")"));
        assert!(!fires(yaml, "Write", "/p/a.ts", "import x from 'aim'; import 'ai'"));
    }

    #[test]
    fn commands_are_tested_with_javascript_regexes_and_never_with_globs() {
        assert!(fires(r"bashPattern: 'deploy(?! --dry)'", "Bash", "npx deploy now", ""));
        assert!(!fires(r"bashPattern: 'deploy(?! --dry)'", "Bash", "npx deploy --dry", ""));
        assert!(!fires("filePattern: '**'", "Bash", "cat a.ts", ""));
    }
}
