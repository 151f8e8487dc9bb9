//! One command with everything that it starts: spawning, waiting and stopping.

use std::fs::File;
use std::os::fd::AsRawFd;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};
use std::{fmt, future, io};

use tokio::io::AsyncReadExt;
use tokio::net::unix::pipe;
use tokio::sync::watch;

use super::keeper::{self, Reaped, Record};
use super::{Cmd, GRACE, Member, table};
use crate::runtime::{RUNTIME, lock};
use crate::{Error, Result, files, interrupt};

static CHILDREN: Mutex<Vec<Weak<Child>>> = Mutex::new(Vec::new());

/// Why a command ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// It exited with this code.
    Code(i32),
    /// A signal that we did not send killed it.
    Signal(i32),
    /// We stopped it at this time limit.
    TimedOut(Duration),
}

impl From<ExitStatus> for Status {
    fn from(status: ExitStatus) -> Self {
        status.code().map_or_else(|| Self::Signal(status.signal().unwrap_or_default()), Self::Code)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Code(code) => write!(f, "exited with code {code}"),
            Self::Signal(signal) => write!(f, "was killed by signal {signal}"),
            Self::TimedOut(limit) => write!(f, "timed out after {}", crate::text::millis(limit.as_secs_f64() * 1e3)),
        }
    }
}

/// How a command ended.
#[derive(Debug, Clone, Copy)]
pub struct Exit {
    /// Why.
    pub status: Status,
    /// From its fork to its end, on the monotonic clock.
    pub wall: Duration,
}

impl Exit {
    /// Whether it exited with 0.
    pub fn success(&self) -> bool {
        self.status == Status::Code(0)
    }
}

/// What the keeper has told us so far.
#[derive(Debug, Default)]
struct Ledger {
    /// The command's pid, which is also the id of its process group.
    command: Option<u32>,
    exit: Option<Exit>,
    reaped_cpu: Duration,
    keeper_gone: bool,
}

/// A started command. Its [`super::Scope`] stops it at the latest.
#[derive(Debug)]
pub struct Child {
    cmd: Cmd,
    started: Instant,
    keeper: u32,
    marker: String,
    ledger: watch::Receiver<Ledger>,
}

impl Child {
    pub(super) fn spawn(cmd: &Cmd) -> Result<Arc<Self>> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        if cmd.interruptible {
            interrupt::check()?;
        }
        let now = jiff::Timestamp::now().as_second();
        let marker = format!("{}-{now}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let mut command = Command::new(&cmd.program);
        command.args(&cmd.args).env_clear().envs(&cmd.env).env(keeper::MARKER, &marker);
        command.stdin(Stdio::null()).stdout(sink(cmd.stdout.as_deref())?).stderr(sink(cmd.stderr.as_deref())?);
        if let Some(dir) = &cmd.cwd {
            command.current_dir(dir);
        }
        let started = Instant::now();
        let (keeper, ledger) = start(command).map_err(|cause| cmd.not_started(cause))?;
        let child = Arc::new(Self { cmd: cmd.clone(), started, keeper, marker, ledger });
        let mut children = lock(&CHILDREN);
        children.retain(|child| child.strong_count() > 0);
        children.push(Arc::downgrade(&child));
        Ok(child)
    }

    /// How the command ended, if it has.
    pub fn try_wait(&self) -> Option<Exit> {
        self.ledger.borrow().exit
    }

    /// Waits for the command, not for its daemons. At its timeout, or a request to stop, its whole tree is stopped.
    pub fn wait(&self) -> Result<Exit> {
        let mut ledger = self.ledger.clone();
        let timeout = async {
            let Some(limit) = self.cmd.timeout else { return future::pending().await };
            tokio::time::sleep(limit.saturating_sub(self.started.elapsed())).await;
            Exit { status: Status::TimedOut(limit), wall: self.started.elapsed() }
        };
        let cut_short = RUNTIME.block_on(async {
            tokio::select! {
                biased;
                _ = ledger.wait_for(|ledger| ledger.exit.is_some()) => None,
                () = interrupt::stopped(), if self.cmd.interruptible => Some(Err(Error::Interrupted)),
                exit = timeout => Some(Ok(exit)),
            }
        });
        match cut_short {
            None => self.try_wait().ok_or_else(|| self.cmd.failure("was lost: something killed its supervisor")),
            Some(outcome) => {
                self.stop();
                outcome
            }
        }
    }

    /// The running processes of this command.
    pub fn members(&self) -> Vec<Member> {
        running(&[self])
    }

    /// Stops the command and all that it started. Gives the processes that even SIGKILL did not end.
    pub fn stop(&self) -> Vec<Member> {
        stop(&[self])
    }

    /// The keeper's pid while it lives; after that the number may be someone else's.
    pub(super) fn keeper(&self) -> Option<u32> {
        (!self.ledger.borrow().keeper_gone).then_some(self.keeper)
    }

    #[cfg_attr(target_os = "linux", expect(dead_code, reason = "orphans are adopted there"))]
    pub(super) fn marker(&self) -> &str {
        &self.marker
    }

    /// The command's process group. The keeper lives as long as that has members; later the id may be someone else's.
    #[cfg_attr(target_os = "linux", expect(dead_code, reason = "orphans are adopted there"))]
    pub(super) fn group(&self) -> Option<u32> {
        let ledger = self.ledger.borrow();
        ledger.command.filter(|_| !ledger.keeper_gone)
    }

    pub(super) fn reaped_cpu(&self) -> Duration {
        self.ledger.borrow().reaped_cpu + table::unreaped_cpu(self)
    }
}

/// Output goes to a file and never to a pipe, which a daemon could hold open.
fn sink(path: Option<&Path>) -> Result<Stdio> {
    let Some(path) = path else { return Ok(Stdio::null()) };
    files::create_parent(path)?;
    File::options().create(true).append(true).open(path).map(Stdio::from).map_err(Error::io("write", path))
}

fn start(mut command: Command) -> io::Result<(u32, watch::Receiver<Ledger>)> {
    let _runtime = RUNTIME.enter();
    let (reader, writer) = io::pipe()?;
    let mut records = pipe::Receiver::from_owned_fd(reader.into())?;
    keeper::interpose(&mut command, writer.as_raw_fd());
    let mut keeper = command.spawn()?;
    let (pid, (ledger, receiver)) = (keeper.id(), watch::channel(Ledger::default()));
    RUNTIME.spawn(async move {
        let command = records.read_u32().await.ok();
        ledger.send_modify(|ledger| ledger.command = command);
        let mut record = Record::default();
        while records.read_exact(record.as_flattened_mut()).await.is_ok() {
            let Reaped { is_command, wait_status, cpu, elapsed } = Reaped::decode(record);
            let exit = Exit { status: ExitStatus::from_raw(wait_status).into(), wall: elapsed };
            ledger.send_modify(|ledger| {
                ledger.reaped_cpu += cpu;
                ledger.exit = ledger.exit.or(is_command.then_some(exit));
            });
        }
        ledger.send_modify(|ledger| ledger.keeper_gone = true);
        let _ = keeper.wait();
    });
    Ok((pid, receiver))
}

pub(super) fn running(children: &[&Child]) -> Vec<Member> {
    table::members(children).into_iter().filter(|member| !member.ended).collect()
}

pub(super) fn stop(children: &[&Child]) -> Vec<Member> {
    let started = Instant::now();
    let mut asked = std::collections::HashSet::new();
    loop {
        // Listed anew each time: a process may fork while it is being stopped.
        let members = running(children);
        let settled = members.is_empty() && children.iter().all(|child| child.keeper().is_none());
        if settled || started.elapsed() > 2 * GRACE {
            return members;
        }
        for member in members {
            if started.elapsed() > GRACE {
                keeper::signal(member.pid as i32, libc::SIGKILL);
            } else if asked.insert(member.pid) {
                keeper::signal(member.pid as i32, libc::SIGTERM);
            }
        }
        std::thread::sleep((started.elapsed() / 4).clamp(Duration::from_millis(1), Duration::from_millis(50)));
    }
}

/// Kills every process of every scope, for an exit that cannot wait.
pub(crate) fn kill_all() {
    let children: Vec<Arc<Child>> = lock(&CHILDREN).iter().filter_map(Weak::upgrade).collect();
    for member in running(&children.iter().map(Arc::as_ref).collect::<Vec<_>>()) {
        keeper::signal(member.pid as i32, libc::SIGKILL);
    }
}
