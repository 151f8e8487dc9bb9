//! Finds the element at a point, by going through the order of painting backwards.

use blitz_dom::NodeId;
use kurbo::{Point, Rect, Shape};
use style::computed_values::pointer_events::T as PointerEvents;

use super::{Handle, NONE, Page, View, handle_of};
use crate::layout::style::{attribute, is_visible};
use crate::layout::{BoxId, ByBox, Content, Kind, Phase, Replaced, Step};
use crate::svg::Drawing;

/// What was found at a point. One click asks several times.
#[derive(Clone, Copy)]
pub(super) struct Answer {
    generation: u64,
    point: Point,
    node: NodeId,
}

impl Page {
    /// The topmost element at a point of the viewport, or `NONE` outside it.
    pub fn hit(&mut self, x: f64, y: f64) -> Handle {
        let point = Point::new(x, y);
        let Some(root) =
            self.doc.try_root_element().filter(|_| self.viewport_rect().contains(point)).map(|root| root.id)
        else {
            return NONE;
        };
        let generation = self.generation;
        let known = self.last_hit.filter(|last| last.generation == generation && last.point == point);
        let node = known.map_or_else(|| self.view().hit(point).unwrap_or(root), |last| last.node);
        debug_assert!(known.is_none() || node == self.view().hit(point).unwrap_or(root));
        self.last_hit = Some(Answer { generation, point, node });
        handle_of(node)
    }
}

impl View<'_> {
    fn local(&mut self, id: BoxId, point: Point) -> Point {
        self.placer.get(self.boxes, id).transform.inverse() * point
    }

    fn hit(&mut self, point: Point) -> Option<NodeId> {
        let (mut index, mut open) = (self.steps.len(), ByBox::default());
        while let Some(before) = index.checked_sub(1) {
            let Step { id, phase } = self.steps[before];
            index = before;
            match phase {
                Phase::Begin(_) | Phase::Outline => {}
                Phase::End(begin) => {
                    let local = self.local(id, point);
                    let is_cut = self.boxes.clip_rect(id).is_some_and(|clip| !clip.contains(local))
                        || self.boxes.clip_path(id).is_some_and(|(path, _)| !path.contains(local));
                    index = if is_cut { begin } else { index };
                }
                _ if !self.is_unclipped(id, point, &mut open) => {}
                _ => {
                    let local = self.local(id, point);
                    if let Some(node) = self.hit_step(id, phase, local) {
                        return Some(node);
                    }
                }
            }
        }
        None
    }

    /// Whether the point is inside all that clips a box. `open` keeps the answer for the content of each container.
    fn is_unclipped(&mut self, id: BoxId, point: Point, open: &mut ByBox<bool>) -> bool {
        let boxes = self.boxes;
        let Some(up) = boxes.container(id) else { return true };
        if let Some(known) = open.get(up) {
            return known;
        }
        let is_open = self.is_unclipped(up, point, open)
            && (!boxes[up].clips() || boxes.overflow_clip(up, boxes.border_box(up)).contains(self.local(up, point)));
        open.set(up, is_open)
    }

    fn hit_step(&mut self, id: BoxId, phase: Phase, point: Point) -> Option<NodeId> {
        let (boxes, each) = (self.boxes, &self.boxes[id]);
        let covers = |rect: Rect| rect.contains(point) && boxes.rounded(id, rect).contains(point);
        let is_hit = match (phase, &each.kind) {
            (Phase::Backdrop, _) => {
                self.doc.get_node(each.node).is_some_and(|node| attribute(node, "tt-modal").is_some())
            }
            (Phase::Back, Kind::Band) => false,
            (Phase::Back, Kind::Span) => boxes.rects(id).into_iter().any(covers),
            (Phase::Back, _) => covers(boxes.border_box(id)),
            (Phase::Content, Kind::Replaced(Replaced { content: Content::Svg, .. })) => {
                let root =
                    self.doc.get_node(each.node).filter(|_| !each.clips() || boxes.padding_box(id).contains(point))?;
                let mut drawing =
                    Drawing { doc: self.doc, fonts: self.fonts, root, content_box: boxes.content_box(id) };
                return drawing.hit(point).map(|node| node.id);
            }
            (Phase::Content, Kind::Lines(_) | Kind::Span) if !each.runs.is_empty() => {
                let inside = boxes.text_axes(id).inverse() * (point + boxes.scroll_of(id));
                each.runs.iter().any(|run| run.rect.contains(inside))
                    && (!each.clips() || boxes.padding_box(id).contains(point))
            }
            _ => false,
        };
        (is_hit && is_visible(&each.style) && each.style.clone_pointer_events() != PointerEvents::None)
            .then_some(each.node)
    }
}
