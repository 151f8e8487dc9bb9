//! `backdrop-filter`, which Vello lacks. What has been painted so far is rendered, filtered, and painted again.

use peniko::Fill;
use style::values::computed::Filter;

use super::Painter;
use super::effects::color_matrix;
use crate::layout::Style;
use crate::layout::shape::Rounded;

/// Each takes a render of its own, so those past this many in one picture are named and left out.
const MAX_BACKDROPS: usize = 64;
/// A backdrop is rendered so small that its blur has about this deviation, in pixels.
const DEVIATION: f64 = 4.0;

impl Painter<'_> {
    pub(super) fn filter_backdrop(&mut self, style: &Style, shape: &Rounded) {
        let (filters, transform) = (&style.get_effects().backdrop_filter.0, self.canvas.transform);
        let area = transform.transform_rect_bbox(shape.rect).intersect(self.canvas.bounds).expand();
        if filters.is_empty() || area.area() <= 0.0 {
            return;
        }
        self.backdrops += 1;
        if self.backdrops > MAX_BACKDROPS {
            return self.leave_out("backdrop-filter on more than 64 boxes");
        }
        let (mut blur, outer) = (0.0, self.canvas.recolor.len());
        for filter in filters.iter().rev() {
            match (filter, color_matrix(filter)) {
                (Filter::Blur(radius), _) => blur = f64::hypot(blur, radius.0.px().into()),
                (_, Some(matrix)) => self.canvas.recolor.push(matrix),
                _ => self.leave_out("backdrop-filter other than blur and colour filters"),
            }
        }
        blur *= transform.determinant().abs().sqrt();
        let scale = (DEVIATION / blur).min(1.0);
        let size = (area.size() * scale).ceil();
        if let Some(mut image) = self.canvas.rendered(area, size) {
            if blur > 0.0 && image.pixels().any(|pixel| *pixel != image[(0, 0)]) {
                image = image::imageops::fast_blur(&image, (blur * scale) as f32);
            }

            self.canvas.clip(Fill::NonZero, &shape.path());
            self.canvas.put_back(image, area);
            self.canvas.pop();
        }
        self.canvas.recolor.truncate(outer);
    }
}
