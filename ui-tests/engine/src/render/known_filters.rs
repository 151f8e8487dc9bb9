//! Keeps from the CPU renderer the CSS filters that it would panic on.

use std::sync::{Arc, Once};

use anyrender::filters::FilterEffect;
use anyrender::{Filter, Glyph, NormalizedCoord, PaintRef, PaintScene, RenderContext};
use kurbo::{Affine, Rect, Shape, Stroke, Vec2};
use peniko::{BlendMode, Color, Fill, FontData, StyleRef};

/// A scene that draws the first `blur()` or `drop-shadow()` of a filter, and leaves the rest out.
pub struct KnownFilters<'s, S>(pub &'s mut S);

fn drawable(filter: &Filter) -> Option<Arc<Filter>> {
    static WARNING: Once = Once::new();
    let mut effects = filter.nodes().iter().map(|node| &node.effect);
    let known = effects.find(|effect| matches!(effect, FilterEffect::GaussianBlur(_) | FilterEffect::DropShadow(_)));
    if filter.nodes().len() > usize::from(known.is_some()) {
        WARNING.call_once(|| timetrial::note!("warning: of a CSS filter, only one blur() or drop-shadow() is drawn"));
    }
    known.map(|effect| Arc::new(Filter::single(effect.clone())))
}

impl<S> RenderContext for KnownFilters<'_, S> {}

impl<S: PaintScene> PaintScene for KnownFilters<'_, S> {
    fn reset(&mut self) {
        self.0.reset();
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
        self.0.push_layer(fill, blend, alpha, transform, clip, filter.as_deref().and_then(drawable), None);
    }

    fn push_clip_layer(&mut self, fill: Fill, transform: Affine, clip: &impl Shape) {
        self.0.push_clip_layer(fill, transform, clip);
    }

    fn pop_layer(&mut self) {
        self.0.pop_layer();
    }

    fn stroke<'a>(
        &mut self,
        style: &Stroke,
        transform: Affine,
        brush: impl Into<PaintRef<'a>>,
        brush_transform: Option<Affine>,
        shape: &impl Shape,
    ) {
        self.0.stroke(style, transform, brush, brush_transform, shape);
    }

    fn fill<'a>(
        &mut self,
        style: Fill,
        transform: Affine,
        brush: impl Into<PaintRef<'a>>,
        brush_transform: Option<Affine>,
        shape: &impl Shape,
    ) {
        self.0.fill(style, transform, brush, brush_transform, shape);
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
        self.0.draw_glyphs(font, size, hint, coords, embolden, style, brush, alpha, transform, skew, glyphs);
    }

    fn draw_box_shadow(&mut self, transform: Affine, rect: Rect, color: Color, radius: f64, std_dev: f64) {
        self.0.draw_box_shadow(transform, rect, color, radius, std_dev);
    }
}
