//! Watches a started dev server until it serves its page, ends, or runs out of time.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use timetrial::process::Child;
use timetrial::{Result, files, interrupt, text};

use super::ports;
use super::probe::{Answer, Probe};

const POLL: Duration = Duration::from_millis(250);
/// Between a bad answer and the next request to that address.
const PAUSE: Duration = Duration::from_secs(1);

/// The first passing answer, or else the last one, with the problem.
pub(super) fn await_page(server: &Child, log: &Path, offered: u16, timeout: Duration) -> Result<Answer> {
    let deadline = Instant::now() + timeout;
    let (sender, answers) = mpsc::channel();
    // When each address may be asked again. A request in flight holds it until the deadline.
    let mut due: HashMap<SocketAddr, Instant> = HashMap::new();
    let mut last = Answer { port: offered, ..Answer::default() };
    let ending = loop {
        interrupt::check()?;
        let members = server.members();
        if let Some(exit) = server.try_wait().filter(|_| members.is_empty()) {
            break format!("the dev server {}", exit.status);
        } else if Instant::now() >= deadline {
            break format!("no page within {}", text::millis(timeout.as_secs_f64() * 1e3));
        }
        let held = ports::held_by(&members);
        let likely = ports::likely(&held, &files::tail(log, usize::MAX), offered);
        for &address in &likely {
            if due.get(&address).is_none_or(|due| *due <= Instant::now()) {
                due.insert(address, deadline);
                let (probe, sender) = (Probe { held: held.clone(), deadline }, sender.clone());
                // Not joined: a request cannot be cancelled, and it ends when the server is stopped.
                std::thread::spawn(move || sender.send((address, probe.look(address))));
            }
        }
        let Ok((address, answer)) = answers.recv_timeout(POLL) else { continue };
        let is_only_port = likely.iter().all(|other| other.port() == address.port());
        if answer.problem.is_none() || (answer.settled && is_only_port) {
            return Ok(answer);
        }
        due.insert(address, Instant::now() + PAUSE);
        if answer.status.is_some() || last.status.is_none() {
            last = answer;
        }
    };
    let silence = if due.is_empty() { "it opened no port on loopback" } else { "it did not answer" };
    last.problem = Some(format!("{ending}: {}", last.problem.as_deref().unwrap_or(silence)));
    Ok(last)
}
