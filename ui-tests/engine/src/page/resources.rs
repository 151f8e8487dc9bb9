//! Answers Blitz's requests for images, fonts and imported sheets from the app's files, before each layout ends.

use std::io::Cursor;
use std::sync::{Mutex, PoisonError};

use blitz_traits::net::{NetHandler, NetProvider, Request};
use timetrial::{note, text};
use url::Url;

use super::Page;

/// Requests that have not been answered. They are made while Blitz holds its locks, so they have to wait.
#[derive(Default)]
pub(super) struct Requests(Mutex<Vec<(Url, Box<dyn NetHandler>)>>);

impl NetProvider for Requests {
    fn fetch(&self, _document: usize, request: Request, handler: Box<dyn NetHandler>) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push((request.url, handler));
    }
}

/// Whether a reference inside an SVG names no file.
pub(super) fn is_embedded(href: &str) -> bool {
    href.starts_with('#') || data_url::DataUrl::process(href).is_ok()
}

fn parse_xml(bytes: &[u8]) -> Option<roxmltree::Document<'_>> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    roxmltree::Document::parse_with_options(str::from_utf8(bytes).ok()?, options).ok()
}

/// Whether the SVG renderer might open a file of its own choosing for these bytes. Compressed ones cannot be checked.
fn could_open_files(bytes: &[u8]) -> bool {
    let is_image = |node: &roxmltree::Node| matches!(node.tag_name().name(), "image" | "feImage");
    let names_file = |node: roxmltree::Node| node.attributes().any(|a| a.name() == "href" && !is_embedded(a.value()));
    bytes.starts_with(&[0x1f, 0x8b])
        || parse_xml(bytes).is_some_and(|svg| svg.descendants().filter(is_image).any(names_file))
}

/// The natural width and height of a bitmap or an SVG.
pub fn image_size(bytes: &[u8]) -> Option<[f64; 2]> {
    if let Ok((width, height)) =
        image::ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok()?.into_dimensions()
    {
        return Some([width.into(), height.into()]);
    }
    let svg = parse_xml(bytes).filter(|svg| svg.root_element().has_tag_name("svg"))?;
    let length = |name| svg.root_element().attribute(name)?.trim_end_matches("px").parse().ok();
    Some([length("width").unwrap_or(300.0), length("height").unwrap_or(150.0)])
}

impl Page {
    /// Returns whether there was a request.
    pub(super) fn serve_requests(&mut self) -> bool {
        let mut served = false;
        loop {
            let requests = std::mem::take(&mut *self.requests.0.lock().unwrap_or_else(PoisonError::into_inner));
            if requests.is_empty() {
                return served;
            }
            served = true;
            for (url, handler) in requests {
                let refuse = |why: &str| note!("warning: {} was not loaded: {why}", text::truncate(url.as_str(), 200));
                match self.sandbox.read(&url) {
                    None => refuse("it is not one of the app's files"),
                    Some(bytes) if could_open_files(&bytes) => refuse("an SVG must be plain and refer to no file"),
                    Some(bytes) => handler.bytes(url.to_string(), bytes.into()),
                }
            }
            self.doc.handle_messages();
        }
    }
}
