//! Stands between Blitz's painter and a renderer, and corrects what the one asks of the other.

use std::f64::consts::FRAC_1_SQRT_2;
use std::sync::{Arc, Once};

use anyrender::filters::FilterEffect;
use anyrender::{Filter, Glyph, NormalizedCoord, PaintRef, PaintScene, RenderContext};
use kurbo::{Affine, Rect, Shape, Stroke, Vec2};
use peniko::{BlendMode, Color, Compose, Fill, FontData, StyleRef};

pub struct Corrected<'s, S> {
    pub scene: &'s mut S,
    pub scale: f64,
    /// Whether the innermost layer cuts a hole, as for an inset shadow.
    pub cutting: bool,
}

/// The first `blur()` or `drop-shadow()` of a filter. The CPU renderer panics on most others.
fn drawable(filter: &Filter) -> Option<Arc<Filter>> {
    static WARNING: Once = Once::new();
    let mut effects = filter.nodes().iter().map(|node| &node.effect);
    let known = effects.find(|effect| matches!(effect, FilterEffect::GaussianBlur(_) | FilterEffect::DropShadow(_)));
    if filter.nodes().len() > usize::from(known.is_some()) {
        WARNING.call_once(|| timetrial::note!("warning: of a CSS filter, only one blur() or drop-shadow() is drawn"));
    }
    known.map(|effect| Arc::new(Filter::single(effect.clone())))
}

impl<S> RenderContext for Corrected<'_, S> {}

impl<S: PaintScene> PaintScene for Corrected<'_, S> {
    fn reset(&mut self) {
        self.scene.reset();
    }

    fn push_layer(
        &mut self,
        fill: Fill,
        blend: impl Into<BlendMode>,
        alpha: f32,
        transform: Affine,
        clip: &impl Shape,
        filter: Option<Arc<Filter>>,
        _backdrop: Option<Arc<Filter>>,
    ) {
        let blend = blend.into();
        self.cutting = blend.compose == Compose::DestOut;
        self.scene.push_layer(fill, blend, alpha, transform, clip, filter.as_deref().and_then(drawable), None);
    }

    fn push_clip_layer(&mut self, fill: Fill, transform: Affine, clip: &impl Shape) {
        self.scene.push_clip_layer(fill, transform, clip);
    }

    fn pop_layer(&mut self) {
        self.cutting = false;
        self.scene.pop_layer();
    }

    fn stroke<'a>(
        &mut self,
        style: &Stroke,
        transform: Affine,
        brush: impl Into<PaintRef<'a>>,
        brush_transform: Option<Affine>,
        shape: &impl Shape,
    ) {
        self.scene.stroke(style, transform, brush, brush_transform, shape);
    }

    fn fill<'a>(
        &mut self,
        style: Fill,
        transform: Affine,
        brush: impl Into<PaintRef<'a>>,
        brush_transform: Option<Affine>,
        shape: &impl Shape,
    ) {
        self.scene.fill(style, transform, brush, brush_transform, shape);
    }

    fn draw_glyphs<'a, 's: 'a>(
        &'s mut self,
        font: &'a FontData,
        size: f32,
        hint: bool,
        coords: &'a [NormalizedCoord],
        embolden: Vec2,
        style: impl Into<StyleRef<'a>>,
        brush: impl Into<PaintRef<'a>>,
        alpha: f32,
        transform: Affine,
        skew: Option<Affine>,
        glyphs: impl Iterator<Item = Glyph> + Clone,
    ) {
        self.scene.draw_glyphs(font, size, hint, coords, embolden, style, brush, alpha, transform, skew, glyphs);
    }

    fn draw_box_shadow(&mut self, transform: Affine, rect: Rect, color: Color, radius: f64, css_blur: f64) {
        // Blitz passes the blur radius in device pixels for an inset shadow, and else as written. CSS wants a
        // deviation of half the radius, and Vello's is its argument over the root of 2.
        let scale = if self.cutting { 1.0 } else { self.scale };
        super::shadow::draw(self.scene, transform, rect, color, radius, css_blur * scale * FRAC_1_SQRT_2);
    }
}
