//! Writes an inline `<svg>` out as a file that stands alone, for usvg to read: with its computed styles as attributes,
//! its text as outlines, and copies of what it refers to elsewhere in the page.

use std::collections::BTreeSet;
use std::fmt::Write;

use blitz_dom::Node;
use peniko::Color;
use style::properties::{LonghandId, PropertyDeclarationId};
use style::values::computed::SVGPaint;
use style::values::generics::basic_shape::ClipPath;
use style::values::generics::svg::SVGPaintKind;
use style_traits::ToCss;

use super::Drawing;
use crate::layout::Style;
use crate::layout::style::{self as styles, attribute, carried, carried_color, children, tag};

/// The inherited properties whose computed values usvg reads as they are.
const INHERITED: [LonghandId; 10] = [
    LonghandId::FillOpacity,
    LonghandId::FillRule,
    LonghandId::StrokeDasharray,
    LonghandId::StrokeDashoffset,
    LonghandId::StrokeLinecap,
    LonghandId::StrokeLinejoin,
    LonghandId::StrokeMiterlimit,
    LonghandId::StrokeOpacity,
    LonghandId::StrokeWidth,
    LonghandId::Visibility,
];

/// The properties that Stylo lacks and usvg reads as they are written.
const PASSED_ON: [&str; 7] =
    ["clip-rule", "marker-end", "marker-mid", "marker-start", "paint-order", "shape-rendering", "stop-opacity"];

type Attributes = Vec<(String, String)>;

/// A drawing as a file, and the names of what that leaves out.
#[derive(Default)]
pub struct Source {
    pub text: String,
    pub undrawn: Vec<&'static str>,
    written: BTreeSet<String>,
    wanted: Vec<String>,
}

fn rgba(color: Color) -> String {
    let bytes = color.to_rgba8();
    format!("rgba({},{},{},{})", bytes.r, bytes.g, bytes.b, color.components[3])
}

fn matrix(transform: kurbo::Affine) -> String {
    let [a, b, c, d, e, f] = transform.as_coeffs();
    format!("matrix({a} {b} {c} {d} {e} {f})")
}

fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'-')
}

/// The id in `#id` or `url(#id)`.
fn fragment(reference: &str) -> Option<&str> {
    Some(reference.split_once('#')?.1.split(['"', '\'', ')']).next()?.trim())
}

fn paint(node: &Node, name: &str, style: &Style, value: &SVGPaint) -> String {
    match &value.kind {
        // It has to stay a keyword, to take the colour of a `<use>`.
        SVGPaintKind::Color(color) if color.is_currentcolor() => "currentColor".to_owned(),
        SVGPaintKind::Color(color) => rgba(styles::color(style, color)),
        SVGPaintKind::PaintServer(url) => {
            // `attr()` may not give a URL, so `host.css` leaves a mark in its place.
            let (styled, around) =
                (url.to_css_string(), std::iter::successors(Some(node), |up| Some(up.with(up.parent?))));
            let stated = around.filter_map(|up| attribute(up, name)).find(|value| value.starts_with("url("));
            let reference = stated.filter(|_| fragment(&styled) == Some("tt-attribute")).unwrap_or(&styled);
            format!("url(#{})", fragment(reference).unwrap_or_default())
        }
        SVGPaintKind::ContextFill => "context-fill".to_owned(),
        SVGPaintKind::ContextStroke => "context-stroke".to_owned(),
        SVGPaintKind::None => "none".to_owned(),
    }
}

fn inherited(node: &Node, style: &Style) -> Attributes {
    let svg = style.get_inherited_svg();
    let own = [
        ("color", rgba(styles::srgb(&style.clone_color()))),
        ("fill", paint(node, "fill", style, &svg.fill)),
        ("stroke", paint(node, "stroke", style, &svg.stroke)),
    ];
    let plain = INHERITED.map(|id| (id.name(), style.computed_value_to_string(PropertyDeclarationId::Longhand(id))));
    own.into_iter().chain(plain).map(|(name, value)| (name.to_owned(), value)).collect()
}

fn set(attributes: &mut Attributes, name: &str, value: String) {
    attributes.retain(|(known, _)| known != name);
    attributes.push((name.to_owned(), value));
}

impl Source {
    fn open(&mut self, tag: &str, attributes: &Attributes) {
        let _ = write!(self.text, "<{tag}");
        for (name, value) in attributes {
            if name == "id" {
                self.written.insert(value.clone());
            } else if value.starts_with("url(") || (name == "href" && value.starts_with('#')) {
                self.wanted.extend(fragment(value).map(str::to_owned));
            }
            let value =
                value.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;").replace(char::is_control, " ");
            let _ = write!(self.text, " {name}=\"{value}\"");
        }
        self.text.push('>');
    }
}

impl<'a> Drawing<'a> {
    /// `embed` turns the address of an image into a data URL.
    pub fn source(&mut self, embed: &dyn Fn(&str) -> Option<String>) -> Source {
        let mut source = Source::default();
        let Some(style) = self.style(self.root) else { return source };
        let around = inherited(self.root, &style);
        let mut attributes = around.clone();
        for name in ["viewBox", "preserveAspectRatio", "clip-rule", "shape-rendering"] {
            attributes.extend(attribute(self.root, name).map(|value| (name.to_owned(), value.to_owned())));
        }
        set(&mut attributes, "xmlns", "http://www.w3.org/2000/svg".to_owned());
        set(&mut attributes, "width", self.content_box.width().to_string());
        set(&mut attributes, "height", self.content_box.height().to_string());
        source.open("svg", &attributes);
        children(self.root).for_each(|child| self.write(child, &around, embed, &mut source));

        source.text += "<defs>";
        while let Some(id) = source.wanted.pop() {
            let node = self.doc.get_element_by_id(&id).and_then(|id| self.doc.get_node(id));
            if let Some(node) = node.filter(|_| source.written.insert(id)) {
                let parent = node.parent.map(|parent| node.with(parent));
                let around = parent.and_then(|parent| Some(inherited(parent, &self.style(parent)?)));
                self.write(node, &around.unwrap_or_default(), embed, &mut source);
            }
        }
        source.text += "</defs></svg>";
        source
    }

    /// Of the inherited properties, only those that the element sets are written, so that a `<use>` can set the rest.
    fn attributes(&mut self, node: &'a Node, style: &Style, own: &Attributes, around: &Attributes) -> Attributes {
        let is_copied = |name: &str| {
            is_name(name)
                && !matches!(name, "style" | "class" | "xmlns" | "transform" | "transform-origin" | "display")
                && own.iter().all(|(styled, _)| styled != name)
        };
        let stated = node.attrs().into_iter().flatten().filter(|each| is_copied(&each.name.local));
        let mut attributes: Attributes = stated.map(|each| (each.name.local.to_string(), each.value.clone())).collect();
        attributes
            .extend(own.iter().filter(|pair| !around.contains(pair) || attribute(node, &pair.0).is_some()).cloned());
        set(&mut attributes, "opacity", style.clone_opacity().to_string());
        let transform = self.transform(node);
        if transform != kurbo::Affine::IDENTITY {
            set(&mut attributes, "transform", matrix(transform));
        }
        for name in ["stop-color", "flood-color"]
            .into_iter()
            .filter(|_| matches!(tag(node), "stop" | "feFlood" | "feDropShadow"))
        {
            carried_color(style, name).into_iter().for_each(|color| set(&mut attributes, name, rgba(color)));
        }
        for name in PASSED_ON {
            carried(style, name).into_iter().for_each(|value| set(&mut attributes, name, value));
        }
        if let ClipPath::Url(url) = &style.get_svg().clip_path {
            set(&mut attributes, "clip-path", format!("url(#{})", fragment(&url.to_css_string()).unwrap_or_default()));
        }
        // usvg knows no `pathLength`, by which dashes are scaled.
        if let Some((stated, path)) = styles::parsed::<f64>(node, "pathLength").zip(self.outline(node)) {
            let scale = kurbo::Shape::perimeter(&path, 0.01) / stated;
            for (name, value) in own.iter().filter(|(name, value)| name.starts_with("stroke-dash") && value != "none") {
                let lengths = svgtypes::LengthListParser::from(value.as_str()).map_while(Result::ok);
                set(&mut attributes, name, lengths.map(|length| format!("{} ", length.number * scale)).collect());
            }
        }
        attributes
    }

    fn write(
        &mut self,
        node: &'a Node,
        around: &Attributes,
        embed: &dyn Fn(&str) -> Option<String>,
        source: &mut Source,
    ) {
        let name = tag(node);
        let Some(style) = Some(node).filter(|_| is_name(name)).and_then(|node| self.style(node)) else { return };
        if style.clone_display().is_none() && !matches!(name, "symbol" | "defs") {
            return;
        }
        let is_shown = |child: &Node| styles::of(child).is_some_and(|style| !style.clone_display().is_none());
        match name {
            "foreignObject" if children(node).any(is_shown) => source.undrawn.push("<foreignObject>"),
            "text" if children(node).any(|child| tag(child) == "textPath") => source.undrawn.push("<textPath>"),
            "animate" | "animateTransform" | "animateMotion" | "set" => source.undrawn.push("SMIL animation"),
            _ if !style.get_effects().filter.0.is_empty() => source.undrawn.push("a CSS filter on a part of an SVG"),
            _ => {}
        }
        let own = inherited(node, &style);
        let mut attributes = self.attributes(node, &style, &own, around);
        if let Some(href) = attribute(node, "href").filter(|href| name == "image" && !href.starts_with("data:")) {
            set(&mut attributes, "href", embed(href).unwrap_or_default());
        }
        let mut written = if name == "text" { "g" } else { name };
        // usvg knows no `vector-effect`, so the shape is written in the coordinates of the box.
        let keeps_stroke =
            name != "image" && carried(&style, "vector-effect").is_some_and(|effect| effect == "non-scaling-stroke");
        if let Some(outline) = keeps_stroke.then(|| self.outline(node)).flatten() {
            let to_box = self.box_transform(node);
            set(&mut attributes, "d", (to_box * outline).to_svg());
            set(&mut attributes, "transform", matrix(self.transform(node) * to_box.inverse()));
            written = "path";
        }
        source.open(written, &attributes);
        match name {
            "foreignObject" => {}
            "text" => {
                for (owner, run) in self.text_runs(node) {
                    let mut glyphs = self.style(owner).map(|style| inherited(owner, &style)).unwrap_or_default();
                    glyphs.retain(|pair| !own.contains(pair));
                    set(&mut glyphs, "fill-rule", "nonzero".to_owned());
                    set(&mut glyphs, "d", run.outline().to_svg());
                    source.open("path", &glyphs);
                    source.text += "</path>";
                }
            }
            _ => children(node).for_each(|child| self.write(child, &own, embed, source)),
        }
        let _ = write!(source.text, "</{written}>");
    }
}
