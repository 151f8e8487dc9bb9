//! The project's own Vitest in a Node process, which plans the run and transforms files. Its code is `vitest/service`.

use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use timetrial::process::{Child, Cmd, Scope};
use timetrial::{files, interrupt};

use super::args::Settings;
use super::channel::Channel;
use crate::error::{Error, Result};

#[derive(rust_embed::Embed)]
#[folder = "vitest/service"]
#[prefix = "vitest/service/"]
struct Scripts;

/// What the scripts need beside them.
const BESIDE: &[(&str, &[u8])] = &[
    ("package.json", br#"{ "type": "module" }"#),
    ("js/vitest/tasks.ts", include_bytes!("../../js/vitest/tasks.ts")),
    ("vitest/coverage/package.json", include_bytes!("../../vitest/coverage/package.json")),
    ("vitest/coverage/package-lock.json", include_bytes!("../../vitest/coverage/package-lock.json")),
];

/// When a test's console output is printed: Vitest's `silent`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Console {
    Shown,
    Failures,
    Hidden,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct TestFile {
    pub path: PathBuf,
    /// The name of the one of the configuration's projects that it runs in, or nothing.
    pub project: String,
}

/// What the configuration says.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    pub version: String,
    pub root: PathBuf,
    pub files: Vec<TestFile>,
    /// The names of the options that have no effect here.
    pub ignored: Vec<String>,
    pub config_files: Vec<PathBuf>,
    pub pass_with_no_tests: bool,
    pub ignore_unhandled: bool,
    pub console: Console,
}

fn unpack(settings: &Settings) -> Result<PathBuf> {
    let scripts: Vec<_> = Scripts::iter().filter_map(|name| Some((Scripts::get(&name)?.data, name))).collect();
    let scripts = scripts.iter().map(|(code, name)| (&**name, &**code));
    Ok(settings.project.unpack(&scripts.chain(BESIDE.iter().copied()).collect::<Vec<_>>())?)
}

/// Node with one of the service's scripts, in the project's folder.
pub fn node_script(settings: &Settings, script: &str) -> Result<Cmd> {
    let node = settings.project.tools().node()?;
    let cmd = node.cmd("node").arg("--disable-warning=ExperimentalWarning");
    let cache = settings.project.state_dir().join("ui/cache/node");
    Ok(cmd
        .arg(unpack(settings)?.join("vitest/service").join(script))
        .env("NODE_COMPILE_CACHE", cache)
        .cwd(&settings.dir))
}

/// `Options` in `vitest/service/vitest.ts`.
pub fn options(settings: &Settings) -> Value {
    json!({
        "dir": settings.dir,
        "config": settings.config,
        "filters": settings.filters,
        "projects": settings.projects,
        "testNamePattern": settings.test_name_pattern,
        "shard": settings.shard,
        "update": settings.update,
        "css": settings.css,
        "vitestArgs": settings.vitest_args,
    })
}

fn coverage_options(settings: &Settings) -> Result<Value> {
    let tools = settings.project.tools();
    let installed = tools.install(&tools.node()?, "istanbul", &unpack(settings)?.join("vitest/coverage"))?;
    Ok(json!({ "tools": installed, "out": settings.out.join(super::report::COVERAGE) }))
}

pub struct Service {
    pub socket: PathBuf,
    log: PathBuf,
    child: Arc<Child>,
}

impl Service {
    /// Returns at once. The socket and the log go into `scratch`.
    pub fn start(settings: &Settings, scope: &Scope, scratch: &Path) -> Result<Self> {
        let (socket, log) = (scratch.join("service"), scratch.join("service.log"));
        let mut options = options(settings);
        if settings.coverage {
            options["coverage"] = coverage_options(settings)?;
        }
        let child = scope.spawn(&node_script(settings, "main.ts")?.arg(&socket).arg(options.to_string()).log(&log))?;
        Ok(Self { socket, log, child })
    }

    /// What the configuration, its plugins and the global setup have printed.
    pub fn output(&self) -> String {
        files::read_text(&self.log).unwrap_or_default()
    }

    fn death(&self) -> Error {
        Error::Thrown(format!("the project's Vitest ended unexpectedly\n{}", files::tail(&self.log, 20)))
    }

    fn connect(&self) -> Result<Channel> {
        loop {
            match UnixStream::connect(&self.socket).and_then(Channel::new) {
                Ok(channel) => return Ok(channel),
                Err(_) if self.child.try_wait().is_some() => return Err(self.death()),
                Err(_) => interrupt::sleep(Duration::from_millis(5))?,
            }
        }
    }

    fn ask<T: DeserializeOwned>(&self, method: &str, args: Value) -> Result<T> {
        let mut channel = self.connect()?;
        let sent = channel.send(&json!({ "method": method, "args": args }));
        let line = sent.and_then(|()| channel.receive(|| !interrupt::requested()));
        interrupt::check()?;
        let mut reply: Value = files::parse_json(&line.map_err(|_| self.death())?).map_err(Error::Thrown)?;
        if let Some(message) = reply["error"]["message"].as_str() {
            return Err(Error::Thrown(format!("{}{message}", self.output())));
        }
        serde_json::from_value(reply["value"].take()).map_err(|error| Error::Thrown(error.to_string()))
    }

    pub fn plan(&self) -> Result<Plan> {
        self.ask("plan", json!([]))
    }

    /// Runs the global setup for the files with these indexes in the plan.
    pub fn set_up(&self, files: &[usize]) -> Result<()> {
        self.ask("start", json!(files))
    }

    /// Writes the coverage, and runs the global teardown.
    pub fn finish(&self) -> Result<()> {
        self.ask("finish", json!([]))
    }
}
