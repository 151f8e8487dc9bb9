//! Writes a table of `include_bytes!` entries for each job whose feature is on.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// Each job, with the entries of this folder that belong to it.
const JOBS: [(&str, &[&str]); 3] = [
    ("bench", &["manifest.json", "app", "agent-device", "argent", "playwright", "recipes", "tester-army", "warden"]),
    ("e2e", &["skills"]),
    ("ui", &["ui"]),
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let out = PathBuf::from(env::var("OUT_DIR")?);
    println!("cargo::rerun-if-changed=build.rs");
    for (job, entries) in JOBS {
        if env::var_os(format!("CARGO_FEATURE_{}", job.to_uppercase())).is_none() {
            continue;
        }
        let mut files = Vec::new();
        for entry in entries {
            println!("cargo::rerun-if-changed={entry}");
            collect(&root.join(entry), &mut files)?;
        }
        files.sort();
        let mut table = String::from("&[\n");
        for file in &files {
            writeln!(table, "({:?}, include_bytes!({file:?})),", file.strip_prefix(&root)?)?;
        }
        fs::write(out.join(format!("{job}.rs")), table + "]")?;
    }
    Ok(())
}

fn collect(path: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    if path.is_file() {
        files.push(path.to_owned());
    } else if path.is_dir() && !path.ends_with("node_modules") {
        for entry in fs::read_dir(path)? {
            collect(&entry?.path(), files)?;
        }
    }
    Ok(())
}
