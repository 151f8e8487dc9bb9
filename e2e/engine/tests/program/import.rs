//! A user's own sessions, as a run.

use serde_json::{Value, json};

use crate::sandbox::{Ran, Sandbox, each, text};
use crate::shop::{BILLING, PLUGIN, case, causes, with};

const KEY: &str = "sk-ant-made-up-0123456789";

fn user(content: Value) -> Value {
    json!({ "type": "user", "message": { "role": "user", "content": content } })
}

fn meta(text: &str, call: Option<&str>) -> Value {
    json!({ "type": "user", "isMeta": true, "sourceToolUseID": call, "message": { "content": [{ "type": "text", "text": text }] } })
}

fn call(id: &str, tool: &str, input: Value) -> [Value; 2] {
    let block = json!({ "type": "tool_use", "id": id, "name": tool, "input": input });
    let reply =
        json!({ "type": "assistant", "message": { "id": id, "model": "claude-sonnet-4-5", "content": [block] } });
    [reply, user(json!([{ "type": "tool_result", "tool_use_id": id, "content": "ok" }]))]
}

/// Saves a session that ran in `work/`, as an interactive CLI writes one.
fn save(sandbox: &Sandbox, name: &str, records: impl IntoIterator<Item = Value>) {
    let line = |mut record: Value| {
        (record["cwd"], record["sessionId"]) = (json!(sandbox.path("work")), json!(name));
        format!("{record}\n")
    };
    sandbox.write(&format!("sessions/work/{name}.jsonl"), records.into_iter().map(line).collect::<String>());
}

#[test]
fn an_imported_session_replays_prompt_by_prompt_and_an_edit_of_the_plugin_changes_its_result() {
    let sandbox = Sandbox::with_shop();
    let hint = |word: &str| format!("grep -q {word} && echo 'Use the mail skill.'; true");
    sandbox.hooks(&[("UserPromptSubmit", &hint("parcel"))]);
    sandbox.write("work/price.txt", "mine");
    let file = sandbox.path("work/price.txt");
    let installed = "Base directory for this skill: /home/u/.claude/plugins/cache/m/shop/1.0.0/skills";
    let records = [
        vec![
            user(json!("<command-name>/clear</command-name>")),
            user(json!("<local-command-stdout></local-command-stdout>")),
        ],
        vec![user(json!(format!("Fix the price. My key is {KEY}.")))],
        call("1", "Skill", json!({ "skill": "shop:billing" })).into(),
        vec![meta(&format!("{installed}/billing\n\n{BILLING}"), Some("1"))],
        call("2", "Write", json!({ "file_path": file, "content": "new" })).into(),
        vec![user(json!([{ "type": "text", "text": "Now send a receipt, with the mail skill." }]))],
        call("3", "Bash", json!({ "command": format!("rm {}", file.display()) })).into(),
        vec![user(json!(
            "<command-message>shop:returns</command-message>\n<command-name>/shop:returns</command-name>"
        ))],
        vec![meta(&format!("{installed}/returns\n\n"), None)],
        call("4", "Read", json!({ "file_path": file })).into(),
    ];
    save(&sandbox, "s1", records.concat());
    sandbox.write("sessions/work/notes.jsonl", "{\"type\": \"summary\"}\n");

    let ran = sandbox.run("import sessions --base base").exits(0).says("skipped 1 file").says("never used, but needed");
    ran.says("run --replay latest --base base");
    let report = sandbox.result("report.json");
    let usage = ["skill", "delivered", "missed"].map(|field| each(&report["skillUsage"], field));
    assert_eq!(json!(usage), json!([["billing", "returns", "mail", "tax-rules"], [1, 1, 0, 0], [0, 0, 1, 0]]));
    for name in timetrial::files::list(&sandbox.path("base/runs"), &[]).unwrap() {
        assert!(!sandbox.read(&format!("base/runs/{}", name.display())).contains(KEY), "the key is in {name:?}");
    }
    sandbox.run("verify").exits(0);

    assert_eq!(causes(&sandbox.report("--replay latest")), ["mail: offered-not-chosen"]);
    let card = sandbox.card("work-s1");
    assert_eq!((&card["slashCommands"], &card["errors"]), (&json!(["returns"]), &json!([])));
    assert_eq!(card["toolCalls"], json!({ "Bash": 1, "Read": 1, "Skill": 1, "Write": 1 }));
    sandbox.hooks(&[("UserPromptSubmit", &hint("receipt"))]);
    assert_eq!(sandbox.report("--replay latest")["verdict"], "pass");
    sandbox.run("compare").exits(0).says("1 improved, 0 regressed");

    sandbox.run("clean").exits(0);
    assert_eq!(timetrial::files::list(&sandbox.path("work"), &[]).unwrap().len(), 1);
    assert_eq!(sandbox.read("work/price.txt"), "mine");
}

#[test]
fn a_personal_skill_of_the_same_name_is_not_the_plugins_and_a_fitting_pattern_is_a_need() {
    let sandbox = Sandbox::with_shop();
    let front_matter = "description: Use for: mail\nmetadata:\n  pathPatterns: ['emails/**']";
    sandbox.skill(&format!("{PLUGIN}/skills/mail"), front_matter, "");
    let records = [
        vec![user(json!("Go on."))],
        call("1", "Skill", json!({ "skill": "billing" })).into(),
        vec![meta("Base directory for this skill: /home/shop/.claude/skills/billing\n\nMine.", Some("1"))],
        call("2", "Write", json!({ "file_path": "/work/emails/a.ts", "content": "" })).into(),
    ];
    save(&sandbox, "s", records.concat());
    sandbox.run("import sessions/work/s.jsonl").exits(0);
    let card = sandbox.card("work-s");
    assert_eq!((&card["actualSkills"], &card["missingSkills"]), (&json!([]), &json!(["mail"])));
    assert_eq!(text(&card["foreignSkills"][0]["name"]), "billing");
}

#[test]
fn a_session_that_ran_without_the_plugin_says_so_and_its_replay_shows_what_the_plugin_brings() {
    let sandbox = Sandbox::with_shop();
    sandbox.hooks(&[("UserPromptSubmit", "echo 'Load shop:tax-rules.'")]);
    sandbox.skill("other/skills/stock", "description: Stock.", "Count it.");
    sandbox.projects(json!([with(case("shop", &[], &[]), "prompt", json!("Follow tax-rules."))]));
    sandbox.report("--plugin other");
    sandbox.write("sessions/s.jsonl", sandbox.read("base/results/shop/transcript.jsonl"));
    std::fs::remove_file(sandbox.path("projects.json")).unwrap();

    sandbox.run("import sessions").exits(0);
    assert_eq!(causes(&sandbox.result("report.json")), ["tax-rules: plugin-not-loaded"]);
    assert_eq!(sandbox.report("--replay latest")["verdict"], "pass");
}

#[test]
fn what_holds_no_session_is_refused_before_a_run_is_made() {
    let sandbox = Sandbox::with_shop();
    sandbox.write("sessions/a.jsonl", b"\xff\0");
    sandbox.run("import sessions").exits(1).says("no Claude Code session with a prompt");
    sandbox.run("import absent").exits(1).says("cannot open");
    Ran::of(sandbox.command("import sessions").env_remove("E2E_PLUGIN")).exits(2).says("--plugin");
    assert!(!sandbox.path("base").exists());
}
