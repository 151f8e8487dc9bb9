//! The app's style sheets, and media queries.

use blitz_dom::{NodeId, QualName, local_name, ns};
use style::context::QuirksMode;
use style::media_queries::MediaList;
use style::parser::ParserContext;
use style::stylesheets::{CssRuleType, CustomMediaEvaluator, Origin};
use style_traits::ParsingMode;

use super::Page;
use super::gaps::rewrite::{self, Findings};
use super::gaps::scopes::Scope;
use crate::sandbox::ORIGIN;

/// Blitz orders sheets by the ids of their nodes. So they are given to detached nodes, which are kept sorted.
#[derive(Default)]
pub(super) struct Sheets {
    slots: Vec<Slot>,
    /// Of all the sheets that there have been.
    pub findings: Findings,
    /// Whether a size or a sheet has changed since the query containers were marked.
    pub has_stale_marks: bool,
    has_shadow_trees: bool,
}

#[derive(Default, Clone, PartialEq)]
pub struct Sheet {
    pub text: String,
    pub url: String,
    /// The number of the shadow tree that it styles, or 0 for the document.
    pub tree: u32,
}

#[derive(Default)]
struct Slot {
    node: NodeId,
    sheet: Sheet,
    scope: Scope,
}

impl Page {
    /// Replaces the app's sheets. Only what differs from the last call's is parsed.
    pub fn set_sheets(&mut self, sheets: Vec<Sheet>) {
        let mut slots = std::mem::take(&mut self.sheets.slots);
        if slots.len() < sheets.len() {
            let name = QualName::new(None, ns!(html), local_name!("div"));
            let spare = || Slot { node: self.doc.mutate().create_element(name.clone(), Vec::new()), ..Slot::default() };
            slots.resize_with(2 * sheets.len() + 6, spare);
            slots.sort_by_key(|slot| slot.node);
        }
        let sheets = sheets.into_iter().chain(std::iter::repeat_with(Sheet::default));
        for (slot, sheet) in slots.iter_mut().zip(sheets) {
            let scope = match sheet.tree {
                0 if self.sheets.has_shadow_trees => Scope::Document,
                0 => Scope::Everything,
                number => Scope::Shadow(number),
            };
            if slot.sheet == sheet && slot.scope == scope {
                continue;
            }
            self.doc.set_base_url(if sheet.url.starts_with(ORIGIN) { &sheet.url } else { ORIGIN });
            let grows = slot.sheet.url == sheet.url && slot.scope == scope && slot.sheet.text.trim_end().ends_with('}');
            let more = sheet.text.strip_prefix(&slot.sheet.text).filter(|_| grows);
            if !more.is_some_and(|more| self.append_rules(slot.node, more, scope)) {
                self.replace_sheet(slot.node, &sheet.text, scope);
            }
            *slot = Slot { node: slot.node, sheet, scope };
            (self.changed, self.sheets.has_stale_marks) = (true, true);
        }
        self.doc.set_base_url(ORIGIN);
        self.sheets.slots = slots;
        let faces = std::mem::take(&mut self.sheets.findings.faces);
        if faces.into_iter().fold(false, |any, face| self.fonts.declare(face) | any) {
            self.boxes.clear();
            self.is_laid_out = false;
        }
    }

    fn replace_sheet(&mut self, node: NodeId, text: &str, scope: Scope) {
        self.requests.take();
        let css = rewrite::sheet(text, self.doc.base_url(), scope, &mut self.sheets.findings);
        let sheet = self.doc.make_stylesheet(css, Origin::Author);
        let imports = self.requests.take();
        self.doc.add_stylesheet_for_node(sheet, node);
        self.serve_imports(imports);
    }

    /// Adds to the end of a sheet, as CSS-in-JS libraries do all the time. Returns whether that was possible.
    fn append_rules(&mut self, node: NodeId, text: &str, scope: Scope) -> bool {
        let css = rewrite::sheet(text, self.doc.base_url(), scope, &mut self.sheets.findings);
        let Some(rules) = rewrite::rules(&css) else { return false };
        for rule in rules {
            let end = self.doc.stylesheet_rule_count(node, &[]).unwrap_or_default();
            // An invalid rule is dropped, as it is from a whole sheet.
            let _ = self.doc.stylesheet_insert_rule(node, &[], rule, end);
        }
        true
    }

    /// Gives the sheets to a new document.
    pub(super) fn renew_sheets(&mut self) {
        let sheets = std::mem::take(&mut self.sheets.slots).into_iter().map(|slot| slot.sheet);
        self.set_sheets(sheets.filter(|sheet| !sheet.text.is_empty()).collect());
    }

    /// From the first shadow tree on, the document's sheets have to be kept out of such trees.
    pub(super) fn note_shadow_tree(&mut self) {
        if !std::mem::replace(&mut self.sheets.has_shadow_trees, true) {
            self.set_sheets(self.sheets.slots.iter().map(|slot| slot.sheet.clone()).collect());
        }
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
