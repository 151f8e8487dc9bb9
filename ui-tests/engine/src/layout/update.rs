//! Brings the boxes up to date with a restyled tree, and touches only those that a change concerns.

use blitz_dom::{BaseDocument, Node};
use style::selector_parser::RestyleDamage;

use super::build::{Builder, Level, role_of};
use super::sizing::{Flow, Role};
use super::style::{self as styles, children, tag};
use super::{BoxId, Boxes, Kind, Origin, Style};
use crate::page::REBUILD;

/// Whether damage asks for more than new sizes.
fn is_structural(damage: RestyleDamage) -> bool {
    damage.intersects(REBUILD.difference(RestyleDamage::RELAYOUT))
}

/// Whether a box would take another place among its siblings.
fn moves_in_tree(old: &Style, new: &Style) -> bool {
    old.clone_display() != new.clone_display()
        || Level::of(old, false) != Level::of(new, false)
        || old.clone_order() != new.clone_order()
}

/// Changes that Blitz takes for a matter of size, though what the box holds has to be made anew.
fn changes_content(old: &Style, new: &Style) -> bool {
    Flow::inside(old) != Flow::inside(new)
        || old.writing_mode != new.writing_mode
        || old.clone_text_wrap_mode() != new.clone_text_wrap_mode()
        || old.clone_appearance() != new.clone_appearance()
        || old.clone_container_type() != new.clone_container_type()
}

impl Builder<'_> {
    /// Follows the damage that restyling and changes to the tree have left on the nodes.
    pub fn update(mut self) {
        let Some(root) = self.doc.try_root_element() else { return self.boxes.clear() };
        let has_root = self.boxes.viewport.is_some() && self.boxes.of(root.id).is_some();
        if !has_root || self.visit(root) {
            self.build_viewport(root);
        }
        for orphan in self.orphans {
            self.boxes.free_orphan(orphan);
        }
        self.boxes.outdate_order_of_places();
    }

    /// Returns whether the box around the node's has to be built again.
    fn visit(&mut self, node: &Node) -> bool {
        let damage = node.damage().unwrap_or_default();
        if !node.is_element() || (damage.is_empty() && !node.has_damaged_descendants()) {
            return false;
        }
        let style = styles::of(node).filter(|style| !style.clone_display().is_none());
        let Some(id) = self.boxes.of(node.id) else {
            let inside = style.is_some() && children(node).fold(false, |any, child| self.visit(child) | any);
            return inside || !damage.is_empty();
        };
        let Some(style) = style else { return true };

        let mut rebuilds = is_structural(damage);
        if !matches!(self.boxes[id].kind, Kind::Replaced(_)) {
            rebuilds |= children(node).fold(false, |any, child| self.visit(child) | any);
        }
        for origin in [Origin::Before, Origin::After] {
            let known = self.boxes.by_node.get(&(node.id, origin)).copied();
            if let Some((pseudo, new)) = known.zip(self.style_of(node, origin)) {
                rebuilds |= self.follow(pseudo, node, new, false);
            }
        }
        self.follow(id, node, style, rebuilds) || matches!(tag(node), "option" | "optgroup" | "legend") && rebuilds
    }

    /// Gives a box its new style. Returns whether the box around it has to be built again.
    fn follow(&mut self, id: BoxId, node: &Node, new: Style, mut rebuilds: bool) -> bool {
        let each = &self.boxes[id];
        let damage = RestyleDamage::compute_style_difference::<&Node>(&each.style, &new).damage;
        let clamp = |style: &Style| styles::carried(style, "line-clamp");
        let resizes = damage.contains(RestyleDamage::RELAYOUT)
            || each.style.clone_container_type() != new.clone_container_type()
            || (each.clips() && clamp(&each.style) != clamp(&new));
        let is_inline = each.is_span() || each.is_plain();
        let is_root = each.sizing.role == Role::Root;
        // The body's role depends on the root's style.
        if is_root && resizes {
            self.refresh_body(node);
        }
        rebuilds |= is_structural(damage) || (resizes && changes_content(&self.boxes[id].style, &new));
        let each = &mut self.boxes[id];
        if (resizes && moves_in_tree(&each.style, &new)) || (is_inline && (rebuilds || resizes)) {
            // Without a setting, the box is built again when its parent comes to it.
            each.sizing.setting = None;
            return true;
        }
        let realigns = resizes
            && each.level == Level::Inline
            && crate::text::vertical_align(&each.style, &new) != crate::text::vertical_align(&new, &new);
        let turns = each.style.writing_mode != new.writing_mode;
        if rebuilds {
            let as_leaf = |boxes: &Boxes| boxes[id].children.is_empty().then(|| boxes.standing(id));
            let (before, order) = (as_leaf(self.boxes), std::mem::take(&mut self.boxes.order));
            // An image that has lost its picture, for one, becomes a span.
            if self.build(id, node, new).is_some() {
                return true;
            }
            // Most often only its text is new.
            if before.is_some() && before == as_leaf(self.boxes) {
                self.boxes.order = order;
            }
        } else if !damage.is_empty() {
            self.restyle(id, new, resizes);
        }
        if rebuilds || resizes {
            self.boxes.invalidate(id);
        }
        realigns || turns
    }

    fn refresh_body(&mut self, root: &Node) {
        for body in children(root).filter(|child| tag(child) == "body") {
            let Some(id) = self.boxes.of(body.id).filter(|id| !self.boxes[*id].is_plain()) else { continue };
            let each = &mut self.boxes[id];
            each.sizing.role = role_of(body);
            each.sizing.refresh(&each.style);
            self.boxes.invalidate(id);
        }
    }

    fn restyle(&mut self, id: BoxId, new: Style, resizes: bool) {
        let standing = self.boxes.standing(id);
        let each = &mut self.boxes[id];
        // A table and keywords in limits write into the sizing, and write again only in a new layout.
        let was = (each.sizing.own.border, each.sizing.own.padding, each.sizing.own.margin);
        let is_overridden = matches!(each.level, Level::Cell) || each.sizing.role == Role::Legend;
        let is_table = matches!(each.kind, Kind::Table(_));
        let old = std::mem::replace(&mut each.style, new.clone());
        let claims = each.sizing.claims.map(|claims| (claims.absolute, claims.fixed));
        each.sizing.refresh(&new);
        let contains_others = claims != each.sizing.claims.map(|claims| (claims.absolute, claims.fixed));
        let is_reset = was != (each.sizing.own.border, each.sizing.own.padding, each.sizing.own.margin);
        if contains_others || (is_reset && (is_overridden || is_table)) || super::limits::has_keywords(&new) {
            self.boxes.invalidate(id);
        }
        if standing != self.boxes.standing(id) {
            self.boxes.order.take();
        }
        self.restyle_anonymous(id, &old, &new, resizes);
    }

    fn restyle_anonymous(&mut self, parent: BoxId, old: &Style, new: &Style, resizes: bool) {
        for child in self.boxes[parent].children.clone() {
            let inner = &mut self.boxes[child];
            if !inner.is_anonymous() {
                continue;
            }
            if resizes {
                inner.cache.clear();
            }
            match Style::ptr_eq(&inner.style, old) {
                true => self.restyle(child, new.clone(), resizes),
                false => self.restyle_anonymous(child, old, new, resizes),
            }
        }
    }
}

/// Clears what [`Builder::update`] has followed.
pub fn clear_damage(doc: &mut BaseDocument) {
    let mut pending = vec![doc.root_node().id];
    while let Some(id) = pending.pop() {
        let Some(node) = doc.get_node_mut(id) else { continue };
        if node.has_damaged_descendants() || node.damage().is_some_and(|damage| !damage.is_empty()) {
            node.clear_damage_mut();
            node.unset_damaged_descendants();
            pending.extend_from_slice(&node.children);
        }
    }
}
