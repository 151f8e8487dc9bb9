//! A command in a manifest.

use std::fmt;

use schemars::JsonSchema;
use serde::de::{Deserialize, Deserializer, SeqAccess, Visitor, value::SeqAccessDeserializer};

use super::placeholders::{self, Values};
use crate::shell;

/// A line for `sh`, or a list of arguments that runs with no shell.
#[derive(Debug, Clone, PartialEq, Eq, JsonSchema)]
#[schemars(untagged)]
pub enum CommandLine {
    Shell(String),
    Words(Vec<String>),
}

impl CommandLine {
    /// The program and its arguments. `{tests}` as a whole argument becomes one argument for each test.
    pub fn filled(&self, values: Values<'_>) -> Vec<String> {
        match self {
            Self::Shell(line) => vec!["sh".to_owned(), "-c".to_owned(), placeholders::fill_shell(line, values)],
            Self::Words(words) => {
                let fill = |word: &String| match values("tests") {
                    Some(tests) if word == "{tests}" => tests,
                    _ => vec![placeholders::fill(word, values)],
                };
                words.iter().flat_map(fill).collect()
            }
        }
    }

    /// With more arguments: in a line at the offset `at`, and otherwise at the end.
    pub fn with(&self, args: &[String], at: Option<usize>) -> Self {
        match self {
            Self::Shell(line) if !args.is_empty() => {
                let (before, after) = line.split_at(at.unwrap_or(line.trim_end().len()));
                // Quoted, `{tests}` would be one argument.
                let quote = |arg: &String| match arg.as_str() {
                    "{tests}" => arg.clone(),
                    _ => shell::escape(arg, shell::Quoting::None),
                };
                Self::Shell(format!("{before} {}{after}", Vec::from_iter(args.iter().map(quote)).join(" ")))
            }
            Self::Shell(_) => self.clone(),
            Self::Words(words) => Self::Words([words, args].concat()),
        }
    }

    pub(super) fn check(&self) -> Result<(), String> {
        match self {
            // A line often holds a script's own braces, so a near miss of a placeholder proves nothing there.
            Self::Shell(line) if !line.trim().is_empty() => Ok(()),
            Self::Words(words) if words.first().is_some_and(|program| !program.is_empty()) => {
                words.iter().try_for_each(|word| placeholders::check(word))
            }
            _ => Err("it must start with a program".to_owned()),
        }
    }
}

/// As it would be typed in a shell.
impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shell(line) => f.write_str(line),
            Self::Words(words) => f.write_str(&shell::join(words)),
        }
    }
}

/// By hand, since serde's untagged enums do not say what is wrong.
impl<'de> Deserialize<'de> for CommandLine {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = CommandLine;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a command line, or a list of arguments")
            }

            fn visit_str<E>(self, line: &str) -> Result<CommandLine, E> {
                Ok(CommandLine::Shell(line.to_owned()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, words: A) -> Result<CommandLine, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(words)).map(CommandLine::Words)
            }
        }
        deserializer.deserialize_any(Either)
    }
}
