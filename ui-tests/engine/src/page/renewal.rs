//! Moves the page into a new Blitz document now and then. A document remembers the id of every node that it has
//! ever made, so an app that mounts and unmounts for long enough would grow without end.

use blitz_dom::node::SpecialElementData;
use blitz_dom::{BaseDocument, NodeData, NodeId, ScrollBehavior, local_name};

use super::{Handle, NONE, Page, handle_of, new_document};

/// A renewal costs as much as a mount, so it waits for this many new nodes, and ten times as many as are alive.
const MIN_NEW_NODES: usize = 20_000;

impl Page {
    /// Whether a renewal is due, and would not show: an animation would start again.
    pub fn wants_renewal(&self) -> bool {
        self.made > MIN_NEW_NODES.max(10 * self.doc.tree().len())
            && !self.changed
            && !self.doc.is_animating()
            && self.animations.is_empty()
    }

    /// Copies a subtree, and notes each node's old and new id.
    fn adopt(&mut self, old: &mut BaseDocument, id: NodeId, parent: Handle, moves: &mut Vec<(NodeId, Handle)>) {
        let Some(node) = old.get_node_mut(id) else { return };
        let mut children = node.children.to_vec();
        let copy = match &mut node.data {
            NodeData::Text(text) => self.doc.create_text_node(&text.content),
            NodeData::Element(element) => {
                let copy = self.doc.mutate().create_element(element.name.clone(), element.attrs.to_vec());
                if let Some(new) = self.doc.get_node_mut(copy).and_then(|node| node.element_data_mut()) {
                    new.element_state = element.element_state;
                    if matches!(
                        element.special_data,
                        SpecialElementData::TextInput(_) | SpecialElementData::CheckboxInput(_)
                    ) {
                        new.special_data = element.special_data.take();
                    }
                }
                // Blitz gives a button its label as a child, and will again.
                if element.name.local == local_name!("input") {
                    children.clear();
                }
                copy
            }
            _ => self.doc.mutate().create_comment_node(""),
        };
        let handle = self.register(copy, parent);
        moves.push((id, handle));
        for child in children {
            self.adopt(old, child, handle, moves);
        }
    }

    /// Returns each node's old handle followed by its new one.
    pub fn renew(&mut self) -> Vec<Handle> {
        let mut old = std::mem::replace(&mut self.doc, new_document(&self.host_sheet, &self.requests));
        let scrolled = std::mem::take(&mut self.scrolled);
        self.set_viewport(self.viewport);
        self.renew_sheets();
        let document = self.document_handle();
        let mut moves = vec![(old.root_node().id, document)];
        for child in old.root_node().children.clone() {
            let first = moves.len();
            self.adopt(&mut old, child, NONE, &mut moves);
            self.insert(document, moves[first].1, NONE);
        }
        self.layout(self.animations.now_ms());

        for (from, to) in moves.iter().filter(|(from, _)| scrolled.contains(from)) {
            let (id, node) = (self.id(*to), &old.tree()[*from]);
            let offset = if super::geometry::is_root(node) { old.viewport_scroll() } else { *node.scroll_offset() };
            self.doc.scroll_to(id, offset.x, offset.y, ScrollBehavior::Instant);
            self.scrolled.insert(id);
        }
        self.made = 0;
        moves.into_iter().flat_map(|(from, to)| [handle_of(from), to]).collect()
    }
}
