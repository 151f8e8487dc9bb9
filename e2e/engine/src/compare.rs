//! What improved and what regressed between two runs.

use std::collections::BTreeMap;

use timetrial::text::{self, Table};

use crate::report::Report;

pub(crate) struct Comparison {
    pub text: String,
    pub regressed: bool,
}

/// How often something happened, and whether it should.
#[derive(Clone, Copy)]
struct Share {
    hits: usize,
    runs: usize,
    wanted: bool,
}

/// Shares by project and by what was checked. What a run did not measure is absent.
fn shares(report: &Report) -> BTreeMap<(&str, String), Share> {
    let mut shares = BTreeMap::new();
    for rate in &report.injection_rates {
        let what = format!("{}skill {}", if rate.forbidden { "forbidden " } else { "" }, rate.skill);
        shares
            .insert((rate.project.as_str(), what), Share { hits: rate.hits, runs: rate.runs, wanted: !rate.forbidden });
    }
    for row in &report.projects {
        for (what, happened) in [("session completes", row.completed), ("app serves", row.dev_server)] {
            let Some(happened) = happened else { continue };
            let share = shares.entry((row.project.as_str(), what.to_owned())).or_insert(Share {
                hits: 0,
                runs: 0,
                wanted: true,
            });
            (share.hits, share.runs) = (share.hits + usize::from(happened), share.runs + 1);
        }
    }
    shares
}

pub(crate) fn compare(before: &Report, after: &Report) -> Result<Comparison, String> {
    let (old, new) = (shares(before), shares(after));
    let shared: Vec<_> = old.iter().filter_map(|(key, old)| Some((key, *old, *new.get(key)?))).collect();
    if shared.is_empty() {
        return Err("the two runs measured nothing in common".to_owned());
    }
    let mut table = Table::new(["Project", "Change", "What", "Before", "After"]);
    let (mut improved, mut regressed) = (0, 0);
    for ((project, what), old, new) in &shared {
        let (was, is) = (old.hits * new.runs, new.hits * old.runs);
        if was != is {
            let (change, count) =
                if (is > was) == new.wanted { ("improved", &mut improved) } else { ("regressed", &mut regressed) };
            *count += 1;
            let [old, new] = [old, new].map(|share| format!("{} of {}", share.hits, share.runs));
            table.row([*project, change, what.as_str(), &old, &new]);
        }
    }
    let describe =
        |report: &Report| format!("{} ({}, {})", report.verdict.name(), report.mode.name(), report.timestamp);
    let mut lines = vec![format!("before: {}\nafter:  {}\n", describe(before), describe(after))];
    lines.extend((!table.is_empty()).then(|| table.terminal()));
    lines
        .push(format!("{improved} improved, {regressed} regressed, {} unchanged", shared.len() - improved - regressed));
    let one_sided = old.len() + new.len() - 2 * shared.len();
    lines.extend(
        (one_sided > 0).then(|| format!("not compared: {} that only one run made", text::count(one_sided, "check"))),
    );
    lines.extend(caveats(before, after));
    Ok(Comparison { text: text::plain(&lines.join("\n")) + "\n", regressed: regressed > 0 })
}

fn caveats(before: &Report, after: &Report) -> Vec<String> {
    let reworded = after.projects.iter().filter(|new| {
        before
            .projects
            .iter()
            .any(|old| old.slug == new.project && old.slug == new.slug && old.prompt_hash != new.prompt_hash)
    });
    let mut caveats: Vec<String> =
        reworded.map(|row| format!("note: the prompt of {} has changed", row.project)).collect();
    if before.mode.has_real_usage() || after.mode.has_real_usage() {
        caveats.push("note: a model's choices vary, so with few runs a change may be chance; see --runs".to_owned());
    }
    caveats
}
