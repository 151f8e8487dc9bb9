//! What scripts are told of sizes and places. <https://drafts.csswg.org/cssom-view/>

use blitz_dom::Node;
use kurbo::{Rect, Vec2};
use serde::Serialize;
use taffy::Position;

use super::{Handle, NONE, Page, ancestry, handle_of};
use crate::layout::style::{self as styles, children, tag};
use crate::layout::{BoxId, Kind, Origin};

/// The sizes of a box before transforms. Each array of four is x, y, width and height.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Metrics {
    offset: [f64; 4],
    client: [f64; 4],
    content: [f64; 4],
    scroll: [f64; 2],
    offset_parent: Handle,
}

pub(super) fn is_root(node: &Node) -> bool {
    node.parent.is_some_and(|parent| node.with(parent).parent.is_none())
}

/// Whether neither the element nor one around it has `display: none`.
pub(super) fn is_displayed(node: &Node) -> bool {
    let displayed = |node: &Node| node.primary_styles().is_some_and(|style| !style.clone_display().is_none());
    node.flags.is_in_document() && ancestry(node).filter(|node| node.is_element()).all(displayed)
}

fn is_contents(node: &Node) -> bool {
    node.primary_styles().is_some_and(|style| style.clone_display().is_contents())
}

/// Rounds to the 1/64 px that browsers lay out in, which hides the error of sums in `f32`.
pub(super) fn flat(rect: Rect) -> [f64; 4] {
    [rect.x0, rect.y0, rect.width(), rect.height()].map(|length| (length * 64.0).round() / 64.0)
}

impl Page {
    pub(super) fn viewport_rect(&self) -> Rect {
        Rect::new(0.0, 0.0, self.viewport.width.into(), self.viewport.height.into())
    }

    /// The box of a node, or else the nearest around it.
    fn nearest_box(&self, node: &Node) -> Option<BoxId> {
        ancestry(node).find_map(|up| self.boxes.of(up.id))
    }

    fn text_rects(&self, id: BoxId, text: &Node, rects: &mut Vec<Rect>) {
        let (each, mut line): (_, Option<(f64, Rect)>) = (&self.boxes[id], None);
        let mut own = Vec::new();
        for run in each.runs.iter().filter(|run| run.node == Some(text.id)) {
            line = Some(match line {
                Some((baseline, rect)) if baseline == run.baseline => (baseline, rect.union(run.rect)),
                done => {
                    own.extend(done.map(|(_, rect)| rect));
                    (run.baseline, run.rect)
                }
            });
        }
        own.extend(line.map(|(_, rect)| rect));
        rects.extend(
            own.into_iter()
                .map(|rect| (self.boxes.to_viewport(id) * self.boxes.text_axes(id)).transform_rect_bbox(rect)),
        );
        for child in each.children.iter().filter(|child| self.boxes[**child].is_anonymous()) {
            self.text_rects(*child, text, rects);
        }
    }

    /// A node's boxes in the viewport: one, or one for each line of an inline element or a text.
    fn fragments(&mut self, node: blitz_dom::NodeId) -> Vec<Rect> {
        if let Some(id) = self.boxes.of(node) {
            let transform = self.boxes.to_viewport(id);
            return self.boxes.rects(id).into_iter().map(|rect| transform.transform_rect_bbox(rect)).collect();
        }
        let mut rects = Vec::new();
        match self.doc.get_node(node) {
            Some(text)
                if text.is_text_node() && !text.parent.is_some_and(|parent| crate::svg::is_svg(text.with(parent))) =>
            {
                self.nearest_box(text).into_iter().for_each(|id| self.text_rects(id, text, &mut rects));
            }
            Some(text) if text.is_text_node() => {
                rects.extend(text.parent.and_then(|parent| self.svg_client_box(parent)))
            }
            _ => rects.extend(self.svg_client_box(node)),
        }
        rects
    }

    /// The boxes by which a node is seen. Under `display: contents` they are those of its children.
    fn visible_fragments(&mut self, node: blitz_dom::NodeId) -> Vec<Rect> {
        match self.doc.get_node(node).filter(|node| is_contents(node)).map(|node| node.children.to_vec()) {
            Some(children) => children.into_iter().flat_map(|child| self.visible_fragments(child)).collect(),
            None => self.fragments(node),
        }
    }

    /// x, y, width and height of each fragment.
    pub fn rects(&mut self, node: Handle) -> Vec<f64> {
        self.fragments(self.id(node)).into_iter().flat_map(flat).collect()
    }

    /// The boxes that clip a node, innermost first.
    fn clippers(&self, node: &Node) -> Vec<BoxId> {
        let Some(id) = self.nearest_box(node) else { return Vec::new() };
        let own = Some(id).filter(|id| self.boxes[*id].node != node.id);
        own.into_iter().chain(self.boxes.containers(id)).filter(|up| self.boxes[*up].clips()).collect()
    }

    /// What clipping leaves of an element's first box, then the element that cut it last.
    pub fn unclipped(&mut self, node: Handle) -> Vec<f64> {
        let rects = self.visible_fragments(self.id(node));
        let first = rects.iter().find(|rect| rect.area() > 0.0).or(rects.first()).copied();
        let Some((node, mut rect)) = self.node(node).zip(first) else { return vec![0.0, 0.0, 0.0, 0.0, NONE.into()] };
        let clip_of = |id: BoxId| {
            let clip = self.boxes.overflow_clip(id, self.boxes.border_box(id)).rect;
            (self.boxes.to_viewport(id).transform_rect_bbox(clip), handle_of(self.boxes[id].node))
        };
        let mut clipper = NONE;
        for (clip, owner) in self.clippers(node).into_iter().map(clip_of).chain([(self.viewport_rect(), NONE)]) {
            if rect.area() > 0.0 && !clip.contains_rect(rect) {
                (rect, clipper) = (rect.intersect(clip), owner);
            }
        }
        flat(rect).into_iter().chain([clipper.into()]).collect()
    }

    /// Whether a node is drawn somewhere, even if that place is scrolled out of view.
    pub fn is_shown(&mut self, node: Handle) -> bool {
        let rects = self.visible_fragments(self.id(node));
        let Some(node) = self.node(node).filter(|node| is_displayed(node)) else { return false };
        let is_visible = ancestry(node).find_map(styles::of).is_some_and(|style| styles::is_visible(&style));
        let transparent = |node: &Node| node.primary_styles().is_some_and(|style| style.clone_opacity() == 0.0);
        let collapsed = |id: BoxId| {
            self.boxes[id].clips() && self.boxes.overflow_clip(id, self.boxes.border_box(id)).rect.area() <= 0.0
        };
        let has_ink = |child: &Node| child.text_data().is_some_and(|text| !text.content.trim().is_empty());
        let text_spills = self.boxes.of(node.id).is_some_and(|id| !collapsed(id) && !self.boxes[id].runs.is_empty())
            && children(node).any(has_ink);
        // A straight line of an SVG has no area, and shows by its stroke.
        let is_line = |rect: &Rect| crate::svg::is_svg(node) && tag(node) != "svg" && rect.size().max_side() > 0.0;
        is_visible
            && (text_spills || rects.iter().any(|rect| rect.area() > 0.0 || is_line(rect)))
            && !ancestry(node).any(transparent)
            && !self.clippers(node).into_iter().any(collapsed)
    }

    /// <https://drafts.csswg.org/cssom-view/#dom-htmlelement-offsetparent>
    fn offset_parent(&self, id: BoxId) -> Option<BoxId> {
        let name = |id: BoxId| self.doc.get_node(self.boxes[id].node).map_or("", tag);
        let (position, is_page) = (self.boxes[id].position(), matches!(name(id), "html" | "body"));
        let is_parent = |up: &BoxId| {
            let each = &self.boxes[*up];
            each.origin == Origin::Element
                && match position {
                    Position::Fixed => stylo_taffy::convert::establishes_fixed_containing_block(&each.style),
                    _ => {
                        stylo_taffy::convert::containing_block_claims(&each.style).absolute
                            || name(*up) == "body"
                            || (position == Position::Static && matches!(name(*up), "td" | "th" | "table"))
                    }
                }
        };
        self.boxes.ancestry(id).skip(1).find(is_parent).filter(|_| !is_page)
    }

    /// Where a box's first fragment is in the page, with no transforms and no scrolling.
    fn page_offset(&self, id: BoxId) -> Vec2 {
        let own = self.boxes.rects(id).first().map_or(Vec2::ZERO, |rect| rect.origin().to_vec2());
        [id].into_iter().chain(self.boxes.containers(id)).fold(own, |sum, each| sum + self.boxes.offset(each))
    }

    pub fn metrics(&self, node: Handle) -> Option<Metrics> {
        let node = self.element(node)?;
        let id = self.boxes.of(node.id)?;
        let parent = self.offset_parent(id);
        let is_static_body = |up: &BoxId| {
            self.boxes[*up].position() == Position::Static
                && self.doc.get_node(self.boxes[*up].node).is_some_and(|node| tag(node) == "body")
        };
        let origin = parent.filter(|up| !is_static_body(up)).map_or(Vec2::ZERO, |up| {
            let border = self.boxes.frame(up).border;
            self.page_offset(up) + Vec2::new(border.left.into(), border.top.into())
        });
        let at = if tag(node) == "body" { Vec2::ZERO } else { self.page_offset(id) - origin };
        let offset = flat(Rect::from_origin_size(at.to_point(), self.boxes.border_box(id).size()));
        let offset_parent = parent.map_or(NONE, |up| handle_of(self.boxes[up].node));
        if self.boxes[id].is_span() {
            return Some(Metrics { offset, client: [0.0; 4], content: [0.0; 4], scroll: [0.0; 2], offset_parent });
        }
        let port = self.boxes.viewport().filter(|_| is_root(node)).unwrap_or(id);
        // To scripts, a table's border is part of its content.
        let (client, more) = match self.boxes[port].kind {
            Kind::Table(_) => (self.boxes.border_box(port), Vec2::ZERO),
            _ => (self.boxes.padding_box(port), self.boxes.overflow_of(port)),
        };
        let content = flat(self.boxes.content_box(id) - self.boxes.padding_box(id).origin().to_vec2());
        let scroll = [client.width() + more.x, client.height() + more.y];
        Some(Metrics { offset, client: flat(client), content, scroll, offset_parent })
    }
}
