//! Behaviour trees with the game's own conditions and actions.

mod agents;
mod compiled;
mod entries;
mod patch;
mod ports;
mod tick;
mod trace;
mod values;

pub use agents::*;
pub use compiled::*;
pub use entries::*;
pub use patch::*;
pub use ports::*;
pub use tick::*;
pub use trace::*;
pub use values::*;
