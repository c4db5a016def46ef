//! What all areas share: the version, layouts and random numbers.

use core::cell::Cell;
use core::convert::Infallible;

use tacit_core::bytemuck;
use tacit_core::rand_core::{SeedableRng, TryRng};
use tacit_core::rand_xoshiro::Xoshiro128PlusPlus;

use crate::status::TacitStatus;

/// The release that this header belongs to.
pub const TACIT_VERSION_MAJOR: u32 = 0;
/// See `TACIT_VERSION_MAJOR`.
pub const TACIT_VERSION_MINOR: u32 = 1;
/// See `TACIT_VERSION_MAJOR`.
pub const TACIT_VERSION_PATCH: u32 = 0;
/// This header's release as one number, to compare with `tacit_version()`.
pub const TACIT_VERSION: u32 =
    TACIT_VERSION_MAJOR * 1_000_000 + TACIT_VERSION_MINOR * 1_000 + TACIT_VERSION_PATCH;

/// No object needs a stricter alignment, so memory from `malloc` or an array of `uint64_t` will do.
pub const TACIT_ALIGNMENT: u32 = 8;
/// In place of an id, an index or a state: there is none.
pub const TACIT_NONE: u32 = 0xffff_ffff;

/// The memory that an object needs.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct TacitLayout {
    /// In bytes: a multiple of the alignment.
    pub size: usize,
    /// Its address must be a multiple of this.
    pub alignment: usize,
}

/// A random generator (xoshiro128++), for calls on objects that threads may share.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct TacitRandom {
    /// Set by `tacit_random_seed`. It may be saved and restored.
    pub state: [u32; 4],
}

impl TacitRandom {
    fn of(rng: &Xoshiro128PlusPlus) -> Self {
        Self { state: bytemuck::cast::<_, [[u8; 4]; 4]>(rng.state()).map(u32::from_le_bytes) }
    }

    pub(crate) fn draw<T>(&mut self, with: impl FnOnce(&mut Xoshiro128PlusPlus) -> T) -> T {
        let seed = bytemuck::cast(self.state.map(u32::to_le_bytes));
        let mut rng = Xoshiro128PlusPlus::from_seed(seed);
        let result = with(&mut rng);
        *self = Self::of(&rng);
        result
    }
}

/// A generator that callbacks may draw from too, so each draw is written back at once.
pub(crate) struct SharedRandom<'a>(pub &'a Cell<TacitRandom>);

impl SharedRandom<'_> {
    fn draw<T>(&self, with: impl FnOnce(&mut Xoshiro128PlusPlus) -> T) -> T {
        let mut random = self.0.get();
        let result = random.draw(with);
        self.0.set(random);
        result
    }
}

impl TryRng for SharedRandom<'_> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.draw(TryRng::try_next_u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.draw(TryRng::try_next_u64)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.draw(|rng| rng.try_fill_bytes(bytes))
    }
}

/// The library's release. A program works with any that is at least its `TACIT_VERSION`.
#[unsafe(no_mangle)]
pub const extern "C" fn tacit_version() -> u32 {
    TACIT_VERSION
}

/// Starts a generator. The same seed gives the same numbers on every processor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_random_seed(random: *mut TacitRandom, seed: u64) -> TacitStatus {
    enter!(|call| call.give(random, TacitRandom::of(&Xoshiro128PlusPlus::seed_from_u64(seed))))
}
