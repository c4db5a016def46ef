//! Pictures made of pixels, which `tiny-skia` draws on.

use tacit_core::gaze::Screen;
use tiny_skia::{ColorU8, FilterQuality, Paint, Pixmap, PixmapPaint, Transform};

/// Red, green, blue and opacity.
pub(super) type Colour = [u8; 4];

pub(super) const PAPER: Colour = [246, 245, 242, 255];

/// The screen's pixels, scaled down if a side is over `max_side`.
pub(super) fn fitted(screen: Screen, max_side: u32) -> [u32; 2] {
    let [width, height] = screen.size_px();
    let scale = (f64::from(max_side) / f64::from(width.max(height))).min(1.0);
    [width, height].map(|side| (f64::from(side) * scale).round().max(1.0) as u32)
}

/// A picture of these `colours`, by rows.
pub(super) fn picture([width, height]: [u32; 2], colours: impl Iterator<Item = Colour>) -> Pixmap {
    let mut picture =
        Pixmap::new(width, height).expect("sizes are checked to be above 0 and small");
    for (pixel, [red, green, blue, alpha]) in picture.pixels_mut().iter_mut().zip(colours) {
        *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    }
    picture
}

/// Lays `picture` over `canvas`, stretched to fit.
pub(super) fn cover(canvas: &mut Pixmap, picture: &Pixmap) {
    let across = canvas.width() as f32 / picture.width() as f32;
    let stretch = Transform::from_scale(across, canvas.height() as f32 / picture.height() as f32);
    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
    canvas.draw_pixmap(0, 0, picture.as_ref(), &paint, stretch, None);
}

pub(super) fn paint([red, green, blue, alpha]: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

/// The colour at `share` of the way along some evenly spaced ones.
pub(super) fn blend(scale: &[Colour], share: f64) -> Colour {
    let along = share.clamp(0.0, 1.0) * (scale.len() - 1) as f64;
    let before = (along as usize).min(scale.len() - 2);
    std::array::from_fn(|channel| {
        let [from, to] = [before, before + 1].map(|stop| f64::from(scale[stop][channel]));
        (from + (to - from) * (along - before as f64)).round() as u8
    })
}

pub(super) fn to_png(picture: Pixmap) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    // By this mark a later plot may replace the file, as it may not a screenshot.
    encoder.add_text_chunk("Software".into(), "Tacit".into())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&picture.take_demultiplied())?;
    writer.finish()?;
    Ok(bytes)
}
