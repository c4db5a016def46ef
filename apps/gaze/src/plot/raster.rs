//! A grid of pixels, and the few things that are drawn on one.

use tacit_core::gaze::Screen;

use super::PlotError;

pub(super) const PAPER: [u8; 4] = [246, 245, 242, 255];
const LONGEST_SIDE: u32 = 4096;

pub(super) struct Raster {
    pub(super) size: [usize; 2],
    /// Red, green, blue and opacity, by rows.
    pub(super) pixels: Vec<[u8; 4]>,
}

/// The screen's pixels, scaled down if a side is over `longest`.
pub(super) fn fitted(screen: Screen, longest: u32) -> [usize; 2] {
    let [width, height] = screen.size_px();
    let scale = (f64::from(longest) / f64::from(width.max(height))).min(1.0);
    [width, height].map(|side| (f64::from(side) * scale).round().max(1.0) as usize)
}

impl Raster {
    pub(super) fn paper(screen: Screen) -> Self {
        let size = fitted(screen, LONGEST_SIDE);
        Self { size, pixels: vec![PAPER; size[0] * size[1]] }
    }

    /// Lays `other` over this, stretched to fit.
    pub(super) fn cover(&mut self, other: &Raster) {
        let neighbours = |axis: usize, at: usize| {
            let from = ((at as f64 + 0.5) * other.size[axis] as f64 / self.size[axis] as f64 - 0.5)
                .max(0.0);
            (
                from as usize,
                (from as usize + 1).min(other.size[axis] - 1),
                (from.fract() * 256.0) as u32,
            )
        };
        let columns: Vec<_> = (0..self.size[0]).map(|x| neighbours(0, x)).collect();
        let rows: Vec<_> = (0..self.size[1]).map(|y| neighbours(1, y)).collect();
        for (pixels, (top, bottom, down)) in self.pixels.chunks_mut(self.size[0]).zip(rows) {
            for (pixel, &(left, right, across)) in pixels.iter_mut().zip(&columns) {
                let row = |y| {
                    let row = &other.pixels[y * other.size[0]..];
                    mix(row[left], row[right], across)
                };
                lay(pixel, mix(row(top), row(bottom), down), 1.0);
            }
        }
    }

    /// Draws a line with round ends, which is a disc if they are the same place.
    pub(super) fn stroke(&mut self, from: [f64; 2], to: [f64; 2], radius: f64, colour: [u8; 4]) {
        let (dx, dy, reach) = (to[0] - from[0], to[1] - from[1], radius + 1.0);
        let span = |a: f64, b: f64, size: usize| {
            (a.min(b) - reach) as usize..((a.max(b) + reach) as usize).min(size)
        };
        for y in span(from[1], to[1], self.size[1]) {
            let up = y as f64 + 0.5 - from[1];
            // Only the part of the line that passes near this row can touch it.
            let near = |up: f64, level| {
                from[0] + dx * if dy == 0.0 { level } else { (up / dy).clamp(0.0, 1.0) }
            };
            for x in span(near(up - reach, 0.0), near(up + reach, 1.0), self.size[0]) {
                let across = x as f64 + 0.5 - from[0];
                let along =
                    ((across * dx + up * dy) / (dx * dx + dy * dy).max(1e-9)).clamp(0.0, 1.0);
                let distance = (across - along * dx).hypot(up - along * dy);
                let covered = (radius + 0.5 - distance).clamp(0.0, 1.0);
                lay(&mut self.pixels[y * self.size[0] + x], colour, covered);
            }
        }
    }

    pub(super) fn to_png(&self) -> Result<Vec<u8>, PlotError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size[0] as u32, self.size[1] as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        // By this mark a later plot may replace the file, as it may not a screenshot.
        encoder.add_text_chunk("Software".into(), "Tacit".into())?;
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }
}

/// From `a` towards `b` by `share` 256ths.
fn mix(a: [u8; 4], b: [u8; 4], share: u32) -> [u8; 4] {
    if a == b {
        return a;
    }
    std::array::from_fn(|at| {
        ((u32::from(a[at]) * (256 - share) + u32::from(b[at]) * share) >> 8) as u8
    })
}

fn lay(under: &mut [u8; 4], [red, green, blue, alpha]: [u8; 4], covered: f64) {
    if alpha > 0 {
        *under = mix(
            *under,
            [red, green, blue, 255],
            (f64::from(alpha) * covered / 255.0 * 256.0) as u32,
        );
    }
}
