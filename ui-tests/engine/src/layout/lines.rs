//! The content of a block of lines, and its shaping.

use blitz_dom::NodeId;
use parley::{InlineBox, InlineBoxKind, StyleProperty, VerticalAlign, WhiteSpaceCollapse};
use taffy::ResolveOrZero;

use super::build::Level;
use super::engine::Pass;
use super::sizing::calc;
use super::{BoxId, LayoutBox};
use crate::text::{self, Shaped};

/// Parley holds at most 65,535 styles. Text past this many pieces goes on in the style around it.
const MAX_STYLED_PIECES: usize = 30_000;

/// A step in the walk over a block's inline content. A piece's index is its brush, or its inline box's id, in Parley.
pub enum Piece {
    Text {
        text: String,
        node: Option<NodeId>,
        owner: BoxId,
    },
    /// The line feed of a `<br>`.
    Break(BoxId),
    Open(BoxId),
    Close(BoxId),
    Box(BoxId),
}

#[derive(Default)]
pub struct Lines {
    pub(super) pieces: Vec<Piece>,
    /// Boxed, since it is large and each request for a size moves it.
    pub(super) shaped: Option<Box<Shaped>>,
    /// Whether there is anything that gives a line a height.
    pub(super) has_content: bool,
    /// The min-content and max-content widths.
    pub(super) widths: Option<[f32; 2]>,
    /// What the lines were last broken for, if nothing else had a say: no box, float or indent.
    pub(super) broken_for: Option<(f32, parley::Alignment)>,
}

/// The margin of a span, and its border with its padding.
pub(super) fn span_edges(span: &LayoutBox, basis: Option<f32>) -> [taffy::Rect<f32>; 2] {
    let style = &span.sizing.own;
    let inner = style.padding.resolve_or_zero(basis, calc) + style.border.resolve_or_zero(basis, calc);
    [style.margin.resolve_or_zero(basis, calc), inner]
}

/// The room that a span takes on the line at its start, or at its end.
pub(super) fn span_gap(span: &LayoutBox, is_start: bool, basis: Option<f32>) -> f32 {
    let [margin, inner] = span_edges(span, basis);
    match is_start == (span.sizing.own.direction == taffy::Direction::Ltr) {
        true => margin.left + inner.left,
        false => margin.right + inner.right,
    }
}

/// Whether the span whose content starts with these pieces may leave nothing on its line.
fn has_no_glyphs(content: &[Piece]) -> bool {
    match content {
        [Piece::Close(_), ..] | [Piece::Break(_), Piece::Close(_), ..] => true,
        [Piece::Text { text, .. }, Piece::Close(_), ..] => text.trim_ascii().is_empty(),
        _ => false,
    }
}

fn inline_box(index: usize, kind: InlineBoxKind, vertical_align: VerticalAlign) -> InlineBox {
    InlineBox { id: index as u64, kind, index: 0, width: 0.0, height: 0.0, baseline: None, vertical_align }
}

impl Lines {
    pub(super) fn new(pieces: Vec<Piece>) -> Self {
        Self { pieces, ..Self::default() }
    }

    pub(super) fn shape(&mut self, pass: &mut Pass, id: BoxId) -> Shaped {
        let Pass { boxes, fonts, .. } = pass;
        let boxes = &**boxes;
        let vertical_align =
            |each: &LayoutBox| text::vertical_align(&each.style, &boxes[each.parent.unwrap_or(id)].style);
        let mut span_styles = Vec::new();
        for piece in &self.pieces {
            if let Piece::Text { text, .. } = piece {
                fonts.prepare(text);
            }
        }
        for piece in self.pieces.iter().take(MAX_STYLED_PIECES) {
            if let Piece::Open(span) = piece {
                let span = &boxes[*span];
                let vertical_align = if span.is_anonymous() { VerticalAlign::default() } else { vertical_align(span) };
                span_styles.push(parley::TextStyle { vertical_align, ..fonts.text_style(&span.style) });
            }
        }
        let root = fonts.text_style(&boxes[id].style);
        let mut builder = fonts.layouts.tree_builder(&mut fonts.context, 1.0, true, &root);
        builder.set_base_direction(text::direction(&boxes[id].style));
        builder.set_line_break_override(Some(parley::CHROMIUM_LINE_BREAK_OVERRIDE));

        let (mut span_styles, mut styled) = (span_styles.into_iter(), Vec::new());
        for (index, piece) in self.pieces.iter().enumerate() {
            let own = [StyleProperty::Brush(index as u32), StyleProperty::VerticalAlign(VerticalAlign::default())];
            match piece {
                Piece::Text { text, owner, .. } => {
                    let in_word = !builder.has_pending_whitespace() && builder.text().ends_with(char::is_alphanumeric);
                    let mut text = text::transformed(text, &boxes[*owner].style, in_word);
                    if text.contains(['\t', '\r']) {
                        let line = builder.text().rsplit('\n').next().unwrap_or_default();
                        text = text::with_tab_stops(&text, &boxes[*owner].style, line).into();
                    }
                    builder.push_style_modification_span(if index < MAX_STYLED_PIECES { &own[..] } else { &[] });
                    builder.push_text(&text);
                    builder.pop_style_span();
                }
                Piece::Break(_) => {
                    let [brush, align] = own;
                    let kept = StyleProperty::WhiteSpaceCollapse(WhiteSpaceCollapse::Preserve);
                    builder.push_style_modification_span(&[brush, align, kept]);
                    builder.push_text("\n");
                    builder.pop_style_span();
                }
                Piece::Open(span) | Piece::Close(span) => {
                    let is_start = matches!(piece, Piece::Open(_));
                    if is_start {
                        let style = span_styles.next();
                        styled.push(style.is_some());
                        style.into_iter().for_each(|style| builder.push_style_span(style));
                    }
                    // Parley knows no padding, so an empty box stands in for it. One also marks where an empty span is.
                    if span_gap(&boxes[*span], is_start, Some(100.0)) != 0.0 {
                        builder.push_inline_box(inline_box(index, InlineBoxKind::InFlow, VerticalAlign::default()));
                    } else if is_start && has_no_glyphs(&self.pieces[index + 1..]) {
                        builder.push_inline_box(inline_box(index, InlineBoxKind::OutOfFlow, VerticalAlign::default()));
                    }
                    if !is_start && styled.pop() == Some(true) {
                        builder.pop_style_span();
                    }
                }
                Piece::Box(child) => {
                    let kind = match boxes[*child].level {
                        Level::Positioned => InlineBoxKind::OutOfFlow,
                        Level::Float => InlineBoxKind::CustomOutOfFlow,
                        _ => InlineBoxKind::InFlow,
                    };
                    builder.push_inline_box(inline_box(index, kind, vertical_align(&boxes[*child])));
                }
            }
        }
        let (shaped, text) = builder.build();
        self.has_content = !text.is_empty() || shaped.inline_boxes().any(|each| each.kind == InlineBoxKind::InFlow);
        shaped
    }
}
