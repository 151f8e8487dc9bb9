//! A user's project in a temporary folder: a static app, and frameworks that are shell scripts.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

/// Defines `report`, which writes JUnit from arguments such as `loads` (passed) and `saves=broken` (failed), and
/// `detach`, which gives a command a session of its own where there is `setsid`. macOS has none.
const PRELUDE: &str = r#"rep=$1; shift
report() {
  for one in "$@"; do case $one in
    *=*) echo "<testcase name='${one%%=*}' time='0.02'><failure message='${one#*=}'/></testcase>" ;;
    *) echo "<testcase name='$one' time='0.01'/>" ;;
  esac; done | { echo '<testsuite>'; cat; echo '</testsuite>'; } > "$rep/junit.xml"
}
detach() { if command -v setsid > /dev/null; then exec setsid "$@"; else exec "$@"; fi; }
[ $# != 0 ] || set -- loads saves
"#;

pub const PASS: &str = r#"report "$@""#;

pub struct Sandbox {
    dir: TempDir,
}

pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    /// The tests `home/loads` and `home/saves`, and a framework for each pair of an id and its script.
    pub fn new(frameworks: &[(&str, &str)]) -> Self {
        let sandbox = Self { dir: tempfile::tempdir().unwrap() };
        sandbox.write("suites/site/index.html", "<html><head></head><body>home</body></html>");
        let native = |name: &str| Value::from_iter(frameworks.iter().map(|(id, _)| (*id, name)));
        let declared = json!({
            "platforms": ["web"],
            "run": ["sh", "run.sh", "{rep}"],
            "filter": ["{tests}"],
            "report": { "format": "junit", "path": "{rep}/junit.xml" }
        });
        let manifest = json!({
            "app": { "static": "site" },
            "tests": {
                "home/loads": { "title": "the home page loads", "native": native("loads") },
                "home/saves": { "title": "a note is saved", "native": native("saves") }
            },
            "frameworks": Value::from_iter(frameworks.iter().map(|(id, _)| (*id, declared.clone())))
        });
        sandbox.write("suites/manifest.json", manifest.to_string());
        frameworks.iter().for_each(|(id, script)| sandbox.script(id, script));
        fs::create_dir(sandbox.path("tmp")).unwrap();
        sandbox
    }

    /// A project with no manifest. `sh junit.sh FILE a b=broken c=skip` writes a report, and `server.mjs` is its app.
    pub fn bare() -> Self {
        let sandbox = Self { dir: tempfile::tempdir().unwrap() };
        fs::create_dir(sandbox.path("tmp")).unwrap();
        sandbox.write("junit.sh", include_str!("junit.sh"));
        sandbox.write("server.mjs", include_str!("server.mjs"));
        sandbox
    }

    /// `race` with options that hold no spaces, and arguments that may.
    pub fn race(&self, options: &str, arguments: &[&str]) -> Ran {
        self.program(&format!("race --out out {options}")).args(arguments).output().unwrap().into()
    }

    /// A framework's entry in the results in `out/`.
    pub fn result(&self, id: &str) -> Value {
        let results = self.json("out/bench-results.json");
        results["frameworks"].as_array().unwrap().iter().find(|one| one["framework"] == id).unwrap().clone()
    }

    pub fn script(&self, framework: &str, script: &str) {
        self.write(&format!("suites/{framework}/run.sh"), format!("{PRELUDE}{script}\n"));
    }

    pub fn edit_manifest(&self, edit: impl FnOnce(&mut Value)) {
        let mut manifest = self.json("suites/manifest.json");
        edit(&mut manifest);
        self.write("suites/manifest.json", format!("{manifest:#}"));
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        timetrial::files::write(&self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        timetrial::files::read_text(&self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// A program in the project, with no setting of ours inherited, and a timing lock of its own.
    pub fn command(&self, program: impl AsRef<Path>, line: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        let ours = |name: &str| ["BENCH_", "NEXTEST"].iter().any(|prefix| name.starts_with(prefix));
        command.env_clear().envs(std::env::vars().filter(|(name, _)| !ours(name)));
        command.args(line.split_whitespace()).current_dir(self.dir.path());
        command.env("TMPDIR", self.path("tmp")).env("BENCH_FORCE", "1");
        command.env("TIMETRIAL_TIMING_LOCK", self.path("tmp/timing.lock"));
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn program(&self, line: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_timetrial-bench"), line)
    }

    pub fn bench(&self, line: &str) -> Ran {
        self.program(line).output().unwrap().into()
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}\n{}", self.stdout, self.stderr);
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
}

#[track_caller]
pub fn wait_for(what: &str, happened: impl Fn() -> bool) {
    let started = Instant::now();
    while !happened() {
        assert!(started.elapsed() < Duration::from_secs(180), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

pub fn signal(name: &str, pid: impl ToString) -> bool {
    let kill = Command::new("sh").args(["-c", &format!("kill -{name} {}", pid.to_string().trim())]).output();
    kill.unwrap().status.success()
}
