//! What is made from `report.json`: a page, a trace and comparisons.

pub mod compare;
mod page;
#[cfg(test)]
mod tests;
mod trace;

use std::path::Path;

use timetrial::{Result, files};

use crate::report::{Adapter, CpuPhase, FrameDiagnostic, Report, Viewport};

pub const PAGE: &str = "report.html";
pub const TRACE: &str = "trace.json";

/// The row of the frames before the first step.
const MOUNT: &str = "mount";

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
pub fn write(out: &Path, report: &Report) -> Result<()> {
    files::write(&out.join(PAGE), page::render(report, |name| files::read(&out.join(name)).ok()))?;
    files::write(&out.join(TRACE), trace::render(report))
}

fn position(phase: CpuPhase) -> usize {
    PHASES.iter().position(|(known, _)| *known == phase).unwrap_or_default()
}

fn step_name(report: &Report, index: Option<usize>) -> &str {
    index.and_then(|index| report.steps.get(index)).map_or(MOUNT, |step| &step.name)
}

/// What the mount and then each step cost. A picture is charged to the step that asked for it.
fn step_costs(report: &Report) -> Vec<Cost> {
    let mut costs = vec![Cost::default(); report.steps.len() + 1];
    let payer = |frame: &FrameDiagnostic, phase| match phase {
        CpuPhase::Paint | CpuPhase::RenderSubmit => frame.render_action_index.or(frame.update_action_index),
        _ => frame.update_action_index,
    };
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
