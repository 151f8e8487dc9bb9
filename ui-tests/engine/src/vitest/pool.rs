//! The parent's side of the workers: starts them, hands out the files, and collects what they say.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::os::unix::net::UnixListener;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};
use timetrial::process::{Child, Cmd, Scope};
use timetrial::{files, interrupt};

use super::args::Settings;
use super::channel::Channel;
use super::results::{Event, FileResult, Progress, Use};
use super::service::TestFile;
use super::worker::{self, Order};
use crate::error::{Error, Result};

/// What a file gets on top of twice its wall limit before its worker is killed. It ends itself at the limit, unless it
/// is stuck outside JavaScript.
const GRACE: Duration = Duration::from_secs(10);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What the last run of a project learned. It only saves time.
#[derive(Debug, Default, Serialize, Deserialize)]
struct Memory {
    uses: IndexSet<Use>,
    durations_ms: std::collections::BTreeMap<PathBuf, f64>,
}

struct Worker {
    child: Arc<Child>,
    channel: Channel,
    log: PathBuf,
    /// How many of the pool's uses it has preloaded.
    preloaded: usize,
}

pub struct Pool<'a> {
    settings: &'a Settings,
    scope: &'a Scope,
    scratch: &'a Path,
    service: &'a Path,
    memory: Mutex<Memory>,
    idle: Mutex<Vec<Worker>>,
}

fn memory_path(settings: &Settings) -> PathBuf {
    let name = files::sha256(settings.dir.as_os_str().as_encoded_bytes());
    settings.project.state_dir().join("ui/cache").join(format!("vitest-{}.json", &name[..16]))
}

impl<'a> Pool<'a> {
    pub fn new(settings: &'a Settings, scope: &'a Scope, scratch: &'a Path, service: &'a Path) -> Self {
        let memory = Mutex::new(files::read_json(&memory_path(settings)).unwrap_or_default());
        Self { settings, scope, scratch, service, memory, idle: Mutex::default() }
    }

    fn start_worker(&self) -> Result<Worker> {
        let dir = tempfile::tempdir_in(self.scratch).map_err(timetrial::Error::io("create", self.scratch))?.keep();
        let (parent, log) = (dir.join("w"), dir.join("log"));
        let failed = |cause| timetrial::Error::io("listen on", &parent)(cause);
        let listener = UnixListener::bind(&parent).map_err(failed)?;
        listener.set_nonblocking(true).map_err(failed)?;
        let program = std::env::current_exe().map_err(timetrial::Error::io("find", Path::new("this program")))?;
        let request = worker::Request::new(self.settings, &parent, self.service);
        let cmd = Cmd::new(program).env(worker::REQUEST, serde_json::json!(request).to_string());
        let child = self.scope.spawn(&cmd.cwd(&self.settings.dir).log(&log))?;
        loop {
            match listener.accept() {
                Ok((stream, _)) => {
                    return Ok(Worker { child, channel: Channel::new(stream).map_err(failed)?, log, preloaded: 0 });
                }
                Err(error) if error.kind() != ErrorKind::WouldBlock => return Err(failed(error).into()),
                Err(_) if child.try_wait().is_some() => {
                    return Err(Error::Thrown(format!("a worker did not start\n{}", files::tail(&log, 12))));
                }
                Err(_) => interrupt::sleep(Duration::from_millis(2))?,
            }
        }
    }

    fn order(&self, worker: &mut Worker, file: Option<usize>) -> std::io::Result<()> {
        let preload: Vec<Use> = lock(&self.memory).uses.iter().skip(worker.preloaded).cloned().collect();
        worker.preloaded += preload.len();
        worker.channel.send(&Order { preload, file })
    }

    /// Starts workers that preload what the last run used, while the service is still reading the configuration.
    pub fn warm_up(&self) -> Result<()> {
        let files = lock(&self.memory).durations_ms.len().max(1);
        let wanted = if self.settings.filters.is_empty() { self.settings.workers.min(files) } else { 1 };
        let mut workers = (0..wanted).map(|_| self.start_worker()).collect::<Result<Vec<_>>>()?;
        // One that has died is found out with its first file.
        workers.iter_mut().for_each(|worker| drop(self.order(worker, None)));
        lock(&self.idle).extend(workers);
        Ok(())
    }

    /// Fails if the worker is of no more use.
    fn follow(&self, worker: &mut Worker, index: usize, progress: &mut Progress) -> std::io::Result<()> {
        self.order(worker, Some(index))?;
        loop {
            let deadline = Instant::now() + 2 * self.settings.wall_limit + GRACE;
            let line = worker.channel.receive(|| !interrupt::requested() && Instant::now() < deadline)?;
            if interrupt::requested() {
                return Err(ErrorKind::Interrupted.into());
            }
            let event: Event = serde_json::from_str(&line)?;
            let is_last = matches!(event, Event::Exited(_));
            progress.add(event);
            if is_last {
                return Ok(());
            }
        }
    }

    fn run_file(&self, index: usize, file: &TestFile) -> Result<FileResult> {
        let idle = lock(&self.idle).pop();
        let mut worker = idle.map_or_else(|| self.start_worker(), Ok)?;
        let (started, mut progress) = (Instant::now(), Progress::of(file));
        match self.follow(&mut worker, index, &mut progress) {
            Ok(()) => lock(&self.idle).push(worker),
            Err(error) => {
                worker.child.stop();
                progress.add(Event::Aborted(match error.kind() {
                    _ if interrupt::requested() => "interrupted".to_owned(),
                    ErrorKind::TimedOut => "the file was stuck outside JavaScript, and was killed".to_owned(),
                    _ => format!("the worker failed: {error}\n{}", files::tail(&worker.log, 12)),
                }));
            }
        }
        let duration_ms = started.elapsed().as_secs_f64() * 1e3;
        let mut memory = lock(&self.memory);
        memory.uses.extend(std::mem::take(&mut progress.uses));
        memory.durations_ms.insert(file.path.clone(), duration_ms);
        Ok(progress.finish(duration_ms))
    }

    /// Slow files go first, so that none is left to run alone at the end. One that has not run yet goes by its size.
    fn queue<'f>(&self, files: &[(usize, &'f TestFile)]) -> VecDeque<(usize, &'f TestFile)> {
        let (memory, mut queue) = (lock(&self.memory), files.to_vec());
        queue.sort_by_cached_key(|(_, file)| {
            let known = memory.durations_ms.get(&file.path).map_or(u64::MAX, |ms| *ms as u64);
            std::cmp::Reverse((known, files::size(&file.path)))
        });
        queue.into()
    }

    /// Runs the files, each given with its index in the plan. `finished` hears of each as it ends.
    pub fn run(
        &self,
        files: &[(usize, &TestFile)],
        finished: &(dyn Fn(&FileResult) + Sync),
    ) -> Result<Vec<FileResult>> {
        let (queue, results) = (Mutex::new(self.queue(files)), Mutex::new(Vec::new()));
        let next = || lock(&queue).pop_front().filter(|_| !interrupt::requested());
        let work = || -> Result<()> {
            while let Some((index, file)) = next() {
                let result = self.run_file(index, file)?;
                finished(&result);
                lock(&results).push((index, result));
            }
            Ok(())
        };
        std::thread::scope(|threads| {
            let count = self.settings.workers.min(files.len());
            let threads: Vec<_> =
                (0..count).map(|_| threads.spawn(|| work().map_err(|error| error.to_string()))).collect();
            threads.into_iter().try_for_each(|thread| thread.join().unwrap_or_else(|_| Err("a thread panicked".into())))
        })
        .or_else(|error| if interrupt::requested() { Ok(()) } else { Err(Error::Thrown(error)) })?;
        lock(&self.idle).clear();
        self.remember();
        let mut results = std::mem::take(&mut *lock(&results));
        results.sort_by_key(|(index, _)| *index);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }

    fn remember(&self) {
        let mut memory = lock(&self.memory);
        memory.durations_ms.retain(|file, _| file.exists());
        memory.uses.retain(|used| used["fromDir"].as_str().is_some_and(|dir| Path::new(dir).exists()));
        // Without it the next run is only slower.
        let _ = files::write(&memory_path(self.settings), serde_json::json!(*memory).to_string());
    }
}
