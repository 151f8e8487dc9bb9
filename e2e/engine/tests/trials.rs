//! The pipeline as trials. This binary starts itself again as the test target that a user would write.

#[allow(dead_code)]
#[path = "program/sandbox.rs"]
mod sandbox;

use std::process::{Command, ExitCode};

use libtest_mimic::{Arguments, Trial};
use sandbox::{Ran, SERVER, Sandbox, app, each};
use serde_json::json;

const AS_USER: &str = "RUN_AS_A_USERS_TEST_TARGET";

fn main() -> ExitCode {
    if std::env::var_os(AS_USER).is_some() {
        return timetrial_e2e::test_main();
    }
    let tests: [(&str, fn()); 4] = [
        ("listing_writes_nothing", listing_writes_nothing),
        ("a_failed_trial_names_its_cause_and_the_others_go_on", a_failed_trial_names_its_cause_and_the_others_go_on),
        (
            "a_plugin_with_no_web_app_passes_until_its_check_fails",
            a_plugin_with_no_web_app_passes_until_its_check_fails,
        ),
        ("the_processes_of_a_nextest_run_make_one_report", the_processes_of_a_nextest_run_make_one_report),
    ];
    let trial = |(name, test): (&str, fn())| {
        Trial::test(name, move || {
            test();
            Ok(())
        })
    };
    libtest_mimic::run(&Arguments::from_args(), tests.map(trial).into()).exit_code()
}

fn target(sandbox: &Sandbox, args: &str) -> Command {
    let mut command = sandbox.command_for(&std::env::current_exe().unwrap(), args);
    command.env(AS_USER, "1");
    command
}

fn listing_writes_nothing() {
    let sandbox = Sandbox::new();
    let quick = Ran::of(target(&sandbox, "--list --format terse").env("E2E_QUICK", "1")).exits(0);
    assert_eq!(quick.stdout, "01_recipe_platform: test\n02_trivia_game: test\n03_code_review_bot: test\n");
    assert_eq!(Ran::of(&mut target(&sandbox, "--list --format terse")).exits(0).stdout.lines().count(), 9);
    Ran::of(&mut target(&sandbox, "matches-nothing")).exits(0).says("9 filtered out");
    assert!(timetrial::files::list(&sandbox.path(""), &[]).unwrap().is_empty());
}

fn a_failed_trial_names_its_cause_and_the_others_go_on() {
    let sandbox = Sandbox::new();
    sandbox.projects(json!([
        app("dead", &["auth"], ""),
        app("gap", &["auth", "cms"], SERVER),
        app("sound", &["auth"], SERVER)
    ]));
    let ran = Ran::of(&mut target(&sandbox, "")).exits(101).says("1 passed; 2 failed");
    ran.says("verify failed for dead").says("gap misses `cms` (no pattern matched)");
    assert_eq!(each(&sandbox.result("report.json")["projects"], "status"), json!(["SKILL-OK", "PARTIAL", "PASS"]));
}

fn a_plugin_with_no_web_app_passes_until_its_check_fails() {
    let sandbox = Sandbox::new();
    sandbox.write("suite/plugin/skills/notes/SKILL.md", "---\ndescription: Notes.\n---\nEnd each note with Done.");
    let writing = |note: &str| {
        let script = json!([{ "skill": "plugin:notes" }, { "write": "note.txt", "content": note }]);
        let check = ["grep", "Done", "note.txt"];
        json!([{ "slug": "note", "prompt": "Note it.", "expectedSkills": ["notes"], "verify": false, "check": check, "script": script }])
    };
    sandbox.projects(writing("Done"));
    Ran::of(&mut target(&sandbox, "")).exits(0).says("1 passed; 0 failed");
    sandbox.projects(writing("Begun"));
    Ran::of(&mut target(&sandbox, "")).exits(101).says("the check `grep Done note.txt` exited with code 1");
}

fn the_processes_of_a_nextest_run_make_one_report() {
    let sandbox = Sandbox::new();
    sandbox.projects(json!([app("one", &["auth"], SERVER), app("two", &["auth"], SERVER)]));
    let id = uuid::Uuid::new_v4().to_string();
    let part = |name: &str| {
        Ran::of(target(&sandbox, &format!("--exact {name} --nocapture")).env("NEXTEST_RUN_ID", &id)).exits(0)
    };
    std::thread::scope(|scope| {
        scope.spawn(|| part("two"));
        // The second is a retry.
        part("one");
        part("one");
    });
    let report = sandbox.result("report.json");
    assert_eq!((&report["runId"], &report["verdict"]), (&json!(id), &json!("pass")));
    assert_eq!(each(&sandbox.result("run-manifest.json")["projects"], "slug"), json!(["one", "two"]));
    assert_eq!(sandbox.run("list").stdout.matches("scripted").count(), 1);
}
