//! The values of `getComputedStyle`. Blitz writes them, from the layout that it is lent for the moment.

use blitz_dom::NodeId;
use style::properties::PropertyId;
use style::selector_parser::PseudoElement;

use super::{Handle, Page};
use crate::layout::{BoxId, Kind, style as styles};

fn depends_on_layout(property: &str) -> bool {
    let families = ["margin", "padding", "inset", "grid-template", "transform", "perspective-origin"];
    matches!(property, "width" | "height" | "inline-size" | "block-size" | "top" | "right" | "bottom" | "left")
        || families.iter().any(|family| property.starts_with(family))
}

impl Page {
    fn lend(&mut self, id: BoxId, to: NodeId) {
        let frame = self.boxes.frame(id);
        // Browsers lay out in 1/64 px.
        let frame = taffy::Layout { size: frame.size.map(|side| (side * 64.0).round() / 64.0), ..frame };
        let Some(node) = self.doc.get_node_mut(to) else { return };
        (*node.final_layout_mut(), *node.unrounded_layout_mut()) = (frame, frame);
        if let (Kind::Grid, Some(element)) = (&self.boxes[id].kind, node.element_data_mut()) {
            element.detailed_layout_info = self.boxes[id].grid.clone();
        }
    }

    pub fn computed_style(&mut self, node: Handle, property: &str) -> String {
        let node = self.id(node);
        let Some(id) = self.boxes.of(node).filter(|_| depends_on_layout(property)) else {
            return self.doc.resolved_style_value(node, property);
        };
        self.settle();
        let container = self.boxes.containers(id).find(|up| self.boxes[*up].origin == crate::layout::Origin::Element);
        let (outer, outer_node) = match container {
            Some(container) => (Some(container), self.boxes[container].node),
            None => (self.boxes.viewport(), self.doc.root_node().id),
        };
        outer.into_iter().for_each(|outer| self.lend(outer, outer_node));
        self.lend(id, node);
        let Some(element) = self.doc.get_node(node) else { return String::new() };
        element.layout_parent.set(self.doc.get_node(outer_node).map(|outer| outer.id));
        let value = self.doc.resolved_style_value(node, property);
        element.layout_parent.set(None);
        value
    }

    /// A computed value of `::before` or `::after`, or `None` if the element has no such box.
    pub fn computed_pseudo_style(&self, node: Handle, pseudo: &str, property: &str) -> Option<String> {
        let which = if pseudo == "before" { PseudoElement::Before } else { PseudoElement::After };
        let style = styles::pseudo(self.element(node)?, &which)?;
        Some(match PropertyId::parse_enabled_for_all_content(property).ok()?.as_shorthand() {
            Err(longhand) => style.computed_value_to_string(longhand),
            Ok(_) => String::new(),
        })
    }
}
