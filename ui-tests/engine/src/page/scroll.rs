//! Scroll positions. Every scroll here is a jump: Blitz would animate on the wall clock.

use blitz_dom::{Node, ScrollBehavior};
use kurbo::Vec2;
use style::values::computed::Overflow;

use super::geometry::{is_displayed, is_root, scroll_of};
use super::{Handle, Page};

fn overflow_of(node: &Node) -> [Overflow; 2] {
    node.primary_styles().map_or([Overflow::Visible; 2], |style| [style.clone_overflow_x(), style.clone_overflow_y()])
}

impl Page {
    /// How far a box, or for the root the viewport, can scroll.
    pub(super) fn scroll_range(&self, node: &Node) -> Vec2 {
        let layout = node.final_layout();
        if is_root(node) {
            let (size, reach) = (layout.size, layout.scrollable_overflow_rect);
            let beyond = |extent: f32, side: u32| (f64::from(extent) - f64::from(side)).max(0.0);
            let Self { viewport, .. } = self;
            return Vec2::new(
                beyond(size.width.max(reach.right), viewport.width),
                beyond(size.height.max(reach.bottom), viewport.height),
            );
        }
        let [x, y] = overflow_of(node).map(|overflow| f64::from(u8::from(overflow.is_scrollable())));
        Vec2::new(x * f64::from(layout.scroll_width()), y * f64::from(layout.scroll_height()))
    }

    /// The offset, its limits, and for each axis 1 if a person may scroll it.
    pub fn scroll_state(&self, node: Handle) -> Vec<f64> {
        let Some(node) = self.element(node).filter(|node| is_displayed(node)) else { return vec![0.0; 6] };
        let (mut offset, mut overflow) = (scroll_of(node), overflow_of(node));
        if is_root(node) {
            offset = Vec2::new(self.doc.viewport_scroll().x, self.doc.viewport_scroll().y);
            // The body's overflow stands in for the root's, which is how pages lock scrolling.
            if overflow == [Overflow::Visible; 2] {
                overflow = self.doc.find_body_node().map_or(overflow, overflow_of);
            }
            overflow = overflow.map(|axis| if axis == Overflow::Visible { Overflow::Auto } else { axis });
        }
        let [wheel_x, wheel_y] =
            overflow.map(|axis| u8::from(matches!(axis, Overflow::Auto | Overflow::Scroll)).into());
        let range = self.scroll_range(node);
        vec![offset.x, offset.y, range.x, range.y, wheel_x, wheel_y]
    }

    pub fn scroll_to(&mut self, node: Handle, x: f64, y: f64) {
        let id = self.id(node);
        self.doc.scroll_to(id, x, y, ScrollBehavior::Instant);
        self.scrolled.insert(id);
    }

    /// Pulls back the boxes whose content has shrunk under them.
    pub(super) fn clamp_scrolling(&mut self) {
        self.scrolled.retain(|id| self.doc.get_node(*id).is_some());
        for id in &self.scrolled {
            self.doc.scroll_by(*id, 0.0, 0.0, ScrollBehavior::Instant);
        }
    }
}
