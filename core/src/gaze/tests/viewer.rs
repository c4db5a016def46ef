//! A simulated person, for tests and benchmarks. It needs nothing but `core`.

/// How often the eyes move on.
pub const LOOK_US: i64 = 400_000;
/// How long each saccade takes, at the end of a look.
pub const SACCADE_US: i64 = 40_000;
/// The degrees across a desk screen.
const SCREEN_DEG: [f64; 2] = [46.8, 26.4];

/// Endless times and fractions of the screen, with stamps that jitter by a tenth of their step.
pub struct Viewer {
    rate_hz: i64,
    noise_deg: f64,
    blinks: bool,
    tick: i64,
    random: u64,
}

impl Viewer {
    pub fn new(rate_hz: i64, noise_deg: f64, blinks: bool) -> Self {
        Self { rate_hz, noise_deg, blinks, tick: 0, random: 1 }
    }

    /// Where the eyes rest in each look.
    pub fn target(look: i64) -> [f64; 2] {
        [0.1 + (look * 3 % 7) as f64 * 0.13, 0.2 + (look * 2 % 5) as f64 * 0.15]
    }

    /// From -0.5 to 0.5.
    fn uniform(&mut self) -> f64 {
        self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.random >> 32) as f64 / 4_294_967_296.0 - 0.5
    }
}

impl Iterator for Viewer {
    type Item = (i64, Option<[f64; 2]>);

    fn next(&mut self) -> Option<Self::Item> {
        let jitter = (self.uniform() + 0.5) * 100_000.0;
        let time_us = (self.tick * 1_000_000 + jitter as i64) / self.rate_hz;
        self.tick += 1;
        let (look, within) = (time_us / LOOK_US, time_us % LOOK_US);
        let along = (within - (LOOK_US - SACCADE_US)).max(0) as f64 / SACCADE_US as f64;
        let (from, to) = (Self::target(look), Self::target(look + 1));
        let place = [0, 1].map(|axis| {
            let normal: f64 = (0..12).map(|_| self.uniform()).sum();
            from[axis]
                + (to[axis] - from[axis]) * along
                + normal * self.noise_deg / SCREEN_DEG[axis]
        });
        // Long blinks, and losses short enough to bridge.
        let lost_from = if look % 8 == 7 { 50_000 } else { 160_000 };
        let is_lost = self.blinks && look % 4 == 3 && (lost_from..200_000).contains(&within);
        Some((time_us, (!is_lost).then_some(place)))
    }
}
