//! Every stored format of every release still opens, and the reports made from it stay as they are.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

pub fn fixture(name: &str) -> String {
    timetrial::files::read_text(&repository("bench/engine/tests/fixtures/formats").join(name)).unwrap()
}

/// Two tests in Argent, tester.army and Playwright, in that order, with three repetitions.
pub fn real_run() -> Value {
    serde_json::from_str(&fixture("results-v1.json")).unwrap()
}

#[test]
fn the_reports_of_stored_results() {
    let sandbox = Sandbox::new(&[]);
    sandbox.write("run/bench-results.json", fixture("results-v1.json"));
    insta::assert_snapshot!("terminal", sandbox.bench("report run").exits(0).stdout);
    for name in ["report.md", "summary.json", "junit.xml", "samples.csv"] {
        insta::assert_snapshot!(name, sandbox.read(&format!("run/{name}")));
    }
    let page = sandbox.read("run/report.html");
    insta::assert_snapshot!("report.html", page.split_once("<body>").unwrap().1.replace("<section>", "\n<section>"));
    insta::assert_snapshot!("compare", sandbox.bench("compare run run").exits(0).stdout);
}

#[test]
fn stored_results_lose_nothing_when_they_are_written_again() {
    let sandbox = Sandbox::new(&[]);
    sandbox.write("run/bench-results.json", fixture("results-v1.json"));
    sandbox.bench("merge out run").exits(0);
    let (stored, again) = (real_run(), sandbox.json("out/bench-results.json"));
    for (stored, again) in stored["frameworks"].as_array().unwrap().iter().zip(again["frameworks"].as_array().unwrap())
    {
        let mut again = again.clone();
        again.as_object_mut().unwrap().remove("worker");
        again["stats"] = stored["stats"].clone();
        let again = again.to_string().replace("workers/argent+tester-army+playwright/", "");
        assert!(*stored == serde_json::from_str::<Value>(&again).unwrap(), "{} has changed", stored["framework"]);
    }
}

#[test]
fn a_stored_summary_baseline_and_pin_open() {
    let sandbox = Sandbox::new(&[("any", "")]);
    sandbox.write("run.json", fixture("results-v1.json"));
    sandbox.write("baseline.json", fixture("baseline-v1.json"));
    sandbox.bench("compare baseline.json run.json --max-cpu-regression 0").exits(0).says("+0.0%");
    sandbox.write("published/web.json", fixture("summary-v2.json"));
    sandbox.bench("site published --out site.html").exits(0);
    assert!(sandbox.read("site.html").contains(real_run()["id"].as_str().unwrap()));
    sandbox.write(".bench/app/web/manifest.json", fixture("pin-v1.json"));
    sandbox.bench("app status").says(real_run()["app"]["sha256"].as_str().unwrap());
}

#[test]
fn a_later_version_is_refused_by_name() {
    let sandbox = Sandbox::new(&[]);
    let mut results = real_run();
    results["schemaVersion"] = json!(2);
    sandbox.write("run.json", results.to_string());
    sandbox.bench("report run.json").exits(2).says("schemaVersion 2");
    sandbox.write("published/web.json", r#"{"summaryVersion": 3}"#);
    sandbox.bench("site published").exits(2).says("summaryVersion 3");
}

#[test]
fn the_published_schemas_are_those_of_the_program() {
    for of in ["manifest", "recipe", "results"] {
        let published = timetrial::files::read_text(&repository(&format!("docs/schemas/{of}.schema.json"))).unwrap();
        let current = Sandbox::new(&[]).bench(&format!("schema {of}")).exits(0).stdout;
        assert!(
            published == current,
            "run: cargo run -p timetrial-bench -- schema {of} > docs/schemas/{of}.schema.json"
        );
    }
}
