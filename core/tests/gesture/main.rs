//! Gestures, through the public API alone.

mod players;
mod reading;
mod scenarios;
#[path = "../support/mod.rs"]
mod support;
