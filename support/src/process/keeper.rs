//! The keeper: a fork of ours that starts one command, then reaps it and everything it leaves behind.
//!
//! It runs between `fork` and an `exec` that never comes, so it makes system calls only and never allocates.

use std::io;
use std::os::fd::RawFd;
use std::os::unix::process::{CommandExt, parent_id};
use std::process::Command;
use std::time::{Duration, Instant};

use super::{orphaned, table};

/// The variable that marks a command's processes where orphans cannot be adopted.
pub(super) const MARKER: &str = "TIMETRIAL_OWNER";

/// What the keeper tells us about each process that it reaps.
#[derive(Debug, Clone, Copy)]
pub(super) struct Reaped {
    /// Whether this is the command itself, and not an adopted orphan.
    pub is_command: bool,
    pub wait_status: i32,
    /// Includes the children that the process had reaped.
    pub cpu: Duration,
    /// Since just before the command was executed.
    pub elapsed: Duration,
}

/// A record on the pipe. It is far shorter than `PIPE_BUF`, so it is written whole.
pub(super) type Record = [[u8; 8]; 4];

impl Reaped {
    fn encode(self) -> Record {
        [self.is_command.into(), self.wait_status as u64, self.cpu.as_nanos() as u64, self.elapsed.as_nanos() as u64]
            .map(u64::to_ne_bytes)
    }

    pub fn decode(record: Record) -> Self {
        let [is_command, wait_status, cpu, elapsed] = record.map(u64::from_ne_bytes);
        let (cpu, elapsed) = (Duration::from_nanos(cpu), Duration::from_nanos(elapsed));
        Self { is_command: is_command == 1, wait_status: wait_status as i32, cpu, elapsed }
    }
}

/// Makes the process that `command` spawns a keeper, which writes the command's pid to `pipe`, and then records.
pub(super) fn interpose(command: &mut Command, pipe: RawFd) {
    command.process_group(0);
    let harness = std::process::id();
    // SAFETY: the hook makes only async-signal-safe calls, and in the keeper it never returns.
    unsafe {
        command.pre_exec(move || {
            table::adopt_orphans();
            let started = shared_instant()?;
            match libc::fork() {
                -1 => Err(io::Error::last_os_error()),
                0 => {
                    // A group of its own, so that a script's `kill 0` does not reach the keeper.
                    libc::setpgid(0, 0);
                    // Copying our address space is no part of the command's time.
                    started.write_volatile(Instant::now());
                    Ok(())
                }
                pid => keep(pid, started, pipe, harness),
            }
        });
    }
}

/// A moment that a fork can change for its parent too. It starts as now, and is never freed.
fn shared_instant() -> io::Result<*mut Instant> {
    let (access, kind) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_SHARED | libc::MAP_ANONYMOUS);
    // SAFETY: the new mapping is page-aligned, large enough, and written only once it is known to exist.
    unsafe {
        let page = libc::mmap(std::ptr::null_mut(), size_of::<Instant>(), access, kind, -1, 0);
        if page == libc::MAP_FAILED {
            return Err(io::Error::last_os_error());
        }
        page.cast::<Instant>().write(Instant::now());
        Ok(page.cast())
    }
}

fn keep(command: libc::pid_t, started: *const Instant, pipe: RawFd, harness: u32) -> ! {
    // SAFETY: plain system calls on this process's own signals and descriptors, with buffers that outlive them.
    unsafe {
        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGPIPE] {
            libc::signal(signal, libc::SIG_IGN);
        }
        libc::signal(libc::SIGCHLD, libc::SIG_DFL);
        // The rest must go: our parent waits for one of them to close, and others hold its locks and ports.
        libc::dup2(pipe, 0);
        if !table::close_descriptors_from(1) {
            for descriptor in 1..libc::getdtablesize().min(65_536) {
                libc::close(descriptor);
            }
        }
        table::rename_keeper();
        let announcement = (command as u32).to_be_bytes();
        libc::write(0, announcement.as_ptr().cast(), announcement.len());
        interrupt_waits_every_second();
        let (mut group, mut is_reaped) = (Some(command), false);
        while parent_id() == harness {
            let (mut wait_status, mut usage) = (0, std::mem::zeroed::<libc::rusage>());
            let pid = libc::wait4(-1, &mut wait_status, 0, &mut usage);
            if pid > 0 {
                let cpu = duration(usage.ru_utime) + duration(usage.ru_stime);
                let elapsed = started.read_volatile().elapsed();
                let record = Reaped { is_command: pid == command, wait_status, cpu, elapsed }.encode();
                libc::write(0, record.as_ptr().cast(), size_of::<Record>());
            }
            let is_childless = pid < 0 && io::Error::last_os_error().kind() != io::ErrorKind::Interrupted;
            is_reaped |= pid == command;
            group = group.filter(|group| !is_reaped || orphaned::exists(*group));
            match (is_childless, group) {
                (false, _) => {}
                // Where orphans cannot be adopted, the group is all that we have of them.
                (true, Some(_)) => std::thread::sleep(Duration::from_millis(50)),
                (true, None) => libc::_exit(0),
            }
        }
        orphaned::stop_tree(group);
        libc::_exit(0)
    }
}

/// No signal tells of a parent's death on every system, and Linux's also comes when only a thread of it ends.
fn interrupt_waits_every_second() {
    extern "C" fn set_alarm(_: libc::c_int) {
        // SAFETY: `alarm` takes no pointers, and may be called in a signal handler.
        unsafe { libc::alarm(1) };
    }
    // SAFETY: all zeros is an action with no flags, so without `SA_RESTART`, and an empty set of signals.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = set_alarm as extern "C" fn(libc::c_int) as usize;
        libc::sigaction(libc::SIGALRM, &action, std::ptr::null_mut());
        libc::sigprocmask(libc::SIG_SETMASK, &action.sa_mask, std::ptr::null_mut());
    }
    set_alarm(0);
}

fn duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}

/// Sends a signal to a process, or to a group if `pid` is negative.
pub(super) fn signal(pid: i32, signal: i32) {
    // SAFETY: `kill` takes no pointers.
    unsafe { libc::kill(pid, signal) };
}
