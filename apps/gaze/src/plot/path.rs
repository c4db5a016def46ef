//! Fixations in their order.

use tacit_core::gaze::Fixation;

use super::raster::Raster;
use super::{PlotError, blend};

pub(super) const MOST_STOPS: usize = 10_000;
/// From the first fixation to the last. White numbers can be read on all of them.
pub(super) const COLOURS: [[u8; 4]; 3] =
    [[20, 135, 140, 215], [50, 85, 170, 215], [125, 30, 115, 215]];
pub(super) const LINE: [u8; 4] = [60, 65, 80, 170];
pub(super) const RIM: [u8; 4] = [255, 255, 255, 200];

#[derive(Default)]
pub(super) struct ScanPath(Vec<(Fixation, u64)>);

/// A fixation, placed on a picture.
pub(super) struct Stop {
    pub(super) fixation: Fixation,
    pub(super) place: [f64; 2],
    /// The place of the one before, if that is of the same segment.
    pub(super) from: Option<[f64; 2]>,
    pub(super) radius: f64,
    pub(super) colour: [u8; 4],
}

/// The width of lines on a picture of this size, which sets the scale of all else on it.
pub(super) fn pen(size: [f64; 2]) -> f64 {
    size[0].max(size[1]) / 800.0
}

impl ScanPath {
    pub(super) fn add(&mut self, fixation: &Fixation, segment: u64) -> Result<(), PlotError> {
        if self.0.len() == MOST_STOPS {
            return Err(PlotError::TooLong);
        }
        self.0.push((*fixation, segment));
        Ok(())
    }

    pub(super) fn stops(&self, size: [f64; 2]) -> Vec<Stop> {
        let place = |fixation: &Fixation| {
            let (x, y) = fixation.centre.to_fractions();
            [x * size[0], y * size[1]]
        };
        let stop = |(index, &(fixation, segment)): (usize, &(Fixation, u64))| Stop {
            fixation,
            place: place(&fixation),
            from: self.0[..index]
                .last()
                .filter(|before| before.1 == segment)
                .map(|before| place(&before.0)),
            radius: pen(size)
                * (22.0 * (fixation.duration_us() as f64 / 1e6).sqrt()).clamp(4.0, 44.0),
            colour: blend(&COLOURS, index as f64 / (self.0.len() - 1).max(1) as f64),
        };
        self.0.iter().enumerate().map(stop).collect()
    }

    pub(super) fn paint(&self, canvas: &mut Raster) {
        let size = canvas.size.map(|side| side as f64);
        let (stops, pen) = (self.stops(size), pen(size));
        for (radius, colour) in [(1.2 * pen, RIM), (0.6 * pen, LINE)] {
            for stop in &stops {
                canvas.stroke(stop.from.unwrap_or(stop.place), stop.place, radius, colour);
            }
        }
        for stop in &stops {
            canvas.stroke(stop.place, stop.place, stop.radius + pen, RIM);
            canvas.stroke(stop.place, stop.place, stop.radius, stop.colour);
        }
    }
}
