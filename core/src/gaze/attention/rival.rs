//! The case against each target near the gaze. The one with the least is looked at.

use super::motion::{Trail, weight};
use super::vector::Vector;

/// The time constant of a rival's mean cost, in seconds.
const MEMORY: f32 = 0.15;
/// The cost of a target that does not show near the gaze.
pub(super) const UNSEEN: f32 = 5.0;
/// A slip of this many degrees a second costs 1 with a quiet tracker, and so many more for each
/// degree of noise.
const SLIP: (f32, f32) = (2.0, 2.0);
const MOST_FOR_SLIP: f32 = 6.0;

/// One frame's measure of a target, in degrees.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reading {
    pub(super) id: u32,
    pub(super) index: usize,
    pub(super) distance: f32,
    /// From the gaze to the nearest part that shows.
    pub(super) miss: f32,
    /// From its centre to where the tracker put the eyes, before any correction.
    pub(super) from_centre: Vector,
    pub(super) radius: f32,
    pub(super) cost: f32,
}

/// What a target's place costs it, given the tracker's usual `error`.
///
/// People look at things and not at areas, and most at their middles. So of two that the gaze
/// touches, the smaller and the more central is the likelier.
pub(super) fn cost(miss: f32, off_centre: f32, radius: f32, error: f32) -> f32 {
    let (miss, off_centre) = (miss / error, (off_centre / (radius + error)).min(1.5));
    (miss * (0.7 + 0.2 * miss) + off_centre * off_centre + 0.1 * (radius / error).min(4.0))
        .min(UNSEEN)
}

/// A target that has been near the gaze since the eyes last jumped.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rival {
    pub(super) id: u32,
    pub(super) mean_cost: f32,
    /// Of the gaze against its centre, which stays put if the eyes move as it does.
    pub(super) trail: Trail,
    age: f32,
}

impl Rival {
    /// `is_late` if the eyes were here before it, which it must make up for.
    pub(super) fn new(reading: &Reading, is_late: bool) -> Self {
        let mean_cost = if is_late { UNSEEN } else { reading.cost };
        Self { id: reading.id, mean_cost, trail: Trail::resting(reading.from_centre), age: 0.0 }
    }

    /// Adds a frame of `seconds`, when the eyes had been in this place for `settled`.
    pub(super) fn add(&mut self, reading: Option<&Reading>, seconds: f32, settled: f32) {
        let cost = reading.map_or(UNSEEN, |it| it.cost);
        self.mean_cost += (cost - self.mean_cost) * weight(seconds, MEMORY.min(settled + seconds));
        self.age += seconds;
        if let Some(reading) = reading {
            self.trail.add(reading.from_centre, seconds, self.age);
        }
    }

    /// How fast the gaze slides over it, in degrees a second.
    pub(super) fn slip(&self) -> f32 {
        self.trail.velocity().length()
    }

    /// The whole case against it, with a tracker of this `noise`.
    pub(super) fn total(&self, noise: f32) -> f32 {
        let slip = self.slip() / (SLIP.0 + SLIP.1 * noise);
        self.mean_cost + (slip * slip).min(MOST_FOR_SLIP)
    }
}
