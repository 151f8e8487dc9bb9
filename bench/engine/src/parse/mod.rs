//! Reads the frameworks' own reports into one shape. `docs/bench-report-formats.md` gives the rules.
//!
//! A report that is empty, cut off or holds no test is an error, so that it can never count as a pass.

mod agent_device;
mod argent;
mod format;
mod jest;
mod json;
mod junit;
mod logs;
mod playwright;
mod seconds;
mod tester_army;
#[cfg(test)]
mod tests;
mod warden;

use std::path::{Path, PathBuf};

use serde::Serialize;
use timetrial::{Error, files, text};

use crate::results::{Artifact, Identity, Step, TestStatus};
pub use format::Format;

/// A parser's answer. The error says what is wrong with the text; [`read`] adds the file's name.
type Parsed<T> = Result<T, String>;

/// Ten years. A longer duration is a fault in the report, and would overflow the sums made of it.
const MAX_MS: f64 = 10.0 * 365.0 * 86_400_000.0;
/// Characters kept of an error or a warning. The framework's own log has the rest.
const MAX_MESSAGE: usize = 4000;
/// Warnings kept of one report.
const MAX_WARNINGS: usize = 20;

/// What one native run reported.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// In file order, and never empty. Tests that share a name are all kept.
    pub tests: Vec<Reported>,
    /// What was guessed or left out, and errors that belong to no test.
    pub warnings: Vec<String>,
    /// Tokens sent to a model, where the format counts them.
    pub model_tokens: Option<u64>,
    /// Errors that belong to no test, until [`Report::finish`] makes warnings of them.
    run_errors: Vec<String>,
}

/// One test, as its last attempt went.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Reported {
    /// The framework's own name for it.
    pub name: String,
    /// What the report says of its title, group, file and project.
    #[serde(skip)]
    pub identity: Identity,
    /// When it began, in milliseconds since 1970, where the format tells.
    #[serde(skip)]
    pub started_ms: Option<f64>,
    /// The verdict. A test that passed on a retry has passed.
    pub status: TestStatus,
    /// The framework's own figure.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duration_ms: Option<f64>,
    /// Steps that never ran are among them, as skipped.
    pub steps: Vec<Step>,
    /// The part of the duration that no step or span covers, where the format has timestamps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub untraced_ms: Option<f64>,
    /// Why it did not pass, without escape codes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// Whether the framework made more than one attempt.
    pub retried: bool,
    /// The files that the report names for it. Paths start where the path of the report does.
    pub artifacts: Vec<Artifact>,
}

/// Reads the report at `path`, with the step files that belong to it. Without a format, its content decides.
pub fn read(path: &Path, format: Option<Format>) -> timetrial::Result<Report> {
    read_part(path, format)?.finish().map_err(|problem| Error::content(path, problem))
}

/// Reads the files of one run, such as one for each spec. Some of them may hold no test, but not all.
pub fn read_all(paths: &[PathBuf], format: Option<Format>) -> timetrial::Result<Report> {
    let mut whole = Report::default();
    for path in paths {
        let part = read_part(path, format)?;
        whole.tests.extend(part.tests);
        whole.warnings.extend(part.warnings);
        whole.run_errors.extend(part.run_errors);
        whole.model_tokens = whole.model_tokens.into_iter().chain(part.model_tokens).reduce(u64::saturating_add);
    }
    whole.finish().map_err(|problem| Error::content(paths.first().map_or(Path::new(""), PathBuf::as_path), problem))
}

fn read_part(path: &Path, format: Option<Format>) -> timetrial::Result<Report> {
    let bytes = files::read(path)?;
    let (content, encoding, damaged) = junit::declared_encoding(&bytes).decode(&bytes);
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut report = parse(&content, format, folder).map_err(|problem| Error::content(path, problem))?;
    if damaged {
        report.warnings.push(format!("bytes that are not {} were read as \u{fffd}", encoding.name()));
    }
    Ok(report)
}

fn parse(content: &str, format: Option<Format>, folder: &Path) -> Parsed<Report> {
    if content.trim().is_empty() {
        return Err("the report is empty".to_owned());
    }
    let content = logs::strip(content, format)?;
    let format = format.map_or_else(|| Format::sniff(content), Ok)?;
    let report = match format {
        Format::Junit => junit::parse(content),
        Format::AgentDevice => junit::parse(content).map(|report| agent_device::complete(report, folder)),
        Format::Argent => argent::parse(content),
        Format::TesterArmy => tester_army::parse(content),
        Format::Playwright => playwright::parse(content),
        Format::Jest => jest::parse(content),
        Format::Warden => warden::parse(content, folder),
    };
    let mut report = report.map_err(|problem| format!("no usable {format} report: {}", message(&problem)))?;
    for artifact in report.tests.iter_mut().flat_map(|test| &mut test.artifacts) {
        artifact.path = folder.join(&artifact.path).display().to_string();
    }
    Ok(report)
}

impl Report {
    /// The report of a command that writes none.
    pub fn of(test: Reported) -> Self {
        Self { tests: vec![test], ..Self::default() }
    }

    /// What `inspect` prints: each test's name, status and duration, or with `details` all that was read.
    pub fn to_json(&self, details: bool) -> serde_json::Value {
        let mut tests: Vec<_> = self.tests.iter().map(|test| serde_json::json!(test)).collect();
        for fields in tests.iter_mut().filter_map(serde_json::Value::as_object_mut) {
            fields.retain(|key, _| details || matches!(key.as_str(), "name" | "status" | "durationMs"));
        }
        serde_json::json!({ "tests": tests })
    }

    /// Applies the rules that hold for every format.
    fn finish(mut self) -> Parsed<Self> {
        if self.tests.is_empty() {
            let cause = self.run_errors.first().or(self.warnings.first());
            return Err(cause.map_or("no test ran".to_owned(), |cause| format!("no test ran: {}", message(cause))));
        }
        let mut warnings: Vec<_> =
            self.run_errors.drain(..).map(|it| format!("error outside any test: {it}")).collect();
        for test in &mut self.tests {
            if let Some(ms) = test.duration_ms.take_if(|ms| !is_duration(*ms)) {
                self.warnings.push(format!("{:?}: {ms:e} ms is no duration, so it is left out", test.name));
            }
            test.steps.retain(|step| is_duration(step.ms));
            test.error = test.error.as_deref().map(message).filter(|error| !error.is_empty());
        }
        warnings.append(&mut self.warnings);
        self.warnings = warnings.iter().take(MAX_WARNINGS).map(|warning| message(warning)).collect();
        if warnings.len() > MAX_WARNINGS {
            self.warnings.push(format!("and {} more", warnings.len() - MAX_WARNINGS));
        }
        Ok(self)
    }
}

impl Reported {
    pub fn new(name: impl Into<String>, status: TestStatus) -> Self {
        let name = name.into();
        Self {
            identity: Identity { title: name.clone(), ..Identity::default() },
            started_ms: None,
            name,
            status,
            duration_ms: None,
            steps: Vec::new(),
            untraced_ms: None,
            error: None,
            retried: false,
            artifacts: Vec::new(),
        }
    }
}

/// The titles of a test's groups as one text.
fn group_of<'a>(titles: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let titles: Vec<&str> = titles.into_iter().filter(|title| !title.is_empty()).collect();
    (!titles.is_empty()).then(|| titles.join(" › "))
}

/// The extension gives the kind. A file of no known kind is left out.
fn artifact(path: &Path) -> Option<Artifact> {
    let kind = match path.extension()?.to_str()? {
        "png" | "jpg" | "jpeg" => "screenshot",
        "mp4" | "mov" | "webm" => "video",
        "json" | "jsonl" => "json",
        "txt" | "log" | "md" => "log",
        _ => return None,
    };
    Some(Artifact { kind: kind.to_owned(), path: path.display().to_string() })
}

fn is_duration(ms: f64) -> bool {
    (0.0..=MAX_MS).contains(&ms)
}

fn message(raw: &str) -> String {
    text::truncate(text::plain(raw).trim(), MAX_MESSAGE)
}

/// The last part of a path that a report names, written on any system.
fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
