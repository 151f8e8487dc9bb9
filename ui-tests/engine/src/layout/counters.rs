//! CSS counters, and the text of `::before` and `::after`. <https://drafts.csswg.org/css-lists-3/#auto-numbering>

use blitz_dom::{Node, NodeId};
use rustc_hash::FxHashMap;
use style::Atom;
use style::selector_parser::PseudoElement;
use style::values::computed::{Content, ContentItem};

use super::style::{self as styles, children};
use super::{Origin, Style, marker};

/// The text of each pseudo-element that shows a counter.
pub type Counted = FxHashMap<(NodeId, Origin), String>;

struct Counter {
    name: Atom,
    value: i32,
}

#[derive(Default)]
struct Walk {
    /// Those in scope, outermost first.
    counters: Vec<Counter>,
    texts: Counted,
}

pub fn items(style: &Style) -> &[ContentItem] {
    match &style.get_counters().content {
        Content::Items(content) => &content.items[..content.alt_start],
        _ => &[],
    }
}

fn text(style: &Style, counters: &[Counter]) -> String {
    let values = |name: &Atom| -> Vec<i32> {
        let own: Vec<i32> = counters.iter().filter(|each| each.name == *name).map(|each| each.value).collect();
        if own.is_empty() { vec![0] } else { own }
    };
    let parts = items(style).iter().map(|item| match item {
        ContentItem::String(text) => text.to_string(),
        ContentItem::Counter(name, kind) => {
            values(&name.0).pop().map(|value| marker::number(kind, value)).unwrap_or_default()
        }
        ContentItem::Counters(name, between, kind) => {
            values(&name.0).into_iter().map(|value| marker::number(kind, value)).collect::<Vec<_>>().join(between)
        }
        ContentItem::OpenQuote => "“".to_owned(),
        ContentItem::CloseQuote => "”".to_owned(),
        _ => String::new(),
    });
    parts.collect()
}

/// The text of a pseudo-element that shows no counter.
pub(super) fn plain_text(style: &Style) -> String {
    text(style, &[])
}

pub fn count(root: &Node) -> Counted {
    let mut walk = Walk::default();
    walk.element(root, 0);
    walk.texts
}

impl Walk {
    /// The counters from `of_siblings` on were made by earlier siblings.
    fn apply(&mut self, style: &Style, of_siblings: usize) {
        let all = style.get_counters();
        for reset in all.counter_reset.iter() {
            let made = self.counters.split_off(of_siblings);
            self.counters.extend(made.into_iter().filter(|each| each.name != reset.name.0));
            self.counters.push(Counter { name: reset.name.0.clone(), value: reset.value });
        }
        let is_stated = all.counter_increment.iter().any(|step| &*step.name.0 == "list-item");
        let of_list = (style.clone_display().is_list_item() && !is_stated).then(|| (Atom::from("list-item"), 1));
        for (name, step) in all.counter_increment.iter().map(|step| (step.name.0.clone(), step.value)).chain(of_list) {
            match self.counters.iter_mut().rfind(|each| each.name == name) {
                Some(counter) => counter.value = counter.value.saturating_add(step),
                None => self.counters.push(Counter { name, value: step }),
            }
        }
    }

    fn pseudo(&mut self, node: &Node, origin: Origin, which: &PseudoElement, of_siblings: usize) {
        let Some(style) = styles::pseudo(node, which).filter(|style| !style.clone_display().is_none()) else { return };
        self.apply(&style, of_siblings);
        if items(&style).iter().any(|item| matches!(item, ContentItem::Counter(..) | ContentItem::Counters(..))) {
            self.texts.insert((node.id, origin), text(&style, &self.counters));
        }
    }

    fn element(&mut self, node: &Node, of_siblings: usize) {
        let Some(style) = styles::of(node).filter(|style| !style.clone_display().is_none()) else { return };
        self.apply(&style, of_siblings);
        let inside = self.counters.len();
        self.pseudo(node, Origin::Before, &PseudoElement::Before, inside);
        children(node).for_each(|child| self.element(child, inside));
        self.pseudo(node, Origin::After, &PseudoElement::After, inside);
        self.counters.truncate(inside);
    }
}
