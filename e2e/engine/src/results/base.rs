//! The base folder: every run under `runs/<timestamp>`, and `results` as a link to the newest one's results.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use timetrial::files::{self, Lock};
use timetrial::project::Project;
use timetrial::{Error, Result, note, text};

use super::{MANIFEST, Manifest, Mode, Results, remove_if_empty};

/// Marks a run's folder as ours and holds its id. A run in progress keeps a shared lock on it.
const MARKER: &str = ".timetrial-run";
const LOCK: &str = ".timetrial.lock";

#[derive(Clone, Debug)]
pub(crate) struct Base(PathBuf);

/// The folder of a run in progress.
#[derive(Debug)]
pub(crate) struct RunDir {
    pub base: PathBuf,
    pub results: Results,
    /// Where another runner's results went, to make room for the link.
    pub moved_aside: Option<Results>,
    dir: PathBuf,
    _in_use: File,
}

impl Base {
    /// The default is outside any repository, where an agent finds no CLAUDE.md, git history or workspace of ours.
    pub fn new(named: Option<&Path>, project: &Project) -> Self {
        let state = std::env::var_os("XDG_STATE_HOME").map(PathBuf::from).filter(|dir| dir.is_absolute());
        let state = state.or_else(|| Some(std::env::home_dir()?.join(".local/state")));
        let state = state.filter(|dir| !dir.ancestors().any(|up| up.join(".git").exists()));
        let default = || state.unwrap_or_else(std::env::temp_dir).join("timetrial-e2e");
        Self(named.map_or_else(default, |dir| project.resolve(dir)))
    }

    /// Whether `dir` is the folder of one of our runs.
    pub fn is_run(dir: &Path) -> bool {
        dir.join(MARKER).is_file()
    }

    pub fn latest(&self) -> Result<Results> {
        Results::open(&self.0.join("results"))
    }

    /// Our runs, oldest first.
    fn runs(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.0.join("runs")).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut runs: Vec<PathBuf> = entries.filter(|dir| !dir.is_symlink() && Self::is_run(dir)).collect();
        runs.sort();
        runs
    }

    /// The runs that have a manifest, newest first.
    pub fn history(&self) -> impl Iterator<Item = (String, Results, Manifest)> {
        self.runs().into_iter().rev().filter_map(|dir| {
            let results = Results::open(&dir.join("results")).ok()?;
            let manifest = results.manifest().ok()?;
            Some((dir.file_name()?.to_string_lossy().into_owned(), results, manifest))
        })
    }

    /// The run that `name` means: `latest`, `previous`, a path, or the start of a folder name or run id.
    pub fn find(&self, name: &str, project: &Project) -> Result<Results> {
        let missing = |what: String| Error::Missing {
            what: format!("{what} in {}", self.0.display()),
            fix: "`timetrial-e2e list` shows the runs".to_owned(),
        };
        let path = project.resolve(name);
        let folder = if path.is_file() { path.parent().unwrap_or(&path) } else { &path };
        match name {
            "latest" => return self.latest(),
            "previous" => {
                return self.history().nth(1).map(|run| run.1).ok_or_else(|| missing("no earlier run".into()));
            }
            _ if path.exists() => return Results::open(folder).or_else(|_| Results::open(&folder.join("results"))),
            _ => {}
        }
        let named =
            self.history().filter(|(dir, _, manifest)| dir.starts_with(name) || manifest.run_id.starts_with(name));
        match &named.collect::<Vec<_>>()[..] {
            [(_, only, _)] => Ok(only.clone()),
            [] => Err(missing(format!("no run is called `{name}`"))),
            several => Err(missing(format!("`{name}` could mean any of {} runs", several.len()))),
        }
    }

    /// As [`Base::find`], but `latest` passes over replays: it is the session that one means to play again.
    pub fn find_recording(&self, name: &str, project: &Project) -> Result<Results> {
        let recorded = || self.history().find(|(_, _, manifest)| manifest.mode != Mode::Replay);
        (name == "latest").then(recorded).flatten().map_or_else(|| self.find(name, project), |run| Ok(run.1))
    }

    /// Makes the folder for the run with this id, or joins it if another process of that run came first.
    pub fn enter(&self, run_id: &str) -> Result<RunDir> {
        files::create_dir(&self.0.join("runs"))?;
        // The CLI resolves links in its working folder, and paths in transcripts are compared with ours.
        let base = Self(self.0.canonicalize().map_err(Error::io("open", &self.0))?);
        let _lock = Lock::acquire(&base.0.join("runs").join(LOCK))?;
        let is_this = |dir: &PathBuf| fs::read_to_string(dir.join(MARKER)).is_ok_and(|id| id == run_id);
        let stamp = super::now().replace(':', "-");
        let moved_aside = base.make_room(&stamp)?;
        let dir = match base.runs().into_iter().rfind(is_this) {
            Some(dir) => dir,
            None => base.create_run(run_id, &stamp)?,
        };
        let marker = dir.join(MARKER);
        let in_use = File::open(&marker).and_then(|file| file.lock_shared().map(|()| file));
        let _in_use = in_use.map_err(Error::io("lock", &marker))?;
        Ok(RunDir { base: base.0, results: Results(dir.join("results")), moved_aside, dir, _in_use })
    }

    fn make_room(&self, stamp: &str) -> Result<Option<Results>> {
        let link = self.0.join("results");
        if !link.exists() || link.is_symlink() || fs::remove_dir(&link).is_ok() {
            return Ok(None);
        }
        if !link.join(MANIFEST).is_file() {
            return Err(Error::content(&link, "it is in the way and holds no run; move it or choose another --base"));
        }
        let aside = self.0.join(format!("results-before-{stamp}"));
        fs::rename(&link, &aside).map_err(Error::io("move", &link))?;
        note!("moved another runner's results to {}", aside.display());
        Ok(Some(Results(aside)))
    }

    fn create_run(&self, run_id: &str, stamp: &str) -> Result<PathBuf> {
        let dir = self.0.join("runs").join(stamp);
        fs::create_dir(&dir).map_err(Error::io("create", &dir))?;
        files::write(&dir.join(MARKER), run_id)?;
        files::create_dir(&dir.join("results"))?;
        self.point_at(&dir).map(|()| dir)
    }

    fn point_at(&self, run: &Path) -> Result<()> {
        let (link, fresh) = (self.0.join("results"), self.0.join("runs/.results"));
        let target = run.strip_prefix(&self.0).unwrap_or(run).join("results");
        files::remove(&fresh)?;
        symlink(target, &fresh).and_then(|()| fs::rename(&fresh, &link)).map_err(Error::io("link", &link))
    }

    /// Removes our finished runs but the newest `keep`, and nothing else. Says what it did.
    pub fn clean(&self, keep: usize) -> Result<String> {
        let mut removed = 0;
        for dir in self.runs().iter().rev().skip(keep) {
            match Lock::try_acquire(&dir.join(MARKER))? {
                Some(_idle) => removed += remove_run(dir).map(|()| 1)?,
                None => note!("kept {}, which is still running", dir.display()),
            }
        }
        let link = self.0.join("results");
        if !link.join(MANIFEST).exists() && fs::read_link(&link).is_ok_and(|target| target.starts_with("runs")) {
            self.runs().last().map_or_else(|| files::remove(&link), |newest| self.point_at(newest))?;
        }
        if self.runs().is_empty() && self.0.join("runs").join(LOCK).exists() {
            files::remove(&self.0.join("runs").join(LOCK))?;
            remove_if_empty(&self.0.join("runs"));
        }
        Ok(format!("removed {} from {}", text::count(removed, "run"), self.0.display()))
    }
}

/// What the user has put beside the results stays. The projects' folders go whole, as an agent's work.
fn remove_run(dir: &Path) -> Result<()> {
    Results(dir.join("results")).remove()?;
    ["projects", LOCK, MARKER].iter().try_for_each(|name| files::remove(&dir.join(name)))?;
    remove_if_empty(dir);
    if dir.exists() {
        note!("kept {}, which holds files that are not ours", dir.display());
    }
    Ok(())
}

impl RunDir {
    pub fn project_dir(&self, slug: &str) -> PathBuf {
        self.dir.join("projects").join(slug)
    }

    /// Held while the manifest or the report is rewritten, which under nextest several processes do.
    pub fn lock(&self) -> Result<Lock> {
        Lock::acquire(&self.dir.join(LOCK))
    }
}
