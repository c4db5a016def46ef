//! Gestures made of ordinary game actions: choosing, performing and recognising them.

mod cast;
mod values;

pub use cast::*;
pub use values::*;
