//! Images and inline SVG in their boxes. <https://drafts.csswg.org/css-images-3/#the-object-fit>

use anyrender::Paint;
use kurbo::{Affine, Rect, Shape, Size, Vec2};
use peniko::{Fill, ImageBrush, ImageData, ImageQuality};
use style::computed_values::object_fit::T as Fit;
use style::values::computed::ImageRendering;

use super::Painter;
use super::background::{concrete_size, fitted};
use crate::layout::shape::TOLERANCE;
use crate::layout::style::{attribute, resolve};
use crate::layout::{BoxId, Content, Replaced, Style, insets};
use crate::page::{Image, Pixels};
use crate::svg::Drawing;

/// From a picture of a size to the area that it fills.
pub fn filling(size: Size, area: Rect) -> Affine {
    Affine::translate(area.origin().to_vec2())
        * Affine::scale_non_uniform(area.width() / size.width, area.height() / size.height)
}

/// Vello takes four pixels for each that it draws, so a large picture has to be made smaller first.
fn reduced(image: &ImageData, [width, height]: [u32; 2]) -> Option<ImageData> {
    let whole = image::RgbaImage::from_raw(image.width, image.height, image.data.data().to_vec())?;
    let data = peniko::Blob::new(std::sync::Arc::new(image::imageops::thumbnail(&whole, width, height).into_raw()));
    Some(ImageData { data, width, height, ..image.clone() })
}

impl Painter<'_> {
    pub(super) fn paint_raster(&mut self, image: &ImageData, area: Rect, is_smooth: bool) {
        let shown = self.canvas.transform.transform_rect_bbox(area).size().ceil();
        let is_large =
            is_smooth && f64::from(image.width) >= 2.0 * shown.width && f64::from(image.height) >= 2.0 * shown.height;
        let smaller =
            is_large.then(|| reduced(image, [shown.width, shown.height].map(|side| (side as u32).max(1)))).flatten();
        let image = smaller.unwrap_or_else(|| image.clone());
        let placing = filling(Size::new(image.width.into(), image.height.into()), area);
        let brush =
            ImageBrush::new(image).with_quality(if is_smooth { ImageQuality::Medium } else { ImageQuality::Low });
        self.canvas.paint(Fill::NonZero, Paint::Image(brush), Some(placing), &area.to_path(TOLERANCE));
    }

    pub(super) fn paint_image(&mut self, image: &Image, mut area: Rect, style: &Style) {
        match image.pixels() {
            _ if area.area() <= 0.0 => {}
            None => self.leave_out("an image that could not be decoded"),
            Some(Pixels::Raster(pixels)) => {
                self.paint_raster(pixels, area, style.clone_image_rendering() == ImageRendering::Auto)
            }
            Some(Pixels::Vector(tree, keeps_shape)) => {
                let size = Size::new(tree.size().width().into(), tree.size().height().into());
                self.canvas.clip(Fill::NonZero, &area.to_path(TOLERANCE));
                if *keeps_shape {
                    area = Rect::from_center_size(area.center(), fitted(size.width / size.height, area.size(), false));
                }
                self.paint_group(tree.root(), filling(size, area));
                self.canvas.pop();
            }
        }
    }

    fn paint_picture(&mut self, id: BoxId, image: &Image) {
        let (style, frame) = (&self.boxes[id].style, self.boxes.frame(id));
        let edge = self
            .boxes
            .rounded(id, self.canvas.snap(self.boxes.border_box(id)))
            .inset(insets(frame.border + frame.padding));
        let (room, natural) = (edge.rect.size(), concrete_size([None; 2], image.natural, edge.rect.size()));
        let inside = fitted(natural.width / natural.height, room, false);
        let size = match style.clone_object_fit() {
            Fit::Fill => room,
            Fit::Cover => fitted(natural.width / natural.height, room, true),
            Fit::Contain => inside,
            Fit::ScaleDown if inside.width < natural.width => inside,
            Fit::None | Fit::ScaleDown => natural,
        };
        let place = &style.get_position().object_position;
        let offset = Vec2::new(
            resolve(&place.horizontal, room.width - size.width),
            resolve(&place.vertical, room.height - size.height),
        );
        self.canvas.clip(Fill::NonZero, &edge.path());
        self.paint_image(image, Rect::from_origin_size(edge.rect.origin() + offset, size), style);
        self.canvas.pop();
    }

    pub(super) fn paint_replaced(&mut self, id: BoxId, replaced: &Replaced) {
        let (Some(node), content_box) = (self.node(id), self.boxes.content_box(id)) else { return };
        match &replaced.content {
            Content::Image(None) if attribute(node, "src").is_some() => self.leave_out("an image that was not loaded"),
            _ if content_box.area() <= 0.0 => {}
            Content::Image(None) => {}
            Content::Image(Some(image)) => self.paint_picture(id, image),
            Content::Canvas => {
                attribute(node, "tt-undrawn").into_iter().flat_map(str::lines).for_each(|name| self.leave_out(name));
                match attribute(node, "tt-drawing") {
                    None => self.leave_out("<canvas>"),
                    Some("") => {}
                    Some(svg) => self.paint_picture(id, &Image::drawn(svg, replaced.natural)),
                }
            }
            Content::Widget(widget) => self.paint_widget(id, node, *widget),
            Content::Missing(name) => self.leave_out(name),
            Content::Svg => {
                let (doc, images) = (self.view.doc, self.view.images);
                let mut drawing = Drawing { doc, fonts: self.view.fonts, root: node, content_box };
                let source = drawing.source(&|href| Some(images.at(href)?.to_data_url()));
                source.undrawn.iter().for_each(|name| self.leave_out(name));
                match Pixels::vector(&source.text) {
                    Some(tree) => self
                        .paint_group(tree.root(), Affine::translate(self.canvas.snap(content_box).origin().to_vec2())),
                    None => self.leave_out("an <svg> that could not be read"),
                }
            }
        }
    }
}
