use std::time::{Duration, Instant};

use serde_json::json;

use crate::sandbox::{PASS, Ran, Sandbox, signal, wait_for};

/// Passes twice. The third time it detaches a daemon, and both ignore SIGTERM and hang.
const HANGS_IN_REP_3: &str = r#"case $rep in *rep-3) trap '' TERM
  (setsid sleep 300 & echo $! > ../../daemon); echo $$ > ../../hung.tmp; mv ../../hung.tmp ../../hung; sleep 300 ;;
esac; report "$@""#;

#[track_caller]
fn assert_nothing_runs(sandbox: &Sandbox) {
    assert!(!signal("0", sandbox.read("hung")) && !signal("0", sandbox.read("daemon")));
    let home = sandbox.path("").display().to_string();
    let left: Vec<_> = timetrial::host::processes().into_values().filter(|command| command.contains(&home)).collect();
    assert_eq!(left, [""; 0]);
}

#[test]
fn ctrl_c_keeps_the_finished_reps_leaves_no_process_and_can_be_resumed() {
    let sandbox = Sandbox::new(&[("first", HANGS_IN_REP_3), ("second", PASS)]);
    sandbox.edit_manifest(|manifest| manifest["frameworks"]["first"]["teardown"] = json!(["touch", "torn-down"]));
    let child = sandbox.program("run --out out").spawn().unwrap();
    wait_for("the third rep", || sandbox.path("hung").exists());
    let asked = Instant::now();
    signal("INT", child.id());
    Ran::from(child.wait_with_output().unwrap()).exits(130).says("--resume");
    assert!(asked.elapsed() < Duration::from_secs(10));
    assert_nothing_runs(&sandbox);
    assert!(sandbox.path("suites/first/torn-down").exists() && sandbox.path("out/report.html").exists());
    let kept = sandbox.json("out/bench-results.json")["frameworks"][0]["partial"].clone();
    assert_eq!(kept.as_array().unwrap().len(), 2);

    sandbox.script("first", PASS);
    sandbox.write("suites/site/new.txt", "");
    sandbox.bench("run --resume out").exits(2).says("cannot resume: the app's sha256");
    std::fs::remove_file(sandbox.path("suites/site/new.txt")).unwrap();
    sandbox.bench("run --resume out").exits(0);
    let frameworks = &sandbox.json("out/bench-results.json")["frameworks"];
    assert_eq!(frameworks[0]["reps"].as_array().unwrap()[..2], kept.as_array().unwrap()[..]);
    for finished in frameworks.as_array().unwrap() {
        assert_eq!((&finished["status"], &finished["stats"]["warmSuiteWall"]["n"]), (&json!("ok"), &json!(2)));
    }
}

#[test]
fn a_hung_framework_times_out_and_the_next_one_still_runs() {
    let sandbox = Sandbox::new(&[("first", HANGS_IN_REP_3), ("second", PASS)]);
    sandbox.edit_manifest(|manifest| manifest["frameworks"]["first"]["timeoutSeconds"] = json!(4));
    sandbox.bench("run --out out").exits(1).says("timed out after 4.00 s");
    assert_nothing_runs(&sandbox);
    let frameworks = &sandbox.json("out/bench-results.json")["frameworks"];
    assert_eq!((&frameworks[0]["status"], &frameworks[1]["status"]), (&json!("failed"), &json!("ok")));
}

#[test]
fn the_results_are_saved_after_every_rep() {
    let sandbox = Sandbox::new(&[(
        "first",
        r#"case $rep in *rep-3) cp ../../out/bench-results.json ../../seen.json ;; esac; report "$@""#,
    )]);
    sandbox.bench("run --out out").exits(0);
    let seen = &sandbox.json("seen.json")["frameworks"][0];
    assert_eq!((&seen["status"], seen["partial"].as_array().unwrap().len()), (&json!("failed"), 2));
}
