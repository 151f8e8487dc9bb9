//! What the tools really write.

use super::{assert_has, fixture, parse, verdicts};
use crate::parse::{Format, Report, Reported, read};
use crate::results::TestStatus::{self, Failed, Passed, Skipped, TimedOut};

fn report(name: &str) -> Report {
    read(&fixture(name), None).unwrap()
}

fn steps(test: &Reported) -> Vec<(&str, f64, TestStatus)> {
    test.steps.iter().map(|step| (step.label.as_str(), step.ms, step.status)).collect()
}

#[test]
fn one_fault_reads_alike_from_all_three_web_frameworks() {
    for (file, name, ms, step_count) in [
        ("playwright/fault.json", "add, complete and filter todos", 8196.0, 15),
        ("tester-army/fault.json", "add, complete and filter todos", 8220.0, 15),
        ("argent/fault.json", "todos-add-complete-filter", 17430.0, 47),
    ] {
        let report = report(file);
        assert_eq!(verdicts(&report), [(name, Failed, Some(ms))]);
        let test = &report.tests[0];
        assert_has(test.error.as_deref().unwrap(), "\"write e2e flows\"");
        assert_eq!(test.steps.len(), step_count);
        let failed: Vec<_> = test.steps.iter().filter(|step| step.status == Failed).collect();
        assert_eq!(failed.len(), 1);
        assert_has(&failed[0].label, "todo-title-todo-1");
        assert!(!test.retried && report.warnings.is_empty());
    }
}

#[test]
fn a_pass_on_retry_has_the_last_attempts_figures_and_is_flagged() {
    for (file, ms) in [("playwright/flaky.json", 966.0), ("tester-army/flaky.json", 1098.0)] {
        let report = report(file);
        assert_eq!(verdicts(&report), [("onboarding steps through to sign-in", Passed, Some(ms))]);
        let test = &report.tests[0];
        assert_eq!((test.retried, test.steps.len(), &test.error), (true, 9, &None));
    }
}

#[test]
fn a_filter_that_matched_nothing_is_an_error_in_the_tools_words() {
    for (file, cause) in [("playwright/no-match.json", "No tests found"), ("tester-army/no-match.json", "runnable")] {
        let error = read(&fixture(file), None).unwrap_err().to_string();
        assert_has(&error, "no-match.json: no test ran: ");
        assert_has(&error, cause);
    }
}

#[test]
fn playwright_verdicts_follow_what_each_test_expected() {
    let json = report("playwright/verdicts.json");
    assert_eq!(
        verdicts(&json),
        [
            ("skipped", Skipped, Some(0.0)),
            ("fails as expected", Passed, Some(13.0)),
            ("passes unexpectedly", Failed, Some(2.0)),
            ("too slow", TimedOut, Some(203.0)),
            ("group › nested steps", Passed, Some(11.0)),
        ]
    );
    assert_eq!(json.tests[1].error, None);
    assert_has(json.tests[2].error.as_deref().unwrap(), "expected to fail");
    assert_eq!(json.tests[4].steps.iter().map(|step| &step.label).collect::<Vec<_>>(), ["first", "second"]);
    assert_eq!(
        verdicts(&report("playwright/verdicts.xml")),
        [
            ("group › nested steps", Passed, Some(11.0)),
            ("skipped", Skipped, None),
            ("fails as expected", Passed, Some(13.0)),
            ("passes unexpectedly", Failed, Some(2.0)),
            ("too slow", Failed, Some(203.0)),
        ]
    );
}

#[test]
fn tester_army_members_of_a_serial_group_get_their_own_figures() {
    let json = report("tester-army/verdicts.json");
    assert_eq!(
        verdicts(&json),
        [
            ("in order opens", Passed, Some(657.0)),
            ("in order breaks", Failed, Some(572.0)),
            ("in order never starts", Skipped, Some(0.0)),
            ("too slow", TimedOut, Some(1576.0)),
        ]
    );
    assert_eq!(json.tests[0].steps[0].kind, "app.open");
    assert_eq!(json.tests[1].error.as_deref(), Some("expected 1 to be 2"));
    assert_has(json.tests[2].error.as_deref().unwrap(), "member 1 failed");
    assert_eq!(verdicts(&report("tester-army/verdicts.xml"))[1], ("in order > breaks [web]", Failed, Some(572.0)));
}

#[test]
fn tester_army_gives_model_tokens_and_artifacts() {
    let real = report("tester-army/fault.json");
    assert_eq!(real.model_tokens, Some(0));
    assert_eq!(real.tests[0].artifacts[1].kind, "screenshot");
    let screenshot = std::path::Path::new(&real.tests[0].artifacts[1].path);
    assert!(screenshot.starts_with(fixture("tester-army/results")) && screenshot.ends_with("001-failure.png"));

    let content = std::fs::read_to_string(fixture("tester-army/fault.json")).unwrap();
    assert_eq!(parse(&content.replace("\"modelTokens\": 0", "\"modelTokens\": 7")).unwrap().model_tokens, Some(7));
    assert_has(&parse(&content.replace("report-1", "report-2")).unwrap_err(), "schemaVersion is \"report-2\"");
}

#[test]
fn argent_is_read_from_a_folder_a_flow_or_a_stream() {
    const NAME: &str = "onboarding-steps-to-sign-in";
    let folder = report("argent/invalid-flow.json");
    assert_eq!(verdicts(&folder), [("broken", Failed, None), (NAME, Passed, Some(3649.0))]);
    assert_has(folder.tests[0].error.as_deref().unwrap(), "Unrecognized flow entry");
    assert_eq!(folder.tests[1].steps.iter().filter(|step| step.status == Skipped).count(), 16);
    assert_eq!(verdicts(&report("argent/one-flow.json")), [(NAME, Passed, Some(3636.0))]);
    assert_eq!(verdicts(&report("argent/stream.ndjson")), [(NAME, Passed, Some(3727.0))]);
}

#[test]
fn argent_flows_after_a_stopped_batch_are_skipped() {
    let report = parse(r#"{"flows": [{"path": "a.yaml", "status": "fail"}, {"path": "b.yaml", "status": "skip"}]}"#);
    assert_eq!(verdicts(&report.unwrap()), [("a", Failed, None), ("b", Skipped, None)]);
}

#[test]
fn agent_device_steps_come_from_the_last_attempt_and_are_labelled_from_the_script() {
    let report = read(&fixture("agent-device/junit.xml"), Some(Format::AgentDevice)).unwrap();
    assert_eq!(verdicts(&report), [("No Screen", Failed, Some(290.0)), ("only-waits", Passed, Some(59.0))]);
    let [failed, passed] = report.tests.as_slice() else { unreachable!() };
    assert_eq!((failed.retried, passed.retried), (true, false));
    assert_eq!(steps(failed), [("wait 10", 14.0, Passed), (r#"wait "id=\"welcome-screen\"" 100"#, 107.0, Failed)]);
    assert_eq!(steps(passed), [("wait 20", 23.0, Passed), ("wait 30", 32.0, Passed)]);
}

#[test]
fn warden_steps_and_untraced_time_come_from_the_trace() {
    let report = report("warden/results.jsonl");
    assert_eq!(
        verdicts(&report),
        [
            ("onboarding.e2e.ts › first run › reaches sign-in", Passed, Some(3000.0)),
            ("todos.e2e.ts › adds a todo", Failed, Some(5120.5)),
            ("settings.e2e.ts › signs out", TimedOut, Some(120_000.0)),
        ]
    );
    let traced = &report.tests[0];
    assert_eq!(steps(traced), [("app.open", 1000.0, Passed), ("tap welcome-next", 250.0, Failed)]);
    assert_eq!(traced.untraced_ms, Some(3000.0 - 200.0 - 1000.0 - 250.0));
    assert_eq!(report.tests[1].untraced_ms, None);
}

#[test]
fn inspect_prints_details_only_when_asked() {
    let report = report("argent/invalid-flow.json");
    assert_eq!(report.to_json(false)["tests"][0], serde_json::json!({"name": "broken", "status": "failed"}));
    assert_eq!(report.to_json(true)["tests"][1]["steps"][0]["kind"], "run");
}
