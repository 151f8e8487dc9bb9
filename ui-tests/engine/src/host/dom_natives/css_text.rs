//! Cuts style sheets at the places that CSS's tokenizer finds, and keeps the text as it was written.

use std::ops::Range;

use cssparser::{ParseError, Parser, Token};

/// Rules that are nested deeper than this are left uncut.
const MAX_DEPTH: usize = 64;

/// Reads the inside of the block that was just opened, and its end.
fn within_block<'i>(parser: &mut Parser<'i>, read: impl FnOnce(&mut Parser<'i>)) {
    let _ = parser.parse_nested_block(|inner| {
        read(inner);
        Ok::<(), ParseError<()>>(())
    });
}

/// Reads to the next `{` or `;`. Returns what came before that, and whether a block was opened.
fn prelude(parser: &mut Parser, semicolon_ends: impl Fn(bool) -> bool) -> Option<(Range<usize>, bool)> {
    parser.skip_whitespace();
    let start = parser.position().byte_index();
    let mut is_at_rule = None;
    loop {
        let Ok(token) = parser.next() else {
            return is_at_rule.map(|_| (start..parser.position().byte_index(), false));
        };
        let is_at_rule = *is_at_rule.get_or_insert(matches!(token, Token::AtKeyword(_)));
        let opens = matches!(token, Token::CurlyBracketBlock);
        if opens || (matches!(token, Token::Semicolon) && semicolon_ends(is_at_rule)) {
            return Some((start..parser.position().byte_index() - 1, opens));
        }
    }
}

/// A rule or a declaration, valid or not. `Piece` in `js/cssom/natives.ts`.
#[derive(Debug, PartialEq, serde::Serialize)]
pub struct Piece<'a> {
    /// What comes before the block or the semicolon.
    head: &'a str,
    body: Option<&'a str>,
}

/// The top-level pieces of a sheet, or of a block that may hold declarations.
pub fn split_rules(text: &str, has_declarations: bool) -> Vec<Piece<'_>> {
    let mut parser = Parser::new(text);
    let mut pieces = Vec::new();
    while let Some((head, opens)) = prelude(&mut parser, |is_at_rule| is_at_rule || has_declarations) {
        let mut end = head.end;
        if opens {
            within_block(&mut parser, |inner| {
                while inner.next().is_ok() {}
                end = inner.position().byte_index();
            });
        }
        pieces.push(Piece { body: opens.then(|| &text[head.end + 1..end]), head: text[head].trim_end() });
    }
    pieces
}

fn find_selectors(parser: &mut Parser, text: &str, depth: usize, found: &mut Vec<Range<usize>>) {
    while let Some((head, opens)) = prelude(parser, |_| true) {
        let words = &text[head.clone()];
        let is_at_rule = words.starts_with('@');
        let is_keyframes = is_at_rule && words.split_whitespace().next().is_some_and(|at| at.ends_with("keyframes"));
        if !opens || is_keyframes || words.starts_with("--") || depth > MAX_DEPTH {
            continue;
        }
        if !is_at_rule {
            found.push(head);
        }
        within_block(parser, |inner| find_selectors(inner, text, depth + 1, found));
    }
}

/// The whole text in pieces. Those at odd indexes are the selector lists of style rules.
pub fn cut_selectors(text: &str) -> Vec<&str> {
    let mut selectors = Vec::new();
    find_selectors(&mut Parser::new(text), text, 0, &mut selectors);
    let mut pieces = Vec::new();
    let mut done = 0;
    for selector in selectors {
        pieces.push(&text[done..selector.start]);
        done = selector.end;
        pieces.push(&text[selector]);
    }
    pieces.push(&text[done..]);
    pieces
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn rules_end_at_their_own_brace_or_semicolon() {
        let text = "@import 'a;b'; /* } */ a{content:'}'}\n@media print{b{}} c{";
        let pieces: Vec<_> = split_rules(text, false).into_iter().map(|piece| (piece.head, piece.body)).collect();
        let blocks = [("a", Some("content:'}'")), ("@media print", Some("b{}")), ("c", Some(""))];
        assert_eq!(pieces, [&[("@import 'a;b'", None)], &blocks[..]].concat());
    }

    #[test]
    fn only_selectors_are_cut_out() {
        let text = "@font-face{font-display:optional}@keyframes k{to{top:0}}@media print{a:valid{top:0;&:hover{}}}";
        let selectors: Vec<_> = cut_selectors(text).into_iter().skip(1).step_by(2).collect();
        assert_eq!(selectors, ["a:valid", "&:hover"]);
    }

    #[test]
    fn the_pieces_of_any_text_make_that_text() {
        let parts = ["a", "é", "{", "}", "(", ")", "[", ";", ":", "'", "\\", "/*", "*/", "@media", " ", "\n", "url("];
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for _ in 0..2000 {
            let length = random.next_u32() % 24;
            let text: String = (0..length).map(|_| *parts.choose(&mut random).unwrap()).collect();
            assert_eq!(cut_selectors(&text).concat(), text);
            assert!(split_rules(&text, true).iter().all(|piece| text.contains(piece.head)), "{text}");
        }
    }
}
