//! Single figures in words, as every table and chart has them.

use timetrial::stats::{Ratio, Verdict};
use timetrial::text::{bytes, count, millis, percent};

use crate::figures::{Entry, Figures, Gap, Part, Standing, TestStats};
use crate::results::{Footprint, Residue, Results};

pub fn seconds(value: f64) -> String {
    format!("{value:.2} s")
}

pub fn times(ratio: f64) -> String {
    format!("{ratio:.2}×")
}

/// As in `1.40–1.66`.
pub fn interval(ratio: &Ratio) -> Option<String> {
    ratio.interval.map(|[low, high]| format!("{low:.2}–{high:.2}"))
}

/// As in `1.52× (1.40–1.66)`.
pub fn ratio(standing: &Standing) -> String {
    let interval = standing.comparison.as_ref().and_then(interval).map(|interval| format!(" ({interval})"));
    times(standing.ratio) + &interval.unwrap_or_default()
}

/// A ratio's verdict; if it is unsure, with the option that would settle it.
pub fn verdict(ratio: &Ratio, results: &Results) -> String {
    let by_rounds = results.method.as_ref().is_some_and(|method| method.rounds.len() > 1);
    let option =
        |samples: usize| if by_rounds { format!("--rounds {samples}") } else { format!("--runs {}", samples + 1) };
    match (ratio.verdict, ratio.interval, ratio.samples_needed) {
        (Verdict::Unsure, None, _) => format!("unsure: an interval needs {}", option(2)),
        (Verdict::Unsure, _, Some(samples)) => format!("unsure: about {} would settle it", option(samples)),
        (Verdict::Unsure, _, None) => "unsure: too close for more runs to settle".to_owned(),
        (verdict, ..) => verdict.to_string(),
    }
}

/// As in `most of the gap is typing: 10.10 s against 400 ms`.
pub fn gap(Gap { part, slower_ms, faster_ms, share }: Gap) -> String {
    let how_much = if share > 0.5 { "most" } else { "the largest part" };
    let what = part.map_or("inside the tests", Part::name);
    format!("{how_much} of the gap is {what}: {} against {}", millis(slower_ms), millis(faster_ms))
}

/// A framework's standing, if it has a rank and a rival.
pub fn contested(figures: &Figures<'_>, entry: &Entry<'_>) -> Option<Standing> {
    entry.stats.as_ref()?.standing.filter(|_| !entry.failing() && figures.ranked().len() > 1)
}

/// Below zero the cold repetition was the faster one, which shows noise or drift and no cost.
pub fn cold_start(ms: f64) -> String {
    if ms < 0.0 { format!("none ({})", millis(ms)) } else { millis(ms) }
}

/// As in `3.87 s, n=4, 1.23× (1.10–1.37) slower`.
pub fn test(figures: &Figures<'_>, id: &str, test: &TestStats) -> String {
    let timed = |entry: &&Entry<'_>| entry.stats.as_ref().and_then(|stats| stats.per_test.get(id)?.standing).is_some();
    let standing = test.standing.filter(|_| !test.failing && figures.entries.iter().filter(timed).count() > 1);
    let mut parts = Vec::from_iter(test.duration.0.map(|dist| format!("{}, n={}", millis(dist.median), dist.n)));
    parts.extend(standing.map(|standing| match standing.comparison {
        _ if standing.fastest => "lowest".to_owned(),
        Some(comparison) => format!("{} {}", ratio(&standing), comparison.verdict),
        None => times(standing.ratio),
    }));
    if parts.is_empty() || test.failing || test.flake_rate > 0.0 {
        parts.push(outcome(test));
    }
    parts.join(", ")
}

/// As in `passed`, `skipped` or `✗ 50% passed, flaky`.
pub fn outcome(test: &TestStats) -> String {
    let flaky = if test.flake_rate > 0.0 { ", flaky" } else { "" };
    match test.pass_rate {
        None => "skipped".to_owned(),
        Some(rate) if test.failing => format!("✗ {} passed{flaky}", percent(rate)),
        Some(_) => format!("passed{flaky}"),
    }
}

/// As in `1 process, 2 folders`. It is `none` only if folders were looked at too.
pub fn residue(left: &Residue) -> String {
    let processes = match left.processes.len() {
        1 => Some("1 process".to_owned()),
        number => (number > 0).then(|| format!("{number} processes")),
    };
    let some = |number: usize, noun: &str| (number > 0).then(|| count(number, noun));
    let found = [processes, some(left.driver_apps.len(), "app"), some(left.paths.len(), "folder")];
    match (Vec::from_iter(found.into_iter().flatten()).join(", "), left.paths_grown()) {
        (found, Some(_)) if found.is_empty() => "none".to_owned(),
        (found, Some(_)) => found,
        (found, None) if found.is_empty() => "0 processes; folders not checked".to_owned(),
        (found, None) => format!("{found}; folders not checked"),
    }
}

/// As in `169 lines, 142.8 MB`.
pub fn footprint(footprint: &Footprint) -> Option<String> {
    let lines = (footprint.test_source_loc > 0).then(|| count(footprint.test_source_loc as usize, "line"));
    let size = installed_bytes(footprint).map(bytes);
    Some(Vec::from_iter(lines.into_iter().chain(size)).join(", ")).filter(|words| !words.is_empty())
}

/// The program is a part of the packages, so the two are not added.
pub fn installed_bytes(footprint: &Footprint) -> Option<f64> {
    footprint.deps_bytes.max(footprint.binary_bytes).map(|size| size as f64)
}
