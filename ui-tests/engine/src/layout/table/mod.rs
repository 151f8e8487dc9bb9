//! Lays out tables. <https://drafts.csswg.org/css-tables-3/#table-layout-algorithm>

mod borders;
mod columns;
mod grid;
mod rows;

use style::computed_values::{border_collapse, caption_side};
use taffy::{
    AvailableSpace, Baselines, Direction, Layout, LayoutInput, LayoutOutput, MaybeMath, Point, Rect, RequestedAxis,
    ResolveOrZero, RunMode, Size,
};

pub use borders::Edge;

use super::build::Level;
use super::engine::{OPEN, Pass, candidate, padding_area};
use super::sizing::{Bounds, calc};
use super::{BoxId, Kind};

pub struct Table {
    grid: grid::Grid,
    columns: Vec<columns::Column>,
    spacing: Size<f32>,
    pub is_collapsed: bool,
    /// The collapsed borders, between the lines of the grid.
    pub edges: Vec<Edge>,
    /// Where each column and each row starts and ends in the table's box.
    pub column_ends: Vec<[f32; 2]>,
    pub row_ends: Vec<[f32; 2]>,
    /// The heights of the captions above and below, which lie outside the table's border.
    pub captions: [f32; 2],
}

/// Where each of a series of tracks starts and ends.
fn ends(start: f32, sizes: &[f32], spacing: f32) -> Vec<[f32; 2]> {
    let mut next = start + spacing;
    let track = |size: &f32| {
        let from = next;
        next = from + size + spacing;
        [from, from + size]
    };
    sizes.iter().map(track).collect()
}

/// The spacing between and around a number of tracks.
fn gaps(count: usize, spacing: f32) -> f32 {
    if count == 0 { 0.0 } else { (count + 1) as f32 * spacing }
}

impl Pass<'_> {
    fn prepare_table(&mut self, id: BoxId) -> Table {
        let style = self.boxes[id].style.clone();
        let is_collapsed = style.clone_border_collapse() == border_collapse::T::Collapse;
        let spacing = style.clone_border_spacing();
        let spacing = Size { width: spacing.horizontal().to_f32_px(), height: spacing.vertical().to_f32_px() };
        let spacing = if is_collapsed { Size::ZERO } else { spacing };
        let grid = grid::Grid::new(self, id);
        let edges = if is_collapsed { self.collapse_borders(id, &grid) } else { Vec::new() };
        let columns = self.measure_columns(id, &grid, spacing.width);
        let (column_ends, row_ends) = (Vec::new(), Vec::new());
        Table { grid, columns, spacing, is_collapsed, edges, column_ends, row_ends, captions: [0.0; 2] }
    }

    pub(super) fn compute_table(&mut self, id: BoxId, inputs: LayoutInput) -> LayoutOutput {
        let Kind::Table(known) = &mut self.boxes[id].kind else { return LayoutOutput::HIDDEN };
        let mut table = known.take().unwrap_or_else(|| Box::new(self.prepare_table(id)));
        let output = self.flow_table(id, &mut table, inputs);
        self.boxes[id].kind = Kind::Table(Some(table));
        output
    }

    fn table_width(&mut self, id: BoxId, table: &Table, bounds: &Bounds, inputs: &LayoutInput) -> f32 {
        let around = bounds.edges().horizontal_axis_sum() + gaps(table.columns.len(), table.spacing.width);
        let mut least = around + table.columns.iter().map(|column| column.min).sum::<f32>();
        for caption in &table.grid.captions {
            let margin =
                self.boxes[*caption].sizing.as_child().margin.resolve_or_zero(None, calc).horizontal_axis_sum();
            least = least.max(
                self.measure_width(*caption, AvailableSpace::MinContent, taffy::SizingMode::InherentSize) + margin,
            );
        }
        let stated = self.boxes[id].sizing.own.size.width;
        let wanted = bounds.size.width.unwrap_or_else(|| {
            let is_measured = !inputs.available_space.width.is_definite();
            let most = around + columns::widest(&table.columns, !is_measured);
            let fitted = match inputs.available_space.width {
                AvailableSpace::Definite(room) if stated != taffy::Dimension::max_content() => most.min(room),
                AvailableSpace::MinContent if stated != taffy::Dimension::max_content() => least,
                _ => most,
            };
            let fitted = if stated == taffy::Dimension::min_content() { least } else { fitted };
            fitted.maybe_clamp(bounds.min.width, bounds.max.width)
        });
        wanted.max(least)
    }

    /// Stacks the captions of one side from `top` down, and returns their height.
    fn stack_captions(
        &mut self,
        table: &Table,
        side: caption_side::T,
        width: f32,
        top: f32,
        output: &mut Option<&mut LayoutOutput>,
    ) -> f32 {
        let mut y = top;
        for &id in &table.grid.captions {
            if self.boxes[id].style.clone_caption_side() != side {
                continue;
            }
            let (style, parent_size) = (self.boxes[id].sizing.as_child(), Size { width: Some(width), height: None });
            let mut margin = style.margin.resolve_or_zero(Some(width), calc);
            let bounds = Bounds::new(style, &LayoutInput { parent_size, ..OPEN });
            let own = bounds.width_around(width - margin.horizontal_axis_sum() - bounds.edges().horizontal_axis_sum());
            if style.margin.left.is_auto() {
                let share = if style.margin.right.is_auto() { 0.5 } else { 1.0 };
                margin.left = (width - own - margin.right).max(0.0) * share;
            }
            let run_mode = if output.is_some() { RunMode::PerformLayout } else { RunMode::ComputeSize };
            let known_dimensions = Size { width: Some(own), height: None };
            let mut caption = self.compute(id, LayoutInput { run_mode, known_dimensions, parent_size, ..OPEN });
            let location = Point { x: margin.left, y: y + margin.top };
            y += caption.size.height + margin.vertical_axis_sum();
            if let Some(output) = output {
                self.put(id, location, &mut caption, Some(width), output);
                self.boxes[id].layout.margin = margin;
            }
        }
        y - top
    }

    /// Gives a part of a table its place in its parent, and hands the parent what it leaves.
    fn put(
        &mut self,
        id: BoxId,
        mut location: Point<f32>,
        own: &mut LayoutOutput,
        basis: Option<f32>,
        parent: &mut LayoutOutput,
    ) {
        let parent_size = Size { width: basis, height: None };
        let offset = self.relative_offset(id, parent_size);
        location = Point { x: location.x + offset.x, y: location.y + offset.y };
        let each = &mut self.boxes[id];
        let (size, spill) = (own.size, own.scrollable_overflow_rect);
        each.layout = Layout { location, size, scrollable_overflow_rect: spill, ..Layout::new() };
        if !matches!(each.kind, Kind::Band) {
            let bounds = Bounds::new(each.sizing.as_child(), &LayoutInput { parent_size, ..OPEN });
            (each.layout.border, each.layout.padding) = (bounds.border, bounds.padding);
        }
        let spill = if each.clips() { Rect::ZERO } else { spill };
        let reach = &mut parent.scrollable_overflow_rect;
        reach.right = reach.right.max(location.x + size.width.max(spill.right));
        reach.bottom = reach.bottom.max(location.y + size.height.max(spill.bottom));
        own.oof_candidates.translate(location);
        parent.oof_candidates.append(&mut own.oof_candidates);
    }

    /// The start of the output of a table, a group or a row, with the positioned boxes that lie directly in it.
    fn band_output(&self, id: BoxId, size: Size<f32>) -> LayoutOutput {
        let mut output = LayoutOutput::from_outer_size(size);
        for child in self.boxes[id].children.iter().filter(|child| self.boxes[**child].level == Level::Positioned) {
            output.oof_candidates.push(candidate(*child, self.boxes[*child].position(), Point::ZERO, false));
        }
        output
    }

    fn flow_table(&mut self, id: BoxId, table: &mut Table, inputs: LayoutInput) -> LayoutOutput {
        let bounds = Bounds::new(&self.boxes[id].sizing.own, &inputs);
        let (edges, width) = (bounds.edges(), self.table_width(id, table, &bounds, &inputs));
        let is_sizing = inputs.run_mode != RunMode::PerformLayout;
        if is_sizing && inputs.axis == RequestedAxis::Horizontal {
            return LayoutOutput::from_outer_size(Size { width, height: 0.0 });
        }
        let room = width - edges.horizontal_axis_sum() - gaps(table.columns.len(), table.spacing.width);
        let widths = columns::distribute(&table.columns, room, self.is_fixed_table(id));
        let mut column_ends = ends(edges.left, &widths, table.spacing.width);
        let mut heights = self.row_heights(table, &column_ends);
        let above = self.stack_captions(table, caption_side::T::Top, width, 0.0, &mut None);
        let below = self.stack_captions(table, caption_side::T::Bottom, width, 0.0, &mut None);

        let around = edges.vertical_axis_sum() + gaps(heights.len(), table.spacing.height);
        let natural = around + heights.iter().sum::<f32>();
        let stated = inputs.known_dimensions.height.map(|height| height - above - below).or(bounds.size.height);
        let height = natural.maybe_max(stated).maybe_max(bounds.min.height);
        self.share_height(table, &mut heights, height - around);
        let mut output = self.band_output(id, Size { width, height: above + height + below });
        if is_sizing {
            return LayoutOutput::from_outer_size(output.size);
        }

        if self.boxes[id].sizing.own.direction == Direction::Rtl {
            column_ends.iter_mut().for_each(|[from, to]| (*from, *to) = (width - *to, width - *from));
        }
        table.row_ends = ends(above + edges.top, &heights, table.spacing.height);
        (table.column_ends, table.captions) = (column_ends, [above, below]);
        self.stack_captions(table, caption_side::T::Top, width, 0.0, &mut Some(&mut output));
        self.stack_captions(table, caption_side::T::Bottom, width, above + height, &mut Some(&mut output));
        let across = match table.columns.len() {
            0 => [edges.left, width - edges.right],
            _ => [edges.left + table.spacing.width, width - edges.right - table.spacing.width],
        };
        let first = self.place_groups(table, across, above + edges.top, &mut output);
        output.baselines = Baselines::from_first(first);
        output.oof_positioning_area = Some(padding_area(output.size, bounds.border));
        output
    }
}
