//! The first stage, which tells of each reading whether it is in a saccade, in a blink, or smooth.

use crate::gaze::angle::{self, Angle, DEGREE};
use crate::gaze::fitted::phases as fit;
use crate::gaze::stream::{SILENCE_US, Stream, elapsed};
use crate::gaze::window::{Mean, Window};

/// How long a reading waits for later ones, unless the tracker is too slow to give two in that time.
pub(super) const LOOK_AHEAD_US: i32 = 56_000;
/// A loss this long is a blink by itself. A shorter one needs the lids' false movement beside it.
pub(super) const BLINK_LOSS_US: i32 = 50_000;
/// The lids take no longer than this to open.
const MAX_OPENING_US: i32 = 300_000;
/// No saccade outlasts this, and this more for each degree: about twice the main sequence.
const MAX_SACCADE_US: i32 = 45_000;
const MAX_SACCADE_US_PER_DEGREE: i32 = 5_000;
/// The most readings in a mean.
const MAX_MEAN: i32 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    /// A fixation or a pursuit.
    Smooth,
    /// The start of one, while the eyes still swing from a saccade or a blink.
    Wobble,
    Saccade,
    Blink,
    /// Beside a loss that is too long for a blink.
    Away,
}

/// The saccade in hand, or the last.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flight {
    pub(super) from: Angle,
    pub(super) to: Angle,
    /// In units of angle in 2²⁰ µs, as all velocities here are.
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

#[derive(Clone, Copy, Debug)]
pub(super) struct Phases {
    phase: Phase,
    /// The time from the first reading of the phase or, in a blink, from the last loss.
    age: i32,
    /// The readings since the last saccade or blink.
    smooth: i32,
    /// The velocity of smooth gaze of late, against which a saccade must stand out.
    drift: Angle,
    /// The running median of the speed about that, and how many readings it rests on.
    usual: i32,
    seen: i32,
    pub(super) flight: Flight,
}

/// Reading 0 and its surroundings.
struct View<'a> {
    window: &'a Window,
    stream: &'a Stream,
    noise: i32,
    /// How many readings to each side the velocity rests on.
    reach: i32,
    velocity: Angle,
}

impl Phases {
    pub(super) const NEW: Self = Self {
        phase: Phase::Smooth,
        age: 0,
        smooth: 0,
        drift: Angle::ZERO,
        usual: 8 * DEGREE,
        seen: 0,
        flight: Flight {
            from: Angle::ZERO,
            to: Angle::ZERO,
            peak: 0,
            heading: Heading(Angle::ZERO),
        },
    };

    /// For a new stream from the same tracker.
    pub(super) fn restart(&mut self) {
        *self = Self { usual: self.usual, seen: self.seen, ..Self::NEW };
    }

    /// The phase of reading 0, which follows a loss of this length.
    #[inline]
    pub(super) fn next(&mut self, stream: &Stream, loss_before: i32) -> Phase {
        let view = View::new(stream);
        self.age = elapsed(i64::from(self.age + stream.intake.step + loss_before.max(0)));
        let phase = if view.is_loss(loss_before) || view.is_loss(view.loss_after(0)) {
            self.beside_loss(&view, loss_before)
        } else {
            self.follow(&view)
        };
        if phase != self.phase {
            (self.phase, self.age) = (phase, 0);
        }
        let is_smooth = matches!(phase, Phase::Smooth | Phase::Wobble);
        self.smooth = if is_smooth { MAX_MEAN.min(self.smooth + 1) } else { 0 };
        if is_smooth {
            self.learn(&view);
        }
        phase
    }

    #[inline(never)]
    fn beside_loss(&mut self, view: &View, before: i32) -> Phase {
        let phase = if before > SILENCE_US || self.phase == Phase::Away {
            Phase::Away
        } else if self.phase == Phase::Blink
            || view.is_blink(before.max(view.loss_after(0)))
            || view.lids_move()
        {
            Phase::Blink
        } else {
            return self.follow(view);
        };
        (self.age, self.drift) = (0, Angle::ZERO);
        phase
    }

    #[inline(always)]
    fn follow(&mut self, view: &View) -> Phase {
        let phase = self.phase;
        match phase {
            Phase::Blink | Phase::Away if self.age < MAX_OPENING_US && !view.is_open() => phase,
            Phase::Saccade if self.flies_on(view) => Phase::Saccade,
            Phase::Blink | Phase::Away | Phase::Saccade => Phase::Wobble,
            _ if self.is_fast(view) && self.takes_off(view) => Phase::Saccade,
            Phase::Wobble if self.age < fit::wobble() => Phase::Wobble,
            _ => Phase::Smooth,
        }
    }

    #[inline]
    fn learn(&mut self, view: &View) {
        let (excess, step) = (view.velocity - self.drift, view.stream.intake.step);
        // By a fixed ratio, so that it settles on the median: within half a second, or at first sooner.
        let mut change = ((i64::from(self.usual) * i64::from(step)) >> 19) as i32;
        if self.seen < 64 {
            self.seen += 1;
            change = change.max(self.usual / (self.seen + 1));
        }
        let change = if excess.rough_length() > self.usual { change } else { -change };
        self.usual = (self.usual + change).clamp(DEGREE, 1_000 * DEGREE);
        if self.phase == Phase::Smooth {
            self.drift = self.drift + excess.scaled(step.min(1 << 16), 17);
        }
    }

    fn start_speed(&self) -> i32 {
        fit::start_speed() * DEGREE + percent(self.usual, fit::start_speed_percent())
    }

    #[inline]
    fn is_fast(&self, view: &View) -> bool {
        (view.velocity - self.drift).rough_length() > self.start_speed()
    }

    #[inline(never)]
    fn takes_off(&mut self, view: &View) -> bool {
        let window = view.window;
        let count = view.mean_count();
        let behind = count.min(self.smooth.max(1)).min(window.behind);
        let lands = view.readings(fit::flight()).min(window.ahead - 1);
        let (past, future) = (window.mean(-behind, 0), view.mean_from(lands, count));
        let apart = (2 * lands + behind + future.count) * view.stream.intake.step / 2;
        let step = future.place - past.place - self.drift.scaled(apart, 20);
        let least = if self.phase == Phase::Wobble { fit::wobble_step() } else { fit::step() };
        if !view.exceeds(step, [past, future], least, fit::step_sigmas_percent()) {
            return false;
        }
        let heading = Heading::of(step);
        let gone = |at| heading.along(window.place(at) - past.place);
        let left = gone(0) + percent(gone(view.reach), fit::left_next_percent());
        let needed = mdeg(fit::left()) + percent(view.noise, fit::left_sigmas_percent());
        if left <= needed || heading.along(view.velocity - self.drift) <= self.start_speed() {
            return false;
        }
        self.flight = Flight { from: past.place, to: past.place, peak: 0, heading };
        self.measure(view);
        true
    }

    #[inline(never)]
    fn flies_on(&mut self, view: &View) -> bool {
        let (window, Flight { from, heading, .. }) = (view.window, self.flight);
        let least = fit::end_speed() * DEGREE + percent(self.usual, fit::end_speed_percent());
        if heading.along(view.velocity - self.drift) <= least {
            return false;
        }
        let here = window.place(0);
        let to_go = heading.along(view.mean_from(1, view.mean_count()).place - here)
            + percent(heading.along(here - window.place(-view.reach)), fit::to_go_last_percent());
        if to_go <= percent(view.noise, fit::to_go_sigmas_percent()) {
            return false;
        }
        let gone = (here - from).rough_length();
        if self.age > MAX_SACCADE_US + (gone / DEGREE).min(40) * MAX_SACCADE_US_PER_DEGREE {
            // Too slow for its length: the eyes are following something fast.
            self.drift = view.velocity;
            return false;
        }
        if gone > DEGREE + 4 * view.noise {
            self.flight.heading = Heading::of(here - from);
        }
        self.measure(view);
        true
    }

    /// Takes the saccade to end after reading 0.
    fn measure(&mut self, view: &View) {
        let (window, reach) = (view.window, view.reach);
        // At a low rate one step is nearer the peak than the mean of two.
        let speed = if reach > 1 {
            view.velocity.rough_length()
        } else {
            let step =
                |at| (window.place(at) - window.place(at - 1)).scaled(view.per(at - 1, at), 10);
            step(0).rough_length().max(step(1).rough_length())
        };
        self.flight.peak = self.flight.peak.max(speed);
        self.flight.to = view.mean_from(1, view.mean_count()).place;
    }
}

impl<'a> View<'a> {
    #[inline(always)]
    fn new(stream: &'a Stream) -> Self {
        let (window, noise) = (&stream.window, stream.intake.noise());
        let mut view = Self { window, stream, noise, reach: 0, velocity: Angle::ZERO };
        let wanted = view.readings(fit::reach() + view.for_noise(fit::reach_per_degree()));
        let reach = wanted.min(window.behind).min(window.ahead - 1);
        if reach > 0 {
            let step = window.sum(1, reach + 1) - window.sum(-reach, 0);
            let time = (window.time(reach) - window.time(-1)).clamp(1_000, 1 << 21);
            (view.reach, view.velocity) = (reach, step.scaled((1 << 30) / (reach * time), 10));
        }
        view
    }

    /// What turns the step between two readings into a velocity, times 2¹⁰.
    fn per(&self, from: i32, to: i32) -> i32 {
        let time = self.window.time(to) - self.window.time(from);
        (1 << 30) / time.max(self.stream.intake.step)
    }

    /// The nearest number of readings to this time, and at least one.
    #[inline]
    fn readings(&self, time: i32) -> i32 {
        let count = (i64::from(time) * i64::from(self.stream.intake.rate) + (1 << 23)) >> 24;
        (count as i32).clamp(1, MAX_MEAN)
    }

    fn for_noise(&self, per_degree: i32) -> i32 {
        (i64::from(per_degree) * i64::from(self.noise) / i64::from(DEGREE)) as i32
    }

    fn mean_count(&self) -> i32 {
        self.readings(fit::mean() + self.for_noise(fit::mean_per_degree()))
    }

    /// The mean of up to `count` readings from one that is in the window.
    fn mean_from(&self, from: i32, count: i32) -> Mean {
        self.window.mean(from, (from + count).min(self.window.ahead))
    }

    /// Whether a step between two means is longer than `least` and the noise allow.
    fn exceeds(&self, step: Angle, [a, b]: [Mean; 2], least: i32, sigmas_percent: i32) -> bool {
        let excess = step.squared() - i64::from(mdeg(least)).pow(2);
        let spread = i64::from(percent(self.noise, sigmas_percent));
        excess * i64::from(a.count * b.count) > spread * spread * i64::from(a.count + b.count)
    }

    /// The time lost after a reading, as far as is known.
    #[inline]
    fn loss_after(&self, at: i32) -> i32 {
        let next = if at + 1 < self.window.ahead {
            self.window.first_time(at + 1)
        } else {
            self.stream.next_us() as u32
        };
        next.wrapping_sub(self.window.last_time(at)) as i32 - self.stream.intake.interval
    }

    #[inline]
    fn is_loss(&self, time: i32) -> bool {
        time > (self.stream.intake.step * 3 / 4).max(3_000)
    }

    fn is_blink(&self, loss: i32) -> bool {
        is_blink(loss, self.stream.intake.step)
    }

    /// Whether the gaze shoots up or down, as it seems to while a lid covers part of the pupil.
    fn lids_move(&self) -> bool {
        let reach = self.readings(20_000);
        let moved = |at| {
            let step = self.window.place(at) - self.window.place(0);
            step.y.abs() > step.x.abs().max(3 * DEGREE + 4 * self.noise)
        };
        moved(-reach.min(self.window.behind)) || moved(reach.min(self.window.ahead - 1))
    }

    /// Whether the gaze is steady again after a blink.
    #[inline(never)]
    fn is_open(&self) -> bool {
        let count = self.readings(fit::opening()).min(self.window.ahead / 2);
        let means = [self.window.mean(0, count), self.window.mean(count, 2 * count)];
        let step = means[1].place - means[0].place;
        !self.exceeds(step, means, fit::opening_step(), fit::opening_sigmas_percent())
            && !(0..2 * count).any(|at| self.is_loss(self.loss_after(at)))
    }
}

/// Whether a loss is a blink by its length alone. One missing reading never is.
pub(super) fn is_blink(loss: i32, step: i32) -> bool {
    loss >= BLINK_LOSS_US.max(step * 3 / 2)
}

fn mdeg(value: i32) -> i32 {
    angle::from_mdeg(value as u32) as i32
}

fn percent(value: i32, share: i32) -> i32 {
    (i64::from(value) * i64::from(share * 655) >> 16) as i32
}
