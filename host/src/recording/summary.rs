//! Counts, length and rate of a stream of samples.

use tacit_core::gaze::{Counts, Sample};

use super::Recording;

/// Steps are sorted into bins an eighth of an octave wide, up to 2²¹ µs, or two seconds.
const BIN_BITS: u32 = 3;
const BINS: usize = 21 << BIN_BITS;
pub(super) const MAX_BURST_US: f64 = 150e3;

/// What a stream of samples amounts to, in constant memory.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    counts: Counts,
    span_us: Option<(i64, i64)>,
    previous_us: Option<i64>,
    duration_us: i64,
    forward_steps: u64,
    /// The number of steps in each bin, and their sum.
    steps: Vec<(u64, u64)>,
}

impl Summary {
    /// Takes in the next sample.
    #[inline]
    pub fn add(&mut self, sample: Sample) {
        self.counts.samples += 1;
        self.counts.valid += u64::from(sample.point.is_some());
        self.span_us =
            Some((self.span_us.map_or(sample.time_us, |(first, _)| first), sample.time_us));
        let Some(previous) = self.previous_us.replace(sample.time_us) else { return };
        match sample.time_us.saturating_sub(previous) {
            ..0 => self.counts.backward_times += 1,
            0 => self.counts.repeated_times += 1,
            step => self.add_step(step),
        }
    }

    /// Says that the next sample starts another recording, with a clock of its own.
    pub fn begin_recording(&mut self) {
        self.previous_us = None;
    }

    /// Says that the next sample starts the segment that `recording` is at, whose clock may be new.
    pub fn begin_segment(&mut self, recording: &Recording) {
        if !recording.continues_clock() {
            self.begin_recording();
        }
    }

    /// The samples, and the faults in their times.
    pub fn counts(&self) -> Counts {
        self.counts
    }

    /// The times of the first and the last sample, in microseconds.
    pub fn span_us(&self) -> Option<(i64, i64)> {
        self.span_us
    }

    /// The sum of the steps forward in time, in microseconds.
    pub fn duration_us(&self) -> i64 {
        self.duration_us
    }

    /// Samples a second, leaving out pauses and dropped samples. `None` until time has passed.
    pub fn rate_hz(&self) -> Option<f64> {
        let (count, sum) = self.steps_up_to(self.longest_ordinary_us()?);
        Some(count as f64 * 1e6 / sum as f64)
    }

    /// How many samples the file leaves out within its recordings, going by its steps.
    pub fn missing(&self) -> u64 {
        let (Some(longest), Some(rate)) = (self.longest_ordinary_us(), self.rate_hz()) else {
            return 0;
        };
        let (count, sum) = self.steps_up_to(longest);
        let gaps = self.forward_steps + self.counts.repeated_times - count;
        let gaps_us = self.duration_us.unsigned_abs().saturating_sub(sum);
        ((gaps_us as f64 * rate / 1e6).round() as u64).saturating_sub(gaps)
    }

    /// The longest step in which no sample was dropped.
    fn longest_ordinary_us(&self) -> Option<f64> {
        let mut to_pass = self.steps.iter().map(|(count, _)| count).sum::<u64>() * 3 / 4;
        let upper_quartile = self
            .steps
            .iter()
            .find(|&&(count, _)| to_pass.checked_sub(count).map(|left| to_pass = left).is_none())?;
        // Stamps rounded to whole milliseconds make some ordinary steps a millisecond longer.
        let longest = 1.5 * mean(upper_quartile) + 600.0;
        // Where longer steps take up most of the time, they lie between bursts of samples.
        let has_bursts = self.steps_up_to(MAX_BURST_US).1 > 2 * self.steps_up_to(longest).1;
        Some(if has_bursts { MAX_BURST_US } else { longest })
    }

    /// The number of such steps, and their sum.
    fn steps_up_to(&self, longest_us: f64) -> (u64, u64) {
        let short = self.steps.iter().filter(|bin| mean(bin) <= longest_us);
        short.fold((self.counts.repeated_times, 0), |a, b| (a.0 + b.0, a.1 + b.1))
    }

    #[inline]
    fn add_step(&mut self, step: i64) {
        self.duration_us = self.duration_us.saturating_add(step);
        self.forward_steps += 1;
        let octave = step.ilog2();
        let within = (step.unsigned_abs() << BIN_BITS >> octave) as usize % (1 << BIN_BITS);
        self.steps.resize(BINS, (0, 0));
        if let Some((count, sum)) = self.steps.get_mut(((octave as usize) << BIN_BITS) + within) {
            *count += 1;
            *sum += step.unsigned_abs();
        }
    }
}

fn mean(&(count, sum): &(u64, u64)) -> f64 {
    sum as f64 / count.max(1) as f64
}
