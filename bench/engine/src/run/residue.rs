//! What a framework leaves behind after its own teardown.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use regex::RegexSet;
use timetrial::process::Scope;
use timetrial::{files, host, text};

use super::stage::Stage;
use crate::manifest::ResidueSpec;
use crate::results::{PathGrowth, Residue};

/// How long a daemon that was told to stop may take before it counts as left behind.
const LINGER: Duration = Duration::from_millis(500);

/// The state of the host before a turn.
#[derive(Debug)]
pub struct Before {
    patterns: RegexSet,
    processes: BTreeMap<u32, String>,
    /// Each folder's name in the report, its path and its size.
    folders: Vec<(String, PathBuf, u64)>,
}

impl Before {
    pub fn note(spec: &ResidueSpec, stage: &Stage) -> Self {
        let named = spec.paths.iter().map(|name| match (name.strip_prefix("~/"), std::env::home_dir()) {
            (Some(below), Some(home)) => (name.clone(), home.join(below)),
            _ => (name.clone(), stage.suite.join(name)),
        });
        let isolated = stage.isolation.iter().map(|(variable, dir)| (format!("${variable}"), dir.clone()));
        let folders = named.chain(isolated).map(|(name, path)| (name, path.clone(), files::size(&path))).collect();
        let patterns = RegexSet::new(&spec.processes).unwrap_or_default();
        Self { processes: if patterns.is_empty() { BTreeMap::new() } else { host::processes() }, patterns, folders }
    }

    /// Lists what is left, and stops the processes that are provably the framework's. One that merely matches a
    /// pattern is listed and left alone.
    pub fn sweep(&self, scope: &Scope) -> Residue {
        let describe = |pid: u32, command: &str| format!("{pid} {}", text::truncate(&text::one_line(command), 200));
        let started = Instant::now();
        while !scope.members().is_empty() && started.elapsed() < LINGER {
            std::thread::sleep(Duration::from_millis(25));
        }
        let ours: BTreeMap<u32, String> =
            scope.members().iter().map(|member| (member.pid, describe(member.pid, &member.command()))).collect();
        let survivors: Vec<String> =
            scope.stop().iter().map(|member| describe(member.pid, &member.command())).collect();

        let all = if self.patterns.is_empty() { BTreeMap::new() } else { host::processes() };
        let is_new_match = |(pid, command): &(&u32, &String)| {
            !self.processes.contains_key(pid) && !ours.contains_key(pid) && self.patterns.is_match(command)
        };
        let strays: Vec<String> =
            all.iter().filter(is_new_match).map(|(pid, command)| describe(*pid, command)).collect();

        let growth = |(name, path, size): &(String, PathBuf, u64)| PathGrowth {
            path: name.clone(),
            delta_bytes: files::size(path).cast_signed() - size.cast_signed(),
        };
        Residue {
            processes: ours.into_values().collect(),
            driver_apps: Vec::new(),
            lookalikes: strays,
            checked_paths: Some(self.folders.iter().map(|(name, ..)| name.clone()).collect()),
            checked_driver_apps: None,
            paths: self.folders.iter().map(growth).filter(|growth| growth.delta_bytes != 0).collect(),
            survivors,
        }
    }
}
