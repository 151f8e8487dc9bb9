//! The app as frameworks reach it: our server for its files, a server of its own, or an address alone.

use std::net::{TcpStream, ToSocketAddrs};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use timetrial::process::{Child, Cmd, Scope};
use timetrial::serve::Server;
use timetrial::terminal::Progress;
use timetrial::{interrupt, text};
use ureq::http::Uri;

use super::App;
use crate::error::{Error, Result};
use crate::manifest::CommandLine;
use crate::npm;

const READY_SECONDS: f64 = 60.0;
const CHORE_TIMEOUT: Duration = Duration::from_secs(20 * 60);
/// How long a server may refuse connections, as one does that restarts itself, before it counts as dead.
const OUTAGE: Duration = Duration::from_secs(2);
const POLL: Duration = Duration::from_millis(100);

/// The app while it is served. Dropping it stops the server, and whatever the resets left running.
pub struct Hosting<'a> {
    app: &'a App,
    /// Where its logs go, less their endings.
    logs: PathBuf,
    url: Option<String>,
    process: Option<Process>,
    resets: Scope,
    _files: Option<Server>,
}

struct Process {
    cmd: Cmd,
    child: Arc<Child>,
    scope: Scope,
}

impl<'a> Hosting<'a> {
    /// Returns once the app answers. Its logs are `logs` with an ending such as `.server.log`.
    pub fn start(app: &'a App, logs: PathBuf) -> Result<Self> {
        let files = app.is_static.then(|| Server::files(&app.path)).transpose()?;
        let url = files.as_ref().map(Server::url).or_else(|| app.url());
        let mut hosting = Self { app, logs, url, process: None, resets: Scope::new(), _files: files };
        let Some(url) = app.url() else { return Ok(hosting) };
        let address = Address::parse(&url)?;
        if let Some(command) = &app.spec.command {
            if address.accepts() {
                return Err(Error::Broken(format!(
                    "something already answers at {url}, and would be measured in place of the app's server. Stop it, \
                     or use {{port}} for a free port"
                )));
            }
            let (cmd, scope) = (hosting.cmd(command, None, "server"), Scope::new());
            hosting.process = Some(Process { child: scope.spawn(&cmd)?, cmd, scope });
        }
        hosting.wait_until_ready(&address).map(|()| hosting)
    }

    /// With no slash at the end.
    pub fn url(&self) -> Option<&str> {
        self.url.as_deref()
    }

    /// The server's processes, if it has any here. A command such as `docker compose up -d` leaves none.
    pub fn scope(&self) -> Option<Scope> {
        self.process.as_ref().map(|process| process.scope.clone()).filter(|scope| !scope.members().is_empty())
    }

    /// Puts the app into the state that each repetition starts from.
    pub fn reset(&self, rep_dir: &Path) -> Result<()> {
        let Some(command) = &self.app.spec.reset else { return self.check() };
        match self.resets.run_ok(&self.cmd(command, Some(rep_dir), "reset").timeout(CHORE_TIMEOUT)) {
            Err(timetrial::Error::Interrupted) => Err(timetrial::Error::Interrupted.into()),
            Err(error) => self.check().and(Err(Error::Broken(format!("the app's reset failed: {error}")))),
            Ok(_) => self.check(),
        }
    }

    /// Fails if the app's server is gone.
    pub fn check(&self) -> Result<()> {
        let Some(url) = self.app.url() else { return Ok(()) };
        let (address, started) = (Address::parse(&url)?, Instant::now());
        loop {
            self.check_process("died")?;
            if address.accepts() {
                return Ok(());
            }
            if started.elapsed() > OUTAGE {
                return Err(self.failure("died", &format!("no longer answers at {url}")));
            }
            interrupt::sleep(POLL)?;
        }
    }

    fn wait_until_ready(&self, address: &Address) -> Result<()> {
        let limit = Duration::from_secs_f64(self.app.spec.ready_seconds.unwrap_or(READY_SECONDS));
        let (started, _progress) = (Instant::now(), Progress::start(format!("waiting for {}", address.uri)));
        loop {
            self.check_process("did not start")?;
            let Err(answer) = address.probe(limit.saturating_sub(started.elapsed()).max(POLL)) else { return Ok(()) };
            let is_gone = self.process.is_some() && self.scope().is_none() && started.elapsed() > 5 * OUTAGE;
            if started.elapsed() > limit || is_gone {
                let waited = text::millis(started.elapsed().as_secs_f64() * 1e3);
                return Err(self.failure("is not ready", &format!("{answer} at {} after {waited}", address.uri)));
            }
            interrupt::sleep(POLL)?;
        }
    }

    /// A command that exits with 0 may have left the server running.
    fn check_process(&self, verdict: &str) -> Result<()> {
        match self.process.as_ref().and_then(|process| process.child.try_wait()) {
            Some(exit) if !exit.success() => Err(self.failure(verdict, &exit.status.to_string())),
            _ => Ok(()),
        }
    }

    fn failure(&self, verdict: &str, what_happened: &str) -> Error {
        Error::Broken(match &self.process {
            Some(process) => format!("the app's server {verdict}: {}", process.cmd.failure(what_happened)),
            None => format!("the app's server {verdict}: it {what_happened}"),
        })
    }

    fn cmd(&self, command: &CommandLine, rep_dir: Option<&Path>, name: &str) -> Cmd {
        let values = |name: &str| match name {
            "port" => self.app.port.map(|port| vec![port.to_string()]),
            "app_url" => Some(vec![self.url.clone().unwrap_or_default()]),
            "rep" => rep_dir.map(|dir| vec![dir.display().to_string()]),
            _ => None,
        };
        cmd_in(&self.app.dir, &command.filled(&values))
            .envs(self.url.iter().map(|url| ("BENCH_APP_URL", url)))
            .envs(self.app.port.map(|port| ("BENCH_PORT", port.to_string())))
            .log(self.logs.with_added_extension(format!("{name}.log")))
    }
}

/// Runs the manifest's `app.build` in `dir`.
pub fn build(command: &CommandLine, dir: &Path, port: Option<u16>, log: &Path) -> Result<()> {
    let words = command.filled(&|name| port.filter(|_| name == "port").map(|port| vec![port.to_string()]));
    let _progress = Progress::start("building the app");
    match Scope::new().run_ok(&cmd_in(dir, &words).log(log).timeout(CHORE_TIMEOUT)) {
        Err(timetrial::Error::Interrupted) => Err(timetrial::Error::Interrupted.into()),
        outcome => outcome.map(drop).map_err(|error| Error::Broken(format!("the app's build failed: {error}"))),
    }
}

fn cmd_in(dir: &Path, words: &[String]) -> Cmd {
    let program = if words[0].contains('/') { dir.join(&words[0]) } else { words[0].as_str().into() };
    npm::with_programs(Cmd::new(program).args(&words[1..]).cwd(dir), &npm::program_dirs(dir))
}

pub(super) struct Address {
    uri: Uri,
    host: String,
    port: u16,
}

impl Address {
    pub(super) fn parse(url: &str) -> Result<Self> {
        let uri: Uri = url.parse().map_err(|error| Error::Usage(format!("the app's URL, {url}, is none: {error}")))?;
        let host = uri.host().unwrap_or_default().trim_matches(['[', ']']).to_owned();
        let port = uri.port_u16().unwrap_or(if uri.scheme_str() == Some("https") { 443 } else { 80 });
        Ok(Self { uri, host, port })
    }

    /// Whether the harness's browser, which resolves no other names, can reach it.
    pub(super) fn is_local(&self) -> bool {
        matches!(self.host.as_str(), "localhost" | "127.0.0.1")
    }

    fn accepts(&self) -> bool {
        let mut addresses = (self.host.as_str(), self.port).to_socket_addrs().into_iter().flatten();
        addresses.any(|address| TcpStream::connect_timeout(&address, OUTAGE).is_ok())
    }

    /// Ready is any answer but a server error; for `https`, an accepted connection. The error says what came instead.
    fn probe(&self, patience: Duration) -> std::result::Result<(), String> {
        if self.uri.scheme_str() == Some("https") {
            return if self.accepts() { Ok(()) } else { Err("gave no answer".to_owned()) };
        }
        let agent = ureq::Agent::config_builder().proxy(None).max_redirects(0).http_status_as_error(false);
        // A request cannot be interrupted, so none may take long.
        let agent = agent.timeout_global(Some(patience.min(Duration::from_secs(8)))).build().new_agent();
        match agent.get(&self.uri).call().map(|response| response.status()) {
            Ok(status) if status.is_server_error() => Err(format!("answered {status}")),
            Ok(_) => Ok(()),
            Err(_) => Err("gave no answer".to_owned()),
        }
    }
}
