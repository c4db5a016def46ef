//! The earth mover's distance: the least total of mass times distance, in bins, that turns one
//! histogram into another.
//!
//! ```
//! use tacit_core::signature::emd;
//!
//! let (first, last) = ([1.0, 0.0, 0.0, 0.0], [0.0, 0.0, 0.0, 5.0]);
//! assert_eq!(emd::linear(&first, &last), Some(3.0));
//! assert_eq!(emd::circular(&first, &last), Some(1.0));
//! ```

use super::BINS;

/// The most bins that [`circular`] takes.
pub const MAX_CIRCULAR_BINS: usize = 72;

/// The distance between two histograms along a line. Each is first scaled to a total of 1.
///
/// `None` if their lengths differ, or if either is empty or has a negative or infinite count.
pub fn linear(a: &[f64], b: &[f64]) -> Option<f64> {
    Some(surplus(a, b)?.map(f64::abs).sum())
}

/// As [`linear`], where the last bin is next to the first. Also `None` for more than
/// [`MAX_CIRCULAR_BINS`].
pub fn circular(a: &[f64], b: &[f64]) -> Option<f64> {
    let mut room = [0.0; MAX_CIRCULAR_BINS];
    let flows = room.get_mut(..a.len())?;
    flows.iter_mut().zip(surplus(a, b)?).for_each(|(flow, surplus)| *flow = surplus);
    let median = *flows.select_nth_unstable_by(a.len() / 2, f64::total_cmp).1;
    // Summed in the bins' order, so that the bits do not depend on how the selection works.
    Some(surplus(a, b)?.map(|flow| (flow - median).abs()).sum())
}

/// The running sum of the difference in shares.
fn surplus(a: &[f64], b: &[f64]) -> Option<impl Iterator<Item = f64>> {
    let total = |counts: &[f64]| {
        let total: f64 = counts.iter().sum();
        (total > 0.0 && total.is_finite() && counts.iter().all(|&n| n >= 0.0)).then_some(total)
    };
    let (a_total, b_total) = (total(a)?, total(b)?);
    (a.len() == b.len()).then_some(a.iter().zip(b).scan(0.0, move |sum, (a, b)| {
        *sum += a / a_total - b / b_total;
        Some(*sum)
    }))
}

/// The sum of absolute differences, which between running sums of shares is the linear distance.
#[inline]
pub(super) fn total_difference(a: &[f32; BINS], b: &[f32; BINS]) -> f32 {
    let mut lanes = [0.0; 4];
    for bin in 0..BINS {
        lanes[bin % 4] += (a[bin] - b[bin]).abs();
    }
    (lanes[0] + lanes[2]) + (lanes[1] + lanes[3])
}

/// The circular distance between running sums of shares, without a branch.
///
/// The sum of distances to the median is the larger half of the flows less the smaller half.
/// Once any two halves are sorted, pairing one forwards with the other backwards puts a larger
/// and a smaller flow in each pair.
#[inline]
pub(super) fn circular_of_sums(a: &[f32; BINS], b: &[f32; BINS]) -> f32 {
    const HALF: usize = BINS / 2;
    let mut flows: [[f32; 2]; HALF] =
        core::array::from_fn(|i| [a[2 * i] - b[2 * i], a[2 * i + 1] - b[2 * i + 1]]);
    macro_rules! sort {
        ($($low:literal $high:literal),*) => {$(
            let (x, y) = (flows[$low], flows[$high]);
            flows[$low] = [0, 1].map(|half| if x[half] < y[half] { x[half] } else { y[half] });
            flows[$high] = [0, 1].map(|half| if x[half] > y[half] { x[half] } else { y[half] });
        )*};
    }
    // The smallest sorting network for ten values.
    sort!(0 8, 1 9, 2 7, 3 5, 4 6, 0 2, 1 4, 5 8, 7 9, 0 3, 2 4, 5 7, 6 9, 0 1, 3 6, 8 9);
    sort!(1 5, 2 3, 4 8, 6 7, 1 2, 3 5, 4 6, 7 8, 2 3, 4 5, 6 7, 3 4, 5 6);
    (0..HALF).map(|i| (flows[i][0] - flows[HALF - 1 - i][1]).abs()).sum()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::test_support::seeded;

    #[test]
    fn histograms_that_have_no_distance_are_refused() {
        for bad in [&[][..], &[0.0, 0.0], &[2.0, -1.0], &[f64::NAN, 1.0], &[1.0], &[f64::MAX; 2]] {
            assert_eq!((linear(bad, &[1.0, 1.0]), circular(bad, &[1.0, 1.0])), (None, None));
        }
        assert_eq!(circular(&[], &[]), None);
        assert_eq!(circular(&[1.0; 73], &[1.0; 73]), None);
    }

    fn running_shares(counts: &[f64; BINS]) -> [f32; BINS] {
        let total: f64 = counts.iter().sum();
        core::array::from_fn(|bin| (counts[..=bin].iter().sum::<f64>() / total) as f32)
    }

    proptest! {
        #![proptest_config(seeded(2_000))]

        #[test]
        fn the_fast_forms_agree_and_a_circle_is_its_best_cut(a: [u8; BINS], b: [u8; BINS]) {
            let (mut a, mut b) = (a.map(|n| f64::from(n).powi(3)), b.map(f64::from));
            let (a_sums, b_sums) = (running_shares(&a), running_shares(&b));
            let (line, circle) = (linear(&a, &b).unwrap(), circular(&a, &b).unwrap());
            prop_assert!((f64::from(total_difference(&a_sums, &b_sums)) - line).abs() < 1e-5);
            prop_assert!((f64::from(circular_of_sums(&a_sums, &b_sums)) - circle).abs() < 1e-5);
            let cuts = (0..BINS).map(|_| {
                a.rotate_left(1);
                b.rotate_left(1);
                linear(&a, &b).unwrap()
            });
            prop_assert!((cuts.fold(f64::MAX, f64::min) - circle).abs() < 1e-12);
        }
    }
}
