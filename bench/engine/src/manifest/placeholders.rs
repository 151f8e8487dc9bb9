//! `{name}` in a manifest's commands and paths, and in the copied flows of a built-in framework.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use timetrial::text::nearest;

use crate::shell;

const NAMES: [&str; 11] = [
    "rep",
    "device",
    "platform",
    "app",
    "app_url",
    "cdp_url",
    "bundle_id",
    "scheme",
    "retries",
    "tests",
    "tests_regex",
];

/// The `$` is taken along so that a shell's `${name}` is no placeholder.
static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(\$?)\{([a-zA-Z_-]+)\}").expect("a valid pattern"));

/// The value of a placeholder, by its name without braces: one word, or for `tests` several. `None` leaves it as it is.
pub type Values<'a> = &'a dyn Fn(&str) -> Option<Vec<String>>;

/// Refuses a near miss of a placeholder. Other braces, such as awk's, are the command's own.
pub fn check(text: &str) -> Result<(), String> {
    for found in PLACEHOLDER.captures_iter(text).filter(|found| found[1].is_empty()) {
        if let Some(meant) = nearest(&found[2], NAMES).filter(|meant| *meant != &found[2]) {
            return Err(format!("there is no placeholder `{}`; did you mean `{{{meant}}}`?", &found[0]));
        }
    }
    Ok(())
}

/// Fills in the placeholders of plain text. Several words are joined by commas.
pub fn fill(text: &str, values: Values<'_>) -> String {
    replace(text, values, |words, _| words.join(","))
}

/// Fills in the placeholders of a shell's command line, so that each value stays text wherever it stands.
pub fn fill_shell(line: &str, values: Values<'_>) -> String {
    replace(line, values, |words, at| match shell::quoting_after(&line[..at]) {
        shell::Quoting::None => shell::join(words),
        quoting => shell::escape(&words.join(","), quoting),
    })
}

/// In one pass, so that a value is never taken for a placeholder. `write` also gets the placeholder's offset.
fn replace(text: &str, values: Values<'_>, write: impl Fn(&[String], usize) -> String) -> String {
    let filled = |found: &Captures<'_>| match values(&found[2]).filter(|_| found[1].is_empty()) {
        Some(words) => write(&words, found.get_match().start()),
        None => found[0].to_owned(),
    };
    PLACEHOLDER.replace_all(text, filled).into_owned()
}
