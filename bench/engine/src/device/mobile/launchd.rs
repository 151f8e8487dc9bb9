//! A simulator's use of the host: its `launchd_sim`, and every process below that.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

use super::account::Account;
use crate::device::{Meter, Reading};

const ROOT: &str = "launchd_sim";
/// Far deeper than any real tree. Parents are not read at one instant, so a loop is conceivable.
const MAX_DEPTH: usize = 64;

pub(super) fn meter(udid: &str) -> Meter {
    let (udid, state) = (udid.to_owned(), System::new().map(|system| Mutex::new((system, Account::new()))));
    let read = move || {
        let (system, account) = &mut *state.as_ref().ok()?.lock().ok()?;
        let details = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, details.with_cmd(UpdateKind::OnlyIfNotSet));
        let inside = |process: &&Process| {
            let line = std::iter::successors(Some(*process), |process| system.process(process.parent()?));
            line.take(MAX_DEPTH).any(|process| is_root(process, &udid))
        };
        let members: Vec<&Process> = system.processes().values().filter(inside).collect();
        let cpu = account.update(members.iter().map(|process| {
            ((process.pid(), process.start_time()), Duration::from_millis(process.accumulated_cpu_time()))
        }));
        let rss_bytes = members.iter().map(|process| process.memory()).reduce(u64::saturating_add)?;
        Some(Reading { cpu: Some(cpu), rss_bytes: Some(rss_bytes), ..Reading::default() })
    };
    Arc::new(move |_| read().unwrap_or_default())
}

/// The program decides: our own command line, and a framework's, may hold the UDID too.
fn is_root(process: &Process, udid: &str) -> bool {
    let [program, args @ ..] = process.cmd() else { return false };
    Path::new(program).ends_with(ROOT) && args.iter().any(|arg| arg.to_string_lossy().contains(udid))
}
