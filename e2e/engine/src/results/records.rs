//! What the runner, verify and analyze stages each store about one session.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{ANY_OTHER, Added, Delivery, FailedCall, ForeignSkill, HookFailure, Listed};

/// How a session ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Outcome {
    #[default]
    Completed,
    NoPlugin,
    NoSession,
    /// Every attempt to write a file was denied.
    Denied,
    ApiError,
    OverBudget,
    Timeout,
    Interrupted,
    Failed,
}

/// `run-meta.json`.
#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct RunMeta {
    pub slug: String,
    pub outcome: Outcome,
    /// Why the outcome is not `completed`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exit_code: Option<i32>,
    pub duration_ms: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cli_version: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    pub warnings: Vec<String>,
    /// We ended the session, as its trigger case was decided.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub stopped_when_decided: bool,
    /// With `timed_out`, how vercel-plugin's runner says what `outcome` says.
    #[serde(skip_serializing)]
    pub success: Option<bool>,
    #[serde(skip_serializing)]
    pub timed_out: bool,
}

impl RunMeta {
    pub fn failed(outcome: Outcome, problem: impl ToString) -> Self {
        Self { outcome, problem: Some(problem.to_string()), ..Self::default() }
    }

    /// The record with an outcome, where another runner wrote it without one.
    pub fn in_our_terms(self) -> Self {
        match (self.timed_out, self.success) {
            (true, _) => Self::failed(Outcome::Timeout, "its runner says that the session timed out"),
            (false, Some(false)) => Self::failed(Outcome::Failed, "its runner says that the session failed"),
            _ => self,
        }
    }
}

/// `verify.json`.
#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct Verification {
    pub slug: String,
    /// The project's own server answered 200 with HTML, and none of the page's scripts failed to compile.
    pub dev_server: bool,
    pub build_errors: Vec<String>,
    /// The port that answered, or else the one offered in `PORT`.
    pub port: u16,
    pub package_manager: String,
    pub start_command: String,
    pub response_status: Option<u16>,
    pub response_body: Option<String>,
    pub duration_ms: u64,
    pub timestamp: String,
    /// Why `devServer` is false.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
    pub warnings: Vec<String>,
}

/// `check.json`.
#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct Check {
    pub command: String,
    pub passed: bool,
    /// Why it did not pass, with the end of its output.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
    pub duration_ms: u64,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct Tokens {
    pub input: u64,
    pub output: u64,
    pub cache_read: u64,
    pub cache_creation: u64,
}

impl Tokens {
    pub fn combine(self, other: Self, each: fn(u64, u64) -> u64) -> Self {
        Self {
            input: each(self.input, other.input),
            output: each(self.output, other.output),
            cache_read: each(self.cache_read, other.cache_read),
            cache_creation: each(self.cache_creation, other.cache_creation),
        }
    }
}

/// One hook call that injected skills.
#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct Injection {
    /// The tool, or for other hooks the event, as in `UserPromptSubmit`.
    pub tool_name: String,
    pub matched_skills: Vec<String>,
    pub injected_skills: Vec<String>,
    pub dropped_by_cap: Vec<String>,
    pub dropped_by_budget: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
    /// Since the session's first record.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_ms: Option<u64>,
}

/// One successful call of the `Skill` tool.
#[derive(Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SkillLoad {
    pub skill: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_ms: Option<u64>,
}

/// `scorecard.json`.
#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Scorecard {
    pub slug: String,
    pub session_id: Option<String>,
    pub expected_skills: Vec<String>,
    pub actual_skills: Vec<String>,
    pub matched_skills: Vec<String>,
    pub missing_skills: Vec<String>,
    pub unexpected_skills: Vec<String>,
    pub match_score: f64,
    pub tokens: Tokens,
    pub tool_calls: BTreeMap<String, u64>,
    pub total_tool_calls: u64,
    pub errors: Vec<String>,
    pub trace_injections: Vec<Injection>,
    #[serde(flatten)]
    pub added: Additions,
}

impl Scorecard {
    /// Fills in all that depends on what the project expects.
    pub fn judge(&mut self, expected: Vec<String>, forbidden: &[String]) {
        let actual = &self.actual_skills;
        (self.matched_skills, self.missing_skills) = expected.iter().cloned().partition(|skill| actual.contains(skill));
        self.unexpected_skills = actual.iter().filter(|skill| !expected.contains(skill)).cloned().collect();
        self.match_score =
            if expected.is_empty() { 1.0 } else { self.matched_skills.len() as f64 / expected.len() as f64 };
        // A hook that names a forbidden skill is at fault even if the model does not follow it.
        let reached: BTreeSet<&String> = actual.iter().chain(&self.added.named_skills).collect();
        self.added.forbidden_found = if forbidden.iter().any(|skill| skill == ANY_OTHER) {
            reached.into_iter().filter(|skill| !expected.contains(skill)).cloned().collect()
        } else {
            forbidden.iter().filter(|skill| reached.contains(skill)).cloned().collect()
        };
        self.expected_skills = expected;
    }
}

/// The fields that we add to the contract's scorecard.
#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct Additions {
    pub injected_skills: BTreeSet<String>,
    pub skill_tool_loaded: BTreeSet<String>,
    pub skill_tool_failed: BTreeSet<String>,
    /// Skills that must not appear, and did.
    pub forbidden_found: Vec<String>,
    pub skill_loads: Vec<SkillLoad>,
    pub tool_errors: u64,
    pub permission_denials: u64,
    pub api_requests: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost_usd: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hook_time_ms: Option<f64>,
    pub warnings: Vec<String>,
    pub slash_commands: BTreeSet<String>,
    pub pasted_skills: BTreeSet<String>,
    pub named_skills: BTreeSet<String>,
    /// Skills that a hook named in a list of most of them.
    pub catalogued_skills: BTreeSet<String>,
    /// Skills that a prompt names.
    pub asked_for_skills: BTreeSet<String>,
    pub deliveries: Vec<Delivery>,
    pub foreign_skills: BTreeSet<ForeignSkill>,
    /// The error of each skill whose `Skill` call failed.
    pub skill_errors: BTreeMap<String, String>,
    /// Why the agent did not get each skill that a hook printed in vain.
    pub lost_skills: BTreeMap<String, String>,
    pub hook_failures: Vec<HookFailure>,
    pub failed_calls: Vec<FailedCall>,
    /// The plugin's skills in the CLI's listing. Absent if the transcript has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub listing: Option<BTreeMap<String, Listed>>,
    /// The plugin's skills whose name, without the prefix, is another skill's in that listing.
    pub name_clashes: BTreeSet<String>,
    pub hook_context: BTreeMap<String, Added>,
    pub skill_context: BTreeMap<String, Added>,
}
