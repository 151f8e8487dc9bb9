//! Projects of other kinds than a new web app, and what else a projects file can ask for.

use serde_json::json;

use crate::sandbox::{Ran, SERVER, Sandbox, app, each, project, text, write};
use crate::shop::{call, case, statuses, with};

#[test]
fn work_starts_from_a_copy_and_the_check_proves_it() {
    let sandbox = Sandbox::with_shop();
    sandbox.write("code/price.txt", "1 dollar");
    sandbox.write("code/logo.png", b"\x89PNG\0");
    sandbox.write("kept.txt", "1");
    std::os::unix::fs::symlink(sandbox.path("kept.txt"), sandbox.path("code/link.txt")).unwrap();
    sandbox
        .write("proof.sh", "test -f logo.png && grep cents price.txt || { echo \"not in cents$MY_TOKEN\"; exit 3; }");
    let edit = |file: &str, new: &str| json!({ "edit": file, "old": "1", "new": new });
    let task = |slug: &str, script: &[_]| {
        with(with(case(slug, &[], script), "start", json!("code")), "check", json!(["sh", "{projects}/proof.sh"]))
    };
    sandbox.projects(json!([task("done", &[edit("price.txt", "cents"), edit("link.txt", "2")]), task("idle", &[])]));

    Ran::of(sandbox.command("run").env("MY_TOKEN", "!")).exits(1).says("exited with code 3\nnot in cents\n");
    assert_eq!(statuses(&sandbox.result("report.json")), json!(["PASS", "CHECK-FAIL"]));
    assert_eq!([sandbox.read("code/price.txt"), sandbox.read("kept.txt")], ["1 dollar", "1"]);
    sandbox.run("verify --slug done").exits(0);
}

#[test]
fn a_check_runs_after_verify_too() {
    let sandbox = Sandbox::new();
    sandbox.projects(json!([with(app("shop", &["auth"], SERVER), "check", json!(["no-such-program"]))]));
    sandbox.run("run").exits(1).says("the check `no-such-program`").says("served, check failed");
}

#[test]
fn a_replay_names_the_project_that_its_recording_lacks() {
    let sandbox = Sandbox::with_shop();
    sandbox.projects(json!([case("old", &[], &[])]));
    sandbox.report("");
    sandbox.projects(json!([case("old", &[], &[]), case("new", &[], &[])]));
    sandbox.run("run --replay latest").exits(1).says("`new` is not in the run that is replayed");
    assert_eq!(statuses(&sandbox.result("report.json")), json!(["PASS", "NO-SESSION"]));
}

#[test]
fn a_pattern_that_fits_everything_lowers_precision_and_shows_in_compare() {
    let sandbox = Sandbox::with_suite();
    let shop = with(project("shop", &["auth"], &[write("auth.ts", "")]), "verify", json!(false));
    sandbox.projects(json!([shop]));
    sandbox.run("run --fail-under 100").exits(0).says("precision: 100%");
    sandbox.replace("suite/plugin/skills/cms/SKILL.md", "'content/**'", "'**/*'");

    sandbox.run("run --replay latest --fail-under 1").exits(0).says("precision: 50% (1 of 2 delivered");
    let stray = &sandbox.result("report.json")["unexpected"][0];
    assert_eq!([&stray["skill"], &stray["call"], &stray["pattern"]].map(text), ["cms", "Write auth.ts", "**/*"]);
    sandbox.run("compare --fail-on-regression").exits(0).says("1 new, 0 gone").says("Write auth.ts, by `**/*`");
    sandbox.run("report --min-precision 0.6").exits(1).says("precision is 50%, below --min-precision 60%");

    sandbox.projects(json!([with(shop, "forbiddenSkills", json!(["*"]))]));
    sandbox.run("run --replay latest --fail-under 80%").exits(1).says("the score is 0%, below --fail-under 80%");
    assert_eq!(sandbox.card("shop")["forbiddenFound"], json!(["cms"]));
}

#[test]
fn copy_leaves_out_a_file_that_is_not_text_and_says_so() {
    let sandbox = Sandbox::with_shop();
    sandbox.write("starter/a.txt", "1");
    sandbox.write("starter/favicon.ico", b"\0\0\x01\0\xff\xfe\x80");
    sandbox.projects(json!([case("shop", &[], &[json!({ "copy": "starter" })])]));
    sandbox.run("run").exits(0).says("left out what is not UTF-8 text: favicon.ico").says("verdict: pass");
    assert!(sandbox.app(0).join("a.txt").is_file());
}

#[test]
fn a_secret_that_equals_a_folder_or_a_skill_breaks_no_stored_path_or_score() {
    let sandbox = Sandbox::with_shop();
    sandbox.skill("suite/plugin/skills/handling-refunds", "description: Refunds.", "");
    let script = [write("a.txt", "=acme-skills-plugin"), call("shop:handling-refunds")];
    sandbox.projects(json!([with(
        case("shop", &["handling-refunds"], &script),
        "check",
        json!(["test", "-f", "a.txt"])
    )]));
    let secrets = [("SONAR_PROJECT_KEY", "acme-skills-plugin"), ("TOPIC_KEY", "handling-refunds")];
    for stage in ["runner", "verify", "analyze", "report"] {
        Ran::of(sandbox.command(&format!("{stage} --base acme-skills-plugin")).envs(secrets)).exits(0);
    }
    let stored = |name: &str| sandbox.read(&format!("acme-skills-plugin/results/{name}"));
    let report: serde_json::Value = serde_json::from_str(&stored("report.json")).unwrap();
    assert_eq!(
        (statuses(&report), each(&report["injectionRates"], "skill")),
        (json!(["PASS"]), json!(["handling-refunds"]))
    );
    assert!(stored("shop/transcript.jsonl").contains("=[redacted]"));
}
