//! Lays out `<text>` in the page's fonts. <https://svgwg.org/svg2-draft/text.html#TextLayoutAlgorithm>

use blitz_dom::Node;
use kurbo::Point;

use super::Drawing;
use crate::layout::Style;
use crate::layout::style::{carried, children, tag};
use crate::text::{self, Run};

/// Glyphs, and the element whose text they are.
type Owned<'a> = (&'a Node, Run);

#[derive(Default)]
struct Typesetter<'a> {
    runs: Vec<Owned<'a>>,
    pen: Point,
    /// The first run of the chunk that `text-anchor` will move as a whole, and by what share of its width.
    chunk: usize,
    anchor: f64,
    /// Whether there has been text, and whether a space has followed it.
    has_text: bool,
    owes_space: bool,
}

impl Typesetter<'_> {
    fn end_chunk(&mut self) {
        let chunk = self.runs.split_off(self.chunk);
        let width = chunk.iter().map(|(_, run)| run.rect).reduce(|a, b| a.union(b)).map_or(0.0, |rect| rect.width());
        let shift = (-self.anchor * width) as f32;
        self.runs.extend(chunk.into_iter().map(|(owner, run)| (owner, run.moved(shift, 0.0))));
        self.chunk = self.runs.len();
    }
}

impl<'a> Drawing<'a> {
    /// The runs of a `<text>`, or of a `<tspan>` in one.
    pub fn text_runs(&mut self, node: &'a Node) -> Vec<Owned<'a>> {
        let around = |inner: &'a Node| std::iter::successors(Some(inner), |up| Some(up.with(up.parent?)));
        let Some(text) = around(node).find(|up| tag(up) == "text") else { return Vec::new() };
        let mut setter = Typesetter::default();
        self.set_element(text, &mut setter);
        setter.end_chunk();
        setter.runs.retain(|(owner, _)| around(owner).any(|up| up.id == node.id));
        setter.runs
    }

    fn set_element(&mut self, node: &'a Node, setter: &mut Typesetter<'a>) {
        let Some(style) = self.style(node).filter(|style| !style.clone_display().is_none()) else { return };
        let [x, y, dx, dy] = ["x", "y", "dx", "dy"].map(|name| self.length(node, name));
        if x.is_some() || y.is_some() || tag(node) == "text" {
            setter.end_chunk();
            setter.owes_space = false;
            setter.anchor = match carried(&style, "text-anchor").as_deref() {
                Some("middle") => 0.5,
                Some("end") => 1.0,
                _ => 0.0,
            };
        }
        setter.pen =
            Point::new(x.unwrap_or(setter.pen.x) + dx.unwrap_or(0.0), y.unwrap_or(setter.pen.y) + dy.unwrap_or(0.0));
        for child in children(node) {
            match child.text_data() {
                Some(text) => self.set_text(node, &style, &text.content, setter),
                None if matches!(tag(child), "tspan" | "a") => self.set_element(child, setter),
                None => {}
            }
        }
    }

    fn set_text(&mut self, owner: &'a Node, style: &Style, content: &str, setter: &mut Typesetter<'a>) {
        let mut collapsed = String::new();
        for character in content.chars() {
            if character.is_ascii_whitespace() {
                setter.owes_space = setter.has_text;
                continue;
            }
            collapsed.extend(std::mem::take(&mut setter.owes_space).then_some(' '));
            collapsed.push(character);
            setter.has_text = true;
        }
        let font = self.fonts.metrics(style);
        let own = carried(style, "alignment-baseline").filter(|name| name != "auto");
        let drop = match own.or_else(|| carried(style, "dominant-baseline")).as_deref() {
            Some("middle") => font.x_height / 2.0,
            Some("central") => (font.ascent - font.descent) / 2.0,
            Some("hanging") => font.ascent * 0.8,
            Some("mathematical") => font.ascent / 2.0,
            Some("text-before-edge" | "text-top") => font.ascent,
            Some("text-after-edge" | "text-bottom" | "ideographic") => -font.descent,
            _ => 0.0,
        };
        let shaped = self.fonts.shape(&text::transformed(&collapsed, style, false), style, false);
        for run in Run::all(&shaped).into_iter().filter(|_| !collapsed.is_empty()) {
            let down = (setter.pen.y - run.baseline) as f32 + drop;
            setter.runs.push((owner, run.moved(setter.pen.x as f32, down)));
        }
        setter.pen.x += f64::from(shaped.full_width());
    }
}
