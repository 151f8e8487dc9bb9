//! Horizontal bars that are each made of parts.

use maud::{Markup, html};

use super::axis::{Axis, Unit};
use crate::text::plain;

/// One bar.
#[derive(Debug, Clone)]
pub struct Stack {
    /// What the bar is.
    pub label: String,
    /// From left to right.
    pub segments: Vec<Segment>,
    /// The bar's figures in words.
    pub text: String,
}

/// One part of a bar.
#[derive(Debug, Clone, Copy)]
pub struct Segment {
    /// Its name in the legend.
    pub name: &'static str,
    /// Picks the colour. Without one it is hatched, for what is not known.
    pub series: Option<usize>,
    /// Its length.
    pub value: f64,
}

/// A chart of stacked bars on one axis, with a legend.
pub fn stacks(stacks: &[Stack], unit: Unit) -> Markup {
    let totals = stacks.iter().map(|stack| stack.segments.iter().map(|segment| segment.value).sum());
    let axis = Axis::covering(totals, unit);
    let class = |segment: &Segment| segment.series.map_or("hatched".to_owned(), super::colour);
    let mut kinds: Vec<&Segment> = Vec::new();
    for stack in stacks {
        // Each new kind goes after the one before it in its bar, so the legend has the bars' order.
        let mut next = 0;
        for segment in &stack.segments {
            next = 1 + kinds.iter().position(|kind| kind.name == segment.name).unwrap_or_else(|| {
                kinds.insert(next, segment);
                next
            });
        }
    }
    html! {
        figure.rows style=(axis.grid()) {
            p.legend { @for kind in kinds { span class=(class(kind)) { (kind.name) } " " } }
            @for stack in stacks {
                div.row {
                    span.label { (plain(&stack.label)) }
                    div.track.stack aria-hidden="true" {
                        @for segment in &stack.segments {
                            b class=(class(segment)) style={ "width:" (axis.position(segment.value)) "%" }
                                title={ (segment.name) ": " (unit.format(segment.value)) } {}
                        }
                    }
                    span.value { (plain(&stack.text)) }
                }
            }
            div.row aria-hidden="true" { div.ticks { @for label in &axis.labels { span { (label) } } } }
        }
    }
}
