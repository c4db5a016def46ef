//! From a tracker's samples to fixations, and to dwell on regions.

mod pipeline;
mod values;

pub use pipeline::*;
pub use values::*;
