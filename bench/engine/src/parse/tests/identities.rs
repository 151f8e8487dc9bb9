//! Titles, groups, files and projects, and reports as they arrive on standard output or in other encodings.

use super::{assert_has, fixture, parse, read_bytes, verdicts};
use crate::results::TestStatus::{Failed, Passed, Skipped};

#[test]
fn each_writer_of_junit_gives_the_same_title_and_group() {
    for (writer, suite, case) in [
        ("playwright", "name='todo.spec.js'", "name='todos › adds two' classname='todo.spec.js'"),
        ("vitest", "name='todo.test.ts'", "name='todos &gt; adds two' classname='todo.test.ts'"),
        ("node:test", "name='todos'", "name='adds two' classname='test'"),
        ("mocha", "name='Mocha Tests'", "name='adds two' classname='todos'"),
        ("mocha-junit-reporter", "name='todos'", "name='todos adds two' classname='adds two'"),
        ("jest-junit", "name='todos'", "name='todos adds two' classname='todos adds two'"),
    ] {
        let report = parse(&format!("<testsuite {suite} hostname='laptop'><testcase {case}/></testsuite>")).unwrap();
        let identity = &report.tests[0].identity;
        let found = (identity.group.as_deref(), identity.title.as_str(), identity.project.as_deref());
        assert_eq!(found, (Some("todos"), "adds two", None), "{writer}");
    }
}

#[test]
fn a_title_that_ends_with_its_class_or_holds_a_sign_stays_whole() {
    let report = parse(
        "<testsuite name='all'><testcase name='lists todos' classname='todos'/>\
         <testcase name='2 &gt; 1' classname='math'/></testsuite>",
    );
    let titles = Vec::from_iter(report.unwrap().tests.into_iter().map(|test| test.identity.title));
    assert_eq!(titles, ["lists todos", "2 > 1"]);
}

#[test]
fn jest_gives_verdicts_retries_and_files_that_did_not_load() {
    let report = parse(
        r#"{"testResults": [
          {"name": "/p/a.test.js", "status": "failed", "startTime": 1000, "assertionResults": [
            {"ancestorTitles": ["cart"], "title": "adds", "status": "passed", "duration": 5, "invocations": 2},
            {"ancestorTitles": [], "title": "pays", "status": "failed", "duration": 7, "failureMessages": ["no"]},
            {"ancestorTitles": [], "title": "later", "status": "todo", "duration": null}]},
          {"name": "/p/b.test.js", "status": "failed", "message": "Cannot find module", "assertionResults": []}]}"#,
    )
    .unwrap();
    let expected = [("cart › adds", Passed, Some(5.0)), ("pays", Failed, Some(7.0)), ("later", Skipped, None)];
    assert_eq!(verdicts(&report), expected);
    assert!(report.tests[0].retried && !report.tests[1].retried);
    assert_eq!(report.tests[1].started_ms, Some(1005.0));
    assert_has(&report.warnings[0], "/p/b.test.js failed: Cannot find module");
}

#[test]
fn printed_lines_around_a_report_are_ignored_and_a_second_report_is_not() {
    let json = std::fs::read_to_string(fixture("playwright/fault.json")).unwrap();
    let xml = "<testsuite><testcase name='a'/></testsuite>\n";
    for report in [json.as_str(), xml] {
        let noisy = format!("> shop@1.0.0 test\n{{ port: 3000 }}\n{{\"level\": 1}}\n1 < 2\n{report}\nDone in 3s.\n");
        assert_eq!(verdicts(&parse(&noisy).unwrap()), verdicts(&parse(report).unwrap()));
    }
    assert_has(&parse(&format!("{json}\n{json}")).unwrap_err(), "more than one report");
}

#[test]
fn xml_is_read_in_the_encoding_that_it_declares_and_a_stray_byte_is_a_warning() {
    let latin = b"<?xml version='1.0' encoding='ISO-8859-1'?><testsuite><testcase name='caf\xe9'/></testsuite>";
    assert_eq!(read_bytes(latin, None).unwrap().tests[0].name, "café");
    let mislabelled = "<?xml version='1.0' encoding='utf-16'?><testsuite><testcase name='café'/></testsuite>";
    assert_eq!(read_bytes(mislabelled.as_bytes(), None).unwrap().tests[0].name, "café");
    let stray = b"<testsuite><testcase name='a'><system-out>cut \xe2\x82</system-out></testcase></testsuite>";
    assert_has(&read_bytes(stray, None).unwrap().warnings[0], "not UTF-8");
}

#[test]
fn a_test_that_failed_every_attempt_has_the_duration_of_its_last() {
    let report = parse(
        "<testsuite><testcase name='a' time='0.2'><flakyFailure time='1.6'/></testcase>\
         <testcase name='b' time='1.5'><rerunError time='0.3'/><rerunError time='0.146'/><error/></testcase></testsuite>",
    );
    assert_eq!(verdicts(&report.unwrap()), [("a", Passed, Some(200.0)), ("b", Failed, Some(146.0))]);
}
