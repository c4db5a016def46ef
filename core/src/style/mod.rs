//! A filter between the way that a bot wants to go and the way that it goes.
//!
//! It adds what people cannot help: a reaction time, a limit on turning, a wobble, pauses and
//! glances. `tacit believe tune` fits its [`Settings`] to recordings of a game's players.
//!
//! ```
//! use tacit_core::style::{Parameter, Settings, Style, Wish};
//! use tacit_core::{rand_core::SeedableRng, rand_xoshiro::Xoshiro128PlusPlus};
//!
//! let settings = Settings::PLAIN.with(Parameter::TurnRate, 90.0).unwrap();
//! let (mut style, mut rng) = (Style::facing(0.0), Xoshiro128PlusPlus::seed_from_u64(1));
//! let movement = style.update(0.5, Wish::new(90.0, 4.0), &settings, &mut rng);
//! assert_eq!((movement.heading_degrees, movement.speed), (45.0, 4.0));
//! ```

mod filter;
mod hold;
mod movement;
mod settings;
#[cfg(test)]
mod tests;

pub use filter::Style;
pub use movement::{Movement, Wish};
pub use settings::{OutOfRange, Parameter, Settings};
