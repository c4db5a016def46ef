//! How the gaze moves: in the view, and against a target.

use super::vector::Vector;

/// The time constants of a trail's two means, in seconds.
const QUICK: f32 = 0.06;
const SLOW: f32 = 0.25;
/// The time constant of the tracker's noise.
const NOISE: f32 = 1.0;
/// A jump is a surprise of this many degrees, and of so many times the usual one besides.
const JUMP: (f32, f32) = (0.7, 2.5);

/// The weight of a value that has lasted `seconds`, in a mean with this time constant.
pub(super) fn weight(seconds: f32, constant: f32) -> f32 {
    seconds / (seconds + constant)
}

/// A quick and a slow mean of a place. They lie apart when it moves.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Trail {
    pub(super) quick: Vector,
    slow: Vector,
}

impl Trail {
    pub(super) const fn resting(place: Vector) -> Self {
        Self { quick: place, slow: place }
    }

    /// Adds a place. While the trail is `age` seconds young, both means are of all that it has had.
    pub(super) fn add(&mut self, place: Vector, seconds: f32, age: f32) {
        self.quick = self.quick + (place - self.quick) * weight(seconds, QUICK.min(age / 2.0));
        self.slow = self.slow + (place - self.slow) * weight(seconds, SLOW.min(age));
    }

    pub(super) fn shift(&mut self, by: Vector) {
        *self = Self { quick: self.quick + by, slow: self.slow + by };
    }

    /// In degrees a second.
    pub(super) fn velocity(&self) -> Vector {
        (self.quick - self.slow) * (1.0 / (SLOW - QUICK))
    }
}

/// Tells the eyes' jumps from their glides, at any frame rate and with any tracker's noise.
#[derive(Clone, Copy, Debug)]
pub(super) struct Eyes {
    /// Measured from the latest gaze, so that endless turning loses no precision.
    trail: Trail,
    /// The mean surprise in degrees.
    pub(super) noise: f32,
}

impl Eyes {
    pub(super) const NEW: Self = Self { trail: Trail::resting(Vector::ZERO), noise: 0.3 };

    /// Takes the step since the last frame, and returns the part of it that was a jump.
    pub(super) fn step(&mut self, step: Vector, seconds: f32, age: f32) -> Option<Vector> {
        let expected = self.trail.quick + self.trail.velocity() * (QUICK + seconds);
        let (surprise, limit) = (step - expected, JUMP.0 + JUMP.1 * self.noise);
        let size = surprise.length();
        self.noise +=
            (size.min(2.0 * self.noise + 0.1).min(3.0) - self.noise) * weight(seconds, NOISE);
        let jump = (size > limit).then_some(surprise);
        self.trail.shift(jump.unwrap_or_default() - step);
        self.trail.add(Vector::ZERO, seconds, age);
        jump
    }

    pub(super) fn stop(&mut self) {
        self.trail = Trail::default();
    }

    /// In degrees a second.
    pub(super) fn speed(&self) -> f32 {
        self.trail.velocity().length()
    }
}
