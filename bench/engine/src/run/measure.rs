//! Measures one phase: CPU time by accounting at its two ends, and memory and charts by sampling in between.

use std::time::{Duration, Instant};

use timetrial::host::Activity;
use timetrial::process::{Sampler, Scope, Usage};
use timetrial::stats::round;

use super::programs;
use crate::device::{Meter, Moment, Reading};
use crate::results::{RepResources, Resources, Sample, Series, Window};

const SAMPLE_INTERVAL: Duration = Duration::from_millis(500);
/// Shorter, since a process's last moments are lost to the split by program.
const PROCESS_INTERVAL: Duration = Duration::from_millis(200);

/// Whose use is counted apart.
#[derive(Clone, Default)]
pub struct Accounts {
    pub framework: Scope,
    /// `None` if the framework launches its own browser.
    pub device: Option<Meter>,
    /// The app's server, if the harness started one.
    pub server: Option<Scope>,
}

#[derive(Debug, Clone, Copy)]
struct Snapshot {
    at: Instant,
    framework: Usage,
    device: Reading,
    server: Usage,
}

impl Snapshot {
    fn take(accounts: &Accounts, moment: Moment) -> Self {
        Self {
            at: Instant::now(),
            framework: accounts.framework.usage(),
            device: accounts.device.as_ref().map(|meter| meter(moment)).unwrap_or_default(),
            server: accounts.server.as_ref().map(Scope::usage).unwrap_or_default(),
        }
    }

    fn server_cpu_since(&self, earlier: &Self) -> Duration {
        self.server.cpu.saturating_sub(earlier.server.cpu)
    }

    fn framework_cpu_since(&self, earlier: &Self) -> Duration {
        self.framework.cpu.saturating_sub(earlier.framework.cpu)
    }

    fn device_cpu_since(&self, earlier: &Self) -> Option<Duration> {
        Some(self.device.cpu?.saturating_sub(earlier.device.cpu?))
    }
}

pub fn millis(duration: Duration) -> f64 {
    round(duration.as_secs_f64() * 1e3, 1)
}

/// Does the work, and gives what each account used meanwhile. `origin` is the window's zero.
pub fn measure<T>(accounts: &Accounts, origin: Instant, work: impl FnOnce() -> T) -> (T, RepResources) {
    let census = programs::Census::default();
    let (first, mut members) = (Snapshot::take(accounts, Moment::Edge), vec![census.take(&accounts.framework)]);
    let (sampled, framework, sampled_census) = (accounts.clone(), accounts.framework.clone(), census.clone());
    let sampler = Sampler::start(SAMPLE_INTERVAL, move || Snapshot::take(&sampled, Moment::Between));
    let process_sampler = Sampler::start(PROCESS_INTERVAL, move || sampled_census.take(&framework));
    let (activity, started) = (Activity::start(), Instant::now());
    let outcome = work();
    let ended = Instant::now();
    let last = Snapshot::take(accounts, Moment::Edge);
    members.extend(process_sampler.finish().into_iter().chain([census.take(&accounts.framework)]));
    let (framework_cpu, device_cpu) = (last.framework_cpu_since(&first), last.device_cpu_since(&first));
    // An emulator's own share of the host is unknown, so there nothing can be said about other work.
    let device_share =
        if accounts.device.is_some() { device_cpu.filter(|_| !last.device.guest) } else { Some(Duration::ZERO) };
    let others =
        device_share.and_then(|share| activity.others_percent(framework_cpu + share + last.server_cpu_since(&first)));

    let snapshots: Vec<Snapshot> =
        std::iter::once(first).chain(sampler.finish()).filter(|one| one.at < ended).collect();
    let timeline: Vec<Sample> = snapshots.windows(2).map(|pair| sample(&pair[0], &pair[1], started)).collect();
    let series = |read: fn(&Sample) -> (Option<f64>, Option<u64>), cpu: Option<Duration>| {
        let (pct, rss): (Vec<_>, Vec<_>) = timeline.iter().map(read).unzip();
        let (pct, rss): (Vec<f64>, Vec<u64>) =
            (pct.into_iter().flatten().collect(), rss.into_iter().flatten().collect());
        Series::of(&pct, &rss, cpu.map(|cpu| round(cpu.as_secs_f64(), 3)))
    };
    let host = series(|sample| (Some(sample.host_cpu_pct), Some(sample.host_rss_bytes)), Some(framework_cpu));
    let sim = series(|sample| (sample.sim_cpu_pct, sample.sim_rss_bytes), device_cpu);
    let server = accounts.server.as_ref().map(|_| server_series(&snapshots, last.server_cpu_since(&first)));
    let resources = RepResources {
        window: Window { start_ms: millis(started - origin), end_ms: millis(ended - origin) },
        cpu_seconds: host.cpu_seconds,
        rss_peak_bytes: host.rss_peak_bytes,
        used: Resources { host, sim, server, own_browser: programs::browsers(&members) },
        other_cpu_pct: others.map(|percent| round(percent, 1)),
        timeline,
        processes: programs::by_program(&members),
    };
    (outcome, resources)
}

fn server_series(snapshots: &[Snapshot], cpu: Duration) -> Series {
    let percent = |pair: &[Snapshot]| {
        round(100.0 * pair[1].server_cpu_since(&pair[0]).div_duration_f64(pair[1].at - pair[0].at), 1)
    };
    // It runs already, so even a repetition too short for a sample has its memory.
    let rss = Vec::from_iter(snapshots.iter().map(|snapshot| snapshot.server.rss_bytes));
    Series::of(&Vec::from_iter(snapshots.windows(2).map(percent)), &rss, Some(round(cpu.as_secs_f64(), 3)))
}

fn sample(before: &Snapshot, now: &Snapshot, started: Instant) -> Sample {
    let percent = |cpu: Duration| round(100.0 * cpu.div_duration_f64(now.at - before.at), 1);
    Sample {
        t: millis(now.at - started),
        host_cpu_pct: percent(now.framework_cpu_since(before)),
        host_rss_bytes: now.framework.rss_bytes,
        sim_cpu_pct: now.device.cpu_pct.or(now.device_cpu_since(before).map(percent)),
        sim_rss_bytes: now.device.rss_bytes,
    }
}
