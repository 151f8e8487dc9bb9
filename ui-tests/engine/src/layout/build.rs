//! Makes the boxes of an element's children, with the anonymous boxes that CSS puts around them.
//! <https://drafts.csswg.org/css-display-3/#box-generation>

use blitz_dom::{BaseDocument, Node, NodeId};
use style::computed_values::{list_style_position, white_space_collapse};
use style::selector_parser::PseudoElement;
use style::values::computed::{Display, Overflow};
use style::values::specified::box_::{DisplayInside, DisplayOutside};

use super::lines::{Lines, Piece, span_gap};
use super::sizing::{Flow, Role, Sizing};
use super::style::{self as styles, attribute, children, parsed, tag};
use super::{BoxId, Boxes, Field, Kind, LayoutBox, Origin, Replaced, Style, counters, marker};
use crate::page::Images;

/// How a box takes part in the layout of its parent.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Inline,
    Block,
    Float,
    /// Absolute or fixed.
    Positioned,
    Caption,
    Column,
    Group,
    Row,
    Cell,
}

impl Level {
    pub fn of(style: &Style, is_leaf: bool) -> Self {
        let display = style.clone_display();
        match (display.outside(), display.inside()) {
            _ if style.clone_position().is_absolutely_positioned() => Self::Positioned,
            _ if style.clone_float().is_floating() => Self::Float,
            (DisplayOutside::Inline, _) => Self::Inline,
            (DisplayOutside::TableCaption, _) => Self::Caption,
            (DisplayOutside::InternalTable, _) if is_leaf => Self::Inline,
            (_, DisplayInside::TableCell) => Self::Cell,
            (_, DisplayInside::TableRow) => Self::Row,
            (_, DisplayInside::TableColumn | DisplayInside::TableColumnGroup) => Self::Column,
            (DisplayOutside::InternalTable, _) => Self::Group,
            _ => Self::Block,
        }
    }

    fn is_in_table(self) -> bool {
        matches!(self, Self::Caption | Self::Column | Self::Group | Self::Row | Self::Cell)
    }
}

/// A child that has yet to be given its place in the tree.
enum Item {
    Text { text: String, node: Option<NodeId>, is_blank: bool },
    Break,
    Span(BoxId, Vec<Item>),
    Box(BoxId),
}

pub struct Builder<'a> {
    pub doc: &'a BaseDocument,
    pub boxes: &'a mut Boxes,
    pub images: &'a Images,
    /// Boxes that have lost their parent. Those that get no new one are freed at the end.
    pub orphans: Vec<BoxId>,
}

fn text_item(text: &str, node: Option<NodeId>, style: &Style) -> Item {
    let is_blank = match style.clone_white_space_collapse() {
        white_space_collapse::T::Collapse => text.trim_ascii().is_empty(),
        white_space_collapse::T::PreserveBreaks => text.trim_ascii().is_empty() && !text.contains('\n'),
        _ => text.is_empty(),
    };
    Item::Text { text: text.to_owned(), node, is_blank }
}

/// The legend that stands in a fieldset's border.
fn legend_of(fieldset: &Node) -> Option<&Node> {
    let is_in_flow = |style: Style| !style.clone_display().is_none() && Level::of(&style, false) == Level::Block;
    children(Some(fieldset).filter(|node| tag(node) == "fieldset")?)
        .find(|child| tag(child) == "legend" && styles::of(child).is_some_and(is_in_flow))
}

pub(super) fn role_of(node: &Node) -> Role {
    let parent = node.with(node.parent.unwrap_or(node.id));
    let overflows = |style: Style| style.clone_overflow_x() == Overflow::Visible;
    match tag(node) {
        _ if !parent.is_element() => Role::Root,
        "body" if tag(parent) == "html" && styles::of(parent).is_some_and(overflows) => Role::Body,
        "button" => Role::Button,
        "select" => Role::ListBox(parsed(node, "size").unwrap_or(4)),
        "fieldset" if legend_of(node).is_some() => Role::Fieldset,
        "legend" if legend_of(parent).is_some_and(|legend| legend.id == node.id) => Role::Legend,
        _ => Role::Ordinary,
    }
}

impl Builder<'_> {
    fn create(&mut self, node: NodeId, origin: Origin, style: Style, level: Level) -> BoxId {
        self.boxes.insert(LayoutBox {
            node,
            origin,
            style,
            kind: Kind::Block,
            parent: None,
            children: Vec::new(),
            runs: Vec::new(),
            fragments: Vec::new(),
            baselines: taffy::Baselines::NONE,
            top_layer: None,
            ordinal: 0,
            grid: taffy::DetailedLayoutInfo::None,
            level,
            sizing: Sizing { role: Role::Anonymous, ..Sizing::default() },
            cache: Default::default(),
            layout: taffy::Layout::new(),
            container: None,
        })
    }

    fn anonymous(&mut self, parent: BoxId, level: Level) -> BoxId {
        let LayoutBox { node, style, .. } = &self.boxes[parent];
        self.create(*node, Origin::Anonymous, style.clone(), level)
    }

    fn adopt(&mut self, parent: BoxId, child: BoxId) {
        let around = &mut self.boxes[parent];
        around.children.push(child);
        let flow =
            if matches!(around.kind, Kind::Flex | Kind::Grid) { Flow::inside(&around.style) } else { Flow::Block };
        let setting = Some((flow, around.style.writing_mode));
        let inner = &mut self.boxes[child];
        inner.parent = Some(parent);
        if inner.sizing.setting != setting {
            inner.sizing.setting = setting;
            inner.sizing.refresh(&inner.style);
            inner.cache.clear();
        }
    }

    /// Empties a box. The boxes of elements in it may be adopted again.
    fn release(&mut self, id: BoxId) {
        for child in std::mem::take(&mut self.boxes[id].children) {
            if self.boxes[child].parent == Some(id) {
                self.boxes[child].parent = None;
                self.orphans.push(child);
            }
        }
        let emptied = &mut self.boxes[id];
        emptied.runs.clear();
        emptied.fragments.clear();
        emptied.cache.clear();
    }

    /// Makes the initial containing block anew.
    pub(super) fn build_viewport(&mut self, root: &Node) {
        self.orphans.extend(self.boxes.viewport.take());
        self.boxes.order.take();
        let Some(mut style) = styles::of(root) else { return };
        // The writing mode of the page is the body's.
        style = children(root).find(|child| tag(child) == "body").and_then(styles::of).unwrap_or(style);
        let viewport = self.create(root.id, Origin::Anonymous, style.clone(), Level::Block);
        self.boxes[viewport].sizing.refresh(&style);
        let mut items = Vec::new();
        self.add_element(root, Origin::Element, &mut 0, &mut items);
        self.fill_flow(viewport, items);
        self.boxes.viewport = Some(viewport);
    }

    /// Adds what an element or one of its pseudo-elements makes. `ordinal` is the number of the last list item.
    fn add_element(&mut self, node: &Node, origin: Origin, ordinal: &mut i32, items: &mut Vec<Item>) {
        let Some(style) = self.style_of(node, origin).filter(|style| !style.clone_display().is_none()) else { return };
        if style.clone_display().is_contents() {
            for item in self.content_of(node, origin, &style, ordinal) {
                // Its text still inherits from it.
                items.push(match item {
                    Item::Text { is_blank: false, .. } => {
                        Item::Span(self.create(node.id, Origin::Anonymous, style.clone(), Level::Inline), vec![item])
                    }
                    _ => item,
                });
            }
            return;
        }
        let mut number = 0;
        if style.clone_display().is_list_item() {
            let is_reversed = node.parent.is_some_and(|list| attribute(node.with(list), "reversed").is_some());
            *ordinal = parsed(node, "value").unwrap_or(ordinal.saturating_add(if is_reversed { -1 } else { 1 }));
            number = *ordinal;
        }
        let known = self.boxes.by_node.get(&(node.id, origin)).copied();
        let id = known.unwrap_or_else(|| self.create(node.id, origin, style.clone(), Level::Block));
        let each = &mut self.boxes[id];
        let is_renumbered = std::mem::replace(&mut each.ordinal, number) != number
            && style.clone_list_style_position() == list_style_position::T::Inside;
        let is_current = known.is_some() && each.sizing.setting.is_some() && !is_renumbered;
        items.push(match is_current && !each.is_span() && !each.is_plain() {
            true => Item::Box(id),
            false => self.build(id, node, style).map_or(Item::Box(id), |content| Item::Span(id, content.0)),
        });
    }

    pub(super) fn style_of(&self, node: &Node, origin: Origin) -> Option<Style> {
        match origin {
            Origin::Before => styles::pseudo(node, &PseudoElement::Before),
            Origin::After => styles::pseudo(node, &PseudoElement::After),
            _ => styles::of(node),
        }
    }

    fn content_of(&mut self, node: &Node, origin: Origin, style: &Style, ordinal: &mut i32) -> Vec<Item> {
        if origin != Origin::Element {
            let counted = self.boxes.counted.get(&(node.id, origin)).cloned();
            return vec![text_item(&counted.unwrap_or_else(|| counters::plain_text(style)), None, style)];
        }
        if tag(node) == "br" {
            return vec![Item::Break];
        }
        let hides_text = tag(node) == "select" || (tag(node) == "details" && attribute(node, "open").is_none());
        let mut items = Vec::new();
        self.add_element(node, Origin::Before, ordinal, &mut items);
        for child in children(node) {
            match child.text_data() {
                Some(text) if !hides_text => items.push(text_item(&text.content, Some(child.id), style)),
                _ if child.is_element() => self.add_element(child, Origin::Element, ordinal, &mut items),
                _ => {}
            }
        }
        self.add_element(node, Origin::After, ordinal, &mut items);
        items
    }

    /// Gives a box its kind and its children. A span's content is returned, for the block around it to lay out.
    pub(super) fn build(&mut self, id: BoxId, node: &Node, style: Style) -> Option<SpanContent> {
        self.release(id);
        self.boxes.order.take();
        self.boxes.has_had_containers |= !style.clone_container_type().is_normal();
        let origin = self.boxes[id].origin;
        let leaf = match Replaced::generated(&style, self.images) {
            Some(image) => Some((Kind::Replaced(image), Role::Replaced)),
            None => (origin == Origin::Element).then(|| self.leaf(node, &style)).flatten(),
        };
        let each = &mut self.boxes[id];
        each.level = Level::of(&style, leaf.is_some());
        each.sizing.role = match &leaf {
            Some((_, role)) => *role,
            None if origin == Origin::Element => role_of(node),
            None => Role::Ordinary,
        };
        let layer = attribute(node, "tt-modal").or(attribute(node, "tt-popover-open"));
        each.top_layer = layer.filter(|_| origin == Origin::Element).map(|place| place.parse().unwrap_or(0));
        each.style = style.clone();
        each.sizing.refresh(&style);
        if let Some((kind, _)) = leaf {
            each.kind = kind;
            return None;
        }

        let display = style.clone_display();
        let is_span = display == Display::Inline && each.sizing.role == Role::Ordinary;
        let marker = marker::inside(&style, each.ordinal);
        let mut items = self.content_of(node, origin, &style, &mut marker::before_first(node));
        if let Some(marker) = marker {
            items.insert(0, text_item(&marker, None, &style));
        }
        match display.inside() {
            _ if is_span && items.iter().all(|item| self.is_on_a_line(item)) => {
                self.boxes[id].kind = Kind::Span;
                return Some(SpanContent(items));
            }
            _ if is_span => self.fill_split_span(id, node, items),
            DisplayInside::Flex | DisplayInside::Grid => {
                let kind = if display.inside() == DisplayInside::Flex { Kind::Flex } else { Kind::Grid };
                match self.boxes[id].sizing.role {
                    Role::Fieldset => self.fill_fieldset(id, kind, items),
                    _ => self.fill_container(id, kind, items),
                }
            }
            DisplayInside::Table => self.fill_table(id, items),
            _ if matches!(self.boxes[id].level, Level::Group | Level::Row | Level::Column) => self.fill_band(id, items),
            _ => self.fill_flow(id, items),
        }
        None
    }

    fn leaf(&self, node: &Node, style: &Style) -> Option<(Kind, Role)> {
        if let Some(replaced) = Replaced::of(node, style, self.images) {
            let role =
                if matches!(replaced.content, super::Content::Widget(_)) { Role::Control } else { Role::Replaced };
            return Some((Kind::Replaced(replaced), role));
        }
        Field::of(node).map(|field| (Kind::Field(Box::new(field)), Role::Control))
    }

    fn level(&self, item: &Item) -> Level {
        match item {
            Item::Box(id) => self.boxes[*id].level,
            _ => Level::Inline,
        }
    }

    fn is_on_a_line(&self, item: &Item) -> bool {
        matches!(self.level(item), Level::Inline | Level::Float | Level::Positioned)
    }

    /// Whether an item makes a line exist.
    fn needs_a_line(&self, item: &Item) -> bool {
        self.level(item) == Level::Inline && !matches!(item, Item::Text { is_blank: true, .. })
    }

    /// Hands each stretch of items that starts with a `stray` one, and goes on over those that `join`, to `wrap`.
    fn wrap_strays(
        &mut self,
        items: Vec<Item>,
        stray: impl Fn(&Self, &Item) -> bool,
        joins: impl Fn(&Self, &Item) -> bool,
        wrap: impl Fn(&mut Self, Vec<Item>) -> BoxId,
    ) -> Vec<Item> {
        let (mut result, mut rest) = (Vec::new(), items.into_iter().peekable());
        while let Some(item) = rest.next() {
            if !stray(self, &item) {
                result.push(item);
                continue;
            }
            let mut stretch = vec![item];
            while let Some(next) = rest.next_if(|next| stray(self, next) || joins(self, next)) {
                stretch.push(next);
            }
            result.push(Item::Box(wrap(self, stretch)));
        }
        result
    }

    fn adopt_boxes(&mut self, id: BoxId, items: Vec<Item>) {
        for item in items {
            if let Item::Box(child) = item {
                self.adopt(id, child);
            }
        }
    }

    fn fill_flow(&mut self, id: BoxId, mut items: Vec<Item>) {
        let is_blank = |_: &Self, item: &Item| matches!(item, Item::Text { is_blank: true, .. });
        items = self.wrap_strays(
            items,
            |this, item| this.level(item).is_in_table(),
            is_blank,
            |this, parts| {
                let table = this.anonymous(id, Level::Block);
                this.boxes[table].sizing.role = Role::AnonymousTable;
                this.fill_table(table, parts);
                table
            },
        );
        if items.iter().all(|item| self.is_on_a_line(item)) && items.iter().any(|item| self.needs_a_line(item)) {
            return self.fill_lines(id, items);
        }
        self.boxes[id].kind = Kind::Block;
        items = self.wrap_strays(items, Self::needs_a_line, Self::is_on_a_line, |this, line| this.wrap_lines(id, line));
        // A legend comes first, wherever it is written.
        items.sort_by_key(|item| !self.is_legend(item));
        self.adopt_boxes(id, items);
    }

    /// An inline element that holds a block becomes a block. Its lines still have the strut of the block around it.
    fn fill_split_span(&mut self, id: BoxId, node: &Node, mut items: Vec<Item>) {
        let each = &mut self.boxes[id];
        // Padding at an end makes a line exist there.
        for (is_start, index) in [(false, items.len()), (true, 0)] {
            if span_gap(each, is_start, Some(100.0)) != 0.0 {
                items.insert(index, text_item("\u{200b}", None, &each.style));
            }
        }
        (each.level, each.sizing.role) = (Level::Block, Role::SplitSpan);
        each.sizing.refresh(&each.style);
        let mut around =
            std::iter::successors(Some(node), |inner| Some(inner.with(inner.parent?))).filter_map(styles::of);
        let is_block = |style: &Style| style.clone_display() != Display::Inline && !style.clone_display().is_contents();
        let strut = around.find(is_block).unwrap_or_else(|| each.style.clone());
        let items = self.wrap_strays(items, Self::needs_a_line, Self::is_on_a_line, |this, line| {
            let block = this.create(node.id, Origin::Anonymous, strut.clone(), Level::Block);
            let span = this.anonymous(id, Level::Inline);
            this.fill_lines(block, vec![Item::Span(span, line)]);
            block
        });
        self.fill_flow(id, items);
    }

    fn is_legend(&self, item: &Item) -> bool {
        matches!(item, Item::Box(child) if self.boxes[*child].sizing.role == Role::Legend)
    }

    fn fill_fieldset(&mut self, id: BoxId, kind: Kind, items: Vec<Item>) {
        let (mut parts, rest): (Vec<Item>, _) = items.into_iter().partition(|item| self.is_legend(item));
        let content = self.anonymous(id, Level::Block);
        self.boxes[content].sizing.role = Role::FieldsetContent;
        self.fill_container(content, kind, rest);
        parts.push(Item::Box(content));
        self.boxes[id].kind = Kind::Block;
        self.adopt_boxes(id, parts);
    }

    fn wrap_lines(&mut self, parent: BoxId, items: Vec<Item>) -> BoxId {
        let block = self.anonymous(parent, Level::Block);
        self.fill_lines(block, items);
        block
    }

    fn fill_lines(&mut self, id: BoxId, items: Vec<Item>) {
        let mut pieces = Vec::new();
        self.boxes[id].kind = Kind::Block;
        self.flatten(id, items, &mut pieces);
        self.boxes[id].kind = Kind::Lines(Box::new(Lines::new(pieces)));
    }

    fn flatten(&mut self, owner: BoxId, items: Vec<Item>, pieces: &mut Vec<Piece>) {
        for item in items {
            match item {
                Item::Text { text, node, .. } => pieces.push(Piece::Text { text, node, owner }),
                Item::Break => pieces.push(Piece::Break(owner)),
                Item::Box(child) => {
                    self.adopt(owner, child);
                    pieces.push(Piece::Box(child));
                }
                Item::Span(span, content) => {
                    self.boxes[span].kind = Kind::Span;
                    self.adopt(owner, span);
                    pieces.push(Piece::Open(span));
                    self.flatten(span, content, pieces);
                    pieces.push(Piece::Close(span));
                }
            }
        }
    }

    fn fill_container(&mut self, id: BoxId, kind: Kind, mut items: Vec<Item>) {
        self.boxes[id].kind = kind;
        let is_text = |_: &Self, item: &Item| !matches!(item, Item::Box(_));
        let is_ink = |_: &Self, item: &Item| match item {
            Item::Text { text, .. } => !text.trim_ascii().is_empty(),
            _ => !matches!(item, Item::Box(_)),
        };
        items = self.wrap_strays(items, is_ink, is_text, |this, line| this.wrap_lines(id, line));
        items.sort_by_key(|item| match item {
            Item::Box(child) if !self.boxes[*child].is_anonymous() => self.boxes[*child].style.clone_order(),
            _ => 0,
        });
        self.adopt_boxes(id, items);
    }

    /// Puts an anonymous box of one level around the children that a part of a table cannot hold as they are.
    fn fill_part(&mut self, id: BoxId, items: Vec<Item>, holds: &[Level], wrapper: Level) {
        let is_text = |_: &Self, item: &Item| matches!(item, Item::Text { .. });
        let is_stray = |this: &Self, item: &Item| match item {
            Item::Text { text, .. } => !text.trim_ascii().is_empty(),
            _ => this.level(item) != Level::Positioned && !holds.contains(&this.level(item)),
        };
        let items = self.wrap_strays(items, is_stray, is_text, |this, content| {
            let part = this.anonymous(id, wrapper);
            match wrapper {
                Level::Cell => this.fill_flow(part, content),
                _ => this.fill_band(part, content),
            }
            part
        });
        self.adopt_boxes(id, items);
    }

    fn fill_table(&mut self, id: BoxId, items: Vec<Item>) {
        self.boxes[id].kind = Kind::Table(None);
        self.fill_part(id, items, &[Level::Caption, Level::Column, Level::Group], Level::Group);
    }

    fn fill_band(&mut self, id: BoxId, items: Vec<Item>) {
        self.boxes[id].kind = Kind::Band;
        match self.boxes[id].level {
            Level::Group => self.fill_part(id, items, &[Level::Row], Level::Row),
            Level::Row => self.fill_part(id, items, &[Level::Cell], Level::Cell),
            _ => {
                // What else a column group holds is not shown, but has to have a parent to be freed with.
                let (columns, rest): (Vec<Item>, _) =
                    items.into_iter().partition(|item| self.level(item) == Level::Column);
                self.adopt_boxes(id, columns);
                let unseen = self.wrap_lines(id, rest);
                self.orphans.push(unseen);
            }
        }
    }
}

/// What an inline element holds.
pub(super) struct SpanContent(Vec<Item>);
