//! The figures of one repetition.

use crate::results::{Rep, TestResult, TestStatus};

fn ran(rep: &Rep) -> impl Iterator<Item = &TestResult> {
    rep.tests.iter().filter(|test| test.status != TestStatus::Skipped)
}

/// How many tests ran.
pub fn size(rep: &Rep) -> usize {
    ran(rep).count()
}

/// The summed durations of the tests that `which` picks, if each has one.
pub fn time_in(rep: &Rep, which: impl Fn(&str) -> bool) -> Option<f64> {
    ran(rep).filter(|test| which(&test.id)).map(|test| test.duration_ms).sum()
}

/// How many tests ran at once, if any overlapped. Durations that add up to more than the wall time show it too.
pub fn parallelism(rep: &Rep) -> Option<f64> {
    rep.parallelism.or_else(|| Some(time_in(rep, |_| true)? / rep.wall_ms).filter(|at_once| *at_once > 1.0))
}

/// The time outside the tests. Unknown if a test's duration is, if tests overlapped, or if other tests ran too.
pub fn overhead(rep: &Rep) -> Option<f64> {
    let in_tests = time_in(rep, |_| true)?;
    (rep.unselected_tests.is_none() && parallelism(rep).is_none()).then_some(rep.wall_ms - in_tests)
}

/// The framework's CPU time, in milliseconds.
pub fn cpu_ms(rep: &Rep) -> Option<f64> {
    Some(1e3 * rep.resources.as_ref()?.cpu_seconds?)
}

/// The CPU time of the framework, the device and the server, in milliseconds.
pub fn total_cpu_ms(rep: &Rep) -> Option<f64> {
    Some(1e3 * rep.resources.as_ref()?.used.total_cpu_seconds()?)
}

pub fn rss_peak(rep: &Rep) -> Option<f64> {
    Some(rep.resources.as_ref()?.rss_peak_bytes? as f64)
}
