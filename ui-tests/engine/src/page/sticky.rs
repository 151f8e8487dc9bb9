//! `position: sticky`. Blitz leaves such a box where it would be in the flow, so it is moved by its transform.

use blitz_dom::Node;
use kurbo::{Affine, Insets, Rect, Vec2};
use style::computed_values::position::T as Position;
use style::values::computed::{CSSPixelLength, Inset};

use super::Page;
use super::geometry::{border_box, containers, is_displayed, is_root};

fn is_sticky(node: &Node) -> bool {
    node.is_element() && node.primary_styles().is_some_and(|style| style.clone_position() == Position::Sticky)
}

/// The body's overflow is the viewport's.
fn is_scroller(node: &Node) -> bool {
    let is_body = node.element_data().is_some_and(|element| &*element.name.local == "body");
    !is_root(node) && !is_body && node.primary_styles().is_some_and(|style| style.clone_overflow_y().is_scrollable())
}

fn insets(edges: taffy::Rect<f32>) -> Insets {
    Insets::new(edges.left.into(), edges.top.into(), edges.right.into(), edges.bottom.into())
}

/// Along one axis, how far `own` moves to keep `gaps` from the ends of `port`, without leaving `room`.
fn shift(own: [f64; 2], port: [f64; 2], room: [f64; 2], gaps: [&Inset; 2]) -> f64 {
    let [start, end] = gaps.map(|gap| match gap {
        Inset::LengthPercentage(gap) => {
            Some(f64::from(gap.resolve(CSSPixelLength::new((port[1] - port[0]) as f32)).px()))
        }
        _ => None,
    });
    let back = end.map_or(0.0, |gap| (port[1] - gap - own[1]).max(room[0] - own[0]).min(0.0));
    start.map_or(back, |gap| {
        let forth = (port[0] + gap - own[0]).min((room[1] - own[1]).max(0.0));
        forth.max(back)
    })
}

impl Page {
    fn content_box(&self, node: &Node) -> Rect {
        let layout = node.unrounded_layout();
        self.to_viewport(node).transform_rect_bbox(border_box(node) - insets(layout.border + layout.padding))
    }

    fn sticky_shift(&self, node: &Node) -> Option<Vec2> {
        let (parent, style) = (containers(node).next()?, node.primary_styles().filter(|_| is_displayed(node))?);
        let own = self.to_viewport(node).transform_rect_bbox(border_box(node));
        let port = containers(node).find(|up| is_scroller(up)).map_or(self.viewport_rect(), |up| self.content_box(up));
        let room = match is_scroller(parent) {
            true => Rect::new(f64::MIN, f64::MIN, f64::MAX, f64::MAX),
            false => self.content_box(parent) - insets(node.unrounded_layout().margin),
        };
        let gaps = style.get_position();
        let x = shift([own.x0, own.x1], [port.x0, port.x1], [room.x0, room.x1], [&gaps.left, &gaps.right]);
        let y = shift([own.y0, own.y1], [port.y0, port.y1], [room.y0, room.y1], [&gaps.top, &gaps.bottom]);
        Some(Vec2::new(x, y))
    }

    /// Moves the sticky boxes for the present scroll positions. They are looked for again after a change to the page.
    pub(super) fn stick(&mut self, changed: bool) {
        let scale = self.viewport.scale;
        for id in &self.sticky {
            if let Some(node) = self.doc.get_node_mut(*id).filter(|node| node.is_element()) {
                node.set_transform(scale as f32);
            }
        }
        if changed {
            let mut found: Vec<&Node> =
                self.doc.tree().iter().map(|(_, node)| node).filter(|node| is_sticky(node)).collect();
            found.sort_by_cached_key(|node| containers(node).count());
            self.sticky = found.iter().map(|node| node.id).collect();
        }
        for id in &self.sticky {
            let Some(shift) = self.doc.get_node(*id).and_then(|node| self.sticky_shift(node)) else { continue };
            if let Some(node) = self.doc.get_node_mut(*id).filter(|_| shift != Vec2::ZERO) {
                let own = node.transform().as_deref().copied().unwrap_or_default();
                *node.transform_mut() = Some(Box::new(Affine::translate(shift * scale) * own));
            }
        }
    }
}
