//! The parts of a report that are worked out from its events and frames.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use timetrial::stats::percentile;

use super::{CpuPhase, Event, Frame, FrameDiagnostic, Report};

const SLOW_FRAMES: usize = 10;

/// Durations against the frame budget. Percentiles are nearest-rank.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub count: usize,
    pub budget_ms: f64,
    pub p50_ms: Option<f64>,
    pub p95_ms: Option<f64>,
    pub p99_ms: Option<f64>,
    pub max_ms: Option<f64>,
    pub over_budget: usize,
}

impl Summary {
    pub fn of(durations: impl Iterator<Item = f64>, budget_ms: f64) -> Self {
        let mut all: Vec<f64> = durations.collect();
        all.sort_by(f64::total_cmp);
        let [p50_ms, p95_ms, p99_ms, max_ms] = [50, 95, 99, 100].map(|rank| percentile(&all, rank));
        let over_budget = all.iter().filter(|ms| **ms > budget_ms).count();
        Self { count: all.len(), budget_ms, p50_ms, p95_ms, p99_ms, max_ms, over_budget }
    }
}

/// All spans of one name.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Phase {
    pub count: usize,
    pub total_ms: f64,
    pub p95_ms: f64,
    pub max_ms: f64,
}

fn phases(events: &[Event]) -> BTreeMap<String, Phase> {
    let mut by_name: BTreeMap<&str, Vec<f64>> = BTreeMap::new();
    for event in events {
        if let Some(duration) = event.duration_ms {
            by_name.entry(&event.name).or_default().push(duration);
        }
    }
    let phase = |all: &[f64]| {
        let (p95_ms, max_ms) = (percentile(all, 95)?, percentile(all, 100)?);
        Some(Phase { count: all.len(), total_ms: all.iter().sum(), p95_ms, max_ms })
    };
    by_name.into_iter().filter_map(|(name, all)| Some((name.to_owned(), phase(&all)?))).collect()
}

impl FrameDiagnostic {
    /// The CPU time of each phase that the frame had.
    pub fn phases(&self) -> impl Iterator<Item = (CpuPhase, f64)> + use<> {
        let all = [
            (CpuPhase::PreLayout, Some(self.pre_layout_cpu_ms)),
            (CpuPhase::Surface, self.surface_cpu_ms),
            (CpuPhase::Layout, Some(self.layout_cpu_ms)),
            (CpuPhase::Paint, self.paint_cpu_ms),
            (CpuPhase::OtherUpdate, Some(self.other_update_cpu_ms)),
            (CpuPhase::RenderSubmit, self.render_submit_cpu_ms),
        ];
        all.into_iter().filter_map(|(phase, ms)| Some((phase, ms?)))
    }

    /// Brings the total and the dominant phase in line with the phases.
    pub fn add_up(&mut self) {
        self.total_cpu_ms = self.phases().map(|(_, ms)| ms).sum();
        self.dominant_cpu_phase = self.phases().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default().0;
    }

    fn brief(&self) -> Frame {
        Frame {
            timestamp_ms: self.updated_at_ms,
            virtual_ms: self.virtual_ms,
            interval_ms: self.interval_ms,
            cpu_ms: self.total_cpu_ms,
            layout_ms: self.layout_cpu_ms,
            paint_ms: self.paint_cpu_ms,
            layout_passes: self.layout_passes,
            render_cpu_ms: self.render_submit_cpu_ms,
            rendered_at_ms: self.rendered_at_ms,
        }
    }
}

impl Report {
    /// Fills in everything that follows from `frame_diagnostics` and `metrics.events`.
    pub fn summarise(&mut self, budget_ms: f64) {
        let frames = &self.frame_diagnostics;
        self.frames = frames.iter().map(FrameDiagnostic::brief).collect();
        self.frame_summary = Summary::of(frames.iter().map(|frame| frame.total_cpu_ms), budget_ms);
        self.frame_intervals = Summary::of(frames.iter().filter_map(|frame| frame.interval_ms), budget_ms);
        let mut by_cost: Vec<&FrameDiagnostic> = frames.iter().collect();
        by_cost.sort_by(|a, b| b.total_cpu_ms.total_cmp(&a.total_cpu_ms));
        self.slow_frames = by_cost.into_iter().take(SLOW_FRAMES).cloned().collect();
        self.metrics.phases = phases(&self.metrics.events);
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn each_percentile_is_the_smallest_value_that_covers_its_share() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(6);
        for _ in 0..200 {
            let all: Vec<f64> = (0..random.random_range(1..60)).map(|_| random.random_range(0.0..40.0)).collect();
            let summary = Summary::of(all.iter().copied(), 16.67);
            for (rank, value) in [(50, summary.p50_ms), (95, summary.p95_ms), (100, summary.max_ms)] {
                let covered = |limit: &dyn Fn(f64) -> bool| all.iter().filter(|ms| limit(**ms)).count() * 100;
                assert!(covered(&|ms| ms <= value.unwrap()) >= rank * all.len());
                assert!(covered(&|ms| ms < value.unwrap()) < rank * all.len());
            }
        }
        assert_eq!(Summary::of([16.67, 16.68].into_iter(), 16.67).over_budget, 1);
        assert_eq!(Summary::of(std::iter::empty(), 16.67).max_ms, None);
    }
}
