//! The baseline file: the few figures that the CPU gate needs, small enough to commit.

use std::path::Path;

use serde::{Deserialize, Serialize};
use timetrial::files;

use crate::error::{Error, Result};
use crate::figures::{Entry, Figures};
use crate::platform::Platform;
use crate::results::{Results, Status};

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Baseline {
    baseline_version: u64,
    id: String,
    started_at: String,
    pub platform: Platform,
    pub frameworks: Vec<Cost>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Cost {
    pub framework: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cpu_seconds_per_rep: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rss_peak_bytes: Option<f64>,
    /// For people; no gate reads it.
    #[serde(skip_serializing_if = "Option::is_none")]
    warm_suite_median_ms: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Versioned {
    baseline_version: Option<u64>,
}

impl Cost {
    pub fn of(framework: &str, entry: &Entry<'_>) -> Self {
        let stats = entry.stats.as_ref();
        Self {
            framework: framework.to_owned(),
            cpu_seconds_per_rep: stats.and_then(|stats| stats.cpu_seconds_per_rep),
            rss_peak_bytes: stats.and_then(|stats| stats.rss_peak_bytes),
            warm_suite_median_ms: stats.and_then(|stats| Some(stats.warm_suite_wall.0?.median)),
        }
    }
}

impl Baseline {
    pub fn of(figures: &Figures<'_>) -> Self {
        let supported = figures.entries.iter().filter(|entry| entry.result.status != Status::Unsupported);
        let costs = supported.map(|entry| Cost::of(entry.id(), entry));
        let results = figures.results;
        Self {
            baseline_version: 1,
            id: results.id.clone(),
            started_at: results.started_at.clone(),
            platform: results.device.platform,
            frameworks: costs.collect(),
        }
    }

    /// `None` if the path is a run.
    pub fn read(path: &Path) -> Result<Option<Self>> {
        match files::read_json::<Versioned>(&Results::file(path)).map_err(Error::usage)?.baseline_version {
            None => Ok(None),
            Some(1) => files::read_json(&Results::file(path)).map(Some).map_err(Error::usage),
            Some(version) => Err(Error::Usage(format!(
                "{}: it has baselineVersion {version}, and this program reads only 1",
                path.display()
            ))),
        }
    }
}
