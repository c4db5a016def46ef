//! The hunt on a PC: long training runs and their files, evaluation, explanation, the published
//! experiments, and pictures of an episode.

#![forbid(unsafe_code)]

pub mod command;
mod episode;
mod error;
mod evaluate;
pub mod experiment;
mod explain;
mod file;
mod information;
mod memory;
pub mod people;
mod signals;
#[cfg(test)]
#[path = "../../../core/tests/support/mod.rs"]
mod test_support;
mod training;
pub mod web;

pub use episode::{Episode, arrow};
pub use error::Error;
pub use evaluate::{Evaluation, Scramble, Trial, evaluate};
pub use explain::{Explanation, Loss, explain};
pub use file::Frozen;
pub use memory::readable_size;
pub use signals::{Pattern, Signals};
pub use training::{Curve, Partners, Training};
