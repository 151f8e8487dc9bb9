//! Shadows, backgrounds and masks. <https://drafts.csswg.org/css-backgrounds-3/>

use kurbo::{Affine, Rect, Size, Vec2};
use peniko::{BlendMode, Color, Compose, Fill, Mix};
use style::computed_values::background_attachment::single_value::T as Attachment;
use style::computed_values::background_origin::single_value::T as Origin;
use style::properties::{LonghandId, PropertyDeclarationId};
use style::url::ComputedUrl;
use style::values::computed::{BackgroundSize, Image, LengthPercentage};
use style::values::generics::length::LengthPercentageOrAuto;
use style::values::specified::background::{BackgroundClip, BackgroundRepeat, BackgroundRepeatKeyword as Repeat};

use super::Painter;
use super::canvas::between;
use crate::layout::shape::Rounded;
use crate::layout::style::{self as styles, attribute, color, resolve, tag};
use crate::layout::{BoxId, Kind, Style, insets};
use crate::page::NaturalSize;

/// A background with more tiles than this in the picture is named and left out.
const MAX_TILES: usize = 40_000;

/// One image of a background or a mask.
struct Layer<'s> {
    image: &'s Image,
    size: &'s BackgroundSize,
    position: [&'s LengthPercentage; 2],
    repeat: &'s BackgroundRepeat,
}

fn cycled<T>(list: &[T], index: usize) -> &T {
    &list[index % list.len()]
}

fn has_background(style: &Style) -> bool {
    let background = style.get_background();
    color(style, &background.background_color).components[3] > 0.0
        || background.background_image.0.iter().any(|image| !matches!(image, Image::None))
}

/// The largest size of a ratio inside an area, or the smallest around it.
pub fn fitted(ratio: f64, area: Size, covers: bool) -> Size {
    match (area.width / area.height > ratio) == covers {
        true => Size::new(area.width, area.width / ratio),
        false => Size::new(area.height * ratio, area.height),
    }
}

/// <https://drafts.csswg.org/css-images-3/#default-sizing>
pub fn concrete_size(stated: [Option<f64>; 2], natural: NaturalSize, area: Size) -> Size {
    let [width, height, ratio] = [natural.width, natural.height, natural.ratio].map(|part| part.map(f64::from));
    match (if stated == [None; 2] { [width, height] } else { stated }, ratio) {
        ([Some(width), Some(height)], _) => Size::new(width, height),
        ([Some(width), None], Some(ratio)) => Size::new(width, width / ratio),
        ([None, Some(height)], Some(ratio)) => Size::new(height * ratio, height),
        ([None, None], Some(ratio)) => fitted(ratio, area, false),
        ([given_width, given_height], None) => {
            Size::new(given_width.or(width).unwrap_or(area.width), given_height.or(height).unwrap_or(area.height))
        }
    }
}

/// Along one axis, where each tile starts that touches `shown`, and how long the tiles are.
fn tiles(
    repeat: Repeat,
    mut length: f64,
    position: &LengthPercentage,
    [start, end]: [f64; 2],
    shown: [f64; 2],
) -> (Vec<f64>, f64) {
    let (room, mut gap) = (end - start, 0.0);
    if repeat == Repeat::Round {
        length = room / (room / length).round().max(1.0);
    }
    let (mut first, count) = (start + resolve(position, room - length), (room / length).floor());
    match repeat {
        Repeat::Space if count >= 2.0 => (first, gap) = (start, (room - count * length) / (count - 1.0)),
        Repeat::Space | Repeat::NoRepeat => return (vec![first], length),
        _ => {}
    }
    first -= ((first - shown[0]) / (length + gap)).ceil() * (length + gap);
    let starts = (0..=MAX_TILES).map(|index| first + index as f64 * (length + gap));
    (starts.take_while(|start| *start < shown[1]).collect(), length)
}

impl Painter<'_> {
    /// The canvas, and the background of the root or else of the body on it.
    pub(super) fn paint_page(&mut self) {
        let (whole, root) =
            (self.canvas.visible(), self.view.doc.try_root_element().and_then(|root| self.boxes.of(root.id)));
        let schemes = root.map(|root| {
            self.boxes[root].style.computed_value_to_string(PropertyDeclarationId::Longhand(LonghandId::ColorScheme))
        });
        let is_dark = schemes
            .is_some_and(|schemes| schemes.contains("dark") && (self.view.is_dark || !schemes.contains("light")));
        self.canvas.fill_rect(if is_dark { Color::from_rgb8(18, 18, 18) } else { Color::WHITE }, whole);
        let body = self.view.doc.find_body_node().and_then(|body| self.boxes.of(body.id));
        self.page_background = root.into_iter().chain(body).find(|id| has_background(&self.boxes[*id].style));
        if let Some((root, owner)) = root.zip(self.page_background) {
            let area = self.boxes.to_viewport(root).transform_rect_bbox(self.boxes.border_box(root));
            self.paint_background(&self.boxes[owner].style, |_| whole.into(), |_| area);
        }
    }

    pub(super) fn paint_backdrop(&mut self, id: BoxId) {
        let Some(style) = self.node(id).filter(|node| attribute(node, "tt-modal").is_some()).and_then(styles::part)
        else {
            return;
        };
        self.use_clips(&[]);
        self.canvas.transform = Affine::scale(self.view.viewport.scale);
        let whole = self.canvas.visible();
        self.canvas.layer(Mix::Normal, style.clone_opacity(), self.canvas.bounds);
        self.paint_background(&style, |_| whole.into(), |_| whole);
        self.canvas.pop();
    }

    pub(super) fn paint_back(&mut self, id: BoxId) {
        let (each, frame, rects) = (&self.boxes[id], self.boxes.frame(id), self.boxes.rects(id));
        if self.is_native_widget(id) {
            return;
        }
        for (index, mut rect) in rects.iter().copied().enumerate() {
            if let Kind::Table(Some(table)) = &each.kind {
                (rect.y0, rect.y1) = (rect.y0 + f64::from(table.captions[0]), rect.y1 - f64::from(table.captions[1]));
            }
            let legend = self.legend_gap(id);
            rect.y0 += legend.map_or(0.0, |gap| {
                ((gap.height() - styles::border(&each.style, styles::Side::Top).width) / 2.0).max(0.0)
            });
            let outer = self.boxes.rounded(id, self.canvas.snap(rect));
            let padding = outer.inset(insets(frame.border));
            let content = padding.inset(insets(frame.padding));
            self.filter_backdrop(&each.style, &outer);
            self.paint_shadows(&each.style, &outer, false);
            let clips_to_text = styles::carried(&each.style, "background-clip").is_some();
            let area = self.canvas.transform.transform_rect_bbox(rect);
            if clips_to_text {
                self.canvas.layer(Mix::Normal, 1.0, area);
            }
            if self.page_background != Some(id) {
                let clip = |which| match which {
                    BackgroundClip::PaddingBox => padding,
                    BackgroundClip::ContentBox => content,
                    _ => outer,
                };
                let origin = |which| match which {
                    Origin::PaddingBox => padding.rect,
                    Origin::ContentBox => content.rect,
                    Origin::BorderBox => outer.rect,
                };
                self.paint_background(&each.style, clip, origin);
            }
            if clips_to_text {
                self.cut_to_text(id, area);
            }
            self.paint_shadows(&each.style, &padding, true);
            self.paint_border(id, &outer, [index == 0, index + 1 == rects.len()], legend);
        }
    }

    /// Where a fieldset's legend interrupts its border.
    fn legend_gap(&self, id: BoxId) -> Option<Rect> {
        let each = &self.boxes[id];
        let legend = *each
            .children
            .first()
            .filter(|_| matches!(each.kind, Kind::Block) && self.boxes.frame(id).border.top == 0.0)?;
        let is_legend = self.node(id).is_some_and(|node| tag(node) == "fieldset")
            && self.node(legend).is_some_and(|node| tag(node) == "legend");
        is_legend.then(|| self.boxes.border_box(legend) + self.boxes.offset(legend))
    }

    /// Ends a layer, of which only what lies under the text of a box is kept.
    fn cut_to_text(&mut self, id: BoxId, area: Rect) {
        let (transform, mut pending) = (self.canvas.transform, vec![id]);
        self.canvas.mask(area);
        while let Some(inner) = pending.pop() {
            self.canvas.transform = self.device_transform(inner) * self.boxes.text_axes(inner);
            self.boxes[inner].runs.iter().for_each(|run| self.canvas.glyphs(run, Color::BLACK));
            pending.extend(&self.boxes[inner].children);
        }
        self.canvas.pop();
        self.canvas.pop();
        self.canvas.transform = transform;
    }

    fn paint_shadows(&mut self, style: &Style, edge: &Rounded, inset: bool) {
        for shadow in style.get_effects().box_shadow.0.iter().rev().filter(|shadow| shadow.inset == inset) {
            let (paint, blur, spread) =
                (color(style, &shadow.base.color), f64::from(shadow.base.blur.0.px()), f64::from(shadow.spread.px()));
            let mut shape = edge.grown(if inset { -spread } else { spread });
            shape.rect = shape.rect + Vec2::new(shadow.base.horizontal.px().into(), shadow.base.vertical.px().into());
            let around: Rounded = edge.rect.union(shape.rect).inflate(2.0 * blur + 1.0, 2.0 * blur + 1.0).into();
            if paint.components[3] == 0.0
                || (blur == 0.0 && shape.rect == edge.rect)
                || (!inset && shape.rect.area() == 0.0)
            {
                continue;
            }
            self.canvas.clip(Fill::EvenOdd, &if inset { edge.path() } else { between(&around, edge) });
            if !inset {
                self.canvas.blurred(paint, &shape, blur);
            } else if blur == 0.0 {
                self.canvas.fill(paint, &between(&around, &shape));
            } else {
                let area = self.canvas.transform.transform_rect_bbox(edge.rect);
                self.canvas.layer(Mix::Normal, 1.0, area);
                self.canvas.fill(paint, &around.path());
                self.canvas.layer(BlendMode::new(Mix::Normal, Compose::DestOut), 1.0, area);
                self.canvas.blurred(Color::BLACK, &shape, blur);
                self.canvas.pop();
                self.canvas.pop();
            }
            self.canvas.pop();
        }
    }

    fn paint_background(
        &mut self,
        style: &Style,
        clip: impl Fn(BackgroundClip) -> Rounded,
        origin: impl Fn(Origin) -> Rect,
    ) {
        let all = style.get_background();
        let clip_of = |index| clip(*cycled(&all.background_clip.0, index));
        self.canvas.fill(color(style, &all.background_color), &clip_of(all.background_image.0.len() - 1).path());
        for (index, image) in all.background_image.0.iter().enumerate().rev() {
            let position = [cycled(&all.background_position_x.0, index), cycled(&all.background_position_y.0, index)];
            let layer = Layer {
                image,
                size: cycled(&all.background_size.0, index),
                position,
                repeat: cycled(&all.background_repeat.0, index),
            };
            let area = match cycled(&all.background_attachment.0, index) {
                Attachment::Fixed => self.canvas.visible(),
                _ => origin(*cycled(&all.background_origin.0, index)),
            };
            self.paint_layer(&layer, style, area, &clip_of(index));
        }
    }

    pub(super) fn paint_mask(&mut self, id: BoxId) {
        let (style, area) = (&self.boxes[id].style, self.canvas.snap(self.boxes.border_box(id)));
        let all = style.get_svg();
        for (index, image) in all.mask_image.0.iter().enumerate().rev() {
            let position = [cycled(&all.mask_position_x.0, index), cycled(&all.mask_position_y.0, index)];
            let layer = Layer {
                image,
                size: cycled(&all.mask_size.0, index),
                position,
                repeat: cycled(&all.mask_repeat.0, index),
            };
            self.paint_layer(&layer, style, area, &area.into());
        }
        let composite = style.computed_value_to_string(PropertyDeclarationId::Longhand(LonghandId::MaskComposite));
        if all.mask_image.0.len() > 1 && !composite.starts_with("add") {
            self.leave_out("mask-composite");
        }
    }

    fn paint_layer(&mut self, layer: &Layer, style: &Style, area: Rect, clip: &Rounded) {
        let source = match layer.image {
            Image::ImageSet(set) => set.items.get(set.selected_index).map_or(layer.image, |item| &item.image),
            image => image,
        };
        let picture = match source {
            Image::None => return,
            Image::Gradient(_) => None,
            Image::Url(ComputedUrl::Valid(url)) => match self.view.images.at(url.as_str()) {
                None => return self.leave_out("an image that was not loaded"),
                picture => picture,
            },
            _ => return self.leave_out("CSS images other than url() and gradients"),
        };
        let natural = picture.as_ref().map_or(NaturalSize::default(), |picture| picture.natural);
        let size = match (layer.size, natural.ratio) {
            (BackgroundSize::ExplicitSize { width, height }, _) => {
                let side = |side: &style::values::computed::NonNegativeLengthPercentageOrAuto, basis| match side {
                    LengthPercentageOrAuto::LengthPercentage(length) => Some(resolve(&length.0, basis)),
                    LengthPercentageOrAuto::Auto => None,
                };
                concrete_size([side(width, area.width()), side(height, area.height())], natural, area.size())
            }
            (size, Some(ratio)) => fitted(ratio.into(), area.size(), matches!(size, BackgroundSize::Cover)),
            (_, None) => area.size(),
        };
        let shown = clip.rect.intersect(self.canvas.visible());
        if !size.is_finite() || size.min_side() < 0.01 || shown.area() <= 0.0 {
            return;
        }
        let (lefts, width) =
            tiles(layer.repeat.0, size.width, layer.position[0], [area.x0, area.x1], [shown.x0, shown.x1]);
        let (tops, height) =
            tiles(layer.repeat.1, size.height, layer.position[1], [area.y0, area.y1], [shown.y0, shown.y1]);
        if lefts.len() * tops.len() > MAX_TILES {
            return self.leave_out("a background of more than 40,000 tiles");
        }
        self.canvas.clip(Fill::NonZero, &clip.path());
        for corner in tops.iter().flat_map(|top| lefts.iter().map(|left| (*left, *top))) {
            let tile = self.canvas.snap(Rect::from_origin_size(corner, (width, height)));
            match (source, &picture) {
                (_, Some(picture)) => self.paint_image(picture, tile, style),
                (Image::Gradient(gradient), _) => super::gradient::paint(&mut self.canvas, gradient, style, tile),
                _ => {}
            }
        }
        self.canvas.pop();
    }
}
