//! One test's machine: a folder with simulated programs on its `PATH`, a simulator and an emulator.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use regex::Regex;
use serde_json::Value;
use tempfile::TempDir;

use crate::simulation::{self, CALLS, Handset, REJECTED, State, make_apk, make_app};

pub const APP: &str = "dev.timetrial.example";
pub const SIMULATOR: &str = "B1111111-2222-3333-4444-555555555555";
pub const EMULATOR: &str = "emulator-5554";
pub const FRAMEWORKS: [&str; 4] = ["warden", "argent", "agent-device", "tester-army"];

pub struct World {
    pub root: PathBuf,
    _dir: TempDir,
}

/// A command that has ended.
pub struct Ran {
    pub code: Option<i32>,
    /// Its stdout, then its stderr.
    pub output: String,
}

impl World {
    pub fn new() -> Self {
        let dir = tempfile::tempdir().unwrap();
        let world = Self { root: dir.path().canonicalize().unwrap(), _dir: dir };
        for program in ["adb", "bun", "caffeinate", "eas", "node", "npm", "warden", "xcrun", "suite"] {
            simulation::install(&world.path("bin").join(program));
        }
        for folder in ["home", "tmp", "project"] {
            fs::create_dir(world.path(folder)).unwrap();
        }
        timetrial::files::write(&world.path("warden/packages/e2e/package.json"), "{}").unwrap();
        timetrial::files::write(&world.path("warden/packages/driver-ios/native/dist/warden-simd"), "").unwrap();
        make_app(&world.root, APP, "iphonesimulator");
        make_apk(&world.root, APP);
        world.add(SIMULATOR, "Shutdown");
        world.add(EMULATOR, "device");
        let own = [("window_animation_scale", "1.0"), ("transition_animation_scale", "0.5")];
        world.edit(EMULATOR, |device| {
            device.settings = own.map(|(key, value)| (key.to_owned(), value.to_owned())).into()
        });
        world
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    pub fn without(self, program: &str) -> Self {
        fs::remove_file(self.path("bin").join(program)).unwrap();
        self
    }

    pub fn with_quirk(self, name: &str) -> Self {
        self.state(|state| state.quirks.insert(name.to_owned()));
        self
    }

    pub fn state<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        State::edit(&self.root, change)
    }

    pub fn add(&self, id: &str, state: &str) {
        let device = Handset { is_ios: id.len() == SIMULATOR.len(), state: state.to_owned(), ..Handset::default() };
        self.state(|state| state.devices.insert(id.to_owned(), device));
    }

    pub fn edit<T>(&self, id: &str, change: impl FnOnce(&mut Handset) -> T) -> T {
        self.state(|state| change(state.devices.get_mut(id).unwrap()))
    }

    pub fn device(&self, id: &str) -> Handset {
        self.edit(id, |device| device.clone())
    }

    /// The bare build for a platform.
    pub fn app(&self, platform: &str) -> PathBuf {
        self.path(if platform == "ios" { "Example.app" } else { "app-release.apk" })
    }

    /// The variables that put a program into this world, but for `PATH` and `HOME`.
    pub fn variables(&self) -> [(&'static str, PathBuf); 7] {
        [
            (simulation::WORLD, self.root.clone()),
            ("TMPDIR", self.path("tmp")),
            ("TIMETRIAL_TIMING_LOCK", self.path("tmp/timing.lock")),
            ("WARDEN_HOME", self.path("home/.warden")),
            ("TIMETRIAL_TOOLS_DIR", self.path("tools")),
            ("BENCH_OUT", self.path("out")),
            ("BENCH_FORCE", "1".into()),
        ]
    }

    fn command(&self, program: &Path, args: &str) -> Command {
        let mut command = Command::new(program);
        command.args(args.split(' ')).current_dir(self.path("project")).env_clear().envs(self.variables());
        command.env("PATH", self.path("bin")).env("HOME", self.path("home"));
        // No framework may get these.
        command.env("ANTHROPIC_API_KEY", "none").env("AGENT_DEVICE_DAEMON_BASE_URL", "elsewhere");
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// `timetrial-bench`, with these words as its arguments.
    pub fn program(&self, args: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_timetrial-bench").as_ref(), args)
    }

    /// What `cargo test -p bench --` starts.
    pub fn test_target(&self, args: &str) -> Command {
        self.command(&self.path("bin/suite"), args)
    }

    /// `timetrial-bench run` on the bare build, for one repetition.
    pub fn benchmark(&self, platform: &str, args: &str) -> Command {
        let mut command = self.program(&format!("run {args}"));
        command.env("BENCH_PLATFORM", platform).env("BENCH_RUNS", "1").env("BENCH_APP", self.app(platform));
        command
    }

    /// Every call of a simulated program so far, without what differs from run to run.
    pub fn calls(&self) -> Vec<String> {
        let log =
            fs::read_to_string(self.path(CALLS)).unwrap_or_default().replace(self.root.to_str().unwrap(), "$WORLD");
        let log = Regex::new(r"\$WORLD/tmp/(timetrial-|\.tmp)\w+").unwrap().replace_all(&log, "$$TEMP");
        let log = Regex::new(r"app-[0-9a-f]{12}").unwrap().replace_all(&log, "app");
        log.replace(SIMULATOR, "$UDID").lines().map(str::to_owned).collect()
    }

    /// [`World::calls`] as text, less those that come by the clock and those that only install packages.
    pub fn transcript(&self) -> String {
        let unordered = Regex::new(r"^(caffeinate|warden heartbeat|node |npm ci)| top -n").unwrap();
        self.calls().into_iter().filter(|call| !unordered.is_match(call)).collect::<Vec<_>>().join("\n")
    }

    pub fn count(&self, words: &str) -> usize {
        self.calls().iter().filter(|call| call.contains(words)).count()
    }

    /// There are calls that hold each of these, in this order.
    #[track_caller]
    pub fn assert_order(&self, expected: &[&str]) {
        let calls = self.calls();
        let mut rest = calls.iter();
        for words in expected {
            assert!(rest.any(|call| call.contains(words)), "no `{words}` at its place in:\n{}", calls.join("\n"));
        }
    }

    /// Starts a command, and waits for a call that holds these words.
    pub fn start_until(&self, command: &mut Command, words: &str) -> Child {
        let (mut child, started) = (command.spawn().unwrap(), Instant::now());
        while self.count(words) == 0 {
            if child.try_wait().unwrap().is_some() || started.elapsed() > Duration::from_secs(180) {
                child.kill().unwrap();
                panic!("no `{words}`: {}", Ran::from(child.wait_with_output().unwrap()).output);
            }
            thread::sleep(Duration::from_millis(50));
        }
        child
    }

    /// Runs a command that must end with this code, and make no call that a real program would reject.
    #[track_caller]
    pub fn expect(&self, code: i32, command: &mut Command) -> String {
        let ran = Ran::from(command.output().unwrap());
        assert_eq!(self.count(REJECTED), 0, "{}", self.calls().join("\n"));
        assert_eq!(ran.code, Some(code), "{}", ran.output);
        ran.output
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn results(&self) -> Value {
        serde_json::from_str(&self.read("out/bench-results.json")).unwrap()
    }

    pub fn result_of(&self, framework: &str) -> Value {
        self.results()["frameworks"]
            .as_array()
            .unwrap()
            .iter()
            .find(|result| result["framework"] == framework)
            .unwrap()
            .clone()
    }

    /// The last state was saved, and no lease is held.
    #[track_caller]
    pub fn assert_given_back(&self) {
        assert!(self.read("out/sim-final.png").contains("PNG\r\n"));
        assert!(self.path("out/running-apps.txt").is_file());
        assert!(self.state(|state| state.leases.is_empty()));
    }

    /// The emulator has the settings that it began with, and no others: one that was unset is unset again.
    #[track_caller]
    pub fn assert_settings_restored(&self) {
        let settings = serde_json::json!(self.device(EMULATOR).settings);
        assert_eq!(settings, serde_json::json!({"transition_animation_scale": "0.5", "window_animation_scale": "1.0"}));
        assert_eq!(self.device(EMULATOR).scale_in_force("animator_duration_scale"), "1");
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code(),
            output: String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned(),
        }
    }
}

pub fn terminate(child: Child) -> Ran {
    assert!(Command::new("sh").args(["-c", &format!("kill -TERM {}", child.id())]).status().unwrap().success());
    child.wait_with_output().unwrap().into()
}

#[track_caller]
pub fn assert_holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}

/// Every test of every repetition passed, with its steps, and nothing was warned of.
#[track_caller]
pub fn assert_all_passed(result: &Value, reps: usize, tests: usize) {
    assert_eq!(result["status"], "ok", "{result}");
    assert_eq!(result["reps"].as_array().unwrap().len(), reps);
    for rep in result["reps"].as_array().unwrap() {
        let ran = rep["tests"].as_array().unwrap();
        assert!(ran.len() == tests && rep["warnings"].is_null() && rep["unselectedTests"].is_null(), "{rep}");
        assert!(ran.iter().all(|test| test["status"] == "passed" && test["steps"][0]["ms"].is_number()), "{rep}");
    }
}

/// The framework's own processes that outlasted its teardown. Those of tests that run beside this one match its
/// patterns too, and are told apart by being survivors.
pub fn left_running(result: &Value) -> Vec<String> {
    let list = |key: &str| serde_json::from_value::<Vec<String>>(result["residue"][key].clone());
    let survivors = list("survivors").unwrap_or_default();
    list("processes").unwrap().into_iter().filter(|process| !survivors.contains(process)).collect()
}
