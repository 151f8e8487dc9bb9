//! Draws the tree that usvg makes of an SVG.

use anyrender::Paint;
use anyrender::filters::FilterEffect;
use kurbo::{Affine, BezPath, Cap, Join, Point, Rect, Shape, Size, Stroke};
use peniko::{Color, Extend, Fill, Gradient, InterpolationAlphaSpace, Mix};
use usvg::filter::Kind as Primitive;
use usvg::tiny_skia_path::PathSegment;

use super::Painter;
use crate::layout::shape::TOLERANCE;
use crate::page::Pixels;

/// A pattern with more tiles than this in one shape is named and left out.
const MAX_TILES: f64 = 20_000.0;

fn affine(it: usvg::Transform) -> Affine {
    Affine::new([it.sx, it.ky, it.kx, it.sy, it.tx, it.ty].map(f64::from))
}

fn rect(it: usvg::NonZeroRect) -> Rect {
    Rect::new(it.left().into(), it.top().into(), it.right().into(), it.bottom().into())
}

fn color(it: usvg::Color, opacity: f32) -> Color {
    Color::from_rgb8(it.red, it.green, it.blue).with_alpha(opacity)
}

fn rule(it: usvg::FillRule) -> Fill {
    if it == usvg::FillRule::EvenOdd { Fill::EvenOdd } else { Fill::NonZero }
}

fn outline(path: &usvg::Path) -> BezPath {
    let (mut result, at) =
        (BezPath::new(), |point: usvg::tiny_skia_path::Point| Point::new(point.x.into(), point.y.into()));
    for segment in path.data().segments() {
        match segment {
            PathSegment::MoveTo(to) => result.move_to(at(to)),
            PathSegment::LineTo(to) => result.line_to(at(to)),
            PathSegment::QuadTo(by, to) => result.quad_to(at(by), at(to)),
            PathSegment::CubicTo(first, second, to) => result.curve_to(at(first), at(second), at(to)),
            PathSegment::Close => result.close_path(),
        }
    }
    result
}

fn pen(stroke: &usvg::Stroke) -> Stroke {
    let cap = match stroke.linecap() {
        usvg::LineCap::Butt => Cap::Butt,
        usvg::LineCap::Round => Cap::Round,
        usvg::LineCap::Square => Cap::Square,
    };
    let join = match stroke.linejoin() {
        usvg::LineJoin::Round => Join::Round,
        usvg::LineJoin::Bevel => Join::Bevel,
        _ => Join::Miter,
    };
    let dashes = stroke.dasharray().unwrap_or_default().iter().map(|length| f64::from(*length));
    let plain = Stroke::new(stroke.width().get().into()).with_caps(cap).with_join(join);
    plain.with_miter_limit(stroke.miterlimit().get().into()).with_dashes(stroke.dashoffset().into(), dashes)
}

fn gradient(shape: Gradient, base: &usvg::BaseGradient, opacity: f32) -> (Paint, Option<Affine>) {
    let stop = |stop: &usvg::Stop| (stop.offset().get(), color(stop.color(), stop.opacity().get() * opacity));
    let stops: Vec<(f32, Color)> = base.stops().iter().map(stop).collect();
    let extend = match base.spread_method() {
        usvg::SpreadMethod::Pad => Extend::Pad,
        usvg::SpreadMethod::Reflect => Extend::Reflect,
        usvg::SpreadMethod::Repeat => Extend::Repeat,
    };
    let shape = shape.with_interpolation_alpha_space(InterpolationAlphaSpace::Unpremultiplied);
    (Paint::Gradient(shape.with_stops(stops.as_slice()).with_extend(extend)), Some(affine(base.transform())))
}

/// `Err` for a pattern, which is no brush.
fn brush(paint: &usvg::Paint, opacity: f32) -> Result<(Paint, Option<Affine>), &usvg::Pattern> {
    match paint {
        usvg::Paint::Color(plain) => Ok((Paint::Solid(color(*plain, opacity)), None)),
        usvg::Paint::LinearGradient(it) => {
            Ok(gradient(Gradient::new_linear((it.x1(), it.y1()), (it.x2(), it.y2())), it, opacity))
        }
        usvg::Paint::RadialGradient(it) => {
            let shape =
                Gradient::new_two_point_radial((it.fx(), it.fy()), it.fr().get(), (it.cx(), it.cy()), it.r().get());
            Ok(gradient(shape, it, opacity))
        }
        usvg::Paint::Pattern(pattern) => Err(pattern),
    }
}

/// Adds the outlines of a clip path's group to `whole`, and returns the rule of the last.
fn clip_outline(group: &usvg::Group, transform: Affine, whole: &mut BezPath) -> Fill {
    let (transform, mut last) = (transform * affine(group.transform()), Fill::NonZero);
    for child in group.children() {
        match child {
            usvg::Node::Group(inner) => last = clip_outline(inner, transform, whole),
            usvg::Node::Text(text) => last = clip_outline(text.flattened(), transform, whole),
            usvg::Node::Path(path) => {
                whole.extend(transform * outline(path));
                last = path.fill().map_or(last, |fill| rule(fill.rule()));
            }
            usvg::Node::Image(_) => {}
        }
    }
    last
}

/// The one effect that a filter comes to. Design tools put a blur behind an empty flood and a blend.
fn effect(filter: &usvg::filter::Filter) -> Option<FilterEffect> {
    let does_nothing = |kind: &&Primitive| {
        matches!(kind, Primitive::Blend(_)) || matches!(kind, Primitive::Flood(flood) if flood.opacity().get() == 0.0)
    };
    let kinds: Vec<&Primitive> =
        filter.primitives().iter().map(|each| each.kind()).filter(|kind| !does_nothing(kind)).collect();
    match kinds[..] {
        [Primitive::GaussianBlur(blur)] => Some(FilterEffect::blur(blur.std_dev_x().get())),
        [Primitive::DropShadow(it)] => Some(FilterEffect::drop_shadow(
            it.dx(),
            it.dy(),
            it.std_dev_x().get(),
            color(it.color(), it.opacity().get()),
        )),
        _ => None,
    }
}

impl Painter<'_> {
    /// `placing` leads from the coordinates around the group to the canvas's present ones.
    pub(super) fn paint_group(&mut self, group: &usvg::Group, placing: Affine) {
        let (outer, mut layers) = (self.canvas.transform, 0);
        let transform = outer * placing * affine(group.transform());
        let area = transform.transform_rect_bbox(rect(group.layer_bounding_box())).inflate(1.0, 1.0);
        if !transform.inverse().is_finite() || !area.overlaps(self.canvas.bounds) {
            return;
        }
        self.canvas.transform = transform;
        let is_layer = group.opacity().get() < 1.0 || group.mask().is_some();
        if is_layer {
            self.canvas.layer(Mix::Normal, group.opacity().get(), area);
        }
        if group.blend_mode() != usvg::BlendMode::Normal {
            self.leave_out("mix-blend-mode in an SVG");
        }
        for clip in std::iter::successors(group.clip_path(), |clip| clip.clip_path()) {
            let mut whole = BezPath::new();
            let rule = clip_outline(clip.root(), affine(clip.transform()), &mut whole);
            self.canvas.clip(rule, &whole);
            layers += 1;
        }
        for filter in group.filters().iter().rev() {
            match effect(filter) {
                Some(effect) => {
                    self.canvas.effect(effect, transform.transform_rect_bbox(rect(filter.rect())));
                    layers += 1;
                }
                None => self.leave_out("SVG filters other than one blur or drop shadow"),
            }
        }
        group.children().iter().for_each(|child| self.paint_svg_node(child));
        (0..layers).for_each(|_| self.canvas.pop());
        std::iter::successors(group.mask(), |mask| mask.mask()).for_each(|mask| self.apply_mask(mask, area));
        if is_layer {
            self.canvas.pop();
        }
        self.canvas.transform = outer;
    }

    fn apply_mask(&mut self, mask: &usvg::Mask, area: Rect) {
        let shown = area.intersect(self.canvas.bounds).expand();
        let (scene, recolor) = (std::mem::take(&mut self.canvas.scene), std::mem::take(&mut self.canvas.recolor));
        self.canvas.clip(Fill::NonZero, &rect(mask.rect()).to_path(TOLERANCE));
        self.paint_group(mask.root(), Affine::IDENTITY);
        let image = (shown.area() > 0.0).then(|| self.canvas.rendered(shown, shown.size())).flatten();
        self.canvas.scene = scene;
        if let Some(mut image) = image {
            for image::Rgba(pixel) in image.pixels_mut().filter(|_| mask.kind() == usvg::MaskType::Luminance) {
                let [red, green, blue, _] = pixel.map(f32::from);
                *pixel = [0, 0, 0, (0.2125 * red + 0.7154 * green + 0.0721 * blue).round() as u8];
            }
            self.canvas.mask(area);
            self.canvas.put_back(image, shown);
            self.canvas.pop();
        }
        self.canvas.recolor = recolor;
    }

    fn paint_svg_node(&mut self, node: &usvg::Node) {
        match node {
            usvg::Node::Group(group) => self.paint_group(group, Affine::IDENTITY),
            usvg::Node::Text(text) => self.paint_group(text.flattened(), Affine::IDENTITY),
            usvg::Node::Path(path) if path.is_visible() => {
                let (shape, strokes_first) = (outline(path), path.paint_order() == usvg::PaintOrder::StrokeAndFill);
                for is_stroke in [strokes_first, !strokes_first] {
                    match is_stroke {
                        true => path.stroke().into_iter().for_each(|stroke| self.stroke_path(stroke, &shape)),
                        false => path.fill().into_iter().for_each(|fill| {
                            self.fill_path(fill.paint(), fill.opacity().get(), rule(fill.rule()), &shape)
                        }),
                    }
                }
            }
            usvg::Node::Image(image) if image.is_visible() => match image.kind() {
                usvg::ImageKind::SVG(tree) => self.paint_group(tree.root(), Affine::IDENTITY),
                usvg::ImageKind::PNG(bytes)
                | usvg::ImageKind::JPEG(bytes)
                | usvg::ImageKind::GIF(bytes)
                | usvg::ImageKind::WEBP(bytes) => {
                    let area = Size::new(image.size().width().into(), image.size().height().into()).to_rect();
                    Pixels::raster(bytes).into_iter().for_each(|pixels| self.paint_raster(&pixels, area, true));
                }
            },
            _ => {}
        }
    }

    fn stroke_path(&mut self, stroke: &usvg::Stroke, shape: &BezPath) {
        match brush(stroke.paint(), stroke.opacity().get()) {
            Ok((paint, placing)) => self.canvas.stroke(&pen(stroke), paint, placing, shape),
            Err(_) => {
                let area = kurbo::stroke(shape, &pen(stroke), &kurbo::StrokeOpts::default(), TOLERANCE);
                self.fill_path(stroke.paint(), stroke.opacity().get(), Fill::NonZero, &area);
            }
        }
    }

    fn fill_path(&mut self, paint: &usvg::Paint, opacity: f32, rule: Fill, shape: &BezPath) {
        let pattern = match brush(paint, opacity) {
            Ok((paint, placing)) => return self.canvas.paint(rule, paint, placing, shape),
            Err(pattern) => pattern,
        };
        let (tile, placing) = (rect(pattern.rect()), affine(pattern.transform()));
        let shown = shape.bounding_box().intersect(self.canvas.visible());
        let grid = super::replaced::filling(Size::new(1.0, 1.0), tile);
        let cells = (placing * grid).inverse().transform_rect_bbox(shown).expand();
        if !cells.is_finite() || cells.area() > MAX_TILES {
            return self.leave_out("an SVG pattern of more than 20,000 tiles");
        }
        self.canvas.layer(Mix::Normal, opacity, self.canvas.transform.transform_rect_bbox(shown));
        self.canvas.clip(rule, shape);
        for row in cells.y0 as i32..cells.y1 as i32 {
            for column in cells.x0 as i32..cells.x1 as i32 {
                let at = placing * Affine::translate((grid * Point::new(column.into(), row.into())).to_vec2());
                self.canvas.clip(Fill::NonZero, &(at * tile.size().to_rect().to_path(TOLERANCE)));
                self.paint_group(pattern.root(), at);
                self.canvas.pop();
            }
        }
        self.canvas.pop();
        self.canvas.pop();
    }
}
