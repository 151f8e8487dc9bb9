//! What scripts are told of the parts of an inline SVG.

use blitz_dom::{Node, NodeId};
use kurbo::{Affine, ParamCurve, ParamCurveArclen, Rect, Shape};

use super::{Handle, Page, ancestry};
use crate::layout::style::tag;
use crate::svg::{Drawing, is_svg};

const ACCURACY: f64 = 1e-3;

impl Page {
    /// Works on an element in its drawing, with the transform from the drawing's box to the viewport.
    fn in_drawing<T>(
        &mut self,
        node: NodeId,
        work: impl for<'a> FnOnce(&mut Drawing<'a>, &'a Node, Affine) -> Option<T>,
    ) -> Option<T> {
        let node = self.doc.get_node(node)?;
        let root = ancestry(node).take_while(|up| is_svg(up)).last()?;
        let id = self.boxes.of(root.id)?;
        let mut drawing =
            Drawing { doc: &self.doc, fonts: &mut self.fonts, root, content_box: self.boxes.content_box(id) };
        work(&mut drawing, node, self.boxes.to_viewport(id))
    }

    pub(super) fn svg_client_box(&mut self, node: NodeId) -> Option<Rect> {
        self.in_drawing(node, |drawing, node, to_viewport| drawing.client_box(node, to_viewport))
    }

    /// `getBBox()`: x, y, width and height.
    pub fn svg_box(&mut self, node: Handle) -> Vec<f64> {
        let rect = self.in_drawing(self.id(node), |drawing, node, _| drawing.bounding_box(node)).unwrap_or_default();
        vec![rect.x0, rect.y0, rect.width(), rect.height()]
    }

    /// `getScreenCTM()`: a to f.
    pub fn svg_matrix(&mut self, node: Handle) -> Vec<f64> {
        let matrix = self
            .in_drawing(self.id(node), |drawing, node, to_viewport| Some(to_viewport * drawing.box_transform(node)));
        matrix.unwrap_or_default().as_coeffs().to_vec()
    }

    /// The length of a text or of an outline.
    pub fn svg_length(&mut self, node: Handle) -> f64 {
        let length = self.in_drawing(self.id(node), |drawing, node, _| match tag(node) {
            "text" | "tspan" => Some(drawing.text_runs(node).iter().map(|(_, run)| run.rect.width()).sum()),
            _ => Some(drawing.outline(node)?.perimeter(ACCURACY)),
        });
        length.unwrap_or_default()
    }

    /// `getPointAtLength()`: x and y.
    pub fn svg_point(&mut self, node: Handle, length: f64) -> Vec<f64> {
        let outline = self.in_drawing(self.id(node), |drawing, node, _| drawing.outline(node)).unwrap_or_default();
        let (mut left, mut point) = (length.max(0.0), kurbo::Point::ZERO);
        for segment in outline.segments() {
            point = segment.eval(segment.inv_arclen(left, ACCURACY));
            left -= segment.arclen(ACCURACY);
            if left <= 0.0 {
                break;
            }
        }
        vec![point.x, point.y]
    }
}
