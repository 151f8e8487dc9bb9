use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

/// Times around `centre` with 5% log-normal noise.
fn noisy(rng: &mut ChaCha8Rng, centre: f64, n: usize) -> Vec<f64> {
    (0..n).map(|_| centre * noise(rng, 0.05)).collect()
}

/// A log-normal factor around 1.
pub(super) fn noise(rng: &mut ChaCha8Rng, spread: f64) -> f64 {
    let normal = (-2.0 * (1.0 - rng.random::<f64>()).ln()).sqrt() * (std::f64::consts::TAU * rng.random::<f64>()).cos();
    (spread * normal).exp()
}

fn share_of_comparisons(slowdown: f64, n: usize, hit: impl Fn(Ratio) -> bool) -> f64 {
    let mut rng = ChaCha8Rng::seed_from_u64(n as u64);
    let mut compare = || Ratio::of(&noisy(&mut rng, 1000.0 * slowdown, n), &noisy(&mut rng, 1000.0, n)).unwrap();
    (0..2000).filter(|_| hit(compare())).count() as f64 / 2000.0
}

#[test]
fn identical_subjects_are_called_different_at_most_5_percent_of_the_time() {
    for n in [2, 4, 9] {
        let share = share_of_comparisons(1.0, n, |ratio| matches!(ratio.verdict, Verdict::Faster | Verdict::Slower));
        println!("{n} samples: {share}");
        // Two standard errors of a 5% share in 2,000 comparisons are 1%.
        assert!(share > 0.005 && share <= 0.06, "{n} samples: {share}");
    }
}

#[test]
fn a_20_percent_slowdown_is_caught_with_4_samples() {
    let share = share_of_comparisons(1.2, 4, |ratio| ratio.exceeds(0.0));
    println!("caught: {share}");
    assert!(share >= 0.9, "{share}");
}

#[test]
fn the_interval_is_the_one_worked_out_by_hand() {
    // Logs 1, 2, 3 against -1, 0, 1: a difference of 2, an error of sqrt(2/3), and t(4) = 2.776445.
    let ratio = Ratio::of(&[1.0, 2.0, 3.0].map(f64::exp), &[-1.0, 0.0, 1.0].map(f64::exp)).unwrap();
    assert_eq!(ratio.interval.unwrap().map(|end| round(end.ln(), 4)), [-0.267, 4.267]);
    assert_eq!((ratio.verdict, ratio.samples_needed), (Verdict::Unsure, Some(4)));
    // One sample, with t(2) = 4.302653 and an error of sqrt(1/3).
    assert_eq!(mean_interval(&[1.0, 2.0, 3.0].map(f64::exp)).unwrap().map(|end| round(end.ln(), 4)), [-0.4841, 4.4841]);
}

#[test]
fn each_verdict_is_reached() {
    let verdict = |subject: &[f64]| Ratio::of(subject, &[100.0, 101.0, 99.0]).map(|ratio| ratio.verdict);
    assert_eq!(verdict(&[50.0, 51.0]), Some(Verdict::Faster));
    assert_eq!(verdict(&[150.0, 150.0]), Some(Verdict::Slower));
    assert_eq!(verdict(&[101.0, 102.0, 101.5]), Some(Verdict::Equivalent));
    assert_eq!(verdict(&[500.0]), Some(Verdict::Unsure));
    assert_eq!([verdict(&[]), verdict(&[0.0, 1.0]), verdict(&[-1.0])], [None; 3]);
}

#[test]
fn swapping_the_sides_inverts_the_ratio_and_the_unit_does_not_matter() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for n in (2..8).cycle().take(200) {
        let (a, b) = (noisy(&mut rng, 105.0, n), noisy(&mut rng, 100.0, 9 - n));
        let in_seconds = |values: &[f64]| values.iter().map(|ms| ms / 1e3).collect::<Vec<_>>();
        let [low, high] = Ratio::of(&a, &b).unwrap().interval.unwrap();
        let [swapped_low, swapped_high] = Ratio::of(&in_seconds(&b), &in_seconds(&a)).unwrap().interval.unwrap();
        assert!((low * swapped_high - 1.0).abs() < 1e-6 && (high * swapped_low - 1.0).abs() < 1e-6);
        let dist = Dist::of(&a).unwrap();
        assert!(dist.min <= dist.median && dist.median <= dist.p95 && dist.p95 == dist.max);
    }
}

#[test]
fn figures_follow_their_definitions() {
    let dist = Dist::of(&[2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0]).unwrap();
    assert_eq!(dist, Dist { n: 8, median: 4.5, p95: 9.0, min: 2.0, max: 9.0, stddev: 2.0, cv_pct: 40.0 });
    assert_eq!(percentile(&(1..=20).map(f64::from).collect::<Vec<_>>(), 95), Some(19.0));
    assert_eq!((Dist::of(&[]), round(-785.5, 0)), (None, -785.0));
}

#[test]
fn outliers_and_drift_are_told_from_noise() {
    assert_eq!(outliers(&[100.0, 101.0, 160.0, 99.0]), [2]);
    assert_eq!(outliers(&[100.0, 100.0, 103.0, 100.0]), [0; 0]);
    assert_eq!(drift(&[100.0, 110.0, 121.0, 133.1]).map(|change| round(change, 3)), Some(0.331));
    assert_eq!(drift(&[100.0, 130.0, 90.0, 120.0]), None);
}
