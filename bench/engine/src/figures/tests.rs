use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use timetrial::stats::Verdict;

use super::{Figures, Stats, warnings};
use crate::results::Results;

/// A repetition is its wall time and a letter for each test: `p`assed, `f`ailed or `t`imed out. The first is cold.
fn framework(id: &str, reps: &[(f64, &str)]) -> Value {
    let rep = |(position, (wall_ms, outcomes)): (usize, &(f64, &str))| {
        let test = |(number, outcome): (usize, char)| {
            let status = ["passed", "failed", "timed-out"]["pft".find(outcome).unwrap()];
            json!({ "id": format!("t{number}"), "nativeName": "", "status": status, "durationMs": wall_ms / 4.0 })
        };
        json!({
            "index": position + 1, "cold": position == 0, "wallMs": wall_ms, "wallSource": "harness", "startedAt": "",
            "rawArtifactDir": "", "tests": Vec::from_iter(outcomes.chars().enumerate().map(test))
        })
    };
    let reps = Vec::from_iter(reps.iter().enumerate().map(rep));
    json!({ "framework": id, "status": "ok", "phases": { "prepareMs": 50, "teardownMs": 5 }, "reps": reps })
}

fn passing(id: &str, times: &[f64]) -> Value {
    framework(id, &Vec::from_iter(times.iter().map(|ms| (*ms, "pp"))))
}

fn run(frameworks: &[Value]) -> Results {
    serde_json::from_value(json!({
        "schemaVersion": 1, "id": "run", "startedAt": "", "host": { "model": "", "cores": 2 },
        "device": { "platform": "web", "udid": "" },
        "app": { "bundleId": "", "appPath": "", "hash": "", "sha256": "", "bytes": 0 },
        "options": { "runs": 3, "retries": 0, "rebootBetween": false, "frameworks": [], "caffeinated": false },
        "frameworks": frameworks
    }))
    .unwrap()
}

fn stats(frameworks: &[Value]) -> Vec<Stats> {
    Figures::of(&run(frameworks)).entries.into_iter().map(|entry| entry.stats.unwrap()).collect()
}

#[test]
fn the_cold_rep_stays_out_of_warm_figures() {
    let stats = &stats(&[passing("a", &[3000.0, 1000.0, 1200.0])])[0];
    let warm = stats.warm_suite_wall.0.unwrap();
    assert_eq!((warm.n, warm.median, warm.p95), (2, 1100.0, 1200.0));
    assert_eq!(
        (stats.cold_suite_wall_ms, stats.cold_start_ms, stats.overhead_ms),
        (Some(3000.0), Some(1950.0), Some(550.0))
    );
}

#[test]
fn a_test_that_always_fails_is_not_flaky() {
    let [broken, flaky] = [["pf", "pt", "pf", "pf"], ["pp", "pp", "pf", "pp"]]
        .map(|reps| stats(&[framework("a", &reps.map(|outcomes| (9.0, outcomes)))]).remove(0));
    assert_eq!((broken.pass_rate, broken.flake_rate), (0.5, 0.0));
    assert_eq!((flaky.pass_rate, flaky.flake_rate, flaky.per_test["t1"].flake_rate), (0.875, 0.125, 0.25));
}

#[test]
fn a_failed_rep_is_no_sample_and_its_framework_is_never_the_fastest() {
    let all = stats(&[framework("quick", &[(100.0, "pp"), (100.0, "pp"), (1.0, "pf")]), passing("sound", &[400.0; 3])]);
    assert_eq!(all[0].warm_suite_wall.0.map(|dist| (dist.n, dist.median)), Some((1, 100.0)));
    assert_eq!([0, 1].map(|one| all[one].standing.unwrap().fastest), [false, true]);
    assert_eq!(["t0", "t1"].map(|test| all[0].per_test[test].standing.unwrap().fastest), [true, false]);
}

#[test]
fn outliers_drift_and_a_busy_host_are_warned_of_with_what_to_try() {
    let mut results = run(&[
        passing("spiky", &[100.0, 100.0, 101.0, 99.0, 180.0, 100.0]),
        passing("ageing", &[100.0, 100.0, 111.0, 120.0, 131.0, 140.0]),
        passing("steady", &[100.0, 100.0, 101.0, 99.0, 100.0, 100.0]),
    ]);
    results.host.cpu_pct_at_start = Some(80.0);
    let said = warnings(&Figures::of(&results));
    let starts = ["The host was busy at the start: 80%", "spiky: rep 5 is an outlier", "ageing: its times drift by +"];
    assert!(said.len() == 3 && said.iter().zip(starts).all(|(warning, start)| warning.starts_with(start)), "{said:#?}");
}

#[test]
fn whatever_the_reps_the_fastest_passed_everything_and_nobody_sound_beats_it() {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    for _ in 0..300 {
        let mut rep =
            || (rng.random_range(1.0..2000.0), ["pp", "pp", "pp", "pp", "pp", "pf", "tp"][rng.random_range(0..7)]);
        let results = run(&["a", "b", "c"].map(|id| framework(id, &[rep(), rep(), rep()])));
        let figures = Figures::of(&results);
        let standings = || figures.measured().filter_map(|(_, entry, stats)| Some((entry.failing(), stats.standing?)));
        let sound = figures.entries.iter().any(|entry| !entry.failing());
        assert_eq!(standings().filter(|(_, standing)| standing.fastest).count(), usize::from(sound));
        for (failing, standing) in standings() {
            assert!(if failing { !standing.fastest } else { standing.ratio >= 1.0 });
            let interval =
                standing.comparison.filter(|ratio| ratio.verdict == Verdict::Slower).and_then(|ratio| ratio.interval);
            assert!(interval.is_none_or(|[low, _]| low > 1.0));
        }
    }
}
