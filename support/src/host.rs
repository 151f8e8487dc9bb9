//! Facts about the machine, and whether it is quiet enough to measure on.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::time::{Duration, Instant};

use sysinfo::{
    CpuRefreshKind, MemoryRefreshKind, Pid, ProcessRefreshKind, ProcessesToUpdate, Product, RefreshKind, System,
    UpdateKind,
};

use crate::{Result, interrupt};

/// What kind of machine this is. A fact that the system does not give is absent.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Machine {
    /// The maker's product name, else the architecture.
    pub model: String,
    /// The processor's name.
    pub cpu: Option<String>,
    /// The cores that this process may use.
    pub cores: usize,
    /// Installed memory.
    pub memory_bytes: Option<u64>,
    /// The operating system with its version.
    pub os: Option<String>,
    /// The macOS version, on macOS.
    pub macos: Option<String>,
}

impl Machine {
    /// Reads the facts.
    pub fn detect() -> Self {
        let wanted =
            RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()).with_memory(MemoryRefreshKind::everything());
        let system = System::new_with_specifics(wanted).ok();
        Self {
            model: Product::name().unwrap_or_else(|_| System::cpu_arch()),
            cpu: system.as_ref().and_then(|system| Some(system.cpus().first()?.brand().trim().to_owned())),
            cores: std::thread::available_parallelism().map_or(1, usize::from),
            memory_bytes: system.as_ref().map(System::total_memory),
            os: System::long_os_version().ok(),
            macos: System::os_version().ok().filter(|_| cfg!(target_os = "macos")),
        }
    }
}

/// The load average of the last minute.
pub fn load_average() -> Option<f64> {
    System::load_average().ok().map(|load| load.one)
}

/// Whether we run as root.
pub fn is_root() -> bool {
    // SAFETY: `geteuid` takes nothing and cannot fail.
    unsafe { libc::geteuid() == 0 }
}

/// Whether this process started us, directly or not.
pub(crate) fn is_ancestor(pid: u32) -> bool {
    let Ok(mut system) = System::new() else { return false };
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, ProcessRefreshKind::nothing().without_tasks());
    let parent = Pid::from_u32(std::os::unix::process::parent_id());
    let ancestors = std::iter::successors(Some(parent), |pid| system.process(*pid)?.parent());
    ancestors.take(256).any(|ancestor| ancestor.as_u32() == pid)
}

/// Every process on the machine with its command line, but for ourselves and our forks. For reports only: a
/// command line proves nothing about whose a process is.
pub fn processes() -> BTreeMap<u32, String> {
    let Ok(mut system) = System::new() else { return BTreeMap::new() };
    let details = ProcessRefreshKind::nothing().without_tasks().with_cmd(UpdateKind::Always);
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, details);
    let ours: Vec<OsString> = std::env::args_os().collect();
    let others = system.processes().iter().filter(|(_, process)| process.cmd() != ours);
    others.map(|(pid, process)| (pid.as_u32(), process.cmd().join(" ".as_ref()).to_string_lossy().into())).collect()
}

/// The share of all cores, in percent, that other work may take before the host counts as busy.
pub const BUSY_PERCENT: f64 = 30.0;

/// Watches how much of the whole machine is in use.
#[derive(Debug)]
pub struct Activity {
    system: Option<System>,
    since: Instant,
}

impl Activity {
    /// Starts watching.
    pub fn start() -> Self {
        let cpus = RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing().with_usage());
        Self { system: System::new_with_specifics(cpus).ok(), since: Instant::now() }
    }

    /// The share of all cores, in percent, that was in use since the start, less `ours`. `None` for a span that
    /// is too short to tell.
    pub fn others_percent(self, ours: Duration) -> Option<f64> {
        let span = self.since.elapsed();
        let mut system = self.system.filter(|_| span > sysinfo::MINIMUM_CPU_UPDATE_INTERVAL)?;
        system.refresh_cpu_usage();
        let our_share = 100.0 * ours.div_duration_f64(span) / system.cpus().len().max(1) as f64;
        Some((f64::from(system.global_cpu_usage()) - our_share).max(0.0))
    }
}

/// Watches the host until it is no longer busy, for at most `patience`, and gives the last share of all cores in
/// use, in percent. The load average would still show a build that ended a minute ago.
pub fn settle(patience: Duration) -> Result<Option<f64>> {
    let started = Instant::now();
    loop {
        let activity = Activity::start();
        interrupt::sleep(Duration::from_millis(300))?;
        let used = activity.others_percent(Duration::ZERO);
        if used.is_none_or(|used| used <= BUSY_PERCENT) || started.elapsed() >= patience {
            return Ok(used);
        }
    }
}
