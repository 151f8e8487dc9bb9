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
    /// The tests are those of the framework's report, and no manifest lists them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub discovered: bool,
    /// How its command ended, if that was a failure which no test in its report accounts for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command_failure: Option<String>,
    /// How many tests ran at once on average, if any overlapped.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parallelism: Option<f64>,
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
    /// Whether its time counts. A repetition in which every test was skipped has not passed.
    pub fn passed(&self) -> bool {
        self.command_failure.is_none() && self.failures().next().is_none() && self.tests.iter().any(TestResult::passed)
    }

    /// The tests that count against it. A suite may skip its own tests, but none that a manifest lists.
    pub fn failures(&self) -> impl Iterator<Item = &TestResult> {
        let excused = |test: &TestResult| self.discovered && test.status == TestStatus::Skipped;
        self.tests.iter().filter(move |test| !test.passed() && !excused(test))
    }
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct TestResult {
    pub id: String,
    pub native_name: String,
    /// What tells a discovered test from the others, and so gives it its id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub identity: Option<Identity>,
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

/// A test as its framework knows it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Identity {
    /// Its own title, without those of its groups.
    pub title: String,
    /// Its class, or the titles of the groups around it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The configuration that it ran in, such as a Playwright project.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub project: Option<String>,
    /// From 2, for a test that equals an earlier one in all of the above.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeat: Option<u32>,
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
