//! The functions of `js/automation/recorder.ts`.

use std::time::{Duration, Instant};

use rquickjs::{Ctx, Object, Result};
use timetrial::{terminal, text};

use super::pixels::Tolerance;
use super::session::Session;
use super::snapshots;
use crate::error::{self, Error};
use crate::host::{Host, bind};
use crate::modules::throw;
use crate::monitor::{Monitor, span};
use crate::report::Summary;

fn end_step(session: &Session, error: Option<String>) {
    let mut recorder = session.shared.recorder();
    let line = recorder.end_step(error).map(|step| {
        format!(
            "{} {} ({})\n",
            if step.ok { "ok    " } else { "FAILED" },
            text::one_line(&step.name),
            text::millis(step.duration_ms)
        )
    });
    drop(recorder);
    terminal::print(&line.unwrap_or_default());
}

fn end_frame(session: &Session, host: &Host, tick: bool) -> error::Result<()> {
    let mut recorder = session.shared.recorder();
    if !recorder.end_frame() {
        return Ok(());
    }
    if !tick {
        recorder.gauge("scene.nodes", host.page.borrow().document().tree().len() as f64, "nodes");
    }
    drop(recorder);
    if session.request.options.render_frames { session.render(host) } else { Ok(()) }
}

fn sleep(session: &Session, host: &Host, duration: Duration) -> error::Result<()> {
    let (until, left) = (Instant::now() + duration, session.shared.time_left());
    if duration > left {
        return Err(Error::Limit(format!(
            "only {} ms are left before the timeout; --timeout raises it",
            left.as_millis()
        )));
    }
    session.shared.recorder().rest();
    while let Some(rest) = until.checked_duration_since(Instant::now()) {
        std::thread::sleep(rest.min(Duration::from_millis(50)));
        if let Some(reason) = session.objection() {
            host.abort(&reason);
        }
    }
    Ok(())
}

pub fn install(native: &Object, host: &'static Host, session: &'static Session) -> Result<()> {
    let recorder = || session.shared.recorder();
    bind! { native,
        "beginStep" => move |name: String, span: String| recorder().begin_step(name, &span),
        "endStep" => move |error: Option<String>| end_step(session, error),
        "beginSpan" => move |name: String| session.begin(&name),
        "endSpan" => move || session.end(),
        "frame" => move |ctx: Ctx, now_ms: f64, tick: bool| {
            recorder().virtual_ms = now_ms;
            end_frame(session, host, tick).map_err(|why| throw(&ctx, why))
        },
        "resizeSurface" => move || {
            let size = host.page.borrow().viewport().physical();
            span(session, "render.surface_resize", || host.surface.borrow_mut().fit(size));
        },
        "render" => move |ctx: Ctx| session.render(host).map_err(|why| throw(&ctx, why)),
        "screenshot" => move |ctx: Ctx, name: String| {
            snapshots::screenshot(session, host, &name).map(drop).map_err(|why| throw(&ctx, why))
        },
        "compareScreenshot" => move |ctx: Ctx, name: String, threshold: f64, pixels: f64| {
            let tolerance = Tolerance { threshold: threshold as u8, pixels: pixels as usize };
            snapshots::compare_screenshot(session, host, &name, tolerance).map_err(|why| throw(&ctx, why))
        },
        "compareSnapshot" => move |ctx: Ctx, name: String, text: String| {
            snapshots::compare_text(session, &name, &text).map_err(|why| throw(&ctx, why))
        },
        "frameSummary" => move || {
            let summary = Summary::of(recorder().frame_costs.iter().copied(), session.request.options.frame_budget_ms());
            serde_json::to_string(&summary).unwrap_or_default()
        },
        "sleep" => move |ctx: Ctx, ms: f64| sleep(session, host, Duration::from_secs_f64(ms / 1e3)).map_err(|why| throw(&ctx, why)),
    }
    Ok(())
}
