//! Movement signatures: fixed-size summaries of how someone moves, and distances between them.
//!
//! A [`Recorder`] takes a position on every frame, at any rate, and counts what it sees into a
//! [`Tally`]. A tally gives a [`Signature`] whenever one is wanted. Keep several tallies to split
//! movement [by context](Recorder::add_in_context) or [over time](Recorder::add_over_time).
//!
//! ```
//! use tacit_core::signature::{Feature, Recorder, Sample, Settings, Tally};
//!
//! let settings = Settings::new(6.0).unwrap(); // the top speed, in the game's units a second
//! let walk = |speed: f32| {
//!     let (mut recorder, mut tally) = (Recorder::new(settings), Tally::default());
//!     for frame in 0..600 {
//!         let x = speed * frame as f32 / 50.0;
//!         recorder.add(Sample::new(frame * 20_000, x, 0.0).facing(0.0), &mut tally);
//!     }
//!     tally.signature()
//! };
//! assert_eq!(walk(1.0).distance(&walk(4.0), Feature::Turn), Some(0.0));
//! assert_eq!(walk(1.0).distance(&walk(4.0), Feature::Speed), Some(10.0));
//! ```
//!
//! Everything is plain data ([`bytemuck::Pod`]) for which any bytes are safe.

mod counts;
pub mod emd;
mod feature;
mod recorder;
mod settings;
mod step;
mod stored;
mod summary;
mod tally;
#[cfg(test)]
mod tests;

pub use feature::{BINS, Feature, Form, LAGS};
pub use recorder::{Recorder, Sample};
pub use settings::{Settings, SettingsError};
pub use step::Step;
pub use summary::Signature;
pub use tally::Tally;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/signatures.md")]
struct Manual;
