//! Sums over the samples of a fixation, which is reported only some time after they have passed.

use std::collections::VecDeque;
use std::ops::{AddAssign, Sub};

/// Several times the samples that the slowest settings hold back, at the highest rate.
const MAX_KEPT: usize = 1 << 20;

#[derive(Clone, Copy, Debug, Default)]
pub struct Mean {
    sum: f64,
    pub count: u64,
}

impl Mean {
    pub fn add(&mut self, value: Option<f64>) {
        *self += value.map_or(Self::default(), |sum| Self { sum, count: 1 });
    }

    pub fn get(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }
}

impl AddAssign for Mean {
    fn add_assign(&mut self, other: Self) {
        *self = Self { sum: self.sum + other.sum, count: self.count + other.count };
    }
}

impl Sub for Mean {
    type Output = Self;

    fn sub(self, earlier: Self) -> Self {
        Self { sum: self.sum - earlier.sum, count: self.count.saturating_sub(earlier.count) }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Sums {
    pub pupil: Mean,
    /// In square degrees.
    pub squared_step: Mean,
}

impl Sub for Sums {
    type Output = Self;

    fn sub(self, earlier: Self) -> Self {
        Self {
            pupil: self.pupil - earlier.pupil,
            squared_step: self.squared_step - earlier.squared_step,
        }
    }
}

/// The sums since a trial began, as they stood at each recent sample.
#[derive(Debug)]
pub struct Running {
    recent: VecDeque<(i64, Sums)>,
    before_recent: Sums,
    kept_us: i64,
}

impl Running {
    /// Can answer for any time within `kept_us` of the last sample.
    pub fn new(kept_us: i64) -> Self {
        Self { recent: VecDeque::new(), before_recent: Sums::default(), kept_us }
    }

    pub fn total(&self) -> Sums {
        self.before(self.recent.len())
    }

    /// Times must not fall.
    pub fn add(&mut self, time_us: i64, pupil: Option<f64>, squared_step: Option<f64>) {
        // Going by the sample before keeps a fixation that only this one, after a pause, ends.
        let oldest_us = self.recent.back().map_or(i64::MIN, |it| it.0.saturating_sub(self.kept_us));
        while let Some(&(at_us, sums)) = self.recent.front()
            && (at_us < oldest_us || self.recent.len() == MAX_KEPT)
        {
            self.before_recent = sums;
            self.recent.pop_front();
        }
        let mut sums = self.total();
        sums.pupil.add(pupil);
        sums.squared_step.add(squared_step);
        self.recent.push_back((time_us, sums));
    }

    /// What to take from later sums, to leave the samples from `time_us` on and the steps among them.
    pub fn opening_at(&self, time_us: i64) -> Sums {
        let first = self.recent.partition_point(|&(at_us, _)| at_us < time_us);
        let with_first = self.before((first + 1).min(self.recent.len()));
        Sums { pupil: self.before(first).pupil, squared_step: with_first.squared_step }
    }

    pub fn through(&self, time_us: i64) -> Sums {
        self.before(self.recent.partition_point(|&(at_us, _)| at_us <= time_us))
    }

    fn before(&self, index: usize) -> Sums {
        index.checked_sub(1).map_or(self.before_recent, |last| self.recent[last].1)
    }
}
