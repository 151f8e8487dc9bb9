//! Finishing an interrupted run, which is only sound if nothing has changed since.

use std::path::{Path, PathBuf};

use timetrial::project::Project;

use super::plan::Selection;
use crate::error::{Error, Result};
use crate::options::{RunOptions, UNTIL_SURE};
use crate::results::{FILE_NAME, Method, Results};
use crate::suites::Suites;

#[derive(Debug, Clone)]
pub struct Resumption {
    pub dir: PathBuf,
    pub results: Results,
}

impl Resumption {
    /// Opens the run that `--resume` means, if that was given, and puts the run's own settings into the options.
    pub fn open(project: &Project, options: &mut RunOptions) -> Result<Option<Self>> {
        let Some(named) = &options.resume else { return Ok(None) };
        let dir = match named.as_ref().or(options.out.as_ref()) {
            Some(run) => Results::dir(&project.resolve(run)),
            None => latest(&project.state_dir())?,
        };
        let results = Results::read(&dir.join(FILE_NAME))?;
        let Some(method) = results.method.as_ref().filter(|method| !method.separate_tests && !method.rounds.is_empty())
        else {
            return Err(Error::Usage(format!(
                "{} was merged, or made by nextest or another program, and cannot be resumed",
                dir.display()
            )));
        };
        if results.against.is_some() || options.against.is_some() {
            return Err(Error::usage("a run with --against cannot be resumed, since the other commit's build is gone"));
        }
        if !results.app.sha256.is_empty() {
            options.app.get_or_insert_with(|| results.app.app_path.clone().into());
        }
        if method.looks.is_some() {
            options.until_sure.get_or_insert(UNTIL_SURE);
        }
        options.subject.suites.get_or_insert_with(|| method.suites_dir.clone().into());
        options.subject.platform = Some(results.device.platform);
        options.subject.frameworks.clone_from(&results.options.frameworks);
        options.worker_class = options.worker_class.take().or(results.host.worker_class.clone());
        Ok(Some(Self { dir, results }))
    }

    /// The commands of the run, if it was a `race`.
    pub fn race(&self) -> Option<Result<Suites>> {
        let method = self.results.method.as_ref()?;
        Some(Suites::of_race(method.race.as_ref()?, Path::new(&method.suites_dir)))
    }

    pub fn selection(&self) -> Selection {
        self.results.method.as_ref().map(|method| method.selection.clone()).unwrap_or_default()
    }

    /// The stored results, if `now`, which a new run would start with, has the same conditions.
    pub(super) fn continued_as(&self, now: &Results) -> Result<Results> {
        let conditions = |results: &Results| {
            let suites =
                results.method.as_ref().map(|method: &Method| method.suites_sha256.clone()).unwrap_or_default();
            [
                ("app's sha256", results.app.sha256.clone()),
                ("suites' sha256", suites),
                ("machine", results.host.class()),
                ("device", results.device.kind()),
            ]
        };
        match conditions(&self.results).into_iter().zip(conditions(now)).find(|(then, now)| then != now) {
            Some(((what, then), (_, now))) => {
                Err(Error::Usage(format!("cannot resume: the {what} was {then}, and is {now}")))
            }
            None => Ok(Results { ended_at: None, ..self.results.clone() }),
        }
    }
}

fn latest(state_dir: &Path) -> Result<PathBuf> {
    let saved = |dir: PathBuf| Some((dir.join(FILE_NAME).metadata().ok()?.modified().ok()?, dir));
    let runs = state_dir.read_dir().into_iter().flatten().flatten().filter_map(|entry| saved(entry.path()));
    runs.max()
        .map(|(_, dir)| dir)
        .ok_or_else(|| Error::Usage(format!("there is no run to resume in {}", state_dir.display())))
}
