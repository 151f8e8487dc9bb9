//! A throwaway app, and the program run on it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;
use timetrial::files;
use timetrial::project::Project;

/// The five lines before a script's definition.
const IMPORTS: &str = r#"import { defineTest } from "@timetrial/test";
import {
  $, same, fails, listen,
} from "./prelude.mjs";

"#;

pub fn suite() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../suites/ui").canonicalize().unwrap()
}

/// React, Solid and the rest, as the bundled suite pins them.
static PACKAGES: LazyLock<PathBuf> = LazyLock::new(|| {
    let tools = Project::of_test().unwrap().tools();
    tools.install(&tools.node().unwrap(), "ui", &suite()).unwrap().join("node_modules")
});

pub struct App {
    _temp: tempfile::TempDir,
    /// Holds `app/` and `out/`.
    pub top: PathBuf,
    env: Vec<(&'static str, String)>,
}

pub struct Run {
    pub code: Option<i32>,
    /// Both streams.
    pub output: String,
    /// Null if there is none.
    pub report: Value,
}

impl App {
    pub fn new(html: &str) -> Self {
        let temp = tempfile::tempdir().unwrap();
        let app = Self { top: temp.path().canonicalize().unwrap(), _temp: temp, env: Vec::new() };
        app.file(
            "index.html",
            format!("<!doctype html><style>body {{ margin: 0; font-family: sans-serif }}</style>{html}"),
        )
    }

    /// An app whose page runs one module, with the packages installed.
    pub fn with_entry(name: &str, source: &str) -> Self {
        let app =
            Self::new(&format!("<div id=root></div><script type=module src=/{name}></script>")).file(name, source);
        std::os::unix::fs::symlink(&*PACKAGES, app.top.join("app/node_modules")).unwrap();
        app
    }

    pub fn file(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        files::write(&self.top.join("app").join(name), contents).unwrap();
        self
    }

    pub fn env(mut self, name: &'static str, value: impl ToString) -> Self {
        self.env.push((name, value.to_string()));
        self
    }

    pub fn out(&self, name: &str) -> PathBuf {
        self.top.join("out").join(name)
    }

    pub fn picture(&self, name: &str) -> image::RgbaImage {
        image::open(self.out(name)).unwrap().into_rgba8()
    }

    /// The program, in the app's top folder, with a timeout that a loaded machine does not reach.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_timetrial-ui"));
        command
            .args(args.split_whitespace())
            .current_dir(&self.top)
            .env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap());
        // The packages that the host pins are installed once for all tests, with the machine's npm settings.
        let is_for_npm = |name: &str| {
            matches!(name, "home" | "node_extra_ca_certs")
                || name.starts_with("npm_config_")
                || name.ends_with("_proxy")
        };
        command.envs(std::env::vars().filter(|(name, _)| is_for_npm(&name.to_lowercase())));
        command.env("TIMETRIAL_TOOLS_DIR", Project::of_test().unwrap().tools().dir());
        command.env("ARGUI_TEST_TIMEOUT_MS", "300000").envs(self.env.clone());
        // One module cache for all tests, unless a test has made its own.
        let (cache, shared) =
            (self.top.join(".bench/ui/cache"), Path::new(env!("CARGO_TARGET_TMPDIR")).join("ui-cache"));
        if !cache.exists() {
            files::create_dir(&shared).unwrap();
            files::create_dir(cache.parent().unwrap()).unwrap();
            std::os::unix::fs::symlink(shared, cache).unwrap();
        }
        command
    }

    pub fn program(&self, args: &str) -> Run {
        let output = self.command(args).output().unwrap();
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        Run {
            code: output.status.code(),
            output: text,
            report: files::read_json(&self.out("report.json")).unwrap_or_default(),
        }
    }

    /// Writes a script with this definition, which starts on its line 6.
    pub fn define(&self, name: &str, definition: &str) {
        let script = self.top.join("app/tests").join(name);
        files::write(&script.with_file_name("prelude.mjs"), include_str!("prelude.mjs")).unwrap();
        files::write(&script, format!("{IMPORTS}export default defineTest({{ {definition} }});")).unwrap();
    }

    pub fn run_with(&self, flags: &str, body: &str) -> Run {
        self.define("a.test.ts", &format!("async run(ui) {{ {body} }}"));
        self.program(&format!("test app tests/a.test.ts --out out {flags}"))
    }

    pub fn run(&self, body: &str) -> Run {
        self.run_with("", body)
    }
}

impl Run {
    #[track_caller]
    pub fn passes(self) -> Self {
        assert_eq!(self.code, Some(0), "{}", self.output);
        self
    }

    #[track_caller]
    pub fn says(self, parts: &[&str]) -> Self {
        for part in parts {
            assert!(self.output.contains(part), "`{part}` is not in:\n{}", self.output);
        }
        self
    }

    /// Checks the exit code, the message and that the report has the message too.
    #[track_caller]
    pub fn fails(self, parts: &[&str]) -> Self {
        assert_eq!((self.code, &self.report["ok"]), (Some(1), &Value::Bool(false)), "{}", self.output);
        assert!(self.report["error"].as_str().unwrap().contains(parts[0]), "{}", self.output);
        self.says(parts)
    }

    pub fn list(&self, pointer: &str) -> &[Value] {
        self.report.pointer(pointer).unwrap().as_array().unwrap()
    }
}
