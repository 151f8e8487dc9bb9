//! `run` from end to end: the contracts, and what a failed stage does.

use serde_json::json;

use crate::sandbox::{SERVER, Sandbox, app, each, text};

#[test]
fn a_run_writes_the_contracts_and_each_stage_can_be_run_again() {
    let sandbox = Sandbox::new();
    sandbox.projects(json!([app("shop", &["auth"], SERVER)]));
    sandbox.run("run").exits(0).says("verdict: pass (scripted)");

    let manifest = sandbox.result("run-manifest.json");
    assert_eq!(text(&manifest["runId"]).parse::<uuid::Uuid>().unwrap().get_version_num(), 4);
    text(&manifest["timestamp"]).parse::<jiff::Timestamp>().unwrap();
    assert_eq!(manifest["baseDir"], json!(sandbox.path("base")));
    let entry = &manifest["projects"][0];
    assert_eq!(entry["promptHash"], timetrial::files::sha256("Build it.")[..12]);
    assert_eq!((&entry["slug"], &entry["expectedSkills"]), (&json!("shop"), &json!(["auth"])));
    assert!(sandbox.app(0).join("server.js").is_file());

    let stages = ["runner", "verify", "analyze", "report"].map(|stage| format!("{stage}:start {stage}:complete"));
    let (events, order) = sandbox.events();
    assert_eq!(order, format!("pipeline:start {} pipeline:complete", stages.join(" ")));
    assert_eq!((&events[0]["data"]["timeout"], &events[2]["data"]["exitCode"]), (&json!(900_000), &json!(0)));

    let card = sandbox.result("shop/scorecard.json");
    assert_eq!(
        (&card["sessionId"], &card["matchScore"], &card["toolCalls"]),
        (&entry["sessionId"], &json!(1.0), &json!({ "Write": 3 }))
    );
    assert!(card["hookTimeMs"].as_f64().unwrap() > 0.0 && card.get("costUsd").is_none());
    assert!(sandbox.read("base/results/shop/trace.log").contains(r#""injectedSkills":["auth"]"#));

    let reports = || ["json", "md", "html"].map(|form| sandbox.read(&format!("base/results/report.{form}")));
    let first = reports();
    assert!(first.iter().all(|report| report.contains("not a model's choices")));
    sandbox.run("analyze").exits(0);
    sandbox.run("report").exits(0);
    assert_eq!(reports(), first);
}

#[test]
fn a_dead_server_aborts_the_run_unless_it_is_to_keep_going() {
    let sandbox = Sandbox::new();
    sandbox.projects(json!([app("dead", &["auth"], "process.exit(4)"), app("fine", &["auth"], SERVER)]));
    sandbox.run("run").exits(1).says("verify failed for dead");
    let (events, order) = sandbox.events();
    assert!(order.ends_with("verify:start verify:error pipeline:abort"), "{order}");
    assert_eq!(events[4]["data"]["slug"], "dead");
    assert_eq!(events[5]["data"], json!({ "failedStage": "verify", "exitCode": 1, "slug": "dead" }));
    let report = sandbox.result("report.json");
    assert_eq!(
        (each(&report["projects"], "status"), &report["verdict"]),
        (json!(["SKILL-OK", "PASS"]), &json!("partial"))
    );

    sandbox.run("run dead --keep-going").exits(1);
    assert!(
        sandbox
            .events()
            .1
            .ends_with("verify:error analyze:start analyze:complete report:start report:complete pipeline:complete")
    );
}

#[test]
fn a_low_score_is_a_verdict_and_not_a_failed_stage() {
    let sandbox = Sandbox::new();
    sandbox.projects(json!([app("shop", &["auth", "email", "cms"], SERVER)]));
    sandbox.run("run").exits(0).says("verdict: fail");
    let gap = &sandbox.result("report.json")["gaps"][0];
    assert_eq!(
        [&gap["expected"], &gap["actual"], &gap["missing"]],
        [&json!(["auth", "email", "cms"]), &json!(["auth"]), &json!(["email", "cms"])]
    );
}

#[test]
fn repeats_give_a_rate_and_a_forbidden_skill_keeps_a_run_from_passing() {
    let sandbox = Sandbox::new();
    let mut shop = app("shop", &[], SERVER);
    shop["forbiddenSkills"] = json!(["auth", "email"]);
    sandbox.projects(json!([shop]));
    sandbox.run("run --runs 2 --jobs 2").exits(0).says("forbidden in shop, shop.2, and came with Write auth.ts");
    let report = sandbox.result("report.json");
    assert_eq!(report["verdict"], "partial");
    assert_eq!(
        (each(&report["injectionRates"], "hits"), each(&report["injectionRates"], "runs")),
        (json!([2, 0]), json!([2, 2]))
    );
    assert_ne!(sandbox.app(0), sandbox.app(1));
}
