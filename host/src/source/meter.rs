//! The rate and loss of a stream, as it runs.

use std::collections::VecDeque;

use tacit_core::gaze::Sample;

const WINDOW_US: u64 = 1_000_000;
const MAX_SAMPLES: usize = 8192;

/// Measures the last second of a stream, by the samples' own times.
#[derive(Clone, Debug, Default)]
pub struct Meter {
    window: VecDeque<Sample>,
}

impl Meter {
    /// Takes the next sample.
    pub fn push(&mut self, sample: Sample) {
        let stale = |old: &mut Sample| sample.time_us.abs_diff(old.time_us) > WINDOW_US;
        while self.window.pop_front_if(stale).is_some() {}
        if self.window.len() == MAX_SAMPLES {
            self.window.pop_front();
        }
        self.window.push_back(sample);
    }

    /// Samples a second, once there have been two.
    pub fn rate_hz(&self) -> Option<f64> {
        let span_us = self.window.back()?.time_us.saturating_sub(self.window.front()?.time_us);
        (span_us > 0).then(|| (self.window.len() - 1) as f64 * 1e6 / span_us as f64)
    }

    /// The fraction of the samples in which the tracker had lost the eyes, once there is one.
    pub fn loss(&self) -> Option<f64> {
        let lost = self.window.iter().filter(|sample| sample.point.is_none()).count();
        (!self.window.is_empty()).then(|| lost as f64 / self.window.len() as f64)
    }
}

#[cfg(test)]
mod tests {
    use tacit_core::gaze::Point;

    use super::*;

    #[test]
    fn only_the_last_second_counts() {
        let mut meter = Meter::default();
        assert_eq!((meter.rate_hz(), meter.loss()), (None, None));
        (0..500).for_each(|tick| meter.push(Sample::lost(tick * 2000 - 1_000_000)));
        for tick in 0..200 {
            meter.push(Sample::new(tick * 10_000, (tick < 190).then(Point::default)));
        }
        assert_eq!((meter.rate_hz(), meter.loss()), (Some(100.0), Some(10.0 / 101.0)));
    }
}
