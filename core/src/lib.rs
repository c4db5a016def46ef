//! The part of Tacit that thinks, the same on a micro:bit, in a game engine and on a PC.
//!
//! The core is fed and polled; it never calls out. Time comes in as an argument, randomness as
//! a [`rand_core`] generator, and memory as an array or a caller's slice. It has no `std`, no
//! heap and no `unsafe`.
//!
//! | To do this | Start at |
//! |---|---|
//! | teach an agent a game of your own | [`learn`] |
//! | run hunters that signal by moving | [`hunt`] |
//! | turn tracker samples into fixations and dwell | [`gaze`] |
//! | play Hanabi, with or without gaze | [`hanabi`] |
//! | tick behaviour trees | [`tree`] |
//! | give citizens a daily life | [`town`] |
//! | perform and recognise gestures | [`gesture`] |
//! | measure movement, or make it more human | [`signature`], [`style`] |

#![no_std]
#![forbid(unsafe_code)]
#![deny(missing_docs)]

#[cfg(test)]
extern crate std;

pub mod format;
pub mod gaze;
pub mod gesture;
pub mod hanabi;
pub mod hunt;
pub mod learn;
#[cfg(feature = "link")]
pub mod link;
mod random;
pub mod signature;
pub mod style;
#[cfg(test)]
#[path = "../tests/support/mod.rs"]
mod test_support;
pub mod town;
pub mod tree;

pub use {bytemuck, fixed, heapless, rand_core, rand_xoshiro};
