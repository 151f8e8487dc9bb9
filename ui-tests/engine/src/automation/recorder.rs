//! Keeps the steps, spans and frames of a run as they happen.
//!
//! Spans have wall times. A frame's phases have CPU times: each stretch of the app's thread is charged to the
//! innermost span that is open, so no time counts twice.

use std::time::Instant;

use super::usage::thread_cpu_ms;
use crate::render::Rendered;
use crate::report::{CpuPhase, Event, EventKind, FrameDiagnostic, RenderWorkload, Report, Stage, Step};

/// About an hour of animation. Later events are dropped, and the report says so.
const MAX_EVENTS: usize = 500_000;

struct Open {
    event: Option<usize>,
    phase: Option<CpuPhase>,
}

pub struct Recorder {
    pub report: Report,
    started: Instant,
    open: Vec<Open>,
    /// The thread's CPU time when it was last charged to a phase.
    charged_until_ms: f64,
    /// The work since the last frame ended.
    pending: FrameDiagnostic,
    /// Whether that work is more than a look at an unchanged page.
    worked: bool,
    in_step: bool,
    renders: u64,
    pub virtual_ms: f64,
}

/// Finding elements, loading modules and writing files are the test's work, and no part of a frame.
fn phase_of(span: &str) -> Option<CpuPhase> {
    match span {
        "js.mount" | "js.tick" | "input.dispatch" => Some(CpuPhase::PreLayout),
        "layout.compute" => Some(CpuPhase::Layout),
        "frame.update" => Some(CpuPhase::OtherUpdate),
        "paint.generate" => Some(CpuPhase::Paint),
        "render.submit_cpu" => Some(CpuPhase::RenderSubmit),
        "render.surface_resize" => Some(CpuPhase::Surface),
        _ => None,
    }
}

/// Microseconds are as fine as these clocks are good.
fn rounded(ms: f64) -> f64 {
    (ms * 1e3).round() / 1e3
}

impl Recorder {
    pub fn new(report: Report, started: Instant) -> Self {
        let (open, pending) = Default::default();
        Self {
            report,
            started,
            open,
            charged_until_ms: 0.0,
            pending,
            worked: false,
            in_step: false,
            renders: 0,
            virtual_ms: 0.0,
        }
    }

    fn now_ms(&self) -> f64 {
        rounded(self.started.elapsed().as_secs_f64() * 1e3)
    }

    fn charge(&mut self) {
        let now = thread_cpu_ms();
        let (spent, frame) = (now - std::mem::replace(&mut self.charged_until_ms, now), &mut self.pending);
        let account = match self.open.last().and_then(|open| open.phase) {
            None => return,
            Some(CpuPhase::PreLayout) => &mut frame.pre_layout_cpu_ms,
            Some(CpuPhase::Layout) => &mut frame.layout_cpu_ms,
            Some(CpuPhase::OtherUpdate) => &mut frame.other_update_cpu_ms,
            Some(CpuPhase::Paint) => frame.paint_cpu_ms.get_or_insert(0.0),
            Some(CpuPhase::RenderSubmit) => frame.render_submit_cpu_ms.get_or_insert(0.0),
            Some(CpuPhase::Surface) => frame.surface_cpu_ms.get_or_insert(0.0),
        };
        *account = rounded(*account + spent);
    }

    fn add_event(&mut self, name: &str, kind: EventKind) -> Option<usize> {
        let (started_ms, events) = (self.now_ms(), &mut self.report.metrics.events);
        if events.len() >= MAX_EVENTS && !name.starts_with("automation.") {
            return None;
        }
        let (id, parent_id) =
            (events.len() as u64 + 1, self.open.last().and_then(|open| open.event).map(|index| index as u64 + 1));
        events.push(Event {
            id,
            parent_id,
            name: name.to_owned(),
            kind,
            started_ms,
            duration_ms: None,
            value: None,
            unit: None,
        });
        Some(events.len() - 1)
    }

    pub fn gauge(&mut self, name: &str, value: f64, unit: &str) {
        if let Some(index) = self.add_event(name, EventKind::Gauge) {
            let event = &mut self.report.metrics.events[index];
            (event.value, event.unit) = (Some(value), Some(unit.to_owned()));
        }
    }

    pub fn begin(&mut self, span: &str) {
        self.charge();
        let (event, phase) = (self.add_event(span, EventKind::Span), phase_of(span));
        self.worked |= matches!(phase, Some(CpuPhase::PreLayout | CpuPhase::Layout | CpuPhase::Surface));
        self.pending.layout_passes += u32::from(phase == Some(CpuPhase::Layout));
        self.pending.resize_events += u32::from(phase == Some(CpuPhase::Surface));
        self.open.push(Open { event, phase });
    }

    pub fn end(&mut self) {
        self.charge();
        self.close_span();
    }

    fn close_span(&mut self) {
        if let Some(index) = self.open.pop().and_then(|open| open.event) {
            let (now_ms, event) = (self.now_ms(), &mut self.report.metrics.events[index]);
            event.duration_ms = Some(rounded(now_ms - event.started_ms));
        }
    }

    pub fn is_inside(&self, span: &str) -> bool {
        self.open.iter().filter_map(|open| open.event).any(|index| self.report.metrics.events[index].name == span)
    }

    pub fn begin_step(&mut self, name: String, span: &str) {
        let (started_ms, virtual_ms, steps) = (self.now_ms(), self.virtual_ms, &mut self.report.steps);
        let gap_ms = steps.last().map_or(0.0, |last| rounded(started_ms - last.started_ms - last.duration_ms));
        let trace_id = self.report.metrics.events.len() as u64 + 1;
        steps.push(Step { name, started_ms, gap_ms, virtual_ms, trace_id, ..Step::default() });
        self.in_step = true;
        self.begin(span);
    }

    pub fn end_step(&mut self, error: Option<String>) -> Option<&Step> {
        self.end();
        self.close_step(error)
    }

    fn close_step(&mut self, error: Option<String>) -> Option<&Step> {
        let now_ms = self.now_ms();
        let step = self.report.steps.last_mut().filter(|_| std::mem::take(&mut self.in_step))?;
        (step.duration_ms, step.ok, step.error) = (rounded(now_ms - step.started_ms), error.is_none(), error);
        Some(step)
    }

    fn step_index(&self) -> Option<usize> {
        self.report.steps.len().checked_sub(1)
    }

    /// Lists a PNG, as the current step's if there is one.
    pub fn artifact(&mut self, name: &str) {
        if !self.report.artifacts.iter().any(|known| known == name) {
            self.report.artifacts.push(name.to_owned());
        }
        if let Some(step) = self.report.steps.last_mut().filter(|_| self.in_step) {
            step.artifact = Some(name.to_owned());
        }
    }

    /// Makes a frame of the work since the last one. Returns whether there was any.
    pub fn end_frame(&mut self) -> bool {
        let pending = std::mem::take(&mut self.pending);
        if !std::mem::take(&mut self.worked) {
            return false;
        }
        let (updated_at_ms, update_action_index) = (self.now_ms(), self.step_index());
        let (frames, virtual_ms) = (&mut self.report.frame_diagnostics, self.virtual_ms);
        let interval_ms = frames.last().map(|last| rounded(updated_at_ms - last.updated_at_ms));
        let frame_index = frames.len();
        let mut frame =
            FrameDiagnostic { frame_index, updated_at_ms, virtual_ms, update_action_index, interval_ms, ..pending };
        frame.add_up();
        frames.push(frame);
        true
    }

    /// Adds the render that has just happened to the frame that it shows.
    pub fn rendered(&mut self, Rendered { gpu_passes }: Rendered, pixels: u64) {
        let gpu_ms = gpu_passes.as_ref().map(|passes| passes.iter().map(|pass| pass.duration_ms).sum());
        self.gauge("render.damaged_pixels", pixels as f64, "pixels");
        if let Some(gpu_ms) = gpu_ms {
            self.gauge("render.gpu_time", gpu_ms, "ms");
        }
        self.renders += 1;
        let (now_ms, step) = (self.now_ms(), self.step_index());
        let Some(frame) = self.report.frame_diagnostics.last_mut() else { return };
        (frame.paint_cpu_ms, frame.render_submit_cpu_ms) =
            (self.pending.paint_cpu_ms.take(), self.pending.render_submit_cpu_ms.take());
        (frame.rendered_at_ms, frame.render_action_index) = (Some(now_ms), step);
        (frame.gpu_sequence, frame.gpu_ms, frame.gpu_passes) = (gpu_ms.and(Some(self.renders)), gpu_ms, gpu_passes);
        frame.render_workload = Some(RenderWorkload { damaged_pixels: pixels, ..RenderWorkload::default() });
        frame.add_up();
    }

    pub fn stage(&self) -> Stage {
        match self.report.steps.last() {
            None => Stage::Startup,
            Some(step) if self.in_step && !step.name.starts_with("sleep") => Stage::Interaction,
            Some(_) => Stage::Idle,
        }
    }

    /// Closes what a failure has left open. Any thread may call it.
    pub fn cut_short(&mut self, error: &str) {
        while !self.open.is_empty() {
            self.close_span();
        }
        self.close_step(Some(error.to_owned()));
    }

    pub fn finish(&mut self, budget_ms: f64) -> Report {
        let mut report = std::mem::take(&mut self.report);
        self.open.clear();
        (report.duration_ms, report.virtual_ms) = (Some(self.now_ms()), Some(self.virtual_ms));
        if report.metrics.events.len() >= MAX_EVENTS {
            report
                .limitations
                .push(format!("Only the first {MAX_EVENTS} events are kept, and `phases` covers only those."));
        }
        report.summarise(budget_ms);
        report
    }
}
