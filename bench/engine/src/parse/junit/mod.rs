//! JUnit XML. Only `testcase` elements count, each once at any depth; the totals in headers are often wrong.

mod identity;

use std::collections::HashSet;

use encoding_rs::Encoding;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use self::identity::{Case, Suite};
use super::{Parsed, Report, Reported, seconds};
use crate::results::TestStatus;

/// The same limit as for JSON.
const MAX_DEPTH: usize = 128;

/// An element whose end has not come yet.
enum Open {
    Suite(Suite),
    Case(Box<Reported>),
    /// A `failure` or an `error`.
    Problem {
        message: String,
        text: String,
    },
    Other,
}

#[derive(Default)]
struct Parser {
    /// With each element's name.
    open: Vec<(String, Open)>,
    report: Report,
}

/// The encoding that an XML declaration names, else UTF-8. A byte order mark overrules it in decoding.
pub fn declared_encoding(bytes: &[u8]) -> &'static Encoding {
    let declared = match Reader::from_reader(bytes).read_event() {
        Ok(Event::Decl(declaration)) => declaration.encoder(),
        _ => None,
    };
    // A declaration that could be read byte by byte is not in UTF-16, whatever it says.
    declared.map_or(encoding_rs::UTF_8, Encoding::output_encoding)
}

pub fn parse(xml: &str) -> Parsed<Report> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let line = |offset: u64| 1 + xml.bytes().take(offset as usize).filter(|byte| *byte == b'\n').count();
    let mut parser = Parser::default();
    loop {
        match reader
            .read_event()
            .map_err(|error| format!("line {}: {}", line(reader.error_position()), explain(error)))?
        {
            Event::Start(tag) => {
                parser.start(&tag).map_err(|problem| format!("line {}: {problem}", line(reader.buffer_position())))?;
            }
            Event::End(_) => parser.end(),
            Event::Text(text) => parser.text(&text.xml10_content()),
            Event::CData(text) => parser.text(&text.xml10_content()),
            Event::GeneralRef(reference) => parser.text(&resolve(&reference)),
            Event::Eof => break,
            _ => {}
        }
    }
    match parser.open.last() {
        Some((name, _)) => Err(format!("it is cut off: <{name}> is never closed")),
        None => Ok(without_lone_host(parser.report)),
    }
}

/// Playwright writes its project as the `hostname`. One that all tests share is only the machine's name.
fn without_lone_host(mut report: Report) -> Report {
    if report.tests.iter().map(|test| &test.identity.project).collect::<HashSet<_>>().len() == 1 {
        report.tests.iter_mut().for_each(|test| test.identity.project = None);
    }
    report
}

fn explain(error: quick_xml::Error) -> String {
    match error {
        // Every such error is some piece of markup that the input ends in, or that is unknown.
        quick_xml::Error::Syntax(cause) => format!("it is cut off or malformed: {cause}"),
        other => other.to_string(),
    }
}

impl Parser {
    fn start(&mut self, tag: &BytesStart) -> Parsed<()> {
        if self.open.len() == MAX_DEPTH {
            return Err(format!("elements are nested more than {MAX_DEPTH} deep"));
        }
        let name = tag.local_name().into_inner();
        let element = match (name, self.open.last_mut()) {
            ("testcase", _) => Open::Case(Box::new(self.case(tag)?)),
            ("testsuite", _) => Open::Suite(Suite {
                name: attribute(tag, "name")?,
                file: attribute(tag, "file")?,
                hostname: attribute(tag, "hostname")?,
            }),
            ("failure" | "error", _) => {
                Open::Problem { message: attribute(tag, "message")?.unwrap_or_default(), text: String::new() }
            }
            ("skipped", Some((_, Open::Case(test)))) if test.status != TestStatus::Failed => {
                test.status = TestStatus::Skipped;
                Open::Other
            }
            ("flakyFailure" | "flakyError", Some((_, Open::Case(test)))) => {
                test.retried = true;
                Open::Other
            }
            // The `testcase` is then the first attempt, and these are the later ones.
            ("rerunFailure" | "rerunError", Some((_, Open::Case(test)))) => {
                test.retried = true;
                read_time(tag, test, &mut self.report.warnings)?;
                Open::Other
            }
            _ => Open::Other,
        };
        self.open.push((name.to_owned(), element));
        Ok(())
    }

    fn case(&mut self, tag: &BytesStart) -> Parsed<Reported> {
        let status = match attribute(tag, "status")?.unwrap_or_default().to_lowercase().as_str() {
            "disabled" | "skipped" | "notrun" => TestStatus::Skipped,
            "fail" | "failed" | "failure" | "error" | "errored" => TestStatus::Failed,
            _ => TestStatus::Passed,
        };
        let mut test = Reported::new(attribute(tag, "name")?.unwrap_or_default(), status);
        let suites = self.open.iter().filter_map(|(_, open)| match open {
            Open::Suite(suite) => Some(suite),
            _ => None,
        });
        let (class, file) = (attribute(tag, "classname")?, attribute(tag, "file")?);
        let case = Case { name: &test.name, class: class.as_deref(), file: file.as_deref() };
        test.identity = case.identity(&Vec::from_iter(suites));
        read_time(tag, &mut test, &mut self.report.warnings)?;
        Ok(test)
    }

    fn text(&mut self, more: &str) {
        if let Some((_, Open::Problem { text, .. })) = self.open.last_mut() {
            text.push_str(more);
        }
    }

    fn end(&mut self) {
        match self.open.pop() {
            // WebdriverIO reports a session that never started as a failed case without a name.
            Some((_, Open::Case(test))) if test.name.is_empty() => match test.status {
                TestStatus::Failed => self.report.run_errors.push(test.error.unwrap_or_else(|| "failed".to_owned())),
                _ => self.report.warnings.push("a testcase without a name is left out".to_owned()),
            },
            Some((_, Open::Case(test))) => self.report.tests.push(*test),
            Some((_, Open::Problem { message, text })) => {
                let error = [message, text].into_iter().find(|said| !said.trim().is_empty());
                match self.open.last_mut() {
                    Some((_, Open::Case(test))) => {
                        test.status = TestStatus::Failed;
                        test.error = test.error.take().or(error);
                    }
                    _ => self.report.run_errors.extend(error),
                }
            }
            _ => {}
        }
    }
}

/// Takes the element's `time`, if it has one, as the test's duration.
fn read_time(tag: &BytesStart, test: &mut Reported, warnings: &mut Vec<String>) -> Parsed<()> {
    if let Some(written) = attribute(tag, "time")?.filter(|written| !written.is_empty()) {
        let time = seconds::parse(&written);
        test.duration_ms = time.as_ref().map(|time| time.ms);
        let doubt = match time {
            None => Some("is not a number of seconds, so the duration is unknown"),
            Some(time) => time.ambiguous.then_some("is ambiguous; the comma is read as the decimal mark"),
        };
        warnings.extend(doubt.map(|doubt| format!("{:?}: time={written:?} {doubt}", test.name)));
    }
    Ok(())
}

/// A value with a reference that XML does not allow stays as it was written: a message must not cost the report.
fn attribute(tag: &BytesStart, name: &str) -> Parsed<Option<String>> {
    let found = tag.try_get_attribute(name).map_err(|error| error.to_string())?;
    Ok(found.map(|it| it.normalized_value(XmlVersion::Implicit1_0).unwrap_or(it.value).into_owned()))
}

/// Entities that the document declares are never expanded.
fn resolve(reference: &BytesRef) -> String {
    let written = format!("&{};", &**reference);
    escape::unescape(&written).map_or_else(|_| written.clone(), Into::into)
}
