//! Hanabi runs, search and game records.

#![forbid(unsafe_code)]

pub mod command;
pub mod play;
mod player;
pub mod record;
mod review;
mod scores;
pub mod search;
pub mod sim;
pub mod simulated_person;
#[cfg(test)]
#[path = "../../../core/tests/support/mod.rs"]
mod test_support;
pub mod web;

pub use player::{AgentName, Player, UnknownName};
pub use review::{Review, review};
pub use scores::{Difference, Mean, MeanTrust, Scores};
