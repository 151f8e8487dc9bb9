//! Linux: a process is ours when it is below one of our keepers, which adopt orphans.

use std::collections::HashMap;
use std::fs;
use std::os::unix::fs::DirEntryExt;
use std::sync::Mutex;
use std::time::Duration;

use super::{Child, Member};
use crate::runtime::lock;

/// How CPU time is measured on this system, for reports.
pub const CPU_METHOD: &str = "accounted: wait4 of every ended process, plus the kernel's counters of running ones";

/// Processes known not to descend from us, sorted. That never changes, so each is read once, and a busy host costs
/// a sample no more than one listing of `/proc`. The inode tells a reused pid from the one we knew.
static STRANGERS: Mutex<Vec<(u32, u64)>> = Mutex::new(Vec::new());

pub(super) fn adopt_orphans() {
    // SAFETY: this `prctl` takes no pointers.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) };
}

pub(super) fn close_descriptors_from(first: u32) -> bool {
    // SAFETY: only the keeper calls this, and it uses no descriptor from `first` on.
    unsafe { libc::syscall(libc::SYS_close_range, first, u32::MAX, 0) == 0 }
}

/// Nothing: every process ends in a keeper's `wait4`, or in that of one which does.
pub(super) fn unreaped_cpu(_: &Child) -> Duration {
    Duration::ZERO
}

pub(super) fn command(pid: u32) -> String {
    let arguments = fs::read(format!("/proc/{pid}/cmdline")).unwrap_or_default();
    String::from_utf8_lossy(&arguments).replace('\0', " ").trim_end().to_owned()
}

pub(super) fn members(children: &[&Child]) -> Vec<Member> {
    let keepers: Vec<u32> = children.iter().filter_map(|child| child.keeper()).collect();
    if keepers.is_empty() {
        return Vec::new();
    }
    let mut strangers = lock(&STRANGERS);
    let (mut known, mut unknown) = (Vec::with_capacity(strangers.len()), Vec::new());
    for entry in fs::read_dir("/proc").into_iter().flatten().flatten() {
        let Some(pid) = entry.file_name().to_str().and_then(|name| name.parse().ok()) else { continue };
        let key = (pid, entry.ino());
        if strangers.binary_search(&key).is_ok() { known.push(key) } else { unknown.push(key) }
    }
    known.sort_unstable();
    let table: HashMap<u32, (u32, Member)> = unknown.iter().filter_map(|&(pid, _)| Some((pid, stat(pid)?))).collect();

    let (us, mut members, mut new) = (std::process::id(), Vec::new(), Vec::new());
    for (pid, inode) in unknown {
        let Some((parent, member)) = table.get(&pid) else { continue };
        let line = std::iter::successors(Some(*parent), |pid| Some(table.get(pid)?.0));
        let ancestors: Vec<u32> = line.take(table.len() + 1).collect();
        // A line that breaks off at a process which has just ended proves nothing, and is read again next time.
        let rooted =
            ancestors.last().is_some_and(|top| *top == 0 || known.binary_search_by_key(top, |key| key.0).is_ok());
        if ancestors.iter().any(|pid| keepers.contains(pid)) {
            members.push(member.clone());
        } else if rooted && !ancestors.contains(&us) {
            new.push((pid, inode));
        }
    }
    known.append(&mut new);
    known.sort_unstable();
    *strangers = known;
    members
}

/// A process's parent and usage, from the fields of proc_pid_stat(5).
fn stat(pid: u32) -> Option<(u32, Member)> {
    let line = fs::read(format!("/proc/{pid}/stat")).ok()?;
    // The name before it may hold anything, brackets included.
    let after_name = line.rsplit(|byte| *byte == b')').next()?;
    let fields: Vec<&str> = str::from_utf8(after_name).ok()?.split_ascii_whitespace().take(22).collect();
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    let ticks = field(14)? + field(15)? + field(16)? + field(17)?;
    // SAFETY: `sysconf` takes no pointers.
    let (tick_rate, page) = unsafe { (libc::sysconf(libc::_SC_CLK_TCK), libc::sysconf(libc::_SC_PAGESIZE)) };
    let cpu = Duration::from_secs_f64(ticks as f64 / tick_rate as f64);
    // A process whose first thread has ended shows as a zombie while its other threads run.
    let ended = matches!(fields[0], "Z" | "X") && field(20)? <= 1;
    Some((field(4)? as u32, Member { pid, cpu, rss_bytes: field(24)? * page as u64, ended }))
}
