//! Where a saccade starts and ends, against the smooth gaze before it.

use core::hint::select_unpredictable;

use super::view::{View, exceeds, percent};
use crate::gaze::angle::{self, Angle, DEGREE};
use crate::gaze::fitted::phases as fit;

/// No saccade outlasts this, and this more for each degree: about twice the main sequence.
const MAX_US: i32 = 45_000;
const MAX_US_PER_DEGREE: i32 = 5_000;

/// What smooth gaze has been like of late.
#[derive(Clone, Copy, Debug)]
pub(super) struct Background {
    /// Its velocity, which in pursuit is far from zero.
    pub(super) drift: Angle,
    /// The running median of the speed about that, on each axis: trackers are often worse on one.
    usual: Angle,
    seen: i32,
}

/// A saccade so far.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flight {
    pub(super) from: Angle,
    pub(super) to: Angle,
    pub(super) peak: i32,
    heading: Heading,
}

/// A direction, as a step of length 1024.
#[derive(Clone, Copy, Debug)]
struct Heading(Angle);

impl Heading {
    fn of(step: Angle) -> Self {
        Self(step.scaled((1 << 30) / step.rough_length().max(1), 20))
    }

    fn along(self, step: Angle) -> i32 {
        (self.0.dot(step) >> 10) as i32
    }
}

impl Background {
    pub(super) const NEW: Self =
        Self { drift: Angle::ZERO, usual: Angle { x: 5 * DEGREE, y: 5 * DEGREE }, seen: 0 };

    /// Takes in a smooth velocity that stands for this much time.
    #[inline(always)]
    pub(super) fn learn(&mut self, velocity: Angle, time: i32, is_settled: bool) {
        // By a fixed ratio, so that it settles on the median: in half a second, or at first sooner.
        let mut ratio = time;
        if self.seen < 64 {
            self.seen += 1;
            ratio = ratio.max((1 << 19) / (self.seen + 1));
        }
        let weight = if is_settled { time.min(1 << 16) } else { 0 };
        let times = |value: i32, factor: i32, shift: u32| {
            ((i64::from(value) * i64::from(factor)) >> shift) as i32
        };
        let learn = |usual: &mut i32, drift: &mut i32, velocity: i32| {
            let (excess, change) = (velocity - *drift, times(*usual, ratio, 19));
            // The edge of a saccade is no drift.
            let most = 3 * *usual + 4 * DEGREE;
            *drift += times(excess.min(most).max(-most), weight, 17);
            *usual = (*usual + select_unpredictable(excess.abs() > *usual, change, -change))
                .clamp(DEGREE / 2, 500 * DEGREE);
        };
        learn(&mut self.usual.x, &mut self.drift.x, velocity.x);
        learn(&mut self.usual.y, &mut self.drift.y, velocity.y);
    }

    /// Whether a velocity is too slow to start a saccade in any direction.
    #[inline(always)]
    pub(super) fn is_calm(&self, view: &View, velocity: Angle) -> bool {
        (velocity - self.drift).rough_length() <= start_speed(view, self.usual.x.min(self.usual.y))
    }

    /// The tracker's noise. At a low rate the steps between readings are long in pursuit, and overstate it.
    pub(super) fn noise(&self, view: &View) -> i32 {
        view.noise.min(white_noise(view, self.usual.x.max(self.usual.y)))
    }

    fn usual_along(&self, Heading(heading): Heading) -> i32 {
        let [x, y] = [self.usual.x / 32 * heading.x / 32, self.usual.y / 32 * heading.y / 32];
        Angle { x, y }.rough_length()
    }

    /// The saccade that starts at reading 0, if one does. `smooth` readings came before it.
    #[inline(never)]
    pub(super) fn take_off(
        &self,
        view: &View,
        velocity: Angle,
        smooth: i32,
        least_mdeg: i32,
    ) -> Option<Flight> {
        let (window, count) = (view.window, mean_count(view));
        let behind = count.min(smooth.max(1)).min(window.behind);
        let lands = view.readings(fit::flight(), 0).min(window.ahead - 1);
        let (past, future) = (window.mean(-behind, 0), view.mean_from(lands, count));
        let apart = (2 * lands + behind + future.count) * view.step / 2;
        let step = future.place - past.place - self.drift.scaled(apart, 20);
        let heading = Heading::of(step);
        let usual = self.usual_along(heading);
        // Real noise wanders, and so is more than the steps between readings show.
        let spread = percent(view.noise.max(white_noise(view, usual)), fit::step_sigmas_percent());
        // Pursuit that stops dead also differs from the drift, but is not fast.
        if heading.along(velocity - self.drift).min(heading.along(velocity))
            <= start_speed(view, usual)
            || !exceeds(step, [past, future], least_mdeg, spread)
        {
            return None;
        }
        // The slower the tracker, the next reading says the less of whether the eyes had left by this one.
        let next_percent = view.lowered(fit::left_next_percent());
        let gone = |at| heading.along(window.place(at) - past.place);
        let needed = angle::from_mdeg(fit::left() as u32) as i32
            + percent(view.noise, fit::left_sigmas_percent());
        (gone(0) + percent(gone(view.reach), next_percent) > needed).then(|| {
            let mut flight = Flight { from: past.place, heading, ..Flight::NONE };
            flight.extend(view, velocity);
            flight
        })
    }

    /// Whether a saccade that has lasted `age` goes on through reading 0. If so it is extended.
    #[inline(never)]
    pub(super) fn flies_on(
        &mut self,
        flight: &mut Flight,
        view: &View,
        velocity: Angle,
        age: i32,
    ) -> bool {
        let (heading, back, here) = (flight.heading, -view.reach.max(1), view.window.place(0));
        // The velocity about this reading takes in the swing back, if the eyes overshoot.
        let arriving = heading.along(view.velocity_between(back, 0) - self.drift);
        let speed = heading
            .along(velocity - self.drift)
            .max(percent(arriving, fit::end_arriving_percent()));
        let least = fit::end_speed() * DEGREE
            + percent(self.usual_along(heading), fit::end_speed_percent());
        let to_go = heading.along(view.mean_from(1, mean_count(view)).place - here)
            + percent(heading.along(here - view.window.place(back)), fit::to_go_last_percent());
        let gone = (here - flight.from).rough_length();
        // A very sudden jump shows in the velocity some readings before the eyes leave.
        let is_early = gone < DEGREE / 4
            && view.reach > 1
            && heading.along(view.window.place(view.reach) - here) > 4 * DEGREE;
        let has_landed = to_go <= percent(view.noise, fit::to_go_sigmas_percent()) && !is_early;
        if speed <= least || has_landed {
            return false;
        }
        if age > MAX_US + (gone / DEGREE).min(40) * MAX_US_PER_DEGREE {
            // Too slow for its length: the eyes are following something fast.
            self.drift = velocity;
            return false;
        }
        if gone > DEGREE + 4 * view.noise {
            flight.heading = Heading::of(here - flight.from);
        }
        flight.extend(view, velocity);
        true
    }
}

impl Flight {
    pub(super) const NONE: Self =
        Self { from: Angle::ZERO, to: Angle::ZERO, peak: 0, heading: Heading(Angle::ZERO) };

    /// Takes it to end after reading 0.
    fn extend(&mut self, view: &View, velocity: Angle) {
        // The shortest steps are nearest to the peak, unless noise swamps them.
        let span = view.readings(4_000, 40_000).min(view.reach);
        let speed = |from, to| view.velocity_between(from, to).rough_length();
        self.peak = self.peak.max(speed(-span, 0)).max(speed(0, span)).max(velocity.rough_length());
        let next = (view.window.ahead - 1).min(1);
        self.to = view.mean_from(next, mean_count(view)).place;
    }
}

#[inline(always)]
fn start_speed(view: &View, usual: i32) -> i32 {
    // A slow tracker spreads a saccade over the long time between its readings.
    view.lowered(fit::start_speed() * DEGREE) + percent(usual, fit::start_speed_percent())
}

/// The deviation of white noise that would give this median speed on one axis.
fn white_noise(view: &View, usual: i32) -> i32 {
    let reach = view.reach.max(1);
    let root = i64::from((reach as u16 * 281).isqrt());
    ((i64::from(usual) * i64::from((reach + 1) * view.step) * root) >> 24) as i32
}

fn mean_count(view: &View) -> i32 {
    view.readings(fit::mean(), fit::mean_per_degree())
}
