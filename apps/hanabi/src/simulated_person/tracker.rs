//! Looks become samples: saccades, blinks and a tracker's noise.

use rand::{Rng, RngExt};
use rand_distr::StandardNormal;
use tacit_core::gaze::{Point, Sample, Screen};

use super::script::Look;

const INTERVAL_US: i64 = 16_667;
/// The standard deviation on each axis.
const NOISE_DEG: f64 = 0.5;
/// A blink every four seconds, on average.
const BLINK_CHANCE: f64 = 1.0 / 240.0;
const BLINK_SAMPLES: std::ops::RangeInclusive<u32> = 6..=15;

#[derive(Clone, Debug)]
pub(super) struct Tracker {
    time_us: i64,
    /// Where the eyes are, in fractions of the screen.
    at: [f64; 2],
    blink_left: u32,
    screen_deg: [f64; 2],
}

impl Tracker {
    pub fn new() -> Self {
        Self { time_us: 0, at: [0.5; 2], blink_left: 0, screen_deg: Screen::DESK.size_deg().into() }
    }

    pub fn record(&mut self, looks: &[Look], rng: &mut impl Rng, mut emit: impl FnMut(Sample)) {
        let samples = |ms: f64| (ms * 1000.0 / INTERVAL_US as f64).round() as u32;
        for look in looks {
            let (from, to) = (self.at, look.at.unwrap_or(self.at));
            let [across, down] = [0, 1].map(|axis| (to[axis] - from[axis]) * self.screen_deg[axis]);
            // A saccade's time grows with its size, and it starts and ends slowly.
            let flight = samples(21.0 + 2.2 * (across * across + down * down).sqrt());
            for step in 1..=flight + samples(look.ms) {
                let time = (f64::from(step) / f64::from(flight + 1)).min(1.0);
                let way = time * time * (3.0 - 2.0 * time);
                self.at = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * way);
                emit(self.sample(rng));
            }
        }
    }

    fn sample(&mut self, rng: &mut impl Rng) -> Sample {
        self.time_us += INTERVAL_US;
        if self.blink_left == 0 && rng.random_bool(BLINK_CHANCE) {
            self.blink_left = rng.random_range(BLINK_SAMPLES);
        }
        if self.blink_left > 0 {
            self.blink_left -= 1;
            return Sample::lost(self.time_us);
        }
        let [x, y] = [0, 1].map(|axis| {
            self.at[axis] + rng.sample::<f64, _>(StandardNormal) * NOISE_DEG / self.screen_deg[axis]
        });
        Sample::new(self.time_us, Point::from_fractions(x, y))
    }
}
