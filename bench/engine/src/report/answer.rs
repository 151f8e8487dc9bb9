//! Who is fastest, and how sure that is, in words.

use timetrial::stats::{Ratio, Verdict};
use timetrial::text::{count, millis};

use crate::figures::{Entry, Figures, Standing};
use crate::results::Results;

/// The answer of a run, in a sentence or two. It calls a framework the fastest only if every interval says so.
pub fn sentence(figures: &Figures<'_>) -> String {
    let ranked =
        || figures.measured().filter_map(|(_, entry, stats)| Some((entry, stats.standing?, stats.warm_suite_wall.0?)));
    let Some((best, _, time)) = ranked().find(|(_, standing, _)| standing.fastest) else {
        return "No framework passed every selected test in every repetition, so there is no ranking.".to_owned();
    };
    let result = format!("{} for {} (n={})", millis(time.median), count(best.samples.by_test.len(), "test"), time.n);
    let mut rivals: Vec<_> = ranked().filter(|(entry, standing, _)| !standing.fastest && !entry.failing()).collect();
    rivals.sort_by(|a, b| a.1.ratio.total_cmp(&b.1.ratio));
    let having = |verdict: Verdict| -> Vec<(&Entry<'_>, Standing)> {
        let has = |standing: &Standing| standing.comparison.map_or(Verdict::Unsure, |ratio| ratio.verdict) == verdict;
        rivals.iter().filter(|rival| has(&rival.1)).map(|rival| (rival.0, rival.1)).collect()
    };
    let names =
        |verdict: Verdict| having(verdict).iter().map(|(entry, _)| entry.id()).collect::<Vec<_>>().join(" and ");

    let (id, slower) = (best.id(), having(Verdict::Slower));
    let mut sentences = vec![match (rivals.len(), figures.entries.len()) {
        (0, 1) => format!("{id} takes {result}."),
        (0, _) => format!("Only {id} passed everything and can be ranked: {result}."),
        (rivals, _) if rivals == slower.len() => format!("{id} is the fastest: {result}."),
        _ => format!("{id} has the lowest median: {result}."),
    }];
    for (verdict, lead) in [
        (Verdict::Equivalent, "It is within 5% of"),
        (Verdict::Unsure, "This run cannot tell it from"),
        (Verdict::Faster, "By the mean it is behind"),
    ] {
        sentences
            .extend(Some(names(verdict)).filter(|names| !names.is_empty()).map(|names| format!("{lead} {names}.")));
    }
    sentences
        .extend(slower.iter().map(|(entry, standing)| format!("{} takes {:.2}× as long.", entry.id(), standing.ratio)));
    sentences.join(" ")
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

/// Where a framework stands, as a table cell or a badge has it.
pub fn standing(figures: &Figures<'_>, entry: &Entry<'_>) -> String {
    let standing = entry.stats.as_ref().and_then(|stats| stats.standing);
    match standing {
        _ if entry.stats.is_none() => entry.result.status.name().to_owned(),
        _ if entry.result.unfinished => "unfinished: not ranked".to_owned(),
        _ if entry.failing() => "failing: not ranked".to_owned(),
        Some(Standing { fastest: true, .. }) => "lowest median".to_owned(),
        Some(Standing { comparison: Some(ratio), .. }) => verdict(&ratio, figures.results),
        _ => "not ranked".to_owned(),
    }
}

/// As in `1.40–1.66`.
pub fn interval(ratio: &Ratio) -> Option<String> {
    ratio.interval.map(|[low, high]| format!("{low:.2}–{high:.2}"))
}
