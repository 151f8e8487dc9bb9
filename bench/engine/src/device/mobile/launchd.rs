//! A simulator's use of the host: its `launchd_sim`, and every process below that.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

use crate::device::{Meter, Reading};

const ROOT: &str = "launchd_sim";
/// Far deeper than any real tree. Parents are not read at one instant, so a loop is conceivable.
const MAX_DEPTH: usize = 64;

pub(super) fn meter(udid: &str) -> Meter {
    let (udid, state) = (udid.to_owned(), System::new().map(|system| Mutex::new((system, Account::default()))));
    let read = move || {
        let (system, account) = &mut *state.as_ref().ok()?.lock().ok()?;
        let details = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, details.with_cmd(UpdateKind::OnlyIfNotSet));
        let inside = |process: &&Process| {
            let line = std::iter::successors(Some(*process), |process| system.process(process.parent()?));
            line.take(MAX_DEPTH).any(|process| is_root(process, &udid))
        };
        let members: Vec<&Process> = system.processes().values().filter(inside).collect();
        let cpu_ms =
            members.iter().map(|process| ((process.pid(), process.start_time()), process.accumulated_cpu_time()));
        let cpu = account.update(cpu_ms.collect());
        let rss_bytes = members.iter().map(|process| process.memory()).reduce(u64::saturating_add)?;
        Some(Reading { cpu: Some(cpu), cpu_pct: None, rss_bytes: Some(rss_bytes) })
    };
    Arc::new(move || read().unwrap_or_default())
}

/// The program decides: our own command line, and a framework's, may hold the UDID too.
fn is_root(process: &Process, udid: &str) -> bool {
    let [program, args @ ..] = process.cmd() else { return false };
    Path::new(program).ends_with(ROOT) && args.iter().any(|arg| arg.to_string_lossy().contains(udid))
}

/// Keeps the CPU time of processes that have ended, as the app does in every test.
#[derive(Debug, Default)]
struct Account {
    /// Milliseconds, by pid and start time.
    running: HashMap<(Pid, u64), u64>,
    ended: u64,
}

impl Account {
    fn update(&mut self, running: HashMap<(Pid, u64), u64>) -> Duration {
        let before = std::mem::replace(&mut self.running, running);
        for (process, last) in before {
            match self.running.get_mut(&process) {
                // A process that is ending may read as 0.
                Some(now) => *now = last.max(*now),
                None => self.ended += last,
            }
        }
        Duration::from_millis(self.ended + self.running.values().sum::<u64>())
    }
}

#[cfg(test)]
mod tests {
    use super::{Account, Pid};

    #[test]
    fn cpu_time_survives_its_process_and_a_reused_pid() {
        let mut account = Account::default();
        let mut total = |rows: &[(u32, u64, u64)]| {
            account
                .update(rows.iter().map(|(pid, start, ms)| ((Pid::from_u32(*pid), *start), *ms)).collect())
                .as_millis()
        };
        assert_eq!(total(&[(1, 0, 100), (2, 0, 500)]), 600);
        assert_eq!(total(&[(1, 0, 150), (2, 0, 0)]), 650);
        assert_eq!(total(&[(1, 0, 150), (2, 9, 30)]), 680);
        assert_eq!(total(&[]), 680);
    }
}
