//! Finds a session's files under Claude Code's configuration folder.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::record;

/// The CLI cuts a longer folder name here and adds a hash.
const FOLDER_NAME_LIMIT: usize = 200;

/// `CLAUDE_CONFIG_DIR`, or `~/.claude` if that is unset or empty.
pub(crate) fn config_dir() -> Option<PathBuf> {
    let named = std::env::var_os("CLAUDE_CONFIG_DIR").filter(|dir| !dir.is_empty()).map(PathBuf::from);
    named.or_else(|| Some(std::env::home_dir()?.join(".claude")))
}

pub(crate) fn find_by_id(config: &Path, session_id: &str) -> Option<PathBuf> {
    let name = format!("{session_id}.jsonl");
    entries(&config.join("projects")).map(|folder| folder.join(&name)).find(|file| file.is_file())
}

/// The newest session that started in `cwd`. Several paths share one folder name, so the records decide.
pub(crate) fn find_by_cwd(config: &Path, cwd: &Path) -> Option<PathBuf> {
    let resolved = cwd.canonicalize().unwrap_or_else(|_| cwd.components().collect());
    let name = folder_name(&resolved);
    let folders = entries(&config.join("projects"))
        .filter(|folder| folder.file_name().is_some_and(|found| found.to_string_lossy().starts_with(&name)));
    let files = folders.flat_map(|folder| entries(&folder)).filter(|file| is_jsonl(file) && !is_agent(file));
    files
        .filter(|file| first_cwd(file).is_some_and(|first| first == resolved || first == cwd))
        .max_by_key(|file| file.metadata().and_then(|metadata| metadata.modified()).ok())
}

/// Every subagent's transcript, at any depth. Other files there, such as a workflow's journal, are no agents.
pub(crate) fn subagent_files(transcript: &Path) -> Vec<PathBuf> {
    let walk = WalkDir::new(transcript.with_extension("").join("subagents")).sort_by_file_name();
    walk.into_iter().flatten().map(|entry| entry.into_path()).filter(|file| is_jsonl(file) && is_agent(file)).collect()
}

fn entries(dir: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(dir).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn is_jsonl(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "jsonl")
}

fn is_agent(file: &Path) -> bool {
    file.file_name().is_some_and(|name| name.to_string_lossy().starts_with("agent-"))
}

fn folder_name(cwd: &Path) -> String {
    let plain = |unit: u16| char::from_u32(unit.into()).filter(char::is_ascii_alphanumeric).unwrap_or('-');
    cwd.to_string_lossy().encode_utf16().map(plain).take(FOLDER_NAME_LIMIT).collect()
}

fn first_cwd(file: &Path) -> Option<PathBuf> {
    BufReader::new(File::open(file).ok()?).split(b'\n').map_while(Result::ok).find_map(|mut line| {
        let record = record::parse(super::lines::mend(&mut line).trim_start_matches('\u{feff}')).ok()??;
        Some(PathBuf::from(&*record.cwd?))
    })
}
