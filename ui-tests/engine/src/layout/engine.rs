//! Lays the boxes out: Taffy's view of the tree, and the choice of an algorithm for each box.

use style::Atom;
use style::values::computed::{Contain, ContainerType};
use taffy::{
    AvailableSpace, BlockContext, ContainingBlockClaims, DetailedGridInfo, DetailedLayoutInfo, Layout,
    LayoutBlockContainer, LayoutContainingBlock, LayoutFlexboxContainer, LayoutGridContainer, LayoutInput,
    LayoutOutput, LayoutPartialTree, NodeId, OofCandidate, OofCandidates, OofPositioningArea, Point, Position,
    RequestedAxis, RunMode, Size, SizingMode, TraversePartialTree,
};

use super::build::Level;
use super::sizing::{Bounds, Flow, Role, TaffyStyle, calc};
use super::{BoxId, Boxes, Kind};
use crate::text::Fonts;

impl From<BoxId> for NodeId {
    fn from(id: BoxId) -> Self {
        Self::from(u64::from(id.0))
    }
}

impl From<NodeId> for BoxId {
    fn from(id: NodeId) -> Self {
        Self(u64::from(id) as u32)
    }
}

pub(super) struct Pass<'a> {
    pub doc: &'a blitz_dom::BaseDocument,
    pub boxes: &'a mut Boxes,
    pub fonts: &'a mut Fonts,
    pub viewport: Size<f32>,
    /// How many boxes have had their content placed.
    placed: usize,
}

/// A request for a box's layout in which nothing is known.
pub(super) const OPEN: LayoutInput = LayoutInput { run_mode: RunMode::PerformLayout, ..LayoutInput::HIDDEN };

impl Boxes {
    /// Lays out what has changed, for a viewport of a size. Returns whether there was any such thing.
    pub fn lay_out(&mut self, doc: &blitz_dom::BaseDocument, fonts: &mut Fonts, viewport: Size<f32>) -> bool {
        let Some(id) = self.viewport else { return false };
        let size = if self[id].style.writing_mode.is_vertical() { viewport.transpose() } else { viewport };
        let (known, available_space) = (size.map(Some), size.map(AvailableSpace::Definite));
        let inputs = LayoutInput { known_dimensions: known, parent_size: known, available_space, ..OPEN };
        let mut pass = Pass { doc, boxes: self, fonts, viewport, placed: 0 };
        let (output, has_changed) = (pass.compute(id, inputs), pass.placed > 0);
        self[id].layout = Layout { size, scrollable_overflow_rect: output.scrollable_overflow_rect, ..Layout::new() };
        has_changed
    }
}

impl Pass<'_> {
    pub fn compute(&mut self, id: BoxId, inputs: LayoutInput) -> LayoutOutput {
        self.compute_block_child_layout(id.into(), inputs, None)
    }

    /// The width of a box's border box in an amount of space.
    pub fn measure_width(&mut self, id: BoxId, width: AvailableSpace, sizing_mode: SizingMode) -> f32 {
        let available_space = Size { width, height: AvailableSpace::MaxContent };
        let (run_mode, axis) = (RunMode::ComputeSize, RequestedAxis::Horizontal);
        self.compute(id, LayoutInput { run_mode, axis, sizing_mode, available_space, ..OPEN }).size.width
    }

    /// Lays out a box whose lines run across those of its parent.
    fn compute_turned(&mut self, id: BoxId, inputs: LayoutInput) -> LayoutOutput {
        let mut turned = inputs.transpose();
        let sizing = &self.boxes[id].sizing;
        let (size, is_in_flow) = (sizing.own.size, !sizing.own.position.is_out_of_flow());
        if size.height.is_auto() && is_in_flow && sizing.setting.is_some_and(|(flow, _)| flow == Flow::Block) {
            turned.known_dimensions.height = None;
        }
        if turned.known_dimensions.width.is_none() && size.width.is_auto() {
            let side = if self.boxes[id].style.writing_mode.is_vertical() {
                self.viewport.height
            } else {
                self.viewport.width
            };
            let room = turned.available_space.width.into_option().or(turned.parent_size.width).unwrap_or(side);
            let [min, max] = [AvailableSpace::MinContent, AvailableSpace::MaxContent].map(|width| {
                let available_space = Size { width, ..turned.available_space };
                let probe = LayoutInput { run_mode: RunMode::ComputeSize, available_space, ..turned };
                self.compute_upright(id, probe, None).size.width
            });
            turned.known_dimensions.width = Some(room.min(max).max(min));
        }
        let mut output = self.compute_upright(id, turned, None).transpose();
        for candidate in output.oof_candidates.as_mut_slice() {
            let Point { x, y } = candidate.static_position;
            candidate.static_position = Point { x: y, y: x };
        }
        output
    }

    /// Under size containment, a box is as large as it would be if it were empty.
    fn contain(&self, id: BoxId, inputs: &mut LayoutInput) {
        let each = &self.boxes[id];
        let (contain, container) = (each.style.clone_contain(), each.style.clone_container_type());
        let block = contain.contains(Contain::BLOCK_SIZE) || container.contains(ContainerType::SIZE);
        let inline = block || contain.contains(Contain::INLINE_SIZE) || container.contains(ContainerType::INLINE_SIZE);
        if inline && !each.is_plain() && matches!(each.kind, Kind::Block | Kind::Flex | Kind::Grid | Kind::Lines(_)) {
            let bounds = Bounds::new(&each.sizing.own, inputs);
            inputs.known_dimensions.width = Some(bounds.width_around(0.0));
            if block {
                inputs.known_dimensions.height = Some(bounds.height_around(0.0));
            }
        }
    }

    fn compute_upright(
        &mut self,
        id: BoxId,
        mut inputs: LayoutInput,
        context: Option<&mut BlockContext>,
    ) -> LayoutOutput {
        self.contain(id, &mut inputs);
        self.resolve_limits(id, &inputs);
        let each = &self.boxes[id];
        let context = context.filter(|_| each.sizing.own.display == taffy::Display::Block && !each.is_scroller());
        let mut output = match each.kind {
            Kind::Block => {
                self.space_legend(id);
                taffy::compute_block_layout(self, id.into(), inputs, context)
            }
            Kind::Flex => taffy::compute_flexbox_layout(self, id.into(), inputs),
            Kind::Grid => {
                // Taffy would squeeze the rows into the height that is available, as is right only for columns.
                if inputs.available_space.height.is_definite() {
                    inputs.available_space.height = AvailableSpace::MaxContent;
                }
                taffy::compute_grid_layout(self, id.into(), inputs)
            }
            Kind::Lines(_) => self.compute_lines(id, inputs, context),
            Kind::Table(_) => self.compute_table(id, inputs),
            Kind::Replaced(_) => self.compute_replaced(id, inputs),
            Kind::Field(_) => self.compute_field(id, inputs),
            Kind::Span | Kind::Band => LayoutOutput::HIDDEN,
        };
        if inputs.run_mode == RunMode::PerformLayout {
            if matches!(self.boxes[id].kind, Kind::Block) && output.baselines.first.is_some() {
                output.baselines.last = self.last_baseline(id);
            }
            self.boxes[id].baselines = output.baselines;
            if let Some(area) = output.oof_positioning_area {
                self.place_positioned(id, area, &mut output);
            }
        }
        output
    }

    /// Taffy gives a block only its first baseline.
    fn last_baseline(&self, block: BoxId) -> Option<f32> {
        let children = self.boxes[block].children.iter().rev().map(|child| &self.boxes[*child]);
        children.filter(|child| child.level == Level::Block && child.sizing.outer.is_none()).find_map(|child| {
            let own = match child.kind {
                Kind::Block | Kind::Lines(_) if child.is_scroller() => {
                    child.layout.size.height + child.layout.margin.bottom
                }
                Kind::Block | Kind::Lines(_) => child.baselines.last?,
                Kind::Table(_) => return None,
                _ => child.baselines.first?,
            };
            Some(child.layout.location.y + own)
        })
    }

    /// A fieldset's top padding lies under its legend.
    fn space_legend(&mut self, id: BoxId) {
        let fieldset = &self.boxes[id];
        let Some(&legend) = fieldset.children.first().filter(|_| fieldset.sizing.role == Role::Fieldset) else {
            return;
        };
        let padding = super::style::resolve(&fieldset.style.get_padding().padding_top.0, 0.0) as f32;
        let margin = stylo_taffy::convert::margin(&self.boxes[legend].style.get_margin().margin_bottom);
        let margin = taffy::ResolveOrZero::resolve_or_zero(margin, None, calc);
        self.boxes[legend].sizing.own.margin.bottom = taffy::LengthPercentageAuto::length(margin + padding);
    }

    /// Lays out those of the absolute and fixed boxes in `output` whose containing block is the box.
    pub fn place_positioned(&mut self, id: BoxId, area: OofPositioningArea, output: &mut LayoutOutput) {
        let is_viewport = self.boxes.viewport == Some(id);
        let claims = if is_viewport { Some(ContainingBlockClaims::ALL) } else { self.boxes[id].sizing.claims };
        let Some(claims) = claims.filter(|claims| claims.absolute && !output.oof_candidates.is_empty()) else { return };
        let direction = self.boxes[id].sizing.own.direction;
        let candidates = std::mem::replace(&mut output.oof_candidates, OofCandidates::new());
        let (passing, candidates): (Vec<OofCandidate>, Vec<OofCandidate>) =
            candidates.iter().partition(|each| !is_viewport && self.boxes[each.node.into()].top_layer.is_some());
        passing.into_iter().for_each(|each| output.oof_candidates.push(each));
        // What is fixed to the viewport does not make it scroll.
        let (fixed, others): (Vec<OofCandidate>, Vec<OofCandidate>) =
            candidates.iter().partition(|each| is_viewport && each.position == Position::Fixed);
        for (candidates, scrolls) in [(others, true), (fixed, false)] {
            let mut result = taffy::compute_oof_layout_for_area(self, id.into(), &candidates, area, direction, claims);
            self.add_hoisted_children(id.into(), &result.hoisted);
            output.oof_candidates.append(&mut result.unclaimed);
            if scrolls {
                output.scrollable_overflow_rect =
                    output.scrollable_overflow_rect.union(result.scrollable_overflow_rect);
            }
        }
    }

    fn own(&self, id: NodeId) -> &TaffyStyle {
        &self.boxes[id.into()].sizing.own
    }

    fn as_child(&self, id: NodeId) -> &TaffyStyle {
        self.boxes[id.into()].sizing.as_child()
    }
}

/// The padding box of a box, as the area for its positioned descendants.
pub(super) fn padding_area(size: Size<f32>, border: taffy::Rect<f32>) -> OofPositioningArea {
    OofPositioningArea { size: size - border.sum_axes(), offset: Point { x: border.left, y: border.top } }
}

/// A positioned box that would be at a point if it were in the flow.
pub(super) fn candidate(id: BoxId, position: Position, at: Point<f32>, is_rtl: bool) -> OofCandidate {
    use taffy::{AxisStaticEdge, AxisStaticPosition};
    let x = AxisStaticPosition::from_edge(at.x, if is_rtl { AxisStaticEdge::End } else { AxisStaticEdge::Start });
    let static_position = Point { x, y: AxisStaticPosition::from_edge(at.y, AxisStaticEdge::Start) };
    OofCandidate { node: id.into(), order: 0, position, static_position }
}

impl TraversePartialTree for Pass<'_> {
    type ChildIter<'a>
        = std::iter::Map<std::iter::Copied<std::slice::Iter<'a, BoxId>>, fn(BoxId) -> NodeId>
    where
        Self: 'a;

    fn child_ids(&self, id: NodeId) -> Self::ChildIter<'_> {
        self.boxes[id.into()].children.iter().copied().map(NodeId::from as fn(BoxId) -> NodeId)
    }

    fn child_count(&self, id: NodeId) -> usize {
        self.boxes[id.into()].children.len()
    }

    fn get_child_id(&self, id: NodeId, index: usize) -> NodeId {
        self.boxes[id.into()].children[index].into()
    }
}

impl LayoutPartialTree for Pass<'_> {
    type CoreContainerStyle<'a>
        = &'a TaffyStyle
    where
        Self: 'a;
    type CustomIdent = Atom;

    fn get_core_container_style(&self, id: NodeId) -> &TaffyStyle {
        self.own(id)
    }

    fn resolve_calc_value(&self, value: *const (), basis: f32) -> f32 {
        calc(value, basis)
    }

    fn set_unrounded_layout(&mut self, id: NodeId, layout: &Layout) {
        self.boxes[id.into()].layout = *layout;
    }

    fn compute_child_layout(&mut self, id: NodeId, inputs: LayoutInput) -> LayoutOutput {
        self.compute(id.into(), inputs)
    }
}

impl LayoutContainingBlock for Pass<'_> {
    type OofItemStyle<'a>
        = &'a TaffyStyle
    where
        Self: 'a;

    fn get_oof_item_style(&self, id: NodeId) -> &TaffyStyle {
        self.as_child(id)
    }

    /// Each box knows its container, and no container lists its boxes.
    fn clear_hoisted_children(&mut self, _: NodeId) {}

    fn add_hoisted_children(&mut self, id: NodeId, hoisted: &[NodeId]) {
        for child in hoisted {
            self.boxes[(*child).into()].container = Some(id.into());
        }
    }

    fn get_detailed_layout_info(&self, id: NodeId) -> &DetailedLayoutInfo<Atom> {
        let each = &self.boxes[id.into()];
        if matches!(each.kind, Kind::Grid) { &each.grid } else { &DetailedLayoutInfo::None }
    }
}

impl LayoutBlockContainer for Pass<'_> {
    type BlockContainerStyle<'a>
        = &'a TaffyStyle
    where
        Self: 'a;
    type BlockItemStyle<'a>
        = &'a TaffyStyle
    where
        Self: 'a;

    fn get_block_container_style(&self, id: NodeId) -> &TaffyStyle {
        self.own(id)
    }

    fn get_block_child_style(&self, id: NodeId) -> &TaffyStyle {
        self.as_child(id)
    }

    fn compute_block_child_layout(
        &mut self,
        id: NodeId,
        inputs: LayoutInput,
        mut context: Option<&mut BlockContext<'_>>,
    ) -> LayoutOutput {
        // The cache knows nothing of floats: neither those beside a box, nor those that it has to place again.
        let meets_floats =
            |context: &Option<&mut BlockContext>| context.as_ref().is_some_and(|it| it.has_active_floats(0.0));
        let each = &self.boxes[id.into()];
        if let Some(output) = each.cache.get(&inputs).filter(|_| !meets_floats(&context)) {
            return output;
        }
        let placed_before = self.placed;
        self.placed += usize::from(inputs.run_mode == RunMode::PerformLayout);
        let is_vertical = each.style.writing_mode.is_vertical();
        let output = match each.sizing.setting.is_some_and(|(_, around)| around.is_vertical() != is_vertical) {
            true => self.compute_turned(id.into(), inputs),
            false => self.compute_upright(id.into(), inputs, context.as_deref_mut()),
        };
        let cache = &mut self.boxes[id.into()].cache;
        // To measure a box, some of its content may have been laid out, and so moved.
        if self.placed != placed_before {
            cache.forget_layout();
        }
        match meets_floats(&context) {
            true => cache.clear(),
            false => cache.store(&inputs, output.clone()),
        }
        output
    }
}

impl LayoutFlexboxContainer for Pass<'_> {
    type FlexboxContainerStyle<'a>
        = &'a TaffyStyle
    where
        Self: 'a;
    type FlexboxItemStyle<'a>
        = &'a TaffyStyle
    where
        Self: 'a;

    fn get_flexbox_container_style(&self, id: NodeId) -> &TaffyStyle {
        self.own(id)
    }

    fn get_flexbox_child_style(&self, id: NodeId) -> &TaffyStyle {
        self.as_child(id)
    }
}

impl LayoutGridContainer for Pass<'_> {
    type GridContainerStyle<'a>
        = &'a TaffyStyle
    where
        Self: 'a;
    type GridItemStyle<'a>
        = &'a TaffyStyle
    where
        Self: 'a;

    fn get_grid_container_style(&self, id: NodeId) -> &TaffyStyle {
        self.own(id)
    }

    fn get_grid_child_style(&self, id: NodeId) -> &TaffyStyle {
        self.as_child(id)
    }

    fn set_detailed_grid_info(&mut self, id: NodeId, info: DetailedGridInfo<Atom>) {
        self.boxes[id.into()].grid = DetailedLayoutInfo::Grid(Box::new(info));
    }
}
