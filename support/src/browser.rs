//! One headless Chromium with a new profile, which resolves no name but the loopback's.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::process::{Cmd, Scope, capture};
use crate::{Error, Result, files, interrupt, tools};

const START_TIMEOUT: Duration = Duration::from_secs(120);

const FLAGS: [&str; 13] = [
    "--headless",
    "--remote-debugging-port=0",
    "--window-size=1280,800",
    "--disable-background-networking",
    "--disable-component-update",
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
    program: PathBuf,
    port: u16,
    _home: TempDir,
}

impl Browser {
    /// The empty page.
    pub const BLANK: &str = "about:blank";

    /// Starts the browser that [`tools::chromium`] finds, and waits until it takes connections.
    pub fn start(log: &Path) -> Result<Self> {
        Self::start_at(Self::BLANK, log)
    }

    /// [`Browser::start`] with a page open.
    pub fn start_at(url: &str, log: &Path) -> Result<Self> {
        let program = tools::chromium()?;
        let home = tempfile::tempdir().map_err(Error::io("create a folder in", &std::env::temp_dir()))?;
        let profile = home.path().join("profile");
        let cmd = Cmd::new(&program)
            .args(FLAGS)
            .arg(format!("--user-data-dir={}", profile.display()))
            // Chromium refuses to start as root with its sandbox on.
            .args(crate::host::is_root().then_some("--no-sandbox"))
            .arg(url)
            .envs(["XDG_CONFIG_HOME", "XDG_CACHE_HOME", "TMPDIR"].map(|name| (name, home.path())))
            .log(log);
        let scope = Scope::new();
        let (child, started) = (scope.spawn(&cmd)?, Instant::now());
        loop {
            let announced = files::read_text(&profile.join("DevToolsActivePort")).unwrap_or_default();
            if let Some(port) = announced.split_once('\n').and_then(|(port, _)| port.parse().ok()) {
                return Ok(Self { scope, program, port, _home: home });
            }
            if let Some(exit) = child.try_wait() {
                return Err(cmd.failure(exit.status));
            }
            if started.elapsed() > START_TIMEOUT {
                return Err(cmd.failure("did not open its debugging port"));
            }
            interrupt::sleep(Duration::from_millis(25))?;
        }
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
