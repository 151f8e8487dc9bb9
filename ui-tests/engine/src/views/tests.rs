use rand::{RngExt, SeedableRng};
use serde_json::Value;

use super::*;
use crate::report::{Event, EventKind, Step};

fn report(steps: &[&str], frames: Vec<FrameDiagnostic>) -> Report {
    let steps = steps.iter().map(|name| Step { name: (*name).to_owned(), ok: true, ..Step::default() }).collect();
    let mut report = Report { steps, frame_diagnostics: frames, ..Report::default() };
    report.frame_diagnostics.iter_mut().for_each(FrameDiagnostic::add_up);
    report.summarise(16.67);
    report
}

#[test]
fn a_picture_is_charged_to_the_step_that_asked_for_it() {
    let frame = FrameDiagnostic {
        update_action_index: Some(0),
        render_action_index: Some(1),
        pre_layout_cpu_ms: 2.0,
        paint_cpu_ms: Some(3.0),
        ..FrameDiagnostic::default()
    };
    let mount = FrameDiagnostic { layout_cpu_ms: 7.0, ..FrameDiagnostic::default() };
    let costs = step_costs(&report(&["click", "screenshot"], vec![mount, frame]));
    assert_eq!(costs.iter().map(|cost| cost.iter().sum()).collect::<Vec<f64>>(), [7.0, 2.0, 3.0]);
}

#[test]
fn the_slowest_frames_name_the_step_that_drew_and_not_the_one_before() {
    let frame = FrameDiagnostic {
        update_action_index: Some(0),
        render_action_index: Some(1),
        pre_layout_cpu_ms: 2.0,
        paint_cpu_ms: Some(30.0),
        ..FrameDiagnostic::default()
    };
    let page = page::render(&report(&["click", "screenshot"], vec![frame]), |_| None);
    let parts = ["Frame 0 · 2. screenshot", " · paint", "Frame 0 · 1. click", " · JavaScript"];
    assert!(parts.map(|part| page.find(part).unwrap()).is_sorted());
}

#[test]
fn outside_text_stays_text_on_the_page() {
    let markup = "<script>\"";
    let mut report = report(&[markup], vec![FrameDiagnostic::default()]);
    (report.app, report.error, report.artifacts) = (markup.into(), Some(markup.into()), vec![markup.into()]);
    let page = page::render(&report, |_| Some(b"png".to_vec()));
    assert!(!page.contains("<script") && page.contains("1. &lt;script&gt;&quot;"));
    assert!(page.contains("data:image/png;base64,cG5n"));
}

#[test]
fn a_long_script_shows_its_costliest_steps_and_the_failed_one() {
    let frame = |index| FrameDiagnostic {
        update_action_index: Some(index),
        layout_cpu_ms: 1000.0 - index as f64,
        ..FrameDiagnostic::default()
    };
    let mut report = report(&["click"; 1000], (0..1000).map(frame).collect());
    report.steps[999].ok = false;
    let page = page::render(&report, |_| None);
    assert_eq!([299, 300, 1000].map(|number| page.contains(&format!(">{number}. click"))), [true, false, true]);
}

#[test]
fn a_span_that_ends_with_its_parent_stays_inside_it_in_the_trace() {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(7);
    for _ in 0..500 {
        let (start, end) = (random.random_range(0.0..1.0), random.random_range(2.0..3.0));
        let span = |(id, started_ms): (u64, f64)| Event {
            id,
            parent_id: id.checked_sub(1),
            name: "span".into(),
            kind: EventKind::Span,
            started_ms,
            duration_ms: Some(end - started_ms),
            value: None,
            unit: None,
        };
        let mut report = Report::default();
        report.metrics.events = (0..).zip([start, start + random.random_range(0.0..1.0)]).map(span).collect();
        let trace: Value = serde_json::from_str(&trace::render(&report)).unwrap();
        let end_of = |index: usize| ["ts", "dur"].map(|key| trace["traceEvents"][index][key].as_i64().unwrap());
        assert_eq!(end_of(2).iter().sum::<i64>(), end_of(3).iter().sum::<i64>());
    }
}
