//! macOS: orphans go to launchd, so a process is ours when it is below a keeper, is in a command's process group,
//! carries its marker in the environment, or was seen to be ours before and has the same start time.
//!
//! The environment of system programs such as `/bin/sleep` is hidden. One of those that leaves both its parent and
//! the group between two readings is not found.

use std::collections::HashMap;
use std::ffi::OsString;
use std::sync::{LazyLock, Mutex};
use std::time::Duration;

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System, UpdateKind};

use super::keeper::MARKER;
use super::{Child, Member};
use crate::runtime::lock;

/// How CPU time is measured on this system, for reports.
pub const CPU_METHOD: &str =
    "accounted: wait4 of each command, plus the kernel's counters of daemons up to their last reading";

#[derive(Default)]
struct Table {
    system: Option<System>,
    /// By marker.
    trees: HashMap<String, Tree>,
}

#[derive(Default)]
struct Tree {
    /// By pid and start time: the CPU time that nobody of ours would reap if the process ended now.
    seen: HashMap<(Pid, u64), Duration>,
    unreaped_cpu: Duration,
}

static TABLE: LazyLock<Mutex<Table>> = LazyLock::new(Mutex::default);

pub(super) fn adopt_orphans() {}

pub(super) fn close_descriptors_from(_: u32) -> bool {
    false
}

pub(super) fn rename_keeper() {}

/// A keeper's only child is the command, which is reached through its group.
pub(super) fn own_children(_: impl FnMut(libc::pid_t)) {}

/// The last readings of the command's daemons that have ended.
pub(super) fn unreaped_cpu(child: &Child) -> Duration {
    lock(&TABLE).trees.get(child.marker()).map(|tree| tree.unreaped_cpu).unwrap_or_default()
}

pub(super) fn command(pid: u32) -> String {
    let table = lock(&TABLE);
    let process = table.system.as_ref().and_then(|system| system.process(Pid::from_u32(pid)));
    process.map(|process| process.cmd().join(" ".as_ref()).to_string_lossy().into_owned()).unwrap_or_default()
}

pub(super) fn members(children: &[&Child]) -> Vec<Member> {
    let Table { system, trees } = &mut *lock(&TABLE);
    *system = system.take().or_else(|| System::new().ok());
    let Some(system) = system else { return Vec::new() };
    let once = UpdateKind::OnlyIfNotSet;
    let details = ProcessRefreshKind::nothing().without_tasks().with_memory().with_cmd(once).with_environ(once);
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, details);
    children
        .iter()
        .flat_map(|child| trees.entry(child.marker().to_owned()).or_default().refresh(system, child))
        .collect()
}

impl Tree {
    fn refresh(&mut self, system: &System, child: &Child) -> Vec<Member> {
        let marker = OsString::from(format!("{MARKER}={}", child.marker()));
        let keeper = child.keeper().map(Pid::from_u32);
        let group = child.group();
        let key = |process: &Process| (process.pid(), process.start_time());
        let is_root = |process: &Process| {
            (keeper.is_some() && process.parent() == keeper)
                || (group.is_some() && group_of(process.pid()) == group)
                || self.seen.contains_key(&key(process))
                || process.environ().contains(&marker)
        };
        let (mut members, mut seen) = (Vec::new(), HashMap::new());
        for process in system.processes().values() {
            if std::iter::successors(Some(process), |process| system.process(process.parent()?)).take(64).any(is_root) {
                let (pid, ended) = (process.pid().as_u32(), process.status() == ProcessStatus::Zombie);
                let CpuTime { own: own_cpu, with_children: cpu } = cpu_time(pid).unwrap_or_default();
                let orphan = process.parent() == Some(Pid::from_u32(1));
                seen.insert(key(process), if orphan { cpu } else { Duration::ZERO });
                let parent = process.parent().map_or(0, Pid::as_u32);
                let name = process.name().to_string_lossy().into_owned();
                members.push(Member { pid, parent, name, own_cpu, cpu, rss_bytes: process.memory(), ended });
            }
        }
        self.unreaped_cpu += self.seen.iter().filter(|(key, _)| !seen.contains_key(key)).map(|(_, cpu)| *cpu).sum();
        self.seen = seen;
        members
    }
}

fn group_of(pid: Pid) -> Option<u32> {
    // SAFETY: `getpgid` takes no pointers.
    u32::try_from(unsafe { libc::getpgid(pid.as_u32() as i32) }).ok()
}

#[derive(Default)]
struct CpuTime {
    own: Duration,
    with_children: Duration,
}

#[expect(deprecated, reason = "libc points to another crate for this one call")]
fn cpu_time(pid: u32) -> Option<CpuTime> {
    // SAFETY: both structures are plain numbers, and each call writes only the one of the flavour it is given.
    let (usage, timebase) = unsafe {
        let (mut usage, mut timebase): (libc::rusage_info_v2, libc::mach_timebase_info) = std::mem::zeroed();
        let failed = libc::proc_pid_rusage(pid as i32, libc::RUSAGE_INFO_V2, (&raw mut usage).cast()) != 0
            || libc::mach_timebase_info(&mut timebase) != 0;
        (!failed).then_some((usage, timebase))?
    };
    let time = |ticks: u64| {
        Duration::from_nanos((u128::from(ticks) * u128::from(timebase.numer) / u128::from(timebase.denom)) as u64)
    };
    let own = time(usage.ri_user_time + usage.ri_system_time);
    Some(CpuTime { own, with_children: own + time(usage.ri_child_user_time + usage.ri_child_system_time) })
}
