//! From a box's computed style to the style that Taffy lays it out by.

use style::Atom;
use style::computed_values::flex_direction;
use style::properties::ComputedValues;
use style::values::computed::{AlignmentBaseline, BaselineShift};
use style::values::generics::box_::BaselineShiftKeyword;
use style::values::specified::box_::DisplayInside;
use stylo_taffy::{StyleFlags, TaffyStyloStyle, WritingMode, WritingModeExt, convert};
use taffy::{
    AlignContent, AlignContentKeyword, BlockContainerStyle, BlockItemStyle, BoxSizing, ContainingBlockClaims,
    CoreStyle, Dimension, Display, FlexboxContainerStyle, FlexboxItemStyle, GridContainerStyle, GridItemStyle,
    LayoutInput, MaybeMath, MaybeResolve, OofItemStyle, Overflow, Point, Rect, ResolveOrZero, Size, SizingMode,
};

pub type TaffyStyle = taffy::Style<Atom>;

/// The boxes that HTML or CSS size in a way of their own.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Ordinary,
    Anonymous,
    AnonymousTable,
    /// An inline element that holds a block.
    SplitSpan,
    Root,
    /// A body whose overflow has gone to the viewport.
    Body,
    Button,
    Replaced,
    /// A field or a widget, which a grid stretches.
    Control,
    /// A `<select>` that shows this many rows.
    ListBox(u16),
    /// One whose legend stands in its top border.
    Fieldset,
    Legend,
    /// The anonymous flex box or grid that holds all of such a fieldset but its legend.
    FieldsetContent,
}

/// The layout of the box that holds a box.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Flow {
    #[default]
    Block,
    Row,
    Column,
    Grid,
}

impl Flow {
    pub fn inside(style: &ComputedValues) -> Self {
        match (style.clone_display().inside(), style.clone_flex_direction()) {
            (DisplayInside::Flex, flex_direction::T::Row | flex_direction::T::RowReverse) => Self::Row,
            (DisplayInside::Flex, _) => Self::Column,
            (DisplayInside::Grid, _) => Self::Grid,
            _ => Self::Block,
        }
    }
}

/// The styles point into the `calc()` values of the box's computed style, so they are replaced along with that.
#[derive(Default)]
pub struct Sizing {
    pub role: Role,
    /// The flow and writing mode around the box, once it has a parent.
    pub setting: Option<(Flow, WritingMode)>,
    pub own: TaffyStyle,
    /// The style in the parent's axes, where those are not the box's own.
    pub outer: Option<Box<TaffyStyle>>,
    pub claims: Option<ContainingBlockClaims>,
}

pub fn calc(value: *const (), basis: f32) -> f32 {
    convert::resolve_calc_value(value, basis)
}

fn converted(style: &ComputedValues, flow: Flow, axes: WritingMode) -> TaffyStyle {
    let mut result = convert::to_taffy_style_in(style, axes);
    let mut view = TaffyStyloStyle::new_in(style, StyleFlags::empty(), axes);
    view.align_axis_is_inline = flow == Flow::Column;
    result.direction = CoreStyle::direction(&view);
    (result.align_self, result.justify_self) = match flow {
        _ if result.position.is_out_of_flow() => (OofItemStyle::align_self(&view), OofItemStyle::justify_self(&view)),
        Flow::Row | Flow::Column => (FlexboxItemStyle::align_self(&view), None),
        Flow::Grid => (GridItemStyle::align_self(&view), GridItemStyle::justify_self(&view)),
        Flow::Block => (BlockItemStyle::align_self(&view), BlockItemStyle::justify_self(&view)),
    };
    match result.display {
        Display::Flex => result.justify_content = FlexboxContainerStyle::justify_content(&view),
        Display::Grid => {
            result.justify_content = GridContainerStyle::justify_content(&view);
            result.justify_items = GridContainerStyle::justify_items(&view);
            result.align_items = GridContainerStyle::align_items(&view);
        }
        _ => result.justify_items = BlockContainerStyle::justify_items(&view),
    }
    result
}

fn cell_alignment(style: &ComputedValues) -> Option<AlignContent> {
    match (style.clone_alignment_baseline(), style.clone_baseline_shift()) {
        (AlignmentBaseline::Middle, _) => Some(AlignContent::SAFE_CENTER),
        (_, BaselineShift::Keyword(BaselineShiftKeyword::Bottom)) => Some(AlignContent::END),
        _ => None,
    }
}

/// The part of a style that says how a flex box or a grid lays out its items.
fn container_only(all: TaffyStyle) -> TaffyStyle {
    let plain = TaffyStyle::default();
    TaffyStyle {
        size: plain.size,
        min_size: plain.min_size,
        max_size: plain.max_size,
        aspect_ratio: None,
        margin: plain.margin,
        border: plain.border,
        padding: plain.padding,
        position: taffy::Position::Static,
        float: plain.float,
        clear: plain.clear,
        overflow: plain.overflow,
        justify_self: None,
        ..all
    }
}

fn styled(style: &ComputedValues, role: Role, flow: Flow, axes: WritingMode) -> TaffyStyle {
    if matches!(role, Role::Anonymous | Role::AnonymousTable | Role::SplitSpan) {
        let mut plain = TaffyStyle { display: Display::Block, ..TaffyStyle::default() };
        plain.direction = axes.direction_of(style.writing_mode);
        plain.text_align = BlockContainerStyle::text_align(&TaffyStyloStyle::new_in(style, StyleFlags::empty(), axes));
        plain.item_is_table = role == Role::AnonymousTable;
        if role == Role::SplitSpan {
            plain.position = convert::position(style.clone_position());
            plain.inset = convert::inset_rect(style);
        }
        return plain;
    }
    let mut result = converted(style, flow, axes);
    if role == Role::FieldsetContent {
        return container_only(result);
    }
    let inside = style.clone_display().inside();
    let is_flow = matches!(inside, DisplayInside::Flow | DisplayInside::FlowRoot);
    let is_unaligned = result.align_content.keyword() == AlignContentKeyword::Normal;
    let shrinks = flow == Flow::Block && result.size.width.is_auto() && !result.position.is_out_of_flow();
    if inside == DisplayInside::TableCell {
        // The table reads a cell's sizes, and then gives it one.
        (result.size, result.min_size, result.max_size) = (Size::auto(), Size::auto(), Size::auto());
        (result.margin, result.display) = (Rect::zero(), Display::FlowRoot);
        result.align_content = cell_alignment(style).filter(|_| is_unaligned).unwrap_or(result.align_content);
    }
    match role {
        Role::Root | Role::Body => result.overflow = Point { x: Overflow::Visible, y: Overflow::Visible },
        Role::Button | Role::Legend | Role::ListBox(_) if shrinks => result.size.width = Dimension::fit_content(),
        _ => {}
    }
    match role {
        Role::Button if is_flow && is_unaligned => result.align_content = AlignContent::SAFE_CENTER,
        Role::Replaced => (result.item_is_replaced, result.item_is_compressible_replaced) = (true, true),
        Role::Control => result.item_is_compressible_replaced = true,
        Role::Fieldset => {
            (result.border.top, result.padding.top) = (taffy::style_helpers::zero(), taffy::style_helpers::zero())
        }
        Role::ListBox(rows) if result.size.height.is_auto() => {
            let row = (style.get_font().font_size.used_size.0.px() * 1.2).round() + 1.0;
            result.size.height = Dimension::length(f32::from(rows) * row + 2.0);
        }
        _ => {}
    }
    let is_container = !style.clone_container_type().is_normal();
    if role == Role::Fieldset && !is_flow {
        (result.display, result.align_content) = (Display::FlowRoot, AlignContent::NORMAL);
        result.justify_items = taffy::AlignItems::NORMAL;
    }
    if is_flow && (is_container || !matches!(role, Role::Ordinary | Role::Body)) {
        result.display = Display::FlowRoot;
    }
    result
}

impl Sizing {
    pub fn refresh(&mut self, style: &ComputedValues) {
        let (flow, around) = self.setting.unwrap_or((Flow::Block, style.writing_mode));
        let is_turned = around.is_vertical() != style.writing_mode.is_vertical();
        self.own = styled(style, self.role, flow, style.writing_mode);
        self.outer = (is_turned || around.is_vertical_lr() != style.writing_mode.is_vertical_lr()).then(|| {
            let mut outer = styled(style, self.role, flow, around);
            if outer.display == Display::Block {
                outer.display = Display::FlowRoot;
            }
            Box::new(outer)
        });
        let is_anonymous = matches!(self.role, Role::Anonymous | Role::AnonymousTable | Role::FieldsetContent);
        self.claims = (!is_anonymous).then(|| convert::containing_block_claims(style));
    }

    pub fn as_child(&self) -> &TaffyStyle {
        self.outer.as_deref().unwrap_or(&self.own)
    }
}

/// What a box's style and its parent say of its border box, before its content is looked at.
pub struct Bounds {
    pub padding: Rect<f32>,
    pub border: Rect<f32>,
    pub size: Size<Option<f32>>,
    pub min: Size<Option<f32>>,
    pub max: Size<Option<f32>>,
}

impl Bounds {
    pub fn new(style: &TaffyStyle, inputs: &LayoutInput) -> Self {
        let basis = inputs.parent_size;
        let padding = style.padding.resolve_or_zero(basis.width, calc);
        let border = style.border.resolve_or_zero(basis.width, calc);
        let edges = (padding + border).sum_axes();
        let extra = if style.box_sizing == BoxSizing::ContentBox { edges } else { Size::ZERO };
        let (mut size, mut min, mut max) = (Size::NONE, Size::NONE, Size::NONE);
        if inputs.sizing_mode == SizingMode::InherentSize {
            min = style.min_size.maybe_resolve(basis, calc).maybe_add(extra);
            max = style.max_size.maybe_resolve(basis, calc).maybe_add(extra);
            size = style.size.maybe_resolve(basis, calc).maybe_add(extra).maybe_clamp(min, max);
        }
        Self { padding, border, size: inputs.known_dimensions.or(size).maybe_max(edges), min, max }
    }

    pub fn edges(&self) -> Rect<f32> {
        self.padding + self.border
    }

    pub fn width_around(&self, content: f32) -> f32 {
        let edges = self.edges().horizontal_axis_sum();
        self.size.width.unwrap_or((content + edges).maybe_clamp(self.min.width, self.max.width).max(edges))
    }

    pub fn height_around(&self, content: f32) -> f32 {
        let edges = self.edges().vertical_axis_sum();
        self.size.height.unwrap_or((content + edges).maybe_clamp(self.min.height, self.max.height).max(edges))
    }
}
