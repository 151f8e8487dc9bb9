//! `report.json`. Names and meanings are argui's: entries of `steps` and `frames` use snake_case, the rest
//! camelCase, and what was not measured is `null`. Times are milliseconds since the run started, on the wall clock
//! unless they are called virtual. CPU times are those of the app's thread.

pub mod suite;
mod summary;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use summary::{Phase, Summary};

pub use crate::page::Viewport;
pub use crate::render::{Adapter, GpuPass};

/// The format's version.
pub const VERSION: u32 = 1;
pub const FILE_NAME: &str = "report.json";
/// What stands for a step's name in the frames before the first.
pub const MOUNT: &str = "mount";
/// What the process of a trial printed.
pub const LOG: &str = "output.log";
/// The picture of the page at the moment that a test failed.
pub const FAILURE_PICTURE: &str = "failure.png";

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Report {
    pub version: u32,
    pub ok: bool,
    pub error: Option<String>,
    /// The app's folder and the script's file, by their last component.
    pub app: String,
    pub script: String,
    /// Whatever changes the cost of a frame: cargo features, the build profile, the mode and `render-frames`.
    pub features: Vec<String>,
    pub started_unix_ms: u64,
    pub duration_ms: Option<f64>,
    /// Where the app's clock stood at the end.
    pub virtual_ms: Option<f64>,
    pub module_cache: Option<CacheUse>,
    /// The final one.
    pub viewport: Option<Viewport>,
    pub steps: Vec<Step>,
    /// PNG names.
    pub artifacts: Vec<String>,
    pub adapter: Option<Adapter>,
    pub frames: Vec<Frame>,
    pub metrics: Metrics,
    pub frame_diagnostics: Vec<FrameDiagnostic>,
    /// The ten costliest diagnostics.
    pub slow_frames: Vec<FrameDiagnostic>,
    pub frame_metric: String,
    pub frame_summary: Summary,
    pub frame_intervals: Summary,
    pub limitations: Vec<String>,
    /// How the run was not what the user asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    pub process_metrics: ProcessMetrics,
}

impl Report {
    /// The index of the step that ended the run. A script may catch a failed step and go on, or fail between steps.
    pub fn failed_step(&self) -> Option<usize> {
        self.steps.len().checked_sub(1).filter(|last| !self.ok && !self.steps[*last].ok)
    }

    /// The differences that failed a comparison, or else the page as it stood.
    pub fn picture_of_failure(&self) -> Option<&str> {
        let (names, error) = (|| self.artifacts.iter().map(String::as_str), self.error.as_deref()?);
        let differences = names().find(|name| name.ends_with(".diff.png") && error.contains(name));
        differences.or_else(|| names().find(|name| *name == FAILURE_PICTURE))
    }

    /// A step's number and name, as in `2. click Save`. The frames before the first step are the mount's.
    pub fn step_label(&self, index: Option<usize>) -> String {
        let label = |index: usize| Some(format!("{}. {}", index + 1, self.steps.get(index)?.name));
        index.and_then(label).unwrap_or_else(|| MOUNT.to_owned())
    }
}

/// How many modules came from the cache, and how many had to be compiled. A warm run has no misses.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct CacheUse {
    pub hits: u32,
    pub misses: u32,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Step {
    /// The method, then its target.
    pub name: String,
    pub started_ms: f64,
    pub duration_ms: f64,
    /// Since the end of the step before.
    pub gap_ms: f64,
    /// The app's clock when the step began.
    pub virtual_ms: f64,
    /// Its span in `metrics.events`.
    pub trace_id: u64,
    pub ok: bool,
    pub error: Option<String>,
    pub artifact: Option<String>,
}

/// One scene update.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Frame {
    pub timestamp_ms: f64,
    pub virtual_ms: f64,
    pub interval_ms: Option<f64>,
    /// The same as the diagnostic's `totalCpuMs`.
    pub cpu_ms: f64,
    pub layout_ms: f64,
    pub paint_ms: Option<f64>,
    pub layout_passes: u32,
    pub render_cpu_ms: Option<f64>,
    pub rendered_at_ms: Option<f64>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FrameDiagnostic {
    pub frame_index: usize,
    pub updated_at_ms: f64,
    pub virtual_ms: f64,
    /// An index into `steps`; `None` for the mount.
    pub update_action_index: Option<usize>,
    pub rendered_at_ms: Option<f64>,
    pub render_action_index: Option<usize>,
    pub interval_ms: Option<f64>,
    /// The app's JavaScript: handlers, timers and animation frames.
    pub pre_layout_cpu_ms: f64,
    pub surface_cpu_ms: Option<f64>,
    pub resize_events: u32,
    /// Style and layout.
    pub layout_cpu_ms: f64,
    pub paint_cpu_ms: Option<f64>,
    /// Observers, hover and the events that follow layout.
    pub other_update_cpu_ms: f64,
    pub render_submit_cpu_ms: Option<f64>,
    pub total_cpu_ms: f64,
    pub dominant_cpu_phase: CpuPhase,
    pub layout_passes: u32,
    pub gpu_sequence: Option<u64>,
    pub gpu_ms: Option<f64>,
    pub gpu_passes: Option<Vec<GpuPass>>,
    pub render_workload: Option<RenderWorkload>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CpuPhase {
    #[default]
    PreLayout,
    Surface,
    Layout,
    Paint,
    OtherUpdate,
    RenderSubmit,
}

/// Only the pixels are counted: the renderers draw the whole surface, and tell nothing of the rest.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RenderWorkload {
    pub draw_batches: Option<u64>,
    pub damaged_pixels: u64,
    pub text_raster_requests: Option<u64>,
    pub text_upload_bytes: Option<u64>,
    pub vector_rasterizations: Option<u64>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Metrics {
    pub clock: String,
    pub events: Vec<Event>,
    pub phases: BTreeMap<String, Phase>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Event {
    pub id: u64,
    pub parent_id: Option<u64>,
    pub name: String,
    pub kind: EventKind,
    pub started_ms: f64,
    pub duration_ms: Option<f64>,
    pub value: Option<f64>,
    pub unit: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EventKind {
    Span,
    Gauge,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ProcessMetrics {
    pub host_pid: Option<u32>,
    pub child_pids: Vec<u32>,
    pub sampler_started_unix_ms: u64,
    pub cpu_units: String,
    pub samples: Vec<Sample>,
    pub peak_rss_bytes: Option<u64>,
    /// Why there are no samples.
    pub unavailable: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Sample {
    pub timestamp_ms: f64,
    pub pid: u32,
    pub parent_pid: u32,
    /// Since the sample before; 100 is one core.
    pub cpu_percent: Option<f64>,
    pub rss_bytes: u64,
    pub phase: Stage,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Startup,
    Interaction,
    Idle,
    Teardown,
}
