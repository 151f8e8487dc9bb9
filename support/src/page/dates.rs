//! Figures over a series of runs, each with the band that its runs usually lie in.

use std::fmt::Write;

use maud::{Markup, html};

use super::axis::{Axis, Unit};
use crate::text::plain;

/// One run along the chart.
#[derive(Debug, Clone)]
pub struct Date {
    /// Shown under the chart for the first and the last.
    pub label: String,
    /// Shown on hovering, with the run's values.
    pub detail: String,
    /// Where a click leads.
    pub href: String,
}

/// One figure. Both lists have an entry for each [`Date`].
#[derive(Debug, Clone)]
pub struct Course {
    /// Its name in the legend.
    pub label: String,
    /// Picks the colour.
    pub series: usize,
    /// A run without a value leaves a gap.
    pub values: Vec<Option<f64>>,
    /// The usual range at each run.
    pub ranges: Vec<Option<[f64; 2]>>,
}

/// A titled chart with the runs at equal distances. With `linked`, each run's column is a link.
pub fn dates(title: &str, dates: &[Date], courses: &[Course], unit: Unit, linked: bool) -> Markup {
    let values = courses.iter().flat_map(|course| course.values.iter().flatten().copied());
    let tops = courses.iter().flat_map(|course| course.ranges.iter().flatten().map(|[_, high]| *high));
    let up = Axis::covering(values.chain(tops), unit);
    let height = |value: f64| crate::stats::round(100.0 - up.position(value), 1);
    let hover = |position: usize| {
        let value = |course: &Course| Some(format!("\n{}: {}", course.label, unit.format(course.values[position]?)));
        plain(&(dates[position].detail.clone() + &courses.iter().filter_map(value).collect::<String>()))
    };
    let title = plain(title);
    html! {
        figure.lines.dates style=(up.grid()) {
            h3 { (title) }
            div.levels aria-hidden="true" { @for label in up.labels.iter().rev() { span { (label) } } }
            svg viewBox={ "0 0 " (dates.len()) " 100" } preserveAspectRatio="none" role="group" aria-label=(title) {
                @for course in courses {
                    @let paths = Paths::of(course, &height);
                    g class=(super::colour(course.series)) {
                        @if !paths.band.is_empty() { path.band d=(paths.band) {} }
                        path.line d=(paths.line) {}
                        path.dots.many[dates.len() > 40] d=(paths.dots) {}
                    }
                }
                @for (position, date) in dates.iter().enumerate().filter(|_| linked) {
                    a href=(date.href) { rect x=(position) width="1" height="100" { title { (hover(position)) } } }
                }
            }
            div.ends { @for date in dates.first().into_iter().chain(dates.last()) { span { (plain(&date.label)) } } }
            @if courses.len() > 1 { (super::legend(courses.iter().map(|course| (course.series, course.label.as_str())))) }
        }
    }
}

/// A run's column is one unit wide, and its value lies in the middle.
#[derive(Default)]
struct Paths {
    band: String,
    line: String,
    dots: String,
}

impl Paths {
    fn of(course: &Course, height: &impl Fn(f64) -> f64) -> Self {
        let (mut paths, mut left) = (Self::default(), 0);
        for level in course.ranges.chunk_by(|a, b| a == b) {
            if let Some([low, high]) = level[0].map(|range| range.map(height)) {
                let _ = write!(paths.band, "M{left} {low}V{high}h{}V{low}z", level.len());
            }
            left += level.len();
        }
        for (position, value) in course.values.iter().enumerate() {
            let Some(y) = value.map(height) else { continue };
            let joined = position > 0 && course.values[position - 1].is_some();
            let _ = write!(paths.line, "{}{position}.5 {y}", if joined { 'L' } else { 'M' });
            let _ = write!(paths.dots, "M{position}.5 {y}h0");
        }
        paths
    }
}
