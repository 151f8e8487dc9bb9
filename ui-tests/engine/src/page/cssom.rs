//! What only `getComputedStyle` asks of the page.

use super::{Handle, Page};

impl Page {
    /// A computed value of `::before` or `::after`, or `None` if the element has no such box.
    pub fn computed_pseudo_style(&self, node: Handle, pseudo: &str, property: &str) -> Option<String> {
        let element = self.element(node)?;
        let id = if pseudo == "before" { element.before() } else { element.after() }?;
        Some(self.doc.resolved_style_value(id, property))
    }
}
