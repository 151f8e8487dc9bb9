//! A worker: a process with one host, which forks for each test file.
//!
//! The worker itself only finds and compiles the files of packages. No code of the project or of its packages runs
//! before the fork, so every test file starts from the same state.

mod natives;
mod packages;

use std::cell::{Cell, RefCell};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{ExitCode, ExitStatus};
use std::rc::Rc;
use std::time::{Duration, Instant};

use rquickjs::Function;
use serde::{Deserialize, Serialize};
use timetrial::process::Status;
use timetrial::project::Project;
use timetrial::{exit, files};

use super::args::Settings;
use super::channel::Channel;
use super::results::{Event, Use};
use crate::error::{Error, Result};
use crate::host::{Host, Monitor, THREAD_STACK_BYTES, guarded};
use crate::modules::{Mode, Setting};
use crate::render::{AdapterChoice, Surface};

/// Holds the [`Request`] of a process that was started as a worker.
pub const REQUEST: &str = "TIMETRIAL_UI_VITEST_WORKER";
const ENTRY: &str = "vitest/main.ts";
/// A collection writes to every object, which makes a fork copy all the memory that it shares with its worker.
const GC_THRESHOLD_BYTES: usize = 192 << 20;

#[derive(Debug, Serialize, Deserialize)]
pub struct Request {
    parent: PathBuf,
    service: PathBuf,
    project: PathBuf,
    dir: PathBuf,
    out: PathBuf,
    update: bool,
    wall_limit: Duration,
}

impl Request {
    pub fn new(settings: &Settings, parent: &Path, service: &Path) -> Self {
        Self {
            parent: parent.to_owned(),
            service: service.to_owned(),
            project: settings.project.root().to_owned(),
            dir: settings.dir.clone(),
            out: settings.out.clone(),
            update: settings.update,
            wall_limit: settings.wall_limit,
        }
    }
}

/// What the parent tells a worker.
#[derive(Debug, Serialize, Deserialize)]
pub struct Order {
    pub preload: Vec<Use>,
    /// The index in the plan of the test file to run then.
    pub file: Option<usize>,
}

struct Session {
    request: Request,
    parent: RefCell<Channel>,
    service: RefCell<Option<Channel>>,
    /// Only a fork has one.
    deadline: Cell<Option<Instant>>,
}

fn leave() -> ! {
    // SAFETY: ends the process at once. A fork must not run the exit handlers of its worker.
    unsafe { libc::_exit(0) }
}

impl Session {
    fn heartbeat(&self) {
        self.deadline.set(Some(Instant::now() + self.request.wall_limit));
    }

    fn tell(&self, event: &Event) {
        if self.parent.borrow_mut().send(event).is_err() {
            leave();
        }
    }
}

impl Monitor for Session {
    fn objection(&self) -> Option<String> {
        self.deadline.get().filter(|deadline| *deadline < Instant::now()).map(|_| {
            let limit = self.request.wall_limit.as_secs();
            format!("still running after {limit} s of real time; --wall-limit sets the limit")
        })
    }

    fn abort(&self, reason: String) -> ! {
        // The places of a stack are those of transformed code here, and would mislead.
        self.tell(&Event::Aborted(reason.lines().next().unwrap_or_default().to_owned()));
        leave()
    }
}

fn run_file(host: &Host, session: &Session, file: usize) -> ! {
    session.heartbeat();
    let call = || host.enter(ENTRY, |_, exports| exports.get::<_, Function>("run")?.call::<_, ()>((file,)));
    if let Err(error) = guarded(call).map_err(Error::panic_in("host")).flatten() {
        session.tell(&Event::Aborted(error.to_string()));
    }
    leave()
}

fn fork_and_wait(host: &Host, session: &Session, file: usize) -> std::io::Result<Status> {
    // SAFETY: the only other thread is waiting to join this one, and holds no lock.
    let child = match unsafe { libc::fork() } {
        -1 => return Err(std::io::Error::last_os_error()),
        0 => run_file(host, session, file),
        child => child,
    };
    let mut status = 0;
    // SAFETY: `status` is a place for the result.
    while unsafe { libc::waitpid(child, &mut status, 0) } != child {
        let error = std::io::Error::last_os_error();
        if error.kind() != std::io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(ExitStatus::from_raw(status).into())
}

fn work(request: Request) -> Result<()> {
    let parent = UnixStream::connect(&request.parent).and_then(Channel::new);
    let parent = RefCell::new(parent.map_err(timetrial::Error::io("connect to", &request.parent))?);
    let session = Rc::new(Session { request, parent, service: RefCell::default(), deadline: Cell::default() });
    let Request { dir, project, .. } = &session.request;
    let setting = Setting::new(dir, Project::at(project), Mode::Development, session.clone());
    let host = Host::new(setting, Surface::new(AdapterChoice::default()).map_err(Error::Render)?)?;
    let session: &'static Session = Box::leak(Box::new(session));
    host.extend(|native| {
        // SAFETY: the context is alive, and this only sets a number in its runtime.
        unsafe {
            let runtime = rquickjs::qjs::JS_GetRuntime(native.ctx().as_raw().as_ptr());
            rquickjs::qjs::JS_SetGCThreshold(runtime, GC_THRESHOLD_BYTES as _);
        }
        natives::install(native, host, session)
    })?;
    host.enter(ENTRY, |_, _| Ok(()))?;
    // The parent closes the channel when it has no more files.
    let next = || session.parent.borrow_mut().receive(|| true).ok();
    while let Some(line) = next() {
        let Order { preload, file } = files::parse_json(&line).map_err(Error::Thrown)?;
        let uses = serde_json::Value::from(preload).to_string();
        host.enter(ENTRY, |_, exports| exports.get::<_, Function>("preload")?.call::<_, ()>((uses,)))?;
        if let Some(file) = file {
            let ending = fork_and_wait(host, session, file);
            session.tell(&Event::Exited(ending.map_or_else(|error| format!("failed: {error}"), |it| it.to_string())));
        }
    }
    leave()
}

/// If this process was started as a worker, does its work.
pub fn serve_parent() -> Option<ExitCode> {
    let request = files::parse_json(&std::env::var(REQUEST).ok()?);
    crate::host::use_utc();
    let outcome = request.and_then(|request| {
        let thread = std::thread::Builder::new().name("host".to_owned()).stack_size(THREAD_STACK_BYTES);
        let thread = thread.spawn(|| work(request).map_err(|error| error.to_string()));
        thread.map_err(|error| error.to_string())?.join().unwrap_or_else(|_| Err("the host panicked".to_owned()))
    });
    Some(outcome.map_or_else(|error| exit::with_error(error, exit::FAILED), |()| ExitCode::SUCCESS))
}
