//! What hooks gave the agent, and which of them failed.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::sync::LazyLock;

use memchr::memmem;
use regex::Regex;
use serde_json::Value;
use timetrial::text;

use super::hook_output::{gist, is_false_start, misplaced_context, own_words, owner};
use super::record::{Attachment, text_of, texts_of};
use super::{MAX_ENTRIES, MAX_TARGET_CHARS, Moment};
use crate::mend::mend;
use crate::plugin::{Catalog, Mentions};
use crate::results::{Added, Delivery, HookFailure, Injection, Way, excerpt};
use crate::vercel::marker;

const PREVIEW: &str = "<persisted-output>";
/// The events at which a hook's plain output goes to the agent. At the others it goes nowhere.
const HEARD: [&str; 3] = ["SessionStart", "UserPromptSubmit", "UserPromptExpansion"];
/// The events after which the agent has no more work to do with a skill.
const TOO_LATE: [&str; 6] = ["Stop", "SubagentStop", "StopFailure", "SessionEnd", "Notification", "PreCompact"];
const MAX_FAILURES: usize = 50;
/// The exit code with which a hook blocks a call.
const OBJECTION: i64 = 2;

#[derive(Default)]
pub(crate) struct Hooks {
    /// The skills that markers name, as they spell them.
    pub injected: BTreeSet<String>,
    pub injections: Vec<Injection>,
    /// The skills that were pasted or named.
    pub deliveries: Vec<Delivery>,
    pub catalogued: BTreeSet<String>,
    /// Skills that a hook printed and the agent did not get, with the reason.
    pub lost: BTreeMap<String, String>,
    pub added: BTreeMap<String, Added>,
    pub failures: Vec<HookFailure>,
    pub time_ms: Option<f64>,
    pub warnings: BTreeSet<String>,
    ids: RandomState,
    markers: HashSet<u64>,
    known_to_agent: HashSet<String>,
}

/// One run of a hook.
pub(super) struct Run<'a> {
    /// As in `PreToolUse:Write`.
    pub name: &'a str,
    pub call_id: Option<&'a str>,
    /// The file or command of that call.
    pub target: Option<&'a str>,
    pub moment: &'a dyn Fn() -> Moment,
    pub catalog: Option<&'a Catalog<'a>>,
    /// The folder beside the transcript.
    pub session_dir: &'a Path,
    pub cwd: Option<&'a Path>,
}

impl Run<'_> {
    fn event(&self) -> &str {
        self.name.split(':').next().unwrap_or_default()
    }

    /// The tool, or for other hooks the event.
    fn trigger(&self) -> &str {
        self.name.split_once(':').filter(|(event, _)| event.contains("Tool")).map_or(self.event(), |(_, tool)| tool)
    }
}

impl Hooks {
    pub(super) fn start_agent(&mut self) {
        self.known_to_agent.clear();
    }

    /// Gives an error for the scorecard, if the hook failed.
    pub(super) fn add(&mut self, hook: &Attachment, run: &Run) -> Option<String> {
        if let Some(duration) = hook.duration_ms {
            *self.time_ms.get_or_insert(0.0) += duration;
        }
        match &*hook.kind {
            "hook_additional_context" => texts_of(hook.content).iter().for_each(|text| self.add_context(text, run)),
            "hook_success" => self.add_success(hook, run),
            "hook_blocking_error" => {
                let error: Value = serde_json::from_str(hook.blocking_error?.get()).ok()?;
                self.add_objection(error["blockingError"].as_str()?, run);
            }
            "hook_system_message" if run.event() != "SessionStart" => {
                self.add_lost(&text_of(hook.content), "gave it as `systemMessage`, which only the user sees", run);
            }
            "async_hook_response" => return self.add_late_response(hook, run),
            "hook_non_blocking_error" | "hook_error_during_execution" => return Some(self.add_crash(hook, run)),
            "hook_cancelled" => {
                if hook.timed_out == Some(true) {
                    let limit = hook.timeout_ms.map(|ms| format!(" after {}", text::millis(ms))).unwrap_or_default();
                    self.add_failure(text_of(hook.command), None, &format!("timed out{limit}"), run);
                }
                return Some(format!("{} hook was cancelled or timed out", run.name));
            }
            _ => {}
        }
        None
    }

    fn add_crash(&mut self, hook: &Attachment, run: &Run) -> String {
        let said = text_of(hook.stderr.or(hook.content));
        let how = hook.exit_code.filter(|code| *code != 0).map(|code| format!("exited with code {code}"));
        let message = format!("{}: {}", how.as_deref().unwrap_or("failed"), gist(&said));
        self.add_failure(text_of(hook.command), owner(&said), &message, run);
        format!("{} hook failed: {said}", run.name)
    }

    /// The end of a hook that ran in the background. Of such a hook the agent also gets the `systemMessage`.
    fn add_late_response(&mut self, hook: &Attachment, run: &Run) -> Option<String> {
        let response: Value = hook.response.and_then(|raw| serde_json::from_str(raw.get()).ok()).unwrap_or_default();
        for text in [&response["hookSpecificOutput"]["additionalContext"], &response["systemMessage"]] {
            self.add_context(text.as_str().unwrap_or_default(), run);
        }
        let is_objection = hook.exit_code == Some(OBJECTION) && !is_false_start(&text_of(hook.stderr));
        (hook.exit_code.is_some_and(|code| code != 0) && !is_objection).then(|| self.add_crash(hook, run))
    }

    /// `how` says what the hook did with `text`, so that the agent did not get it.
    fn add_lost(&mut self, text: &str, how: &str, run: &Run) {
        let Some(catalog) = run.catalog.filter(|_| !text.is_empty()) else { return };
        let Mentions { pasted, named, .. } = catalog.mentions(text);
        self.lost.extend(pasted.into_iter().chain(named).map(|skill| (skill, format!("the {} hook {how}", run.name))));
    }

    fn add_success(&mut self, hook: &Attachment, run: &Run) {
        let plain = text_of(hook.content);
        if HEARD.contains(&run.event()) {
            self.add_context(&plain, run);
        } else {
            self.add_lost(&plain, "printed it as plain text, which the CLI drops at that event", run);
        }
        if let Some(context) = run.catalog.and_then(|_| misplaced_context(&text_of(hook.stdout))) {
            self.add_lost(&context, "gave it outside `hookSpecificOutput`, where the CLI ignores it", run);
        }
        // The marker is read here too, since only this record has the trace that goes with it.
        if hook.stdout.is_some_and(|raw| memmem::find(raw.get().as_bytes(), marker::WORD.as_bytes()).is_some()) {
            let output: Value = serde_json::from_str(mend(&mut text_of(hook.stdout).into_bytes())).unwrap_or_default();
            let context = output["hookSpecificOutput"]["additionalContext"].as_str().unwrap_or_default();
            marker::find(context, || text_of(hook.stderr)).into_iter().for_each(|marker| self.add_marker(marker, run));
        }
    }

    /// The words with which a hook blocked a call, which the agent reads.
    pub(super) fn add_objection(&mut self, words: &str, run: &Run) {
        if is_false_start(own_words(words)) {
            let command = words.strip_prefix('[').and_then(|rest| rest.split_once("]: ")).unwrap_or_default().0;
            let message = format!("exited with code {OBJECTION}: {}", gist(words));
            self.add_failure(command.to_owned(), owner(words), &message, run);
        } else {
            self.add_context(own_words(words), run);
        }
    }

    fn add_context(&mut self, seen: &str, run: &Run) {
        if seen.trim().is_empty() {
            return;
        }
        self.added.entry(run.name.to_owned()).or_default().add(seen.chars().count());
        let whole = persisted_text(seen, run.session_dir);
        let markers = marker::find(whole.as_deref().unwrap_or(seen), String::new);
        let mut found = run.catalog.map_or_else(|| with_front_matter(seen), |catalog| catalog.mentions(seen));
        if let (Some(whole), Some(catalog)) = (&whole, run.catalog) {
            found = self.previewed(found, catalog.mentions(whole), &catalog.begun_in(seen), run);
        }
        // A hook that writes a marker has said which skills it means.
        let named = found.named.into_iter().filter(|_| markers.is_empty()).map(|skill| (skill, Way::Named));
        for (skill, way) in found.pasted.into_iter().map(|skill| (skill, Way::Pasted)).chain(named) {
            if !self.deliveries.iter().any(|known| known.skill == skill && known.way == way) {
                let Moment { agent, at_ms } = (run.moment)();
                let (trigger, target) = (Some(run.trigger().to_owned()), run.target.map(str::to_owned));
                self.deliveries.push(Delivery { skill, way, trigger, target, agent, at_ms });
            }
        }
        self.catalogued.extend(found.catalogued);
        markers.into_iter().for_each(|marker| self.add_marker(marker, run));
    }

    /// What the agent got of an output that the CLI cut down to a preview. `begun` are the skills that start in it.
    fn previewed(&mut self, seen: Mentions, whole: Mentions, begun: &BTreeSet<&str>, run: &Run) -> Mentions {
        let why = format!("the {} hook's output is so long that the agent got only its start and a path", run.name);
        let named = &whole.named & &(&seen.named | &seen.catalogued);
        let pasted: BTreeSet<String> =
            whole.pasted.iter().filter(|skill| begun.contains(skill.as_str())).cloned().collect();
        self.warnings.extend(pasted.iter().map(|skill| format!("`{skill}` came only in part: {why}")));
        let lost = whole.pasted.difference(&pasted).chain(whole.named.difference(&named));
        self.lost.extend(lost.map(|skill| (skill.clone(), why.clone())));
        Mentions { pasted, named, catalogued: whole.catalogued }
    }

    fn add_marker(&mut self, marker: marker::Marker, run: &Run) {
        let Moment { agent, at_ms } = (run.moment)();
        // One marker stands in the hook's output, and again in the context made from it.
        let call = run.call_id.filter(|_| marker.tool_name.is_some());
        if !self.markers.insert(self.ids.hash_one((&agent, call, &marker.injected_skills))) {
            return;
        }
        self.injected.extend(marker.injected_skills.iter().cloned());
        if self.injections.len() < MAX_ENTRIES {
            self.known_to_agent.extend(marker.injected_skills.iter().cloned());
            let injection =
                marker.into_injection(run.name.rsplit(':').next().unwrap_or_default(), &self.known_to_agent);
            let target = injection.target.as_ref().map(|target| target.chars().take(MAX_TARGET_CHARS).collect());
            self.injections.push(Injection { target, agent, at_ms, ..injection });
        }
    }

    fn add_failure(&mut self, command: String, plugin: Option<String>, message: &str, run: &Run) {
        // Without its own folder, one fault reads the same in every session.
        let message =
            run.cwd.map_or_else(|| message.to_owned(), |cwd| message.replace(&format!("{}/", cwd.display()), ""));
        let is_same = |known: &&mut HookFailure| known.command == command && known.hook.starts_with(run.event());
        if let Some(known) = self.failures.iter_mut().find(is_same) {
            known.times += 1;
        } else if self.failures.len() < MAX_FAILURES {
            let (hook, could_deliver) = (run.name.to_owned(), !TOO_LATE.contains(&run.event()));
            self.failures.push(HookFailure {
                hook,
                command,
                plugin,
                message: excerpt(&message),
                times: 1,
                could_deliver,
            });
        }
    }
}

/// Where the plugin is not known, a pasted skill can still be told by its front matter.
fn with_front_matter(context: &str) -> Mentions {
    static OPENING: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?m)^---\r?\nname: *["']?([\w-]+)["']?\s*\ndescription:"#).expect("a valid regex")
    });
    Mentions {
        pasted: OPENING.captures_iter(context).map(|found| found[1].to_owned()).collect(),
        ..Mentions::default()
    }
}

/// The CLI swaps a long context for a preview, and saves the whole under `tool-results/`. Only the file's name is taken
/// from the preview, since the transcript may have been moved.
fn persisted_text(context: &str, session_dir: &Path) -> Option<String> {
    let path = context.split_once(PREVIEW)?.1.split_once("saved to: ")?.1.lines().next()?;
    std::fs::read_to_string(session_dir.join("tool-results").join(Path::new(path).file_name()?)).ok()
}
