//! What the JSON formats share: messages, and files with a record on each line.

use std::fmt;
use std::path::Path;

use serde::de::{DeserializeOwned, Visitor};
use serde::{Deserialize, Deserializer};
use timetrial::files;

use super::Parsed;

/// Free text from a JavaScript tool. Shortening a message there can leave half an emoji, which is no `String`.
#[derive(Debug, Default)]
pub struct Text(pub String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Lossy;
        impl Visitor<'_> for Lossy {
            type Value = Text;

            fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str("a string")
            }

            fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Text, E> {
                Ok(Text(String::from_utf8_lossy(bytes).into_owned()))
            }
        }
        deserializer.deserialize_bytes(Lossy)
    }
}

/// An error object, of which only the message is read.
#[derive(Debug, Deserialize)]
pub struct Failure {
    #[serde(default)]
    message: Text,
}

impl From<Failure> for String {
    fn from(failure: Failure) -> Self {
        failure.message.0
    }
}

/// Each line that is not blank, parsed on its own. An error names the line.
pub fn lines<T: DeserializeOwned>(content: &str) -> impl Iterator<Item = Parsed<T>> {
    let filled = content.lines().zip(1_usize..).filter(|(line, _)| !line.trim().is_empty());
    filled.map(|(line, number)| files::parse_json(line).map_err(|problem| format!("line {number}: {problem}")))
}

/// The records of a file of step timings. Steps decide no verdict, so what cannot be read is only a warning.
pub fn step_records<T: DeserializeOwned>(path: &Path, warnings: &mut Vec<String>) -> Vec<T> {
    let content = files::read_text(path).unwrap_or_else(|error| {
        warnings.push(format!("no step timings: {error}"));
        String::new()
    });
    let mut skip = |problem| warnings.push(format!("{}: skipped {problem}", path.display()));
    lines(&content).filter_map(|record| record.map_err(&mut skip).ok()).collect()
}
