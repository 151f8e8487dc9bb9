//! A trial for each recording of vercel-plugin, and one for its matcher's answers, in the folder `skill-injection`
//! of `TIMETRIAL_DATA_DIR`. Without that variable there is one ignored trial, which says so.

// The matcher is no part of the library's interface, so its source is compiled in here.
#[allow(dead_code, unused_imports)]
#[path = "../src/vercel/glob.rs"]
mod glob;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use libtest_mimic::{Arguments, Completion, Failed, Trial};
use serde_json::{Map, Value};
use timetrial::files;

const COMPARED: [&str; 12] = [
    "sessionId",
    "injectedSkills",
    "skillToolLoaded",
    "skillToolFailed",
    "droppedByCap",
    "toolCalls",
    "totalToolCalls",
    "toolErrors",
    "permissionDenials",
    "apiRequests",
    "tokens",
    "costUsd",
];

fn main() -> ExitCode {
    let mut trials = Vec::new();
    if let Some(data) = std::env::var_os("TIMETRIAL_DATA_DIR").filter(|dir| !dir.is_empty()) {
        let dir: PathBuf = timetrial::project::Project::of_test().unwrap().resolve(data).join("skill-injection");
        let recordings: Map<String, Value> = files::read_json(&dir.join("expected.json")).unwrap();
        for (name, expected) in recordings {
            let transcript = dir.join(expected["transcript"].as_str().unwrap());
            trials.push(Trial::test(format!("recording::{name}"), move || recording(&transcript, &expected)));
        }
        trials.push(Trial::test("glob_vectors", move || glob_vectors(&dir.join("glob-vectors.jsonl"))));
    } else {
        let skipped = || Ok(Completion::ignored_with("TIMETRIAL_DATA_DIR is not set"));
        trials.push(Trial::ignorable_test("recordings", skipped));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn recording(transcript: &Path, expected: &Value) -> Result<(), Failed> {
    let output = Command::new(env!("CARGO_BIN_EXE_timetrial-e2e")).arg("inspect").arg(transcript).output()?;
    let found: Value = serde_json::from_slice(&output.stdout)?;
    for field in COMPARED {
        assert_eq!(found[field], expected[field], "{field}");
    }
    Ok(())
}

fn glob_vectors(file: &Path) -> Result<(), Failed> {
    let vectors = files::read_text(file)?;
    assert_eq!(vectors.lines().count(), 234);
    for line in vectors.lines() {
        let vector: Value = serde_json::from_str(line)?;
        let path = vector["path"].as_str().unwrap();
        let fits = glob::Glob::new(vector["glob"].as_str().unwrap())?.matches(path);
        assert_eq!(fits, vector["match"].is_string(), "{line}");
    }
    Ok(())
}
