//! Works out the events of CSS animations and transitions. Blitz sends none and keeps its animations private, so
//! they are followed from outside: animations by their declared timing, transitions by the rules that they add to
//! an element's cascade.

use std::collections::BTreeMap;

use blitz_dom::{BaseDocument, Node, NodeId};
use serde::Serialize;
use style::computed_values::animation_play_state::single_value::T as PlayState;
use style::properties::ComputedValues;
use style::rule_tree::CascadeOrigin;

use super::geometry::is_displayed;
use super::{Handle, Page, handle_of};

/// Timings are stored as `f32` seconds, so a moment can be missed by a hair.
const SLACK_MS: f64 = 1e-3;
const MAX_PASSES: f64 = 256.0;

#[derive(Debug, Serialize)]
pub struct Notice {
    node: Handle,
    event: &'static str,
    name: String,
    /// In seconds.
    elapsed: f64,
}

impl Notice {
    /// The element, if this tells that its animation or transition was cut short.
    pub(super) fn cancelled(&self) -> Option<Handle> {
        self.event.ends_with("cancel").then_some(self.node)
    }
}

#[derive(Debug, Clone, Default)]
struct Animation {
    name: String,
    delay_ms: f64,
    duration_ms: f64,
    count: f64,
    paused: bool,
    /// How long it has run, its delay included.
    age_ms: f64,
    /// The iteration that was last announced.
    iteration: Option<f64>,
    over: bool,
}

#[derive(Debug, Clone)]
struct Transition {
    property: String,
    starts_at_ms: f64,
    duration_ms: f64,
    started: bool,
}

#[derive(Debug, Default)]
struct Motion {
    animations: Vec<Animation>,
    transitions: Vec<Transition>,
}

#[derive(Debug, Default)]
pub(super) struct Tracker {
    now_ms: f64,
    elements: BTreeMap<NodeId, Motion>,
}

fn millis(seconds: f32) -> f64 {
    (f64::from(seconds) * 1e6).round() / 1e3
}

fn declared_animations(style: &ComputedValues) -> Vec<Animation> {
    let ui = style.get_ui();
    let named = ui.animation_name_iter().enumerate().filter_map(|(index, name)| {
        Some(Animation {
            name: name.as_atom()?.to_string(),
            delay_ms: millis(ui.animation_delay_mod(index).seconds()),
            duration_ms: millis(ui.animation_duration_mod(index).seconds()),
            count: ui.animation_iteration_count_mod(index).0.into(),
            paused: ui.animation_play_state_mod(index) == PlayState::Paused,
            ..Animation::default()
        })
    });
    named.collect()
}

/// The properties that the cascade takes from animations or from transitions.
fn driven_by(doc: &BaseDocument, style: &ComputedValues, origin: CascadeOrigin) -> Vec<String> {
    let guard = doc.guard().read();
    let rules = style.rules.iter().flat_map(|rules| rules.self_and_ancestors());
    let blocks = rules.filter(|rule| rule.cascade_level().origin() == origin).filter_map(|rule| rule.style_source());
    blocks.flat_map(|block| block.read(&guard).declarations()).map(|entry| entry.id().name().into_owned()).collect()
}

/// The delay and duration that a style gives the transition of a property.
fn transition_timing(style: &ComputedValues, property: &str) -> Option<(f64, f64)> {
    let index =
        style.transition_properties().filter(|each| each.property.as_borrowed().name() == property).last()?.index;
    let ui = style.get_ui();
    Some((millis(ui.transition_delay_mod(index).seconds()), millis(ui.transition_duration_mod(index).seconds())))
}

fn may_move(node: &Node) -> bool {
    let moves =
        |style: &ComputedValues| style.get_ui().specifies_animations() || style.get_ui().specifies_transitions();
    node.is_element() && node.primary_styles().is_some_and(|style| moves(&style))
}

type Notify<'a> = &'a mut dyn FnMut(&'static str, &str, f64);

impl Animation {
    /// `has_keyframes` tells a running animation from a name that no `@keyframes` rule has.
    fn announce(&mut self, has_keyframes: impl Fn() -> bool, notify: Notify) {
        let active_ms = self.age_ms - self.delay_ms + SLACK_MS;
        if self.over || active_ms < 0.0 {
            return;
        }
        let total_ms = if self.duration_ms > 0.0 { self.duration_ms * self.count } else { 0.0 };
        let iteration = (active_ms / self.duration_ms).floor();
        self.over = active_ms >= total_ms;
        match self.iteration.replace(iteration) {
            None if !self.over && !has_keyframes() => return self.over = true,
            None => notify("animationstart", &self.name, (-self.delay_ms).max(0.0)),
            Some(last) if last < iteration && !self.over => {
                notify("animationiteration", &self.name, iteration * self.duration_ms);
            }
            Some(_) => {}
        }
        if self.over {
            notify("animationend", &self.name, total_ms);
        }
    }
}

impl Motion {
    fn running(&self) -> impl Iterator<Item = &Animation> {
        self.animations.iter().filter(|each| !each.over && !each.paused)
    }

    fn moves(&self) -> bool {
        self.running().next().is_some() || !self.transitions.is_empty()
    }

    fn follow_animations(
        &mut self,
        doc: &BaseDocument,
        style: Option<&ComputedValues>,
        passed_ms: f64,
        notify: Notify,
    ) {
        let mut declared = style.map(declared_animations).unwrap_or_default();
        for old in self.animations.drain(..) {
            let age_ms = old.age_ms + if old.paused { 0.0 } else { passed_ms };
            match declared.iter_mut().find(|new| new.name == old.name) {
                Some(new) => (new.age_ms, new.iteration, new.over) = (age_ms, old.iteration, old.over),
                None if old.over => {}
                None => notify("animationcancel", &old.name, (age_ms - old.delay_ms).max(0.0)),
            }
        }
        let has_keyframes = || style.is_some_and(|style| !driven_by(doc, style, CascadeOrigin::Animations).is_empty());
        declared.iter_mut().for_each(|animation| animation.announce(has_keyframes, notify));
        self.animations = declared;
    }

    fn follow_transitions(&mut self, doc: &BaseDocument, style: Option<&ComputedValues>, now_ms: f64, notify: Notify) {
        let running = style.map(|style| driven_by(doc, style, CascadeOrigin::Transitions)).unwrap_or_default();
        let timing = |property: &str| transition_timing(style?, property);
        for gone in self.transitions.extract_if(.., |old| !running.contains(&old.property)) {
            let elapsed_ms = (now_ms - gone.starts_at_ms).clamp(0.0, gone.duration_ms);
            let ended = timing(&gone.property).is_some_and(|(_, duration_ms)| duration_ms > 0.0);
            notify(if ended { "transitionend" } else { "transitioncancel" }, &gone.property, elapsed_ms);
        }
        for property in running {
            if self.transitions.iter().all(|known| known.property != property) {
                let (delay_ms, duration_ms) = timing(&property).unwrap_or_default();
                notify("transitionrun", &property, 0.0);
                self.transitions.push(Transition {
                    property,
                    starts_at_ms: now_ms + delay_ms,
                    duration_ms,
                    started: false,
                });
            }
        }
        for due in self.transitions.iter_mut().filter(|each| !each.started && each.starts_at_ms <= now_ms + SLACK_MS) {
            due.started = true;
            notify("transitionstart", &due.property, 0.0);
        }
    }
}

impl Tracker {
    /// Whether no element has an animation, even a finished one, or a running transition.
    pub fn is_empty(&self) -> bool {
        self.elements.is_empty()
    }

    pub fn now_ms(&self) -> f64 {
        self.now_ms
    }

    fn running(&self) -> impl Iterator<Item = &Animation> {
        self.elements.values().flat_map(Motion::running)
    }

    /// Whether an event is still to come.
    pub fn is_waiting(&self) -> bool {
        self.elements.values().any(Motion::moves)
    }

    /// How often Blitz must resolve to get to a time. Each pass moves a looping animation on by one iteration at most.
    pub fn passes_until(&self, now_ms: f64) -> usize {
        let loops = self.running().filter(|each| each.count > 1.0 && each.duration_ms > 0.0);
        loops.map(|each| ((now_ms - self.now_ms) / each.duration_ms).ceil()).fold(1.0, f64::max).min(MAX_PASSES)
            as usize
    }

    /// Follows the styles to a new time. Only after a change to the page can another element have started to move.
    pub fn advance(&mut self, doc: &BaseDocument, now_ms: f64, changed: bool) -> Vec<Notice> {
        let passed_ms = now_ms - std::mem::replace(&mut self.now_ms, now_ms);
        if changed && (doc.is_animating() || !self.elements.is_empty()) {
            for (id, _) in doc.tree().iter().filter(|(_, node)| may_move(node)) {
                self.elements.entry(id).or_default();
            }
        }
        let mut notices = Vec::new();
        self.elements.retain(|id, motion| {
            let Some(node) = doc.get_node(*id) else { return false };
            let style = node.primary_styles().filter(|_| is_displayed(node));
            let style = style.as_ref().map(|style| &***style);
            let mut notify = |event, name: &str, elapsed_ms: f64| {
                notices.push(Notice { node: handle_of(*id), event, name: name.to_owned(), elapsed: elapsed_ms / 1e3 });
            };
            motion.follow_transitions(doc, style, now_ms, &mut notify);
            motion.follow_animations(doc, style, passed_ms, &mut notify);
            !motion.animations.is_empty() || !motion.transitions.is_empty()
        });
        notices
    }
}

/// `CssMotion` in `js/view/web-animations/natives.ts`.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Listed<'a> {
    node: Handle,
    is_transition: bool,
    name: &'a str,
    age_ms: f64,
    delay_ms: f64,
    duration_ms: f64,
    count: f64,
    paused: bool,
}

impl Page {
    /// The animations and transitions that have not ended, for `getAnimations`.
    pub fn motions(&self) -> Vec<Listed<'_>> {
        let mut listed = Vec::new();
        for (id, motion) in &self.animations.elements {
            let node = handle_of(*id);
            listed.extend(motion.transitions.iter().map(|each| Listed {
                node,
                is_transition: true,
                name: &each.property,
                age_ms: self.animations.now_ms - each.starts_at_ms,
                delay_ms: 0.0,
                duration_ms: each.duration_ms,
                count: 1.0,
                paused: false,
            }));
            listed.extend(motion.animations.iter().filter(|each| !each.over).map(|each| Listed {
                node,
                is_transition: false,
                name: &each.name,
                age_ms: each.age_ms,
                delay_ms: each.delay_ms,
                duration_ms: each.duration_ms,
                count: each.count,
                paused: each.paused,
            }));
        }
        listed
    }
}
