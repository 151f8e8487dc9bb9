//! Hooks other than a command that answers at once, and answers that do not mean what they seem to.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, each, write};
use crate::shop::{PLUGIN, case, causes, say, statuses};

/// Gives the plugin each hook at its event, for the tools that its matcher names.
fn register(sandbox: &Sandbox, hooks: &[(&str, &str, Value)]) {
    let mut events = json!({});
    for (event, matcher, hook) in hooks {
        let mut groups = events[event].as_array().cloned().unwrap_or_default();
        groups.push(json!({ "matcher": matcher, "hooks": [hook] }));
        events[event] = groups.into();
    }
    sandbox.write(&format!("{PLUGIN}/hooks/hooks.json"), json!({ "hooks": events }).to_string());
}

#[test]
fn a_hook_that_asks_a_model_is_not_blamed_in_a_free_run_and_takes_no_step_of_the_script() {
    let sandbox = Sandbox::with_shop();
    let ask = |kind: &str| json!({ "type": kind, "prompt": "Is it safe? $ARGUMENTS" });
    let hooks =
        [("PreToolUse", "Write", ask("prompt")), ("PreToolUse", "Agent", ask("agent")), ("Stop", "", ask("prompt"))];
    register(&sandbox, &hooks);
    sandbox.projects(json!([case("shop", &[], &[json!({ "agent": "Go.", "script": [write("a.txt", "")] })])]));
    sandbox.run("run").exits(0).says("verdict: pass").says("hooks that ask a model");
    assert_eq!(sandbox.card("shop")["toolCalls"], json!({ "Agent": 1, "Write": 1 }));
}

#[test]
fn a_background_hook_delivers_and_fails_like_any_other() {
    let sandbox = Sandbox::with_shop();
    let late = |command: &str| json!({ "type": "command", "async": true, "command": format!("{command}; touch done") });
    let wait = json!({ "bash": "until test -f done -a -f crashed; do sleep 0.1; done; sleep 1" });
    let hooks = [
        ("PostToolUse", "Write", late(&say("PostToolUse", "Load shop:mail."))),
        ("PreToolUse", "Write", late("echo 'no index' >&2; touch crashed; exit 1")),
    ];
    register(&sandbox, &hooks);
    sandbox.projects(json!([case("shop", &["mail"], &[write("a.txt", ""), wait.clone(), wait])]));
    sandbox.run("run").exits(0).says("exited with code 1: no index");
    assert_eq!(sandbox.card("shop")["namedSkills"], json!(["mail"]));
}

#[test]
fn a_script_that_cannot_start_is_a_failure_though_it_exits_as_an_objection_does() {
    let sandbox = Sandbox::with_shop();
    sandbox.hooks(&[("PostToolUse", "if then")]);
    sandbox.projects(json!([case("shop", &["mail"], &[write("a.txt", "")])]));
    let report = sandbox.report("");
    assert_eq!((statuses(&report), causes(&report)), (json!(["HOOK-FAIL"]), vec!["mail: hook-failed".into()]));
}

#[test]
fn context_under_a_key_that_the_agent_is_not_given_is_lost() {
    let sandbox = Sandbox::with_shop();
    let print = |key: &str, skill: &str| format!("echo '{}'", json!({ key: format!("Load shop:{skill}.") }));
    sandbox.hooks(&[
        ("SessionStart", &print("additional_context", "mail")),
        ("PreToolUse", &print("systemMessage", "returns")),
    ]);
    sandbox.projects(json!([case("shop", &["mail", "returns"], &[write("a.txt", "")])]));
    let report = sandbox.report("");
    assert_eq!(causes(&report), ["mail: hook-output-lost", "returns: hook-output-lost"]);
    assert!(report["warnings"].to_string().contains("a SessionStart hook gave `additionalContext` outside"));
}

#[test]
fn a_hook_that_ends_a_session_is_named_as_the_reason() {
    let sandbox = Sandbox::with_shop();
    sandbox.hooks(&[
        ("UserPromptSubmit", "if grep -q blocked; then echo 'Not today.' >&2; exit 2; fi"),
        ("PostToolUse", r#"echo '{"continue": false}'"#),
    ]);
    sandbox.projects(json!([case("blocked", &[], &[]), case("halted", &[], &[write("a", ""), write("b", "")])]));
    let ran = sandbox.run("run").exits(1).says("a hook blocked the prompt").says("Not today.");
    ran.says("after 1 of the script's 2 calls, since a hook stopped it");
    assert_eq!(each(&sandbox.result("report.json")["projects"], "completed"), json!([false, false]));
}
