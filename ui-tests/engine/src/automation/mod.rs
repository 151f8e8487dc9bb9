//! Runs one script against one app, and leaves its pictures and `report.json`.
//!
//! A run takes a process: the app has a thread of its own, and the main thread watches its time and memory and
//! writes the report, whatever becomes of the app.

pub mod folder;
mod heap;
mod natives;
mod options;
mod pixels;
mod recorder;
mod session;
mod snapshots;
mod spool;
mod supervisor;
mod usage;

use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use timetrial::files::Output;
use timetrial::process::{Cmd, Scope};
use timetrial::project::Project;
use timetrial::{Error, exit, files, note};

pub use options::Options;

pub use session::attach;

use crate::modules::Mode;
pub use crate::report::LOG;
use crate::report::{self, Report};

/// Holds the [`Request`] of a process that was started to carry it out.
const CHILD: &str = "TIMETRIAL_UI_REQUEST";

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Script {
    File(PathBuf),
    Source(String),
}

/// One run. Paths are absolute.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Request {
    pub app: PathBuf,
    /// What the report calls the app.
    pub app_name: String,
    pub script: Script,
    /// The folder of the script's stored pictures and trees.
    pub snapshots: PathBuf,
    pub out: PathBuf,
    pub project: PathBuf,
    pub cache: PathBuf,
    pub options: Options,
}

impl Request {
    pub fn new(project: &Project, app: PathBuf, script: Script, out: PathBuf, options: &Options) -> Self {
        let snapshots = match &script {
            Script::File(file) => snapshots_of(file),
            Script::Source(_) => out.clone(),
        };
        let (cache, project) = (crate::modules::Cache::dir_of(project), project.root().to_owned());
        Self { app_name: last_part(&app), app, script, snapshots, out, project, cache, options: options.clone() }
    }

    /// A report that says which run it is of, and has nothing measured yet.
    fn blank_report(&self) -> Report {
        let features = [
            ("gpu", cfg!(feature = "gpu")),
            ("window", cfg!(feature = "window")),
            ("debug", cfg!(debug_assertions)),
            ("development", self.options.mode == Mode::Development),
            ("render-frames", self.options.render_frames),
        ];
        Report {
            version: report::VERSION,
            app: self.app_name.clone(),
            script: if let Script::File(file) = &self.script { last_part(file) } else { "screenshot".to_owned() },
            features: features.into_iter().filter(|(_, on)| *on).map(|(name, _)| name.to_owned()).collect(),
            ..Report::default()
        }
    }
}

fn save(report: &Report, folder: &Output) -> timetrial::Result<()> {
    folder.claim([report::FILE_NAME, crate::views::PAGE, crate::views::TRACE])?;
    files::write_json(&folder.dir().join(report::FILE_NAME), report)?;
    crate::views::write(folder, report)
}

fn last_part(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// `snapshots/NAME/` beside the script `NAME.ui.ts`.
pub fn snapshots_of(script: &Path) -> PathBuf {
    script.with_file_name("snapshots").join(script_stem(script).unwrap_or_else(|| last_part(script)))
}

/// A script's name without its ending, or `None` for a file that is no script.
pub fn script_stem(file: &Path) -> Option<String> {
    let name = file.file_name()?.to_str()?;
    crate::modules::SCRIPT_ENDINGS.iter().find_map(|ending| name.strip_suffix(ending)).map(str::to_owned)
}

/// Carries a request out in this process, which must have one thread so far and can run nothing else after.
pub fn run_here(request: &Request) -> timetrial::Result<Report> {
    let heap = heap::Reserve::new();
    crate::host::use_utc();
    snapshots::configure_insta(request.options.update);
    let (report, folder) = supervisor::supervise(request, heap)?;
    save(&report, &folder).map(|()| report)
}

/// Prints how a run ended, and gives the exit code for that.
pub fn conclude(outcome: timetrial::Result<Report>) -> ExitCode {
    match outcome.map(|report| report.error) {
        Ok(None) => ExitCode::SUCCESS,
        Ok(Some(failure)) => exit::with_error(failure, exit::FAILED),
        Err(error) => exit::with_error(error, exit::FAILED),
    }
}

/// If [`spawn`] started this process, does its work.
pub fn serve_parent() -> Option<ExitCode> {
    Some(match serde_json::from_str(&env::var(CHILD).ok()?) {
        Ok(request) => conclude(run_here(&request)),
        Err(error) => exit::with_error(format!("{CHILD}: {error}"), exit::USAGE),
    })
}

/// Carries a request out in a new process, whose output goes to [`LOG`]. Gives the report and the process's wall time.
pub fn spawn(request: &Request) -> timetrial::Result<(Report, Duration)> {
    let folder = folder::make_room(&request.out)?;
    let (log, path) = (request.out.join(LOG), request.out.join(report::FILE_NAME));
    folder::vacate(&folder, &[LOG])?;
    let program = env::current_exe().map_err(Error::io("find", Path::new("this program")))?;
    let json = serde_json::to_string(request).map_err(|error| Error::content(&request.app, error))?;
    let exit = Scope::new().run(&Cmd::new(program).env(CHILD, json).cwd(&request.project).log(&log))?;
    if path.is_file() {
        return Ok((files::read_json(&path)?, exit.wall));
    }
    let mut report = request.blank_report();
    report.error = Some(format!("the host {} before it wrote a report\n{}", exit.status, files::tail(&log, 12)));
    report.process_metrics.unavailable = Some("the host died".to_owned());
    if let Err(error) = save(&report, &folder) {
        note!("warning: {error}");
    }
    Ok((report, exit.wall))
}
