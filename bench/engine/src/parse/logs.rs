//! Finds a report among the lines that a test or a package manager printed around it.

use serde::de::IgnoredAny;

use super::{Format, Parsed};

/// The report alone. Content in which none is found stays whole, for its parser to say what is wrong.
pub fn strip(content: &str, format: Option<Format>) -> Parsed<&str> {
    // warden's parser skips stray lines itself, and warns of each.
    let Some((found, report)) = find(content).filter(|_| format != Some(Format::Warden)) else { return Ok(content) };
    if !matches!(found, Format::Playwright | Format::Jest | Format::TesterArmy) {
        return Ok(report);
    }
    let mut values = serde_json::Deserializer::from_str(report).into_iter::<IgnoredAny>();
    values.next();
    let (report, rest) = report.split_at(values.byte_offset());
    match find(rest) {
        Some(_) => Err("it holds more than one report".to_owned()),
        None => Ok(report),
    }
}

/// The text from the first line on which a report starts.
fn find(content: &str) -> Option<(Format, &str)> {
    let later_lines = content.match_indices('\n').map(|(at, _)| &content[at + 1..]);
    let first = content.trim_start();
    // XML that starts a file is the report, whatever its root.
    if first.starts_with('<') && first.trim_end().ends_with('>') {
        return Some((Format::Junit, content));
    }
    let could_start = |text: &&str| ["{", "<?xml", "<testsuite"].iter().any(|start| text.starts_with(start));
    std::iter::once(first)
        .chain(later_lines)
        .filter(could_start)
        .find_map(|text| Some((Format::sniff(text).ok()?, text)))
}
