//! Each kind of folder that `--plugin` takes.

use serde_json::json;

use crate::sandbox::{Sandbox, each};
use crate::shop::{BILLING, call, case, causes, hooks, statuses};

#[test]
fn a_lone_skill_and_a_plugin_with_a_root_skill() {
    let sandbox = Sandbox::new();
    sandbox.skill("lone", "name: billing\ndescription: Billing.", BILLING);
    sandbox.projects(json!([case("shop", &["billing"], &[call("billing")])]));
    assert_eq!(sandbox.report("--plugin lone")["verdict"], "pass");

    sandbox.write("lone/.claude-plugin/plugin.json", r#"{"name": "shop"}"#);
    let report = sandbox.report("--plugin lone/SKILL.md");
    assert_eq!((&report["plugin"], &report["verdict"]), (&json!("shop"), &json!("pass")));
}

#[test]
fn a_marketplace_asks_which_plugin_and_takes_the_answer() {
    let sandbox = Sandbox::new();
    let entries = json!([
        { "name": "shop", "source": "./plugins/shop" },
        { "name": "office", "source": "./", "strict": false, "skills": ["./shelf/mail"] },
        { "name": "far", "source": { "source": "github", "repo": "a/b" } },
    ]);
    sandbox.write("market/.claude-plugin/marketplace.json", json!({ "plugins": entries }).to_string());
    sandbox.skill("market/plugins/shop/skills/billing", "description: Billing.", BILLING);
    sandbox.skill("market/shelf/mail", "name: mail\ndescription: Mail.", "Queue it.");
    sandbox.projects(json!([case("a", &["billing"], &[call("shop:billing")]), case("b", &["mail"], &[call("mail")])]));

    sandbox.run("run --plugin market").exits(1).says("Which plugin do you mean? It has shop, office, far");
    sandbox.run("check --plugin market#shp").exits(1).says("did you mean `shop`?");
    sandbox.run("check --plugin market#far").exits(1).says("is kept elsewhere");
    assert_eq!(sandbox.report("a --plugin market#shop")["verdict"], "pass");
    assert_eq!(sandbox.report("b --plugin market#office")["verdict"], "pass");
}

#[test]
fn a_repositorys_own_skills_run_with_its_hooks_and_none_of_its_other_settings() {
    let sandbox = Sandbox::new();
    sandbox.skill("repo/shared/billing", "description: Billing.", BILLING);
    sandbox.skill("repo/.claude/skills/mail", "description: Mail.", "Queue it.");
    std::os::unix::fs::symlink("../../shared/billing", sandbox.path("repo/.claude/skills/billing")).unwrap();
    sandbox.write("repo/.claude/commands/ship.md", "Ship it.");
    sandbox.write("repo/scripts/hint.sh", "echo \"Use the mail skill.$FROM_SETTINGS\"");
    let mut settings = hooks(&[("UserPromptSubmit", r#"sh "$CLAUDE_PROJECT_DIR/scripts/hint.sh""#)]);
    (settings["env"], settings["permissions"]) = (json!({ "FROM_SETTINGS": "!" }), json!({ "deny": ["Skill"] }));
    sandbox.write("repo/.claude/settings.json", settings.to_string());
    sandbox.projects(json!([case("shop", &["billing", "mail", "ship"], &[call("billing"), call("ship")])]));

    for args in ["--plugin repo", "--plugin repo/.claude --replay latest"] {
        let report = sandbox.report(args);
        assert_eq!((&report["plugin"], &report["verdict"]), (&json!("repo"), &json!("pass")));
        assert_eq!(each(&report["shown"]["hooks"], "chars"), json!(["Use the mail skill.".len()]));
    }
    assert_eq!(sandbox.read("repo/.claude/settings.json"), settings.to_string());
}

#[test]
fn a_rivals_skill_of_the_same_name_shadows_ours_and_its_crash_is_not_ours() {
    let sandbox = Sandbox::with_shop();
    sandbox.skill("rival/skills/billing", "description: Theirs.", "Use floats.");
    sandbox.skill("rival/skills/stock", "description: Stock.", "Count it.");
    sandbox.write("rival/hooks/hooks.json", hooks(&[("SessionStart", "exit 1")]).to_string());
    sandbox.projects(json!([
        case("lost", &["billing"], &[call("rival:billing")]),
        case("both", &["billing", "stock"], &[call("shop:billing"), call("rival:stock")]),
    ]));
    for args in ["--plugin suite/plugin --plugin rival", "--replay latest --plugin suite/plugin --plugin rival"] {
        let report = sandbox.report(args);
        assert_eq!((statuses(&report), causes(&report)), (json!(["FAIL", "PASS"]), vec!["billing: shadowed".into()]));
        assert_eq!(each(&report["unexpected"], "skill"), json!(["rival:billing"]));
    }
}
