//! The run in Chromium's Trace Event format, which Perfetto and `chrome://tracing` open.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::report::{EventKind, Report};

/// The format counts microseconds. Whole ones, rounded at both ends, keep a child inside its parent.
fn micros(ms: f64) -> i64 {
    (ms * 1e3).round() as i64
}

fn counter(name: &str, at_ms: f64, unit: &str, value: f64) -> Value {
    json!({ "ph": "C", "pid": 1, "name": name, "ts": micros(at_ms), "args": { unit: value } })
}

pub(super) fn render(report: &Report) -> String {
    let steps: HashMap<_, _> = report.steps.iter().map(|step| (step.trace_id, step)).collect();
    let label =
        |kind: &str, name: &str| json!({ "ph": "M", "pid": 1, "tid": 1, "name": kind, "args": { "name": name } });
    let labels = [label("process_name", &format!("{} · {}", report.app, report.script)), label("thread_name", "app")];
    let events = report.metrics.events.iter().filter_map(|event| match event.kind {
        EventKind::Gauge => {
            Some(counter(&event.name, event.started_ms, event.unit.as_deref().unwrap_or("value"), event.value?))
        }
        EventKind::Span => {
            let (start, end) = (micros(event.started_ms), micros(event.started_ms + event.duration_ms?));
            let mut span =
                json!({ "ph": "X", "pid": 1, "tid": 1, "name": event.name, "ts": start, "dur": end - start });
            if let Some(step) = steps.get(&event.id) {
                span["name"] = json!(step.name);
                span["cat"] = json!(event.name);
                span["args"] = json!({ "ok": step.ok, "error": step.error, "virtualMs": step.virtual_ms });
            }
            Some(span)
        }
    });
    let frames = report.frame_diagnostics.iter().flat_map(|frame| {
        let at = frame.updated_at_ms;
        [counter("frame CPU", at, "ms", frame.total_cpu_ms), counter("virtual clock", at, "ms", frame.virtual_ms)]
    });
    let samples = report.process_metrics.samples.iter().flat_map(|sample| {
        let cpu = sample.cpu_percent.map(|percent| counter("CPU", sample.timestamp_ms, "percent", percent));
        cpu.into_iter().chain([counter("RSS", sample.timestamp_ms, "bytes", sample.rss_bytes as f64)])
    });
    let lines: Vec<String> =
        labels.into_iter().chain(events).chain(frames).chain(samples).map(|event| event.to_string()).collect();
    format!("{{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n{}\n]}}\n", lines.join(",\n"))
}
