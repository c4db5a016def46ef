//! The default rule. It compares means of readings before and after a moment, over windows and
//! against limits that both widen with the tracker's noise.

use super::angle::{self, Angle, DEGREE};
use super::fitted::fixations as fit;
use super::intake::Intake;
use super::window::{Mean, Window};

const MAX_PAST_US: i32 = 300_000;
const MAX_SACCADE: i32 = 20 * DEGREE;

fn grown(base: i32, per_degree: i32, angle: i32) -> i32 {
    base + (i64::from(per_degree) * i64::from(angle) / i64::from(DEGREE)) as i32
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
    lost > fit::brief_loss().max(step * 3 / 4)
}

impl<'a> Adaptive<'a> {
    pub(super) fn new(window: &'a Window, intake: &Intake) -> Self {
        Self { window, step: intake.step, rate: intake.rate, noise: intake.noise() }
    }

    /// Whether a fixation starts here.
    pub(super) fn starts(&self, before: &Before) -> bool {
        let too_soon = before.fixation.is_some_and(|(since, _)| since < fit::wait());
        if too_soon || before.since_loss < fit::recovery() - self.step / 2 {
            return false;
        }
        let landing =
            self.window.mean(0, self.until(fit::landing_window().max(2 * self.step)).max(1));
        if let Some((since, from)) = before.fixation
            && since < grown(fit::wait(), fit::wait_per_saccade_degree(), MAX_SACCADE)
        {
            let waited_for =
                i64::from((since - fit::wait()) * DEGREE / fit::wait_per_saccade_degree());
            if (landing.place - from).squared() > waited_for * waited_for {
                return false;
            }
        }
        let radius = angle::from_mdeg(grown(
            fit::settling_radius(),
            fit::settling_radius_per_degree(),
            self.noise,
        ) as u32);
        let settled = |at| (self.window.place(at) - landing.place).squared() <= radius * radius;
        (0..self.until(fit::settling_window() + self.step).max(1)).all(settled) && self.is_steady()
    }

    fn is_steady(&self) -> bool {
        let in_view = self.window.time(self.window.ahead - 1) + self.step;
        let span = fit::steady_window().min(in_view).max(2 * self.step);
        let (middle, end) = (self.until(span / 2).max(1), self.until(span));
        end > middle
            && end * self.step >= span / 100 * fit::steady_seen_percent()
            && !self.differ(
                self.window.mean(0, middle),
                self.window.mean(middle, end),
                fit::steady_floor(),
                fit::steady_sigmas_percent(),
            )
    }

    /// Whether this is the first reading after the fixation.
    pub(super) fn ends(&self) -> bool {
        self.steps_away() || self.flicks()
    }

    fn steps_away(&self) -> bool {
        let Some(leaves) = self.seen_at(fit::lead()) else { return false };
        let (past, departure) = (
            self.past(leaves),
            angle::from_mdeg(
                grown(fit::departure(), fit::departure_per_degree(), self.noise) as u32
            ),
        );
        // Most readings are too near to pass the last test below, whatever follows them.
        let least = departure.min(angle::from_mdeg(fit::step_floor() as u32));
        if (self.window.place(leaves) - past.place).squared() < least * least {
            return false;
        }
        let lands = self.until(self.window.time(leaves) + fit::flight());
        let lands = lands.min(self.window.ahead - 1).max(leaves);
        let future = self.future(lands);
        if !self.differ(past, future, fit::step_floor(), fit::step_sigmas_percent()) {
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
        if self.step > fit::flick_flight() {
            return false;
        }

        let Some(onset) = self.seen_at(fit::flick_onset()) else { return false };
        let from = self.until(-fit::flick_window()).min(-1);
        let past = self.window.mean(from, 0);
        let (moved, least) = (
            self.window.place(onset) - past.place,
            angle::from_mdeg(fit::flick_onset_step() as u32),
        );
        if moved.squared() < least * least {
            return false;
        }
        let Some(lands) = self.seen_at(fit::flick_flight()) else { return false };
        let to = self.until(fit::flick_flight() + fit::flick_window()).max(lands + 1);
        let future = self.window.mean(lands, to);
        let step = future.place - past.place;
        // Readings beside a loss often jump.
        let is_unbroken = self.window.time(to - 1) - self.window.time(from)
            < (to - from) * self.step - self.step / 4;
        is_unbroken
            && self.differ(past, future, fit::flick_floor(), fit::flick_sigmas_percent())
            && moved.dot(step) > least * step.length()
    }

    /// Whether the fixation goes on across the loss that ends with this reading.
    pub(super) fn bridges(&self) -> bool {
        !self.differ(
            self.past(0),
            self.future(0),
            fit::bridge_floor(),
            fit::bridge_sigmas_percent(),
        )
    }

    /// The mean of the fixation's last readings before `end`.
    #[inline]
    pub(super) fn past(&self, end: i32) -> Mean {
        let span =
            grown(fit::past_window(), fit::past_window_per_degree(), self.noise).min(MAX_PAST_US);
        let from = self.until(self.window.time(end - 1) + self.step - span);
        self.window.mean(from.min(end - 1), end)
    }

    fn future(&self, from: i32) -> Mean {
        let to = self.until(
            self.window.time(from)
                + grown(fit::future_window(), fit::future_window_per_degree(), self.noise),
        );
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

    fn differ(&self, a: Mean, b: Mean, floor_mdeg: i32, sigmas_percent: i32) -> bool {
        let excess = (a.place - b.place).squared() - angle::from_mdeg(floor_mdeg as u32).pow(2);
        excess > 0 && {
            let spread = i64::from(self.noise * sigmas_percent / 100);
            excess * i64::from(a.count * b.count) > spread * spread * i64::from(a.count + b.count)
        }
    }
}
