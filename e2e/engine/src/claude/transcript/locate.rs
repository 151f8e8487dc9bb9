//! Finds a session's files under Claude Code's configuration folder.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use timetrial::{Error, Result, files};
use walkdir::WalkDir;

use super::record;
use crate::mend::mend;
use crate::results::{Entry, Results};
use crate::secrets;

/// The CLI cuts a longer folder name here and adds a hash.
const FOLDER_NAME_LIMIT: usize = 200;

/// `CLAUDE_CONFIG_DIR`, or `~/.claude` if that is unset or empty.
pub(crate) fn config_dir() -> Option<PathBuf> {
    let named = std::env::var_os("CLAUDE_CONFIG_DIR").filter(|dir| !dir.is_empty()).map(PathBuf::from);
    named.or_else(|| Some(std::env::home_dir()?.join(".claude")))
}

/// A run's copy of a session, or else the session in Claude Code's own folder, by its id or by where it ran.
pub(crate) fn find(results: &Results, entry: &Entry) -> Result<PathBuf> {
    let kept = results.kept_transcript(entry);
    if kept.is_file() {
        return Ok(kept);
    }
    let config = config_dir().unwrap_or_default();
    let found = match &entry.session_id {
        Some(id) => find_by_id(&config, id),
        None => find_by_cwd(&config, &entry.cwd),
    };
    found.ok_or_else(|| Error::Missing {
        what: format!("no session: {} has no transcript of a run in {}", config.display(), entry.cwd.display()),
        fix: "If Claude Code kept it elsewhere, set CLAUDE_CONFIG_DIR".to_owned(),
    })
}

/// The file `path`, or each file below that folder that may be a main agent's transcript. Folders for which
/// `is_left_out` holds are not entered.
pub(crate) fn find_all(path: &Path, is_left_out: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    if !fs::metadata(path).map_err(Error::io("open", path))?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let is_entered = |dir: &Path| !dir.ends_with("subagents") && !is_left_out(dir);
    let walk = WalkDir::new(path).sort_by_file_name().into_iter();
    let mut found = Vec::new();
    for entry in
        walk.filter_entry(|entry| entry.depth() == 0 || !entry.file_type().is_dir() || is_entered(entry.path()))
    {
        let file = entry.map_err(|error| Error::io("list", path)(error.into()))?.into_path();
        found.extend((is_jsonl(&file) && !is_agent(&file) && file.is_file()).then_some(file));
    }
    Ok(found)
}

/// Copies a transcript with its subagents and its long hook outputs, and without secrets.
pub(crate) fn keep(from: &Path, to: &Path) -> Result<()> {
    secrets::copy_redacted(from, to)?;
    let (from, to) = (from.with_extension(""), to.with_extension(""));
    let names = if from.is_dir() { files::list(&from, &[])? } else { Vec::new() };
    let is_used =
        |name: &&PathBuf| name.starts_with("subagents") || name.to_string_lossy().starts_with("tool-results/hook-");
    names.iter().filter(is_used).try_for_each(|name| secrets::copy_redacted(&from.join(name), &to.join(name)))
}

pub(crate) fn find_by_id(config: &Path, session_id: &str) -> Option<PathBuf> {
    let name = format!("{session_id}.jsonl");
    entries(&config.join("projects")).map(|folder| folder.join(&name)).find(|file| file.is_file())
}

/// The newest session that started in `cwd`. Several paths share one folder name, so the records decide.
fn find_by_cwd(config: &Path, cwd: &Path) -> Option<PathBuf> {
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
    BufReader::new(File::open(file).ok()?).split(b'\n').map_while(std::io::Result::ok).find_map(|mut line| {
        let record = record::parse(mend(&mut line).trim_start_matches('\u{feff}')).ok()??;
        Some(PathBuf::from(&*record.cwd?))
    })
}
