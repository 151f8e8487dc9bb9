//! The Claude Code CLI: installing the pinned one, and the arguments and environment of a session.

use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};

use timetrial::process::Cmd;
use timetrial::project::Project;
use timetrial::tools::Node;
use timetrial::{Error, Result, files, text};

use super::replay;
use crate::options::RunOptions;
use crate::results::{Entry, Mode};
use crate::secrets;

const PINNED: [(&str, &[u8]); 2] = [
    ("package.json", include_bytes!("../../claude-code/package.json")),
    ("package-lock.json", include_bytes!("../../claude-code/package-lock.json")),
];

const EVERY_MODE: [(&str, &str); 7] = [
    ("VERCEL_PLUGIN_LOG_LEVEL", "trace"),
    ("VERCEL_PLUGIN_TELEMETRY", "off"),
    ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1"),
    ("CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL", "1"),
    ("DISABLE_AUTOUPDATER", "1"),
    ("DISABLE_ERROR_REPORTING", "1"),
    ("DISABLE_TELEMETRY", "1"),
];

pub(super) struct Claude {
    program: PathBuf,
    /// For the plugin's hooks and the agent's commands.
    node: Option<Node>,
}

impl Claude {
    /// The CLI that the user named, or else the pinned one. One on `PATH` is never used.
    pub fn get(named: Option<&Path>, project: &Project) -> Result<Self> {
        let tools = project.tools();
        if let Some(named) = named {
            return Ok(Self { program: project.resolve(named), node: tools.find_node().ok() });
        }
        let node = tools.node()?;
        let scope = tools.install(&node, "claude-code", &project.unpack(&PINNED)?)?.join("node_modules/@anthropic-ai");
        let platform =
            format!("{}-{}", OS.replace("macos", "darwin"), ARCH.replace("x86_64", "x64").replace("aarch64", "arm64"));
        let libc = if cfg!(target_env = "musl") { "-musl" } else { "" };
        let program = scope.join(format!("claude-code-{platform}{libc}/claude"));
        if !program.is_file() {
            let fix = "Delete that installation to try again, or name a CLI with --claude".to_owned();
            return Err(Error::Missing { what: format!("npm installed no {}", program.display()), fix });
        }
        Ok(Self { program, node: Some(node) })
    }

    /// One session. With `model_url` it runs in an empty environment and home below `scratch`; without, in the user's.
    pub fn command(&self, session: &Launch, options: &RunOptions) -> Result<Cmd> {
        let Launch { entry, scratch, .. } = session;
        let mut cmd = self.node.as_ref().map_or_else(|| Cmd::new(&self.program), |node| node.cmd(&self.program));
        cmd = match &session.model_url {
            Some(url) => isolated(cmd, scratch, url)?,
            None => cmd
                .env("CLAUDE_ENV_FILE", hide_keys_from_commands(scratch)?)
                .args(options.model.iter().flat_map(|model| ["--model", model]))
                .args(options.max_budget_usd.iter().flat_map(|usd| ["--max-budget-usd".to_owned(), usd.to_string()])),
        };
        let mut allowed = options.allowed_tools.as_str();
        if options.mode() == Mode::Replay {
            cmd = cmd.arg("--settings").arg(replay::settings().to_string());
            allowed = "Read,Write,Edit,Skill,Agent";
        }
        Ok(cmd
            .args(["--print", "--output-format", "stream-json", "--verbose", "--include-hook-events"])
            .args(["--permission-mode", "default", "--allowedTools", allowed, "--strict-mcp-config"])
            .args(entry.session_id.iter().flat_map(|id| ["--session-id", id]))
            .args([Path::new("--plugin-dir"), session.plugin_dir])
            .arg("--")
            .args(&entry.prompt)
            .envs(EVERY_MODE)
            .env("VERCEL_PLUGIN_AUDIT_LOG_FILE", scratch.join("audit.jsonl"))
            .cwd(&entry.cwd)
            .timeout(options.timeout))
    }
}

/// Where one session runs.
pub(super) struct Launch<'a> {
    pub entry: &'a Entry,
    pub plugin_dir: &'a Path,
    pub scratch: &'a Path,
    pub model_url: Option<String>,
}

impl Launch<'_> {
    /// Where the CLI will write the transcript.
    pub fn config_dir(&self) -> Option<PathBuf> {
        // The CLI takes a relative folder from where it runs.
        let users = || Some(self.entry.cwd.join(crate::transcript::config_dir()?));
        if self.model_url.is_some() { Some(self.scratch.join("config")) } else { users() }
    }
}

fn isolated(cmd: Cmd, scratch: &Path, model_url: &str) -> Result<Cmd> {
    let folders = [("HOME", "home"), ("CLAUDE_CONFIG_DIR", "config"), ("TMPDIR", "tmp"), ("CLAUDE_CODE_TMPDIR", "tmp")]
        .map(|(variable, name)| (variable, scratch.join(name)));
    folders.iter().try_for_each(|(_, folder)| files::create_dir(folder))?;
    Ok(cmd
        .retain_env(|name| name == "PATH")
        .envs(folders)
        .envs([("SHELL", "/bin/bash"), ("LANG", "C.UTF-8"), ("DO_NOT_TRACK", "1")])
        .envs([("ANTHROPIC_BASE_URL", model_url), ("ANTHROPIC_API_KEY", "loopback-needs-no-key")])
        // Settings in or above the project, even ones that a script writes, are not loaded.
        .args(["--setting-sources", "user"]))
}

/// The CLI runs this file before each shell command, so that an `npm install` by the agent sees no key.
fn hide_keys_from_commands(scratch: &Path) -> Result<PathBuf> {
    let own = std::env::var("CLAUDE_ENV_FILE").ok().filter(|file| Path::new(file).is_file());
    let mut script = own.map(|file| format!(". {}\n", text::shell_word(&file))).unwrap_or_default();
    // These three may also come from the user's settings, which we do not read.
    script += "unset ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN CLAUDE_CODE_OAUTH_TOKEN";
    for (name, _) in
        secrets::variables().filter(|(name, _)| name.chars().all(|sign| sign.is_ascii_alphanumeric() || sign == '_'))
    {
        script += &format!(" {name}");
    }
    let path = scratch.join("before-command.sh");
    files::write(&path, script + "\n").map(|()| path)
}
