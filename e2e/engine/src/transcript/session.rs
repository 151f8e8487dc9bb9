//! Tallies one session, subagents included: skills, tool calls, errors, tokens, cost and hook time.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::Deserialize;
use timetrial::{Error, Result};

use super::marker::{Marker, markers};
use super::record::{Attachment, Block, Record, text_of};
use super::{for_each_record, subagent_files};
use crate::plugin::{Touch, imported_modules};
use crate::results::{Injection, SkillLoad, Tokens, excerpt};
use crate::runner::REPLAY_DENIAL;

const MAX_ERRORS: usize = 20;
/// Entries kept for the timeline and for diagnosis. Counts and sets of skills have no limit.
const MAX_ENTRIES: usize = 10_000;
const MAX_TARGET_CHARS: usize = 2_000;

/// Whether to keep the files and commands that the session touched.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Detail {
    #[default]
    Counts,
    Touches,
}

/// What a session did. Names given to the `Skill` tool keep their plugin prefix.
#[derive(Default)]
pub(crate) struct Session {
    pub id: Option<String>,
    pub injected: BTreeSet<String>,
    pub loaded: BTreeSet<String>,
    pub failed_loads: BTreeSet<String>,
    pub injections: Vec<Injection>,
    pub loads: Vec<SkillLoad>,
    pub touches: Vec<Touch>,
    pub tool_calls: BTreeMap<String, u64>,
    pub tool_errors: u64,
    pub denials: u64,
    pub errors: Vec<String>,
    pub tokens: Tokens,
    pub api_requests: u64,
    pub cost_usd: Option<f64>,
    pub hook_time_ms: Option<f64>,
    pub warnings: Vec<String>,
}

impl Session {
    pub fn read(transcript: &Path, detail: Detail) -> Result<Self> {
        let mut tally = Tally { detail, session_dir: transcript.with_extension(""), ..Tally::default() };
        tally.read_file(transcript)?;
        if tally.is_stream {
            return Err(Error::content(transcript, "this is the CLI's stream-json output, not a session transcript"));
        }
        if !tally.has_conversation {
            return Err(Error::content(transcript, "it holds no record of a Claude Code conversation"));
        }
        for file in subagent_files(transcript) {
            tally.agent = file.file_stem().map(|stem| stem.to_string_lossy().replacen("agent-", "", 1));
            tally.read_file(&file)?;
        }
        Ok(tally.finish())
    }
}

#[derive(Default)]
struct Tally {
    session: Session,
    detail: Detail,
    session_dir: PathBuf,
    agent: Option<String>,
    start: Option<Timestamp>,
    has_conversation: bool,
    is_stream: bool,
    /// Ids are kept as hashes, since a long session has hundreds of thousands.
    ids: RandomState,
    usage: HashMap<u64, Tokens>,
    calls: HashSet<u64>,
    markers: HashSet<u64>,
    pending_loads: HashMap<u64, String>,
    touches: Vec<(u64, Touch)>,
    refused: HashSet<u64>,
    known_to_agent: HashSet<String>,
}

impl Tally {
    fn read_file(&mut self, file: &Path) -> Result<()> {
        self.known_to_agent.clear();
        let damage = for_each_record(file, |record| self.add(record))?;
        let name = file.file_name().unwrap_or_default().display();
        if damage.bad_lines > 0 {
            self.session.warnings.push(format!("{name}: skipped {} line(s) that are no records", damage.bad_lines));
        }
        if damage.cut_off {
            self.session.warnings.push(format!("{name}: the last record is cut off and was skipped"));
        }
        Ok(())
    }

    fn add(&mut self, record: &Record) {
        if self.start.is_none() {
            self.start = time_of(record);
        }
        if self.session.id.is_none() {
            self.session.id = record.session_id.as_deref().map(str::to_owned);
        }
        self.has_conversation |= record.message.is_some() || record.attachment.is_some();
        match &*record.kind {
            "assistant" => self.add_reply(record),
            "user" => record.blocks("tool_result").for_each(|block| self.add_result(record, block)),
            "attachment" => record.attachment.iter().for_each(|hook| self.add_hook(record, hook)),
            "cost-state" if self.agent.is_none() => self.session.cost_usd = record.total_cost_usd,
            _ => self.is_stream |= record.subtype.as_deref() == Some("init"),
        }
    }

    fn add_reply(&mut self, record: &Record) {
        let Some(message) = &record.message else { return };
        if record.is_api_error_message == Some(true) {
            return record.blocks("text").for_each(|block| self.add_error(&text_of(block.content)));
        }
        // A reply is written as one record per block, each with the usage so far.
        let id = message.id.as_deref().map_or(self.usage.len() as u64, |id| self.ids.hash_one(id));
        if let Some(usage) = &message.usage {
            let kept = self.usage.entry(id).or_default();
            *kept = kept.combine(usage.tokens(), u64::max);
        }
        for call in record.blocks("tool_use") {
            if call.id.is_empty() || self.calls.insert(self.ids.hash_one((id, &*call.id))) {
                self.add_call(call);
            }
        }
    }

    fn add_call(&mut self, call: &Block) {
        *self.session.tool_calls.entry(call.name.to_owned()).or_default() += 1;
        let id = self.ids.hash_one(&*call.id);
        if &*call.name == "Skill" {
            self.pending_loads.extend(Input::of(call).skill.map(|skill| (id, skill)));
        } else if self.detail == Detail::Touches && self.touches.len() < MAX_ENTRIES && Touch::is_tool(&call.name) {
            let input = Input::of(call);
            let Some(target) = input.file_path.or(input.command) else { return };
            let texts = [input.content, input.old_string, input.new_string];
            let touch = Touch {
                tool: call.name.to_owned(),
                target: target.chars().take(MAX_TARGET_CHARS).collect(),
                imports: texts.iter().flatten().flat_map(|text| imported_modules(text)).collect(),
                agent: self.agent.clone(),
            };
            self.touches.push((id, touch));
        }
    }

    fn add_result(&mut self, record: &Record, result: &Block) {
        let id = self.ids.hash_one(&*result.id);
        match self.pending_loads.remove(&id) {
            Some(skill) if result.failed() => _ = self.session.failed_loads.insert(skill),
            Some(skill) => {
                if self.session.loads.len() < MAX_ENTRIES {
                    let load = SkillLoad { skill: skill.clone(), agent: self.agent.clone(), at_ms: self.at_ms(record) };
                    self.session.loads.push(load);
                }
                self.session.loaded.insert(skill);
            }
            None => {}
        }
        if !result.failed() {
            return;
        }
        let text = text_of(result.content);
        if !text.contains(REPLAY_DENIAL) {
            self.session.tool_errors += 1;
            self.session.denials += u64::from(record.tool_denial_kind.is_some());
            self.add_error(&text);
            self.refused.extend(result.refused_before_hooks().then_some(id));
        }
    }

    fn add_hook(&mut self, record: &Record, hook: &Attachment) {
        let name = hook.hook_name.as_deref().unwrap_or("hook");
        match &*hook.kind {
            "hook_success" | "hook_additional_context" => {
                for marker in markers(hook, &self.session_dir) {
                    // One marker stands in the hook's output, and again in the context made from it.
                    let call = hook.tool_use_id.as_deref().filter(|_| marker.tool_name.is_some());
                    if self.markers.insert(self.ids.hash_one((&self.agent, call, &marker.injected_skills))) {
                        self.add_injection(record, name, marker);
                    }
                }
            }
            "hook_non_blocking_error" => self.add_error(&format!("{name} hook failed: {}", text_of(hook.stderr))),
            "hook_cancelled" => self.add_error(&format!("{name} hook was cancelled or timed out")),
            _ => return,
        }
        if let Some(duration) = hook.duration_ms {
            *self.session.hook_time_ms.get_or_insert(0.0) += duration;
        }
    }

    fn add_injection(&mut self, record: &Record, hook_name: &str, marker: Marker) {
        self.session.injected.extend(marker.injected_skills.iter().cloned());
        if self.session.injections.len() == MAX_ENTRIES {
            return;
        }
        self.known_to_agent.extend(marker.injected_skills.iter().cloned());
        // Without a trace: a match that was neither injected, now or before, nor over budget, fell to the cap.
        let fell = |skill: &&String| !self.known_to_agent.contains(*skill) && !marker.dropped_by_budget.contains(skill);
        let inferred = || marker.matched_skills.iter().filter(fell).cloned().collect();
        self.session.injections.push(Injection {
            tool_name: marker.tool_name.unwrap_or_else(|| hook_name.rsplit(':').next().unwrap_or_default().to_owned()),
            dropped_by_cap: marker.dropped_by_cap.unwrap_or_else(inferred),
            matched_skills: marker.matched_skills,
            injected_skills: marker.injected_skills,
            dropped_by_budget: marker.dropped_by_budget,
            target: marker.tool_target.map(|target| target.chars().take(MAX_TARGET_CHARS).collect()),
            agent: self.agent.clone(),
            at_ms: self.at_ms(record),
        });
    }

    fn add_error(&mut self, text: &str) {
        if self.session.errors.len() < MAX_ERRORS {
            self.session.errors.push(excerpt(&text.replace("<tool_use_error>", "").replace("</tool_use_error>", "")));
        }
    }

    fn at_ms(&self, record: &Record) -> Option<u64> {
        Some(time_of(record)?.duration_since(self.start?).as_millis().max(0) as u64)
    }

    fn finish(self) -> Session {
        let mut session = self.session;
        if [self.touches.len(), session.injections.len(), session.loads.len()].contains(&MAX_ENTRIES) {
            session.warnings.push(format!("the timeline and the diagnosis use the first {MAX_ENTRIES} calls only"));
        }
        let reached_hooks = self.touches.into_iter().filter(|(id, _)| !self.refused.contains(id));
        session.touches = reached_hooks.map(|(_, touch)| touch).collect();
        session.api_requests = self.usage.len() as u64;
        session.tokens = self.usage.into_values().fold(Tokens::default(), |a, b| a.combine(b, u64::saturating_add));
        session.injections.sort_by_key(|injection| injection.at_ms);
        session
    }
}

fn time_of(record: &Record) -> Option<Timestamp> {
    record.timestamp.as_deref()?.parse().ok()
}

/// The fields of a tool's input that an injection hook looks at.
#[derive(Default, Deserialize)]
struct Input {
    skill: Option<String>,
    file_path: Option<String>,
    command: Option<String>,
    content: Option<String>,
    old_string: Option<String>,
    new_string: Option<String>,
}

impl Input {
    fn of(call: &Block) -> Self {
        call.input.and_then(|raw| serde_json::from_str(raw.get()).ok()).unwrap_or_default()
    }
}
