//! The screenshot under a plot.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use imagesize::ImageType;
use png::{Decoder, Transformations};
use tiny_skia::Pixmap;

use super::{PlotError, raster};

const MAX_FILE_BYTES: u64 = 64 << 20;
const MAX_PIXELS: u64 = 64 << 20;

/// A picture of what was on the screen.
pub struct Background {
    path: PathBuf,
    pub(super) bytes: Vec<u8>,
    pub(super) media_type: &'static str,
    size_px: [u32; 2],
}

impl Background {
    /// Reads a PNG, JPEG, GIF or WebP file of at most 64 MiB.
    pub fn read(path: &Path) -> Result<Self, PlotError> {
        let bytes = tacit_files::read_bytes(path, MAX_FILE_BYTES)?;
        let refused = || PlotError::NotAPicture(path.into());
        let media_type = match imagesize::image_type(&bytes) {
            Ok(ImageType::Png) => "image/png",
            Ok(ImageType::Jpeg) => "image/jpeg",
            Ok(ImageType::Gif) => "image/gif",
            Ok(ImageType::Webp) => "image/webp",
            _ => return Err(refused()),
        };
        let size =
            imagesize::blob_size(&bytes).ok().filter(|size| size.width > 0 && size.height > 0);
        let size = size.ok_or_else(refused)?;
        Ok(Self {
            path: path.into(),
            bytes,
            media_type,
            size_px: [size.width as u32, size.height as u32],
        })
    }

    pub fn size_px(&self) -> [u32; 2] {
        self.size_px
    }

    pub(super) fn decode(&self) -> Result<Pixmap, PlotError> {
        let failed = |cause: String| PlotError::Undecodable { path: self.path.clone(), cause };
        if u64::from(self.size_px[0]) * u64::from(self.size_px[1]) > MAX_PIXELS {
            return Err(failed("it has more than 64 million pixels".into()));
        }
        let mut decoder = Decoder::new(Cursor::new(&self.bytes));
        decoder.set_transformations(Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().map_err(|error| failed(error.to_string()))?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut samples).map_err(|error| failed(error.to_string()))?;
        let pixels =
            samples[..frame.buffer_size()].chunks_exact(frame.color_type.samples()).map(|pixel| {
                match *pixel {
                    [red, green, blue, alpha] => [red, green, blue, alpha],
                    [red, green, blue] => [red, green, blue, 255],
                    [grey, alpha] => [grey, grey, grey, alpha],
                    _ => [pixel[0], pixel[0], pixel[0], 255],
                }
            });
        Ok(raster::picture([frame.width, frame.height], pixels))
    }
}
