//! Keywords such as `fit-content` in `min-width`, `max-height` and their like. Taffy takes only lengths there, so they
//! are measured before the parent is laid out.

use style::properties::ComputedValues;
use style::values::computed::{MaxSize, Size as StyleSize};
use taffy::{
    AvailableSpace, BoxSizing, LayoutInput, LengthPercentageAuto, MaybeMath, RequestedAxis, ResolveOrZero, RunMode,
    Size, SizingMode,
};

use super::engine::{OPEN, Pass};
use super::sizing::{Bounds, calc};
use super::{BoxId, Kind};

#[derive(Clone, Copy, PartialEq)]
enum Keyword {
    MinContent,
    MaxContent,
    FitContent,
    Stretch,
}

fn of_min(size: &StyleSize) -> Option<Keyword> {
    match size {
        StyleSize::MinContent => Some(Keyword::MinContent),
        StyleSize::MaxContent => Some(Keyword::MaxContent),
        StyleSize::FitContent | StyleSize::FitContentFunction(_) => Some(Keyword::FitContent),
        StyleSize::Stretch | StyleSize::WebkitFillAvailable => Some(Keyword::Stretch),
        _ => None,
    }
}

fn of_max(size: &MaxSize) -> Option<Keyword> {
    match size {
        MaxSize::MinContent => Some(Keyword::MinContent),
        MaxSize::MaxContent => Some(Keyword::MaxContent),
        MaxSize::FitContent | MaxSize::FitContentFunction(_) => Some(Keyword::FitContent),
        MaxSize::Stretch | MaxSize::WebkitFillAvailable => Some(Keyword::Stretch),
        _ => None,
    }
}

/// For the least and the most width, then the same for the height.
fn keywords(style: &ComputedValues) -> [Option<Keyword>; 4] {
    let sizes = style.get_position();
    [of_min(&sizes.min_width), of_max(&sizes.max_width), of_min(&sizes.min_height), of_max(&sizes.max_height)]
}

pub fn has_keywords(style: &ComputedValues) -> bool {
    keywords(style) != [None; 4] && !style.writing_mode.is_vertical()
}

impl Pass<'_> {
    /// Resolves the keywords of a box's children.
    pub(super) fn resolve_limits(&mut self, parent: BoxId, inputs: &LayoutInput) {
        let mut pending: Vec<BoxId> = self.boxes[parent].children.clone();
        while let Some(id) = pending.pop() {
            let each = &self.boxes[id];
            if matches!(each.kind, Kind::Span) {
                pending.extend(&each.children);
            } else if !each.is_plain() && has_keywords(&each.style) && each.sizing.outer.is_none() {
                let bounds = Bounds::new(&self.boxes[parent].sizing.own, inputs);
                let room =
                    Size { width: bounds.size.width.or(inputs.available_space.width.into_option()), ..bounds.size };
                self.resolve_own_limits(id, room.maybe_sub(bounds.edges().sum_axes()));
            }
        }
    }

    fn resolve_own_limits(&mut self, id: BoxId, room: Size<Option<f32>>) {
        let [min_width, max_width, min_height, max_height] = keywords(&self.boxes[id].style);
        let style = &self.boxes[id].sizing.own;
        let before = (style.min_size, style.max_size);
        let bounds = Bounds::new(style, &LayoutInput { parent_size: room, ..OPEN });
        let extra = if style.box_sizing == BoxSizing::ContentBox { bounds.edges().sum_axes() } else { Size::ZERO };
        let stretch = room.maybe_sub(style.margin.resolve_or_zero(room.width, calc).sum_axes());
        let [least, most] = [AvailableSpace::MinContent, AvailableSpace::MaxContent]
            .map(|space| self.measure_width(id, space, SizingMode::ContentSize));
        let width = |keyword| match keyword {
            Keyword::MinContent => Some(least),
            Keyword::MaxContent => Some(most),
            Keyword::FitContent => Some(most.maybe_min(stretch.width).max(least)),
            Keyword::Stretch => stretch.width,
        };
        let natural = min_height.or(max_height).map(|_| {
            let known_dimensions = Size { width: bounds.size.width.or(stretch.width), height: None };
            let (run_mode, axis, sizing_mode) =
                (RunMode::ComputeSize, RequestedAxis::Vertical, SizingMode::ContentSize);
            self.compute(id, LayoutInput { run_mode, axis, sizing_mode, known_dimensions, ..OPEN }).size.height
        });
        let height = |keyword| if keyword == Keyword::Stretch { stretch.height } else { natural };

        let style = &mut self.boxes[id].sizing.own;
        let limits = [
            (&mut style.min_size.width, min_width.map(width), extra.width),
            (&mut style.max_size.width, max_width.map(width), extra.width),
            (&mut style.min_size.height, min_height.map(height), extra.height),
            (&mut style.max_size.height, max_height.map(height), extra.height),
        ];
        for (limit, measured, extra) in limits {
            if let Some(measured) = measured {
                *limit = measured
                    .map_or(LengthPercentageAuto::auto(), |length| LengthPercentageAuto::length(length - extra));
            }
        }
        if before != (style.min_size, style.max_size) {
            self.boxes[id].cache.clear();
        }
    }
}
