use std::os::unix::fs::symlink;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::files::{list, read_text, write};

fn listed(dir: &Path) -> Vec<String> {
    list(dir, &[Output::RECORD]).unwrap().iter().map(|file| text(file)).collect()
}

/// A run that writes a report itself, and has another program write a log.
fn run(dir: &Path) -> Result<()> {
    let output = Output::at(dir);
    output.claim(["logs", "report.md", "never-written.png"])?;
    output.clear()?;
    write(&dir.join("logs/deep/run.log"), "ours")?;
    output.write("report.md", "ours")
}

#[test]
fn files_in_the_way_are_named_and_nothing_changes() {
    let dir = tempfile::tempdir().unwrap();
    for name in ["logs/app.log", "report.md", "unrelated.txt"] {
        write(&dir.path().join(name), "theirs").unwrap();
    }
    let error = run(dir.path()).unwrap_err().to_string();
    assert!(error.contains("logs/app.log, report.md") && !error.contains("unrelated"), "{error}");
    assert_eq!(list(dir.path(), &[]).unwrap().len(), 3);
    assert_eq!(read_text(&dir.path().join("report.md")).unwrap(), "theirs");
}

#[test]
fn what_the_user_adds_later_is_theirs() {
    for added in ["logs/deep/notes.txt", "never-written.png"] {
        let dir = tempfile::tempdir().unwrap();
        run(dir.path()).unwrap();
        write(&dir.path().join("logs/.DS_Store"), "").unwrap();
        run(dir.path()).unwrap();
        write(&dir.path().join(added), "theirs").unwrap();
        assert!(run(dir.path()).unwrap_err().to_string().contains(added));
        Output::at(dir.path()).clear().unwrap();
        assert_eq!(list(dir.path(), &[]).unwrap(), [Path::new(added)]);
    }
}

#[test]
fn a_file_of_ours_that_the_user_changed_is_kept() {
    let dir = tempfile::tempdir().unwrap();
    for notes in ["first notes", "second notes"] {
        run(dir.path()).unwrap();
        write(&dir.path().join("report.md"), notes).unwrap();
    }
    Output::at(dir.path()).clear().unwrap();
    let kept: Vec<_> = listed(dir.path()).iter().map(|name| read_text(&dir.path().join(name)).unwrap()).collect();
    assert_eq!(kept, ["first notes", "second notes"]);
}

#[test]
fn the_claims_of_a_killed_run_stand() {
    let dir = tempfile::tempdir().unwrap();
    let killed = Output::at(dir.path());
    killed.claim(["logs"]).unwrap();
    write(&dir.path().join("logs/half.log"), "").unwrap();
    std::mem::forget(killed);
    run(dir.path()).unwrap();
    assert_eq!(listed(dir.path()), ["logs/deep/run.log", "report.md"]);
}

#[test]
fn a_moved_run_keeps_its_record() {
    let dir = tempfile::tempdir().unwrap();
    let earlier = dir.path().join("earlier/1");
    run(dir.path()).unwrap();
    write(&dir.path().join("logs/notes.txt"), "theirs").unwrap();
    Output::at(dir.path()).move_to(&earlier).unwrap();
    assert_eq!(listed(dir.path()), ["earlier/1/logs/deep/run.log", "earlier/1/report.md", "logs/notes.txt"]);
    assert_eq!(Output::at(earlier).files().unwrap().len(), 2);
}

#[test]
fn only_a_folder_without_a_record_is_recognised_by_its_contents() {
    let dir = tempfile::tempdir().unwrap();
    for name in ["report.md", "logs/old.log", "mine.txt"] {
        write(&dir.path().join(name), "").unwrap();
    }
    Output::open(dir.path(), |_| vec!["report.md".into(), "logs".into(), "..".into()]).unwrap();
    Output::open(dir.path(), |_| vec!["mine.txt".into()]).unwrap().clear().unwrap();
    assert_eq!(listed(dir.path()), ["mine.txt"]);
}

#[test]
fn neither_a_link_nor_the_record_leads_out_of_the_folder() {
    let top = tempfile::tempdir().unwrap();
    let (dir, outside) = (top.path().join("out"), top.path().join("outside/deep/run.log"));
    write(&outside, "theirs").unwrap();
    let files = serde_json::json!(["../outside/deep/run.log", outside, "logs/deep/run.log"]);
    write(&dir.join(Output::RECORD), format!(r#"{{"version": 1, "files": {files}, "claimed": ["..", ""]}}"#)).unwrap();
    symlink("../outside", dir.join("logs")).unwrap();
    let output = Output::at(&dir);
    output.clear().unwrap();
    assert!(output.write("logs/deep/run.log", "").is_err() && output.write("../escaped", "").is_err());
    assert_eq!(read_text(&outside).unwrap(), "theirs");
}

#[test]
fn a_later_version_of_the_record_is_refused() {
    let dir = tempfile::tempdir().unwrap();
    write(&dir.path().join(Output::RECORD), r#"{"version": 2}"#).unwrap();
    assert!(run(dir.path()).unwrap_err().to_string().contains("version 2 needs a later Timetrial"));
}

#[test]
fn no_sequence_of_runs_touches_a_file_of_the_user() {
    const NAMES: [&str; 6] = ["a", "a/b", "a/b/c", "a/d", "e", "e/f"];
    for seed in 0..40 {
        let (mut random, dir) = (ChaCha8Rng::seed_from_u64(seed), tempfile::tempdir().unwrap());
        let mut theirs = Vec::new();
        for step in 0..12 {
            let (name, output) = (NAMES.choose(&mut random).unwrap(), Output::at(dir.path()));
            let path = dir.path().join(name);
            match random.random_range(0..5) {
                0 if !path.exists() && write(&path, "theirs").is_ok() => theirs.push(path),
                1 => drop(output.write(name, "ours")),
                2 => drop(output.claim([name]).and_then(|()| crate::files::remove(&path))),
                3 => output.move_to(&dir.path().join(format!("earlier/{step}"))).unwrap(),
                _ => output.clear().unwrap(),
            }
            assert!(theirs.iter().all(|path| read_text(path).unwrap() == "theirs"), "seed {seed}");
        }
    }
}
