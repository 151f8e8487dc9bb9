//! Properties that hold for any input, tried on seeded random ones.

use quick_xml::escape::escape;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{fixture, parse, verdicts};
use crate::parse::{seconds, warden};
use crate::results::TestStatus;

const WHOLE_DOCUMENTS: [&str; 5] = [
    "playwright/verdicts.xml",
    "playwright/flaky.json",
    "tester-army/verdicts.json",
    "argent/invalid-flow.json",
    "argent/stream.ndjson",
];

fn content(name: &str) -> String {
    std::fs::read_to_string(fixture(name)).unwrap()
}

/// Writes a suite of random cases and suites, and notes the cases.
fn random_suite(rng: &mut ChaCha8Rng, depth: u32, cases: &mut Vec<(String, TestStatus, Option<f64>)>) -> String {
    const BODIES: [(&str, TestStatus); 5] = [
        ("<system-out><![CDATA[<testcase name='x'><failure/>]]></system-out>", TestStatus::Passed),
        ("<flakyFailure><error/></flakyFailure><!-- <failure/> -->", TestStatus::Passed),
        ("<skipped/>", TestStatus::Skipped),
        ("<skipped/><error/>", TestStatus::Failed),
        ("<failure>why</failure>", TestStatus::Failed),
    ];
    let mut xml = format!("<testsuite tests='{}'>", rng.random_range(0..9));
    for _ in 0..rng.random_range(1..5) {
        if depth > 0 && rng.random_bool(0.3) {
            xml += &random_suite(rng, depth - 1, cases);
            continue;
        }
        let name: String = (0..3).map(|_| ['a', '<', '&', '"', '\'', ' ', 'é', '🙂'].choose(rng).unwrap()).collect();
        let (ms, (body, status)) = (rng.random_range(0..1_000_000_u32), *BODIES.choose(rng).unwrap());
        xml += &format!("<testcase name='{}' time='{}.{:03}'>{body}</testcase>", escape(&name), ms / 1000, ms % 1000);
        cases.push((name, status, Some(f64::from(ms))));
    }
    xml + "</testsuite>"
}

#[test]
fn any_tree_of_suites_gives_back_its_cases_in_order() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..300 {
        let mut cases = Vec::new();
        let xml = random_suite(&mut rng, 4, &mut cases);
        let expected: Vec<_> = cases.iter().map(|(name, status, ms)| (name.as_str(), *status, *ms)).collect();
        assert_eq!(verdicts(&parse(&xml).unwrap()), expected, "{xml}");
    }
}

#[test]
fn any_time_survives_any_locale() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for _ in 0..2000 {
        let (thousands, units, millis) =
            (rng.random_range(0..30), rng.random_range(0..1000), rng.random_range(0..1000));
        let (group, point) =
            [("", "."), ("", ","), (",", "."), (".", ","), ("\u{a0}", ","), ("'", ".")].choose(&mut rng).unwrap();
        let whole = if thousands > 0 { format!("{thousands}{group}{units:03}") } else { units.to_string() };
        let written = format!("{whole}{point}{millis:03}");
        let ms = f64::from(thousands * 1_000_000 + units * 1000 + millis);
        assert_eq!(seconds::parse(&written).map(|time| time.ms), Some(ms), "{written}");
    }
}

#[test]
fn a_report_cut_anywhere_is_an_error() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for name in WHOLE_DOCUMENTS {
        let whole = content(name);
        let line_ends = whole.trim_end().match_indices('\n').map(|(at, _)| at + 1).rev().take(10);
        let anywhere: Vec<_> = (0..60).map(|_| rng.random_range(0..whole.trim_end().len())).collect();
        for cut in line_ends.chain(anywhere).map(|cut| whole.floor_char_boundary(cut)) {
            assert!(parse(&whole[..cut]).is_err(), "{name} cut at {cut}");
        }
    }
}

#[test]
fn a_damaged_report_is_refused_or_gives_sound_figures() {
    const DAMAGE: [&str; 12] = ["", "-", "9e99", "1e999", "null", "\"", "<", "&", "[", "}", "\\ud83d", "\x1b[1m"];
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    let mut read = 0;
    for name in WHOLE_DOCUMENTS.into_iter().chain(["warden/results.jsonl"]) {
        let whole = content(name);
        for _ in 0..100 {
            let from = whole.floor_char_boundary(rng.random_range(0..whole.len()));
            let to = whole.floor_char_boundary(from + rng.random_range(0..4));
            let Ok(report) = parse(&[&whole[..from], DAMAGE.choose(&mut rng).unwrap(), &whole[to..]].concat()) else {
                continue;
            };
            read += 1;
            assert!(!report.tests.is_empty());
            for test in report.tests {
                let mut figures = test.steps.iter().map(|step| step.ms).chain(test.duration_ms);
                assert!(figures.all(|ms| (0.0..1e12).contains(&ms)), "{name} at {from}");
                assert!(!test.error.unwrap_or_default().contains('\x1b'), "{name} at {from}");
            }
        }
    }
    assert!(read > 50, "only {read} damaged reports were still readable");
}

#[test]
fn untraced_time_equals_a_count_of_the_uncovered_milliseconds() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    for _ in 0..500 {
        let count = rng.random_range(0..8);
        let intervals: Vec<(i32, i32)> =
            (0..count).map(|_| (rng.random_range(0..150), rng.random_range(0..150))).collect();
        let free = (25..125).filter(|ms| !intervals.iter().any(|(from, to)| (from..to).contains(&ms))).count();
        let floats = intervals.iter().map(|(from, to)| (f64::from(*from), f64::from(*to))).collect();
        assert_eq!(warden::uncovered(25.0, 100.0, floats), free as f64, "{intervals:?}");
    }
}
