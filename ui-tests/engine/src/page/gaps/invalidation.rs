//! Restyles only what a change can affect. For any change of an attribute or of the children, Blitz restyles everything
//! under the parent, which for a portal is the whole page. Here its hints are taken back. Attributes are then left to
//! Stylo's snapshots, and children to the flags that Stylo sets when a selector looks at siblings.

use blitz_dom::{Attribute, BaseDocument, DocumentMutator, LocalName, NodeId, QualName, RestyleHint, ns};
use rustc_hash::{FxHashMap, FxHashSet};
use selectors::matching::ElementSelectorFlags as Flags;

use style_dom::ElementState;

use crate::layout::style::{attribute, children};
use crate::page::{Page, REBUILD};

/// What has changed since the last restyle.
#[derive(Default)]
pub struct Changes {
    /// They wait, since a snapshot has to know all the names at once. So a style that is set often is parsed once.
    attributes: FxHashMap<NodeId, Vec<(LocalName, Option<String>)>>,
    states: Vec<(NodeId, ElementState, bool)>,
    /// Each element whose children have changed, and the index of the first that has.
    parents: FxHashMap<NodeId, usize>,
    /// The elements at which something has changed, and whether a `:has()` names it.
    places: FxHashSet<(NodeId, bool)>,
}

/// The attributes that boxes are built from.
const BUILT_FROM: [&str; 23] = [
    "cols",
    "colspan",
    "data",
    "height",
    "label",
    "multiple",
    "open",
    "reversed",
    "rows",
    "rowspan",
    "size",
    "span",
    "src",
    "start",
    "srcset",
    "tt-label",
    "tt-modal",
    "tt-popover-open",
    "tt-placeholder",
    "type",
    "value",
    "viewBox",
    "width",
];

fn hint(doc: &mut BaseDocument, id: NodeId, hint: RestyleHint) {
    if let Some(node) = doc.get_node_mut(id).filter(|node| node.is_element()) {
        node.set_restyle_hint(hint);
    }
}

/// Makes a change, and takes back the hints that Blitz leaves on some nodes for it.
fn quietly(doc: &mut BaseDocument, nodes: &[NodeId], change: impl FnOnce(&mut DocumentMutator)) {
    let read = |id: &NodeId| Some(doc.get_node(*id)?.try_stylo_element_data()?.get()?.hint);
    let before: Vec<_> = nodes.iter().map(read).collect();
    change(&mut doc.mutate());
    for (id, before) in nodes.iter().zip(before) {
        let data = doc.get_node_mut(*id).and_then(|node| node.try_stylo_element_data_mut()?.get_mut());
        if let Some((mut data, before)) = data.zip(before) {
            data.hint = before;
        }
    }
}

impl Page {
    pub(in crate::page) fn queue_attribute(&mut self, id: NodeId, name: &str, value: Option<String>) {
        let (queue, name) = (self.changes.attributes.entry(id).or_default(), LocalName::from(name));
        queue.retain(|(queued, _)| *queued != name);
        queue.push((name, value));
        self.changed = true;
    }

    pub(in crate::page) fn queue_state(&mut self, id: NodeId, name: &str, state: ElementState, on: bool) {
        self.changes.places.insert((id, self.sheets.findings.watched.names_state(name)));
        self.changes.states.push((id, state, on));
        self.changed = true;
    }

    fn apply_state(&mut self, id: NodeId, state: ElementState, on: bool) {
        if self.doc.get_node(id).is_none_or(|node| node.element_state().contains(state) == on) {
            return;
        }
        // Blitz's snapshot of a state has no attributes, and Stylo panics on that if a sheet has changed too.
        if self.doc.style_depends_on_state(state) {
            self.doc.snapshot_node(id);
        }
        if let Some(node) = self.doc.get_node_mut(id) {
            node.element_state_mut().set(state, on);
            node.mark_ancestors_dirty();
        }
    }

    /// Adds or removes `child`, whose place among the children of `parent` is `index`, by way of `change`.
    pub(in crate::page) fn change_children(
        &mut self,
        parent: NodeId,
        index: usize,
        child: NodeId,
        change: impl FnOnce(&mut DocumentMutator),
    ) {
        let is_named = self.doc.get_node(child).is_some_and(|child| self.sheets.findings.watched.names_any_of(child));
        let before = self.edges(parent);
        quietly(&mut self.doc, &[parent], change);
        let after = self.edges(parent);
        for id in
            before.into_iter().zip(after).filter(|(old, new)| old != new).flat_map(|(old, new)| [old, new]).flatten()
        {
            hint(&mut self.doc, id, RestyleHint::restyle_subtree());
        }
        let first = self.changes.parents.entry(parent).or_insert(index);
        *first = index.min(*first);
        self.changes.places.insert((parent, is_named));
        self.changed = true;
    }

    /// The first and the last child element, if a selector has asked for either.
    fn edges(&self, parent: NodeId) -> [Option<NodeId>; 2] {
        let asked = |node: &&blitz_dom::Node| {
            node.is_element() && node.selector_flags().get().contains(Flags::HAS_EDGE_CHILD_SELECTOR)
        };
        let Some(parent) = self.doc.get_node(parent).filter(asked) else { return [None; 2] };
        let elements = children(parent).filter(|child| child.is_element()).map(|child| child.id);
        [elements.clone().next(), elements.clone().next_back()]
    }

    /// Hands all changes to Stylo, before it restyles.
    pub(in crate::page) fn apply_changes(&mut self) {
        for (id, queue) in std::mem::take(&mut self.changes.attributes) {
            self.apply_attributes(id, queue);
        }
        for (id, state, on) in std::mem::take(&mut self.changes.states) {
            self.apply_state(id, state, on);
        }
        for (parent, first) in std::mem::take(&mut self.changes.parents) {
            self.restyle_children(parent, first);
        }
        self.sheets.findings.watched.restyle(&mut self.doc, std::mem::take(&mut self.changes.places));
    }

    fn restyle_children(&mut self, id: NodeId, first: usize) {
        let Some(parent) = self.doc.get_node(id) else { return };
        // New children have no style, and get one as soon as Stylo looks at them.
        parent.set_dirty_descendants();
        parent.mark_ancestors_dirty();
        let flags = parent.selector_flags().get();
        let mut affected: Vec<NodeId> = match flags {
            _ if flags.contains(Flags::HAS_SLOW_SELECTOR) => parent.children.to_vec(),
            _ if flags.contains(Flags::HAS_SLOW_SELECTOR_LATER_SIBLINGS) => {
                parent.children.iter().skip(first).copied().collect()
            }
            _ => Vec::new(),
        };
        let is_blank = |child: &blitz_dom::Node| child.text_data().is_some_and(|text| text.content.is_empty());
        if flags.contains(Flags::HAS_EMPTY_SELECTOR) && children(parent).take(first).all(is_blank) {
            let siblings = parent.parent.into_iter().flat_map(|up| children(parent.with(up)));
            let from_here = siblings.filter(|node| node.is_element()).skip_while(|sibling| sibling.id != id);
            affected.extend(from_here.take(2).map(|node| node.id));
        }
        affected.into_iter().for_each(|id| hint(&mut self.doc, id, RestyleHint::restyle_subtree()));
    }

    fn apply_attributes(&mut self, id: NodeId, mut queue: Vec<(LocalName, Option<String>)>) {
        let Some(node) = self.doc.get_node(id) else { return };
        queue.retain(|(name, value)| attribute(node, name) != value.as_deref());
        let (Some(parent), false) = (node.parent, queue.is_empty()) else { return };
        let watched = &self.sheets.findings.watched;
        let is_named = |(name, value): &(LocalName, Option<String>)| {
            value.as_deref().into_iter().chain(attribute(node, name)).any(|value| watched.names_attribute(name, value))
        };
        self.changes.places.insert((id, queue.iter().any(is_named)));
        if node.with(parent).selector_flags().get().contains(Flags::HAS_SLOW_SELECTOR_NTH_OF) {
            self.changes.parents.insert(parent, 0);
        }
        let rebuilds = queue.iter().any(|(name, _)| BUILT_FROM.contains(&&**name));
        let damage = node.damage().unwrap_or_default();

        // Blitz's snapshot takes only the attributes that were there for changed. So each new one is there for a
        // moment, in a namespace in which no selector looks.
        let added =
            queue.iter().filter(|(name, _)| attribute(node, name).is_none() && !matches!(&**name, "class" | "id"));
        let added: Vec<QualName> = added.map(|(name, _)| QualName::new(None, ns!(xmlns), name.clone())).collect();
        if let Some(element) = self.doc.get_node_mut(id).and_then(|node| node.element_data_mut()) {
            element.attrs.extend(added.iter().map(|name| Attribute { name: name.clone(), value: String::new() }));
        }
        self.doc.snapshot_node(id);
        if let Some(element) = self.doc.get_node_mut(id).and_then(|node| node.element_data_mut()) {
            element.attrs.retain(|each| !added.contains(&each.name));
        }
        quietly(&mut self.doc, &[id, parent], |mutator| {
            for (name, value) in queue {
                match value {
                    Some(value) => mutator.set_attribute(id, QualName::new(None, ns!(), name), &value),
                    None => mutator.clear_attribute(id, QualName::new(None, ns!(), name)),
                }
            }
        });
        if let Some(node) = self.doc.get_node_mut(id) {
            node.set_damage(if rebuilds { REBUILD } else { damage });
            node.set_restyle_hint(RestyleHint::RESTYLE_SELF);
        }
    }
}
