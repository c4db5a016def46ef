//! PC-side work on agents: training, Hanabi runs and search, compiling trees and towns, the
//! board's other end, and plots.
//!
//! This crate is one of the command's insides: its API may change in any release.

#![forbid(unsafe_code)]

pub mod board;
pub mod chart;
pub mod gaze_plot;
pub mod hanabi;
pub mod hunt;
pub mod play;
#[cfg(test)]
#[path = "../../core/tests/support/mod.rs"]
mod test_support;
pub mod town;
pub mod tree;
