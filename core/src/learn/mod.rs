//! Fixed-point Q-tables for a game of your own.
//!
//! A [`QTable`] learns by one-step Q-learning in memory that you own, and then freezes into a
//! [`Policy`] of a few bits a state, which is read in place. States and actions are plain numbers.
//! Only integers are used, so a seed gives the same table on every target.
//!
//! ```
//! use tacit_core::learn::{Array, Next, Policy, QTable, Settings, Value};
//! use tacit_core::{rand_core::SeedableRng, rand_xoshiro::Xoshiro128PlusPlus};
//!
//! // One state and two levers, of which the second pays.
//! let mut table = QTable::<Array<1, 2>>::zeroed();
//! let (settings, mut rng) = (Settings::default(), Xoshiro128PlusPlus::seed_from_u64(1));
//! for episode in 0..100 {
//!     let lever = table.choose(0, settings.exploration, &mut rng)?;
//!     table.update(0, lever, Value::from_num(lever), Next::End, settings.step(episode))?;
//! }
//!
//! let mut bytes = [0; 64];
//! let policy = Policy::open(table.freeze(b"levers", &mut bytes)?)?;
//! assert_eq!(policy.action(0), Some(1));
//! # Ok::<(), tacit_core::learn::Error>(())
//! ```

pub(crate) mod batch;
pub(crate) mod choice;
mod error;
mod policy;
mod settings;
mod table;

pub use choice::{Actions, MAX_ACTIONS};
pub use error::Error;
pub use policy::{POLICY_KIND, Policy, compact_len, frozen_len};
pub use settings::{Fraction, Schedule, Settings, Step, Ties};
pub use table::{Array, Next, QTable};

/// A reward or an action's worth, from -128 to just under 128, in steps of 2⁻²⁴. Tables store its
/// bits as `i32`.
///
/// Sixteen bits would not do: far from a reward, an update would round to nothing.
pub type Value = fixed::types::I8F24;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/learn.md")]
#[doc = concat!("```\n", include_str!("../../examples/cliff.rs"), "```")]
struct Manual;
