//! Climbs a noisy measure by simultaneous perturbation (Spall's SPSA): every number is nudged at
//! once, both ways, and all move a little towards the side that did better.

use std::ops::Range;

use tacit_core::hanabi::tuning::Values;
use tacit_core::rand_core::{Rng, SeedableRng};
use tacit_core::rand_xoshiro::Xoshiro128PlusPlus;

/// How many nudges a number would wander in a whole climb if it made no difference.
const WANDER: f64 = 3.0;
/// One pair's say is held to this many standard deviations.
const MOST_SAY: f64 = 3.0;

/// Some of the numbers, by their places in `Values`, with the least by which each is nudged.
pub struct Part {
    pub places: Range<usize>,
    pub least_nudge: f64,
}

/// `measure` is given the numbers to try and a seed, which is the same for both of a pair.
pub fn climb(
    start: &Values,
    parts: &[Part],
    (pairs, seed): (u64, u64),
    measure: impl Fn(&Values, u64) -> f64,
) -> Values {
    let numbers: &[i32] = bytemuck::cast_slice(std::slice::from_ref(start));
    let each = parts.iter().flat_map(|part| part.places.clone().map(|at| (at, part.least_nudge)));
    let (places, nudges): (Vec<usize>, Vec<f64>) =
        each.map(|(at, least)| (at, least.max(f64::from(numbers[at].abs()) / 5.0))).unzip();
    let with = |chosen: &mut dyn Iterator<Item = f64>| {
        let mut values = *start;
        let numbers: &mut [i32] = bytemuck::cast_slice_mut(std::slice::from_mut(&mut values));
        places.iter().zip(chosen).for_each(|(&at, number)| numbers[at] = number.round() as i32);
        values
    };
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(seed);
    let mut here: Vec<f64> = places.iter().map(|&at| numbers[at].into()).collect();
    let (mut sums, mut squares) = (vec![0.0; here.len()], 0.0);
    for pair in 0..pairs {
        let signed = |nudge: &f64| if rng.next_u32() & 1 == 0 { *nudge } else { -nudge };
        let way: Vec<f64> = nudges.iter().map(signed).collect();
        let seed = rng.next_u64();
        let [ahead, behind] = [1.0, -1.0].map(|side| {
            measure(&with(&mut here.iter().zip(&way).map(|(at, way)| at + side * way)), seed)
        });
        squares += (ahead - behind).powi(2);
        let spread = (squares / (pair + 1) as f64).sqrt().max(f64::MIN_POSITIVE);
        let say = ((ahead - behind) / spread).clamp(-MOST_SAY, MOST_SAY);
        let rate = WANDER / (pairs as f64).sqrt() * (1.5 - pair as f64 / pairs as f64);
        here.iter_mut().zip(&way).for_each(|(at, way)| *at += rate * say * way);
        // The mean of the second half is steadier than the last step.
        if pair >= pairs / 2 {
            sums.iter_mut().zip(&here).for_each(|(sum, at)| *sum += at);
        }
    }
    with(&mut sums.iter().map(|sum| sum / (pairs - pairs / 2) as f64))
}

/// Climbs an exact measure by moving one number at a time, for as long as that gains `worthwhile`.
pub fn step_by_step(
    start: &Values,
    places: Range<usize>,
    worthwhile: f64,
    measure: impl Fn(&Values) -> f64,
) -> Values {
    let (mut values, mut best) = (*start, measure(start));
    loop {
        let before = best;
        for (at, step) in places.clone().flat_map(|at| [2, -2, 1, -1].map(|step| (at, step))) {
            let mut tried = values;
            bytemuck::cast_slice_mut::<_, i32>(std::slice::from_mut(&mut tried))[at] += step;
            let height = measure(&tried);
            if height > best + worthwhile {
                (values, best) = (tried, height);
            }
        }
        if best == before {
            return values;
        }
    }
}
