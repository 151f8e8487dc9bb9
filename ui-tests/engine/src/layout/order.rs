//! The order in which boxes are painted, and so also hit. <https://drafts.csswg.org/css2/#painting-order>

use style::computed_values::{isolation, mix_blend_mode};
use style::values::computed::Image;
use style::values::generics::GenericClipRectOrAuto;
use style::values::generics::basic_shape::ClipPath;
use taffy::Position;

use super::build::Level;
use super::sizing::Role;
use super::{BoxId, Boxes, Kind, LayoutBox};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// What lies behind a box of the top layer.
    Backdrop,
    /// The start of what the box's opacity, filters, clip path and mask apply to. It ends at that index.
    Begin(usize),
    /// It began at that index.
    End(usize),
    /// Shadows, background and border.
    Back,
    /// Text, an image or a control.
    Content,
    Outline,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Step {
    pub id: BoxId,
    pub phase: Phase,
}

fn has_effects(each: &LayoutBox) -> bool {
    let (effects, svg) = (each.style.get_effects(), each.style.get_svg());
    effects.opacity < 1.0
        || !effects.filter.0.is_empty()
        || effects.mix_blend_mode != mix_blend_mode::T::Normal
        || (each.position().is_out_of_flow() && !matches!(effects.clip, GenericClipRectOrAuto::Auto))
        || !matches!(svg.clip_path, ClipPath::None)
        || svg.mask_image.0.iter().any(|image| !matches!(image, Image::None))
}

fn has_content(each: &LayoutBox) -> bool {
    !matches!(each.kind, Kind::Block | Kind::Flex | Kind::Grid | Kind::Band)
        || each.style.clone_display().is_list_item()
}

/// How a box takes its turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Turn {
    /// A stacking context, at a z-index.
    Context(i32),
    TopLayer,
    Positioned,
    Float,
    /// An inline block, or an item of a flex or grid container: painted in one go.
    Atomic,
    Span,
    Block,
}

/// All that a box itself says about its steps.
#[derive(PartialEq)]
pub(super) struct Standing {
    turn: Turn,
    has_effects: bool,
    is_outlined: bool,
    has_content: bool,
    top_layer: Option<u32>,
    is_one_sided: bool,
}

pub(super) struct Order {
    steps: Vec<Step>,
    /// Whether a box can drop out of the steps by being turned around.
    follows_places: bool,
}

struct Orderer<'a> {
    boxes: &'a Boxes,
    turns: Vec<Turn>,
    steps: Vec<Step>,
}

impl Boxes {
    fn turn(&self, each: &LayoutBox) -> Turn {
        let is_item = each.parent.is_some_and(|parent| matches!(self[parent].kind, Kind::Flex | Kind::Grid));
        let (z_index, is_positioned) = (each.style.clone_z_index(), each.position() != Position::Static);
        let has_z_index = !z_index.is_auto() && (is_positioned || is_item);
        let stacks = || {
            has_z_index
                || each.sizing.role == Role::Root
                || matches!(each.position(), Position::Fixed | Position::Sticky)
                || each.sizing.claims.is_some_and(|claims| claims.fixed)
                || each.style.clone_isolation() == isolation::T::Isolate
                || !each.style.get_effects().backdrop_filter.0.is_empty()
                || has_effects(each)
        };
        match each.level {
            _ if each.top_layer.is_some() => Turn::TopLayer,
            _ if !each.is_anonymous() && stacks() => Turn::Context(if has_z_index { z_index.integer_or(0) } else { 0 }),
            _ if is_positioned => Turn::Positioned,
            _ if each.is_span() => Turn::Span,
            _ if is_item => Turn::Atomic,
            Level::Float => Turn::Float,
            Level::Inline => Turn::Atomic,
            _ => Turn::Block,
        }
    }

    pub(super) fn standing(&self, id: BoxId) -> Standing {
        let each = &self[id];
        Standing {
            turn: self.turn(each),
            has_effects: has_effects(each),
            is_outlined: each.is_outlined(),
            has_content: has_content(each),
            top_layer: each.top_layer,
            is_one_sided: each.is_one_sided(),
        }
    }

    pub fn paint_order(&self) -> &[Step] {
        &self.order.get_or_init(|| self.find_order()).steps
    }

    /// Forgets the order if a mere change of place can alter it.
    pub(super) fn outdate_order_of_places(&mut self) {
        if self.order.get().is_some_and(|order| order.follows_places) {
            self.order.take();
        }
    }

    /// Whether an order that was kept through changes is the one that would be found now.
    pub fn is_order_current(&self) -> bool {
        self.order.get().is_none_or(|kept| kept.follows_places || kept.steps == self.find_order().steps)
    }

    fn find_order(&self) -> Order {
        let turns = self.slots.iter().map(|slot| slot.as_ref().map_or(Turn::Block, |each| self.turn(each))).collect();
        let mut orderer = Orderer { boxes: self, turns, steps: Vec::new() };
        self.viewport.into_iter().for_each(|viewport| orderer.context(viewport));
        let mut top: Vec<(u32, BoxId)> = self.iter().filter_map(|(id, each)| Some((each.top_layer?, id))).collect();
        top.sort_by_key(|(place, id)| (*place, self.ancestry(*id).count()));
        for (_, id) in top {
            orderer.add(id, Phase::Backdrop);
            orderer.context(id);
        }
        Order { steps: orderer.steps, follows_places: self.iter().any(|(_, each)| each.is_one_sided()) }
    }
}

impl<'a> Orderer<'a> {
    fn add(&mut self, id: BoxId, phase: Phase) {
        if !self.boxes[id].is_anonymous() || phase == Phase::Content {
            self.steps.push(Step { id, phase });
        }
    }

    fn children(&self, id: BoxId) -> &'a [BoxId] {
        &self.boxes[id].children
    }

    fn turn(&self, id: BoxId) -> Turn {
        self.turns[id.0 as usize]
    }

    /// Finds the boxes that a stacking context paints by their z-index.
    fn gather(&self, id: BoxId, layers: &mut Vec<(i32, BoxId)>) {
        for &child in self.children(id) {
            match self.turn(child) {
                Turn::Context(z_index) => layers.push((z_index, child)),
                Turn::TopLayer => {}
                turn => {
                    layers.extend((turn == Turn::Positioned).then_some((0, child)));
                    self.gather(child, layers);
                }
            }
        }
    }

    fn context(&mut self, id: BoxId) {
        if self.boxes.faces_away(id) {
            return;
        }
        let each = &self.boxes[id];
        let begin = (!each.is_anonymous() && has_effects(each)).then_some(self.steps.len());
        if begin.is_some() {
            self.add(id, Phase::Begin(0));
        }
        let mut layers = Vec::new();
        self.gather(id, &mut layers);
        layers.sort_by_key(|(z_index, _)| *z_index);
        let (below, above) = layers.split_at(layers.partition_point(|(z_index, _)| *z_index < 0));
        self.add(id, Phase::Back);
        below.iter().for_each(|(_, child)| self.context(*child));
        self.flow(id);
        for &(_, child) in above {
            match self.turn(child) {
                Turn::Positioned if !self.boxes.faces_away(child) => self.atomic(child),
                _ => self.context(child),
            }
        }
        if let Some(begin) = begin {
            self.steps[begin].phase = Phase::Begin(self.steps.len());
            self.add(id, Phase::End(begin));
        }
    }

    fn atomic(&mut self, id: BoxId) {
        self.add(id, Phase::Back);
        self.flow(id);
    }

    fn flow(&mut self, id: BoxId) {
        let (mut floats, mut outlined) = (Vec::new(), Vec::new());
        self.backgrounds(id, &mut floats);
        floats.into_iter().for_each(|float| self.atomic(float));
        self.contents(id, &mut outlined);
        outlined.into_iter().for_each(|each| self.add(each, Phase::Outline));
    }

    fn backgrounds(&mut self, id: BoxId, floats: &mut Vec<BoxId>) {
        for &child in self.children(id) {
            match self.turn(child) {
                Turn::Block => {
                    self.add(child, Phase::Back);
                    self.backgrounds(child, floats);
                }
                Turn::Span => self.backgrounds(child, floats),
                Turn::Float => floats.push(child),
                _ => {}
            }
        }
    }

    fn contents(&mut self, id: BoxId, outlined: &mut Vec<BoxId>) {
        let each = &self.boxes[id];
        if has_content(each) {
            self.add(id, Phase::Content);
        }
        for &child in self.children(id) {
            match self.turn(child) {
                Turn::Block => self.contents(child, outlined),
                Turn::Span => {
                    self.add(child, Phase::Back);
                    self.contents(child, outlined);
                }
                Turn::Atomic => self.atomic(child),
                _ => {}
            }
        }
        if each.is_outlined() {
            outlined.push(id);
        }
    }
}
