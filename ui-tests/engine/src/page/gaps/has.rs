//! Restyles for `:has()`. Blitz does not notice that a change inside an element can make it match around that element.
//!
//! Stylo flags the elements that a `:has()` was tried on. After a change, those around it are restyled. Where the
//! selector goes on past the `:has()`, their descendants and later siblings have to be restyled too, which is costly,
//! and so is done only if the change touches something that such a `:has()` names.

use blitz_dom::{BaseDocument, Node, NodeId, RestyleHint};
use cssparser::Token;
use rustc_hash::FxHashSet;
use selectors::matching::ElementSelectorFlags as Flags;

use super::tokens::Piece;
use crate::layout::style::{children, tag};

/// What the sheets' `:has()` selectors look for.
#[derive(Default)]
pub struct Watched {
    is_used: bool,
    looks_sideways: bool,
    /// Of those that are not their selector's subject: tags, `.class`, `#id`, `[name`, `[name=value` and `:state`.
    features: FxHashSet<String>,
    /// Whether one of those can match an element that has none of the features, or depends on its siblings.
    is_open: bool,
}

impl Watched {
    /// `goes_on` tells whether more of a selector may follow, as in a rule with nested rules.
    pub(super) fn read(&mut self, selector: &[Piece], goes_on: bool) {
        for (index, piece) in selector.iter().enumerate().filter(|(_, piece)| matches!(piece.token, Token::Function(_)))
        {
            let rest = selector[index..].split(|piece| piece.token == Token::Comma).next().unwrap_or_default();
            let goes_on = goes_on || super::tokens::trim(rest).iter().any(Piece::is_combinator);
            if !piece.is_function("has") {
                self.read(&piece.inner, goes_on);
                continue;
            }
            self.is_used = true;
            self.looks_sideways |= piece.inner.iter().any(|piece| matches!(piece.token, Token::Delim('+' | '~')));
            for argument in piece.inner.split(|piece| piece.token == Token::Comma).filter(|_| goes_on) {
                let subject = super::tokens::trim(argument).rsplit(Piece::is_combinator).next().unwrap_or_default();
                self.is_open |= !self.note(subject);
                self.note(argument);
            }
        }
    }

    /// Notes the features of a selector, and returns whether an element has to have one to match it.
    fn note(&mut self, pieces: &[Piece]) -> bool {
        let mut narrows = false;
        for (index, piece) in pieces.iter().enumerate() {
            let before = index.checked_sub(1).map(|before| &pieces[before].token);
            let feature = match (&piece.token, before) {
                (Token::Ident(name), Some(Token::Delim('.'))) => format!(".{name}"),
                (Token::Ident(name), Some(Token::Colon)) => {
                    self.is_open |= name.ends_with("-child") || name.ends_with("-type") || &**name == "empty";
                    self.features.insert(format!(":{name}"));
                    continue;
                }
                (Token::Ident(name), _) => name.to_ascii_lowercase(),
                (Token::IDHash(id), _) => format!("#{id}"),
                (Token::SquareBracketBlock, _) => match super::tokens::trim(&piece.inner) {
                    [name, sign, Piece { token: Token::Ident(value) | Token::QuotedString(value), .. }]
                        if sign.token == Token::Delim('=') =>
                    {
                        format!("[{}={value}", name.ident().unwrap_or_default().to_ascii_lowercase())
                    }
                    other => {
                        format!("[{}", other.first().and_then(Piece::ident).unwrap_or_default().to_ascii_lowercase())
                    }
                },
                (Token::Function(name), _) => {
                    let all = piece
                        .inner
                        .split(|piece| piece.token == Token::Comma)
                        .fold(true, |all, part| self.note(part) & all);
                    self.is_open |= name.starts_with("nth-");
                    narrows |= all && !piece.is_function("not");
                    continue;
                }
                (Token::Delim('+' | '~'), _) => {
                    self.is_open = true;
                    continue;
                }
                _ => continue,
            };
            self.features.insert(feature);
            narrows = true;
        }
        narrows
    }

    pub fn names_state(&self, state: &str) -> bool {
        self.features.contains(&format!(":{state}"))
    }

    pub fn names_attribute(&self, name: &str, value: &str) -> bool {
        let has = |feature: String| self.features.contains(&feature);
        !self.features.is_empty()
            && (has(format!("[{name}"))
                || has(format!("[{name}={value}"))
                || (name == "id" && has(format!("#{value}")))
                || (name == "class" && value.split_ascii_whitespace().any(|class| has(format!(".{class}"))))
                || (name == "disabled" && (self.names_state("disabled") || self.names_state("enabled"))))
    }

    /// Whether it matters that a subtree comes or goes.
    pub fn names_any_of(&self, node: &Node) -> bool {
        let is_named = || {
            self.features.contains(tag(node))
                || node.attrs().into_iter().flatten().any(|each| self.names_attribute(&each.name.local, &each.value))
        };
        self.is_open
            || (!self.features.is_empty()
                && node.is_element()
                && (is_named() || children(node).any(|child| self.names_any_of(child))))
    }

    /// Restyles the anchors around the elements that have changed. Each comes with whether a `:has()` names the change.
    pub fn restyle(&self, doc: &mut BaseDocument, changes: impl IntoIterator<Item = (NodeId, bool)>) {
        let (mut seen, mut hints) = (FxHashSet::default(), Vec::new());
        for (id, is_named) in changes.into_iter().filter(|_| self.is_used) {
            let around = std::iter::successors(doc.get_node(id), |node| doc.get_node(node.parent?));
            for node in around.take_while(|node| node.is_element() && seen.insert((node.id, is_named))) {
                let sideways = children(node).filter(|child| self.looks_sideways && child.is_element());
                for anchor in sideways.chain([node]) {
                    let flags = anchor.selector_flags().get();
                    if is_named && flags.contains(Flags::ANCHORS_RELATIVE_SELECTOR_NON_SUBJECT) {
                        let siblings = anchor.parent.into_iter().flat_map(|parent| anchor.with(parent).children.iter());
                        hints.extend(
                            siblings.skip_while(|id| **id != anchor.id).map(|id| (*id, RestyleHint::restyle_subtree())),
                        );
                    } else if flags
                        .intersects(Flags::ANCHORS_RELATIVE_SELECTOR | Flags::ANCHORS_RELATIVE_SELECTOR_NON_SUBJECT)
                    {
                        hints.push((anchor.id, RestyleHint::RESTYLE_SELF));
                    }
                }
            }
        }
        for (id, hint) in hints {
            doc.get_node_mut(id).into_iter().for_each(|node| node.set_restyle_hint(hint));
        }
    }
}
