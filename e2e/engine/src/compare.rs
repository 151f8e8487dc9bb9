//! What improved and what regressed between two runs.

use std::collections::{BTreeMap, BTreeSet};

use timetrial::text::{self, Table};

use crate::report::{Report, Unexpected};
use crate::results::{ANY_OTHER, Mode};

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
fn shares(report: &Report, has_failed_hooks: bool) -> BTreeMap<(&str, String), Share> {
    let mut shares = BTreeMap::new();
    for rate in &report.injection_rates {
        let what = match (rate.forbidden, rate.skill.as_str()) {
            (true, ANY_OTHER) => "any skill that is not expected".to_owned(),
            (true, skill) => format!("forbidden skill {skill}"),
            (false, skill) => format!("skill {skill}"),
        };
        shares
            .insert((rate.project.as_str(), what), Share { hits: rate.hits, runs: rate.runs, wanted: !rate.forbidden });
    }
    for row in &report.projects {
        let hooks_run = row.failed_hooks.filter(|_| has_failed_hooks).map(|failed| failed == 0);
        let measured = [
            ("session completes", row.completed),
            ("app serves", row.dev_server),
            ("check passes", row.check),
            ("no hook fails", hooks_run),
        ];
        for (what, happened) in measured {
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
    let has_failed_hooks = before.projects.iter().chain(&after.projects).any(|row| row.failed_hooks > Some(0));
    let (old, new) = (shares(before, has_failed_hooks), shares(after, has_failed_hooks));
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
    lines.extend(strays(before, after));
    let one_sided = old.len() + new.len() - 2 * shared.len();
    lines.extend(
        (one_sided > 0).then(|| format!("not compared: {} that only one run made", text::count(one_sided, "check"))),
    );
    lines.extend(caveats(before, after));
    Ok(Comparison { text: text::plain(&lines.join("\n")) + "\n", regressed: regressed > 0 })
}

/// The skills that came unexpectedly in `run` and not in `other`, in projects that both scored.
fn only_in<'a>(run: &'a Report, other: &Report) -> Vec<&'a Unexpected> {
    let scored: BTreeSet<&String> =
        other.projects.iter().filter(|row| row.match_score.is_some()).map(|row| &row.project).collect();
    let mut known: BTreeSet<_> =
        other.unexpected.iter().map(|found| (found.project.clone(), found.skill.clone())).collect();
    let is_new = |found: &&Unexpected| {
        scored.contains(&found.project) && known.insert((found.project.clone(), found.skill.clone()))
    };
    run.unexpected.iter().filter(is_new).collect()
}

/// Unexpected skills are shown, and count as a regression only where a project forbids them.
fn strays(before: &Report, after: &Report) -> Vec<String> {
    let (new, gone) = (only_in(after, before), only_in(before, after));
    if new.is_empty() && gone.is_empty() {
        return Vec::new();
    }
    let [was, is] = [before, after].map(|report| text::or_absent(report.precision, text::percent));
    let counts = format!("unexpected skills: {} new, {} gone; precision was {was}, and is {is}", new.len(), gone.len());
    let mut table = Table::new(["Project", "New unexpected skill", "Came with"]);
    new.iter().for_each(|found| table.row([&found.project, &found.skill, &found.origin()]));
    let hint = new
        .iter()
        .any(|found| !found.forbidden)
        .then_some(r#"note: to count these as regressions, set "forbiddenSkills": ["*"]"#);
    let table = (!table.is_empty()).then(|| format!("\n{}", table.terminal()));
    [counts].into_iter().chain(table).chain(hint.map(str::to_owned)).collect()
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
    if before.mode.has_real_usage() != after.mode.has_real_usage() {
        caveats.push(
            "note: a skill that a hook only names counts in a free run, and with a model only once loaded".to_owned(),
        );
    }
    if [before, after].iter().any(|report| report.mode.has_real_usage() && report.mode != Mode::Imported) {
        caveats.push("note: a model's choices vary, so with few runs a change may be chance; see --runs".to_owned());
    }
    caveats
}
