//! The controls that the browser draws itself, in Chromium's look.

use anyrender::Paint;
use blitz_dom::Node;
use kurbo::{Cap, Join, Point, Rect, Stroke, Vec2};
use peniko::Color;
use style_dom::ElementState;

use super::Painter;
use super::border::CONTROL_BORDER;
use super::canvas::between;
use crate::layout::shape::{Rounded, polygon};
use crate::layout::style::{attribute, carried, carried_color, has_appearance, parsed, srgb};
use crate::layout::{BoxId, Content, FILE_BUTTON, Field, FieldRole, Kind, Replaced, Widget};

const ACCENT: Color = Color::from_rgb8(0x00, 0x75, 0xff);
const HOVERED_ACCENT: Color = Color::from_rgb8(0x00, 0x5c, 0xc8);
const TRACK: Color = Color::from_rgb8(0xef, 0xef, 0xef);
const TRACK_BORDER: Color = Color::from_rgb8(0xb2, 0xb2, 0xb2);
const DISABLED: Color = Color::from_rgb8(0xd1, 0xd1, 0xd1);
const METER: Color = Color::from_rgb8(0x10, 0x7c, 0x10);

fn round(rect: Rect, radius: f64) -> Rounded {
    let radius = radius.min(rect.size().min_side() / 2.0);
    Rounded { rect, radii: [Vec2::new(radius, radius); 4] }
}

/// How full a `<progress>` or a `<meter>` is.
fn fullness(node: &Node) -> f64 {
    let (min, max) = (parsed(node, "min").unwrap_or(0.0), parsed(node, "max").unwrap_or(1.0));
    let share = (parsed::<f64>(node, "value").unwrap_or(min) - min) / (max - min);
    if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) }
}

impl Painter<'_> {
    /// Whether a control's own look stands in for its background and border.
    pub(super) fn is_native_widget(&self, id: BoxId) -> bool {
        let each = &self.boxes[id];
        has_appearance(&each.style)
            && matches!(
                each.kind,
                Kind::Replaced(Replaced {
                    content: Content::Widget(Widget::Checkbox | Widget::Radio | Widget::Range),
                    ..
                })
            )
    }

    fn line(&mut self, points: &[Point], width: f64, color: Color) {
        let stroke = Stroke::new(width).with_caps(Cap::Butt).with_join(Join::Miter);
        self.canvas.stroke(&stroke, Paint::Solid(color), None, &polygon(points.iter().copied(), false));
    }

    fn outlined(&mut self, shape: &Rounded, inside: Color, edge: Color) {
        self.canvas.fill(inside, &shape.path());
        self.canvas.fill(edge, &between(shape, &shape.grown(-1.0)));
    }

    fn track(&mut self, rect: Rect, height: f64, end: f64, color: Color) {
        let track = self.canvas.snap(Rect::from_center_size(rect.center(), (rect.width(), height)));
        self.outlined(&round(track, height), TRACK, TRACK_BORDER);
        self.canvas.clip(peniko::Fill::NonZero, &round(track, height).path());
        self.canvas.fill_rect(color, Rect { x1: end, ..track });
        self.canvas.pop();
    }

    pub(super) fn paint_widget(&mut self, id: BoxId, node: &Node, widget: Widget) {
        let (style, rect) = (&self.boxes[id].style, self.canvas.snap(self.boxes.content_box(id)));
        let (is_disabled, is_checked) =
            (attribute(node, "disabled").is_some(), node.element_state().contains(ElementState::CHECKED));
        let usual = if node.element_state().contains(ElementState::HOVER) { HOVERED_ACCENT } else { ACCENT };
        let accent = if is_disabled { DISABLED } else { carried_color(style, "accent-color").unwrap_or(usual) };
        let edge = if is_disabled { DISABLED } else { CONTROL_BORDER };
        let side = rect.size().min_side();
        let square = Rect::from_center_size(rect.center(), (side, side));
        let at = |x: f64, y: f64| square.origin() + Vec2::new(x, y) * side;
        if !has_appearance(style) {
            self.leave_out("the styled parts of a range, a progress bar or a meter");
        }
        match widget {
            Widget::Checkbox if attribute(node, "tt-indeterminate").is_some() => {
                self.canvas.fill(accent, &round(square, 2.0).path());
                self.line(&[at(0.2, 0.5), at(0.8, 0.5)], side * 0.16, Color::WHITE);
            }
            Widget::Checkbox if is_checked => {
                self.canvas.fill(accent, &round(square, 2.0).path());
                self.line(&[at(0.2, 0.5), at(0.4, 0.7), at(0.8, 0.2)], side * 0.16, Color::WHITE);
            }
            Widget::Checkbox => self.outlined(&round(square, 2.0), Color::WHITE, edge),
            Widget::Radio => {
                self.outlined(&round(square, side), Color::WHITE, if is_checked { accent } else { edge });
                if is_checked {
                    self.canvas.fill(accent, &round(square.inset(-side * 0.2), side).path());
                }
            }
            Widget::Range => {
                let share: Option<f64> =
                    carried(style, "fill").and_then(|fill| fill.trim_end_matches('%').parse().ok());
                let x = rect.x0 + 8.0 + (rect.width() - 16.0) * (share.unwrap_or(50.0) / 100.0).clamp(0.0, 1.0);
                if has_appearance(style) {
                    self.track(rect.inflate(-1.0, 0.0), 8.0, x, accent);
                }
                self.canvas
                    .fill(accent, &round(Rect::from_center_size((x, rect.center().y), (15.0, 15.0)), 8.0).path());
            }
            Widget::Progress => {
                let color = if crate::layout::style::tag(node) == "meter" { METER } else { accent };
                self.track(rect, rect.height() / 2.0, rect.x0 + rect.width() * fullness(node), color);
            }
            Widget::Color => {
                let value = attribute(node, "tt-text")
                    .or(attribute(node, "value"))
                    .and_then(|value| peniko::color::parse_color(value).ok());
                self.outlined(
                    &rect.inflate(-2.0, -4.0).into(),
                    value.map_or(Color::BLACK, |value| value.to_alpha_color()),
                    edge,
                );
            }
        }
    }

    /// The arrow of a select, the button of a file field, or the calendar of a date field.
    pub(super) fn paint_field_icon(&mut self, id: BoxId, field: &Field) {
        let style = &self.boxes[id].style;
        let (edge, color) = (self.canvas.snap(self.boxes.padding_box(id)), srgb(&style.clone_color()));
        match field.role {
            FieldRole::Select { .. } if has_appearance(style) => {
                let tip = Point::new(edge.x1 - 8.0, edge.center().y + 2.0);
                self.line(&[tip + Vec2::new(-4.0, -4.0), tip, tip + Vec2::new(4.0, -4.0)], 2.0, color);
            }
            FieldRole::File if has_appearance(style) => {
                let (content, width) =
                    (self.boxes.content_box(id), self.view.fonts.shape(FILE_BUTTON, style, false).full_width());
                let button = self.canvas.snap(Rect { x1: content.x0 + f64::from(width), ..content });
                self.outlined(&round(button, 2.0), TRACK, CONTROL_BORDER);
            }
            FieldRole::Picker { .. } => {
                let center = (self.boxes.content_box(id).x1 - 9.0, edge.center().y);
                let page = self.canvas.snap(Rect::from_center_size(center, (11.0, 12.0)));
                self.canvas
                    .fill(color, &between(&round(page, 1.0), &Rect { y0: page.y0 + 3.0, ..page.inset(-1.0) }.into()));
            }
            _ => {}
        }
    }
}
