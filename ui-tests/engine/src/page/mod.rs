//! The layout engine's copy of the document. Blitz does style and layout; where it is wrong or reads the wall clock
//! (geometry, hit testing, scrolling, animation events), the modules here do the job.

mod animations;
mod composite;
mod controls;
mod cssom;
mod fonts;
mod geometry;
mod hit;
mod inline;
mod renewal;
mod resources;
mod scroll;
mod sheets;
mod sticky;
mod tree;

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use blitz_dom::{BaseDocument, DocumentConfig, Node, NodeId, RestyleHint, UserAgentStylesheet};
use blitz_traits::shell::ColorScheme;
use serde::{Deserialize, Serialize};

pub use animations::Notice;
pub use resources::image_size;

use crate::sandbox::{ORIGIN, Sandbox};

/// A node as JavaScript knows it: a small number, which is used again once the node is dropped.
pub type Handle = i32;
pub const NONE: Handle = -1;

/// The page's size in CSS pixels.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Viewport {
    pub width: u32,
    pub height: u32,
    pub scale: f64,
}

impl Viewport {
    pub const DEFAULT: Self = Self { width: 800, height: 600, scale: 1.0 };

    /// Width and height in device pixels.
    pub fn physical(self) -> (u32, u32) {
        let side = |length: u32| ((f64::from(length) * self.scale).round() as u32).max(1);
        (side(self.width), side(self.height))
    }
}

pub struct Page {
    doc: BaseDocument,
    host_sheet: UserAgentStylesheet,
    /// Roughly how many nodes the document has made.
    made: usize,
    /// The node behind each handle.
    ids: Vec<NodeId>,
    viewport: Viewport,
    color_scheme: ColorScheme,
    sandbox: Rc<Sandbox>,
    requests: Arc<resources::Requests>,
    sheets: sheets::Sheets,
    animations: animations::Tracker,
    /// The boxes that have been scrolled.
    scrolled: HashSet<NodeId>,
    /// The sticky boxes, outermost first.
    sticky: Vec<NodeId>,
    caret: Option<controls::Caret>,
    /// Whether anything but time has changed since the last layout.
    changed: bool,
    /// Goes up with every layout.
    generation: u64,
}

fn new_document(host_sheet: &UserAgentStylesheet, requests: &Arc<resources::Requests>) -> BaseDocument {
    BaseDocument::new(DocumentConfig {
        base_url: Some(ORIGIN.to_owned()),
        ua_stylesheets: vec![UserAgentStylesheet::default_sheet(), host_sheet.clone()],
        net_provider: Some(requests.clone()),
        font_ctx: Some(fonts::context()),
        ..DocumentConfig::default()
    })
}

impl Page {
    pub fn new(sandbox: Rc<Sandbox>, host_css: &str) -> Self {
        stylo_static_prefs::set_pref!("layout.css.has-selector.enabled", true);
        stylo_static_prefs::set_pref!("layout.css.nth-child-of.enabled", true);
        let requests = Arc::new(resources::Requests::default());
        let host_sheet = UserAgentStylesheet::parse(host_css);
        let mut page = Self {
            doc: new_document(&host_sheet, &requests),
            host_sheet,
            made: 0,
            ids: Vec::new(),
            viewport: Viewport::DEFAULT,
            color_scheme: ColorScheme::Light,
            sandbox,
            requests,
            sheets: sheets::Sheets::default(),
            animations: animations::Tracker::default(),
            scrolled: HashSet::new(),
            sticky: Vec::new(),
            caret: None,
            changed: true,
            generation: 0,
        };
        page.set_viewport(Viewport::DEFAULT);
        page
    }

    pub fn document(&self) -> &BaseDocument {
        &self.doc
    }

    pub fn document_mut(&mut self) -> &mut BaseDocument {
        &mut self.doc
    }

    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn set_viewport(&mut self, viewport: Viewport) {
        let (width, height) = viewport.physical();
        let scale = viewport.scale as f32;
        self.doc.set_viewport(blitz_traits::shell::Viewport::new(width, height, scale, self.color_scheme));
        (self.viewport, self.changed) = (viewport, true);
    }

    pub fn set_dark(&mut self, dark: bool) {
        self.color_scheme = if dark { ColorScheme::Dark } else { ColorScheme::Light };
        self.set_viewport(self.viewport);
    }

    /// Starts again with an empty document, in the same viewport and colour scheme.
    pub fn reset(&mut self, host_css: &str) {
        let old = std::mem::replace(self, Self::new(self.sandbox.clone(), host_css));
        self.generation = old.generation + 1;
        self.color_scheme = old.color_scheme;
        self.set_viewport(old.viewport);
    }

    /// Resolves style and layout at a time on the app's clock, and tells what animations did on the way there.
    pub fn layout(&mut self, now_ms: f64) -> Vec<Notice> {
        let changed = std::mem::take(&mut self.changed);
        // Blitz does not notice that a change inside an element can make `:has()` match around it.
        if changed && self.sheets.uses_has() {
            let root = self.doc.try_root_element().map(|root| root.id);
            if let Some(root) = root.and_then(|root| self.doc.get_node_mut(root)) {
                root.set_restyle_hint(RestyleHint::restyle_subtree());
            }
        }
        // Durations are kept as `f32`, in which 0.3 s is a little more than that. A clock that is a hair fast makes
        // such a transition end at 300 ms, and not a frame later.
        let seconds = now_ms / 1e3 * (1.0 + f64::from(f32::EPSILON));
        let (loaded, passes) = (self.serve_requests(), self.animations.passes_until(now_ms));
        if changed || loaded || passes > 1 || !self.composite(now_ms, seconds) {
            (0..passes).for_each(|_| self.doc.resolve(seconds));
        }
        // Background images are only asked for once their elements have a style.
        while self.serve_requests() {
            self.doc.resolve(seconds);
        }
        self.clamp_scrolling();
        self.place_caret();
        self.generation += 1;
        let notices = self.animations.advance(&self.doc, now_ms, changed);
        self.restyle_cancelled(&notices, now_ms);
        self.stick(changed);
        notices
    }

    /// The pass that takes an animation away still applies it, and Blitz would never look at that element again.
    fn restyle_cancelled(&mut self, notices: &[Notice], now_ms: f64) {
        let stopped: Vec<NodeId> = notices.iter().filter_map(Notice::cancelled).map(|node| self.id(node)).collect();
        for id in &stopped {
            if let Some(node) = self.doc.get_node_mut(*id) {
                node.set_restyle_hint(RestyleHint::RESTYLE_SELF);
            }
        }
        if !stopped.is_empty() {
            self.doc.resolve(now_ms / 1e3);
        }
    }

    /// Lays out what has changed, with no time passing.
    #[cfg(feature = "automation")]
    pub fn catch_up(&mut self) {
        if self.changed {
            self.layout(self.animations.now_ms());
        }
    }

    pub fn is_animating(&self) -> bool {
        self.doc.is_animating() || self.animations.is_waiting()
    }

    fn id(&self, handle: Handle) -> NodeId {
        self.ids.get(handle as usize).copied().unwrap_or_default()
    }

    fn node(&self, handle: Handle) -> Option<&Node> {
        self.doc.get_node(self.id(handle))
    }

    fn element(&self, handle: Handle) -> Option<&Node> {
        self.node(handle).filter(|node| node.is_element())
    }
}

/// The low half of an id is its slot, which no two live nodes share.
fn handle_of(id: NodeId) -> Handle {
    id.as_u64() as u32 as Handle
}

/// A node and the nodes around it, innermost first.
fn ancestry(node: &Node) -> impl Iterator<Item = &Node> {
    std::iter::successors(Some(node), |node| node.tree().get(node.parent?))
}
