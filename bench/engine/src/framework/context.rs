//! What an adapter works with during its turn.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use timetrial::process::{Cmd, Spawner};

use super::Setup;
use crate::app::App;
use crate::device::Address;
use crate::error::Result;

#[derive(Clone)]
pub struct Context<'a> {
    pub setup: &'a Setup,
    pub app: &'a App,
    pub address: &'a Address,
    /// Where its commands run; see [`super::Placement`].
    pub suite: &'a Path,
    /// An empty folder that lasts for the turn.
    pub scratch: &'a Path,
    /// `HOME` and `TMPDIR`, if it is isolated.
    pub isolation: &'a [(&'static str, PathBuf)],
    /// `artifacts/<id>` in the run's folder.
    pub artifacts: &'a Path,
    pub retries: u32,
    /// Whatever is run through this is measured as the framework's, and is stopped after its teardown.
    pub spawner: &'a dyn Spawner,
    /// The log of the present phase.
    pub log: PathBuf,
    /// The limit for a command in the present phase.
    pub timeout: Duration,
    /// Commands run even after a request to stop.
    pub tearing_down: bool,
}

/// One repetition.
#[derive(Debug, Clone, Copy)]
pub struct RepPlan<'a> {
    /// Its folder, which is new and empty.
    pub dir: &'a Path,
    /// The native names of the selected tests.
    pub tests: &'a [String],
    /// Whether that is every test of the manifest.
    pub whole_suite: bool,
}

impl Context<'_> {
    /// A command in the suite's folder, with the phase's log and limit, and the `BENCH_*` variables of the device.
    pub fn cmd(&self, program: impl AsRef<OsStr>) -> Cmd {
        let urls = [("BENCH_APP_URL", &self.address.app_url), ("BENCH_CDP_URL", &self.address.cdp_url)];
        let cmd = self
            .setup
            .cmd(program)
            .cwd(self.suite)
            .envs([("BENCH_PLATFORM", self.setup.platform.id()), ("BENCH_UDID", &self.address.device)])
            .envs(self.app.port.map(|port| ("BENCH_PORT", port.to_string())))
            .envs(self.setup.browser.iter().map(|program| ("BENCH_BROWSER", program)))
            .env("BENCH_BUNDLE_ID", &self.app.bundle_id)
            .envs(self.app.scheme.iter().map(|scheme| ("BENCH_SCHEME", scheme)))
            .envs(urls.into_iter().filter_map(|(name, url)| Some((name, url.as_ref()?))))
            .retain_env(|name| self.isolation.is_empty() || !name.starts_with("XDG_"))
            .envs(self.isolation.iter().map(|(name, dir)| (name, dir)))
            .log(&self.log)
            .timeout(self.timeout);
        if self.tearing_down { cmd.cleanup() } else { cmd }
    }

    /// The value of a placeholder. One that does not apply to the platform is empty. Outside a repetition `{rep}` is
    /// the framework's folder of artifacts.
    pub fn value(&self, name: &str, rep: Option<&RepPlan<'_>>) -> Option<Vec<String>> {
        let word = match name {
            "rep" => rep.map_or(self.artifacts, |rep| rep.dir).display().to_string(),
            "device" => self.address.device.clone(),
            "platform" => self.setup.platform.to_string(),
            "app" => self.app.path.display().to_string(),
            "app_url" => self.address.app_url.clone().unwrap_or_default(),
            "cdp_url" => self.address.cdp_url.clone().unwrap_or_default(),
            "port" => self.app.port?.to_string(),
            "bundle_id" => self.app.bundle_id.clone(),
            "scheme" => self.app.scheme.clone().unwrap_or_default(),
            "retries" => self.retries.to_string(),
            "tests" => return Some(rep.map_or_else(|| vec![String::new()], |rep| rep.tests.to_vec())),
            "tests_regex" => rep.map(RepPlan::tests_regex).unwrap_or_default(),
            _ => return None,
        };
        Some(vec![word])
    }

    /// [`Context::cmd`] for a program from its packages.
    pub fn tool(&self, name: &str) -> Cmd {
        self.cmd(self.setup.bin(name))
    }

    /// Runs a command that must exit with 0.
    pub fn run_ok(&self, cmd: &Cmd) -> Result<()> {
        let exit = self.spawner.run(cmd)?;
        if exit.success() { Ok(()) } else { Err(cmd.failure(exit.status).into()) }
    }
}

impl RepPlan<'_> {
    /// A regular expression, for JavaScript or PCRE, that matches any selected name. It has no anchors.
    pub fn tests_regex(&self) -> String {
        let escape = |c: char| if r"\^$.*+?()[]{}|/".contains(c) { format!("\\{c}") } else { c.to_string() };
        let names: Vec<String> = self.tests.iter().map(|name| name.chars().map(escape).collect()).collect();
        format!("(?:{})", names.join("|"))
    }
}
