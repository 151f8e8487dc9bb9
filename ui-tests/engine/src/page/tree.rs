//! Changes to the tree, and selector queries over it.

use blitz_dom::{Attribute, LocalName, Namespace, NodeId, QualName, RestyleHint, local_name, ns};
use style::selector_parser::RestyleDamage;
use style_dom::ElementState;

use super::{Handle, NONE, Page, handle_of};

/// Blitz's private `ALL_DAMAGE`: the boxes of a node have to be made anew.
pub(super) const REBUILD: RestyleDamage = RestyleDamage::from_bits_retain(0b1110_1111);

fn attribute_name(name: &str) -> QualName {
    // Inline SVG is drawn from its markup, in which the `xlink` prefix would not be declared.
    QualName::new(None, ns!(), LocalName::from(if name == "xlink:href" { "href" } else { name }))
}

impl Page {
    pub(super) fn register(&mut self, id: NodeId, parent: Handle) -> Handle {
        self.made += 1;
        let handle = handle_of(id);
        if self.ids.len() <= handle as usize {
            self.ids.resize(handle as usize + 1, NodeId::default());
        }
        self.ids[handle as usize] = id;
        if parent != NONE {
            let parent = self.id(parent);
            self.doc.mutate().append_children(parent, &[id]);
        }
        handle
    }

    pub fn document_handle(&mut self) -> Handle {
        self.register(self.doc.root_node().id, NONE)
    }

    /// Whether Blitz can be given an attribute. It panics on an image URL that does not parse, and its SVG renderer
    /// would open any path on the disk.
    fn is_safe(&self, tag: &str, name: &str, value: &str) -> bool {
        match (tag, name) {
            ("img", "src") => self.doc.base_url().join(value).is_ok(),
            ("image" | "feImage", _) if name.ends_with("href") => super::resources::is_embedded(value),
            _ => true,
        }
    }

    /// `attributes` alternates names and values.
    pub fn create_element(&mut self, parent: Handle, namespace: &str, tag: &str, attributes: &[String]) -> Handle {
        let pairs = attributes.as_chunks().0.iter().filter(|[name, value]| self.is_safe(tag, name, value));
        let attributes = pairs.map(|[name, value]| Attribute { name: attribute_name(name), value: value.clone() });
        let (name, attributes) = (QualName::new(None, Namespace::from(namespace), tag.into()), attributes.collect());
        let id = self.doc.mutate().create_element(name, attributes);
        self.register(id, parent)
    }

    pub fn create_text(&mut self, parent: Handle, text: &str) -> Handle {
        let id = self.doc.create_text_node(text);
        self.register(id, parent)
    }

    pub fn create_comment(&mut self, parent: Handle) -> Handle {
        let id = self.doc.mutate().create_comment_node("");
        self.register(id, parent)
    }

    pub fn insert(&mut self, parent: Handle, child: Handle, before: Handle) {
        let (parent, child, anchor) = (self.id(parent), self.id(child), self.id(before));
        match before {
            NONE => self.doc.mutate().append_children(parent, &[child]),
            _ => self.doc.mutate().insert_nodes_before(anchor, &[child]),
        }
        self.changed = true;
    }

    pub fn drop_node(&mut self, node: Handle) {
        let id = self.id(node);
        self.changed |= self.node(node).is_some_and(|node| node.flags.is_in_document());
        self.doc.mutate().remove_and_drop_node(id);
    }

    pub fn drop_children(&mut self, node: Handle) {
        let id = self.id(node);
        self.doc.mutate().remove_and_drop_all_children(id);
        // Blitz would keep the boxes of the children that are gone.
        if let Some(node) = self.doc.get_node_mut(id) {
            node.insert_damage(REBUILD);
        }
        self.changed = true;
    }

    pub fn set_text(&mut self, node: Handle, text: &str) {
        let id = self.id(node);
        self.doc.mutate().set_node_text(id, text);
        self.changed = true;
    }

    pub fn set_attribute(&mut self, node: Handle, name: &str, value: Option<&str>) {
        let Some(element) = self.element(node).and_then(|node| node.element_data()) else { return };
        let value = value.filter(|value| self.is_safe(&element.name.local, name, value));
        let (id, name) = (self.id(node), attribute_name(name));
        if element.attr(name.local.clone()) == value {
            return;
        }
        match value {
            Some(style) if name.local == local_name!("style") && element.name.ns == ns!(html) => {
                self.set_style(id, name, style);
            }
            Some(value) => self.doc.mutate().set_attribute(id, name, value),
            None => self.doc.mutate().clear_attribute(id, name),
        }
        self.changed = true;
    }

    /// Blitz's own way restyles everything under the parent, which for a row of a list is the whole list.
    fn set_style(&mut self, id: NodeId, name: QualName, style: &str) {
        let base = self.doc.base_url().clone().into();
        self.doc.snapshot_node(id);
        let Some(node) = self.doc.get_node_mut(id) else { return };
        if let Some(element) = node.element_data_mut() {
            element.attrs.set(name, style);
        }
        node.flush_style_attribute(&base);
        node.set_restyle_hint(RestyleHint::RESTYLE_SELF);
    }

    pub fn set_state(&mut self, node: Handle, state: &str, on: bool) {
        let state = match state {
            "hover" => ElementState::HOVER,
            "active" => ElementState::ACTIVE,
            "focus" => ElementState::FOCUS,
            _ => ElementState::CHECKED,
        };
        let Some(id) = self.element(node).map(|node| node.id) else { return };
        self.doc.snapshot_node_and(id, state, |node| {
            node.element_state_mut().set(state, on);
            node.mark_ancestors_dirty();
            if state == ElementState::CHECKED {
                super::controls::draw_checked(node, on);
            }
        });
        self.changed = true;
    }

    /// `None` for an invalid selector.
    pub fn query(&self, scope: Handle, selector: &str, all: bool) -> Option<Vec<Handle>> {
        let (scope, selector) = (self.node(scope)?, self.doc.try_parse_selector_list(selector).ok()?);
        Some(match all {
            true => scope.query_selector_all_raw(&selector).into_iter().map(handle_of).collect(),
            false => scope.query_selector_raw(&selector).into_iter().map(handle_of).collect(),
        })
    }

    /// `None` for an invalid selector.
    pub fn matches(&self, node: Handle, selector: &str) -> Option<bool> {
        self.doc.matches_selector(self.id(node), selector).ok()
    }

    pub fn element_by_id(&self, id: &str) -> Handle {
        self.doc.get_element_by_id(id).map_or(NONE, handle_of)
    }

    pub fn computed_style(&self, node: Handle, property: &str) -> String {
        self.doc.resolved_style_value(self.id(node), property)
    }
}
