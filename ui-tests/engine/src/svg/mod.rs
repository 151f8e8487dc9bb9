//! Inline SVG. Its elements are styled like any others, so their geometry and paint come from the page's own tree.
//! `host.css` turns their presentation attributes into styles.

mod geometry;
mod source;
mod text;

use blitz_dom::{BaseDocument, Node, ns};
use kurbo::{Affine, Rect, Size};
use svgtypes::{Align, AspectRatio, Length, LengthUnit, ViewBox};

use crate::layout::Style;
use crate::layout::style::{self as styles, attribute, parsed, tag};
use crate::page::NaturalSize;
use crate::text::Fonts;

/// How deep `<use>` elements may refer to each other.
const MAX_USES: usize = 8;

/// One outermost `<svg>` element, at the size that it was laid out in.
pub struct Drawing<'a> {
    pub doc: &'a BaseDocument,
    pub fonts: &'a mut Fonts,
    pub root: &'a Node,
    /// In the coordinates of the root's box.
    pub content_box: Rect,
}

pub fn is_svg(node: &Node) -> bool {
    node.element_data().is_some_and(|element| element.name.ns == ns!(svg))
}

/// The size that the attributes of an `<svg>` element give it.
pub fn natural_size<'a>(attribute: impl Fn(&str) -> Option<&'a str>) -> NaturalSize {
    let length = |name| attribute(name)?.parse().ok().filter(|it: &Length| it.unit != LengthUnit::Percent);
    let [width, height] = ["width", "height"].map(|name| length(name).map(|length| pixels(length, 0.0, 16.0) as f32));
    let view: Option<ViewBox> = attribute("viewBox").and_then(|text| text.parse().ok());
    let ratio = width.zip(height).map(|(width, height)| width / height).or(view.map(|view| (view.w / view.h) as f32));
    NaturalSize { width, height, ratio }
}

fn pixels(length: Length, basis: f64, font_size: f64) -> f64 {
    let unit = match length.unit {
        LengthUnit::None | LengthUnit::Px => 1.0,
        LengthUnit::Em => font_size,
        LengthUnit::Ex => font_size / 2.0,
        LengthUnit::In => 96.0,
        LengthUnit::Cm => 96.0 / 2.54,
        LengthUnit::Mm => 96.0 / 25.4,
        LengthUnit::Pt => 96.0 / 72.0,
        LengthUnit::Pc => 16.0,
        LengthUnit::Percent => basis / 100.0,
    };
    length.number * unit
}

/// From the `viewBox` of an `<svg>` or a `<symbol>` to the area that it fills.
/// <https://svgwg.org/svg2-draft/coords.html#ComputingAViewportsTransform>
fn view_transform(node: &Node, area: Rect) -> Affine {
    let Some(view) = parsed::<ViewBox>(node, "viewBox") else { return Affine::translate(area.origin().to_vec2()) };
    let AspectRatio { align, slice, .. } = parsed(node, "preserveAspectRatio").unwrap_or_default();
    let (mut x, mut y) = (area.width() / view.w, area.height() / view.h);
    if align != Align::None {
        x = if slice { x.max(y) } else { x.min(y) };
        y = x;
    }
    let across = match align {
        Align::XMidYMin | Align::XMidYMid | Align::XMidYMax => 0.5,
        Align::XMaxYMin | Align::XMaxYMid | Align::XMaxYMax => 1.0,
        _ => 0.0,
    };
    let down = match align {
        Align::XMinYMid | Align::XMidYMid | Align::XMaxYMid => 0.5,
        Align::XMinYMax | Align::XMidYMax | Align::XMaxYMax => 1.0,
        _ => 0.0,
    };
    let left = area.x0 + (area.width() - view.w * x) * across - view.x * x;
    Affine::new([x, 0.0, 0.0, y, left, area.y0 + (area.height() - view.h * y) * down - view.y * y])
}

impl<'a> Drawing<'a> {
    /// Sprites are often kept in an `<svg>` with `display: none`, whose elements Stylo passes over.
    fn style(&self, node: &Node) -> Option<Style> {
        styles::of(node).or_else(|| self.doc.resolve_undisplayed_style(node.id))
    }

    /// What percentages refer to.
    fn user_size(&self) -> Size {
        parsed::<ViewBox>(self.root, "viewBox").map_or(self.content_box.size(), |view| Size::new(view.w, view.h))
    }

    /// The first length of an attribute, in user units.
    fn length(&self, node: &Node, name: &str) -> Option<f64> {
        let length = svgtypes::LengthListParser::from(attribute(node, name)?).next()?.ok()?;
        let size = self.user_size();
        let basis = match name {
            "r" => size.width.hypot(size.height) / std::f64::consts::SQRT_2,
            _ if name == "width" || name.contains('x') => size.width,
            _ => size.height,
        };
        let font_size = styles::of(node).map_or(16.0, |style| style.get_font().font_size.used_size.0.px());
        Some(pixels(length, basis, font_size.into())).filter(|length| length.is_finite())
    }

    /// The element that a `<use>` shows.
    fn target(&self, node: &Node) -> Option<&'a Node> {
        let id = attribute(node, "href").filter(|_| tag(node) == "use")?.strip_prefix('#')?;
        self.doc.get_node(self.doc.get_element_by_id(id)?)
    }
}
