//! Stage 2: installs what the agent built, starts its dev server, asks it for a page, and stops its whole tree. Then
//! runs the project's own check.

mod check;
mod package_manager;
mod ports;
mod probe;
mod server;

use std::collections::HashSet;
use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::Value;
use timetrial::process::{Cmd, Scope};
use timetrial::project::Project;
use timetrial::tools::Node;
use timetrial::{Error, Result, files};

use crate::results::{self, Entry, Results, VERIFY, Verification, excerpt};
use crate::secrets;

const INSTALL_TIMEOUT: Duration = Duration::from_secs(600);
const MAX_BODY_CHARS: usize = 2_000;
const MAX_BUILD_ERRORS: usize = 20;
const NO_APP: &str = "If the project builds no web app, give it `\"verify\": false`";
const LOGS: [&str; 2] = ["install.log", "dev-server.log"];

/// An app is a model's work, so it gets only the variables that an install needs, by name or by how the name starts.
const PASSED_ON: &str = "PATH HOME USER SHELL LANG TZ TMPDIR HTTP_PROXY HTTPS_PROXY NO_PROXY NODE_EXTRA_CA_CERTS \
    LC_* SSL_CERT_* XDG_* NPM_CONFIG_* PNPM_* YARN_* BUN_* COREPACK_* VOLTA_* ASDF_* MISE_*";

pub(crate) struct Verifier {
    node: Option<Node>,
    timeout: Duration,
    port: Option<u16>,
}

impl Verifier {
    /// `port` is offered to each server in `PORT`; without it, a free one is.
    pub fn new(project: &Project, timeout: Duration, port: Option<u16>) -> Self {
        Self { node: project.tools().find_node().ok(), timeout, port }
    }

    /// Gives the problems, if the app does not serve or the check fails.
    pub fn verify(&self, results: &Results, entry: &Entry) -> Result<Option<String>> {
        let unserved = if entry.task.must_serve() { self.verify_server(results, entry)? } else { None };
        let problems: Vec<String> = unserved.into_iter().chain(self.check(results, entry)?).collect();
        Ok((!problems.is_empty()).then(|| problems.join("\n")))
    }

    /// Stores the entry's `verify.json`. Gives the problem, if the app does not serve.
    fn verify_server(&self, results: &Results, entry: &Entry) -> Result<Option<String>> {
        let (started, kept, scratch) = (Instant::now(), results.of(entry), secrets::private_dir()?);
        LOGS.iter().chain([&VERIFY]).try_for_each(|name| files::remove(&kept.path(name)))?;
        let manager = package_manager::detect(&entry.cwd);
        let mut record = Verification {
            slug: entry.slug.clone(),
            port: self.port.map_or_else(ports::free_port, Ok)?,
            package_manager: manager.name.to_owned(),
            start_command: format!("{} {}", manager.name, dev_args(manager.name).join(" ")),
            timestamp: results::now(),
            warnings: manager.conflict.into_iter().collect(),
            ..Verification::default()
        };
        let served = self
            .install(&entry.cwd, manager.name, scratch.path())
            .and_then(|()| self.serve(&entry.cwd, scratch.path(), &mut record));
        for name in LOGS.iter().filter(|name| scratch.path().join(name).is_file()) {
            secrets::copy_redacted(&scratch.path().join(name), &kept.path(name))?;
        }
        match served {
            // Nothing was found out, so nothing is stored.
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            Err(error) => {
                (record.problem, record.build_errors) = (Some(error.to_string()), error_lines(&kept.path(LOGS[0])))
            }
            Ok(()) => record.dev_server = record.problem.is_none(),
        }
        let log = LOGS.iter().map(|name| kept.path(name)).rfind(|log| log.is_file());
        record.build_errors.splice(..0, record.problem.as_deref().map(excerpt));
        record.duration_ms = started.elapsed().as_millis() as u64;
        kept.write(VERIFY, &record)?;
        let log = log.map(|log| format!("\n{}\nlog: {}", files::tail(&log, 8), log.display()));
        Ok(record.problem.map(|problem| problem + &log.unwrap_or_default()))
    }

    fn command(&self, program: &str, app: &Path) -> Cmd {
        let is_passed_on = |name: &str| {
            let name = name.to_uppercase();
            let covers =
                |listed: &str| listed.strip_suffix('*').map_or(listed == name, |start| name.starts_with(start));
            PASSED_ON.split_whitespace().any(covers) && !secrets::is_secret(&name)
        };
        let cmd = self.node.as_ref().map_or_else(|| Cmd::new(program), |node| node.cmd(program));
        cmd.retain_env(is_passed_on).envs([("DO_NOT_TRACK", "1"), ("NEXT_TELEMETRY_DISABLED", "1")]).cwd(app)
    }

    fn install(&self, app: &Path, manager: &str, logs: &Path) -> Result<()> {
        let path = app.join("package.json");
        if app.is_dir() && !path.exists() {
            return Err(Error::Missing { what: "the session left no package.json".to_owned(), fix: NO_APP.to_owned() });
        }
        if !files::read_json::<Value>(&path)?["scripts"]["dev"].is_string() {
            return Err(Error::content(&path, format!("it has no `dev` script. {NO_APP}")));
        }
        let cmd = self.command(manager, app).args(package_manager::install_args(manager));
        let cmd = cmd.log(logs.join(LOGS[0])).timeout(INSTALL_TIMEOUT);
        match Scope::new().run(&cmd) {
            Ok(exit) if exit.success() => Ok(()),
            Ok(exit) => Err(Error::Command { command: cmd.to_string(), problem: exit.status.to_string() }),
            Err(error @ Error::Command { .. }) => {
                Err(Error::Missing { what: error.to_string(), fix: format!("The app uses {manager}: install it") })
            }
            Err(error) => Err(error),
        }
    }

    fn serve(&self, app: &Path, logs: &Path, record: &mut Verification) -> Result<()> {
        let log = logs.join(LOGS[1]);
        let cmd = self.command(&record.package_manager, app).args(dev_args(&record.package_manager));
        // Without CI some servers exit when they find stdin closed.
        let cmd = cmd.envs([("CI", "true"), ("BROWSER", "none"), ("HOST", "127.0.0.1")]);
        let scope = Scope::new();
        let server = scope.spawn(&cmd.env("PORT", record.port.to_string()).log(&log))?;
        let answer = server::await_page(&server, &log, record.port, self.timeout)?;
        // Read before the stop, which a package manager reports as an error.
        record.build_errors = error_lines(&log);
        let survivors = scope.stop();
        record
            .warnings
            .extend(survivors.iter().map(|left| format!("process {} survived: {}", left.pid, left.command())));
        record.warnings.extend(answer.warnings);
        (record.port, record.response_status, record.problem) = (answer.port, answer.status, answer.problem);
        record.response_body = answer.body.map(|body| secrets::redact(&body).chars().take(MAX_BODY_CHARS).collect());
        Ok(())
    }
}

fn dev_args(manager: &str) -> &'static [&'static str] {
    if manager == "yarn" { &["dev"] } else { &["run", "dev"] }
}

/// The distinct lines at the end of a log that speak of an error.
fn error_lines(log: &Path) -> Vec<String> {
    let is_error = |line: &&str| {
        ["error", "failed", "cannot find", "not found"].iter().any(|word| line.to_lowercase().contains(word))
    };
    let mut seen = HashSet::new();
    let tail = files::tail(log, usize::MAX);
    tail.lines().filter(is_error).map(excerpt).filter(|line| seen.insert(line.clone())).take(MAX_BUILD_ERRORS).collect()
}
