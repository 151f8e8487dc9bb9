//! What is made from `report.json`: a page, a trace and comparisons.

pub mod compare;
mod page;
pub mod suite;
#[cfg(test)]
mod tests;
mod trace;

use timetrial::Result;
use timetrial::files::{self, Output};

pub use page::Embedder;

use crate::report::{Adapter, CpuPhase, FrameDiagnostic, MOUNT, Report, Viewport};

pub const PAGE: &str = "report.html";
pub const TRACE: &str = "trace.json";

/// Every phase, with its name in words.
const PHASES: [(CpuPhase, &str); 6] = [
    (CpuPhase::PreLayout, "JavaScript"),
    (CpuPhase::Layout, "style and layout"),
    (CpuPhase::OtherUpdate, "observers"),
    (CpuPhase::Paint, "paint"),
    (CpuPhase::RenderSubmit, "render"),
    (CpuPhase::Surface, "surface"),
];

/// CPU milliseconds, in the order of [`PHASES`].
type Cost = [f64; PHASES.len()];

/// Writes the page and the trace into the folder that has the report's pictures.
pub fn write(folder: &Output, report: &Report) -> Result<()> {
    folder.write(PAGE, page::render(report, |name| files::read(&folder.dir().join(name)).ok()))?;
    folder.write(TRACE, trace::render(report))
}

fn position(phase: CpuPhase) -> usize {
    PHASES.iter().position(|(known, _)| *known == phase).unwrap_or_default()
}

/// The step that a phase of a frame is charged to. Drawing is the cost of the step that asked for the picture.
fn payer(frame: &FrameDiagnostic, phase: CpuPhase) -> Option<usize> {
    match phase {
        CpuPhase::Paint | CpuPhase::RenderSubmit => frame.render_action_index.or(frame.update_action_index),
        _ => frame.update_action_index,
    }
}

/// What the mount and then each step cost.
fn step_costs(report: &Report) -> Vec<Cost> {
    let mut costs = vec![Cost::default(); report.steps.len() + 1];
    for frame in &report.frame_diagnostics {
        for (phase, ms) in frame.phases() {
            if let Some(cost) = costs.get_mut(payer(frame, phase).map_or(0, |step| step.saturating_add(1))) {
                cost[position(phase)] += ms;
            }
        }
    }
    costs
}

fn viewport_words(Viewport { width, height, scale }: &Viewport) -> String {
    format!("{width}×{height} at scale {scale}")
}

fn adapter_words(adapter: &Adapter) -> String {
    format!("{} ({}, {})", adapter.name, adapter.backend, adapter.device_type)
}
