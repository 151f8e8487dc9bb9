//! Measures one phase: CPU time by accounting at its two ends, and memory and charts by sampling in between.

use std::sync::Arc;
use std::time::{Duration, Instant};

use timetrial::host::Activity;
use timetrial::process::{Sampler, Scope, Usage};
use timetrial::stats::round;

use crate::device::{Meter, Moment, Reading};
use crate::results::{RepResources, Resources, Sample, Series, Window};

const SAMPLE_INTERVAL: Duration = Duration::from_millis(500);

#[derive(Debug, Clone, Copy)]
struct Snapshot {
    at: Instant,
    framework: Usage,
    device: Reading,
}

impl Snapshot {
    fn take(framework: &Scope, device: &Meter, moment: Moment) -> Self {
        Self { at: Instant::now(), framework: framework.usage(), device: device(moment) }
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

/// Does the work, and gives what the framework and the device used meanwhile. `origin` is the window's zero.
pub fn measure<T>(framework: &Scope, device: &Meter, origin: Instant, work: impl FnOnce() -> T) -> (T, RepResources) {
    let first = Snapshot::take(framework, device, Moment::Edge);
    let sampler = {
        let (framework, device) = (framework.clone(), Arc::clone(device));
        Sampler::start(SAMPLE_INTERVAL, move || Snapshot::take(&framework, &device, Moment::Between))
    };
    let (activity, started) = (Activity::start(), Instant::now());
    let outcome = work();
    let ended = Instant::now();
    let last = Snapshot::take(framework, device, Moment::Edge);
    let (framework_cpu, device_cpu) = (last.framework_cpu_since(&first), last.device_cpu_since(&first));
    // An emulator's own share of the host is unknown, so there nothing can be said about other work.
    let others = device_cpu
        .filter(|_| !last.device.guest)
        .and_then(|device_cpu| activity.others_percent(framework_cpu + device_cpu));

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
    let resources = RepResources {
        window: Window { start_ms: millis(started - origin), end_ms: millis(ended - origin) },
        cpu_seconds: host.cpu_seconds,
        rss_peak_bytes: host.rss_peak_bytes,
        used: Resources { host, sim, server: None, own_browser: None },
        other_cpu_pct: others.map(|percent| round(percent, 1)),
        timeline,
        processes: Vec::new(),
    };
    (outcome, resources)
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
