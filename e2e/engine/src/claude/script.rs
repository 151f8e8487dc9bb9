//! The tool calls that the loopback model plays, and their making from a project's steps.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use timetrial::{Error, Result, files, text};

use crate::projects::Step;

/// Tool calls by agent. The first thread is the main agent's.
#[derive(Debug, Default)]
pub(crate) struct Script {
    pub threads: Vec<Vec<Call>>,
    pub later_turns: Vec<Turn>,
    pub warnings: Vec<String>,
}

/// A prompt after the first, and the thread of the calls that answer it.
#[derive(Debug)]
pub(crate) struct Turn {
    pub prompt: String,
    pub thread: usize,
}

#[derive(Debug)]
pub(crate) struct Call {
    pub tool: String,
    pub input: Value,
    /// What the call's file must be like just before it.
    pub staging: Option<Staging>,
    /// The thread that this call starts as a subagent.
    pub starts: Option<usize>,
}

#[derive(Debug)]
pub(crate) enum Staging {
    Absent,
    Holds(String),
    /// It holds this text if it was not there.
    Exists(String),
}

impl Call {
    pub fn new(tool: &str, input: Value) -> Self {
        Self { tool: tool.to_owned(), input, staging: None, starts: None }
    }

    /// A subagent in the foreground, so that the next request is its first.
    pub fn agent(prompt: &str, kind: &str, thread: Option<usize>) -> Self {
        let input =
            json!({ "description": "subtask", "prompt": prompt, "subagent_type": kind, "run_in_background": false });
        Self { starts: thread, ..Self::new("Agent", input) }
    }
}

impl Script {
    /// `sources` is the folder of the projects file, and `cwd` the app's.
    pub fn from_steps(steps: &[Step], sources: &Path, cwd: &Path) -> Result<Self> {
        let mut script = Self::default();
        script.add_thread(steps, sources, cwd).map(|_| script)
    }

    fn add_thread(&mut self, steps: &[Step], sources: &Path, cwd: &Path) -> Result<usize> {
        let thread = self.threads.len();
        self.threads.push(Vec::new());
        let inside = |path: &Path| cwd.join(path).components().as_path().to_string_lossy().into_owned();
        let write =
            |path: &Path, content: &str| Call::new("Write", json!({ "file_path": inside(path), "content": content }));
        for step in steps {
            let call = match step {
                Step::Write { path, content } => write(path, content),
                Step::Read(path) => Call::new("Read", json!({ "file_path": inside(path) })),
                Step::Edit { path, old, new } => {
                    Call::new("Edit", json!({ "file_path": inside(path), "old_string": old, "new_string": new }))
                }
                Step::Bash(command) => Call::new("Bash", json!({ "command": command })),
                Step::Skill(skill) => Call::new("Skill", json!({ "skill": skill })),
                Step::Agent { prompt, script } => {
                    Call::agent(prompt, "general-purpose", Some(self.add_thread(script, sources, cwd)?))
                }
                Step::Copy(folder) => {
                    let texts = self.text_files(&sources.join(folder))?;
                    self.threads[thread].extend(texts.iter().map(|(name, text)| write(name, text)));
                    continue;
                }
            };
            self.threads[thread].push(call);
        }
        Ok(thread)
    }

    /// A Write carries only text, so other files are left out, with a warning.
    fn text_files(&mut self, folder: &Path) -> Result<Vec<(PathBuf, String)>> {
        let (mut texts, mut others) = (Vec::new(), Vec::new());
        for name in files::list(folder, &["node_modules", ".git", ".next", ".DS_Store"])? {
            match files::read_text(&folder.join(&name)) {
                Ok(text) if !text.contains('\0') => texts.push((name, text)),
                Ok(_) | Err(Error::Content { .. }) => others.push(name.display().to_string()),
                Err(error) => return Err(error),
            }
        }
        if !others.is_empty() {
            let others = text::listed(&others);
            self.warnings.push(format!("`copy` left out what is not UTF-8 text: {others}. `start` copies every file"));
        }
        Ok(texts)
    }
}
