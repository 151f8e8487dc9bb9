//! CSS transforms. One in three dimensions is flattened, and perspective is taken as it is at the middle of the box.
//! <https://drafts.csswg.org/css-transforms-2/#ctm>

use euclid::default::Transform3D;
use euclid::{Angle, point2, vec3};
use kurbo::{Affine, Point, Size, Vec2};
use style::properties::ComputedValues;
use style::values::computed::{Length, Perspective, Rotate, Scale, Translate};

use super::style::resolve;

/// The transform of a box, in its own coordinates.
pub struct Transform {
    matrix: Transform3D<f64>,
    size: Size,
}

impl Transform {
    pub fn new(style: &ComputedValues, size: Size) -> Self {
        let all = style.get_box();
        let [zero, width, height] = [0.0, size.width, size.height].map(|side| Length::new(side as f32));
        let reference = euclid::Rect::new(point2(zero, zero), euclid::size2(width, height));
        let listed = all.transform.to_transform_3d_matrix_f64(Some(&reference));
        let mut matrix = listed.map_or(Transform3D::identity(), |(matrix, _)| matrix);
        if let Scale::Scale(x, y, z) = all.scale {
            matrix = matrix.then_scale(x.into(), y.into(), z.into());
        }
        let turn = match all.rotate {
            Rotate::None => None,
            Rotate::Rotate(angle) => Some((vec3(0.0, 0.0, 1.0), angle)),
            Rotate::Rotate3D(x, y, z, angle) => {
                euclid::default::Vector3D::<f64>::new(x.into(), y.into(), z.into()).try_normalize().zip(Some(angle))
            }
        };
        if let Some((axis, angle)) = turn {
            matrix = matrix.then_rotate(axis.x, axis.y, axis.z, Angle::radians(angle.radians64()));
        }
        if let Translate::Translate(x, y, z) = &all.translate {
            matrix = matrix.then_translate(vec3(resolve(x, size.width), resolve(y, size.height), z.px().into()));
        }
        let at = &all.transform_origin;
        let origin =
            vec3(resolve(&at.horizontal, size.width), resolve(&at.vertical, size.height), at.depth.px().into());
        Self { matrix: matrix.pre_translate(-origin).then_translate(origin), size }
    }

    /// Adds the `perspective` of a parent of a size, in which the box lies at an offset.
    pub fn seen_in(mut self, parent: &ComputedValues, size: Size, offset: Vec2) -> Self {
        if let Perspective::Length(distance) = parent.get_box().perspective {
            let at = &parent.get_box().perspective_origin;
            let eye = vec3(
                resolve(&at.horizontal, size.width) - offset.x,
                resolve(&at.vertical, size.height) - offset.y,
                0.0,
            );
            let perspective = Transform3D::perspective(f64::from(distance.0.px()).max(1.0));
            self.matrix = self.matrix.then_translate(-eye).then(&perspective).then_translate(eye);
        }
        self
    }

    fn project(&self, point: Point) -> Point {
        let seen = self.matrix.transform_point2d_homogeneous(point2(point.x, point.y));
        Point::new(seen.x / seen.w, seen.y / seen.w)
    }

    pub fn flat(&self) -> Affine {
        let Transform3D { m11, m12, m14, m21, m22, m24, m41, m42, m44, .. } = self.matrix;
        if m14 == 0.0 && m24 == 0.0 {
            return Affine::new([m11, m12, m21, m22, m41, m42].map(|part| part / m44));
        }
        let middle = self.size.to_rect().center();
        let [x, y] = [Vec2::new(0.5, 0.0), Vec2::new(0.0, 0.5)]
            .map(|step| self.project(middle + step) - self.project(middle - step));
        let at = self.project(middle);
        Affine::new([x.x, x.y, y.x, y.y, at.x, at.y]) * Affine::translate(-middle.to_vec2())
    }

    /// Whether flattening moves a corner by more than a pixel.
    pub fn loses_depth(&self) -> bool {
        let corners =
            [(0.0, 0.0), (self.size.width, 0.0), (0.0, self.size.height), (self.size.width, self.size.height)];
        corners.into_iter().map(Point::from).any(|corner| self.project(corner).distance(self.flat() * corner) > 1.0)
    }
}
