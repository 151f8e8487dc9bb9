//! Where boxes are: their places in their containers, moved by transforms, scrolling and `position: sticky`.

use kurbo::{Affine, Insets, Rect, Vec2};
use style::values::computed::Inset;
use stylo_taffy::WritingModeExt;
use taffy::{FlexDirection, Layout, Point, Position};

use super::style::resolve;
use super::{BoxId, Boxes, ByBox, Kind, Transform};

pub fn insets(edges: taffy::Rect<f32>) -> Insets {
    Insets::new(edges.left.into(), edges.top.into(), edges.right.into(), edges.bottom.into())
}

/// Along one axis, how far `own` moves to keep `gaps` from the ends of `port`, without leaving `room`.
fn sticky_shift(own: [f64; 2], port: [f64; 2], room: [f64; 2], gaps: [&Inset; 2]) -> f64 {
    let [start, end] = gaps.map(|gap| match gap {
        Inset::LengthPercentage(gap) => Some(resolve(gap, port[1] - port[0])),
        _ => None,
    });
    let back = end.map_or(0.0, |gap| (port[1] - gap - own[1]).max(room[0] - own[0]).min(0.0));
    start.map_or(back, |gap| {
        let forth = (port[0] + gap - own[0]).min((room[1] - own[1]).max(0.0));
        forth.max(back)
    })
}

impl Boxes {
    /// The box that a box is placed in. That of an absolute box need not be its parent.
    pub fn container(&self, id: BoxId) -> Option<BoxId> {
        let each = &self[id];
        each.container.filter(|_| each.position().is_out_of_flow()).or(each.parent)
    }

    /// The boxes that a box is placed in, innermost first.
    pub fn containers(&self, id: BoxId) -> impl Iterator<Item = BoxId> {
        std::iter::successors(self.container(id), |id| self.container(*id))
    }

    /// A box's layout in the axes of the screen.
    pub fn frame(&self, id: BoxId) -> Layout {
        let each = &self[id];
        let (logical, axes) = (each.layout, each.sizing.setting.map_or(each.style.writing_mode, |(_, axes)| axes));
        if !axes.is_vertical() {
            return logical;
        }
        let around = self.containers(id).find(|up| !self[*up].is_span()).map(|up| self.frame(up).size.width);
        let x = match around.filter(|_| !axes.is_vertical_lr() && !each.is_span()) {
            Some(width) => width - logical.location.y - logical.size.height,
            None => logical.location.y,
        };
        Layout {
            location: Point { x, y: logical.location.x },
            size: logical.size.transpose(),
            scrollable_overflow_rect: logical.scrollable_overflow_rect.transpose(),
            border: axes.physical_rect(logical.border),
            padding: axes.physical_rect(logical.padding),
            margin: axes.physical_rect(logical.margin),
            ..logical
        }
    }

    /// In a box's own coordinates. For a span, it lies around all its fragments.
    pub fn border_box(&self, id: BoxId) -> Rect {
        if self[id].is_span() {
            return self.rects(id).into_iter().reduce(|a, b| a.union(b)).unwrap_or_default();
        }
        let size = self.frame(id).size;
        Rect::new(0.0, 0.0, size.width.into(), size.height.into())
    }

    pub fn padding_box(&self, id: BoxId) -> Rect {
        self.border_box(id) - insets(self.frame(id).border)
    }

    pub fn content_box(&self, id: BoxId) -> Rect {
        self.padding_box(id) - insets(self.frame(id).padding)
    }

    /// A box's border box, or a span's on each of its lines.
    pub fn rects(&self, id: BoxId) -> Vec<Rect> {
        match self[id].kind {
            Kind::Span => self[id].fragments.iter().map(|rect| self.text_axes(id).transform_rect_bbox(*rect)).collect(),
            _ => vec![self.border_box(id)],
        }
    }

    /// From the coordinates of a box's runs and fragments to its own. Vertical text lies on its side.
    pub fn text_axes(&self, id: BoxId) -> Affine {
        match self.ancestry(id).find(|block| !self[*block].is_span()) {
            Some(block) if self[block].style.writing_mode.is_vertical() => {
                Affine::new([0.0, 1.0, -1.0, 0.0, self.frame(block).size.width.into(), 0.0])
            }
            _ => Affine::IDENTITY,
        }
    }

    /// How far a box's content reaches past its padding box.
    pub fn overflow_of(&self, id: BoxId) -> Vec2 {
        let (reach, port) = (self.frame(id).scrollable_overflow_rect, self.padding_box(id));
        // A hair is the error of sums, and no overflow.
        let beyond = |end: f32, side: f64| Some(f64::from(end) - side).filter(|more| *more > 0.02).unwrap_or(0.0);
        let mut more = Vec2::new(beyond(reach.right, port.width()), beyond(reach.bottom, port.height()));
        // What overflows a reversed flex box does so at its start, where Taffy takes it to be out of reach.
        let [across, down] = self.reversal(id);
        for &child in
            self[id].children.iter().filter(|child| (across || down) && !self[**child].position().is_out_of_flow())
        {
            let outer = self.border_box(child) + insets(self.frame(child).margin) + self.location(child);
            let content = self.content_box(id);
            more.x = if across { more.x.max(content.x0 - outer.x0).max(outer.x1 - content.x1) } else { more.x };
            more.y = if down { more.y.max(content.y0 - outer.y0) } else { more.y };
        }
        more
    }

    /// Along which axes of the screen a box is a reversed flex box.
    fn reversal(&self, id: BoxId) -> [bool; 2] {
        let each = &self[id];
        let is_flex = matches!(each.kind, Kind::Flex) && !each.style.writing_mode.is_vertical();
        [FlexDirection::RowReverse, FlexDirection::ColumnReverse]
            .map(|reversed| is_flex && each.sizing.own.flex_direction == reversed)
    }

    /// The least and the most scroll position. Where content starts at the right or at the bottom, they are negative.
    pub fn scroll_range(&self, id: BoxId) -> Rect {
        let mode = self[id].style.writing_mode;
        let [from_right, from_bottom] = match mode.is_vertical() {
            true => [!mode.is_vertical_lr(), !mode.is_bidi_ltr()],
            false => [!mode.is_bidi_ltr(), false],
        };
        let ([across, down], more) = (self.reversal(id), self.overflow_of(id).round());
        let signed = |length: f64, is_backwards: bool| if is_backwards { 0.0 - length } else { length };
        match self[id].kind {
            Kind::Replaced(_) => Rect::ZERO,
            _ => Rect::from_points(
                (0.0, 0.0),
                (signed(more.x, from_right != across), signed(more.y, from_bottom != down)),
            ),
        }
    }

    pub fn scrolls(&self, id: BoxId) -> bool {
        self.viewport == Some(id) || (self[id].origin == super::Origin::Element && self[id].is_scroller())
    }

    pub fn scroll_of(&self, id: BoxId) -> Vec2 {
        self.scroll.get(&self[id].node).copied().filter(|_| self.scrolls(id)).unwrap_or_default()
    }

    fn location(&self, id: BoxId) -> Vec2 {
        let location = self.frame(id).location;
        Vec2::new(location.x.into(), location.y.into())
    }

    /// <https://drafts.csswg.org/css-position-3/#stickypos-insets>
    fn stuck(&self, id: BoxId) -> Option<Vec2> {
        let scroller = self.containers(id).find(|up| self.scrolls(*up))?;
        let within = |id: BoxId| {
            let between = [id].into_iter().chain(self.containers(id)).take_while(|up| *up != scroller);
            between.fold(Vec2::ZERO, |sum, up| sum + if up == id { self.location(up) } else { self.offset(up) })
        };
        let own = self.border_box(id) + within(id);
        let port = self.content_box(scroller) + self.scroll_of(scroller);
        let holds = |up: &BoxId| !matches!(self[*up].kind, Kind::Band | Kind::Span) && !self[*up].is_anonymous();
        let room = match self.containers(id).take_while(|up| *up != scroller).find(holds) {
            Some(block) => {
                let moved = self.offset(block) - self.location(block);
                self.content_box(block) - insets(self.frame(id).margin) + within(block) + moved
            }
            None => Rect::new(f64::MIN, f64::MIN, f64::MAX, f64::MAX),
        };
        let gaps = self[id].style.get_position();
        let x = sticky_shift([own.x0, own.x1], [port.x0, port.x1], [room.x0, room.x1], [&gaps.left, &gaps.right]);
        let y = sticky_shift([own.y0, own.y1], [port.y0, port.y1], [room.y0, room.y1], [&gaps.top, &gaps.bottom]);
        Some(Vec2::new(x, y))
    }

    /// A box's place in its container, with no transform and no scrolling.
    pub fn offset(&self, id: BoxId) -> Vec2 {
        let stuck = (self[id].position() == Position::Sticky).then(|| self.stuck(id)).flatten();
        self.location(id) + stuck.unwrap_or_default()
    }

    pub fn own_transform(&self, id: BoxId) -> Option<Transform> {
        let each = &self[id];
        each.sizing.claims.filter(|claims| claims.fixed && !each.is_span() && !each.is_plain())?;
        let parent = self.container(id)?;
        let own = Transform::new(&each.style, self.border_box(id).size());
        Some(own.seen_in(&self[parent].style, self.border_box(parent).size(), self.location(id)))
    }

    /// Whether a box with `backface-visibility: hidden` has its back to the viewer.
    pub fn faces_away(&self, id: BoxId) -> bool {
        self[id].is_one_sided()
            && self[id]
                .style
                .get_box()
                .transform
                .to_transform_3d_matrix(None)
                .is_ok_and(|(it, _)| !it.is_2d() || it.determinant() > 0.0)
            && self.to_viewport(id).determinant() < 0.0
    }

    /// From a box's own coordinates to its container's.
    fn placement(&self, id: BoxId) -> Affine {
        let stays = |up: &BoxId| self.viewport == Some(*up) && self[id].position() == Position::Fixed;
        let scroll = self.container(id).filter(|up| !stays(up)).map_or(Vec2::ZERO, |up| self.scroll_of(up));
        Affine::translate(self.offset(id) - scroll) * self.own_transform(id).map_or(Affine::IDENTITY, |own| own.flat())
    }

    /// From a box's own coordinates to the viewport's.
    pub fn to_viewport(&self, id: BoxId) -> Affine {
        self.containers(id).fold(self.placement(id), |inner, up| self.placement(up) * inner)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Placed {
    pub transform: Affine,
    /// The innermost container that clips the box.
    pub clipper: Option<BoxId>,
}

/// Remembers places, for those who ask about many boxes. It is good until the next layout or scroll.
#[derive(Default)]
pub struct Placer(ByBox<Placed>);

impl Placer {
    pub fn get(&mut self, boxes: &Boxes, id: BoxId) -> Placed {
        if let Some(known) = self.0.get(id) {
            return known;
        }
        let mut placed = Placed { transform: boxes.placement(id), clipper: None };
        if let Some(container) = boxes.container(id) {
            let outer = self.get(boxes, container);
            placed.transform = outer.transform * placed.transform;
            placed.clipper = if boxes[container].clips() { Some(container) } else { outer.clipper };
        }
        self.0.set(id, placed)
    }

    /// The containers that clip a box, innermost first.
    pub fn clippers(&mut self, boxes: &Boxes, id: BoxId) -> Vec<BoxId> {
        let first = self.get(boxes, id).clipper;
        std::iter::successors(first, |up| self.get(boxes, *up).clipper).collect()
    }
}
