//! Who is fastest, how sure that is, and why, in words.

use timetrial::stats::Verdict;
use timetrial::text::{count, enumerated, millis, truncate};

use super::{cells, commits};
use crate::figures::{Entry, Figures, Part, Standing};

/// A gap that is not sure is explained too, from this ratio on.
const LARGE_RATIO: f64 = 1.2;

/// The whole answer of a run, in a few sentences.
pub fn sentence(figures: &Figures<'_>) -> String {
    [ranking(figures), explanation(figures)].join(" ").trim_end().to_owned()
}

/// It calls a framework the fastest only if every interval says so.
pub fn ranking(figures: &Figures<'_>) -> String {
    if let Some(against) = &figures.results.against {
        return commits::changes(figures, against);
    }
    let ranked = figures.ranked();
    let Some(((best, _), rivals)) = ranked.split_first() else {
        return "No framework passed every selected test in every repetition, so there is no ranking.".to_owned();
    };
    let verdict = |standing: &Standing| standing.comparison.map_or(Verdict::Unsure, |ratio| ratio.verdict);
    let having = |wanted: Verdict| rivals.iter().filter(move |(_, standing)| verdict(standing) == wanted);

    let (id, result) = (best.id(), result(best));
    let mut sentences = vec![match (rivals.len(), figures.entries.len()) {
        (0, 1) => format!("{id} takes {result}."),
        (0, _) => format!("Only {id} passed everything and can be ranked: {result}."),
        (all, _) if all == having(Verdict::Slower).count() && figures.common.is_none() => {
            format!("{id} is the fastest: {result}.")
        }
        _ => format!("{id} has the lowest median: {result}."),
    }];
    let has_interval = rivals.iter().any(|(_, standing)| standing.comparison.is_some_and(|one| one.interval.is_some()));
    let unsure =
        if has_interval { "This run cannot tell it from" } else { "There are too few samples to tell it from" };
    for (verdict, lead) in [
        (Verdict::Equivalent, "It is within 5% of"),
        (Verdict::Unsure, unsure),
        (Verdict::Faster, "By the mean it is behind"),
    ] {
        let names = enumerated(&Vec::from_iter(having(verdict).map(|(entry, _)| entry.id())));
        sentences.extend((!names.is_empty()).then(|| format!("{lead} {names}.")));
    }
    let slower = having(Verdict::Slower);
    sentences.extend(slower.map(|(entry, standing)| format!("{} takes {:.2}× as long.", entry.id(), standing.ratio)));
    sentences.extend(common_tests(figures).filter(|_| !rivals.is_empty()));
    sentences.join(" ")
}

/// Where the slowest framework loses its time, and the slowest test. It may be empty.
pub fn explanation(figures: &Figures<'_>) -> String {
    if let Some(against) = &figures.results.against {
        return commits::causes(figures, against);
    }
    let explain = |(entry, _): (&Entry<'_>, Standing)| Some(format!("For {}, {}.", entry.id(), gap(figures, entry)?));
    let largest_gap = figures.ranked().into_iter().rev().find_map(explain);
    Vec::from_iter(largest_gap.or_else(|| main_part(figures)).into_iter().chain(slowest_test(figures))).join(" ")
}

/// As in `6.67 s for 8 tests (n=4, 1 skipped)`.
fn result(entry: &Entry<'_>) -> String {
    let ran = entry.samples.warm.first().map_or(0, |rep| crate::figures::rep::size(rep));
    let skipped = entry.samples.warm.first().map_or(0, |rep| rep.tests.len() - ran);
    let skipped = if skipped > 0 { format!(", with {skipped} skipped") } else { String::new() };
    let time = millis(entry.median_ms().unwrap_or_default());
    format!("{time} for {} (n={}){skipped}", count(ran, "test"), entry.samples.warm.len())
}

/// Where a framework loses most against the fastest, if it clearly loses.
pub fn gap<'a>(figures: &Figures<'a>, entry: &Entry<'a>) -> Option<String> {
    let standing = entry.stats.as_ref()?.standing?;
    let worth_it = standing.comparison?.verdict == Verdict::Slower || standing.ratio >= LARGE_RATIO;
    let (best, _) = *figures.ranked().first()?;
    entry.gap_to(best).filter(|_| worth_it).map(cells::gap)
}

/// What most of a lone framework's time goes to, if that is one known part.
fn main_part(figures: &Figures<'_>) -> Option<String> {
    let [entry] = &figures.entries[..] else { return None };
    let split = entry.stats.as_ref().filter(|stats| stats.parallelism.is_none())?.time_split_ms.as_ref()?;
    let (part, ms) = split.0.iter().find(|(_, ms)| **ms > split.total() / 2.0)?;
    let is_known = !matches!(part, Part::Untraced | Part::Other) && !entry.failing();
    is_known.then(|| format!("Most of it is {}: {}.", part.name(), millis(*ms)))
}

fn common_tests(figures: &Figures<'_>) -> Option<String> {
    let common = figures.common.as_ref()?;
    let lead = "The suites have different tests, so this is not equal work";
    if common.is_empty() {
        return Some(format!("{lead}, and no title is in all of them."));
    }
    let sound = figures.ranked().into_iter().filter_map(|(entry, _)| Some((entry.id(), entry.on_common?)));
    let times: Vec<String> = sound.map(|(id, common)| format!("{} in {id}", millis(common.median_ms))).collect();
    Some(match times.len() {
        0 | 1 => format!("{lead}."),
        _ => format!("{lead}. Time in the {} that all have: {}.", count(common.len(), "test"), times.join(", ")),
    })
}

fn slowest_test(figures: &Figures<'_>) -> Option<String> {
    let several = figures.measured().filter(|(_, entry, _)| !entry.failing() && entry.samples.ran().len() > 1);
    let tests = several.flat_map(|(_, entry, stats)| {
        stats.per_test.iter().filter_map(move |(id, test)| Some((entry.id(), id, test.duration.0?.median)))
    });
    let (framework, id, ms) = tests.max_by(|a, b| a.2.total_cmp(&b.2))?;
    let place = if figures.entries.len() > 1 { format!(" in {framework}") } else { String::new() };
    Some(format!("The slowest test is “{}”: {}{place}.", truncate(figures.results.title(id), 120), millis(ms)))
}

/// Where a framework stands, as a table cell or a tile has it.
pub fn standing(figures: &Figures<'_>, entry: &Entry<'_>) -> String {
    let Some(stats) = &entry.stats else { return entry.result.status.name().to_owned() };
    let other_tests = if figures.common.is_some() { " (the tests differ)" } else { "" };
    match cells::contested(figures, entry) {
        _ if entry.result.unfinished => "unfinished: not ranked".to_owned(),
        _ if entry.failing() => "failing: not ranked".to_owned(),
        Some(Standing { fastest: true, .. }) => format!("lowest median{other_tests}"),
        Some(Standing { comparison: Some(ratio), .. }) => cells::verdict(&ratio, figures.results) + other_tests,
        None if stats.standing.is_some() => "passed".to_owned(),
        _ => "not ranked".to_owned(),
    }
}
