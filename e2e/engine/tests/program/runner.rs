//! Sessions that go wrong are reported as what they are.

use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::sandbox::{Ran, SERVER, Sandbox, app, project, text};

fn with_app() -> Sandbox {
    let sandbox = Sandbox::with_suite();
    sandbox.projects(json!([app("shop", &["auth"], SERVER)]));
    sandbox
}

fn with_stub(script: &str) -> Sandbox {
    let sandbox = with_app();
    sandbox.write("stub", format!("#!/bin/sh\n{script}\n"));
    std::fs::set_permissions(sandbox.path("stub"), PermissionsExt::from_mode(0o755)).unwrap();
    sandbox
}

#[track_caller]
fn assert_status(sandbox: &Sandbox, status: &str) {
    let report = sandbox.result("report.json");
    assert_eq!((text(&report["projects"][0]["status"]), text(&report["verdict"])), (status, "fail"));
}

#[test]
fn a_cli_that_reads_stdin_to_its_end_and_does_nothing_is_no_session_rather_than_missing_skills() {
    let sandbox = with_stub("cat > /dev/null");
    let (held_open, _writer) = std::io::pipe().unwrap();
    Ran::of(sandbox.command("run --claude stub").stdin(held_open))
        .exits(1)
        .says("no session: the CLI exited with code 0");
    assert_status(&sandbox, "NO-SESSION");
    assert_eq!(sandbox.result("report.json")["gaps"], json!([]));
}

#[test]
fn a_cli_that_hangs_is_stopped_at_the_deadline() {
    let sandbox = with_stub("sleep 1000");
    sandbox
        .run("run --claude stub --timeout 500")
        .exits(1)
        .says("timed out after 500 ms")
        .says("--timeout has no unit");
    assert_status(&sandbox, "TIMEOUT");
}

#[test]
fn a_scripted_session_gets_nothing_of_the_users_environment_or_home() {
    let sandbox = with_stub("env > environment; ls -A \"$HOME\" > home");
    sandbox.write("home/notes", "");
    Ran::of(sandbox.command("runner --claude stub").envs([("ANTHROPIC_API_KEY", "users-own"), ("OTHER", "users-own")]))
        .exits(1);
    let read = |name| std::fs::read_to_string(sandbox.app(0).join(name)).unwrap();
    let environment = read("environment");
    assert!(
        environment.contains("ANTHROPIC_BASE_URL=http://127.0.0.1:")
            && environment.contains("VERCEL_PLUGIN_LOG_LEVEL=trace")
    );
    assert!(!environment.contains("users-own"));
    assert_eq!(read("home"), "");
}

#[test]
fn the_plugins_mcp_server_is_not_started() {
    let sandbox = with_app();
    let server = json!({ "command": "touch", "args": [sandbox.path("started")] });
    sandbox.write("suite/plugin/.mcp.json", json!({ "mcpServers": { "local": server } }).to_string());
    sandbox.run("runner").exits(0);
    assert!(sandbox.read("base/results/shop/stream.jsonl").contains(r#""mcp_servers":[]"#));
    assert!(!sandbox.path("started").exists());
}

#[test]
fn denied_writes_fail_the_run_although_the_cli_exits_0_and_hooks_inject() {
    let sandbox = with_app();
    sandbox.run("run --allowed-tools Read").exits(1).says("every write was denied (3 in all)");
    assert_status(&sandbox, "DENIED");
    assert_eq!(sandbox.result("shop/run-meta.json")["exitCode"], 0);
    let card = sandbox.result("shop/scorecard.json");
    assert_eq!((&card["actualSkills"], &card["permissionDenials"]), (&json!(["auth"]), &json!(3)));
}

#[test]
fn a_plugin_that_is_absent_or_that_the_cli_rejects_did_not_load() {
    let sandbox = with_app();
    sandbox.run("run --plugin absent").exits(1).says("the plugin did not load: cannot open the plugin folder");
    assert_status(&sandbox, "NO-PLUGIN");
    sandbox.write("suite/plugin/hooks/hooks.json", r#"{"hooks": {"PreToolUse": 7}}"#);
    sandbox.run("run").exits(1).says("the plugin `example` did not load");
    assert_status(&sandbox, "NO-PLUGIN");
}

#[test]
fn a_script_that_was_not_played_to_its_end_is_a_failure() {
    let sandbox = with_app();
    let block = json!({ "hooks": { "UserPromptSubmit": [{ "hooks": [{ "type": "command", "command": "exit 2" }] }] } });
    sandbox.write("suite/plugin/hooks/hooks.json", block.to_string());
    sandbox.run("run").exits(1).says("a hook blocked the prompt");
}

#[test]
fn wrong_usage_is_refused_before_anything_runs() {
    let sandbox = Sandbox::new();
    sandbox.run("run --max-budget-usd 1").exits(2).says("needs --live");
    sandbox.run("run --live --replay latest").exits(2).says("exclude each other");
    sandbox.run("run --timeout soon").exits(2).says("write it as `500ms`");
    sandbox.run("run --replay latest").exits(2).says("there is no run");
    sandbox.run("run 02-trivia-gaem").exits(1).says("did you mean `02-trivia-game`?");
    sandbox.write("projects.json", "{\"projects\": [\n{\"slug\": 1}]}");
    sandbox.run("run").exits(2).says("projects[0].slug: invalid type");
    assert!(!sandbox.path("base").exists());
}

#[test]
fn a_project_without_a_script_says_what_it_needs() {
    let sandbox = Sandbox::new();
    let mut unscripted = project("shop", &[], &[]);
    unscripted["script"].take();
    sandbox.projects(json!([unscripted]));
    sandbox.run("run --claude unused").exits(1).says("has no `script`").says("--live");
}

#[test]
fn help_has_examples_and_completions_know_the_commands() {
    let sandbox = Sandbox::new();
    sandbox.run("--help").exits(0).says("timetrial-e2e run --quick");
    sandbox.run("completions bash").exits(0).says("--max-budget-usd");
}
