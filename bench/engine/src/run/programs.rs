//! Splits a framework's CPU time by program, and finds the browsers that it launched, from samples of its processes.
//!
//! A process's time after its last sample is missed, so every figure here is a floor.

use std::collections::HashMap;
use std::time::Duration;

use timetrial::process::Member;
use timetrial::stats::round;

use crate::results::{ProcessCpu, Series};

/// How the names of browsers' processes start, in lower case.
const BROWSERS: [&str; 11] = [
    "chrom",
    "google-chrome",
    "google chrome",
    "headless_shell",
    "msedge",
    "microsoft edge",
    "firefox",
    "minibrowser",
    "safari",
    "electron",
    "cypress",
];
/// A browser that used less was only asked for its version.
const LEAST_BROWSER_CPU: Duration = Duration::from_millis(50);

/// `samples` start with one from before the work.
pub fn by_program(samples: &[Vec<Member>]) -> Vec<ProcessCpu> {
    let before: HashMap<u32, Duration> =
        samples.first().into_iter().flatten().map(|one| (one.pid, one.own_cpu)).collect();
    let latest: HashMap<u32, &Member> = samples.iter().flatten().map(|member| (member.pid, member)).collect();
    let mut totals: HashMap<&str, Duration> = HashMap::new();
    for (pid, member) in latest {
        *totals.entry(program(member)).or_default() +=
            member.own_cpu.saturating_sub(before.get(&pid).copied().unwrap_or_default());
    }
    let mut totals = Vec::from_iter(totals.into_iter().filter(|(_, cpu)| !cpu.is_zero()));
    totals.sort_by(|a, b| b.1.cmp(&a.1).then(a.0.cmp(b.0)));
    let entry = |(name, cpu): (&str, Duration)| ProcessCpu {
        scope: None,
        name: name.to_owned(),
        cpu_seconds: round(cpu.as_secs_f64(), 3),
    };
    totals.into_iter().map(entry).collect()
}

/// Node names its process after its main thread, and npm after its whole command line.
fn program(member: &Member) -> &str {
    match member.name.as_str() {
        "MainThread" | "node-MainThread" => "node",
        name if name.starts_with("npm ") => "npm",
        name => name,
    }
}

/// What the browsers among the processes used, with all that they started. `None` if there was none.
pub fn browsers(samples: &[Vec<Member>]) -> Option<Series> {
    let trees = Vec::from_iter(samples.iter().map(|members| browser_trees(members)));
    let mut most: HashMap<u32, Duration> = HashMap::new();
    for (root, tree) in trees.iter().flatten() {
        let used = tree.cpu.saturating_sub(trees[0].get(root).map_or(Duration::ZERO, |before| before.cpu));
        let known = most.entry(*root).or_default();
        *known = used.max(*known);
    }
    let cpu: Duration = most.values().sum();
    let seen = trees.iter().skip(1).filter(|trees| !trees.is_empty());
    let rss = Vec::from_iter(seen.map(|trees| trees.values().map(|tree| tree.rss_bytes).sum()));
    (cpu >= LEAST_BROWSER_CPU).then(|| Series::of(&[], &rss, Some(round(cpu.as_secs_f64(), 3))))
}

#[derive(Default)]
struct Tree {
    cpu: Duration,
    rss_bytes: u64,
}

/// By the pid of each browser's topmost process.
fn browser_trees(members: &[Member]) -> HashMap<u32, Tree> {
    let by_pid: HashMap<u32, &Member> = members.iter().map(|member| (member.pid, member)).collect();
    let mut trees: HashMap<u32, Tree> = HashMap::new();
    for member in members {
        let line = std::iter::successors(Some(member), |one| by_pid.get(&one.parent).copied()).take(members.len());
        if let Some(root) = line.filter(|one| is_browser(one)).last() {
            let tree = trees.entry(root.pid).or_default();
            tree.cpu += member.cpu;
            tree.rss_bytes += member.rss_bytes;
        }
    }
    trees
}

fn is_browser(member: &Member) -> bool {
    let name = member.name.to_lowercase();
    BROWSERS.iter().any(|start| name.starts_with(start)) && !name.contains("driver")
}
