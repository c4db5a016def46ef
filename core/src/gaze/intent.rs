//! What a person is about to choose, from their looks alone.

use bytemuck::{Pod, Zeroable};

/// The half-life of dwell, in milliseconds.
const HALF_LIFE_MS: u32 = 500;
const ONE: u32 = 1 << 16;
/// The least by which the last look leads, as a score.
const LEAD: u32 = 4;

/// What each term adds to an option's score, in 256ths of a doubling of its odds.
struct Weights {
    /// For an option that has had all of the recent dwell.
    dwell: u32,
    last: u32,
    /// For a last look that came back to its option.
    returned: u32,
    /// For the last look, at each doubling of the number of other options.
    crowd: u32,
}

// From `scripts/fit/intent.py ../shared/data/gaze-choices`.
const LIVE: Weights = Weights { dwell: 388, last: 235, returned: 212, crowd: 0 };
const CHOOSING: Weights = Weights { dwell: 544, last: 211, returned: 272, crowd: 256 };

/// What is known about when the choice comes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Moment {
    /// Nothing: it may come now, or later.
    #[default]
    Live,
    /// The person is choosing now, so the looks say more.
    Choosing,
}

/// What one option has gathered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Interest {
    /// Its share of recent time, in 65,535ths.
    dwell: u16,
    /// How often the eyes have come to it from another option, or from none.
    visits: u16,
}

impl Interest {
    /// That of an option which has not been looked at.
    pub const NONE: Self = Self { dwell: 0, visits: 0 };
}

/// The chance that each option is about to be chosen, fitted to recorded people.
///
/// It foretells a choice only as the choice is made: half a second earlier, looks say little. The
/// option that was looked at last is the likeliest. Recent dwell, and a return to it, say by how much.
///
/// The options are the caller's, in an array or a slice of any length.
///
/// ```
/// use tacit_core::gaze::{Intent, Interest, Moment};
///
/// let (mut intent, mut options) = (Intent::new(), [Interest::NONE; 3]);
/// for (option, ms) in [(0, 400), (2, 300), (0, 500)] {
///     intent.look(&mut options, option, ms);
/// }
/// let chances: Vec<u32> = intent.chances(&options, Moment::Choosing).collect();
/// assert!(chances[0] > Intent::CERTAIN * 3 / 4 && chances[2] > chances[1]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Intent {
    /// One more than the option that was looked at last, or 0.
    last: u32,
    away_ms: u32,
}

impl Intent {
    /// The chance of what is sure.
    pub const CERTAIN: u32 = ONE;

    /// Starts with even chances.
    pub const fn new() -> Self {
        Self { last: 0, away_ms: 0 }
    }

    /// Forgets every look, for the next decision.
    pub fn clear(&mut self, options: &mut [Interest]) {
        *self = Self::new();
        options.fill(Interest::NONE);
    }

    /// The option that was looked at last.
    pub const fn last(&self) -> Option<usize> {
        (self.last as usize).checked_sub(1)
    }

    /// Adds `ms` on one option. A look may come whole, or in pieces as it goes on. One at no option
    /// of the slice is time [`away`](Self::away).
    pub fn look(&mut self, options: &mut [Interest], option: usize, ms: u32) {
        let kept = self.pass(options, ms);
        let Some(interest) = options.get_mut(option) else { return };
        interest.dwell = (u32::from(interest.dwell) + ONE - kept).min(ONE - 1) as u16;
        interest.visits = interest.visits.saturating_add((self.last() != Some(option)).into());
        *self = Self { last: (option as u32).saturating_add(1), away_ms: 0 };
    }

    /// Adds `ms` on no option, in which the chances drift back towards even.
    pub fn away(&mut self, options: &mut [Interest], ms: u32) {
        self.pass(options, ms);
    }

    /// The chance of each option, out of [`CERTAIN`](Self::CERTAIN). Each is rounded to the nearest.
    pub fn chances<'a>(
        &self,
        options: &'a [Interest],
        moment: Moment,
    ) -> impl ExactSizeIterator<Item = u32> + Clone + use<'a> {
        let weights = if moment == Moment::Choosing { &CHOOSING } else { &LIVE };
        let (last, bonus) = (self.last(), self.bonus(options, weights));
        let scores = options.iter().enumerate().map(move |(option, interest)| {
            weights.of_dwell(interest) + if Some(option) == last { bonus } else { 0 }
        });
        let best = scores.clone().max().unwrap_or(0);
        let odds = scores.map(move |score| u64::from(halved((best - score) << 8)));
        let sum = odds.clone().sum::<u64>().max(1);
        odds.map(move |odds| ((odds * u64::from(ONE) + sum / 2) / sum) as u32)
    }

    /// Ages every look, and returns the share of it that is kept.
    fn pass(&mut self, options: &mut [Interest], ms: u32) -> u32 {
        let kept = kept_after(ms);
        for interest in options {
            interest.dwell = ((u32::from(interest.dwell) * kept) >> 16) as u16;
        }
        self.away_ms = self.away_ms.saturating_add(ms);
        kept
    }

    /// What the last look adds to its option's score.
    fn bonus(&self, options: &[Interest], weights: &Weights) -> u32 {
        let Some(last) = self.last().and_then(|last| options.get(last)) else { return 0 };
        let fitted = weights.last
            + if last.visits > 1 { weights.returned } else { 0 }
            + ((weights.crowd * log2(options.len() as u32 - 1)) >> 8);
        let most = options.iter().map(|it| weights.of_dwell(it)).max().unwrap_or(0);
        let to_lead = most + LEAD - weights.of_dwell(last);
        (fitted.max(to_lead) * kept_after(self.away_ms)) >> 16
    }
}

impl Weights {
    fn of_dwell(&self, interest: &Interest) -> u32 {
        (self.dwell * u32::from(interest.dwell) + ONE / 2) >> 16
    }
}

fn kept_after(ms: u32) -> u32 {
    halved(ms.min(20 * HALF_LIFE_MS) * ONE / HALF_LIFE_MS)
}

/// 2 to the power of minus `times`, both in 65,536ths.
fn halved(times: u32) -> u32 {
    // A cubic that is exact at 0 and 1, has the right slope at 0, and is within 0.06% between.
    let part = times % ONE;
    let slope = 45_426 - (((15_516 - ((2_858 * part) >> 16)) * part) >> 16);
    (ONE - ((slope * part + ONE / 2) >> 16)).unbounded_shr(times / ONE)
}

/// The logarithm to base 2 in 256ths, and 0 for 0.
fn log2(number: u32) -> u32 {
    let whole = number.max(1).ilog2();
    let part = (number.max(1) << (31 - whole) >> 23) & 0xff;
    (whole << 8) + part + ((89 * part * (256 - part)) >> 16)
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use proptest::prelude::*;

    use super::*;
    use crate::test_support::seeded;

    const MOMENTS: [Moment; 2] = [Moment::Live, Moment::Choosing];

    fn chances(count: usize, looks: &[(usize, u32)], moment: Moment) -> Vec<f64> {
        let (mut intent, mut options) = (Intent::new(), std::vec![Interest::NONE; count]);
        looks.iter().for_each(|&(option, ms)| intent.look(&mut options, option, ms));
        intent.chances(&options, moment).map(|it| f64::from(it) / f64::from(ONE)).collect()
    }

    /// The fitter's model, in floats.
    fn exact(count: usize, looks: &[(usize, u32)], weights: &Weights) -> Vec<f64> {
        let (mut scores, mut age) = (std::vec![0.0; count], 0.0);
        for &(option, ms) in looks.iter().rev() {
            let older = age + f64::from(ms) / 500.0;
            scores[option] += f64::from(weights.dwell) * (0.5f64.powf(age) - 0.5f64.powf(older));
            age = older;
        }
        let (last, most) = (looks[looks.len() - 1].0, scores.iter().copied().fold(0.0, f64::max));
        let mut earlier = looks.iter().rev().skip_while(|look| look.0 == last);
        scores[last] += f64::from(weights.last)
            + f64::from(weights.returned) * f64::from(earlier.any(|look| look.0 == last))
            + f64::from(weights.crowd) * (count as f64 - 1.0).log2();
        scores[last] = scores[last].max(most + f64::from(LEAD));
        let odds: Vec<f64> = scores.iter().map(|score| (score / 256.0).exp2()).collect();
        odds.iter().map(|it| it / odds.iter().sum::<f64>()).collect()
    }

    fn trials() -> impl Strategy<Value = (usize, Vec<(usize, u32)>)> {
        (2..40usize).prop_flat_map(|n| (Just(n), prop::collection::vec((0..n, 0..1500u32), 1..9)))
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn the_integers_follow_the_fitted_model_and_the_last_look_leads((count, looks) in trials()) {
            for (moment, weights) in MOMENTS.into_iter().zip([&LIVE, &CHOOSING]) {
                let (found, last) = (chances(count, &looks, moment), looks[looks.len() - 1].0);
                for (option, wanted) in exact(count, &looks, weights).into_iter().enumerate() {
                    prop_assert!((found[option] - wanted).abs() < 0.003);
                    prop_assert!(option == last || found[option] < found[last]);
                }
            }
        }

        #[test]
        fn a_look_may_come_a_millisecond_at_a_time((count, looks) in trials()) {
            let pieces = looks.iter().flat_map(|&(at, ms)| (0..=ms).map(move |n| (at, n.min(1))));
            let pieces = chances(count, &pieces.collect::<Vec<_>>(), Moment::Live);
            for (whole, pieces) in chances(count, &looks, Moment::Live).into_iter().zip(pieces) {
                prop_assert!((whole - pieces).abs() < 0.01, "{whole} {pieces}");
            }
        }
    }

    #[test]
    fn chances_are_even_before_any_look_and_long_after_the_last() {
        for moment in MOMENTS {
            assert_eq!(chances(4, &[], moment), [0.25; 4]);
            assert_eq!(chances(4, &[(1, u32::MAX), (9, u32::MAX)], moment), [0.25; 4]);
            assert_eq!(chances(1, &[(0, 300)], moment), [1.0]);
            assert!(chances(0, &[(0, 300)], moment).is_empty());
        }
    }
}
