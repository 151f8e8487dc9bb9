//! One native run of the selected tests.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::RepResources;

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Rep {
    /// From 1, through all rounds.
    pub index: u32,
    /// The first after a prepare.
    pub cold: bool,
    /// From 1; absent when the run has one round.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub round: Option<u32>,
    /// From the start of the framework's command to its end.
    pub wall_ms: f64,
    pub wall_source: String,
    pub started_at: String,
    pub tests: Vec<TestResult>,
    /// How many tests ran besides, because the framework could not leave them out. They are in `wallMs`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unselected_tests: Option<usize>,
    /// What the framework says it spent on a language model.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model_tokens: Option<u64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    /// Relative to the run's folder.
    pub raw_artifact_dir: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resources: Option<RepResources>,
}

impl Rep {
    pub fn passed(&self) -> bool {
        self.tests.iter().all(TestResult::passed)
    }
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct TestResult {
    pub id: String,
    pub native_name: String,
    pub status: TestStatus,
    /// The framework's own figure.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub duration_ms: Option<f64>,
    /// The framework ran it more than once.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub retried: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step>,
    /// The part of the duration that no step covers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub untraced_ms: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub artifacts: Vec<Artifact>,
}

impl TestResult {
    pub fn passed(&self) -> bool {
        self.status == TestStatus::Passed
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum TestStatus {
    Passed,
    Failed,
    Skipped,
    TimedOut,
    /// The framework's report does not mention it.
    Missing,
}

impl TestStatus {
    pub fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Skipped => "skipped",
            Self::TimedOut => "timed-out",
            Self::Missing => "missing",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Step {
    pub kind: String,
    pub label: String,
    pub ms: f64,
    pub status: TestStatus,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Artifact {
    /// `screenshot`, `video`, `log`, `junit` or `json`.
    pub kind: String,
    pub path: String,
}
