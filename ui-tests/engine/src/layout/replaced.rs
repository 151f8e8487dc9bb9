//! Boxes whose content is not laid out: images, SVG and the controls that show no text.
//! <https://drafts.csswg.org/css2/#inline-replaced-width>

use std::rc::Rc;

use blitz_dom::Node;
use style::url::ComputedUrl;
use style::values::computed::{self, ContentItem};
use taffy::{AvailableSpace, Baselines, LayoutInput, LayoutOutput, MaybeMath, MaybeResolve, Size, SizingMode};

use super::engine::Pass;
use super::sizing::{Bounds, calc};
use super::style::{attribute, has_appearance, parsed, tag};
use super::{BoxId, Kind, Style, counters};
use crate::page::{Image, Images, NaturalSize};

const DEFAULT_SIZE: Size<f32> = Size { width: 300.0, height: 150.0 };

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Widget {
    Checkbox,
    Radio,
    Range,
    Progress,
    Color,
}

pub enum Content {
    /// `None` if it could not be read.
    Image(Option<Rc<Image>>),
    Svg,
    Canvas,
    Widget(Widget),
    /// What the host cannot draw, by its name.
    Missing(&'static str),
}

pub struct Replaced {
    pub content: Content,
    pub natural: NaturalSize,
}

impl Replaced {
    /// What `content: url()` shows.
    pub(super) fn generated(style: &Style, images: &Images) -> Option<Self> {
        let [ContentItem::Image(computed::Image::Url(ComputedUrl::Valid(url)))] = counters::items(style) else {
            return None;
        };
        Some(match images.at(url.as_str()) {
            Some(image) => Self { natural: image.natural, content: Content::Image(Some(image)) },
            None => {
                Self { natural: NaturalSize::of(1.0, 1.0), content: Content::Missing("an image that was not loaded") }
            }
        })
    }

    pub(super) fn of(node: &Node, style: &Style, images: &Images) -> Option<Self> {
        let sized = |width: f32, height: f32| NaturalSize { width: Some(width), height: Some(height), ratio: None };
        let widget = |widget, width, height| (Content::Widget(widget), sized(width, height));
        let missing = |name| (Content::Missing(name), NaturalSize::default());
        let font = style.get_font().font_size.used_size.0.px();
        let mark = if has_appearance(style) { 13.0 } else { 0.0 };
        let kind = attribute(node, "type").filter(|_| tag(node) == "input").unwrap_or_default().to_ascii_lowercase();
        let (content, natural) = match (tag(node), kind.as_str()) {
            ("img", _) | ("input", "image") => {
                let image = images.of_element(node);
                let natural = image.as_ref().map_or(sized(0.0, 0.0), |image| image.natural);
                (Content::Image(image), natural)
            }
            ("svg", _) => (Content::Svg, crate::svg::natural_size(|name| attribute(node, name))),
            ("canvas", _) => {
                let size =
                    NaturalSize::of(parsed(node, "width").unwrap_or(300.0), parsed(node, "height").unwrap_or(150.0));
                (Content::Canvas, size)
            }
            ("video", _) => missing("<video>"),
            ("iframe", _) => missing("<iframe>"),
            ("embed", _) => missing("<embed>"),
            ("object", _) if attribute(node, "data").is_some() => missing("<object>"),
            ("audio", _) => (Content::Missing("<audio>"), sized(300.0, 54.0)),
            ("input", "checkbox") => widget(Widget::Checkbox, mark, mark),
            ("input", "radio") => widget(Widget::Radio, mark, mark),
            ("input", "range") => widget(Widget::Range, 129.0, 16.0),
            ("input", "color") => widget(Widget::Color, 44.0, 23.0),
            ("progress", _) => widget(Widget::Progress, 10.0 * font, font),
            ("meter", _) => widget(Widget::Progress, 5.0 * font, font),
            _ => return None,
        };
        // With `appearance: none`, a checkbox is an ordinary box that may have pseudo-elements.
        let is_restyled =
            matches!(content, Content::Widget(Widget::Checkbox | Widget::Radio)) && !has_appearance(style);
        (!is_restyled).then_some(Self { content, natural })
    }
}

/// Whether a box has a width in percent, which lets it shrink to nothing when its container is measured.
pub(super) fn is_compressed(style: &super::sizing::TaffyStyle, inputs: &LayoutInput) -> bool {
    let is_relative = |at: &dyn Fn(Option<f32>) -> Option<f32>| at(None).is_none() && at(Some(1.0)).is_some();
    inputs.available_space.width == AvailableSpace::MinContent
        && inputs.parent_size.width.is_none_or(|width| width == 0.0)
        && (is_relative(&|basis| style.size.width.maybe_resolve(basis, calc))
            || (inputs.sizing_mode == SizingMode::InherentSize
                && is_relative(&|basis| style.max_size.width.maybe_resolve(basis, calc))))
}

impl Pass<'_> {
    pub(super) fn compute_replaced(&mut self, id: BoxId, inputs: LayoutInput) -> LayoutOutput {
        let each = &self.boxes[id];
        let Kind::Replaced(Replaced { content, natural }) = &each.kind else { return LayoutOutput::HIDDEN };
        let style = &each.sizing.own;
        let mut natural = *natural;
        if each.style.writing_mode.is_vertical() {
            natural =
                NaturalSize { width: natural.height, height: natural.width, ratio: natural.ratio.map(f32::recip) };
        }
        let mut bounds = Bounds::new(style, &inputs);
        // Even when only its content is asked for, the size along the other axis decides that through the ratio.
        let stated = Bounds::new(style, &LayoutInput { sizing_mode: SizingMode::InherentSize, ..inputs });
        match inputs.axis {
            taffy::RequestedAxis::Horizontal => {
                (bounds.size.height, bounds.min.height, bounds.max.height) =
                    (stated.size.height, stated.min.height, stated.max.height)
            }
            taffy::RequestedAxis::Vertical => {
                (bounds.size.width, bounds.min.width, bounds.max.width) =
                    (stated.size.width, stated.min.width, stated.max.width)
            }
            taffy::RequestedAxis::Both => {}
        }
        let edges = bounds.edges().sum_axes();
        let ratio = match each.style.get_position().aspect_ratio.auto {
            true => natural.ratio.or(style.aspect_ratio),
            false => style.aspect_ratio.or(natural.ratio),
        };
        let ratio = ratio.filter(|ratio| ratio.is_normal());
        let clamp_width =
            |width: f32| (width + edges.width).maybe_clamp(bounds.min.width, bounds.max.width) - edges.width;
        let clamp_height =
            |height: f32| (height + edges.height).maybe_clamp(bounds.min.height, bounds.max.height) - edges.height;

        let given = bounds.size.maybe_sub(edges);
        let free_width = || match (natural.width, natural.height.zip(ratio), ratio, inputs.available_space.width) {
            (Some(width), ..) => width,
            (_, Some((height, ratio)), ..) => height * ratio,
            (_, _, Some(_), AvailableSpace::Definite(room)) => room - edges.width,
            (_, _, Some(_), AvailableSpace::MinContent) => 0.0,
            _ => DEFAULT_SIZE.width,
        };
        let mut width = match (given.width, given.height, ratio) {
            (Some(width), ..) => width,
            (None, Some(height), Some(ratio)) => clamp_width(height * ratio),
            (None, None, Some(ratio)) => clamp_width(clamp_height(clamp_width(free_width()) / ratio) * ratio),
            _ => clamp_width(free_width()),
        };
        let free_height = ratio.map_or(natural.height.unwrap_or(DEFAULT_SIZE.height), |ratio| width / ratio);
        let height = given.height.unwrap_or_else(|| clamp_height(free_height));
        if inputs.known_dimensions.width.is_none() && is_compressed(style, &inputs) {
            width = clamp_width(0.0);
        }
        let mut output = LayoutOutput::from_outer_size(Size { width: width.max(0.0), height: height.max(0.0) } + edges);
        if matches!(content, Content::Widget(Widget::Checkbox | Widget::Radio | Widget::Range)) {
            output.baselines = Baselines::from_first(Some(output.size.height));
        }
        output
    }
}
