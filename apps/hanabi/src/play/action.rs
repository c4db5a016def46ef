//! A move as a page sends it and a recording keeps it.

use serde::{Deserialize, Serialize};
use tacit_core::hanabi::{Clue, Move, Suit};

/// A move between two players, where a clue can only go to the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Play(u8),
    Discard(u8),
    Suit(u8),
    Rank(u8),
}

impl Action {
    /// The move when `seat` makes it, or `None` if there is no such suit.
    pub fn by(self, seat: u8) -> Option<Move> {
        let to = seat ^ 1;
        Some(match self {
            Self::Play(slot) => Move::Play(slot),
            Self::Discard(slot) => Move::Discard(slot),
            Self::Suit(suit) => Move::Clue { to, clue: Clue::Suit(Suit::from_index(suit)?) },
            Self::Rank(rank) => Move::Clue { to, clue: Clue::Rank(rank) },
        })
    }
}

impl From<Move> for Action {
    fn from(action: Move) -> Self {
        match action {
            Move::Play(slot) => Self::Play(slot),
            Move::Discard(slot) => Self::Discard(slot),
            Move::Clue { clue: Clue::Suit(suit), .. } => Self::Suit(suit.index()),
            Move::Clue { clue: Clue::Rank(rank), .. } => Self::Rank(rank),
        }
    }
}
