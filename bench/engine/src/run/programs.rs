//! Splits a framework's CPU time by program, and finds the browsers that it launched, from samples of its processes.
//!
//! A process's time after its last sample is missed, so every figure here is a floor.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use timetrial::process::{Member, Scope};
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

/// Reads a framework's processes, and names each Node process after its script too, since most are Node.
#[derive(Debug, Clone, Default)]
pub struct Census {
    /// By pid. A command line is gone once its process has ended.
    scripts: Arc<Mutex<HashMap<u32, Option<String>>>>,
}

impl Census {
    pub fn take(&self, scope: &Scope) -> Vec<Member> {
        let mut members = scope.members();
        let mut scripts = self.scripts.lock().unwrap_or_else(PoisonError::into_inner);
        for member in members.iter_mut().filter(|member| program(member) == "node") {
            if let Some(script) = scripts.entry(member.pid).or_insert_with(|| script(&member.command())) {
                member.name = format!("node {script}");
            }
        }
        members
    }
}

/// The script on Node's command line, as its file's name, after that of its package if it is in one.
fn script(command: &str) -> Option<String> {
    let words = Vec::from_iter(command.split(' ').take_while(|word| !["-e", "--eval", "-p", "--print"].contains(word)));
    let is_script = |word: &str| {
        let (_, extension) = word.rsplit_once('.').unwrap_or_default();
        let is_program = word.contains("bin/") && !word.ends_with("/node");
        !word.starts_with('-') && (is_program || ["js", "cjs", "mjs", "ts", "cts", "mts"].contains(&extension))
    };
    let preloads = ["-r", "--require", "--import", "--loader", "--experimental-loader"];
    let path = words.windows(2).find(|pair| !preloads.contains(&pair[0]) && is_script(pair[1]))?[1];
    let file = path.rsplit('/').next()?;
    let mut folders = path.rsplit_once("node_modules/").map_or("", |(_, inside)| inside).split('/');
    Some(match folders.next()? {
        "" | ".bin" => file.to_owned(),
        scope if scope.starts_with('@') => format!("{scope}/{}/{file}", folders.next()?),
        package => format!("{package}/{file}"),
    })
}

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

#[cfg(test)]
mod tests {
    #[test]
    fn a_node_process_is_named_after_its_script() {
        for (command, name) in [
            ("node /my app/node_modules/.bin/mocha test/a.js", Some("mocha")),
            ("/my tools/bin/node /a/node_modules/playwright/lib/worker.js", Some("playwright/worker.js")),
            ("node --import ./hook.mjs /a/node_modules/b/node_modules/@wdio/cli/bin/wdio run", Some("@wdio/cli/wdio")),
            ("node --require=hook.js --test cart.test.ts", Some("cart.test.ts")),
            ("node -e import a.js", None),
            ("", None),
        ] {
            assert_eq!(super::script(command).as_deref(), name, "{command}");
        }
    }
}
