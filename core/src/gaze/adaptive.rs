//! The default rule. It compares means of readings before and after a moment, over windows and
//! against limits that both widen with the tracker's noise.

use super::angle::{self, Angle, DEGREE};
use super::intake::Intake;
use super::window::{Mean, Window};

/// How far apart two means must be to differ: `floor` and `sigmas` standard errors, added as
/// squares.
#[derive(Clone, Copy)]
struct Limit {
    floor_mdeg: u32,
    sigmas_percent: i32,
}

/// A quantity that grows in a line with the noise.
#[derive(Clone, Copy)]
struct Line {
    base: i32,
    per_degree: i32,
}

/// The fitted constants. Times are in microseconds and angles in thousandths of a degree.
struct Fit {
    /// The eyes are unsteady for this long after a loss that is longer than `brief_loss`.
    recovery: i32,
    brief_loss: i32,
    /// A fixation starts where the halves of this window agree and enough of it was seen.
    steady_window: i32,
    steady_limit: Limit,
    steady_seen_percent: i32,
    /// The wait after the last fixation, which grows with the length of the saccade.
    wait: Line,
    /// The first readings must lie near the mean of `landing_window`: the wobble is over.
    landing_window: i32,
    settling_window: i32,
    settling_radius: Line,
    /// A fixation ends this long before the step in the readings can be seen.
    lead: i32,
    /// The time left out between the two means, while the eyes are in flight.
    flight: i32,
    past_window: Line,
    future_window: Line,
    step_limit: Limit,
    /// The readings in flight must be this far along the step, at most.
    departure: Line,

    /// A small saccade shows only in clean data, as a quick step between two short means.
    flick_flight: i32,
    flick_window: i32,
    flick_limit: Limit,
    /// It has begun once the reading this far ahead has gone this far along the step.
    flick_onset: i32,
    flick_onset_mdeg: u32,
    /// A loss is bridged if the eyes come back within this of where they were.
    bridge_limit: Limit,
}

const FIT: Fit = Fit {
    recovery: 19_000,
    brief_loss: 3_100,
    steady_window: 59_000,
    steady_limit: Limit { floor_mdeg: 740, sigmas_percent: 150 },
    steady_seen_percent: 62,
    wait: Line { base: 28_500, per_degree: 3_400 },
    landing_window: 24_000,
    settling_window: 8_800,
    settling_radius: Line { base: 105, per_degree: 2_050 },
    lead: 8_600,
    flight: 3_900,
    past_window: Line { base: 31_000, per_degree: 220_000 },
    future_window: Line { base: 520, per_degree: 130_000 },
    step_limit: Limit { floor_mdeg: 810, sigmas_percent: 260 },
    departure: Line { base: 540, per_degree: 1_700 },

    flick_flight: 6_000,
    flick_window: 6_000,
    flick_limit: Limit { floor_mdeg: 410, sigmas_percent: 1_000 },
    flick_onset: 4_500,
    flick_onset_mdeg: 150,
    bridge_limit: Limit { floor_mdeg: 1_300, sigmas_percent: 250 },
};

const MAX_PAST_US: i32 = 300_000;
const MAX_SACCADE: i32 = 20 * DEGREE;

impl Line {
    fn at(self, angle: i32) -> i32 {
        self.base + (i64::from(self.per_degree) * i64::from(angle) / i64::from(DEGREE)) as i32
    }
}

/// The rule, applied to reading 0 of a window.
pub(super) struct Adaptive<'a> {
    window: &'a Window,
    step: i32,
    rate: i32,
    noise: i32,
}

/// What came before a reading that is outside any fixation.
pub(super) struct Before {
    /// The time since the last long loss of the eyes ended.
    pub(super) since_loss: i32,
    /// The time since the last fixation ended, and where it did.
    pub(super) fixation: Option<(i32, Angle)>,
}

/// Whether a loss of this length unsettles the readings after it.
pub(super) fn is_long_loss(lost: i32, step: i32) -> bool {
    lost > FIT.brief_loss.max(step * 3 / 4)
}

impl<'a> Adaptive<'a> {
    pub(super) fn new(window: &'a Window, intake: &Intake) -> Self {
        Self { window, step: intake.step, rate: intake.rate, noise: intake.noise() }
    }

    /// Whether a fixation starts here.
    pub(super) fn starts(&self, before: &Before) -> bool {
        let too_soon = before.fixation.is_some_and(|(since, _)| since < FIT.wait.base);
        if too_soon || before.since_loss < FIT.recovery - self.step / 2 {
            return false;
        }
        let landing = self.window.mean(0, self.until(FIT.landing_window.max(2 * self.step)).max(1));
        if let Some((since, from)) = before.fixation
            && since < FIT.wait.at(MAX_SACCADE)
        {
            let waited_for = i64::from((since - FIT.wait.base) * DEGREE / FIT.wait.per_degree);
            if (landing.place - from).squared() > waited_for * waited_for {
                return false;
            }
        }
        let radius = angle::from_mdeg(FIT.settling_radius.at(self.noise) as u32);
        let settled = |at| (self.window.place(at) - landing.place).squared() <= radius * radius;
        (0..self.until(FIT.settling_window + self.step).max(1)).all(settled) && self.is_steady()
    }

    fn is_steady(&self) -> bool {
        let in_view = self.window.time(self.window.ahead - 1) + self.step;
        let span = FIT.steady_window.min(in_view).max(2 * self.step);
        let (middle, end) = (self.until(span / 2).max(1), self.until(span));
        end > middle
            && end * self.step >= span / 100 * FIT.steady_seen_percent
            && !self.differ(
                self.window.mean(0, middle),
                self.window.mean(middle, end),
                FIT.steady_limit,
            )
    }

    /// Whether this is the first reading after the fixation.
    pub(super) fn ends(&self) -> bool {
        self.steps_away() || self.flicks()
    }

    fn steps_away(&self) -> bool {
        let Some(leaves) = self.seen_at(FIT.lead) else { return false };
        let (past, departure) =
            (self.past(leaves), angle::from_mdeg(FIT.departure.at(self.noise) as u32));
        // Most readings are too near to pass the last test below, whatever follows them.
        let least = departure.min(angle::from_mdeg(FIT.step_limit.floor_mdeg));
        if (self.window.place(leaves) - past.place).squared() < least * least {
            return false;
        }
        let lands = self.until(self.window.time(leaves) + FIT.flight);
        let lands = lands.min(self.window.ahead - 1).max(leaves);
        let future = self.future(lands);
        if !self.differ(past, future, FIT.step_limit) {
            return false;
        }
        // The step is somewhere in the future mean. It is here if the readings have left already.
        let step = future.place - past.place;
        let length = step.length();
        let needed = departure.min(length) * length;
        let mut excess = 0;
        (leaves..=lands).all(|at| {
            excess += (self.window.place(at) - past.place).dot(step) - needed;
            excess > 0
        })
    }

    fn flicks(&self) -> bool {
        if self.step > FIT.flick_flight {
            return false;
        }

        let Some(onset) = self.seen_at(FIT.flick_onset) else { return false };
        let from = self.until(-FIT.flick_window).min(-1);
        let past = self.window.mean(from, 0);
        let (moved, least) =
            (self.window.place(onset) - past.place, angle::from_mdeg(FIT.flick_onset_mdeg));
        if moved.squared() < least * least {
            return false;
        }
        let Some(lands) = self.seen_at(FIT.flick_flight) else { return false };
        let to = self.until(FIT.flick_flight + FIT.flick_window).max(lands + 1);
        let future = self.window.mean(lands, to);
        let step = future.place - past.place;
        // Readings beside a loss often jump.
        let is_unbroken = self.window.time(to - 1) - self.window.time(from)
            < (to - from) * self.step - self.step / 4;
        is_unbroken
            && self.differ(past, future, FIT.flick_limit)
            && moved.dot(step) > least * step.length()
    }

    /// Whether the fixation goes on across the loss that ends with this reading.
    pub(super) fn bridges(&self) -> bool {
        !self.differ(self.past(0), self.future(0), FIT.bridge_limit)
    }

    /// The mean of the fixation's last readings before `end`.
    #[inline]
    pub(super) fn past(&self, end: i32) -> Mean {
        let span = FIT.past_window.at(self.noise).min(MAX_PAST_US);
        let from = self.until(self.window.time(end - 1) + self.step - span);
        self.window.mean(from.min(end - 1), end)
    }

    fn future(&self, from: i32) -> Mean {
        let to = self.until(self.window.time(from) + FIT.future_window.at(self.noise));
        self.window.mean(from, to.max(from + 1))
    }

    /// The reading nearest to `time`, or the first after it.
    #[inline]
    fn until(&self, time: i32) -> i32 {
        let guess = (i64::from(time) * i64::from(self.rate) + (1 << 23)) >> 24;
        self.window.find(time - self.step / 2, guess as i32)
    }

    /// The reading nearest to `time`, unless the eyes were lost then.
    fn seen_at(&self, time: i32) -> Option<i32> {
        let at = self.until(time).max(0);
        (at < self.window.ahead && self.window.time(at) <= time + self.step).then_some(at)
    }

    fn differ(&self, a: Mean, b: Mean, limit: Limit) -> bool {
        let excess = (a.place - b.place).squared() - angle::from_mdeg(limit.floor_mdeg).pow(2);
        excess > 0 && {
            let spread = i64::from(self.noise * limit.sigmas_percent / 100);
            excess * i64::from(a.count * b.count) > spread * spread * i64::from(a.count + b.count)
        }
    }
}
