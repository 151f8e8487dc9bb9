//! The pages in a real Chromium, and outside text in every format.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use timetrial::project::Project;

use crate::formats::real_run;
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

/// What Chromium saw on the page, before and after each click on a label.
fn visit(page: &Path, labels: &[&str]) -> Value {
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
        serde_json::from_str(&Ran::from(command.arg(page).args(labels).output().unwrap()).exits(0).stdout).unwrap();
    assert_eq!((&seen["errors"], &seen["requests"], &seen["active"]), (&json!([]), &json!([]), &json!(0)));
    assert_eq!(seen["overflow"], 0, "the page is wider than a phone");
    seen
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
    assert!(seen["texts"][0].as_str().unwrap().contains("=1+1|<script>document.title='run'</script><img src=x>"));
}

#[test]
fn the_site_shows_the_platform_and_the_date_that_are_chosen() {
    let sandbox = Sandbox::new(&[]);
    for (id, platform, date) in
        [("new-web", "web", "2026-03-02"), ("old-web", "web", "2026-03-01"), ("on-ios", "ios", "2026-02-01")]
    {
        let mut results = hostile_run();
        (results["id"], results["device"]["platform"], results["startedAt"]) =
            (json!(id), json!(platform), json!(format!("{date}T10:00:00Z")));
        sandbox.write("run.json", results.to_string());
        sandbox.bench(&format!("summary run.json --out published/{platform}-{date}.json")).exits(0);
    }
    sandbox.bench("site published --out site.html").exits(0);
    let seen = visit(&sandbox.path("site.html"), &["2026-03-01", "iOS", "Web"]);
    let shown = |text: &Value| {
        ["new-web", "old-web", "on-ios"]
            .into_iter()
            .filter(|id| text.as_str().unwrap().contains(id))
            .collect::<String>()
    };
    assert_eq!(
        Vec::from_iter(seen["texts"].as_array().unwrap().iter().map(shown)),
        ["new-web", "old-web", "on-ios", "old-web"]
    );
}
