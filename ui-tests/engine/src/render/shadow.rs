//! Draws a large shadow in nine parts. Only its corners need Vello's blur, which takes several powers for each
//! pixel: the sides are gradients, and the middle is plain. In a thin shadow two of the sides meet.

use anyrender::PaintScene;
use kurbo::{Affine, Point, Rect};
use peniko::{Color, Fill, Gradient};

/// How far Vello's blur reaches to each side of an edge, in multiples of its width.
const REACH: f64 = 2.5;
/// Below this many pixels between the corners, the parts cost more than they save.
const MIN_MIDDLE: f64 = 32.0;
const STOPS: u8 = 24;

/// The shadow across a straight edge, from a point inside it to one outside. `edge` is a point of the edge on their
/// line, and `thickness` the way to the opposite edge.
fn side([from, edge, to]: [Point; 3], thickness: f64, color: Color, width: f64) -> Gradient {
    let stop = |index: u8| {
        let share = f64::from(index) / f64::from(STOPS);
        let outside = edge.distance(to) - (1.0 - share) * from.distance(to);
        let cover = (libm::erfc(outside / width) - libm::erfc((outside + thickness) / width)) / 2.0;
        (share as f32, color.multiply_alpha(cover as f32))
    };
    Gradient::new_linear(from, to).with_stops(Vec::from_iter((0..=STOPS).map(stop)).as_slice())
}

/// Has the arguments of [`PaintScene::draw_box_shadow`], and gives its picture to within 2%.
pub fn draw(scene: &mut impl PaintScene, transform: Affine, rect: Rect, color: Color, radius: f64, width: f64) {
    let (moved, reach) = (rect + transform.translation(), REACH * width);
    let depth = radius.hypot(2.0 * width) + reach;
    let is_upright = transform.as_coeffs()[..4] == [1.0, 0.0, 0.0, 1.0];
    if !is_upright || width < 1.0 || rect.size().max_side() < 2.0 * depth + MIN_MIDDLE {
        return scene.draw_box_shadow(transform, rect, color, radius, width);
    }

    // Cuts along whole pixels leave no seams.
    let middle = moved.center();
    let inner = Rect::from_points(
        ((moved.x0 + depth).min(middle.x), (moved.y0 + depth).min(middle.y)),
        ((moved.x1 - depth).max(middle.x), (moved.y1 - depth).max(middle.y)),
    );
    let (inner, outer) = (inner.round(), moved.inflate(reach, reach).expand());
    for (x0, x1, edge) in [(inner.x0, outer.x0, moved.x0), (inner.x1, outer.x1, moved.x1)] {
        let fade = side([x0, edge, x1].map(|x| Point::new(x, 0.0)), rect.width(), color, width);
        scene.fill(Fill::NonZero, Affine::IDENTITY, &fade, None, &Rect::new(x0, inner.y0, x1, inner.y1).abs());
        for (y0, y1) in [(inner.y0, outer.y0), (inner.y1, outer.y1)] {
            // A clip for each corner, since the renderer fills the whole of a clip's bounding box.
            scene.push_clip_layer(Fill::NonZero, Affine::IDENTITY, &Rect::new(x0, y0, x1, y1).abs());
            scene.draw_box_shadow(transform, rect, color, radius, width);
            scene.pop_layer();
        }
    }
    for (y0, y1, edge) in [(inner.y0, outer.y0, moved.y0), (inner.y1, outer.y1, moved.y1)] {
        let fade = side([y0, edge, y1].map(|y| Point::new(0.0, y)), rect.height(), color, width);
        scene.fill(Fill::NonZero, Affine::IDENTITY, &fade, None, &Rect::new(inner.x0, y0, inner.x1, y1).abs());
    }
    scene.fill(Fill::NonZero, Affine::IDENTITY, color, None, &inner);
}

#[cfg(test)]
mod tests {
    use anyrender::render_to_buffer;
    use anyrender_vello_cpu::{VelloCpuImageRenderer, VelloCpuScenePainter};

    use super::*;

    #[test]
    fn the_parts_make_the_same_picture_as_the_whole() {
        let (moved, color) = (Affine::translate((40.25, 41.0)), Color::BLACK);
        let sizes = [(200.5, 150.0), (200.5, 64.0), (200.0, 9.0), (31.5, 150.0)];
        let cases = sizes.into_iter().flat_map(|size| [(size, 0.0, 1.5), (size, 12.0, 8.5), (size, 30.0, 4.0)]);
        for (size, radius, width) in cases {
            let rect = Rect::from_origin_size(Point::ZERO, size);
            let picture =
                |draw: &dyn Fn(&mut VelloCpuScenePainter)| render_to_buffer::<VelloCpuImageRenderer, _>(draw, 280, 240);
            let whole = picture(&|scene| scene.draw_box_shadow(moved, rect, color, radius, width));
            let parts = picture(&|scene| draw(scene, moved, rect, color, radius, width));
            let worst = whole.iter().zip(&parts).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
            assert!(whole != parts && worst <= 6, "off by {worst} at {size:?}, radius {radius} and width {width}");
        }
    }
}
