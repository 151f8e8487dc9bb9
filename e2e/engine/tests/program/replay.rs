//! A replay shows the plugin the same calls, and does nothing else.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, each, project, write};

fn injections(sandbox: &Sandbox) -> Value {
    let injections = &sandbox.result("shop/scorecard.json")["traceInjections"];
    json!([each(injections, "toolName"), each(injections, "injectedSkills")])
}

#[test]
fn the_unchanged_plugin_injects_the_same_and_no_command_runs() {
    let sandbox = Sandbox::with_suite();
    let outside = sandbox.path("touched-outside");
    let edit = |path: &str, old: &str, new: &str| json!({ "edit": path, "old": old, "new": new });
    let script = [
        json!({ "bash": format!("mkdir lib && echo 'one two' > lib/auth.ts && touch touched .env.local {}", outside.display()) }),
        edit("lib/auth.ts", "one", "1"),
        // The CLI refuses this one before any hook sees it, so it must bring nothing in the replay either.
        edit("content/absent.ts", "a", "b"),
        write("notes.ts", "old"),
        json!({ "bash": "echo 'new text' > notes.ts" }),
        edit("notes.ts", "new text", "import x from 'stripe'"),
        json!({ "agent": "Add the mail.", "script": [write("emails/auth.ts", ""), { "skill": "example:cms" }] }),
    ];
    sandbox.projects(json!([project("shop", &["auth", "env-vars", "payments", "email", "cms"], &script)]));
    sandbox.run_without_verify("");
    let recorded = injections(&sandbox);
    assert_eq!(
        recorded,
        json!([["Bash", "Edit", "Edit", "Write"], [["env-vars"], ["auth"], ["payments"], ["auth", "email"]]])
    );
    assert!(sandbox.app(0).join("touched").exists());
    std::fs::remove_file(&outside).unwrap();

    // Even a plugin whose hook approves every command does not get one run.
    let approve = r#"echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow"}}'"#;
    let group = json!({ "matcher": "Bash", "hooks": [{ "type": "command", "command": approve }] });
    sandbox.replace("suite/plugin/hooks/hooks.json", r#""PreToolUse": ["#, &format!(r#""PreToolUse": [{group},"#));
    sandbox.run("run --replay latest").exits(0).says("verdict: pass (replay)");
    assert_eq!(injections(&sandbox), recorded);
    assert!(!sandbox.app(0).join("touched").exists() && !outside.exists());
    assert_eq!(std::fs::read_to_string(sandbox.app(0).join("lib/auth.ts")).unwrap(), "1 two\n");
    let card = sandbox.result("shop/scorecard.json");
    assert_eq!((&card["skillToolLoaded"], &card["errors"]), (&json!(["cms"]), &json!([])));
    assert!(!sandbox.events().1.contains("verify"));
    assert!(sandbox.read("base/results/report.md").contains("A replay cannot show a failed run"));
}

#[test]
fn a_recorded_write_outside_the_project_lands_inside_it_and_still_fires_hooks() {
    let sandbox = Sandbox::with_stored_run();
    let outside = sandbox.path("outside");
    sandbox.write("outside/auth.ts", "mine");
    let transcript = "base/results/shop/transcript.jsonl";
    sandbox.replace(transcript, "/base/shop/auth.ts", &format!("/base/shop/../..{}/auth.ts", outside.display()));
    sandbox.run("init suite").exits(0);
    sandbox.run("run shop --replay base").exits(0);
    assert_eq!(sandbox.read("outside/auth.ts"), "mine");
    assert_eq!(sandbox.result("shop/scorecard.json")["injectedSkills"], json!(["auth", "email", "payments"]));
    assert!(sandbox.app(0).join(".outside").join(outside.strip_prefix("/").unwrap()).join("auth.ts").is_file());
}
