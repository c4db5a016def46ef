//! Calling the shipped library, and timing it beside Rust.

use std::mem::{transmute_copy, zeroed};
use std::sync::{LazyLock, OnceLock};
use std::time::Duration;

use crate::timing::timed;
use libloading::Library;
use tacit_core::rand_core::SeedableRng;
use tacit_core::rand_xoshiro::Xoshiro128PlusPlus;
use tacit_ffi::basics::{TacitRandom, tacit_random_seed};
use tacit_ffi::status::TacitStatus;

/// The characters in a batch.
pub const CROWD: usize = 2600;
/// More than any object here needs.
pub const MEMORY: usize = 8 << 20;
const ROUNDS: u32 = 20;
const REPEATS: u32 = 15;

/// The shared library that `TACIT_LIBRARY` names.
static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    // SAFETY: Tacit's library runs no code when it is loaded.
    unsafe { Library::new(std::env::var_os("TACIT_LIBRARY").unwrap()) }.unwrap()
});

/// The library's own copy of a function of this crate.
#[inline]
pub fn twin<F: Copy>(name: &str, found: &OnceLock<usize>, _: F) -> F {
    // SAFETY: `F` is a pointer to a function of this name, from which the library was built.
    unsafe { transmute_copy(found.get_or_init(|| *LIBRARY.get::<usize>(name).unwrap())) }
}

/// Calls a function of the library, which must succeed.
macro_rules! c {
    ($function:ident($($argument:expr),*)) => {{
        static FOUND: std::sync::OnceLock<usize> = std::sync::OnceLock::new();
        let function: unsafe extern "C" fn($(c!(@any $argument)),*) -> _ = $function;
        let function = $crate::harness::twin(stringify!($function), &FOUND, function);
        // SAFETY: each pointer is to a live value, or to an array of the stated length.
        let status = unsafe { function($($argument),*) };
        assert!(status == tacit_ffi::status::TacitStatus::Ok, stringify!($function));
    }};
    (@any $argument:expr) => { _ };
}

/// Memory for one object.
pub struct Memory(pub Vec<u64>);

impl Memory {
    pub fn new() -> Self {
        Self(vec![0; MEMORY / 8])
    }

    pub fn at<T>(&mut self) -> *mut T {
        self.0.as_mut_ptr().cast()
    }
}

pub fn defaults<T>(fill: unsafe extern "C" fn(*mut T, usize) -> TacitStatus) -> T {
    // SAFETY: zeroes are a valid value of every such struct, and this one has its own size.
    unsafe {
        let mut config = zeroed();
        assert_eq!(fill(&raw mut config, size_of::<T>()), TacitStatus::Ok);
        config
    }
}

/// The same generator for each side.
pub fn generators() -> (Xoshiro128PlusPlus, TacitRandom) {
    let mut random = TacitRandom::default();
    c!(tacit_random_seed(&raw mut random, 1));
    (Xoshiro128PlusPlus::seed_from_u64(1), random)
}

/// Bits that look random.
#[inline]
pub fn scramble(key: u32) -> u32 {
    let mixed = key.wrapping_mul(0x9e37_79b9);
    (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 8
}

/// Prints the CPU time of one of the `units` in a round, from Rust and from C.
///
/// `start` makes both sides afresh. Each plays a numbered round and returns some of its results,
/// which must agree. They take turns, the whole run is repeated, and each round counts at its best:
/// other work on the machine can only make a round slower.
pub fn compare<Rust, C>(name: &str, units: usize, start: impl Fn() -> (Rust, C))
where
    Rust: FnMut(u32) -> u64,
    C: FnMut(u32) -> u64,
{
    if std::env::var("TACIT_ONLY").is_ok_and(|wanted| !name.contains(&wanted)) {
        return;
    }
    let mut best = [[Duration::MAX; ROUNDS as usize]; 2];
    for repeat in 0..REPEATS {
        let (mut rust, mut c) = start();
        let sides: [&mut dyn FnMut(u32) -> u64; 2] = [&mut rust, &mut c];
        for round in 0..ROUNDS {
            let results = [repeat, repeat + 1].map(|turn| {
                let side = turn as usize % 2;
                let (result, took) = timed(|| sides[side](round));
                let best = &mut best[side][round as usize];
                *best = took.min(*best);
                result
            });
            assert_eq!(results[0], results[1], "{name}: the sides differ in round {round}");
        }
    }
    let all_units = units as f64 * f64::from(ROUNDS);
    let [rust, c] = best.map(|it| it.iter().sum::<Duration>().as_nanos() as f64 / all_units);
    println!("{name:<46} Rust {rust:>7.1} ns   C {c:>7.1} ns   C/Rust {:.2}", c / rust);
}
