//! Opacity, blending, filters, clip paths and masks: what applies to a box and all that is in it.

use std::ops::Range;

use anyrender::filters::FilterEffect;
use anyrender::filters::color_transformation::ColorMatrix;
use kurbo::{Rect, Shape};
use peniko::{Fill, Mix};
use style::computed_values::mix_blend_mode::T as Blend;
use style::values::computed::{Filter, Image};
use style::values::generics::basic_shape::ClipPath;

use super::Painter;
use crate::layout::shape::TOLERANCE;
use crate::layout::style::color;
use crate::layout::{BoxId, LayoutBox, Style};

/// What is needed to end a box's effects.
pub struct Group {
    held: usize,
    recolor: usize,
    area: Rect,
    /// The layers that the mask lies outside of, and those that it lies in.
    inner: usize,
    outer: usize,
}

/// How far past its border box a box may draw.
pub fn ink_margin(each: &LayoutBox) -> f64 {
    let (style, outline) = (&each.style, each.style.get_outline());
    let reach = |shadow: &style::values::computed::SimpleShadow| {
        shadow.horizontal.px().abs().max(shadow.vertical.px().abs()) + 2.0 * shadow.blur.0.px()
    };
    let boxes = style.get_effects().box_shadow.0.iter().map(|shadow| reach(&shadow.base) + shadow.spread.px());
    let shadows = boxes.chain(style.get_inherited_text().text_shadow.0.iter().map(reach)).fold(0.0, f32::max);
    let outline = (outline.outline_width.0 + outline.outline_offset).to_f32_px();
    // Glyphs lean out of their boxes, and a marker stands beside its item.
    let glyphs =
        style.get_font().font_size.used_size.0.px() * if style.clone_display().is_list_item() { 4.0 } else { 0.5 };
    f64::from(shadows.max(outline) + glyphs)
}

fn mix(blend: Blend) -> Mix {
    match blend {
        Blend::Multiply => Mix::Multiply,
        Blend::Screen => Mix::Screen,
        Blend::Overlay => Mix::Overlay,
        Blend::Darken => Mix::Darken,
        Blend::Lighten => Mix::Lighten,
        Blend::ColorDodge => Mix::ColorDodge,
        Blend::ColorBurn => Mix::ColorBurn,
        Blend::HardLight => Mix::HardLight,
        Blend::SoftLight => Mix::SoftLight,
        Blend::Difference => Mix::Difference,
        Blend::Exclusion => Mix::Exclusion,
        Blend::Hue => Mix::Hue,
        Blend::Saturation => Mix::Saturation,
        Blend::Color => Mix::Color,
        Blend::Luminosity => Mix::Luminosity,
        _ => Mix::Normal,
    }
}

/// Multiplies the red, green and blue of a colour, and adds to them.
fn linear(slope: f32, offset: f32) -> ColorMatrix {
    let mut matrix = [0.0; 20];
    for row in 0..3 {
        (matrix[row * 6], matrix[row * 5 + 4]) = (slope, offset);
    }
    matrix[18] = 1.0;
    ColorMatrix(matrix)
}

/// <https://drafts.fxtf.org/filter-effects/#ShorthandEquivalents>
pub fn color_matrix(filter: &Filter) -> Option<ColorMatrix> {
    Some(match filter {
        Filter::Brightness(amount) => linear(amount.0, 0.0),
        Filter::Contrast(amount) => linear(amount.0, (1.0 - amount.0) / 2.0),
        Filter::Invert(amount) => linear(1.0 - 2.0 * amount.0, amount.0),
        Filter::Grayscale(amount) => ColorMatrix::saturate(1.0 - amount.0),
        Filter::Saturate(amount) => ColorMatrix::saturate(amount.0),
        Filter::Sepia(amount) => ColorMatrix::sepia(amount.0),
        Filter::HueRotate(angle) => ColorMatrix::hue_rotate(angle.radians()),
        _ => return None,
    })
}

fn has_mask(style: &Style) -> bool {
    style.get_svg().mask_image.0.iter().any(|image| !matches!(image, Image::None))
}

impl Painter<'_> {
    /// Returns whether anything of the steps can show.
    pub(super) fn begin_group(&mut self, id: BoxId, steps: Range<usize>) -> bool {
        let (style, transform) = (&self.boxes[id].style, self.device_transform(id));
        let effects = style.get_effects();
        let mut area = self.reach(id);
        for index in steps.filter(|_| effects.opacity > 0.0) {
            area = area.union(self.reach(self.view.steps[index].id));
        }
        let spread = effects.filter.0.iter().map(|filter| match filter {
            Filter::Blur(radius) => 3.0 * radius.0.px(),
            Filter::DropShadow(it) => it.horizontal.px().abs() + it.vertical.px().abs() + 3.0 * it.blur.0.px(),
            _ => 0.0,
        });
        let spread = f64::from(spread.sum::<f32>()) * transform.determinant().abs().sqrt();
        let (area, clippers) = (area.inflate(spread, spread), self.view.placer.clippers(self.boxes, id));
        let is_cut_away = self.boxes.clip_rect(id).is_some_and(|clip| clip.area() == 0.0);
        if effects.opacity == 0.0 || is_cut_away || !transform.inverse().is_finite() || !self.shows(area, &clippers) {
            return false;
        }
        self.use_clips(&clippers);
        self.canvas.transform = transform;
        let held = std::mem::replace(&mut self.held, self.clips.len());
        let mut group = Group { held, recolor: self.canvas.recolor.len(), area, inner: 0, outer: 0 };

        let clip_rect = self.boxes.clip_rect(id).map(|rect| (rect.to_path(TOLERANCE), Fill::NonZero));
        let clip_path = self.boxes.clip_path(id);
        if clip_path.is_none() && !matches!(style.get_svg().clip_path, ClipPath::None) {
            self.leave_out("clip-path: url() and shape()");
        }
        if effects.opacity < 1.0 || effects.mix_blend_mode != Blend::Normal || has_mask(style) {
            self.canvas.layer(mix(effects.mix_blend_mode), effects.opacity, area);
            group.outer += 1;
        }
        for (path, rule) in clip_rect.into_iter().chain(clip_path) {
            self.canvas.clip(rule, &path);
            group.inner += 1;
        }
        // The first filter applies first, so it is the innermost.
        for filter in effects.filter.0.iter().rev() {
            group.inner += usize::from(self.begin_filter(filter, style, area));
        }
        self.groups.push(group);
        true
    }

    /// Returns whether it has started a layer.
    fn begin_filter(&mut self, filter: &Filter, style: &Style, area: Rect) -> bool {
        match filter {
            Filter::Blur(radius) if radius.0.px() > 0.0 => self.canvas.effect(FilterEffect::blur(radius.0.px()), area),
            Filter::DropShadow(it) => {
                let shadow = FilterEffect::drop_shadow(
                    it.horizontal.px(),
                    it.vertical.px(),
                    it.blur.0.px(),
                    color(style, &it.color),
                );
                self.canvas.effect(shadow, area);
            }
            Filter::Opacity(amount) => self.canvas.layer(Mix::Normal, amount.0, area),
            Filter::Url(_) => {
                self.leave_out("filter: url()");
                return false;
            }
            _ => {
                self.canvas.recolor.extend(color_matrix(filter));
                return false;
            }
        }
        true
    }

    pub(super) fn end_group(&mut self, id: BoxId) {
        let Some(group) = self.groups.pop() else { return };
        self.use_clips(&[]);
        self.held = group.held;
        self.canvas.recolor.truncate(group.recolor);
        (0..group.inner).for_each(|_| self.canvas.pop());
        if has_mask(&self.boxes[id].style) {
            self.canvas.mask(group.area);
            self.canvas.transform = self.device_transform(id);
            self.paint_mask(id);
            self.canvas.pop();
        }
        (0..group.outer).for_each(|_| self.canvas.pop());
    }
}
