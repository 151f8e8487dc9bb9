//! Adds up the CPU time of a device's processes, which come and go: the app ends in every test.

use std::collections::HashMap;
use std::hash::Hash;
use std::time::Duration;

/// `Process` tells a process from a later one with the same pid.
#[derive(Debug)]
pub(super) struct Account<Process> {
    running: HashMap<Process, Duration>,
    ended: Duration,
}

impl<Process: Eq + Hash> Account<Process> {
    pub fn new() -> Self {
        Self { running: HashMap::new(), ended: Duration::ZERO }
    }

    /// Takes the CPU time of each process that runs now, and gives the total. One that has ended keeps its last.
    pub fn update(&mut self, running: impl IntoIterator<Item = (Process, Duration)>) -> Duration {
        let before = std::mem::replace(&mut self.running, running.into_iter().collect());
        for (process, last) in before {
            match self.running.get_mut(&process) {
                // A process that is ending may read as 0.
                Some(now) => *now = last.max(*now),
                None => self.ended += last,
            }
        }
        self.ended + self.running.values().sum::<Duration>()
    }
}

#[cfg(test)]
mod tests {
    use super::{Account, Duration};

    #[test]
    fn cpu_time_survives_its_process_and_a_reused_pid() {
        let mut account = Account::new();
        let mut total = |rows: &[(u32, u64, u64)]| {
            account.update(rows.iter().map(|(pid, start, ms)| ((*pid, *start), Duration::from_millis(*ms)))).as_millis()
        };
        assert_eq!(total(&[(1, 0, 100), (2, 0, 500)]), 600);
        assert_eq!(total(&[(1, 0, 150), (2, 0, 0)]), 650);
        assert_eq!(total(&[(1, 0, 150), (2, 9, 30)]), 680);
        assert_eq!(total(&[]), 680);
    }
}
