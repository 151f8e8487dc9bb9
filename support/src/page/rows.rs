//! Horizontal bars with their samples and intervals. They are HTML, so their text keeps its size on a phone.

use maud::{Markup, html};

use super::axis::{Axis, Unit};
use crate::text::plain;

/// One line of a chart. Every mark is optional.
#[derive(Debug, Clone, Default)]
pub struct Row {
    /// A heading, shown above the first of the rows that share it.
    pub group: String,
    /// What the row is.
    pub label: String,
    /// Picks the colour.
    pub series: usize,
    /// Where the bar starts, for a timeline.
    pub start: f64,
    /// Where the bar ends.
    pub value: Option<f64>,
    /// Drawn as a whisker. It does not stretch the axis, and is left open where it runs past the end.
    pub interval: Option<[f64; 2]>,
    /// Drawn as dots.
    pub samples: Vec<f64>,
    /// Drawn as rings: samples of another kind.
    pub rings: Vec<f64>,
    /// The row's figures in words.
    pub text: String,
}

/// A chart of rows on one axis.
pub fn rows(rows: &[Row], unit: Unit) -> Markup {
    let values = rows.iter().flat_map(|row| row.value.iter().chain(&row.samples).chain(&row.rings));
    let axis = Axis::covering(values.copied(), unit);
    html! {
        figure.rows style=(axis.grid()) {
            @for group in rows.chunk_by(|a, b| a.group == b.group) {
                @if !group[0].group.is_empty() { h3 { (plain(&group[0].group)) } }
                @for row in group {
                    div class={ "row " (super::colour(row.series)) } {
                        span.label { (plain(&row.label)) }
                        (track(row, &axis, unit))
                        span.value { (plain(&row.text)) }
                    }
                }
            }
            div.row aria-hidden="true" { div.ticks { @for label in &axis.labels { span { (label) } } } }
        }
    }
}

fn track(row: &Row, axis: &Axis, unit: Unit) -> Markup {
    let span = |from: f64, to: f64| {
        let left = axis.position(from);
        format!("left:{left}%;width:{:.2}%", axis.position(to) - left)
    };
    html! {
        div.track aria-hidden="true" {
            @if let Some(value) = row.value {
                i.bar.faint[!row.samples.is_empty()] style=(span(row.start, value)) title=(unit.format(value)) {}
            }
            @if let Some([low, high]) = row.interval {
                i.whisker.open[axis.position(high) >= 100.0] style=(span(low, high))
                    title={ (unit.format(low)) " to " (unit.format(high)) } {}
            }
            @for (class, values) in [("ring", &row.rings), ("dot", &row.samples)] {
                @for value in values { i class=(class) style={ "left:" (axis.position(*value)) "%" } title=(unit.format(*value)) {} }
            }
        }
    }
}
