//! Rewrites a style sheet into one that Stylo keeps all of.
//!
//! - Built for Servo, it drops some properties. They travel as custom properties, `--tt-NAME`.
//! - Blitz computes no style for `::placeholder`, `::backdrop` or `::marker`. They travel as the `::first-letter` of
//!   their elements, which is computed with every element.
//! - It drops `@container`. The rules inside get a condition on an attribute, which [`super::containers`] sets.

use std::ops::Range;

use cssparser::Token;
use url::Url;

use super::containers::Queries;
use super::has::Watched;
use super::scopes::Scope;
use super::tokens::{self, Piece};
use crate::text::Face;

/// The properties that travel as custom properties. `host.css` says which of them are not inherited.
const CARRIED: [&str; 17] = [
    "accent-color",
    "clip-rule",
    "dominant-baseline",
    "field-sizing",
    "flood-color",
    "line-clamp",
    "marker-end",
    "marker-mid",
    "marker-start",
    "paint-order",
    "shape-rendering",
    "stop-color",
    "stop-opacity",
    "text-anchor",
    "text-fill-color",
    "transform-box",
    "vector-effect",
];

/// Properties that change a picture and are not drawn. An element that has one is marked, so that it can be named.
const UNDRAWN: [&str; 10] = [
    "box-reflect",
    "initial-letter",
    "offset-path",
    "position-anchor",
    "position-area",
    "shape-outside",
    "text-box-trim",
    "text-emphasis",
    "text-stroke",
    "text-stroke-width",
];

/// What sheets hold beside their rules.
#[derive(Default)]
pub struct Findings {
    pub faces: Vec<Face>,
    pub queries: Queries,
    pub watched: Watched,
    pub shows_counters: bool,
}

struct Rewriter<'a> {
    css: &'a str,
    base: Option<&'a Url>,
    scope: Scope,
    findings: &'a mut Findings,
    edits: Vec<(Range<usize>, String)>,
}

/// Where a block stands.
#[derive(Clone, Copy, Default)]
struct Setting<'s> {
    is_in_rule: bool,
    /// What the `@container` rules around it add to each selector.
    condition: &'s str,
}

pub fn sheet(css: &str, base: &Url, scope: Scope, findings: &mut Findings) -> String {
    let mut rewriter = Rewriter { css, base: Some(base), scope, findings, edits: Vec::new() };
    rewriter.block(&tokens::parse(css), Setting::default());
    scope.layered(rewriter.finish())
}

/// The text of each rule at the top of a sheet, if the sheet ends where a rule does.
pub fn rules(css: &str) -> Option<Vec<&str>> {
    let pieces = tokens::parse(css);
    let is_whole = |rule: &&str| rule.ends_with('}') && !rule.starts_with("@import");
    tokens::statements(&pieces).map(|rule| Some(tokens::text(css, rule)).filter(is_whole)).collect()
}

/// Rewrites a `style` attribute. `None` if it is good as it is.
pub fn declarations(css: &str) -> Option<String> {
    let signs = CARRIED.into_iter().chain(UNDRAWN).chain([
        "-webkit-box",
        "word-break",
        "container",
        "content-visibility",
        "scroll-margin",
        "scroll-padding",
        "background-clip",
        "subgrid",
        "pointer-events",
    ]);
    signs.into_iter().find(|sign| css.contains(sign))?;
    let mut rewriter =
        Rewriter { css, base: None, scope: Scope::Everything, findings: &mut Findings::default(), edits: Vec::new() };
    rewriter.block(&tokens::parse(css), Setting { is_in_rule: true, condition: "" });
    (!rewriter.edits.is_empty()).then(|| rewriter.finish())
}

impl Rewriter<'_> {
    fn finish(mut self) -> String {
        self.edits.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut result, mut done) = (String::with_capacity(self.css.len()), 0);
        for (range, text) in self.edits {
            result += &self.css[done..range.start.max(done)];
            result += &text;
            done = range.end.max(done);
        }
        result + &self.css[done..]
    }

    fn insert(&mut self, at: usize, text: String) {
        self.edits.push((at..at, text));
    }

    fn block(&mut self, pieces: &[Piece], setting: Setting) {
        for statement in tokens::statements(pieces) {
            match statement {
                [prelude @ .., body] if body.token == Token::CurlyBracketBlock => {
                    self.rule(tokens::trim(prelude), body, setting)
                }
                [first, ..] if setting.is_in_rule => self.declaration(first, tokens::value(statement)),
                _ => {}
            }
        }
    }

    fn rule(&mut self, prelude: &[Piece], body: &Piece, setting: Setting) {
        let Some(first) = prelude.first() else { return };
        let Token::AtKeyword(name) = &first.token else {
            let has_rules = body.inner.iter().any(|piece| piece.token == Token::CurlyBracketBlock);
            for selector in prelude.split(|piece| piece.token == Token::Comma) {
                self.findings.watched.read(tokens::trim(selector), has_rules);
                self.selector(tokens::trim(selector), setting.condition);
            }
            return self.block(&body.inner, Setting { is_in_rule: true, condition: "" });
        };
        match name.to_ascii_lowercase().as_str() {
            "font-face" => {
                self.findings.faces.extend(self.base.and_then(|base| super::faces::read(self.css, &body.inner, base)))
            }
            "container" => {
                let condition = self.findings.queries.add(self.css, &prelude[1..]);
                let whole = first.span.start..body.span.start;
                if setting.is_in_rule {
                    self.edits.push((whole, format!("&{condition}")));
                    return self.block(&body.inner, setting);
                }
                self.edits.push((whole, "@media all".to_owned()));
                self.block(&body.inner, Setting { condition: &format!("{}{condition}", setting.condition), ..setting });
            }
            "media" | "supports" | "layer" | "scope" => self.block(&body.inner, setting),
            _ => {}
        }
    }

    fn selector(&mut self, pieces: &[Piece], condition: &str) {
        let Some(last) = pieces.last() else { return };
        self.edits.extend(self.scope.edits(self.css, pieces));
        let pseudo = tokens::pseudo_element(pieces);
        if !condition.is_empty() {
            self.insert(pseudo.map_or(last.span.end, |at| pieces[at].span.start), condition.to_owned());
        }
        let Some((colon, name)) = pseudo.and_then(|at| Some((&pieces[at], pieces.get(at + 2)?))) else { return };
        let owners = match name.ident().unwrap_or_default() {
            "placeholder" | "-webkit-input-placeholder" => "input,textarea",
            "backdrop" => "dialog",
            "marker" => "li",
            _ => return,
        };
        self.edits.push((colon.span.start..name.span.end, format!(":where({owners})::first-letter")));
    }

    fn value(&mut self, value: &[Piece]) {
        for piece in value {
            if let Token::Dimension { value, unit, .. } = &piece.token {
                self.edits.extend(self.findings.queries.length(*value, unit).map(|text| (piece.span.clone(), text)));
            }
            self.findings.shows_counters |= piece.is_function("counter") || piece.is_function("counters");
            self.value(&piece.inner);
        }
    }

    fn declaration(&mut self, property: &Piece, value: &[Piece]) {
        self.value(value);
        let (Some(written), Some(first)) = (property.ident(), value.first()) else { return };
        let (name, keyword) = (written.strip_prefix("-webkit-").unwrap_or(written), first.ident().unwrap_or_default());
        let is_off =
            matches!(tokens::text(self.css, value), "none" | "normal" | "0" | "0px" | "unset" | "initial" | "inherit");
        match (name, keyword) {
            _ if CARRIED.contains(&name) || name.starts_with("scroll-margin") || name.starts_with("scroll-padding") => {
                self.edits.push((property.span.clone(), format!("--tt-{name}")))
            }
            _ if UNDRAWN.contains(&name) && !is_off => {
                self.insert(property.span.start, format!("--tt-undrawn:{name};"))
            }
            ("grid-template-columns" | "grid-template-rows", "subgrid") => {
                self.insert(property.span.start, "--tt-undrawn:subgrid;".to_owned())
            }
            ("content-visibility", "hidden") => {
                self.insert(property.span.start, "--tt-undrawn:content-visibility;".to_owned())
            }
            ("word-break", "break-word") => {
                self.edits.push((property.span.start..first.span.end, "overflow-wrap:anywhere".to_owned()))
            }
            ("container", _) => {
                let mut parts = value.splitn(2, |piece| piece.token == Token::Delim('/'));
                let [name, kind] = [(); 2].map(|()| parts.next().map_or("normal", |part| tokens::text(self.css, part)));
                self.insert(property.span.start, format!("container-name:{name};container-type:{kind};"));
            }
            ("background-clip", "text") => self.edits.push((property.span.clone(), "--tt-background-clip".to_owned())),
            // What is left of the old flex box is its use for `line-clamp`.
            ("display", "-webkit-box") => self.edits.push((first.span.clone(), "flow-root".to_owned())),
            ("display", "-webkit-inline-box") => self.edits.push((first.span.clone(), "inline-block".to_owned())),
            ("pointer-events", "all" | "fill" | "visible" | "visibleFill" | "visiblefill") => {
                self.insert(property.span.start, "--tt-hit:fill;".to_owned());
                self.edits.push((first.span.clone(), "auto".to_owned()));
            }
            ("pointer-events", "painted" | "stroke" | "visiblePainted" | "visibleStroke") => {
                self.edits.push((first.span.clone(), "auto".to_owned()))
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn rewritten(css: &str) -> String {
        sheet(css, &"http://localhost/".parse().unwrap(), Scope::Everything, &mut Findings::default())
    }

    #[test]
    fn what_stylo_would_drop_travels_in_another_form() {
        let cases = [
            ("a{-webkit-line-clamp:2;display:-webkit-box}", "a{--tt-line-clamp:2;display:flow-root}"),
            ("*, .a::placeholder{color:red}", "*, .a:where(input,textarea)::first-letter{color:red}"),
            ("a{content:'::placeholder; line-clamp:2'}", "a{content:'::placeholder; line-clamp:2'}"),
            ("@supports (line-clamp:2){a{color:red}}", "@supports (line-clamp:2){a{color:red}}"),
        ];
        for (css, expected) in cases {
            assert_eq!(rewritten(css), expected);
        }
    }

    #[test]
    fn any_text_is_rewritten_without_a_panic_and_plain_text_is_left_alone() {
        let plain =
            ["{", "}", "(", ")", "[", "]", ";", ":", ",", " ", "é", "'", "/*", "*/", "\\", "a", ":has(", "@media"];
        let special =
            ["@container", "@font-face", "::marker", "line-clamp:", "src:", "url(", "unicode-range:", "width>1px"];
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for _ in 0..2000 {
            let length = random.random_range(0..24);
            let css: String = (0..length).map(|_| *plain.choose(&mut random).unwrap()).collect();
            assert_eq!(rewritten(&css), css);
            let all = [&plain[..], &special[..]].concat();
            rewritten(&(0..length).map(|_| *all.choose(&mut random).unwrap()).collect::<String>());
        }
    }
}
