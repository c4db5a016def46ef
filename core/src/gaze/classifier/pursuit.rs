//! The second stage, which tells of each smooth piece whether it is pursuit or fixation.
//!
//! Slow pursuit moves the eyes no more than a fixation's drift does, and less than a cheap
//! tracker's noise. But it goes on for seconds, and its small saccades go its way. So the glide
//! around a piece is weighed with what the last seconds have shown.

use super::line::{Spread, Sums, TICK_BITS};
use super::phases::Phase;
use super::pieces::{Piece, Pieces};
use crate::gaze::angle::{self, Angle, DEGREE};
use crate::gaze::fitted;

/// How far back the glide and the sweep reach. Both reach as far ahead as there are pieces.
const GLIDE_US: i32 = 200_000;
const SWEEP_US: i32 = 700_000;
/// The sweep changes slowly, so between saccades it is measured this seldom.
const SWEEP_EVERY_US: i32 = 200_000;
/// A longer saccade goes to something else, and does not catch up with the same thing.
const MAX_CATCH_UP: i32 = 3 * DEGREE;
/// What a sweep counts as when none has been seen, and at most.
const USUAL_SWEEP: i32 = mdeg(700);
const MAX_SWEEP: i32 = mdeg(2_500);
const MAX_STRETCH: i32 = mdeg(1_500);
/// The memories of sweeps and of saccades fade over 2 to this power of microseconds: 2 and 4 s.
const SWEEPS_FADE: u32 = 21;
const SACCADES_FADE: u32 = 22;
/// The noise of the best and the worst laboratory recordings, and the range of noisy gaze.
const FINEST: i32 = mdeg(9);
const FINE: i32 = mdeg(22);
const COARSE: i32 = mdeg(40);
const COARSEST: i32 = mdeg(3_000);
/// Whatever went before, the eyes rest if they are slower than this, in angle a second, plus their noise...
const STILL: i32 = mdeg(250);
/// ...and follow something if they glide this much further than the noise allows.
const SURE_GLIDE: i32 = mdeg(1_500);
/// Terms are in 256ths, and evidence in 65,536ths of a unit of log odds.
const ONE: i32 = 256;
const SURE: i32 = 1 << 20;

/// What the last seconds have shown.
#[derive(Clone, Copy, Debug)]
pub(super) struct Context {
    /// A fading mean of sweeps.
    sweeps: i32,
    /// A fading sum of the lengths of saccades.
    saccades: i32,
    /// The glide of the whole stretch between saccades, as far as the last sweep reached.
    stretch: i32,
    /// The speed of the last sweep, and the smooth time since it was measured.
    speed: i32,
    since: i32,
    /// Whether a saccade or a blink has come since.
    is_stale: bool,
    /// A running median of the white noise that would scatter whole pieces as they are scattered.
    slow_noise: i32,
}

/// The time between readings, and their noise.
#[derive(Clone, Copy)]
pub(super) struct Tracker {
    pub(super) step: i32,
    pub(super) noise: i32,
}

/// What is made of a smooth piece.
pub(super) struct Verdict {
    /// Above 0 for pursuit.
    pub(super) evidence: i32,
    pub(super) velocity: Angle,
}

impl Context {
    pub(super) const NEW: Self = Self {
        sweeps: USUAL_SWEEP,
        saccades: 0,
        stretch: 0,
        speed: 0,
        since: 0,
        is_stale: true,
        slow_noise: 0,
    };

    /// Takes note of a saccade or a blink.
    pub(super) fn interrupt(&mut self, piece: &Piece) {
        self.saccades = (self.saccades + piece.jump()).min(1_000 * DEGREE);
        self.is_stale = true;
    }

    /// Weighs piece 0, which is smooth.
    #[inline]
    pub(super) fn weigh(&mut self, pieces: &Pieces, tracker: Tracker) -> Verdict {
        let tracker =
            Tracker { noise: tracker.noise + self.wander(pieces, tracker.noise), ..tracker };
        let (piece, noise) = (pieces.at(0), tracker.noise);
        if core::mem::take(&mut self.is_stale) || self.since >= SWEEP_EVERY_US {
            self.remember(pieces, tracker);
        }
        self.since += piece.end.wrapping_sub(piece.start) as i32 + tracker.step;

        let mut sums = Sums::default();
        for at in reach(pieces, GLIDE_US, Piece::is_smooth) {
            add(&mut sums, pieces, at);
        }
        let velocity = sums.spread().velocity(noise);
        let glide = travel(velocity.rough_length(), &sums, tracker);

        // From 0 for a laboratory tracker to 1 for a noisy one, which are weighed differently.
        let level = log2(noise.clamp(FINEST, COARSE)) - log2(FINE);
        let noisy = level.max(0) * ONE / (log2(COARSE) - log2(FINE));
        let log_glide = log2(glide + mdeg(150)) - log2(DEGREE);
        let terms = [
            ONE,
            level.min(0),
            noisy,
            noise.clamp(COARSE, COARSEST) * ONE / DEGREE,
            log_glide * (ONE - noisy) / ONE,
            log_glide * noisy / ONE,
            self.stretch.min(MAX_STRETCH) * (ONE - noisy) / DEGREE,
            (self.sweeps - USUAL_SWEEP) * ONE / DEGREE,
            (log2(self.saccades + DEGREE) - log2(DEGREE)) * noisy / ONE,
        ];
        let mut evidence = fitted::evidence([piece.start, piece.end], terms);
        // The variance of a glide is 12 times that of a reading, over their number.
        let beyond = i64::from((glide - SURE_GLIDE).max(0));
        if beyond * beyond * i64::from(sums.count) > 9 * 12 * i64::from(noise).pow(2) {
            evidence = SURE;
        } else if self.speed.min(velocity.rough_length() + 8 * noise) < STILL + noise {
            evidence = -SURE;
        }
        Verdict { evidence, velocity }
    }

    /// What a noisy tracker's error adds by wandering, which averaging does not take out. It shows
    /// in how far a piece lies from the line between its neighbours.
    #[inline]
    fn wander(&mut self, pieces: &Pieces, noise: i32) -> i32 {
        if noise < COARSE {
            return 0;
        }
        let [before, piece, after] = [-1, 0, 1].map(|at| pieces.at(at));
        let is_alike = |it: &Piece| it.phase == Phase::Smooth && it.count == piece.count;
        if pieces.behind > 0 && pieces.ahead > 1 && [before, piece, after].into_iter().all(is_alike)
        {
            let bend = (before.place - piece.place) - (piece.place - after.place);
            // The median square of that is 8.3 variances for each reading in a piece.
            let slow = self.slow_noise.max(noise / 2);
            let is_more =
                bend.squared() > i64::from(slow).pow(2) * i64::from(piece.count) * 83 / 10;
            self.slow_noise =
                if is_more { slow + slow / 8 } else { slow - slow / 9 }.min(20 * DEGREE);
        }
        // Up to a quarter is chance. The rest is far greater over a sweep than over three pieces.
        4 * (self.slow_noise - noise - noise / 4).max(0)
    }

    /// Measures the sweep: how far the eyes go along one line, small saccades and all.
    #[inline(never)]
    fn remember(&mut self, pieces: &Pieces, tracker: Tracker) {
        let (mut whole, mut stretch, mut within) =
            (Sums::default(), Sums::default(), Spread::default());
        let follows =
            |it: &Piece| it.is_smooth() || it.phase == Phase::Saccade && it.jump() < MAX_CATCH_UP;
        let (range, mut first) = (reach(pieces, SWEEP_US, follows), i32::MIN);
        for at in range.start..=range.end {
            if at < range.end && pieces.at(at).is_smooth() {
                add(&mut stretch, pieces, at);
                continue;
            }
            let spread = stretch.spread();
            if (first..at).contains(&0) {
                self.stretch =
                    travel(spread.velocity(tracker.noise).rough_length(), &stretch, tracker);
            }
            within += spread;
            whole += core::mem::take(&mut stretch);
            first = at;
        }
        let velocity = whole.spread().velocity(tracker.noise);
        self.speed = velocity.rough_length();
        // Reading sweeps along a line too, but by saccades alone. A third of it must be smooth.
        let smooth = within.velocity(tracker.noise).dot(velocity) / i64::from(self.speed.max(1));
        let speed = (3 * smooth).clamp(0, self.speed.into()) as i32;
        let sweep = travel(speed, &whole, tracker).min(MAX_SWEEP);

        let passed = i64::from(core::mem::take(&mut self.since));
        self.sweeps += ((i64::from(sweep - self.sweeps) * passed) >> SWEEPS_FADE) as i32;
        self.saccades -= ((i64::from(self.saccades) * passed) >> SACCADES_FADE) as i32;
    }
}

/// The pieces around piece 0 that all pass a test, from no further than `back_us` before it.
#[inline]
fn reach(pieces: &Pieces, back_us: i32, passes: impl Fn(&Piece) -> bool) -> core::ops::Range<i32> {
    let (mut from, mut to, now) = (0, 1, pieces.at(0).start);
    let is_recent = |piece: &Piece| now.wrapping_sub(piece.start) <= back_us as u32;
    while from > -pieces.behind && is_recent(pieces.at(from - 1)) && passes(pieces.at(from - 1)) {
        from -= 1;
    }
    while to < pieces.ahead && passes(pieces.at(to)) {
        to += 1;
    }
    from..to
}

#[inline]
fn add(sums: &mut Sums, pieces: &Pieces, at: i32) {
    let (piece, now) = (pieces.at(at), pieces.at(0).start);
    if piece.phase == Phase::Smooth {
        let twice = piece.start.wrapping_sub(now).wrapping_add(piece.end.wrapping_sub(now));
        sums.add(piece, (twice as i32 >> (TICK_BITS + 1)).clamp(-2_048, 2_048));
    }
}

/// How far a speed goes in the time of these readings.
fn travel(speed: i32, sums: &Sums, tracker: Tracker) -> i32 {
    let time = (i64::from(sums.count) * i64::from(tracker.step)).min(1 << 21);
    ((i64::from(speed) * time) >> 20) as i32
}

const fn mdeg(value: u32) -> i32 {
    angle::from_mdeg(value) as i32
}

/// The logarithm of a positive number in 256ths, in straight lines between the powers of two.
const fn log2(value: i32) -> i32 {
    let whole = (value as u32).ilog2();
    whole as i32 * ONE + ((value as u32) << (31 - whole) >> 23) as i32 - ONE
}
