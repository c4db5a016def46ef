//! The firmware's jobs, apart from any hardware. A new board needs only a [`Port`].
//!
//! Each job keeps its state on the stack of one function, so they take turns in the same RAM.

#![no_std]
#![forbid(unsafe_code)]
#![deny(missing_docs)]

#[cfg(test)]
extern crate std;

mod app;
mod events;
mod hanabi;
mod hunt;
mod learn;
mod picture;
mod port;
#[cfg(test)]
mod tests;

use tacit_core::link::Mode;

pub use app::App;
pub use port::{Picture, Port};

impl<P: Port> App<'_, P> {
    /// Does the present job until a button or the PC starts another.
    pub fn run_job(&mut self) {
        let first = self.pending.take();
        match self.mode() {
            Mode::Learn => learn::run(self, first),
            Mode::Hanabi => hanabi::run(self, first),
            Mode::Events => events::run(self, first),
            _ => hunt::run(self, first),
        }
    }
}
