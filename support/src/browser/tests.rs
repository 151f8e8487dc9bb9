use std::os::unix::fs::PermissionsExt;

use super::*;

/// Stand-ins for the browsers of other machines, each a shell script.
struct Programs(TempDir);

impl Programs {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn add(&self, name: &str, script: &str) -> PathBuf {
        let (source, path) = (self.0.path().join("source"), self.0.path().join(name));
        files::write(&source, format!("#!/bin/sh\n{script}\n")).unwrap();
        std::fs::set_permissions(&source, std::fs::Permissions::from_mode(0o755)).unwrap();
        // A file that we wrote ourselves could still be open in another test's fork, and could not be executed.
        capture(&Cmd::new("cp").arg(source).arg(&path)).unwrap().ok().unwrap();
        path
    }

    fn start(&self, programs: &[PathBuf]) -> Result<Browser> {
        Browser::start_first(programs, Browser::BLANK, &self.0.path().join("log"))
    }
}

const NO_SANDBOX: &str = "echo '[FATAL:zygote_host_impl_linux.cc(128)] No usable sandbox!' >&2; exit 133";

/// A snap has its own `/tmp`, so we never see its port file.
fn snap(port: u16) -> String {
    format!("echo 'DevTools listening on ws://127.0.0.1:{port}/devtools/browser/1' >&2; exec sleep 60")
}

#[test]
fn the_next_browser_is_tried_and_its_own_address_is_read_from_the_log() {
    let programs = Programs::new();
    drop(programs.start(&[programs.add("earlier", &snap(1))]).unwrap());
    let browser = programs.start(&[programs.add("broken", NO_SANDBOX), programs.add("snap", &snap(2))]).unwrap();
    assert!(browser.program().ends_with("snap"));
    assert_eq!(browser.port(), 2);
}

#[test]
fn if_none_starts_each_one_s_cause_is_given() {
    let programs = Programs::new();
    let candidates = [programs.add("first", NO_SANDBOX), programs.add("second", "echo 'no libnss3.so'; exit 127")];
    let error = programs.start(&candidates).unwrap_err().to_string();
    let (first, second) = error.split_once("second").unwrap();
    assert!(first.contains("No usable sandbox!") && second.contains("no libnss3.so"), "{error}");
    assert!(!second.contains("sandbox!"), "{error}");
}

#[test]
fn a_browser_that_died_says_how() {
    let (programs, listener) = (Programs::new(), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let address = listener.local_addr().unwrap();
    let browser = programs.start(&[programs.add("browser", &snap(address.port()))]).unwrap();
    assert_eq!(browser.ended(), None);
    let pid = browser.scope().members()[0].pid;
    capture(&Cmd::new("sh").args(["-c", &format!("kill -9 {pid}")])).unwrap();
    drop(listener);
    // A process that another test is just starting holds a copy of the socket until it runs its program.
    for _ in (0..500).take_while(|_| std::net::TcpStream::connect(address).is_ok()) {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    assert_eq!(browser.ended().as_deref(), Some("was killed by signal 9"));
}
