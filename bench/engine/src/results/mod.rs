//! `bench-results.json`: the raw results, from which every figure and report is made.

mod framework;
mod naming;
mod rep;
mod resources;
mod step;
mod store;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use framework::{
    BrowserUse, Footprint, FrameworkResult, PathGrowth, Phase, Phases, Residue, Status, Terms, Worker,
};
pub use rep::{Artifact, Identity, Rep, Step, TestResult, TestStatus};
pub use resources::{Account, ProcessCpu, RepResources, Resources, Sample, Series, Window};
pub use step::StepKind;
pub use store::FILE_NAME;

use crate::platform::Platform;

pub const SCHEMA_VERSION: u32 = 1;

/// One benchmark run. Durations are milliseconds, and what was not measured is left out.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Results {
    pub schema_version: u32,
    pub id: String,
    pub started_at: String,
    /// Absent while the run goes on, and if it was killed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ended_at: Option<String>,
    /// The project's commit, if it is in a git repository.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub revision: Option<Revision>,
    /// The commit that `--against` raced beside the working tree.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub against: Option<Against>,
    pub host: Host,
    pub device: DeviceInfo,
    pub app: AppInfo,
    pub options: Settings,
    /// The titles of the selected tests, by id.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub titles: IndexMap<String, String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub method: Option<Method>,
    /// The device with the app open and no framework.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub idle_control: Option<Series>,
    /// Those that had a turn.
    pub frameworks: Vec<FrameworkResult>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Revision {
    pub commit: String,
    /// Absent if no branch was checked out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub branch: Option<String>,
    /// Tracked files differed from the commit.
    pub dirty: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Against {
    /// As the user wrote it.
    pub reference: String,
    pub commit: String,
    /// The app as that commit has it.
    pub app: AppInfo,
    /// For each framework of the working tree, the id that it has at that commit.
    pub counterparts: IndexMap<String, String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Host {
    pub model: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cpu: Option<String>,
    pub cores: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mem_bytes: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub os: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub worker_class: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub load_avg_at_start: Option<f64>,
    /// The share of all cores that was in use just before the first framework.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cpu_pct_at_start: Option<f64>,
    /// Versions by name: `macos`, `xcode`, `java`, `node`, `bun`, `warden`.
    #[serde(flatten)]
    pub toolchain: IndexMap<String, serde_json::Value>,
}

impl Host {
    /// Times from different classes do not compare.
    pub fn class(&self) -> String {
        let machine = format!("{}, {} cores", self.cpu.as_ref().unwrap_or(&self.model), self.cores);
        self.worker_class.as_ref().map_or_else(|| machine.clone(), |class| format!("{class} ({machine})"))
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct DeviceInfo {
    pub platform: Platform,
    pub udid: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub runtime: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lease_id: Option<String>,
}

impl DeviceInfo {
    /// The kind of device, whichever one of that kind it is.
    pub fn kind(&self) -> String {
        let facts: Vec<&str> = self.name.iter().chain(&self.runtime).map(String::as_str).collect();
        if facts.is_empty() { self.udid.clone() } else { facts.join(", ") }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AppInfo {
    pub bundle_id: String,
    pub app_path: String,
    /// The fingerprint of its source.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub hash: String,
    /// Of the files at `appPath`. Absent if nothing was hashed, and then the app was not pinned.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub sha256: String,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub bytes: u64,
    /// The app is a server. A sha256 then covers only `appPath`, not the server or its data.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub server: Option<ServerInfo>,
}

fn is_zero(number: &u64) -> bool {
    *number == 0
}

/// The address and commands, with their placeholders as they were written.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ServerInfo {
    pub url: String,
    /// Absent if the harness did not start the server, and so did not measure it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    /// What ran before each repetition.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reset: Option<String>,
}

/// What the run was asked to do.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    /// Repetitions of each framework in each round.
    pub runs: u32,
    pub retries: u32,
    pub reboot_between: bool,
    #[serde(default)]
    pub keep_drivers: bool,
    pub frameworks: Vec<String>,
    pub caffeinated: bool,
}

/// How the run was carried out.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct Method {
    /// The program's version and build profile.
    pub harness: String,
    /// How CPU time was measured.
    pub cpu: String,
    pub suites_dir: String,
    /// The hash of the manifest and the selected frameworks' folders.
    pub suites_sha256: String,
    /// The ids of the selected tests, by framework. Empty where the tests are discovered.
    pub selection: IndexMap<String, Vec<String>>,
    /// The order of the frameworks in each round.
    pub rounds: Vec<Vec<String>>,
    /// The seed that shuffled the rounds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u32>,
    /// Whether each test had a process, a prepare and a cold start of its own, as under nextest.
    pub separate_tests: bool,
    /// What the device did for fairness, as it really went.
    pub device_rules: Vec<String>,
    /// How often `--until-sure` may look at the samples. The 5% of false verdicts is split over the looks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub looks: Option<u32>,
    /// The manifest of a `race`, which has no file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub race: Option<serde_json::Value>,
}

impl Results {
    pub fn framework(&self, id: &str) -> Option<&FrameworkResult> {
        self.frameworks.iter().find(|framework| framework.framework == id)
    }

    /// The ids of the tests that were selected or ran, in order.
    pub fn test_ids(&self) -> indexmap::IndexSet<&str> {
        let ran = self.frameworks.iter().flat_map(FrameworkResult::test_ids);
        self.titles.keys().map(String::as_str).chain(ran).collect()
    }

    pub fn title<'a>(&'a self, id: &'a str) -> &'a str {
        self.titles.get(id).map_or(id, String::as_str)
    }

    pub fn date(&self) -> String {
        self.started_at.chars().take(10).collect()
    }

    /// Whether the tests are those of the frameworks' reports, so that each may have others.
    pub fn discovered(&self) -> bool {
        self.frameworks.iter().flat_map(FrameworkResult::finished).any(|rep| rep.discovered)
    }

    pub fn separate_tests(&self) -> bool {
        self.method.as_ref().is_some_and(|method| method.separate_tests)
    }

    /// The frameworks that a stop kept from finishing, or from starting.
    pub fn unfinished(&self) -> Vec<&str> {
        let open = |id: &&String| self.framework(id).is_none_or(|framework| framework.unfinished);
        self.options.frameworks.iter().filter(open).map(String::as_str).collect()
    }
}

/// The present time, as the files have it.
pub fn now() -> String {
    format!("{:.3}", jiff::Timestamp::now())
}
