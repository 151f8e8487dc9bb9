//! A Messages API on loopback that answers each request with the script's next tool call.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Router, routing};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use timetrial::serve::Server;
use timetrial::{Result, files};

use super::script::{Call, Script, Staging};

/// A call's id is this, its thread and its step, so that a request says where its agent stands.
const ID_PREFIX: &str = "toolu_timetrial_";

pub(crate) struct Model {
    server: Server,
    player: Arc<Player>,
}

struct Player {
    script: Script,
    progress: Mutex<Progress>,
}

#[derive(Default)]
struct Progress {
    /// The thread whose first request comes next.
    starting: Option<usize>,
    replies: usize,
    calls: usize,
    problems: Vec<String>,
}

impl Model {
    pub fn start(script: Script) -> Result<Self> {
        let player =
            Arc::new(Player { script, progress: Mutex::new(Progress { starting: Some(0), ..Progress::default() }) });
        let routes = Router::new().route("/v1/messages", routing::post(answer)).layer(DefaultBodyLimit::disable());
        Ok(Self { server: Server::start(routes.with_state(Arc::clone(&player)))?, player })
    }

    pub fn url(&self) -> String {
        self.server.url()
    }

    pub fn later_turns(&self) -> usize {
        self.player.script.later_turns.len()
    }

    /// Gets ready for one of the prompts after the first, and gives it.
    pub fn begin_turn(&self, place: usize) -> Option<&str> {
        let turn = self.player.script.later_turns.get(place)?;
        self.player.progress().starting = Some(turn.thread);
        Some(&turn.prompt)
    }

    /// Why the session was not the one that the script describes, if it was not.
    pub fn shortfall(&self) -> Option<String> {
        let progress = self.player.progress();
        let total: usize = self.player.script.threads.iter().map(Vec::len).sum();
        let unplayed = || format!("the session ended after {} of the script's {total} calls", progress.calls);
        progress.problems.first().cloned().or_else(|| (progress.calls < total).then(unplayed))
    }
}

#[derive(Deserialize)]
struct Request<'a> {
    model: String,
    #[serde(borrow)]
    messages: Vec<Turn<'a>>,
    #[serde(default)]
    tools: Vec<Tool>,
}

#[derive(Deserialize)]
struct Tool {
    #[serde(default)]
    name: String,
}

impl Request<'_> {
    /// A `prompt` hook offers the model no tools, and an `agent` hook offers one for its verdict.
    fn is_from_a_hook(&self) -> bool {
        self.tools.is_empty() || self.tools.iter().any(|tool| tool.name == "StructuredOutput")
    }
}

#[derive(Deserialize)]
struct Turn<'a> {
    role: String,
    #[serde(borrow)]
    content: &'a RawValue,
}

async fn answer(State(player): State<Arc<Player>>, body: Bytes) -> Response {
    match serde_json::from_slice::<Request>(&body) {
        Ok(request) => ([(header::CONTENT_TYPE, "text/event-stream")], player.reply(&request)).into_response(),
        Err(error) => (StatusCode::BAD_REQUEST, error.to_string()).into_response(),
    }
}

impl Player {
    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn reply(&self, request: &Request) -> String {
        let mut progress = self.progress();
        let last_reply = request.messages.iter().rfind(|turn| turn.role == "assistant");
        let position = match last_reply.and_then(|turn| position_after(turn.content)) {
            _ if request.is_from_a_hook() => None,
            Some(position) => Some(position),
            None => progress.starting.take().map(|thread| (thread, 0)),
        };
        let next = position.and_then(|(thread, step)| {
            Some((format!("{ID_PREFIX}{thread}_{step}"), self.script.threads.get(thread)?.get(step)?))
        });
        if let Some((_, call)) = &next {
            progress.calls += 1;
            progress.starting = call.starts;
            progress.problems.extend(stage(call).err().map(|error| error.to_string()));
        }
        progress.replies += 1;
        let words = if request.is_from_a_hook() { r#"{"ok": true, "reason": "Scripted."}"# } else { "Done." };
        events(&format!("msg_timetrial_{}", progress.replies), &request.model, next, words)
    }
}

fn position_after(content: &RawValue) -> Option<(usize, usize)> {
    let blocks: Vec<Value> = serde_json::from_str(content.get()).ok()?;
    let (thread, step) = blocks.last()?["id"].as_str()?.strip_prefix(ID_PREFIX)?.split_once('_')?;
    Some((thread.parse().ok()?, step.parse::<usize>().ok()?.checked_add(1)?))
}

/// No hook fires for an Edit whose file or text is missing, so a replay puts the file in place first.
fn stage(call: &Call) -> Result<()> {
    let (Some(staging), Some(path)) = (&call.staging, call.input["file_path"].as_str().map(Path::new)) else {
        return Ok(());
    };
    // A shell command may have put a folder where a file was, or the reverse.
    path.ancestors().skip(1).filter(|up| up.is_file()).try_for_each(files::remove)?;
    match staging {
        Staging::Holds(text) if std::fs::read(path).is_ok_and(|held| held == text.as_bytes()) => Ok(()),
        Staging::Holds(text) => files::remove(path).and_then(|()| files::write(path, text)),
        Staging::Exists(_) if path.exists() => Ok(()),
        Staging::Exists(text) => files::write(path, text),
        Staging::Absent => files::remove(path),
    }
}

/// One reply as server-sent events: the call, or else the words. Its usage is a token each way, which no report shows.
fn events(id: &str, model: &str, call: Option<(String, &Call)>, words: &str) -> String {
    let (block, delta, stop_reason) = match call {
        Some((id, call)) => (
            json!({ "type": "tool_use", "id": id, "name": call.tool, "input": {} }),
            json!({ "type": "input_json_delta", "partial_json": call.input.to_string() }),
            "tool_use",
        ),
        None => (json!({ "type": "text", "text": "" }), json!({ "type": "text_delta", "text": words }), "end_turn"),
    };
    let usage = json!({ "input_tokens": 1, "output_tokens": 1 });
    let message =
        json!({ "id": id, "type": "message", "role": "assistant", "model": model, "content": [], "usage": usage });
    [
        json!({ "type": "message_start", "message": message }),
        json!({ "type": "content_block_start", "index": 0, "content_block": block }),
        json!({ "type": "content_block_delta", "index": 0, "delta": delta }),
        json!({ "type": "content_block_stop", "index": 0 }),
        json!({ "type": "message_delta", "delta": { "stop_reason": stop_reason }, "usage": { "output_tokens": 1 } }),
        json!({ "type": "message_stop" }),
    ]
    .map(|event| format!("event: {}\ndata: {event}\n\n", event["type"].as_str().unwrap_or_default()))
    .concat()
}
