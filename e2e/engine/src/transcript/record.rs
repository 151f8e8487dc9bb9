//! The parts of a transcript record that we read. The format is Claude Code's own and changes, so unknown types and
//! fields are skipped, and large values stay unparsed until something needs them.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess};
use serde_json::value::RawValue;

use crate::results::Tokens;

const USED_TYPES: [&str; 5] = ["assistant", "user", "attachment", "cost-state", "system"];

/// A string that borrows from the line unless it holds an escape.
#[derive(Debug, Default, Deserialize)]
pub(crate) struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl std::ops::Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
pub(crate) struct Record<'a> {
    #[serde(rename = "type")]
    pub kind: Text<'a>,
    pub subtype: Option<Text<'a>>,
    pub timestamp: Option<Text<'a>>,
    pub session_id: Option<Text<'a>>,
    pub cwd: Option<Text<'a>>,
    pub message: Option<Message<'a>>,
    pub attachment: Option<Attachment<'a>>,
    pub tool_use_result: Option<&'a RawValue>,
    pub tool_denial_kind: Option<Text<'a>>,
    pub is_api_error_message: Option<bool>,
    #[serde(rename = "totalCostUSD")]
    pub total_cost_usd: Option<f64>,
}

#[derive(Debug, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub(crate) struct Message<'a> {
    pub id: Option<Text<'a>>,
    pub usage: Option<Usage>,
    #[serde(default, deserialize_with = "blocks")]
    pub content: Vec<Block<'a>>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Usage {
    input_tokens: Option<u64>,
    output_tokens: Option<u64>,
    cache_read_input_tokens: Option<u64>,
    cache_creation_input_tokens: Option<u64>,
}

impl Usage {
    pub fn tokens(&self) -> Tokens {
        Tokens {
            input: self.input_tokens.unwrap_or(0),
            output: self.output_tokens.unwrap_or(0),
            cache_read: self.cache_read_input_tokens.unwrap_or(0),
            cache_creation: self.cache_creation_input_tokens.unwrap_or(0),
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub(crate) struct Block<'a> {
    #[serde(rename = "type", default)]
    pub kind: Text<'a>,
    /// A call's own id, or in a result the id of its call.
    #[serde(alias = "tool_use_id", default)]
    pub id: Text<'a>,
    #[serde(default)]
    pub name: Text<'a>,
    pub input: Option<&'a RawValue>,
    #[serde(alias = "text")]
    pub content: Option<&'a RawValue>,
    is_error: Option<bool>,
}

impl Block<'_> {
    pub fn failed(&self) -> bool {
        self.is_error == Some(true)
    }

    /// Whether the CLI turned the call down as malformed, which it does before any hook runs.
    pub fn refused_before_hooks(&self) -> bool {
        self.failed() && text_of(self.content).starts_with("<tool_use_error>")
    }
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
pub(crate) struct Attachment<'a> {
    #[serde(rename = "type", default)]
    pub kind: Text<'a>,
    pub hook_name: Option<Text<'a>>,
    #[serde(rename = "toolUseID")]
    pub tool_use_id: Option<Text<'a>>,
    pub content: Option<&'a RawValue>,
    pub stdout: Option<&'a RawValue>,
    pub stderr: Option<&'a RawValue>,
    pub duration_ms: Option<f64>,
}

impl<'a> Record<'a> {
    /// The content blocks of one type: `tool_use` in an assistant's record, `tool_result` in a user's.
    pub fn blocks(&self, kind: &'static str) -> impl Iterator<Item = &Block<'a>> {
        self.message.iter().flat_map(|message| &message.content).filter(move |block| &*block.kind == kind)
    }
}

/// Most bytes of a transcript are in records that open with a type we do not use, or with an attachment that is not a
/// hook's. They need no parsing.
pub(super) fn is_plainly_unused(line: &str) -> bool {
    fn opening_type(object: &str) -> Option<&str> {
        Some(object.strip_prefix(r#"{"type":""#)?.split_once('"')?.0)
    }
    let first_inner_object = || Some(line.split_at(line.get(1..)?.find('{')? + 1));
    match opening_type(line) {
        Some(kind) => !USED_TYPES.contains(&kind),
        None => first_inner_object().is_some_and(|(before, object)| {
            before.ends_with(r#","attachment":"#) && opening_type(object).is_some_and(|kind| !kind.starts_with("hook_"))
        }),
    }
}

/// Gives `None` for a record of a type that we do not use, whatever shape its fields have.
pub(super) fn parse(line: &str) -> serde_json::Result<Option<Record<'_>>> {
    #[derive(Deserialize)]
    struct Typed {
        r#type: String,
    }
    match serde_json::from_str::<Record>(line) {
        Ok(record) => Ok(USED_TYPES.contains(&&*record.kind).then_some(record)),
        Err(error) if USED_TYPES.contains(&serde_json::from_str::<Typed>(line)?.r#type.as_str()) => Err(error),
        Err(_) => Ok(None),
    }
}

/// The text of a value that is a string, a list of strings or a list of text blocks.
pub(crate) fn text_of(raw: Option<&RawValue>) -> String {
    use serde_json::Value;
    match raw.and_then(|raw| serde_json::from_str(raw.get()).ok()) {
        Some(Value::String(text)) => text,
        Some(Value::Array(parts)) => {
            parts.iter().filter_map(|part| part.as_str().or(part["text"].as_str())).collect::<Vec<_>>().join("\n")
        }
        _ => String::new(),
    }
}

/// A message's content is a list of blocks, or plain text that we have no use for.
fn blocks<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Block<'de>>, D::Error> {
    struct Content;
    impl<'de> de::Visitor<'de> for Content {
        type Value = Vec<Block<'de>>;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("text or a list of content blocks")
        }

        fn visit_str<E: de::Error>(self, _: &str) -> Result<Self::Value, E> {
            Ok(Vec::new())
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
            let mut blocks = Vec::with_capacity(1);
            while let Some(block) = items.next_element()? {
                blocks.push(block);
            }
            Ok(blocks)
        }
    }
    deserializer.deserialize_any(Content)
}
