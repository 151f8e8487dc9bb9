//! Changes to the tree.

use blitz_dom::{Attribute, LocalName, Namespace, NodeId, QualName, ns};
use style_dom::ElementState;

use super::gaps::{rewrite, scopes};
use super::{Handle, NONE, Page, REBUILD, handle_of};

fn attribute_name(name: &str) -> &str {
    if name == "xlink:href" { "href" } else { name }
}

impl Page {
    pub(super) fn register(&mut self, id: NodeId, parent: Handle) -> Handle {
        self.made += 1;
        // Blitz gives a new element empty style data. Stylo takes an element with data for one with a style, and panics.
        let element = self.doc.get_node_mut(id).filter(|node| node.is_element());
        if let Some(data) = element.and_then(|node| node.try_stylo_element_data_mut()) {
            **data = None;
        }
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

    /// What Blitz is given for an attribute. It panics on an image URL that does not parse.
    fn attribute_value(&self, tag: &str, name: &str, value: &str) -> Option<String> {
        match (tag, name) {
            ("img" | "iframe", "src") if self.doc.base_url().join(value).is_err() => None,
            (_, "style") => rewrite::declarations(value).or_else(|| Some(value.to_owned())),
            _ => Some(value.to_owned()),
        }
    }

    /// `attributes` alternates names and values.
    pub fn create_element(&mut self, parent: Handle, namespace: &str, tag: &str, attributes: &[String]) -> Handle {
        if attributes.iter().step_by(2).any(|name| name == scopes::MARK) {
            self.note_shadow_tree();
        }
        let attribute = |[name, value]: &[String; 2]| {
            let value = self.attribute_value(tag, name, value)?;
            Some(Attribute { name: QualName::new(None, ns!(), LocalName::from(attribute_name(name))), value })
        };
        let attributes = attributes.as_chunks().0.iter().filter_map(attribute).collect();
        let id =
            self.doc.mutate().create_element(QualName::new(None, Namespace::from(namespace), tag.into()), attributes);
        self.register(id, parent)
    }

    pub fn create_text(&mut self, parent: Handle, text: &str) -> Handle {
        let id = self.doc.create_text_node(text);
        self.register(id, parent)
    }

    pub fn insert(&mut self, parent: Handle, child: Handle, before: Handle) {
        let Some(around) = self.node(parent) else { return };
        let (parent, child, anchor) = (around.id, self.id(child), self.id(before));
        let index = Some(anchor).filter(|_| before != NONE).and_then(|anchor| around.index_of_child(anchor));
        self.change_children(parent, index.unwrap_or(around.children.len()), child, |tree| match index {
            None => tree.append_children(parent, &[child]),
            Some(_) => tree.insert_nodes_before(anchor, &[child]),
        });
    }

    pub fn drop_node(&mut self, node: Handle) {
        let Some(node) = self.node(node) else { return };
        let (id, place) = (node.id, node.parent.zip(node.child_index()).filter(|_| node.flags.is_in_document()));
        match place {
            Some((parent, index)) => {
                self.change_children(parent, index, id, |tree| drop(tree.remove_and_drop_node(id)))
            }
            None => drop(self.doc.mutate().remove_and_drop_node(id)),
        }
    }

    pub fn drop_children(&mut self, node: Handle) {
        let id = self.id(node);
        self.change_children(id, 0, id, |tree| tree.remove_and_drop_all_children(id));
        if let Some(node) = self.doc.get_node_mut(id) {
            node.insert_damage(REBUILD);
        }
    }

    pub fn set_text(&mut self, node: Handle, text: &str) {
        let id = self.id(node);
        let Some(node) = self.doc.get_node(id) else { return };
        let was_empty = node.text_data().is_some_and(|old| old.content.is_empty());
        match node.parent.filter(|_| was_empty != text.is_empty()) {
            // This decides `:empty`.
            Some(parent) => self.change_children(parent, 0, id, |tree| tree.set_node_text(id, text)),
            None => self.doc.mutate().set_node_text(id, text),
        }
        self.changed = true;
    }

    pub fn set_attribute(&mut self, node: Handle, name: &str, value: Option<&str>) {
        if name == scopes::MARK {
            self.note_shadow_tree();
        }
        let Some(element) = self.element(node) else { return };
        let value = value.and_then(|value| self.attribute_value(crate::layout::style::tag(element), name, value));
        self.queue_attribute(element.id, attribute_name(name), value);
    }

    pub fn set_state(&mut self, node: Handle, name: &str, on: bool) {
        let state = match name {
            "hover" => ElementState::HOVER,
            "active" => ElementState::ACTIVE,
            "focus" => ElementState::FOCUS,
            _ => ElementState::CHECKED,
        };
        let Some(id) = self.element(node).map(|node| node.id) else { return };
        self.queue_state(id, name, state, on);
    }
}
