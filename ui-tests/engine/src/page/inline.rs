//! The boxes of inline elements, which Blitz lays out as runs of the text of the block around them.

use blitz_dom::node::TextLayout;
use blitz_dom::{Node, NodeId};
use kurbo::{Point, Rect, Vec2};
use parley::{Cluster, PositionedLayoutItem};

use super::ancestry;

/// A block's text, and where that starts in the block's border box.
fn text_of(root: &Node) -> Option<(&TextLayout, Vec2)> {
    let text = root.element_data()?.inline_layout_data.as_deref().filter(|_| root.flags.is_inline_root())?;
    let inset = root.unrounded_layout().padding + root.unrounded_layout().border;
    Some((text, Vec2::new(inset.left.into(), (inset.top + text.block_offset).into())))
}

pub(super) fn has_lines(root: &Node) -> bool {
    text_of(root).is_some_and(|(text, _)| !text.text.trim().is_empty())
}

/// The element whose text is at a point of a block's content.
pub(super) fn owner_at(root: &Node, point: Point) -> Option<NodeId> {
    let (text, origin) = text_of(root)?;
    let (point, scale) = (point - origin, text.layout.scale());
    // Above and below the text, parley answers with the nearest line.
    let (x, y) =
        (point.x as f32 * scale, Some(point.y as f32 * scale).filter(|y| (0.0..text.layout.height()).contains(y))?);
    let (cluster, _) = Cluster::from_point_exact(&text.layout, x, y)?;
    Some(cluster.style().brush.id)
}

/// The block that holds an inline element's text, and the element's part of each of its lines. As in browsers, a
/// part is as high as its font and not as its line.
pub(super) fn fragments(node: &Node) -> Option<(&Node, Vec<Rect>)> {
    let root = node.inline_root_ancestor()?;
    let (text, origin) = text_of(root)?;
    let is_inside = |id: NodeId| node.tree().get(id).is_some_and(|owner| ancestry(owner).any(|up| up.id == node.id));
    let part = |item: PositionedLayoutItem<_>| match item {
        PositionedLayoutItem::GlyphRun(run) => {
            let (font, style): (_, &parley::Style<blitz_dom::node::TextBrush>) =
                (run.run().font_metrics(), run.style());
            let (top, bottom) = (run.baseline() - font.ascent.round(), run.baseline() + font.descent.round());
            is_inside(style.brush.id).then(|| [run.offset(), top, run.offset() + run.advance(), bottom])
        }
        PositionedLayoutItem::InlineBox(inner) => is_inside(NodeId::from_u64(inner.id)).then_some([
            inner.x,
            inner.y,
            inner.x + inner.width,
            inner.y + inner.height,
        ]),
    };
    let to_rect = |edges: [f32; 4]| {
        let [x0, y0, x1, y1] = edges.map(|edge| f64::from(edge / text.layout.scale()));
        Rect::new(x0, y0, x1, y1) + origin
    };
    let lines =
        text.layout.lines().filter_map(|line| line.items().filter_map(part).map(to_rect).reduce(|a, b| a.union(b)));
    Some((root, lines.collect::<Vec<_>>())).filter(|(_, lines)| !lines.is_empty())
}
