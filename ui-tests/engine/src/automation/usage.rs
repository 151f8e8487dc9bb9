//! What this process and this thread have used.

use std::os::unix::process::parent_id;
use std::time::{Duration, Instant};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::report::{ProcessMetrics, Sample, Stage};

const SAMPLE_INTERVAL: Duration = Duration::from_millis(250);

fn cpu_ms(clock: libc::clockid_t) -> f64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the pointer is to a live `timespec`.
    unsafe { libc::clock_gettime(clock, &mut time) };
    time.tv_sec as f64 * 1e3 + time.tv_nsec as f64 / 1e6
}

/// The CPU time of the calling thread. Other work on the machine does not add to it.
pub fn thread_cpu_ms() -> f64 {
    cpu_ms(libc::CLOCK_THREAD_CPUTIME_ID)
}

/// The most memory that this process has had resident, as the kernel has counted it.
#[cfg(target_os = "linux")]
fn peak_rss_bytes() -> Option<u64> {
    // `getrusage` would include the memory of the parent, which this process had between its fork and its exec.
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim_end_matches("kB");
    Some(kilobytes.trim().parse::<u64>().ok()? << 10)
}

#[cfg(not(target_os = "linux"))]
fn peak_rss_bytes() -> Option<u64> {
    // SAFETY: all zeroes are a valid `rusage`, and the pointer is to a live one.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::getrusage(libc::RUSAGE_SELF, &mut usage) == 0).then_some(usage)
    };
    // macOS counts in bytes.
    u64::try_from(usage?.ru_maxrss).ok()
}

pub struct Sampler {
    system: Option<System>,
    started: Instant,
    /// When the last sample was taken, and the process's CPU time by then.
    last: Option<(Instant, f64)>,
    metrics: ProcessMetrics,
}

impl Sampler {
    pub fn new(started: Instant, started_unix_ms: u64) -> Self {
        let metrics = ProcessMetrics {
            host_pid: Some(std::process::id()),
            sampler_started_unix_ms: started_unix_ms,
            cpu_units: "percent; 100 is one core".to_owned(),
            ..ProcessMetrics::default()
        };
        Self { system: System::new().ok(), started, last: None, metrics }
    }

    /// Reads the resident memory, and keeps a sample if one is due or the run is ending.
    pub fn read(&mut self, phase: Stage) -> Option<u64> {
        let (system, pid) = (self.system.as_mut()?, Pid::from_u32(std::process::id()));
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, wanted);
        let rss_bytes = system.process(pid)?.memory();
        self.metrics.peak_rss_bytes = self.metrics.peak_rss_bytes.max(Some(rss_bytes));
        if phase == Stage::Teardown || self.last.is_none_or(|(at, _)| at.elapsed() >= SAMPLE_INTERVAL) {
            let (now, cpu) = (Instant::now(), cpu_ms(libc::CLOCK_PROCESS_CPUTIME_ID));
            let share = |(then, before): (Instant, f64)| 100.0 * (cpu - before) / ((now - then).as_secs_f64() * 1e3);
            let (cpu_percent, timestamp_ms) =
                (self.last.replace((now, cpu)).map(share), (now - self.started).as_secs_f64() * 1e3);
            let (pid, parent_pid) = (pid.as_u32(), parent_id());
            self.metrics.samples.push(Sample { timestamp_ms, pid, parent_pid, cpu_percent, rss_bytes, phase });
        }
        Some(rss_bytes)
    }

    pub fn finish(mut self) -> ProcessMetrics {
        if self.read(Stage::Teardown).is_none() {
            self.metrics.unavailable = Some("the system does not tell this process's memory".to_owned());
        }
        // The kernel's counters for each core can lag behind a sample.
        self.metrics.peak_rss_bytes = self.metrics.peak_rss_bytes.max(peak_rss_bytes());
        self.metrics
    }
}
