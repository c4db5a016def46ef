//! Habits that last for a random time.

use bytemuck::{Pod, Zeroable};
use rand_core::Rng;

/// No habit changes more often than this, in seconds.
const MIN_HOLD_SECONDS: f32 = 0.02;
/// [`exponential`] never gives this much, so a hold with as long left has been overwritten.
const MAX_DRAW: f32 = 32.0;

/// A value that is held for a random time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct RandomHold {
    pub value: f32,
    /// In units of the mean length, so that a change of settings takes effect at once.
    left: f32,
}

impl RandomHold {
    /// Lets time pass, and says whether the hold has ended. The next has then begun.
    pub fn ends<R: Rng + ?Sized>(&mut self, seconds: f32, mean_seconds: f32, rng: &mut R) -> bool {
        if self.left == 0.0 {
            self.left = exponential(rng);
        }
        self.left -= seconds / mean_seconds.max(MIN_HOLD_SECONDS);
        let ended = !(f32::MIN_POSITIVE..MAX_DRAW).contains(&self.left);
        if ended {
            self.left = exponential(rng);
        }
        ended
    }

    /// Switches between 0 and a value from `draw`, for a habit that comes and goes.
    pub fn alternate<R: Rng + ?Sized>(
        &mut self,
        seconds: f32,
        [per_minute, mean_seconds]: [f32; 2],
        rng: &mut R,
        draw: impl FnOnce(&mut R) -> f32,
    ) {
        let active = self.value != 0.0;
        if per_minute == 0.0 || mean_seconds == 0.0 {
            self.value = 0.0;
        } else if self.ends(seconds, if active { mean_seconds } else { 60.0 / per_minute }, rng) {
            self.value = if active { 0.0 } else { draw(rng) };
        }
    }
}

/// A number between 0 and 1, and never either.
pub(super) fn unit<R: Rng + ?Sized>(rng: &mut R) -> f32 {
    ((rng.next_u32() >> 9) as f32 + 0.5) / (1 << 23) as f32
}

fn exponential<R: Rng + ?Sized>(rng: &mut R) -> f32 {
    -libm::logf(unit(rng))
}
