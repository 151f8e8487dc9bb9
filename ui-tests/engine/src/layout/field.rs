//! The controls that show text. Their sizes follow Chromium's sums.

use blitz_dom::Node;
use parley::AlignmentOptions;
use taffy::{Baselines, LayoutInput, LayoutOutput, Rect, RunMode, Size};

use super::engine::Pass;
use super::replaced::is_compressed;
use super::sizing::Bounds;
use super::style::{self as styles, attribute, children, has_appearance, parsed, tag};
use super::{BoxId, Kind, Style};
use crate::text::{self, Run, Shaped};

/// The room that Chromium leaves for a textarea's scrollbar.
const SCROLLBAR: f32 = 15.0;
/// The room before the text of a select, and after it, where its arrow is.
const SELECT_INSET: [f32; 2] = [4.0, 16.0];
/// The room for the icon of a date field, and for the gaps between its parts.
const PICKER: f32 = 40.0;
pub const FILE_BUTTON: &str = "\u{2002}Choose File\u{2002}";
const TIME: &str = "--:-- --";

#[derive(Debug, Clone, PartialEq)]
pub enum FieldRole {
    Line {
        columns: f32,
    },
    Area {
        columns: f32,
        rows: f32,
    },
    Button,
    /// A button, and the name of the file beside it.
    File,
    /// It is as wide as the widest of these.
    Select {
        options: Vec<String>,
    },
    /// A date or a time, as wide as its empty form.
    Picker {
        form: &'static str,
    },
}

pub struct Field {
    pub role: FieldRole,
    pub text: String,
    pub is_placeholder: bool,
    pub shaped: Shaped,
    /// Where the text starts in the border box.
    pub origin: kurbo::Vec2,
    width: Option<f32>,
}

fn option_labels(node: &Node, labels: &mut Vec<String>) {
    for child in children(node) {
        match tag(child) {
            "option" => {
                let label = attribute(child, "label").map_or_else(|| child.text_content(), str::to_owned);
                labels.push(label.split_ascii_whitespace().collect::<Vec<_>>().join(" "));
            }
            _ => option_labels(child, labels),
        }
    }
}

/// A date or a time as `en-US` shows it.
fn picked(kind: &str, value: &str) -> Option<String> {
    use jiff::civil::{Date, DateTime, Time};
    Some(match kind {
        "date" => value.parse::<Date>().ok()?.strftime("%m/%d/%Y").to_string(),
        "time" => value.parse::<Time>().ok()?.strftime("%I:%M %p").to_string(),
        "datetime-local" => value.parse::<DateTime>().ok()?.strftime("%m/%d/%Y, %I:%M %p").to_string(),
        "month" => format!("{value}-01").parse::<Date>().ok()?.strftime("%B %Y").to_string(),
        _ => value.split_once("-W").map(|(year, week)| format!("Week {week}, {year}"))?,
    })
}

impl Field {
    pub(super) fn of(node: &Node) -> Option<Self> {
        let count = |name, default| parsed::<u16>(node, name).filter(|count| *count > 0).map_or(default, f32::from);
        let shown = attribute(node, "tt-text").unwrap_or_default();
        let button = |default: &str| (FieldRole::Button, attribute(node, "value").unwrap_or(default).to_owned());
        let kind = attribute(node, "type").unwrap_or_default().to_ascii_lowercase();
        let picker =
            |form: &'static str| (FieldRole::Picker { form }, picked(&kind, shown).unwrap_or_else(|| form.to_owned()));
        let (role, text) = match (tag(node), kind.as_str()) {
            ("textarea", _) => {
                (FieldRole::Area { columns: count("cols", 20.0), rows: count("rows", 2.0) }, shown.to_owned())
            }
            ("select", _) if attribute(node, "multiple").is_none() && count("size", 1.0) == 1.0 => {
                let mut options = Vec::new();
                option_labels(node, &mut options);
                (FieldRole::Select { options }, attribute(node, "tt-label").unwrap_or_default().to_owned())
            }
            ("input", "checkbox" | "radio") => return None,
            ("input", "submit") => button("Submit"),
            ("input", "reset") => button("Reset"),
            ("input", "button") => button(""),
            ("input", "file") => {
                (FieldRole::File, format!("{FILE_BUTTON} {}", if shown.is_empty() { "No file chosen" } else { shown }))
            }
            ("input", "date") => picker("mm/dd/yyyy"),
            ("input", "time") => picker(TIME),
            ("input", "datetime-local") => picker("mm/dd/yyyy, --:-- --"),
            ("input", "month") => picker("--------- ----"),
            ("input", "week") => picker("Week --, ----"),
            ("input", _) => (FieldRole::Line { columns: count("size", 20.0) }, shown.to_owned()),
            _ => return None,
        };
        let is_placeholder = attribute(node, "tt-placeholder").is_some() && !matches!(role, FieldRole::Picker { .. });
        Some(Self { role, text, is_placeholder, shaped: Shaped::new(), origin: kurbo::Vec2::ZERO, width: None })
    }
}

fn fits_content(style: &Style) -> bool {
    styles::carried(style, "field-sizing").is_some_and(|sizing| sizing == "content")
}

impl Pass<'_> {
    fn field_width(&mut self, field: &Field, style: &Style) -> f32 {
        let font = self.fonts.metrics(style);
        let character = font.average_width.max(font.average_width.round());
        let mut width_of = |text: &str| self.fonts.shape(text, style, false).full_width();
        match &field.role {
            FieldRole::Line { .. } | FieldRole::Area { .. } if fits_content(style) => {
                width_of(&field.text).ceil() + 1.0
            }
            FieldRole::Line { columns } => (character * (columns - 1.0) + font.max_width.round()).ceil(),
            FieldRole::Area { columns, .. } => (character * columns).ceil() + SCROLLBAR,
            FieldRole::Button => width_of(&field.text),
            FieldRole::File => (width_of("0") * 34.0).ceil(),
            FieldRole::Picker { form: TIME } => width_of(TIME) + PICKER - 5.0,
            FieldRole::Picker { form } => width_of(form) + PICKER,
            FieldRole::Select { options } => {
                let arrow = if has_appearance(style) { SELECT_INSET[0] + SELECT_INSET[1] } else { 0.0 };
                options.iter().map(|label| width_of(label)).fold(0.0, f32::max).ceil() + arrow
            }
        }
    }

    pub(super) fn compute_field(&mut self, id: BoxId, inputs: LayoutInput) -> LayoutOutput {
        let Kind::Field(mut field) = std::mem::replace(&mut self.boxes[id].kind, Kind::Block) else {
            return LayoutOutput::HIDDEN;
        };
        let style = self.boxes[id].style.clone();
        let natural = field.width.unwrap_or_else(|| self.field_width(&field, &style));
        field.width = Some(natural);
        let font = self.fonts.metrics(&style);
        let line = text::line_height(&style, &font);
        let is_native_select = matches!(field.role, FieldRole::Select { .. }) && has_appearance(&style);
        let mut content = match field.role {
            FieldRole::Area { rows, .. } => rows * line,
            FieldRole::Line { .. } => line.max(font.ascent + font.descent),
            FieldRole::Picker { form: TIME } => line + 5.0,
            FieldRole::Picker { .. } => line + 2.0,
            FieldRole::File => line + 6.0,
            _ if is_native_select => font.ascent + font.descent + 2.0,
            _ => line,
        };
        let sizing = &self.boxes[id].sizing.own;
        let bounds = Bounds::new(sizing, &inputs);
        let natural = if field.role != FieldRole::Button && is_compressed(sizing, &inputs) { 0.0 } else { natural };
        if matches!(field.role, FieldRole::Area { .. }) && fits_content(&style) {
            let mut shaped = self.fonts.shape(&field.text, &style, true);
            shaped.break_all_lines(Some(bounds.width_around(natural) - bounds.edges().horizontal_axis_sum()));
            content = shaped.len().max(1) as f32 * line;
        }
        let size = Size { width: bounds.width_around(natural), height: bounds.height_around(content) };
        let (edges, mut output) = (bounds.edges(), LayoutOutput::from_outer_size(size));
        let is_area = matches!(field.role, FieldRole::Area { .. });
        let spare = size.height - edges.vertical_axis_sum() - font.ascent - font.descent;
        let baseline = edges.top + spare / 2.0 + font.ascent;
        output.baselines = Baselines::from_first((!is_area).then_some(baseline));

        if inputs.run_mode == RunMode::PerformLayout {
            let [before, after] = if is_native_select { SELECT_INSET } else { [0.0; 2] };
            let room = (size.width - edges.horizontal_axis_sum() - before - after).max(0.0);
            let part = self.doc.get_node(self.boxes[id].node).filter(|_| field.is_placeholder).and_then(styles::part);
            field.shaped = self.fonts.shape(&field.text, part.as_ref().unwrap_or(&style), is_area);
            field.shaped.break_all_lines(Some(room));
            field.shaped.align(text::alignment(&style), AlignmentOptions::default());
            let first = field.shaped.get(0).map_or(0.0, |line| line.metrics().baseline);
            let (left, top) = (edges.left + before, if is_area { edges.top } else { baseline - first });
            field.origin = kurbo::Vec2::new(left.into(), top.into());
            self.boxes[id].runs = Run::all(&field.shaped).into_iter().map(|run| run.moved(left, top)).collect();
            let height =
                if is_area { field.shaped.height().max(line) + bounds.padding.vertical_axis_sum() } else { 0.0 };
            let width =
                if field.is_placeholder { 0.0 } else { field.shaped.width() + bounds.padding.horizontal_axis_sum() };
            output.scrollable_overflow_rect = Rect { left: 0.0, top: 0.0, right: width, bottom: height };
        }
        self.boxes[id].kind = Kind::Field(field);
        output
    }
}
