//! Pure text: keeping outside text inert, writing quantities, and laying out tables.

mod prose;
mod table;

pub use prose::{markdown_prose, prose};
pub use table::Table;

/// Shown in place of a value that was not measured.
pub const ABSENT: &str = "—";

/// Text without escape sequences or control characters, but for newlines and tabs.
pub fn plain(text: &str) -> String {
    if !text.contains(|c: char| c.is_control() && c != '\n' && c != '\t') {
        return text.to_owned();
    }
    // The library drops tabs along with the other control characters.
    let pieces: Vec<String> = text.split('\t').map(strip_ansi_escapes::strip_str).collect();
    pieces.join("\t").replace(|c: char| c.is_control() && c != '\n' && c != '\t', "")
}

/// [`plain`] text with every run of white space as one space.
pub fn one_line(text: &str) -> String {
    plain(text).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The last lines that are not blank, as [`plain`] text.
pub fn last_lines(text: &str, count: usize) -> String {
    let text = plain(text);
    let lines: Vec<&str> = text.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect();
    lines[lines.len().saturating_sub(count)..].join("\n")
}

/// At most `limit` characters, and `…` if some were cut.
pub fn truncate(text: &str, limit: usize) -> String {
    text.char_indices().nth(limit).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// Outside text for Markdown, in a table cell or not: one line that can start no tag, link, list or emphasis.
pub fn markdown(text: &str) -> String {
    let mut escaped = String::new();
    for c in one_line(text).chars() {
        match c {
            '<' => escaped += "&lt;",
            '&' => escaped += "&amp;",
            '\\' | '|' | '`' | '*' | '_' | '[' | ']' | '~' | '$' => escaped.extend(['\\', c]),
            '#' | '>' if escaped.is_empty() => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// Outside text for a CSV cell. A spreadsheet would take a leading `=`, `+`, `-` or `@` for a formula.
pub fn spreadsheet(text: &str) -> String {
    let line = one_line(text);
    if line.starts_with(['=', '+', '-', '@']) { format!("'{line}") } else { line }
}

/// One word of a shell command, quoted if need be.
pub fn shell_word(word: &str) -> String {
    let bare = !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_./:=,@+%".contains(c));
    if bare { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

/// The valid name that someone who typed `wrong` most likely meant, if one is near enough.
pub fn nearest<'a>(wrong: &str, valid: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let likeness = |name: &str| strsim::normalized_damerau_levenshtein(&wrong.to_lowercase(), &name.to_lowercase());
    valid.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|nearest| likeness(nearest) >= 0.5)
}

/// What to tell someone who typed `wrong`: the nearest valid name, or else all of them.
pub fn suggest<'a>(wrong: &str, valid: impl IntoIterator<Item = &'a str>) -> String {
    let valid: Vec<&str> = valid.into_iter().collect();
    match nearest(wrong, valid.iter().copied()) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None if valid.is_empty() => "there is none to choose from".to_owned(),
        None => format!("choose from {}", truncate(&valid.join(", "), 300)),
    }
}

/// Milliseconds as `4.2 ms`, `850 ms` or `1.23 s`.
pub fn millis(ms: f64) -> String {
    match ms.abs() {
        size if size >= 999.5 => format!("{:.2} s", ms / 1e3),
        size if size >= 9.95 || size == 0.0 => format!("{ms:.0} ms"),
        _ => format!("{ms:.1} ms"),
    }
}

/// Bytes in steps of 1024, as `512 B` or `1.5 MB`.
pub fn bytes(count: f64) -> String {
    let step = (1..=4).take_while(|step| count.abs() >= 1024_f64.powi(*step)).last().unwrap_or(0);
    let unit = ["B", "KB", "MB", "GB", "TB"][step as usize];
    format!("{:.*} {unit}", usize::from(step > 0), count / 1024_f64.powi(step))
}

/// A share of 1 as `97.5%` or `100%`.
pub fn percent(share: f64) -> String {
    format!("{}%", crate::stats::round(share * 100.0, 1))
}

/// A value in the given format, or [`ABSENT`].
pub fn or_absent<T>(value: Option<T>, format: impl FnOnce(T) -> String) -> String {
    value.map_or_else(|| ABSENT.to_owned(), format)
}

/// The first few of some names, as in `a, b, c and 12 more`.
pub fn listed(names: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 5;
    let shown: Vec<String> = names.iter().take(SHOWN).map(|name| truncate(name.as_ref(), 100)).collect();
    let rest = if names.len() > SHOWN { format!(" and {} more", names.len() - SHOWN) } else { String::new() };
    shown.join(", ") + &rest
}

/// All of some names, as in `a, b and c`.
pub fn enumerated(names: &[&str]) -> String {
    match names {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => names.concat(),
    }
}

/// A count with its noun, as `1 test` or `2 tests`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outside_text_stays_text() {
        assert_eq!(plain("\x1b[31mred\x1b[0m\tand\x07\r\nmore\u{9b}"), "red\tand\nmore");
        assert_eq!(markdown("# <script>|\n[a](b) &"), r"\# &lt;script>\| \[a\](b) &amp;");
        assert_eq!(spreadsheet("\t=1+1"), "'=1+1");
        assert_eq!(shell_word("it's $HOME"), r"'it'\''s $HOME'");
        assert_eq!(truncate("ééé", 2), "éé…");
    }

    #[test]
    fn quantities_take_a_readable_unit() {
        assert_eq!([0.0, 4.24, 850.0, 999.6, -1234.0].map(millis), ["0 ms", "4.2 ms", "850 ms", "1.00 s", "-1.23 s"]);
        assert_eq!([0.0, 1023.0, 1536.0, -3e9].map(bytes), ["0 B", "1023 B", "1.5 KB", "-2.8 GB"]);
        assert_eq!([0.975, 1.0].map(percent), ["97.5%", "100%"]);
    }

    #[test]
    fn a_typo_gets_the_nearest_name() {
        assert_eq!(suggest("playright", ["argent", "playwright"]), "did you mean `playwright`?");
        assert_eq!(suggest("zzz", ["argent", "playwright"]), "choose from argent, playwright");
    }
}
