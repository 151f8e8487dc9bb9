//! Paints the boxes of a page into a scene, and names what it has to leave out.

mod backdrop;
mod background;
mod border;
mod canvas;
mod effects;
mod gradient;
mod replaced;
mod text;
mod undrawn;
mod vector;
mod widgets;

use std::collections::BTreeSet;

use anyrender::Scene;
use blitz_dom::Node;
use kurbo::{Affine, Rect};
use peniko::Fill;

use crate::layout::style::is_visible;
use crate::layout::{BoxId, Boxes, Kind, Phase, Step};
use crate::page::View;
use canvas::Canvas;

pub struct Painting {
    pub scene: Scene,
    pub undrawn: BTreeSet<String>,
}

struct Painter<'a> {
    view: View<'a>,
    boxes: &'a Boxes,
    canvas: Canvas,
    /// The boxes whose clips are in force, outermost first. The first `held` of them lie outside an open layer.
    clips: Vec<BoxId>,
    held: usize,
    groups: Vec<effects::Group>,
    /// The box whose background covers the whole picture.
    page_background: Option<BoxId>,
    /// How many boxes have had a `backdrop-filter`.
    backdrops: usize,
    undrawn: BTreeSet<String>,
}

pub fn paint(view: View) -> Painting {
    let (width, height) = view.viewport.physical();
    let (bounds, transform) = (Rect::new(0.0, 0.0, width.into(), height.into()), Affine::scale(view.viewport.scale));
    let mut painter = Painter {
        boxes: view.boxes,
        view,
        canvas: Canvas { scene: Scene::new(), transform, recolor: Vec::new(), bounds },
        clips: Vec::new(),
        held: 0,
        groups: Vec::new(),
        page_background: None,
        backdrops: 0,
        undrawn: BTreeSet::new(),
    };
    painter.paint_page();
    let mut index = 0;
    while index < painter.view.steps.len() {
        index = painter.step(index);
    }
    painter.use_clips(&[]);
    Painting { scene: painter.canvas.scene, undrawn: painter.undrawn }
}

impl<'a> Painter<'a> {
    fn node(&self, id: BoxId) -> Option<&'a Node> {
        self.view.doc.get_node(self.boxes[id].node)
    }

    fn device_transform(&mut self, id: BoxId) -> Affine {
        Affine::scale(self.view.viewport.scale) * self.view.placer.get(self.boxes, id).transform
    }

    fn leave_out(&mut self, name: &str) {
        self.undrawn.insert(name.to_owned());
    }

    /// `wanted` has the innermost first.
    fn use_clips(&mut self, wanted: &[BoxId]) {
        let is_outer = |id: &BoxId| self.clips[..self.held].contains(id);
        let wanted: Vec<BoxId> = wanted.iter().rev().copied().filter(|id| !is_outer(id)).collect();
        let kept = self.clips[self.held..].iter().zip(&wanted).take_while(|(a, b)| a == b).count();
        for _ in self.clips.split_off(self.held + kept) {
            self.canvas.pop();
        }
        for &id in &wanted[kept..] {
            self.canvas.transform = self.device_transform(id);
            let clip = self.boxes.overflow_clip(id, self.canvas.snap(self.boxes.border_box(id)));
            self.canvas.clip(Fill::NonZero, &clip.path());
            self.clips.push(id);
        }
    }

    /// All that a box itself may draw on, in device pixels.
    fn reach(&mut self, id: BoxId) -> Rect {
        let (each, transform) = (&self.boxes[id], self.device_transform(id));
        let mut rect = self.boxes.border_box(id);
        if !each.clips() {
            let axes = self.boxes.text_axes(id);
            rect = each.runs.iter().fold(rect, |all, run| all.union(axes.transform_rect_bbox(run.rect)));
        }
        let is_loose_svg = !each.clips() && matches!(each.kind, Kind::Replaced(_));
        let margin = if is_loose_svg { self.canvas.bounds.size().max_side() } else { effects::ink_margin(each) };
        transform.transform_rect_bbox(rect.inflate(margin, margin))
    }

    /// Whether any of an area in device pixels is in the picture, and inside some clips.
    fn shows(&mut self, area: Rect, clippers: &[BoxId]) -> bool {
        let mut left = area.intersect(self.canvas.bounds);
        for &id in clippers {
            let clip = self.boxes.overflow_clip(id, self.boxes.border_box(id)).rect;
            left = left.intersect(self.device_transform(id).transform_rect_bbox(clip));
        }
        left.area() > 0.0
    }

    /// Returns the index of the next step.
    fn step(&mut self, index: usize) -> usize {
        let Step { id, phase } = self.view.steps[index];
        let each = &self.boxes[id];
        match phase {
            Phase::Begin(end) => return if self.begin_group(id, index..end) { index + 1 } else { end + 1 },
            Phase::End(_) => self.end_group(id),
            Phase::Backdrop => self.paint_backdrop(id),
            _ => {
                let (area, transform) = (self.reach(id), self.device_transform(id));
                if !is_visible(&each.style) || !area.overlaps(self.canvas.bounds) || !transform.inverse().is_finite() {
                    return index + 1;
                }
                let mut clippers = self.view.placer.clippers(self.boxes, id);
                if !self.shows(area, &clippers) {
                    return index + 1;
                }
                if phase == Phase::Content && each.clips() && !matches!(each.kind, Kind::Field(_) | Kind::Table(_)) {
                    clippers.insert(0, id);
                }
                self.use_clips(&clippers);
                self.canvas.transform = transform;
                self.paint_phase(id, phase);
            }
        }
        index + 1
    }

    fn paint_phase(&mut self, id: BoxId, phase: Phase) {
        let each = &self.boxes[id];
        match (phase, &each.kind) {
            (Phase::Back, _) if !each.is_plain() => {
                self.name_undrawn(id);
                self.paint_back(id);
            }
            (Phase::Outline, _) => self.paint_outline(id),
            (Phase::Content, Kind::Replaced(replaced)) => self.paint_replaced(id, replaced),
            (Phase::Content, Kind::Field(field)) => self.paint_field(id, field),
            (Phase::Content, Kind::Table(Some(table))) => self.paint_collapsed_borders(table),
            (Phase::Content, _) => {
                self.paint_marker(id);
                self.canvas.transform *= Affine::translate(-self.boxes.scroll_of(id)) * self.boxes.text_axes(id);
                self.paint_text(id, &each.style);
            }
            _ => {}
        }
    }
}
