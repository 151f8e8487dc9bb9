//! Real processes that outlive the command which starts them. Each lasts as long as its marker file does.

use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, hint, thread};

use super::{Answer, State, reject, world, write};

const NAMES: [&str; 5] = ["launchd_sim", "SpringBoard", "warden-simd", "argent-tool-server", "agent-device-daemon"];
const TICK: Duration = Duration::from_millis(40);
/// The memory that the one guest of a simulator holds.
const GUEST_BYTES: usize = 64 << 20;

fn marker(name: &str, key: &str) -> PathBuf {
    world().join("daemons").join(format!("{name}-{}", &timetrial::files::sha256(key)[..8]))
}

pub fn is_running(name: &str, key: &str) -> bool {
    marker(name, key).exists()
}

/// `key` tells daemons of one name apart, and is its argument.
pub fn start(name: &str, key: &str) {
    if !is_running(name, key) {
        write(marker(name, key), "");
        spawn(name, key);
    }
}

#[expect(clippy::zombie_processes, reason = "it is meant to outlive us")]
fn spawn(name: &str, argument: &str) {
    let mut command = Command::new(env::current_exe().unwrap());
    command.arg0(name).arg(argument).stdout(Stdio::null()).stderr(Stdio::null()).process_group(0).spawn().unwrap();
}

/// Returns once it has let go of its marker, which is as it ends.
pub fn stop(name: &str, key: &str) {
    if let Ok(file) = fs::File::open(marker(name, key)) {
        fs::remove_file(marker(name, key)).unwrap();
        file.lock().unwrap();
    }
}

/// Waits until the harness stops us, or the test is over.
pub fn hang() -> ! {
    super::log("hanging");
    while world().exists() {
        thread::sleep(TICK);
    }
    std::process::exit(1)
}

pub fn caffeinate(args: &[&str]) -> Answer {
    match args {
        ["-dims", "-w", pid] if pid.parse::<u32>().is_ok() => {
            while world().exists() {
                thread::sleep(TICK);
            }
            Ok(String::new())
        }
        _ => reject(args),
    }
}

pub fn serve(name: &str) -> Option<ExitCode> {
    let key = env::args().nth(1).filter(|_| NAMES.contains(&name))?;
    if name == "SpringBoard" {
        guest();
    } else if let Ok(file) = fs::File::open(marker(name, &key)) {
        file.lock_shared().unwrap();
        if name == "launchd_sim" {
            spawn("SpringBoard", "--no-udid-here");
        }
        while is_running(name, &key) {
            thread::sleep(TICK);
        }
    }
    Some(ExitCode::SUCCESS)
}

/// Holds memory, and with the quirk `busy` uses CPU, for as long as its `launchd_sim` lives.
fn guest() {
    let (parent, memory) = (std::os::unix::process::parent_id(), vec![1_u8; GUEST_BYTES]);
    let busy = if State::has_quirk("busy") { TICK / 4 } else { Duration::ZERO };
    while std::os::unix::process::parent_id() == parent && world().exists() {
        let started = Instant::now();
        while started.elapsed() < busy {
            hint::black_box(&memory);
        }
        thread::sleep(TICK);
    }
}
