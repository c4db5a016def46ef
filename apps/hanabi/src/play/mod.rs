//! A game of Hanabi with a person in it: their gaze, its recording and its replay.

mod action;
mod looks;
mod partner;
mod recorder;
mod recording;
mod replay;
mod seat;
mod session;
mod setup;
#[cfg(test)]
mod tests;

pub use crate::agents::PartnerAgent;
pub use action::{Action, Deed};
pub use looks::{FixationMark, Layout, Looks, Spot};
pub use partner::{Connect, board_port, new_partner, new_partners};
pub use recorder::Recorder;
pub use recording::{Entry, Recording};
pub use replay::Disagreement;
pub use seat::partner_card;
pub use session::{GameSession, PARTNER, PERSON, Reasoning, Turn};
pub use setup::Setup;
