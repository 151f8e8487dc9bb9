//! A set of commands that are measured and stopped together.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{Captured, Child, Cmd, Exit, Member, Spawner, child, table};
use crate::runtime::lock;
use crate::{Result, note};

/// Owns commands and everything they start, detached daemons included. Dropping the last clone stops them all.
#[derive(Debug, Clone, Default)]
pub struct Scope(Arc<Children>);

#[derive(Debug, Default)]
struct Children(Mutex<Vec<Arc<Child>>>);

/// What a scope has used.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Usage {
    /// All CPU time so far, of running and ended processes. Subtract two readings for an interval.
    pub cpu: Duration,
    /// The summed resident memory of the processes that run now.
    pub rss_bytes: u64,
}

impl Scope {
    /// An empty scope.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts a command and leaves it running.
    pub fn spawn(&self, cmd: &Cmd) -> Result<Arc<Child>> {
        let child = Child::spawn(cmd)?;
        lock(&self.0.0).push(Arc::clone(&child));
        Ok(child)
    }

    /// Runs a command to its end, whatever its exit code. Its daemons live on.
    pub fn run(&self, cmd: &Cmd) -> Result<Exit> {
        self.spawn(cmd)?.wait()
    }

    /// Runs a command that must exit with 0. The error has the end of its log.
    pub fn run_ok(&self, cmd: &Cmd) -> Result<Exit> {
        let exit = self.run(cmd)?;
        if exit.success() { Ok(exit) } else { Err(cmd.failure(exit.status)) }
    }

    /// The processes that run now.
    pub fn members(&self) -> Vec<Member> {
        self.0.with(child::running)
    }

    /// Reads the scope's CPU time and memory.
    pub fn usage(&self) -> Usage {
        self.0.with(|children| {
            let reaped = || children.iter().map(|child| child.reaped_cpu()).sum::<Duration>();
            // A process that is reaped while we read would be counted twice or not at all, so read again then.
            let mut usage = Usage::default();
            for _ in 0..3 {
                let before = reaped();
                let members = table::members(children);
                usage.cpu = before + members.iter().map(|member| member.cpu).sum();
                usage.rss_bytes = members.iter().map(|member| member.rss_bytes).sum();
                if reaped() == before {
                    break;
                }
            }
            usage
        })
    }

    /// Stops everything: SIGTERM, then SIGKILL 2 s later. Gives the processes that even that did not end.
    pub fn stop(&self) -> Vec<Member> {
        self.0.with(child::stop)
    }
}

impl Spawner for Scope {
    fn run(&self, cmd: &Cmd) -> Result<Exit> {
        Self::run(self, cmd)
    }

    fn capture(&self, cmd: &Cmd) -> Result<Captured> {
        super::capture(cmd)
    }
}

impl Children {
    fn with<T>(&self, work: impl FnOnce(&[&Child]) -> T) -> T {
        let children = lock(&self.0).clone();
        work(&children.iter().map(Arc::as_ref).collect::<Vec<_>>())
    }
}

impl Drop for Children {
    fn drop(&mut self) {
        for survivor in self.with(child::stop) {
            note!("warning: process {} ({}) survived SIGKILL", survivor.pid, survivor.command());
        }
    }
}
