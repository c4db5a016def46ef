//! Gaze in files: the exports of common trackers, plain tables, and Tacit's own CSV.
//!
//! [`open`] recognises a file by its content and streams its samples in constant memory.
//! [`Writer`] writes Tacit's format.
//!
//! ```
//! use tacit_host::recording::{self, Options};
//! use tacit_host::tacit_core::gaze::Settings;
//!
//! let rows: String = (0..50).map(|tick| format!("{},960,540\n", tick * 10)).collect();
//! let file = std::io::Cursor::new(format!("t_ms,x,y\n{rows}"));
//! let mut events = recording::read("still.csv", file, &Options::default())?.events(Settings::DEFAULT);
//! let mut durations = Vec::new();
//! for event in &mut events {
//!     durations.extend(event?.ended().map(|fixation| fixation.duration_us()));
//! }
//! assert_eq!(durations, [490_000]);
//! # Ok::<(), recording::Error>(())
//! ```

mod areas;
mod checks;
mod dwell;
mod error;
mod events;
mod finder;
mod format;
mod formats;
mod geometry;
mod messages;
mod metadata;
mod options;
mod reader;
mod remarks;
mod segments;
mod summary;
mod table;
#[cfg(test)]
mod tests;
mod units;
mod writer;

pub use areas::{Areas, PlacedAreas};
pub use dwell::AreaDwell;
pub use error::Error;
pub use events::Events;
pub use finder::{Finder, Fixations};
pub use format::Format;
pub use geometry::Geometry;
pub use metadata::Labels;
pub use options::Options;
pub use reader::{Recording, open, open_with, read};
pub use summary::Summary;
pub use units::{Origin, TimeUnit, Units};
pub use writer::Writer;
