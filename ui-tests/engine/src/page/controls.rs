//! What form controls show. Their values, and all editing, belong to the JavaScript side.

use blitz_dom::{NodeId, QualName, ns};

use super::{Handle, Page, REBUILD};

/// The selection of the focused field, in bytes.
#[derive(Debug, Clone, Copy)]
pub struct Caret {
    pub field: NodeId,
    pub anchor: usize,
    pub focus: usize,
}

impl Page {
    pub fn set_control_text(&mut self, field: Handle, text: &str) {
        let id = self.id(field);
        let Some(node) = self.doc.get_node_mut(id) else { return };
        self.changed = true;
        if crate::layout::style::attribute(node, "tt-text") != Some(text) {
            // No selector looks at this attribute, so nothing is restyled.
            node.element_data_mut()
                .into_iter()
                .for_each(|it| it.attrs.set(QualName::new(None, ns!(), "tt-text".into()), text));
            node.insert_damage(REBUILD);
        }
    }

    pub fn set_caret(&mut self, field: Handle, anchor: usize, focus: usize) {
        self.caret = Some(Caret { field: self.id(field), anchor, focus });
    }
}
