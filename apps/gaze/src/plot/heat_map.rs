//! Fixation time, gathered on a grid and blurred.

use tacit_core::gaze::{Fixation, Screen};
use tiny_skia::Pixmap;

use super::raster::{self, Colour, blend, fitted};

const MAX_CELLS_A_SIDE: u32 = 400;
/// From clear through yellow to dark red. Each is darker than the last, so it reads in grey too.
pub(super) const COLOURS: [Colour; 6] = [
    [255, 237, 120, 0],
    [254, 210, 80, 150],
    [253, 150, 50, 185],
    [240, 80, 35, 200],
    [195, 20, 40, 210],
    [110, 0, 50, 220],
];

pub(super) struct HeatMap {
    size: [usize; 2],
    /// The blur's standard deviation on each axis, in cells.
    blur: [f64; 2],
    seconds: Vec<f64>,
}

impl HeatMap {
    pub(super) fn new(screen: Screen, blur_deg: f64) -> Self {
        let (size, degrees) = (
            fitted(screen, MAX_CELLS_A_SIDE).map(|side| side as usize),
            <[f64; 2]>::from(screen.size_deg()),
        );
        let blur = [0, 1].map(|axis| (blur_deg / degrees[axis] * size[axis] as f64).max(0.5));
        Self { size, blur, seconds: vec![0.0; size[0] * size[1]] }
    }

    pub(super) fn add(&mut self, fixation: &Fixation) {
        let (x, y) = fixation.centre.to_fractions();
        if (0.0..=1.0).contains(&x) && (0.0..=1.0).contains(&y) {
            let cell = |share: f64, size: usize| ((share * size as f64) as usize).min(size - 1);
            let at = cell(y, self.size[1]) * self.size[0] + cell(x, self.size[0]);
            self.seconds[at] += fixation.duration_us() as f64 / 1e6;
        }
    }

    pub(super) fn picture(&self) -> Pixmap {
        let [width, height] = self.size;
        let blurred = blur_along(
            &blur_along(&self.seconds, width, 1, self.blur[0]),
            height,
            width,
            self.blur[1],
        );
        let peak = blurred.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        let colours = blurred.iter().map(|seconds| blend(&COLOURS, seconds / peak));
        raster::picture(self.size.map(|side| side as u32), colours)
    }
}

/// Blurs along the axis that has `len` cells, `stride` apart.
fn blur_along(cells: &[f64], len: usize, stride: usize, blur: f64) -> Vec<f64> {
    let reach = ((4.0 * blur) as usize).min(len);
    let weights: Vec<f64> =
        (0..=reach).map(|away| (-0.5 * (away as f64 / blur).powi(2)).exp()).collect();
    let mut out = vec![0.0; cells.len()];
    for (index, &value) in cells.iter().enumerate().filter(|(_, value)| **value > 0.0) {
        let at = index / stride % len;
        for to in at.saturating_sub(reach)..len.min(at + reach + 1) {
            out[index - at * stride + to * stride] += value * weights[at.abs_diff(to)];
        }
    }
    out
}
