//! The commands on trackers and their recordings, and pictures of where someone looked.

#![forbid(unsafe_code)]

pub mod command;
pub mod decisions;
pub mod plot;
