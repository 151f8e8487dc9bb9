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
    is_meta: Option<bool>,
    pub is_compact_summary: Option<bool>,
    #[serde(rename = "sourceToolUseID")]
    pub source_tool_use_id: Option<Text<'a>>,
    pub is_api_error_message: Option<bool>,
    #[serde(rename = "totalCostUSD")]
    pub total_cost_usd: Option<f64>,
}

#[derive(Debug, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub(crate) struct Message<'a> {
    pub id: Option<Text<'a>>,
    pub usage: Option<Usage>,
    pub model: Option<Text<'a>>,
    #[serde(default, deserialize_with = "content")]
    content: Content<'a>,
}

/// A message holds blocks, or plain text.
#[derive(Debug, Default)]
struct Content<'a> {
    blocks: Vec<Block<'a>>,
    text: Option<String>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Usage {
    input_tokens: Option<u64>,
    output_tokens: Option<u64>,
    cache_read_input_tokens: Option<u64>,
    cache_creation_input_tokens: Option<u64>,
    #[serde(rename = "type")]
    kind: Option<Iteration>,
    iterations: Option<Vec<Usage>>,
}

/// A step on the server within one reply.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Iteration {
    AdvisorMessage,
    Compaction,
    #[serde(other)]
    InTheTotals,
}

impl Usage {
    /// With what an advisor or a compaction used, which the reply's own totals leave out.
    pub fn tokens(&self) -> Tokens {
        let is_extra = |step: &&Self| step.kind.as_ref().is_some_and(|kind| *kind != Iteration::InTheTotals);
        let extras = self.iterations.iter().flatten().filter(is_extra);
        extras.fold(self.own_tokens(), |sum, step| sum.combine(step.own_tokens(), u64::saturating_add))
    }

    fn own_tokens(&self) -> Tokens {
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
    pub command: Option<&'a RawValue>,
    pub exit_code: Option<i64>,
    pub timed_out: Option<bool>,
    pub timeout_ms: Option<f64>,
    pub blocking_error: Option<&'a RawValue>,
    /// Of a hook that ran in the background.
    pub response: Option<&'a RawValue>,
    /// Of a listing of skills.
    #[serde(default)]
    pub names: Vec<String>,
    /// Of a prompt that was typed while the agent worked.
    pub prompt: Option<&'a RawValue>,
}

impl<'a> Record<'a> {
    /// The content blocks of one type: `tool_use` in an assistant's record, `tool_result` in a user's.
    pub fn blocks(&self, kind: &'static str) -> impl Iterator<Item = &Block<'a>> {
        self.message.iter().flat_map(|message| &message.content.blocks).filter(move |block| &*block.kind == kind)
    }

    /// Whether the CLI wrote this message in the user's name.
    pub fn is_meta(&self) -> bool {
        self.is_meta == Some(true)
    }

    /// The text of a message in the user's role that is not a tool's result.
    pub fn user_text(&self) -> Option<String> {
        let message = self.message.as_ref().filter(|_| &*self.kind == "user")?;
        if self.blocks("tool_result").next().is_some() {
            return None;
        }
        let joined = || self.blocks("text").map(|block| text_of(block.content)).collect::<Vec<_>>().join("\n");
        Some(message.content.text.clone().unwrap_or_else(joined))
    }
}

/// Most bytes of a transcript are in records that open with a type we do not use, or with such an attachment.
/// They need no parsing.
pub(super) fn is_plainly_unused(line: &str) -> bool {
    fn opening_type(object: &str) -> Option<&str> {
        Some(object.strip_prefix(r#"{"type":""#)?.split_once('"')?.0)
    }
    let first_inner_object = || Some(line.split_at(line.get(1..)?.find('{')? + 1));
    match opening_type(line) {
        Some(kind) => !USED_TYPES.contains(&kind),
        None => first_inner_object().is_some_and(|(before, object)| {
            before.ends_with(r#","attachment":"#) && opening_type(object).is_some_and(|kind| !is_used_attachment(kind))
        }),
    }
}

fn is_used_attachment(kind: &str) -> bool {
    is_hook(kind) || kind == "skill_listing" || kind == "queued_command"
}

/// Whether an attachment of this type comes from a hook.
pub(super) fn is_hook(kind: &str) -> bool {
    kind.starts_with("hook_") || kind == "async_hook_response"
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
    let mut texts = texts_of(raw);
    if texts.len() == 1 { texts.remove(0) } else { texts.join("\n") }
}

/// The same, with the items of a list apart.
pub(super) fn texts_of(raw: Option<&RawValue>) -> Vec<String> {
    use serde_json::Value;
    match raw.and_then(|raw| serde_json::from_str(raw.get()).ok()) {
        Some(Value::String(text)) => vec![text],
        Some(Value::Array(parts)) => {
            parts.iter().filter_map(|part| part.as_str().or(part["text"].as_str())).map(str::to_owned).collect()
        }
        _ => Vec::new(),
    }
}

fn content<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Content<'de>, D::Error> {
    struct Visitor;
    impl<'de> de::Visitor<'de> for Visitor {
        type Value = Content<'de>;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("text or a list of content blocks")
        }

        fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
            Ok(Content { blocks: Vec::new(), text: Some(text.to_owned()) })
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
            let mut blocks = Vec::with_capacity(1);
            while let Some(block) = items.next_element()? {
                blocks.push(block);
            }
            Ok(Content { blocks, text: None })
        }
    }
    deserializer.deserialize_any(Visitor)
}
