//! `compare` against a folder of earlier runs, and what it gives to CI.

use serde_json::{Value, json};

use crate::made::{add_test, each, night, reps, scale, slow_down};
use crate::sandbox::Sandbox;

const LIMITS: &str = "--max-regression 10 --max-test-regression 20";
const PLAYWRIGHT: usize = 2;

fn keep(sandbox: &Sandbox, path: &str, run: &Value) {
    sandbox.write("kept.json", run.to_string());
    sandbox.bench(&format!("summary kept.json --out history/{path}.json")).exits(0);
}

/// Ten nights, some as summaries and some as run folders.
fn history() -> Sandbox {
    let sandbox = Sandbox::new(&[]);
    (1..=5).for_each(|day| keep(&sandbox, &day.to_string(), &night(day, 1.0)));
    (6..=10).for_each(|day| sandbox.write(&format!("history/{day}/bench-results.json"), night(day, 1.0).to_string()));
    sandbox
}

/// The exit code and the JSON.
fn judge(sandbox: &Sandbox, run: &Value, options: &str) -> (i32, Value) {
    sandbox.write("tonight/bench-results.json", run.to_string());
    let ran = sandbox.bench(&format!("compare history tonight --json {options}"));
    (ran.code.unwrap(), serde_json::from_str(&ran.stdout).expect(&ran.stderr))
}

fn verdict(sandbox: &Sandbox, run: &Value) -> String {
    let (code, json) = judge(sandbox, run, LIMITS);
    format!("{code} {}", json["verdict"].as_str().unwrap())
}

#[test]
fn the_json_tells_every_outcome_apart() {
    let (sandbox, empty) = (history(), Sandbox::new(&[]));
    assert_eq!(verdict(&sandbox, &night(21, 1.0)), "0 pass");
    assert_eq!(verdict(&sandbox, &night(21, 1.4)), "1 regression");
    assert_eq!(judge(&sandbox, &night(21, 1.4), "").1["verdict"], "no-limit");

    let mut failing = night(21, 1.0);
    reps(&mut failing, 0).for_each(|rep| rep["tests"][0]["status"] = json!("failed"));
    assert_eq!(verdict(&sandbox, &failing), "2 cannot-judge");
    let mut elsewhere = night(21, 1.0);
    elsewhere["host"]["cores"] = json!(64);
    assert_eq!(verdict(&sandbox, &elsewhere), "2 not-comparable");
    assert_eq!(judge(&sandbox, &elsewhere, &format!("{LIMITS} --force")).0, 0);

    assert_eq!(verdict(&empty, &night(21, 1.0)), "2 no-baseline");
    empty.write("history/notes.json", "[1]");
    assert_eq!(verdict(&empty, &night(21, 1.0)), "2 no-baseline");
    empty.write("history/cut.json", "{\"summaryVersion\": 2, ");
    assert_eq!(empty.bench("compare history tonight --json").exits(2).says("cut.json").stdout, "");
}

#[test]
fn a_new_browser_or_other_tests_hide_no_regression_and_make_none() {
    type Change = (fn(&mut Value), &'static str);
    let changes: [Change; 3] = [
        (|run| run["device"]["runtime"] = json!("Chromium 157.0.1"), "The browser's version differs"),
        (
            |run| (0..3).for_each(|one| add_test(run, one, "new/test", "passed", 9000.0)),
            "without the new tests: new/test",
        ),
        (
            |run| {
                for rep in reps(run, PLAYWRIGHT) {
                    let gone = rep["tests"].as_array_mut().unwrap().remove(1);
                    rep["wallMs"] = json!(rep["wallMs"].as_f64().unwrap() - gone["durationMs"].as_f64().unwrap());
                }
            },
            "no longer runs: todo-detail/deep-link",
        ),
    ];
    let sandbox = history();
    for (change, remark) in changes {
        for (factor, code) in [(1.0, 0), (1.5, 1)] {
            let mut run = night(21, 1.0);
            slow_down(&mut run, PLAYWRIGHT, factor);
            change(&mut run);
            let (exit, json) = judge(&sandbox, &run, "--max-regression 10");
            assert!(exit == code && json["remarks"].to_string().contains(remark), "{json:#}");
        }
    }
}

#[test]
fn a_test_that_was_added_lately_counts_in_its_suite() {
    let sandbox = history();
    let with_test = |day: usize, ms: f64| {
        let mut run = night(day, 1.0);
        add_test(&mut run, PLAYWRIGHT, "new/test", "passed", ms);
        run
    };
    keep(&sandbox, "11", &with_test(11, 3000.0));
    assert_eq!(verdict(&sandbox, &with_test(21, 3000.0)), "0 pass");
    let (code, json) = judge(&sandbox, &with_test(21, 9000.0), LIMITS);
    let reasons = json["reasons"].to_string();
    assert!(code == 1 && reasons.contains("\"playwright takes 1.6") && reasons.contains("new/test in"), "{json:#}");
}

#[test]
fn one_slow_test_fails_only_the_gate_for_tests() {
    let mut run = night(21, 1.0);
    reps(&mut run, 0).for_each(|rep| scale(&mut rep["tests"][0]["durationMs"], 2.0));
    let sandbox = history();
    assert_eq!(judge(&sandbox, &run, "--max-regression 10").0, 0);
    sandbox
        .bench(&format!("compare history tonight {LIMITS}"))
        .exits(1)
        .says("regression: sign-in/locked-account in argent");

    let steady = |run: &mut Value, ms: f64| {
        reps(run, 0).zip([0.0, 1.0, 2.0]).for_each(|(rep, noise)| rep["tests"][0]["durationMs"] = json!(ms + noise));
    };
    for (name, ms) in [("a", 1000.0), ("b", 2000.0)] {
        steady(&mut run, ms);
        sandbox.write(&format!("{name}.json"), run.to_string());
    }
    sandbox.bench("compare a.json b.json --max-regression 10").exits(0);
    sandbox.bench("compare a.json b.json --max-test-regression 20").exits(1).says("takes 2.00×");
}

#[test]
fn total_cpu_counts_the_device_where_the_old_gate_does_not() {
    let mut run = night(21, 1.0);
    reps(&mut run, 0).for_each(|rep| scale(&mut rep["resources"]["sim"]["cpuSeconds"], 3.0));
    let sandbox = history();
    assert_eq!(judge(&sandbox, &run, "--max-cpu-regression 10").0, 0);
    let (code, json) = judge(&sandbox, &run, "--max-total-cpu-regression 10");
    assert!(code == 1 && json["reasons"].to_string().contains("as much total CPU time"), "{json:#}");
}

#[test]
fn a_slowdown_is_named_by_its_commit_and_fails_until_it_is_accepted() {
    let sandbox = history();
    (11..=13).for_each(|day| keep(&sandbox, &format!("rejected/{day}"), &night(day, 1.5)));
    let (code, json) = judge(&sandbox, &night(21, 1.5), LIMITS);
    assert_eq!(
        (code, &json["trends"][0]["kind"], &json["trends"][0]["commit"]),
        (1, &json!("level-change"), &json!("c11"))
    );
    keep(&sandbox, "accepted/13", &night(13, 1.5));
    assert_eq!([1.5, 2.2].map(|factor| verdict(&sandbox, &night(21, factor))), ["0 pass", "1 regression"]);
}

#[test]
fn a_creep_that_no_night_fails_for_is_reported() {
    let sandbox = Sandbox::new(&[]);
    let creeping = |day: usize| night(day, 1.01_f64.powi(day as i32));
    (1..20).for_each(|day| sandbox.write(&format!("history/{day}.json"), creeping(day).to_string()));
    sandbox.write("history/20.json", creeping(20).to_string());
    let ran = sandbox.bench("compare history history/20.json --max-regression 10").exits(0);
    ran.says("A: 19 earlier runs").says("trend: Slow creep of +1.0% a run over 20 runs: argent");
}

#[test]
fn the_markdown_starts_with_the_verdict_and_is_not_indented() {
    let sandbox = history();
    sandbox.write("tonight.json", night(21, 1.5).to_string());
    let page =
        sandbox.bench(&format!("compare history tonight.json {LIMITS}")).exits(1).says("commit c21 on main").stdout;
    assert!(page.starts_with("# Regression") && page.lines().all(|line| !line.starts_with(' ')), "{page}");
}

#[test]
fn the_exports_for_trackers_hold_what_passed() {
    let (sandbox, mut run) = (Sandbox::new(&[]), night(7, 1.0));
    reps(&mut run, 0).for_each(|rep| rep["tests"][0]["status"] = json!("failed"));
    sandbox.write("run.json", run.to_string());
    let export = |format: &str| -> Value {
        serde_json::from_str(&sandbox.bench(&format!("export {format} run.json")).exits(0).stdout).unwrap()
    };
    let (bencher, mut action) = (export("bencher"), export("github-action-benchmark"));
    let latency = &bencher["playwright::sign-in/locked-account"]["latency"];
    assert_eq!((&latency["lower_value"], &bencher["argent"]), (&json!(1535e6), &Value::Null));
    let suite = each(&mut action).find(|entry| entry["name"] == "playwright").unwrap();
    assert_eq!(suite["value"].as_f64().unwrap() * 1e6, bencher["playwright"]["latency"]["value"]);
    assert_eq!(suite["unit"], "ms");
}
