//! From a tracker's samples to fixations, and to dwell on regions.

mod intent;
mod offset;
mod pipeline;
mod values;

pub use intent::*;
pub use offset::*;
pub use pipeline::*;
pub use values::*;
