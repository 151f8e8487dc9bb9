//! Sentences that hold `code` in backticks, and flags, for a page or for Markdown.

use maud::{Markup, html};

use super::{markdown, one_line, plain};

/// A longer word may break, so that it cannot widen a phone's page.
const LONGEST_FLAG: usize = 32;

enum Span<'a> {
    Words(&'a str),
    Code(&'a str),
}

/// A backtick with no partner on its line stays what it is.
fn spans(mut text: &str) -> Vec<Span<'_>> {
    let mut spans = Vec::new();
    while let Some(open) = text.find('`') {
        let rest = &text[open + 1..];
        match rest.find(['`', '\n']).filter(|close| *close > 0 && rest[*close..].starts_with('`')) {
            Some(close) => {
                spans.extend([Span::Words(&text[..open]), Span::Code(&rest[..close])]);
                text = &rest[close + 1..];
            }
            None => {
                spans.push(Span::Words(&text[..=open]));
                text = rest;
            }
        }
    }
    spans.push(Span::Words(text));
    spans
}

/// Outside text for a page, with its code set as code, and no line break inside a flag.
pub fn prose(text: &str) -> Markup {
    let text = plain(text);
    html! {
        @for span in spans(&text) {
            @match span {
                Span::Words(words) => (unbroken(words)),
                Span::Code(code) => code { (unbroken(code)) },
            }
        }
    }
}

/// Keeps each flag on one line, with its value if that is a number.
fn unbroken(text: &str) -> Markup {
    let is_flag = |word: &str| word.trim_start_matches('(').starts_with("--") && word.len() <= LONGEST_FLAG;
    let is_number = |piece: &&str| piece.starts_with(|c: char| c.is_ascii_digit()) && piece.len() <= 6;
    let mut pieces = text.split_inclusive(char::is_whitespace).peekable();
    html! {
        @while let Some(piece) = pieces.next() {
            @if is_flag(piece.trim_end()) {
                @let whole = piece.to_owned() + pieces.next_if(is_number).unwrap_or_default();
                @let flag = whole.trim_end();
                span.flag { (flag) } (whole[flag.len()..])
            } @else {
                (piece)
            }
        }
    }
}

/// As [`markdown`], but code stays code, unless a table or a careless renderer could take it for markup.
pub fn markdown_prose(text: &str) -> String {
    let text = one_line(text);
    // The full stops keep the spaces at the ends of a span, which `markdown` would trim.
    let escaped = |words: &str| {
        let fenced = markdown(&format!(".{words}."));
        fenced[1..fenced.len() - 1].to_owned()
    };
    let piece = |span: Span<'_>| match span {
        Span::Code(code) if !code.contains(['<', '|', '\\']) => format!("`{code}`"),
        Span::Code(code) => escaped(&format!("`{code}`")),
        Span::Words(words) => escaped(words),
    };
    let line: String = spans(&text).into_iter().map(piece).collect();
    // Two spans that touch would read as a fence of two backticks.
    if line.contains("``") || line.starts_with(['#', '>']) { markdown(&text) } else { line }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_and_flags_are_marked_and_nothing_else_becomes_markup() {
        assert_eq!(
            prose("try `run --resume`, `<b>` or a ` alone").into_string(),
            "try <code>run <span class=\"flag\">--resume</span></code>, <code>&lt;b&gt;</code> or a ` alone"
        );
        assert_eq!(markdown_prose("a_b `c_d` `<i>|` ` *"), r"a\_b `c_d` \`&lt;i>\|\` \` \*");
        assert_eq!(markdown_prose("`a``[b](c)`"), r"\`a\`\`\[b\](c)\`");
    }
}
