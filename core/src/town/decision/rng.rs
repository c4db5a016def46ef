//! Random numbers that need no stored state: each follows from the seed and a key.

use core::convert::Infallible;

use rand_core::{TryRng, utils};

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
