//! CSS as a tree of tokens with their places in the text, for what has to be read before Stylo drops it.

use std::ops::Range;

use cssparser::{ParseError, Parser, Token};

/// Blocks that lie deeper are passed on unread. Real sheets stay under 10.
const MAX_DEPTH: usize = 48;

pub struct Piece<'i> {
    pub token: Token<'i>,
    /// With the brackets, for a block or a function.
    pub span: Range<usize>,
    pub inner: Vec<Piece<'i>>,
}

impl Piece<'_> {
    pub fn is_space(&self) -> bool {
        matches!(self.token, Token::WhiteSpace(_) | Token::Comment(_))
    }

    pub fn is_combinator(&self) -> bool {
        self.is_space() || matches!(self.token, Token::Delim('>' | '+' | '~'))
    }

    pub fn ident(&self) -> Option<&str> {
        match &self.token {
            Token::Ident(name) => Some(name),
            _ => None,
        }
    }

    pub fn is_function(&self, wanted: &str) -> bool {
        matches!(&self.token, Token::Function(name) if name.eq_ignore_ascii_case(wanted))
    }
}

fn read<'i>(parser: &mut Parser<'i>, depth: usize) -> Vec<Piece<'i>> {
    let mut pieces = Vec::new();
    loop {
        let start = parser.position().byte_index();
        let Ok(token) = parser.next_including_whitespace_and_comments().cloned() else { return pieces };
        let mut inner = Vec::new();
        if matches!(
            token,
            Token::Function(_) | Token::ParenthesisBlock | Token::SquareBracketBlock | Token::CurlyBracketBlock
        ) {
            let _ = parser.parse_nested_block(|parser| {
                if depth < MAX_DEPTH {
                    inner = read(parser, depth + 1);
                }
                Ok::<(), ParseError<()>>(())
            });
        }
        pieces.push(Piece { token, span: start..parser.position().byte_index(), inner });
    }
}

pub fn parse(css: &str) -> Vec<Piece<'_>> {
    read(&mut Parser::new(css), 0)
}

pub fn trim<'p, 'i>(pieces: &'p [Piece<'i>]) -> &'p [Piece<'i>] {
    let start = pieces.iter().position(|piece| !piece.is_space()).unwrap_or(pieces.len());
    let end = pieces.iter().rposition(|piece| !piece.is_space()).map_or(start, |last| last + 1);
    &pieces[start..end]
}

/// The rules and declarations of a block, each with its closing semicolon or its body.
pub fn statements<'p, 'i>(pieces: &'p [Piece<'i>]) -> impl Iterator<Item = &'p [Piece<'i>]> {
    let ends = |piece: &Piece| matches!(piece.token, Token::Semicolon | Token::CurlyBracketBlock);
    pieces.split_inclusive(ends).map(trim).filter(|statement| !statement.is_empty())
}

/// The value of a statement that is a declaration.
pub fn value<'p, 'i>(statement: &'p [Piece<'i>]) -> &'p [Piece<'i>] {
    let start =
        statement.iter().position(|piece| piece.token == Token::Colon).map_or(statement.len(), |colon| colon + 1);
    let end = statement.iter().position(|piece| piece.token == Token::Semicolon).unwrap_or(statement.len());
    trim(&statement[start.min(end)..end])
}

pub fn text<'c>(css: &'c str, pieces: &[Piece]) -> &'c str {
    pieces.first().zip(pieces.last()).map_or("", |(first, last)| &css[first.span.start..last.span.end])
}

/// The index at which the pseudo-element of a selector starts.
pub fn pseudo_element(selector: &[Piece]) -> Option<usize> {
    let is_name = |piece: &Piece| piece.token == Token::Colon || matches!(piece.ident(), Some("before" | "after"));
    selector.windows(2).position(|pair| pair[0].token == Token::Colon && is_name(&pair[1]))
}
