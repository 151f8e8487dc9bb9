//! Vello on wgpu, with timestamps from the GPU's own clock where the adapter has them.

use anyrender_vello::VelloScenePainter;
use vello::wgpu::{self, BufferUsages, DeviceType, Features, TextureUsages};

use super::{Adapter, GpuPass, Rendered};
use crate::monitor::{Monitor, span};

const TIMESTAMPS: Features = Features::TIMESTAMP_QUERY.union(Features::TIMESTAMP_QUERY_INSIDE_ENCODERS);
/// Vello submits its passes itself, so they are timed as one.
const PASSES: [&str; 2] = ["vello", "readback"];
const STAMPS: u32 = PASSES.len() as u32 + 1;
const STAMP_BYTES: u64 = STAMPS as u64 * 8;

struct Target {
    texture: wgpu::Texture,
    readback: wgpu::Buffer,
}

struct Timer {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readback: wgpu::Buffer,
}

pub struct Renderer {
    info: wgpu::AdapterInfo,
    device: wgpu::Device,
    queue: wgpu::Queue,
    vello: vello::Renderer,
    scene: vello::Scene,
    target: Target,
    timer: Option<Timer>,
}

fn choose(software: bool) -> Result<wgpu::Adapter, String> {
    let backends = wgpu::Backends::PRIMARY;
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends,
        flags: wgpu::InstanceFlags::empty(),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let all = pollster::block_on(instance.enumerate_adapters(backends));
    let (emulated, mut physical): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|each| each.get_info().device_type == DeviceType::Cpu);
    physical.sort_by_key(|each| each.get_info().device_type != DeviceType::DiscreteGpu);
    match (software, emulated.first(), physical.first()) {
        (true, Some(adapter), _) | (false, _, Some(adapter)) => Ok(adapter.clone()),
        (true, None, _) => Err("there is no software GPU. Debian's mesa-vulkan-drivers has one, lavapipe".to_owned()),
        (false, None, None) => Err("there is no GPU with a Vulkan, Metal or Direct3D 12 driver".to_owned()),
        (false, Some(adapter), None) => Err(format!(
            "there is no physical GPU. `--adapter software-gpu` uses {}, which is emulated and slow",
            adapter.get_info().name
        )),
    }
}

fn buffer(device: &wgpu::Device, size: u64, usage: BufferUsages) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
}

fn row_bytes(width: u32) -> u32 {
    (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

impl Target {
    fn new(device: &wgpu::Device, width: u32, height: u32) -> Self {
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        let size = u64::from(row_bytes(width)) * u64::from(height);
        Self { texture, readback: buffer(device, size, BufferUsages::MAP_READ | BufferUsages::COPY_DST) }
    }
}

impl Renderer {
    pub fn new(software: bool) -> Result<Self, String> {
        let adapter = choose(software)?;
        let (info, timed) = (adapter.get_info(), adapter.features().contains(TIMESTAMPS));
        let failed = |cause: &dyn std::fmt::Display| format!("cannot use {}: {cause}", info.name);
        let required_features = if timed { TIMESTAMPS } else { Features::empty() };
        let wanted =
            wgpu::DeviceDescriptor { required_features, required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted)).map_err(|cause| failed(&cause))?;
        let options =
            vello::RendererOptions { antialiasing_support: vello::AaSupport::area_only(), ..Default::default() };
        let vello = vello::Renderer::new(&device, options).map_err(|cause| failed(&cause))?;
        let timer = timed.then(|| Timer {
            queries: device.create_query_set(&wgpu::QuerySetDescriptor {
                label: None,
                ty: wgpu::QueryType::Timestamp,
                count: STAMPS,
            }),
            resolved: buffer(&device, STAMP_BYTES, BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC),
            readback: buffer(&device, STAMP_BYTES, BufferUsages::MAP_READ | BufferUsages::COPY_DST),
        });
        Ok(Self { target: Target::new(&device, 1, 1), scene: vello::Scene::new(), info, device, queue, vello, timer })
    }

    pub fn adapter(&self) -> Adapter {
        Adapter {
            name: self.info.name.clone(),
            backend: self.info.backend.to_string(),
            device_type: format!("{:?}", self.info.device_type),
            timestamp_queries: self.timer.is_some(),
        }
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        self.target = Target::new(&self.device, width, height);
    }

    /// Starts a list of commands with a timestamp.
    fn commands(&self, stamp: u32) -> wgpu::CommandEncoder {
        let mut encoder = self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        if let Some(timer) = &self.timer {
            encoder.write_timestamp(&timer.queries, stamp);
        }
        encoder
    }

    fn submit(&mut self) -> Result<(), String> {
        let texture = &self.target.texture;
        let (width, height, view) = (texture.width(), texture.height(), texture.create_view(&Default::default()));
        let params = vello::RenderParams {
            base_color: peniko::Color::WHITE,
            width,
            height,
            antialiasing_method: vello::AaConfig::Area,
        };
        self.queue.submit([self.commands(0).finish()]);
        let drawn = self.vello.render_to_texture(&self.device, &self.queue, &self.scene, &view, &params);
        drawn.map_err(|cause| format!("the GPU could not draw: {cause}"))?;

        let mut copy = self.commands(1);
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(row_bytes(width)), rows_per_image: None };
        copy.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &self.target.readback, layout },
            texture.size(),
        );
        let mut last = self.commands(2);
        if let Some(timer) = &self.timer {
            last.resolve_query_set(&timer.queries, 0..STAMPS, &timer.resolved, 0);
            last.copy_buffer_to_buffer(&timer.resolved, 0, &timer.readback, 0, STAMP_BYTES);
        }
        self.queue.submit([copy.finish(), last.finish()]);
        Ok(())
    }

    /// Waits for the GPU, and reads a buffer.
    fn read<T>(&self, buffer: &wgpu::Buffer, take: impl FnOnce(&[u8]) -> T) -> Result<T, String> {
        let failed = |cause: &dyn std::fmt::Display| format!("cannot read from the GPU: {cause}");
        buffer.slice(..).map_async(wgpu::MapMode::Read, drop);
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|cause| failed(&cause))?;
        let value = take(&buffer.slice(..).get_mapped_range().map_err(|cause| failed(&cause))?);
        buffer.unmap();
        Ok(value)
    }

    fn passes(&self, stamps: &[u8]) -> Vec<GpuPass> {
        let ticks: Vec<u64> = stamps.as_chunks().0.iter().map(|bytes| u64::from_le_bytes(*bytes)).collect();
        let ms =
            |from: u64, to: u64| to.saturating_sub(from) as f64 * f64::from(self.queue.get_timestamp_period()) / 1e6;
        let pixels = u64::from(self.target.texture.width()) * u64::from(self.target.texture.height());
        let pass = |(name, span): (&&str, &[u64])| GpuPass {
            name: (*name).to_owned(),
            start_ms: ms(ticks[0], span[0]),
            duration_ms: ms(span[0], span[1]),
            pixels,
        };
        PASSES.iter().zip(ticks.windows(2)).map(pass).collect()
    }

    pub fn render(
        &mut self,
        scene: anyrender::Scene,
        pixels: &mut [u8],
        monitor: &dyn Monitor,
    ) -> Result<Rendered, String> {
        self.scene.reset();
        anyrender::PaintScene::append_scene(
            &mut VelloScenePainter::new(&mut self.scene),
            scene,
            kurbo::Affine::IDENTITY,
        );
        span(monitor, "render.submit_cpu", || self.submit())?;
        span(monitor, "render.readback_wait", || {
            let width = self.target.texture.width();
            self.read(&self.target.readback, |padded| {
                for (row, source) in pixels.chunks_mut(width as usize * 4).zip(padded.chunks(row_bytes(width) as usize))
                {
                    row.copy_from_slice(&source[..row.len()]);
                }
            })?;
            let passes = |timer: &Timer| self.read(&timer.readback, |stamps| self.passes(stamps));
            Ok(Rendered { gpu_passes: self.timer.as_ref().map(passes).transpose()? })
        })
    }
}
