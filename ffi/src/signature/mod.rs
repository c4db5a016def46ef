//! Movement signatures, recorded on every frame, and the distances between them.

mod compare;
mod recorder;

pub use compare::*;
pub use recorder::*;
