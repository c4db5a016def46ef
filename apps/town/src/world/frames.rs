//! How the core is run in each step of the world, and what that has cost.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use tacit_core::town::{Intent, Town};

use super::STEP_MS;

/// A simulation's frames. By default a step is one frame, with no cap.
pub struct Frames {
    /// Into how many a step is divided.
    pub per_step: u32,
    /// The most decisions in one, or 0.
    pub cap: u32,
    /// Whether nobody dozes.
    pub ticks_everyone: bool,
    /// Reads the clock by which they are timed: the wall clock, unless it is replaced.
    pub stopwatch: fn() -> Duration,
    /// If it is there, it gets each frame's time and decisions.
    pub log: Option<Vec<(Duration, u32)>>,
    /// The time and the decisions of them all.
    pub(super) total: (Duration, u64),
}

fn wall_clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

impl Default for Frames {
    fn default() -> Self {
        let (stopwatch, total) = (wall_clock, Default::default());
        Self { per_step: 1, cap: 0, ticks_everyone: false, stopwatch, log: None, total }
    }
}

impl Frames {
    /// Runs a town for one step, and adds the intents that change.
    pub(super) fn step(&mut self, town: &mut Town<'_>, intents: &mut Vec<Intent>) {
        if self.ticks_everyone {
            town.tick_everyone();
        }
        let micros_by = |frame: u32| STEP_MS * 1000 * frame / self.per_step;
        for frame in 0..self.per_step {
            let (before, started) = (town.decisions(), (self.stopwatch)());
            town.advance_capped(micros_by(frame + 1) - micros_by(frame), self.cap);
            intents.extend(std::iter::from_fn(|| town.poll()));
            let spent = (self.stopwatch)().saturating_sub(started);
            let decisions = town.decisions().wrapping_sub(before);
            self.total = (self.total.0 + spent, self.total.1 + decisions);
            self.log.iter_mut().for_each(|log| log.push((spent, decisions as u32)));
        }
    }
}
