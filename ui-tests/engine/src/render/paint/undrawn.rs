//! Names the styles of a box in the picture that the host leaves out.

use style::computed_values::background_blend_mode::single_value::T as Blend;
use style::values::computed::{ContentItem, Image};

use super::Painter;
use crate::layout::style::{self as styles, carried, tag};
use crate::layout::{BoxId, Kind, counters};

impl Painter<'_> {
    pub(super) fn name_undrawn(&mut self, id: BoxId) {
        let each = &self.boxes[id];
        let style = &each.style;
        let is_image = |item: &ContentItem| matches!(item, ContentItem::Image(_));
        let has_image = counters::items(style).iter().any(is_image) && !matches!(each.kind, Kind::Replaced(_));
        let has_first_letter =
            |node| !matches!(tag(node), "input" | "textarea" | "dialog" | "li") && styles::part(node).is_some();
        let checks = [
            (
                "background-blend-mode",
                style.get_background().background_blend_mode.0.iter().any(|mode| *mode != Blend::Normal),
            ),
            ("border-image", !matches!(style.get_border().border_image_source, Image::None)),
            (
                "list-style-image",
                style.clone_display().is_list_item() && !matches!(style.get_list().list_style_image, Image::None),
            ),
            ("columns", style.get_column().is_multicol()),
            ("perspective", self.boxes.own_transform(id).is_some_and(|own| own.loses_depth())),
            ("content: url() beside text", has_image),
            ("<ruby>", self.node(id).is_some_and(|node| tag(node) == "rt")),
            ("::first-letter", self.node(id).is_some_and(has_first_letter)),
            (
                "upright characters in vertical text",
                style.writing_mode.is_vertical() && style.writing_mode.is_upright(),
            ),
        ];
        for (name, _) in checks.into_iter().filter(|(_, applies)| *applies) {
            self.leave_out(name);
        }
        self.undrawn.extend(carried(style, "undrawn"));
    }
}
