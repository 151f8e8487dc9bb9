//! Pixels in memory.

/// Opaque RGBA pixels, row by row.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

impl Picture {
    pub fn blank(width: u32, height: u32) -> Self {
        Self { width, height, rgba: vec![0; width as usize * height as usize * 4] }
    }
}

#[cfg(feature = "automation")]
impl Picture {
    pub fn is_one_colour(&self) -> bool {
        self.rgba.get(4..).is_none_or(|shifted| self.rgba.starts_with(shifted))
    }

    pub fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        // Choosing a filter for each row takes longer than all the rest, and gains little on flat colour.
        encoder.set_filter(png::Filter::Up);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.rgba)?;
        writer.finish()?;
        Ok(bytes)
    }

    pub fn from_png(bytes: &[u8]) -> image::ImageResult<Self> {
        let image = image::load_from_memory_with_format(bytes, image::ImageFormat::Png)?.into_rgba8();
        Ok(Self { width: image.width(), height: image.height(), rgba: image.into_raw() })
    }
}
