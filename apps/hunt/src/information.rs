//! How many bits a sign says about something.

use std::collections::BTreeMap;
use std::f64::consts::LN_2;

/// Counts of no and yes, for each value of a sign.
pub(super) type Counts = [[u64; 2]];

/// The entropy in bits of the shares of `counts`.
pub(super) fn entropy(counts: impl Iterator<Item = u64> + Clone) -> f64 {
    let total = counts.clone().sum::<u64>() as f64;
    let bits = |count: u64| count as f64 / total * (total / count as f64).log2();
    counts.filter(|&count| count > 0).map(bits).sum::<f64>() + 0.0
}

/// The entropy of the answer that is left once the sign is known, with Miller and
/// Madow's correction for rare signs, which would otherwise seem to settle it.
pub(super) fn conditional_entropy(counts: &Counts) -> f64 {
    let total = counts.as_flattened().iter().sum::<u64>().max(1) as f64;
    let weighted = |&[no, yes]: &[u64; 2]| {
        let correction = f64::from(no > 0 && yes > 0) / (2.0 * LN_2);
        (no + yes) as f64 * entropy([no, yes].into_iter()) + correction
    };
    counts.iter().map(weighted).sum::<f64>() / total
}

/// The mutual information of the two halves of the counted pairs, with the same correction.
pub(super) fn mutual_information<A: Ord, B: Ord>(pairs: &BTreeMap<(A, B), u64>) -> f64 {
    let (mut firsts, mut seconds) = (BTreeMap::new(), BTreeMap::new());
    for ((first, second), count) in pairs {
        *firsts.entry(first).or_insert(0) += count;
        *seconds.entry(second).or_insert(0) += count;
    }
    let total = pairs.values().sum::<u64>().max(1) as f64;
    let corrected = |counts: Vec<u64>| {
        counts.len().saturating_sub(1) as f64 / (2.0 * LN_2 * total) + entropy(counts.into_iter())
    };
    let apart =
        corrected(firsts.into_values().collect()) + corrected(seconds.into_values().collect());
    (apart - corrected(pairs.values().copied().collect())).max(0.0)
}

/// The counts of a coarser sign, which has `values` values.
pub(super) fn merge(
    counts: &Counts,
    values: usize,
    coarser: impl Fn(usize) -> usize,
) -> Vec<[u64; 2]> {
    let mut merged = vec![[0; 2]; values];
    for (sign, [no, yes]) in counts.iter().enumerate() {
        merged[coarser(sign)][0] += no;
        merged[coarser(sign)][1] += yes;
    }
    merged
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bits(counts: &Counts) -> f64 {
        conditional_entropy(&merge(counts, 1, |_| 0)) - conditional_entropy(counts)
    }

    #[test]
    fn a_sure_sign_carries_a_bit_and_an_idle_one_none() {
        assert!((bits(&[[50_000, 0], [0, 50_000]]) - 1.0).abs() < 1e-4);
        assert!(bits(&[[30_000, 10_000], [60_000, 20_000]]).abs() < 1e-4);
        // One error in ten leaves 1 − H(0.1) bits.
        assert!((bits(&[[90_000, 10_000], [10_000, 90_000]]) - 0.531).abs() < 1e-3);
        assert_eq!(bits(&[]), 0.0);
        let four_sure_signs = (0..4).map(|sign| ((sign, -sign), 50_000)).collect();
        assert!((mutual_information(&four_sure_signs) - 2.0).abs() < 1e-4);
    }
}
