//! A user's suite and its results as release 75f5ae6 left them. The fixture never changes.
#![cfg(feature = "automation")]

use std::path::Path;
use std::time::Duration;

use serde_json::Value;
use timetrial::files;
use timetrial::process::{Cmd, capture};

#[test]
fn its_scripts_and_snapshots_pass_unchanged_and_its_results_open() {
    let dir = tempfile::tempdir().unwrap();
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/release-75f5ae6");
    files::copy_tree(&fixture, dir.path(), &[]).unwrap();
    files::copy_tree(&fixture.join("out"), &dir.path().join("before"), &[]).unwrap();
    let program = Cmd::new(env!("CARGO_BIN_EXE_timetrial-ui"))
        .retain_env(|name| !name.starts_with("UI_"))
        .envs([("ARGUI_TEST_TIMEOUT_MS", "200000"), ("ARGUI_FRAME_BUDGET_MS", "50")])
        .timeout(Duration::from_secs(600))
        .cwd(dir.path());
    let run = |line: &str| capture(&program.clone().args(line.split(' '))).unwrap().ok().unwrap();

    // This writes over the release's results, which have no record of whose they are.
    let trials = run("run --suite app --out out");
    assert!(trials.contains("2 passed; 0 failed"), "{trials}");

    let [then, now] = ["before", "out"]
        .map(|side| files::read_json::<Value>(&dir.path().join(side).join("app/notes/report.json")).unwrap());
    let lost: Vec<_> = then.as_object().unwrap().keys().filter(|key| now.get(key).is_none()).collect();
    assert!(lost.is_empty(), "{lost:?}");
    assert_eq!((&now["frameSummary"]["budgetMs"], &now["artifacts"]), (&50.0.into(), &then["artifacts"]));
    let comparison = run("compare before/app/notes out/app/notes --force");
    assert!(comparison.contains("click"), "{comparison}");
}
