//! CSS gradients. <https://drafts.csswg.org/css-images-4/#gradients>

use std::f64::consts::{FRAC_PI_2, PI, SQRT_2, TAU};

use anyrender::Paint;
use kurbo::{Affine, Point, Rect, Shape, Vec2};
use peniko::color::{ColorSpaceTag, HueDirection};
use peniko::{Color, Extend, Fill};
use style::color::ColorSpace;
use style::color::mix::{ColorInterpolationMethod, HueInterpolationMethod};
use style::values::computed::image::{EndingShape, Gradient, LineDirection};
use style::values::computed::{AngleOrPercentage, Position};
use style::values::generics::image::{Circle, Ellipse, GenericGradientItem as Item, GradientFlags, ShapeExtent};
use style::values::specified::position::{
    HorizontalPositionKeyword as Horizontal, VerticalPositionKeyword as Vertical,
};

use super::canvas::Canvas;
use crate::layout::Style;
use crate::layout::shape::TOLERANCE;
use crate::layout::style::{color, resolve};

/// Colours at their places on the gradient's line, which runs from 0 to 1.
type Stops = Vec<(f64, Color)>;

/// <https://drafts.csswg.org/css-images-4/#color-stop-fixup>
fn stops<T>(items: &[Item<style::values::computed::Color, T>], style: &Style, place: impl Fn(&T) -> f64) -> Stops {
    let mut stated: Vec<(Option<f64>, Option<Color>)> = items
        .iter()
        .map(|item| match item {
            Item::SimpleColorStop(paint) => (None, Some(color(style, paint))),
            Item::ComplexColorStop { color: paint, position } => (Some(place(position)), Some(color(style, paint))),
            Item::InterpolationHint(position) => (Some(place(position)), None),
        })
        .collect();
    stated.first_mut().into_iter().for_each(|(place, _)| *place = place.or(Some(0.0)));
    stated.last_mut().into_iter().for_each(|(place, _)| *place = place.or(Some(1.0)));
    let mut result = Stops::new();
    for (index, (place, paint)) in stated.iter().enumerate() {
        let (before, last) = result.last().copied().unwrap_or((f64::MIN, Color::TRANSPARENT));
        let next = stated[index..].iter().enumerate().find_map(|(steps, (place, _))| Some((steps, (*place)?)));
        let spaced = next.map_or(before, |(steps, next)| before + (next - before) / (steps + 1) as f64);
        // A hint is where the colours around it are half mixed.
        let halfway = || last.lerp_rect(stated.get(index + 1).and_then(|next| next.1).unwrap_or(last), 0.5);
        result.push((place.unwrap_or(spaced).max(before), paint.unwrap_or_else(halfway)));
    }
    result
}

fn angle(direction: &LineDirection, area: Rect) -> f64 {
    let corner = area.height().atan2(area.width());
    match direction {
        LineDirection::Angle(angle) => angle.radians64(),
        LineDirection::Vertical(Vertical::Top) => 0.0,
        LineDirection::Vertical(Vertical::Bottom) => PI,
        LineDirection::Horizontal(Horizontal::Right) => FRAC_PI_2,
        LineDirection::Horizontal(Horizontal::Left) => -FRAC_PI_2,
        LineDirection::Corner(Horizontal::Right, Vertical::Top) => corner,
        LineDirection::Corner(Horizontal::Right, Vertical::Bottom) => PI - corner,
        LineDirection::Corner(Horizontal::Left, Vertical::Bottom) => PI + corner,
        LineDirection::Corner(Horizontal::Left, Vertical::Top) => -corner,
    }
}

fn radii(shape: &EndingShape, center: Point, area: Rect) -> Vec2 {
    let sides = |extent: &ShapeExtent| {
        let is_near = matches!(extent, ShapeExtent::ClosestSide | ShapeExtent::ClosestCorner | ShapeExtent::Contain);
        let pick = |a: f64, b: f64| if is_near { a.abs().min(b.abs()) } else { a.abs().max(b.abs()) };
        Vec2::new(pick(center.x - area.x0, area.x1 - center.x), pick(center.y - area.y0, area.y1 - center.y))
    };
    let radii = match shape {
        EndingShape::Circle(Circle::Radius(radius)) => Vec2::new(1.0, 1.0) * f64::from(radius.0.px()),
        EndingShape::Circle(Circle::Extent(extent)) => {
            Vec2::new(1.0, 1.0)
                * match (extent, sides(extent)) {
                    (ShapeExtent::ClosestSide | ShapeExtent::Contain, to) => to.x.min(to.y),
                    (ShapeExtent::FarthestSide, to) => to.x.max(to.y),
                    (_, to) => to.hypot(),
                }
        }
        EndingShape::Ellipse(Ellipse::Radii(x, y)) => {
            Vec2::new(resolve(&x.0, area.width()), resolve(&y.0, area.height()))
        }
        EndingShape::Ellipse(Ellipse::Extent(
            extent @ (ShapeExtent::ClosestSide | ShapeExtent::FarthestSide | ShapeExtent::Contain),
        )) => sides(extent),
        EndingShape::Ellipse(Ellipse::Extent(extent)) => sides(extent) * SQRT_2,
    };
    Vec2::new(radii.x.max(0.01), radii.y.max(0.01))
}

/// Gives a brush the stops. Its own line runs from the first of them to the last.
fn finish(
    brush: impl Fn(f64, f64) -> peniko::Gradient,
    stops: &Stops,
    method: &ColorInterpolationMethod,
    flags: GradientFlags,
) -> Paint {
    let (Some(&(from, first)), Some(&(to, _))) = (stops.first(), stops.last()) else {
        return Paint::Solid(Color::TRANSPARENT);
    };
    if stops.len() == 1 {
        return Paint::Solid(first);
    }
    let repeats = flags.contains(GradientFlags::REPEATING) && to - from > 1e-6;
    let (from, to) = if repeats { (from, to) } else { (from.min(0.0), to.max(1.0)) };
    let places: Vec<(f32, Color)> =
        stops.iter().map(|(place, color)| (((place - from) / (to - from)) as f32, *color)).collect();
    let space = match method.space {
        ColorSpace::Oklab => ColorSpaceTag::Oklab,
        ColorSpace::Oklch => ColorSpaceTag::Oklch,
        ColorSpace::Lab => ColorSpaceTag::Lab,
        ColorSpace::Lch => ColorSpaceTag::Lch,
        ColorSpace::Hsl => ColorSpaceTag::Hsl,
        ColorSpace::SrgbLinear => ColorSpaceTag::LinearSrgb,
        _ => ColorSpaceTag::Srgb,
    };
    let hue = match method.hue {
        HueInterpolationMethod::Longer => HueDirection::Longer,
        HueInterpolationMethod::Increasing => HueDirection::Increasing,
        HueInterpolationMethod::Decreasing => HueDirection::Decreasing,
        _ => HueDirection::Shorter,
    };
    let brush = brush(from, to).with_stops(places.as_slice()).with_interpolation_cs(space).with_hue_direction(hue);
    Paint::Gradient(brush.with_extend(if repeats { Extend::Repeat } else { Extend::Pad }))
}

pub fn paint(canvas: &mut Canvas, gradient: &Gradient, style: &Style, area: Rect) {
    let center = |at: &Position| {
        area.origin() + Vec2::new(resolve(&at.horizontal, area.width()), resolve(&at.vertical, area.height()))
    };
    let (paint, placing) = match gradient {
        Gradient::Linear { direction, color_interpolation_method: method, items, flags, .. } => {
            let (sin, cos) = angle(direction, area).sin_cos();
            let length = ((area.width() * sin).abs() + (area.height() * cos).abs()).max(0.01);
            let at = |share: f64| area.center() + Vec2::new(sin, -cos) * (share - 0.5) * length;
            let stops = stops(items, style, |place| resolve(place, length) / length);
            (
                finish(|from, to| peniko::Gradient::new_linear(at(from), at(to)), &stops, method, *flags),
                Affine::IDENTITY,
            )
        }
        Gradient::Radial { shape, position, color_interpolation_method: method, items, flags, .. } => {
            let radii = radii(shape, center(position), area);
            let stops = stops(items, style, |place| (resolve(place, radii.x) / radii.x).max(0.0));
            let brush = |from: f64, to: f64| {
                peniko::Gradient::new_two_point_radial(
                    Point::ZERO,
                    (from * radii.x) as f32,
                    Point::ZERO,
                    (to * radii.x) as f32,
                )
            };
            let placing =
                Affine::translate(center(position).to_vec2()) * Affine::scale_non_uniform(1.0, radii.y / radii.x);
            (finish(brush, &stops, method, *flags), placing)
        }
        Gradient::Conic { angle, position, color_interpolation_method: method, items, flags } => {
            let stops = stops(items, style, |place| match place {
                AngleOrPercentage::Angle(angle) => angle.radians64() / TAU,
                AngleOrPercentage::Percentage(share) => share.0.into(),
            });
            let brush =
                |from: f64, to: f64| peniko::Gradient::new_sweep(Point::ZERO, (from * TAU) as f32, (to * TAU) as f32);
            (
                finish(brush, &stops, method, *flags),
                Affine::translate(center(position).to_vec2()) * Affine::rotate(angle.radians64() - FRAC_PI_2),
            )
        }
    };
    canvas.paint(Fill::NonZero, paint, Some(placing), &area.to_path(TOLERANCE));
}
