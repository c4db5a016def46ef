//! The hunt: its rules, one episode, and training.

mod game;
mod rules;
mod trainer;

pub use game::*;
pub use rules::*;
pub use trainer::*;
