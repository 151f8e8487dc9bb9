//! What the app and the frameworks' helpers use of an Android device.
//!
//! `top`'s `%CPU` covers only the 250 ms that it watches, so CPU use is taken from differences of `TIME+`.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use timetrial::process::capture;
use timetrial::stats::round;

use super::account::Account;
use super::adb::Adb;
use super::top::{self, Row};
use crate::device::{Meter, Moment, Reading};

/// `top` itself keeps the device busy for a moment, so it runs less often than the host is sampled.
const INTERVAL: Duration = Duration::from_secs(2);
const TIMEOUT: Duration = Duration::from_secs(5);

pub(super) const RULE: &str = "The device's CPU and memory are those of the app and every framework's helpers, from \
    `top` every 2 s. A process counts up to the last reading before it ended, so the CPU-seconds are a lower bound. \
    An emulator's own use of the host is not counted.";

struct State {
    /// By pid and command line.
    account: Account<(u32, String)>,
    /// When the last reading was made, and its total.
    last: Option<(Instant, Duration)>,
    due: Instant,
}

/// The app's and the helpers' rows. These calls stay out of the log.
fn rows(adb: &Adb, package: &str) -> Option<Vec<Row>> {
    top::ours(&capture(&adb.cmd(top::COMMAND).timeout(TIMEOUT)).ok()?.ok().ok()?, package)
}

/// The command lines of the helpers that run now.
pub(super) fn helpers(adb: &Adb, package: &str) -> Vec<String> {
    let table = adb.journal.output(&adb.cmd(top::COMMAND).timeout(TIMEOUT)).unwrap_or_default();
    top::ours(&table, package)
        .into_iter()
        .flatten()
        .map(|row| row.args)
        .filter(|args| !args.contains(package))
        .collect()
}

pub(super) fn meter(adb: Adb, package: String) -> Meter {
    let state = Mutex::new(State { account: Account::new(), last: None, due: Instant::now() });
    let read = move |moment: Moment| {
        let mut state = state.lock().ok().filter(|state| moment == Moment::Edge || Instant::now() >= state.due)?;
        let (rows, now) = (rows(&adb, &package), Instant::now());
        state.due = now + INTERVAL;
        let rows = rows?;
        let rss_bytes = rows.iter().map(|row| row.rss_bytes).sum();
        let cpu = state.account.update(rows.into_iter().map(|row| ((row.pid, row.args), row.cpu)));
        let percent =
            |(then, before): (Instant, Duration)| 100.0 * cpu.saturating_sub(before).div_duration_f64(now - then);
        let cpu_pct = state.last.replace((now, cpu)).map(|last| round(percent(last), 1));
        Some(Reading { cpu: Some(cpu), cpu_pct, rss_bytes: Some(rss_bytes), guest: true })
    };
    Arc::new(move |moment| read(moment).unwrap_or_default())
}
