//! Believability: comparing traces, statistics, and studies with judges.
//!
//! This crate is one of the command's insides: its API may change in any release.

#![forbid(unsafe_code)]

pub mod believe;
pub mod page;
pub mod process;
pub mod stats;
pub mod study;
#[cfg(test)]
#[path = "../../core/tests/support/mod.rs"]
mod test_support;
