//! `race` and `import` on commands that write their reports with a shell script.

use serde_json::{Value, json};

use crate::sandbox::{Ran, Sandbox};

fn tests(result: &Value) -> Vec<String> {
    let line = |test: &Value| format!("{}: {}", test["id"].as_str().unwrap(), test["status"].as_str().unwrap());
    result["reps"][0]["tests"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn a_command_with_no_report_is_one_test_and_needs_no_browser() {
    let sandbox = Sandbox::bare();
    let mut race = sandbox.program("race --out out --runs 2 good=true");
    let race = race.args(["bad=echo broke; exit 3", "sleep 0.01"]).env("TIMETRIAL_CHROMIUM", "no-such-browser");
    Ran::from(race.output().unwrap()).exits(0).says("is timed as one test").says("exited with code 3");
    assert_eq!(tests(&sandbox.result("good")), ["command: passed"]);
    assert_eq!(tests(&sandbox.result("bad")), ["command: failed"]);
    assert_eq!(sandbox.result("sleep")["stats"]["warmSuiteWall"]["n"], 1);
    assert!(sandbox.json("out/bench-results.json")["app"].get("sha256").is_none());
    sandbox.race("--runs 1 --fail-on-test-failure bad=false", &[]).exits(1).says("tests failed in bad");
}

#[test]
fn skips_repeated_titles_and_differing_sets_leave_every_time_standing() {
    let sandbox = Sandbox::bare();
    let commands = ["a=sh junit.sh {rep}/r.xml opens saves saves later=skip", "b=sh junit.sh {rep}/r.xml Opens extra"];
    sandbox.race("--report {rep}/r.xml", &commands).exits(0).says("3 of 3 passed, 1 skipped");
    assert_eq!(tests(&sandbox.result("a")), ["opens: passed", "saves: passed", "saves #2: passed", "later: skipped"]);
    assert_eq!(tests(&sandbox.result("b")), ["opens: passed", "extra: passed"]);
    assert!(["a", "b"].iter().all(|id| sandbox.result(id)["stats"]["warmSuiteWall"]["n"] == 2));
}

#[test]
fn a_glob_takes_only_what_the_command_wrote_and_deletes_nothing() {
    let sandbox = Sandbox::bare();
    let old = "<testsuite><testcase name='from last year'/></testsuite>";
    sandbox.write("my reports/old.xml", old);
    let command = "a=sh junit.sh 'my reports/one.xml' opens; sh junit.sh 'my reports/deep/two.xml' saves";
    sandbox.race("--runs 2", &[command, "--report", "my reports/**/*.xml"]).exits(0);
    assert_eq!(tests(&sandbox.result("a")), ["saves: passed", "opens: passed"]);
    assert!(sandbox.path("out/artifacts/a/rep-2/deep/two.xml").is_file());

    sandbox.race("a=true", &["--report", "my reports/old.xml"]).exits(1).says("stale report");
    assert_eq!(sandbox.read("my reports/old.xml"), old);
}

#[test]
fn a_wrong_path_or_name_gets_what_is_there() {
    let sandbox = Sandbox::bare();
    let command = "mine=sh junit.sh {rep}/wdio-0.xml opens; sh junit.sh results/x.xml opens";
    sandbox.race("--report {rep}/junit.xml", &[command]).exits(1).says("it wrote {rep}/wdio-0.xml, results/x.xml");
    sandbox.race("--report mien=x.xml", &[command]).exits(2).says("did you mean `mine`?");
    sandbox.race("a=true a=false", &[]).exits(2).says("two commands are named `a`");
    sandbox.race("", &[]).exits(2).says("found no end-to-end suite");
    sandbox.race("a=true --max-regression 5", &[]).exits(2).says("needs --against");
}

#[test]
fn a_folder_with_spaces_and_quotes_stays_one_word() {
    let sandbox = Sandbox::bare();
    let mut race = sandbox.program("race --runs 1 --report {rep}/*.xml");
    let commands =
        ["a=sh junit.sh {rep}/r.xml opens", "b=sh junit.sh \"{rep}/r.xml\" opens", "c=sh junit.sh '{rep}/r.xml' opens"];
    Ran::from(race.args(commands).args(["--out", "it's $(here) [1]"]).output().unwrap()).exits(0);
}

#[test]
fn a_command_that_fails_after_a_passing_report_is_not_ranked() {
    let sandbox = Sandbox::bare();
    let commands = ["quitter=sh junit.sh {rep}/r.xml opens; exit 3", "steady=sleep 0.1; sh junit.sh {rep}/r.xml opens"];
    sandbox.race("--report {rep}/r.xml", &commands).exits(0);
    assert_eq!(sandbox.result("quitter")["stats"]["warmSuiteWall"], json!({ "n": 0 }));
    assert_eq!(sandbox.result("steady")["stats"]["ratioToFastestSuite"], 1.0);
}

#[test]
fn until_sure_stops_at_a_verdict_or_at_its_time_limit() {
    let sandbox = Sandbox::bare();
    sandbox
        .race("--until-sure 10m", &["quick=sleep 0.05", "slow=sleep 0.5"])
        .exits(0)
        .says("every comparison is decided");
    let rounds = sandbox.json("out/bench-results.json")["method"]["rounds"].as_array().unwrap().len();
    assert_eq!(sandbox.result("slow")["reps"].as_array().unwrap().len(), 2 * rounds);
    sandbox.race("--until-sure 1ms --rounds 2 a=true b=true", &[]).exits(0).says("stopping after 2 rounds: another");
}

#[test]
fn import_writes_what_race_would_do_and_overwrites_nothing() {
    let sandbox = Sandbox::bare();
    let import = || {
        let mut import = sandbox.program("import . --report {rep}/r.xml");
        Ran::from(import.arg("mine=sh junit.sh {rep}/r.xml $(cat titles)").output().unwrap())
    };
    sandbox.write("Cargo.toml", "# mine");
    import().exits(0).says("Cargo.toml is left as it is");
    import().exits(1).says("nothing was written");
    assert_eq!(sandbox.read("Cargo.toml"), "# mine");
    for titles in ["opens", "opens saves"] {
        sandbox.write("titles", titles);
        sandbox.bench("run --runs 1 --out out").exits(0);
        assert_eq!(tests(&sandbox.result("mine")).len(), titles.split(' ').count());
    }
}

#[test]
fn import_finds_the_plainest_script_of_each_runner() {
    let sandbox = Sandbox::bare();
    let scripts = json!({ "unit": "vitest", "e2e:ui": "playwright test --ui", "e2e:ci": "playwright test", "all": "tsc && npm run e2e:ci" });
    sandbox.write("apps/web/package.json", json!({ "scripts": scripts }).to_string());
    sandbox.write("apps/web/playwright.config.ts", "");
    sandbox.write("legacy/wdio.conf.js", "");
    sandbox.bench("import").exits(0);
    let expected = json!({
        "web": { "cwd": "../apps/web", "run": "npm run e2e:ci", "recipe": "playwright", "browser": "own" },
        "legacy": { "cwd": "../legacy", "run": "npx wdio run wdio.conf.js", "recipe": "webdriverio", "browser": "own" }
    });
    assert_eq!(sandbox.json("suites/manifest.json")["frameworks"], expected);
}

#[test]
fn node_test_is_read_with_no_flag_of_the_users_and_canonical_tests_match_by_title() {
    let sandbox = Sandbox::new(&[]);
    let suite = "import { describe, it } from 'node:test'; describe('home', () => { it('loads', () => {}); it('a note is saved', () => {}) });";
    sandbox.write("e2e/home.test.mjs", suite);
    sandbox.edit_manifest(|manifest| {
        manifest["tests"] = json!({ "loads": { "title": "it loads" }, "saves": { "title": "a note is saved" } });
        manifest["frameworks"] = json!({ "node": { "cwd": "../e2e", "run": "node --test", "browser": "own" } });
    });
    sandbox.bench("run --runs 1 --out out").exits(0);
    assert_eq!(tests(&sandbox.result("node")), ["loads: passed", "saves: passed"]);
}

#[test]
fn a_declared_framework_can_be_isolated_and_its_files_count_in_the_hash() {
    let sandbox = Sandbox::new(&[("mine", r#"echo "$HOME" > ../../home; echo x > made.xml; report "$@""#)]);
    sandbox.edit_manifest(|manifest| manifest["frameworks"]["mine"]["isolated"] = json!(true));
    let hash = || {
        sandbox.bench("run --runs 1 --out out").exits(0);
        sandbox.json("out/bench-results.json")["method"]["suitesSha256"].clone()
    };
    let first = hash();
    assert!(sandbox.read("home").contains("timetrial-"));
    assert_eq!(
        sandbox.result("mine")["terms"],
        json!({ "pinnedPackages": false, "isolated": true, "browser": "shared" })
    );
    assert_eq!(hash(), first);
    sandbox.script("mine", r#"report "$@""#);
    assert_ne!(hash(), first);
}
