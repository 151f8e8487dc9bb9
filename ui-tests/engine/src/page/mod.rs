//! The layout engine's copy of the document. Blitz holds the tree and styles it with Stylo. The boxes are made from
//! that by [`crate::layout`], and are laid out only once something asks where they are.

mod animations;
pub mod canvas;
mod computed;
mod controls;
mod gaps;
mod geometry;
mod hit;
pub mod keyframes;
mod renewal;
mod resources;
mod scroll;
mod sheets;
mod tree;
mod vector;

use std::rc::Rc;
use std::sync::Arc;

use blitz_dom::{BaseDocument, DocumentConfig, Node, NodeId, RestyleHint, UserAgentStylesheet};
use blitz_traits::shell::ColorScheme;
use serde::{Deserialize, Serialize};
use style::selector_parser::RestyleDamage;

pub use animations::Notice;
pub use controls::Caret;
pub use resources::{Image, Images, NaturalSize, Pixels, image_size, read_resource};
pub use sheets::Sheet;

use crate::layout::{Boxes, Builder, Placer, Step, clear_damage, counters};
use crate::sandbox::{ORIGIN, Sandbox};
use crate::text::Fonts;

/// Blitz's private `ALL_DAMAGE`: the boxes of a node have to be made anew.
pub const REBUILD: RestyleDamage = RestyleDamage::from_bits_retain(0b1110_1111);

/// How often container queries are answered in one layout, which is how deep containers can be nested.
const MAX_CONTAINER_PASSES: usize = 8;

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
    boxes: Boxes,
    fonts: Fonts,
    images: Images,
    host_sheet: UserAgentStylesheet,
    /// Roughly how many nodes the document has made.
    made: usize,
    /// The node behind each handle.
    ids: Vec<NodeId>,
    viewport: Viewport,
    is_dark: bool,
    sandbox: Rc<Sandbox>,
    requests: Arc<resources::Requests>,
    sheets: sheets::Sheets,
    changes: gaps::invalidation::Changes,
    animations: animations::Tracker,
    caret: Option<Caret>,
    /// Whether anything but time has changed since the last restyle.
    changed: bool,
    is_laid_out: bool,
    /// The places of boxes, as far as they have been needed since the last layout.
    placer: Placer,
    last_hit: Option<hit::Answer>,
    /// Goes up with every restyle and scroll.
    generation: u64,
}

/// What painting and hit testing work from.
pub struct View<'a> {
    pub doc: &'a BaseDocument,
    pub boxes: &'a Boxes,
    pub steps: &'a [Step],
    pub placer: &'a mut Placer,
    pub fonts: &'a mut Fonts,
    pub images: &'a Images,
    pub caret: Option<Caret>,
    pub viewport: Viewport,
    pub is_dark: bool,
}

/// Turns on the parts of CSS that Stylo has behind settings. It has to come before any CSS is parsed.
pub fn configure_stylo() {
    stylo_static_prefs::set_pref!("layout.css.has-selector.enabled", true);
    stylo_static_prefs::set_pref!("layout.css.nth-child-of.enabled", true);
    stylo_static_prefs::set_pref!("layout.css.content.alt-text.enabled", true);
    stylo_static_prefs::set_pref!("layout.container-queries.enabled", true);
    // Blitz turns these on too, but only after the host's sheet has been read.
    stylo_static_prefs::set_pref!("layout.unimplemented", true);
    stylo_static_prefs::set_pref!("layout.grid.enabled", true);
}

fn new_document(host_sheet: &UserAgentStylesheet, requests: &Arc<resources::Requests>, fonts: &Fonts) -> BaseDocument {
    BaseDocument::new(DocumentConfig {
        base_url: Some(ORIGIN.to_owned()),
        ua_stylesheets: vec![UserAgentStylesheet::default_sheet(), host_sheet.clone()],
        net_provider: Some(requests.clone()),
        font_ctx: Some(fonts.context.clone()),
        ..DocumentConfig::default()
    })
}

impl Page {
    pub fn new(sandbox: Rc<Sandbox>, host_sheet: UserAgentStylesheet) -> Self {
        let requests = Arc::new(resources::Requests::default());
        let fonts = Fonts::new(sandbox.clone());
        let mut page = Self {
            doc: new_document(&host_sheet, &requests, &fonts),
            boxes: Boxes::default(),
            fonts,
            images: Images::new(sandbox.clone()),
            host_sheet,
            made: 0,
            ids: Vec::new(),
            viewport: Viewport::DEFAULT,
            is_dark: false,
            sandbox,
            requests,
            sheets: sheets::Sheets::default(),
            changes: gaps::invalidation::Changes::default(),
            animations: animations::Tracker::default(),
            caret: None,
            changed: true,
            is_laid_out: false,
            placer: Placer::default(),
            last_hit: None,
            generation: 0,
        };
        page.set_viewport(Viewport::DEFAULT);
        page
    }

    pub fn document(&self) -> &BaseDocument {
        &self.doc
    }

    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn set_viewport(&mut self, viewport: Viewport) {
        let (width, height) = viewport.physical();
        let scheme = if self.is_dark { ColorScheme::Dark } else { ColorScheme::Light };
        self.doc.set_viewport(blitz_traits::shell::Viewport::new(width, height, viewport.scale as f32, scheme));
        (self.viewport, self.changed, self.is_laid_out) = (viewport, true, false);
    }

    /// Sets what `prefers-color-scheme` matches.
    pub fn set_dark(&mut self, dark: bool) {
        self.is_dark = dark;
        self.set_viewport(self.viewport);
    }

    /// Starts again with an empty document, in the same viewport and colour scheme.
    pub fn reset(&mut self) {
        let old = std::mem::replace(self, Self::new(self.sandbox.clone(), self.host_sheet.clone()));
        self.generation = old.generation + 1;
        self.is_dark = old.is_dark;
        self.set_viewport(old.viewport);
    }

    /// Resolves styles at a time on the app's clock, and tells what animations did on the way there.
    pub fn layout(&mut self, now_ms: f64) -> Vec<Notice> {
        let changed = self.changed;
        // Durations are kept as `f32`, in which 0.3 s is a little more than that. A clock that is a hair fast makes
        // such a transition end at 300 ms, and not a frame later.
        let seconds = now_ms / 1e3 * (1.0 + f64::from(f32::EPSILON));
        (0..self.animations.passes_until(now_ms)).for_each(|_| self.restyle(seconds));
        // Here styles depend on sizes, so layout cannot wait.
        for _ in 0..MAX_CONTAINER_PASSES {
            if self.sheets.findings.queries.is_empty() || !self.settle_containers() {
                break;
            }
            self.restyle(seconds);
        }
        self.generation += 1;
        let notices = self.animations.advance(&self.doc, now_ms, changed);
        self.restyle_cancelled(&notices, now_ms);
        notices
    }

    /// Returns whether a container's answers have changed.
    fn settle_containers(&mut self) -> bool {
        if !self.boxes.has_had_containers {
            return false;
        }
        self.settle();
        std::mem::take(&mut self.sheets.has_stale_marks) && self.mark_containers()
    }

    fn restyle(&mut self, seconds: f64) {
        self.apply_changes();
        self.changed = false;
        if self.doc.try_root_element().is_some() {
            // Asking for the device is what hands a new viewport to Stylo.
            self.doc.stylist_device();
            self.doc.resolve_stylist(seconds);
        }
        self.requests.take();
        if self.doc.root_node().has_damaged_descendants() || self.boxes.viewport().is_none() {
            if self.sheets.findings.shows_counters {
                self.count();
            }
            Builder { doc: &self.doc, boxes: &mut self.boxes, images: &self.images, orphans: Vec::new() }.update();
            clear_damage(&mut self.doc);
            self.is_laid_out = false;
        }
    }

    /// Any change can renumber what follows it, so counters are worked out for the whole page.
    fn count(&mut self) {
        let counted = self.doc.try_root_element().map(counters::count).unwrap_or_default();
        let before = std::mem::take(&mut self.boxes.counted);
        for (&(node, origin), _) in counted.iter().filter(|(key, text)| before.get(*key) != Some(*text)) {
            self.boxes.outdate(node, origin);
            self.doc.get_node_mut(node).into_iter().for_each(|node| node.insert_damage(REBUILD));
        }
        self.boxes.counted = counted;
    }

    pub fn is_laid_out(&self) -> bool {
        self.is_laid_out
    }

    /// Lays out the boxes, if they have changed. Whatever reads a size or a place calls this first.
    pub fn settle(&mut self) {
        if !std::mem::replace(&mut self.is_laid_out, true) {
            let size = taffy::Size { width: self.viewport.width as f32, height: self.viewport.height as f32 };
            self.sheets.has_stale_marks |= self.boxes.lay_out(&self.doc, &mut self.fonts, size);
            self.clamp_scrolling();
            self.placer = Placer::default();
            debug_assert!(self.boxes.is_order_current());
        }
    }

    pub fn view(&mut self) -> View<'_> {
        self.settle();
        View {
            doc: &self.doc,
            boxes: &self.boxes,
            steps: self.boxes.paint_order(),
            placer: &mut self.placer,
            fonts: &mut self.fonts,
            images: &self.images,
            caret: self.caret,
            viewport: self.viewport,
            is_dark: self.is_dark,
        }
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
            self.restyle(now_ms / 1e3);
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
