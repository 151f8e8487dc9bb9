//! Turns a recorded session into a script that is safe to play: every path lies in the new project folder, and shell
//! commands are sent only to be denied, which still shows them to the plugin's hooks.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use serde_json::{Value, json};
use timetrial::{Error, Result, files};

use super::script::{Call, Script, Staging, Turn};
use super::transcript::record::{Block, Record};
use super::transcript::{Prompts, for_each_record, subagent_files};

/// The calls of `transcript`, which ran in `old`, for a session in `new`.
pub(crate) fn script(transcript: &Path, old: &Path, new: &Path) -> Result<Script> {
    let agents = subagent_files(transcript);
    let started_by = |(index, file): (usize, &PathBuf)| {
        let meta: Value = files::read_json(&file.with_extension("meta.json")).ok()?;
        Some((meta["toolUseId"].as_str()?.to_owned(), index + 1))
    };
    let recording = Recording { old, new, threads: agents.iter().enumerate().filter_map(started_by).collect() };
    let mut turns = recording.turns(transcript)?.into_iter();
    let mut threads = vec![turns.next().map(|turn| turn.calls).unwrap_or_default()];
    for file in &agents {
        threads.push(recording.turns(file)?.into_iter().flat_map(|turn| turn.calls).collect());
    }
    let mut later_turns = Vec::new();
    for Recorded { prompt, calls } in turns {
        later_turns.push(Turn { prompt, thread: threads.len() });
        threads.push(calls);
    }
    let last = later_turns.last().map_or(0, |turn| turn.thread);
    // An agent that no Agent call started, such as a workflow's, plays after the main agent's last call.
    for thread in 1..=agents.len() {
        if !threads.iter().flatten().any(|call| call.starts == Some(thread)) {
            threads[last].push(Call::agent("Carry on.", "general-purpose", Some(thread)));
        }
    }
    Ok(Script { threads, later_turns, warnings: Vec::new() })
}

/// A prompt, and the calls up to the next one.
struct Recorded {
    prompt: String,
    calls: Vec<Call>,
}

struct Recording<'a> {
    old: &'a Path,
    new: &'a Path,
    /// The subagents' threads, by the id of the call that started each.
    threads: HashMap<String, usize>,
}

impl Recording<'_> {
    fn turns(&self, file: &Path) -> Result<Vec<Recorded>> {
        let (mut picker, mut prompts) = (Prompts::default(), Vec::new());
        let mut calls: Vec<Option<Call>> = Vec::new();
        let mut places = HashMap::new();
        let damage = for_each_record(file, |record| {
            prompts.extend(picker.next(record).map(|prompt| (calls.len(), prompt)));
            for block in record.blocks("tool_use") {
                places.entry(block.id.to_owned()).or_insert_with(|| {
                    calls.push(self.call(record, block));
                    calls.len() - 1
                });
            }
            for result in record.blocks("tool_result") {
                if let Some(&place) = places.get(&*result.id) {
                    calls[place] = calls[place].take().and_then(|call| with_result(call, record, result));
                }
            }
        })?;
        if calls.is_empty() && damage.bad_lines > 0 {
            return Err(Error::content(file, "no tool call can be read from this transcript"));
        }
        let mut turns = Vec::new();
        for (start, prompt) in prompts.into_iter().skip(1).rev().chain([(0, String::new())]) {
            turns.push(Recorded { prompt, calls: calls.split_off(start).into_iter().flatten().collect() });
        }
        turns.reverse();
        Ok(turns)
    }

    /// Only the fields and tools named here are played. Any other tool could reach outside the project.
    fn call(&self, record: &Record, block: &Block) -> Option<Call> {
        let mut input: Value = serde_json::from_str(block.input?.get()).ok()?;
        match &*block.name {
            tool @ ("Read" | "Write" | "Edit") => {
                let from = record.cwd.as_deref().map_or(self.old, Path::new);
                let path = rehome(&from.join(input["file_path"].as_str()?), self.old, self.new);
                input["file_path"] = path.to_string_lossy().into();
                let staging = (tool == "Edit").then(|| match input["old_string"].as_str() {
                    None | Some("") => Staging::Absent,
                    Some(old) => Staging::Holds(old.to_owned()),
                });
                Some(Call { staging, ..Call::new(tool, input) })
            }
            "Bash" => Some(Call::new("Bash", json!({ "command": input["command"].as_str()? }))),
            "Skill" => Some(Call::new("Skill", input)),
            "Agent" | "Task" => {
                // The user's own agents are not in the empty home; the plugin's carry its prefix.
                let kind = input["subagent_type"]
                    .as_str()
                    .filter(|kind| kind.contains(':') || ["Explore", "Plan"].contains(kind));
                let thread = self.threads.get(&*block.id).copied();
                Some(Call::agent(input["prompt"].as_str()?, kind.unwrap_or("general-purpose"), thread))
            }
            _ => None,
        }
    }
}

/// The result says what a shell command had made of the file, and whether hooks saw the call at all.
fn with_result(mut call: Call, record: &Record, result: &Block) -> Option<Call> {
    if call.tool != "Skill" && result.refused_before_hooks() {
        return None;
    }
    let details = || record.tool_use_result.and_then(|raw| serde_json::from_str::<Value>(raw.get()).ok());
    if call.tool == "Read" && !result.failed() {
        let text = details().and_then(|details| Some(details["file"]["content"].as_str()?.to_owned()));
        call.staging = Some(Staging::Exists(text.unwrap_or_default()));
    } else if call.tool == "Edit" || call.tool == "Write" {
        let details = details().unwrap_or_default();
        match (&mut call.staging, details["originalFile"].as_str()) {
            (Some(Staging::Holds(text)), Some(whole)) if whole.contains(text.as_str()) => whole.clone_into(text),
            (None, _) if details["type"] == "create" => call.staging = Some(Staging::Absent),
            _ => {}
        }
    }
    Some(call)
}

/// Moves a path from `old` to `new`. One outside `old` goes below `new/.outside`, where globs still see its tail.
fn rehome(path: &Path, old: &Path, new: &Path) -> PathBuf {
    let mut clean = PathBuf::from("/");
    for part in path.components() {
        match part {
            Component::Normal(name) => clean.push(name),
            Component::ParentDir => _ = clean.pop(),
            _ => {}
        }
    }
    let moved = match clean.strip_prefix(old) {
        Ok(inside) if !inside.as_os_str().is_empty() && old.is_absolute() => inside.to_owned(),
        _ => Path::new(".outside").join(clean.strip_prefix("/").unwrap_or(&clean)),
    };
    // Files in these would replace the skills under test, or give the CLI and git commands to run.
    let inert = |name: &std::ffi::OsStr| match name.to_ascii_lowercase().to_str() {
        Some(".claude") => "_claude".into(),
        Some(".git") => "_git".into(),
        _ => name.to_owned(),
    };
    new.join(moved.iter().map(inert).collect::<PathBuf>())
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn no_recorded_path_leads_out_of_the_new_folder() {
        let (old, new) = (Path::new("/old/app"), Path::new("/new/app"));
        assert_eq!(rehome(Path::new("/old/app/a/../b.ts"), old, new), Path::new("/new/app/b.ts"));
        assert_eq!(rehome(Path::new("/old/app2/b.ts"), old, new), Path::new("/new/app/.outside/old/app2/b.ts"));
        assert_eq!(rehome(Path::new("/old/app/.claude/x"), old, new), Path::new("/new/app/_claude/x"));
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(9);
        let parts = ["..", ".", "", "old", "app", "new", "~", "x"];
        for _ in 0..2000 {
            let path: Vec<&str> = (0..random.random_range(0..7)).map(|_| parts[random.random_range(0..8)]).collect();
            let moved = rehome(&old.join(path.join("/")), old, new);
            assert!(moved.starts_with(new) && moved != new && !moved.iter().any(|part| part == ".."), "{moved:?}");
        }
    }
}
