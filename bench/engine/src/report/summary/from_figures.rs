//! A run's figures, rounded for its summary.

use serde_json::json;
use timetrial::stats::{Dist, mean_interval, round};
use timetrial::text::truncate;

use super::{App, Cell, Device, Framework, FrameworkFigures, Options, Spread, Summary, Test, VERSION};
use crate::figures::{Entry, Figures, Stats, rep, warnings};
use crate::report::answer;
use crate::results::{Host, Rep, Series, Status};

fn whole(value: f64) -> f64 {
    round(value, 0)
}

impl Summary {
    pub fn of(figures: &Figures<'_>) -> Self {
        let results = figures.results;
        let short = |hash: &str| hash.chars().take(12).collect();
        let test = |id: &str| {
            let complete = figures.entries.iter().filter(|entry| entry.result.status == Status::Ok);
            let cells = complete.filter_map(|entry| Some((entry.id().to_owned(), Cell::of(entry, id)?)));
            Test { id: id.to_owned(), title: results.title(id).to_owned(), cells: cells.collect() }
        };
        Self {
            summary_version: VERSION,
            run_id: results.id.clone(),
            date: results.date(),
            started_at: results.started_at.clone(),
            revision: results.revision.clone(),
            platform: results.device.platform,
            host: Host {
                load_avg_at_start: results.host.load_avg_at_start.map(|load| round(load, 2)),
                ..results.host.clone()
            },
            device: Device { name: results.device.name.clone(), runtime: results.device.runtime.clone() },
            app: App {
                bundle_id: results.app.bundle_id.clone(),
                hash: short(&results.app.hash),
                sha256: short(&results.app.sha256),
                bytes: results.app.bytes,
            },
            options: Options {
                runs: results.options.runs,
                retries: results.options.retries,
                caffeinated: results.options.caffeinated,
            },
            separate_tests: results.separate_tests(),
            answer: Some(answer::sentence(figures)),
            warnings: warnings(figures),
            frameworks: figures.entries.iter().map(|entry| Framework::of(figures, entry)).collect(),
            tests: results.test_ids().into_iter().map(test).collect(),
        }
    }
}

impl Framework {
    fn of(figures: &Figures<'_>, entry: &Entry<'_>) -> Self {
        let result = entry.result;
        let stats = entry.stats.as_ref().filter(|_| result.status == Status::Ok);
        Self {
            framework: result.framework.clone(),
            at_other_commit: figures.is_at_other_commit(entry),
            status: result.status,
            version: result.version.clone(),
            reason: result.reason.clone(),
            phase: result.phase,
            error: result.error.as_deref().map(|error| truncate(error, 300)),
            figures: stats.map(|stats| FrameworkFigures::of(entry, stats)).unwrap_or_default(),
        }
    }
}

impl FrameworkFigures {
    fn of(entry: &Entry<'_>, stats: &Stats) -> Self {
        let result = entry.result;
        let series = |series: &Series| {
            json!({
                "cpuAvgPct": series.cpu_avg_pct.map(|used| round(used, 1)),
                "cpuPeakPct": series.cpu_peak_pct.map(|used| round(used, 1)),
                "rssAvgBytes": series.rss_avg_bytes.map(whole),
                "rssPeakBytes": series.rss_peak_bytes,
                "cpuSeconds": series.cpu_seconds.map(|seconds| round(seconds, 2)),
            })
        };
        let independent = |read: fn(&Rep) -> Option<f64>, unit: f64| {
            let samples = entry.samples.over_warm(read).independent();
            (!samples.is_empty()).then(|| samples.iter().map(|sample| whole(*sample) / unit).collect())
        };
        let in_rounds = entry.samples.warm.iter().any(|rep| rep.round.is_some());
        Self {
            suite: Some(stats.warm_suite_wall.0.map(Spread::of).unwrap_or_default()),
            ratio: stats.ratio_to_fastest_suite,
            fastest: Some(stats.standing.is_some_and(|standing| standing.fastest)),
            failing: Some(entry.failing()),
            comparison: stats.standing.and_then(|standing| standing.comparison),
            samples_ms: Some(entry.samples.suite.values()),
            rounds_ms: independent(|rep| Some(rep.wall_ms), 1.0).filter(|_| in_rounds),
            interval_ms: mean_interval(&entry.samples.suite.independent()).map(|interval| interval.map(whole)),
            cold_rep1_ms: stats.cold_suite_wall_ms.map(whole),
            cold_start_ms: stats.cold_start_ms.map(whole),
            prepare_ms: stats.prepare_ms.map(whole),
            teardown_ms: stats.teardown_ms.map(whole),
            overhead_ms: stats.overhead_ms.map(whole),
            parallelism: stats.parallelism,
            time_split_ms: stats.time_split_ms.clone(),
            pass_rate: Some(stats.pass_rate),
            skipped_tests: stats.skipped_tests,
            flake_rate: Some(stats.flake_rate),
            step_latency: stats.step_latency.map(Spread::of),
            cpu_seconds_per_rep: stats.cpu_seconds_per_rep.map(|seconds| round(seconds, 2)),
            total_cpu_seconds_per_rep: stats.total_cpu_seconds_per_rep.map(|seconds| round(seconds, 2)),
            rss_peak_bytes: stats.rss_peak_bytes,
            cpu_samples: independent(rep::cpu_ms, 1e3),
            total_cpu_samples: independent(rep::total_cpu_ms, 1e3),
            rss_samples: independent(rep::rss_peak, 1.0),
            resources: result.resources.as_ref().map(|used| {
                let [server, own_browser] = [&used.server, &used.own_browser].map(|account| account.as_ref().map(series));
                json!({ "host": series(&used.host), "sim": series(&used.sim), "server": server, "ownBrowser": own_browser })
            }),
            residue: result.residue.as_ref().map(|left| {
                let [driver_apps, paths] = [left.driver_apps_left(), left.paths_grown()];
                json!({ "processes": left.processes.len(), "driverApps": driver_apps, "paths": paths })
            }),
            footprint: result.footprint.as_ref().map(|footprint| {
                json!({
                    "loc": footprint.test_source_loc,
                    "sourceBytes": footprint.test_source_bytes,
                    "depsBytes": footprint.deps_bytes,
                    "binaryBytes": footprint.binary_bytes,
                })
            }),
        }
    }
}

impl Spread {
    fn of(dist: Dist) -> Self {
        let [median, p95, min, max] = [dist.median, dist.p95, dist.min, dist.max].map(|ms| Some(whole(ms)));
        Self { n: dist.n, median, p95, min, max, cv_pct: Some(dist.cv_pct) }
    }
}

impl Cell {
    fn of(entry: &Entry<'_>, id: &str) -> Option<Self> {
        let test = entry.stats.as_ref()?.per_test.get(id)?;
        let samples = entry.samples.by_test.get(id)?.times.independent();
        Some(Self {
            median_ms: test.duration.0.map(|dist| whole(dist.median)),
            n: Some(test.duration.0.map_or(0, |dist| dist.n)),
            samples_ms: (!samples.is_empty()).then(|| samples.iter().map(|ms| round(*ms, 1)).collect()),
            ratio: test.ratio_to_fastest,
            pass_rate: test.pass_rate,
            fastest: test.standing.is_some_and(|standing| standing.fastest),
            failing: test.failing,
        })
    }
}
