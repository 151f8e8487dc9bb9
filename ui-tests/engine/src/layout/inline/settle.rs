//! Hands what is on the broken lines to the boxes that own it: glyphs, the fragments of spans, and places.

use kurbo::Rect;
use parley::PositionedLayoutItem;
use rustc_hash::FxHashMap;
use style::values::specified::box_::DisplayOutside;
use style::values::specified::text::TextOverflowSide;
use taffy::{Direction, Layout, LayoutOutput, OofCandidates, OofPositioningArea, Point, Size};

use super::Broken;
use crate::layout::BoxId;
use crate::layout::engine::{Pass, candidate};
use crate::layout::lines::{Lines, Piece, span_edges};
use crate::text::Run;

/// What a span covers of one line.
struct Stretch {
    from: f32,
    to: f32,
    /// The baseline of its own text, if it has some on the line.
    baseline: Option<f32>,
}

/// What one line holds.
#[derive(Default)]
struct Row {
    runs: Vec<(BoxId, Run)>,
    spans: FxHashMap<BoxId, Stretch>,
}

impl Pass<'_> {
    /// `origin` is where the first line starts in the block's border box.
    pub(super) fn settle(
        &mut self,
        id: BoxId,
        lines: &Lines,
        broken: &Broken,
        origin: Point<f32>,
        output: &mut LayoutOutput,
    ) {
        self.boxes[id].runs.clear();
        for piece in &lines.pieces {
            if let Piece::Open(span) = *piece {
                let location = self.relative_offset(span, broken.room);
                let [margin, _] = span_edges(&self.boxes[span], broken.room.width);
                let inputs = taffy::LayoutInput { parent_size: broken.room, ..super::OPEN };
                let super::Bounds { border, padding, .. } = super::Bounds::new(&self.boxes[span].sizing.own, &inputs);
                let span = &mut self.boxes[span];
                span.runs.clear();
                span.fragments.clear();
                span.layout = Layout { location, margin, border, padding, ..Layout::new() };
            }
        }
        let width = broken.room.width.unwrap_or_default();
        for (index, line) in broken.shaped.lines().enumerate() {
            let (mut row, metrics) = (Row::default(), line.metrics());
            // Spaces at the end of a line hang outside every box.
            let end = match broken.shaped.is_rtl() {
                true => f32::MAX,
                false if metrics.hanging_advance == 0.0 => f32::MAX,
                false => {
                    origin.x + metrics.inline_min_coord + metrics.offset + metrics.advance - metrics.hanging_advance
                }
            };
            for item in line.items() {
                match item {
                    PositionedLayoutItem::GlyphRun(glyphs) => {
                        let (owner, node) = match lines.pieces[glyphs.style().brush as usize] {
                            Piece::Text { owner, node, .. } => (owner, node),
                            Piece::Break(owner) => (owner, None),
                            _ => (id, None),
                        };
                        let mut run = Run { node, ..Run::new(&glyphs) }.moved(origin.x, origin.y);
                        run.rect.x1 = run.rect.x1.min(end.into()).max(run.rect.x0);
                        self.cover(
                            &mut row,
                            owner,
                            [run.rect.x0 as f32, run.rect.x1 as f32],
                            Some(run.baseline as f32),
                        );
                        row.runs.push((owner, run));
                    }
                    PositionedLayoutItem::InlineBox(inner) => {
                        let corner = Point { x: origin.x + inner.x, y: origin.y + inner.y };
                        let line_box = [origin.y + metrics.block_min_coord, origin.y + metrics.block_max_coord];
                        match lines.pieces[inner.id as usize] {
                            Piece::Open(span) | Piece::Close(span) => {
                                let is_start = matches!(lines.pieces[inner.id as usize], Piece::Open(_));
                                self.cover_gap(&mut row, span, is_start, [corner.x, corner.x + inner.width]);
                            }
                            Piece::Box(child) => match broken.atoms.get(&child) {
                                Some(atom) if atom.floated_to.is_none() => {
                                    self.place_atom(child, atom, corner, broken.room, output);
                                    let parent = self.boxes[child].parent.unwrap_or(id);
                                    self.cover(&mut row, parent, [corner.x, corner.x + inner.width], None);
                                }
                                Some(_) => {}
                                None => {
                                    let follows_content = inner.x > metrics.inline_min_coord + metrics.offset;
                                    let ends = [origin.x, origin.x + width];
                                    self.offer(id, child, corner.x, line_box, ends, follows_content, output);
                                }
                            },
                            _ => {}
                        }
                    }
                }
            }
            let is_cut = broken.is_clamped && index + 1 == broken.count;
            if is_cut
                || (metrics.advance - metrics.hanging_advance + metrics.indent > width + 0.05 && self.has_ellipsis(id))
            {
                self.add_ellipsis(id, &mut row, origin.x + width, origin.y + metrics.baseline);
            }
            self.keep(row, origin.y + metrics.baseline);
        }
        for (child, atom) in &broken.atoms {
            if let Some(corner) = atom.floated_to {
                self.place_atom(
                    *child,
                    atom,
                    Point { x: origin.x + corner.x, y: origin.y + corner.y },
                    broken.room,
                    output,
                );
            }
        }
        self.place_in_spans(id, output);
    }

    /// Widens a span, and those around it, over a part of the line.
    fn cover(&self, row: &mut Row, owner: BoxId, [from, to]: [f32; 2], mut baseline: Option<f32>) {
        for span in self.boxes.ancestry(owner).take_while(|span| self.boxes[*span].is_span()) {
            let stretch = row.spans.entry(span).or_insert(Stretch { from, to, baseline });
            *stretch = Stretch {
                from: stretch.from.min(from),
                to: stretch.to.max(to),
                baseline: stretch.baseline.or(baseline.take()),
            };
        }
    }

    /// Covers the room that a span takes at one of its ends, of which the margin is not its own.
    fn cover_gap(&self, row: &mut Row, span: BoxId, is_start: bool, [from, to]: [f32; 2]) {
        let each = &self.boxes[span];
        let own = match is_start == (each.sizing.own.direction == Direction::Ltr) {
            true => [from + each.layout.margin.left, to],
            false => [from, to - each.layout.margin.right],
        };
        self.cover(row, span, own, None);
        self.cover(row, each.parent.unwrap_or(span), [from, to], None);
    }

    /// Notes where a positioned box would be in the flow: at `x` if it was inline, and else on a line of its own.
    #[expect(clippy::too_many_arguments, reason = "they are the measures of the line")]
    fn offer(
        &self,
        block: BoxId,
        id: BoxId,
        x: f32,
        [top, bottom]: [f32; 2],
        [left, right]: [f32; 2],
        follows_content: bool,
        output: &mut LayoutOutput,
    ) {
        let is_rtl = self.boxes[block].sizing.own.direction == Direction::Rtl;
        let each = &self.boxes[id];
        let at = match each.style.get_box().original_display.outside() {
            DisplayOutside::Inline => Point { x, y: top },
            _ => Point { x: if is_rtl { right } else { left }, y: if follows_content { bottom } else { top } },
        };
        output.oof_candidates.push(candidate(id, each.position(), at, is_rtl));
    }

    fn has_ellipsis(&self, id: BoxId) -> bool {
        let each = &self.boxes[id];
        // The text of a flex or grid container is in an item of its own, which has no `text-overflow`.
        let block = match each.parent.map(|parent| &self.boxes[parent]) {
            Some(parent) if each.is_anonymous() && matches!(parent.kind, crate::layout::Kind::Block) => parent,
            _ => each,
        };
        block.clips()
            && block.sizing.own.direction == Direction::Ltr
            && block.style.get_text().text_overflow.second != TextOverflowSide::Clip
    }

    fn add_ellipsis(&mut self, id: BoxId, row: &mut Row, right: f32, baseline: f32) {
        let shaped = self.fonts.shape("…", &self.boxes[id].style, false);
        let limit = right - shaped.width();
        let end = row.runs.iter_mut().filter_map(|(_, run)| run.cut_at(limit)).reduce(f32::max);
        for mut run in Run::all(&shaped) {
            let down = baseline - run.baseline as f32;
            run = run.moved(end.unwrap_or(limit), down);
            row.runs.push((id, run));
        }
    }

    /// As in browsers, a span's fragment is as high as its font, and not as its line.
    fn keep(&mut self, row: Row, line_baseline: f32) {
        for (owner, run) in row.runs {
            self.boxes[owner].runs.push(run);
        }
        for (id, stretch) in row.spans {
            let span = &mut self.boxes[id];
            let (font, edges) = (self.fonts.metrics(&span.style), span.layout.border + span.layout.padding);
            let baseline = stretch.baseline.unwrap_or(line_baseline);
            let (top, bottom) = (baseline - font.ascent - edges.top, baseline + font.descent + edges.bottom);
            span.fragments.push(Rect::new(stretch.from.into(), top.into(), stretch.to.into(), bottom.into()));
        }
    }

    /// Lays out the positioned boxes whose containing block is a span.
    fn place_in_spans(&mut self, block: BoxId, output: &mut LayoutOutput) {
        for each in output.oof_candidates.take().iter() {
            let mut around = self.boxes.ancestry(each.node.into()).skip(1).take_while(|up| *up != block);
            let claims =
                |up: &BoxId| self.boxes[*up].is_span() && self.boxes[*up].position() != taffy::Position::Static;
            let span = around.find(claims).filter(|_| each.position == taffy::Position::Absolute);
            drop(around);
            let rect = span.and_then(|span| self.boxes[span].fragments.iter().copied().reduce(|a, b| a.union(b)));
            let mut own = LayoutOutput { oof_candidates: OofCandidates::new(), ..LayoutOutput::HIDDEN };
            own.oof_candidates.push(*each);
            if let Some((span, rect)) = span.zip(rect) {
                let rect = rect - crate::layout::insets(self.boxes[span].layout.border);
                let size = Size { width: rect.width() as f32, height: rect.height() as f32 };
                self.place_positioned(
                    span,
                    OofPositioningArea { size, offset: Point { x: rect.x0 as f32, y: rect.y0 as f32 } },
                    &mut own,
                );
            }
            output.oof_candidates.append(&mut own.oof_candidates);
        }
    }
}
