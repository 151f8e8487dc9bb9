//! The outlines of boxes, for painting and for hit testing.

use kurbo::{BezPath, Ellipse, Insets, Point, Rect, Shape, Vec2};
use peniko::Fill;
use style::values::computed::{BorderCornerRadius, Position};
use style::values::generics::GenericClipRectOrAuto;
use style::values::generics::basic_shape::{
    ClipPath, FillRule, GenericBasicShape, GenericPathOrShapeFunction as PathOrShapeFunction, ShapeBox,
    ShapeGeometryBox, ShapeRadius,
};
use style::values::generics::length::LengthPercentageOrAuto;
use style::values::generics::position::PositionOrAuto;
use style_traits::ToCss;
use taffy::Overflow;

use super::style::resolve;
use super::{BoxId, Boxes, insets};

/// How far along its tangents the control points of a quarter circle lie.
const KAPPA: f64 = 0.552_284_749_8;
/// Stands for no limit on a side of a clip.
const FAR: f64 = 1e5;
pub const TOLERANCE: f64 = 0.05;

/// A rectangle with elliptic corners, clockwise from the top left.
#[derive(Debug, Clone, Copy)]
pub struct Rounded {
    pub rect: Rect,
    pub radii: [Vec2; 4],
}

impl From<Rect> for Rounded {
    fn from(rect: Rect) -> Self {
        Self { rect, radii: [Vec2::ZERO; 4] }
    }
}

impl Rounded {
    /// <https://drafts.csswg.org/css-backgrounds-3/#corner-overlap>
    pub fn new(rect: Rect, corners: [&BorderCornerRadius; 4]) -> Self {
        let radius = |corner: &BorderCornerRadius| {
            Vec2::new(resolve(&corner.0.width.0, rect.width()), resolve(&corner.0.height.0, rect.height()))
        };
        let radii @ [a, b, c, d] = corners.map(radius);
        let shares = [
            rect.width() / (a.x + b.x),
            rect.width() / (d.x + c.x),
            rect.height() / (a.y + d.y),
            rect.height() / (b.y + c.y),
        ];
        let scale = shares.into_iter().fold(1.0, f64::min).max(0.0);
        Self { rect, radii: radii.map(|radius| radius * scale) }
    }

    pub fn is_square(&self) -> bool {
        self.radii.iter().all(|radius| radius.x <= 0.0 || radius.y <= 0.0)
    }

    /// Moves the sides inwards, or outwards for negative amounts. A sharp corner stays sharp.
    pub fn inset(&self, by: Insets) -> Self {
        let mut rect =
            Rect::new(self.rect.x0 + by.x0, self.rect.y0 + by.y0, self.rect.x1 - by.x1, self.rect.y1 - by.y1);
        (rect.x1, rect.y1) = (rect.x1.max(rect.x0), rect.y1.max(rect.y0));
        let mut radii = self.radii;
        for (radius, (x, y)) in radii.iter_mut().zip([(by.x0, by.y0), (by.x1, by.y0), (by.x1, by.y1), (by.x0, by.y1)]) {
            if *radius != Vec2::ZERO {
                *radius = Vec2::new((radius.x - x).clamp(0.0, rect.width()), (radius.y - y).clamp(0.0, rect.height()));
            }
        }
        Self { rect, radii }
    }

    pub fn grown(&self, by: f64) -> Self {
        self.inset(Insets::uniform(-by))
    }

    pub fn path(&self) -> BezPath {
        let Rect { x0, y0, x1, y1 } = self.rect;
        let [a, b, c, d] = self.radii;
        let corners = [
            ((x0, y0), (0.0, a.y), (a.x, 0.0)),
            ((x1, y0), (-b.x, 0.0), (0.0, b.y)),
            ((x1, y1), (0.0, -c.y), (-c.x, 0.0)),
            ((x0, y1), (d.x, 0.0), (0.0, -d.y)),
        ];
        let mut path = BezPath::new();
        path.move_to((x0, y0 + a.y));
        for (corner, before, after) in corners {
            let (corner, before, after) = (Point::from(corner), Vec2::from(before), Vec2::from(after));
            path.line_to(corner + before);
            if before != after {
                path.curve_to(corner + before * (1.0 - KAPPA), corner + after * (1.0 - KAPPA), corner + after);
            }
        }
        path.close_path();
        path
    }

    pub fn contains(&self, point: Point) -> bool {
        self.rect.contains(point) && (self.is_square() || self.path().contains(point))
    }
}

fn center(position: &PositionOrAuto<Position>, area: Rect) -> Point {
    match position {
        PositionOrAuto::Position(at) => {
            area.origin() + Vec2::new(resolve(&at.horizontal, area.width()), resolve(&at.vertical, area.height()))
        }
        PositionOrAuto::Auto => area.center(),
    }
}

fn basic_shape(shape: &style::values::computed::basic_shape::BasicShape, area: Rect) -> Option<(BezPath, Fill)> {
    let rule = |rule| if rule == FillRule::Evenodd { Fill::EvenOdd } else { Fill::NonZero };
    let radius = |radius: &style::values::computed::basic_shape::ShapeRadius, basis: f64, sides: &[f64]| match radius {
        ShapeRadius::Length(length) => resolve(&length.0, basis),
        ShapeRadius::ClosestSide | ShapeRadius::ClosestCorner => {
            sides.iter().map(|side| side.abs()).fold(f64::MAX, f64::min)
        }
        _ => sides.iter().map(|side| side.abs()).fold(0.0, f64::max),
    };
    let sides = |at: Point| [at.x - area.x0, area.x1 - at.x, at.y - area.y0, area.y1 - at.y];
    let (width, height) = (area.width(), area.height());
    Some(match shape {
        GenericBasicShape::Rect(inset) => {
            let (edges, round) = (&inset.rect, &inset.round);
            let by = Insets::new(
                resolve(&edges.3, width),
                resolve(&edges.0, height),
                resolve(&edges.1, width),
                resolve(&edges.2, height),
            );
            let corners = [&round.top_left, &round.top_right, &round.bottom_right, &round.bottom_left];
            (Rounded::new(Rounded::from(area).inset(by).rect, corners).path(), Fill::NonZero)
        }
        GenericBasicShape::Circle(circle) => {
            let at = center(&circle.position, area);
            let radius = radius(&circle.radius, width.hypot(height) / std::f64::consts::SQRT_2, &sides(at));
            (kurbo::Circle::new(at, radius).to_path(TOLERANCE), Fill::NonZero)
        }
        GenericBasicShape::Ellipse(ellipse) => {
            let at = center(&ellipse.position, area);
            let radii = (
                radius(&ellipse.semiaxis_x, width, &sides(at)[..2]),
                radius(&ellipse.semiaxis_y, height, &sides(at)[2..]),
            );
            (Ellipse::new(at, radii, 0.0).to_path(TOLERANCE), Fill::NonZero)
        }
        GenericBasicShape::Polygon(polygon) => {
            let corners = polygon.coordinates.iter();
            let corners = corners.map(|at| area.origin() + Vec2::new(resolve(&at.0, width), resolve(&at.1, height)));
            (self::polygon(corners, true), rule(polygon.fill))
        }
        GenericBasicShape::PathOrShape(PathOrShapeFunction::Path(path)) => {
            let outline = BezPath::from_svg(path.path.to_css_string().trim_matches('"')).ok()?;
            (kurbo::Affine::translate(area.origin().to_vec2()) * outline, rule(path.fill))
        }
        GenericBasicShape::PathOrShape(_) => return None,
    })
}

pub fn polygon(corners: impl IntoIterator<Item = Point>, is_closed: bool) -> BezPath {
    let mut path = BezPath::new();
    for corner in corners {
        match path.elements().is_empty() {
            true => path.move_to(corner),
            false => path.line_to(corner),
        }
    }
    if is_closed && !path.elements().is_empty() {
        path.close_path();
    }
    path
}

impl Boxes {
    /// One of a box's border boxes, with its round corners.
    pub fn rounded(&self, id: BoxId, rect: Rect) -> Rounded {
        let border = self[id].style.get_border();
        let corners = [
            &border.border_top_left_radius,
            &border.border_top_right_radius,
            &border.border_bottom_right_radius,
            &border.border_bottom_left_radius,
        ];
        if self[id].is_plain() { rect.into() } else { Rounded::new(rect, corners) }
    }

    /// What a box that [clips](super::LayoutBox::clips) lets its content show in, given its border box.
    pub fn overflow_clip(&self, id: BoxId, rect: Rect) -> Rounded {
        let inner = self.rounded(id, rect).inset(insets(self.frame(id).border));
        let overflow = self[id].overflow();
        match (overflow.x, overflow.y) {
            (Overflow::Clip, Overflow::Visible) => inner.rect.inflate(0.0, FAR).into(),
            (Overflow::Visible, Overflow::Clip) => inner.rect.inflate(FAR, 0.0).into(),
            _ => inner,
        }
    }

    /// The area of the `clip` property.
    pub fn clip_rect(&self, id: BoxId) -> Option<Rect> {
        let each = &self[id];
        let GenericClipRectOrAuto::Rect(clip) = &each.style.get_effects().clip else { return None };
        let own = Some(self.border_box(id)).filter(|_| each.position().is_out_of_flow())?;
        let side = |side: &LengthPercentageOrAuto<style::values::computed::Length>, auto: f64| match side {
            LengthPercentageOrAuto::LengthPercentage(length) => f64::from(length.px()),
            LengthPercentageOrAuto::Auto => auto,
        };
        let (x0, y0) = (side(&clip.left, 0.0), side(&clip.top, 0.0));
        Some(Rect::new(x0, y0, side(&clip.right, own.x1).max(x0), side(&clip.bottom, own.y1).max(y0)))
    }

    /// The area of `clip-path`, unless there is none or it is of a kind that the host lacks.
    pub fn clip_path(&self, id: BoxId) -> Option<(BezPath, Fill)> {
        let reference = |which: &ShapeGeometryBox| {
            let (frame, outer) = (self.frame(id), self.rounded(id, self.border_box(id)));
            match which {
                ShapeGeometryBox::ShapeBox(ShapeBox::MarginBox) => outer.inset(-insets(frame.margin)),
                ShapeGeometryBox::ShapeBox(ShapeBox::PaddingBox) => outer.inset(insets(frame.border)),
                ShapeGeometryBox::ShapeBox(ShapeBox::ContentBox) => outer.inset(insets(frame.border + frame.padding)),
                _ => outer,
            }
        };
        match &self[id].style.get_svg().clip_path {
            ClipPath::Shape(shape, which) => basic_shape(shape, reference(which).rect),
            ClipPath::Box(which) => Some((reference(which).path(), Fill::NonZero)),
            _ => None,
        }
    }
}
