//! `report.json`, and the performance assertion.

use serde_json::{Value, json};

use crate::app::App;

fn has_keys(value: &Value, keys: &str) {
    for key in keys.split_whitespace() {
        assert!(value.get(key).is_some(), "no {key} in {value}");
    }
}

#[test]
fn the_report_has_arguis_fields_and_relates_steps_to_their_work() {
    let script = "
        $('button').onclick = () => ($('button').textContent = 'done');
        await ui.getById('go').click();
        await ui.window('main').resize({ width: 300, height: 200 });
        await ui.screenshot('a.png');";
    let run = App::new("<button id=go>go</button>")
        .env("ARGUI_FRAME_BUDGET_MS", 8)
        .run(script)
        .passes()
        .says(&["ok     click go"]);
    let report = &run.report;
    has_keys(
        report,
        "ok error startedUnixMs viewport steps artifacts adapter frames metrics frameDiagnostics slowFrames frameMetric frameSummary frameIntervals limitations processMetrics",
    );
    has_keys(&report["steps"][0], "name started_ms duration_ms gap_ms trace_id ok error artifact");
    has_keys(
        &report["frames"][0],
        "timestamp_ms interval_ms cpu_ms layout_ms paint_ms layout_passes render_cpu_ms rendered_at_ms",
    );
    has_keys(&report["frameSummary"], "count budgetMs p50Ms p95Ms p99Ms maxMs overBudget");
    has_keys(&report["metrics"]["phases"]["render.surface_resize"], "count totalMs p95Ms maxMs");
    assert_eq!(report["viewport"], json!({ "width": 300, "height": 200, "scale": 1.0 }));
    assert_eq!(
        report["adapter"],
        json!({ "name": "Vello CPU", "backend": "cpu", "deviceType": "Cpu", "timestampQueries": false })
    );
    assert_eq!((&report["frameSummary"]["budgetMs"], &report["steps"][2]["artifact"]), (&json!(8.0), &json!("a.png")));

    let events = run.list("/metrics/events");
    let with_id = |id: &Value| events.iter().find(|event| event["id"] == *id);
    let work_of = |step: usize| {
        let under = |event: &&Value| {
            std::iter::successors(with_id(&event["id"]), |inner| with_id(&inner["parentId"]))
                .any(|up| up["id"] == report["steps"][step]["trace_id"])
        };
        events.iter().filter(under).map(|event| event["name"].as_str().unwrap()).collect::<Vec<_>>()
    };
    for (step, names) in [
        (0, "automation.action input.dispatch layout.compute"),
        (1, "render.surface_resize paint.generate render.submit_cpu"),
        (2, "artifact.png_write"),
    ] {
        assert!(names.split(' ').all(|name| work_of(step).contains(&name)), "{:?}", work_of(step));
    }

    let (resized, others): (Vec<_>, Vec<_>) =
        run.list("/frameDiagnostics").iter().partition(|frame| frame["resizeEvents"] == 1);
    let [frame] = resized[..] else { panic!("{resized:?}") };
    let phases = ["preLayout", "surface", "layout", "paint", "otherUpdate", "renderSubmit"]
        .map(|phase| frame[format!("{phase}CpuMs")].as_f64().unwrap());
    assert!(phases[1..].iter().all(|ms| *ms > 0.0), "{frame}");
    assert!((phases.iter().sum::<f64>() - frame["totalCpuMs"].as_f64().unwrap()).abs() < 1e-6);
    assert_eq!(
        (&frame["updateActionIndex"], &frame["renderActionIndex"], &frame["gpuMs"]),
        (&json!(1), &json!(1), &Value::Null)
    );
    assert!(others.iter().all(|frame| frame["surfaceCpuMs"].is_null() && frame["paintCpuMs"].is_null()));
}

#[test]
fn the_shortest_run_has_a_first_and_a_last_sample() {
    let run = App::new("").run("").passes();
    let (first, last) = (&run.list("/processMetrics/samples")[0], run.list("/processMetrics/samples").last().unwrap());
    assert_eq!(
        (&first["phase"], &first["cpuPercent"], &last["phase"]),
        (&json!("startup"), &Value::Null, &json!("teardown"))
    );
    assert!(last["cpuPercent"].is_number() && last["rssBytes"].as_u64() > first["rssBytes"].as_u64());
    assert_eq!(run.report["adapter"], Value::Null);
}

#[test]
fn every_frame_can_be_drawn() {
    let app = App::new("<style>@keyframes a { to { opacity: 0 } } p { animation: a 1s }</style><p>a</p>");
    let run = app.run_with("--render-frames", "await ui.wait(100)").passes();
    assert_eq!(run.list("/frames").iter().filter(|frame| frame["render_cpu_ms"].is_number()).count(), 1 + 6);
}

#[test]
fn a_slow_handler_fails_the_budget_and_its_frame_names_its_step() {
    let script = "
        $('button').onclick = () => { for (let turn = 0; turn < 3e6; turn++) Math.sqrt(turn); };
        await ui.expectPerformance({ maxFrameTimeMsBelow: 1e5, framesOverBudgetAtMost: 1 });
        await fails(() => ui.expectPerformance({ maxFrameTime: 1 }), 'unknown key');
        await ui.getById('go').click();
        await ui.getById('go').click();
        await ui.expectPerformance({ p95FrameTimeMsBelow: 16, framesOverBudgetAtMost: 1 });";
    let run =
        App::new("<button id=go>go</button>").run(script).fails(&["the p95 frame time is", "over the 16.67 ms budget"]);
    let slow = run.list("/slowFrames").iter().find(|frame| !frame["updateActionIndex"].is_null()).unwrap();
    assert_eq!(slow["dominantCpuPhase"], "pre_layout");
    assert_eq!(run.list("/steps")[slow["updateActionIndex"].as_u64().unwrap() as usize]["name"], "click go");
}

#[test]
fn a_module_that_another_imports_is_not_timed_twice() {
    let report = App::with_entry("main.ts", "import './a';").file("a.ts", "").run("").passes().report;
    let loading = report["metrics"]["phases"]["module.load"]["totalMs"].as_f64().unwrap();
    assert!(loading > 0.0 && loading <= report["durationMs"].as_f64().unwrap(), "{loading} ms");
}

#[test]
fn a_file_in_the_way_of_the_report_stops_the_script_before_it_starts() {
    let app = App::new("<p>Text</p>");
    timetrial::files::write(&app.out("trace.json"), "mine").unwrap();
    let run = app.run("await ui.screenshot('a.png')").says(&["trace.json", "will not touch"]);
    assert_eq!(run.code, Some(1));
    assert_eq!(timetrial::files::list(&app.out(""), &[]).unwrap(), [std::path::Path::new("trace.json")]);
    assert_eq!(timetrial::files::read_text(&app.out("trace.json")).unwrap(), "mine");
}
