//! Where boxes are in the viewport. Blitz's own rectangles ignore transforms, and move a scroller by its own offset.

use blitz_dom::Node;
use kurbo::{Affine, Rect, Vec2};
use serde::Serialize;
use style::computed_values::visibility::T as Visibility;
use style::values::computed::{Contain, Overflow};
use style::values::specified::box_::{DisplayInside, DisplayOutside};

use super::{Handle, NONE, Page, ancestry, handle_of, inline};

/// The sizes of a box before transforms. Each array of four is x, y, width and height.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Metrics {
    offset: [f64; 4],
    client: [f32; 4],
    content: [f32; 4],
    scroll: [f32; 2],
    offset_parent: Handle,
}

/// The boxes that a box is placed in, innermost first. An absolute box skips ancestors that are not positioned.
pub(super) fn containers(node: &Node) -> impl Iterator<Item = &Node> {
    let chain = std::iter::successors(Some(node), |node| node.tree().get(node.containing_block()?));
    chain.skip(1).filter(|node| node.element_data().is_some())
}

pub(super) fn border_box(node: &Node) -> Rect {
    let size = node.unrounded_layout().size;
    Rect::new(0.0, 0.0, size.width.into(), size.height.into())
}

/// The padding box of a box that clips its content to it. The root's overflow belongs to the viewport.
pub(super) fn clip_box(node: &Node) -> Option<Rect> {
    let style = node.primary_styles().filter(|_| !is_root(node))?;
    let (own, edge) = (style.get_box(), node.unrounded_layout().border.map(f64::from));
    let clips = own.overflow_x != Overflow::Visible
        || own.overflow_y != Overflow::Visible
        || own.clone_contain().contains(Contain::PAINT);
    let outer = border_box(node);
    clips.then(|| Rect::new(edge.left, edge.top, outer.x1 - edge.right, outer.y1 - edge.bottom))
}

pub(super) fn is_root(node: &Node) -> bool {
    node.parent.is_some_and(|parent| node.with(parent).parent.is_none())
}

pub(super) fn scroll_of(node: &Node) -> Vec2 {
    Vec2::new(node.scroll_offset().x, node.scroll_offset().y)
}

pub(super) fn is_visible(node: &Node) -> bool {
    node.primary_styles().is_some_and(|style| style.clone_visibility() == Visibility::Visible)
}

/// Whether neither the element nor one around it has `display: none`.
pub(super) fn is_displayed(node: &Node) -> bool {
    let displayed = |node: &Node| node.primary_styles().is_some_and(|style| !style.clone_display().is_none());
    node.flags.is_in_document() && ancestry(node).filter(|node| node.is_element()).all(displayed)
}

/// Table rows and their groups have no box in Blitz, which lays cells out as one grid.
fn is_table_band(node: &Node) -> bool {
    node.primary_styles().map(|style| style.clone_display()).is_some_and(|display| {
        display.outside() == DisplayOutside::InternalTable && display.inside() != DisplayInside::TableCell
    })
}

/// Rounds to the 1/64 px that browsers lay out in, which hides the error of sums in `f32`.
fn flat(rect: Rect) -> [f64; 4] {
    [rect.x0, rect.y0, rect.width(), rect.height()].map(|length| (length * 64.0).round() / 64.0)
}

impl Page {
    /// From a box's own coordinates to those of the content of its container.
    pub(super) fn placement(&self, node: &Node) -> Affine {
        let location = node.unrounded_layout().location;
        let moved = Affine::translate((f64::from(location.x), f64::from(location.y)));
        let scale = self.viewport.scale;
        // Blitz keeps transforms in device pixels.
        node.transform()
            .as_deref()
            .map_or(moved, |own| moved * Affine::scale(scale.recip()) * *own * Affine::scale(scale))
    }

    /// From a box's own coordinates to the viewport's.
    pub(super) fn to_viewport(&self, node: &Node) -> Affine {
        let (mut transform, mut inner) = (self.placement(node), node);
        for container in containers(node) {
            if is_root(container) && inner.taffy_position() == taffy::Position::Fixed {
                return self.placement(container) * transform;
            }
            transform = self.placement(container) * Affine::translate(-scroll_of(container)) * transform;
            inner = container;
        }
        let scroll = self.doc.viewport_scroll();
        Affine::translate((-scroll.x, -scroll.y)) * transform
    }

    pub(super) fn viewport_rect(&self) -> Rect {
        Rect::new(0.0, 0.0, self.viewport.width.into(), self.viewport.height.into())
    }

    fn around_children(&self, node: &Node) -> Vec<Rect> {
        let children = node.children.iter().map(|child| node.with(*child)).filter(|child| child.is_element());
        children.flat_map(|child| self.fragments(child)).reduce(|a, b| a.union(b)).into_iter().collect()
    }

    /// An element's boxes in the viewport: one, or one for each line of an inline element.
    fn fragments(&self, node: &Node) -> Vec<Rect> {
        if !node.has_boxes() || !is_displayed(node) {
            return Vec::new();
        }
        if is_table_band(node) {
            return self.around_children(node);
        }
        if !node.is_non_atomic_inline() {
            return vec![self.to_viewport(node).transform_rect_bbox(border_box(node))];
        }
        let Some((root, lines)) = inline::fragments(node) else { return self.around_children(node) };
        let transform = self.to_viewport(root) * Affine::translate(-scroll_of(root));
        lines.into_iter().map(|line| transform.transform_rect_bbox(line)).collect()
    }

    /// x, y, width and height of each fragment.
    pub fn rects(&self, node: Handle) -> Vec<f64> {
        self.element(node).into_iter().flat_map(|node| self.fragments(node)).flat_map(flat).collect()
    }

    /// What clipping leaves of an element's first box, then the element that cut it last.
    pub fn unclipped(&self, node: Handle) -> Vec<f64> {
        let Some((node, mut rect)) = self.element(node).and_then(|node| Some((node, *self.fragments(node).first()?)))
        else {
            return vec![0.0, 0.0, 0.0, 0.0, NONE.into()];
        };
        let clip_of = |container: &Node| {
            Some((self.to_viewport(container).transform_rect_bbox(clip_box(container)?), handle_of(container.id)))
        };
        let mut clipper = NONE;
        for (clip, owner) in containers(node).filter_map(clip_of).chain([(self.viewport_rect(), NONE)]) {
            if rect.area() > 0.0 && !clip.contains_rect(rect) {
                (rect, clipper) = (rect.intersect(clip), owner);
            }
        }
        flat(rect).into_iter().chain([clipper.into()]).collect()
    }

    /// Whether an element is drawn somewhere, even if that place is scrolled out of view.
    pub fn is_shown(&self, node: Handle) -> bool {
        let Some(node) = self.element(node).filter(|node| is_displayed(node) && is_visible(node)) else { return false };
        let transparent = |node: &Node| node.primary_styles().is_some_and(|style| style.clone_opacity() == 0.0);
        let collapsed = |node: &Node| clip_box(node).is_some_and(|clip| clip.width() <= 0.0 || clip.height() <= 0.0);
        let Some(boxed) = ancestry(node).find(|node| node.has_boxes()).filter(|node| node.is_element()) else {
            return false;
        };
        let text_spills = boxed.flags.is_inline_root() && !collapsed(boxed) && inline::has_lines(boxed);
        (text_spills || self.fragments(boxed).iter().any(|rect| rect.area() > 0.0))
            && !ancestry(node).any(transparent)
            && !containers(boxed).any(collapsed)
    }

    pub fn metrics(&self, node: Handle) -> Option<Metrics> {
        let node = self.element(node).filter(|node| node.has_boxes() && is_displayed(node))?;
        let offset = self.doc.offset_rect(node.id)?;
        let mut offset = [offset.x, offset.y, offset.width, offset.height];
        let fixed = node.taffy_position() == taffy::Position::Fixed;
        let offset_parent = node.offset_parent().filter(|_| !fixed).map_or(NONE, |parent| handle_of(parent.id));
        if node.is_non_atomic_inline() || is_table_band(node) {
            let size = self.fragments(node).into_iter().reduce(|a, b| a.union(b)).unwrap_or_default().size();
            (offset[2], offset[3]) = (size.width, size.height);
        }
        let layout = node.unrounded_layout();
        let mut client = [layout.border.left, layout.border.top, node.client_width(), node.client_height()];
        if is_root(node) {
            client = [0.0, 0.0, self.viewport.width as f32, self.viewport.height as f32];
        }
        let (inner, room) = (layout.content_box_size(), self.scroll_range(node));
        let content = [layout.padding.left, layout.padding.top, inner.width, inner.height];
        let scroll = match is_root(node) {
            true => [client[2] + room.x as f32, client[3] + room.y as f32],
            false => [
                node.scroll_width().max(client[2] + room.x as f32),
                node.scroll_height().max(client[3] + room.y as f32),
            ],
        };
        Some(Metrics { offset, client, content, scroll, offset_parent })
    }
}
