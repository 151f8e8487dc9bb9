//! Finds the element at a point by going through the paint order backwards. Blitz's own test ignores clipping.

use blitz_dom::{HoistedPaintChild, Node};
use kurbo::{Affine, Point};
use style::computed_values::pointer_events::T as PointerEvents;

use super::geometry::{border_box, clip_box, containers, is_root, is_visible, scroll_of};
use super::{Handle, NONE, Page, ancestry, handle_of, inline};

fn takes_input(node: &Node) -> bool {
    is_visible(node) && node.primary_styles().is_some_and(|style| style.clone_pointer_events() != PointerEvents::None)
}

impl Page {
    /// The topmost element at a point of the viewport, or `NONE` outside it.
    pub fn hit(&self, x: f64, y: f64) -> Handle {
        let point = Point::new(x, y);
        let Some(root) = self.doc.try_root_element().filter(|_| self.viewport_rect().contains(point)) else {
            return NONE;
        };
        let found = self.search(root, self.to_viewport(root), point).unwrap_or(root);
        ancestry(found).find(|node| node.is_element()).map_or(NONE, |node| handle_of(node.id))
    }

    /// Searches a box that is painted apart from the boxes around it, which may still clip it.
    fn search_apart<'a>(&'a self, node: &'a Node, point: Point) -> Option<&'a Node> {
        let lets_through = |container: &Node| {
            clip_box(container).is_none_or(|clip| clip.contains(self.to_viewport(container).inverse() * point))
        };
        containers(node).all(lets_through).then(|| self.search(node, self.to_viewport(node), point))?
    }

    fn search<'a>(&'a self, node: &'a Node, transform: Affine, point: Point) -> Option<&'a Node> {
        if node.primary_styles().is_none_or(|style| style.clone_display().is_none()) {
            return None;
        }
        let local = transform.inverse() * point;
        let itself = (border_box(node).contains(local) && takes_input(node)).then_some(node);
        // The reach is rounded to device pixels, and the root's leaves out what is fixed.
        let reach = node.scrollable_overflow().scale_from_origin(self.viewport.scale.recip()).inflate(1.0, 1.0);
        let out_of_reach = !is_root(node) && !node.flags.is_inline_root() && !reach.contains(local);
        if out_of_reach || clip_box(node).is_some_and(|clip| !clip.contains(local)) {
            return itself;
        }

        let content = transform * Affine::translate(-scroll_of(node));
        let hoisted = |child: &HoistedPaintChild| self.search_apart(node.tree().get(child.node_id)?, point);
        let in_order = |id: &blitz_dom::NodeId| {
            let child = node.tree().get(*id).filter(|child| child.element_data().is_some())?;
            match child.taffy_position() {
                taffy::Position::Fixed => self.search_apart(child, point),
                _ => self.search(child, content * self.placement(child), point),
            }
        };
        let stack = node.stacking_context.as_deref();
        let text =
            || node.tree().get(inline::owner_at(node, local + scroll_of(node))?).filter(|owner| takes_input(owner));
        stack
            .and_then(|stack| stack.pos_z_hoisted_children().rev().find_map(hoisted))
            .or_else(|| node.paint_children.borrow().iter().flatten().rev().find_map(in_order))
            .or_else(text)
            .or_else(|| stack?.neg_z_hoisted_children().rev().find_map(hoisted))
            .or(itself)
    }
}
