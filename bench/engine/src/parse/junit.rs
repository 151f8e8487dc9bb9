//! JUnit XML. Only `testcase` elements count, each once at any depth; the totals in headers are often wrong.

use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::{Parsed, Report, Reported, seconds};
use crate::results::TestStatus;

/// The same limit as for JSON.
const MAX_DEPTH: usize = 128;

/// An element whose end has not come yet.
enum Open {
    Case(Reported),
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
        None => Ok(parser.report),
    }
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
            ("testcase", _) => Open::Case(self.case(tag)?),
            ("failure" | "error", _) => {
                Open::Problem { message: attribute(tag, "message")?.unwrap_or_default(), text: String::new() }
            }
            ("skipped", Some((_, Open::Case(test)))) if test.status != TestStatus::Failed => {
                test.status = TestStatus::Skipped;
                Open::Other
            }
            ("flakyFailure" | "flakyError" | "rerunFailure" | "rerunError", Some((_, Open::Case(test)))) => {
                test.retried = true;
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
        if let Some(written) = attribute(tag, "time")?.filter(|written| !written.is_empty()) {
            let time = seconds::parse(&written);
            test.duration_ms = time.as_ref().map(|time| time.ms);
            let doubt = match time {
                None => Some("is not a number of seconds, so the duration is unknown"),
                Some(time) => time.ambiguous.then_some("is ambiguous; the comma is read as the decimal mark"),
            };
            self.report.warnings.extend(doubt.map(|doubt| format!("{:?}: time={written:?} {doubt}", test.name)));
        }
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
            Some((_, Open::Case(test))) => self.report.tests.push(test),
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
