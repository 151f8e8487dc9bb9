use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::stats::tests::noise;
use crate::stats::usual_ranges;

const SUITES: Rule = Rule {
    column: "Framework",
    unit: Unit::Millis,
    measure: "as long",
    family: Family::Wholes,
    limit: Some(0.0),
    least: 0.0,
};
const TESTS: Rule = Rule { column: "Test", family: Family::Parts, limit: Some(20.0), least: 5.0, ..SUITES };
const TRIALS: usize = 1000;

fn history(earlier: usize) -> History {
    let run =
        |night: usize| Run { date: format!("night {night}"), commit: Some(format!("c{night}")), role: Role::Usual };
    History { earlier: (0..earlier).map(run).collect(), now: run(earlier) }
}

fn figure(mut nights: Vec<Vec<f64>>) -> Figure {
    let now = nights.pop().unwrap();
    Figure { table: "table".into(), name: "it".into(), subject: "it".into(), earlier: nights, now }
}

/// Four samples a night around each of these times, 3% apart.
fn measured(rng: &mut ChaCha8Rng, times: impl IntoIterator<Item = f64>) -> Figure {
    figure(times.into_iter().map(|time| (0..4).map(|_| time * noise(rng, 0.03)).collect()).collect())
}

fn nights(rng: &mut ChaCha8Rng, count: usize) -> Vec<f64> {
    (0..count).map(|_| 1000.0 * noise(rng, 0.1)).collect()
}

fn judged(history: &History, times: &[f64]) -> Comparison {
    let figures = [measured(&mut ChaCha8Rng::seed_from_u64(0), times.iter().copied())];
    let mut comparison = history.comparison("b");
    history.judge(&Rule { limit: Some(10.0), ..SUITES }, &figures, &mut comparison);
    comparison.trends = history.trends(&SUITES, &figures);
    comparison
}

/// The share of eleventh nights that fail, when the first framework's suite and its first test take so much longer.
/// With `shared`, a night is slow for all frameworks at once, as on one machine.
fn failing_share(frameworks: usize, shared: bool, suite: f64, test: f64) -> f64 {
    let (mut rng, history) = (ChaCha8Rng::seed_from_u64(frameworks as u64), history(10));
    let mut fails = || {
        let machine = nights(&mut rng, 11);
        let (mut suites, mut tests) = (Vec::new(), Vec::new());
        for _ in 0..frameworks {
            let times = if shared { machine.clone() } else { nights(&mut rng, 11) };
            suites.push(measured(&mut rng, times.clone()));
            tests.extend((0..8).map(|_| measured(&mut rng, times.clone())));
        }
        suites[0].now.iter_mut().for_each(|time| *time *= suite);
        tests[0].now.iter_mut().for_each(|time| *time *= test);
        let mut comparison = history.comparison("b");
        history.judge(&SUITES, &suites, &mut comparison);
        history.judge(&TESTS, &tests, &mut comparison);
        comparison.outcome() != Outcome::Pass
    };
    let share = (0..TRIALS).filter(|_| fails()).count() as f64 / TRIALS as f64;
    println!("{frameworks} frameworks, shared nights: {shared}, suite ×{suite}, one test ×{test}: {share} fail");
    share
}

const SETTINGS: [(usize, bool); 3] = [(1, true), (3, true), (3, false)];

#[test]
fn at_most_5_percent_of_quiet_nights_fail() {
    assert!(SETTINGS.map(|(count, shared)| failing_share(count, shared, 1.0, 1.0)).iter().all(|share| *share <= 0.05));
}

#[test]
fn a_suite_that_is_50_percent_slower_is_caught() {
    assert!(SETTINGS.map(|(count, shared)| failing_share(count, shared, 1.5, 1.0)).iter().all(|share| *share >= 0.9));
}

#[test]
fn one_test_at_two_and_a_half_times_is_caught() {
    assert!(SETTINGS.map(|(count, shared)| failing_share(count, shared, 1.0, 2.5)).iter().all(|share| *share >= 0.9));
}

/// The share of histories in which a trend is reported on one of these nights, counted from where the creep starts.
fn reported_share(calm: usize, creep: f64, on: &[usize], is: fn(&Trend) -> bool) -> f64 {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let mut reported = || {
        let nights = nights(&mut rng, calm + 20).into_iter().enumerate();
        let times = Vec::from_iter(nights.map(|(night, time)| time * creep.powi(night.saturating_sub(calm) as i32)));
        on.iter().map(|night| calm + night).any(|runs| {
            let figure = figure(times[..runs].iter().map(|time| vec![*time]).collect());
            history(runs - 1).trends(&SUITES, &[figure]).iter().any(is)
        })
    };
    let share = (0..TRIALS).filter(|_| reported()).count() as f64 / TRIALS as f64;
    println!("{calm} calm nights, then 20 at ×{creep}: {share} reported");
    share
}

#[test]
fn a_creep_of_2_percent_is_reported_within_twenty_nights_and_a_calm_is_not() {
    let creeps = |calm| reported_share(calm, 1.02, &[20, 19, 18, 17, 16, 15], |trend| trend.kind == Move::Creep);
    assert!(creeps(0) >= 0.9 && creeps(10) >= 0.9);
    assert!(reported_share(10, 1.0, &[20], |_| true) <= 0.03);
}

#[test]
fn a_change_of_level_is_named_by_its_commit_and_is_no_creep() {
    let comparison = judged(&history(13), &[[1000.0; 9].as_slice(), &[1400.0; 5]].concat());
    let [trend] = &comparison.trends[..] else { panic!("{:?}", comparison.trends) };
    assert_eq!((trend.kind, trend.commit.as_deref()), (Move::LevelChange, Some("c9")));
    assert!((trend.factor - 1.4).abs() < 0.05 && trend.text.contains("commit c8 (night 8)"), "{trend:?}");
}

#[test]
fn neither_a_gain_nor_one_bad_night_in_the_history_blinds_the_gate() {
    let gain = [[2000.0; 6].as_slice(), &[1000.0; 4], &[1300.0]].concat();
    assert_eq!(judged(&history(10), &gain).outcome(), Outcome::Regression);
    let bad_night = judged(&history(10), &[[1000.0; 4].as_slice(), &[3000.0], &[1000.0; 5], &[1300.0]].concat());
    assert_eq!(bad_night.outcome(), Outcome::Regression);
    assert!(bad_night.remarks[0].contains("commit c4 (night 4) is an outlier"));
}

#[test]
fn a_short_history_gates_too() {
    for runs in 1..5 {
        let ending = |now: f64| judged(&history(runs), &[vec![1000.0; runs], vec![now]].concat()).outcome();
        assert_eq!([ending(1000.0), ending(1320.0)], [Outcome::Pass, Outcome::Regression], "{runs} runs");
    }
}

#[test]
fn a_slowdown_fails_until_it_is_accepted_and_a_further_one_fails_again() {
    let mut history = history(12);
    let ending =
        |history: &History, now: f64| judged(history, &[[1000.0; 8].as_slice(), &[1400.0; 4], &[now]].concat());
    history.earlier[8..].iter_mut().for_each(|run| run.role = Role::Rejected);
    let rejected = ending(&history, 1400.0);
    assert_eq!((rejected.outcome(), rejected.trends[0].commit.as_deref()), (Outcome::Regression, Some("c8")));
    history.earlier[11].role = Role::Accepted;
    assert_eq!([1400.0, 1900.0].map(|now| ending(&history, now).outcome()), [Outcome::Pass, Outcome::Regression]);
}

#[test]
fn what_was_not_measured_is_no_pass_and_what_rounds_to_zero_is_no_failure() {
    let ending = |earlier: &[f64], now: &[f64]| {
        let (history, mut comparison) = (history(6), Comparison::default());
        history.judge(&TESTS, &[figure([vec![earlier.to_vec(); 6], vec![now.to_vec()]].concat())], &mut comparison);
        comparison.outcome()
    };
    assert_eq!([ending(&[100.0], &[]), ending(&[], &[100.0])], [Outcome::CannotJudge; 2]);
    assert_eq!([ending(&[0.0], &[2.0]), ending(&[0.0], &[200.0])], [Outcome::Pass, Outcome::Regression]);
}

#[test]
fn the_markdown_of_thousands_of_tests_fits_a_comment_and_keeps_the_one_that_rose() {
    let (mut rng, history) = (ChaCha8Rng::seed_from_u64(3), history(5));
    let mut tests: Vec<Figure> = (0..2000).map(|_| measured(&mut rng, [100.0; 6])).collect();
    (tests[1500].name, tests[1500].now) = ("the <slow> one".to_owned(), vec![900.0]);
    let mut comparison = history.comparison("b");
    history.judge(&TESTS, &tests, &mut comparison);
    let page = comparison.markdown();
    assert!(page.len() < 65_536 && page.starts_with("# Regression") && page.contains("| the &lt;slow> one |"));
}

#[test]
fn the_usual_range_holds_most_runs_and_follows_a_new_level() {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    let times =
        nights(&mut rng, 200).into_iter().enumerate().map(|(night, time)| time * if night < 100 { 1.0 } else { 3.0 });
    let times: Vec<Option<f64>> = times.map(Some).collect();
    let ranges = usual_ranges(&times, &[]);
    let inside = times
        .iter()
        .zip(&ranges)
        .filter(|(time, range)| range.is_some_and(|[low, high]| (low..high).contains(&time.unwrap())));
    assert!((180..=198).contains(&inside.count()) && ranges[0].unwrap()[1] < ranges[199].unwrap()[0]);
    assert_eq!(usual_ranges(&times[..3], &[]), [None; 3]);
}
