//! The live fixation detector: its clock, and when each reading in its queue is due for a label.

mod labelling;

use super::angle::{self, Angle, Scale};
use super::intake::{Counts, Intake};
use super::pacer::Pacer;
use super::window::Window;
use super::{Event, Fixation, Method, Sample, Screen, Settings, Smoother};
use labelling::Open;

/// Times are brought in to this, 73,000 years, so that their differences cannot overflow.
const MAX_STAMP_US: i64 = 1 << 61;
/// A smaller step back in time is jitter, and counts as no time. A larger one is a new clock.
const MAX_STEP_BACK_US: i64 = 100_000;
/// A silence this much longer than the longest gap starts the stream afresh.
const SILENCE_US: i64 = 1_000_000;
/// Labels are given this much and an eighth of a step early, so that a late sample does not make
/// them late.
const JITTER_ALLOWANCE_US: i32 = 1_000;

/// Finds fixations in a live stream of samples, at any rate from 30 to 2000 Hz.
///
/// Its size is fixed at about 2 KiB, and it holds no pointers. Stamps may be uneven, and samples
/// may be marked lost or simply be missing. Samples that share a stamp, or come in bursts, are
/// spread evenly over the time before it. A jump of the clock ends the fixation in hand.
#[derive(Clone, Copy, Debug)]
pub struct Detector {
    settings: Settings,
    scale: Scale,
    pacer: Pacer,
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
            pacer: Pacer::new(0),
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
            loss_ended_us: -MAX_STAMP_US,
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
        sample.time_us = sample.time_us.clamp(-MAX_STAMP_US, MAX_STAMP_US);
        self.counts.repeated_times += u64::from(self.running && sample.time_us == self.stamp_us);
        self.counts.backward_times += u64::from(self.running && sample.time_us < self.stamp_us);
        self.counts.valid += u64::from(sample.point.is_some());
        self.counts.samples += 1;
        self.stamp_us = sample.time_us;

        let unbroken = -MAX_STEP_BACK_US..=SILENCE_US + i64::from(self.settings.max_gap());
        if self.running && !unbroken.contains(&(sample.time_us - self.pacer.stamp_us)) {
            self.after_break = Some(sample);
            return self.flush();
        }
        self.pace(sample);
        Events(self)
    }

    /// Ends the stream: labels every sample that is held, and ends the fixation in hand. Call it
    /// after the last sample, or when the tracker goes silent. More samples may follow.
    pub fn flush(&mut self) -> Events<'_> {
        if let Some(held) = self.pacer.flush() {
            self.admit(held);
        }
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
    fn pace(&mut self, sample: Sample) {
        if !self.running {
            (self.running, self.now_us) = (true, sample.time_us);
            self.pacer = Pacer::new(sample.time_us);
        } else if !self.pacer.takes_as_even(sample.time_us, self.intake.interval) {
            return self.pace_uneven(sample);
        }
        self.admit(sample);
    }

    #[inline(never)]
    fn pace_uneven(&mut self, sample: Sample) {
        for sample in self.pacer.push(sample, self.intake.interval).into_iter().flatten() {
            if let Some(interval) = self.pacer.interval() {
                self.intake.expect(interval);
            }
            self.admit(sample);
        }
    }

    #[inline]
    fn admit(&mut self, sample: Sample) {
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
        (self.labelled_us, self.ended, self.loss_ended_us) = (None, None, -MAX_STAMP_US);
        self.smoother = Smoother::new(self.settings.filter);
        if let Some(sample) = self.after_break.take() {
            self.pace(sample);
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
}

/// A time between two moments, cut off where it is long enough not to matter.
fn elapsed(time_us: i64) -> i32 {
    time_us.min(1 << 28) as i32
}
