//! Moves the page into a new Blitz document now and then. A document remembers the id of every node that it has
//! ever made, so an app that mounts and unmounts for long enough would grow without end.

use blitz_dom::{BaseDocument, NodeData, NodeId, local_name};

use super::{Caret, Handle, NONE, Page, handle_of, new_document};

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
        let mut old = std::mem::replace(&mut self.doc, new_document(&self.host_sheet, &self.requests, &self.fonts));
        let scrolled = std::mem::take(&mut self.boxes).scroll;
        self.images.clear();
        self.set_viewport(self.viewport);
        self.renew_sheets();
        let document = self.document_handle();
        let mut moves = vec![(old.root_node().id, document)];
        for child in old.root_node().children.clone() {
            let first = moves.len();
            self.adopt(&mut old, child, NONE, &mut moves);
            self.insert(document, moves[first].1, NONE);
        }
        for (from, to) in &moves {
            let id = self.id(*to);
            self.boxes.scroll.extend(scrolled.get(from).map(|offset| (id, *offset)));
        }
        let moved = |caret: &Caret| moves.iter().find(|(from, _)| *from == caret.field).map(|(_, to)| self.id(*to));
        self.caret = self.caret.and_then(|caret| Some(Caret { field: moved(&caret)?, ..caret }));
        self.layout(self.animations.now_ms());
        self.made = 0;
        moves.into_iter().flat_map(|(from, to)| [handle_of(from), to]).collect()
    }
}
