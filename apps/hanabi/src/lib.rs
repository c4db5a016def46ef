//! Hanabi on a PC: simulations, search, game files, and playing with a person in the browser.

#![forbid(unsafe_code)]

mod agents;
pub mod command;
pub mod play;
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

pub use agents::{AgentName, UnknownName};
pub use review::{Review, review};
pub use scores::{Difference, MeanTrust, Scores};
