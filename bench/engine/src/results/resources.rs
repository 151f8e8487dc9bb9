//! CPU and memory of the framework (`host`), the device (`sim`) and the app's server, which are counted apart.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Resources {
    pub host: Series,
    pub sim: Series,
    /// The app's server, if the harness started one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub server: Option<Series>,
    /// The part of `host` that went to browsers which the framework launched. Sampled, so its CPU time is a floor.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub own_browser: Option<Series>,
}

/// The use over a span of time. 100% is one core.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct Series {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cpu_avg_pct: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cpu_peak_pct: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rss_avg_bytes: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rss_peak_bytes: Option<u64>,
    /// How many samples the averages and peaks are of.
    pub samples: u64,
    /// Accounted, not sampled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cpu_seconds: Option<f64>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RepResources {
    /// On the clock of the framework's turn.
    pub window: Window,
    #[serde(flatten)]
    pub used: Resources,
    /// A copy of the host's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cpu_seconds: Option<f64>,
    /// A copy of the host's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rss_peak_bytes: Option<u64>,
    /// The share of all cores that went to neither the framework nor the device.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub other_cpu_pct: Option<f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub timeline: Vec<Sample>,
    /// The framework's CPU time by program, largest first. What the samples missed is in no entry.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub processes: Vec<ProcessCpu>,
}

/// All of a framework's processes of one name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProcessCpu {
    pub name: String,
    pub cpu_seconds: f64,
    /// The framework's if absent. Results of warden's e2e-bench list the device's processes too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scope: Option<Account>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Account {
    Host,
    Sim,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Window {
    pub start_ms: f64,
    pub end_ms: f64,
}

/// One reading. CPU is the use since the reading before.
#[derive(Debug, Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Sample {
    /// Since the repetition began.
    pub t: f64,
    pub host_cpu_pct: f64,
    pub host_rss_bytes: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sim_cpu_pct: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sim_rss_bytes: Option<u64>,
}

impl Resources {
    pub fn followed_by(&self, next: &Self) -> Self {
        let join = |ours: &Option<Series>, theirs: &Option<Series>| {
            ours.iter().chain(theirs).cloned().reduce(|first, second| first.followed_by(&second))
        };
        Self {
            host: self.host.followed_by(&next.host),
            sim: self.sim.followed_by(&next.sim),
            server: join(&self.server, &next.server),
            own_browser: join(&self.own_browser, &next.own_browser),
        }
    }

    /// The CPU time of the framework, the device and the server, as far as each was measured.
    pub fn total_cpu_seconds(&self) -> Option<f64> {
        let others = [self.sim.cpu_seconds, self.server.as_ref().and_then(|server| server.cpu_seconds)];
        Some(timetrial::stats::round(self.host.cpu_seconds? + others.into_iter().flatten().sum::<f64>(), 3))
    }
}

impl Series {
    pub fn of(cpu_pct: &[f64], rss_bytes: &[u64], cpu_seconds: Option<f64>) -> Self {
        let rss: Vec<f64> = rss_bytes.iter().map(|bytes| *bytes as f64).collect();
        Self {
            cpu_avg_pct: timetrial::stats::mean(cpu_pct),
            cpu_peak_pct: cpu_pct.iter().copied().reduce(f64::max),
            rss_avg_bytes: timetrial::stats::mean(&rss),
            rss_peak_bytes: rss_bytes.iter().copied().max(),
            samples: cpu_pct.len().max(rss.len()) as u64,
            cpu_seconds,
        }
    }

    fn followed_by(&self, next: &Self) -> Self {
        let join = |a: Option<f64>, b: Option<f64>, both: &dyn Fn(f64, f64) -> f64| {
            a.zip(b).map(|(a, b)| both(a, b)).or(a).or(b)
        };
        let (ours, theirs) = (self.samples as f64, next.samples as f64);
        let weighted = |a: f64, b: f64| (a * ours + b * theirs) / (ours + theirs).max(1.0);
        Self {
            cpu_avg_pct: join(self.cpu_avg_pct, next.cpu_avg_pct, &weighted),
            cpu_peak_pct: join(self.cpu_peak_pct, next.cpu_peak_pct, &f64::max),
            rss_avg_bytes: join(self.rss_avg_bytes, next.rss_avg_bytes, &weighted),
            rss_peak_bytes: self.rss_peak_bytes.max(next.rss_peak_bytes),
            samples: self.samples.saturating_add(next.samples),
            cpu_seconds: join(self.cpu_seconds, next.cpu_seconds, &|a, b| timetrial::stats::round(a + b, 3)),
        }
    }
}
