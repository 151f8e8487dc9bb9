//! A user's plugin, projects file and flags, which passed in release 75f5ae6. The fixture never changes. A run that
//! the release stored is in `fixtures/v1`, which `program/formats.rs` opens.

use std::path::Path;

use serde_json::{Value, json};
use timetrial::files;
use timetrial::process::{Cmd, capture};
use timetrial::project::Project;

#[test]
fn its_projects_and_plugin_pass_unchanged_and_can_be_replayed() {
    let dir = tempfile::tempdir().unwrap();
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/release-75f5ae6");
    files::copy_tree(&fixture, dir.path(), &[]).unwrap();
    let program = Cmd::new(env!("CARGO_BIN_EXE_timetrial-e2e"))
        .retain_env(|name| !name.starts_with("E2E_"))
        .envs([("TIMETRIAL_TOOLS_DIR", Project::of_test().unwrap().tools().dir()), ("E2E_BASE", Path::new("base"))])
        .timeout(std::time::Duration::from_secs(1500))
        .cwd(dir.path());
    let run = |line: &str| capture(&program.clone().args(line.split(' '))).unwrap().ok().unwrap();

    run("run --plugin plugin --projects projects.json --timeout 200000 --verify-timeout 2m -j 1");
    let report: Value = files::read_json(&dir.path().join("base/results/report.json")).unwrap();
    assert_eq!((&report["verdict"], &report["projects"][0]["devServer"]), (&json!("pass"), &json!(true)), "{report}");
    let rates = report["injectionRates"].as_array().unwrap().iter().map(|rate| json!([rate["skill"], rate["hits"]]));
    assert_eq!(Value::from_iter(rates), json!([["auth", 1], ["payments", 1], ["email", 0]]));

    run("run --replay latest");
    run("compare previous latest --fail-on-regression");
}
