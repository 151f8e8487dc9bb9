//! CSS modules: gives the classes of a sheet names of its own.

use std::collections::BTreeMap;

use cssparser::{ParseError, Parser, Token};

const MAX_DEPTH: usize = 64;

/// Why a sheet cannot be scoped.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("blocks are nested more than {MAX_DEPTH} deep")]
    TooDeep,
    #[error("`composes` is not supported by the built-in loader. Give the app a Vite config and install its packages")]
    Composes,
}

#[derive(Debug, Default)]
pub struct Scoped {
    pub text: String,
    /// From each class as it was written to its new name.
    pub classes: BTreeMap<String, String>,
}

struct Scoper<'a> {
    suffix: &'a str,
    scoped: Scoped,
}

impl Scoper<'_> {
    /// Copies tokens to the end of the current block. Classes stay as they are if `global`.
    fn copy(&mut self, parser: &mut Parser, global: bool, depth: usize) -> Result<(), Refusal> {
        if depth > MAX_DEPTH {
            return Err(Refusal::TooDeep);
        }
        // In the prelude of `@layer` a dot is part of a name.
        let (mut after_dot, mut in_layer) = (false, false);
        loop {
            let start = parser.position();
            let Ok(token) = parser.next_including_whitespace_and_comments().cloned() else { return Ok(()) };
            let unwraps =
                matches!(&token, Token::Function(name) if &**name == "global") && self.scoped.text.ends_with(':');
            match &token {
                _ if unwraps => drop(self.scoped.text.pop()),
                _ => self.scoped.text += parser.slice_from(start),
            }
            match &token {
                Token::Ident(class) if after_dot && !global && !in_layer => {
                    self.scoped.text += self.suffix;
                    self.scoped.classes.insert(class.to_string(), format!("{}{}", &**class, self.suffix));
                }
                Token::Ident(name) if &**name == "composes" => {
                    return Err(Refusal::Composes);
                }
                Token::AtKeyword(name) => in_layer = &**name == "layer",
                Token::Semicolon | Token::CurlyBracketBlock => in_layer = false,
                _ => {}
            }
            let close = match token {
                Token::Function(_) | Token::ParenthesisBlock => Some(if unwraps { "" } else { ")" }),
                Token::SquareBracketBlock => Some("]"),
                Token::CurlyBracketBlock => Some("}"),
                _ => None,
            };
            if let Some(close) = close {
                let mut copied = Ok(());
                let _ = parser.parse_nested_block(|parser| {
                    copied = self.copy(parser, global || unwraps, depth + 1);
                    Ok::<_, ParseError<()>>(())
                });
                copied?;
                self.scoped.text += close;
            }
            after_dot = token == Token::Delim('.');
        }
    }
}

pub fn scope(sheet: &str, id: &str) -> Result<Scoped, Refusal> {
    let mut scoper = Scoper { suffix: &format!("_{id}"), scoped: Scoped::default() };
    scoper.copy(&mut Parser::new(sheet), false, 0).map(|()| scoper.scoped)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;

    use super::*;

    #[test]
    fn only_class_selectors_change() {
        let rules = [
            (".a > .b:not(.c) { margin: .5em }", ".a_x > .b_x:not(.c_x) { margin: .5em }"),
            (":global(.a) .b {}", ".a .b_x {}"),
            (
                "p::after { content: '.a'; background: url(a.png) } /* .b */",
                "p::after { content: '.a'; background: url(a.png) } /* .b */",
            ),
            ("@layer base.reset { .a { &.b {} } }", "@layer base.reset { .a_x { &.b_x {} } }"),
            ("@media (width > 1.5em) { [title='.a'].é {} }", "@media (width > 1.5em) { [title='.a'].é_x {} }"),
        ];
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(6);
        for _ in 0..100 {
            let (sheet, expected): (String, String) = (0..4).map(|_| *rules.choose(&mut random).unwrap()).unzip();
            assert_eq!(scope(&sheet, "x").unwrap().text, expected);
        }
        assert_eq!(scope(rules[1].0, "x").unwrap().classes, [("b".to_owned(), "b_x".to_owned())].into());
        assert_eq!(scope(".a { composes: b }", "x").unwrap_err(), Refusal::Composes);
        assert_eq!(scope(&"a{".repeat(70), "x").unwrap_err(), Refusal::TooDeep);
    }
}
