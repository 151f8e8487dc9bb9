//! Checks `timetrial-bench inspect` against a folder of other people's reports and their `expected.json` files.
//!
//! `TIMETRIAL_DATA_DIR` names the folder, which holds `junit/`, `web-reporters/` and `bench/`. A relative path
//! starts at the workspace. Without it one ignored trial says so.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use libtest_mimic::{Arguments, Completion, Trial};
use serde_json::{Map, Value, json};

type Check = fn(&Path, &Value);

fn main() -> ExitCode {
    let data = env::var_os("TIMETRIAL_DATA_DIR").filter(|dir| !dir.is_empty());
    let skipped = || Trial::ignorable_test("reports", || Ok(Completion::ignored_with("TIMETRIAL_DATA_DIR is not set")));
    let trials = data.map_or_else(|| vec![skipped()], |dir| trials(&workspace().join(dir)));
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

fn trials(data: &Path) -> Vec<Trial> {
    let sets: [(&str, &str, Check); 3] =
        [("junit", "", check_totals), ("web-reporters", "", check_tests), ("bench", "/reporters", check_mobile)];
    let mut trials = Vec::new();
    for (set, pointer, check) in sets {
        let all = read_json(&data.join(set).join("expected.json"));
        for (file, expected) in all.pointer(pointer).and_then(Value::as_object).unwrap().clone() {
            let path = data.join(set).join(&file);
            trials.push(Trial::test(format!("{set}/{file}"), move || {
                check(&path, &expected);
                Ok(())
            }));
        }
    }
    trials
}

fn read_json(path: &Path) -> Value {
    timetrial::files::read_json(path).unwrap_or_else(|error| panic!("{error}"))
}

/// The tests that it printed, if it succeeded, and what it said on stderr.
fn inspect(report: &Path, flags: &[&str]) -> (Option<Vec<Value>>, String) {
    let program = env!("CARGO_BIN_EXE_timetrial-bench");
    let output = Command::new(program).arg("inspect").arg(report).args(flags).output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    match output.status.code() {
        Some(0) => (serde_json::from_slice::<Value>(&output.stdout).unwrap()["tests"].as_array().cloned(), stderr),
        Some(1) => (None, stderr),
        other => panic!("exit {other:?}: {stderr}"),
    }
}

fn tests_of(report: &Path, flags: &[&str]) -> Vec<Value> {
    let (tests, stderr) = inspect(report, flags);
    tests.unwrap_or_else(|| panic!("{stderr}"))
}

fn assert_refused(report: &Path, cause: &str) {
    let (tests, stderr) = inspect(report, &[]);
    assert_eq!(tests, None);
    assert!(stderr.contains(report.to_str().unwrap()) && stderr.contains(cause), "{stderr}");
}

/// Equal as JSON, where 5 and 5.0 are the same number.
#[track_caller]
fn assert_same(actual: &Value, expected: &Value, what: &str) {
    fn floats(value: &Value) -> Value {
        match value {
            Value::Number(number) => json!(number.as_f64()),
            Value::Array(items) => items.iter().map(floats).collect(),
            Value::Object(fields) => fields.iter().map(|(key, value)| (key.clone(), floats(value))).collect(),
            other => other.clone(),
        }
    }
    assert_eq!(floats(actual), floats(expected), "{what}");
}

fn count(items: &[Value], status: &str) -> usize {
    items.iter().filter(|item| item["status"] == status).count()
}

fn sum(items: &[Value], key: &str) -> f64 {
    items.iter().filter_map(|item| item[key].as_f64()).sum()
}

fn check_totals(report: &Path, expected: &Value) {
    if let Some(error) = expected["error"].as_str() {
        return assert_refused(report, if error == "truncated" { "cut off" } else { "no test ran: " });
    }
    let tests = tests_of(report, &[]);
    assert_eq!(tests.len(), expected["tests"]);
    for status in ["passed", "failed", "skipped"] {
        assert_eq!(count(&tests, status), expected[status], "{status}");
    }
    let seconds = sum(&tests, "durationMs") / 1000.0;
    assert!((seconds - expected["seconds"].as_f64().unwrap()).abs() < 1e-6, "{seconds} s");
}

fn check_tests(report: &Path, expected: &Value) {
    let format = report.parent().and_then(Path::file_name).and_then(OsStr::to_str).unwrap();
    match expected["error"].as_str() {
        Some(cause) => assert_refused(report, cause),
        None => {
            assert_same(&tests_of(report, &[]).into(), &expected["tests"], "by content");
            assert_same(&tests_of(report, &["--format", format]).into(), &expected["tests"], "with --format");
        }
    }
}

fn check_mobile(file: &Path, expected: &Value) {
    match (expected["framework"].as_str().unwrap(), expected.get("steps").is_some()) {
        ("detox", _) => check_jest(file, expected),
        // Maestro's commands are no format of ours, and must not be mistaken for one.
        ("maestro", true) => assert_refused(file, "neither JUnit XML nor"),
        ("maestro", false) => check_report(file, "junit", expected),
        (framework, false) => check_report(file, framework, expected),
        (framework, true) => check_steps(file, framework, expected),
    }
}

/// The expected names are titles alone, and ours start with their groups.
fn check_jest(report: &Path, expected: &Value) {
    let wanted = expected["tests"].as_array().unwrap();
    if wanted.is_empty() {
        return assert_refused(report, "no test ran");
    }
    let (tests, stderr) = inspect(report, &[]);
    let tests = tests.expect(&stderr);
    assert_eq!(tests.len(), wanted.len());
    for (test, wanted) in tests.iter().zip(wanted) {
        assert_eq!(test["name"].as_str().unwrap().rsplit(" › ").next(), wanted["nativeName"].as_str());
        for key in ["status", "durationMs"] {
            assert_same(&test[key], &wanted[key], key);
        }
    }
}

fn check_report(report: &Path, format: &str, expected: &Value) {
    let (tests, stderr) = inspect(report, &["--details", "--format", format]);
    let (tests, wanted) = (tests.expect(&stderr), expected["tests"].as_array().unwrap());
    assert_eq!(stderr.matches("skipped line").count() as u64, expected["invalidLines"].as_u64().unwrap_or(0));
    assert_eq!(tests.len(), wanted.len());
    let manifest = read_json(&workspace().join("suites/manifest.json"));
    let canonical: &Map<_, _> = manifest["tests"].as_object().unwrap();
    // Maestro names its flows as Argent does.
    let names_of = if format == "junit" { "argent" } else { format };
    for (test, wanted) in tests.iter().zip(wanted) {
        let steps = test["steps"].as_array().unwrap();
        let id = canonical.iter().find(|(_, entry)| entry["native"][names_of] == test["name"]).map(|(id, _)| id);
        let actual = json!({
            "nativeName": test["name"], "id": id, "status": test["status"], "durationMs": test["durationMs"],
            "error": test["error"], "stepCount": steps.len(), "stepMsTotal": sum(steps, "ms"),
            "stepsFailed": count(steps, "failed"), "stepsSkipped": count(steps, "skipped"),
        });
        assert_same(&actual["error"], &wanted["error"], "error");
        for (key, value) in wanted.as_object().unwrap() {
            assert_same(&actual[key], value, &format!("{key} of {}", test["name"]));
        }
    }
}

fn check_steps(file: &Path, framework: &str, expected: &Value) {
    let folder = tempfile::tempdir().unwrap();
    let (report, steps_file) = surround(folder.path(), framework, expected);
    fs::create_dir_all(steps_file.parent().unwrap()).unwrap();
    fs::copy(file, &steps_file).unwrap();
    let flags = ["--details", "--format", framework];
    let (tests, stderr) = inspect(&report, &flags);
    let test = &tests.expect(&stderr)[0];
    let steps = test["steps"].as_array().unwrap().iter();
    let rows: Value = steps.map(|step| json!([step["kind"], step["label"], step["ms"], step["status"]])).collect();
    assert_same(&rows, &expected["steps"], "steps");
    assert_same(&test["untracedMs"], &expected["untracedMs"], "untracedMs");
    assert_eq!(stderr.matches("skipped line").count() as u64, expected["invalidLines"].as_u64().unwrap_or(0));

    if let Some(lines) = expected["scriptLines"].as_array() {
        let script: Vec<_> = (1..100).map(|line| format!("  {line}")).collect();
        fs::write(steps_file.with_file_name("replay.ad"), script.join("\n")).unwrap();
        let steps = tests_of(&report, &flags)[0]["steps"].as_array().cloned().unwrap();
        let labels: Vec<_> = steps.iter().map(|step| step["label"].as_str().unwrap()).collect();
        assert_eq!(labels, lines.iter().map(Value::to_string).collect::<Vec<_>>());
    }
}

/// Writes a report of one test. Gives its path, and where that test's steps belong.
fn surround(folder: &Path, framework: &str, expected: &Value) -> (PathBuf, PathBuf) {
    let (content, steps_file) = if framework == "warden" {
        let test = &expected["forTest"];
        let line = json!({
            "file": "a.e2e.ts", "title": ["a"], "status": "passed", "artifacts": {"dir": "a"},
            "startedAt": test["startedAt"], "durationMs": test["durationMs"],
        });
        (line.to_string(), "a/trace.jsonl")
    } else {
        let junit = "<testsuite><testcase name='a.ad'/></testsuite>";
        (junit.to_owned(), "artifacts/run/suite__a.ad/attempt-1/replay-timing.ndjson")
    };
    fs::write(folder.join("report"), content).unwrap();
    (folder.join("report"), folder.join(steps_file))
}
