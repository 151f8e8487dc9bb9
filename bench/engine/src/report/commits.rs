//! The answer of a run with `--against`: each framework beside itself at the other commit.

use timetrial::stats::{Ratio, Verdict};
use timetrial::text::{millis, truncate};

use super::cells;
use crate::figures::{Entry, Figures};
use crate::results::Against;

struct Change<'a> {
    now: &'a Entry<'a>,
    then: &'a Entry<'a>,
    /// `None` unless both ran the same tests, and have a time.
    ratio: Option<Ratio>,
}

fn all<'a>(figures: &'a Figures<'a>, against: &'a Against) -> impl Iterator<Item = Change<'a>> {
    figures.in_order().into_iter().filter_map(|(_, now)| {
        let then = figures.entry(against.counterparts.get(now.id())?)?;
        let ratio = Ratio::among(&now.samples.suite.independent(), &then.samples.suite.independent(), figures.looks());
        Some(Change { now, then, ratio: ratio.filter(|_| now.samples.ran() == then.samples.ran()) })
    })
}

/// How each framework's time changed.
pub fn changes(figures: &Figures<'_>, against: &Against) -> String {
    let reference = &against.reference;
    let sentence = |Change { now, then, ratio }: Change<'_>| {
        let id = now.id();
        let (ours, theirs) = match (now.median_ms(), then.median_ms()) {
            (None, _) => return format!("{id} has no warm repetition that passed."),
            (Some(ours), None) => {
                return format!("{id} takes {}, and has no warm repetition that passed at {reference}.", millis(ours));
            }
            (Some(ours), Some(theirs)) => (millis(ours), millis(theirs)),
        };
        let judged = match ratio {
            Some(ratio) => format!("{ratio}, {}", cells::verdict(&ratio, figures.results)),
            None => "the tests differ, and comparison.md compares the common ones".to_owned(),
        };
        let failing = if now.failing() { " It did not pass in every repetition." } else { "" };
        format!("{id} takes {ours}, against {theirs} at {reference}: {judged}.{failing}")
    };
    let sentences = Vec::from_iter(all(figures, against).map(sentence));
    if sentences.is_empty() { format!("No framework ran both here and at {reference}.") } else { sentences.join(" ") }
}

/// For each framework that surely got slower, the kind of step and the test that took the time. It may be empty.
pub fn causes(figures: &Figures<'_>, against: &Against) -> String {
    let mut sentences = Vec::new();
    let slower = |change: &Change<'_>| change.ratio.is_some_and(|ratio| ratio.verdict == Verdict::Slower);
    for Change { now, then, .. } in all(figures, against).filter(slower) {
        let id = now.id();
        sentences.extend(now.gap_to(then).map(|gap| format!("For {id}, {}.", cells::gap(gap))));
        let median = |entry: &Entry<'_>, test: &str| Some(entry.stats.as_ref()?.per_test.get(test)?.duration.0?.median);
        let tests = Some(now.samples.ran()).filter(|tests| tests.len() > 1).into_iter().flatten();
        let times = tests.filter_map(|test| Some((test, median(now, test)?, median(then, test)?)));
        let most = times.filter(|(_, ours, theirs)| ours > theirs).max_by(|a, b| (a.1 - a.2).total_cmp(&(b.1 - b.2)));
        sentences.extend(most.map(|(test, ours, theirs)| {
            let title = truncate(figures.results.title(test), 120);
            format!("The test that rose most in {id} is “{title}”: {} against {}.", millis(ours), millis(theirs))
        }));
    }
    sentences.join(" ")
}
