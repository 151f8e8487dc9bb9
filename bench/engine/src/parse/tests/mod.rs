//! The parsers against real reports, known pitfalls and seeded random input.

mod fixtures;
mod identities;
mod pitfalls;
mod properties;

use std::path::{Path, PathBuf};

use super::{Format, Report};
use crate::results::TestStatus;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/reports").join(name)
}

fn parse(content: &str) -> Result<Report, String> {
    super::parse(content, None, Path::new("no-such-folder"))?.finish()
}

/// Reads bytes through a file called `report.out`.
fn read_bytes(bytes: &[u8], format: Option<Format>) -> Result<Report, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("report.out");
    std::fs::write(&path, bytes).unwrap();
    super::read(&path, format).map_err(|error| error.to_string())
}

fn verdicts(report: &Report) -> Vec<(&str, TestStatus, Option<f64>)> {
    report.tests.iter().map(|test| (test.name.as_str(), test.status, test.duration_ms)).collect()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{text:?} lacks {part:?}");
}
