//! Reads what a hook wrote, and what the CLI puts around it.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

/// A hook's message without the command that the CLI puts before it and the plugin that it names after it.
pub(super) fn own_words(message: &str) -> &str {
    let message = message.trim_start_matches("Failed with non-blocking status code: ");
    let words = message.strip_prefix('[').and_then(|rest| rest.split_once("]: ")).map_or(message, |(_, words)| words);
    words.rsplit_once("\n\nThis hook comes from").map_or(words, |(words, _)| words)
}

/// The line of a crash that says what went wrong. Node and Python bury it in a stack trace.
pub(super) fn gist(stderr: &str) -> &str {
    static ERROR: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^[\w.]*(?:Error|Exception)\b.*:.*$").expect("a valid regex"));
    let words = own_words(stderr).trim();
    ERROR.find(words).map_or_else(|| words.split("\n\n").next().unwrap_or_default(), |line| line.as_str())
}

/// The plugin that the CLI names after a hook's message.
pub(super) fn owner(message: &str) -> Option<String> {
    Some(message.rsplit_once("\n\nThis hook comes from the ")?.1.split_once('@')?.0.to_owned())
}

/// Python and the shells exit with 2 when a script is missing or malformed, which the CLI takes for an objection.
pub(super) fn is_false_start(words: &str) -> bool {
    static COMPLAINT: LazyLock<Regex> = LazyLock::new(|| {
        let python = r"\S*[Pp]ython[\d.]*: can't open file";
        let shell = r"[^:\n]+: (?:-c: )?(?:line )?\d+: (?:[Ss]yntax error|cannot open|Can't open|unexpected EOF)";
        Regex::new(&format!("^(?:{python}|{shell})")).expect("a valid regex")
    });
    COMPLAINT.is_match(words.trim_start())
}

/// Context at the top of a hook's JSON, where other agents read it and Claude Code does not.
pub(crate) fn misplaced_context(stdout: &str) -> Option<String> {
    let output: Value = stdout.contains("additional").then(|| serde_json::from_str(stdout).ok())??;
    let context = ["additionalContext", "additional_context"].into_iter().find_map(|key| output[key].as_str())?;
    (!context.is_empty() && output["hookSpecificOutput"]["additionalContext"].is_null()).then(|| context.to_owned())
}
