//! Glyphs in their places, ready to be drawn.

use anyrender::Glyph;
use blitz_dom::NodeId;
use kurbo::{Affine, BezPath, Rect};
use parley::{FontData, GlyphRun, PositionedLayoutItem};
use skrifa::MetadataProvider;
use skrifa::instance::{LocationRef, NormalizedCoord, Size};
use skrifa::outline::{DrawSettings, OutlinePen};

use super::Shaped;

/// Glyphs of one font on one line.
#[derive(Clone)]
pub struct Run {
    pub font: FontData,
    pub size: f32,
    /// Where a variable font is on its axes.
    pub coordinates: Vec<i16>,
    /// The slant in degrees that stands in for a missing italic.
    pub skew: Option<f32>,
    /// Whether the outlines have to be thickened, for lack of a bold face.
    pub embolden: bool,
    pub glyphs: Vec<Glyph>,
    /// As high as the font, and not as the line.
    pub rect: Rect,
    pub baseline: f64,
    /// The text node that the glyphs show.
    pub node: Option<NodeId>,
}

struct Pen(BezPath);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to((x, y));
    }
    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to((x, y));
    }
    fn quad_to(&mut self, x0: f32, y0: f32, x: f32, y: f32) {
        self.0.quad_to((x0, y0), (x, y));
    }
    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.curve_to((x0, y0), (x1, y1), (x, y));
    }
    fn close(&mut self) {
        self.0.close_path();
    }
}

impl Run {
    pub fn new(placed: &GlyphRun<'_, u32>) -> Self {
        let (run, baseline) = (placed.run(), placed.baseline());
        let metrics = run.font_metrics();
        let [x0, y0, x1, y1] = [
            placed.offset(),
            baseline - metrics.ascent.round(),
            placed.offset() + placed.advance(),
            baseline + metrics.descent.round(),
        ]
        .map(f64::from);
        Self {
            font: run.font().clone(),
            size: run.font_size(),
            coordinates: run.normalized_coords().iter().map(|coordinate| coordinate.to_bits()).collect(),
            skew: run.synthesis().skew(),
            embolden: run.synthesis().embolden() && run.font_attrs().weight.value() >= 600.0,
            glyphs: placed.positioned_glyphs().map(|glyph| Glyph { id: glyph.id, x: glyph.x, y: glyph.y }).collect(),
            rect: Rect::new(x0, y0, x1, y1),
            baseline: baseline.into(),
            node: None,
        }
    }

    pub fn all(shaped: &Shaped) -> Vec<Self> {
        let mut runs = Vec::new();
        for item in shaped.lines().flat_map(|line| line.items().collect::<Vec<_>>()) {
            if let PositionedLayoutItem::GlyphRun(placed) = item {
                runs.push(Self::new(&placed));
            }
        }
        runs
    }

    pub fn moved(mut self, x: f32, y: f32) -> Self {
        for glyph in &mut self.glyphs {
            glyph.x += x;
            glyph.y += y;
        }
        self.rect = self.rect + kurbo::Vec2::new(x.into(), y.into());
        self.baseline += f64::from(y);
        self
    }

    /// Drops the glyphs that end past `limit`, and returns where the rest ends.
    pub fn cut_at(&mut self, limit: f32) -> Option<f32> {
        let mut end = self.rect.x1 as f32;
        while end > limit {
            end = self.glyphs.pop()?.x;
        }
        (!self.glyphs.is_empty()).then_some(end)
    }

    pub fn outline(&self) -> BezPath {
        let mut path = BezPath::new();
        let Ok(font) = skrifa::FontRef::from_index(self.font.data.data(), self.font.index) else { return path };
        let place: Vec<NormalizedCoord> = self.coordinates.iter().copied().map(NormalizedCoord::from_bits).collect();
        let outlines = font.outline_glyphs();
        for glyph in &self.glyphs {
            let mut pen = Pen(BezPath::new());
            let settings = DrawSettings::unhinted(Size::new(self.size), LocationRef::new(&place));
            if outlines.get(glyph.id.into()).is_some_and(|outline| outline.draw(settings, &mut pen).is_ok()) {
                path.extend(Affine::translate((f64::from(glyph.x), f64::from(glyph.y))) * Affine::FLIP_Y * pen.0);
            }
        }
        path
    }
}
