//! The heights of a table's rows, and the places of its groups, rows and cells.
//! <https://drafts.csswg.org/css-tables-3/#height-distribution>

use std::ops::Range;

use style::values::computed::{BaselineShift, Size as StyleSize};
use style::values::generics::box_::BaselineShiftKeyword;
use style::values::specified::box_::DisplayInside;
use taffy::{BoxSizing, LayoutInput, LayoutOutput, Point, Rect, RequestedAxis, RunMode, Size};

use super::Table;
use super::grid::Cell;
use crate::layout::engine::{OPEN, Pass, padding_area};
use crate::layout::sizing::Bounds;
use crate::layout::{BoxId, Kind};

/// Where some tracks start and end together.
fn extent(ends: &[[f32; 2]], tracks: &Range<usize>) -> Option<[f32; 2]> {
    let covered = ends.get(tracks.start..tracks.end.min(ends.len()))?;
    let (first, last) = (covered.first()?, covered.last()?);
    Some([first[0].min(last[0]), first[1].max(last[1])])
}

/// Adds to the chosen heights in proportion to them, or evenly if they are all 0.
fn grow(heights: &mut [f32], chosen: &[usize], amount: f32) {
    let total: f32 = chosen.iter().map(|row| heights[*row]).sum();
    for row in chosen.iter().filter(|_| amount > 0.0) {
        heights[*row] += amount * if total > 0.0 { heights[*row] / total } else { 1.0 / chosen.len() as f32 };
    }
}

impl Pass<'_> {
    /// The height in the style of a cell, a row or a group. A percentage counts once there is a basis.
    fn stated_height(&self, id: BoxId, basis: Option<f32>) -> Option<f32> {
        let each = &self.boxes[id];
        let StyleSize::LengthPercentage(height) = &each.style.get_position().height else { return None };
        let height = height.0.maybe_percentage_relative_to(basis.map(style::values::computed::Length::new))?.px();
        let adds_edges = each.sizing.own.box_sizing == BoxSizing::ContentBox && !matches!(each.kind, Kind::Band);
        let edges = if adds_edges { Bounds::new(&each.sizing.own, &OPEN).edges().vertical_axis_sum() } else { 0.0 };
        (!each.is_anonymous()).then_some(height + edges)
    }

    /// Of some rows, those that take spare height: the ones with no stated height, or else all.
    fn stretchy(&self, table: &Table, rows: impl Iterator<Item = usize> + Clone) -> Vec<usize> {
        let is_free = |row: &usize| {
            let row = &table.grid.rows[*row];
            let cells = table.grid.cells[row.cells.clone()].iter().filter(|cell| cell.rows.len() == 1);
            cells.map(|cell| cell.id).chain([row.id]).all(|id| self.stated_height(id, Some(1.0)).is_none())
        };
        let free: Vec<usize> = rows.clone().filter(is_free).collect();
        if free.is_empty() { rows.collect() } else { free }
    }

    fn measure_cell(&mut self, cell: &Cell, column_ends: &[[f32; 2]]) -> LayoutOutput {
        let [known_dimensions, parent_size] = [&cell.columns, &(0..column_ends.len())]
            .map(|columns| Size { width: extent(column_ends, columns).map(|[from, to]| to - from), height: None });
        let (run_mode, axis) = (RunMode::ComputeSize, RequestedAxis::Vertical);
        self.compute(cell.id, LayoutInput { run_mode, axis, known_dimensions, parent_size, ..OPEN })
    }

    /// How far the content of each cell of a row moves down to stand on the row's baseline.
    fn baseline_drops(&mut self, cells: &[Cell], column_ends: &[[f32; 2]]) -> Vec<f32> {
        let baseline = |cell: &Cell| {
            let each = &self.boxes[cell.id];
            let is_aligned = each.sizing.own.align_content.keyword() == taffy::AlignContentKeyword::Normal
                && each.style.clone_baseline_shift() != BaselineShift::Keyword(BaselineShiftKeyword::Top);
            (is_aligned && cells.len() > 1).then(|| self.measure_cell(cell, column_ends).baselines.first)?
        };
        let baselines: Vec<Option<f32>> = cells.iter().map(baseline).collect();
        let lowest = baselines.iter().flatten().copied().fold(0.0, f32::max);
        baselines.into_iter().map(|own| own.map_or(0.0, |own| lowest - own)).collect()
    }

    /// Lays out a cell with more padding at its top.
    fn compute_dropped(&mut self, id: BoxId, drop: f32, inputs: LayoutInput) -> LayoutOutput {
        if drop == 0.0 {
            return self.compute(id, inputs);
        }
        let cell = &mut self.boxes[id];
        let padding = taffy::LengthPercentage::length(Bounds::new(&cell.sizing.own, &inputs).padding.top + drop);
        let stated = std::mem::replace(&mut cell.sizing.own.padding.top, padding);
        cell.cache.forget_layout();
        let output = self.compute(id, inputs);
        self.boxes[id].sizing.own.padding.top = stated;
        self.boxes[id].cache.forget_layout();
        output
    }

    pub(super) fn row_heights(&mut self, table: &Table, column_ends: &[[f32; 2]]) -> Vec<f32> {
        let mut heights: Vec<f32> =
            table.grid.rows.iter().map(|row| self.stated_height(row.id, None).unwrap_or(0.0)).collect();
        let rows = table.grid.rows.iter().map(|row| &table.grid.cells[row.cells.clone()]);
        let drops: Vec<f32> = rows.flat_map(|cells| self.baseline_drops(cells, column_ends)).collect();
        let mut cells: Vec<_> = table.grid.cells.iter().zip(drops).collect();
        cells.sort_by_key(|(cell, _)| cell.rows.len());
        for (cell, drop) in cells {
            let content = self.measure_cell(cell, column_ends).size.height + drop;
            let needed = content.max(self.stated_height(cell.id, None).unwrap_or(0.0));
            self.make_room(table, &mut heights, &cell.rows, needed);
        }
        for group in table.grid.groups.iter().filter(|group| !group.tracks.is_empty()) {
            self.make_room(table, &mut heights, &group.tracks, self.stated_height(group.id, None).unwrap_or(0.0));
        }
        heights
    }

    fn make_room(&self, table: &Table, heights: &mut [f32], rows: &Range<usize>, needed: f32) {
        let missing =
            needed - heights[rows.clone()].iter().sum::<f32>() - (rows.len() - 1) as f32 * table.spacing.height;
        match rows.len() {
            _ if missing <= 0.0 => {}
            1 => heights[rows.start] = needed,
            _ => grow(heights, &self.stretchy(table, rows.clone()), missing),
        }
    }

    /// Stretches the rows to fill a height: first those with a percentage, then those of the bodies.
    pub(super) fn share_height(&self, table: &Table, heights: &mut [f32], room: f32) {
        let mut spare = room - heights.iter().sum::<f32>();
        if spare <= 0.01 {
            return;
        }
        for (row, height) in table.grid.rows.iter().zip(heights.iter_mut()) {
            let parts = table.grid.cells[row.cells.clone()].iter().map(|cell| cell.id).chain([row.id]);
            let wanted = parts.filter_map(|id| self.stated_height(id, Some(room))).fold(*height, f32::max);
            let more = (wanted - *height).min(spare);
            (*height, spare) = (*height + more, spare - more);
        }
        let is_body = |id: BoxId| {
            let inside = self.boxes[id].style.clone_display().inside();
            !matches!(inside, DisplayInside::TableHeaderGroup | DisplayInside::TableFooterGroup)
        };
        let bodies = table.grid.groups.iter().filter(|group| is_body(group.id)).flat_map(|group| group.tracks.clone());
        let chosen = Some(self.stretchy(table, bodies)).filter(|rows| !rows.is_empty());
        grow(heights, &chosen.unwrap_or_else(|| self.stretchy(table, 0..heights.len())), spare);
    }

    /// Lays out everything inside the table's border, and returns the baseline of its first row.
    pub(super) fn place_groups(
        &mut self,
        table: &Table,
        [left, right]: [f32; 2],
        mut y: f32,
        output: &mut LayoutOutput,
    ) -> Option<f32> {
        let (width, mut baseline) = (right - left, None);
        let down = extent(&table.row_ends, &(0..table.row_ends.len())).unwrap_or([y, y]);
        for band in &table.grid.column_bands {
            let [from, to] = extent(&table.column_ends, &band.tracks).unwrap_or([right, right]);
            let around = self.boxes[band.id].parent.filter(|group| matches!(self.boxes[*group].kind, Kind::Band));
            let origin = around.map_or(Point::ZERO, |group| self.boxes[group].layout.location);
            let mut own = LayoutOutput::from_outer_size(Size { width: to - from, height: down[1] - down[0] });
            self.put(band.id, Point { x: from - origin.x, y: down[0] - origin.y }, &mut own, None, output);
        }
        for group in &table.grid.groups {
            let [top, bottom] = extent(&table.row_ends, &group.tracks).unwrap_or([y, y]);
            let mut own = self.band_output(group.id, Size { width, height: bottom - top });
            for index in group.tracks.clone() {
                let mut row = self.place_cells(table, index, [left, right]);
                let row_top = table.row_ends[index][0];
                baseline = baseline.or(Some(row_top + row.baselines.first.unwrap_or(row.size.height)));
                self.put(table.grid.rows[index].id, Point { x: 0.0, y: row_top - top }, &mut row, None, &mut own);
            }
            self.place_positioned(group.id, padding_area(own.size, Rect::ZERO), &mut own);
            self.put(group.id, Point { x: left, y: top }, &mut own, None, output);
            y = bottom;
        }
        baseline
    }

    fn place_cells(&mut self, table: &Table, index: usize, [left, right]: [f32; 2]) -> LayoutOutput {
        let (row, [top, bottom]) = (&table.grid.rows[index], table.row_ends[index]);
        let mut output = self.band_output(row.id, Size { width: right - left, height: bottom - top });
        let cells = &table.grid.cells[row.cells.clone()];
        for (cell, drop) in cells.iter().zip(self.baseline_drops(cells, &table.column_ends)) {
            let [from, to] = extent(&table.column_ends, &cell.columns).unwrap_or_default();
            let [_, end] = extent(&table.row_ends, &cell.rows).unwrap_or_default();
            let known_dimensions = Size { width: Some(to - from), height: Some(end - top) };
            let parent_size = Size { width: Some(right - left), height: None };
            let mut own = self.compute_dropped(cell.id, drop, LayoutInput { known_dimensions, parent_size, ..OPEN });
            output.baselines.first = output.baselines.first.or(own.baselines.first);
            self.put(cell.id, Point { x: from - left, y: 0.0 }, &mut own, parent_size.width, &mut output);
        }
        self.place_positioned(row.id, padding_area(output.size, Rect::ZERO), &mut output);
        output
    }
}
