//! The Claude Code CLI: installing the pinned one, and the arguments and environment of a session.

use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};

use timetrial::process::Cmd;
use timetrial::project::Project;
use timetrial::tools::Node;
use timetrial::{Error, Result, files, text};

use serde_json::json;

use super::transcript::{self, REPLAY_DENIAL};
use crate::options::RunOptions;
use crate::results::Entry;
use crate::{secrets, vercel};

const PINNED: [(&str, &[u8]); 2] = [
    ("package.json", include_bytes!("../../claude-code/package.json")),
    ("package-lock.json", include_bytes!("../../claude-code/package-lock.json")),
];

const EVERY_MODE: [(&str, &str); 5] = [
    ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1"),
    ("CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL", "1"),
    ("DISABLE_AUTOUPDATER", "1"),
    ("DISABLE_ERROR_REPORTING", "1"),
    ("DISABLE_TELEMETRY", "1"),
];

/// Which shell commands run in a session, apart from the hooks.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shell {
    All,
    /// Not those that a skill's text holds.
    CallsOnly,
    None,
}

pub(crate) struct Claude {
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
        let program = if session.prompt_pipe.is_some() { Path::new("sh") } else { &self.program };
        let mut cmd = self.node.as_ref().map_or_else(|| Cmd::new(program), |node| node.cmd(program));
        if let Some(pipe) = &session.prompt_pipe {
            cmd = cmd
                .args(["-c", r#"exec "$@" < "$0""#])
                .args([pipe, &self.program])
                .args(["--input-format", "stream-json"]);
        }
        cmd = match &session.model_url {
            Some(url) => isolated(cmd, session, url)?,
            None => cmd
                .env("CLAUDE_ENV_FILE", hide_keys_from_commands(scratch)?)
                .args(options.max_budget_usd.iter().flat_map(|usd| ["--max-budget-usd".to_owned(), usd.to_string()])),
        };
        let allowed = if session.shell == Shell::None { "Read,Write,Edit,Skill,Agent" } else { &options.allowed_tools };
        Ok(cmd
            .args(settings(session.shell).iter().flat_map(|settings| ["--settings".to_owned(), settings.to_string()]))
            .args(entry.model.iter().flat_map(|model| ["--model", model]))
            .args(["--print", "--output-format", "stream-json", "--verbose", "--include-hook-events"])
            .args(["--permission-mode", "default", "--allowedTools", allowed, "--strict-mcp-config"])
            .args(entry.session_id.iter().flat_map(|id| ["--session-id", id]))
            .args(session.plugin_dirs.iter().flat_map(|dir| [Path::new("--plugin-dir"), dir]))
            .args(entry.prompt.iter().filter(|_| session.prompt_pipe.is_none()).flat_map(|prompt| ["--", prompt]))
            .envs(EVERY_MODE)
            .envs(vercel::variables(scratch))
            .cwd(&entry.cwd)
            .timeout(options.timeout))
    }
}

/// Denied commands are still shown to the plugin's hooks. The `ask` rule holds even where a policy has switched hooks off.
fn settings(shell: Shell) -> Option<serde_json::Value> {
    let deny = json!({ "type": "command", "command": format!("echo '{REPLAY_DENIAL}' >&2; exit 2") });
    match shell {
        Shell::All => None,
        Shell::CallsOnly => Some(json!({ "disableSkillShellExecution": true })),
        Shell::None => Some(json!({
            "hooks": { "PreToolUse": [{ "matcher": "Bash", "hooks": [deny] }] },
            "permissions": { "ask": ["Bash"] },
            "disableSkillShellExecution": true,
        })),
    }
}

/// Where and how one session runs.
pub(crate) struct Launch<'a> {
    pub entry: &'a Entry,
    pub plugin_dirs: Vec<PathBuf>,
    /// A `.claude` folder under test has been put into the project.
    pub has_project_skills: bool,
    pub scratch: &'a Path,
    /// A folder that the run's sessions share.
    pub cache: &'a Path,
    pub model_url: Option<String>,
    /// Where the prompts come from, if not from the command line.
    pub prompt_pipe: Option<PathBuf>,
    pub shell: Shell,
}

impl Launch<'_> {
    /// The session's transcript, once the CLI has begun it.
    pub fn transcript(&self) -> Option<PathBuf> {
        // The CLI takes a relative folder from where it runs.
        let users = || Some(self.entry.cwd.join(transcript::config_dir()?));
        let config = if self.model_url.is_some() { Some(self.scratch.join("config")) } else { users() };
        transcript::find_by_id(&config?, self.entry.session_id.as_ref()?)
    }
}

fn isolated(cmd: Cmd, session: &Launch, model_url: &str) -> Result<Cmd> {
    let folders = [("HOME", "home"), ("CLAUDE_CONFIG_DIR", "config"), ("TMPDIR", "tmp"), ("CLAUDE_CODE_TMPDIR", "tmp")]
        .map(|(variable, name)| (variable, session.scratch.join(name)));
    folders.iter().try_for_each(|(_, folder)| files::create_dir(folder))?;
    Ok(cmd
        .retain_env(|name| name == "PATH")
        .envs(folders)
        .env("NODE_COMPILE_CACHE", session.cache)
        .envs([("SHELL", "/bin/bash"), ("LANG", "C.UTF-8"), ("DO_NOT_TRACK", "1")])
        // A script cannot write the summary that compacting asks for.
        .env("DISABLE_AUTO_COMPACT", "1")
        .envs([("ANTHROPIC_BASE_URL", model_url), ("ANTHROPIC_API_KEY", "loopback-needs-no-key")])
        // Unless they are under test, settings in the project, even ones that a script writes, are not loaded.
        .args(["--setting-sources", if session.has_project_skills { "user,project" } else { "user" }]))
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
