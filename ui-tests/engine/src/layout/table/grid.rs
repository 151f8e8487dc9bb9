//! Which rows and columns each cell of a table covers.
//! <https://html.spec.whatwg.org/multipage/tables.html#forming-a-table>

use std::ops::Range;

use style::values::specified::box_::DisplayInside;

use crate::layout::build::Level;
use crate::layout::engine::Pass;
use crate::layout::style::{parsed, tag};
use crate::layout::{BoxId, Origin};

/// HTML's limit for `colspan` and `span`.
const MAX_SPAN: usize = 1000;

pub struct Cell {
    pub id: BoxId,
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

pub struct Row {
    pub id: BoxId,
    /// The cells that start in it.
    pub cells: Range<usize>,
}

/// A row group, a column or a column group, and the tracks that it covers.
pub struct Band {
    pub id: BoxId,
    pub tracks: Range<usize>,
}

#[derive(Default)]
pub struct Grid {
    pub captions: Vec<BoxId>,
    pub groups: Vec<Band>,
    pub rows: Vec<Row>,
    pub cells: Vec<Cell>,
    /// A group of columns comes before its columns.
    pub column_bands: Vec<Band>,
    pub width: usize,
}

fn parts(pass: &Pass, id: BoxId, level: Level) -> Vec<BoxId> {
    pass.boxes[id].children.iter().copied().filter(|child| pass.boxes[*child].level == level).collect()
}

fn span(pass: &Pass, id: BoxId, name: &str) -> Option<usize> {
    let each = &pass.boxes[id];
    let node = pass.doc.get_node(each.node).filter(|_| each.origin == Origin::Element)?;
    parsed(node, name).filter(|_| matches!(tag(node), "td" | "th" | "col" | "colgroup"))
}

impl Grid {
    pub fn new(pass: &Pass, table: BoxId) -> Self {
        let mut grid = Self { captions: parts(pass, table, Level::Caption), ..Self::default() };
        let mut groups = parts(pass, table, Level::Group);
        let first = |inside| groups.iter().copied().find(|id| pass.boxes[*id].style.clone_display().inside() == inside);
        let (head, foot) = (first(DisplayInside::TableHeaderGroup), first(DisplayInside::TableFooterGroup));
        groups.sort_by_key(|id| i8::from(Some(*id) == foot) - i8::from(Some(*id) == head));
        for group in groups {
            grid.add_group(pass, group);
        }
        let declared = grid.add_columns(pass, table, 0);
        let has_width = |band: &&Band| !pass.boxes[band.id].sizing.own.size.width.is_auto();
        let sized = grid.column_bands.iter().filter(has_width).map(|band| band.tracks.end).max();
        grid.width = grid.width.max(if pass.is_fixed_table(table) { declared } else { sized.unwrap_or(0) });
        grid
    }

    /// Returns the column after the last.
    fn add_columns(&mut self, pass: &Pass, parent: BoxId, mut next: usize) -> usize {
        for id in parts(pass, parent, Level::Column) {
            let index = self.column_bands.len();
            self.column_bands.push(Band { id, tracks: next..next });
            next = match self.add_columns(pass, id, next) {
                end if end > next => end,
                _ => next + span(pass, id, "span").unwrap_or(1).clamp(1, MAX_SPAN),
            };
            self.column_bands[index].tracks.end = next;
        }
        next
    }

    fn add_group(&mut self, pass: &Pass, group: BoxId) {
        let rows = parts(pass, group, Level::Row);
        let tracks = self.rows.len()..self.rows.len() + rows.len();
        // For each column, the first row that no cell from above covers.
        let mut free_from: Vec<usize> = Vec::new();
        for (row, id) in tracks.clone().zip(rows) {
            let (first, mut column) = (self.cells.len(), 0);
            for cell in parts(pass, id, Level::Cell) {
                while free_from.get(column).is_some_and(|free| *free > row) {
                    column += 1;
                }
                let columns = column..column + span(pass, cell, "colspan").unwrap_or(1).clamp(1, MAX_SPAN);
                let end = match span(pass, cell, "rowspan").unwrap_or(1) {
                    0 => tracks.end,
                    count => tracks.end.min(row.saturating_add(count)),
                };
                free_from.resize(free_from.len().max(columns.end), 0);
                free_from[columns.clone()].fill(end);
                column = columns.end;
                self.cells.push(Cell { id: cell, rows: row..end, columns });
            }
            self.rows.push(Row { id, cells: first..self.cells.len() });
        }
        self.width = self.width.max(free_from.len());
        self.groups.push(Band { id: group, tracks });
    }
}
