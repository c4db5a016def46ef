//! Hanabi runs, search and game records.

#![forbid(unsafe_code)]

pub mod command;
pub mod person;
pub mod play;
mod player;
pub mod record;
mod review;
pub mod search;
pub mod sim;
mod tally;
#[cfg(test)]
#[path = "../../../core/tests/support/mod.rs"]
mod test_support;
pub mod web;

pub use player::{AgentName, Player, UnknownName};
pub use review::{Review, review};
pub use tally::{Difference, Mean, MeanTrust, Tally};
