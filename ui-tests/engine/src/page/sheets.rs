//! The app's style sheets, and media queries.

use blitz_dom::{NodeId, QualName, local_name, ns};
use style::context::QuirksMode;
use style::media_queries::MediaList;
use style::parser::ParserContext;
use style::stylesheets::{CssRuleType, CustomMediaEvaluator, Origin};
use style_traits::ParsingMode;

use super::Page;
use crate::sandbox::ORIGIN;

/// Blitz orders sheets by the ids of their nodes. So they are given to detached nodes, which are kept sorted.
#[derive(Default)]
pub(super) struct Sheets {
    slots: Vec<Slot>,
}

#[derive(Default)]
struct Slot {
    node: NodeId,
    text: String,
    url: String,
    uses_has: bool,
}

impl Sheets {
    pub fn uses_has(&self) -> bool {
        self.slots.iter().any(|slot| slot.uses_has)
    }
}

impl Page {
    /// Replaces the app's sheets. Only those that differ from the last call's are parsed.
    pub fn set_sheets(&mut self, texts: Vec<String>, urls: Vec<String>) {
        let slots = &mut self.sheets.slots;
        if slots.len() < texts.len() {
            let name = QualName::new(None, ns!(html), local_name!("div"));
            let spare = || Slot { node: self.doc.mutate().create_element(name.clone(), Vec::new()), ..Slot::default() };
            slots.resize_with(2 * texts.len() + 6, spare);
            slots.sort_by_key(|slot| slot.node);
        }
        let sheets = texts.into_iter().zip(urls).chain(std::iter::repeat_with(Default::default));
        for (slot, (text, url)) in slots.iter_mut().zip(sheets) {
            if slot.text == text && slot.url == url {
                continue;
            }
            self.doc.set_base_url(if url.starts_with(ORIGIN) { &url } else { ORIGIN });
            let sheet = self.doc.make_stylesheet(&text, Origin::Author);
            self.doc.add_stylesheet_for_node(sheet, slot.node);
            *slot = Slot { node: slot.node, uses_has: text.contains(":has("), text, url };
        }
        self.doc.set_base_url(ORIGIN);
        self.changed = true;
    }

    /// Gives the sheets to a new document.
    pub(super) fn renew_sheets(&mut self) {
        let mut slots = std::mem::take(&mut self.sheets.slots);
        slots.retain(|slot| !slot.text.is_empty());
        let (texts, urls) = slots.into_iter().map(|slot| (slot.text, slot.url)).unzip();
        self.set_sheets(texts, urls);
    }

    pub fn match_media(&mut self, query: &str) -> bool {
        let base = self.doc.base_url().clone().into();
        let mut context = ParserContext::new(
            Origin::Author,
            &base,
            Some(CssRuleType::Media),
            ParsingMode::DEFAULT,
            QuirksMode::NoQuirks,
            Default::default(),
            None,
            None,
            Default::default(),
        );
        let list = MediaList::parse(&mut context, &mut cssparser::Parser::new(query));
        list.evaluate(self.doc.stylist_device(), QuirksMode::NoQuirks, &mut CustomMediaEvaluator::none())
    }
}
