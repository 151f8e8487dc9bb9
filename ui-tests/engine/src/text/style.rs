//! From Stylo's computed values to Parley's styles.

use std::borrow::Cow;

use parley::setting::Tag;
use parley::{
    Alignment, BaseDirection, FontFamily, FontFamilyName, FontFeature, FontFeatures, FontVariation, FontVariations,
    GenericFamily, TextStyle, VerticalAlign,
};
use style::computed_values::{direction, font_kerning, text_wrap_mode, unicode_bidi, white_space_collapse};
use style::properties::ComputedValues;
use style::values::computed::font::{
    FontStyle, FontVariantLigatures, FontVariantNumeric, GenericFontFamily, LineHeight, SingleFontFamily,
};
use style::values::computed::{AlignmentBaseline, BaselineShift, Length, OverflowWrap, TextAlign, WordBreak};
use style::values::generics::box_::BaselineShiftKeyword;
use style::values::generics::length::LengthOrNumber;
use style::values::specified::text::TextTransformCase;

use super::{FontMetrics, Fonts};

fn font_size(style: &ComputedValues) -> f32 {
    style.get_font().font_size.used_size.0.px()
}

fn stated_line_height(style: &ComputedValues) -> Option<f32> {
    let height = match style.get_font().line_height {
        LineHeight::Normal => return None,
        LineHeight::Number(factor) => factor.0 * font_size(style),
        LineHeight::Length(length) => length.0.px(),
    };
    // Browsers lay out in 1/64 px.
    Some((height * 64.0 + 0.01).floor() / 64.0)
}

pub fn line_height(style: &ComputedValues, font: &FontMetrics) -> f32 {
    stated_line_height(style).unwrap_or(font.ascent + font.descent + font.leading)
}

pub fn direction(style: &ComputedValues) -> BaseDirection {
    match style.clone_direction() {
        _ if style.clone_unicode_bidi() == unicode_bidi::T::Plaintext => BaseDirection::Auto,
        direction::T::Ltr => BaseDirection::Ltr,
        direction::T::Rtl => BaseDirection::Rtl,
    }
}

pub fn alignment(style: &ComputedValues) -> Alignment {
    match style.clone_text_align() {
        TextAlign::Start => Alignment::Start,
        TextAlign::End => Alignment::End,
        TextAlign::Left | TextAlign::MozLeft => Alignment::Left,
        TextAlign::Right | TextAlign::MozRight => Alignment::Right,
        TextAlign::Center | TextAlign::MozCenter => Alignment::Center,
        TextAlign::Justify => Alignment::Justify,
    }
}

pub fn vertical_align(style: &ComputedValues, parent: &ComputedValues) -> VerticalAlign {
    let shift = match style.clone_baseline_shift() {
        BaselineShift::Keyword(BaselineShiftKeyword::Center) => return VerticalAlign::MIDDLE,
        // These two are Chromium's sums.
        BaselineShift::Keyword(BaselineShiftKeyword::Sub) => {
            parley::BaselineShift::Length(-font_size(parent) / 5.0 - 1.0)
        }
        BaselineShift::Keyword(BaselineShiftKeyword::Super) => {
            parley::BaselineShift::Length(font_size(parent) / 3.0 + 1.0)
        }
        BaselineShift::Keyword(BaselineShiftKeyword::Top) => parley::BaselineShift::Top,
        BaselineShift::Keyword(BaselineShiftKeyword::Bottom) => parley::BaselineShift::Bottom,
        BaselineShift::Length(length) => {
            let line = stated_line_height(style).unwrap_or(1.2 * font_size(style));
            parley::BaselineShift::Length(length.resolve(Length::new(line)).px())
        }
    };
    let baseline = match style.clone_alignment_baseline() {
        AlignmentBaseline::Middle => parley::AlignmentBaseline::Middle,
        AlignmentBaseline::TextTop => parley::AlignmentBaseline::TextTop,
        AlignmentBaseline::TextBottom => parley::AlignmentBaseline::TextBottom,
        AlignmentBaseline::Baseline => parley::AlignmentBaseline::Baseline,
    };
    VerticalAlign::new(baseline, shift)
}

/// Applies `text-transform`. `in_word` tells whether the text before this one ends inside a word.
pub fn transformed<'t>(text: &'t str, style: &ComputedValues, mut in_word: bool) -> Cow<'t, str> {
    match style.clone_text_transform().case() {
        TextTransformCase::Uppercase => text.to_uppercase().into(),
        TextTransformCase::Lowercase => text.to_lowercase().into(),
        TextTransformCase::Capitalize => {
            let mut result = String::new();
            for character in text.chars() {
                match in_word {
                    true => result.push(character),
                    false => result.extend(character.to_uppercase()),
                }
                in_word = character.is_alphanumeric() || (in_word && matches!(character, '\'' | '’' | '_' | '.'));
            }
            result.into()
        }
        _ => text.into(),
    }
}

/// Parley knows no tabs, so each becomes the spaces up to its stop. `line` is the text before this one on its line.
pub fn with_tab_stops(text: &str, style: &ComputedValues, line: &str) -> String {
    use white_space_collapse::T::{BreakSpaces, Preserve};
    if !matches!(style.clone_white_space_collapse(), Preserve | BreakSpaces) {
        return text.to_owned();
    }
    let size = match style.get_inherited_text().tab_size {
        LengthOrNumber::Number(count) => (count.0 as usize).clamp(1, 64),
        LengthOrNumber::Length(_) => 8,
    };
    let (mut result, mut column) = (String::new(), line.chars().count());
    for character in text.chars().filter(|character| *character != '\r') {
        let (shown, count) = if character == '\t' { (' ', size - column % size) } else { (character, 1) };
        result.extend(std::iter::repeat_n(shown, count));
        column = if character == '\n' { 0 } else { column + count };
    }
    result
}

fn features(style: &ComputedValues, spaced: bool) -> Vec<FontFeature> {
    let font = style.get_font();
    let numeric = |flag| font.font_variant_numeric.contains(flag);
    let unjoined = spaced || font.font_variant_ligatures.contains(FontVariantLigatures::NONE);
    let implied = [
        (unjoined, b"liga", 0),
        (unjoined, b"clig", 0),
        (unjoined, b"calt", 0),
        (font.font_kerning == font_kerning::T::None, b"kern", 0),
        (font.font_variant_caps == style::computed_values::font_variant_caps::T::SmallCaps, b"smcp", 1),
        (numeric(FontVariantNumeric::TABULAR_NUMS), b"tnum", 1),
        (numeric(FontVariantNumeric::PROPORTIONAL_NUMS), b"pnum", 1),
        (numeric(FontVariantNumeric::LINING_NUMS), b"lnum", 1),
        (numeric(FontVariantNumeric::OLDSTYLE_NUMS), b"onum", 1),
        (numeric(FontVariantNumeric::DIAGONAL_FRACTIONS), b"frac", 1),
        (numeric(FontVariantNumeric::ORDINAL), b"ordn", 1),
        (numeric(FontVariantNumeric::SLASHED_ZERO), b"zero", 1),
    ];
    let implied = implied.into_iter().filter(|(applies, ..)| *applies).map(|(_, tag, value)| (*tag, value));
    let stated = font.font_feature_settings.0.iter().map(|each| (each.tag.0.to_be_bytes(), each.value as u16));
    // Of two settings for one feature, the later counts.
    let by_tag: std::collections::BTreeMap<[u8; 4], u16> = implied.chain(stated).collect();
    by_tag.into_iter().map(|(tag, value)| FontFeature { tag: Tag::from_bytes(tag), value }).collect()
}

impl Fonts {
    fn families(&self, style: &ComputedValues) -> Vec<FontFamilyName<'static>> {
        let mut names = Vec::new();
        for family in style.get_font().font_family.families.list.iter() {
            match family {
                SingleFontFamily::Generic(generic) => names.push(FontFamilyName::Generic(match generic {
                    GenericFontFamily::Serif => GenericFamily::Serif,
                    GenericFontFamily::Monospace => GenericFamily::Monospace,
                    _ => GenericFamily::SansSerif,
                })),
                SingleFontFamily::FamilyName(family) => {
                    let name = family.name.to_string();
                    let subsets = self.subsets.get(&name.to_lowercase()).cloned().unwrap_or_default();
                    names.extend([name].into_iter().chain(subsets).map(|name| FontFamilyName::Named(name.into())));
                }
            }
        }
        // Browsers end every list with their standard font.
        names.push(FontFamilyName::Generic(GenericFamily::Serif));
        names
    }

    /// Leaves out `vertical-align`, which means something else on a block.
    pub fn text_style(&self, style: &ComputedValues) -> TextStyle<'static, 'static, u32> {
        let (font, text, size) = (style.get_font(), style.get_inherited_text(), font_size(style));
        let letter_spacing = text.letter_spacing.0.resolve(Length::new(size)).px();
        let variations = font.font_variation_settings.0.iter();
        let variations =
            variations.map(|axis| FontVariation { tag: Tag::from_bytes(axis.tag.0.to_be_bytes()), value: axis.value });
        TextStyle {
            font_family: FontFamily::List(self.families(style).into()),
            font_size: size,
            font_width: parley::FontWidth::from_percentage(font.font_width.0.to_float()),
            font_weight: parley::FontWeight::new(font.font_weight.value()),
            font_style: match font.font_style == FontStyle::NORMAL {
                true => parley::FontStyle::Normal,
                false => parley::FontStyle::Italic,
            },
            font_variations: FontVariations::List(variations.collect()),
            font_features: FontFeatures::List(features(style, letter_spacing != 0.0).into()),
            locale: parley::Language::parse(&font._x_lang.0).ok(),
            line_height: stated_line_height(style).map_or(parley::LineHeight::NORMAL, parley::LineHeight::Absolute),
            letter_spacing,
            word_spacing: text.word_spacing.resolve(Length::new(size)).px(),
            word_break: match text.word_break {
                WordBreak::BreakAll => parley::WordBreak::BreakAll,
                WordBreak::KeepAll => parley::WordBreak::KeepAll,
                WordBreak::Normal => parley::WordBreak::Normal,
            },
            overflow_wrap: match text.overflow_wrap {
                OverflowWrap::Anywhere => parley::OverflowWrap::Anywhere,
                OverflowWrap::BreakWord => parley::OverflowWrap::BreakWord,
                OverflowWrap::Normal => parley::OverflowWrap::Normal,
            },
            text_wrap_mode: match text.text_wrap_mode {
                text_wrap_mode::T::Wrap => parley::TextWrapMode::Wrap,
                text_wrap_mode::T::Nowrap => parley::TextWrapMode::NoWrap,
            },
            white_space_collapse: match text.white_space_collapse {
                white_space_collapse::T::Collapse => parley::WhiteSpaceCollapse::Collapse,
                white_space_collapse::T::Preserve => parley::WhiteSpaceCollapse::Preserve,
                white_space_collapse::T::PreserveBreaks => parley::WhiteSpaceCollapse::PreserveBreaks,
                white_space_collapse::T::BreakSpaces => parley::WhiteSpaceCollapse::BreakSpaces,
            },
            ..TextStyle::default()
        }
    }
}
