//! Reads images, fonts and imported sheets from the app's files.

use std::cell::{OnceCell, RefCell};
use std::io::Cursor;
use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};

use blitz_dom::Node;
use blitz_traits::net::{NetHandler, NetProvider, Request};
use peniko::{Blob, ImageAlphaType, ImageData, ImageFormat};
use rustc_hash::FxHashMap;
use timetrial::{note, text};
use url::Url;

use super::Page;
use super::gaps::rewrite;
use super::gaps::scopes::Scope;
use crate::layout::style::attribute;
use crate::sandbox::{ORIGIN, Sandbox};
use crate::text::Fonts;

type Waiting = Vec<(Url, Box<dyn NetHandler>)>;

/// Blitz's requests. Only those for imported sheets are answered, since images and fonts are read here.
#[derive(Default)]
pub(super) struct Requests(Mutex<Waiting>);

impl Requests {
    pub fn take(&self) -> Waiting {
        std::mem::take(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl NetProvider for Requests {
    fn fetch(&self, _document: usize, request: Request, handler: Box<dyn NetHandler>) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push((request.url, handler));
    }
}

fn refuse(url: &Url, why: &str) {
    note!("warning: {} was not loaded: {why}", text::truncate(url.as_str(), 200));
}

pub fn read_resource(sandbox: &Sandbox, url: &Url) -> Option<Vec<u8>> {
    let bytes = sandbox.read(url);
    if bytes.is_none() {
        refuse(url, "it is not one of the app's files");
    }
    bytes
}

impl Page {
    pub(super) fn serve_imports(&mut self, mut imports: Waiting) {
        // What is asked for from here on, beside further imports, is fonts.
        self.requests.take();
        while let Some((url, handler)) = imports.pop() {
            let Some(bytes) = read_resource(&self.sandbox, &url) else { continue };
            let css =
                rewrite::sheet(&String::from_utf8_lossy(&bytes), &url, Scope::Everything, &mut self.sheets.findings);
            handler.bytes(url.to_string(), css.into_bytes().into());
            imports.extend(self.requests.take().into_iter().filter(|(url, _)| url.path().ends_with(".css")));
            self.doc.handle_messages();
        }
    }
}

/// What an image says of its own size.
#[derive(Debug, Clone, Copy, Default)]
pub struct NaturalSize {
    pub width: Option<f32>,
    pub height: Option<f32>,
    pub ratio: Option<f32>,
}

impl NaturalSize {
    pub fn of(width: f32, height: f32) -> Self {
        Self { width: Some(width), height: Some(height), ratio: Some(width / height) }
    }
}

pub enum Pixels {
    Raster(ImageData),
    /// With whether it keeps its proportions in a box of others.
    Vector(Box<usvg::Tree>, bool),
}

pub struct Image {
    pub natural: NaturalSize,
    bytes: Vec<u8>,
    /// Most images are laid out and never drawn.
    pixels: OnceCell<Option<Pixels>>,
}

fn parse_svg(bytes: &[u8]) -> Option<roxmltree::Document<'_>> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(str::from_utf8(bytes).ok()?, options).ok()?;
    document.root_element().has_tag_name("svg").then_some(document)
}

fn natural_size(bytes: &[u8]) -> Option<NaturalSize> {
    match image::ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok()?.into_dimensions() {
        Ok((width, height)) => Some(NaturalSize::of(width as f32, height as f32)),
        Err(_) => parse_svg(bytes).map(|svg| crate::svg::natural_size(|name| svg.root_element().attribute(name))),
    }
}

/// The natural width and height of a bitmap or an SVG.
pub fn image_size(bytes: &[u8]) -> Option<[f64; 2]> {
    natural_size(bytes).map(|size| [size.width.unwrap_or(300.0).into(), size.height.unwrap_or(150.0).into()])
}

impl Pixels {
    pub fn raster(bytes: &[u8]) -> Option<ImageData> {
        let image = image::load_from_memory(bytes).ok()?.into_rgba8();
        let ((width, height), data) = (image.dimensions(), Blob::new(Arc::new(image.into_raw())));
        Some(ImageData { data, format: ImageFormat::Rgba8, alpha_type: ImageAlphaType::Alpha, width, height })
    }

    /// As in browsers, an SVG gets no file that it names.
    pub fn vector(text: &str) -> Option<usvg::Tree> {
        let mut options = usvg::Options::default();
        options.image_href_resolver.resolve_string = Box::new(|_, _| None);
        if text.contains("<text") {
            options.fontdb = Arc::new(Fonts::database());
        }
        usvg::Tree::from_str(text, &options).ok()
    }
}

impl Image {
    /// What a script has drawn on a canvas, as an SVG file.
    pub fn drawn(svg: &str, natural: NaturalSize) -> Self {
        Self { natural, bytes: svg.into(), pixels: OnceCell::new() }
    }

    /// `None` if the file is damaged.
    pub fn pixels(&self) -> Option<&Pixels> {
        let decode = || match parse_svg(&self.bytes) {
            None => Pixels::raster(&self.bytes).map(Pixels::Raster),
            Some(svg) => {
                let root = svg.root_element();
                let keeps_shape =
                    root.has_attribute("viewBox") && root.attribute("preserveAspectRatio") != Some("none");
                Some(Pixels::Vector(Box::new(Pixels::vector(svg.input_text())?), keeps_shape))
            }
        };
        self.pixels.get_or_init(decode).as_ref()
    }

    pub fn to_data_url(&self) -> String {
        self.bytes.iter().fold("data:text/plain,".to_owned(), |url, byte| url + &format!("%{byte:02x}"))
    }
}

/// The images that the page has used, by address. `None` for one that could not be read.
pub struct Images {
    sandbox: Rc<Sandbox>,
    known: RefCell<FxHashMap<Url, Option<Rc<Image>>>>,
}

impl Images {
    pub(super) fn new(sandbox: Rc<Sandbox>) -> Self {
        Self { sandbox, known: RefCell::default() }
    }

    pub(super) fn clear(&self) {
        self.known.borrow_mut().clear();
    }

    pub fn at(&self, address: &str) -> Option<Rc<Image>> {
        let url = Url::parse(ORIGIN).ok()?.join(address).ok().filter(|_| !address.trim().is_empty())?;
        let read = |url: &Url| {
            let bytes = read_resource(&self.sandbox, url)?;
            let natural = natural_size(&bytes);
            if natural.is_none() {
                refuse(url, "it is no PNG, JPEG, GIF, WebP or plain SVG");
            }
            Some(Rc::new(Image { natural: natural?, bytes, pixels: OnceCell::new() }))
        };
        self.known.borrow_mut().entry(url).or_insert_with_key(read).clone()
    }

    pub fn of_element(&self, node: &Node) -> Option<Rc<Image>> {
        let first_of_set = || Some(attribute(node, "srcset")?.split_ascii_whitespace().next()?.trim_end_matches(','));
        self.at(attribute(node, "src").or_else(first_of_set)?)
    }
}
