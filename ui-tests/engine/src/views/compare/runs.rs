//! Reads the reports on one side of a comparison.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use timetrial::{Error, Result, files};

use crate::report::{FILE_NAME, Report, VERSION};

/// The runs of each script, by `app/script`. No list is empty.
pub(super) type Runs = BTreeMap<String, Vec<Report>>;

pub(super) fn is_cold(report: &Report) -> bool {
    report.module_cache.is_some_and(|cache| cache.misses > 0)
}

fn read_one(path: &Path) -> Result<Report> {
    let report: Report = files::read_json(path)?;
    match report.version {
        VERSION => Ok(report),
        0 => Err(Error::content(path, "has no version, so it is no report of timetrial-ui")),
        other => Err(Error::content(path, format!("has version {other}, and this program reads version {VERSION}"))),
    }
}

/// As [`read_all`], and there must be one.
pub(super) fn read(path: &Path) -> Result<Runs> {
    let runs = read_all(path)?;
    if runs.is_empty() { Err(Error::content(path, format!("holds no {FILE_NAME}"))) } else { Ok(runs) }
}

/// A report, or every report below a folder. Cold runs are left out where there is a warm one.
pub(super) fn read_all(path: &Path) -> Result<Runs> {
    let mut paths: Vec<PathBuf> = vec![path.to_owned()];
    if path.is_dir() {
        let all = files::list(path, &["node_modules"])?.into_iter();
        paths = all.filter(|file| file.ends_with(FILE_NAME)).map(|file| path.join(file)).collect();
    }
    let mut runs = Runs::new();
    for path in paths {
        let mut report = read_one(&path)?;
        report.metrics.events = Vec::new();
        runs.entry(format!("{}/{}", report.app, report.script)).or_default().push(report);
    }
    for reports in runs.values_mut().filter(|reports| !reports.iter().all(is_cold)) {
        reports.retain(|report| !is_cold(report));
    }
    Ok(runs)
}
