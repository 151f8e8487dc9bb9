//! Reads the CLI's stream-json output and says how the session went. The exit code cannot: it is 0 when the plugin
//! did not load and when every write was denied.

use std::collections::{BTreeSet, HashSet};
use std::fs::File;
use std::io::{BufRead, BufReader, Seek, SeekFrom};
use std::path::Path;

use serde_json::Value;
use timetrial::process::Status;

use super::cli::Shell;
use super::transcript::misplaced_context;
use crate::mend::mend;
use crate::results::{Outcome, RunMeta, excerpt};

const BLOCKED: &str = " operation blocked by hook:";

/// How the CLI's process came to its end.
#[derive(Clone, Copy)]
pub(crate) enum Ending {
    Exited(Status),
    /// We stopped it, on an interrupt or because a plugin did not load.
    CutShort,
    /// We stopped it, as its trigger case was decided.
    Decided,
}

/// A tool call that was not allowed.
enum Denial<'a> {
    Command(&'a str),
    Other { tool: &'a str, file: &'a str },
}

pub(crate) struct Stream<'a> {
    path: &'a Path,
    /// The plugins that must load.
    plugins: &'a [String],
    /// How many bytes have been read.
    offset: u64,
    /// How many prompts have been answered.
    pub turns: usize,
    init: Option<Value>,
    result: Option<Value>,
    denials: Vec<Value>,
    /// The ids of the calls that would change a file.
    writes: HashSet<String>,
    /// What the hooks wrote to stderr, which the CLI passes on nowhere else.
    pub trace: String,
    /// The events at which a hook gave context in a place where the CLI ignores it.
    unheard: BTreeSet<String>,
}

impl<'a> Stream<'a> {
    pub fn new(path: &'a Path, plugins: &'a [String]) -> Self {
        let (denials, writes, trace, unheard) = Default::default();
        Self { path, plugins, offset: 0, turns: 0, init: None, result: None, denials, writes, trace, unheard }
    }

    /// Reads the lines that have been completed since the last call.
    pub fn update(&mut self) {
        let Ok(mut file) = File::open(self.path).map(BufReader::new) else { return };
        let mut line = Vec::new();
        let _ = file.seek(SeekFrom::Start(self.offset));
        while file.read_until(b'\n', &mut line).is_ok() && line.ends_with(b"\n") {
            self.offset += line.len() as u64;
            let event: Value = serde_json::from_str(mend(&mut line)).unwrap_or_default();
            line.clear();
            match (event["type"].as_str(), event["subtype"].as_str()) {
                (Some("system"), Some("init")) => self.init = Some(event),
                (Some("system"), Some("hook_response")) => {
                    self.trace.extend(text(&event["stderr"]).lines().flat_map(|line| [line, "\n"]));
                    let unheard = misplaced_context(text(&event["stdout"]));
                    self.unheard.extend(unheard.map(|_| text(&event["hook_event"]).to_owned()));
                }
                (Some("result"), _) => {
                    self.denials.extend_from_slice(list(&event["permission_denials"]));
                    self.turns += 1;
                    self.result = Some(event);
                }
                (Some("assistant"), _) => {
                    let writes = list(&event["message"]["content"]).iter().filter(|block| is_write(&block["name"]));
                    self.writes.extend(writes.map(|block| text(&block["id"]).to_owned()));
                }
                _ => {}
            }
        }
    }

    pub fn has_started(&self) -> bool {
        self.init.is_some()
    }

    pub fn final_text(&self) -> &str {
        self.result.as_ref().map_or("", |result| text(&result["result"]))
    }

    pub fn was_stopped_by_a_hook(&self) -> bool {
        self.result.as_ref().is_some_and(|result| result["terminal_reason"] == "hook_stopped")
    }

    /// Why a plugin did not load, or not wholly.
    pub fn plugin_problem(&self) -> Option<String> {
        let init = self.init.as_ref()?;
        // In a live run the user's other plugins may have errors of their own.
        let is_ours = |error: &&Value| text(&error["plugin"]).contains("inline") || text(&error["plugin"]).is_empty();
        let describe = |error: &Value| error["message"].as_str().map_or_else(|| error.to_string(), str::to_owned);
        let errors: Vec<String> = list(&init["plugin_errors"]).iter().filter(is_ours).map(describe).collect();
        let is_loaded = |name: &&String| list(&init["plugins"]).iter().any(|plugin| plugin["name"] == **name);
        let is_blamed = |name: &&String| errors.iter().any(|error| error.contains(*name));
        let absent = self.plugins.iter().find(|name| !is_loaded(name));
        if errors.is_empty() {
            return absent.map(|name| format!("the plugin `{name}` did not load"));
        }
        let name = absent.or_else(|| self.plugins.iter().find(is_blamed)).or(self.plugins.first())?;
        Some(format!("the plugin `{name}` did not load: {}", errors.join("; ")))
    }

    /// `stderr` is the end of the CLI's own.
    pub fn judge(&self, ending: Ending, shell: Shell, has_session: bool, stderr: &str) -> RunMeta {
        let mut meta = match (self.plugin_problem(), ending) {
            (Some(problem), _) => RunMeta::failed(Outcome::NoPlugin, problem),
            (_, Ending::CutShort) => RunMeta::failed(Outcome::Interrupted, "the session was interrupted"),
            (_, Ending::Decided) => RunMeta { stopped_when_decided: true, ..RunMeta::default() },
            (_, Ending::Exited(status @ Status::TimedOut(_))) => {
                RunMeta::failed(Outcome::Timeout, format!("the session {status}; --timeout gives it longer"))
            }
            (_, Ending::Exited(status)) if !has_session => RunMeta::failed(
                Outcome::NoSession,
                format!("no session: the CLI {status} and left no transcript. {stderr}").trim(),
            ),
            (_, Ending::Exited(status)) => self.judge_result(status, shell, stderr),
        };
        meta.warnings.extend(self.unheard.iter().map(|event| {
            format!("a {event} hook gave `additionalContext` outside `hookSpecificOutput`, where the CLI ignores it")
        }));
        let reported = |key: &str| Some(self.init.as_ref()?[key].as_str()?.to_owned());
        (meta.cli_version, meta.model) = (reported("claude_code_version"), reported("model"));
        meta.exit_code = if let Ending::Exited(Status::Code(code)) = ending { Some(code) } else { None };
        meta
    }

    fn judge_result(&self, status: Status, shell: Shell, stderr: &str) -> RunMeta {
        let Some(result) = &self.result else {
            return RunMeta::failed(Outcome::Failed, format!("the CLI {status} without a result. {stderr}").trim());
        };
        let denied: HashSet<&str> = self.denials.iter().map(|denial| text(&denial["tool_use_id"])).collect();
        if result["terminal_reason"] == "api_error" {
            RunMeta::failed(Outcome::ApiError, format!("the API failed: {}", excerpt(self.final_text())))
        } else if result["subtype"] == "error_max_budget_usd" {
            RunMeta::failed(Outcome::OverBudget, "the session reached --max-budget-usd")
        } else if result["is_error"] == true || status != Status::Code(0) {
            let said = [text(&result["subtype"]), self.final_text(), stderr].join(" ");
            RunMeta::failed(Outcome::Failed, format!("the CLI {status}: {}", excerpt(&said)))
        } else if let Some((_, words)) = self.final_text().split_once(BLOCKED).filter(|_| result["num_turns"] == 0) {
            let words = words.split("\n\nOriginal prompt").next().unwrap_or_default();
            RunMeta::failed(Outcome::Failed, format!("a hook blocked the prompt: {}", excerpt(words)))
        } else if !self.writes.is_empty() && self.writes.iter().all(|id| denied.contains(id.as_str())) {
            let fix = "Check --allowed-tools, the deny rules in your settings, and the plugin's hooks";
            RunMeta::failed(Outcome::Denied, format!("every write was denied ({} in all). {fix}", self.writes.len()))
        } else {
            let is_news = |denial: &Denial| shell != Shell::None || !matches!(denial, Denial::Command(_));
            let denials = self.denials.iter().map(Denial::of).filter(is_news);
            RunMeta { warnings: denials.take(20).map(Denial::describe).collect(), ..RunMeta::default() }
        }
    }
}

impl<'a> Denial<'a> {
    fn of(denial: &'a Value) -> Self {
        match text(&denial["tool_name"]) {
            "Bash" => Self::Command(text(&denial["tool_input"]["command"])),
            tool => Self::Other { tool, file: text(&denial["tool_input"]["file_path"]) },
        }
    }

    fn describe(self) -> String {
        excerpt(&match self {
            Self::Command(command) => format!("denied: Bash {command}"),
            Self::Other { tool, file } => format!("denied: {tool} {file}"),
        })
    }
}

fn is_write(tool: &Value) -> bool {
    tool == "Write" || tool == "Edit"
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
