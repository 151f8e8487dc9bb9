//! Borders and outlines. <https://drafts.csswg.org/css-backgrounds-3/#borders>

use anyrender::Paint;
use kurbo::{BezPath, Cap, Insets, Point, Rect, Shape, Stroke, Vec2};
use peniko::{Color, Fill};
use style::values::computed::{BorderStyle, OutlineStyle};

use super::Painter;
use super::canvas::{Canvas, between};
use crate::layout::shape::{Rounded, TOLERANCE, polygon};
use crate::layout::style::{self as styles, Border, Side, color, tag};
use crate::layout::table::Table;
use crate::layout::{BoxId, Kind};

/// The border that `host.css` gives fields and buttons.
pub const CONTROL_BORDER: Color = Color::from_rgb8(0x76, 0x76, 0x76);

fn widths(sides: &[Border; 4], share: f64) -> Insets {
    let [top, right, bottom, left] = sides.map(|side| side.width * share);
    Insets::new(left, top, right, bottom)
}

/// Dashes or dots along a line, spaced so that both its ends have one.
fn dashed(canvas: &mut Canvas, border: &Border, line: &BezPath, is_closed: bool) {
    let (width, length) = (border.width, line.perimeter(0.1));
    let is_round = border.style == BorderStyle::Dotted && width > 3.0;
    let (dash, gap) = match border.style {
        BorderStyle::Dotted if is_round => (0.01, 2.0 * width),
        BorderStyle::Dotted => (width, width),
        _ if width < 3.0 => (3.0 * width, 2.0 * width),
        _ => (2.0 * width, width),
    };
    let room = if is_closed { length } else { length - dash };
    let gap = (room / (room / (dash + gap)).round().max(1.0) - dash).max(0.5);
    let stroke =
        Stroke::new(width).with_caps(if is_round { Cap::Round } else { Cap::Butt }).with_dashes(0.0, [dash, gap]);
    canvas.stroke(&stroke, Paint::Solid(border.color), None, line);
}

/// Draws the whole ring in the style of one side.
fn ring(canvas: &mut Canvas, outer: &Rounded, sides: &[Border; 4], index: usize) {
    let (border, at) = (&sides[index], |share| outer.inset(widths(sides, share)));
    let is_lit = matches!(Side::ALL[index], Side::Top | Side::Left);
    let [r, g, b, a] = border.color.components;
    let shade = |is_light: bool| if is_light { border.color } else { Color::new([r * 0.55, g * 0.55, b * 0.55, a]) };
    let bands = match border.style {
        BorderStyle::Dashed | BorderStyle::Dotted if outer.is_square() => {
            let (middle, ends) = (at(0.5).rect, outer.rect);
            let line = match Side::ALL[index] {
                Side::Top => [(ends.x0, middle.y0), (ends.x1, middle.y0)],
                Side::Right => [(middle.x1, ends.y0), (middle.x1, ends.y1)],
                Side::Bottom => [(ends.x0, middle.y1), (ends.x1, middle.y1)],
                Side::Left => [(middle.x0, ends.y0), (middle.x0, ends.y1)],
            };
            return dashed(canvas, border, &polygon(line.map(Point::from), false), false);
        }
        BorderStyle::Dashed | BorderStyle::Dotted => return dashed(canvas, border, &at(0.5).path(), true),
        BorderStyle::Double if border.width >= 3.0 => {
            vec![(0.0, 1.0 / 3.0, border.color), (2.0 / 3.0, 1.0, border.color)]
        }
        BorderStyle::Inset => vec![(0.0, 1.0, shade(!is_lit))],
        BorderStyle::Outset => vec![(0.0, 1.0, shade(is_lit))],
        BorderStyle::Groove => vec![(0.0, 0.5, shade(!is_lit)), (0.5, 1.0, shade(is_lit))],
        BorderStyle::Ridge => vec![(0.0, 0.5, shade(is_lit)), (0.5, 1.0, shade(!is_lit))],
        _ => vec![(0.0, 1.0, border.color)],
    };
    for (from, to, color) in bands {
        canvas.fill(color, &between(&at(from), &at(to)));
    }
}

/// `sides` go clockwise from the top.
fn draw(canvas: &mut Canvas, outer: &Rounded, sides: &[Border; 4]) {
    let mut drawn = (0..4).filter(|index| sides[*index].width > 0.0);
    let Some(first) = drawn.next() else { return };
    let Border { style, color, width } = sides[first];
    let is_even = drawn.all(|index| (sides[index].style, sides[index].color) == (style, color));
    let is_dashed_ring = matches!(style, BorderStyle::Dashed | BorderStyle::Dotted)
        && !outer.is_square()
        && sides.iter().all(|side| side.width == width);
    if is_even && (style == BorderStyle::Solid || is_dashed_ring) {
        return ring(canvas, outer, sides, first);
    }
    // Each side gets the wedge between the lines through its outer and inner corners.
    let (Rect { x0, y0, x1, y1 }, by) = (outer.rect, widths(sides, 1.0));
    let depth = ((x1 - x0) / by.x_value()).min((y1 - y0) / by.y_value());
    let corners = [
        ((x0, y0), (by.x0, by.y0)),
        ((x1, y0), (-by.x1, by.y0)),
        ((x1, y1), (-by.x1, -by.y1)),
        ((x0, y1), (by.x0, -by.y1)),
    ];
    let corners =
        corners.map(|(corner, inwards)| (Point::from(corner), Point::from(corner) + Vec2::from(inwards) * depth));
    for index in (0..4).filter(|index| sides[*index].width > 0.0 && sides[*index].color.components[3] > 0.0) {
        let (start, end) = (corners[index], corners[(index + 1) % 4]);
        canvas.clip(Fill::NonZero, &polygon([start.0, end.0, end.1, start.1], true));
        ring(canvas, outer, sides, index);
        canvas.pop();
    }
}

impl Painter<'_> {
    /// `ends` tells whether a span starts on this line, and whether it ends on it.
    pub(super) fn paint_border(&mut self, id: BoxId, outer: &Rounded, ends: [bool; 2], legend: Option<Rect>) {
        let each = &self.boxes[id];
        let mut sides = Side::ALL.map(|side| styles::border(&each.style, side));
        let is_collapsed = |id: BoxId| matches!(&self.boxes[id].kind, Kind::Table(Some(table)) if table.is_collapsed);
        let is_cell = each.parent.is_some_and(|row| matches!(self.boxes[row].kind, Kind::Band));
        let table = self.boxes.ancestry(id).nth(if is_cell { 3 } else { 0 });
        if sides.iter().all(|side| side.width == 0.0)
            || matches!(each.kind, Kind::Band)
            || table.is_some_and(is_collapsed)
        {
            return;
        }
        sides[3].width *= f64::from(ends[0]);
        sides[1].width *= f64::from(ends[1]);
        let is_native = sides.iter().all(|side| {
            side.color.to_rgba8() == CONTROL_BORDER.to_rgba8()
                && matches!(side.style, BorderStyle::Inset | BorderStyle::Outset)
        });
        if is_native && self.node(id).is_some_and(|node| matches!(tag(node), "input" | "button")) {
            let rounded = Rounded {
                radii: outer.radii.map(|own| if own == Vec2::ZERO { Vec2::new(2.0, 2.0) } else { own }),
                ..*outer
            };
            return self.canvas.fill(CONTROL_BORDER, &between(&rounded, &rounded.grown(-1.0)));
        }
        if let Some(gap) = legend {
            self.canvas.clip(Fill::EvenOdd, &between(&outer.rect.union(gap).into(), &gap.into()));
        }
        draw(&mut self.canvas, outer, &sides);
        legend.into_iter().for_each(|_| self.canvas.pop());
    }

    pub(super) fn paint_outline(&mut self, id: BoxId) {
        let style = &self.boxes[id].style;
        let outline = style.get_outline();
        let (width, offset) = (outline.outline_width.0.to_f64_px(), outline.outline_offset.to_f64_px());
        let paint = color(style, &outline.outline_color);
        for rect in self.boxes.rects(id) {
            let mut edge = self.boxes.rounded(id, self.canvas.snap(rect));
            match outline.outline_style {
                OutlineStyle::BorderStyle(style) => {
                    draw(&mut self.canvas, &edge.grown(offset + width), &[Border { width, style, color: paint }; 4])
                }
                // Chromium's focus ring: two pixels across the edge or over a border, in a white one.
                OutlineStyle::Auto => {
                    let has_border = Side::ALL.iter().all(|side| styles::border(style, *side).width >= 1.0);
                    let offset = offset - f64::from(has_border);
                    edge.radii = edge.radii.map(|own| if own == Vec2::ZERO { Vec2::new(2.0, 2.0) } else { own });
                    self.canvas.fill(Color::WHITE, &between(&edge.grown(offset + 2.0), &edge.grown(offset)));
                    self.canvas.fill(paint, &between(&edge.grown(offset + 1.0), &edge.grown(offset - 1.0)));
                }
            }
        }
    }

    pub(super) fn paint_collapsed_borders(&mut self, table: &Table) {
        let is_rtl =
            table.column_ends.first().zip(table.column_ends.last()).is_some_and(|(first, last)| first[0] > last[0]);
        let line_at = |ends: &[[f32; 2]], line: usize, flips: bool| match ends.get(line) {
            Some(track) => Some(track[usize::from(flips)]),
            None => ends.last().map(|track| track[usize::from(!flips)]),
        };
        let visible = self.canvas.visible();
        for edge in &table.edges {
            let (across, along) = if edge.is_horizontal {
                (&table.row_ends, &table.column_ends)
            } else {
                (&table.column_ends, &table.row_ends)
            };
            let Some((line, &[from, to])) =
                line_at(across, edge.line, is_rtl && !edge.is_horizontal).zip(along.get(edge.track))
            else {
                continue;
            };
            let border = styles::border(&self.boxes[edge.owner].style, edge.side);
            // An opaque edge goes on into the corners.
            let (half, more) = (
                edge.width / 2.0,
                if border.color.components[3] == 1.0 && !edge.is_horizontal { edge.width / 2.0 } else { 0.0 },
            );
            let [a, b, c, d] = [from - more, line - half, to + more, line + half].map(f64::from);
            let rect = if edge.is_horizontal { Rect::new(a, b, c, d) } else { Rect::new(b, a, d, c) };
            if !rect.overlaps(visible) {
                continue;
            }
            let rect = self.canvas.snap(rect);
            let mut sides = [Border { width: 0.0, ..border }; 4];
            let index = if edge.is_horizontal { 0 } else { 3 };
            sides[index] = border;
            match border.style {
                BorderStyle::Dashed | BorderStyle::Dotted | BorderStyle::Double => {
                    ring(&mut self.canvas, &rect.into(), &sides, index)
                }
                _ => self.canvas.fill(border.color, &rect.to_path(TOLERANCE)),
            }
        }
    }
}
