//! A move as a page sends it and a recording keeps it.

use serde::{Deserialize, Serialize};
use tacit_core::hanabi::{Clue, Move, Suit, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Action {
    #[serde(flatten)]
    pub deed: Deed,
    /// The seat that a clue goes to. Between two players it can only be the other, and is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    Play(u8),
    Discard(u8),
    Suit(u8),
    Rank(u8),
}

impl Action {
    pub fn of(action: Move, table: &Table) -> Self {
        let (deed, to) = match action {
            Move::Play(slot) => (Deed::Play(slot), None),
            Move::Discard(slot) => (Deed::Discard(slot), None),
            Move::Clue { to, clue } => (clue.into(), Some(to)),
        };
        Self { deed, to: to.filter(|_| table.players() > 2) }
    }

    /// The move for whoever's turn it is at `table`, or `None` if there is no such suit.
    pub fn at(self, table: &Table) -> Option<Move> {
        // A page must not be able to find out, by trying seats, which of two it sits in.
        let named = self.to.filter(|_| table.players() > 2);
        let to = named.unwrap_or(table.next_seat(table.current()));
        Some(match self.deed {
            Deed::Play(slot) => Move::Play(slot),
            Deed::Discard(slot) => Move::Discard(slot),
            Deed::Suit(suit) => Move::Clue { to, clue: Clue::Suit(Suit::from_index(suit)?) },
            Deed::Rank(rank) => Move::Clue { to, clue: Clue::Rank(rank) },
        })
    }
}

impl From<Deed> for Action {
    fn from(deed: Deed) -> Self {
        Self { deed, to: None }
    }
}

impl From<Clue> for Deed {
    fn from(clue: Clue) -> Self {
        match clue {
            Clue::Suit(suit) => Self::Suit(suit.index()),
            Clue::Rank(rank) => Self::Rank(rank),
        }
    }
}
