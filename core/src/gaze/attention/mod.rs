//! What the player looks at in a 3D scene, and since when.
//!
//! Each frame, give an [`Attention`] the line of [`Sight`] and the [`Target`]s where they are now.
//! It allows for a tracker's error, learns its steady offset, and prefers the target that moves as
//! the eyes do. It never names one that is hidden.
//!
//! The arithmetic is `f32`, in operations that give the same bits on every target.
//!
//! ```
//! use tacit_core::gaze::Regard;
//! use tacit_core::gaze::attention::{Attention, Settings, Sight, Target};
//!
//! let guard = Target::sphere(7, [0.0, 0.0, 5.0], 0.4);
//! let thief_behind = Target::cuboid(8, [0.0, 0.0, 9.0], [0.3; 3]);
//! let mut attention = Attention::new(Settings::DEFAULT);
//!
//! // Four seconds at 50 frames a second, along a ray that just misses the guard.
//! let sight = Sight::ray([0.0; 3], [0.1, 0.0, 1.0], [0.0, 1.0, 0.0])?;
//! for frame in 0..200 {
//!     attention.update(frame * 20_000, &sight, &[thief_behind, guard])?;
//! }
//! let focus = attention.focus().unwrap();
//! assert_eq!((focus.id, focus.since_us, focus.regard), (7, 0, Regard::Stare));
//! # Ok::<(), tacit_core::gaze::attention::Error>(())
//! ```

mod error;
mod follower;
mod motion;
mod rival;
mod scene;
mod settings;
mod sight;
mod target;
#[cfg(test)]
mod tests;
mod vector;

pub use error::{Error, Fault};
pub use follower::{Attention, Focus};
pub use settings::Settings;
pub use sight::{Camera, Lens, Sight};
pub use target::{Role, Target};
