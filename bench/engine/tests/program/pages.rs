//! The pages in a real Chromium, and outside text in every format.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use timetrial::project::Project;

use crate::formats::real_run;
use crate::made::{each, night, reps, slow_down};
use crate::sandbox::{Ran, Sandbox};

const HOSTILE: &str = "=1+1|<script>document.title='run'</script>\u{1b}[31m<img src=x>";

fn hostile_run() -> Value {
    let id = real_run()["frameworks"][0]["reps"][0]["tests"][0]["id"].as_str().unwrap().to_owned();
    let mut results: Value =
        serde_json::from_str(&real_run().to_string().replace(&json!(id).to_string(), &json!(HOSTILE).to_string()))
            .unwrap();
    results["titles"][HOSTILE] = json!(HOSTILE);
    let test = &mut results["frameworks"][0]["reps"][1]["tests"][0];
    (test["status"], test["error"]) = (json!("failed"), json!(HOSTILE));
    results["frameworks"][1]["version"] = json!(HOSTILE);
    results
}

/// What Chromium saw on a phone and on a desktop, each before and after every step. Nothing may be cut off.
fn visit(page: &Path, steps: &[&str]) -> Vec<Vec<Value>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap();
    let tools = Project::at(&root).tools();
    let node = tools.node().unwrap();
    let packages = tools.install(&node, "playwright", &root.join("suites/playwright")).unwrap();
    let mut command = Command::new(node.bin_dir.join("node"));
    command
        .arg(root.join("bench/engine/tests/program/visit.mts"))
        .arg(packages)
        .arg(timetrial::tools::chromium().unwrap());
    let seen: Value =
        serde_json::from_str(&Ran::from(command.arg(page).args(steps).output().unwrap()).exits(0).stdout).unwrap();
    assert_eq!(seen["problems"], json!([]));
    let widths: Vec<Vec<Value>> = serde_json::from_value(seen["widths"].clone()).unwrap();
    for view in widths.iter().flatten() {
        assert_eq!((&view["cut"], &view["active"]), (&json!([]), &json!(0)));
        assert!(!text(view).contains('`'), "{}", text(view));
    }
    widths
}

fn text(view: &Value) -> &str {
    view["text"].as_str().unwrap()
}

#[test]
fn outside_text_stays_text_in_every_report() {
    let sandbox = Sandbox::new(&[]);
    sandbox.write("run/bench-results.json", hostile_run().to_string());
    let printed = sandbox.bench("report run").exits(0).stdout + &sandbox.bench("compare run run").exits(0).stdout;
    let [markdown, csv, junit] =
        ["report.md", "samples.csv", "junit.xml"].map(|name| sandbox.read(&format!("run/{name}")));
    assert!([&printed, &markdown, &csv, &junit].iter().all(|text| !text.contains('\u{1b}')));
    assert!(!markdown.contains("<script") && markdown.contains(r"| =1+1\|&lt;script>"));
    assert!(!csv.contains(",=") && csv.contains(",'=1+1|"));
    sandbox.bench("inspect run/junit.xml").exits(0).says("=1+1|<script>");

    let seen = visit(&sandbox.path("run/report.html"), &[]);
    assert!(text(&seen[0][0]).contains("=1+1|<script>document.title='run'</script><img src=x>"));
}

/// The real three, then one with a test that always fails, one with a flaky test, and one that never got going.
fn six_frameworks() -> Value {
    let mut run = real_run();
    for (id, like) in [("broken", 0), ("flaky-with-a-long-name", 1), ("unprepared", 2)] {
        let mut copy = run["frameworks"][like].clone();
        copy["framework"] = json!(id);
        run["frameworks"].as_array_mut().unwrap().push(copy);
    }
    let error = format!("Timed out waiting for `#save`\n    at /{}/sign-in.spec.ts:12:7", "a-long-folder".repeat(20));
    let fail =
        |rep: &mut Value| (rep["tests"][0]["status"], rep["tests"][0]["error"]) = (json!("failed"), json!(error));
    reps(&mut run, 3).for_each(fail);
    reps(&mut run, 4).skip(2).for_each(fail);
    let error = format!("`npm ci --offline {}` failed: no network", "--workspace packages/one ".repeat(20));
    run["frameworks"][5] = json!({ "framework": "unprepared", "status": "failed", "phase": "prepare", "error": error });
    run
}

#[test]
fn a_report_of_six_frameworks_fits_and_each_failure_gives_its_reason_and_its_log() {
    let sandbox = Sandbox::new(&[]);
    sandbox.write("run/bench-results.json", six_frameworks().to_string());
    sandbox.write("run/logs/unprepared.prepare.log", "no network");
    sandbox.write("run/logs/argent.rep-1.log", "another framework's");
    sandbox.write("run/logs/broken.rep-1.log", "timed out");
    sandbox.bench("report run --out elsewhere").exits(0);
    for views in visit(&sandbox.path("elsewhere/report.html"), &[]) {
        let tiles: Vec<String> = serde_json::from_value(views[0]["tiles"].clone()).unwrap();
        let order = ["playwright", "tester-army", "argent", "flaky-with-a-long-name", "broken", "unprepared"];
        assert!(tiles.len() == 6 && tiles.iter().zip(order).all(|(tile, id)| tile.starts_with(id)), "{tiles:#?}");
        let summary = text(&views[0]).split_once("\nSummary\n").unwrap().1;
        assert!(order.map(|id| summary.find(&format!("\n{id}")).unwrap()).is_sorted(), "{summary}");

        assert!(tiles[2].contains("2.64×") && tiles[2].contains("It types with real key events"), "{}", tiles[2]);
        assert!(tiles[3].contains("failed in rep 3: Timed out") && tiles[5].contains("… failed: no network (log)"));
        assert!(summary.contains("✗ 66.7% passed, flaky") && summary.contains("none (-865 ms)"), "{summary}");
        let logs = ["../run/logs/broken.rep-1.log", "../run/logs/unprepared.prepare.log"];
        assert_eq!(views[0]["links"], json!([logs, logs].concat()));
    }
}

#[test]
fn the_site_shows_the_course_of_a_platform_and_keeps_the_choice_in_the_address() {
    let sandbox = Sandbox::new(&[]);
    let publish = |name: &str, run: &Value| {
        sandbox.write("run.json", run.to_string());
        sandbox.bench(&format!("summary run.json --out published/{name}.json")).exits(0);
    };
    for day in 1..=9 {
        let mut run = night(day, 1.0);
        slow_down(&mut run, 2, if day > 6 { 1.5 } else { 1.0 });
        publish(&format!("web-#{day}"), &run);
    }
    sandbox.write("published/web-#9.md", "its report");
    let mut other = hostile_run();
    (other["id"], other["device"]["platform"]) = (json!("on-ios"), json!("ios"));
    each(&mut other["frameworks"]).for_each(|one| one["caveats"] = json!([HOSTILE]));
    publish("ios", &other);
    sandbox.bench("site published --out site/index.html").exits(0);

    let steps = ["2026-03-07", "beside=2026-03-02", "reload", "platform=ios", "back"];
    for views in visit(&sandbox.path("site/index.html"), &steps) {
        let shown = |view: &Value| ["night-2", "night-7", "night-9", "on-ios"].map(|id| text(view).contains(id));
        let both = [true, true, false, false];
        let expected =
            [[false, false, true, false], [false, true, false, false], both, both, [false, false, false, true], both];
        assert_eq!(Vec::from_iter(views.iter().map(shown)), expected);
        assert_eq!(views[3]["hash"], "#platform=web&run=2026-03-07&beside=2026-03-02");
        assert!(text(&views[3]).contains("+45.6%") && !text(&views[1]).contains("Side by side"));

        let first = text(&views[0]);
        let parts =
            ["Over time: 9 runs", "The level changed at commit c7", "commit c3 on main", "Step latency", "Residue"];
        assert!(parts.iter().all(|part| first.contains(part)), "{first}");
        assert!(views[0]["links"].as_array().unwrap().contains(&json!("../published/web-%239.md")));
        // One for each of three suites, and for each of their two tests.
        assert_eq!(views[0]["bands"], 9);
    }
}

#[test]
fn the_site_replaces_its_own_page_and_nobody_elses() {
    let sandbox = Sandbox::new(&[]);
    sandbox.write("runs/one/bench-results.json", real_run().to_string());
    sandbox.write("runs/index.html", "mine");
    assert!(sandbox.bench("site runs").says("index.html").code != Some(0) && sandbox.read("runs/index.html") == "mine");
    sandbox.bench("site runs --out runs/index.html").exits(0);
    sandbox.bench("site runs").exits(0);
}
