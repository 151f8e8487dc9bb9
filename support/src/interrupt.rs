//! Ctrl-C, SIGTERM, SIGHUP and a vanished cargo, all as one request to stop.

use std::os::unix::process::parent_id;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Once};
use std::time::Duration;

use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::watch;

use crate::runtime::RUNTIME;
use crate::{Error, Result, exit, note, process};

static STOP: LazyLock<watch::Sender<bool>> = LazyLock::new(|| watch::Sender::new(false));
static EXPIRED: AtomicBool = AtomicBool::new(false);

/// Turns the first signal into a request to stop. A second Ctrl-C or SIGTERM kills our children and exits at once.
pub fn install() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let _runtime = RUNTIME.enter();
        let (Ok(mut int), Ok(mut term), Ok(mut hup)) =
            (signal(SignalKind::interrupt()), signal(SignalKind::terminate()), signal(SignalKind::hangup()))
        else {
            return note!("warning: cannot handle signals; Ctrl-C will leave processes behind");
        };
        RUNTIME.spawn(async move {
            let mut signalled = false;
            loop {
                // A hang-up follows Ctrl-C when cargo was the terminal's first process, so it is never "the second".
                let insistent =
                    tokio::select! { _ = int.recv() => true, _ = term.recv() => true, _ = hup.recv() => false };
                if insistent && signalled {
                    process::kill_all();
                    std::process::exit(exit::INTERRUPTED.into());
                }
                signalled |= insistent;
                request();
            }
        });
    });
}

/// Also stops when the parent process goes away: cargo passes no signal on when it alone is killed.
pub(crate) fn follow_parent() {
    let parent = parent_id();
    RUNTIME.spawn(async move {
        while parent_id() == parent {
            tokio::time::sleep(Duration::from_millis(500)).await;
        }
        request();
    });
}

/// Requests a stop after this long, as a signal would.
pub fn expire_after(limit: Duration) {
    RUNTIME.spawn(async move {
        tokio::time::sleep(limit).await;
        EXPIRED.store(!requested(), Ordering::SeqCst);
        request();
    });
}

/// Whether the request to stop came from outside, and not from [`expire_after`].
pub fn signalled() -> bool {
    requested() && !EXPIRED.load(Ordering::SeqCst)
}

fn request() {
    if !STOP.send_replace(true) {
        note!("stopping: saving what is finished and tearing down (signal again to exit at once)");
    }
}

/// Whether we were asked to stop.
pub fn requested() -> bool {
    *STOP.borrow()
}

/// [`Error::Interrupted`] once we were asked to stop.
pub fn check() -> Result<()> {
    if requested() { Err(Error::Interrupted) } else { Ok(()) }
}

/// Sleeps, but not past a request to stop.
pub fn sleep(duration: Duration) -> Result<()> {
    let _ = RUNTIME.block_on(async { tokio::time::timeout(duration, stopped()).await });
    check()
}

pub(crate) async fn stopped() {
    let _ = STOP.subscribe().wait_for(|stop| *stop).await;
}
