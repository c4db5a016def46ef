//! A two-player game of Hanabi with a person in it: their gaze, its recording and its replay.

mod action;
mod agreement;
mod keeper;
mod mind;
mod recording;
mod sitting;
#[cfg(test)]
mod tests;
mod watcher;

pub use action::Action;
pub use agreement::{Agreement, Difference};
pub use keeper::{Keeper, TrustError};
pub use mind::{Connect, Mind, board_port, mind};
pub use recording::{Entry, Recording, RecordingError};
pub use sitting::{PARTNER, PERSON, Setup, Sitting, Thought, Turn};
pub use watcher::{Layout, Looked, Looks, Spot};
