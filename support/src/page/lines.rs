//! Values over time: SVG lines that stretch, inside HTML axes that do not.

use maud::{Markup, html};

use super::axis::{Axis, Unit};

/// A line has at most this many points, however long the run.
const MOST_POINTS: usize = 400;

/// One series.
#[derive(Debug, Clone, Default)]
pub struct Line {
    /// Its name in the legend.
    pub label: String,
    /// Picks the colour.
    pub series: usize,
    /// Pairs of x and y, in the order of x.
    pub points: Vec<(f64, f64)>,
}

/// A titled chart of lines. `limit` draws a dashed level, such as a budget.
pub fn lines(title: &str, lines: &[Line], x: Unit, y: Unit, limit: Option<f64>) -> Markup {
    let points = || lines.iter().flat_map(|line| &line.points);
    let across = Axis::covering(points().map(|point| point.0), x);
    let up = Axis::covering(points().map(|point| point.1).chain(limit), y);
    let height = |value: f64| format!("{:.2}", 100.0 - up.position(value));
    let path = |line: &Line| {
        // Of each run of neighbours the highest is kept, so no peak is lost.
        let runs = line.points.chunks(line.points.len().div_ceil(MOST_POINTS).max(1));
        let peaks = runs.filter_map(|run| run.iter().max_by(|a, b| a.1.total_cmp(&b.1)));
        let mut pairs: Vec<String> =
            peaks.map(|point| format!("{},{}", across.position(point.0), height(point.1))).collect();
        if pairs.len() == 1 {
            pairs.push(pairs[0].clone());
        }
        pairs.join(" ")
    };
    let title = crate::text::plain(title);
    html! {
        figure.lines style=(up.grid()) {
            h3 { (title) }
            div.levels aria-hidden="true" { @for label in up.labels.iter().rev() { span { (label) } } }
            svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label=(title) {
                @if let Some(limit) = limit { line.limit x1="0" x2="100" y1=(height(limit)) y2=(height(limit)) {} }
                @for line in lines { polyline class=(super::colour(line.series)) points=(path(line)) {} }
            }
            div.ticks aria-hidden="true" { @for label in &across.labels { span { (label) } } }
            (super::legend(lines.iter().map(|line| (line.series, line.label.as_str()))))
        }
    }
}
