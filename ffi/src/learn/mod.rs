//! Q-tables for a game of the caller's own.

mod table;
mod values;

pub use table::*;
pub use values::*;
