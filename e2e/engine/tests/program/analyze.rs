//! Finding the sessions of a manifest that another runner wrote.

use serde_json::json;

use crate::inspect::{context, marker, reply};
use crate::sandbox::{Ran, Sandbox, each};

/// Files a session that ran in `app` and got `skill`, where Claude Code would.
fn file_session(sandbox: &Sandbox, config: &str, app: &str, skill: &str) {
    let cwd = sandbox.path(app);
    let folder = cwd.to_str().unwrap().replace(|sign: char| !sign.is_ascii_alphanumeric(), "-");
    let prompt = json!({ "type": "user", "cwd": cwd, "sessionId": skill, "message": { "content": "Build it." } });
    let write = reply("m", 1, "Write", json!({ "file_path": cwd.join("lib/billing.ts"), "content": "" }));
    sandbox.write(
        &format!("{config}/projects/{folder}/{skill}.jsonl"),
        format!("{prompt}\n{write}{}", context(&marker(skill))),
    );
}

#[test]
fn projects_that_share_a_folder_name_each_get_their_own_session() {
    let sandbox = Sandbox::new();
    let apps = [("my_app", "one"), ("my.app", "two"), ("my app", "three")];
    sandbox.foreign_manifest(&apps.map(|(app, _)| app), &[]);
    apps.iter().for_each(|(app, skill)| file_session(&sandbox, "home/.claude", app, skill));
    sandbox.run("analyze").exits(0);
    for (app, skill) in apps {
        assert_eq!(sandbox.result(&format!("{app}/scorecard.json"))["actualSkills"], json!([skill]));
    }
}

#[test]
fn the_config_folder_follows_its_variable_and_an_empty_one_is_unset() {
    let sandbox = Sandbox::new();
    sandbox.foreign_manifest(&["app"], &[]);
    file_session(&sandbox, "elsewhere", "app", "moved");
    file_session(&sandbox, "home/.claude", "app", "usual");
    for (config, skill) in [("elsewhere", "moved"), ("", "usual")] {
        Ran::of(sandbox.command("analyze").env("CLAUDE_CONFIG_DIR", config)).exits(0);
        assert_eq!(sandbox.result("app/scorecard.json")["sessionId"], skill);
    }
}

#[test]
fn a_lost_session_is_not_scored_and_the_others_are() {
    let sandbox = Sandbox::new();
    sandbox.foreign_manifest(&["found", "lost"], &["auth", "billing"]);
    file_session(&sandbox, "home/.claude", "found", "auth");
    sandbox.run("analyze").exits(1).says("analyze failed for lost: no session");
    sandbox.run("report").exits(0);
    let report = sandbox.result("report.json");
    assert_eq!(each(&report["projects"], "status"), json!(["SKILL-OK", "NO-SESSION"]));
    assert_eq!(each(&report["gaps"], "missing"), json!([["billing"]]));
    assert_eq!(each(&report["suggestedPatterns"], "glob"), json!(["lib/billing.ts"]));

    sandbox.run("init suite").exits(0);
    sandbox.run("report --plugin suite/plugin").exits(0);
    assert_eq!(sandbox.result("report.json")["gaps"][0]["causes"][0]["cause"], "not-in-plugin");
}

#[test]
fn a_session_that_its_own_runner_calls_failed_is_not_blamed_on_patterns() {
    let sandbox = Sandbox::new();
    sandbox.foreign_manifest(&["late", "broken"], &["billing"]);
    for (app, timed_out) in [("late", true), ("broken", false)] {
        file_session(&sandbox, "home/.claude", app, "auth");
        let meta = json!({ "slug": app, "success": false, "timedOut": timed_out, "durationMs": 9 });
        sandbox.write(&format!("base/results/{app}/run-meta.json"), meta.to_string());
    }
    sandbox.run("analyze").exits(0);
    sandbox.run("report").exits(0);
    let report = sandbox.result("report.json");
    assert_eq!(each(&report["projects"], "status"), json!(["TIMEOUT", "RUN-FAIL"]));
    assert_eq!(report["suggestedPatterns"], json!([]));
}

#[test]
fn a_manifest_that_is_absent_or_leads_elsewhere_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.run("analyze").exits(1).says("there is no run at");
    sandbox.foreign_manifest(&["../up"], &[]);
    sandbox.run("analyze").exits(1).says("the slug `../up`");
}

#[test]
fn a_file_of_the_users_in_another_runners_results_is_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox.foreign_manifest(&["app"], &[]);
    sandbox.write("base/results/report.md", "mine");
    sandbox.run("report").exits(1).says("report.md");
    assert_eq!(sandbox.read("base/results/report.md"), "mine");
}

#[test]
fn a_description_with_a_colon_leaves_the_patterns_readable() {
    let sandbox = Sandbox::with_shop();
    sandbox.skill("suite/plugin/skills/billing", "description: Use for: refunds\nmetadata:\n  pathPatterns: [x]", "");
    sandbox.hooks(&[("PreToolUse", "true")]);
    sandbox.foreign_manifest(&["app"], &["billing"]);
    file_session(&sandbox, "home/.claude", "app", "mail");
    sandbox.run("analyze").exits(0);
    sandbox.run("report").exits(0);
    assert_eq!(crate::shop::causes(&sandbox.result("report.json")), ["billing: no-pattern-matched"]);
}
