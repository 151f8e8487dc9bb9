use std::process::Child;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::sandbox::{PASS, Ran, Sandbox, signal, wait_for};

/// Passes twice. The third time, unless it is healed, it detaches a daemon, and both ignore SIGTERM and hang.
const HANGS_IN_REP_3: &str = r#"[ -e ../../healed ] || case $rep in *rep-3) trap '' TERM
  (detach sleep 300 & echo $! > ../../daemon); echo $$ > ../../hung.tmp; mv ../../hung.tmp ../../hung; sleep 300 ;;
esac; report "$@""#;

/// The hung script, its daemon, and whatever names the sandbox, as the browser does through its profile.
fn running(sandbox: &Sandbox) -> Vec<String> {
    let home = sandbox.path("").display().to_string();
    let known = ["hung", "daemon"].map(|name| sandbox.read(name).trim().parse::<u32>().unwrap());
    let processes = timetrial::host::processes().into_iter().filter(|(_, command)| !command.is_empty());
    processes
        .filter(|(pid, command)| known.contains(pid) || command.contains(&home))
        .map(|(_, command)| command)
        .collect()
}

#[track_caller]
fn assert_nothing_runs(sandbox: &Sandbox) {
    assert_eq!(running(sandbox), [""; 0]);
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
    sandbox.bench("run --resume out").exits(2).says("cannot resume: the suites' sha256");
    sandbox.script("first", HANGS_IN_REP_3);
    sandbox.write("healed", "");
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

/// A run that hangs in its third repetition.
fn hung_run(teardown: &str) -> (Sandbox, Child) {
    let sandbox = Sandbox::new(&[("first", HANGS_IN_REP_3)]);
    let teardown = json!(["sh", "-c", format!("touch ../../tearing-down; {teardown}")]);
    sandbox.edit_manifest(|manifest| manifest["frameworks"]["first"]["teardown"] = teardown);
    let child = sandbox.program("run --out out").spawn().unwrap();
    wait_for("the third rep", || sandbox.path("hung").exists());
    (sandbox, child)
}

#[test]
fn sighup_stops_the_run_as_ctrl_c_does() {
    let (sandbox, child) = hung_run("true");
    signal("HUP", child.id());
    Ran::from(child.wait_with_output().unwrap()).exits(130).says("--resume");
    assert_nothing_runs(&sandbox);
    assert!(sandbox.path("tearing-down").exists() && sandbox.path("out/report.html").exists());
}

#[test]
fn a_second_signal_does_not_wait_for_the_teardown() {
    let (sandbox, child) = hung_run("sleep 300");
    signal("TERM", child.id());
    wait_for("the teardown", || sandbox.path("tearing-down").exists());
    signal("INT", child.id());
    Ran::from(child.wait_with_output().unwrap()).exits(130);
    assert!(!sandbox.path("out/report.html").exists());
    wait_for("every process to end", || running(&sandbox).is_empty());
}

#[test]
fn after_sigkill_the_browser_and_the_daemons_end_by_themselves() {
    let (sandbox, mut child) = hung_run("true");
    child.kill().unwrap();
    child.wait().unwrap();
    wait_for("every process to end", || running(&sandbox).is_empty());
    sandbox.write("healed", "");
    sandbox.bench("run --resume out").exits(0);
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
