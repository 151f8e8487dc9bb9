//! One headless Chromium with a new profile, which resolves no name but the loopback's.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::net::{Ipv4Addr, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::process::{Child, Cmd, Scope, capture};
use crate::{Error, Result, files, interrupt, note, text, tools};

const START_TIMEOUT: Duration = Duration::from_secs(120);

const FLAGS: [&str; 14] = [
    "--headless",
    "--remote-debugging-port=0",
    "--window-size=1280,800",
    "--disable-background-networking",
    "--disable-component-update",
    // The full browser loads these two pages for every new window, though nobody can see them.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
    "--password-store=basic",
    "--use-mock-keychain",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
];

/// A running browser. Dropping it ends its processes and deletes its files.
#[derive(Debug)]
pub struct Browser {
    scope: Scope,
    child: Arc<Child>,
    program: PathBuf,
    port: u16,
    _home: TempDir,
}

impl Browser {
    /// The empty page.
    pub const BLANK: &str = "about:blank";

    /// Starts the first of [`tools::browsers`] that works, and waits until it takes connections.
    pub fn start(log: &Path) -> Result<Self> {
        Self::start_at(Self::BLANK, log)
    }

    /// [`Browser::start`] with a page open.
    pub fn start_at(url: &str, log: &Path) -> Result<Self> {
        // A run that restarts its browser must not go on in another one.
        static CHOSEN: OnceLock<PathBuf> = OnceLock::new();
        let programs = CHOSEN.get().map_or_else(tools::browsers, |chosen| Ok(vec![chosen.clone()]))?;
        Self::start_first(&programs, url, log).inspect(|browser| drop(CHOSEN.set(browser.program.clone())))
    }

    fn start_first(programs: &[PathBuf], url: &str, log: &Path) -> Result<Self> {
        let mut failures = Vec::new();
        for program in programs {
            match Self::launch(program, url, log) {
                Ok(browser) => {
                    for failure in failures {
                        note!("warning: using {}, because {failure}", program.display());
                    }
                    return Ok(browser);
                }
                Err(Error::Command { problem, .. }) => failures.push(format!("{} {problem}", program.display())),
                Err(error) => return Err(error),
            }
        }
        let problem =
            format!("{}\nlog: {}\nSet TIMETRIAL_CHROMIUM to a browser that starts", failures.join("\n"), log.display());
        Err(Error::NoBrowser { problem })
    }

    fn launch(program: &Path, url: &str, log: &Path) -> Result<Self> {
        let home = short_temp_dir()?;
        let profile = home.path().join("profile");
        let cmd = Cmd::new(program)
            .args(FLAGS)
            .arg(format!("--user-data-dir={}", profile.display()))
            // Chromium refuses to start as root with its sandbox on.
            .args(crate::host::is_root().then_some("--no-sandbox"))
            .arg(url)
            .envs(["XDG_CONFIG_HOME", "XDG_CACHE_HOME", "TMPDIR"].map(|name| (name, home.path())))
            .log(log);
        let log_start = log.metadata().map_or(0, |metadata| metadata.len());
        let scope = Scope::new();
        let (child, started) = (scope.spawn(&cmd)?, Instant::now());
        let what_happened = loop {
            if let Some(exit) = child.try_wait() {
                break exit.status.to_string();
            }
            // A snap has a `/tmp` of its own, which hides the file, and a wrapper script may swallow the output.
            if let Some(port) = port_in_output(&read_from(log, log_start)).or_else(|| port_in_profile(&profile)) {
                return Ok(Self { scope, child, program: program.to_owned(), port, _home: home });
            }
            if started.elapsed() > START_TIMEOUT {
                break "did not open its debugging port".to_owned();
            }
            interrupt::sleep(Duration::from_millis(25))?;
        };
        let problem = match cause(&read_from(log, log_start)) {
            Some(cause) => format!("{what_happened}: {cause}"),
            None => what_happened,
        };
        Err(Error::Command { command: cmd.to_string(), problem })
    }

    /// The program that was started.
    pub fn program(&self) -> &Path {
        &self.program
    }

    /// Whether that is the headless shell and not the full browser, going by its name.
    pub fn is_headless_shell(&self) -> bool {
        let program = self.program.canonicalize().unwrap_or_else(|_| self.program.clone());
        program.file_name().is_some_and(|name| name.to_string_lossy().contains("headless"))
    }

    /// `None` while it runs and takes connections. Else what happened to it, as in `was killed by signal 9`.
    pub fn ended(&self) -> Option<String> {
        let (address, patience) = ((Ipv4Addr::LOCALHOST, self.port).into(), Duration::from_secs(2));
        let is_refused = || {
            TcpStream::connect_timeout(&address, patience)
                .is_err_and(|error| error.kind() != std::io::ErrorKind::TimedOut)
        };
        if self.child.try_wait().is_none() && !is_refused() {
            return None;
        }
        // Its port closes a moment before we hear of its end.
        let started = Instant::now();
        while self.child.try_wait().is_none() && started.elapsed() < patience {
            std::thread::sleep(Duration::from_millis(10));
        }
        Some(
            self.child
                .try_wait()
                .map_or_else(|| "closed its debugging port".to_owned(), |exit| exit.status.to_string()),
        )
    }

    /// The port of the DevTools protocol.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// The address that a framework attaches to.
    pub fn cdp_url(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }

    /// The browser's processes, to measure them.
    pub fn scope(&self) -> &Scope {
        &self.scope
    }

    /// Its name and version, as in `Chromium 156.0.8078.73`.
    pub fn version(&self) -> Result<String> {
        let printed = capture(&Cmd::new(&self.program).arg("--version"))?.ok()?;
        Ok(printed.split(" built on ").next().unwrap_or_default().trim().to_owned())
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // A clone of the scope may outlive us, and the files can only go once nothing writes them.
        self.scope.stop();
    }
}

/// Chromium makes a socket 57 bytes below our folder's parent, and a socket's path has room for 103.
fn short_temp_dir() -> Result<TempDir> {
    let usual = std::env::temp_dir();
    let parent = if usual.is_absolute() && usual.as_os_str().len() <= 40 { usual } else { PathBuf::from("/tmp") };
    tempfile::tempdir_in(&parent).map_err(Error::io("create a folder in", &parent))
}

fn read_from(log: &Path, start: u64) -> String {
    let mut bytes = Vec::new();
    if let Ok(mut file) = File::open(log) {
        let _ = file.seek(SeekFrom::Start(start)).and_then(|_| file.take(1 << 20).read_to_end(&mut bytes));
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

fn port_in_output(output: &str) -> Option<u16> {
    let (_, address) = output.split_once("DevTools listening on ws://")?;
    address.split_once('/')?.0.rsplit_once(':')?.1.parse().ok()
}

fn port_in_profile(profile: &Path) -> Option<u16> {
    files::read_text(&profile.join("DevToolsActivePort")).ok()?.split_once('\n')?.0.parse().ok()
}

/// The line that says why a browser ended. A stack trace follows a fatal one.
fn cause(output: &str) -> Option<String> {
    let line =
        output.lines().find(|line| line.contains("FATAL")).map_or_else(|| text::last_lines(output, 3), str::to_owned);
    (!line.is_empty()).then(|| text::truncate(&text::one_line(&line), 500))
}

#[cfg(test)]
mod tests;
