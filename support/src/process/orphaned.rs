//! What a keeper does once the harness is gone, as after SIGKILL: it stops its own tree.
//!
//! This runs in the keeper, so it makes system calls only and never allocates.

use std::time::{Duration, Instant};

use super::keeper::signal;
use super::{GRACE, table};

/// Sends SIGTERM, and after [`GRACE`] SIGKILL, until nothing is left. `group` is the command's process group, if it
/// is known to exist still.
pub(super) fn stop_tree(mut group: Option<libc::pid_t>) {
    let started = Instant::now();
    // Many programs take a second SIGTERM as an order to skip their clean-up.
    let (mut asked, mut asked_count) = ([0; 256], 0);
    if let Some(group) = group {
        signal(-group, libc::SIGTERM);
    }
    while started.elapsed() < 3 * GRACE {
        let has_children = reap();
        group = group.filter(|group| exists(*group));
        if !has_children && group.is_none() {
            return;
        }
        let is_overdue = started.elapsed() > GRACE;
        if let Some(group) = group.filter(|_| is_overdue) {
            signal(-group, libc::SIGKILL);
        }
        // The children of those that end become ours, and have their turn in a later round.
        table::own_children(|pid| {
            // SAFETY: `getpgid` takes no pointers.
            let its_group = unsafe { libc::getpgid(pid) };
            let target = if its_group == pid { -pid } else { pid };
            if is_overdue {
                signal(target, libc::SIGKILL);
            } else if Some(its_group) != group && asked_count < asked.len() && !asked.contains(&pid) {
                asked[asked_count] = pid;
                asked_count += 1;
                signal(target, libc::SIGTERM);
            }
        });
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Whether a process group has a member. Its id cannot be given out again while it has.
pub(super) fn exists(group: libc::pid_t) -> bool {
    // SAFETY: `kill` takes no pointers, and signal 0 is not sent.
    unsafe { libc::kill(-group, 0) == 0 }
}

/// Reaps the children that have ended, and tells whether any is left.
fn reap() -> bool {
    loop {
        // SAFETY: the status may be null.
        match unsafe { libc::waitpid(-1, std::ptr::null_mut(), libc::WNOHANG) } {
            -1 => return false,
            0 => return true,
            _ => {}
        }
    }
}
