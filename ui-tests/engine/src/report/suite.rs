//! `suite.json`: how each trial of a suite's run ended.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub const VERSION: u32 = 1;
pub const FILE_NAME: &str = "suite.json";

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SuiteReport {
    pub version: u32,
    /// nextest's, by which the processes of one run find each other's trials.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run_id: Option<String>,
    /// By the trial's name.
    pub trials: BTreeMap<String, Trial>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Trial {
    /// With getting the app ready, and with all repetitions.
    pub wall_ms: f64,
    pub error: Option<String>,
    /// The last run, unless none got as far as a report.
    pub run: Option<Run>,
}

/// What the suite's page shows of a run's own report.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Run {
    /// From the suite's output folder.
    pub folder: String,
    pub steps: usize,
    /// With its number.
    pub failed_step: Option<String>,
    /// The picture that shows the failure best.
    pub picture: Option<String>,
    pub warnings: Vec<String>,
    pub p95_frame_ms: Option<f64>,
    pub peak_rss_bytes: Option<u64>,
}

impl Run {
    pub fn of(report: &super::Report, folder: String) -> Self {
        Self {
            folder,
            steps: report.steps.len(),
            failed_step: report.failed_step().map(|index| report.step_label(Some(index))),
            picture: report.picture_of_failure().map(str::to_owned),
            warnings: report.warnings.clone(),
            p95_frame_ms: report.frame_summary.p95_ms,
            peak_rss_bytes: report.process_metrics.peak_rss_bytes,
        }
    }
}
