//! What the 2D context in `js/view/canvas/` asks for: colours, text and paths. A path is SVG's path data.

use kurbo::{Affine, BezPath, Shape};
use parley::{FontFamily, FontStyle, FontWeight, TextStyle, TextWrapMode, WhiteSpaceCollapse};
use peniko::color::{Srgb, parse_color};
use serde::Deserialize;

use super::Page;
use crate::text::Run;

#[derive(Deserialize)]
struct Font {
    /// A CSS list.
    families: String,
    size: f32,
    weight: f32,
    italic: bool,
}

/// Red, green and blue from 0 to 255, and alpha from 0 to 1. Empty for what is no colour.
pub fn color(text: &str) -> Vec<f64> {
    let Ok(color) = parse_color(text).map(|color| color.to_alpha_color::<Srgb>()) else { return Vec::new() };
    let bytes = color.to_rgba8();
    vec![bytes.r.into(), bytes.g.into(), bytes.b.into(), color.components[3].into()]
}

/// Empty if the data has a mistake.
pub fn transformed(path: &str, matrix: &[f64]) -> String {
    let transform = matrix.try_into().map(Affine::new).unwrap_or_default();
    (transform * BezPath::from_svg(path).unwrap_or_default()).to_svg()
}

pub fn winding(path: &str, x: f64, y: f64) -> i32 {
    // As in filling, an open part counts as closed.
    let closed: String =
        path.split('M').skip(1).map(|part| format!("M{}Z", part.trim_end_matches(['Z', ' ']))).collect();
    BezPath::from_svg(&closed).unwrap_or_default().winding((x, y).into())
}

impl Page {
    /// One line of text, which starts at the origin on its baseline. `font` is JSON.
    fn canvas_runs(&mut self, text: &str, font: &str) -> Vec<Run> {
        let Ok(font) = serde_json::from_str::<Font>(font) else { return Vec::new() };
        let style = TextStyle {
            font_family: FontFamily::Source(format!("{}, sans-serif", font.families).into()),
            font_size: font.size,
            font_weight: FontWeight::new(font.weight),
            font_style: if font.italic { FontStyle::Italic } else { FontStyle::Normal },
            white_space_collapse: WhiteSpaceCollapse::Preserve,
            text_wrap_mode: TextWrapMode::NoWrap,
            ..TextStyle::default()
        };
        let mut builder = self.fonts.layouts.tree_builder(&mut self.fonts.context, 1.0, true, &style);
        builder.push_text(text);
        let (mut shaped, _) = builder.build();
        shaped.break_all_lines(None);
        let on_baseline = |run: Run| {
            let up = -run.baseline as f32;
            run.moved(0.0, up)
        };
        Run::all(&shaped).into_iter().map(on_baseline).collect()
    }

    pub fn text_outline(&mut self, text: &str, font: &str) -> String {
        self.canvas_runs(text, font).iter().flat_map(Run::outline).collect::<BezPath>().to_svg()
    }

    /// The advance, the font's ascent and descent, and then the left, top, right and bottom of the ink.
    pub fn text_measures(&mut self, text: &str, font: &str) -> Vec<f64> {
        let runs = self.canvas_runs(text, font);
        let line = runs.iter().map(|run| run.rect).reduce(|a, b| a.union(b)).unwrap_or_default();
        let ink = runs.iter().flat_map(Run::outline).collect::<BezPath>().bounding_box();
        vec![line.width(), -line.y0, line.y1, ink.x0, ink.y0, ink.x1, ink.y1]
    }
}
