//! Whether the tests of a repetition ran side by side.

use timetrial::stats::round;

use crate::parse::Reported;

/// Less than this is within the rounding of the reports' times.
const LEAST: f64 = 1.05;

/// How many tests ran at once on average, if any overlapped. Without start times, only durations that add up to more
/// than the whole run show it, and the figure is a floor.
pub fn parallelism(tests: &[Reported], wall_ms: f64) -> Option<f64> {
    let timed = || tests.iter().filter_map(|test| Some((test.started_ms, test.duration_ms.filter(|ms| *ms > 0.0)?)));
    let total: f64 = timed().map(|(_, ms)| ms).sum();
    let spans: Option<Vec<[f64; 2]>> = timed().map(|(start, ms)| start.map(|start| [start, start + ms])).collect();
    let share = total / spans.map_or(wall_ms, |spans| covered(spans).min(wall_ms));
    (timed().count() > 1 && share.is_finite() && (share >= LEAST || total > wall_ms)).then(|| round(share, 2))
}

/// The length of the union of the spans.
fn covered(mut spans: Vec<[f64; 2]>) -> f64 {
    spans.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let (mut length, mut reached) = (0.0, f64::MIN);
    for [start, end] in spans {
        length += (end - start.max(reached)).max(0.0);
        reached = reached.max(end);
    }
    length
}

#[cfg(test)]
mod tests {
    use super::parallelism;
    use crate::parse::Reported;
    use crate::results::TestStatus;

    #[test]
    fn overlap_shows_in_start_times_or_in_a_sum_above_the_whole() {
        let of = |tests: &[(Option<f64>, f64)], wall_ms| {
            let test = |&(started_ms, ms): &(Option<f64>, f64)| {
                let mut test = Reported::new("", TestStatus::Passed);
                (test.started_ms, test.duration_ms) = (started_ms, Some(ms));
                test
            };
            parallelism(&Vec::from_iter(tests.iter().map(test)), wall_ms)
        };
        assert_eq!(of(&[(Some(0.0), 100.0), (Some(100.0), 100.0)], 5000.0), None);
        assert_eq!(of(&[(Some(50.0), 100.0), (Some(0.0), 100.0), (Some(900.0), 50.0)], 5000.0), Some(1.25));
        assert_eq!(of(&[(None, 100.0), (None, 100.0)], 250.0), None);
        assert_eq!(of(&[(None, 100.0), (None, 100.0)], 125.0), Some(1.6));
    }
}
