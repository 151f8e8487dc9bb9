//! The difference between two runs, as Markdown.

use timetrial::stats::{Ratio, median};
use timetrial::text::{ABSENT, Table, markdown, millis, or_absent, percent};

use crate::figures::{Entry, Figures, Times, warnings};
use crate::report;
use crate::results::Results;

const TITLES: [&str; 6] = ["A", "B", "Delta", "Delta %", "B ÷ A (95% interval)", "Verdict"];

pub fn page(a: &Figures<'_>, b: &Figures<'_>, remarks: &[String]) -> String {
    let pairs: Vec<(&Entry<'_>, &Entry<'_>)> =
        a.entries.iter().filter_map(|earlier| Some((earlier, b.entry(earlier.id())?))).collect();
    let name = |side: &str, results: &Results| format!("{side}: {}, {}", results.id, results.date());
    let doubts = |side: &str, figures: &Figures<'_>| {
        Vec::from_iter(warnings(figures).iter().map(|warning| format!("In {side}: {warning}")))
    };
    let head =
        [vec![name("A", a.results), name("B", b.results)], remarks.to_vec(), doubts("A", a), doubts("B", b)].concat();
    let mut page = format!("# Comparison\n\n{}", bullets(&head));

    let mut section = |title: &str, first: &str, rows: Vec<(&str, &Times, &Times)>| {
        let mut table = Table::new(std::iter::once(first).chain(TITLES));
        for (label, then, now) in rows {
            table.row(std::iter::once(label.to_owned()).chain(cells(then, now, b.results)));
        }
        if !table.is_empty() {
            page += &format!("\n## {}\n\n{}", markdown(title), table.markdown());
        }
    };
    section(
        "Suite median (warm)",
        "Framework",
        pairs.iter().map(|(then, now)| (then.id(), &then.samples.suite, &now.samples.suite)).collect(),
    );
    let cpu = pairs.iter().map(|(then, now)| (then.id(), &then.samples.cpu, &now.samples.cpu));
    section(
        "Host CPU-seconds per rep (warm)",
        "Framework",
        cpu.filter(|(_, then, now)| then.values().len() + now.values().len() > 0).collect(),
    );
    for (earlier, later) in &pairs {
        let tests = earlier
            .samples
            .by_test
            .iter()
            .filter_map(|(id, then)| Some((*id, &then.times, &later.samples.by_test.get(id)?.times)));
        section(&format!("Per-test: {}", earlier.id()), "Test", tests.collect());
    }

    let only = |one: &Figures<'_>, other: &Figures<'_>| {
        Vec::from_iter(one.entries.iter().map(Entry::id).filter(|id| other.entry(id).is_none()).map(str::to_owned))
    };
    let changes = pairs.iter().flat_map(|(earlier, later)| status_changes(earlier, later)).collect();
    for (title, items) in [("Status changes", changes), ("Only in A", only(a, b)), ("Only in B", only(b, a))] {
        page += &format!("\n## {title}\n\n{}", if items.is_empty() { "None.\n".to_owned() } else { bullets(&items) });
    }
    page
}

fn bullets(items: &[String]) -> String {
    items.iter().map(|item| format!("- {}\n", markdown(item))).collect()
}

fn cells(a: &Times, b: &Times, candidate: &Results) -> [String; 6] {
    let side = |times: &Times| {
        or_absent(median(&times.values()), |middle| format!("{} (n={})", millis(middle), times.values().len()))
    };
    let both = median(&a.values()).zip(median(&b.values()));
    let ratio = Ratio::of(&b.independent(), &a.independent());
    [
        side(a),
        side(b),
        or_absent(both, |(then, now)| format!("{}{}", if now > then { "+" } else { "" }, millis(now - then))),
        or_absent(both.filter(|(then, _)| *then > 0.0), |(then, now)| format!("{:+.1}%", 100.0 * (now - then) / then)),
        or_absent(ratio, |ratio| ratio.to_string()),
        ratio.map_or_else(|| ABSENT.to_owned(), |ratio| report::verdict(&ratio, candidate)),
    ]
}

fn status_changes(earlier: &Entry<'_>, later: &Entry<'_>) -> Vec<String> {
    let (id, then, now) = (earlier.id(), earlier.result.status, later.result.status);
    let mut changes = Vec::from_iter((then != now).then(|| format!("{id}: {} → {}", then.name(), now.name())));
    if let Some((then, now)) = earlier.stats.as_ref().zip(later.stats.as_ref()) {
        let rates = then
            .per_test
            .iter()
            .filter_map(|(test, then)| Some((test, then.pass_rate, now.per_test.get(test)?.pass_rate)));
        let changed = rates.filter(|(_, then, now)| then != now);
        changes.extend(
            changed.map(|(test, then, now)| format!("{id}, {test}: {} → {} passed", percent(then), percent(now))),
        );
    }
    changes
}
