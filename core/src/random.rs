//! Draws that give the same values on every target, without a division.

use rand_core::Rng;

/// A number in `0..bound`, or 0 when `bound` is 0. The bias is below `bound / 2^32`.
#[inline]
pub(crate) fn below<R: Rng + ?Sized>(rng: &mut R, bound: u32) -> u32 {
    ((u64::from(rng.next_u32()) * u64::from(bound)) >> 32) as u32
}

/// Puts `items` in a random order.
pub(crate) fn shuffle<T, R: Rng + ?Sized>(rng: &mut R, items: &mut [T]) {
    for last in (1..items.len()).rev() {
        items.swap(last, below(rng, last as u32 + 1) as usize);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand_core::SeedableRng;
    use rand_xoshiro::Xoshiro128PlusPlus;

    #[test]
    fn a_shuffle_sends_an_item_to_every_place_equally_often() {
        let mut rng = Xoshiro128PlusPlus::seed_from_u64(1);
        let mut firsts = [0; 4];
        for _ in 0..40_000 {
            let mut items = [0, 1, 2, 3];
            shuffle(&mut rng, &mut items);
            firsts[items[0]] += 1;
        }
        assert!(firsts.iter().all(|n| (9_600..10_400).contains(n)), "{firsts:?}");
    }
}
