//! Size container queries, which Stylo has only when it is built for Gecko. After a layout, each container is marked
//! with the queries that it meets and those that it fails, and selectors look for the nearest mark.

use cssparser::Token;
use kurbo::Size;
use style::properties::{LonghandId, PropertyDeclarationId};
use style::values::computed::ContainerType;

use super::tokens::{self, Piece};
use crate::layout::Origin;
use crate::page::Page;

const MARK: &str = "tt-meets";

struct Query {
    name: Option<String>,
    condition: String,
}

#[derive(Default)]
pub struct Queries {
    all: Vec<Query>,
    has_units: bool,
}

impl Queries {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty() && !self.has_units
    }

    /// What stands in for a length such as `5cqw`. `host.css` gives the variables the sizes that containers are marked with.
    pub(super) fn length(&mut self, value: f32, unit: &str) -> Option<String> {
        let (width, height) = ("var(--tt-cqw, 1vw)", "var(--tt-cqh, 1vh)");
        let unit = match unit {
            "cqw" | "cqi" => width.to_owned(),
            "cqh" | "cqb" => height.to_owned(),
            "cqmin" | "cqmax" => format!("{}({width}, {height})", &unit[2..]),
            _ => return None,
        };
        self.has_units = true;
        Some(format!("calc({value} * {unit})"))
    }

    /// Returns what a selector needs, at no specificity, to match only where the query is met.
    pub(super) fn add(&mut self, css: &str, prelude: &[Piece]) -> String {
        let prelude = tokens::trim(prelude);
        let name = prelude.first().and_then(Piece::ident).filter(|name| *name != "not").map(str::to_owned);
        let condition = tokens::text(css, &prelude[usize::from(name.is_some())..]).to_owned();
        let index =
            self.all.iter().position(|known| known.name == name && known.condition == condition).unwrap_or_else(|| {
                self.all.push(Query { name, condition });
                self.all.len() - 1
            });
        format!(r#":where([{MARK}~="{index}"] *):where(:not([{MARK}~="{index}"] [{MARK}~="!{index}"] *))"#)
    }
}

/// A container's content box, and the font sizes of it and of the root.
struct Measures {
    size: Size,
    em: f64,
    rem: f64,
}

impl Measures {
    fn value(&self, piece: &Piece) -> Option<f64> {
        let axis = |name: &str| name.strip_prefix("min-").or(name.strip_prefix("max-")).unwrap_or(name).to_owned();
        match &piece.token {
            Token::Ident(name) if matches!(axis(name).as_str(), "width" | "inline-size") => Some(self.size.width),
            Token::Ident(name) if matches!(axis(name).as_str(), "height" | "block-size") => Some(self.size.height),
            Token::Number { value, .. } => Some(f64::from(*value)),
            Token::Dimension { value, unit, .. } => {
                let units = [("px", 1.0), ("em", self.em), ("rem", self.rem)];
                units
                    .into_iter()
                    .find(|(name, _)| unit.eq_ignore_ascii_case(name))
                    .map(|(_, size)| size * f64::from(*value))
            }
            _ => None,
        }
    }

    /// <https://drafts.csswg.org/css-conditional-5/#container-rule>
    fn meet(&self, condition: &[Piece]) -> bool {
        let parts: Vec<&Piece> = condition.iter().filter(|piece| !piece.is_space()).collect();
        let mut groups = parts.iter().filter(|piece| piece.ident().is_none());
        let meets = |group: &&Piece| group.token == Token::ParenthesisBlock && self.meet(&group.inner);
        match parts[..] {
            [first, group] if first.ident() == Some("not") => !meets(&group),
            [_, second, ..] if second.ident() == Some("or") => groups.any(meets),
            [first, ..] if first.token == Token::ParenthesisBlock => groups.all(meets),
            _ => self.compare(&parts).unwrap_or(false),
        }
    }

    fn compare(&self, parts: &[&Piece]) -> Option<bool> {
        let (mut left, mut holds) = (self.value(parts.first()?)?, true);
        let mut allowed = Vec::new();
        for part in &parts[1..] {
            match (&part.token, parts[0].ident().and_then(|name| name.get(..4))) {
                (Token::Colon, Some("min-")) => allowed.extend(['>', '=']),
                (Token::Colon, Some("max-")) => allowed.extend(['<', '=']),
                (Token::Colon, _) => allowed.push('='),
                (Token::Delim(sign), _) => allowed.push(*sign),
                _ => {
                    let right = self.value(part)?;
                    let sign = if left < right {
                        '<'
                    } else if left > right {
                        '>'
                    } else {
                        '='
                    };
                    holds &= std::mem::take(&mut allowed).contains(&sign);
                    left = right;
                }
            }
        }
        Some(holds)
    }
}

impl Page {
    /// Marks the containers as they are laid out now. Returns whether a mark has changed.
    pub(in crate::page) fn mark_containers(&mut self) -> bool {
        let font_size = |id| f64::from(self.boxes[id].style.get_font().font_size.used_size.0.px());
        let rem = self.doc.try_root_element().and_then(|root| self.boxes.of(root.id)).map_or(16.0, font_size);
        let mut marks = Vec::new();
        for (id, each) in self.boxes.iter().filter(|(_, each)| each.origin == Origin::Element) {
            let [mut mark, mut width, mut height] = [None, None, None];
            if each.style.clone_container_type().intersects(ContainerType::SIZE | ContainerType::INLINE_SIZE) {
                let names =
                    each.style.computed_value_to_string(PropertyDeclarationId::Longhand(LonghandId::ContainerName));
                let measures = Measures { size: self.boxes.content_box(id).size(), em: font_size(id), rem };
                let asks =
                    |query: &Query| query.name.as_ref().is_none_or(|name| names.split(' ').any(|own| own == name));
                let verdicts = self.sheets.findings.queries.all.iter().enumerate().filter(|(_, query)| asks(query));
                let word = |(index, query): (usize, &Query)| match measures.meet(&tokens::parse(&query.condition)) {
                    true => format!("{index} "),
                    false => format!("!{index} "),
                };
                mark = Some(verdicts.map(word).collect::<String>());
                if self.sheets.findings.queries.has_units {
                    let has_height = each.style.clone_container_type().contains(ContainerType::SIZE);
                    width = Some((measures.size.width / 100.0).to_string());
                    height = has_height.then(|| (measures.size.height / 100.0).to_string());
                }
            }
            let Some(node) = self.doc.get_node(each.node) else { continue };
            for (name, value) in [(MARK, mark), ("tt-cqw", width), ("tt-cqh", height)] {
                if crate::layout::style::attribute(node, name) != value.as_deref() {
                    marks.push((each.node, name, value));
                }
            }
        }
        let changed = !marks.is_empty();
        marks.into_iter().for_each(|(node, name, value)| self.queue_attribute(node, name, value));
        changed
    }
}
