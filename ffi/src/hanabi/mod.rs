//! Hanabi: a table with its agents, one of which may read a person's gaze.

mod gaze;
mod table;
mod values;
mod view;

pub use gaze::*;
pub use table::*;
pub use values::*;
pub use view::*;
