//! Questions about computed styles that several stages ask.

use blitz_dom::Node;
use peniko::Color;
use style::color::{AbsoluteColor, ColorSpace};
use style::computed_values::visibility;
use style::properties::{ComputedValues, PropertyDeclarationId};
use style::selector_parser::PseudoElement;
use style::values::computed::{BorderStyle, Length, LengthPercentage};

use super::Style;

pub fn of(node: &Node) -> Option<Style> {
    node.primary_styles().map(|style| Style::clone(&style))
}

pub fn pseudo(node: &Node, which: &PseudoElement) -> Option<Style> {
    node.try_stylo_element_data()?.get()?.styles.pseudos.get(which).cloned()
}

/// The style of a field's `::placeholder`, a dialog's `::backdrop` or an item's `::marker`. See `page::gaps::rewrite`.
pub fn part(node: &Node) -> Option<Style> {
    pseudo(node, &PseudoElement::FirstLetter)
}

/// The value of a property that Stylo lacks, which the sheets carry as `--tt-NAME`. See `page::gaps::rewrite`.
pub fn carried(style: &ComputedValues, name: &str) -> Option<String> {
    let value = style.computed_value_to_string(PropertyDeclarationId::Custom(&format!("tt-{name}").into()));
    Some(value.trim().to_owned()).filter(|value| !value.is_empty())
}

pub fn carried_color(style: &ComputedValues, name: &str) -> Option<Color> {
    let value = carried(style, name)?;
    if value.eq_ignore_ascii_case("currentcolor") {
        return Some(srgb(&style.clone_color()));
    }
    peniko::color::parse_color(&value)
        .ok()
        .map(|color| Color::new(color.to_alpha_color::<peniko::color::Srgb>().components.map(in_gamut)))
}

fn in_gamut(part: f32) -> f32 {
    if part.is_nan() { 0.0 } else { part.clamp(0.0, 1.0) }
}

pub fn srgb(color: &AbsoluteColor) -> Color {
    Color::new(color.to_color_space(ColorSpace::Srgb).raw_components().map(in_gamut))
}

pub fn color(style: &ComputedValues, value: &style::values::computed::Color) -> Color {
    srgb(&style.resolve_color(value))
}

pub fn resolve(length: &LengthPercentage, basis: f64) -> f64 {
    length.resolve(Length::new(basis as f32)).px().into()
}

pub fn is_visible(style: &ComputedValues) -> bool {
    style.clone_visibility() == visibility::T::Visible
}

/// Whether a control has the browser's own look.
pub fn has_appearance(style: &ComputedValues) -> bool {
    style.clone_appearance() != style::values::computed::Appearance::None
}

pub fn tag(node: &Node) -> &str {
    node.element_data().map_or("", |element| &element.name.local)
}

pub fn attribute<'n>(node: &'n Node, name: &str) -> Option<&'n str> {
    node.attrs()?.iter().find(|each| &*each.name.local == name).map(|each| each.value.as_str())
}

pub fn parsed<T: std::str::FromStr>(node: &Node, name: &str) -> Option<T> {
    attribute(node, name)?.trim().parse().ok()
}

pub fn children(node: &Node) -> impl DoubleEndedIterator<Item = &Node> + Clone {
    node.children.iter().map(|child| node.with(*child))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Top,
    Right,
    Bottom,
    Left,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Top, Self::Right, Self::Bottom, Self::Left];
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Border {
    /// 0 if the style draws nothing.
    pub width: f64,
    pub style: BorderStyle,
    pub color: Color,
}

pub fn border(of: &ComputedValues, side: Side) -> Border {
    let all = of.get_border();
    let (width, style, paint) = match side {
        Side::Top => (&all.border_top_width, all.border_top_style, &all.border_top_color),
        Side::Right => (&all.border_right_width, all.border_right_style, &all.border_right_color),
        Side::Bottom => (&all.border_bottom_width, all.border_bottom_style, &all.border_bottom_color),
        Side::Left => (&all.border_left_width, all.border_left_style, &all.border_left_color),
    };
    let width = if style.none_or_hidden() { 0.0 } else { width.0.to_f64_px() };
    Border { width, style, color: if width > 0.0 { color(of, paint) } else { Color::TRANSPARENT } }
}
