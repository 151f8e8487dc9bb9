//! What form controls show. Their values, and all editing, belong to the JavaScript side.

use blitz_dom::node::{SpecialElementData, TextInputData};
use blitz_dom::{Node, NodeId, local_name};

use super::{Handle, Page};

/// The selection of the focused field, in bytes. It is placed after layout, when the text has been shaped.
pub(super) struct Caret {
    field: NodeId,
    anchor: usize,
    focus: usize,
}

pub(super) fn draw_checked(node: &mut Node, checked: bool) {
    if let Some(input) = node.element_data_mut().filter(|element| element.name.local == local_name!("input")) {
        input.special_data = SpecialElementData::CheckboxInput(checked);
    }
}

impl Page {
    pub fn set_control_text(&mut self, field: Handle, text: &str, multiline: bool) {
        let id = self.id(field);
        let Some(element) = self.doc.get_node_mut(id).and_then(Node::element_data_mut) else { return };
        if element.text_input_data().is_none() {
            element.special_data = SpecialElementData::TextInput(TextInputData::new(multiline));
        }
        if let Some(input) = element.text_input_data_mut().filter(|input| input.editor.raw_text() != text) {
            input.editor.set_text(text);
            input.scroll_offset = 0.0;
        }
        self.doc.with_text_input(id, |mut driver| driver.refresh_layout());
        self.changed = true;
    }

    pub fn set_caret(&mut self, field: Handle, anchor: usize, focus: usize) {
        self.caret = Some(Caret { field: self.id(field), anchor, focus });
    }

    pub(super) fn place_caret(&mut self) {
        let Some(Caret { field, anchor, focus }) = self.caret.take() else { return };
        self.doc.with_text_input(field, |mut driver| driver.select_byte_range(anchor, focus));
        let Some(node) = self.doc.get_node_mut(field) else { return };
        let room = node.final_layout().content_box_size();
        if let Some(input) = node.element_data_mut().and_then(|element| element.text_input_data_mut()) {
            input.clamp_scroll_offset(room.width, room.height);
        }
    }
}
