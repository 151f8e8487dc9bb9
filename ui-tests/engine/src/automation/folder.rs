//! A run's output folder, in which only the files that a run wrote are replaced or deleted.

use std::path::Path;
use std::sync::{Arc, OnceLock, Weak};

use timetrial::Result;
use timetrial::files::{self, Output};

use crate::report::{FAILURE_PICTURE, FILE_NAME, LOG, Report};
use crate::views::{PAGE, TRACE};

/// In a trial's folder, the times of `--runs`.
pub const TIMINGS: &str = "timings.json";
/// Beside that, the folder of the run with an empty cache. The others are `warm-1` and so on.
pub const COLD: &str = "cold";

/// A report that this program wrote.
fn report_in(dir: &Path) -> Option<Report> {
    files::read_json::<Report>(&dir.join(FILE_NAME))
        .ok()
        .filter(|report| report.version > 0 && !report.script.is_empty())
}

/// What release 0.1.0, which kept no record, has provably written: a report and the files that go with it.
fn recognise(dir: &Path) -> Vec<String> {
    let beside = |report: Report| [FILE_NAME, PAGE, TRACE, LOG].map(str::to_owned).into_iter().chain(report.artifacts);
    let timings = report_in(&dir.join(COLD)).map(|_| TIMINGS.to_owned());
    report_in(dir).into_iter().flat_map(beside).chain(timings).collect()
}

pub fn open(dir: &Path) -> Result<Output> {
    Output::open(dir, recognise)
}

/// Makes the folder, without what an earlier run said of itself. Fails now if a file of the user's is in the way.
pub fn make_room(dir: &Path) -> Result<Output> {
    let folder = open(dir)?;
    vacate(&folder, &[FILE_NAME, PAGE, TRACE, FAILURE_PICTURE])?;
    Ok(folder)
}

/// Claims names, and deletes what an earlier run left under them.
pub fn vacate(folder: &Output, names: &[&str]) -> Result<()> {
    folder.claim(names)?;
    names.iter().try_for_each(|name| files::remove(&folder.dir().join(name)))
}

/// A folder in which one thread makes room, while another gets ready to write there.
#[derive(Clone, Default)]
pub struct Pending(Arc<OnceLock<Weak<Output>>>);

impl Pending {
    /// Does [`make_room`]. The folder is open for as long as the caller keeps it.
    pub fn make_room(&self, dir: &Path) -> Result<Arc<Output>> {
        let folder = make_room(dir).map(Arc::new);
        self.0.get_or_init(|| folder.as_ref().map(Arc::downgrade).unwrap_or_default());
        folder
    }

    /// Waits for the other thread. Gives `None` if it was refused the folder, or has closed it.
    pub fn wait(&self) -> Option<Arc<Output>> {
        self.0.wait().upgrade()
    }
}

/// Deletes all results in a trial's folder, since they would be taken for this run's.
pub fn clear_trial(dir: &Path) -> Result<()> {
    open(dir)?.clear()?;
    for entry in dir.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_run = name == COLD || name.strip_prefix("warm-").is_some_and(|number| number.parse::<u32>().is_ok());
        if is_run && entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            let run = open(&entry.path())?;
            if !run.files()?.is_empty() {
                run.clear()?;
                // This fails, as it should, if the user has a file there.
                let _ = std::fs::remove_dir(entry.path());
            }
        }
    }
    Ok(())
}
