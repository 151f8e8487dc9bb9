//! From styled nodes to boxes with sizes and places. Taffy lays out blocks, flex boxes and grids, and Parley breaks
//! lines. Tables, controls and the boxes of inline elements are done here.

mod build;
mod cache;
pub mod counters;
mod engine;
mod field;
mod inline;
mod limits;
mod lines;
pub mod marker;
mod order;
mod place;
mod replaced;
pub mod shape;
mod sizing;
pub mod style;
pub mod table;
mod transform;
mod update;

use std::cell::OnceCell;
use std::ops::{Index, IndexMut};

use ::style::Atom;
use ::style::computed_values::backface_visibility::T as BackfaceVisibility;
use ::style::properties::ComputedValues;
use ::style::servo_arc::Arc;
use blitz_dom::NodeId;
use kurbo::{Rect, Vec2};
use rustc_hash::FxHashMap;

pub use build::Builder;
pub use field::{FILE_BUTTON, Field, FieldRole};
pub use order::{Phase, Step};
pub use place::{Placer, insets};
pub use replaced::{Content, Replaced, Widget};
pub use transform::Transform;
pub use update::clear_damage;

use crate::text::Run;

pub type Style = Arc<ComputedValues>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct BoxId(u32);

/// A value for each of some boxes.
pub struct ByBox<T>(Vec<Option<T>>);

impl<T> Default for ByBox<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy> ByBox<T> {
    pub fn get(&self, id: BoxId) -> Option<T> {
        *self.0.get(id.0 as usize)?
    }

    pub fn set(&mut self, id: BoxId, value: T) -> T {
        let index = id.0 as usize;
        self.0.resize(self.0.len().max(index + 1), None);
        *self.0[index].insert(value)
    }
}

/// What made a box.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Origin {
    Element,
    Before,
    After,
    /// The box takes the inherited properties of its style, and no others.
    Anonymous,
}

/// How a box lays out what it holds.
pub enum Kind {
    Block,
    Flex,
    Grid,
    /// A block of text and inline boxes.
    Lines(Box<lines::Lines>),
    /// An inline element. It shares the coordinates of the block whose lines it is on.
    Span,
    /// Its rows and columns are worked out when it is laid out.
    Table(Option<Box<table::Table>>),
    /// A row, a column or a group of them, which the table places.
    Band,
    Replaced(Replaced),
    Field(Box<Field>),
}

pub struct LayoutBox {
    /// The element that made the box, or in which an anonymous box lies.
    pub node: NodeId,
    pub origin: Origin,
    pub style: Style,
    pub kind: Kind,
    pub parent: Option<BoxId>,
    pub children: Vec<BoxId>,
    /// The glyphs of the text that lies directly in the box.
    pub runs: Vec<Run>,
    /// A span's border box on each of its lines.
    pub fragments: Vec<Rect>,
    /// From the top of the border box.
    pub baselines: taffy::Baselines,
    /// The place of a modal dialog or an open popover in the top layer, which lies over the whole page.
    pub top_layer: Option<u32>,
    /// A list item's number.
    pub ordinal: i32,
    pub grid: taffy::DetailedLayoutInfo<Atom>,
    level: build::Level,
    sizing: sizing::Sizing,
    cache: cache::Cache,
    /// In the axes of the writing mode of the box that placed it.
    layout: taffy::Layout,
    /// The containing block of an absolute or fixed box.
    container: Option<BoxId>,
}

impl LayoutBox {
    pub fn is_anonymous(&self) -> bool {
        self.origin == Origin::Anonymous
    }

    pub fn is_span(&self) -> bool {
        matches!(self.kind, Kind::Span)
    }

    /// Whether the box has no background, border or size of its own, as for an inline element around a block.
    pub fn is_plain(&self) -> bool {
        self.is_anonymous() || self.sizing.role == sizing::Role::SplitSpan
    }

    pub fn position(&self) -> taffy::Position {
        self.sizing.own.position
    }

    /// The overflow of the root and the body belongs to the viewport, and is not here.
    pub fn overflow(&self) -> taffy::Point<taffy::Overflow> {
        let overflow = self.sizing.own.overflow;
        if self.style.writing_mode.is_vertical() { overflow.transpose() } else { overflow }
    }

    fn is_outlined(&self) -> bool {
        !self.style.get_outline().outline_style.none_or_hidden()
    }

    fn is_one_sided(&self) -> bool {
        self.style.clone_backface_visibility() == BackfaceVisibility::Hidden
    }

    pub fn is_scroller(&self) -> bool {
        !self.is_span() && self.sizing.own.overflow.y.is_scroll_container()
    }

    pub fn clips(&self) -> bool {
        let style = &self.sizing.own;
        let overflows = style.overflow.x == taffy::Overflow::Visible && style.overflow.y == taffy::Overflow::Visible;
        !matches!(self.kind, Kind::Span | Kind::Band) && (!overflows || style.contain.contains(taffy::Contain::PAINT))
    }
}

/// All the boxes of a page.
#[derive(Default)]
pub struct Boxes {
    slots: Vec<Option<LayoutBox>>,
    free: Vec<BoxId>,
    by_node: FxHashMap<(NodeId, Origin), BoxId>,
    /// The initial containing block, which holds the root element's box.
    viewport: Option<BoxId>,
    /// By element. The root element's is that of the viewport.
    pub scroll: FxHashMap<NodeId, Vec2>,
    pub counted: counters::Counted,
    /// Whether any box has been a query container.
    pub has_had_containers: bool,
    /// The order of painting, if it has been needed since a box was last built or changed its standing.
    order: OnceCell<order::Order>,
}

impl Index<BoxId> for Boxes {
    type Output = LayoutBox;

    fn index(&self, id: BoxId) -> &LayoutBox {
        self.slots[id.0 as usize].as_ref().expect("a box is freed only when nothing refers to it")
    }
}

impl IndexMut<BoxId> for Boxes {
    fn index_mut(&mut self, id: BoxId) -> &mut LayoutBox {
        self.slots[id.0 as usize].as_mut().expect("a box is freed only when nothing refers to it")
    }
}

impl Boxes {
    pub fn viewport(&self) -> Option<BoxId> {
        self.viewport
    }

    pub fn of(&self, node: NodeId) -> Option<BoxId> {
        self.by_node.get(&(node, Origin::Element)).copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = (BoxId, &LayoutBox)> {
        self.slots.iter().enumerate().filter_map(|(index, slot)| Some((BoxId(index as u32), slot.as_ref()?)))
    }

    /// A box and the boxes around it, innermost first.
    pub fn ancestry(&self, id: BoxId) -> impl Iterator<Item = BoxId> {
        std::iter::successors(Some(id), |id| self[*id].parent)
    }

    fn insert(&mut self, new: LayoutBox) -> BoxId {
        let id = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            BoxId(self.slots.len() as u32 - 1)
        });
        if !new.is_anonymous() {
            self.by_node.insert((new.node, new.origin), id);
        }
        self.slots[id.0 as usize] = Some(new);
        id
    }

    /// Frees a box that has no parent, and the boxes that are still its children.
    fn free_orphan(&mut self, id: BoxId) {
        let Some(gone) = self.slots[id.0 as usize].take_if(|orphan| orphan.parent.is_none()) else { return };
        self.free.push(id);
        self.by_node.remove(&(gone.node, gone.origin));
        for child in gone.children {
            if let Some(inner) = self.slots[child.0 as usize].as_mut().filter(|inner| inner.parent == Some(id)) {
                inner.parent = None;
                self.free_orphan(child);
            }
        }
    }

    /// Forgets what was worked out for a box and for the boxes around it.
    fn invalidate(&mut self, id: BoxId) {
        let mut next = Some(id);
        while let Some(id) = next {
            let each = &mut self[id];
            each.cache.clear();
            match &mut each.kind {
                Kind::Lines(lines) => lines.widths = None,
                Kind::Table(table) => *table = None,
                _ => {}
            }
            next = each.parent;
        }
    }

    /// Has a box built again when its parent comes to it.
    pub fn outdate(&mut self, node: NodeId, origin: Origin) {
        if let Some(&id) = self.by_node.get(&(node, origin)) {
            self[id].sizing.setting = None;
        }
    }

    /// Drops every box, as after a change of fonts. Scroll positions stay.
    pub fn clear(&mut self) {
        *self = Self {
            scroll: std::mem::take(&mut self.scroll),
            counted: std::mem::take(&mut self.counted),
            ..Self::default()
        };
    }
}
