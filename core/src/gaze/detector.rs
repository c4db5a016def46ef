//! The live fixation detector: its clock, its queue of readings, and the fixation in hand.

use super::adaptive::{self, Adaptive, Before};
use super::angle::{self, Angle, DEGREE, Scale};
use super::classic::{self, Bounds};
use super::intake::{Counts, Intake};
use super::window::Window;
use super::{Event, Fixation, Method, Sample, Screen, Settings, Smoother};

/// Times are brought in to this, 73,000 years, so that their differences cannot overflow.
const FARTHEST_US: i64 = 1 << 61;
/// A smaller step back in time is jitter, and counts as no time. A larger one is a new clock.
const LONGEST_STEP_BACK_US: i64 = 100_000;
/// A silence this much longer than the longest gap starts the stream afresh.
const SILENCE_US: i64 = 1_000_000;
/// The adaptive rule vouches for this much of a fixation when it starts one.
const VOUCHED_US: i32 = 60_000;
/// Labels are given this much and an eighth of a step early, so that a late sample does not make them late.
const JITTER_ALLOWANCE_US: i32 = 1_000;

/// Finds fixations in a live stream of samples, at any rate from 30 to 2000 Hz.
///
/// Its size is fixed at about 2 KiB, and it holds no pointers. Stamps may be uneven, and samples
/// may be marked lost or simply be missing. A time that repeats or steps back a little is counted
/// and taken as the present; a jump of the clock ends the fixation in hand.
#[derive(Clone, Copy, Debug)]
pub struct Detector {
    settings: Settings,
    scale: Scale,
    smoother: Smoother,
    intake: Intake,
    window: Window,
    counts: Counts,
    /// The time of the last sample, as it was given.
    stamp_us: i64,
    /// The latest time since the stream last started.
    now_us: i64,
    running: bool,
    /// Whether everything held is being labelled, because the stream has ended or broken.
    draining: bool,
    /// The sample that broke the stream, which waits for the draining to finish.
    after_break: Option<Sample>,
    open: Option<Open>,
    /// The time of the last labelled reading.
    labelled_us: Option<i64>,
    loss_ended_us: i64,
    /// When and where the last fixation ended.
    ended: Option<(i64, Angle)>,
    /// Whether the last fixation ended just before reading 0, which therefore starts none.
    in_flight: bool,
}

/// The fixation in hand.
#[derive(Clone, Copy, Debug)]
struct Open {
    start_us: i64,
    end_us: i64,
    sum: [i64; 2],
    count: i64,
    bounds: Bounds,
    started: bool,
    grown: bool,
}

/// The events that one call has brought. Those that are not read are lost.
#[derive(Debug)]
#[must_use = "events that are not read are lost"]
pub struct Events<'a>(&'a mut Detector);

impl Iterator for Events<'_> {
    type Item = Event;

    #[inline]
    fn next(&mut self) -> Option<Event> {
        self.0.poll()
    }
}

impl Detector {
    /// A detector for gaze on `screen`.
    pub const fn new(screen: Screen, settings: Settings) -> Self {
        Self {
            settings,
            scale: Scale::new(screen),
            smoother: Smoother::new(settings.filter),
            intake: Intake::NEW,
            window: Window::EMPTY,
            counts: Counts { samples: 0, valid: 0, repeated_times: 0, backward_times: 0 },
            stamp_us: 0,
            now_us: 0,
            running: false,
            draining: false,
            after_break: None,
            open: None,
            labelled_us: None,
            loss_ended_us: -FARTHEST_US,
            ended: None,
            in_flight: false,
        }
    }

    /// Takes the next sample, and returns the events that it settles: most often none or one.
    #[inline]
    pub fn push(&mut self, mut sample: Sample) -> Events<'_> {
        if self.draining || self.window.is_crowded() {
            while self.poll().is_some() {}
        }
        sample.time_us = sample.time_us.clamp(-FARTHEST_US, FARTHEST_US);
        self.counts.repeated_times += u64::from(self.running && sample.time_us == self.stamp_us);
        self.counts.backward_times += u64::from(self.running && sample.time_us < self.stamp_us);
        self.counts.valid += u64::from(sample.point.is_some());
        self.counts.samples += 1;
        self.stamp_us = sample.time_us;

        let unbroken = -LONGEST_STEP_BACK_US..=SILENCE_US + i64::from(self.settings.max_gap());
        if self.running && !unbroken.contains(&(sample.time_us - self.now_us)) {
            self.after_break = Some(sample);
            return self.flush();
        }
        self.admit(sample);
        Events(self)
    }

    /// Ends the stream: labels every sample that is held, and ends the fixation in hand. Call it
    /// after the last sample, or when the tracker goes silent. More samples may follow.
    pub fn flush(&mut self) -> Events<'_> {
        self.intake.flush(&mut self.window);
        self.draining = true;
        Events(self)
    }

    /// The fixation that has started and not yet ended.
    #[inline]
    pub fn current(&self) -> Option<Fixation> {
        self.open.as_ref().filter(|open| open.started).map(|open| self.describe(open))
    }

    /// The samples so far, and the faults in their times.
    pub const fn counts(&self) -> Counts {
        self.counts
    }

    /// The tracker's noise in about the last second: the standard deviation on each axis, in
    /// thousandths of a degree, estimated from the steps between samples.
    pub fn noise_mdeg(&self) -> u32 {
        angle::to_mdeg(self.intake.noise().into()) as u32
    }

    /// The usual time between the latest samples, once there have been two.
    pub fn interval_us(&self) -> Option<u32> {
        (self.intake.interval > 0).then_some(self.intake.interval as u32)
    }

    #[inline]
    fn admit(&mut self, sample: Sample) {
        if !self.running {
            (self.running, self.now_us) = (true, sample.time_us);
        }
        let elapsed = (sample.time_us - self.now_us).max(0);
        self.now_us += elapsed;
        let place = self.smoother.push(sample).point.map(|point| self.scale.angle(point));
        if place.is_none() && self.labelled_us.is_none() && self.window.ahead == 0 {
            // The stream starts in a blink, whose end is as unsteady as any other's.
            self.labelled_us = self.intake.oldest_held().is_none().then_some(self.now_us);
        }
        self.intake.push(self.now_us as u32, elapsed as i32, place, &mut self.window);
    }

    fn poll(&mut self) -> Option<Event> {
        loop {
            let event = if self.window.ahead > 0 && self.is_due() {
                self.label()
            } else if self.open.is_some() && self.window.ahead == 0 && self.is_abandoned() {
                self.close()
            } else if self.draining {
                self.restart();
                None
            } else {
                let open = self.open.as_mut().filter(|open| open.started && open.grown)?;
                open.grown = false;
                return self.current().map(Event::Progress);
            };
            if event.is_some() {
                return event;
            }
        }
    }

    fn restart(&mut self) {
        (self.running, self.draining, self.in_flight) = (false, false, false);
        (self.labelled_us, self.ended, self.loss_ended_us) = (None, None, -FARTHEST_US);
        self.smoother = Smoother::new(self.settings.filter);
        if let Some(sample) = self.after_break.take() {
            self.admit(sample);
        }
    }

    /// The whole time of a reading, from its low bits.
    fn time_of(&self, low_bits: u32) -> i64 {
        self.now_us - i64::from((self.now_us as u32).wrapping_sub(low_bits))
    }

    /// Whether the next sample would come too late for the label of reading 0, or for those of the
    /// lost samples between it and the fixation in hand.
    fn is_due(&self) -> bool {
        let mut oldest = self.time_of(self.window.first_time(0));
        if let Some(open) = &self.open {
            oldest = oldest.min(open.end_us + i64::from(self.intake.interval));
        }
        let mut patience =
            self.settings.look_ahead() - self.intake.interval * 9 / 8 - JITTER_ALLOWANCE_US;
        if self.settings.method == Method::Dispersion && self.open.is_none() {
            patience = patience.max(self.settings.min_duration() + 2 * self.intake.step);
        }
        self.now_us - oldest > i64::from(patience) || self.draining || self.window.is_crowded()
    }

    /// Whether the eyes have been lost for too long for the fixation in hand to go on.
    fn is_abandoned(&self) -> bool {
        let next = self.intake.oldest_held().map(|time| self.time_of(time));
        let next = next.unwrap_or(self.now_us + i64::from(self.intake.interval));
        self.draining || self.is_too_long(self.loss_before(next))
    }

    /// The time lost between the last labelled reading and one at `time_us`.
    fn loss_before(&self, time_us: i64) -> i32 {
        let since = self.labelled_us.map_or(0, |labelled| time_us - labelled);
        elapsed(since) - self.intake.interval
    }

    fn is_too_long(&self, loss: i32) -> bool {
        loss > self.settings.max_gap().max(self.intake.step * 3 / 4)
    }

    fn adaptive(&self) -> Adaptive<'_> {
        Adaptive::new(&self.window, &self.intake)
    }

    /// Labels reading 0, and perhaps some after it, or ends the fixation before it.
    fn label(&mut self) -> Option<Event> {
        let time_us = self.time_of(self.window.first_time(0));
        let loss = self.loss_before(time_us);
        let after_loss = adaptive::is_long_loss(loss, self.intake.step);
        if self.open.is_some() {
            if self.is_too_long(loss) || !self.goes_on(after_loss) {
                self.in_flight = !after_loss && self.settings.method != Method::Dispersion;
                return self.close();
            }
            return self.extend(1);
        }
        if after_loss {
            self.loss_ended_us = time_us;
        }
        if self.is_too_long(loss) {
            self.window.behind = 0;
        }
        let in_flight = core::mem::take(&mut self.in_flight);
        let Some((count, bounds)) = self.start(time_us).filter(|_| !in_flight) else {
            self.pass(1);
            return None;
        };
        self.window.behind = 0;
        self.open = Some(Open {
            start_us: time_us,
            end_us: time_us,
            sum: [0; 2],
            count: 0,
            bounds,
            started: false,
            grown: false,
        });
        self.extend(count)
    }

    fn goes_on(&mut self, after_loss: bool) -> bool {
        match self.settings.method {
            Method::Adaptive => {
                let rule = self.adaptive();
                (!after_loss || rule.bridges()) && !rule.ends()
            }
            Method::Velocity => self.is_slow(after_loss),
            Method::Dispersion => self.open.as_mut().is_some_and(|open| {
                open.bounds.admit(self.window.place(0), self.settings.dispersion_mdeg)
            }),
        }
    }

    fn is_slow(&self, after_loss: bool) -> bool {
        classic::is_slow(
            &self.window,
            after_loss,
            self.intake.step,
            self.settings.velocity_mdeg_per_s,
        )
    }

    /// If a fixation starts at reading 0: how many readings are surely in it, and their bounds.
    fn start(&self, time_us: i64) -> Option<(i32, Bounds)> {
        let mut bounds = Bounds::at(self.window.place(0));
        let count = match self.settings.method {
            Method::Adaptive => {
                let before = Before {
                    since_loss: elapsed(time_us - self.loss_ended_us),
                    fixation: self.ended.map(|(end_us, place)| (elapsed(time_us - end_us), place)),
                };
                let span = self.settings.min_duration().min(VOUCHED_US);
                self.adaptive().starts(&before).then(|| self.readings_over(span))??
            }
            Method::Velocity => self.is_slow(false).then_some(1)?,
            Method::Dispersion => {
                let count = self.readings_over(self.settings.min_duration())?;
                let threshold = self.settings.dispersion_mdeg;
                (0..count)
                    .all(|at| bounds.admit(self.window.place(at), threshold))
                    .then_some(count)?
            }
        };
        Some((count, bounds))
    }

    /// The number of readings that cover `span` with no long gap, or all of them if the look-ahead
    /// is too short to show that much.
    fn readings_over(&self, span: i32) -> Option<i32> {
        let window = &self.window;
        let last = window.find(span, span / self.intake.step).max(0);
        let seen_to = elapsed(self.now_us - self.time_of(window.first_time(0)));
        let held = self.intake.oldest_held().map_or(0, |_| 2 * self.intake.step);
        let lost = last == window.ahead && seen_to - held >= span && !window.is_crowded();
        let count = window.ahead.min(last + 1);
        let gap = |at| self.is_too_long(window.time(at) - window.time(at - 1) - self.intake.step);
        (!lost && !(1..count).any(gap)).then_some(count)
    }

    fn pass(&mut self, count: i32) {
        self.labelled_us = Some(self.time_of(self.window.last_time(count - 1)));
        self.window.advance(count);
    }

    fn extend(&mut self, count: i32) -> Option<Event> {
        let sum = self.window.sum(0, count);
        self.pass(count);
        let open = self.open.as_mut()?;
        open.sum = [open.sum[0] + i64::from(sum.x), open.sum[1] + i64::from(sum.y)];
        open.count += i64::from(count);
        open.end_us = self.labelled_us?;
        open.grown = open.started;
        if open.started || open.end_us - open.start_us < i64::from(self.settings.min_duration()) {
            return None;
        }
        open.started = true;
        self.current().map(Event::Start)
    }

    fn close(&mut self) -> Option<Event> {
        let fixation = self.current();
        let open = self.open.take()?;
        self.ended =
            Some((open.end_us + i64::from(self.intake.step), self.adaptive().past(0).place));
        fixation.map(Event::End)
    }

    #[inline]
    fn describe(&self, open: &Open) -> Fixation {
        let [x, y] = open.sum.map(|sum| (sum / open.count.max(1)) as i32);
        let mut fixation =
            Fixation::new(open.start_us, open.end_us, self.scale.point(Angle { x, y }));
        let glided = |place: Angle| (place - Angle { x, y }).squared() > i64::from(DEGREE).pow(2);
        if glided(self.window.place(-1)) {
            let recent = self.adaptive().past(0).place;
            if glided(recent) {
                fixation.latest = self.scale.point(recent);
            }
        }
        fixation
    }
}

/// A time between two moments, cut off where it is long enough not to matter.
fn elapsed(time_us: i64) -> i32 {
    time_us.min(1 << 28) as i32
}
