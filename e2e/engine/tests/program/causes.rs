//! The causes of a miss in a plugin whose skills a model chooses by their descriptions.

use serde_json::json;

use crate::sandbox::{Sandbox, text, write};
use crate::shop::{PLUGIN, call, case, causes, statuses, with};

#[test]
fn each_skill_that_a_model_cannot_or_does_not_load_gets_its_own_cause() {
    let sandbox = Sandbox::with_shop();
    sandbox.skill(&format!("{PLUGIN}/skills/mail"), "description: Mail.\ndisable-model-invocation: true", "");
    sandbox.skill(&format!("{PLUGIN}/skills/simplify"), "name: simplify\ndescription: Ours.", "");
    sandbox.skill(&format!("{PLUGIN}/skills/plain"), "name: plain", "");
    let expected = ["billing", "mail", "plain", "simplify", "returns", "refunds"];
    // Without `name` in its front matter, a skill needs its prefix.
    sandbox.projects(json!([case("shop", &expected, &[call("shop:mail"), call("simplify"), call("returns")])]));

    sandbox.run("run").exits(0).says("2 steps of the script failed. The first: Skill shop:mail").says("projects.json");
    let report = sandbox.result("report.json");
    assert_eq!(
        causes(&report),
        [
            "billing: offered-not-chosen",
            "mail: not-model-invocable",
            "plain: not-model-invocable",
            "simplify: shadowed",
            "returns: skill-call-failed",
            "refunds: not-in-plugin"
        ]
    );
    assert_eq!((&sandbox.card("shop")["actualSkills"], &report["suggestedPatterns"]), (&json!([]), &json!([])));
}

#[test]
fn a_crashed_hook_is_named_with_its_message_and_no_session_passes() {
    let sandbox = Sandbox::with_shop();
    sandbox.hooks(&[("PreToolUse", "echo 'no rules file' >&2; exit 1")]);
    let script = [write("a.txt", "")];
    sandbox.projects(json!([case("missed", &["billing"], &script), case("content", &[], &script)]));
    sandbox.run("run").exits(0).says("the PreToolUse:Write hook exited with code 1: no rules file");
    let report = sandbox.result("report.json");
    assert_eq!(
        (statuses(&report), causes(&report)),
        (json!(["HOOK-FAIL", "HOOK-FAIL"]), vec!["billing: hook-failed".into()])
    );
    assert!(sandbox.read("base/results/report.md").contains("| content | HOOK-FAIL | 0 of 0 | — | 1 | 1 |"));
    assert!(sandbox.read("base/results/report.html").contains(r#"href="./missed/trace.log""#));
}

#[test]
fn the_model_decides_which_descriptions_are_dropped() {
    let sandbox = Sandbox::with_shop();
    for number in 10..34 {
        sandbox.skill(&format!("{PLUGIN}/skills/s{number}"), &format!("description: {}", "word ".repeat(100)), "");
    }
    sandbox.projects(json!([case("shop", &["s33"], &[])]));
    assert_eq!(causes(&sandbox.report("")), ["s33: offered-not-chosen"]);
    assert_eq!(causes(&sandbox.report("--model claude-sonnet-4-5")), ["s33: description-dropped"]);
    assert_eq!(causes(&sandbox.report("--replay latest")), ["s33: description-dropped"]);
}

#[test]
fn a_forbidden_name_that_the_plugin_lacks_is_pointed_out_even_if_no_session_ran() {
    let sandbox = Sandbox::with_shop();
    sandbox.projects(json!([with(case("shop", &[], &[]), "forbiddenSkills", json!(["biling"]))]));
    sandbox.run("run --claude absent").exits(1).says("has no skill `biling`").says("did you mean `billing`?");
}

#[test]
fn check_shows_what_the_model_is_given_and_keeps_nothing() {
    let sandbox = Sandbox::with_shop();
    sandbox.skill(&format!("{PLUGIN}/skills/mail"), &format!("description: {}", "word ".repeat(500)), "");
    sandbox.skill(&format!("{PLUGIN}/skills/returns"), "description: R.\ndisable-model-invocation: true", "");
    sandbox.skill(&format!("{PLUGIN}/skills/tax-rules"), "description: T.", "");
    sandbox.hooks(&[("SessionStart", "echo 'Load shop:billing.'")]);

    let found = sandbox.run("check --json").exits(0).json();
    let skills = found["skills"].as_array().unwrap();
    let states: Vec<_> = skills.iter().map(|skill| (text(&skill["skill"]), skill["description"].as_str())).collect();
    assert_eq!(
        states,
        [("billing", Some("listed")), ("mail", Some("cut")), ("returns", None), ("tax-rules", Some("listed"))]
    );
    assert_eq!(skills[0]["descriptionChars"], "Use for: invoices".len());
    assert!(skills[0]["loadedChars"].as_u64().unwrap() > crate::shop::BILLING.len() as u64);
    let hook = json!({ "hook": "SessionStart:startup", "times": 1, "chars": 18, "skills": ["billing (named)"] });
    assert_eq!(found["hooks"], json!([hook]));
    assert!(!sandbox.path("base").exists());

    sandbox.hooks(&[("UserPromptSubmit", "no-such-program")]);
    sandbox.run("check").exits(1).says("Only a user can start returns").says("exited with code 127");
}
