//! Each way in which a skill reaches the agent, with no marker.

use serde_json::json;

use crate::sandbox::{Sandbox, each, write};
use crate::shop::{PLUGIN, call, case, causes, say, statuses, with};

#[test]
fn the_four_ways_are_kept_apart_and_all_count_against_forbidden_skills() {
    let sandbox = Sandbox::with_shop();
    let paste = r#"cat "$CLAUDE_PLUGIN_ROOT/skills/billing/SKILL.md""#;
    sandbox
        .hooks(&[("SessionStart", paste), ("PostToolUse", &say("PostToolUse", "See tax-rules, and mail the result."))]);
    let script = [write("a.txt", ""), call("shop:returns")];
    let all = ["billing", "mail", "returns", "tax-rules"];
    let wanted = with(case("wanted", &all, &script), "prompt", json!("/shop:mail Send it."));
    let unwanted = with(with(wanted.clone(), "slug", json!("unwanted")), "expectedSkills", json!([]));
    sandbox.projects(json!([wanted, with(unwanted, "forbiddenSkills", json!(all))]));

    assert_eq!(statuses(&sandbox.report("")), json!(["PASS", "PARTIAL"]));
    let card = sandbox.card("wanted");
    let ways = ["pastedSkills", "slashCommands", "skillToolLoaded", "namedSkills", "injectedSkills"];
    assert_eq!(json!(ways.map(|way| &card[way])), json!([["billing"], ["mail"], ["returns"], ["tax-rules"], []]));
    assert_eq!(sandbox.card("unwanted")["forbiddenFound"], json!(all));
    assert!(sandbox.read("base/results/report.md").contains("came with Write a.txt"));
}

#[test]
fn a_catalogue_names_no_skill_and_a_pasted_skill_names_no_other() {
    let sandbox = Sandbox::with_shop();
    let body = "Before you answer anything at all, think about whether shop:mail could help with it.";
    sandbox.skill(&format!("{PLUGIN}/skills/billing"), "description: Billing.", body);
    let paste = r#"tr '\n' ' ' < "$CLAUDE_PLUGIN_ROOT/skills/billing/SKILL.md""#;
    sandbox.hooks(&[("SessionStart", paste), ("UserPromptSubmit", "echo 'Skills: mail, returns, tax-rules'")]);
    sandbox.projects(json!([case("shop", &["billing", "mail"], &[])]));

    let report = sandbox.report("");
    assert_eq!(sandbox.card("shop")["actualSkills"], json!(["billing"]));
    assert_eq!(causes(&report), ["mail: offered-not-chosen"]);
    assert!(report["gaps"].to_string().contains("only in a list of most of the skills"));
    assert_eq!(report["suggestedPatterns"], json!([]));
}

#[test]
fn output_that_the_cli_keeps_from_the_agent_delivers_nothing_and_an_objection_does() {
    let sandbox = Sandbox::with_shop();
    let paste = r#"cat "$CLAUDE_PLUGIN_ROOT/skills/billing/SKILL.md""#;
    let too_long = "seq 1 9000; echo 'Load shop:returns.'";
    let block = "echo 'Load shop:mail first.' >&2; exit 2";
    sandbox.hooks(&[("PreToolUse", paste), ("SessionStart", too_long), ("PostToolUse", block)]);
    sandbox.projects(json!([case("shop", &["billing", "mail", "returns"], &[write("a.txt", "")])]));
    assert_eq!(causes(&sandbox.report("")), ["billing: hook-output-lost", "returns: hook-output-lost"]);
}

#[test]
fn commands_front_matter_names_and_skills_that_run_in_a_subagent_count() {
    let sandbox = Sandbox::with_shop();
    sandbox.skill(&format!("{PLUGIN}/skills/mail"), "name: sending-mail\ndescription: Mail.", "Queue it.");
    sandbox.skill(&format!("{PLUGIN}/skills/returns"), "description: Returns.\ncontext: fork", "Refund it.");
    sandbox.write(&format!("{PLUGIN}/commands/ship.md"), "---\ndescription: Ship.\n---\nShip $ARGUMENTS");
    let calls = [call("shop:mail"), call("shop:returns"), call("shop:ship")];
    sandbox.projects(json!([
        case("called", &["sending-mail", "returns", "shop:ship"], &calls),
        with(case("typed", &["ship"], &[]), "prompt", json!("/shop:ship now")),
        with(case("forked", &["returns"], &[]), "prompt", json!("/shop:returns now")),
    ]));
    assert_eq!(statuses(&sandbox.report("")), json!(["PASS", "PASS", "PASS"]));
    assert_eq!(sandbox.card("called")["actualSkills"], json!(["returns", "sending-mail", "ship"]));
    assert_eq!(each(&sandbox.card("forked")["deliveries"], "way"), json!(["slash-command"]));
}
