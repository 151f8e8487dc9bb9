//! Ticks in which only transforms and opacities move. Blitz would walk the whole tree for each, so here they cost a
//! restyle alone. The damage stays on the nodes, for the next full pass.

use blitz_dom::{Node, NodeId};
use kurbo::Affine;
use style::selector_parser::RestyleDamage;

use super::geometry::containers;
use super::{Page, ancestry};

const COMPOSITED: [&str; 5] = ["opacity", "rotate", "scale", "transform", "translate"];

/// An SVG is drawn from a copy, and a pseudo-element gets its style, in the full pass.
fn has_own_box(node: &Node) -> bool {
    let is_svg = |node: &Node| node.element_data().is_some_and(|element| &*element.name.local == "svg");
    node.primary_styles().is_some_and(|style| style.pseudo().is_none()) && !ancestry(node).any(is_svg)
}

/// Whether the restyle has left every box and the paint order as they were, and has touched only `moving`.
fn is_undisturbed(node: &Node, moving: &[NodeId]) -> bool {
    let harmless = |damage| {
        let stays_stacked = node.stacking_context.is_some() && node.is_stacking_context_root(false);
        RestyleDamage::RECALCULATE_OVERFLOW.contains(damage) && stays_stacked && moving.binary_search(&node.id).is_ok()
    };
    let mut inside = node.children.iter().copied().chain(node.before()).chain(node.after());
    node.damage().is_none_or(|damage| damage.is_empty() || harmless(damage))
        && (!node.has_damaged_descendants() || inside.all(|id| is_undisturbed(node.with(id), moving)))
}

impl Page {
    /// Tries such a tick on an unchanged page. Returns whether it needs no full pass.
    pub(super) fn composite(&mut self, now_ms: f64, seconds: f64) -> bool {
        let Some(moving) = self.animations.steady_until(&self.doc, now_ms, &COMPOSITED) else { return false };
        if moving.is_empty() || !moving.iter().all(|id| self.doc.get_node(*id).is_some_and(has_own_box)) {
            return false;
        }
        self.doc.resolve_stylist(seconds);
        if !is_undisturbed(self.doc.root_element(), &moving) {
            return false;
        }
        moving.into_iter().all(|id| self.transform(id).is_some())
    }

    /// Painting and hit testing skip what lies outside a box's reach, so each reach around the node has to grow.
    fn transform(&mut self, id: NodeId) -> Option<()> {
        let scale = self.viewport.scale;
        self.doc.get_node_mut(id)?.set_transform(scale as f32);
        let mut inner = self.doc.get_node(id)?;
        let chain: Vec<NodeId> = containers(inner).map(|outer| outer.id).collect();
        for outer in chain {
            let place = inner.final_layout().location.map(|length| f64::from(length) * scale);
            let own = inner.transform().as_deref().copied().unwrap_or_default();
            let reach = (Affine::translate((place.x, place.y)) * own).transform_rect_bbox(*inner.scrollable_overflow());
            let around = self.doc.get_node_mut(outer)?.scrollable_overflow_mut();
            *around = around.union(reach);
            inner = self.doc.get_node(outer)?;
        }
        Some(())
    }
}
