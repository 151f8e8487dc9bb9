//! Reads `@font-face` rules. Blitz ignores `unicode-range`, so of a font in subsets it uses one, perhaps not the Latin.

use cssparser::{Parser, Token, UnicodeRange};
use url::Url;

use super::tokens::{self, Piece};
use crate::text::Face;

fn address<'p>(piece: &'p Piece) -> Option<&'p str> {
    match (&piece.token, tokens::trim(&piece.inner)) {
        (Token::UnquotedUrl(url), _) => Some(url),
        (_, [Piece { token: Token::QuotedString(url), .. }]) if piece.is_function("url") => Some(url),
        _ => None,
    }
}

pub fn read(css: &str, body: &[Piece], base: &Url) -> Option<Face> {
    let mut face = Face { weight: Some(400.0), ..Face::default() };
    for declaration in tokens::statements(body) {
        let value = tokens::value(declaration);
        let text = tokens::text(css, value);
        match declaration[0].ident().unwrap_or_default().to_ascii_lowercase().as_str() {
            "font-family" => text.trim_matches(['"', '\'']).clone_into(&mut face.family),
            "font-style" => face.italic = !text.starts_with("normal"),
            "font-weight" => {
                face.weight = match text {
                    "normal" => Some(400.0),
                    "bold" => Some(700.0),
                    _ => text.parse().ok(),
                };
            }
            "unicode-range" => {
                let ranges =
                    text.split(',').filter_map(|range| UnicodeRange::parse(&mut Parser::new(range.trim())).ok());
                face.ranges = ranges.map(|range| range.start..=range.end).collect();
            }
            "src" => {
                let urls = value.iter().filter_map(address).filter_map(|url| base.join(url).ok());
                face.sources =
                    urls.filter(|url| !url.path().ends_with(".eot") && !url.path().ends_with(".svg")).collect();
            }
            _ => {}
        }
    }
    Some(face).filter(|face| !face.family.is_empty() && !face.sources.is_empty())
}
