//! A throwaway folder in which the program runs with a cleared environment.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{env, fs};

use serde_json::{Value, json};
use timetrial::project::Project;
use timetrial::tools::{Node, Tools};

static TOOLS: LazyLock<Tools> = LazyLock::new(|| Project::of_test().unwrap().tools());
static NODE: LazyLock<Node> = LazyLock::new(|| TOOLS.node().unwrap());

/// A server that answers every request with a page.
pub const SERVER: &str =
    "require('http').createServer((_, r) => r.end('<h1>up</h1>')).listen(process.env.PORT, '127.0.0.1')";
pub const PACKAGE: &str = r#"{"name": "app", "version": "1.0.0", "scripts": {"dev": "node server.js"}}"#;

pub struct Sandbox {
    root: PathBuf,
    _dir: tempfile::TempDir,
}

pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    #[track_caller]
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(
            self.stdout.contains(words) || self.stderr.contains(words),
            "no {words:?} in:\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

impl Sandbox {
    pub fn new() -> Self {
        let dir = tempfile::tempdir().unwrap();
        Self { root: dir.path().canonicalize().unwrap(), _dir: dir }
    }

    /// A sandbox with a copy of the bundled suite in `suite/`, whose plugin is the one under test.
    pub fn with_suite() -> Self {
        let sandbox = Self::new();
        sandbox.run("init suite").exits(0);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        timetrial::files::write(&self.path(name), contents).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        timetrial::files::read_text(&self.path(name)).unwrap()
    }

    #[track_caller]
    pub fn replace(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "no {old:?} in {name}");
        self.write(name, text.replace(old, new));
    }

    /// A JSON file of the latest run.
    #[track_caller]
    pub fn result(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(&format!("base/results/{name}"))).unwrap()
    }

    /// The latest run's events, and each as `stage:event`.
    pub fn events(&self) -> (Vec<Value>, String) {
        let events: Vec<Value> =
            self.read("base/results/events.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let names: Vec<_> =
            events.iter().map(|event| format!("{}:{}", text(&event["stage"]), text(&event["event"]))).collect();
        (events, names.join(" "))
    }

    /// The folder of the latest run's project at this place.
    pub fn app(&self, place: usize) -> PathBuf {
        text(&self.result("run-manifest.json")["projects"][place]["cwd"]).into()
    }

    /// Writes a manifest with the contract's fields alone, as another runner would. Each app is in `<slug>/`.
    pub fn foreign_manifest(&self, slugs: &[&str], expected: &[&str]) {
        let project = |slug: &&str| json!({ "slug": slug, "cwd": self.path(slug), "promptHash": "0", "expectedSkills": expected });
        let projects: Vec<_> = slugs.iter().map(project).collect();
        let manifest = json!({ "runId": "run-1", "timestamp": "2026-01-01T00:00:00Z", "baseDir": self.path("base"), "projects": projects });
        self.write("base/results/run-manifest.json", manifest.to_string());
    }

    pub fn projects(&self, projects: Value) {
        self.write("projects.json", json!({ "projects": projects }).to_string());
    }

    /// `program` in this folder, with nothing of our environment but what npm needs to reach its registry.
    pub fn command_for(&self, program: &Path, args: &str) -> Command {
        let is_network = |name: &str| {
            ["_PROXY", "_CERT", "NPM_CONFIG_", "COREPACK_"].iter().any(|part| name.to_uppercase().contains(part))
        };
        let home = env::home_dir().unwrap();
        let mut command = Command::new(program);
        command.args(args.split_whitespace()).current_dir(&self.root).env_clear();
        command.env("npm_config_userconfig", home.join(".npmrc")).env("npm_config_cache", home.join(".npm"));
        command.envs(env::vars().filter(|(name, _)| is_network(name)));
        command.env("PATH", format!("{}:{}", NODE.bin_dir.display(), env::var("PATH").unwrap()));
        command.env("TIMETRIAL_TOOLS_DIR", TOOLS.dir()).env("HOME", self.path("home")).env("E2E_BASE", "base");
        for (variable, name) in [("E2E_PROJECTS", "projects.json"), ("E2E_PLUGIN", "suite/plugin")] {
            command.envs(self.path(name).exists().then_some((variable, name)));
        }
        fs::create_dir_all(self.path("home")).unwrap();
        command
    }

    pub fn command(&self, args: &str) -> Command {
        self.command_for(Path::new(env!("CARGO_BIN_EXE_timetrial-e2e")), args)
    }

    #[track_caller]
    pub fn run(&self, args: &str) -> Ran {
        Ran::of(&mut self.command(args))
    }

    /// The runner, analyze and report stages, for tests in which no app matters.
    #[track_caller]
    pub fn run_without_verify(&self, args: &str) -> Value {
        for stage in [&format!("runner {args}"), "analyze", "report"] {
            self.run(stage).exits(0);
        }
        self.result("report.json")
    }
}

pub fn write(path: &str, content: &str) -> Value {
    json!({ "write": path, "content": content })
}

/// A project that plays these steps.
pub fn project(slug: &str, expected: &[&str], script: &[Value]) -> Value {
    json!({ "slug": slug, "prompt": "Build it.", "expectedSkills": expected, "script": script })
}

/// A project that writes `auth.ts`, which brings the example plugin's `auth`, and this server.
pub fn app(slug: &str, expected: &[&str], server: &str) -> Value {
    project(slug, expected, &[write("package.json", PACKAGE), write("server.js", server), write("auth.ts", "")])
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// One field of each item of a list.
#[track_caller]
pub fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

#[track_caller]
pub fn wait_until(what: &str, mut happened: impl FnMut() -> bool) {
    let started = Instant::now();
    while !happened() {
        assert!(started.elapsed() < Duration::from_secs(600), "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

/// Signal 0 only asks whether the process exists.
pub fn signal(pid: &str, signal: &str) -> bool {
    Command::new("sh").args(["-c", &format!("kill -{signal} {pid}")]).output().unwrap().status.success()
}
