//! The frame and the charts of a report page: one file, light and dark, that makes no request.
//!
//! `style.css` also has classes for a job's own markup: `.lead`, `.muted`, `.card`, `.grid`, `.notice` (with
//! `.good` or `.bad`), `.badge` (with `.good`, `.warn` or `.bad`) and `dl.facts`.

mod axis;
mod dates;
mod lines;
mod rows;
mod stacks;
mod tabs;

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use sha2::{Digest, Sha256};

pub use axis::Unit;
pub use dates::{Course, Date, dates};
pub use lines::{Line, lines};
pub use rows::{Row, rows};
pub use stacks::{Segment, Stack, stacks};
pub use tabs::tabs;

use crate::text::{plain, prose};

/// A whole page. Its policy lets nothing run or load but its own styles and `data:` images.
pub fn document(title: &str, subtitle: &str, body: Markup) -> String {
    frame(title, subtitle, body, None)
}

/// A [`document`] with a script of ours, which its policy names by hash.
pub fn document_with_script(title: &str, subtitle: &str, body: Markup, script: &'static str) -> String {
    frame(title, subtitle, body, Some(script))
}

fn frame(title: &str, subtitle: &str, body: Markup, script: Option<&'static str>) -> String {
    let mut policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:".to_owned();
    if let Some(script) = script {
        policy += &format!("; script-src 'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(script)));
    }
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(policy);
                link rel="icon" href="data:,";
                title { (plain(title)) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                header { p.brand { "Timetrial" } h1 { (plain(title)) } p.muted { (plain(subtitle)) } }
                main { (body) }
                @if let Some(script) = script { script type="module" { (PreEscaped(script)) } }
            }
        }
    };
    page.into_string() + "\n"
}

/// A titled part of a page, with a line on how to read it.
pub fn section(title: &str, hint: &str, body: Markup) -> Markup {
    html! { section { h2 { (plain(title)) } @if !hint.is_empty() { p.muted { (prose(hint)) } } (body) } }
}

/// A headline figure. Put several in a `div.grid`.
pub fn tile(label: &str, value: &str, detail: &str) -> Markup {
    html! { div.card.tile { span.muted { (plain(label)) } strong { (plain(value)) } span.muted { (prose(detail)) } } }
}

/// Pairs of a name and a value.
pub fn facts<'a>(pairs: impl IntoIterator<Item = (&'a str, String)>) -> Markup {
    html! { dl.facts { @for (name, value) in pairs { dt { (plain(name)) } dd { (prose(&value)) } } } }
}

/// Names with the colours of their series.
pub fn legend<'a>(entries: impl IntoIterator<Item = (usize, &'a str)>) -> Markup {
    html! { p.legend { @for (series, name) in entries { span class=(colour(series)) { (plain(name)) } " " } } }
}

/// The class that sets `--series`. Eight colours take turns.
fn colour(series: usize) -> String {
    format!("s{}", series % 8)
}
