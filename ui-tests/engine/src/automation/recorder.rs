//! Keeps the steps, spans and frames of a run as they happen.
//!
//! Spans have wall times. A frame's phases have CPU times: each stretch of the app's thread is charged to the
//! innermost span that is open, so no time counts twice.

use std::mem::take;
use std::time::Instant;

use super::spool::Spool;
use super::usage::thread_cpu_ms;
use crate::render::Rendered;
use crate::report::{CpuPhase, Event, EventKind, FrameDiagnostic, RenderWorkload, Report, Stage, Step};

/// Over half an hour of animation. Later events are dropped, and the report says so.
const MAX_EVENTS: u64 = 500_000;

pub struct Recorder {
    /// Its steps, frames and events are filled in at the end.
    pub report: Report,
    pub virtual_ms: f64,
    /// The CPU time of every frame so far.
    pub frame_costs: Vec<f64>,
    started: Instant,
    steps: Spool<Step>,
    frames: Spool<FrameDiagnostic>,
    events: Spool<Event>,
    last_id: u64,
    open: Vec<(Event, Option<CpuPhase>)>,
    /// The thread's CPU time when it was last charged to a phase.
    charged_until_ms: f64,
    /// The work since the last frame ended.
    pending: FrameDiagnostic,
    /// Whether that work is more than a look at an unchanged page.
    worked: bool,
    in_step: bool,
    /// What the samples of CPU and memory are filed under.
    stage: Stage,
    renders: u64,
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
        Self {
            report,
            virtual_ms: 0.0,
            frame_costs: Vec::new(),
            started,
            steps: Spool::default(),
            frames: Spool::default(),
            events: Spool::default(),
            last_id: 0,
            open: Vec::new(),
            charged_until_ms: 0.0,
            pending: FrameDiagnostic::default(),
            worked: false,
            in_step: false,
            stage: Stage::Startup,
            renders: 0,
        }
    }

    fn now_ms(&self) -> f64 {
        rounded(self.started.elapsed().as_secs_f64() * 1e3)
    }

    fn charge(&mut self) {
        let now = thread_cpu_ms();
        let (spent, frame) = (now - std::mem::replace(&mut self.charged_until_ms, now), &mut self.pending);
        let account = match self.open.last().and_then(|(_, phase)| *phase) {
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

    fn new_event(&mut self, name: String, kind: EventKind) -> Event {
        self.last_id += 1;
        let (id, parent_id) = (self.last_id, self.open.last().map(|(parent, _)| parent.id));
        Event { id, parent_id, name, kind, started_ms: self.now_ms(), duration_ms: None, value: None, unit: None }
    }

    fn keep(&mut self, event: Event) {
        if event.id <= MAX_EVENTS || event.name.starts_with("automation.") {
            self.events.push(event);
        }
    }

    pub fn gauge(&mut self, name: &str, value: f64, unit: &str) {
        let event = self.new_event(name.to_owned(), EventKind::Gauge);
        self.keep(Event { value: Some(value), unit: Some(unit.to_owned()), ..event });
    }

    pub fn begin(&mut self, span: &str) {
        self.charge();
        let (event, phase) = (self.new_event(span.to_owned(), EventKind::Span), phase_of(span));
        self.worked |= matches!(phase, Some(CpuPhase::PreLayout | CpuPhase::Layout | CpuPhase::Surface));
        self.pending.layout_passes += u32::from(phase == Some(CpuPhase::Layout));
        self.pending.resize_events += u32::from(phase == Some(CpuPhase::Surface));
        self.open.push((event, phase));
    }

    pub fn end(&mut self) {
        self.charge();
        self.close_span();
        // Keeping the event may have meant writing to the disk, which is no work of the app's.
        if self.events.has_just_stored() {
            self.charged_until_ms = thread_cpu_ms();
        }
    }

    fn close_span(&mut self) {
        if let Some((event, _)) = self.open.pop() {
            self.keep(Event { duration_ms: Some(rounded(self.now_ms() - event.started_ms)), ..event });
        }
    }

    pub fn is_inside(&self, span: &str) -> bool {
        self.open.iter().any(|(event, _)| event.name == span)
    }

    pub fn begin_step(&mut self, name: String, span: &str) {
        let (started_ms, virtual_ms, trace_id) = (self.now_ms(), self.virtual_ms, self.last_id + 1);
        let gap_ms = self.steps.last().map_or(0.0, |last| rounded(started_ms - last.started_ms - last.duration_ms));
        self.steps.push(Step { name, started_ms, gap_ms, virtual_ms, trace_id, ..Step::default() });
        self.in_step = true;
        self.stage = Stage::Interaction;
        self.begin(span);
    }

    pub fn end_step(&mut self, error: Option<String>) -> Option<&Step> {
        self.end();
        self.close_step(error)
    }

    fn close_step(&mut self, error: Option<String>) -> Option<&Step> {
        let now_ms = self.now_ms();
        let step = self.steps.last().filter(|_| take(&mut self.in_step))?;
        self.stage = Stage::Idle;
        (step.duration_ms, step.ok, step.error) = (rounded(now_ms - step.started_ms), error.is_none(), error);
        Some(step)
    }

    /// Lists a PNG. A step's own is the first that it writes.
    pub fn artifact(&mut self, name: &str) {
        if !self.report.artifacts.iter().any(|known| known == name) {
            self.report.artifacts.push(name.to_owned());
        }
        if let Some(step) = self.steps.last().filter(|_| self.in_step) {
            step.artifact.get_or_insert_with(|| name.to_owned());
        }
    }

    /// Makes a frame of the work since the last one. Returns whether there was any.
    pub fn end_frame(&mut self) -> bool {
        let pending = take(&mut self.pending);
        if !take(&mut self.worked) {
            return false;
        }
        let updated_at_ms = self.now_ms();
        let mut frame = FrameDiagnostic {
            frame_index: self.frames.len(),
            updated_at_ms,
            virtual_ms: self.virtual_ms,
            update_action_index: self.steps.len().checked_sub(1),
            interval_ms: self.frames.last().map(|last| rounded(updated_at_ms - last.updated_at_ms)),
            ..pending
        };
        frame.add_up();
        self.frame_costs.push(frame.total_cpu_ms);
        self.frames.push(frame);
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
        let now_ms = self.now_ms();
        let Some(frame) = self.frames.last() else { return };
        frame.paint_cpu_ms = self.pending.paint_cpu_ms.take();
        frame.render_submit_cpu_ms = self.pending.render_submit_cpu_ms.take();
        (frame.rendered_at_ms, frame.render_action_index) = (Some(now_ms), self.steps.len().checked_sub(1));
        (frame.gpu_sequence, frame.gpu_ms, frame.gpu_passes) = (gpu_ms.and(Some(self.renders)), gpu_ms, gpu_passes);
        frame.render_workload = Some(RenderWorkload { damaged_pixels: pixels, ..RenderWorkload::default() });
        frame.add_up();
        self.frame_costs[frame.frame_index] = frame.total_cpu_ms;
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// Says that the current step only lets wall time pass.
    pub fn rest(&mut self) {
        self.stage = Stage::Idle;
    }

    /// Closes what a failure has left open. Any thread may call it.
    pub fn cut_short(&mut self, error: &str) {
        while !self.open.is_empty() {
            self.close_span();
        }
        self.close_step(Some(error.to_owned()));
    }

    pub fn finish(&mut self, budget_ms: f64) -> Report {
        let mut report = take(&mut self.report);
        (report.duration_ms, report.virtual_ms) = (Some(self.now_ms()), Some(self.virtual_ms));
        report.steps = take(&mut self.steps).into_vec();
        report.frame_diagnostics = take(&mut self.frames).into_vec();
        report.metrics.events = take(&mut self.events).into_vec();
        report.metrics.events.sort_by_key(|event| event.id);
        if self.last_id > MAX_EVENTS {
            report
                .limitations
                .push(format!("Only the first {MAX_EVENTS} events are kept, and `phases` covers only those."));
        }
        report.summarise(budget_ms);
        report
    }
}
