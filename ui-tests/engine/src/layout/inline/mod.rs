//! Lays out a block of lines: sizes its inline boxes, and breaks its lines around floats.
//! <https://drafts.csswg.org/css-inline-3/#model>

mod settle;

use parley::{AlignmentOptions, BreakReason, IndentOptions, YieldData};
use rustc_hash::FxHashMap;
use style::Zero;
use style::values::computed::BaselineSource;
use taffy::{
    AlignContentKeyword, AvailableSpace, Baselines, BlockContext, BlockFormattingContext, Clear, Dimension, Display,
    Float, FloatDirection, Layout, LayoutInput, LayoutOutput, MaybeResolve, Point, Rect, RequestedAxis, ResolveOrZero,
    RunMode, Size, SizingMode,
};

use super::build::Level;
use super::engine::{OPEN, Pass, padding_area};
use super::lines::{Lines, Piece, span_gap};
use super::sizing::{Bounds, Role, calc};
use super::style::{carried, resolve};
use super::{BoxId, Kind};
use crate::text::{self, Shaped};

/// Sums of `f32` widths differ by a hair with their order, which must not wrap a line that was measured to fit.
const SLACK: f32 = 1.0 / 256.0;

/// A box on a line, or a float, once it has been laid out.
struct Atom {
    output: LayoutOutput,
    margin: Rect<f32>,
    /// A float's margin box, in the block's content box.
    floated_to: Option<Point<f32>>,
}

/// The lines of a block, broken for a width.
struct Broken {
    shaped: Box<Shaped>,
    atoms: FxHashMap<BoxId, Atom>,
    /// The block's content box.
    room: Size<Option<f32>>,
    /// How many lines show.
    count: usize,
    /// Whether `line-clamp` hides some.
    is_clamped: bool,
}

impl Pass<'_> {
    pub(super) fn compute_lines(
        &mut self,
        id: BoxId,
        inputs: LayoutInput,
        context: Option<&mut BlockContext>,
    ) -> LayoutOutput {
        let Kind::Lines(lines) = &mut self.boxes[id].kind else { return LayoutOutput::HIDDEN };
        let mut lines = std::mem::take(&mut **lines);
        if lines.shaped.is_none() {
            lines.shaped = Some(Box::new(lines.shape(self, id)));
        }
        let output = match context {
            Some(context) => self.flow_lines(id, &mut lines, inputs, context),
            None => self.flow_lines(id, &mut lines, inputs, &mut BlockFormattingContext::new().root_block_context()),
        };
        if let Kind::Lines(place) = &mut self.boxes[id].kind {
            **place = lines;
        }
        output
    }

    /// The width of a box's border box when it shrinks to fit some room, or `None` if its style states one.
    fn fitted_width(&mut self, id: BoxId, room: f32) -> Option<f32> {
        let style = self.boxes[id].sizing.as_child();
        let (width, bounds) = (
            style.size.width,
            Bounds::new(style, &LayoutInput { parent_size: Size { width: Some(room), height: None }, ..OPEN }),
        );
        let room = (room - style.margin.resolve_or_zero(Some(room), calc).horizontal_axis_sum()).max(0.0);
        let has_own_way = !matches!(self.boxes[id].kind, Kind::Block | Kind::Flex | Kind::Grid | Kind::Lines(_));
        if bounds.size.width.is_some() || style.aspect_ratio.is_some() || (has_own_way && width != Dimension::stretch())
        {
            return None;
        }
        let mut measure = |space| self.measure_width(id, space, SizingMode::ContentSize);
        let fitted = match width {
            _ if width == Dimension::stretch() => room,
            _ if width == Dimension::min_content() => measure(AvailableSpace::MinContent),
            _ => match measure(AvailableSpace::MaxContent) {
                most if most <= room || width == Dimension::max_content() => most,
                _ => room.max(measure(AvailableSpace::MinContent)),
            },
        };
        Some(bounds.width_around(fitted - bounds.edges().horizontal_axis_sum()))
    }

    /// The width of a box's margin box under a min-content or a max-content constraint.
    fn contribution(&mut self, id: BoxId, mut space: AvailableSpace) -> f32 {
        let style = self.boxes[id].sizing.as_child();
        let margin = style.margin.resolve_or_zero(None, calc).horizontal_axis_sum();
        if style.size.width == Dimension::max_content() {
            space = AvailableSpace::MaxContent;
        } else if style.size.width == Dimension::min_content() {
            space = AvailableSpace::MinContent;
        }
        self.measure_width(id, space, SizingMode::InherentSize) + margin
    }

    fn content_widths(&mut self, id: BoxId, lines: &mut Lines) -> [f32; 2] {
        let (None, Some(shaped)) = (lines.widths, &mut lines.shaped) else { return lines.widths.unwrap_or_default() };
        self.indent(id, shaped, 0.0);
        let mut widths = [0.0; 2];
        for (index, space) in [AvailableSpace::MinContent, AvailableSpace::MaxContent].into_iter().enumerate() {
            let mut floats = Vec::new();
            for inner in shaped.inline_boxes_mut() {
                inner.width = match lines.pieces[inner.id as usize] {
                    Piece::Open(span) => span_gap(&self.boxes[span], true, None),
                    Piece::Close(span) => span_gap(&self.boxes[span], false, None),
                    Piece::Box(child) if self.boxes[child].level == Level::Inline => self.contribution(child, space),
                    Piece::Box(child) if self.boxes[child].level == Level::Float => {
                        floats.push(self.contribution(child, space));
                        0.0
                    }
                    _ => 0.0,
                };
            }
            let text = shaped.calculate_content_widths();
            let width = match space {
                AvailableSpace::MinContent => floats.into_iter().fold(text.min, f32::max),
                _ => text.max + floats.into_iter().sum::<f32>(),
            };
            // Browsers lay out in 1/64 px.
            widths[index] = ((width - SLACK / 2.0) * 64.0).ceil().max(0.0) / 64.0;
        }
        *lines.widths.insert(widths)
    }

    fn indent(&self, id: BoxId, shaped: &mut Shaped, width: f32) {
        let indent = &self.boxes[id].style.get_inherited_text().text_indent;
        let options = IndentOptions { each_line: indent.each_line, hanging: indent.hanging };
        shaped.set_text_indent(resolve(&indent.length, width.into()) as f32, options);
    }

    fn lay_out_atom(&mut self, id: BoxId, room: Size<Option<f32>>) -> Atom {
        let width = room.width.unwrap_or_default();
        let margin = self.boxes[id].sizing.as_child().margin.resolve_or_zero(room.width, calc);
        let known_dimensions = Size { width: self.fitted_width(id, width), height: None };
        let space = AvailableSpace::Definite((width - margin.horizontal_axis_sum()).max(0.0));
        let available_space = Size { width: space, height: AvailableSpace::MaxContent };
        let output = self.compute(id, LayoutInput { known_dimensions, parent_size: room, available_space, ..OPEN });
        Atom { output, margin, floated_to: None }
    }

    /// The baseline by which a box stands on a line. With none, it stands on its bottom margin.
    fn inline_baseline(&self, id: BoxId, output: &LayoutOutput) -> Option<f32> {
        let each = &self.boxes[id];
        let Baselines { first, last } = output.baselines;
        let is_flow = matches!(each.kind, Kind::Block | Kind::Lines(_));
        match each.style.clone_baseline_source() {
            BaselineSource::Auto if each.sizing.role == Role::Button && is_flow => {
                let edges = Bounds::new(&each.sizing.own, &OPEN).edges();
                last.or(first).or(Some(output.size.height - edges.bottom))
            }
            BaselineSource::Auto if is_flow && each.is_scroller() => None,
            BaselineSource::Auto if is_flow => last.or(first),
            BaselineSource::Last => last.or(first),
            _ => first,
        }
    }

    /// Breaks and aligns the lines, and places the floats among them.
    fn fill_lines(
        &self,
        id: BoxId,
        lines: &Lines,
        shaped: &mut Shaped,
        atoms: &mut FxHashMap<BoxId, Atom>,
        width: f32,
        context: &mut BlockContext,
    ) {
        let mut breaker = shaped.break_lines();
        breaker.state_mut().set_layout_max_advance(width + SLACK);
        loop {
            let state = breaker.state_mut();
            let slot = context.find_content_slot(state.line_y() as f32, Clear::None, None);
            let (x, advance) = if slot.segment_id.is_some() { (slot.x, slot.width) } else { (0.0, width) };
            state.set_line_x(x);
            state.set_line_max_advance(advance.min(width) + SLACK);
            match breaker.break_next() {
                None => break,
                Some(YieldData::InlineBoxBreak(float)) => {
                    let state = breaker.state_mut();
                    if let Piece::Box(child) = lines.pieces[float.inline_box_id as usize]
                        && let Some(atom) = atoms.get_mut(&child)
                    {
                        let style = self.boxes[child].sizing.as_child();
                        let side =
                            if style.float == Float::Right { FloatDirection::Right } else { FloatDirection::Left };
                        let size = atom.output.size + atom.margin.sum_axes();
                        atom.floated_to =
                            Some(context.place_floated_box(size, state.line_y() as f32, side, style.clear, false));
                    }
                    state.append_inline_box_to_line(float.advance, f32::NEG_INFINITY, f32::NEG_INFINITY);
                }
                Some(_) => {}
            }
        }
        breaker.finish();
        shaped.align(text::alignment(&self.boxes[id].style), AlignmentOptions::default());
    }

    fn break_lines(
        &mut self,
        id: BoxId,
        lines: &mut Lines,
        room: Size<Option<f32>>,
        context: &mut BlockContext,
    ) -> Broken {
        let (mut shaped, mut atoms) = (lines.shaped.take().unwrap_or_default(), FxHashMap::default());
        let width = room.width.unwrap_or_default();
        for inner in shaped.inline_boxes_mut() {
            match lines.pieces[inner.id as usize] {
                Piece::Open(span) => inner.width = span_gap(&self.boxes[span], true, room.width),
                Piece::Close(span) => inner.width = span_gap(&self.boxes[span], false, room.width),
                Piece::Box(child) if self.boxes[child].level != Level::Positioned => {
                    let atom = self.lay_out_atom(child, room);
                    if self.boxes[child].level == Level::Inline {
                        let size = atom.output.size + atom.margin.sum_axes();
                        inner.baseline = self.inline_baseline(child, &atom.output).map(|line| line + atom.margin.top);
                        // Parley takes a line whose boxes have no height for an empty one.
                        (inner.width, inner.height) = (size.width, if size.height == 0.0 { 1e-4 } else { size.height });
                    }
                    atoms.insert(child, atom);
                }
                _ => {}
            }
        }
        self.indent(id, &mut shaped, width);

        let style = &self.boxes[id].style;
        let is_plain = shaped.inline_boxes().next().is_none()
            && style.get_inherited_text().text_indent.length.is_zero()
            && !context.has_floats();
        let request = is_plain.then(|| (width, text::alignment(style)));
        if std::mem::replace(&mut lines.broken_for, request) != request || request.is_none() {
            self.fill_lines(id, lines, &mut shaped, &mut atoms, width, context);
        }

        // A line feed at the end starts no line.
        let ends_in_feed = shaped.len() > 1
            && shaped.get(shaped.len() - 2).is_some_and(|line| line.break_reason() == BreakReason::Explicit)
            && shaped
                .get(shaped.len() - 1)
                .is_some_and(|line| line.text_range().is_empty() && line.items().next().is_none());
        let all = if lines.has_content { shaped.len() - usize::from(ends_in_feed) } else { 0 };
        let count = if all > 1 { self.line_clamp(id).map_or(all, |most| most.min(all)) } else { all };
        Broken { shaped, atoms, room, count, is_clamped: count < all }
    }

    /// The clamp of a block, or of the block whose only content it is.
    fn line_clamp(&self, id: BoxId) -> Option<usize> {
        let parent = self.boxes[id].parent.filter(|parent| self.boxes[*parent].children.len() == 1);
        let mut blocks = [id].into_iter().chain(parent).map(|block| &self.boxes[block]);
        blocks.find_map(|block| carried(&block.style, "line-clamp")?.parse().ok()).filter(|count| *count > 0)
    }

    fn flow_lines(
        &mut self,
        id: BoxId,
        lines: &mut Lines,
        inputs: LayoutInput,
        context: &mut BlockContext,
    ) -> LayoutOutput {
        let style = &self.boxes[id].sizing.own;
        let (mut bounds, ratio, align) = (Bounds::new(style, &inputs), style.aspect_ratio, style.align_content);
        let is_block = style.display == Display::Block;
        let edges = bounds.edges();
        if let (None, Some(height), Some(ratio)) = (bounds.size.width, bounds.size.height, ratio) {
            bounds.size.width = Some(bounds.width_around(height * ratio - edges.horizontal_axis_sum()));
        }
        let width = bounds.size.width.unwrap_or_else(|| {
            let [least, most] = self.content_widths(id, lines);
            bounds.width_around(match inputs.available_space.width {
                AvailableSpace::MinContent => least,
                AvailableSpace::MaxContent => most,
                AvailableSpace::Definite(room) => (room - edges.horizontal_axis_sum()).min(most).max(least),
            })
        });
        let is_sizing = inputs.run_mode != RunMode::PerformLayout;
        if is_sizing && (inputs.axis == RequestedAxis::Horizontal || bounds.size.height.is_some()) {
            return LayoutOutput::from_outer_size(Size { width, height: bounds.height_around(0.0) });
        }

        let is_root = context.is_bfc_root();
        if is_root {
            context.set_width(width);
        }
        // Percentages pass through an anonymous box.
        let own_height = bounds
            .size
            .height
            .filter(|_| inputs.known_dimensions_are_definite.height || inputs.known_dimensions.height.is_none());
        let room = Size {
            width: Some(width - edges.horizontal_axis_sum()),
            height: match self.boxes[id].is_plain() {
                true => inputs.parent_size.height,
                false => own_height.map(|height| height - edges.vertical_axis_sum()),
            },
        };
        let mut inside = context.sub_context(edges.top, [edges.left, edges.right]);
        let broken = self.break_lines(id, lines, room, &mut inside);
        let floats = inside.floated_content_height_contribution();
        context.add_child_floated_content_height_contribution(edges.top + floats);

        let shown = || broken.shaped.lines().take(broken.count);
        let text_height: f32 = shown().map(|line| line.metrics().line_height).sum();
        let content = if is_root { text_height.max(floats) } else { text_height };
        let by_ratio = ratio.map_or(0.0, |ratio| width / ratio - edges.vertical_axis_sum());
        let size = Size { width, height: bounds.height_around(content.max(by_ratio)) };
        let top = edges.top
            + match align.keyword() {
                AlignContentKeyword::Normal => 0.0,
                _ => {
                    taffy::compute_block_align_content_offset(align, size.height - edges.vertical_axis_sum() - content)
                }
            };
        let [first, last] = [shown().next(), shown().next_back()].map(|line| Some(top + line?.metrics().baseline));
        let mut output = LayoutOutput::from_outer_size(size);
        output.baselines = Baselines { first, last };
        output.margins_can_collapse_through = is_block && !is_root && size.height == 0.0 && broken.count == 0;
        if !is_sizing {
            let all = if broken.is_clamped { broken.shaped.height() } else { content };
            let bottom = top - bounds.border.top + all + bounds.padding.bottom;
            let right = broken.shaped.width() - SLACK + bounds.padding.horizontal_axis_sum();
            output.scrollable_overflow_rect = Rect { left: 0.0, top: 0.0, right, bottom };
            output.oof_positioning_area = Some(padding_area(size, bounds.border));
            self.settle(id, lines, &broken, Point { x: edges.left, y: top }, &mut output);
        }
        lines.shaped = Some(broken.shaped);
        output
    }

    /// Gives a box its place, with the offset of `position: relative`, and hands on what it leaves to the block.
    fn place_atom(
        &mut self,
        id: BoxId,
        atom: &Atom,
        corner: Point<f32>,
        room: Size<Option<f32>>,
        block: &mut LayoutOutput,
    ) {
        let (offset, each) = (self.relative_offset(id, room), &mut self.boxes[id]);
        let bounds = Bounds::new(each.sizing.as_child(), &LayoutInput { parent_size: room, ..OPEN });
        let location = Point { x: corner.x + atom.margin.left + offset.x, y: corner.y + atom.margin.top + offset.y };
        let LayoutOutput { size, scrollable_overflow_rect, .. } = atom.output;
        let Bounds { border, padding, .. } = bounds;
        each.layout =
            Layout { location, size, scrollable_overflow_rect, border, padding, margin: atom.margin, ..Layout::new() };

        let spill = if each.clips() { Rect::ZERO } else { scrollable_overflow_rect };
        let origin = block.oof_positioning_area.map_or(Point::ZERO, |area| area.offset);
        let reach = &mut block.scrollable_overflow_rect;
        reach.right = reach.right.max(location.x - origin.x + size.width.max(spill.right));
        reach.bottom = reach.bottom.max(location.y - origin.y + size.height.max(spill.bottom));
        let mut candidates = atom.output.oof_candidates.clone();
        candidates.translate(location);
        block.oof_candidates.append(&mut candidates);
    }

    pub(super) fn relative_offset(&self, id: BoxId, room: Size<Option<f32>>) -> Point<f32> {
        let style = self.boxes[id].sizing.as_child();
        let along = |start: taffy::LengthPercentageAuto, end: taffy::LengthPercentageAuto, basis: Option<f32>| {
            start.maybe_resolve(basis, calc).or(end.maybe_resolve(basis, calc).map(|end| -end)).unwrap_or_default()
        };
        match style.position {
            taffy::Position::Relative => Point {
                x: along(style.inset.left, style.inset.right, room.width),
                y: along(style.inset.top, style.inset.bottom, room.height),
            },
            _ => Point::ZERO,
        }
    }
}
