//! The firmware's three jobs, apart from any hardware. A new board needs only a [`Port`].
//!
//! Each job keeps its state on the stack of one function, so they take turns in the same RAM.

#![no_std]
#![forbid(unsafe_code)]
#![deny(missing_docs)]

#[cfg(test)]
extern crate std;

mod app;
mod hanabi;
mod hunt;
mod learn;
mod picture;
mod port;
#[cfg(test)]
mod tests;

pub use app::App;
pub use port::{Picture, Port};
