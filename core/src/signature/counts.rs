//! The counters behind a tally. Each only ever adds, so tallies can be split and merged freely.

use bytemuck::{Pod, Zeroable};

use super::{BINS, LAGS};

pub(super) type Bins = [u32; BINS];

#[inline]
pub(super) fn bump(count: &mut u32) {
    *count = count.wrapping_add(1);
}

/// Counts one value. The last bin takes all that lie beyond it.
#[inline]
pub(super) fn count(bins: &mut Bins, bin: u32) {
    bump(&mut bins[bin.min(BINS as u32 - 1) as usize]);
}

pub(super) fn merge<const N: usize>(into: &mut [u32; N], from: &[u32; N]) {
    into.iter_mut().zip(from).for_each(|(into, from)| *into = into.wrapping_add(*from));
}

pub(super) fn total(bins: &Bins) -> u32 {
    bins.iter().fold(0, |total, &count| total.saturating_add(count))
}

/// The lengths of runs, counted as they grow, so that a run that is still open needs no flush.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Runs {
    /// How many runs have lasted more than 0, 1, 2... steps.
    outlasted: Bins,
    pub(super) steps: u32,
}

impl Runs {
    /// Counts a step that had `earlier` steps of its run before it.
    #[inline]
    pub(super) fn add(&mut self, earlier: u8) {
        bump(&mut self.steps);
        if let Some(count) = self.outlasted.get_mut(usize::from(earlier)) {
            bump(count);
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        merge(&mut self.outlasted, &other.outlasted);
        self.steps = self.steps.wrapping_add(other.steps);
    }

    /// How many runs lasted 1, 2... 20 or more steps.
    pub(super) fn lengths(&self) -> Bins {
        core::array::from_fn(|bin| {
            self.outlasted[bin].saturating_sub(self.outlasted.get(bin + 1).copied().unwrap_or(0))
        })
    }
}

/// The last few values of a series that may have holes, the newest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Recent {
    /// 0 in a hole.
    values: [i16; LAGS],
    /// 1, or 0 in a hole.
    known: [i16; LAGS],
}

impl Recent {
    #[inline]
    pub(super) fn push(&mut self, value: Option<i16>) {
        self.values.copy_within(..LAGS - 1, 1);
        self.known.copy_within(..LAGS - 1, 1);
        (self.values[0], self.known[0]) = (value.unwrap_or(0), value.is_some().into());
    }

    #[inline]
    pub(super) fn newest(&self) -> Option<i16> {
        (self.known[0] != 0).then_some(self.values[0])
    }

    #[inline]
    pub(super) fn sizes(&self) -> Self {
        Self { values: self.values.map(i16::wrapping_abs), known: self.known }
    }
}

/// The sums for an autocorrelation. They are integers, so a long trace loses no precision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Lagged {
    products: [i64; LAGS],
    pair_sums: [i64; LAGS],
    sum: i64,
    squares: i64,
    count: i64,
    pairs: [u32; LAGS],
}

impl Lagged {
    #[inline]
    pub(super) fn add(&mut self, value: i16, before: &Recent) {
        let value = i32::from(value);
        let grow = |sum: &mut i64, by: i32| *sum = sum.wrapping_add(by.into());
        grow(&mut self.sum, value);
        grow(&mut self.squares, value * value);
        grow(&mut self.count, 1);
        for lag in 0..LAGS {
            let (earlier, known) = (i32::from(before.values[lag]), i32::from(before.known[lag]));
            grow(&mut self.products[lag], value * earlier);
            grow(&mut self.pair_sums[lag], value * known + earlier);
            self.pairs[lag] = self.pairs[lag].wrapping_add_signed(known);
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        for lag in 0..LAGS {
            self.products[lag] = self.products[lag].wrapping_add(other.products[lag]);
            self.pair_sums[lag] = self.pair_sums[lag].wrapping_add(other.pair_sums[lag]);
        }
        merge(&mut self.pairs, &other.pairs);
        self.sum = self.sum.wrapping_add(other.sum);
        self.squares = self.squares.wrapping_add(other.squares);
        self.count = self.count.wrapping_add(other.count);
    }

    /// The correlation at each lag: 0 where nothing varies, and `None` with no values at all.
    pub(super) fn correlations(&self) -> Option<[f32; LAGS]> {
        let count = (self.count > 0).then_some(self.count as f64)?;
        let mean = self.sum as f64 / count;
        let variance = self.squares as f64 / count - mean * mean;
        Some(core::array::from_fn(|lag| {
            // A variance below one unit is rounding, whose pattern means nothing.
            if self.pairs[lag] == 0 || variance < 1.0 {
                return 0.0;
            }
            let centred = self.products[lag] as f64 - mean * self.pair_sums[lag] as f64;
            let covariance = centred / f64::from(self.pairs[lag]) + mean * mean;
            (covariance / variance).clamp(-1.0, 1.0) as f32
        }))
    }
}
