//! The HTTP server and its pages, which are embedded in the binary.
//!
//! This crate is one of the command's insides: its API may change in any release.

#![forbid(unsafe_code)]

pub mod hunt;
pub mod play;
pub mod server;
pub mod study;
#[cfg(test)]
#[path = "../../core/tests/support/mod.rs"]
mod test_support;
pub mod town;

pub use axum::Router;
