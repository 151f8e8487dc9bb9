//! Stand-ins for the programs that need a Mac, a device or an account. This test binary is each of them, when it is
//! started under that program's name.
//!
//! They share one [`State`], log every call, and reject any command or flag that the real program does not have.

mod adb;
mod agent_device;
mod argent;
mod builders;
mod daemon;
mod e2e;
mod flags;
mod screen;
mod state;
mod warden;
mod xcrun;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

pub use builders::{make_apk, make_app};
pub use state::{Handset, State};

/// Names the folder with the state and the log.
pub const WORLD: &str = "TIMETRIAL_TEST_WORLD";
pub const CALLS: &str = "calls.log";
pub const REJECTED: &str = "REJECTED";

/// What a program prints on stdout, or how it fails.
type Answer = Result<String, Refusal>;

struct Refusal {
    code: u8,
    message: String,
}

fn fail<T>(code: u8, message: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal { code, message: message.into() })
}

/// For what the real program would not understand.
fn reject<T>(args: &[&str]) -> Result<T, Refusal> {
    log(&format!("{REJECTED} {}", args.join(" ")));
    fail(64, format!("invalid arguments: {}", args.join(" ")))
}

fn world() -> PathBuf {
    env::var_os(WORLD).expect("a simulated program runs only in a test's world").into()
}

fn variable(name: &str) -> Result<String, Refusal> {
    env::var(name).or_else(|_| fail(2, format!("{name} is not set")))
}

fn log(line: &str) {
    let mut calls = fs::File::options().create(true).append(true).open(world().join(CALLS)).unwrap();
    calls.write_all(format!("{line}\n").as_bytes()).unwrap();
}

fn write(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
    timetrial::files::write(path.as_ref(), contents).unwrap();
}

/// Makes `path` the program of that name.
pub fn install(path: &Path) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::os::unix::fs::symlink(env::current_exe().unwrap(), path).unwrap();
}

/// `None` if no simulated program has that name.
pub fn run(name: &str, args: &[&str]) -> Option<ExitCode> {
    let program: fn(&[&str]) -> Answer = match name {
        "adb" => adb::run,
        "agent-device" => agent_device::run,
        "argent" => argent::run,
        "bun" => warden::bun,
        "caffeinate" => daemon::caffeinate,
        "e2e" => e2e::run,
        "eas" => builders::eas,
        "gradlew" => builders::gradlew,
        "node" => builders::node,
        "npm" => builders::npm,
        "warden" => warden::run,
        "xcrun" => xcrun::run,
        _ => return daemon::serve(name),
    };
    log(&format!("{name} {}", args.join(" ")));
    Some(match program(args) {
        Ok(output) => {
            print!("{output}");
            ExitCode::SUCCESS
        }
        Err(Refusal { code, message }) => {
            eprintln!("{message}");
            ExitCode::from(code)
        }
    })
}
