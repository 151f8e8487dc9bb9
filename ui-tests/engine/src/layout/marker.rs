//! The markers of list items. <https://drafts.csswg.org/css-counter-styles-3/#predefined-counters>

use blitz_dom::Node;
use style::computed_values::list_style_position;
use style::counter_style::CounterStyle;
use style::properties::ComputedValues;

use super::style::{attribute, children, parsed, tag};

pub enum Marker {
    Disc,
    Circle,
    Square,
    Text(String),
}

fn alphabetic(mut number: i32, first: u8) -> String {
    let mut letters = Vec::new();
    while number > 0 {
        letters.push(char::from(first + ((number - 1) % 26) as u8));
        number = (number - 1) / 26;
    }
    letters.into_iter().rev().collect()
}

fn roman(mut number: i32) -> String {
    const VALUES: [i32; 13] = [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1];
    let mut text = String::new();
    for (value, digits) in VALUES.into_iter().zip("M CM D CD C XC L XL X IX V IV I".split(' ')) {
        text += &digits.repeat((number / value) as usize);
        number %= value;
    }
    text
}

/// A number in a counter style. The styles that the host lacks give its digits.
pub(super) fn number(kind: &CounterStyle, number: i32) -> String {
    let name = match kind {
        CounterStyle::None => return String::new(),
        CounterStyle::Name(name) => &*name.0,
        _ => "decimal",
    };
    match (name, number) {
        ("lower-alpha" | "lower-latin", 1..) => alphabetic(number, b'a'),
        ("upper-alpha" | "upper-latin", 1..) => alphabetic(number, b'A'),
        ("lower-roman", 1..4000) => roman(number).to_lowercase(),
        ("upper-roman", 1..4000) => roman(number),
        ("decimal-leading-zero", _) => format!("{number:02}"),
        _ => number.to_string(),
    }
}

pub fn of(style: &ComputedValues, ordinal: i32) -> Option<Marker> {
    let kind = &style.get_list().list_style_type.0;
    Some(match kind {
        _ if !style.clone_display().is_list_item() => return None,
        CounterStyle::None => return None,
        CounterStyle::String(text) => Marker::Text(text.to_string()),
        CounterStyle::Symbols { .. } => Marker::Disc,
        CounterStyle::Name(name) => match &*name.0 {
            "disc" => Marker::Disc,
            "circle" => Marker::Circle,
            "square" => Marker::Square,
            "disclosure-open" => Marker::Text("▼\u{2005}".to_owned()),
            "disclosure-closed" => Marker::Text("▶\u{2005}".to_owned()),
            _ => Marker::Text(number(kind, ordinal) + ".\u{a0}"),
        },
    })
}

pub fn is_inside(style: &ComputedValues) -> bool {
    style.clone_list_style_position() == list_style_position::T::Inside
}

/// The text of a marker that stands on the item's first line.
pub(super) fn inside(style: &ComputedValues, number: i32) -> Option<String> {
    Some(match of(style, number).filter(|_| is_inside(style))? {
        Marker::Disc => "•\u{2002}\u{2005}".to_owned(),
        Marker::Circle => "◦\u{2002}\u{2005}".to_owned(),
        Marker::Square => "▪\u{2002}\u{2005}".to_owned(),
        Marker::Text(text) => text,
    })
}

/// The number that the first item of a list follows.
pub(super) fn before_first(list: &Node) -> i32 {
    if tag(list) != "ol" {
        return 0;
    }
    let start: Option<i32> = parsed(list, "start");
    match attribute(list, "reversed") {
        Some(_) => {
            start.unwrap_or_else(|| children(list).filter(|item| tag(item) == "li").count() as i32).saturating_add(1)
        }
        None => start.unwrap_or(1).saturating_sub(1),
    }
}
