//! Hanabi runs, search and game records.

pub mod person;
mod player;
pub mod record;
mod review;
pub mod search;
pub mod sim;
mod tally;

pub use player::{AgentName, Player, UnknownName};
pub use review::{Review, review};
pub use tally::{Difference, Mean, MeanTrust, Tally};
