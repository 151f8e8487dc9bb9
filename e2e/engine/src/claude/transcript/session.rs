//! Tallies one session, subagents included: skills, tool calls, errors, tokens, cost and hook time.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::Deserialize;
use timetrial::{Error, Result};

use super::hooks::{Hooks, Run};
use super::loads::Loads;
use super::record::{Attachment, Block, Record, is_hook, text_of};
use super::{MAX_ENTRIES, MAX_TARGET_CHARS, Moment, Prompts, REPLAY_DENIAL};
use super::{error_text, for_each_record, listing, subagent_files};
use crate::plugin::Catalog;
use crate::results::{FailedCall, Listed, Tokens, Touch, excerpt};
use crate::vercel::imported_modules;

const MAX_ERRORS: usize = 20;

/// Whether to keep the files and commands that the session touched.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Detail {
    #[default]
    Counts,
    Touches,
}

/// What a session did.
#[derive(Default)]
pub(crate) struct Session {
    pub id: Option<String>,
    pub cwd: Option<PathBuf>,
    pub model: Option<String>,
    pub loads: Loads,
    pub hooks: Hooks,
    /// The skills on offer to the main agent, by the CLI's names for them.
    pub listing: Option<BTreeMap<String, Listed>>,
    /// The plugin's skills that a prompt names.
    pub asked_for: BTreeSet<String>,
    pub touches: Vec<Touch>,
    pub tool_calls: BTreeMap<String, u64>,
    pub tool_errors: u64,
    pub denials: u64,
    pub errors: Vec<String>,
    pub failed_calls: Vec<FailedCall>,
    pub tokens: Tokens,
    pub api_requests: u64,
    pub cost_usd: Option<f64>,
    pub warnings: Vec<String>,
}

impl Session {
    /// With a `catalog`, the hooks' output is searched for its skills.
    pub fn read(transcript: &Path, catalog: Option<&Catalog>, detail: Detail) -> Result<Self> {
        let mut tally = Tally { catalog, detail, session_dir: transcript.with_extension(""), ..Tally::default() };
        tally.read_file(transcript)?;
        if tally.is_stream {
            return Err(Error::content(transcript, "this is the CLI's stream-json output, not a session transcript"));
        }
        if !tally.has_conversation {
            return Err(Error::content(transcript, "it holds no record of a Claude Code conversation"));
        }
        for file in subagent_files(transcript) {
            tally.clock.agent = file.file_stem().map(|stem| stem.to_string_lossy().replacen("agent-", "", 1));
            tally.read_file(&file)?;
        }
        Ok(tally.finish())
    }
}

#[derive(Default)]
struct Clock {
    agent: Option<String>,
    start: Option<Timestamp>,
}

impl Clock {
    fn at(&self, record: &Record) -> Moment {
        let since = || Some(time_of(record)?.duration_since(self.start?).as_millis().max(0) as u64);
        Moment { agent: self.agent.clone(), at_ms: since() }
    }
}

#[derive(Default)]
struct Tally<'a> {
    session: Session,
    catalog: Option<&'a Catalog<'a>>,
    detail: Detail,
    session_dir: PathBuf,
    clock: Clock,
    prompts: Prompts,
    has_conversation: bool,
    is_stream: bool,
    /// Ids are kept as hashes, since a long session has hundreds of thousands.
    ids: RandomState,
    usage: HashMap<u64, Tokens>,
    calls: HashSet<u64>,
    /// Places in the session's touches, by the id of the call.
    touched: HashMap<u64, usize>,
    refused: HashSet<usize>,
}

impl Tally<'_> {
    fn read_file(&mut self, file: &Path) -> Result<()> {
        self.session.hooks.start_agent();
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
        if self.clock.start.is_none() {
            self.clock.start = time_of(record);
        }
        if self.session.id.is_none() {
            self.session.id = record.session_id.as_deref().map(str::to_owned);
        }
        if self.session.cwd.is_none() {
            self.session.cwd = record.cwd.as_deref().map(PathBuf::from);
        }
        self.has_conversation |= record.message.is_some() || record.attachment.is_some();
        match &*record.kind {
            "assistant" => self.add_reply(record),
            "user" => self.add_message(record),
            "attachment" => record.attachment.iter().for_each(|attachment| self.add_attachment(record, attachment)),
            "cost-state" if self.clock.agent.is_none() => self.session.cost_usd = record.total_cost_usd,
            _ => self.is_stream |= record.subtype.as_deref() == Some("init"),
        }
    }

    fn add_reply(&mut self, record: &Record) {
        let Some(message) = &record.message else { return };
        if record.is_api_error_message == Some(true) {
            return record.blocks("text").for_each(|block| self.add_error(&text_of(block.content)));
        }
        if self.session.model.is_none() {
            self.session.model = message.model.as_deref().filter(|model| *model != "<synthetic>").map(str::to_owned);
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
        let touches = &mut self.session.touches;
        if &*call.name == "Skill" {
            let input = Input::of(call);
            input.skill.or(input.command).iter().for_each(|skill| self.session.loads.add_call(&call.id, skill));
        } else if self.detail == Detail::Touches && touches.len() < MAX_ENTRIES && Touch::is_tool(&call.name) {
            let input = Input::of(call);
            let Some(target) = input.file_path.or(input.command) else { return };
            let texts = [input.content, input.old_string, input.new_string];
            self.touched.insert(self.ids.hash_one(&*call.id), touches.len());
            touches.push(Touch {
                tool: call.name.to_owned(),
                target: target.chars().take(MAX_TARGET_CHARS).collect(),
                imports: texts.iter().flatten().flat_map(|text| imported_modules(text)).collect(),
                agent: self.clock.agent.clone(),
            });
        }
    }

    fn add_message(&mut self, record: &Record) {
        record.blocks("tool_result").for_each(|block| self.add_result(record, block));
        let Some(message) = record.user_text() else { return };
        self.session.loads.add_message(record, &message, self.clock.at(record));
        if let Some(feedback) = message.strip_prefix("Stop hook feedback:").filter(|_| record.is_meta()) {
            self.with_hook(record, "Stop", None, |hooks, run| hooks.add_objection(feedback.trim_start(), run));
        } else if let Some(catalog) = self.catalog.filter(|_| self.clock.agent.is_none()) {
            let prompt = self.prompts.next(record);
            self.session.asked_for.extend(prompt.iter().flat_map(|prompt| catalog.mentions(prompt).named));
        }
    }

    fn add_result(&mut self, record: &Record, result: &Block) {
        let skill = self.session.loads.add_result(record, result, || self.clock.at(record));
        if !result.failed() {
            return;
        }
        let text = text_of(result.content);
        if text.contains(REPLAY_DENIAL) {
            return;
        }
        if let Some((hook, words)) = text.split_once(" hook error: ").filter(|(hook, _)| !hook.contains(' ')) {
            self.with_hook(record, hook, Some(&result.id), |hooks, run| hooks.add_objection(words, run));
        }
        self.session.tool_errors += 1;
        self.session.denials += u64::from(record.tool_denial_kind.is_some());
        self.add_error(&text);
        let place = self.touched.get(&self.ids.hash_one(&*result.id)).copied();
        self.refused.extend(place.filter(|_| result.refused_before_hooks()));
        let touch = place.map(|place| &self.session.touches[place]).map(|touch| (&*touch.tool, touch.target.clone()));
        let call =
            skill.map(|skill| ("Skill", skill)).or(touch).filter(|_| self.session.failed_calls.len() < MAX_ERRORS);
        if let Some((tool, target)) = call {
            let failed = FailedCall { tool: tool.to_owned(), target, message: excerpt(&error_text(&text)) };
            self.session.failed_calls.push(failed);
        }
    }

    fn add_attachment(&mut self, record: &Record, attachment: &Attachment) {
        if &*attachment.kind == "skill_listing" && self.clock.agent.is_none() {
            let listed = listing::parse(&text_of(attachment.content), &attachment.names);
            self.session.listing.get_or_insert_default().extend(listed);
        } else if is_hook(&attachment.kind) {
            let name = attachment.hook_name.as_deref().unwrap_or("hook");
            let call = attachment.tool_use_id.as_deref();
            let error = self.with_hook(record, name, call, |hooks, run| hooks.add(attachment, run));
            error.iter().for_each(|error| self.add_error(error));
        }
    }

    fn with_hook<T>(
        &mut self,
        record: &Record,
        name: &str,
        call: Option<&str>,
        add: impl FnOnce(&mut Hooks, &Run) -> T,
    ) -> T {
        let place = call.and_then(|id| self.touched.get(&self.ids.hash_one(id)));
        let run = Run {
            name,
            call_id: call,
            target: place.map(|place| self.session.touches[*place].target.as_str()),
            moment: &|| self.clock.at(record),
            catalog: self.catalog,
            session_dir: &self.session_dir,
            cwd: self.session.cwd.as_deref(),
        };
        add(&mut self.session.hooks, &run)
    }

    fn add_error(&mut self, text: &str) {
        if self.session.errors.len() < MAX_ERRORS {
            self.session.errors.push(excerpt(&error_text(text)));
        }
    }

    fn finish(self) -> Session {
        let mut session = self.session;
        if [session.touches.len(), session.hooks.injections.len(), session.loads.done.len()]
            .into_iter()
            .any(|count| count >= MAX_ENTRIES)
        {
            session.warnings.push(format!("the timeline and the diagnosis use the first {MAX_ENTRIES} calls only"));
        }
        let reached_hooks = session.touches.into_iter().enumerate().filter(|(place, _)| !self.refused.contains(place));
        session.touches = reached_hooks.map(|(_, touch)| touch).collect();
        session.api_requests = self.usage.len() as u64;
        session.tokens = self.usage.into_values().fold(Tokens::default(), |a, b| a.combine(b, u64::saturating_add));
        session.hooks.injections.sort_by_key(|injection| injection.at_ms);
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
