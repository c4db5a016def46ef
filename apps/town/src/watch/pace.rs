//! Runs the town at the chosen speed, and notices when it cannot.

use std::time::{Duration, Instant};

use crate::Simulation;
use crate::world::STEP_MS;

/// The fastest that the town may run, as a multiple of real time.
pub const MAX_SPEED: u32 = 100;

/// After a longer gap between looks, as in a hidden tab, the town has waited.
pub const MAX_GAP_MS: u32 = 1500;

/// The speed that is kept is measured over this long.
const MEASURED_MS: u64 = 1500;

pub struct Pace {
    speed: u32,
    /// Real milliseconds of the town's that have not yet made up a step.
    owed_ms: u64,
    /// Since the last measure: the watcher's milliseconds, and those of the town's that were lost.
    watched_ms: u64,
    lost_ms: u64,
    /// The speed that the town manages, if that falls short.
    pub kept: Option<f64>,
}

impl Pace {
    pub fn new(speed: u32) -> Self {
        Self { speed: speed.min(MAX_SPEED), owed_ms: 0, watched_ms: 0, lost_ms: 0, kept: None }
    }

    pub fn speed(&self) -> u32 {
        self.speed
    }

    /// Takes the steps that are due, or as many as leave the page time for its next look.
    pub fn run(&mut self, simulation: &mut Simulation, elapsed_ms: u32) {
        let budget = Duration::from_millis(u64::from(elapsed_ms * 3 / 4).clamp(75, 250));
        let end = Instant::now() + budget;
        self.take_steps(elapsed_ms, || {
            simulation.step();
            Instant::now() < end
        });
    }

    /// `step` says whether there is time for another.
    fn take_steps(&mut self, elapsed_ms: u32, mut step: impl FnMut() -> bool) {
        let step_ms = u64::from(STEP_MS);
        self.owed_ms += u64::from(elapsed_ms) * u64::from(self.speed);
        while self.owed_ms >= step_ms {
            self.owed_ms -= step_ms;
            if !step() {
                break;
            }
        }
        self.lost_ms += self.owed_ms / step_ms * step_ms;
        self.owed_ms %= step_ms;
        self.watched_ms += u64::from(elapsed_ms);
        if self.watched_ms >= MEASURED_MS {
            let asked = f64::from(self.speed);
            let kept = asked - self.lost_ms as f64 / self.watched_ms as f64;
            let digits = if kept < 10.0 { 10.0 } else { 1.0 };
            self.kept = (kept < 0.9 * asked).then(|| (kept * digits).round().max(1.0) / digits);
            (self.watched_ms, self.lost_ms) = (0, 0);
        }
    }
}

#[test]
fn the_speed_that_is_kept_is_told_only_while_it_falls_short() {
    let mut pace = Pace::new(100);
    for (steps_a_look, kept) in [(200, None), (37, Some(37.0)), (1, Some(1.0)), (100, None)] {
        for _ in 0..15 {
            let mut taken = 1..;
            pace.take_steps(100, || taken.next() < Some(steps_a_look));
        }
        assert_eq!(pace.kept, kept);
    }
}
