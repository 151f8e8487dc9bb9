//! Under nextest every trial is a run of its own. This makes one report of them all.

use std::path::Path;

use super::Folder;
use super::folder::PART_FILE;
use crate::error::Result;
use crate::report;
use crate::results::{FILE_NAME, FrameworkResult, Phases, Rep, Results, Status};
use crate::save::save;

/// Rebuilds the report from the parts that exist so far. The caller holds the timing lock, so no other part does.
pub fn publish(folder: &Folder) -> Result<()> {
    let siblings = folder.dir.parent().unwrap_or(&folder.dir);
    let mut parts = Vec::new();
    for entry in siblings.read_dir().map_err(timetrial::Error::io("list", siblings))?.flatten() {
        if entry.path().join(PART_FILE).is_file() {
            parts.push(read_part(&entry.path(), &folder.report_dir)?);
        }
    }
    parts.sort_by(|a, b| a.started_at.cmp(&b.started_at));
    if let Some(mut whole) = parts.into_iter().reduce(absorb) {
        save(&mut whole, &folder.report_dir.join(FILE_NAME))?;
        report::write_all(&folder.report_dir, &whole)?;
    }
    Ok(())
}

fn read_part(dir: &Path, report_dir: &Path) -> Result<Results> {
    let mut part = Results::read(&dir.join(PART_FILE))?;
    let below = dir.strip_prefix(report_dir).unwrap_or(dir);
    for rep in part.frameworks.iter_mut().flat_map(FrameworkResult::finished_mut) {
        rep.raw_artifact_dir = below.join(&rep.raw_artifact_dir).display().to_string();
    }
    Ok(part)
}

fn absorb(mut whole: Results, part: Results) -> Results {
    whole.ended_at = part.ended_at;
    whole.host.cpu_pct_at_start =
        [&whole.host, &part.host].iter().filter_map(|host| host.cpu_pct_at_start).reduce(f64::max);
    whole.titles.extend(part.titles);
    let selection = &mut whole.method.get_or_insert_default().selection;
    for (id, tests) in part.method.unwrap_or_default().selection {
        let selected = selection.entry(id).or_default();
        selected.retain(|test| !tests.contains(test));
        selected.extend(tests);
    }
    whole.options.frameworks = selection.keys().cloned().collect();
    for framework in part.frameworks {
        match whole.frameworks.iter_mut().find(|known| known.framework == framework.framework) {
            Some(known) => absorb_framework(known, framework),
            None => whole.frameworks.push(framework),
        }
    }
    whole
}

fn absorb_framework(whole: &mut FrameworkResult, part: FrameworkResult) {
    let mut reps = std::mem::take(whole.finished_mut());
    for rep in part.finished() {
        // A retry or a stress run repeats a test, and then makes further repetitions.
        let lacks_it = |known: &Rep| known.tests.iter().all(|test| rep.tests.iter().all(|new| new.id != test.id));
        let index = reps.len() as u32 + 1;
        match reps.iter_mut().find(|known| (known.cold, known.round) == (rep.cold, rep.round) && lacks_it(known)) {
            Some(known) => absorb_rep(known, rep),
            None => reps.push(Rep { index, ..rep.clone() }),
        }
    }
    if whole.status == Status::Ok && part.status != Status::Ok {
        (whole.status, whole.phase, whole.unfinished) = (part.status, part.phase, part.unfinished);
        (whole.error, whole.reason) = (part.error, part.reason);
    }
    *whole.finished_mut() = reps;
    part.phases.into_iter().for_each(|phases: Phases| whole.add_phases(phases));
    part.resources.iter().for_each(|resources| whole.add_resources(resources));
    part.residue.into_iter().for_each(|residue| whole.add_residue(residue));
}

/// Joins two runs of different tests as if one had followed the other.
fn absorb_rep(whole: &mut Rep, part: &Rep) {
    if let (Some(resources), Some(added)) = (&mut whole.resources, &part.resources) {
        resources.used = resources.used.followed_by(&added.used);
        (resources.cpu_seconds, resources.rss_peak_bytes) =
            (resources.used.host.cpu_seconds, resources.used.host.rss_peak_bytes);
        resources.window.end_ms += part.wall_ms;
        resources.other_cpu_pct = resources.other_cpu_pct.into_iter().chain(added.other_cpu_pct).reduce(f64::max);
        resources.timeline.extend(
            added.timeline.iter().map(|sample| crate::results::Sample { t: sample.t + whole.wall_ms, ..*sample }),
        );
    }
    whole.wall_ms = timetrial::stats::round(whole.wall_ms + part.wall_ms, 1);
    whole.tests.extend(part.tests.iter().cloned());
    whole.warnings.extend(part.warnings.iter().cloned());
    whole.unselected_tests = whole.unselected_tests.into_iter().chain(part.unselected_tests).reduce(|a, b| a + b);
}
