//! Text with its shadows and lines, list markers, and the content of fields.

use anyrender::Paint;
use anyrender::filters::FilterEffect;
use kurbo::{Affine, BezPath, Circle, Point, Rect, Shape, Stroke, Vec2};
use parley::{Affinity, Cursor, Selection};
use peniko::{Color, Fill};
use style::computed_values::text_decoration_style::T as LineStyle;
use style::values::computed::{TextDecorationLength, TextDecorationLine};
use style::values::generics::color::ColorOrAuto;
use style::values::generics::length::LengthPercentageOrAuto;
use style_dom::ElementState;

use super::Painter;
use crate::layout::marker::{self, Marker};
use crate::layout::shape::{TOLERANCE, polygon};
use crate::layout::style::{self as styles, carried_color, color, resolve, srgb};
use crate::layout::{BoxId, Field, FieldRole, Style};
use crate::text::Run;

const SELECTION: Color = Color::from_rgb8(0x33, 0x67, 0xd1);

impl<'a> Painter<'a> {
    /// The styles whose lines run through the text of a box. <https://drafts.csswg.org/css-text-decor-3/#line-decoration>
    fn decorators(&self, id: BoxId) -> Vec<&'a Style> {
        let mut found = Vec::new();
        for each in self.boxes.ancestry(id).map(|id| &self.boxes[id]).filter(|each| !each.is_anonymous()) {
            if !each.style.clone_text_decoration_line().is_empty() {
                found.push(&each.style);
            }
            let is_atomic = !each.is_span()
                && !each.is_plain()
                && each.style.clone_display().outside() == style::values::specified::box_::DisplayOutside::Inline;
            if is_atomic || each.position().is_out_of_flow() || each.style.clone_float().is_floating() {
                break;
            }
        }
        found
    }

    fn decorate(&mut self, run: &Run, style: &Style, which: TextDecorationLine) {
        let (text, size) = (style.get_text(), f64::from(style.get_font().font_size.used_size.0.px()));
        let thickness = match &text.text_decoration_thickness {
            TextDecorationLength::LengthPercentage(length) => resolve(length, size).round(),
            _ => (size / 10.0).floor(),
        };
        let thickness = thickness.max(1.0);
        let below = match &style.get_inherited_text().text_underline_offset {
            LengthPercentageOrAuto::LengthPercentage(length) => resolve(length, size),
            LengthPercentageOrAuto::Auto => (size / 20.0).ceil(),
        };
        let places = [
            (TextDecorationLine::UNDERLINE, run.baseline + below),
            (TextDecorationLine::OVERLINE, run.rect.y0 - thickness),
            (TextDecorationLine::LINE_THROUGH, run.baseline - (run.baseline - run.rect.y0) / 3.0 - thickness / 2.0),
        ];
        let paint = color(style, &text.text_decoration_color);
        for (_, top) in places.into_iter().filter(|(line, _)| text.text_decoration_line.intersects(*line & which)) {
            let rect = self.canvas.snap(Rect::new(run.rect.x0, top, run.rect.x1, top + thickness));
            let (middle, stroke) = (rect.center().y, Stroke::new(thickness).with_caps(kurbo::Cap::Butt));
            let straight = polygon([Point::new(rect.x0, middle), Point::new(rect.x1, middle)], false);
            let (stroke, line): (Stroke, BezPath) = match text.text_decoration_style {
                LineStyle::Dotted => (stroke.with_dashes(0.0, [thickness, thickness]), straight),
                LineStyle::Dashed => (stroke.with_dashes(0.0, [3.0 * thickness, 2.0 * thickness]), straight),
                LineStyle::Double => {
                    (stroke, straight.iter().chain(Affine::translate((0.0, thickness + 1.0)) * &straight).collect())
                }
                LineStyle::Wavy => {
                    let crest = |step: u32| {
                        Point::new(
                            rect.x0 + f64::from(step),
                            middle + 1.0 + 1.5 * thickness * (f64::from(step) / thickness * 0.8).sin(),
                        )
                    };
                    (stroke, polygon((0..=rect.width() as u32).map(crest), false))
                }
                _ => (stroke, straight),
            };
            self.canvas.stroke(&stroke, Paint::Solid(paint), None, &line);
        }
    }

    fn paint_text_shadows(&mut self, runs: &[&Run], style: &Style) {
        let (transform, whole) =
            (self.canvas.transform, runs.iter().map(|run| run.rect).reduce(|a, b| a.union(b)).unwrap_or_default());
        for shadow in style.get_inherited_text().text_shadow.0.iter().rev() {
            self.canvas.transform =
                transform * Affine::translate((f64::from(shadow.horizontal.px()), f64::from(shadow.vertical.px())));
            let blur = shadow.blur.0.px();
            if blur > 0.0 {
                let area =
                    self.canvas.transform.transform_rect_bbox(whole.inflate((2.0 * blur).into(), (2.0 * blur).into()));
                self.canvas.effect(FilterEffect::blur(blur / 2.0), area);
            }
            runs.iter().for_each(|run| self.canvas.glyphs(run, color(style, &shadow.color)));
            if blur > 0.0 {
                self.canvas.pop();
            }
        }
        self.canvas.transform = transform;
    }

    pub(super) fn paint_text(&mut self, id: BoxId, style: &Style) {
        let visible = self.canvas.visible().inflate(64.0, 64.0);
        let runs: Vec<&Run> = self.boxes[id].runs.iter().filter(|run| run.rect.overlaps(visible)).collect();
        if runs.is_empty() {
            return;
        }
        let paint = carried_color(style, "text-fill-color").unwrap_or_else(|| srgb(&style.clone_color()));
        // Only a placeholder has a style that is not its box's, and no layer for its opacity.
        let paint = if Style::ptr_eq(style, &self.boxes[id].style) {
            paint
        } else {
            paint.multiply_alpha(style.clone_opacity())
        };
        let decorators = self.decorators(id);
        self.paint_text_shadows(&runs, style);
        for run in runs {
            decorators
                .iter()
                .for_each(|by| self.decorate(run, by, TextDecorationLine::UNDERLINE | TextDecorationLine::OVERLINE));
            self.canvas.glyphs(run, paint);
            decorators.iter().for_each(|by| self.decorate(run, by, TextDecorationLine::LINE_THROUGH));
            if run.glyphs.iter().any(|glyph| glyph.id == 0) {
                self.leave_out("characters that none of the fonts has");
            }
        }
    }

    /// The marker that stands outside a list item.
    pub(super) fn paint_marker(&mut self, id: BoxId) {
        let each = &self.boxes[id];
        let Some(marker) =
            marker::of(&each.style, each.ordinal).filter(|_| !each.is_anonymous() && !marker::is_inside(&each.style))
        else {
            return;
        };
        let style = self.node(id).and_then(styles::part).unwrap_or_else(|| each.style.clone());
        let (font, paint, edge) =
            (self.view.fonts.metrics(&style), srgb(&style.clone_color()), self.boxes.border_box(id));
        let baseline = f64::from(each.baselines.first.unwrap_or(font.ascent));
        let is_rtl = crate::text::direction(&each.style) == parley::BaseDirection::Rtl;
        let left = |width: f64, gap: f64| if is_rtl { edge.x1 + gap } else { -gap - width };
        // Chromium's sums for a bullet.
        let (ascent, offset) = (f64::from(font.ascent), (f64::from(font.ascent) * 2.0 / 3.0).floor());
        let width = ((offset + 1.0) / 2.0).floor();
        let corner = (left(width, offset + 7.0 - width), baseline - ascent + (3.0 * (ascent - offset) / 2.0).floor());
        let bullet = self.canvas.snap(Rect::from_origin_size(corner, (width, width)));
        let round = Circle::new(bullet.center(), width / 2.0).to_path(TOLERANCE);
        match marker {
            Marker::Disc => self.canvas.fill(paint, &round),
            Marker::Circle => self.canvas.stroke(&Stroke::new(1.0), Paint::Solid(paint), None, &round),
            Marker::Square => self.canvas.fill_rect(paint, bullet),
            Marker::Text(text) => {
                let shaped = self.view.fonts.shape(&text, &style, false);
                for run in Run::all(&shaped) {
                    let down = (baseline - run.baseline) as f32;
                    self.canvas.glyphs(&run.moved(left(shaped.full_width().into(), 0.0) as f32, down), paint);
                }
            }
        }
    }

    pub(super) fn paint_field(&mut self, id: BoxId, field: &Field) {
        let (Some(node), each) = (self.node(id), &self.boxes[id]) else { return };
        let (content, padding) = (self.boxes.content_box(id), self.boxes.padding_box(id));
        let is_area = matches!(field.role, FieldRole::Area { .. });
        let port = if is_area || field.role == FieldRole::Button {
            padding
        } else {
            Rect::new(content.x0, padding.y0, content.x1, padding.y1)
        };
        self.paint_field_icon(id, field);
        self.canvas.clip(Fill::NonZero, &self.canvas.snap(port).to_path(TOLERANCE));

        let edits = matches!(field.role, FieldRole::Line { .. } | FieldRole::Area { .. })
            && node.element_state().contains(ElementState::FOCUS);
        let cursor = |index| Cursor::from_byte_index(&field.shaped, index, Affinity::Downstream);
        let selection = self
            .view
            .caret
            .filter(|caret| edits && caret.field == node.id)
            .map(|caret| Selection::new(cursor(caret.anchor), cursor(caret.focus)));
        let placed = |it: parley::BoundingBox| Rect::new(it.x0, it.y0, it.x1, it.y1) + field.origin;
        let caret = selection.map(|selection| placed(selection.focus().geometry(&field.shaped, 1.0)));
        // The text moves as far as is needed to show the caret.
        let mut scroll = self.boxes.scroll_of(id);
        if let Some(caret) = caret {
            scroll = Vec2::new(
                scroll.x.max(caret.x1 - port.x1),
                if is_area { scroll.y.max(caret.y1 - port.y1) } else { 0.0 },
            );
        }
        self.canvas.transform *= Affine::translate(-scroll.round());
        let placeholder = styles::part(node).filter(|_| field.is_placeholder);
        self.paint_text(id, placeholder.as_ref().unwrap_or(&each.style));
        for (rect, _) in selection.iter().flat_map(|selection| selection.geometry(&field.shaped)) {
            let rect = self.canvas.snap(placed(rect));
            self.canvas.fill_rect(SELECTION, rect);
            self.canvas.clip(Fill::NonZero, &rect.to_path(TOLERANCE));
            each.runs
                .iter()
                .filter(|run| run.rect.overlaps(rect))
                .for_each(|run| self.canvas.glyphs(run, Color::WHITE));
            self.canvas.pop();
        }
        if let Some(caret) = caret.filter(|_| selection.is_some_and(|selection| selection.is_collapsed())) {
            let paint = match &each.style.get_inherited_ui().caret_color.0 {
                ColorOrAuto::Color(paint) => color(&each.style, paint),
                ColorOrAuto::Auto => srgb(&each.style.clone_color()),
            };
            self.canvas.fill_rect(paint, self.canvas.snap(caret));
        }
        self.canvas.pop();
    }
}
