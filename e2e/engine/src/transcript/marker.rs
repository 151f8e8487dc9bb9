//! Reads the `<!-- skillInjection: {…} -->` markers with which a hook says what it injected.

use std::path::Path;

use memchr::memmem;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::lines::mend;
use super::record::{Attachment, text_of};

const OPENING: &str = "<!-- skillInjection:";
const PREVIEW: &str = "<persisted-output>";

#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct Marker {
    pub tool_name: Option<String>,
    pub tool_target: Option<String>,
    pub matched_skills: Vec<String>,
    pub injected_skills: Vec<String>,
    pub dropped_by_cap: Option<Vec<String>>,
    pub dropped_by_budget: Vec<String>,
}

/// The markers in what a hook gave the model. `session_dir` is the folder beside the transcript.
pub(super) fn markers(hook: &Attachment, session_dir: &Path) -> Vec<Marker> {
    let mut context = String::new();
    if holds(hook.content, "skillInjection") || holds(hook.content, PREVIEW) {
        context = text_of(hook.content);
        context += &persisted_text(&context, session_dir);
    } else if holds(hook.stdout, "skillInjection") {
        context = additional_context(text_of(hook.stdout)).unwrap_or_default();
    }
    let bodies = context.split(OPENING).skip(1).filter_map(|rest| rest.split_once("-->"));
    let mut markers: Vec<Marker> = bodies.filter_map(|(json, _)| parse(json.to_owned())).collect();
    for marker in markers.iter_mut().filter(|marker| marker.dropped_by_cap.is_none()) {
        marker.dropped_by_cap = traced_cap_drops(&text_of(hook.stderr));
    }
    markers
}

fn holds(raw: Option<&RawValue>, word: &str) -> bool {
    raw.is_some_and(|raw| memmem::find(raw.get().as_bytes(), word.as_bytes()).is_some())
}

fn parse<T: DeserializeOwned>(json: String) -> Option<T> {
    serde_json::from_str(mend(&mut json.into_bytes())).ok()
}

fn additional_context(stdout: String) -> Option<String> {
    let output: serde_json::Value = parse(stdout)?;
    Some(output["hookSpecificOutput"]["additionalContext"].as_str()?.to_owned())
}

/// The CLI swaps a long context for a preview, which loses a marker at the end, and saves the whole under
/// `tool-results/`. Only the file's name is taken from the preview, since the transcript may have been moved.
fn persisted_text(context: &str, session_dir: &Path) -> String {
    let previews = context.split(PREVIEW).skip(1);
    let paths = previews.filter_map(|preview| preview.split_once("saved to: ")?.1.lines().next());
    let files = paths.filter_map(|path| Some(session_dir.join("tool-results").join(Path::new(path).file_name()?)));
    files.filter_map(|file| std::fs::read_to_string(file).ok()).collect()
}

/// The marker leaves out what the cap dropped; the `complete` event of the hook's trace has it.
fn traced_cap_drops(stderr: &str) -> Option<Vec<String>> {
    let line = stderr.lines().rev().find(|line| line.contains(r#""event":"complete""#))?;
    Some(parse::<Marker>(line.to_owned())?.dropped_by_cap.unwrap_or_default())
}
