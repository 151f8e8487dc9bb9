//! How the reports judge and explain a run.

use serde_json::{Value, json};

use crate::formats::real_run;
use crate::made::{add_test, against_main, discovered, each, keep_only, reps};
use crate::sandbox::Sandbox;

/// The terminal's report and the Markdown one after the other, and the summary.
fn report(run: &Value) -> (String, Value) {
    let sandbox = Sandbox::new(&[]);
    sandbox.write("run/bench-results.json", run.to_string());
    let printed = sandbox.bench("report run").exits(0).stdout;
    (printed + &sandbox.read("run/report.md") + &sandbox.read("run/junit.xml"), sandbox.json("run/summary.json"))
}

#[track_caller]
fn assert_says(text: &str, said: &[&str], unsaid: &[&str]) {
    said.iter().for_each(|words| assert!(text.contains(words), "no {words:?} in:\n{text}"));
    unsaid.iter().for_each(|words| assert!(!text.contains(words), "{words:?} in:\n{text}"));
}

#[test]
fn the_split_of_a_suite_is_that_of_its_raw_steps() {
    let mut run = real_run();
    let (text, summary) = report(&run);
    let (split, median) = (&summary["frameworks"][0]["timeSplitMs"], &summary["frameworks"][0]["suite"]["median"]);
    for (part, kinds) in [("wait", ["when", "wait"].as_slice()), ("type", &["type"]), ("tap", &["tap"])] {
        let steps =
            reps(&mut run, 0).skip(1).flat_map(|rep| each(&mut rep["tests"])).flat_map(|test| each(&mut test["steps"]));
        let raw: f64 = steps
            .filter(|step| kinds.iter().any(|kind| step["kind"] == *kind))
            .map(|step| step["ms"].as_f64().unwrap())
            .sum();
        assert_eq!(split[part].as_f64(), Some(raw / 2.0), "{part}");
    }
    let total: f64 = split.as_object().unwrap().values().map(|ms| ms.as_f64().unwrap()).sum();
    assert!((total - median.as_f64().unwrap()).abs() < 1.0);
    assert_says(
        &text,
        &["of the gap is typing", "The slowest test is “deep link opens a todo by id”: 9.17 s in argent"],
        &[],
    );

    // Without the fastest one's steps, no kind of step can be blamed.
    reps(&mut run, 2).flat_map(|rep| each(&mut rep["tests"])).for_each(|test| test["steps"] = json!([]));
    assert_says(&report(&run).0, &["most of the gap is inside the tests"], &["gap is typing"]);
}

#[test]
fn a_skip_leaves_a_discovered_suite_standing_and_forfeits_a_canonical_one() {
    for (mut run, failing) in [(discovered(), false), (real_run(), true)] {
        keep_only(&mut run, 2);
        add_test(&mut run, 0, "later", "skipped", 0.0);
        let (text, summary) = report(&run);
        assert_eq!(summary["frameworks"][0]["failing"], failing);
        if !failing {
            let said =
                ["takes 6.67 s for 2 tests (n=2), with 1 skipped", "\ndeep link opens a todo by id  ", "<skipped"];
            assert_says(&text, &said, &["1.00×", "lowest median", "<failure"]);
            assert_eq!(summary["frameworks"][0]["passRate"], 1);
        }
    }
}

#[test]
fn suites_with_different_tests_are_named_and_compared_on_the_common_ones_too() {
    let mut run = discovered();
    add_test(&mut run, 2, "only here", "passed", 60_000.0);
    let said = [
        "not equal work. Time in the 2 tests that all have: 5.69 s in tester-army, 17.08 s in argent, 4.14 s in playwright",
        "playwright: It ran 1 test that not all of the others did: “only here”",
        "| playwright | 4.14 s | 1.00× | lowest median |",
    ];
    assert_says(&report(&run).0, &said, &["is the fastest", "selected tests"]);
}

#[test]
fn a_command_that_fails_after_a_passing_report_is_not_ranked() {
    let mut run = real_run();
    run["frameworks"][2]["reps"][1]["commandFailure"] = json!("exit code 3");
    let said =
        ["tester-army is the fastest", "playwright: its command failed in rep 2", "<error message=\"exit code 3\""];
    assert_says(&report(&run).0, &said, &["had a test that did not pass"]);
}

#[test]
fn overlapping_tests_show_their_parallelism_and_no_overhead() {
    let mut run = real_run();
    reps(&mut run, 0).for_each(|rep| rep["wallMs"] = json!(9000));
    reps(&mut run, 1).for_each(|rep| rep["parallelism"] = json!(1.5));
    let (text, summary) = report(&run);
    for (framework, at_once) in [(0, 1.9), (1, 1.5)] {
        let figures = &summary["frameworks"][framework];
        assert_eq!((&figures["parallelism"], &figures["overheadMs"]), (&json!(at_once), &Value::Null));
    }
    assert_says(&text, &["argent: Its tests overlapped, 1.9 at once"], &["of the gap is"]);
}

#[test]
fn a_server_and_a_launched_browser_count_in_the_total_and_a_mixed_race_is_warned_of() {
    let mut run = real_run();
    let using = |seconds: f64| json!({ "cpuSeconds": seconds, "samples": 9 });
    each(&mut run["frameworks"])
        .for_each(|one| one["terms"] = json!({ "pinnedPackages": true, "isolated": false, "browser": "shared" }));
    let accounts = |used: &mut Value| {
        (used["host"], used["sim"], used["server"], used["ownBrowser"]) =
            (using(5.0), using(0.5), using(2.0), using(4.0));
        used["cpuSeconds"] = json!(5.0);
        used["processes"] = json!([
            { "name": "chromium", "cpuSeconds": 4.0 },
            { "name": "SpringBoard", "cpuSeconds": 9.0, "scope": "sim" }
        ]);
    };
    reps(&mut run, 2).for_each(|rep| accounts(&mut rep["resources"]));
    accounts(&mut run["frameworks"][2]["resources"]);
    let (text, summary) = report(&run);
    let figures = &summary["frameworks"][2];
    assert_eq!((&figures["cpuSecondsPerRep"], &figures["totalCpuSecondsPerRep"]), (&json!(5), &json!(7.5)));
    let said = [
        "mixed race: argent and tester-army used the shared browser",
        "playwright launched a browser beside the shared one",
        "| playwright | server | 2.00 s |",
        "| playwright | chromium | 4.00 s, 80% |",
        "| playwright | not sampled | 1.00 s, 20% |",
        "| argent | pinned by the harness | the user's | the shared one |",
    ];
    assert_says(&text, &said, &["SpringBoard"]);
}

#[test]
fn nothing_is_claimed_that_was_not_checked() {
    let mut run = real_run();
    keep_only(&mut run, 1);
    run["frameworks"][0]["residue"] = json!({ "lookalikes": ["7 node other.js"], "checkedPaths": [] });
    run["app"]["server"] = json!({ "url": "http://127.0.0.1:3000" });
    let said = ["| tester-army | none | not checked | 7 node other.js |", "its data were not pinned", "Nothing reset"];
    assert_says(&report(&run).0, &said, &["got the same app", "1 process"]);
    run["app"]["sha256"] = json!("");
    assert_says(&report(&run).0, &["The app was not pinned"], &["sha256"]);
}

#[test]
fn a_busy_host_is_one_warning() {
    let mut run = real_run();
    (0..3).for_each(|one| reps(&mut run, one).for_each(|rep| rep["resources"]["otherCpuPct"] = json!(60)));
    let warnings = report(&run).1["warnings"].to_string();
    assert!(warnings.matches("busy").count() == 1 && warnings.contains("in 9 of 9 reps"), "{warnings}");
}

#[test]
fn the_program_is_not_counted_twice_in_the_installed_size() {
    let mut run = real_run();
    run["frameworks"][0]["footprint"] =
        json!({ "testSourceLoc": 7, "testSourceBytes": 90, "depsBytes": 500, "binaryBytes": 300 });
    assert_says(&report(&run).0, &["| 7 lines, 500 B |", "| 500 B | 300 B |"], &["800 B"]);
}

#[test]
fn against_a_commit_each_framework_is_set_beside_itself() {
    let mut run = against_main(7);
    for rep in reps(&mut run, 0) {
        rep["wallMs"] = json!(rep["wallMs"].as_f64().unwrap() + 60_000.0);
        let test = &mut rep["tests"][0];
        test["durationMs"] = json!(test["durationMs"].as_f64().unwrap() + 60_000.0);
        let step = json!({ "kind": "tap", "label": "", "ms": 60_000, "status": "passed" });
        test["steps"].as_array_mut().unwrap().push(step);
    }
    let said = [
        "playwright takes 6.67 s, against 6.67 s at main: 1.00×",
        "against 17.62 s at main: 4.4",
        "For argent, most of the gap is tapping",
        "The test that rose most in argent is",
    ];
    assert_says(&report(&run).0, &said, &["has the lowest median", "For playwright"]);

    add_test(&mut run, 2, "new", "passed", 10.0);
    assert_says(&report(&run).0, &["6.67 s at main: the tests differ"], &[]);
}

#[test]
fn the_other_commit_stays_out_of_histories_and_trackers() {
    let sandbox = Sandbox::new(&[]);
    for day in 1..=3 {
        sandbox.write("run.json", against_main(day).to_string());
        sandbox.bench(&format!("summary run.json --out history/{day}.json")).exits(0);
    }
    let compared = sandbox.bench("compare history run.json --max-regression 10").exits(0);
    let exported = sandbox.bench("export bencher run.json").exits(0);
    for text in [compared.stdout + &compared.stderr, exported.stdout] {
        assert_says(&text, &["argent"], &["| argent@", "skipped", "\"argent@"]);
    }
}

#[test]
fn a_lone_framework_is_told_what_most_of_its_time_goes_to() {
    let mut run = real_run();
    keep_only(&mut run, 2);
    assert_says(&report(&run).0, &[], &["Most of it"]);
    reps(&mut run, 0).for_each(|rep| rep["wallMs"] = json!(rep["wallMs"].as_f64().unwrap() + 10_000.0));
    assert_says(&report(&run).0, &["(n=2). Most of it is the runner's overhead: 12.54 s."], &[]);
}

#[test]
fn single_samples_name_no_winner() {
    let mut run = real_run();
    let mut fourth = run["frameworks"][0].clone();
    fourth["framework"] = json!("fourth");
    run["frameworks"].as_array_mut().unwrap().push(fourth);
    each(&mut run["frameworks"]).for_each(|one| one["reps"].as_array_mut().unwrap().truncate(2));
    assert_says(&report(&run).0, &["too few samples to tell it from tester-army, argent and fourth."], &["fastest"]);
}
