//! From a page to pixels.

#[cfg(feature = "gpu")]
mod gpu;
mod paint;
mod picture;
mod shadow;

use std::collections::BTreeSet;

use anyrender::{ImageRenderer, PaintScene};
use anyrender_vello_cpu::VelloCpuImageRenderer;
use kurbo::Affine;
use serde::{Deserialize, Serialize};

pub use picture::Picture;

use crate::monitor::{Monitor, span};
use crate::page::Page;

/// Which renderer draws.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
pub enum AdapterChoice {
    /// Vello's CPU renderer: the same pixels everywhere
    #[default]
    Cpu,
    /// Vello on a physical GPU
    Gpu,
    /// Vello on a GPU that is emulated in software, such as lavapipe
    SoftwareGpu,
}

/// The renderer that was used.
#[cfg_attr(not(feature = "automation"), allow(dead_code, reason = "only reports name it"))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Adapter {
    pub name: String,
    pub backend: String,
    pub device_type: String,
    pub timestamp_queries: bool,
}

/// Work on the GPU, by its own clock. `start_ms` counts from the frame's first pass.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct GpuPass {
    pub name: String,
    pub start_ms: f64,
    pub duration_ms: f64,
    pub pixels: u64,
}

enum Backend {
    /// Made at the first use, when the size is known.
    Cpu(Option<Box<VelloCpuImageRenderer>>),
    #[cfg(feature = "gpu")]
    Gpu(Box<gpu::Renderer>),
}

/// What a render did beside drawing.
#[derive(Debug, Default)]
pub struct Rendered {
    #[cfg_attr(not(feature = "automation"), allow(dead_code, reason = "only reports read it"))]
    pub gpu_passes: Option<Vec<GpuPass>>,
}

pub struct Surface {
    backend: Backend,
    picture: Picture,
    /// The layout that the picture shows.
    shown: Option<u64>,
    /// The names of what the picture lacks, and of what any picture has lacked.
    undrawn: BTreeSet<String>,
    named: BTreeSet<String>,
}

impl Surface {
    pub fn new(choice: AdapterChoice) -> Result<Self, String> {
        let backend = match choice {
            AdapterChoice::Cpu => Backend::Cpu(None),
            #[cfg(feature = "gpu")]
            _ => Backend::Gpu(Box::new(gpu::Renderer::new(choice == AdapterChoice::SoftwareGpu)?)),
            #[cfg(not(feature = "gpu"))]
            _ => return Err("this build has no GPU renderer. Build timetrial-ui with `--features gpu`".to_owned()),
        };
        Ok(Self { backend, picture: Picture::default(), shown: None, undrawn: BTreeSet::new(), named: BTreeSet::new() })
    }

    /// `None` until something has been drawn.
    #[cfg(feature = "automation")]
    pub fn adapter(&self) -> Option<Adapter> {
        self.shown.map(|_| match &self.backend {
            Backend::Cpu(_) => Adapter {
                name: "Vello CPU".to_owned(),
                backend: "cpu".to_owned(),
                device_type: "Cpu".to_owned(),
                timestamp_queries: false,
            },
            #[cfg(feature = "gpu")]
            Backend::Gpu(renderer) => renderer.adapter(),
        })
    }

    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// What the picture should show, and does not.
    #[cfg(feature = "automation")]
    pub fn undrawn(&self) -> Vec<&str> {
        self.undrawn.iter().map(String::as_str).collect()
    }

    /// Gives the surface a size in device pixels.
    pub fn fit(&mut self, (width, height): (u32, u32)) {
        if (self.picture.width, self.picture.height) == (width, height) {
            return;
        }
        self.picture = Picture::blank(width, height);
        self.shown = self.shown.and(Some(0));
        match &mut self.backend {
            Backend::Cpu(Some(renderer)) => renderer.resize(width, height),
            Backend::Cpu(none) => *none = Some(Box::new(VelloCpuImageRenderer::new(width, height))),
            #[cfg(feature = "gpu")]
            Backend::Gpu(renderer) => renderer.resize(width, height),
        }
    }

    /// Draws the page as it was last laid out. `None` if the picture already shows that.
    pub fn render(&mut self, page: &mut Page, monitor: &dyn Monitor) -> Result<Option<Rendered>, String> {
        if self.shown == Some(page.generation()) {
            return Ok(None);
        }
        if self.shown.is_none() {
            span(monitor, "render.adapter_init", || self.fit(page.viewport().physical()));
        }
        self.fit(page.viewport().physical());
        self.shown = Some(page.generation());
        if !page.is_laid_out() {
            span(monitor, "layout.compute", || page.settle());
        }
        let paint::Painting { scene, undrawn } = span(monitor, "paint.generate", || paint::paint(page.view()));
        for name in undrawn.iter().filter(|name| self.named.insert((*name).clone())) {
            monitor.warn(&format!("pictures leave out {name}, which the host does not draw"));
        }
        self.undrawn = undrawn;
        let pixels = &mut self.picture.rgba;
        Ok(Some(match &mut self.backend {
            Backend::Cpu(renderer) => {
                let renderer = renderer.as_mut().ok_or("the surface has no size")?;
                renderer.reset();
                span(monitor, "render.submit_cpu", || {
                    renderer.render(|target| target.append_scene(scene, Affine::IDENTITY), pixels)
                });
                Rendered::default()
            }
            #[cfg(feature = "gpu")]
            Backend::Gpu(renderer) => renderer.render(scene, pixels, monitor)?,
        }))
    }
}
