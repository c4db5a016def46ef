//! A finished signature, laid out for comparing.

use bytemuck::{Pod, Zeroable};

use super::counts::{Bins, Lagged};
use super::feature::FEATURES;
use super::{BINS, Feature, Form, LAGS, emd};

/// How someone moved, as a histogram or a set of correlations for each [`Feature`].
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Signature {
    /// Running sums of shares, or correlations followed by zeroes.
    pub(super) rows: [[f32; BINS]; FEATURES],
    pub(super) measured: u32,
}

impl Signature {
    /// Whether there was anything to measure this feature from. Someone who never moves has no
    /// turns, and samples with no facing have no aim.
    #[inline]
    pub const fn has(&self, feature: Feature) -> bool {
        self.measured & (1 << feature as u8) != 0
    }

    /// A feature's [`BINS`] shares, which add up to 1, or its [`LAGS`] correlations.
    pub fn values(&self, feature: Feature) -> Option<impl ExactSizeIterator<Item = f32> + '_> {
        let row = &self.rows[feature as usize];
        let is_histogram = feature.form() != Form::Correlation;
        let value =
            move |i: usize| if is_histogram && i > 0 { row[i] - row[i - 1] } else { row[i] };
        self.has(feature).then(|| (0..if is_histogram { BINS } else { LAGS }).map(value))
    }

    /// How far apart two signatures are in one feature, or `None` if either lacks it.
    #[inline]
    pub fn distance(&self, other: &Self, feature: Feature) -> Option<f32> {
        let (a, b) = (&self.rows[feature as usize], &other.rows[feature as usize]);
        (self.has(feature) && other.has(feature)).then(|| match feature.form() {
            Form::Circular => emd::circular_of_sums(a, b),
            Form::Linear => emd::total_difference(a, b),
            Form::Correlation => emd::total_difference(a, b) / LAGS as f32,
        })
    }

    pub(super) fn set_counts(&mut self, feature: Feature, counts: &Bins) {
        let total: u64 = counts.iter().copied().map(u64::from).sum();
        if total > 0 {
            let mut so_far = 0;
            self.rows[feature as usize] = counts.map(|count| {
                so_far += u64::from(count);
                so_far as f32 / total as f32
            });
            self.measured |= 1 << feature as u8;
        }
    }

    pub(super) fn set_correlations(&mut self, feature: Feature, sums: &Lagged) {
        if let Some(correlations) = sums.correlations() {
            self.rows[feature as usize][..LAGS].copy_from_slice(&correlations);
            self.measured |= 1 << feature as u8;
        }
    }
}
