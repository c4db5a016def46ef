//! A reading that waits for its phase, and what can be measured around it.

use crate::gaze::angle::{self, Angle, DEGREE};
use crate::gaze::fitted::phases as fit;
use crate::gaze::stream::Stream;
use crate::gaze::window::{Mean, Window};

/// The most readings in a mean.
pub(super) const MAX_MEAN: i32 = 24;

pub(super) struct View<'a> {
    stream: &'a Stream,
    pub(super) window: &'a Window,
    /// The usual time between readings, and their noise were it white.
    pub(super) step: i32,
    pub(super) noise: i32,
    /// How many readings to each side a velocity rests on.
    pub(super) reach: i32,
}

impl<'a> View<'a> {
    #[inline(always)]
    pub(super) fn new(stream: &'a Stream) -> Self {
        let (window, noise, step) = (&stream.window, stream.intake.noise(), stream.intake.step);
        let view = Self { stream, window, step, noise, reach: 0 };
        let wanted = view.readings(fit::reach(), fit::reach_per_degree());
        Self { reach: wanted.min(window.behind).min(window.ahead - 1), ..view }
    }

    /// The velocity at a reading, in units of angle in 2²⁰ µs, as all velocities here are.
    #[inline(always)]
    pub(super) fn velocity(&self, at: i32) -> Angle {
        let (window, reach) = (self.window, self.reach);
        let step = window.sum(at + 1, at + reach + 1) - window.sum(at - reach, at);
        let time = window.first_time(at + reach).wrapping_sub(window.first_time(at - 1));
        step.scaled((1 << 30) / (reach.max(1) * time.clamp(1_000, 1 << 21) as i32), 10)
    }

    /// The velocity from one reading to a later one.
    pub(super) fn velocity_between(&self, from: i32, to: i32) -> Angle {
        let time = (self.window.time(to) - self.window.time(from)).max(self.step);
        (self.window.place(to) - self.window.place(from)).scaled((1 << 30) / time, 10)
    }

    /// The number of readings in a time that grows with each degree of noise; at least one.
    #[inline(always)]
    pub(super) fn readings(&self, time: i32, per_degree: i32) -> i32 {
        let time =
            i64::from(time) + ((i64::from(per_degree) * i64::from(self.noise)) >> DEGREE.ilog2());
        (((time * i64::from(self.stream.intake.rate) + (1 << 23)) >> 24) as i32).clamp(1, MAX_MEAN)
    }

    /// Lowers a value in step with the rate, below 64 Hz.
    #[inline(always)]
    pub(super) fn lowered(&self, value: i32) -> i32 {
        (value * self.stream.intake.rate.min(1 << 10)) >> 10
    }

    /// The mean of up to `count` readings from one that is in the window.
    pub(super) fn mean_from(&self, from: i32, count: i32) -> Mean {
        self.window.mean(from, (from + count).min(self.window.ahead))
    }

    /// The time lost after a reading, as far as is known.
    #[inline(always)]
    pub(super) fn loss_after(&self, at: i32) -> i32 {
        let next = if at + 1 < self.window.ahead {
            self.window.first_time(at + 1)
        } else {
            self.stream.next_us() as u32
        };
        next.wrapping_sub(self.window.last_time(at)) as i32 - self.stream.intake.interval
    }

    /// Whether this much lost time is more than jitter.
    #[inline(always)]
    pub(super) fn is_loss(&self, time: i32) -> bool {
        time > (self.step * 3 / 4).max(3_000)
    }
}

/// Whether a step between two means is longer than a floor and some standard errors, added as
/// squares. `spread` is that many deviations of one reading.
pub(super) fn exceeds(step: Angle, [a, b]: [Mean; 2], floor_mdeg: i32, spread: i32) -> bool {
    let excess = step.squared() - angle::from_mdeg(floor_mdeg as u32).pow(2);
    excess * i64::from(a.count * b.count) > i64::from(spread).pow(2) * i64::from(a.count + b.count)
}

pub(super) fn percent(value: i32, share: i32) -> i32 {
    ((i64::from(value) * i64::from(share * 655)) >> 16) as i32
}
