//! What all commands share: flags, the terminal, and the files that they write.

#![forbid(unsafe_code)]

pub mod flags;
pub mod output;
pub mod recording;
mod remakeable;
pub mod terminal;
pub mod tracker;
pub mod values;
