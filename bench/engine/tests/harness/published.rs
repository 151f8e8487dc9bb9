//! The files that warden's benchmark has published. They are trials only if `TIMETRIAL_DATA_DIR` names their folder.

use std::path::{Path, PathBuf};

use serde_json::Value;
use timetrial::files;

use crate::sandbox::Sandbox;

pub const TESTS: [(&str, fn()); 3] = crate::tests![
    published_results_give_their_stored_figures,
    published_summaries_are_shown_beside_a_run_of_ours,
    the_published_manifest_and_baseline_load,
];

pub fn data() -> Option<PathBuf> {
    let dir = std::env::var_os("TIMETRIAL_DATA_DIR").filter(|dir| !dir.is_empty())?;
    Some(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(dir).join("bench"))
}

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new(&[]);
    files::copy_tree(&data().unwrap(), &sandbox.path("data"), &["reporters", "harness"]).unwrap();
    sandbox
}

/// The paths of the stored numbers that we do not give too.
fn differences(stored: &Value, ours: &Value, path: &str) -> Vec<String> {
    match stored.as_object() {
        Some(fields) => {
            fields.iter().flat_map(|(key, field)| differences(field, &ours[key], &format!("{path}/{key}"))).collect()
        }
        None => Vec::from_iter((stored.as_f64() != ours.as_f64()).then(|| format!("{path}: {stored}, not {ours}"))),
    }
}

fn published_results_give_their_stored_figures() {
    let (sandbox, sample) = (sandbox(), "data/results/bench-results.sample.json");
    sandbox.bench(&format!("report {sample} --out report")).exits(0).says("61.41 s").says("parity breach");
    sandbox.bench(&format!("merge out {sample}")).exits(0);
    let (stored, ours) = (sandbox.json(sample), sandbox.json("out/bench-results.json"));
    for position in 0..3 {
        let (stored, ours) = (&stored["frameworks"][position], &ours["frameworks"][position]);
        assert!(stored["stats"].is_object());
        assert_eq!(differences(&stored["stats"], &ours["stats"], stored["framework"].as_str().unwrap()), [""; 0]);
    }
}

fn published_summaries_are_shown_beside_a_run_of_ours() {
    let sandbox = sandbox();
    sandbox.write("data/published/web.json", include_str!("../fixtures/formats/summary-v2.json"));
    sandbox.bench("site data/published --out site.html").exits(0).says("skipping");
    let page = sandbox.read("site.html");
    for words in [
        "Runs on Web<",
        "Runs on iOS<",
        "Runs on Android<",
        "86.30 s, n=4",
        "274.36 s, n=2, ✗ failing",
        "playwright has the lowest median",
    ] {
        assert!(page.contains(words), "{words}");
    }
}

fn the_published_manifest_and_baseline_load() {
    let sandbox = sandbox();
    sandbox.bench("list --suites data").exits(0).says("agent-device").says("todo-detail/deep-link");
    let compare = "compare data/published/baseline-ios-warden.json data/results/bench-results.sample.json --max-cpu-regression 10";
    sandbox.bench(compare).exits(2).says("B has no CPU-seconds per rep for warden");
}
