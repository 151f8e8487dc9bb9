//! Writes what is known of a whole run of a suite, to which under nextest each process adds its trial.

use std::collections::BTreeMap;
use std::path::Path;

use timetrial::files::{self, Lock, Output};
use timetrial::harness::nextest::Part;
use timetrial::project::Project;
use timetrial::{Error, Result, note};

use crate::report::suite::{FILE_NAME, SuiteReport, Trial, VERSION};
use crate::views::suite::{self, INDEX, JUNIT};

pub fn write_results(project: &Project, out: &Path, mut trials: BTreeMap<String, Trial>) -> Result<()> {
    let id = files::sha256(out.as_os_str().as_encoded_bytes());
    let _turn = Lock::acquire(&project.state_dir().join(format!("ui/results-{}.lock", &id[..12])))?;
    let run_id = Part::current().map(|part| part.run_id);
    let earlier = files::read_json::<SuiteReport>(&out.join(FILE_NAME)).ok();
    let mut report = earlier.filter(|earlier| run_id.is_some() && earlier.run_id == run_id).unwrap_or(SuiteReport {
        version: VERSION,
        run_id,
        trials: BTreeMap::new(),
    });
    report.trials.append(&mut trials);
    let folder = Output::at(out);
    for (name, contents) in [
        (FILE_NAME, serde_json::to_string_pretty(&report).unwrap_or_default() + "\n"),
        (INDEX, suite::index(&report, |name| files::read(&out.join(name)).ok())),
        (JUNIT, suite::junit(&report)),
    ] {
        match folder.write(name, contents) {
            // `--out` may be the app's own folder, which has an index.html. The verdicts stand without these files.
            Err(error @ Error::NotOurs { .. }) => note!("warning: the suite's {name} is not written: {error}"),
            written => written?,
        }
    }
    Ok(())
}
