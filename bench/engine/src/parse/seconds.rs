//! JUnit's `time`: seconds, which some tools write as their locale does.

/// A time that could be read.
#[derive(Debug, PartialEq)]
pub struct Time {
    pub ms: f64,
    /// As in `1,234`: the comma was taken as the decimal mark, but could separate thousands.
    pub ambiguous: bool,
}

/// Marks that only ever separate thousands.
const GROUP_MARKS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

/// `None` unless the text is a finite number of seconds, zero or more.
pub fn parse(written: &str) -> Option<Time> {
    let written = written.trim();
    let (whole, fraction) = split(written);
    let groups: Vec<&str> = whole.split(|c| c == ',' || c == '.' || GROUP_MARKS.contains(&c)).collect();
    if let [first, rest @ ..] = groups.as_slice()
        && !rest.is_empty()
        && !(could_lead_thousands(first) && rest.iter().all(|group| is_three_digits(group)))
    {
        return None;
    }
    let seconds: f64 =
        fraction.map_or_else(|| groups.concat(), |it| format!("{}.{it}", groups.concat())).parse().ok()?;
    // Rounding to nanoseconds keeps 1.005 s from becoming 1004.9999999999999 ms.
    let ms = (seconds.abs() * 1e9).round() / 1e6;
    let ambiguous = written.split_once(',').is_some_and(|(a, b)| could_lead_thousands(a) && is_three_digits(b));
    (seconds >= 0.0 && ms.is_finite()).then_some(Time { ms, ambiguous })
}

/// Splits at the decimal mark: the last point or comma, unless the same mark also comes before it.
fn split(written: &str) -> (&str, Option<&str>) {
    match written.rmatch_indices(['.', ',']).next() {
        Some((at, mark)) if !written[..at].contains(mark) => (&written[..at], Some(&written[at + 1..])),
        _ => (written, None),
    }
}

fn could_lead_thousands(group: &str) -> bool {
    (1..=3).contains(&group.len()) && !group.starts_with('0') && group.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_three_digits(group: &str) -> bool {
    group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit())
}
