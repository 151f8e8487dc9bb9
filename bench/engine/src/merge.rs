//! Joins runs of different frameworks, as a hosted matrix makes them, into one.

use std::path::{Path, PathBuf};

use clap::Args;
use timetrial::{files, terminal};

use crate::error::{Error, Result};
use crate::manifest::BUILT_IN;
use crate::report;
use crate::results::{FILE_NAME, Results, Worker};
use crate::run::Folder;
use crate::save::save;

#[derive(Debug, Args)]
pub struct Merge {
    /// The folder of the merged run; it must hold no results yet
    out: PathBuf,
    /// The runs, each with frameworks of its own
    #[arg(required = true, value_name = "RUN")]
    runs: Vec<PathBuf>,
    /// The merged run's id [default: merged-<date>-<platform>]
    #[arg(long, env = "BENCH_MERGE_ID")]
    id: Option<String>,
}

impl Merge {
    pub fn run(&self) -> Result<()> {
        if self.out.join(FILE_NAME).exists() {
            return Err(Error::Usage(format!("{} already holds results; name a new folder", self.out.display())));
        }
        let mut parts = self.runs.iter().map(|run| Ok((run, Results::read(run)?))).collect::<Result<Vec<_>>>()?;
        parts.sort_by_key(|(_, part)| part.options.frameworks.iter().map(|id| rank(id)).min());
        let mut whole: Option<Results> = None;
        let mut copies = Vec::new();
        for (path, mut part) in parts {
            let folder = Path::new("workers").join(part.options.frameworks.join("+").replace(['/', '.'], "_"));
            copies.push((path, self.out.join(&folder)));
            assign_worker(&mut part, &folder);
            whole = Some(match whole {
                Some(whole) => {
                    absorb(whole, part).map_err(|problem| Error::Usage(format!("{}: {problem}", path.display())))?
                }
                None => part,
            });
        }
        let Some(mut whole) = whole else { return Ok(()) };
        whole.id = self.id.clone().unwrap_or_else(|| format!("merged-{}-{}", whole.date(), whole.device.platform));
        whole.options.frameworks.sort_by_key(|id| rank(id));
        whole.frameworks.sort_by_key(|result| rank(&result.framework));
        // With no plan of rounds, nothing takes it for a run that could be resumed.
        whole.method.iter_mut().for_each(|method| method.rounds.clear());

        self.refuse_to_copy_into_itself()?;
        let output = Folder::output(&self.out)?;
        output.claim(copies.iter().filter_map(|(_, to)| to.strip_prefix(&self.out).ok()))?;
        output.claim(report::FILE_NAMES.into_iter().chain([FILE_NAME]))?;
        for (from, to) in copies {
            files::copy_tree(from, &if from.is_dir() { to } else { to.join(FILE_NAME) }, &[])?;
        }
        save(&mut whole, &self.out.join(FILE_NAME))?;
        report::write_all(&self.out, &whole)?;
        terminal::print(&(report::terminal(&whole, &self.out) + "\n"));
        Ok(())
    }

    fn refuse_to_copy_into_itself(&self) -> Result<()> {
        files::create_dir(&self.out)?;
        let real = |path: &Path| path.canonicalize().map_err(timetrial::Error::io("find", path));
        for run in &self.runs {
            if real(&self.out)?.starts_with(real(run)?) {
                return Err(Error::Usage(format!(
                    "{} lies inside {}, which is copied into it",
                    self.out.display(),
                    run.display()
                )));
            }
        }
        Ok(())
    }
}

/// The built-in frameworks in the order of their turns, then the rest.
fn rank(id: &str) -> usize {
    BUILT_IN.iter().position(|known| *known == id).unwrap_or(BUILT_IN.len())
}

/// Moves what holds for the whole of a part to each of its frameworks.
fn assign_worker(part: &mut Results, folder: &Path) {
    let worker = Worker {
        run_id: part.id.clone(),
        host: part.host.clone(),
        device: part.device.clone(),
        idle_control: part.idle_control.take(),
    };
    for result in &mut part.frameworks {
        result.worker.get_or_insert_with(|| worker.clone());
        for rep in result.finished_mut() {
            rep.raw_artifact_dir = folder.join(&rep.raw_artifact_dir).display().to_string();
        }
    }
}

fn absorb(mut whole: Results, part: Results) -> std::result::Result<Results, String> {
    let conditions = |results: &Results| {
        [
            ("platform", results.device.platform.to_string()),
            ("app's sha256", results.app.sha256.clone()),
            ("number of retries", results.options.retries.to_string()),
        ]
    };
    if let Some(((what, ours), (_, theirs))) =
        conditions(&whole).into_iter().zip(conditions(&part)).find(|(ours, theirs)| ours != theirs)
    {
        return Err(format!("its {what} is {theirs}, and that of the other runs is {ours}"));
    }
    let planned = part.options.frameworks.iter().filter(|id| whole.options.frameworks.contains(id));
    let ran = part.frameworks.iter().map(|result| &result.framework).filter(|id| whole.framework(id).is_some());
    if let Some(twice) = planned.chain(ran).next() {
        return Err(format!("{twice} is in another run too"));
    }
    whole.started_at = whole.started_at.min(part.started_at);
    whole.ended_at = whole.ended_at.zip(part.ended_at).map(|(ours, theirs)| ours.max(theirs));
    whole.options.runs = whole.options.runs.max(part.options.runs);
    whole.options.caffeinated &= part.options.caffeinated;
    whole.options.frameworks.extend(part.options.frameworks);
    whole.titles.extend(part.titles);
    whole.frameworks.extend(part.frameworks);
    whole.method = whole.method.zip(part.method).map(|(mut ours, theirs)| {
        ours.selection.extend(theirs.selection);
        ours.separate_tests |= theirs.separate_tests;
        ours.suites_sha256 = files::sha256(ours.suites_sha256 + &theirs.suites_sha256);
        ours.device_rules =
            Vec::from_iter(ours.device_rules.into_iter().chain(theirs.device_rules).collect::<indexmap::IndexSet<_>>());
        ours
    });
    Ok(whole)
}
