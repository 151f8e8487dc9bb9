//! Scroll positions. Every scroll here is a jump, and the JavaScript side animates.

use blitz_dom::NodeId;
use kurbo::Vec2;
use style::values::computed::Overflow;

use super::geometry::is_root;
use super::{Handle, Page};
use crate::layout::{BoxId, Placer, style as styles};

impl Page {
    /// The box that scrolls for an element. For the root it is the viewport.
    fn scroller(&self, node: NodeId) -> Option<BoxId> {
        match is_root(self.doc.get_node(node)?) {
            true => self.boxes.viewport(),
            false => self.boxes.of(node).filter(|id| self.boxes.scrolls(*id)),
        }
    }

    /// The offset, the most that it can be, for each axis 1 if a person may scroll it, and the least offset.
    pub fn scroll_state(&self, node: Handle) -> Vec<f64> {
        let Some(id) = self.scroller(self.id(node)) else { return vec![0.0; 8] };
        let overflow_of = |style: &crate::layout::Style| [style.clone_overflow_x(), style.clone_overflow_y()];
        let mut overflow = overflow_of(&self.boxes[id].style);
        if self.boxes.viewport() == Some(id) {
            // The body's overflow stands in for the root's, which is how pages lock scrolling.
            let candidates = [self.doc.try_root_element(), self.doc.find_body_node()].into_iter().flatten();
            let stated = candidates
                .filter_map(styles::of)
                .map(|style| overflow_of(&style))
                .find(|own| *own != [Overflow::Visible; 2]);
            overflow = stated.unwrap_or([Overflow::Auto; 2]);
        }
        let [wheel_x, wheel_y] =
            overflow.map(|axis| u8::from(matches!(axis, Overflow::Auto | Overflow::Scroll)).into());
        let (offset, range) = (self.boxes.scroll_of(id), self.boxes.scroll_range(id));
        vec![offset.x, offset.y, range.x1, range.y1, wheel_x, wheel_y, range.x0, range.y0]
    }

    fn clamped(&self, node: NodeId, offset: Vec2) -> Option<Vec2> {
        let range = self.boxes.scroll_range(self.scroller(node)?);
        Some(Vec2::new(offset.x.min(range.x1).max(range.x0), offset.y.min(range.y1).max(range.y0)))
    }

    pub fn scroll_to(&mut self, node: Handle, x: f64, y: f64) {
        let node = self.id(node);
        if let Some(offset) = self.clamped(node, Vec2::new(x, y)) {
            self.boxes.scroll.insert(node, offset);
            self.placer = Placer::default();
            self.generation += 1;
        }
    }

    /// Pulls back the boxes whose content has shrunk under them.
    pub(super) fn clamp_scrolling(&mut self) {
        let offsets = self.boxes.scroll.iter();
        self.boxes.scroll = offsets.filter_map(|(node, offset)| Some((*node, self.clamped(*node, *offset)?))).collect();
    }
}
