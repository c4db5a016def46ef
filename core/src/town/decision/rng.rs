//! Random numbers that need no stored state: each follows from the seed and a key.

use core::convert::Infallible;

use rand_core::{Rng, TryRng, utils};

/// The SplitMix64 generator. A decision makes two and seldom draws from either, so making one must
/// cost nothing, and `rand_xoshiro`'s cannot be inlined.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct KeyedRng(u64);

impl KeyedRng {
    #[inline]
    pub(super) fn new(seed: u64, key: u64) -> Self {
        Self(seed ^ key.wrapping_mul(0xd134_2543_de82_ef95))
    }

    #[inline]
    pub(super) fn of_turn(seed: u64, citizen: u32, turn: u32) -> Self {
        Self::new(seed, u64::from(citizen) << 32 | u64::from(turn))
    }

    /// A second stream for the same key.
    #[inline]
    pub(super) fn other(self) -> Self {
        Self(self.0.rotate_left(32))
    }
}

impl TryRng for KeyedRng {
    type Error = Infallible;

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        Ok(mixed ^ mixed >> 31)
    }

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.try_next_u64().map(|bits| (bits >> 32) as u32)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u64())
    }
}

/// A chance that one citizen takes in each round, whose outcomes can be searched eight at a time.
pub(super) struct Odds {
    seed: u64,
    citizen: u32,
    /// It holds if a draw of 16 bits is below this.
    limit: u32,
}

impl Odds {
    #[inline]
    pub(super) fn new(seed: u64, citizen: u32, percent: i32) -> Self {
        Self { seed, citizen, limit: (percent.clamp(0, 100).cast_unsigned() << 16) / 100 }
    }

    /// One byte of the draw for each of eight rounds.
    #[inline]
    fn bytes(&self, seed: u64, round: u32) -> u64 {
        KeyedRng::of_turn(seed, self.citizen, round / 8).next_u64()
    }

    #[inline]
    pub(super) fn holds(&self, round: u32) -> bool {
        let byte = |seed| u32::from((self.bytes(seed, round) >> (round % 8 * 8)) as u8);
        let high = byte(self.seed) << 8;
        high < self.limit && high | byte(!self.seed) < self.limit
    }

    /// How many rounds after this one it next holds, if that is fewer than `most`.
    #[inline]
    pub(super) fn next_after(&self, round: u32, most: u32) -> Option<u32> {
        const ONES: u64 = u64::MAX / 255;
        let (above, mut ahead) = (u64::from(self.limit.div_ceil(256)), 1);
        while ahead < most {
            let at = round.wrapping_add(ahead);
            let bytes = self.bytes(self.seed, at);
            // The top bit of each byte that is below `above`, and of a few others.
            let low =
                if above > 128 { u64::MAX } else { bytes.wrapping_sub(ONES * above) & !bytes };
            match (low & ONES << 7) >> (at % 8 * 8) {
                0 => ahead += 8 - at % 8,
                low => {
                    ahead += low.trailing_zeros() / 8;
                    if self.holds(round.wrapping_add(ahead)) {
                        return Some(ahead).filter(|&ahead| ahead < most);
                    }
                    ahead += 1;
                }
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odds_hold_as_often_as_they_say_and_the_search_finds_each_round() {
        for percent in [0, 1, 2, 20, 50, 51, 99, 100] {
            let odds = Odds::new(7, 3, percent);
            let held = (0..100_000).filter(|&round| odds.holds(round)).count() as i32;
            assert!(
                (held - 1000 * percent).abs() <= 100 + 6 * percent.min(100 - percent),
                "{held}"
            );
            for round in (0..500).chain(u32::MAX - 20..=u32::MAX) {
                let next = (1..90).find(|&ahead| odds.holds(round.wrapping_add(ahead)));
                assert_eq!(odds.next_after(round, 90), next);
            }
        }
    }
}
