//! The CPU gate between two runs: CPU time and peak memory per repetition, by their medians.

use timetrial::stats::gate::Finding;
use timetrial::stats::round;
use timetrial::text::bytes;

use super::baseline::Cost;

pub fn findings(a: &[Cost], b: &[Cost], limit: f64) -> Vec<Finding> {
    type Figure = (&'static str, fn(&Cost) -> Option<f64>, fn(f64) -> String);
    let figures: [Figure; 2] = [
        ("CPU-seconds per rep", |cost| cost.cpu_seconds_per_rep, |seconds| format!("{seconds:.2} s")),
        ("peak RSS", |cost| cost.rss_peak_bytes, bytes),
    ];
    let mut findings = Vec::new();
    for earlier in a {
        let id = &earlier.framework;
        let Some(later) = b.iter().find(|later| later.framework == *id) else {
            findings.push(Finding::Skipped(format!("{id} did not run in B")));
            continue;
        };
        findings.extend(figures.map(|(name, read, show)| {
            match (read(earlier).filter(|then| *then > 0.0), read(later)) {
                (Some(then), Some(now)) => {
                    let change = round(100.0 * (now - then) / then, 1);
                    let what = format!("{id} {name}: {} to {}, {change:+.1}% (limit +{limit}%)", show(then), show(now));
                    if change > limit { Finding::Regression(what) } else { Finding::Within(what) }
                }
                (None, _) => Finding::Unknown(format!("A has no {name} for {id}")),
                (_, None) => Finding::Unknown(format!("B has no {name} for {id}")),
            }
        }));
    }
    if findings.iter().all(|finding| matches!(finding, Finding::Skipped(_))) {
        findings.push(Finding::Unknown("no framework was measured in both".to_owned()));
    }
    findings
}
