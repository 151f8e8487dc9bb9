//! Facts about the machine, and whether it is quiet enough to measure on.

use std::time::{Duration, Instant};

use sysinfo::{CpuRefreshKind, MemoryRefreshKind, Product, RefreshKind, System};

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

/// The share of all cores, in percent, above which the host counts as busy.
pub const BUSY_PERCENT: f64 = 40.0;

/// Watches the host until it is no longer busy, for at most `patience`, and gives the last share of all cores in
/// use, in percent. The load average would still show a build that ended a minute ago.
pub fn settle(patience: Duration) -> Result<Option<f64>> {
    let Ok(mut system) = System::new() else { return Ok(None) };
    let started = Instant::now();
    system.refresh_cpu_usage();
    loop {
        interrupt::sleep(Duration::from_millis(300))?;
        system.refresh_cpu_usage();
        let used = f64::from(system.global_cpu_usage());
        if used <= BUSY_PERCENT || started.elapsed() >= patience {
            return Ok(Some(used));
        }
    }
}
