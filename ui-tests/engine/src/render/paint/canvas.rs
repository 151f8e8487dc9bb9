//! Records what is drawn. Colour filters are applied here, to each colour on its way in.

use std::f64::consts::FRAC_1_SQRT_2;
use std::sync::Arc;

use anyrender::filters::FilterEffect;
use anyrender::filters::color_transformation::ColorMatrix;
use anyrender::recording::RenderCommand;
use anyrender::{Filter, Paint, PaintScene, Scene, render_to_buffer};
use anyrender_vello_cpu::{VelloCpuImageRenderer, VelloCpuScenePainter};
use image::RgbaImage;
use kurbo::{Affine, BezPath, Rect, Shape, Size, Stroke, Vec2};
use peniko::color::{DynamicColor, Srgb};
use peniko::{BlendMode, Blob, Color, Compose, Fill, ImageAlphaType, ImageBrush, ImageData, ImageFormat, Mix};

use super::replaced::filling;
use crate::layout::shape::{Rounded, TOLERANCE};
use crate::text::Run;

pub struct Canvas {
    pub scene: Scene,
    /// From the coordinates that are drawn in to device pixels.
    pub transform: Affine,
    /// The colour filters in force, outermost first.
    pub recolor: Vec<ColorMatrix>,
    /// The picture, in device pixels.
    pub bounds: Rect,
}

/// The area between two outlines, for the even-odd rule.
pub fn between(outer: &Rounded, inner: &Rounded) -> BezPath {
    outer.path().into_iter().chain(inner.path()).collect()
}

impl Canvas {
    fn filtered(&self, color: Color) -> Color {
        let apply = |parts: [f32; 4], ColorMatrix(matrix): &ColorMatrix| {
            let row = |row: usize| {
                ((0..4).map(|at| matrix[row * 5 + at] * parts[at]).sum::<f32>() + matrix[row * 5 + 4]).clamp(0.0, 1.0)
            };
            [row(0), row(1), row(2), row(3)]
        };
        Color::new(self.recolor.iter().rev().fold(color.components, apply))
    }

    fn recolored(&self, mut paint: Paint) -> Paint {
        match &mut paint {
            _ if self.recolor.is_empty() => {}
            Paint::Solid(color) => *color = self.filtered(*color),
            Paint::Gradient(gradient) => {
                for stop in gradient.stops.iter_mut() {
                    stop.color = DynamicColor::from_alpha_color(self.filtered(stop.color.to_alpha_color::<Srgb>()));
                }
            }
            Paint::Image(brush) => {
                let pixel =
                    |[r, g, b, a]: &[u8; 4]| self.filtered(Color::from_rgba8(*r, *g, *b, *a)).to_rgba8().to_u8_array();
                let pixels: Vec<u8> = brush.image.data.data().as_chunks().0.iter().flat_map(pixel).collect();
                brush.image.data = Blob::new(Arc::new(pixels));
            }
            _ => {}
        }
        paint
    }

    /// Moves a rectangle's sides to whole device pixels, as browsers do, unless it is turned.
    pub fn snap(&self, rect: Rect) -> Rect {
        let [a, b, c, d, ..] = self.transform.as_coeffs();
        if b != 0.0 || c != 0.0 || a == 0.0 || d == 0.0 {
            return rect;
        }
        let device = self.transform.transform_rect_bbox(rect);
        let mut whole = device.round();
        // What is thin does not vanish.
        whole.x1 += f64::from(whole.width() == 0.0 && device.width() > 0.06);
        whole.y1 += f64::from(whole.height() == 0.0 && device.height() > 0.06);
        self.transform.inverse().transform_rect_bbox(whole)
    }

    /// The part of the present coordinates that the picture shows.
    pub fn visible(&self) -> Rect {
        self.transform.inverse().transform_rect_bbox(self.bounds)
    }

    pub fn paint(&mut self, rule: Fill, paint: Paint, placing: Option<Affine>, path: &BezPath) {
        if !matches!(paint, Paint::Solid(color) if color.components[3] == 0.0) {
            let paint = self.recolored(paint);
            self.scene.fill(rule, self.transform, paint.as_ref(), placing, path);
        }
    }

    /// Fills by the even-odd rule.
    pub fn fill(&mut self, color: Color, path: &BezPath) {
        self.paint(Fill::EvenOdd, Paint::Solid(color), None, path);
    }

    pub fn fill_rect(&mut self, color: Color, rect: Rect) {
        self.fill(color, &rect.to_path(TOLERANCE));
    }

    pub fn stroke(&mut self, stroke: &Stroke, paint: Paint, placing: Option<Affine>, path: &BezPath) {
        let paint = self.recolored(paint);
        self.scene.stroke(stroke, self.transform, paint.as_ref(), placing, path);
    }

    pub fn glyphs(&mut self, run: &Run, color: Color) {
        let skew = run.skew.map(|degrees| Affine::skew(f64::from(degrees).to_radians().tan(), 0.0));
        let thicker = if run.embolden { f64::from(run.size) / 64.0 } else { 0.0 };
        let (color, embolden, glyphs) = (self.filtered(color), Vec2::new(thicker, thicker), run.glyphs.iter().copied());
        let Run { font, size, coordinates, .. } = run;
        self.scene.draw_glyphs(
            font,
            *size,
            true,
            coordinates,
            embolden,
            Fill::NonZero,
            color,
            1.0,
            self.transform,
            skew,
            glyphs,
        );
    }

    /// Fills a shape whose edge fades over a CSS blur radius.
    pub fn blurred(&mut self, color: Color, shape: &Rounded, blur: f64) {
        if blur <= 0.0 {
            return self.fill(color, &shape.path());
        }
        let scale = self.transform.determinant().abs().sqrt();
        let radius = shape.radii.iter().map(|radius| radius.x.min(radius.y)).sum::<f64>() / 4.0;
        let (transform, rect) = (self.transform * Affine::scale(scale.recip()), shape.rect.scale_from_origin(scale));
        // CSS wants a deviation of half the radius, and Vello's is its argument over the root of 2.
        let (color, width) = (self.filtered(color), blur * scale * FRAC_1_SQRT_2);
        crate::render::shadow::draw(&mut self.scene, transform, rect, color, radius * scale, width);
    }

    pub fn clip(&mut self, rule: Fill, path: &BezPath) {
        self.scene.push_clip_layer(rule, self.transform, path);
    }

    /// Starts a layer over an area in device pixels.
    pub fn layer(&mut self, blend: impl Into<BlendMode>, opacity: f32, area: Rect) {
        self.scene.push_layer(
            Fill::NonZero,
            blend,
            opacity,
            Affine::IDENTITY,
            &area.intersect(self.bounds).expand(),
            None,
            None,
        );
    }

    /// Starts a layer whose opacity is then taken for that of the layer around it.
    pub fn mask(&mut self, area: Rect) {
        self.layer(BlendMode::new(Mix::Normal, Compose::DestIn), 1.0, area);
    }

    /// Starts a layer with a blur or a drop shadow, whose lengths are in the present coordinates.
    pub fn effect(&mut self, effect: FilterEffect, area: Rect) {
        let clip = self.transform.inverse() * area.intersect(self.bounds).expand().to_path(TOLERANCE);
        self.scene.push_layer(
            Fill::NonZero,
            Mix::Normal,
            1.0,
            self.transform,
            &clip,
            Some(Arc::new(Filter::single(effect))),
            None,
        );
    }

    /// What has been drawn so far in an area of device pixels, at a size. The colours are premultiplied.
    pub fn rendered(&self, area: Rect, size: Size) -> Option<RgbaImage> {
        let mut finished = self.scene.clone();
        let open = self.scene.commands.iter().map(|command| match command {
            RenderCommand::PushLayer(_) | RenderCommand::PushClipLayer(_) => 1,
            RenderCommand::PopLayer => -1,
            _ => 0,
        });
        (0..open.sum::<i32>()).for_each(|_| finished.pop_layer());
        let (width, height) = (size.width as u32, size.height as u32);
        let draw = |target: &mut VelloCpuScenePainter| target.append_scene(finished, filling(size, area).inverse());
        RgbaImage::from_raw(width, height, render_to_buffer::<VelloCpuImageRenderer, _>(draw, width, height))
    }

    /// Draws what was [rendered](Self::rendered) from an area.
    pub fn put_back(&mut self, image: RgbaImage, area: Rect) {
        let ((width, height), data) = (image.dimensions(), Blob::new(Arc::new(image.into_raw())));
        let (format, alpha_type) = (ImageFormat::Rgba8, ImageAlphaType::AlphaPremultiplied);
        let paint =
            self.recolored(Paint::Image(ImageBrush::new(ImageData { data, format, alpha_type, width, height })));
        let placing = filling(Size::new(width.into(), height.into()), area);
        self.scene.fill(Fill::NonZero, Affine::IDENTITY, paint.as_ref(), Some(placing), &area);
    }

    /// Ends the last clip or layer.
    pub fn pop(&mut self) {
        self.scene.pop_layer();
    }
}
