//! How well a score tells bots from humans.

use std::collections::{HashMap, HashSet};

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::Serialize;

use super::quantile;

const RESAMPLES: usize = 1_000;

/// The chance that a bot is further than a human. 0.5 is guessing.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Auc {
    pub auc: f64,
    /// From resampling whole groups, where both bots and humans come from several.
    pub ci95: Option<[f64; 2]>,
    pub bots: usize,
    pub humans: usize,
}

/// The AUC of `(distance, is a bot, group)`, if there are both bots and humans. Traces of one
/// group, such as a match, are not independent, so they are resampled together.
pub fn auc(scores: &[(f64, bool, &str)], seed: u64) -> Option<Auc> {
    let mut groups = HashMap::new();
    let mut number = |group| {
        let next = groups.len();
        *groups.entry(group).or_insert(next)
    };
    let mut sorted: Vec<_> =
        scores.iter().map(|&(at, is_bot, group)| (at, is_bot, number(group))).collect();
    sorted.sort_by(|a, b| a.0.total_cmp(&b.0));
    let auc = weighted(&sorted, &vec![1.0; groups.len()])?;

    let groups_of = |bots| {
        let of_side = sorted.iter().filter(|score| score.1 == bots).map(|score| score.2);
        of_side.collect::<HashSet<_>>().len()
    };
    let fewer_groups = groups_of(true).min(groups_of(false));
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let resample = |_| {
        let mut draws = vec![0.0; groups.len()];
        (0..groups.len())
            .for_each(|_| draws[rng.random_range(0..groups.len() as u32) as usize] += 1.0);
        weighted(&sorted, &draws)
    };
    let count = if fewer_groups > 1 { RESAMPLES } else { 0 };
    let aucs: Vec<f64> = (0..count).filter_map(resample).collect();
    let [low, high] = [0.025, 0.975].map(|share| quantile(aucs.iter().copied(), share));
    // Where the sides never overlap, neither does any resample, however few the traces. This is
    // the exact bound for that many independent pairs all falling one way.
    let unanimous = 0.025f64.powf(1.0 / fewer_groups as f64);
    let ci95 = low.zip(high).map(|(low, high)| match auc {
        1.0 => [unanimous, 1.0],
        0.0 => [0.0, 1.0 - unanimous],
        _ => [low, high],
    });
    let bots = scores.iter().filter(|score| score.1).count();
    Some(Auc { auc, ci95, bots, humans: scores.len() - bots })
}

fn weighted(sorted: &[(f64, bool, usize)], weights: &[f64]) -> Option<f64> {
    let (mut wins, mut bots, mut humans) = (0.0, 0.0, 0.0);
    for tied in sorted.chunk_by(|a, b| a.0 == b.0) {
        let side =
            |bots| tied.iter().filter(|one| one.1 == bots).map(|one| weights[one.2]).sum::<f64>();
        wins += side(true) * (humans + side(false) / 2.0);
        (bots, humans) = (bots + side(true), humans + side(false));
    }
    (bots * humans > 0.0).then(|| wins / (bots * humans))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tie_is_half_a_win() {
        let scores = [(1.0, false, "a"), (2.0, false, "b"), (2.0, true, "c"), (3.0, true, "d")];
        assert_eq!(auc(&scores, 1).unwrap().auc, 0.875);
        assert_eq!(auc(&scores[..2], 1), None);
        assert_eq!(auc(&scores[..3], 1).unwrap().ci95, None);
    }

    #[test]
    fn two_traces_a_side_prove_little_however_far_apart() {
        let scores = [(1.0, false, "a"), (2.0, false, "b"), (8.0, true, "c"), (9.0, true, "d")];
        let [low, high] = auc(&scores, 1).unwrap().ci95.unwrap();
        assert!((low - 0.158).abs() < 0.001 && high == 1.0);
    }

    #[test]
    fn copies_within_a_match_do_not_narrow_the_interval() {
        let names: Vec<String> = (0..20).map(|game| game.to_string()).collect();
        let game =
            |(i, name)| [((i * 7 % 20) as f64, false, name), ((i * 3 % 20 + 4) as f64, true, name)];
        let once: Vec<_> = names.iter().map(String::as_str).enumerate().flat_map(game).collect();
        let (one, many) = (auc(&once, 1).unwrap(), auc(&once.repeat(8), 1).unwrap());
        let [low, high] = one.ci95.unwrap();
        assert!(low < one.auc - 0.05 && one.auc + 0.05 < high);
        assert_eq!(many.ci95, one.ci95);
    }
}
