//! Faults that report parsers are known for, each with a small input of its kind.

use super::{assert_has, fixture, parse, read_bytes, verdicts};
use crate::parse::{Format, Report};
use crate::results::TestStatus::{Failed, Passed, Skipped};

const WARDEN_PASS: &str = r#"{"file": "a.e2e.ts", "title": ["t"], "status": "passed"}"#;

fn suite(cases: &str) -> Report {
    parse(&format!("<testsuite>{cases}</testsuite>")).unwrap()
}

fn timed(time: &str) -> Report {
    suite(&format!("<testcase name='a' time='{time}'/>"))
}

#[test]
fn times_are_read_in_any_locale() {
    for (time, ms) in [
        ("1,024.12", 1_024_120.0),
        ("1.024,12", 1_024_120.0),
        ("1\u{202f}024,12", 1_024_120.0),
        ("1,024,000", 1_024_000_000.0),
        ("0,160", 160.0),
        ("12,5", 12_500.0),
        ("1.005", 1005.0),
        ("1.7e-05", 0.017),
        (" .5 ", 500.0),
    ] {
        let report = timed(time);
        assert_eq!((report.tests[0].duration_ms, report.warnings), (Some(ms), vec![]), "{time}");
    }
}

#[test]
fn a_lone_comma_before_three_digits_is_a_decimal_mark_with_a_warning() {
    let report = timed("1,234");
    assert_eq!(report.tests[0].duration_ms, Some(1234.0));
    assert_has(&report.warnings[0], "time=\"1,234\" is ambiguous");
}

#[test]
fn a_time_that_is_no_number_leaves_the_verdict_and_no_duration() {
    for time in ["NaN", "inf", "80.8us", "-1", "1e300", "1e12", "1.2.3", "1,2,3", "00:01"] {
        let report = timed(time);
        assert_eq!(verdicts(&report), [("a", Passed, None)], "{time}");
        assert_eq!(report.warnings.len(), 1, "{time}");
    }
    assert_eq!(verdicts(&suite("<testcase name='a'><failure/></testcase>")), [("a", Failed, None)]);
}

#[test]
fn cases_in_nested_suites_count_once() {
    let report = suite("<testcase name='a'/><testsuite tests='9'><testcase name='b'/><testcase name='c'/></testsuite>");
    assert_eq!(verdicts(&report), [("a", Passed, None), ("b", Passed, None), ("c", Passed, None)]);
}

#[test]
fn control_characters_cost_neither_the_report_nor_the_failure() {
    let report = suite(
        "<testcase name='a'><failure>\x1b[31mred\x1b[0m &#27;[32mgreen &lt;<![CDATA[b>]]> R&D &#0;</failure>\
         <system-out>&#27;[32m\0</system-out></testcase>\
         <testcase name='b'><error message='&#x1B;[1mbold&#10;next'>trace</error></testcase>",
    );
    assert_eq!(verdicts(&report), [("a", Failed, None), ("b", Failed, None)]);
    assert_eq!(report.tests[0].error.as_deref(), Some("red green <b> R&D &#0;"));
    assert_eq!(report.tests[1].error.as_deref(), Some("bold\nnext"));
}

#[test]
fn half_an_emoji_in_a_message_does_not_cost_the_report() {
    let report = parse(r#"{"flows": [{"path": "a.yaml", "error": "cut at \ud83d"}]}"#).unwrap();
    assert_has(report.tests[0].error.as_deref().unwrap(), "cut at \u{fffd}");
}

#[test]
fn byte_order_marks_and_crlf_change_nothing() {
    for name in ["playwright/verdicts.xml", "playwright/fault.json", "argent/stream.ndjson", "warden/results.jsonl"] {
        let content = std::fs::read_to_string(fixture(name)).unwrap();
        let marked = format!("\u{feff}{}", content.replace('\n', "\r\n"));
        let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let clean = read_bytes(content.as_bytes(), None).unwrap();
        for saved in [marked.as_bytes(), &utf16] {
            let report = read_bytes(saved, None).unwrap();
            assert_eq!(verdicts(&report), verdicts(&clean), "{name}");
            assert!(report.tests.iter().zip(&clean.tests).all(|(a, b)| a.error == b.error), "{name}");
        }
    }
}

#[test]
fn retries_are_flagged_and_are_neither_tests_nor_failures() {
    let report = parse(
        "<testsuite tests='5' failures='3'><testcase name='a'><flakyFailure message='once'/></testcase>\
         <testcase name='b'><failure message='first'/><rerunFailure message='again'/></testcase></testsuite>",
    );
    let report = report.unwrap();
    assert_eq!(verdicts(&report), [("a", Passed, None), ("b", Failed, None)]);
    assert!(report.tests.iter().all(|test| test.retried));
    assert_eq!((&report.tests[0].error, report.tests[1].error.as_deref()), (&None, Some("first")));
}

#[test]
fn a_later_pass_of_the_same_name_does_not_hide_a_failure() {
    let report =
        suite("<testcase classname='A' name='login'><failure/></testcase><testcase classname='B' name='login'/>");
    assert_eq!(verdicts(&report), [("login", Failed, None), ("login", Passed, None)]);
}

#[test]
fn an_empty_or_cut_off_report_is_an_error_that_names_the_file() {
    for (content, cause) in [
        ("", "the report is empty"),
        ("\u{feff} \r\n", "the report is empty"),
        ("<testsuites/>", "no test ran"),
        ("<testsuites><testsuite><testcase name='a'/></testsuite>", "cut off: <testsuites> is never closed"),
        ("<testsuites>\n<testcase name='a'/>\n<testc", "line 3: it is cut off"),
        (r#"{"flows": []}"#, "no test ran"),
        (r#"{"flows": [{"path": "a.yaml"}"#, "cut off"),
        (r#"{"event": "progress", "data": {}}"#, "cut off"),
        (&format!("{WARDEN_PASS}\n{{\"file\": \"b"), "cut off"),
    ] {
        let error = read_bytes(content.as_bytes(), None).unwrap_err();
        assert_has(&error, "report.out: ");
        assert_has(&error, cause);
    }
}

#[test]
fn a_failure_wins_over_a_skip_and_the_status_attribute_counts() {
    let report = suite(
        "<testcase name='a'><failure/><skipped/></testcase><testcase name='b' status='disabled'/>\
         <testcase name='c' status='FAILED'/><testcase name='d' status='run'/>",
    );
    assert_eq!(
        verdicts(&report),
        [("a", Failed, None), ("b", Skipped, None), ("c", Failed, None), ("d", Passed, None)]
    );
}

#[test]
fn an_error_outside_any_test_is_quoted() {
    for stray in ["<error message='no browser'/>", "<testcase name=''><failure message='no browser'/></testcase>"] {
        assert_eq!(parse(&format!("<testsuite>{stray}</testsuite>")).unwrap_err(), "no test ran: no browser");
        assert_eq!(suite(&format!("<testcase name='a'/>{stray}")).warnings, ["error outside any test: no browser"]);
    }
}

#[test]
fn a_stray_line_in_wardens_results_is_skipped_with_a_warning() {
    let report = parse(&format!("{WARDEN_PASS}\nnoise\n\n{WARDEN_PASS}\n")).unwrap();
    assert_eq!((report.tests.len(), report.warnings.len()), (2, 1));
    assert_has(&report.warnings[0], "skipped line 2");
}

#[test]
fn another_format_is_refused_by_name() {
    assert_has(&parse("TAP version 13\nok 1 - a\n").unwrap_err(), "neither JUnit XML nor");
    assert_has(&parse(r#"{"suites": [], "capabilities": {}}"#).unwrap_err(), "neither JUnit XML nor");
    let playwright = std::fs::read(fixture("playwright/fault.json")).unwrap();
    assert_has(&read_bytes(&playwright, Some(Format::TesterArmy)).unwrap_err(), "no usable tester-army report");
}

#[test]
fn nesting_size_and_messages_are_limited() {
    assert_has(&parse(&"<testsuite>".repeat(100_000)).unwrap_err(), "nested more than 128 deep");
    let (open, close) = (r#"{"title": "", "suites": ["#.repeat(10_000), "]}".repeat(10_000));
    let deep = format!(r#"{{"stats": 0, "errors": [], "suites": [{open}{close}]}}"#);
    assert_has(&parse(&deep).unwrap_err(), "recursion limit");

    let huge = tempfile::NamedTempFile::new().unwrap();
    huge.as_file().set_len(timetrial::files::MAX_BYTES + 1).unwrap();
    assert_has(&crate::parse::read(huge.path(), None).unwrap_err().to_string(), "larger than the limit");

    let report =
        suite(&format!("<testcase name='a' time='?'><failure>{}</failure></testcase>", "x".repeat(9000)).repeat(30));
    assert_eq!(report.tests[0].error.as_deref().unwrap().chars().count(), 4001);
    assert_eq!(report.warnings[20..], ["and 10 more"]);
}

#[test]
fn declared_entities_are_not_expanded() {
    let xml = "<!DOCTYPE t [<!ENTITY big 'boom'>]><testsuite><testcase name='&big;'><failure>&big;</failure></testcase></testsuite>";
    let report = parse(xml).unwrap();
    assert_eq!((report.tests[0].name.as_str(), report.tests[0].error.as_deref()), ("&big;", Some("&big;")));
}
