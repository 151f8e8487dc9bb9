//! The test target as cargo, nextest and IDEs call it.

use std::process::Command;

use serde_json::Value;

use crate::sandbox::{PASS, Ran, Sandbox, signal, wait_for};

pub const TESTS: [(&str, fn()); 7] = crate::tests![
    listing_is_terse_and_writes_nothing,
    a_failed_trial_shows_the_error_and_the_log,
    pitfall_36_the_flags_of_ides_give_json,
    a_closed_stdout_still_leaves_the_report,
    a_vanished_cargo_stops_the_run_and_leaves_the_report,
    what_cannot_run_is_ignored_by_default_and_fails_when_named,
    the_processes_of_a_nextest_run_leave_one_report,
];

fn suite(sandbox: &Sandbox, line: &str) -> Command {
    let mut command = sandbox.command(std::env::current_exe().unwrap(), line);
    command.env(crate::ROLE, "suite");
    command
}

fn ran(command: &mut Command) -> Ran {
    command.output().unwrap().into()
}

fn listing_is_terse_and_writes_nothing() {
    let sandbox = Sandbox::new(&[("my-tool", PASS)]);
    let listed = |line: &str| ran(&mut suite(&sandbox, line)).exits(0).stdout;
    assert_eq!(listed("--list --format terse"), "my_tool::home::loads: test\nmy_tool::home::saves: test\n");
    assert_eq!(listed("--list --format terse --ignored"), "");
    assert_eq!(listed("--list nothing my-tool/home/saves"), "my_tool::home::saves: test\n");
    assert!(listed("no_such_test").contains("0 passed; 0 failed; 0 ignored; 0 measured; 2 filtered out"));
    assert!(!sandbox.path(".bench").exists());
}

fn a_failed_trial_shows_the_error_and_the_log() {
    let sandbox = Sandbox::new(&[("mine", "report loads saves=lost")]);
    let run = ran(&mut suite(&sandbox, "--runs 2 --no-capture")).exits(101);
    run.says("1 passed; 1 failed").says("failed in rep 1 of 2: lost").says("logs/mine.rep-1.log");
}

fn pitfall_36_the_flags_of_ides_give_json() {
    let sandbox = Sandbox::new(&[("mine", PASS)]);
    let run =
        ran(suite(&sandbox, "saves --format=json -Z unstable-options --show-output").env("BENCH_RUNS", "1")).exits(0);
    let events: Vec<Value> = run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(events.iter().any(|event| event["name"] == "mine::home::saves" && event["event"] == "ok"));
    assert_eq!(events.last().unwrap()["filtered_out"], 1);
}

fn a_closed_stdout_still_leaves_the_report() {
    let sandbox = Sandbox::new(&[("mine", PASS)]);
    let mut child = suite(&sandbox, "--runs 1 --out out").spawn().unwrap();
    drop(child.stdout.take());
    let run = Ran::from(child.wait_with_output().unwrap()).exits(101).says("stdout was closed");
    assert!(!run.stderr.contains("panicked") && sandbox.path("out/report.md").is_file(), "{}", run.stderr);
}

fn a_vanished_cargo_stops_the_run_and_leaves_the_report() {
    let sandbox = Sandbox::new(&[("mine", "echo $$ > ../../pid.tmp; mv ../../pid.tmp ../../pid; exec sleep 300")]);
    let mut cargo = sandbox.command("sh", "-c");
    cargo.arg(r#""$0" --out out; true"#).arg(std::env::current_exe().unwrap()).env(crate::ROLE, "suite");
    let mut cargo = cargo.spawn().unwrap();
    wait_for("the framework", || sandbox.path("pid").exists());
    cargo.kill().unwrap();
    Ran::from(cargo.wait_with_output().unwrap()).says("stopping");
    assert!(!signal("0", sandbox.read("pid")) && sandbox.path("out/report.html").is_file());
}

fn what_cannot_run_is_ignored_by_default_and_fails_when_named() {
    let sandbox = Sandbox::new(&[("mine", PASS)]);
    let without_chromium = |line: &str| ran(suite(&sandbox, line).env("TIMETRIAL_CHROMIUM", "no-such-browser"));
    without_chromium("").exits(101).says("2 ignored").says("no-such-browser").says("nothing ran");
    without_chromium("--platform web").exits(101).says("2 failed").says("no-such-browser");
    assert_eq!(without_chromium("--list --format terse --ignored").stdout.lines().count(), 2);
}

fn the_processes_of_a_nextest_run_leave_one_report() {
    let alone = r#"mkdir ../../busy || exit 9; sleep 0.2; rmdir ../../busy; report "$@""#;
    let sandbox = Sandbox::new(&[("a", alone), ("b", alone)]);
    let start = |name: &str| {
        suite(&sandbox, &format!("--exact {name} --nocapture --runs 2"))
            .env("NEXTEST_RUN_ID", "1234-abcd")
            .spawn()
            .unwrap()
    };
    for child in ["a::home::loads", "a::home::saves", "b::home::loads", "b::home::saves"].map(start) {
        Ran::from(child.wait_with_output().unwrap()).exits(0);
    }
    assert_eq!(sandbox.path(".bench").read_dir().unwrap().flatten().filter(|entry| entry.path().is_dir()).count(), 1);
    let summary = sandbox.json(".bench/nextest-1234-abc-web/summary.json");
    let cells =
        summary["tests"].as_array().unwrap().iter().flat_map(|test| test["cells"].as_object().unwrap().values());
    assert_eq!(Vec::from_iter(cells.map(|cell| cell["n"].clone())), [1; 4]);
}
