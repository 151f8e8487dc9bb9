//! The frame and the charts of a report page: one file, light and dark, with no script and no request.
//!
//! `style.css` also has classes for a job's own markup: `.lead`, `.muted`, `.card`, `.grid`, `.notice` (with
//! `.good` or `.bad`), `.badge` (with `.good`, `.warn` or `.bad`) and `dl.facts`.

mod axis;
mod lines;
mod rows;
mod tabs;

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub use axis::Unit;
pub use lines::{Line, lines};
pub use rows::{Row, rows};
pub use tabs::tabs;

use crate::text::plain;

/// A whole page. Its policy lets nothing run or load but its own styles and `data:` images.
pub fn document(title: &str, subtitle: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:";
                link rel="icon" href="data:,";
                title { (plain(title)) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                header { p.brand { "Timetrial" } h1 { (plain(title)) } p.muted { (plain(subtitle)) } }
                main { (body) }
            }
        }
    };
    page.into_string() + "\n"
}

/// A titled part of a page, with a line on how to read it.
pub fn section(title: &str, hint: &str, body: Markup) -> Markup {
    html! { section { h2 { (plain(title)) } @if !hint.is_empty() { p.muted { (plain(hint)) } } (body) } }
}

/// A headline figure. Put several in a `div.grid`.
pub fn tile(label: &str, value: &str, detail: &str) -> Markup {
    html! { div.card.tile { span.muted { (plain(label)) } strong { (plain(value)) } span.muted { (plain(detail)) } } }
}

/// Pairs of a name and a value.
pub fn facts<'a>(pairs: impl IntoIterator<Item = (&'a str, String)>) -> Markup {
    html! { dl.facts { @for (name, value) in pairs { dt { (plain(name)) } dd { (plain(&value)) } } } }
}

/// Names with the colours of their series.
pub fn legend<'a>(entries: impl IntoIterator<Item = (usize, &'a str)>) -> Markup {
    html! { p.legend { @for (series, name) in entries { span class=(colour(series)) { (plain(name)) } " " } } }
}

/// The class that sets `--series`. Eight colours take turns.
fn colour(series: usize) -> String {
    format!("s{}", series % 8)
}
