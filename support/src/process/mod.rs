//! The one spawn layer: deadlines, output to files, whole-tree shutdown and accounted CPU time.
//!
//! Every command of a [`Scope`] runs below a *keeper*, a small process of ours that reaps it and, on Linux, adopts
//! whatever it detaches. Being below a keeper is the proof that a process is ours, and the keeper's `wait4` gives
//! the CPU time of everything that has ended, however short its life. The keeper itself is never counted.
//! If we are killed, each keeper stops its own tree.

mod capture;
mod child;
mod command;
mod keeper;
mod orphaned;
mod sampler;
mod scope;
#[cfg_attr(target_os = "linux", path = "table_linux.rs")]
#[cfg_attr(target_os = "macos", path = "table_macos.rs")]
mod table;

use std::time::Duration;

pub use capture::{Captured, capture};
pub use child::{Child, Exit, Status};
pub use command::Cmd;
pub use sampler::Sampler;
pub use scope::{Scope, Usage};
pub use table::CPU_METHOD;

pub(crate) use child::kill_all;

/// How long processes get between SIGTERM and SIGKILL, and again to vanish after it.
const GRACE: Duration = Duration::from_secs(2);

/// Starts commands. Code that takes this in place of a [`Scope`] can be tested without processes.
pub trait Spawner: Send + Sync {
    /// Runs a command to its end, and owns whatever it leaves running.
    fn run(&self, cmd: &Cmd) -> crate::Result<Exit>;

    /// Runs a short command for its output; see [`capture`].
    fn capture(&self, cmd: &Cmd) -> crate::Result<Captured>;
}

/// A running process that is provably ours.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Member {
    /// Its id.
    pub pid: u32,
    /// Its parent's id. That of a command, and on Linux of an orphan, is a keeper's, which is no member.
    pub parent: u32,
    /// Its program's name, of which Linux keeps 15 bytes.
    pub name: String,
    /// Its CPU time without that of its children.
    pub own_cpu: Duration,
    /// Its own CPU time and that of the children it has reaped.
    pub cpu: Duration,
    /// Resident memory; pages shared with other processes count in each.
    pub rss_bytes: u64,
    /// It has ended, and waits to be reaped.
    ended: bool,
}

impl Member {
    /// Its command line, with spaces between the arguments. Empty once it has ended.
    pub fn command(&self) -> String {
        table::command(self.pid)
    }
}
