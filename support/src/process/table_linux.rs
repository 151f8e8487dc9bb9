//! Linux: a process is ours when it is below one of our keepers, which adopt orphans.

use std::collections::HashMap;
use std::fs;
use std::os::unix::fs::DirEntryExt;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::{Child, Member};
use crate::runtime::lock;

/// How CPU time is measured on this system, for reports.
pub const CPU_METHOD: &str = "accounted: wait4 of every ended process, plus the kernel's counters of running ones";

/// The framework and the device are read one after the other, and this lets them share a listing of `/proc`.
const LISTING_LASTS: Duration = Duration::from_millis(50);

/// A pid, with the inode that tells a reused one from the one we knew.
type Key = (u32, u64);

/// The processes of the host.
struct Listing {
    /// Those known not to descend from us, sorted. That never changes, so each is read once.
    strangers: Vec<Key>,
    others: Vec<Key>,
    /// When it was made, and the pid that the kernel had last given out by then.
    made: Option<(Instant, String)>,
}

static LISTING: Mutex<Listing> = Mutex::new(Listing { strangers: Vec::new(), others: Vec::new(), made: None });

impl Listing {
    fn refresh(&mut self) {
        let last_pid =
            fs::read_to_string("/proc/loadavg").ok().and_then(|line| Some(line.rsplit_once(' ')?.1.to_owned()));
        if self.made.as_ref().is_some_and(|(at, pid)| at.elapsed() < LISTING_LASTS && last_pid.as_ref() == Some(pid)) {
            return;
        }
        self.made = last_pid.map(|pid| (Instant::now(), pid));
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let keys = entries.filter_map(|entry| Some((entry.file_name().to_str()?.parse().ok()?, entry.ino())));
        (self.strangers, self.others) = keys.partition(|key| self.strangers.binary_search(key).is_ok());
        self.strangers.sort_unstable();
    }
}

pub(super) fn adopt_orphans() {
    // SAFETY: this `prctl` takes no pointers.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) };
}

pub(super) fn close_descriptors_from(first: u32) -> bool {
    // SAFETY: only the keeper calls this, and it uses no descriptor from `first` on.
    unsafe { libc::syscall(libc::SYS_close_range, first, u32::MAX, 0) == 0 }
}

/// Keeps `killall timetrial-bench` from killing the keepers too, which would leave their trees running.
pub(super) fn rename_keeper() {
    // SAFETY: the name is a C string of at most 16 bytes.
    unsafe { libc::prctl(libc::PR_SET_NAME, c"keeper".as_ptr(), 0, 0, 0) };
}

/// Visits the first few hundred children of a keeper, without allocating.
pub(super) fn own_children(visit: impl FnMut(libc::pid_t)) {
    let mut buffer = [0_u8; 4096];
    // SAFETY: the path is a C string, and `read` is given the buffer's length.
    let length = unsafe {
        let file = libc::open(c"/proc/thread-self/children".as_ptr(), libc::O_RDONLY);
        let length = libc::read(file, buffer.as_mut_ptr().cast(), buffer.len());
        libc::close(file);
        usize::try_from(length).unwrap_or(0)
    };
    // A space follows each pid, so one without it was cut short.
    let words = str::from_utf8(&buffer[..length]).unwrap_or_default().split_inclusive(' ');
    words.filter_map(|word| word.strip_suffix(' ')?.parse().ok()).for_each(visit);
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
    let mut listing = lock(&LISTING);
    listing.refresh();
    let Listing { strangers: known, others: unknown, .. } = &mut *listing;
    let table: HashMap<u32, Member> = unknown.iter().filter_map(|&(pid, _)| Some((pid, stat(pid)?))).collect();

    let (us, mut members, mut new) = (std::process::id(), Vec::new(), Vec::new());
    for &(pid, inode) in unknown.iter() {
        let Some(member) = table.get(&pid) else { continue };
        let line = std::iter::successors(Some(member.parent), |pid| Some(table.get(pid)?.parent));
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
    new.sort_unstable();
    unknown.retain(|key| new.binary_search(key).is_err());
    known.append(&mut new);
    known.sort_unstable();
    members
}

/// Reads the fields of proc_pid_stat(5).
fn stat(pid: u32) -> Option<Member> {
    let line = fs::read(format!("/proc/{pid}/stat")).ok()?;
    let line = String::from_utf8_lossy(&line);
    // The name may hold anything, brackets included.
    let (name, after_name) = line.split_once('(')?.1.rsplit_once(')')?;
    let fields: Vec<&str> = after_name.split_ascii_whitespace().take(22).collect();
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    // SAFETY: `sysconf` takes no pointers.
    let (tick_rate, page) = unsafe { (libc::sysconf(libc::_SC_CLK_TCK), libc::sysconf(libc::_SC_PAGESIZE)) };
    let time = |ticks: u64| Duration::from_secs_f64(ticks as f64 / tick_rate as f64);
    let own_ticks = field(14)? + field(15)?;
    Some(Member {
        pid,
        parent: field(4)? as u32,
        name: name.to_owned(),
        own_cpu: time(own_ticks),
        cpu: time(own_ticks + field(16)? + field(17)?),
        rss_bytes: field(24)? * page as u64,
        // A process whose first thread has ended shows as a zombie while its other threads run.
        ended: matches!(fields[0], "Z" | "X") && field(20)? <= 1,
    })
}
