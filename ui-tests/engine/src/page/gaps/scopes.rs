//! The styles of shadow trees, which Blitz lacks. Its tree is the flat tree, in which each element of a shadow tree has
//! `tt-scope="N"` and its host has `tt-host="N"`. Every selector is held to the tree that its sheet belongs to.

use std::ops::Range;

use cssparser::Token;

use super::tokens::{self, Piece};

pub const MARK: &str = "tt-scope";

/// The tree that a sheet styles.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Scope {
    /// The document of a page that has no shadow trees.
    #[default]
    Everything,
    Document,
    Shadow(u32),
}

impl Scope {
    /// The rules of a shadow tree lose against those from outside it, as the rules of the first layer do.
    pub(super) fn layered(self, css: String) -> String {
        match self {
            Self::Everything => css,
            Self::Document => format!("@layer tt-shadow{{}}{css}"),
            Self::Shadow(_) => format!("@layer tt-shadow{{{css}}}"),
        }
    }

    /// The changes to the text of a selector that hold it to this tree.
    pub(super) fn edits(self, css: &str, selector: &[Piece]) -> Vec<(Range<usize>, String)> {
        let (inside, host) = match self {
            Self::Everything => return Vec::new(),
            Self::Document => (format!(":where(:not([{MARK}]))"), ":not(*)".to_owned()),
            Self::Shadow(number) => (format!(r#":where([{MARK}="{number}"])"#), format!(r#"[tt-host="{number}"]"#)),
        };
        let mut edits = Vec::new();
        for compound in selector.split(Piece::is_combinator) {
            let Some(last) = compound.last() else { continue };
            let mut is_placed = compound.iter().any(|piece| piece.token == Token::Delim('&'));
            for pair in compound.windows(2).filter(|pair| pair[0].token == Token::Colon) {
                let argument = tokens::text(css, &pair[1].inner);
                let text = match &pair[1] {
                    name if name.ident() == Some("host") => host.clone(),
                    name if name.is_function("host") => format!("{host}:is({argument})"),
                    name if name.is_function("host-context") => format!("{host}:is({argument}, :is({argument}) *)"),
                    _ => continue,
                };
                edits.push((pair[0].span.start..pair[1].span.end, text));
                is_placed = true;
            }
            let pseudo = tokens::pseudo_element(compound);
            let end = pseudo.map_or(last.span.end, |at| compound[at].span.start);
            if !is_placed {
                edits.push((end..end, inside.clone()));
            }
            let Some(name) = pseudo.and_then(|at| compound.get(at + 2)) else { continue };
            if name.is_function("slotted") {
                edits.push((end..name.span.end, format!(":where(slot)>:is({})", tokens::text(css, &name.inner))));
            } else if name.is_function("part") {
                let parts: String =
                    name.inner.iter().filter_map(Piece::ident).map(|part| format!("[part~={part:?}]")).collect();
                edits.push((end..name.span.end, format!(":where([tt-host]) :where([{MARK}]){parts}")));
            }
        }
        edits
    }
}
