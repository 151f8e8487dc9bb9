//! What one framework did in a run.

use indexmap::IndexSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{DeviceInfo, Host, Rep, Resources, Series};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Every phase completed. Tests may still have failed.
    Ok,
    Failed,
    Unsupported,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Doctor,
    Prepare,
    Run,
    Teardown,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct FrameworkResult {
    pub framework: String,
    pub status: Status,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// Why it is unsupported.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Where it failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub phase: Option<Phase>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// It is `failed` only because the run stopped; `--resume` goes on with it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unfinished: bool,
    /// With several turns, the means.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub phases: Option<Phases>,
    /// The repetitions, if it is `ok`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reps: Vec<Rep>,
    /// The finished repetitions, if it is not.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub partial: Vec<Rep>,
    /// Over prepare, the repetitions and teardown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resources: Option<Resources>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub residue: Option<Residue>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub footprint: Option<Footprint>,
    /// What the harness gave it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub terms: Option<Terms>,
    /// What its suite or its tool cannot do.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub caveats: Vec<String>,
    /// In a merged run, the machine that it ran on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub worker: Option<Worker>,
    /// Derived from the repetitions whenever the file is written, and never read.
    #[serde(default, skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub stats: Option<serde_json::Value>,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Phases {
    pub prepare_ms: f64,
    pub teardown_ms: f64,
    /// How many turns the means are of; one if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turns: Option<u32>,
}

/// The conditions that can differ between the frameworks of one run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Terms {
    /// The harness installed its npm packages.
    pub pinned_packages: bool,
    /// Each turn had a new `HOME` and `TMPDIR`.
    pub isolated: bool,
    /// Which browser it was meant to use, on `web`. `resources.ownBrowser` shows whether it launched one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub browser: Option<BrowserUse>,
}

/// Whose browser a framework drives.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum BrowserUse {
    /// It attaches to the one that the harness starts.
    #[default]
    Shared,
    /// It launches its own, or needs none.
    Own,
}

/// What was left after teardown.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct Residue {
    /// Each as `<pid> <command>`.
    pub processes: Vec<String>,
    pub driver_apps: Vec<String>,
    pub paths: Vec<PathGrowth>,
    /// The processes that were still there when the next framework started.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub survivors: Vec<String>,
    /// New processes that match one of its patterns. Nothing shows that they are the framework's.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lookalikes: Vec<String>,
    /// The folders whose growth was looked for. Absent if that was not recorded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checked_paths: Option<Vec<String>>,
    /// The driver apps that were looked for. Absent if that was not recorded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checked_driver_apps: Option<Vec<String>>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PathGrowth {
    pub path: String,
    pub delta_bytes: i64,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Footprint {
    /// Lines that are neither blank nor only a comment.
    pub test_source_loc: u64,
    pub test_source_bytes: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deps_bytes: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub binary_bytes: Option<u64>,
    #[serde(default)]
    pub notes: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Worker {
    pub run_id: String,
    pub host: Host,
    pub device: DeviceInfo,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub idle_control: Option<Series>,
}

impl FrameworkResult {
    /// A framework that has yet to finish. If the run is killed now, this is the truth about it.
    pub fn pending(id: &str) -> Self {
        Self {
            framework: id.to_owned(),
            status: Status::Failed,
            version: Some("unknown".to_owned()),
            reason: None,
            phase: Some(Phase::Run),
            error: Some("interrupted".to_owned()),
            unfinished: true,
            phases: None,
            reps: Vec::new(),
            partial: Vec::new(),
            resources: None,
            residue: None,
            footprint: None,
            terms: None,
            caveats: Vec::new(),
            worker: None,
            stats: None,
        }
    }

    pub fn succeed(&mut self) {
        (self.status, self.phase, self.error, self.unfinished) = (Status::Ok, None, None, false);
        self.reps.append(&mut self.partial);
    }

    pub fn fail(&mut self, phase: Phase, error: String) {
        (self.status, self.phase, self.error, self.unfinished) = (Status::Failed, Some(phase), Some(error), false);
        self.partial.append(&mut self.reps);
    }

    pub fn give_up(&mut self, reason: String) {
        (self.status, self.phase, self.error, self.unfinished) = (Status::Unsupported, None, None, false);
        self.reason = Some(reason);
    }

    /// The finished repetitions, whatever the status.
    pub fn finished(&self) -> &[Rep] {
        if self.reps.is_empty() { &self.partial } else { &self.reps }
    }

    pub fn finished_mut(&mut self) -> &mut Vec<Rep> {
        if self.status == Status::Ok { &mut self.reps } else { &mut self.partial }
    }

    pub fn test_ids(&self) -> IndexSet<&str> {
        self.finished().iter().flat_map(|rep| &rep.tests).map(|test| test.id.as_str()).collect()
    }

    pub fn launched_a_browser(&self) -> bool {
        let in_reps = self.finished().iter().filter_map(|rep| Some(&rep.resources.as_ref()?.used));
        self.resources.iter().chain(in_reps).any(|used| used.own_browser.is_some())
    }

    /// Why it is not `ok`.
    pub fn problem(&self) -> Option<String> {
        let error = || {
            let error = self.error.as_deref().unwrap_or("no cause was recorded");
            self.phase.map_or_else(|| error.to_owned(), |phase| format!("in {}: {error}", phase.name()))
        };
        match self.status {
            Status::Ok => None,
            Status::Failed => Some(format!("failed {}", error())),
            Status::Unsupported => Some(format!("is unsupported: {}", self.reason.as_deref().unwrap_or_default())),
        }
    }

    /// Adds one more turn's prepare and teardown to the means.
    pub fn add_phases(&mut self, new: Phases) {
        let (old, added) = (self.phases.unwrap_or_default(), new.turns.unwrap_or(1));
        let before = self.phases.map_or(0, |phases| phases.turns.unwrap_or(1));
        let turns = before.saturating_add(added).max(1);
        let mean = |old: f64, new: f64| {
            timetrial::stats::round((old * f64::from(before) + new * f64::from(added)) / f64::from(turns), 1)
        };
        self.phases = Some(Phases {
            prepare_ms: mean(old.prepare_ms, new.prepare_ms),
            teardown_ms: mean(old.teardown_ms, new.teardown_ms),
            turns: (turns > 1).then_some(turns),
        });
    }

    pub fn add_resources(&mut self, new: &Resources) {
        self.resources = Some(self.resources.as_ref().map_or_else(|| new.clone(), |old| old.followed_by(new)));
    }

    /// Adds what one more turn left. Of a folder's growth the latest is kept, since every turn starts afresh.
    pub fn add_residue(&mut self, new: Residue) {
        let residue = self.residue.get_or_insert_default();
        residue.processes.extend(new.processes);
        residue.survivors.extend(new.survivors);
        residue.lookalikes.extend(new.lookalikes);
        residue.checked_paths = new.checked_paths;
        residue.checked_driver_apps = new.checked_driver_apps;
        residue.driver_apps.retain(|app| !new.driver_apps.contains(app));
        residue.driver_apps.extend(new.driver_apps);
        residue.paths.retain(|old| new.paths.iter().all(|growth| growth.path != old.path));
        residue.paths.extend(new.paths);
    }
}

impl Residue {
    /// How many driver apps were left. `None` if none was looked for.
    pub fn driver_apps_left(&self) -> Option<usize> {
        found(self.driver_apps.len(), self.checked_driver_apps.as_deref())
    }

    /// How many folders grew. `None` if none was looked at.
    pub fn paths_grown(&self) -> Option<usize> {
        found(self.paths.len(), self.checked_paths.as_deref())
    }
}

fn found(count: usize, checked: Option<&[String]>) -> Option<usize> {
    (count > 0 || checked.is_none_or(|checked| !checked.is_empty())).then_some(count)
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Failed => "failed",
            Self::Unsupported => "unsupported",
        }
    }
}

impl Phase {
    pub fn name(self) -> &'static str {
        match self {
            Self::Doctor => "doctor",
            Self::Prepare => "prepare",
            Self::Run => "run",
            Self::Teardown => "teardown",
        }
    }
}
