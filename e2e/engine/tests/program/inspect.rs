//! Reading transcripts: a real one, and the ways in which they are odd or damaged.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

pub fn reply(id: &str, output: u64, tool: &str, input: Value) -> String {
    let call = json!({ "type": "tool_use", "id": format!("{id}-{tool}"), "name": tool, "input": input });
    let message = json!({ "id": id, "content": [call], "usage": { "input_tokens": 10, "output_tokens": output } });
    json!({ "message": message, "type": "assistant" }).to_string() + "\n"
}

fn call(id: &str, tool: &str) -> String {
    reply(id, 1, tool, json!({}))
}

fn result(id: &str, content: &str, failed: bool) -> String {
    let block = json!({ "type": "tool_result", "tool_use_id": id, "content": content, "is_error": failed });
    json!({ "type": "user", "message": { "content": [block] } }).to_string() + "\n"
}

pub fn context(text: &str) -> String {
    json!({ "type": "attachment", "attachment": { "type": "hook_additional_context", "content": [text] } }).to_string()
        + "\n"
}

pub fn marker(skill: &str) -> String {
    format!("<!-- skillInjection: {} -->", json!({ "injectedSkills": [skill], "matchedSkills": [skill] }))
}

fn inspect(contents: impl AsRef<[u8]>) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("s.jsonl", contents);
    sandbox.run("inspect s.jsonl").exits(0).json()
}

#[test]
fn a_recorded_session_is_tallied_with_its_subagent() {
    let sandbox = Sandbox::with_stored_run();
    let found = sandbox.run("inspect base/results/shop/transcript.jsonl").exits(0).json();
    assert_eq!(found["injectedSkills"], json!(["auth", "email", "payments"]));
    assert_eq!((&found["skillToolLoaded"], &found["skillToolFailed"]), (&json!(["cms"]), &json!(["unknown"])));
    assert_eq!(found["actualSkills"], json!(["auth", "cms", "email", "payments"]));
    assert_eq!(found["toolCalls"], json!({ "Agent": 1, "Skill": 2, "Write": 5 }));
    // Eight calls, and a last word from each of the two agents.
    assert_eq!(found["tokens"], json!({ "input": 10, "output": 10, "cacheRead": 0, "cacheCreation": 0 }));
}

#[test]
fn a_message_written_as_several_records_counts_its_last_usage_and_all_its_calls() {
    let found = inspect(
        [(9, "Read"), (9, "Write"), (159, "Bash")].map(|(output, tool)| reply("m", output, tool, json!({}))).concat(),
    );
    assert_eq!((&found["tokens"]["input"], &found["tokens"]["output"]), (&json!(10), &json!(159)));
    assert_eq!(found["toolCalls"], json!({ "Bash": 1, "Read": 1, "Write": 1 }));
}

#[test]
fn subagents_count_at_any_depth_and_a_journal_does_not() {
    let sandbox = Sandbox::new();
    sandbox.write("S.jsonl", call("1", "Agent"));
    sandbox.write("S/subagents/agent-a.jsonl", call("2", "Read") + &context(&marker("auth")));
    sandbox.write("S/subagents/workflows/w/agent-b.jsonl", call("3", "Write"));
    sandbox.write("S/subagents/workflows/w/journal.jsonl", call("4", "Bash"));
    let found = sandbox.run("inspect S.jsonl").exits(0).json();
    assert_eq!(found["toolCalls"], json!({ "Agent": 1, "Read": 1, "Write": 1 }));
    assert_eq!(found["actualSkills"], json!(["auth"]));
}

#[test]
fn a_huge_line_and_a_cut_off_tail_lose_no_whole_record() {
    let half = &call("3", "Bash")[..40];
    let found =
        inspect(call("1", "Read") + &result("1-Read", &"x".repeat(15 << 20), true) + &call("2", "Write") + half);
    assert_eq!((&found["toolCalls"], &found["toolErrors"]), (&json!({ "Read": 1, "Write": 1 }), &json!(1)));
    assert_eq!(found["warnings"], json!(["s.jsonl: the last record is cut off and was skipped"]));
}

#[test]
fn records_on_both_sides_of_every_block_boundary_count_once() {
    let turn = |n: usize| call(&n.to_string(), "Read") + &result("r", &"y".repeat(n * 7919 % 6000), false);
    let found = inspect((0..3000).map(turn).collect::<String>().trim_end());
    assert_eq!(
        (&found["totalToolCalls"], &found["tokens"]["input"], &found["warnings"]),
        (&json!(3000), &json!(30000), &json!([]))
    );
}

#[test]
fn a_damaged_line_is_counted_and_an_endless_one_is_refused() {
    let found = inspect(call("1", "Read") + "{\"type\":\"user\",\"mess\n" + &call("2", "Write"));
    assert_eq!(found["toolCalls"], json!({ "Read": 1, "Write": 1 }));
    assert_eq!(found["warnings"], json!(["s.jsonl: skipped 1 line(s) that are no records"]));

    let sandbox = Sandbox::new();
    std::fs::File::create(sandbox.path("zeros.jsonl")).unwrap().set_len(300 << 20).unwrap();
    sandbox.run("inspect zeros.jsonl").exits(1).says("longer than the limit of 256 MB");
}

#[test]
fn a_result_finds_its_call_across_blocks() {
    let turn = |n: usize| {
        reply(&n.to_string(), 1, "Skill", json!({ "skill": format!("s{n}") }))
            + &result(&format!("{n}-Skill"), &"y".repeat(700_000), false)
    };
    assert_eq!(inspect((0..20).map(turn).collect::<String>())["skillToolLoaded"].as_array().unwrap().len(), 20);
}

#[test]
fn half_an_emoji_keeps_its_record() {
    let found = inspect(call("1", "Read") + &result("1-Read", "cut HALF", true).replace("HALF", r"\ud83d"));
    assert_eq!((&found["errors"], &found["warnings"]), (&json!(["cut \u{fffd}"]), &json!([])));
}

#[test]
fn a_byte_order_mark_crlf_and_unknown_records_change_nothing() {
    let clean = call("1", "Read") + &context(&marker("auth"));
    let unknown = "{\"message\": 7, \"type\": \"from-the-future\"}\n\n";
    assert_eq!(inspect(format!("\u{feff}{clean}{unknown}").replace('\n', "\r\n")), inspect(clean));
}

#[test]
fn a_marker_counts_only_where_a_hook_gave_it_to_the_model() {
    let quoted =
        reply("1", 1, "Write", json!({ "content": marker("written") })) + &result("1-Write", &marker("read"), false);
    let unanswered = reply("2", 1, "Skill", json!({ "skill": "never-loaded" }));
    assert_eq!(inspect(quoted + &unanswered + &context(&marker("auth")))["actualSkills"], json!(["auth"]));
}

#[test]
fn a_marker_past_the_preview_of_a_long_context_is_found_in_the_saved_file() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "S.jsonl",
        context(
            "<persisted-output>\nOutput too large. Full output saved to: /gone/S/tool-results/hook-1.txt\n\nPreview",
        ),
    );
    sandbox.write("S/tool-results/hook-1.txt", "x".repeat(20_000) + &marker("auth"));
    assert_eq!(sandbox.run("inspect S.jsonl").exits(0).json()["actualSkills"], json!(["auth"]));
}

#[test]
fn what_is_no_transcript_is_refused_with_the_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.jsonl", "");
    sandbox.write("binary.jsonl", b"\xff\xfe\x00\n[[[[");
    sandbox.write("stream.jsonl", "{\"type\":\"system\",\"subtype\":\"init\"}\n".to_owned() + &call("1", "Read"));
    sandbox.run("inspect empty.jsonl").exits(1).says("no record of a Claude Code conversation");
    sandbox.run("inspect binary.jsonl").exits(1).says("no record of a Claude Code conversation");
    sandbox.run("inspect stream.jsonl").exits(1).says("stream-json");
    sandbox.run("inspect absent.jsonl").exits(1).says("cannot open absent.jsonl");
}

#[test]
fn an_advisors_tokens_count_once() {
    let step = |kind: &str, input: u64| json!({ "type": kind, "input_tokens": input, "output_tokens": 7 });
    let steps = [step("message", 10), step("advisor_message", 5000), step("message", 20)];
    let usage = json!({ "input_tokens": 30, "output_tokens": 14, "iterations": steps });
    let record = json!({ "type": "assistant", "message": { "id": "m", "content": [], "usage": usage } });
    let found = inspect(format!("{record}\n{record}\n"));
    assert_eq!((&found["tokens"]["input"], &found["tokens"]["output"]), (&json!(5030), &json!(21)));
}

#[test]
fn a_slash_command_counts_only_if_a_text_follows_it() {
    let user = |text: &str, is_meta: bool| {
        json!({ "type": "user", "isMeta": is_meta, "message": { "content": text } }).to_string() + "\n"
    };
    let command = |name: &str| {
        user(&format!("<command-message>x</command-message>\n<command-name>/{name}</command-name>"), false)
    };
    let cleared = command("clear") + &user("<local-command-stdout></local-command-stdout>", false);
    let billing =
        command("shop:billing") + &user("Base directory for this skill: plugin/skills/billing\n\nText.", true);
    assert_eq!(inspect(cleared + &billing)["actualSkills"], json!(["billing"]));
}
