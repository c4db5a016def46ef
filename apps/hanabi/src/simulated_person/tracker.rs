//! Looks become samples: saccades, blinks, and a tracker's noise and offset.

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

/// Assumed: a click lands this near the eyes on each axis, unless it is made without looking.
const CLICK_DEG: f64 = 0.3;
const BLIND_CLICK_CHANCE: f64 = 0.2;

/// A tracker's steady error with one person, in degrees, at nine targets across the screen.
///
/// In the example recordings of ETDQualitizer (Tobii, EyeLink and SMI), a shift common to all
/// targets is 0.05° to 1.2°, and what is left is 0.3° to 1.2°. Both are oftener small than large.
#[derive(Clone, Debug)]
pub(super) struct Error([[[f64; 2]; 3]; 3]);

impl Error {
    pub fn draw(rng: &mut impl Rng) -> Self {
        let shift = 0.05 + 1.15 * rng.random::<f64>().powi(2);
        let (sin, cos) = rng.random_range(0.0..std::f64::consts::TAU).sin_cos();
        let each_axis = 0.3 * 4_f64.powf(rng.random()) / std::f64::consts::SQRT_2;
        let mut at_target =
            |_| [cos, sin].map(|it| it * shift + each_axis * rng.sample::<f64, _>(StandardNormal));
        Self(std::array::from_fn(|_| std::array::from_fn(&mut at_target)))
    }

    /// The error at a point, which is between those of the targets around it.
    pub fn deg(&self, at: [f64; 2]) -> [f64; 2] {
        let nearness = |axis: usize, n: usize| {
            (1.0 - (2.0 * at[axis].clamp(0.0, 1.0) - n as f64).abs()).max(0.0)
        };
        let part = |axis: usize, n: usize| {
            self.0[n / 3][n % 3][axis] * nearness(0, n % 3) * nearness(1, n / 3)
        };
        [0, 1].map(|axis| (0..9).map(|n| part(axis, n)).sum())
    }
}

#[derive(Clone, Debug)]
pub(super) struct Tracker {
    error: Error,
    time_us: i64,
    /// Where the eyes are, in fractions of the screen.
    at: [f64; 2],
    blink_left: u32,
    screen_deg: [f64; 2],
}

impl Tracker {
    pub fn new(rng: &mut impl Rng) -> Self {
        let screen_deg = Screen::DESK.size_deg().into();
        Self { error: Error::draw(rng), time_us: 0, at: [0.5; 2], blink_left: 0, screen_deg }
    }

    /// Where the person clicks, with their eyes where the last look left them.
    pub fn click(&self, rng: &mut impl Rng) -> Point {
        let spread = if rng.random_bool(BLIND_CLICK_CHANCE) { 10.0 * CLICK_DEG } else { CLICK_DEG };
        self.scattered([0.0; 2], spread, rng)
    }

    fn scattered(&self, offset_deg: [f64; 2], spread_deg: f64, rng: &mut impl Rng) -> Point {
        let [x, y] = [0, 1].map(|axis| {
            let deg = offset_deg[axis] + rng.sample::<f64, _>(StandardNormal) * spread_deg;
            self.at[axis] + deg / self.screen_deg[axis]
        });
        Point::from_fractions(x, y).unwrap_or_default()
    }

    pub fn record(&mut self, looks: &[Look], rng: &mut impl Rng, mut emit: impl FnMut(Sample)) {
        let samples = |ms: f64| (ms * 1000.0 / INTERVAL_US as f64).round() as u32;
        for look in looks {
            let (from, to) = (self.at, look.at.unwrap_or(self.at));
            let [across, down] = [0, 1].map(|axis| (to[axis] - from[axis]) * self.screen_deg[axis]);
            let error = self.error.deg(to);
            // A saccade's time grows with its size, and it starts and ends slowly.
            let flight = samples(21.0 + 2.2 * (across * across + down * down).sqrt());
            for step in 1..=flight + samples(look.ms) {
                let time = (f64::from(step) / f64::from(flight + 1)).min(1.0);
                let way = time * time * (3.0 - 2.0 * time);
                self.at = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * way);
                emit(self.sample(error, rng));
            }
        }
    }

    fn sample(&mut self, error_deg: [f64; 2], rng: &mut impl Rng) -> Sample {
        self.time_us += INTERVAL_US;
        if self.blink_left == 0 && rng.random_bool(BLINK_CHANCE) {
            self.blink_left = rng.random_range(BLINK_SAMPLES);
        }
        if self.blink_left > 0 {
            self.blink_left -= 1;
            return Sample::lost(self.time_us);
        }
        Sample::seen(self.time_us, self.scattered(error_deg, NOISE_DEG, rng))
    }
}
