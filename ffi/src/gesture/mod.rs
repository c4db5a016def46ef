//! Gestures made of ordinary game actions: choosing, performing and recognising them.

mod characters;
mod values;

pub use characters::*;
pub use values::*;
