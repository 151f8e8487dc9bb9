//! Collapsed borders. <https://drafts.csswg.org/css2/#border-conflict-resolution>

use std::collections::BTreeMap;
use std::ops::Range;

use style::values::computed::BorderStyle;
use taffy::{LengthPercentage, Rect};

use super::grid::Grid;
use crate::layout::BoxId;
use crate::layout::engine::Pass;
use crate::layout::style::{Side, border};

/// The border on one line of the grid, along one track.
#[derive(Debug, Clone, Copy)]
pub struct Edge {
    pub is_horizontal: bool,
    pub line: usize,
    pub track: usize,
    /// The box whose border won, and which of its sides that is.
    pub owner: BoxId,
    pub side: Side,
    pub width: f32,
    style: BorderStyle,
}

impl Edge {
    fn beats(&self, other: &Self) -> bool {
        let rank = |edge: &Self| (edge.style == BorderStyle::Hidden, edge.width, edge.style as u8);
        rank(self) > rank(other)
    }
}

/// By whether they are horizontal, their line and their track.
type Edges = BTreeMap<(bool, usize, usize), Edge>;

/// The places of the edges on each side of an area.
fn outline(
    rows: &Range<usize>,
    columns: &Range<usize>,
    side: Side,
) -> impl Iterator<Item = (bool, usize, usize)> + use<> {
    let (is_horizontal, line, tracks) = match side {
        Side::Top => (true, rows.start, columns.clone()),
        Side::Bottom => (true, rows.end, columns.clone()),
        Side::Left => (false, columns.start, rows.clone()),
        Side::Right => (false, columns.end, rows.clone()),
    };
    tracks.map(move |track| (is_horizontal, line, track))
}

impl Pass<'_> {
    /// Picks the border of every edge, and gives each cell and the table half of theirs.
    pub(super) fn collapse_borders(&mut self, table: BoxId, grid: &Grid) -> Vec<Edge> {
        let (all_rows, all_columns) = (0..grid.rows.len(), 0..grid.width);
        // Of two equal borders, the one that comes first here wins.
        let cells = grid.cells.iter().map(|cell| (cell.id, cell.rows.clone(), cell.columns.clone()));
        let rows = grid.rows.iter().enumerate().map(|(index, row)| (row.id, index..index + 1, all_columns.clone()));
        let groups = grid.groups.iter().map(|group| (group.id, group.tracks.clone(), all_columns.clone()));
        let columns = grid.column_bands.iter().rev().filter(|band| band.tracks.end <= grid.width);
        let columns = columns.map(|band| (band.id, all_rows.clone(), band.tracks.clone()));
        let whole = (table, all_rows.clone(), all_columns.clone());

        let mut edges = Edges::new();
        for (owner, rows, columns) in cells.clone().chain(rows).chain(groups).chain(columns).chain([whole.clone()]) {
            for side in Side::ALL.into_iter().filter(|_| !self.boxes[owner].is_anonymous() && !rows.is_empty()) {
                let own = border(&self.boxes[owner].style, side);
                for place in outline(&rows, &columns, side).filter(|_| own.style != BorderStyle::None) {
                    let (is_horizontal, line, track) = place;
                    let edge =
                        Edge { is_horizontal, line, track, owner, side, width: own.width as f32, style: own.style };
                    if edges.get(&place).is_none_or(|known| edge.beats(known)) {
                        edges.insert(place, edge);
                    }
                }
            }
        }
        // No border runs through a cell that spans.
        for cell in grid.cells.iter().filter(|cell| cell.rows.len() > 1 || cell.columns.len() > 1) {
            for (row, column) in cell.rows.clone().flat_map(|row| cell.columns.clone().map(move |column| (row, column)))
            {
                if row > cell.rows.start {
                    edges.remove(&(true, row, column));
                }
                if column > cell.columns.start {
                    edges.remove(&(false, column, row));
                }
            }
        }

        for (id, rows, columns) in cells.chain([whole]) {
            let half = |side| {
                let widths =
                    outline(&rows, &columns, side).filter_map(|place| edges.get(&place)).map(|edge| edge.width);
                LengthPercentage::length(widths.fold(0.0, f32::max) / 2.0)
            };
            let halves = Rect {
                top: half(Side::Top),
                right: half(Side::Right),
                bottom: half(Side::Bottom),
                left: half(Side::Left),
            };
            let each = &mut self.boxes[id];
            if std::mem::replace(&mut each.sizing.own.border, halves) != halves {
                each.cache.clear();
            }
        }
        self.boxes[table].sizing.own.padding = Rect::zero();
        edges.into_values().filter(|edge| edge.width > 0.0).collect()
    }
}
