use serde_json::json;

use crate::sandbox::{PASS, Sandbox};

#[test]
fn a_run_writes_its_results_and_every_report() {
    let sandbox = Sandbox::new(&[("quick", PASS), ("broken", "report loads saves=lost; exit 1")]);
    sandbox
        .bench("run --out out")
        .exits(0)
        .says("Only quick passed everything")
        .says("home/saves failed in rep 1: lost");

    let quick = sandbox.result("quick");
    assert_eq!(
        Vec::from_iter(quick["reps"].as_array().unwrap().iter().map(|rep| rep["cold"].clone())),
        [true, false, false]
    );
    assert_eq!(quick["stats"]["warmSuiteWall"]["n"], 2);
    let broken = sandbox.result("broken");
    assert_eq!((&broken["status"], &broken["stats"]["warmSuiteWall"]), (&json!("ok"), &json!({ "n": 0 })));
    for name in [
        "report.md",
        "report.html",
        "summary.json",
        "junit.xml",
        "samples.csv",
        "logs/quick.rep-3.log",
        "artifacts/quick/rep-3/junit.xml",
    ] {
        assert!(sandbox.path("out").join(name).is_file(), "{name}");
    }

    sandbox.bench("report out --out again").exits(0);
    assert_eq!(sandbox.read("again/report.html").replace("../out/logs/", "logs/"), sandbox.read("out/report.html"));
    let exported = sandbox.bench("inspect out/junit.xml").exits(0).stdout;
    assert_eq!(exported.matches("\"passed\"").count(), 3);
    assert_eq!(exported.matches("\"failed\"").count(), 1);
}

#[test]
fn a_report_that_proves_nothing_fails_its_framework_and_the_next_still_runs() {
    let cases = [
        ("silent", "true", "wrote no report"),
        ("empty", r#": > "$rep/junit.xml""#, "the report is empty"),
        ("hollow", "report", "no test ran"),
        ("cut", r#"echo "<testsuite><testcase name='loads'/>" > "$rep/junit.xml""#, "junit.xml"),
        ("stale", r#"report "$@"; touch -t 202001010000 "$rep/junit.xml""#, "stale report"),
        ("extra", "report loads saves more", "parity breach: unmapped tests: more"),
        ("killed", r#"report "$@"; kill -9 $$"#, "signal 9"),
    ];
    let scripts: Vec<_> = cases.iter().map(|case| (case.0, case.1)).chain([("sound", PASS)]).collect();
    let sandbox = Sandbox::new(&scripts);
    sandbox.bench("run --runs 1 --out out").exits(1);
    for (id, _, cause) in cases {
        let result = sandbox.result(id);
        assert!(result["status"] == "failed" && result["error"].as_str().unwrap().contains(cause), "{result}");
    }
    assert_eq!(sandbox.result("sound")["status"], "ok");
}

#[test]
fn a_test_that_is_left_out_or_named_twice_is_no_pass() {
    let sandbox = Sandbox::new(&[("lazy", "report loads"), ("twice", "report loads=no loads saves")]);
    sandbox.bench("run --runs 1 --out out").exits(0).says("there is no ranking");
    assert_eq!(sandbox.result("lazy")["reps"][0]["tests"][1]["status"], "missing");
    let clash = &sandbox.result("twice")["reps"][0]["tests"][0];
    assert!(clash["status"] == "failed" && clash["error"].as_str().unwrap().contains("name clash"), "{clash}");
}

#[test]
fn rounds_follow_the_recorded_order_and_a_filter_reaches_the_framework() {
    let script = r#"echo "$(basename "$PWD") $*" >> ../../order; report "$@""#;
    let sandbox = Sandbox::new(&[("a", script), ("b", script), ("c", script)]);
    sandbox.bench("run home/saves --rounds 3 --runs 2 --seed 7 --out out").exits(0);
    let method = &sandbox.json("out/bench-results.json")["method"];
    let planned = method["rounds"].as_array().unwrap().iter().flat_map(|round| round.as_array().unwrap());
    assert_eq!(
        sandbox.read("order"),
        planned.map(|id| format!("{} saves\n", id.as_str().unwrap()).repeat(2)).collect::<String>()
    );
    assert_ne!(method["rounds"], json!([["a", "b", "c"], ["a", "b", "c"], ["a", "b", "c"]]));
    assert!(sandbox.read("out/report.md").contains("with seed 7"));
}

#[test]
fn a_daemon_is_reported_and_gone_before_the_next_framework_and_no_model_key_gets_through() {
    let leaky = r#"(detach sleep 300 & echo $! > ../../daemon); report "$@""#;
    let watchful = r#"if kill -0 "$(cat ../../daemon)" || [ -n "$OPENAI_API_KEY" ]; then report loads=seen saves; else report "$@"; fi"#;
    let sandbox = Sandbox::new(&[("leaky", leaky), ("watchful", watchful)]);
    assert!(
        sandbox.program("run --runs 1 --out out").env("OPENAI_API_KEY", "made-up").output().unwrap().status.success()
    );
    assert_eq!(
        sandbox.result("leaky")["residue"]["processes"],
        json!([format!("{} sleep 300", sandbox.read("daemon").trim())])
    );
    assert_eq!(sandbox.result("watchful")["stats"]["passRate"], 1.0);
}

#[test]
fn what_is_missing_fails_if_named_and_is_a_finding_if_not() {
    let sandbox = Sandbox::new(&[("absent", ""), ("sound", PASS)]);
    sandbox.edit_manifest(|manifest| manifest["frameworks"]["absent"]["run"] = json!(["no-such-program"]));
    sandbox
        .bench("run --runs 1 --out out")
        .exits(0)
        .says("absent is unsupported: the program `no-such-program` was not found");
    sandbox.bench("run --runs 1 --frameworks absent --out out").exits(1).says("moved the earlier run");
    sandbox.bench("doctor").exits(1).says("correct frameworks.absent in the manifest");
    sandbox.bench("doctor --frameworks sound").exits(0);
}

#[test]
fn wrong_usage_names_the_cause() {
    let sandbox = Sandbox::new(&[("sound", PASS)]);
    sandbox.bench("run --frameworks suond").exits(2).says("did you mean `sound`?");
    sandbox.bench("run savs").exits(1).says("did you mean `saves`?");
    sandbox.bench("run --runs 0").exits(2);
    sandbox.bench("run --app nowhere").exits(1).says("there is no app at");
    sandbox.bench("report nowhere").exits(2).says("nowhere");
    sandbox.edit_manifest(|manifest| manifest["frameworks"]["sound"]["teardwn"] = json!(["true"]));
    sandbox.bench("list").exits(2).says("frameworks.sound").says("did you mean `teardown`?");
}
