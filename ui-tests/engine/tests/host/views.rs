//! The page, the trace, `compare` and `--watch`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};
use timetrial::files;

use crate::app::App;

/// A run of one click and one screenshot, as version 1 wrote it.
fn stored() -> Value {
    serde_json::from_str(include_str!("../fixtures/report-v1.json")).unwrap()
}

/// Writes a report for each time, in which the click's JavaScript took that long.
fn write_runs(app: &App, side: &str, times: &[f64], change: impl Fn(&mut Value)) {
    for (index, ms) in times.iter().enumerate() {
        let mut report = stored();
        let frames = report["frameDiagnostics"].as_array_mut().unwrap();
        frames.iter_mut().find(|frame| frame["updateActionIndex"] == 0).unwrap()["preLayoutCpuMs"] = json!(ms);
        report["moduleCache"]["misses"] = json!(0);
        change(&mut report);
        files::write_json(&app.top.join(format!("{side}/{}/report.json", index + *ms as usize)), &report).unwrap();
    }
}

#[test]
fn a_handler_made_20_ms_slower_fails_the_budget_and_compare_names_its_step() {
    let page = |turns: u64| {
        let html = format!(
            "<button id=other>a</button><button id=save onclick='for (let i = 0; i < {turns}; i++);'>b</button>"
        );
        App::new(&html)
    };
    // An app cannot read a real clock, so the loop's length comes from a trial.
    let trial = page(1_000_000).run("await ui.getById('save').click();").passes();
    let slowest = trial.list("/frameDiagnostics").iter().filter(|frame| frame["updateActionIndex"] == 0);
    let million_ms = slowest.map(|frame| frame["preLayoutCpuMs"].as_f64().unwrap()).fold(0.0, f64::max);
    let (before, after) = (page(0), page((20e6 / million_ms) as u64));

    let budget = "for (let i = 0; i < 30; i++) await ui.getById('save').click();
        await ui.expectPerformance({ p95FrameTimeMsBelow: 8 });";
    before.run(budget).passes();
    after.run(budget).fails(&["the p95 frame time is"]);

    for app in [&before, &after] {
        app.define("a.test.ts", "async run(ui) { for (const id of ['other', 'save']) await ui.getById(id).click(); }");
        app.program("run --suite app --runs 5 --out runs").passes();
    }
    let run = after.program(&format!("compare {} runs --max-regression 50", before.top.join("runs").display()));
    assert_eq!(run.code, Some(1), "{}", run.output);
    run.says(&["of 5 runs in A and 5 in B", "\nSlower: 2. click save: ", "mostly JavaScript"]);
}

#[test]
fn only_a_sure_change_past_the_limit_fails() {
    for (after, code, words) in [
        (&[30.0, 31.0, 32.0][..], 1, "Slower: 1. click go"),
        (&[13.0, 13.1, 13.2], 0, "Slower: 1. click go"),
        (&[4.0, 4.1, 4.2], 0, "Faster: 1. click go"),
        (&[10.0, 10.1, 10.2], 0, "No step is surely slower or faster"),
        (&[5.0, 20.0, 60.0], 0, "Largest change, unsure: 1. click go"),
        (&[30.0], 2, "needs two runs"),
    ] {
        let app = App::new("");
        write_runs(&app, "a", &[10.0, 10.1, 10.2], |_| {});
        write_runs(&app, "a", &[500.0], |cold| cold["moduleCache"]["misses"] = json!(3));
        write_runs(&app, "b", after, |_| {});
        let run = app.program("compare a b --max-regression 50%").says(&[words, "of 3 runs in A"]);
        assert_eq!(run.code, Some(code), "{}", run.output);
    }
}

#[test]
fn runs_of_different_things_are_refused_unless_forced() {
    for (pointer, value, words) in [
        ("/viewport/width", json!(640), "the viewport differs: 800×600 at scale 1 in A, 640×600"),
        ("/steps/0/name", json!("click stop"), "step 1 differs: `click go` in A, `click stop` in B"),
        ("/features", json!(["gpu"]), "the features differ"),
        ("/adapter/name", json!("llvmpipe"), "the adapter differs"),
        ("/ok", json!(false), "a run failed in B"),
    ] {
        let app = App::new("");
        write_runs(&app, "a", &[1.0], |_| {});
        write_runs(&app, "b", &[1.0], |report| *report.pointer_mut(pointer).unwrap() = value.clone());
        assert_eq!(app.program("compare a b").says(&[words, "--force"]).code, Some(2));
        app.program("compare a b --force").passes().says(&[words, "all steps"]);
    }
}

#[test]
fn a_history_gates_the_scripts_that_it_knows_by_the_spread_between_its_nights() {
    let app = App::new("");
    let night = |folder: &str, day: usize, ms: f64| {
        write_runs(&app, folder, &[ms, ms + 0.01, ms + 0.02], |report| {
            report["startedUnixMs"] = json!(day * 86_400_000)
        });
    };
    let verdict = |b: &str, options: &str| {
        let run = app.program(&format!("compare history {b} --max-regression 0 --json {options}"));
        let word = run.output.split_once("\n  \"verdict\": \"").expect(&run.output).1.split('"').next().unwrap();
        format!("{} {word}", run.code.unwrap())
    };
    night("usual", 20, 11.5);
    night("slow", 20, 30.0);
    assert_eq!(verdict("usual", "--history"), "2 no-baseline");
    for (day, ms) in [10.0, 11.0, 9.0, 10.5, 9.5, 11.2].into_iter().enumerate() {
        night(&format!("history/{day}"), day, ms);
    }
    write_runs(&app, "slow/new", &[5.0, 5.1], |report| report["script"] = json!("new.test.ts"));
    assert_eq!([verdict("usual", ""), verdict("slow", "")], ["0 pass", "1 regression"]);
    app.program("compare history slow --max-regression 0").says(&[
        "# Regression",
        "1. click go in",
        "new.test.ts is new",
    ]);

    write_runs(&app, "gpu", &[10.0, 10.1], |report| report["features"] = json!(["gpu"]));
    write_runs(&app, "failed", &[10.0, 10.1], |report| report["ok"] = json!(false));
    assert_eq!([verdict("gpu", ""), verdict("failed", "")], ["2 not-comparable", "2 cannot-judge"]);

    app.program("summary slow --commit abc123 --out history/rejected/20.json").passes();
    assert_eq!(verdict("slow", ""), "1 regression");
    app.program("summary slow --commit abc123 --out history/accepted/20.json").passes();
    app.program("compare history slow --max-regression 0").passes().says(&["since commit abc123 (1970-01-21)"]);
}

#[test]
fn what_is_no_report_is_named() {
    let app = App::new("").file("empty.json", "{}").file("later.json", r#"{"version": 2}"#).file("cut.json", "{\"ok\"");
    for (path, words) in [
        ("app", "holds no report.json"),
        ("absent", "cannot read absent"),
        ("app/empty.json", "no report of timetrial-ui"),
        ("app/later.json", "has version 2"),
        ("app/cut.json", "line 1"),
    ] {
        assert_eq!(app.program(&format!("compare {path} {path}")).says(&[words]).code, Some(2));
    }
}

#[test]
fn a_failed_run_has_a_page_with_its_pictures_and_a_trace_of_its_steps() {
    let app = App::new("<button id=go>Go</button>");
    app.run("await ui.getById('go').click(); await ui.screenshot('a.png'); await ui.expectText('<b>');")
        .fails(&["<b>"]);
    let page = files::read_text(&app.out("report.html")).unwrap();
    assert_eq!(page.matches("src=\"data:image/png;base64,iVBOR").count(), 2);
    assert!(page.contains("Failed") && page.contains("3. expectText &lt;b&gt;"));

    let trace: Value = files::read_json(&app.out("trace.json")).unwrap();
    let span = |name: &str| {
        let event = trace["traceEvents"].as_array().unwrap().iter().find(|event| event["name"] == name).unwrap();
        let start = event["ts"].as_i64().unwrap();
        start..start + event["dur"].as_i64().unwrap()
    };
    assert!(span("click go").contains(&span("input.dispatch").start));
    assert!(span("screenshot a.png").contains(&span("paint.generate").start));
}

#[test]
fn watch_runs_again_after_each_change_to_the_app_or_the_script() {
    let app = App::new("one");
    app.define("a.test.ts", "run: (ui) => ui.expectText('two')");
    let mut command = app.command("test app tests/a.test.ts --out app/out --watch");
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut round = || lines.by_ref().take_while(|line| !line.starts_with("watching")).collect::<Vec<_>>().join("\n");

    let first = round();
    let app = app.file("index.html", "two");
    let second = round();
    app.define("a.test.ts", "run: (ui) => ui.expectText('three')");
    let third = round();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(first.contains("failed in"), "{first}");
    assert!(second.contains("index.html changed") && second.contains("passed in"), "{second}");
    assert!(third.contains("a.test.ts changed") && third.contains("failed in"), "{third}");
}
