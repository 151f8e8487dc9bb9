//! The embedded fonts and the app's own. No system font is used, so that text is the same on every machine.

use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use parley::fontique::{
    Blob, Collection, CollectionOptions, FamilyId, FontInfoOverride, GenericFamily, Script, SourceCache,
};
use parley::{FontContext, FontStyle, FontWeight, LayoutContext, TextWrapMode, WhiteSpaceCollapse};
use rustc_hash::FxHashMap;
use skrifa::MetadataProvider;
use skrifa::instance::{LocationRef, Size};
use style::properties::ComputedValues;
use url::Url;

use super::{Run, Shaped};
use crate::page::read_resource;
use crate::sandbox::Sandbox;

/// Each Liberation family, and the fonts whose metrics it has.
const STAND_INS: [(&str, [&str; 2]); 3] = [
    ("Liberation Sans", ["Arial", "Helvetica"]),
    ("Liberation Serif", ["Times New Roman", "Times"]),
    ("Liberation Mono", ["Courier New", "Courier"]),
];

/// A `@font-face` rule.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Face {
    pub family: String,
    pub sources: Vec<Url>,
    /// `None` for a range of weights, which the font's own axis serves.
    pub weight: Option<f32>,
    pub italic: bool,
    /// Empty for all characters.
    pub ranges: Vec<RangeInclusive<u32>>,
}

impl Face {
    fn covers(&self, character: char) -> bool {
        self.ranges.is_empty() || self.ranges.iter().any(|range| range.contains(&character.into()))
    }
}

/// The measures of a style's first font, in pixels.
#[derive(Debug, Clone, Copy, Default)]
pub struct FontMetrics {
    pub ascent: f32,
    pub descent: f32,
    pub leading: f32,
    pub x_height: f32,
    pub average_width: f32,
    pub max_width: f32,
}

pub struct Fonts {
    pub context: FontContext,
    pub layouts: LayoutContext<u32>,
    sandbox: Rc<Sandbox>,
    declared: Vec<Face>,
    /// Faces for other scripts than Latin, which are read once some text needs them.
    waiting: Vec<Face>,
    /// Parley takes one face from each family. So each further subset is a family, listed here under its own.
    pub(super) subsets: FxHashMap<String, Vec<String>>,
    /// At a size of 1 px, by the font's description.
    metrics: FxHashMap<String, FontMetrics>,
}

fn register(collection: &mut Collection, faces: &[&'static [u8]], name: Option<&str>) -> Vec<FamilyId> {
    let naming = FontInfoOverride { family_name: name, ..FontInfoOverride::default() };
    let mut add = |face: &&'static [u8]| collection.register_fonts(Blob::new(Arc::new(*face)), Some(naming));
    let mut families: Vec<FamilyId> = faces.iter().flat_map(&mut add).map(|(family, _)| family).collect();
    families.dedup();
    families
}

fn liberation(family: &str) -> Vec<&'static [u8]> {
    let faces = oxml_layout::bundled_fonts::bundled_font_data().into_iter();
    faces.filter(|(name, _)| *name == family).map(|(_, bytes)| bytes).collect()
}

fn embedded() -> Collection {
    use GenericFamily::*;
    use dejavu::{sans, sans_mono as mono, serif};

    let mut collection = Collection::new(CollectionOptions { shared: false, system_fonts: false });
    let mut add = |faces: &[&'static [u8]]| register(&mut collection, faces, None);
    let sans = add(&[sans::regular(), sans::bold(), sans::oblique(), sans::bold_oblique()]);
    let mono = add(&[mono::regular(), mono::bold(), mono::oblique(), mono::bold_oblique()]);
    add(&[serif::regular(), serif::bold(), serif::italic(), serif::bold_italic()]);
    let emoji = add(&[epaint_default_fonts::NOTO_EMOJI_REGULAR]);
    for (family, names) in STAND_INS {
        let faces = liberation(family);
        for name in names.into_iter().chain([family]) {
            register(&mut collection, &faces, Some(name));
        }
    }
    // It is also the font of a page that names none, and in every browser that is Times.
    let serif = Vec::from_iter(collection.family_id("Liberation Serif"));
    for generic in GenericFamily::all() {
        let families = match generic {
            Monospace | UiMonospace => &mono,
            Serif | UiSerif => &serif,
            Emoji => &emoji,
            _ => &sans,
        };
        collection.set_generic_families(*generic, families.iter().copied());
    }
    // The fallback for Han is tried last for every script, so it serves as the fallback for all of them.
    collection.set_fallbacks(Script::from_bytes(*b"Hani"), sans.into_iter().chain(emoji));
    collection
}

static EMBEDDED: LazyLock<Collection> = LazyLock::new(embedded);

impl Fonts {
    #[cfg(feature = "automation")]
    pub fn warm_up() {
        LazyLock::force(&EMBEDDED);
    }

    pub fn new(sandbox: Rc<Sandbox>) -> Self {
        let mut collection = EMBEDDED.clone();
        // Stylo measures `ch` and `ex` in a copy, which has to see the faces that are added later.
        collection.make_shared();
        Self {
            context: FontContext { collection, source_cache: SourceCache::new_shared() },
            layouts: LayoutContext::new(),
            sandbox,
            declared: Vec::new(),
            waiting: Vec::new(),
            subsets: FxHashMap::default(),
            metrics: FxHashMap::default(),
        }
    }

    /// The embedded fonts, for the text of SVG files.
    pub fn database() -> usvg::fontdb::Database {
        let mut database = usvg::fontdb::Database::new();
        let faces = STAND_INS.into_iter().flat_map(|(family, _)| liberation(family));
        for face in faces.chain([dejavu::sans::regular(), dejavu::sans::bold()]) {
            database.load_font_source(usvg::fontdb::Source::Binary(Arc::new(face)));
        }
        // An unknown family falls back to the serif one, and most that files name have no serifs.
        database.set_serif_family("Liberation Sans");
        database.set_sans_serif_family("DejaVu Sans");
        database.set_monospace_family("Liberation Mono");
        database
    }

    /// Returns whether the face is new, so that text has to be shaped again.
    pub fn declare(&mut self, face: Face) -> bool {
        if self.declared.contains(&face) {
            return false;
        }
        self.declared.push(face.clone());
        match face.covers('a') {
            true => self.load(&face, &face.family),
            false => self.waiting.push(face),
        }
        true
    }

    fn load(&mut self, face: &Face, name: &str) {
        let Some(bytes) = face.sources.iter().find_map(|url| read_resource(&self.sandbox, url)) else { return };
        let description = FontInfoOverride {
            family_name: Some(name),
            weight: face.weight.map(FontWeight::new),
            style: Some(if face.italic { FontStyle::Italic } else { FontStyle::Normal }),
            ..FontInfoOverride::default()
        };
        let font = blitz_dom::decode_font_bytes(&bytes).into_owned();
        self.context.collection.register_fonts(Blob::new(Arc::new(font)), Some(description));
        self.metrics.clear();
    }

    /// Reads the subsets that a text needs.
    pub fn prepare(&mut self, text: &str) {
        if self.waiting.is_empty() || text.is_ascii() {
            return;
        }
        let needed: Vec<Face> = self.waiting.extract_if(.., |face| text.chars().any(|c| face.covers(c))).collect();
        for face in needed {
            let name = format!("{} {:?}", face.family, face.ranges);
            self.load(&face, &name);
            let names = self.subsets.entry(face.family.to_lowercase()).or_default();
            if !names.contains(&name) {
                names.push(name);
            }
        }
    }

    /// Shapes text of one style as it is written, and breaks it only at its line feeds.
    pub fn shape(&mut self, text: &str, style: &ComputedValues, wraps: bool) -> Shaped {
        self.prepare(text);
        let mut root = self.text_style(style);
        root.white_space_collapse = WhiteSpaceCollapse::Preserve;
        root.text_wrap_mode = if wraps { root.text_wrap_mode } else { TextWrapMode::NoWrap };
        let mut builder = self.layouts.tree_builder(&mut self.context, 1.0, true, &root);
        builder.set_base_direction(super::direction(style));
        // A space has the tab's length in bytes, by which a caret is placed.
        builder.push_text(&text.replace('\t', " "));
        let (mut shaped, _) = builder.build();
        shaped.break_all_lines(None);
        shaped
    }

    pub fn metrics(&mut self, style: &ComputedValues) -> FontMetrics {
        let font = style.get_font();
        let key = format!("{:?} {:?} {:?}", font.font_family.families, font.font_weight, font.font_style);
        let size = font.font_size.used_size.0.px();
        if size <= 0.0 {
            return FontMetrics::default();
        }
        let unit = self.metrics.get(&key).copied().unwrap_or_else(|| {
            let runs = Run::all(&self.shape(" ", style, false));
            let unit = runs.first().and_then(unit_metrics).unwrap_or_default();
            self.metrics.insert(key, unit);
            unit
        });
        FontMetrics {
            ascent: (unit.ascent * size).round(),
            descent: (unit.descent * size).round(),
            leading: (unit.leading * size).round(),
            x_height: unit.x_height * size,
            average_width: unit.average_width * size,
            max_width: unit.max_width * size,
        }
    }
}

fn unit_metrics(run: &Run) -> Option<FontMetrics> {
    let font = skrifa::FontRef::from_index(run.font.data.data(), run.font.index).ok()?;
    let metrics = font.metrics(Size::new(1.0), LocationRef::default());
    Some(FontMetrics {
        ascent: metrics.ascent,
        descent: -metrics.descent,
        leading: metrics.leading,
        x_height: metrics.x_height.unwrap_or(0.55),
        average_width: metrics.average_width.unwrap_or(0.5),
        max_width: metrics.bounds.map_or(1.0, |bounds| bounds.x_max - bounds.x_min),
    })
}
