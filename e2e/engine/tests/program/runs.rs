//! Keeping, listing, repeating and removing runs.

use std::process::Stdio;

use serde_json::json;

use crate::sandbox::{Ran, Sandbox, project, signal, text, wait_until};

/// Runs in which the plugin is absent end at once, and are kept like any other.
const QUICK_RUN: &str = "run --quick --plugin absent";

fn kept_runs(sandbox: &Sandbox) -> usize {
    sandbox.run("list").exits(0).stdout.matches("scripted").count()
}

#[test]
fn every_run_is_kept_and_clean_removes_only_those() {
    let sandbox = Sandbox::new();
    let theirs = ["base/notes.txt", "base/runs/theirs/results/run-manifest.json", "base/01-recipe-platform/index.html"];
    theirs.iter().for_each(|name| sandbox.write(name, "mine"));
    let ids = [(); 3].map(|()| {
        sandbox.run(QUICK_RUN).exits(1);
        text(&sandbox.result("run-manifest.json")["runId"]).to_owned()
    });
    assert_eq!(kept_runs(&sandbox), 3);
    sandbox.run(&format!("compare {} {}", &ids[0][..13], ids[1])).exits(0).says("0 improved, 0 regressed, 3 unchanged");
    sandbox.run("compare 2 latest").exits(2).says("could mean any of 3 runs");
    sandbox.run("compare absent latest").exits(2).says("no run is called `absent`");

    sandbox.run("clean --keep 1").exits(0).says("removed 2 runs");
    assert_eq!(sandbox.result("run-manifest.json")["runId"], ids[2]);
    sandbox.run("clean").exits(0).says("removed 1 run ");
    assert_eq!(timetrial::files::list(&sandbox.path("base"), &[]).unwrap().len(), theirs.len());
    assert!(theirs.iter().all(|name| sandbox.read(name) == "mine"));
}

#[test]
fn clean_leaves_what_the_user_put_into_a_run() {
    let sandbox = Sandbox::new();
    sandbox.run(QUICK_RUN).exits(1);
    sandbox.write("base/results/notes.md", "mine");
    sandbox.run("clean").exits(0).says("holds files that are not ours");
    let left = timetrial::files::list(&sandbox.path("base"), &[]).unwrap();
    assert!(left.len() == 1 && left[0].ends_with("notes.md"), "{left:?}");
}

#[test]
fn a_results_folder_that_is_not_ours_is_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("base/results/thesis.txt", "mine");
    sandbox.run(QUICK_RUN).exits(1).says("in the way");
    sandbox.foreign_manifest(&["app"], &[]);
    sandbox.run(QUICK_RUN).exits(1).says("moved another runner's results");
    sandbox.run("clean").exits(0);
    assert!(
        timetrial::files::list(&sandbox.path("base"), &[]).unwrap().iter().any(|name| name.ends_with("thesis.txt"))
    );
}

#[test]
fn the_default_base_is_outside_any_repository() {
    let sandbox = Sandbox::new();
    let run = || Ran::of(sandbox.command(QUICK_RUN).env_remove("E2E_BASE").env("TMPDIR", sandbox.path("tmp"))).exits(1);
    run();
    assert!(sandbox.path("home/.local/state/timetrial-e2e/results/report.md").is_file());
    sandbox.write("home/.git/HEAD", "");
    run();
    assert!(sandbox.path("tmp/timetrial-e2e/results/report.md").is_file());
}

#[test]
fn every_repeats_past_a_failed_round_and_compares_each_with_the_last() {
    let sandbox = Sandbox::new();
    sandbox.projects(json!([project("shop", &[], &[])]));
    let log = std::fs::File::create(sandbox.path("log")).unwrap();
    let mut program =
        sandbox.command(&format!("{QUICK_RUN} --every 1s")).stdout(log).stderr(Stdio::null()).spawn().unwrap();
    wait_until("two rounds are compared", || sandbox.read("log").contains("0 improved, 0 regressed, 1 unchanged"));
    assert!(signal(&program.id().to_string(), "TERM"));
    assert_eq!(program.wait().unwrap().code(), Some(130));
    assert!(kept_runs(&sandbox) >= 2);
}
