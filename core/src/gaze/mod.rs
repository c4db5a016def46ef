//! Tracker samples become fixations, and fixations become dwell on regions of the screen.
//!
//! Push each [`Sample`] into a [`Detector`], and hand its [`Event`]s to a [`Dwell`]. Every step
//! is integer arithmetic on state of a fixed size with no pointers in it, so the results are the
//! same bits on every target.
//!
//! ```
//! use tacit_core::gaze::{Detector, Dwell, Point, Rect, Region, Sample, Screen, Settings};
//!
//! let mut detector = Detector::new(Screen::DESK, Settings::default());
//! let mut dwell = Dwell::new(Screen::DESK, Dwell::USUAL_TOLERANCE_MDEG);
//! let door = Rect::from_fractions(0.4, 0.4, 0.2, 0.2).unwrap();
//! let mut regions = [Region::new(7, door)];
//!
//! // One second at 100 Hz, on the middle of the screen.
//! for tick in 0..=100 {
//!     let sample = Sample::new(tick * 10_000, Point::from_fractions(0.5, 0.5));
//!     for event in detector.push(sample) {
//!         dwell.update(event, &mut regions);
//!     }
//! }
//! for event in detector.flush() {
//!     dwell.update(event, &mut regions);
//! }
//! assert_eq!((regions[0].visits(), regions[0].time_ms()), (1, 1000));
//! ```

mod adaptive;
mod angle;
pub mod attention;
mod classic;
mod classifier;
mod detector;
mod dwell;
mod event;
mod eye_movement;
mod filter;
mod fitted;
mod intake;
mod intent;
mod offset;
mod pacer;
mod regard;
mod region;
mod sample;
mod screen;
mod settings;
mod stream;
#[cfg(test)]
mod tests;
mod window;

pub use classifier::{Classifier, EyeMovements};
pub use detector::{Detector, Events};
pub use dwell::{Dwell, Look};
pub use event::{Event, Fixation};
pub use eye_movement::{EyeMovement, EyeMovementKind};
pub use filter::{Filter, Smoother};
pub use intake::Counts;
pub use intent::{Intent, Interest, Moment};
pub use offset::{Following, Offset};
pub use regard::Regard;
pub use region::{Outline, Rect, Region};
pub use sample::{Point, Sample};
pub use screen::{Screen, ScreenError};
pub use settings::{Method, Settings};
