//! Names the styles of a box in the picture that the host leaves out.

use style::computed_values::background_blend_mode::single_value::T as Blend;
use style::values::computed::{Content, ContentItem, Image, Perspective};

use super::Painter;
use crate::layout::BoxId;
use crate::layout::style::{self as styles, carried, tag};

impl Painter<'_> {
    pub(super) fn name_undrawn(&mut self, id: BoxId) {
        let each = &self.boxes[id];
        let style = &each.style;
        let generates = |wanted: fn(&ContentItem) -> bool| matches!(&style.get_counters().content, Content::Items(content) if content.items.iter().any(wanted));
        let is_turned = || {
            style
                .get_box()
                .transform
                .to_transform_3d_matrix(None)
                .is_ok_and(|(it, _)| it.m13 != 0.0 || it.m23 != 0.0 || it.m34 != 0.0)
        };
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
            ("3D transforms", !matches!(style.get_box().perspective, Perspective::None) || is_turned()),
            ("CSS counters", generates(|item| matches!(item, ContentItem::Counter(..) | ContentItem::Counters(..)))),
            ("content: url()", generates(|item| matches!(item, ContentItem::Image(_)))),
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
