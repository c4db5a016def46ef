//! A two-player game of Hanabi with a person in it: their gaze, its recording and its replay.

mod action;
mod agreement;
mod looks;
mod partner;
mod recorder;
mod recording;
mod session;
#[cfg(test)]
mod tests;

pub use action::Action;
pub use agreement::{Agreement, Disagreement};
pub use looks::{FixationMark, Layout, Looks, Spot};
pub use partner::{Connect, PartnerAgent, board_port, new_partner};
pub use recorder::{Recorder, TrustError};
pub use recording::{Entry, Recording, RecordingError};
pub use session::{GameSession, PARTNER, PERSON, Reasoning, Setup, Turn};
