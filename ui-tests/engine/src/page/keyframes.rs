//! Has Stylo parse, compute and combine the values of keyframes, for `js/view/web-animations`.

use blitz_dom::Node;
use style::context::QuirksMode;
use style::device::Device;
use style::device::servo::FontMetricsProvider;
use style::font_metrics::FontMetrics;
use style::properties::animated_properties::AnimationValue;
use style::properties::style_structs::Font;
use style::properties::{
    ComputedValues, Importance, PropertyDeclaration, PropertyDeclarationBlock, PropertyDeclarationId, PropertyId,
    SourcePropertyDeclaration, parse_one_declaration_into,
};
use style::servo_arc::Arc;
use style::shared_lock::{SharedRwLock, StylesheetGuards};
use style::stylesheets::{CssRuleType, Origin};
use style::stylist::Stylist;
use style::values::animated::{Animate, Procedure};
use style::values::computed::easing::ComputedTimingFunction;
use style::values::computed::font::{GenericFontFamily, QueryFontMetricsFlags};
use style::values::computed::{CSSPixelLength, Length};
use style_traits::{ParsingMode, ToCss};

use super::{Handle, Page};
use crate::sandbox::ORIGIN;

/// Blitz keeps its fonts' metrics to itself, so `ex` and `ch` in a keyframe are half an `em`.
#[derive(Debug)]
struct NoMetrics;

impl FontMetricsProvider for NoMetrics {
    fn query_font_metrics(&self, _: bool, _: &Font, _: CSSPixelLength, _: QueryFontMetricsFlags) -> FontMetrics {
        FontMetrics::default()
    }

    fn base_size_for_generic(&self, _: GenericFontFamily) -> Length {
        Length::new(16.0)
    }
}

fn parse(property: &str, value: &str) -> Option<(PropertyId, PropertyDeclarationBlock)> {
    let id = PropertyId::parse_enabled_for_all_content(property).ok()?;
    let base = url::Url::parse(ORIGIN).ok()?.into();
    let mut declarations = SourcePropertyDeclaration::default();
    let (mode, quirks) = (ParsingMode::DEFAULT, QuirksMode::NoQuirks);
    let origin = Origin::Author;
    parse_one_declaration_into(
        &mut declarations,
        id.clone(),
        value,
        origin,
        &base,
        None,
        mode,
        quirks,
        CssRuleType::Style,
    )
    .ok()?;
    let mut block = PropertyDeclarationBlock::new();
    block.extend(declarations.drain(), Importance::Normal);
    Some((id, block))
}

fn text_of(value: &AnimationValue) -> String {
    let mut text = String::new();
    // Writing to a string cannot fail.
    let _ = value.uncompute().to_css(&mut text);
    text
}

pub fn is_animatable(property: &str) -> bool {
    PropertyId::parse_enabled_for_all_content(property).is_ok_and(|id| id.is_animatable())
}

/// A value as CSS serializes it, if it is valid.
pub fn specified_value(property: &str, value: &str) -> Option<String> {
    let (id, block) = parse(property, value)?;
    let mut text = String::new();
    block.property_value_to_css(&id, &mut text).ok()?;
    Some(text)
}

/// An easing function and its serialization, if the text is exactly one.
pub fn easing(text: &str) -> Option<(String, ComputedTimingFunction)> {
    let (_, block) = parse("animation-timing-function", text)?;
    let [PropertyDeclaration::AnimationTimingFunction(list)] = block.declarations() else { return None };
    let [function] = &*list.0 else { return None };
    Some((function.to_css_string(), function.to_computed_value_without_context()))
}

/// The animatable physical longhands of a declaration, in an element that inherits from `parent`.
fn compute(stylist: &Stylist, parent: &ComputedValues, property: &str, value: &str) -> Vec<AnimationValue> {
    let Some((_, block)) = parse(property, value) else { return Vec::new() };
    let longhands: Vec<_> = block.declarations().iter().filter_map(|each| each.id().as_longhand()).collect();
    let lock = SharedRwLock::new();
    let (block, guard) = (Arc::new(lock.wrap(block)), lock.read());
    let style = stylist.compute_for_declarations::<&Node>(&StylesheetGuards::same(&guard), parent, block);
    let physical = longhands.into_iter().map(|id| PropertyDeclarationId::Longhand(id.to_physical(parent.writing_mode)));
    physical.filter_map(|id| AnimationValue::from_computed_values(id, &style)).collect()
}

impl Page {
    /// Blitz's own stylist is private. This one has the same viewport, and no rules.
    fn bare_stylist(&mut self) -> Stylist {
        let real = self.doc.stylist_device();
        let device = Device::new(
            real.media_type(),
            QuirksMode::NoQuirks,
            real.viewport_size(),
            real.device_size(),
            real.device_pixel_ratio(),
            Box::new(NoMetrics),
            real.default_computed_values_arc().clone(),
            real.color_scheme(),
            real.primary_pointer_capabilities(),
            real.all_pointer_capabilities(),
        );
        device.set_root_font_size(real.root_font_size().px());
        device.set_root_line_height(real.root_line_height().px());
        Stylist::new(device, QuirksMode::NoQuirks)
    }

    /// Longhands and their computed values in turn, for a declaration in a child of `parent`.
    pub fn keyframe_values(&mut self, parent: Handle, property: &str, value: &str) -> Vec<String> {
        let stylist = self.bare_stylist();
        let styled = self.node(parent).and_then(|node| Some(Arc::clone(&*node.primary_styles()?)));
        let parent = styled.as_deref().unwrap_or(stylist.device().default_computed_values());
        let values = compute(&stylist, parent, property, value);
        values.iter().flat_map(|value| [value.id().name().into_owned(), text_of(value)]).collect()
    }

    /// Two computed values of a longhand made into one, unless they can only be switched between.
    pub fn combine_values(&mut self, longhand: &str, first: &str, second: &str, how: Procedure) -> Option<String> {
        let stylist = self.bare_stylist();
        let read = |value: &str| compute(&stylist, stylist.device().default_computed_values(), longhand, value).pop();
        let combined = text_of(&read(first)?.animate(&read(second)?, how).ok()?);
        // Stylo leaves some mixtures of transforms to layout, in a form that no style sheet can hold.
        parse(longhand, &combined).map(|_| combined)
    }
}
