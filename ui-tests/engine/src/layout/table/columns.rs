//! The widths of a table's columns. <https://drafts.csswg.org/css-tables-3/#content-measure>

use style::computed_values::table_layout;
use style::values::computed::{MaxSize, Size};
use taffy::{AvailableSpace, BoxSizing, SizingMode};

use super::grid::Grid;
use crate::layout::BoxId;
use crate::layout::engine::{OPEN, Pass};
use crate::layout::sizing::Bounds;

/// How wide a table wants to be whose percentages leave nothing for its other columns.
const HUGE: f32 = 1e6;

/// The measures of a column, or of a cell.
#[derive(Debug, Clone, Copy, Default)]
pub struct Column {
    pub min: f32,
    max: f32,
    /// From 0 to 1.
    share: f32,
    /// Whether a width in pixels was stated.
    is_fixed: bool,
}

impl Column {
    fn merge(&mut self, other: Self) {
        let min = self.min.max(other.min);
        // A stated width holds against the content of other cells, as far as that can wrap.
        let max = match (self.is_fixed, other.is_fixed) {
            (true, false) => self.max,
            (false, true) => other.max,
            _ => self.max.max(other.max),
        };
        *self = Self {
            min,
            max: max.max(min),
            share: self.share.max(other.share),
            is_fixed: self.is_fixed || other.is_fixed,
        };
    }

    fn is_auto(&self) -> bool {
        !self.is_fixed && self.share == 0.0
    }
}

impl Pass<'_> {
    pub(super) fn is_fixed_table(&self, id: BoxId) -> bool {
        let table = &self.boxes[id];
        table.style.clone_table_layout() == table_layout::T::Fixed && !table.sizing.own.size.width.is_auto()
    }

    /// Measures a cell or a column. Content is not looked at in a fixed table.
    fn measure_part(&mut self, id: BoxId, by_content: bool) -> Column {
        let [mut min, mut max] = [AvailableSpace::MinContent, AvailableSpace::MaxContent]
            .map(|space| if by_content { self.measure_width(id, space, SizingMode::InherentSize) } else { 0.0 });
        let each = &self.boxes[id];
        if each.is_anonymous() {
            return Column { min, max, ..Column::default() };
        }
        let is_cell = !matches!(each.kind, crate::layout::Kind::Band);
        let edges = if is_cell { Bounds::new(&each.sizing.own, &OPEN).edges().horizontal_axis_sum() } else { 0.0 };
        let outer = |length: f32| {
            if each.sizing.own.box_sizing == BoxSizing::ContentBox { length + edges } else { length.max(edges) }
        };
        let sizes = each.style.get_position();
        let length = |size: &Size| match size {
            Size::LengthPercentage(size) => size.0.to_length().map(|length| outer(length.px())),
            _ => None,
        };
        let share = match &sizes.width {
            Size::LengthPercentage(size) => size.0.to_percentage().map_or(0.0, |share| share.0),
            _ => 0.0,
        };
        let stated = length(&sizes.width);
        max = stated.unwrap_or(max);
        if let MaxSize::LengthPercentage(limit) = &sizes.max_width
            && let Some(limit) = limit.0.to_length().map(|length| outer(length.px()))
        {
            (min, max) = (min.min(limit), max.min(limit));
        }
        min = min.max(length(&sizes.min_width).filter(|_| by_content).unwrap_or(0.0));
        Column { min, max: max.max(min), share, is_fixed: stated.is_some() }
    }

    pub(super) fn measure_columns(&mut self, table: BoxId, grid: &Grid, spacing: f32) -> Vec<Column> {
        let (mut columns, is_fixed) = (vec![Column::default(); grid.width], self.is_fixed_table(table));
        for band in &grid.column_bands {
            let measure = self.measure_part(band.id, false);
            if !measure.is_auto() {
                columns.iter_mut().take(band.tracks.end).skip(band.tracks.start).for_each(|column| *column = measure);
            }
        }
        let mut cells: Vec<_> = grid.cells.iter().filter(|cell| !is_fixed || cell.rows.start == 0).collect();
        cells.sort_by_key(|cell| cell.columns.len());
        for cell in cells {
            let measure = self.measure_part(cell.id, !is_fixed);
            let count = cell.columns.len() as f32;
            let (spanned, between) = (&mut columns[cell.columns.clone()], (count - 1.0) * spacing);
            match spanned {
                _ if is_fixed => {
                    let each = Column {
                        max: (measure.max - between).max(0.0) / count,
                        share: measure.share / count,
                        ..measure
                    };
                    spanned.iter_mut().filter(|column| column.is_auto()).for_each(|column| *column = each);
                }
                [column] => column.merge(measure),
                _ => spread(spanned, measure, between),
            }
        }
        let mut left: f32 = 1.0;
        for column in &mut columns {
            if is_fixed {
                column.min = column.max;
            } else {
                column.share = column.share.min(left);
                left -= column.share;
            }
        }
        columns
    }
}

/// Widens the columns that a cell spans until it fits.
fn spread(columns: &mut [Column], cell: Column, between: f32) {
    let missing = cell.share - columns.iter().map(|column| column.share).sum::<f32>();
    if missing > 0.0 {
        let mut shares: Vec<f32> = columns.iter().map(|column| column.share).collect();
        let weights: [&dyn Fn(&Column) -> f32; 2] =
            [&|it| if it.share == 0.0 { it.max } else { 0.0 }, &|it| f32::from(it.share == 0.0)];
        share_out(columns, &mut shares, missing, &weights);
        columns.iter_mut().zip(shares).for_each(|(column, share)| column.share = share);
    }
    let (least, most) =
        (distribute(columns, cell.min - between, false), distribute(columns, cell.max - between, false));
    for (column, (least, most)) in columns.iter_mut().zip(least.into_iter().zip(most)) {
        column.min = column.min.max(least);
        column.max = column.max.max(most).max(column.min);
    }
}

/// The max-content width of the columns. With `by_shares`, it is enough for each to get its percentage.
pub fn widest(columns: &[Column], by_shares: bool) -> f32 {
    let plain: f32 = columns.iter().map(|column| column.max).sum();
    let shared = columns.iter().filter(|column| column.share > 0.0 && by_shares);
    let rest: f32 = columns.iter().filter(|column| column.share == 0.0).map(|column| column.max).sum();
    let left = 1.0 - shared.clone().map(|column| column.share).sum::<f32>();
    let for_rest = if rest == 0.0 {
        0.0
    } else if left > 1e-6 {
        rest / left
    } else {
        HUGE
    };
    shared.map(|column| column.max / column.share).fold(plain.max(for_rest), f32::max).min(HUGE)
}

/// Adds an amount to the widths, in proportion to the first of the weights that is not 0 for all columns.
fn share_out(columns: &[Column], widths: &mut [f32], amount: f32, weights: &[&dyn Fn(&Column) -> f32]) {
    let mut totals = weights.iter().map(|weight| (weight, columns.iter().map(weight).sum::<f32>()));
    if let Some((weight, total)) = totals.find(|(_, total)| *total > 0.0) {
        widths.iter_mut().zip(columns).for_each(|(width, column)| *width += amount * weight(column) / total);
    }
}

/// <https://drafts.csswg.org/css-tables-3/#width-distribution-algorithm>
pub fn distribute(columns: &[Column], room: f32, is_fixed_table: bool) -> Vec<f32> {
    // Each guess lets one more kind of column have what it wants.
    let guess = |level: u8| -> Vec<f32> {
        let width = |column: &Column| match level {
            1.. if column.share > 0.0 => (column.share * room).max(column.min),
            2 if column.is_fixed => column.max,
            3 => column.max,
            _ => column.min,
        };
        columns.iter().map(width).collect()
    };
    let mut widths = guess(0);
    for level in 1..=3 {
        let next = guess(level);
        let (low, high) = (widths.iter().sum::<f32>(), next.iter().sum::<f32>());
        if room <= high {
            let part = if high > low { ((room - low) / (high - low)).max(0.0) } else { 0.0 };
            return widths.iter().zip(next).map(|(from, to)| from + (to - from) * part).collect();
        }
        widths = next;
    }
    let spare = room - widths.iter().sum::<f32>();
    let weights: [&dyn Fn(&Column) -> f32; 5] = [
        &|it| if it.is_auto() && !is_fixed_table { it.max } else { 0.0 },
        &|it| f32::from(it.is_auto()),
        &|it| if it.share == 0.0 { it.max } else { 0.0 },
        &|it| it.share,
        &|_| 1.0,
    ];
    share_out(columns, &mut widths, spare, &weights);
    widths
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn columns_fill_the_room_and_none_is_narrower_than_its_content() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for _ in 0..500 {
            let count = random.random_range(1..6);
            let mut column = || {
                let min = random.random_range(0.0..50.0);
                let share = if random.random_bool(0.3) { 0.2 } else { 0.0 };
                Column { min, max: min + random.random_range(0.0..200.0), share, is_fixed: random.random_bool(0.3) }
            };
            let columns: Vec<Column> = (0..count).map(|_| column()).collect();
            let room = random.random_range(250.0..1500.0);
            let widths = distribute(&columns, room, false);
            assert!((widths.iter().sum::<f32>() - room).abs() < 0.01, "{columns:?} in {room} gave {widths:?}");
            assert!(widths.iter().zip(&columns).all(|(width, column)| *width >= column.min - 0.01));
        }
    }
}
