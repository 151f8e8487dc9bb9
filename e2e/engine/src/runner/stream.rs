//! Reads the CLI's stream-json output and says how the session went. The exit code cannot: it is 0 when the plugin
//! did not load and when every write was denied.

use std::collections::HashSet;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use serde_json::Value;
use timetrial::process::Status;

use crate::results::{Outcome, RunMeta, excerpt};
use crate::transcript::mend;

#[derive(Default)]
pub(super) struct Stream {
    init: Option<Value>,
    result: Option<Value>,
    /// The ids of the calls that would change a file.
    writes: HashSet<String>,
    /// What the hooks wrote to stderr, which the CLI passes on nowhere else.
    pub trace: String,
}

impl Stream {
    /// What has been written so far.
    pub fn read(path: &Path) -> Self {
        let mut stream = Self::default();
        let lines =
            File::open(path).into_iter().flat_map(|file| BufReader::new(file).split(b'\n').map_while(Result::ok));
        for event in lines.filter_map(|mut line| serde_json::from_str::<Value>(mend(&mut line)).ok()) {
            match (event["type"].as_str(), event["subtype"].as_str()) {
                (Some("system"), Some("init")) => stream.init = Some(event),
                (Some("system"), Some("hook_response")) => {
                    stream.trace.extend(text(&event["stderr"]).lines().flat_map(|line| [line, "\n"]));
                }
                (Some("result"), _) => stream.result = Some(event),
                (Some("assistant"), _) => {
                    let writes = list(&event["message"]["content"]).iter().filter(|block| is_write(&block["name"]));
                    stream.writes.extend(writes.map(|block| text(&block["id"]).to_owned()));
                }
                _ => {}
            }
        }
        stream
    }

    pub fn has_started(&self) -> bool {
        self.init.is_some()
    }

    pub fn final_text(&self) -> &str {
        self.result.as_ref().map_or("", |result| text(&result["result"]))
    }

    /// Why the plugin of this name did not load, or not wholly.
    pub fn plugin_problem(&self, name: &str) -> Option<String> {
        let init = self.init.as_ref()?;
        // In a live run the user's other plugins may have errors of their own.
        let is_ours = |error: &&Value| text(&error["plugin"]).contains("inline") || text(&error["plugin"]).is_empty();
        let describe = |error: &Value| error["message"].as_str().map_or_else(|| error.to_string(), str::to_owned);
        let errors: Vec<String> = list(&init["plugin_errors"]).iter().filter(is_ours).map(describe).collect();
        let loaded = list(&init["plugins"]).iter().any(|plugin| plugin["name"] == name);
        match (loaded, errors.is_empty()) {
            (true, true) => None,
            (false, true) => Some(format!("the plugin `{name}` did not load")),
            _ => Some(format!("the plugin `{name}` did not load: {}", errors.join("; "))),
        }
    }

    /// `status` is `None` after an interrupt. `stderr` is the end of the CLI's own.
    pub fn judge(&self, status: Option<Status>, plugin: &str, has_session: bool, stderr: &str) -> RunMeta {
        let mut meta = match (self.plugin_problem(plugin), status) {
            (Some(problem), _) => RunMeta::failed(Outcome::NoPlugin, problem),
            (_, None) => RunMeta::failed(Outcome::Interrupted, "the session was interrupted"),
            (_, Some(status @ Status::TimedOut(_))) => {
                RunMeta::failed(Outcome::Timeout, format!("the session {status}; --timeout gives it longer"))
            }
            (_, Some(status)) if !has_session => RunMeta::failed(
                Outcome::NoSession,
                format!("no session: the CLI {status} and left no transcript. {stderr}").trim(),
            ),
            (_, Some(status)) => self.judge_result(status, stderr),
        };
        let reported = |key: &str| Some(self.init.as_ref()?[key].as_str()?.to_owned());
        (meta.cli_version, meta.model) = (reported("claude_code_version"), reported("model"));
        meta.exit_code = if let Some(Status::Code(code)) = status { Some(code) } else { None };
        meta
    }

    fn judge_result(&self, status: Status, stderr: &str) -> RunMeta {
        let Some(result) = &self.result else {
            return RunMeta::failed(Outcome::Failed, format!("the CLI {status} without a result. {stderr}").trim());
        };
        let denials = list(&result["permission_denials"]);
        let denied: HashSet<&str> = denials.iter().map(|denial| text(&denial["tool_use_id"])).collect();
        if result["terminal_reason"] == "api_error" {
            RunMeta::failed(Outcome::ApiError, format!("the API failed: {}", excerpt(self.final_text())))
        } else if result["subtype"] == "error_max_budget_usd" {
            RunMeta::failed(Outcome::OverBudget, "the session reached --max-budget-usd")
        } else if result["is_error"] == true || status != Status::Code(0) {
            let said = [text(&result["subtype"]), self.final_text(), stderr].join(" ");
            RunMeta::failed(Outcome::Failed, format!("the CLI {status}: {}", excerpt(&said)))
        } else if !self.writes.is_empty() && self.writes.iter().all(|id| denied.contains(id.as_str())) {
            let fix = "Check --allowed-tools, the deny rules in your settings, and the plugin's hooks";
            RunMeta::failed(Outcome::Denied, format!("every write was denied ({} in all). {fix}", self.writes.len()))
        } else {
            RunMeta { warnings: denials.iter().take(20).map(describe_denial).collect(), ..RunMeta::default() }
        }
    }
}

fn describe_denial(denial: &Value) -> String {
    let target = [&denial["tool_input"]["file_path"], &denial["tool_input"]["command"]].map(text).concat();
    excerpt(&format!("denied: {} {target}", text(&denial["tool_name"])))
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
