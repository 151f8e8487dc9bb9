//! The text that Vitest's default reporter prints, for the host's results.

use std::fmt::Write;
use std::path::Path;

use timetrial::{files, text};

use crate::vitest::results::{Failure, FileResult, Frame, Results, Runner, Snapshots, Status, Stream, relative};
use crate::vitest::service::{Console, Plan};

const MAX_FRAMES: usize = 10;
const MAX_LINE_LENGTH: usize = 200;

/// As in `|web| src/a.test.ts > suite > test`.
pub fn title(root: &Path, file: &FileResult, names: &[String]) -> String {
    let project = if file.project.is_empty() { String::new() } else { format!("|{}| ", file.project) };
    names.iter().fold(format!("{project}{}", file.name(root)), |title, name| format!("{title} > {name}"))
}

pub fn heading(plan: &Plan) -> String {
    let mut heading = format!("\n RUN  v{} in timetrial-ui {}\n", plan.version, plan.root.display());
    if !plan.ignored.is_empty() {
        let _ = writeln!(heading, "      Ignored options: {}", plan.ignored.join(", "));
    }
    text::plain(&heading) + "\n"
}

fn duration(ms: Option<f64>) -> String {
    ms.map(|ms| format!(" {ms:.0}ms")).unwrap_or_default()
}

fn logs(file: &FileResult, plan: &Plan) -> String {
    let mut printed = String::new();
    for log in &file.logs {
        let test = file.tests.iter().find(|test| Some(&test.id) == log.test.as_ref());
        let has_failed = test.map_or(file.status(), |test| test.status) == Status::Failed;
        if plan.console == Console::Shown || (plan.console == Console::Failures && has_failed) {
            let stream = if log.stream == Stream::Stdout { "stdout" } else { "stderr" };
            let title = title(&plan.root, file, test.map_or(&[], |test| &test.names));
            let _ = writeln!(printed, "{stream} | {title}\n{}\n", log.text);
        }
    }
    printed
}

/// A file's output and its line, with a line for each test that failed.
pub fn file(file: &FileResult, plan: &Plan) -> String {
    let title = title(&plan.root, file, &[]);
    if let (Some(what), Runner::Host) = (&file.needs_node, file.runner) {
        return text::plain(&format!(" ! {title} needs Node for {what}\n"));
    }
    let mark = match file.status() {
        Status::Failed => '❯',
        Status::Passed => '✓',
        _ => '↓',
    };
    let mut counts = text::count(file.tests.len(), "test");
    for status in [Status::Failed, Status::Skipped, Status::Todo].into_iter().filter(|status| file.count(*status) > 0) {
        let _ = write!(counts, " | {} {}", file.count(status), status.word());
    }
    let runner = if file.runner == Runner::Vitest { " in Vitest" } else { "" };
    let mut printed = format!("{} {mark} {title} ({counts}){}{runner}\n", logs(file, plan), duration(file.duration_ms));
    for test in file.tests.iter().filter(|test| test.status == Status::Failed) {
        let _ = writeln!(printed, "   × {}{}", test.name(), duration(test.duration_ms));
    }
    text::plain(&printed)
}

/// The lines around a frame, with a mark under its column.
fn excerpt(frame: &Frame) -> String {
    let (source, mut excerpt) = (files::read_text(&frame.file).unwrap_or_default(), String::new());
    for (code, number) in source.lines().zip(1..).skip(frame.line.saturating_sub(3)).take(frame.line.min(3) + 2) {
        let _ = writeln!(excerpt, "{number:>7}| {}", text::truncate(&code.replace('\t', " "), MAX_LINE_LENGTH));
        if number == frame.line && frame.column <= MAX_LINE_LENGTH {
            let _ = writeln!(excerpt, "       | {:>1$}", '^', frame.column);
        }
    }
    excerpt
}

/// Where it happened: the frames, and the source of the first.
pub fn place(root: &Path, failure: &Failure) -> String {
    let mut place = String::new();
    for (index, frame) in failure.frames.iter().take(MAX_FRAMES).enumerate() {
        let function = if frame.function.is_empty() { String::new() } else { format!("{} ", frame.function) };
        let _ = writeln!(place, " ❯ {function}{}:{}:{}", relative(root, &frame.file), frame.line, frame.column);
        if index == 0 {
            place += &excerpt(frame);
        }
    }
    text::plain(&place)
}

pub fn failure(root: &Path, failure: &Failure) -> String {
    let diff = failure.diff.as_ref().map(|diff| format!("\n{diff}\n\n")).unwrap_or_default();
    text::plain(&format!("{}: {}\n{diff}", failure.name, failure.message)) + &place(root, failure)
}

fn section(name: &str, entries: Vec<String>) -> String {
    let rule = "⎯".repeat(7);
    if entries.is_empty() {
        String::new()
    } else {
        format!("\n{rule} {name} {} {rule}\n\n{}", entries.len(), entries.join("\n"))
    }
}

/// Every failure in full.
pub fn failures(results: &Results) -> String {
    let entry = |label: &str, file: &FileResult, names: &[String], errors: &[Failure]| {
        let errors: Vec<String> = errors.iter().map(|error| failure(&results.root, error)).collect();
        format!(" {label}  {}\n{}", text::plain(&title(&results.root, file, names)), errors.join("\n"))
    };
    let (mut suites, mut tests, mut unhandled) = (Vec::new(), Vec::new(), Vec::new());
    for file in &results.files {
        suites.extend(file.suites.iter().map(|suite| entry("FAIL", file, &suite.names, &suite.errors)));
        let failed = file.tests.iter().filter(|test| test.status == Status::Failed);
        tests.extend(failed.map(|test| entry("FAIL", file, &test.names, &test.errors)));
        unhandled.extend(file.unhandled.chunks(1).map(|error| entry("ERROR", file, &[], error)));
    }
    section("Failed Suites", suites) + &section("Failed Tests", tests) + &section("Unhandled Errors", unhandled)
}

/// As in `1 failed | 20 passed (21)`.
pub fn tally(count: impl Fn(Status) -> usize) -> String {
    let counts =
        [Status::Failed, Status::Passed, Status::Skipped, Status::Todo].map(|status| (count(status), status.word()));
    let parts: Vec<String> =
        counts.iter().filter(|(count, _)| *count > 0).map(|(count, word)| format!("{count} {word}")).collect();
    match counts.iter().map(|(count, _)| count).sum::<usize>() {
        0 => "none".to_owned(),
        total => format!("{} ({total})", parts.join(" | ")),
    }
}

fn snapshots(results: &Results) -> String {
    let total = |count: fn(&Snapshots) -> u32| results.files.iter().map(|file| count(&file.snapshots)).sum::<u32>();
    let counts = [
        (total(|it| it.added), "written"),
        (total(|it| it.updated), "updated"),
        (total(|it| it.unmatched), "failed"),
        (total(|it| it.unchecked), "obsolete"),
    ];
    counts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, word)| format!("{count} {word}"))
        .collect::<Vec<_>>()
        .join(" | ")
}

/// The figures at the end, each with its name.
pub fn figures(results: &Results) -> Vec<(&'static str, String)> {
    let files = |accept: &dyn Fn(&FileResult) -> bool| results.files.iter().filter(|file| accept(file)).count();
    let some = |count: usize, noun: &str| if count > 0 { text::count(count, noun) } else { String::new() };
    let agreement = |it: &crate::vitest::results::Verification| {
        format!("{} of {} verdicts agree with Vitest's", it.agreeing, it.tests)
    };
    let figures = [
        ("Snapshots", snapshots(results)),
        ("Test Files", tally(|status| files(&|file| file.status() == status))),
        ("Tests", tally(|status| results.count(status))),
        ("Errors", some(results.unhandled(), "error")),
        ("Need Node", some(files(&|file| file.needs_node.is_some() && file.runner == Runner::Host), "file")),
        ("In Vitest", some(files(&|file| file.runner == Runner::Vitest), "file")),
        ("Verified", results.verification.as_ref().map(agreement).unwrap_or_default()),
        ("Duration", format!("{:.2}s", results.duration_ms / 1e3)),
    ];
    figures.into_iter().filter(|(_, value)| !value.is_empty()).collect()
}

pub fn summary(results: &Results) -> String {
    let differences = results.verification.iter().flat_map(|verification| &verification.differences);
    let differences =
        differences.map(|it| format!(" DIFF  {}\n       here: {}; in Vitest: {}\n", it.name, it.host, it.vitest));
    let mut summary = failures(results) + &section("Different Verdicts", differences.collect()) + "\n";
    if let Some(table) = &results.coverage {
        let note = if results.files.iter().any(|file| file.needs_node.is_some()) {
            ", without the files that need Node"
        } else {
            ""
        };
        let _ = writeln!(summary, " % Coverage report from Istanbul{note}\n{table}");
    }
    for problem in &results.problems {
        let _ = writeln!(summary, "{problem}\n");
    }
    for (name, value) in figures(results) {
        let _ = writeln!(summary, "{name:>11}  {value}");
    }
    text::plain(&summary)
}
