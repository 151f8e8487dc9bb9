//! The shapes, boxes and transforms of SVG elements. <https://svgwg.org/svg2-draft/coords.html#BoundingBoxes>

use blitz_dom::Node;
use kurbo::{Affine, BezPath, Ellipse, ParamCurveNearest, Point, Rect, Shape, Vec2};
use style::computed_values::pointer_events::T as PointerEvents;
use style::values::generics::svg::{SVGLength, SVGPaintKind};
use svgtypes::SimplePathSegment;

use super::{Drawing, MAX_USES, view_transform};
use crate::layout::Transform;
use crate::layout::shape::{Rounded, TOLERANCE, polygon};
use crate::layout::style::{attribute, carried, children, is_visible, parsed, resolve, tag};
use crate::text::Run;

fn path_data(text: &str) -> BezPath {
    let mut path = BezPath::new();
    // A path is drawn up to its first error.
    for segment in svgtypes::SimplifyingPathParser::from(text).map_while(Result::ok) {
        match segment {
            SimplePathSegment::MoveTo { x, y } => path.move_to((x, y)),
            SimplePathSegment::LineTo { x, y } => path.line_to((x, y)),
            SimplePathSegment::Quadratic { x1, y1, x, y } => path.quad_to((x1, y1), (x, y)),
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => path.curve_to((x1, y1), (x2, y2), (x, y)),
            SimplePathSegment::ClosePath => path.close_path(),
        }
    }
    path
}

fn is_group(node: &Node) -> bool {
    matches!(tag(node), "g" | "a" | "svg" | "switch")
}

impl<'a> Drawing<'a> {
    fn area(&self, node: &Node, whole: kurbo::Size) -> Rect {
        let length = |name, default| self.length(node, name).unwrap_or(default);
        Rect::from_origin_size(
            (length("x", 0.0), length("y", 0.0)),
            (length("width", whole.width), length("height", whole.height)),
        )
    }

    pub fn outline(&self, node: &Node) -> Option<BezPath> {
        let length = |name| self.length(node, name).unwrap_or(0.0);
        let radii = || {
            let (x, y) = (self.length(node, "rx"), self.length(node, "ry"));
            Vec2::new(x.or(y).unwrap_or(0.0), y.or(x).unwrap_or(0.0))
        };
        let points = || svgtypes::PointsParser::from(attribute(node, "points").unwrap_or_default()).map(Point::from);
        Some(match tag(node) {
            "path" => path_data(attribute(node, "d")?),
            "rect" | "image" | "foreignObject" => {
                let rect = self.area(node, kurbo::Size::ZERO);
                let radius = Vec2::new(radii().x.min(rect.width() / 2.0), radii().y.min(rect.height() / 2.0));
                Rounded { rect, radii: [radius; 4] }.path()
            }
            "circle" => kurbo::Circle::new((length("cx"), length("cy")), length("r")).to_path(TOLERANCE / 10.0),
            "ellipse" => Ellipse::new((length("cx"), length("cy")), radii(), 0.0).to_path(TOLERANCE / 10.0),
            "line" => polygon([Point::new(length("x1"), length("y1")), Point::new(length("x2"), length("y2"))], false),
            "polyline" => polygon(points(), false),
            "polygon" => polygon(points(), true),
            _ => return None,
        })
    }

    /// The element's own transform, from its style or else from its attribute.
    pub(super) fn transform(&mut self, node: &'a Node) -> Affine {
        let Some(style) = self.style(node) else { return Affine::IDENTITY };
        let stated =
            parsed::<svgtypes::Transform>(node, "transform").filter(|_| style.get_box().transform.0.is_empty());
        let stated = stated.map(|it| Affine::new([it.a, it.b, it.c, it.d, it.e, it.f]));
        if stated.is_none() && !stylo_taffy::convert::establishes_fixed_containing_block(&style) {
            return Affine::IDENTITY;
        }
        let reference = match carried(&style, "transform-box").filter(|which| which != "view-box") {
            Some(_) => self.bounding_box(node).unwrap_or_default(),
            None => self.user_size().to_rect(),
        };
        let styled = Transform::new(&style, reference.size()).flat();
        let origin = &style.get_box().transform_origin;
        let pivot =
            Vec2::new(resolve(&origin.horizontal, reference.width()), resolve(&origin.vertical, reference.height()));
        let around = |pivot: Vec2, transform: Affine| Affine::translate(pivot) * transform * Affine::translate(-pivot);
        around(reference.origin().to_vec2(), styled * around(pivot, stated.unwrap_or_default()))
    }

    /// From the coordinates of an element's children to its own.
    fn inner_transform(&self, node: &Node) -> Affine {
        match tag(node) {
            _ if node.id == self.root.id => view_transform(node, self.content_box),
            "svg" => view_transform(node, self.area(node, self.user_size())),
            _ => Affine::IDENTITY,
        }
    }

    /// From an element's user space to the root's box. For an `<svg>`, that is the space of its children.
    pub fn box_transform(&mut self, node: &'a Node) -> Affine {
        let (mut transform, mut each) = (self.inner_transform(node), node);
        while let Some(parent) = each.parent.filter(|_| each.id != self.root.id).map(|parent| node.with(parent)) {
            transform = self.inner_transform(parent) * self.transform(each) * transform;
            each = parent;
        }
        transform
    }

    pub fn bounding_box(&mut self, node: &'a Node) -> Option<Rect> {
        self.extent(node, Affine::IDENTITY, 0)
    }

    /// The box around an element in other coordinates.
    fn extent(&mut self, node: &'a Node, transform: Affine, uses: usize) -> Option<Rect> {
        self.style(node).filter(|style| !style.clone_display().is_none())?;
        match tag(node) {
            "text" | "tspan" => {
                // A glyph may lean out of its cell.
                let with_ink = |run: Run| match run.outline().bounding_box() {
                    ink if ink.area() > 0.0 => run.rect.union(ink),
                    _ => run.rect,
                };
                let rects = self.text_runs(node).into_iter().map(|(_, run)| with_ink(run));
                Some(transform.transform_rect_bbox(rects.reduce(|a, b| a.union(b))?))
            }
            "use" => {
                let target = self.target(node).filter(|_| uses < MAX_USES)?;
                let area = self.area(node, self.user_size());
                match tag(target) {
                    "symbol" | "svg" => self.extent_inside(target, transform * view_transform(target, area), uses + 1),
                    _ => {
                        let moved = transform * Affine::translate(area.origin().to_vec2()) * self.transform(target);
                        self.extent(target, moved, uses + 1)
                    }
                }
            }
            _ if is_group(node) => self.extent_inside(node, transform, uses),
            _ => Some(
                transform
                    .transform_rect_bbox(self.outline(node).filter(|path| !path.elements().is_empty())?.bounding_box()),
            ),
        }
    }

    fn extent_inside(&mut self, node: &'a Node, transform: Affine, uses: usize) -> Option<Rect> {
        let mut whole: Option<Rect> = None;
        for child in children(node).filter(|child| child.is_element()) {
            let placed = transform * self.transform(child) * self.inner_transform(child);
            let is_drawn = |rect: &Rect| match tag(child) {
                "rect" | "circle" | "ellipse" => rect.area() > 0.0,
                _ => rect.size().max_side() > 0.0,
            };
            if let Some(rect) = self.extent(child, placed, uses).filter(is_drawn) {
                whole = Some(whole.map_or(rect, |whole| whole.union(rect)));
            }
        }
        whole
    }

    /// An element's box in the coordinates of the root's box. What is only there to be referred to has none.
    pub fn client_box(&mut self, node: &'a Node, to_viewport: Affine) -> Option<Rect> {
        let around = std::iter::successors(node.parent.map(|id| node.with(id)), |up| Some(node.with(up.parent?)));
        let is_drawn = |up: &Node| is_group(up) || matches!(tag(up), "text" | "tspan");
        if !around.take_while(|up| up.id != self.root.id).all(is_drawn) {
            return None;
        }
        let transform = to_viewport * self.box_transform(node);
        Some(transform.transform_rect_bbox(self.bounding_box(node)?))
    }

    /// The topmost element at a point of the root's box.
    pub fn hit(&mut self, point: Point) -> Option<&'a Node> {
        self.hit_inside(self.root, point)
    }

    fn hit_inside(&mut self, node: &'a Node, point: Point) -> Option<&'a Node> {
        let point = self.inner_transform(node).inverse() * point;
        children(node).rev().filter(|child| child.is_element()).find_map(|child| {
            let local = self.transform(child).inverse() * point;
            self.hit_element(child, local)
        })
    }

    /// <https://svgwg.org/svg2-draft/interact.html#PointerEventsProp>
    fn hit_element(&mut self, node: &'a Node, point: Point) -> Option<&'a Node> {
        let style = self.style(node).filter(|style| !style.clone_display().is_none())?;
        if is_group(node) {
            return self.hit_inside(node, point);
        }
        if !is_visible(&style) || style.clone_pointer_events() == PointerEvents::None {
            return None;
        }
        match tag(node) {
            "text" => {
                return self
                    .text_runs(node)
                    .into_iter()
                    .rfind(|(_, run)| run.rect.contains(point))
                    .map(|(owner, _)| owner);
            }
            "use" => return self.bounding_box(node).filter(|rect| rect.contains(point)).map(|_| node),
            _ => {}
        }
        let (mut outline, paint) = (self.outline(node)?, style.get_inherited_svg());
        let reach = match &paint.stroke_width {
            SVGLength::LengthPercentage(width) if !matches!(paint.stroke.kind, SVGPaintKind::None) => {
                resolve(&width.0, 0.0) / 2.0
            }
            _ => 0.0,
        };
        let is_on_stroke =
            reach > 0.0 && outline.segments().any(|part| part.nearest(point, 0.01).distance_sq <= reach * reach);
        let is_filled =
            !matches!(paint.fill.kind, SVGPaintKind::None) || carried(&style, "hit").is_some_and(|hit| hit == "fill");
        if !outline.elements().is_empty() {
            outline.close_path();
        }
        (is_on_stroke || (is_filled && outline.contains(point))).then_some(node)
    }
}
